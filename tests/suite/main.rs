//! The integration tests, as one binary because linking is slow.

mod backend;
mod explore;
mod front;
mod lowering;
mod passes;
mod pkg;
mod repl;
mod runtime;
mod stdlib;
