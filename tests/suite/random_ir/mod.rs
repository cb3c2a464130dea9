//! Runs random IR that checks its own results: as it is and optimised, interpreted and compiled in
//! every mode, with a collection at each allocation.

mod arrays;
mod calls;
mod generator;

use std::io::ErrorKind;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use pjuliac_backend_x86::{Cpu, Options, compile, link};
use pjuliac_ir::{Program, verify};
use pjuliac_runtime::host::STRESS_VARIABLE;
use pjuliac_runtime::processor::Level;

/// What a program prints once all its checks have passed.
const SUCCESS: &str = "\n";

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("PJULIAC_SEEDS").map_or(40, |count| count.parse().unwrap())
}

/// The long ones have so many live values that some become resident.
fn steps(seed: u64) -> usize {
    if seed % 40 == 39 { 300 } else { 3 + seed as usize % 40 }
}

fn run(program: &Program, options: Options, seed: u64) {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    std::fs::write(&path, link::executable(&compile(program, &options).object(), None)).unwrap();
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o700)).unwrap();
    let output = loop {
        // Another thread's child may still have the file open.
        match Command::new(&path).env(STRESS_VARIABLE, "1").output() {
            Err(error) if error.kind() == ErrorKind::ExecutableFileBusy => std::thread::yield_now(),
            outcome => break outcome.unwrap(),
        }
    };
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && output.stdout == SUCCESS.as_bytes(),
        "seed {seed}, {options:?}: {errors}"
    );
}

#[test]
fn compiled_operations_do_what_they_mean() {
    for seed in seeds() {
        for cpu in [Cpu::Baseline, Cpu::native()] {
            let program = generator::generate(seed, steps(seed), Some(cpu.vector_lanes()));
            verify::verify(&program).unwrap();
            for allocate_registers in [false, true] {
                run(&program, Options { allocate_registers, cpu, debug: false }, seed);
            }
        }
        if Level::of_this_processor() == Level::Avx512 {
            let program = generator::generate(seed, steps(seed), Some(8));
            verify::verify(&program).unwrap();
            run(&program, Options { allocate_registers: true, cpu: Cpu::V3, debug: false }, seed);
        }
    }
}

#[allow(unsafe_code)]
fn interpret(program: &pjuliac_ir::Program) -> u8 {
    // SAFETY: the generator guards each operation that needs it.
    unsafe { pjuliac::interpret::run(program) }
}

#[test]
fn the_passes_keep_the_meaning_of_specialised_programs() {
    for seed in seeds() {
        let cpu = [Cpu::Baseline, Cpu::Adaptive, Cpu::native()][seed as usize % 3];
        let mut program = generator::generate(seed, steps(seed).min(40), None);
        assert_eq!(interpret(&program), 0, "seed {seed}, before the passes");
        let options = pjuliac_passes::Options {
            level: 2,
            disabled: Vec::new(),
            vector_lanes: cpu.vector_lanes(),
            tests_processor: cpu == Cpu::Adaptive,
            tries_widest_vectors: cpu == Cpu::Adaptive,
            tracks_arrays: false,
        };
        pjuliac_passes::optimise(&mut program, &options, |pass, program| {
            verify::verify(program)
                .unwrap_or_else(|fault| panic!("seed {seed}, after {}: {fault}", pass.name));
        });
        assert_eq!(interpret(&program), 0, "seed {seed}, after the passes");
        run(&program, Options { allocate_registers: true, cpu, debug: false }, seed);
    }
}
