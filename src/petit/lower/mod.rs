//! Lowering: from the typed AST to generic IR.
//!
//! Each operator, built-in and check becomes a call of the prelude, and each field a pair
//! of functions with a method for every struct that has it. The specialiser does the rest, which is all it
//! takes for `a + b` to become one addition. Only what the top-level code can reach is lowered.

mod body;
mod calls;
mod control;
mod definitions;
mod expressions;
mod literals;
mod names;
mod places;

use std::collections::hash_map::Entry;

use cranelift_entity::SecondaryMap;
use pjuliac_specialise::Name;
use pjuliac_specialise::generic::{self, Item, ItemKind, Operand, Rvalue};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::petit::check::typed::{ExprId, FunctionId, GlobalId, MethodId, Program};
use crate::source::SourceMap;
use body::Body;
pub use names::{Defined, source_name};

/// What has been lowered so far. The REPL keeps it from one entry to the next.
#[derive(Default)]
pub struct Lowerer {
    structs: usize,
    /// The functions that code has named, in order.
    reached: Vec<Defined>,
    progress: FxHashMap<Defined, Progress>,
    globals: FxHashMap<GlobalId, Name>,
    global_names: FxHashSet<Name>,
    /// Whether each expression may assign a local, once that has been asked.
    assigns: SecondaryMap<ExprId, Option<bool>>,
}

/// Which methods a function has been given.
#[derive(Default)]
struct Progress {
    methods: Vec<MethodId>,
    /// How many it has that the program does not write.
    primitives: usize,
}

/// Some top-level code, with the definitions that it needs and that are new.
pub struct Lowered {
    pub definitions: Vec<Item>,
    pub statements: Vec<generic::Body>,
}

/// One run of the lowerer.
struct Context<'a> {
    program: &'a Program,
    sources: &'a SourceMap,
    past: &'a mut Lowerer,
    definitions: Vec<Item>,
}

impl Lowerer {
    /// Lowers top-level statements. `result` gets the value of the last.
    pub fn statements(
        &mut self,
        program: &Program,
        sources: &SourceMap,
        statements: &[ExprId],
        result: Option<GlobalId>,
    ) -> Lowered {
        let mut context = Context::new(program, sources, self);
        let lower = |(index, &statement): (usize, &ExprId)| {
            let result = result.filter(|_| index + 1 == statements.len());
            Body::build(&mut context, program.exprs[statement].span, |body| body.statement(statement, result))
        };
        let statements = statements.iter().enumerate().map(lower).collect();
        context.finish(statements)
    }

    /// Lowers a statement that calls a function on the values of these globals, and stores it in `result`.
    pub fn call(
        &mut self,
        program: &Program,
        sources: &SourceMap,
        function: FunctionId,
        globals: &[Name],
        result: Name,
    ) -> Lowered {
        let mut context = Context::new(program, sources, self);
        for &name in globals.iter().chain([&result]) {
            context.declare_global(name);
        }
        let span = program.methods[program.functions[function].methods[0]].span;
        let statement = Body::build(&mut context, span, |body| {
            let args: Vec<Operand> = globals.iter().map(|&name| body.compute(Rvalue::Global(name))).collect();
            let value = body.call_defined(Defined::Function(function), args);
            body.perform(Rvalue::SetGlobal(result, value));
            body.give_back(body::NOTHING);
        });
        context.finish(vec![statement])
    }

    /// What generic IR calls a global, if any code has used it.
    pub fn global_name(&self, global: GlobalId) -> Option<Name> {
        self.globals.get(&global).copied()
    }
}

impl<'a> Context<'a> {
    fn new(program: &'a Program, sources: &'a SourceMap, past: &'a mut Lowerer) -> Context<'a> {
        let mut context = Context { program, sources, past, definitions: Vec::new() };
        for id in program.structs.keys().skip(context.past.structs) {
            context.define_struct(id);
        }
        context.past.structs = program.structs.len();
        context
    }

    fn finish(mut self, statements: Vec<generic::Body>) -> Lowered {
        let mut next = 0;
        while let Some(&function) = self.past.reached.get(next) {
            self.define_new_methods(function);
            next += 1;
        }
        Lowered { definitions: self.definitions, statements }
    }

    fn define(&mut self, kind: ItemKind) {
        self.definitions.push(Item { kind, span: body::HIDDEN.into() });
    }

    /// The name of a function, whose methods are lowered in the end.
    fn function(&mut self, function: Defined) -> Name {
        let name = function.name();
        if let Entry::Vacant(entry) = self.past.progress.entry(function) {
            entry.insert(Progress::default());
            self.past.reached.push(function);
            self.define(ItemKind::Function(name));
        }
        name
    }

    fn global(&mut self, global: GlobalId) -> Name {
        if let Some(known) = self.past.global_name(global) {
            return known;
        }
        // In the REPL, a package that is included again has new globals under the old names.
        let text = &self.program.globals[global].qualified_name;
        let is_taken = self.past.global_names.contains(&Name::new(text));
        let name = if is_taken { names::numbered(text, global.as_u32()) } else { Name::new(text) };
        self.past.globals.insert(global, name);
        self.declare_global(name);
        name
    }

    fn declare_global(&mut self, name: Name) {
        if self.past.global_names.insert(name) {
            self.define(ItemKind::Global(name, None));
        }
    }
}
