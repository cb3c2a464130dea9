//! The optimisation passes, one to a file. [`optimise`] runs those that the table lists for a level.
//!
//! Every pass keeps the program's output and its failures, with their order and their positions.
//! It may spare stack and memory. None knows the source language or the target machine.

mod analysis;
mod dce;
mod edit;
mod fold;
mod infer;
mod inline_primitives;
mod simplify_cfg;
mod specialise;
mod table;
mod thread_jumps;

pub use infer::sure_failures;
pub use table::{Options, PASSES, Pass, optimise};
