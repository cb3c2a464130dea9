//! Quotes source lines as comments, and tells the assembler of them for debuggers.

use std::fmt::Write;

use cranelift_entity::SecondaryMap;
use pjuliac_ir::{FileId, Program, Site};

use super::names::quoted;
use super::put;
use crate::emit::{Line, Routine};

const LONGEST_QUOTATION: usize = 100;

pub struct Sources<'a> {
    program: &'a Program,
    /// Each line of each file that has been quoted, without its indentation.
    lines: SecondaryMap<FileId, Vec<&'a str>>,
    current: Option<(FileId, u32)>,
    /// How many more sources start before the function's record is filled, if it has one that is not yet.
    in_prologue: Option<u32>,
}

/// The start of `text`, with nothing that could end a comment.
fn printable(text: &str) -> String {
    let mut chars = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = chars.by_ref().take(LONGEST_QUOTATION).collect();
    if chars.next().is_some() { start + "..." } else { start }
}

impl<'a> Sources<'a> {
    pub fn new(program: &'a Program) -> Sources<'a> {
        Sources { program, lines: SecondaryMap::new(), current: None, in_prologue: None }
    }

    pub fn declare_files(&self, out: &mut String) {
        for (id, file) in &self.program.files {
            put!(out, "\t.file {} {}", id.as_u32() + 1, quoted(file.path.as_bytes()));
        }
    }

    pub fn start_function(&mut self, out: &mut String, routine: &Routine, debug: bool) {
        self.current = None;
        self.in_prologue = routine.record.is_some().then_some(1);
        // A debugger looks for the end of the prologue only if the first instruction has a line.
        if debug
            && routine.record.is_some()
            && let Some(&Line::Source(site)) =
                routine.lines.iter().find(|line| matches!(line, Line::Source(_)))
        {
            let position = self.program.sites[site].position;
            put!(out, "\t.loc {} {}", position.file.as_u32() + 1, position.line);
        }
    }

    /// Writes nothing if the code before comes from the same line.
    pub fn quote(&mut self, out: &mut String, site: Site, debug: bool) {
        let position = self.program.sites[site].position;
        let ends_prologue = self.in_prologue == Some(0);
        self.in_prologue = self.in_prologue.and_then(|count| count.checked_sub(1));
        let line = Some((position.file, position.line));
        if std::mem::replace(&mut self.current, line) == line && !ends_prologue {
            return;
        }
        let (file, lines) = (&self.program.files[position.file], &mut self.lines[position.file]);
        if lines.is_empty() {
            lines.extend(file.text.lines().map(str::trim));
        }
        let text = lines.get(position.line as usize - 1).copied().unwrap_or_default();
        let name = file.path.rsplit('/').next().unwrap_or_default();
        put!(out, "\t# {}:{}: {}", printable(name), position.line, printable(text));
        if debug {
            let flag = if ends_prologue { " prologue_end" } else { "" };
            put!(out, "\t.loc {} {}{flag}", position.file.as_u32() + 1, position.line);
        }
    }
}
