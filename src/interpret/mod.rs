//! The interpreter: runs the IR of any level on the runtime's heap, without the back end.
//!
//! It takes each operation's meaning from `ir::eval` and from the runtime, as compiled code does,
//! so a difference between the two points at the back end. It assumes IR that passes the verifier,
//! with the checks that the lowering put in; like compiled code, it does not check again.

mod decode;
mod heap;
mod machine;
mod slots;
mod stack;

use pjuliac_ir::Program;

use heap::Heap;
use machine::{Machine, Stop};

/// Runs a program in SSA form, reports its failure if it has one, and gives its exit status.
pub fn run(program: &Program) -> u8 {
    let tables = pjuliac_backend_x86::complete_tables(program);
    let codes = program.functions.values().map(|func| decode::decode(program, func)).collect();
    let mut machine = Machine::new(&codes, Heap::new(program, &tables));
    let Err(stop) = machine.run() else { return 0 };
    machine.report(&stop);
    if let Stop::Fault(fault) = stop { fault.quiet_status().unwrap_or(1) } else { 1 }
}
