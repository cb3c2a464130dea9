//! Comparisons with Julia itself, which `JULIA` names. They run only when asked for.

use std::fs;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

use rustc_hash::FxBuildHasher;

use crate::generate::{Dialect, generate};
use crate::program::Program;
use crate::run::{Configuration, Language, Mode, Outcome};
use crate::{julia_grammar, seeds};

const OPTIMISED: Configuration = Configuration { mode: Mode::Run, level: 2, ..Configuration::REFERENCE };
const PROGRAMS_PER_PROCESS: usize = 100;
/// Where `harness.jl` writes what a program prints.
const ANSWER: &str = "julia.out";

#[test]
#[ignore = "needs Julia"]
fn julia_agrees_on_petit_programs() {
    compare_with_julia(Language::Petit, |seed| generate(seed, Dialect::SharedWithJulia));
}

#[test]
#[ignore = "needs Julia"]
fn julia_agrees_on_julia_programs() {
    compare_with_julia(Language::AnyJulia, julia_grammar::whole);
}

#[test]
#[ignore = "needs Julia"]
fn julia_agrees_on_scenes() {
    compare_with_julia(Language::AnyJulia, julia_grammar::scenes);
}

/// How the programs of a run compare. Each scene counts as a program.
#[derive(Default)]
struct Tally {
    agreed: usize,
    /// Those that agree until they meet a limit of pjuliac's, and the scenes after those.
    stopped: usize,
    /// The seed of each that differs.
    differences: Vec<u64>,
}

fn compare_with_julia(language: Language, generate: fn(u64) -> Program) {
    let optimised = Configuration { language, ..OPTIMISED };
    let mut tally = Tally::default();
    for batch in seeds(0..2000).collect::<Vec<_>>().chunks(PROGRAMS_PER_PROCESS) {
        let folders: Vec<PathBuf> = batch.iter().map(|&seed| lasting_folder(seed, &generate(seed))).collect();
        let found: Vec<Outcome> = folders.iter().map(|folder| optimised.run(folder)).collect();
        let runs = || batch.iter().zip(&folders).zip(&found).filter(|(_, found)| !found.is_exhausted());
        let unanswered = runs().map(|((_, folder), _)| folder).filter(|folder| !folder.join(ANSWER).exists());
        // Each program runs once, so compiling it would not pay.
        run_julia("--compile=min", unanswered.cloned().collect());
        // Julia's interpreter has faults of its own, so its compiler has the last word.
        let doubted = runs().filter(|((_, folder), found)| {
            scene_pairs(folder, found)
                .iter()
                .any(|(expected, found)| verdict(expected, found) == Verdict::Differs)
        });
        run_julia("--compile=yes", doubted.map(|((_, folder), _)| folder.clone()).collect());
        for ((&seed, folder), found) in runs() {
            tally.compare(seed, folder, found);
        }
    }
    let Tally { agreed, stopped, differences } = tally;
    println!("{agreed} programs print what they print in Julia; {stopped} meet a limit");
    assert!(differences.is_empty(), "{} differ, at these seeds: {differences:?}", differences.len());
}

impl Tally {
    fn compare(&mut self, seed: u64, folder: &Path, found: &Outcome) {
        let pairs = scene_pairs(folder, found);
        for (expected, found) in &pairs {
            match verdict(expected, found) {
                Verdict::Agrees => self.agreed += 1,
                Verdict::Stops => {
                    println!("{}: {}", folder.display(), found.error);
                    self.stopped += 1;
                }
                Verdict::Differs => {
                    println!("{}", folder.display());
                    println!("Julia: {}pjuliac: {}", expected.contrast(found), found.contrast(expected));
                    self.differences.push(seed);
                }
            }
        }
        self.stopped += scenes_of(&julias_outcome(folder)).len() - pairs.len();
    }
}

#[derive(PartialEq)]
enum Verdict {
    Agrees,
    Stops,
    Differs,
}

fn verdict(expected: &Outcome, found: &Outcome) -> Verdict {
    if found.has_met_limit() && expected.output.starts_with(&found.output) {
        Verdict::Stops
    } else if found == expected || ends_in_same_failure(found, expected) {
        Verdict::Agrees
    } else {
        Verdict::Differs
    }
}

/// Julia's outcome and the one found, for each scene that both began.
fn scene_pairs(folder: &Path, found: &Outcome) -> Vec<(Outcome, Outcome)> {
    scenes_of(&julias_outcome(folder)).into_iter().zip(scenes_of(found)).collect()
}

/// Whether both print the same, and then an exception of the same type goes uncaught.
fn ends_in_same_failure(found: &Outcome, expected: &Outcome) -> bool {
    let Some(report) = found.error.strip_prefix("ERROR: ") else { return false };
    let name = report.split([':', '\n']).next().unwrap_or_default();
    let julias_report = expected.output.strip_prefix(&found.output[..]);
    julias_report.is_some_and(|report| report.starts_with(format!("LoadError: {name}:").as_bytes()))
}

/// The outcome of each scene that began, or of the whole if it has none. The last has the ending.
fn scenes_of(whole: &Outcome) -> Vec<Outcome> {
    let mut scenes = Vec::new();
    for line in whole.output.split_inclusive(|&byte| byte == b'\n') {
        if scenes.is_empty() || line.starts_with(b"scene ") {
            scenes.push(success(Vec::new()));
        }
        scenes.last_mut().expect("one has begun").output.extend_from_slice(line);
    }
    let output = scenes.pop().map(|last| last.output).unwrap_or_default();
    scenes.push(Outcome { status: whole.status, output, error: whole.error.clone() });
    scenes
}

/// Writes a program where Julia's answer to it is kept for later runs.
fn lasting_folder(seed: u64, program: &Program) -> PathBuf {
    let digest = FxBuildHasher.hash_one((&program.files, &program.input)) as u32;
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("julia/{seed}-{digest:08x}"));
    program.write_to(&folder);
    folder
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
    run_julia("--compile=yes", folders.clone());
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

fn run_julia(flag: &str, folders: Vec<PathBuf>) {
    let julia = std::env::var_os("JULIA").unwrap_or("julia".into());
    let harness = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fuzz/harness.jl");
    assert!(
        Command::new(julia)
            .args(["--startup-file=no", "--warn-scope=no", "-O0", flag, harness])
            .args(folders)
            .status()
            .unwrap()
            .success()
    );
}

/// The harness prints a failure as part of the output.
fn julias_outcome(folder: &Path) -> Outcome {
    success(fs::read(folder.join(ANSWER)).unwrap())
}

fn success(output: Vec<u8>) -> Outcome {
    Outcome { status: ExitStatus::default(), output, error: String::new() }
}
