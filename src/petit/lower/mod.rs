//! Lowering: from the typed AST to the IR. Every rule of the language is spelled out here.
//!
//! Each method becomes a *source* function on tagged values. Each operator, built-in, access and
//! dispatch in it becomes a call of a *primitive*: a small IR function that tests its arguments'
//! types and does the typed work, or fails. Unoptimised code calls the primitives; the passes
//! specialise and inline them, which is all it takes for `a + b` to become one addition.
//!
//! Only what the top-level code can reach is lowered. Structs keep their numbers.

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

use cranelift_entity::{PrimaryMap, SecondaryMap};
use pjuliac_ir::{self as ir, Tag};
use rustc_hash::FxHashSet;

use crate::petit::check::typed::{self, ExprId, ExprKind, FunctionId, GlobalId, Place};
use crate::source::SourceMap;
use body::Body;
use context::Context;
use control::Destination;
use primitives::Primitive;
pub use types::exact_tag;

/// What earlier programs left behind, as in the REPL.
pub struct Past<'a> {
    /// The first structs, which need not be lowered again.
    pub structs: PrimaryMap<ir::StructId, ir::StructDef>,
    /// The tag of what a global holds.
    pub tag_of: &'a mut dyn FnMut(GlobalId) -> Tag,
    /// The only structs whose values the program can meet, if that is known.
    pub live_structs: Option<&'a FxHashSet<ir::StructId>>,
}

pub struct Lowered {
    pub program: ir::Program,
    /// The source's global for each of the program's.
    pub globals: SecondaryMap<ir::GlobalId, Option<GlobalId>>,
    /// Whether code was left out on the word of [`Past::live_structs`].
    pub is_pruned: bool,
}

/// Lowers a whole program, to SSA form.
pub fn lower(program: &typed::Program, sources: &SourceMap) -> ir::Program {
    let past = Past { structs: PrimaryMap::new(), tag_of: &mut |_| Tag::UNSET, live_structs: None };
    lower_statements(program, sources, past, &program.statements, None).program
}

/// Lowers some top-level code with all that it reaches. `result` gets the last statement's value.
pub fn lower_statements<'a>(
    program: &'a typed::Program,
    sources: &'a SourceMap,
    past: Past<'a>,
    statements: &[ExprId],
    result: Option<GlobalId>,
) -> Lowered {
    Context::new(program, sources, past).lower_entry("top-level scope", |body| {
        for (index, &statement) in statements.iter().enumerate() {
            let may_be_cut_short =
                body.statement(statement, result.filter(|_| index + 1 == statements.len()));
            // A method first reached from here can only run after all the earlier statements, so
            // lowering it now tells it which globals surely have a value.
            body.context.lower_pending_methods();
            if !may_be_cut_short {
                body.context.note_assignments(statement);
            }
        }
    })
}

/// Lowers a program that only calls `function`, on unknown values with these tags, in order to show
/// the code of such a call. The arguments and the result are globals of its own.
pub fn lower_call<'a>(
    program: &'a typed::Program,
    sources: &'a SourceMap,
    past: Past<'a>,
    function: FunctionId,
    arguments: &[Tag],
) -> ir::Program {
    let definition = &program.functions[function];
    let context = Context::new(program, sources, past);
    let types: Vec<String> = arguments.iter().map(|&tag| format!("::{}", context.ir.tag_name(tag))).collect();
    let name = format!("{}({})", definition.qualified_name, types.join(", "));
    let lowered = context.lower_entry(&name, |body| {
        body.at(program.methods[definition.methods[0]].span);
        let mut values = Vec::new();
        for (index, &initial) in arguments.iter().enumerate() {
            let global =
                body.context.ir.globals.push(ir::GlobalDef { name: format!("argument{index}"), initial });
            values.push(body.emit(ir::Op::LoadGlobal { global, maybe_unset: false }, &[], ir::Ty::Tagged));
        }
        let result = body.apply(Primitive::Dispatch(function, values.len()), &values);
        let global =
            body.context.ir.globals.push(ir::GlobalDef { name: "result".into(), initial: Tag::UNSET });
        body.emit(ir::Op::StoreGlobal(global), &[result], ir::Ty::Void);
    });
    lowered.program
}

impl Context<'_> {
    /// The program whose entry function `fill` writes.
    fn lower_entry(mut self, name: &str, fill: impl FnOnce(&mut Body)) -> Lowered {
        let id = self.declare(0);
        self.ir.functions[id] = Body::build(&mut self, name, 0, |body| {
            fill(body);
            body.deliver_nothing(Destination::Return);
        });
        self.lower_pending_methods();
        Lowered { program: self.ir, globals: self.source_globals, is_pruned: self.is_pruned }
    }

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
