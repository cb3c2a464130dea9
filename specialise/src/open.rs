//! The open world: compiling a program while it runs.
//!
//! Some programs make types without end, so no finite set of them can be compiled beforehand. Such a program
//! is compiled one *unit* at a time: each top-level statement when its turn comes, and each call on values of
//! unknown type when it is first made with those types.

use pjuliac_ir::{self as ir, GlobalId};

/// What an engine asks of the compiler.
pub trait Units {
    /// The latest unit. Its structs and globals are those of the earlier ones and then its own; the engine
    /// may change the rest. The exports of all units are numbered in order, and imports go by those numbers.
    fn unit(&mut self) -> &mut ir::Program;
    /// Makes a unit whose entry takes an array of Any with these tags, and gives a tagged value.
    /// The payloads are given too if the call asks to be compiled for them, and are otherwise zero.
    fn compile_call(&mut self, key: &[ir::Constant], by_value: bool);
    fn symbol_number(&mut self, name: &[u8]) -> i64;
    fn symbol_name(&mut self, number: i64) -> &[u8];
}

/// The program has ended with this exit status, and has said why.
#[derive(Clone, Copy, Debug)]
pub struct Stopped(pub u8);

/// What optimises, loads and runs units, on one heap.
pub trait Engine {
    /// Runs the latest unit, whose entry takes and gives nothing.
    fn run(&mut self, units: &mut dyn Units) -> Result<(), Stopped>;
    /// The tag and the payload of a global.
    fn global(&mut self, global: GlobalId) -> ir::Constant;
    /// Forgets which unit serves which call.
    fn forget_calls(&mut self);
}
