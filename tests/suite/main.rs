//! The integration tests, as one binary because linking is slow.

mod front;
mod passes;
mod runtime;
