//! Serves the specialiser: the library's definitions as it asks for them, and positions in the source.

use cranelift_entity::{EntityRef, PrimaryMap};
use pjuliac_ir::{self as ir, FileId};
use pjuliac_specialise::generic::{self, Item, ItemKind};
use pjuliac_specialise::{Name, Refusal};

use super::library::{Library, SPAN_START, julia_signatures};
use super::lower::lower_library;
use crate::diagnostics::Diagnostic;
use crate::source::{SourceMap, Span};

pub struct Host<'a> {
    library: &'a Library,
    sources: &'a SourceMap,
    source_path: String,
    /// The program's files in their order, then those of the library's that back traces name.
    files: PrimaryMap<FileId, ir::SourceFile>,
    shows_library: bool,
}

impl<'a> Host<'a> {
    pub fn new(
        library: &'a Library,
        sources: &'a SourceMap,
        source_path: String,
        shows_library: bool,
    ) -> Self {
        let file = |file: &crate::source::SourceFile| ir::SourceFile {
            path: file.name.clone(),
            text: file.text.as_str().into(),
        };
        Host {
            library,
            sources,
            source_path,
            files: sources.files().iter().map(file).collect(),
            shows_library,
        }
    }

    fn library_position(&mut self, offset: u32) -> Option<ir::Position> {
        let (path, line) = self.library.locate(offset)?;
        let known = self.files.iter().skip(self.sources.files().len()).find(|(_, file)| file.path == path);
        let file = match known {
            Some((file, _)) => file,
            None => self.files.push(ir::SourceFile { path: path.into(), text: "".into() }),
        };
        Some(ir::Position { file, line, start: 0, end: 0 })
    }
}

impl pjuliac_specialise::Host for Host<'_> {
    fn definitions(&mut self, name: &str) -> Vec<Item> {
        let faulty = |error: Diagnostic| {
            vec![Item { kind: ItemKind::Unsupported(error.message), span: error.span.into() }]
        };
        let lower =
            |definition: Result<_, Diagnostic>| definition.and_then(lower_library).unwrap_or_else(faulty);
        self.library.definitions(name).into_iter().flat_map(lower).collect()
    }

    fn declares_type(&self, name: &str) -> bool {
        self.library.declares_type(name)
    }

    fn aliases(&self, name: &str) -> Vec<Name> {
        self.library.aliases(name)
    }

    fn is_module(&self, name: &str) -> bool {
        self.library.is_module(name)
    }

    fn exports(&self, module: &str, name: &str) -> bool {
        self.library.exports(module, name)
    }

    fn julia_has(&self, module: &str, name: &str) -> bool {
        self.library.julia_has(module, name)
    }

    fn julia_methods(&mut self, name: &str) -> Vec<Item> {
        julia_signatures(name)
            .into_iter()
            .flat_map(|found| lower_library(found).unwrap_or_default())
            .collect()
    }

    fn files(&self) -> PrimaryMap<FileId, ir::SourceFile> {
        self.files.clone()
    }

    fn source_path(&self) -> &str {
        &self.source_path
    }

    fn position(&mut self, span: generic::Span) -> Option<ir::Position> {
        if span.start >= SPAN_START {
            return if self.shows_library { self.library_position(span.start) } else { None };
        }
        let span = Span::new(span.start, span.end);
        let location = self.sources.locate(span);
        let file = FileId::new(self.sources.file_index(span));
        Some(ir::Position {
            file,
            line: location.line,
            start: location.start_column,
            end: location.end_column,
        })
    }
}

/// A fault in the library has no place in the program, so it is reported at the start.
pub fn diagnostic(Refusal { span, message }: Refusal, library: &Library) -> Diagnostic {
    if span.start < SPAN_START {
        return Diagnostic::error(Span::new(span.start, span.end), message);
    }
    let error = Diagnostic::error(Span::default(), message);
    match library.locate(span.start) {
        Some((file, line)) => error.note(format!("in the library, at {file}:{line}")),
        None => error,
    }
}
