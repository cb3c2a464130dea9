//! Words the warnings for operations that type inference shows to fail whenever they run.

use pjuliac_ir::{Position, Program};

use crate::diagnostics::{Diagnostic, MAX_SHOWN};
use crate::source::{SourceMap, Span};

/// `program` is as the lowering left it, so the warnings are the same at every level.
pub fn warnings(program: &Program, sources: &SourceMap) -> Vec<Diagnostic> {
    let failures = pjuliac_passes::sure_failures(program).into_iter();
    let mut found: Vec<_> = failures
        .filter_map(|(site, failure)| {
            let name = program.failures[failure].name;
            Some((program.sites[site].position, name, cause(name)?))
        })
        .collect();
    found.sort_unstable();
    found.dedup();
    let warning = |(position, name, cause)| {
        let warning =
            Diagnostic::warning(span(program, sources, position)?, format!("this is sure to fail: {cause}"));
        Some(warning.note(format!("if it is reached, the program ends with `ERROR: {name}`")))
    };
    found.into_iter().take(MAX_SHOWN + 1).filter_map(warning).collect()
}

/// `error` and `assert` are meant to fail, and the checker has its own warning for a variable
/// without a value.
fn cause(failure: &str) -> Option<&'static str> {
    Some(match failure {
        "MethodError" => "there is no method for the types that reach it",
        "TypeError" => "a condition is never a Bool, or a struct is immutable",
        "FieldError" => "the value never has this field",
        "BoundsError" => "the index is out of range",
        "DivideError" => "it divides by zero, or overflows",
        "DomainError" | "InexactError" | "ArgumentError" => {
            "an operand is outside what the operation accepts"
        }
        _ => return None,
    })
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
