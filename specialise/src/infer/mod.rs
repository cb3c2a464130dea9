//! Type inference, over the whole program.
//!
//! An *instance* is a method with a fact for each parameter. Inference runs its blocks on facts, from
//! optimistic ones upwards, and runs a block again when its locals or a slot that it read have grown.
//! Each top-level statement is taken to a fixed point before the next, and then keeps its plans: it has
//! run by the time that any later fact comes true. For the same reason a definition that would change a
//! resolved call starts a new *epoch*, in which the instances so far are frozen and are made afresh.

mod blocks;
pub mod growth;
pub mod heap;
mod instances;
mod outcome;
pub mod outline;
mod statements;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::rc::Rc;

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap, entity_impl};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::define::methods::Method;
use crate::facts::{Fact, FactList};
use crate::generic::{Body, Label, LazyBody};
use crate::plan::Plan;
use crate::scopes::Module;
use crate::types::Type;
use crate::{Specialiser, World};
use heap::Slot;
use outline::{Outline, Source};

/// A statement that needs more instances than this is quicker to compile while it runs.
const MOST_INSTANCES: usize = 60_000;
/// A longer chain of calls is not followed on the compiler's own stack.
const DEEPEST_RUN: usize = 2_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Instance(u32);
entity_impl!(Instance, "instance");

/// A block of an instance.
pub type Reader = (Instance, Label);

pub struct InstanceData {
    pub outline: Rc<Outline>,
    pub module: Module,
    /// `None` for a top-level statement.
    pub method: Option<Method>,
    /// The value of each of the method's type variables.
    pub statics: Vec<Option<Type>>,
    pub params: FactList,
    pub result: Slot,
    pub blocks: SecondaryMap<Label, BlockState>,
    /// The instance whose call first needed this one.
    creator: Option<Instance>,
    /// The ranks of the blocks to run again.
    pending: BinaryHeap<Reverse<u32>>,
    is_running: bool,
    is_frozen: bool,
}

#[derive(Clone, Default)]
pub struct BlockState {
    /// The fact for each live local, once control can get here.
    pub entry: Option<Vec<Fact>>,
    /// One for each statement up to the first that never returns, then one for the exit's operand.
    pub steps: Rc<[Step]>,
    is_pending: bool,
    /// The latest way in which the fact for a local has grown here, and how often in a row that was the way.
    trend: Option<(Fact, Fact, u32)>,
}

#[derive(Clone)]
pub struct Step {
    pub plan: Plan,
    pub result: Fact,
}

#[derive(Default)]
pub struct Solver {
    pub instances: PrimaryMap<Instance, InstanceData>,
    by_key: FxHashMap<(Method, FactList), Instance>,
    outlines: FxHashMap<*const LazyBody, Rc<Outline>>,
    queue: VecDeque<Instance>,
    /// The block that is being inferred.
    reader: Option<Reader>,
    /// The first instance of this epoch.
    pub epoch_start: usize,
    /// The first instance of the statement being inferred.
    statement_start: usize,
    /// The blocks of this epoch's earlier statements that have read a slot which has grown since.
    outdated: Vec<Reader>,
    /// Whether those are being inferred again.
    is_thawing: bool,
    /// The questions about result types that have had no answer yet.
    stalled: Vec<(Plan, Option<Reader>)>,
    cells: statements::Cells,
    /// Whether the statement being inferred defines a constant.
    pub is_in_constant: bool,
    /// How many joint instances each method has in this epoch.
    joint_instances: FxHashMap<Method, usize>,
    /// The whole methods that have an instance for each small constant.
    pub nesting_methods: FxHashSet<Method>,
    /// How many instances are running, one inside another.
    depth: usize,
}

impl Solver {
    pub fn is_in_code(&self) -> bool {
        self.reader.is_some()
    }

    /// Keeps later calls from sharing the instances from this one on.
    pub fn disown_instances_from(&mut self, first: usize) {
        self.by_key.retain(|_, instance| instance.index() < first);
    }

    /// Some plans do not just grow with their facts: a closure that captures more types is of another type.
    /// If that happens in code that earlier statements run, what they took for granted no longer holds.
    fn note_reversal(&mut self, instance: Instance) {
        if instance.index() < self.statement_start && !std::mem::replace(&mut self.is_thawing, true) {
            for reader in std::mem::take(&mut self.outdated) {
                self.disturb(reader);
            }
        }
    }

    /// Asks for a block to be run, or run again.
    fn disturb(&mut self, (instance, label): Reader) {
        let data = &mut self.instances[instance];
        if instance.index() < self.epoch_start {
            return;
        }
        if data.is_frozen && !self.is_thawing {
            return self.outdated.push((instance, label));
        }
        if std::mem::replace(&mut data.blocks[label].is_pending, true) {
            return;
        }
        if data.pending.is_empty() && !data.is_running {
            self.queue.push_back(instance);
        }
        data.pending.push(Reverse(data.outline.rank[label]));
    }
}

impl Specialiser<'_> {
    fn add_instance(
        &mut self,
        outline: Rc<Outline>,
        module: Module,
        method: Option<Method>,
        params: FactList,
    ) -> Instance {
        let made = self.solver.instances.len() - self.solver.statement_start;
        if made > MOST_INSTANCES && self.options.world == World::ClosedIfPossible {
            self.give_up("too many combinations of types");
        }
        let instance = self.solver.instances.push(InstanceData {
            blocks: SecondaryMap::with_capacity(outline.body().blocks.len()),
            outline,
            module,
            method,
            statics: Vec::new(),
            params,
            result: self.heap.add_slot(Fact::NEVER),
            creator: self.solver.reader.map(|reader| reader.0),
            pending: BinaryHeap::new(),
            is_running: false,
            is_frozen: false,
        });
        self.enter(instance);
        instance
    }

    /// Hands an instance's parameters to its first block.
    fn enter(&mut self, instance: Instance) {
        let params = self.solver.instances[instance].params.clone();
        self.flow(instance, Label::new(0), |local| params.get(local.index()).copied().unwrap_or(Fact::UNSET));
    }

    /// Infers a body that has no parameters, as far as what is known allows.
    pub fn infer_constant(&mut self, body: Rc<Body>, module: Module) -> (Instance, Fact) {
        let instance =
            self.add_instance(Rc::new(Outline::new(Source::Statement(body))), module, None, FactList::new());
        self.run(instance);
        (instance, self.heap.content(self.solver.instances[instance].result))
    }

    /// Infers a top-level statement for good.
    pub fn solve_statement(&mut self, body: Rc<Body>, module: Module) -> (Instance, Fact) {
        let (instance, _) = self.infer_constant(body, module);
        self.settle();
        self.solver.instances[instance].is_frozen = true;
        // In the open world a statement can fail, and the program still go on.
        if !self.is_open() {
            self.note_assignments(instance);
        }
        (instance, self.heap.content(self.solver.instances[instance].result))
    }

    pub fn solve_plan(&mut self, plan: &Plan) -> Fact {
        self.outcome(plan);
        self.settle();
        self.outcome(plan)
    }

    /// The plan for a late call, inferred for good.
    pub fn solve_arrival(&mut self, template: Option<usize>, args: &[Fact]) -> Plan {
        let call = match template.map(|number| self.planner.templates.list[number].clone()) {
            Some(template) => self.source_facts(args, &template.sources),
            None => args.into(),
        };
        if let Some(what) = self.runaway(&call) {
            let plan = self.stop(args, &what);
            self.solve_plan(&plan);
            return plan;
        }
        let plan = self.plan_arrival(template, args);
        self.solve_plan(&plan);
        self.refuse_outdated_text();
        // A plan can rest on what a constant of the library was thought to be.
        let plan = match self.refusals.pop() {
            Some(refusal) => self.stop(args, refusal.message.trim_start_matches("pjuliac does not support ")),
            None => self.plan_arrival(template, args),
        };
        self.solve_plan(&plan);
        self.refusals.clear();
        plan
    }

    /// Reaches the fixed point.
    fn settle(&mut self) {
        loop {
            while let Some(instance) = self.solver.queue.pop_front() {
                self.run(instance);
            }
            let Some((plan, reader)) = self.solver.stalled.pop().filter(|_| self.obstacle.is_none()) else {
                self.solver.is_thawing = false;
                self.solver.statement_start = self.solver.instances.len();
                return;
            };
            if self.give_up_on_result_type(&plan) {
                self.solver.stalled.retain(|other| other.1 != reader || !Rc::ptr_eq(&other.0, &plan));
            }
            // A late call is a question that no block asks.
            if let Some(reader) = reader {
                self.solver.disturb(reader);
            }
        }
    }

    /// Runs an instance's pending blocks, unless that is under way further up the stack.
    fn run(&mut self, instance: Instance) {
        let data = &mut self.solver.instances[instance];
        // One that is left for now is in the queue.
        let is_too_deep = self.solver.depth >= DEEPEST_RUN && data.method.is_some();
        if data.is_running || data.pending.is_empty() || is_too_deep {
            return;
        }
        data.is_running = true;
        self.solver.depth += 1;
        let outline = data.outline.clone();
        let outer = self.solver.reader;
        let mut locals = vec![Fact::UNSET; outline.body().locals.len()];
        while let Some(Reverse(rank)) =
            self.solver.instances[instance].pending.pop().filter(|_| self.obstacle.is_none())
        {
            let label = outline.order[rank as usize];
            self.solver.instances[instance].blocks[label].is_pending = false;
            self.solver.reader = Some((instance, label));
            self.run_block(instance, &outline, label, &mut locals);
        }
        self.solver.reader = outer;
        self.solver.depth -= 1;
        self.solver.instances[instance].is_running = false;
    }

    pub fn start_epoch(&mut self) {
        if self.solver.is_in_code() {
            return;
        }
        self.settle();
        self.solver.epoch_start = self.solver.instances.len();
        self.solver.outdated.clear();
        self.solver.by_key.clear();
        self.solver.joint_instances.clear();
        self.script.has_new_epoch = true;
        self.planner.forget();
        for table in self.methods.tables.values_mut() {
            table.calls.clear();
        }
    }
}
