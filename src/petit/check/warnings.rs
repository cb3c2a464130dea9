//! Warnings that need no inference: unread and unset variables, and unreachable code.
//!
//! Evaluation goes left to right, so source order is time order except in a loop, whose later
//! parts also run before its earlier ones. A read is therefore sure to find no value when no
//! assignment ends before it, or before the end of the outermost loop that keeps the variable.
//! Branches are not told apart, so some faults are missed, but no warning is false.

use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;

use super::environment::Environment;
use super::typed::*;
use crate::diagnostics::Diagnostic;
use crate::source::Span;

/// The warnings for what was added since the environment's last commit.
pub fn find(environment: &Environment) -> Vec<Diagnostic> {
    let (program, mark) = (&environment.program, environment.mark);
    let mut walk =
        Walk { environment, usages: FxHashMap::default(), loop_ends: Vec::new(), warnings: Vec::new() };
    for method in &program.methods.as_values_slice()[mark.methods..] {
        if let MethodBody::Code { locals, body, .. } = &method.body {
            walk.scope(locals, *body);
        }
    }
    // A global's reads are judged only in top-level code, and only if its whole life is in view.
    let globals: Vec<GlobalId> = (mark.globals..program.globals.len()).map(GlobalId::new).collect();
    walk.usages.extend(globals.iter().map(|&global| (Variable::Global(global), Usage::default())));
    for &statement in &program.statements[mark.statements..] {
        walk.visit(statement);
    }
    for global in globals {
        let usage = walk.usages[&Variable::Global(global)];
        walk.warnings
            .extend(usage.unset_read().map(|read| unset(&program.globals[global].name, read, usage)));
    }
    walk.warnings
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Variable {
    Local(LocalId),
    Global(GlobalId),
}

#[derive(Clone, Copy, Default)]
struct Usage {
    /// How many loops surround the scope that owns the variable.
    loops_outside: usize,
    is_read: bool,
    assignment: Option<Span>,
    /// The first read, if the walk met it before any assignment, with the offset by which an
    /// assignment must end to give it a value.
    early_read: Option<(Span, u32)>,
}

impl Usage {
    fn unset_read(self) -> Option<Span> {
        let (read, deadline) = self.early_read?;
        let is_in_time = |assignment: Span| read.start < assignment.end && assignment.end <= deadline;
        (!self.assignment.is_some_and(is_in_time)).then_some(read)
    }
}

fn unset(name: &str, read: Span, usage: Usage) -> Diagnostic {
    let warning = Diagnostic::warning(read, format!("`{name}` is read before it can have a value"));
    match usage.assignment.filter(|assignment| assignment.start > read.start) {
        Some(assignment) => warning.label(assignment, "it is first assigned here"),
        None => warning.hint("assign it first"),
    }
}

struct Walk<'a> {
    environment: &'a Environment,
    usages: FxHashMap<Variable, Usage>,
    /// Where each surrounding loop ends, outermost first.
    loop_ends: Vec<u32>,
    warnings: Vec<Diagnostic>,
}

impl Walk<'_> {
    /// Visits a body that owns `locals`, then judges them. Returns whether it never ends normally.
    fn scope(&mut self, locals: &[LocalId], body: ExprId) -> bool {
        let fresh = Usage { loops_outside: self.loop_ends.len(), ..Usage::default() };
        self.usages.extend(locals.iter().map(|&local| (Variable::Local(local), fresh)));
        let diverges = self.visit(body);
        for &local in locals {
            let usage = self.usages.remove(&Variable::Local(local));
            self.warnings.extend(usage.and_then(|usage| judge(self.environment, local, usage)));
        }
        diverges
    }

    fn usage(&mut self, place: Place) -> Option<&mut Usage> {
        match place {
            Place::Local(local) => self.usages.get_mut(&Variable::Local(local)),
            Place::Global(global) => self.usages.get_mut(&Variable::Global(global)),
            Place::Field(..) | Place::Index(..) => None,
        }
    }

    fn read(&mut self, place: Place, span: Span) {
        let Some(loops_outside) = self.usage(place).map(|usage| usage.loops_outside) else { return };
        let deadline = self.loop_ends.get(loops_outside).copied().unwrap_or(span.start);
        if let Some(usage) = self.usage(place).filter(|usage| !usage.is_read) {
            usage.is_read = true;
            usage.early_read = usage.assignment.is_none().then_some((span, deadline));
        }
    }

    /// Returns whether control never goes on past the expression.
    fn visit(&mut self, id: ExprId) -> bool {
        let exprs = &self.environment.program.exprs;
        let Expr { ref kind, span, .. } = exprs[id];
        match *kind {
            ExprKind::Block(ref statements) => self.block(statements),
            ExprKind::If { ref arms, otherwise } => {
                let mut diverges = true;
                for arm in arms {
                    self.visit(arm.condition);
                    diverges &= self.visit(arm.body);
                }
                otherwise.is_some_and(|body| self.visit(body)) && diverges
            }
            ExprKind::While { condition, ref body } => {
                self.repeat(span, Some(condition), body);
                matches!(exprs[condition].kind, ExprKind::Bool(true))
            }
            ExprKind::DoWhile(ref body) => self.repeat(span, None, body),
            ExprKind::For { first, last, ref body, .. } => {
                self.visit(first);
                self.visit(last);
                self.repeat(span, None, body);
                false
            }
            _ => {
                // An update needs a value already, so it never gives the first.
                if let ExprKind::Read(place) | ExprKind::Update(place, ..) = *kind {
                    self.read(place, span);
                }
                kind.for_each_child(|child| _ = self.visit(child));
                if let ExprKind::Assign(place, _) = *kind
                    && let Some(usage) = self.usage(place)
                {
                    usage.assignment.get_or_insert(span);
                }
                matches!(kind, ExprKind::Return(_) | ExprKind::Builtin(Builtin::Error, _))
            }
        }
    }

    fn repeat(&mut self, span: Span, condition: Option<ExprId>, body: &LoopBody) -> bool {
        self.loop_ends.push(span.end);
        if let Some(condition) = condition {
            self.visit(condition);
        }
        let diverges = self.scope(&body.locals, body.block);
        self.loop_ends.pop();
        diverges
    }

    fn block(&mut self, statements: &[ExprId]) -> bool {
        let exprs = &self.environment.program.exprs;
        let mut diverges = false;
        for (position, &statement) in statements.iter().enumerate() {
            if self.visit(statement)
                && !std::mem::replace(&mut diverges, true)
                && let Some(&next) = statements.get(position + 1)
            {
                let warning = Diagnostic::warning(exprs[next].span, "this code is never reached");
                self.warnings.push(warning.label(exprs[statement].span, "nothing runs after this"));
            }
        }
        diverges
    }
}

fn judge(environment: &Environment, id: LocalId, usage: Usage) -> Option<Diagnostic> {
    let Local { name, span, .. } = &environment.program.locals[id];
    let is_unread = !usage.is_read && !name.starts_with('_');
    match (environment.hidden_globals.get(&id), usage.unset_read()) {
        (Some(&global), unset_read) if is_unread || unset_read.is_some() => {
            let consequence = if is_unread { "is never read" } else { "is read before it can have a value" };
            let warning = Diagnostic::warning(
                *span,
                format!("this makes a new local `{name}`, which {consequence}"),
            )
            .label(environment.program.globals[global].span, "this global is left unchanged")
            .note("a function or a top-level loop cannot assign a global")
            .hint("move the code and the variable into one function, or keep the value in a mutable struct");
            Some(warning)
        }
        (_, Some(read)) if usage.loops_outside > 0 => Some(
            unset(name, read, usage)
                .hint("a loop's locals start afresh each time: assign it before the loop"),
        ),
        (_, Some(read)) => Some(unset(name, read, usage)),
        _ => is_unread.then(|| {
            Diagnostic::warning(*span, format!("`{name}` is assigned but never read"))
                .hint(format!("remove it, or name it `_{name}`"))
        }),
    }
}
