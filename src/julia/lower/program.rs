//! Top-level code: files, modules, constants and the `if`s that choose between definitions.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use pjuliac_specialise::Name;
use pjuliac_specialise::generic::{Body, Item, ItemKind, Literal};
use rustc_hash::FxHashSet;

use super::Lowerer;
use super::assignments::type_alias;
use super::declarations::Declarations;
use super::definition::{defined_name, is_definition};
use super::draft::Destination;
use super::expressions::converted;
use super::includes::included_path;
use super::shapes::{assignment, call, contains, has_head, is_named, library_call, parts};
use super::versions::version_test;
use crate::diagnostics::Diagnostic;
use crate::julia::syntax::tree::{Expr, Head, Kind};
use crate::julia::{macros, syntax};
use crate::source::{SourceMap, Span};

/// Where the files that a program includes come from.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Includes {
    #[default]
    OnDisk,
    /// They follow the main file in the sources, as an earlier lowering left them.
    AlreadyRead,
}

/// Lowers the first file of `sources`, which is at `path`, with the files that it includes.
pub fn lower_program(
    path: &Path,
    sources: &mut SourceMap,
    includes: Includes,
) -> Result<Vec<Item>, Vec<Diagnostic>> {
    let mut program = Program { includes, ..Program::new(sources) };
    program.file(path, 0, None);
    if let Some(span) = program.entry_point {
        program.statement(&call_of_main(span), None);
    }
    program.into_items()
}

/// Lowers a statement that includes no file, and leaves the bodies of its methods for later.
pub fn lower_lazily(statement: &Expr) -> Result<Vec<Item>, Diagnostic> {
    let mut program = Program::default();
    program.statement(statement, None);
    program.errors.into_iter().next().map_or(Ok(program.items), Err)
}

#[derive(Default)]
pub struct Program<'a> {
    /// `None` for the library.
    sources: Option<&'a mut SourceMap>,
    includes: Includes,
    /// How many files have been included so far.
    included: usize,
    /// The files being read, from the main one on.
    open_files: Vec<PathBuf>,
    /// The items so far of the innermost module or arm.
    items: Vec<Item>,
    /// In an entry of the REPL itself, the globals that loops may assign.
    pub soft_globals: Option<Rc<FxHashSet<Name>>>,
    /// Where `@main` is, if anywhere.
    entry_point: Option<Span>,
    /// Whether the program has a global named `VERSION` so far.
    has_own_version: bool,
    errors: Vec<Diagnostic>,
}

impl<'a> Program<'a> {
    pub fn new(sources: &'a mut SourceMap) -> Self {
        Program { sources: Some(sources), ..Program::default() }
    }

    pub fn into_items(self) -> Result<Vec<Item>, Vec<Diagnostic>> {
        if self.errors.is_empty() { Ok(self.items) } else { Err(self.errors) }
    }

    /// Lowers one of the sources, and gives its last statement.
    pub fn file(&mut self, path: &Path, index: usize, result: Option<Name>) -> Option<Expr> {
        let file = &self.sources.as_deref()?.files()[index];
        let statements =
            syntax::parse(&file.text, file.start).map_err(|error| self.errors.push(error)).ok()?;
        let is_main_macro = |expr: &Expr| matches!(parts(expr), Some((Head::MacroCall, [name, ..])) if is_named(name, "@main"));
        let may_have_main = file.text.contains("@main");
        self.open_files.push(path.to_owned());
        for (position, statement) in statements.iter().enumerate() {
            if may_have_main && contains(statement, &is_main_macro) {
                self.entry_point = Some(statement.span);
            }
            match self.expand(statement, path) {
                Ok(expanded) => {
                    self.statement(&expanded, result.filter(|_| position + 1 == statements.len()))
                }
                Err(error) => self.errors.push(error),
            }
        }
        self.open_files.pop();
        statements.last().cloned()
    }

    fn expand(&self, statement: &Expr, path: &Path) -> Result<Expr, Diagnostic> {
        let line_of = |offset| {
            self.sources.as_ref().map_or(0, |sources| sources.locate(Span::new(offset, offset)).line)
        };
        macros::expand(statement, &macros::Context { file: &path.to_string_lossy(), line_of: &line_of })
    }

    fn include(&mut self, written: &str, span: Span, result: Option<Name>) {
        let (Some(sources), Some(includer)) = (self.sources.as_deref_mut(), self.open_files.last()) else {
            return;
        };
        let path = includer.parent().unwrap_or(Path::new("")).join(written);
        self.included += 1;
        if self.includes == Includes::AlreadyRead && self.included < sources.files().len() {
            return self.included_file(&path, self.included, result);
        }
        let identity = path.canonicalize().ok();
        if identity.is_some() && self.open_files.iter().any(|open| open.canonicalize().ok() == identity) {
            return self.errors.push(Diagnostic::error(span, format!("`{written}` includes itself")));
        }
        match std::fs::read_to_string(&path) {
            Ok(text) => {
                let index = sources.files().len();
                sources.add(&path.to_string_lossy(), &text);
                self.included_file(&path, index, result);
            }
            Err(cause) => {
                let error = Diagnostic::error(span, format!("cannot read `{}`: {cause}", path.display()));
                self.errors.push(
                    error.note("the path of an `include` starts from the folder of the file that has it"),
                );
            }
        }
    }

    fn included_file(&mut self, path: &Path, index: usize, result: Option<Name>) {
        let soft_globals = self.soft_globals.take();
        if self.file(path, index, result).is_none() {
            self.sequence(&[Expr::literal(Literal::Nothing, Span::default())], result);
        }
        self.soft_globals = soft_globals;
    }

    /// `result` is a global for the statement's value.
    pub fn statement(&mut self, statement: &Expr, result: Option<Name>) {
        let span = statement.span;
        if let Some(path) = included_path(statement) {
            return self.include(&path, span, result);
        }
        match parts(statement) {
            Some((Head::Toplevel, statements @ [_, ..])) => return self.sequence(statements, result),
            Some((Head::Block, statements @ [_, ..])) if can_split(statement) => {
                return self.sequence(statements, result);
            }
            Some((Head::If | Head::ElseIf, [condition, yes, no @ ..])) if has_definitions(statement) => {
                return self.conditional(condition, Some(yes), no.first(), result);
            }
            Some((Head::And, [condition, yes])) if has_definitions(yes) => {
                self.conditional(condition, Some(yes), None, None)
            }
            Some((Head::Or, [condition, no])) if has_definitions(no) => {
                self.conditional(condition, None, Some(no), None)
            }
            Some((Head::Module, [_, name, body])) => self.module(name, body),
            Some((Head::Const, [declared])) => self.constant(declared),
            Some((Head::Global, [declared])) if has_head(declared, Head::Const) => {
                self.statement(declared, None)
            }
            Some((Head::Assign, [target, _])) if has_head(target, Head::Curly) => self.constant(statement),
            Some((Head::Assign, [target, value]))
                if !is_definition(statement) && included_path(value).is_some() =>
            {
                let value = self.evaluate(value);
                return self.statement(&assignment(target.clone(), value, span), result);
            }
            _ => match result {
                Some(result) => {
                    return self.run(&assignment(Expr::name(result, span), statement.clone(), span));
                }
                None => self.run(statement),
            },
        }
        if let Some(result) = result {
            self.run(&assignment(Expr::name(result, span), value_of_definition(statement), span));
        }
    }

    fn sequence(&mut self, statements: &[Expr], result: Option<Name>) {
        for (position, statement) in statements.iter().enumerate() {
            self.statement(statement, result.filter(|_| position + 1 == statements.len()));
        }
    }

    /// Runs a statement, and gives the hidden global that holds its value.
    fn evaluate(&mut self, statement: &Expr) -> Expr {
        let result = Name::new(&format!("#value{}", statement.span.start));
        self.statement(statement, Some(result));
        Expr::name(result, statement.span)
    }

    fn run(&mut self, statement: &Expr) {
        let body = self.body(statement, Destination::Discard);
        if body.blocks.len() > 1 || body.blocks.values().any(|block| !block.statements.is_empty()) {
            self.push(ItemKind::Run(body), statement.span);
        }
    }

    /// Also adds the items that must come before the body.
    fn body(&mut self, code: &Expr, destination: Destination) -> Body {
        let lowerer = Lowerer {
            is_lazy: self.sources.is_none(),
            soft_globals: self.soft_globals.clone(),
            ..Lowerer::default()
        };
        let lowered = lowerer.top_level(code, destination);
        for item in &lowered.items {
            self.has_own_version |=
                matches!(item.kind, ItemKind::Global(name, _) if name.as_str() == "VERSION");
            if let (ItemKind::Global(name, _), Some(soft_globals)) = (&item.kind, &mut self.soft_globals)
                && !soft_globals.contains(name)
            {
                Rc::make_mut(soft_globals).insert(*name);
            }
        }
        self.items.extend(lowered.items);
        self.errors.extend(lowered.errors);
        lowered.body
    }

    fn push(&mut self, kind: ItemKind, span: Span) {
        self.items.push(Item { kind, span: span.into() });
    }

    /// The items of some code, apart from those around it.
    fn nested(&mut self, code: Option<&Expr>, result: Option<Name>) -> Vec<Item> {
        let outer = std::mem::take(&mut self.items);
        let nothing = Expr::literal(Literal::Nothing, Span::default());
        self.statement(code.unwrap_or(&nothing), result);
        std::mem::replace(&mut self.items, outer)
    }

    fn conditional(&mut self, condition: &Expr, yes: Option<&Expr>, no: Option<&Expr>, result: Option<Name>) {
        if let Some(holds) = version_test(condition).filter(|_| !self.has_own_version) {
            let items = self.nested(if holds { yes } else { no }, result);
            return self.items.extend(items);
        }
        let test = self.body(condition, Destination::Return);
        let yes = self.nested(yes, result);
        let no = self.nested(no, result);
        self.push(ItemKind::If(test, yes, no), condition.span);
    }

    fn module(&mut self, name: &Expr, body: &Expr) {
        let Some(text) = name.as_name() else {
            return self.errors.push(Diagnostic::error(name.span, "a module needs a name here"));
        };
        let statements = body.children_of(Head::Block).unwrap_or_default();
        let soft_globals = self.soft_globals.take();
        let items = self.nested(Some(&Expr::node(Head::Toplevel, statements, body.span)), None);
        self.soft_globals = soft_globals;
        self.push(ItemKind::Module(text, items), name.span);
    }

    fn constant(&mut self, declared: &Expr) {
        let span = declared.span;
        let (target, value) = match parts(declared) {
            _ if is_definition(declared) => return self.run(declared),
            Some((Head::Global, [inner])) => return self.constant(inner),
            Some((Head::Assign, [target, value])) => (target.clone(), value.clone()),
            _ => {
                let error = Diagnostic::error(span, "a constant needs a value");
                return self.errors.push(error.hint("write `const name = value`"));
            }
        };
        let value = if included_path(&value).is_some() { self.evaluate(&value) } else { value };
        let (target, value) = match target.children_of(Head::Typed) {
            Some([name, ty]) => (name.clone(), converted(ty, value)),
            _ => type_alias(&target, &value).unwrap_or((target, value)),
        };
        if let Some(name) = target.as_name() {
            return self.define(name, &value, span);
        }
        // `const a, b = value` unpacks into variables, and keeps their tuple in a hidden constant.
        let names = Declarations::of_pattern(&target).assigned;
        let variables: Vec<_> = names.iter().map(|&name| Expr::name(name, span)).collect();
        let unpacked = [assignment(target, value, span), Expr::node(Head::Tuple, variables, span)];
        let all = Name::new(&format!("#constants{}", span.start));
        self.define(all, &Expr::node(Head::Let, unpacked, span), span);
        for (index, name) in names.into_iter().enumerate() {
            let element = [Expr::name(all, span), super::shapes::integer(index + 1, span)];
            self.define(name, &library_call("getfield", element, span), span);
        }
    }

    fn define(&mut self, name: Name, value: &Expr, span: Span) {
        self.has_own_version |= name.as_str() == "VERSION";
        let body = self.body(value, Destination::Return);
        self.push(ItemKind::Constant(name, body), span);
    }
}

/// The statements of a `begin` block are apart unless they share a variable or a label.
fn can_split(block: &Expr) -> bool {
    let found = Declarations::of(block);
    found.locals.is_empty() && !found.has_label
}

/// Whether top-level code does more than run.
fn has_definitions(code: &Expr) -> bool {
    match parts(code) {
        Some((Head::Block | Head::Toplevel | Head::If | Head::ElseIf | Head::And | Head::Or, children)) => {
            children.iter().any(has_definitions)
        }
        Some((Head::Global | Head::Hint, children)) => children.iter().any(has_definitions),
        Some((Head::Const | Head::Struct | Head::Abstract | Head::Primitive | Head::Module, _)) => true,
        Some((Head::Using | Head::Import | Head::Export | Head::Function, _)) => true,
        Some((Head::Assign, [target, value])) => {
            is_definition(code) || has_head(target, Head::Curly) || included_path(value).is_some()
        }
        _ => included_path(code).is_some(),
    }
}

/// The value of a statement that has become items of its own.
fn value_of_definition(statement: &Expr) -> Expr {
    match parts(statement) {
        Some((Head::Module, [_, name, _])) => name.clone(),
        Some((Head::Const | Head::Global, [inner])) => value_of_definition(inner),
        Some((Head::Assign, [Expr { kind: Kind::Name(name), .. }, _])) => Expr::name(*name, statement.span),
        _ => match defined_name(statement) {
            Some(name) => Expr::name(name, statement.span),
            None => Expr::unsupported("using the value of this definition", statement.span),
        },
    }
}

/// `let status = main(ARGS); status === nothing || exit(convert(Int32, status)) end`.
fn call_of_main(span: Span) -> Expr {
    let status = Expr::name("#status", span);
    let run = call(Expr::name("main", span), [Expr::name("ARGS", span)], span);
    let is_nothing = library_call("===", [status.clone(), Expr::literal(Literal::Nothing, span)], span);
    let exit = library_call("exit", [converted(&Expr::library("Int32", span), status.clone())], span);
    Expr::node(
        Head::Let,
        [assignment(status, run, span), Expr::node(Head::Or, [is_nothing, exit], span)],
        span,
    )
}
