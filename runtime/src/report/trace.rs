//! Writes a back trace of any depth in a few lines, in one pass and constant memory.

use alloc::vec::Vec;

use super::write_all;
use crate::fault::Fault;
use crate::io::Output;

/// The most calls that one repeated group may have.
const LONGEST_GROUP: usize = 24;
/// How many calls are looked at to choose a group.
const WINDOW: usize = 8 * LONGEST_GROUP;
/// After this many lines, only the outermost calls are shown.
const INNER_LINES: usize = 40;
const OUTER_LINES: usize = 5;

#[derive(Clone, Copy)]
pub struct Position<'a> {
    pub file: &'a str,
    pub line: u32,
    pub start_column: u32,
    pub end_column: u32,
    pub function: &'a str,
}

impl Position<'_> {
    /// Whether the two make the same line of a trace. Each name is stored once, so addresses tell.
    fn looks_like(&self, other: &Position) -> bool {
        self.line == other.line
            && core::ptr::eq(self.file, other.file)
            && core::ptr::eq(self.function, other.function)
    }
}

/// The calls that are not yet written, innermost first.
struct Calls<'a, 'b> {
    window: Vec<Position<'a>>,
    rest: &'b mut dyn Iterator<Item = Position<'a>>,
}

impl Calls<'_, '_> {
    /// Drops some calls, and fills the window again.
    #[inline(never)]
    fn advance(&mut self, count: usize) {
        self.window.drain(..count);
        while self.window.len() < WINDOW
            && let Some(position) = self.rest.next()
        {
            self.window.push(position);
        }
    }

    /// How many times the first `size` calls are repeated straight after themselves in the window.
    #[inline(never)]
    fn repeats(&self, size: usize) -> usize {
        self.window.iter().zip(self.window.iter().skip(size)).take_while(|(a, b)| a.looks_like(b)).count()
            / size
    }

    /// The size of the group whose folding hides the most calls.
    fn best_group(&self) -> usize {
        (1..=LONGEST_GROUP).rev().max_by_key(|&size| size * self.repeats(size)).unwrap_or(1)
    }
}

/// Writes the innermost position as editors read it, then the calls.
pub fn write(trace: &mut dyn Iterator<Item = Position>, out: &mut Output) -> Result<(), Fault> {
    let mut calls = Calls { window: Vec::with_capacity(WINDOW), rest: trace };
    calls.advance(0);
    let Some(first) = calls.window.first() else { return Ok(()) };
    write_counted(&["File \"", first.file, "\", line "], first.line as usize, ", characters ", out)?;
    write_counted(&[], first.start_column as usize, "-", out)?;
    write_counted(&[], first.end_column as usize, ":\nBack trace, innermost call first:\n", out)?;

    let mut lines = 0;
    while !calls.window.is_empty() && lines < INNER_LINES {
        let size = calls.best_group();
        write_calls(&calls.window[..size], out)?;
        let mut repeats = 0;
        while let more @ 1.. = calls.repeats(size) {
            repeats += more;
            calls.advance(more * size);
        }
        if repeats == 1 {
            write_calls(&calls.window[..size], out)?;
        } else if repeats > 1 {
            if size == 1 {
                out.text("  ... the line above")?;
            } else {
                write_counted(&["  ... the "], size, " lines above", out)?;
            }
            write_counted(&[", "], repeats, " more times\n", out)?;
        }
        calls.advance(size);
        lines += size + repeats.min(1);
    }
    let mut hidden = 0;
    while calls.window.len() > OUTER_LINES + 1 || hidden > 0 && calls.window.len() > OUTER_LINES {
        let count = calls.window.len() - OUTER_LINES;
        hidden += count;
        calls.advance(count);
    }
    if hidden > 0 {
        write_counted(&["  ... "], hidden, " more calls\n", out)?;
    }
    write_calls(&calls.window, out)
}

#[inline(never)]
fn write_calls(calls: &[Position], out: &mut Output) -> Result<(), Fault> {
    calls.iter().try_for_each(|call| {
        write_counted(&["  ", call.function, " at ", call.file, ":"], call.line as usize, "\n", out)
    })
}

#[inline(never)]
fn write_counted(before: &[&str], number: usize, after: &str, out: &mut Output) -> Result<(), Fault> {
    write_all(before, out)?;
    out.int(number as i64)?;
    out.text(after)
}
