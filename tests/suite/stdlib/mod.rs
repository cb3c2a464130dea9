//! The standard library, used from an empty folder. `NAME.jl` here tests the package `NAME`.

use std::fs;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use pjuliac::petit::stdlib;

const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/suite/stdlib");

fn test_of(package: &str) -> String {
    fs::read_to_string(format!("{TESTS}/{package}")).unwrap()
}

fn run(package: &str, code: &str, level: &str) -> Assert {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("main.jl"), format!("include(\"{package}\")\n{code}")).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_pjuliac"));
    command.args(["run", level, "main.jl"]).current_dir(&folder).write_stdin("42\nab\n").assert()
}

/// A test asserts what it can, and gives what it prints in lines that start with `#> `.
#[test]
fn packages_pass_their_tests() {
    for package in stdlib::names() {
        let code = test_of(package);
        let printed: String =
            code.lines().filter_map(|line| Some(format!("{}\n", line.strip_prefix("#> ")?))).collect();
        for level in ["-O0", "-O2"] {
            let outcome = run(package, &code, level).append_context("package", package).success().stderr("");
            let output = String::from_utf8_lossy(&outcome.get_output().stdout).replace('\u{1b}', "ESC");
            // A picture of the fluid is not worth pinning down.
            let output = if package == "asciiFluid.jl" {
                output.replace([' ', '.', ':', 'o', '0', '@', '\n'], "") + "\n"
            } else {
                output
            };
            assert_eq!(output, printed, "{package} at {level}");
        }
    }
}

/// In a test, `#! CODE => MESSAGE` is a misuse and part of its error.
#[test]
fn misuse_fails_with_a_clear_message() {
    for package in stdlib::names() {
        for (code, message) in
            test_of(package).lines().filter_map(|line| line.strip_prefix("#! ")?.split_once(" => "))
        {
            let outcome = run(package, code, "-O0").code(1);
            let error = String::from_utf8_lossy(&outcome.get_output().stderr);
            assert!(
                error.starts_with("ERROR: ErrorException: ") && error.contains(message),
                "{code}: {error}"
            );
        }
    }
}

#[test]
fn every_public_name_has_a_docstring_a_test_and_a_place_in_the_manual() {
    let manual = include_str!("../../../docs/library.md");
    assert_eq!(
        fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/stdlib"))
            .unwrap()
            .flatten()
            .filter(|entry| entry.path().is_file())
            .count(),
        stdlib::names().count()
    );
    for package in stdlib::names() {
        assert!(stdlib::description(package).is_some(), "{package}");
        let lines: Vec<_> = stdlib::source(package).unwrap().lines().collect();
        let (stem, test) = (package.trim_end_matches(".jl"), test_of(package));
        let section = manual.split("\n## ").find(|it| it.starts_with(stem)).expect(package);
        for pair in lines.windows(2) {
            let defined =
                ["function ", "struct ", "mutable struct "].iter().find_map(|it| pair[1].strip_prefix(it));
            let Some(name) = defined.and_then(|it| it.split('(').next()).filter(|it| !it.starts_with('_'))
            else {
                continue;
            };
            assert!(pair[0].ends_with("\"\"\""), "{stem}::{name} has no docstring");
            assert!(test.contains(&format!("{stem}::{name}")), "{stem}::{name} has no test");
            assert!(section.contains(&format!("`{name}")), "{stem}::{name} is not in the manual");
        }
    }
}
