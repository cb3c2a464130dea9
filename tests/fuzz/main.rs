//! Differential testing: generated programs must behave alike in every configuration, and as in Julia.
//! `docs/testing.md` says how to start a long run.

mod generate;
mod instruction_sets;
mod julia;
mod julia_grammar;
mod program;
mod run;
mod shrink;

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use generate::{Dialect, generate};
use program::Program;
use run::{Configuration, Language, Outcome};

/// A long run stops after this many differences, which by then mostly have one cause.
const MOST_DIFFERENCES: usize = 5;

#[test]
fn configurations_agree_on_petit_julia() {
    compare_configurations(Language::Petit, seeds(0..24), |seed| generate(seed, Dialect::Petit));
}

#[test]
fn configurations_agree_on_julia() {
    compare_configurations(Language::Julia, seeds(0..2), julia_grammar::whole);
}

#[test]
fn configurations_agree_on_scenes() {
    compare_configurations(Language::Julia, seeds(0..2), julia_grammar::scenes);
}

#[test]
fn configurations_agree_on_kernels() {
    compare_configurations(Language::Julia, seeds(0..3), julia_grammar::six_kernels);
}

fn compare_configurations(language: Language, seeds: Range<u64>, generate: fn(u64) -> Program) {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let (mut agreed, mut failed, mut exhausted, mut differences) = (0, 0, 0, Vec::new());
    let most_exhausted = seeds.clone().count().div_ceil(5);
    for seed in seeds {
        let program = generate(seed);
        program.write_to(folder);
        let expected = Configuration { language, ..Configuration::REFERENCE }.run(folder);
        let rng = &mut fastrand::Rng::with_seed(!seed);
        let levels = [2, [0, 1, 1, 2][rng.usize(..4)]];
        let configurations = levels.map(|level| Configuration::draw(rng, language, level));
        if expected.is_exhausted() {
            println!("seed {seed} is too large: {}\n{}", expected.error, save(seed, &program));
            exhausted += 1;
        } else if !expected.is_orderly() {
            println!(
                "seed {seed} does not run: {}\n{}\n{}",
                expected.status,
                expected.error,
                save(seed, &program)
            );
            differences.push(seed);
        } else if let Some(culprit) =
            configurations.iter().find(|it| differs(it, &expected, folder).is_some())
        {
            report(seed, program, culprit, folder);
            differences.push(seed);
        } else {
            agreed += expected.programs_ended();
            failed += usize::from(!expected.status.success() && !expected.has_met_limit());
        }
        if seed % 1000 == 999 {
            println!("up to seed {seed}, {agreed} programs agree");
        }
        if differences.len() == MOST_DIFFERENCES {
            break;
        }
    }
    println!(
        "{agreed} programs agree, of which {failed} end in a failure; {exhausted} were too large to compare"
    );
    assert!(differences.is_empty(), "these seeds show a difference: {differences:?}");
    assert!(exhausted <= most_exhausted, "too many programs are too large");
}

#[test]
fn a_seed_decides_its_program() {
    let texts = [1, 1, 2].map(|seed| generate(seed, Dialect::Petit).files);
    assert_eq!(texts.iter().collect::<BTreeSet<_>>().len(), 2);
}

#[test]
fn shrinking_keeps_only_what_matters() {
    let mut program = Program::default();
    program.add(
        Program::MAIN,
        "x = 1\nfor i = 1:3\nif x > 0\nprint(x)\nelse\nprint((2 + bad(x)) * 3)\nend\nend".into(),
    );
    let is_bad = |program: &Program| program.files[Program::MAIN].iter().any(|line| line.contains("bad(x)"));
    assert_eq!(shrink::shrink(program, is_bad).files[Program::MAIN], ["bad(x)"]);
}

/// The seeds in `FUZZ_SEEDS`, written as `0..1000`.
fn seeds(default: Range<u64>) -> Range<u64> {
    std::env::var("FUZZ_SEEDS").map_or(default, |text| {
        let (first, end) = text.split_once("..").expect("FUZZ_SEEDS is like 0..1000");
        first.parse().unwrap()..end.parse().unwrap()
    })
}

/// The configuration's outcome, if it is not the expected one.
fn differs(configuration: &Configuration, expected: &Outcome, folder: &Path) -> Option<Outcome> {
    let found = configuration.run(folder);
    // Collecting at every allocation, or optimising as many types as a closed world allows, may take too long.
    let is_cut_short = (configuration.stresses_collector || expected.has_met_limit())
        && found.is_exhausted()
        && expected.output.starts_with(&found.output);
    let goes_further = configuration.language == Language::OpenJulia
        && expected.has_met_limit()
        && found.output.starts_with(&expected.output);
    (found != *expected && !is_cut_short && !goes_further).then_some(found)
}

/// Shrinks a difference, finds the passes without which it goes away, and prints all that.
fn report(seed: u64, program: Program, configuration: &Configuration, folder: &Path) {
    let compare = |program: &Program| {
        program.write_to(folder);
        let expected =
            Some(configuration.reference().run(folder)).filter(|it| it.is_orderly() && !it.is_exhausted())?;
        Some((differs(configuration, &expected, folder)?, expected))
    };
    println!("seed {seed} differs under {configuration}\n{}", save(seed, &program));
    let Some((original, _)) = compare(&program) else { return println!("but not every time") };
    // Each step of shrinking an endless run would take as long as is allowed.
    let program = if original.is_exhausted() {
        program
    } else {
        shrink::shrink(program, |it| compare(it).is_some_and(|(found, _)| found.status == original.status))
    };
    save(seed, &program);
    let Some((found, expected)) = compare(&program) else { return println!("but not every time") };
    println!("expected {}\nfound {}", expected.contrast(&found), found.contrast(&expected));
    let mut suspects = run::passes_at(configuration.level);
    suspects.retain(|&pass| {
        differs(&Configuration { disabled: Some(pass), ..configuration.clone() }, &expected, folder).is_none()
    });
    println!("right without any one of {suspects:?}\n");
}

/// Keeps a program after the test, and says where.
fn save(seed: u64, program: &Program) -> String {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("fuzz/{seed}"));
    program.write_to(&folder);
    format!("saved in {}", folder.display())
}
