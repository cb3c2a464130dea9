//! Local variables: which scope owns each, and which are visible.
//!
//! A name assigned anywhere in a body is local to all of it, so a scope is entered by first
//! collecting its assignments. That walk stops at inner loops, and so sees each node once.

use rustc_hash::FxHashMap;

use super::typed::{Local, LocalId, Type};
use super::{Checker, Rules};
use crate::petit::syntax::ast::{self, ExprKind};

#[derive(Default)]
pub struct Scopes<'a> {
    pub visible: FxHashMap<&'a str, LocalId>,
    /// For each open scope, its names with what they meant outside.
    open: Vec<Vec<(&'a str, Option<LocalId>)>>,
}

impl Scopes<'_> {
    pub fn is_top_level(&self) -> bool {
        self.open.is_empty()
    }

    pub fn enter(&mut self) {
        self.open.push(Vec::new());
    }

    pub fn leave(&mut self) {
        for (name, outer) in self.open.pop().into_iter().flatten().rev() {
            match outer {
                Some(local) => self.visible.insert(name, local),
                None => self.visible.remove(name),
            };
        }
    }
}

/// Appends the unqualified names that `expr` assigns outside loop bodies, in source order.
pub fn collect_assigned(file: &ast::File, expr: ast::ExprId, names: &mut Vec<ast::Name>) {
    let kind = &file.exprs[expr].kind;
    if let ExprKind::Assign(target, ..) = kind
        && let ExprKind::Variable(path) = &file.exprs[*target].kind
        && path.packages.is_empty()
    {
        names.push(path.name);
    }
    let inner_scope = kind.loop_body();
    kind.for_each_child(|child| {
        if Some(child) != inner_scope {
            collect_assigned(file, child, names);
        }
    });
}

impl Checker<'_> {
    /// Adds a local to the innermost scope.
    pub(super) fn declare_local(&mut self, name: ast::Name, ty: Type) -> LocalId {
        let text = self.text(name);
        let local = self.environment.program.locals.push(Local { name: text.to_owned(), span: name, ty });
        let outer = self.scopes.visible.insert(text, local);
        if let Some(scope) = self.scopes.open.last_mut() {
            scope.push((text, outer));
        }
        local
    }

    /// Declares the locals that `body` makes by assigning them.
    pub(super) fn declare_assigned(&mut self, body: ast::ExprId) -> Vec<LocalId> {
        let mut names = Vec::new();
        collect_assigned(self.file, body, &mut names);
        let mut locals = Vec::new();
        for name in names {
            let global = self.environment.binding(self.namespace, self.text(name)).variable();
            if self.scopes.visible.contains_key(self.text(name))
                || global.is_some() && self.can_assign_globals()
            {
                continue;
            }
            let local = self.declare_local(name, Type::Any);
            self.environment.hidden_globals.extend(global.map(|global| (local, global)));
            locals.push(local);
        }
        locals
    }

    pub(super) fn can_assign_globals(&self) -> bool {
        self.scopes.is_top_level() || self.rules == Rules::Prompt && self.result.is_none()
    }
}
