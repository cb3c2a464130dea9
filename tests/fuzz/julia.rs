//! Comparisons with Julia itself, which `JULIA` names. They run only when asked for.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

use crate::generate::{Dialect, generate};
use crate::program::Program;
use crate::run::{Configuration, Language, Mode, Outcome};
use crate::{MOST_DIFFERENCES, julia_grammar, save, seeds};

const OPTIMISED: Configuration = Configuration { mode: Mode::Run, level: 2, ..Configuration::REFERENCE };
const PROGRAMS_PER_PROCESS: usize = 100;

#[test]
#[ignore = "needs Julia"]
fn julia_agrees_on_petit_programs() {
    compare_with_julia(Language::Petit, |seed| generate(seed, Dialect::SharedWithJulia));
}

#[test]
#[ignore = "needs Julia"]
fn julia_agrees_on_julia_programs() {
    compare_with_julia(Language::Julia, julia_grammar::whole);
}

#[test]
#[ignore = "needs Julia"]
fn julia_agrees_on_scenes() {
    compare_with_julia(Language::Julia, julia_grammar::scenes);
}

fn compare_with_julia(language: Language, generate: fn(u64) -> Program) {
    let optimised = Configuration { language, ..OPTIMISED };
    let (mut agreed, mut stopped, mut differences) = (0, 0, Vec::new());
    for batch in seeds(0..2000).collect::<Vec<_>>().chunks(PROGRAMS_PER_PROCESS) {
        let root = tempfile::tempdir().unwrap();
        let mut runs = Vec::new();
        for &seed in batch {
            let folder = root.path().join(seed.to_string());
            generate(seed).write_to(&folder);
            runs.push((seed, optimised.run(&folder), folder));
        }
        runs.retain(|(_, found, _)| !found.is_exhausted());
        // Each program runs once, so compiling it would not pay.
        run_julia("--compile=min", runs.iter().map(|(.., folder)| folder.clone()));
        for (seed, found, folder) in runs {
            let expected = julias_outcome(&folder);
            let has_met_limit = found.error.contains("pjuliac does not support");
            if has_met_limit && expected.output.starts_with(&found.output) {
                stopped += 1;
            } else if found == expected {
                agreed += 1;
            } else {
                println!("seed {seed}: {}", save(seed, &generate(seed)));
                println!("Julia: {}\npjuliac: {}\n", expected.contrast(&found), found.contrast(&expected));
                differences.push(seed);
            }
            assert!(differences.len() < MOST_DIFFERENCES, "stopped early, at these seeds: {differences:?}");
        }
    }
    println!("{agreed} programs print what they print in Julia; {stopped} do until they meet a limit");
    assert!(differences.is_empty(), "these seeds show a difference: {differences:?}");
}

#[test]
#[ignore = "needs Julia"]
fn julia_agrees_on_a_million_floats() {
    const FLOATS_PER_RUN: usize = 100_000;
    let root = tempfile::tempdir().unwrap();
    let folders: Vec<_> = (0..10).map(|seed| root.path().join(seed.to_string())).collect();
    for (seed, folder) in folders.iter().enumerate() {
        let mut program = Program { input: format!("{seed} {FLOATS_PER_RUN}\n"), ..Program::default() };
        program.add(Program::MAIN, include_str!("floats.jl").to_owned());
        program.write_to(folder);
    }
    run_julia("--compile=yes", folders.iter().cloned());
    for folder in &folders {
        let (found, expected) = (OPTIMISED.run(folder), julias_outcome(folder));
        assert!(
            found == expected,
            "Julia: {}\npjuliac: {}",
            expected.contrast(&found),
            found.contrast(&expected)
        );
        assert_eq!(found.output.iter().filter(|&&byte| byte == b'\n').count(), FLOATS_PER_RUN);
    }
}

fn run_julia(flag: &str, folders: impl Iterator<Item = PathBuf>) {
    let julia = std::env::var_os("JULIA").unwrap_or("julia".into());
    let harness = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fuzz/harness.jl");
    assert!(
        Command::new(julia)
            .args(["--startup-file=no", "-O0", flag, harness])
            .args(folders)
            .status()
            .unwrap()
            .success()
    );
}

/// The harness prints a failure as part of the output.
fn julias_outcome(folder: &Path) -> Outcome {
    Outcome {
        status: ExitStatus::default(),
        output: fs::read(folder.join("julia.out")).unwrap(),
        error: String::new(),
    }
}
