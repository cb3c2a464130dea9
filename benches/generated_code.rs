//! Times the executables made for Ackermann and Game of Life, at each level.

use std::path::Path;

use assert_cmd::Command;
use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};

/// Each program, with an input that keeps a run short even at `-O0`.
const PROGRAMS: [(&str, &str); 2] = [("ackermann", "9"), ("life", "300")];

fn generated_code(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let executable = folder.path().join("program");
    for (name, input) in PROGRAMS {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("benches/programs/{name}.jl"));
        let mut group = criterion.benchmark_group(name);
        group.sample_size(10).sampling_mode(SamplingMode::Flat);
        for level in ["-O0", "-O1", "-O2"] {
            let mut compiler = Command::new(env!("CARGO_BIN_EXE_pjuliac"));
            compiler.args([level, "--cpu", "native", "-o"]).args([&executable, &source]).assert().success();
            group.bench_function(level, |bencher| {
                bencher.iter(|| Command::new(&executable).write_stdin(input).assert().success());
            });
        }
    }
}

criterion_group!(benches, generated_code);
criterion_main!(benches);
