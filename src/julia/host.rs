//! Serves the specialiser: the library's definitions as it asks for them, and positions in the source.

use std::cell::RefCell;

use cranelift_entity::PrimaryMap;
use pjuliac_ir::{self as ir, FileId};
use pjuliac_specialise::generic::{self, Item, ItemKind, Sketch};
use pjuliac_specialise::{Fault, Name, Refusal};

use super::library::headings::outlook;
use super::library::{Definition, Library, SPAN_START, julia_signatures, parse_signature};
use super::lower::lower_library;
use super::syntax::tree::Expr;
use crate::diagnostics::Diagnostic;
use crate::diagnostics::suggest::did_you_mean;
use crate::source::{SourceMap, Span};

/// The variable that asks for the library's frames in back traces and its lines in dumps.
const SHOW_LIBRARY: &str = "PJULIAC_SHOW_LIBRARY";

/// The program's sources, which the REPL adds to between one question and the next.
type Sources<'a> = &'a RefCell<dyn AsRef<SourceMap> + 'a>;

pub struct Host<'a> {
    library: &'a Library,
    sources: Sources<'a>,
    source_path: String,
    /// The program's files, and those of the library's that back traces name.
    files: PrimaryMap<FileId, ir::SourceFile>,
    /// Those of the program's, in their order.
    own_files: Vec<FileId>,
    shows_library: bool,
}

impl<'a> Host<'a> {
    pub fn new(library: &'a Library, sources: Sources<'a>, source_path: String) -> Self {
        let shows_library = std::env::var_os(SHOW_LIBRARY).is_some();
        let mut host = Host {
            library,
            sources,
            source_path,
            files: PrimaryMap::new(),
            own_files: Vec::new(),
            shows_library,
        };
        host.add_new_files();
        host
    }

    fn add_new_files(&mut self) {
        for file in &self.sources.borrow().as_ref().files()[self.own_files.len()..] {
            let id =
                self.files.push(ir::SourceFile { path: file.name.clone(), text: file.text.as_str().into() });
            self.own_files.push(id);
        }
    }

    fn library_position(&mut self, offset: u32) -> Option<ir::Position> {
        let (path, line) = self.library.locate(offset)?;
        let known = self.files.iter().find(|(id, file)| file.path == path && !self.own_files.contains(id));
        let file = match known {
            Some((file, _)) => file,
            None => self.files.push(ir::SourceFile { path: path.into(), text: "".into() }),
        };
        Some(ir::Position { file, line, start: 0, end: 0 })
    }
}

impl pjuliac_specialise::Host for Host<'_> {
    fn definitions(&mut self, name: &str) -> Vec<Item> {
        let items = |definition: Definition| match definition.heading() {
            Some(heading) => vec![sketch(heading, move || definition.parse())],
            None => lowered(definition.parse()),
        };
        self.library.definitions(name).flat_map(items).collect()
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
        let signatures = julia_signatures(name).into_iter();
        signatures.map(|parameters| sketch(parameters, || parse_signature(parameters))).collect()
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
        self.add_new_files();
        let sources = self.sources.borrow();
        let location = sources.as_ref().locate(span);
        let file = self.own_files[sources.as_ref().file_index(span)];
        Some(ir::Position {
            file,
            line: location.line,
            start: location.start_column,
            end: location.end_column,
        })
    }
}

fn lowered(definition: Result<Expr, Diagnostic>) -> Vec<Item> {
    let faulty = |error: Diagnostic| {
        vec![Item { kind: ItemKind::Unsupported(error.message), span: error.span.into() }]
    };
    definition.and_then(lower_library).unwrap_or_else(faulty)
}

fn sketch(heading: &str, parse: impl FnOnce() -> Result<Expr, Diagnostic> + 'static) -> Item {
    let sketch = Sketch { outlook: outlook(heading).into(), items: Box::new(|| lowered(parse())) };
    Item { kind: ItemKind::Sketch(sketch), span: generic::Span::default() }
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

/// How many of the calls that lead to a fault are shown.
const MOST_CALLERS: usize = 6;

pub fn fault_diagnostic(fault: Fault, library: &Library, sources: &SourceMap) -> Diagnostic {
    let Fault { span, message, callers, through, unknown_name } = fault;
    let hint = unknown_name.and_then(|name| hint_for_unknown(name.as_str(), library, sources));
    let mut error = diagnostic(Refusal { span, message }, library).maybe_hint(hint);
    for (depth, caller) in
        callers.into_iter().filter(|caller| caller.start < SPAN_START).enumerate().take(MOST_CALLERS)
    {
        let label = if depth == 0 { "reached from here" } else { "and that from here" };
        error = error.label(Span::new(caller.start, caller.end), label);
    }
    let mut public: Vec<String> = through
        .iter()
        .filter(|name| library.exports("Base", name.as_str()))
        .map(|name| format!("`{name}`"))
        .collect();
    public.dedup();
    if public.is_empty() {
        error
    } else {
        error.note(format!("it happens inside {}", public.join(", then ")))
    }
}

fn hint_for_unknown(name: &str, library: &Library, sources: &SourceMap) -> Option<String> {
    const PACKAGES: [&str; 11] = [
        "Random",
        "Statistics",
        "LinearAlgebra",
        "Dates",
        "DelimitedFiles",
        "Unicode",
        "Test",
        "Logging",
        "Base64",
        "SHA",
        "InteractiveUtils",
    ];
    if let Some(package) = PACKAGES.iter().find(|package| library.exports(package, name)) {
        return Some(format!("add `using {package}`"));
    }
    let is_apart = |character: char| !character.is_alphanumeric() && !matches!(character, '_' | '!');
    let words = sources.files().iter().flat_map(|file| file.text.split(is_apart));
    did_you_mean(
        name,
        words.chain(library.exported_by("Base").map(|known| known as &str)).filter(|&word| word != name),
    )
}
