//! Words the warnings for operations that type inference shows to fail whenever they run.

use pjuliac_ir::{Constant, Failure, Position, Program, Tag, print};
use pjuliac_passes::SureFailure;

use crate::diagnostics::{Diagnostic, MAX_SHOWN};
use crate::source::{SourceMap, Span};

/// `error` and `assert` are meant to fail, the checker has its own warning for a variable without
/// a value, and how much memory there is depends on the machine.
const EXEMPT: [&str; 4] = ["ErrorException", "AssertionError", "UndefVarError", "OutOfMemoryError"];

/// `program` is as the lowering left it, so the warnings are the same at every level.
pub fn warnings(program: &Program, sources: &SourceMap) -> Vec<Diagnostic> {
    let mut found = pjuliac_passes::sure_failures(program);
    found.retain(|sure| !EXEMPT.contains(&program.failures[sure.failure].name));
    found.sort_by_key(|sure| program.sites[sure.site].position);
    found.dedup_by_key(|sure| program.sites[sure.site].position);
    let warning = |SureFailure { site, failure, operands }| {
        let Failure { name, template, .. } = &program.failures[failure];
        let span = span(program, sources, program.sites[site].position)?;
        let warning = Diagnostic::warning(span, "this is sure to fail whenever it runs")
            .note(format!("{name}: {}", message(program, template, &operands)));
        Some(
            warning.maybe_hint((*name == "BoundsError").then_some("indices start at 0, and `a[-1]` is last")),
        )
    };
    found.into_iter().take(MAX_SHOWN + 1).filter_map(warning).collect()
}

/// Fills in a failure's message, with `...` for each operand that is known only at run time.
fn message(program: &Program, template: &str, operands: &[Option<Constant>]) -> String {
    let show = |placeholder: &str| {
        let (style, number) = placeholder.rsplit_once(' ').unwrap_or(("", placeholder));
        let operand = (*operands.get(number.parse::<usize>().ok()?)?)?;
        Some(if style == "type" { program.tag_name(Tag(operand.bits)) } else { print::constant(operand) })
    };
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for (placeholder, rest) in pieces.map(|piece| piece.split_once('}').unwrap_or(("", piece))) {
        text.extend([show(placeholder).as_deref().unwrap_or("..."), rest]);
    }
    text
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
