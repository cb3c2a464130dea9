//! Writes the IR of every instance that the entry reaches, once inference is over.
//!
//! A value becomes a list of IR values, its *words*, as the [form](layout) of its fact says. Short instances
//! are written in the place of their calls, so that `a + b` is one instruction from the start.

mod arrays;
mod bodies;
mod buffers;
mod calls;
mod choices;
mod late;
mod layout;
mod native;
mod operations;
mod summary;
mod tuples;
mod values;
mod variables;
mod views;

use pjuliac_ir::{
    self as ir, Block, Builder, Data, DataId, FailureId, FuncId, Function, FunctionKind, GlobalId, NameId,
    Op, Site, Terminator, Ty, Value,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::define::Step;
use crate::facts::Fact;
use crate::infer::Instance;
use crate::infer::heap::Place;
use crate::scopes::Global;
use crate::{Name, Specialiser};

type Words = SmallVec<[Value; 2]>;

/// A value in the code being written. Its fact says how it is held, and may be wider than what
/// inference knows at some use: it is narrowed there.
#[derive(Clone, PartialEq)]
struct Held {
    fact: Fact,
    words: Words,
}

impl Held {
    fn known(fact: Fact) -> Held {
        Held { fact, words: Words::new() }
    }

    fn word(fact: Fact, word: Value) -> Held {
        Held { fact, words: Words::from_slice(&[word]) }
    }
}

/// The ways in which some code ends: each is an open block, and the value there.
type Paths = SmallVec<[(Block, Held); 1]>;

/// What holds only for the program, or the unit, that is being written.
#[derive(Default)]
struct Unit {
    functions: FxHashMap<Instance, FuncId>,
    unwritten: Vec<(Instance, FuncId)>,
    failures: FxHashMap<FuncId, FailureId>,
    reports: FxHashMap<ir::Failure, FailureId>,
    data: FxHashMap<Data, DataId>,
    names: FxHashMap<Name, NameId>,
    strings: FxHashMap<std::rc::Rc<[u8]>, DataId>,
    symbol_data: Option<DataId>,
    late_callers: [Option<FuncId>; 2],
}

pub struct Emitter<'h> {
    pub known: Specialiser<'h>,
    program: ir::Program,
    unit: Unit,
    layouts: layout::Layouts,
    summaries: summary::Summaries,
    views: views::Views,
    /// The number of each instance that a unit has exported.
    exports: FxHashMap<Instance, u32>,
    globals: FxHashMap<Global, SmallVec<[GlobalId; 2]>>,
    /// Each Symbol's number is where its name starts in the table.
    symbols: FxHashMap<Name, i64>,
    symbol_table: Vec<u8>,

    func: Function,
    block: Block,
    site: Option<Site>,
    /// Inside a `try`, the blocks in which the statement being written has thrown.
    thrown: Option<Vec<Block>>,
    /// How costly an instance may be, to be inlined here.
    allowance: u32,
}

impl<'h> Emitter<'h> {
    pub fn new(known: Specialiser<'h>) -> Emitter<'h> {
        let func = Function::new("", FunctionKind::Source, &[], &[]);
        Emitter {
            known,
            program: ir::Program::default(),
            unit: Unit::default(),
            layouts: layout::Layouts::default(),
            summaries: summary::Summaries::default(),
            views: views::Views::default(),
            exports: FxHashMap::default(),
            globals: FxHashMap::default(),
            symbols: FxHashMap::default(),
            symbol_table: Vec::new(),
            block: func.entry,
            func,
            site: None,
            thrown: None,
            allowance: 0,
        }
    }

    pub fn into_program(self) -> ir::Program {
        // The process is about to end or to be replaced, and freeing the tables takes a while.
        std::mem::forget(self.known);
        self.program
    }

    /// Starts a program that has the structs and the globals of the last, and opens its entry.
    fn begin_unit(&mut self, params: &[Ty], results: &[Ty]) {
        let ir::Program { structs, globals, .. } = std::mem::take(&mut self.program);
        let world = if self.known.is_open() || self.known.native.is_lasting {
            ir::World::Open
        } else {
            ir::World::Closed
        };
        self.program = ir::Program { structs, globals, world, ..ir::Program::default() };
        self.unit = Unit::default();
        self.func = Function::new("top-level", FunctionKind::Source, params, results);
        self.block = self.func.entry;
        self.site = None;
        self.program.functions.push(self.func.clone());
    }

    /// Closes the entry, and writes all that it reaches.
    fn finish_unit(&mut self) {
        self.finish_function(ir::Program::ENTRY);
        while let Some((instance, id)) = self.unit.unwritten.pop() {
            self.write_function(instance, id);
        }
        self.finish_structs();
        self.finish_views();
        if let Some(table) = self.unit.symbol_data {
            self.program.data[table] = Data::Bytes(self.symbol_table.clone());
        }
        self.program.files = self.known.host.files();
    }

    /// Writes a unit for the steps that have been inferred since the last.
    pub fn write_script(&mut self) {
        self.begin_unit(&[], &[]);
        for steps in
            [std::mem::take(&mut self.known.script.prologue), std::mem::take(&mut self.known.script.steps)]
        {
            self.write_steps(&steps);
        }
        self.builder().give_back(&[]);
        self.finish_unit();
    }

    /// Writes a program whose entry has the code of these statements, one after another.
    pub fn write_statements_as_entry(&mut self, statements: &[Instance]) -> &mut ir::Program {
        self.begin_unit(&[], &[]);
        self.func.name = "top-level scope".into();
        self.declare_structs(self.program.structs.len());
        for &statement in statements {
            self.allowance = summary::USUAL;
            let mut paths = Paths::new();
            if self.keeps_record(statement) {
                self.invoke(statement, Vec::new(), &mut paths);
            } else {
                self.write_body(statement, Vec::new(), &mut paths);
            }
            self.join(paths, Fact::NOTHING);
        }
        self.builder().give_back(&[]);
        self.finish_unit();
        &mut self.program
    }

    /// The first of the IR's globals for one of the program's, if any code has used it.
    pub fn first_id(&self, global: Global) -> Option<GlobalId> {
        self.globals.get(&global)?.first().copied()
    }

    fn write_steps(&mut self, steps: &[Step]) {
        for step in steps {
            self.allowance = summary::ONCE;
            let mut paths = Paths::new();
            match step {
                Step::Run(instance) => self.invoke(*instance, Vec::new(), &mut paths),
                Step::Follow(plan) => self.follow(plan, &[], &mut paths),
                Step::Define(global, instance) => {
                    let value = self.result_of(*instance);
                    self.store_global(*global, value);
                    continue;
                }
            }
            self.join(paths, Fact::NOTHING);
        }
    }

    fn result_of(&mut self, statement: Instance) -> Held {
        let mut paths = Paths::new();
        self.invoke(statement, Vec::new(), &mut paths);
        self.join(paths, self.result_fact(statement))
    }

    fn result_fact(&self, instance: Instance) -> Fact {
        self.known.heap.content(self.known.solver.instances[instance].result)
    }

    fn content(&mut self, place: Place) -> Fact {
        self.known.stored_fact(place)
    }

    fn builder(&mut self) -> Builder<'_> {
        Builder { func: &mut self.func, block: self.block, site: self.site }
    }

    fn emit(&mut self, op: Op, args: &[Value], ty: Ty) -> Value {
        self.builder().emit(op, args, ty)
    }

    /// Ends a block that control cannot reach the end of. What follows is written where nothing leads.
    fn dead_end(&mut self) {
        self.builder().terminate(Terminator::Unreachable);
        self.block = self.func.add_block();
    }

    /// Branches, and returns the two new blocks.
    fn branch(&mut self, condition: Value) -> [Block; 2] {
        let targets = [self.func.add_block(), self.func.add_block()];
        self.builder().branch(condition, targets[0], targets[1]);
        targets
    }
}
