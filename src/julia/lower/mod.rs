//! From the syntax tree to generic IR.
//!
//! It assumes that macros are expanded. Each top-level statement is lowered in two steps. A walk over
//! the tree resolves names and writes a draft of each function, in which every variable is a plain
//! local. Then `flow` follows the variables through the draft, and `finish` writes the body, with
//! checks and cells only where they are needed.

mod arrays;
mod assignments;
mod broadcasts;
mod calls;
mod control;
mod declarations;
mod definition;
mod destructuring;
mod draft;
mod entries;
mod exceptions;
mod expressions;
mod finish;
mod flow;
mod functions;
mod imports;
mod includes;
mod keywords;
mod library;
mod program;
mod scopes;
mod shapes;
mod structs;
#[cfg(test)]
mod tests;
mod types;
mod versions;

use std::rc::Rc;

use cranelift_entity::PrimaryMap;
use pjuliac_specialise::Name;
use pjuliac_specialise::generic::{self, Body, Callee, Item, ItemKind, Literal, Operand, Rvalue};
use rustc_hash::FxHashSet;

pub use entries::{Definitions, lower_entry};
pub use library::lower_library;
pub use program::{Includes, lower_program};

use self::definition::Definition;
use self::draft::{ClosureDraft, ClosureId, Destination, Draft, MethodDraft};
use self::scopes::{Scopes, Variable, VariableId};
use crate::diagnostics::Diagnostic;
use crate::julia::syntax::tree::Expr;
use crate::source::Span;

const NOTHING: Operand = Operand::Literal(Literal::Nothing);

impl From<Span> for generic::Span {
    fn from(span: Span) -> Self {
        Self { start: span.start, end: span.end }
    }
}

/// Lowers one top-level statement, with the functions inside it.
#[derive(Default)]
struct Lowerer {
    /// The function being written.
    draft: Draft,
    /// The functions around it. The first is the top-level statement.
    enclosing: Vec<Draft>,
    scopes: Scopes,
    variables: PrimaryMap<VariableId, Variable>,
    closures: PrimaryMap<ClosureId, ClosureDraft>,
    /// Definitions that take effect before the statement runs.
    hoisted: Vec<Hoisted>,
    declared_globals: FxHashSet<Name>,
    /// How many branches are around the code, which keep a definition from being hoisted.
    branches: u32,
    /// The inner constructor around the code, which gives `new` its meaning.
    constructor: Option<Rc<Definition>>,
    /// Whether the bodies of methods wait until they are needed.
    is_lazy: bool,
    /// In the REPL, the globals that a loop or a `try` here assigns with no declaration.
    soft_globals: Option<Rc<FxHashSet<Name>>>,
    hidden_names: u32,
    /// The expression being lowered.
    span: Span,
    errors: Vec<Diagnostic>,
}

enum Hoisted {
    Item(Item),
    Method(Callee, MethodDraft),
}

/// A top-level statement, lowered.
struct Lowered {
    /// What must be defined before the body runs.
    items: Vec<Item>,
    body: Body,
    errors: Vec<Diagnostic>,
}

impl Lowerer {
    /// Lowers top-level code. The body returns its value if that is the destination.
    fn top_level(mut self, code: &Expr, destination: Destination) -> Lowered {
        self.span = code.span;
        self.declare_top_level(code);
        self.lower(code, destination);
        self.end_draft();
        let draft = std::mem::take(&mut self.draft);
        let body = self.finish(draft, &[]);
        let hoisted = std::mem::take(&mut self.hoisted);
        let items = hoisted.into_iter().map(|hoisted| self.finish_hoisted(hoisted)).collect();
        Lowered { items, body, errors: self.errors }
    }

    fn finish_hoisted(&mut self, hoisted: Hoisted) -> Item {
        match hoisted {
            Hoisted::Item(item) => item,
            Hoisted::Method(callee, method) => {
                let method = self.finish_method(method, &[]);
                Item { span: method.span, kind: ItemKind::Method(callee, method) }
            }
        }
    }

    fn hoist(&mut self, kind: ItemKind) {
        self.hoisted.push(Hoisted::Item(Item { kind, span: self.span.into() }));
    }

    /// Whether a global definition here can take effect before the statement. If not, it is refused.
    fn can_hoist(&mut self, what: &str) -> bool {
        if !self.enclosing.is_empty() {
            let error = Diagnostic::error(self.span, format!("{what} cannot be inside a function"));
            self.report(error.hint("move it to the top level"));
            return false;
        }
        if self.branches > 0 {
            self.unsupported(format!("{what} under a condition inside another statement"));
        }
        self.branches == 0
    }

    /// Records an error, and gives a value with which lowering can go on to find others.
    fn report(&mut self, error: Diagnostic) -> Operand {
        if !self.errors.contains(&error) {
            self.errors.push(error);
        }
        NOTHING
    }

    fn error(&mut self, span: Span, message: impl Into<String>) -> Operand {
        self.report(Diagnostic::error(span, message))
    }

    fn unsupported(&mut self, what: impl Into<String>) -> Operand {
        self.compute(Rvalue::Unsupported(what.into()))
    }
}
