//! Compares generated loops on every instruction set, cheaply enough for tens of thousands.
//!
//! Each seed is a program of its own, but many share a build. They are compared with `-O1`, which leaves loops as
//! they are. The fallback for processors without AVX2 runs on an emulator, where there is one.

use std::ops::Range;
use std::path::Path;

use pjuliac_runtime::processor::Level;

use crate::julia_grammar::kernels;
use crate::run::{self, Configuration, Language, Mode};
use crate::{MOST_DIFFERENCES, report, save, seeds};

const PROGRAMS_IN_A_BUILD: usize = 50;

#[test]
fn instruction_sets_agree() {
    let folder = tempfile::tempdir().unwrap();
    let seeds = seeds(1000..1030);
    let (mut agreed, mut differences) = (0, Vec::new());
    for first in seeds.clone().step_by(PROGRAMS_IN_A_BUILD) {
        let batch = first..seeds.end.min(first + PROGRAMS_IN_A_BUILD as u64);
        let Some(culprit) = first_to_differ(batch.clone(), folder.path()) else {
            agreed += batch.count();
            if agreed % 1000 == 0 {
                println!("{agreed} programs agree so far");
            }
            continue;
        };
        let differs_alone = |&seed: &u64| first_to_differ(seed..seed + 1, folder.path()).is_some();
        match batch.clone().find(differs_alone) {
            Some(seed) => report(seed, kernels(seed..seed + 1), &culprit, folder.path()),
            None => println!(
                "{batch:?} differ only together, under {culprit}\n{}",
                save(first, &kernels(batch.clone()))
            ),
        }
        differences.push(batch);
        if differences.len() == MOST_DIFFERENCES {
            break;
        }
    }
    let fallback = if run::has_emulator() { " and on the fallback" } else { "" };
    println!("{agreed} programs agree on each set up to {:?}{fallback}", Level::of_this_processor());
    assert!(differences.is_empty(), "these seeds show a difference: {differences:?}");
}

/// The configuration in which some programs behave otherwise than they should.
fn first_to_differ(seeds: Range<u64>, folder: &Path) -> Option<Configuration> {
    let build = Configuration {
        language: Language::Julia,
        mode: Mode::Executable,
        level: 2,
        // Verifying takes longer than the build, so only one in ten does.
        verifies: seeds.start % 500 < 50,
        ..Configuration::REFERENCE
    };
    kernels(seeds).write_to(folder);
    let reference = Configuration { level: 1, verifies: false, ..build.clone() };
    let expected = reference.run(folder);
    if !expected.status.success() {
        return Some(reference);
    }
    let any = Configuration { cpu: "any", ..build.clone() };
    // Where the default takes AVX-512, only this runs the long loops with AVX2.
    let avx2 = Configuration { cpu: "x86-64-v3", ..build.clone() };
    let avx2 = (Level::of_this_processor() == Level::Avx512).then_some(avx2);
    if let Some(culprit) = avx2.into_iter().chain([build, any.clone()]).find(|it| it.run(folder) != expected)
    {
        return Some(culprit);
    }
    let falls_back_wrongly = run::has_emulator() && run::emulate(folder) != expected;
    falls_back_wrongly.then_some(Configuration { mode: Mode::Emulated, ..any })
}
