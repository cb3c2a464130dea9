//! Everything the package manager says. Text passes through here so that a registry's words cannot drive
//! the terminal.

use std::fmt::{self, Display};
use std::{cell::Cell, io};

use crate::streams;

/// Why a command failed, in sentences for the user.
#[derive(Debug)]
pub struct Error(String);

impl Error {
    pub(super) fn new(message: impl Display) -> Self {
        Self(printable(message))
    }

    pub(super) fn with_line(self, line: impl Display) -> Self {
        Self(format!("{}\n{}", self.0, printable(line)))
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

pub trait Context<T> {
    /// Puts what was being attempted before the cause of a failure.
    fn context(self, attempt: impl Display) -> Result<T, Error>;
}

impl<T, E: Display> Context<T> for Result<T, E> {
    fn context(self, attempt: impl Display) -> Result<T, Error> {
        self.map_err(|cause| Error::new(format_args!("{attempt}: {cause}")))
    }
}

thread_local! {
    static OUTPUT_FAULT: Cell<Option<io::Error>> = const { Cell::new(None) };
}

/// Writes a line on standard output. A failure must not stop an installation, so it is kept for the end.
pub fn report(line: impl Display) {
    if let Err(fault) = streams::print(&(printable(line) + "\n")) {
        OUTPUT_FAULT.set(Some(fault));
    }
}

/// Fails if a report was lost.
pub fn check_output() -> Result<(), Error> {
    OUTPUT_FAULT.take().map_or(Ok(()), Err).context("cannot write to standard output")
}

pub fn warn(line: impl Display) {
    streams::print_error(&format!("warning: {}\n", printable(line)));
}

/// One line of bounded length, with no control character and nothing that changes the text's direction.
fn printable(text: impl Display) -> String {
    const LONGEST_LINE: usize = 1000;
    let replace = |character: char| match character {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        _ if character.is_control() => '\u{fffd}',
        _ => character,
    };
    text.to_string().chars().take(LONGEST_LINE).map(replace).collect()
}
