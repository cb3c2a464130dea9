//! Times each stage of the compiler on the largest benchmark.

use std::path::Path;

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use pjuliac::driver::{self, Driver};
use pjuliac::petit::packages::{self, Main};
use pjuliac::petit::{check, syntax};
use pjuliac::source::SourceMap;
use pjuliac_backend_x86::{self as backend, Cpu, link};
use pjuliac_ir::Program;
use pjuliac_passes as passes;

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/programs/expr_eval.jl");

fn optimise(mut program: Program, level: u8) -> Program {
    let options = passes::Options {
        level,
        disabled: Vec::new(),
        vector_lanes: Cpu::Baseline.vector_lanes(),
        tests_processor: false,
        tries_widest_vectors: false,
        tracks_arrays: true,
    };
    passes::optimise(&mut program, &options, |_, _| {});
    program
}

fn stages(criterion: &mut Criterion) {
    let mut sources = SourceMap::default();
    packages::read_source(&mut sources, Path::new(SOURCE)).unwrap();
    criterion.bench_function("parse", |bencher| bencher.iter(|| syntax::parse(&sources.files()[0]).unwrap()));

    let units = packages::load(&mut sources, Main::File(Path::new(SOURCE))).unwrap();
    let check = || check::check(&units, &sources).unwrap().program;
    criterion.bench_function("check", |bencher| bencher.iter(check));

    let checked = check();
    let mut driver = Driver::new(driver::Options::default());
    driver.sources = sources;
    let specialised = driver.specialise(&checked).0;
    criterion.bench_function("lower and specialise", |bencher| bencher.iter(|| driver.specialise(&checked)));
    let lower = || specialised.clone();

    for level in [1, 2] {
        criterion.bench_function(&format!("optimise -O{level}"), |bencher| {
            bencher.iter_batched(lower, |program| optimise(program, level), BatchSize::SmallInput);
        });
    }

    let optimised = optimise(lower(), 2);
    let options = backend::Options { allocate_registers: true, cpu: Cpu::Baseline, debug: false };
    let compile = || backend::compile(&optimised, &options);
    criterion.bench_function("select and allocate", |bencher| bencher.iter(compile));

    let module = compile();
    criterion.bench_function("write assembly", |bencher| bencher.iter(|| module.assembly()));
    criterion.bench_function("encode and link", |bencher| {
        bencher.iter(|| link::executable(&module.object(), None))
    });
}

criterion_group!(benches, stages);
criterion_main!(benches);
