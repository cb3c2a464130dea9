//! Words the warnings for operations that type inference shows to fail whenever they run.

use pjuliac_ir::{Constant, Failure, Program, Tag, print};
use pjuliac_specialise::series::SureFailure;

use crate::diagnostics::{Diagnostic, MAX_SHOWN};
use crate::source::Span;

/// `error` and `assert` are meant to fail, the checker has its own warning for a variable without
/// a value, and how much memory there is depends on the machine.
const EXEMPT: [&str; 4] = ["ErrorException", "AssertionError", "UndefVarError", "OutOfMemoryError"];

/// Inference is the same at every level, and so are the warnings.
pub fn warnings(mut found: Vec<SureFailure>, program: &Program) -> Vec<Diagnostic> {
    found.retain(|sure| !EXEMPT.contains(&sure.failure.name));
    found.dedup_by_key(|sure| sure.span);
    let warning = |SureFailure { span, failure, operands }| {
        let Failure { name, template, .. } = &*failure;
        Diagnostic::warning(Span::new(span.start, span.end), "this is sure to fail whenever it runs")
            .note(format!("{name}: {}", message(program, template, &operands)))
            .maybe_hint((*name == "BoundsError").then_some("indices start at 0, and `a[-1]` is last"))
    };
    found.into_iter().take(MAX_SHOWN + 1).map(warning).collect()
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
