//! Compiles random IR in every mode, and runs it with a collection at each allocation.

mod generator;

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use pjuliac_ir::{Program, verify};

use crate::{Cpu, Options, compile, link};

fn run(program: &Program, options: &Options) -> Vec<i64> {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    std::fs::write(&path, link::executable(&compile(program, options).object(), None)).unwrap();
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o700)).unwrap();
    let output = Command::new(&path).env("PJULIAC_GC_STRESS", "1").output().unwrap();
    assert!(output.status.success(), "{}: {}", output.status, String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

/// One test for all sizes, since a file cannot be run while another thread's child has it open.
#[test]
fn random_programs_print_what_their_operations_mean() {
    let seeds = std::env::var("PJULIAC_SEEDS").map_or(40, |count| count.parse().unwrap());
    for seed in 0..seeds {
        // The long ones have so many live values that some become resident.
        let steps = if seed % 40 == 39 { 400 } else { 3 + seed as usize % 40 };
        for cpu in [Cpu::Baseline, Cpu::native()] {
            let (program, expected) = generator::generate(seed, steps, cpu.vector_lanes());
            verify::verify(&program).unwrap();
            for allocate_registers in [false, true] {
                let options = Options { allocate_registers, cpu, debug: false };
                assert_eq!(run(&program, &options), expected, "seed {seed}, {options:?}");
            }
        }
    }
}
