//! Words the warnings for operations that type inference shows to fail whenever they run.

use pjuliac_ir::{Failure, FailureId, Position, Program, Site};

use crate::diagnostics::{Diagnostic, MAX_SHOWN};
use crate::source::{SourceMap, Span};

/// `error` and `assert` are meant to fail, the checker has its own warning for a variable without
/// a value, and how much memory there is depends on the machine.
const EXEMPT: [&str; 4] = ["ErrorException", "AssertionError", "UndefVarError", "OutOfMemoryError"];

/// `program` is as the lowering left it, so the warnings are the same at every level.
pub fn warnings(program: &Program, sources: &SourceMap) -> Vec<Diagnostic> {
    let mut found = pjuliac_passes::sure_failures(program);
    found.retain(|&(_, failure)| !EXEMPT.contains(&program.failures[failure].name));
    found.sort_by_key(|&(site, _)| program.sites[site].position);
    found.dedup_by_key(|&mut (site, _)| program.sites[site].position);
    let warning = |(site, failure): (Site, FailureId)| {
        let Failure { name, template } = &program.failures[failure];
        let span = span(program, sources, program.sites[site].position)?;
        let warning = Diagnostic::warning(span, "this is sure to fail whenever it runs");
        Some(warning.note(format!("{name}: {}", without_operands(template))))
    };
    found.into_iter().take(MAX_SHOWN + 1).filter_map(warning).collect()
}

/// A failure's message, with `...` for each value that is known only at run time.
fn without_operands(template: &str) -> String {
    let mut pieces = template.split('{');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| text + "..." + piece.split_once('}').map_or(piece, |(_, rest)| rest))
}

fn span(program: &Program, sources: &SourceMap, position: Position) -> Option<Span> {
    let file = sources.files().iter().find(|file| file.name == program.files[position.file].path)?;
    let line = file.line(position.line);
    let offset = |column: u32| {
        let byte = line.char_indices().nth(column as usize).map_or(line.len(), |(byte, _)| byte);
        file.line_start(position.line) + byte as u32
    };
    Some(Span::new(offset(position.start), offset(position.end)))
}
