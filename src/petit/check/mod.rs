//! Scopes and static types: turns the ASTs of a program into one [`typed`] AST, or refuses it.
//!
//! Each instance of a file is checked in two steps. `declarations` enters its structs, method
//! signatures and globals, so that order of definition does not matter; then its bodies and
//! statements are checked. A refused expression has type Any, so it causes no further error.

pub mod builtins;
mod calls;
mod declarations;
pub mod dump;
mod environment;
mod expressions;
mod habits;
mod names;
mod operators;
mod places;
mod scopes;
mod session;
pub mod typed;
pub mod types;
mod unknown;
mod warnings;

use rustc_hash::FxHashSet;

pub use session::{Definitions, Entry, Session};

use crate::diagnostics::Diagnostic;
use crate::petit::packages::{UnitId, Units};
use crate::petit::syntax::ast;
use crate::source::{SourceMap, Span};
use environment::{Environment, NamespaceId};
use scopes::Scopes;
use typed::{Expr, ExprId, ExprKind, Program, Type};

/// Past this many errors, more are not looked for.
const MAX_ERRORS: usize = 200;

/// An accepted program.
pub struct Checked {
    pub program: Program,
    pub warnings: Vec<Diagnostic>,
}

/// Checks a whole program, or returns all its independent errors.
pub fn check(units: &Units, sources: &SourceMap) -> Result<Checked, Vec<Diagnostic>> {
    let mut environment = Environment::default();
    let main = environment.new_namespace(String::new());
    let warnings = check_into(&mut environment, main, units, sources, Rules::File)?;
    Ok(Checked { program: environment.program, warnings })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Rules {
    File,
    /// Functions may use names that are defined later, and top-level loops assign globals.
    Prompt,
}

/// Adds the main unit to `namespace`, and returns its warnings or its errors.
fn check_into(
    environment: &mut Environment,
    namespace: NamespaceId,
    units: &Units,
    sources: &SourceMap,
    rules: Rules,
) -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
    let mut errors = Vec::new();
    instantiate(environment, namespace, (units, units.main), sources, rules, &mut errors);
    if errors.is_empty() { Ok(warnings::find(environment)) } else { Err(errors) }
}

/// Checks one instance of a unit, after new instances of its packages.
fn instantiate(
    environment: &mut Environment,
    namespace: NamespaceId,
    (units, unit): (&Units, UnitId),
    sources: &SourceMap,
    rules: Rules,
    errors: &mut Vec<Diagnostic>,
) {
    let unit = &units.units[unit];
    for package in &unit.packages {
        let inner = environment.new_package(namespace, &package.name);
        instantiate(environment, inner, (units, package.unit), sources, Rules::File, errors);
        environment.inherit_fields(namespace, inner);
    }
    let (scopes, unknown, hidden_types) = Default::default();
    Checker {
        environment,
        namespace,
        file: &unit.syntax,
        sources,
        rules,
        scopes,
        result: None,
        unknown,
        hidden_types,
        errors,
    }
    .items();
}

/// The state for one instance of one file.
struct Checker<'a> {
    environment: &'a mut Environment,
    namespace: NamespaceId,
    file: &'a ast::File,
    sources: &'a SourceMap,
    rules: Rules,
    scopes: Scopes<'a>,
    /// The declared result type, while a function's body is checked.
    result: Option<Type>,
    /// Names already reported as unknown.
    unknown: FxHashSet<&'a str>,
    /// The built-in types whose names the file uses for its own functions or globals.
    hidden_types: Vec<&'a str>,
    errors: &'a mut Vec<Diagnostic>,
}

impl<'a> Checker<'a> {
    fn text(&self, span: Span) -> &'a str {
        self.sources.text(span)
    }

    fn program(&self) -> &Program {
        &self.environment.program
    }

    fn type_of(&self, expr: ExprId) -> Type {
        self.program().exprs[expr].ty
    }

    fn span_of(&self, expr: ExprId) -> Span {
        self.program().exprs[expr].span
    }

    fn type_name(&self, ty: Type) -> &str {
        ty.name(self.program())
    }

    fn node(&mut self, kind: ExprKind, ty: Type, span: Span) -> ExprId {
        self.environment.program.exprs.push(Expr { kind, ty, span })
    }

    /// Records an error. It is built only if wanted, as finding its hint may search every name.
    fn refuse(&mut self, error: impl FnOnce(&Self) -> Diagnostic) {
        if self.errors.len() < MAX_ERRORS {
            let error = error(self);
            self.errors.push(error);
        }
    }

    /// Whether what the code being checked refers to may still be defined or redefined.
    fn binds_late(&self) -> bool {
        self.rules == Rules::Prompt && self.result.is_some()
    }
}
