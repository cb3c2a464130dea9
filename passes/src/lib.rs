//! The optimisation passes, one to a file. [`optimise`] runs those that the table lists for a level.
//!
//! Every pass keeps the program's output and its failures, with their order and their positions.
//! It may spare stack and memory. None knows the source language or the target machine.

mod analysis;
mod barriers;
mod constants;
mod dce;
mod edit;
mod escape;
pub mod explain;
mod fold;
mod inline;
mod loops;
mod merge_params;
mod newer_instructions;
mod ranges;
mod runner;
mod selects;
mod share_literals;
mod simplify_cfg;
mod sink;
mod switches;
mod table;
mod tail_recursion;
mod thread_jumps;
mod unbox_params;
mod unroll_recursion;
mod value_numbering;

pub use table::{Options, PASSES, Pass, optimise, run_each};
