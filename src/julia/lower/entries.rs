//! Entries of the REPL. Each keeps its value in `ans` and displays it, and its loops may assign the globals
//! that earlier entries made.

use std::path::Path;
use std::rc::Rc;

use pjuliac_specialise::Name;
use pjuliac_specialise::generic::{self, Callee, Item, ItemKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::definition::defined_name;
use super::program::Program;
use super::shapes::library_call;
use crate::diagnostics::Diagnostic;
use crate::julia::syntax::tree::Expr;
use crate::source::{SourceMap, Span};

/// What the entries so far have defined in `Main`.
#[derive(Default)]
pub struct Definitions {
    variables: Rc<FxHashSet<Name>>,
    /// Each function, type and constant, with where it is defined.
    places: Vec<(Name, generic::Span)>,
    /// The text of the signatures of each of their own functions.
    methods: FxHashMap<Name, FxHashSet<String>>,
}

impl Definitions {
    /// In no particular order.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        let all = self.variables.iter().chain(self.places.iter().map(|(name, _)| name));
        all.map(|name| name.as_str()).filter(|name| !name.contains('#'))
    }

    /// The first line of each definition of a name, indented.
    pub fn signatures(&self, name: &str, sources: &SourceMap) -> String {
        let places = self.places.iter().filter(|(known, _)| known.as_str() == name);
        let first_line = |span: &generic::Span| sources.text(Span::new(span.start, span.end)).lines().next();
        let mut lines: Vec<_> = places.filter_map(|(_, span)| first_line(span)).collect();
        lines.dedup();
        lines.into_iter().map(|line| format!("    {line}\n")).collect()
    }

    fn record(&mut self, item: &Item) {
        let is_new = |name| self.places.iter().all(|(known, _)| known != name);
        match &item.kind {
            ItemKind::Function(name) => _ = self.methods.entry(*name).or_default(),
            ItemKind::Method(Callee::Name(name), method)
                if is_new(name) || self.methods.contains_key(name) =>
            {
                self.methods.entry(*name).or_default().insert(method.signature_text());
            }
            _ => {}
        }
        match &item.kind {
            ItemKind::Global(name, _) => _ = Rc::make_mut(&mut self.variables).insert(*name),
            ItemKind::Function(name)
            | ItemKind::Method(Callee::Name(name), _)
            | ItemKind::Constant(name, _)
            | ItemKind::Module(name, _) => self.places.push((*name, item.span)),
            ItemKind::Type(definition) => self.places.push((definition.name, item.span)),
            _ => {}
        }
    }
}

/// Adds an entry to the sources under a name, and lowers it.
pub fn lower_entry(
    name: &str,
    text: &str,
    sources: &mut SourceMap,
    definitions: &mut Definitions,
) -> Result<Vec<Item>, Vec<Diagnostic>> {
    let index = sources.files().len();
    let start = sources.add(name, text).start;
    let mut program = Program::new(sources);
    program.soft_globals = Some(definitions.variables.clone());
    let last = program.file(Path::new(name), index, Some(Name::new("ans")));
    let mut items = program.into_items()?;
    for item in &items {
        definitions.record(item);
    }
    let text_after = |last: &Expr| &sources.files()[index].text[(last.span.end - start) as usize..];
    if let Some(last) = last.filter(|last| !is_silenced(text_after(last))) {
        let mut program = Program::new(sources);
        program.statement(&display_of(&last, definitions), None);
        items.extend(program.into_items()?);
    }
    Ok(items)
}

/// Only the REPL knows how many methods a function has.
fn display_of(statement: &Expr, definitions: &Definitions) -> Expr {
    let span = statement.span;
    let function = defined_name(statement).or(statement.as_name());
    let Some((name, methods)) = function.and_then(|name| Some((name, definitions.methods.get(&name)?)))
    else {
        return library_call("display_answer", [Expr::name("ans", span)], span);
    };
    let plural = if methods.len() == 1 { "" } else { "s" };
    let text = format!("{name} (generic function with {} method{plural})", methods.len());
    library_call("println", [Expr::string(&text, span)], span)
}

/// Whether a semicolon follows the last statement.
fn is_silenced(rest: &str) -> bool {
    rest.trim_start_matches([' ', '\t', ')']).starts_with(';')
}
