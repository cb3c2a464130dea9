//! The integration tests, as one binary because linking is slow.

mod backend;
mod explore;
mod front;
mod julia_loops;
mod ir_text;
mod lowering;
mod passes;
mod pkg;
mod random_ir;
mod repl;
mod runtime;
mod stdlib;
