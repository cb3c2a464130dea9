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

use crate::check::typed::{self, ExprId, ExprKind, FunctionId, GlobalId, Place, Type};
use crate::source::SourceMap;
use body::Body;
use context::Context;
use control::Destination;
use primitives::Primitive;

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

/// Lowers a program that only calls `function`, on unknown values of these types, in order to show
/// the code of such a call. The arguments are added globals.
pub fn lower_call(
    program: &typed::Program,
    sources: &SourceMap,
    initial: &dyn Fn(GlobalId) -> Tag,
    function: FunctionId,
    arguments: &[Type],
) -> ir::Program {
    let mut context = Context::new(program, sources, initial);
    let (id, function_name) = (context.declare(0), &program.functions[function].qualified_name);
    context.ir.functions[id] =
        Body::build(&mut context, &program.describe_call(function_name, arguments), 0, |body| {
            body.at(program.methods[program.functions[function].methods[0]].span);
            let mut values = Vec::new();
            for (index, &ty) in arguments.iter().enumerate() {
                let initial = types::representation(ty).tag().unwrap_or(Tag::ANY);
                let global =
                    body.context.ir.globals.push(ir::GlobalDef { name: format!("argument{index}"), initial });
                values.push(body.emit(
                    ir::Op::LoadGlobal { global, maybe_unset: false },
                    &[],
                    ir::Ty::Tagged,
                ));
            }
            let result = body.apply(Primitive::Dispatch(function, values.len()), &values);
            let global =
                body.context.ir.globals.push(ir::GlobalDef { name: "result".into(), initial: Tag::UNSET });
            body.emit(ir::Op::StoreGlobal(global), &[result], ir::Ty::Void);
            body.deliver_nothing(Destination::Return);
        });
    context.lower_pending_methods();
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
