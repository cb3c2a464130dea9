//! Lowering: from the typed AST to the IR. Every rule of the language is spelled out here.
//!
//! Each method becomes a *source* function on tagged values. Each operator, built-in, access and
//! dispatch in it becomes a call of a *primitive*: a small IR function that tests its arguments'
//! types and does the typed work, or fails. Unoptimised code calls the primitives; the passes
//! specialise and inline them, which is all it takes for `a + b` to become one addition.
//!
//! Only what the top-level code can reach is lowered. Structs and globals keep their numbers.

mod body;
mod calls;
mod context;
mod control;
mod emitter;
mod literals;
mod places;
mod primitives;
mod types;
mod unassigned;

use pjuliac_ir::{self as ir, Tag};

use crate::check::typed::{self, ExprId, ExprKind, GlobalId, Place};
use crate::source::SourceMap;
use body::Body;
use context::Context;
use control::Destination;

/// Top-level code, and the state of the globals that it starts from.
pub struct Entry<'a> {
    pub statements: &'a [ExprId],
    /// The global that receives the last statement's value.
    pub result: Option<GlobalId>,
    /// The tag of what a global holds beforehand.
    pub initial: &'a dyn Fn(GlobalId) -> Tag,
}

/// Lowers a whole program, to SSA form.
pub fn lower(program: &typed::Program, sources: &SourceMap) -> ir::Program {
    let entry = Entry { statements: &program.statements, result: None, initial: &|_| Tag::UNSET };
    lower_entry(program, sources, &entry)
}

/// Lowers some top-level code with all that it reaches.
pub fn lower_entry(program: &typed::Program, sources: &SourceMap, entry: &Entry) -> ir::Program {
    let mut context = Context::new(program, sources, entry.initial);
    let id = context.declare(0);
    context.ir.functions[id] = Body::build(&mut context, "top-level scope", 0, |body| {
        for (index, &statement) in entry.statements.iter().enumerate() {
            let result = entry.result.filter(|_| index + 1 == entry.statements.len());
            let may_be_cut_short = body.statement(statement, result);
            // A method first reached from here can only run after all the earlier statements, so
            // lowering it now tells it which globals surely have a value.
            body.context.lower_pending_methods();
            if !may_be_cut_short {
                body.context.note_assignments(statement);
            }
        }
        body.deliver_nothing(Destination::Return);
    });
    context.ir
}

impl Context<'_> {
    /// Records the globals that a top-level expression assigns whenever it runs to its end.
    fn note_assignments(&mut self, expr: ExprId) {
        match &self.program.exprs[expr].kind {
            &ExprKind::Assign(place, value) => {
                if let Place::Global(global) = place {
                    self.assigned_globals.insert(global);
                }
                self.note_assignments(value);
            }
            ExprKind::Block(exprs) => exprs.iter().for_each(|&expr| self.note_assignments(expr)),
            _ => {}
        }
    }
}
