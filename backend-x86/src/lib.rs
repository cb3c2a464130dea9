//! The x86-64 back end: from IR in SSA form to assembly text or machine code.
//!
//! Each function goes through `select`, `allocate`, `frame`, `layout` and `emit`. The
//! lines that come out become `text` or are `encode`d, and [`link`] adds the runtime.

mod allocate;
mod constants;
mod convention;
mod emit;
mod encode;
mod frame;
mod layout;
pub mod link;
mod machine;
mod module;
mod opcodes;
mod select;
mod tables;
mod text;

use pjuliac_runtime::processor::Level;

pub use module::{Module, Statistics, compile};
pub use text::ListedFunction;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Without this, every value lives in a stack slot.
    pub allocate_registers: bool,
    pub cpu: Cpu,
    /// Whether to describe lines and frames for a debugger.
    pub debug: bool,
}

/// The instructions that the code may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cpu {
    /// Those of every x86-64 processor, SSE2 included.
    Baseline,
    /// Those of x86-64-v3, such as AVX2 and BMI2.
    V3,
    /// Those of the baseline, and those of x86-64-v3 where a test for wide vectors has passed.
    Adaptive,
}

impl Cpu {
    /// The best that this machine can run.
    pub fn native() -> Cpu {
        if Level::of_this_processor() >= Level::V3 { Cpu::V3 } else { Cpu::Baseline }
    }

    /// The instructions of a block, given whether a test for wide vectors guards it.
    fn for_block(self, is_guarded: bool) -> Cpu {
        match self {
            Cpu::Adaptive if is_guarded => Cpu::V3,
            Cpu::Adaptive => Cpu::Baseline,
            fixed => fixed,
        }
    }

    /// How many 64-bit numbers a vector may hold.
    pub fn vector_lanes(self) -> u8 {
        if self == Cpu::Baseline { 2 } else { 4 }
    }
}
