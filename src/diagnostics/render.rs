//! Renders diagnostics: the location line that editors read, then an annotated excerpt.

use std::collections::BTreeMap;
use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Diagnostic, Severity};
use crate::source::{SourceMap, Span};
use crate::streams;

/// How many diagnostics one run shows.
pub const MAX_SHOWN: usize = 20;

/// Lines and messages are cut beyond this many bytes.
const LONGEST_TEXT: usize = 400;

/// Writes diagnostics to standard error, in colour on a terminal.
pub fn report(diagnostics: &[Diagnostic], sources: &SourceMap) {
    if diagnostics.is_empty() {
        return;
    }
    streams::print_error(&render(diagnostics, sources, streams::is_coloured(std::io::stderr())));
}

/// The text of diagnostics in source order, without repeats, and at most [`MAX_SHOWN`] of them.
pub fn render(diagnostics: &[Diagnostic], sources: &SourceMap, colour: bool) -> String {
    let mut ordered: Vec<&Diagnostic> = diagnostics.iter().collect();
    ordered.sort_by_key(|diagnostic| diagnostic.span);
    // Each instance of a package finds the same faults.
    ordered.dedup_by_key(|diagnostic| (diagnostic.span, diagnostic.severity));
    let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
    let mut texts: Vec<String> =
        ordered.iter().take(MAX_SHOWN).map(|diagnostic| render_one(diagnostic, sources, &renderer)).collect();
    if let Some(next) = ordered.get(MAX_SHOWN) {
        let kind = if next.severity == Severity::Error { "errors" } else { "warnings" };
        texts.push(format!("Only the first {MAX_SHOWN} {kind} are shown.\n"));
    }
    texts.join("\n")
}

fn render_one(diagnostic: &Diagnostic, sources: &SourceMap, renderer: &Renderer) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let notes = diagnostic.notes.iter().map(|note| Level::NOTE.message(printable(note)));
    let hints = diagnostic.hint.iter().map(|hint| Level::HELP.with_name("hint").message(printable(hint)));
    let group = Group::with_title(level.primary_title(printable(&diagnostic.message)))
        .elements(excerpts(diagnostic, sources))
        .elements(notes.chain(hints));
    let body: String = renderer.render(&[group]).lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
    format!("{}:\n{body}", sources.locate(diagnostic.span))
}

/// A span to underline, with its label unless it is the diagnostic's own.
type Mark<'a> = (Span, Option<&'a str>);

/// One snippet for each line that holds a span of the diagnostic.
fn excerpts<'a>(diagnostic: &'a Diagnostic, sources: &'a SourceMap) -> Vec<Snippet<'a, Annotation<'a>>> {
    let labels = diagnostic.labels.iter().map(|(span, text)| (*span, Some(text.as_str())));
    let mut lines: BTreeMap<(usize, u32), Vec<_>> = BTreeMap::new();
    for (span, label) in [(diagnostic.span, None)].into_iter().chain(labels) {
        lines.entry((sources.file_index(span), sources.locate(span).line)).or_default().push((span, label));
    }
    let own_file = sources.file_index(diagnostic.span);
    let excerpt = |((file_index, line), marks): ((usize, u32), Vec<Mark<'a>>)| {
        let file = &sources.files()[file_index];
        let text = file.line(line);
        let in_line = |offset: u32| (offset - file.line_start(line)) as usize;
        let shown = window(text, in_line(marks[0].0.start));
        let annotations = marks.iter().filter_map(|&(span, label)| {
            let start = in_line(span.start).checked_sub(shown.start).filter(|&start| start <= shown.len())?;
            let end = in_line(span.end).min(shown.end) - shown.start;
            let kind = if label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
            Some(kind.span(start..end).label(label))
        });
        let snippet = Snippet::source(&text[shown.clone()])
            .line_start(line as usize)
            .path((file_index != own_file).then_some(file.name.as_str()))
            .annotations(annotations);
        (!file.text.is_empty()).then_some(snippet)
    };
    lines.into_iter().filter_map(excerpt).collect()
}

/// The part of a line to show around a byte.
fn window(line: &str, around: usize) -> Range<usize> {
    let start = line.floor_char_boundary(around.saturating_sub(LONGEST_TEXT / 2));
    start..line.floor_char_boundary(start + LONGEST_TEXT)
}

/// Messages quote the user's text, which must neither flood nor drive the terminal.
fn printable(text: &str) -> String {
    let lines = text.lines().map(|line| {
        let kept = &line[..line.floor_char_boundary(LONGEST_TEXT)];
        kept.replace(char::is_control, "\u{fffd}") + if kept.len() < line.len() { "..." } else { "" }
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// Writes a line that concerns no source.
pub fn say(line: impl std::fmt::Display) {
    streams::print_error(&format!("{line}\n"));
}
