//! The integration tests, as one binary because linking is slow.

mod backend;
mod explore;
mod front;
mod ir_text;
mod julia_loops;
mod lowering;
mod passes;
mod pkg;
mod random_ir;
mod repl;
mod runtime;
mod stdlib;
