//! Decides whether a program is Julia or Petit Julia. Both use `.jl`, and `7 / 2` is 3.5 in one and 5 in
//! the other, so a program that could be either, with two meanings, is refused.
//!
//! `marks` finds what only Petit Julia can run, and `differences` what the two run differently.

mod differences;
mod marks;
mod words;

use clap::ValueEnum;

pub use differences::Difference;
pub use words::uses_petit_words;

use crate::diagnostics::Diagnostic;
use crate::julia::{self, library::Library};
use crate::petit::check::typed::Program;
use crate::petit::packages::Units;
use crate::source::{SourceFile, SourceMap, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Language {
    /// Julia 1.12
    Julia,
    /// Petit Julia
    Petit,
}

pub const HOW_TO_CHOOSE_JULIA: &str =
    "this was read as Petit Julia; if it is Julia, start it with `# lang: julia`, or pass `--lang julia`";

/// The language that a `# lang:` line names among the comments that open a file.
pub fn declared(file: &SourceFile) -> Result<Option<Language>, Box<Diagnostic>> {
    let mut start = file.start;
    for line in julia::syntax::opening_comments(&file.text).split('\n') {
        let span = Span::new(start, start + line.len() as u32);
        start = span.end + 1;
        let comment = line.trim_start().strip_prefix('#').map(str::trim_start);
        if let Some(name) = comment.and_then(|comment| comment.strip_prefix("lang:")) {
            return Language::from_str(name.trim(), true).map(Some).map_err(|_| {
                let error = Diagnostic::error(span, "this names no language that pjuliac knows");
                error.hint("write `# lang: julia` or `# lang: petit`").into()
            });
        }
    }
    Ok(None)
}

/// What Julia would make of a program that Petit Julia accepts.
pub enum InJulia {
    /// It would fail, so the program is Petit Julia.
    Fails,
    /// Nothing in the source shows a difference.
    Agrees,
    Differs(Difference),
}

pub fn in_julia(program: &Program, units: &Units, sources: &SourceMap) -> InJulia {
    if marks::has_mark(program, units, sources) {
        return InJulia::Fails;
    }
    differences::first(program, units).map_or(InJulia::Agrees, InJulia::Differs)
}

/// Whether Petit Julia refused a file for being Julia: for its syntax, or for a name of Julia's.
pub fn looks_like_julia(errors: &[Diagnostic], sources: &SourceMap) -> bool {
    let file = &sources.files()[0];
    let library = Library::embedded();
    let is_julias_name = |error: &Diagnostic| {
        error.message.starts_with("there is no") && library.exports("Base", sources.text(error.span))
    };
    julia::syntax::parse(&file.text, file.start).is_ok()
        && !uses_petit_words(file)
        && (errors.iter().any(is_julias_name) || crate::petit::syntax::parse(file).is_err())
}
