//! The IR as a language: [`write()`] gives a text from which [`read`] makes the same program.
//!
//! `docs/ir.md` is its reference. The text is that of [`crate::print`], with all that a dump leaves
//! out. It holds a closed program in SSA form, and the positions of its source but not the source.

mod body;
mod cursor;
mod declarations;
mod instructions;
pub(crate) mod labels;
mod literals;
mod operations;
mod writer;

use std::ops::Range;

pub use declarations::read;
pub use operations::{mnemonic, operations};
pub use writer::write;

/// How far a program has come, which decides the passes that it can still take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    /// Its own code makes and passes its arrays, so it pays to follow where each can flow.
    Direct,
    #[default]
    Typed,
    /// It has the shapes that the back end wants, and that other passes do not expect.
    Final,
}

impl Stage {
    const ALL: [Stage; 3] = [Stage::Direct, Stage::Typed, Stage::Final];

    fn name(self) -> &'static str {
        match self {
            Stage::Direct => "direct",
            Stage::Typed => "typed",
            Stage::Final => "final",
        }
    }
}

/// Where the instructions of a text are said to come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Positions {
    /// From the site after their `@`, or else from their own line.
    AsWritten,
    /// From their own line.
    InText,
}

/// A mistake in a text.
#[derive(Debug)]
pub struct Error {
    /// The bytes that are wrong.
    pub range: Range<usize>,
    pub message: String,
    /// The names that could have stood there, if an unknown one does.
    pub known: Vec<String>,
}

impl Error {
    fn new(range: Range<usize>, message: impl Into<String>) -> Error {
        Error { range, message: message.into(), known: Vec::new() }
    }
}
