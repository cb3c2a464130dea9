//! Writes the IR of every instance that the entry reaches, once inference is over.
//!
//! A value becomes a list of IR values, its *words*, as the [form](layout) of its fact says. Short instances
//! are written in the place of their calls, so that `a + b` is one instruction from the start.

mod bodies;
mod buffers;
mod calls;
mod choices;
mod layout;
mod operations;
mod summary;
mod values;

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
use crate::{Name, Options, Specialiser};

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
}

/// The ways in which some code ends: each is an open block, and the value there.
type Paths = SmallVec<[(Block, Held); 1]>;

struct Emitter<'a, 'h> {
    known: &'a mut Specialiser<'h>,
    options: Options,
    program: ir::Program,
    layouts: layout::Layouts,
    summaries: summary::Summaries,
    functions: FxHashMap<Instance, FuncId>,
    unwritten: Vec<(Instance, FuncId)>,
    globals: FxHashMap<Global, SmallVec<[GlobalId; 2]>>,
    failures: FxHashMap<FuncId, FailureId>,
    names: FxHashMap<Name, NameId>,
    strings: FxHashMap<std::rc::Rc<[u8]>, DataId>,
    /// Each Symbol's number is where its name starts in the table.
    symbols: FxHashMap<Name, i64>,
    symbol_table: Vec<u8>,
    symbol_data: Option<DataId>,

    func: Function,
    block: Block,
    site: Option<Site>,
    /// Inside a `try`, the blocks in which the statement being written has thrown.
    thrown: Option<Vec<Block>>,
    /// How costly an instance may be, to be inlined here.
    allowance: u32,
}

pub fn program(known: &mut Specialiser, options: Options) -> ir::Program {
    let func = Function::new("top-level", FunctionKind::Source, &[], &[]);
    let mut emitter = Emitter {
        known,
        options,
        program: ir::Program::default(),
        layouts: layout::Layouts::default(),
        summaries: summary::Summaries::default(),
        functions: FxHashMap::default(),
        unwritten: Vec::new(),
        globals: FxHashMap::default(),
        failures: FxHashMap::default(),
        names: FxHashMap::default(),
        strings: FxHashMap::default(),
        symbols: FxHashMap::default(),
        symbol_table: Vec::new(),
        symbol_data: None,
        block: func.entry,
        func,
        site: None,
        thrown: None,
        allowance: 0,
    };
    emitter.program.functions.push(emitter.func.clone());
    emitter.write_entry();
    while let Some((instance, id)) = emitter.unwritten.pop() {
        emitter.write_function(instance, id);
    }
    emitter.finish_structs();
    if let Some(table) = emitter.symbol_data {
        emitter.program.data[table] = Data::Bytes(emitter.symbol_table);
    }
    emitter.program
}

impl Emitter<'_, '_> {
    fn write_entry(&mut self) {
        let script = std::mem::take(&mut self.known.script);
        for step in script.prologue.iter().chain(&script.steps) {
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
                Step::Test(instance, plan) => {
                    let value = self.result_of(*instance);
                    self.follow(plan, &[value], &mut paths);
                }
            }
            self.join(paths, Fact::NOTHING);
        }
        self.builder().give_back(&[]);
        self.finish_function(ir::Program::ENTRY);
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
        self.known.final_content(place)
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
