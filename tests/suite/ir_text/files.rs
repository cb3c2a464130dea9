//! The file tests in `tests/ir`, which `docs/ir.md` describes.
//!
//! With `PJULIAC_REFRESH=1`, each file's `prints` and its text after the passes are written afresh.
//! What it says of `changes`, `leaves` and `fails` never is.

use std::fs;
use std::path::Path;
use std::process::Command;

use pjuliac_ir::text::{self, Positions};
use pjuliac_ir::{Program, print, verify};
use pjuliac_passes::{Options, PASSES, Pass};
use pjuliac_runtime::host::STRESS_VARIABLE;
use similar::TextDiff;

use super::files_in;
use crate::front::command::{Folder, Outcome};

const REFRESH: &str = "PJULIAC_REFRESH";
const DIVIDER: &str = "; ==== after the passes ====\n";

/// What follows `; key:` on a line of its own.
fn directive<'t>(text: &'t str, key: &str) -> Option<&'t str> {
    text.lines().find_map(|line| Some(line.strip_prefix("; ")?.strip_prefix(key)?.strip_prefix(':')?.trim()))
}

fn list<'t>(text: &'t str, key: &str) -> Result<Vec<&'t str>, String> {
    let names = directive(text, key).ok_or(format!("there is no `; {key}:` line"))?;
    Ok(names.split(',').map(str::trim).collect())
}

/// The text of the functions of one name, without their numbers.
fn shown(program: &Program, name: &str) -> String {
    let ids = program.functions.keys().filter(|&id| program.functions[id].name == name);
    let text: String = ids.map(|id| print::function(program, id)).collect();
    text.split('#').map(|piece| piece.trim_start_matches(|c: char| c.is_ascii_digit())).collect()
}

/// Checks which functions the passes change, and gives the text of those.
fn transformed(text: &str) -> Result<String, String> {
    let (before, _) = text::read("test.ir", text, Positions::AsWritten)
        .map_err(|error| format!("{}, at `{}`", error.message, &text[error.range]))?;
    let named = |name| Pass::named(name).ok_or(format!("there is no pass `{name}`"));
    let passes: Vec<&Pass> = list(text, "passes")?.into_iter().map(named).collect::<Result<_, _>>()?;
    let options = Options {
        level: 2,
        disabled: Vec::new(),
        vector_lanes: 4,
        tests_processor: false,
        tries_widest_vectors: false,
        tracks_arrays: false,
    };
    let mut after = before.clone();
    pjuliac_passes::run_each(&mut after, &passes, &options, |_, _| {});
    verify::verify(&after)?;
    for name in list(text, "leaves")? {
        if shown(&after, name).is_empty() || shown(&after, name) != shown(&before, name) {
            return Err(format!("`{name}` should be left alone, but is now\n{}", shown(&after, name)));
        }
    }
    let mut changed = String::new();
    for name in list(text, "changes")? {
        if shown(&after, name) == shown(&before, name) {
            return Err(format!("`{name}` should change"));
        }
        changed += &shown(&after, name);
    }
    Ok(changed)
}

/// Runs the file interpreted and natively, before and after the passes, and gives what it prints.
fn output(path: &Path, text: &str) -> Result<String, String> {
    let folder = Folder::with(&[]);
    let passes = format!("--passes={}", list(text, "passes")?.join(","));
    let run = |options: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pjuliac"));
        command.arg("run").args(options).arg(path).env(STRESS_VARIABLE, "1");
        folder.outcome(command, directive(text, "input").unwrap_or_default())
    };
    let first = run(&["--passes=", "--interpret"]);
    let failure = directive(text, "fails").map(|message| format!("ERROR: {message}"));
    for options in [&["--passes="][..], &[&passes, "--interpret"], &[&passes]] {
        let Outcome { status, stdout, stderr } = run(options);
        let ends_well = status == i32::from(failure.is_some()) && stderr.lines().next() == failure.as_deref();
        if !ends_well || stdout != first.stdout || stderr != first.stderr {
            return Err(format!("{options:?} exits with {status}:\n{stdout}{stderr}\nat first: {first:?}"));
        }
    }
    Ok(first.stdout)
}

fn check(path: &Path) -> Result<(), String> {
    let text = fs::read_to_string(path).unwrap();
    let written = text.split(DIVIDER).next().unwrap_or_default();
    let changed = transformed(written)?;
    let printed = output(path, written)?;
    directive(written, "prints").ok_or("there is no `; prints:` line")?;

    let mut expected = String::new();
    for line in written.trim_end().lines() {
        if line.starts_with("; prints:") {
            expected += &format!("; prints: {}\n", printed.trim_end().escape_debug());
        } else {
            expected += &format!("{line}\n");
        }
    }
    expected += &format!("\n{DIVIDER}");
    expected.extend(changed.lines().map(|line| format!("; {line}\n")));
    if expected == text {
        Ok(())
    } else if std::env::var_os(REFRESH).is_some() {
        fs::write(path, expected).map_err(|cause| cause.to_string())
    } else {
        let difference = TextDiff::from_lines(&text, &expected).unified_diff().to_string();
        Err(format!("{difference}if that is right, run again with {REFRESH}=1"))
    }
}

#[test]
fn each_file_holds_what_its_passes_do() {
    let mut faults = Vec::new();
    for path in files_in("tests/ir", "ir") {
        faults.extend(check(&path).err().map(|fault| format!("{}: {fault}", path.display())));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn each_pass_has_a_file() {
    let texts: Vec<String> =
        files_in("tests/ir", "ir").iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    for pass in PASSES {
        let is_tested =
            texts.iter().any(|text| list(text, "passes").is_ok_and(|names| names[0] == pass.name));
        assert!(is_tested, "no file in tests/ir starts its passes with `{}`", pass.name);
    }
}
