//! The integration tests, as one binary because linking is slow.

mod front;
mod lowering;
mod passes;
mod repl;
mod runtime;
