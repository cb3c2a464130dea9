//! Errors and warnings as data, and the one place that turns them into text.

mod render;
pub mod suggest;

pub use render::{MAX_SHOWN, render, report, say};

use crate::source::{SourceMap, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub span: Span,
    /// The cause, in the programmer's words.
    pub message: String,
    /// Other places that explain it.
    pub labels: Vec<(Span, String)>,
    /// Facts that explain it.
    pub notes: Vec<String>,
    /// What to do about it.
    pub hint: Option<String>,
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { severity: Severity::Error, span, message, labels: Vec::new(), notes: Vec::new(), hint: None }
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(span, message) }
    }

    /// An error about a file as a whole, located at its start.
    pub fn about_file(sources: &mut SourceMap, path: &std::path::Path, message: String) -> Self {
        let start = sources.add(&path.to_string_lossy(), "").start;
        Self::error(Span::new(start, start), message)
    }

    pub fn label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push((span, text.into()));
        self
    }

    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.notes.push(text.into());
        self
    }

    pub fn hint(self, text: impl Into<String>) -> Self {
        self.maybe_hint(Some(text))
    }

    pub fn maybe_hint(mut self, text: Option<impl Into<String>>) -> Self {
        self.hint = text.map(Into::into).or(self.hint);
        self
    }
}

/// `a`, `a or b`, `a, b or c`.
pub fn alternatives(choices: &[impl AsRef<str>]) -> String {
    let choices: Vec<&str> = choices.iter().map(AsRef::as_ref).collect();
    match choices.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => choices.concat(),
    }
}
