//! The search for a fixed point: sparse conditional propagation over the whole program.
//!
//! It starts from nothing reached and nothing computed, and evaluates one instruction at a time.
//! When a fact grows, whatever read it is evaluated again. A call that has not yet been seen to
//! return holds up the rest of its block. Nothing recurses: all the work is in one list.

use cranelift_entity::{EntitySet, PrimaryMap, SecondaryMap};
use pjuliac_ir::{Block, FuncId, Function, FunctionKind, Op, Program, Terminator, Ty, TypeTest, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use super::fact::{Detail, transfer};
use super::rehearse::{Ending, rehearse};
use super::{Case, Fact, Heap, Inference, Instance, InstanceId, TypeSet};

/// How many instances a source function may have before the rest share one.
const INSTANCE_BUDGET: usize = 24;
/// How many types a call may be split into.
const MAX_CASES: usize = 8;
/// The largest constant that may have an instance of its own.
const MAX_KEY_CONSTANT: u64 = 8;

/// An instruction of an instance; one past a block's last, its terminator.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Point {
    instance: InstanceId,
    block: Block,
    index: u32,
}

/// What the calls of one instance have in common, for one parameter.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Fact(Fact),
    Representation(Ty),
}

/// Where a value is read.
#[derive(Clone, Copy)]
struct Use {
    block: Block,
    index: u32,
    /// If it is passed to a block: by which edge of the terminator, and to which parameter. An edge
    /// may have thousands of arguments, so one that grows is passed again alone.
    argument: Option<(u32, u32)>,
}

type Users = SecondaryMap<Value, SmallVec<[Use; 2]>>;

enum Task {
    Visit(Point),
    Pass { instance: InstanceId, block: Block, edge: u32, position: u32 },
}

struct Solver<'a> {
    program: &'a Program,
    keyed_on_constants: &'a EntitySet<FuncId>,
    instances: PrimaryMap<InstanceId, Instance>,
    /// An instance with no key serves the calls beyond its function's budget.
    by_key: FxHashMap<(FuncId, Option<Vec<Key>>), InstanceId>,
    instance_count: SecondaryMap<FuncId, usize>,
    callers: SecondaryMap<InstanceId, FxHashSet<Point>>,
    users: SecondaryMap<FuncId, Option<Users>>,
    heap: Heap,
    work: Vec<Task>,
}

/// Infers the whole program. The functions in `keyed_on_constants` get an instance for each small Int.
pub fn solve(program: &Program, keyed_on_constants: &EntitySet<FuncId>) -> Inference {
    let mut solver = Solver {
        program,
        keyed_on_constants,
        instances: PrimaryMap::new(),
        by_key: FxHashMap::default(),
        instance_count: SecondaryMap::new(),
        callers: SecondaryMap::new(),
        users: SecondaryMap::new(),
        heap: Heap::new(program),
        work: Vec::new(),
    };
    solver.instance_for(Program::ENTRY, &[]);
    while let Some(task) = solver.work.pop().or_else(|| solver.heap.stale.pop().map(Task::Visit)) {
        match task {
            Task::Visit(point) => solver.visit(point),
            Task::Pass { instance, block, edge, position } => solver.pass(instance, block, edge, position),
        }
    }
    Inference { instances: solver.instances, heap: solver.heap }
}

fn find_users(func: &Function) -> Users {
    let mut users = Users::with_capacity(func.values.len());
    for (block, data) in func.blocks.iter() {
        for (index, &inst) in (0..).zip(&data.insts) {
            for &arg in &func[inst].args {
                users[arg].push(Use { block, index, argument: None });
            }
        }
        let index = data.insts.len() as u32;
        for &operand in data.terminator.operands() {
            users[operand].push(Use { block, index, argument: None });
        }
        for (edge_number, edge) in (0..).zip(data.terminator.edges()) {
            for (position, &arg) in (0..).zip(&edge.args) {
                users[arg].push(Use { block, index, argument: Some((edge_number, position)) });
            }
        }
    }
    users
}

impl<'a> Solver<'a> {
    fn function(&self, instance: InstanceId) -> &'a Function {
        &self.program.functions[self.instances[instance].func]
    }

    /// Evaluates `point`, and goes on from there if it is the furthest reached in its block.
    fn visit(&mut self, mut point: Point) {
        let data = &self.function(point.instance)[point.block];
        while let Some(&value) = data.insts.get(point.index as usize) {
            let fact = self.evaluate(point, value);
            self.learn(point.instance, value, &fact);
            point.index += 1;
            let reached = &mut self.instances[point.instance].reached[point.block];
            if fact.is_never() || *reached > point.index {
                return;
            }
            *reached += 1;
        }
        self.follow(point.instance, &data.terminator);
    }

    /// Lets `value` be `fact` too.
    fn learn(&mut self, id: InstanceId, value: Value, fact: &Fact) {
        let func = self.function(id);
        let instance = &mut self.instances[id];
        let is_first = instance.facts[value].is_never();
        // No user runs before a value's first fact.
        if instance.facts[value].join(fact) && !is_first {
            let users = self.users[instance.func].get_or_insert_with(|| find_users(func));
            let reached = users[value].iter().rev().filter(|user| user.index < instance.reached[user.block]);
            self.work.extend(reached.map(|&Use { block, index, argument }| match argument {
                Some((edge, position)) => Task::Pass { instance: id, block, edge, position },
                None => Task::Visit(Point { instance: id, block, index }),
            }));
        }
    }

    /// Hands one argument to its parameter, if the edge can be taken.
    fn pass(&mut self, id: InstanceId, block: Block, edge: u32, position: u32) {
        let func = self.function(id);
        let terminator = &func[block].terminator;
        let edge = &terminator.edges()[edge as usize];
        if self.instances[id].possible_edges(terminator).as_ptr_range().contains(&std::ptr::from_ref(edge)) {
            let fact = self.instances[id].facts[edge.args[position as usize]].clone();
            self.learn(id, func[edge.target].params[position as usize], &fact);
        }
    }

    fn enter(&mut self, instance: InstanceId, block: Block, args: &[Fact]) {
        for (&param, arg) in self.function(instance)[block].params.iter().zip(args) {
            self.learn(instance, param, arg);
        }
        if self.instances[instance].reached[block] == 0 {
            self.instances[instance].reached[block] = 1;
            self.work.push(Task::Visit(Point { instance, block, index: 0 }));
        }
    }

    fn follow(&mut self, id: InstanceId, terminator: &Terminator) {
        if let Terminator::Return(results) = terminator {
            let instance = &mut self.instances[id];
            if instance.result.join(&instance.facts[results[0]]) {
                self.work.extend(self.callers[id].drain().map(Task::Visit));
            }
        }
        for edge in self.instances[id].possible_edges(terminator).iter().rev() {
            self.enter(id, edge.target, &self.instances[id].facts_of(&edge.args));
        }
    }

    fn evaluate(&mut self, point: Point, value: Value) -> Fact {
        let inst = &self.function(point.instance)[value];
        let instance = &self.instances[point.instance];
        if let Op::Call(callee) = inst.op {
            return self.call(point, value, callee, &instance.facts_of(&inst.args));
        }
        let args: SmallVec<[&Fact; 4]> = inst.args.iter().map(|&arg| &instance.facts[arg]).collect();
        self.heap.access(point, inst, &args).unwrap_or_else(|| transfer(self.program, inst, &args))
    }

    fn call(&mut self, point: Point, call: Value, callee: FuncId, args: &[Fact]) -> Fact {
        let kind = self.program.functions[callee].kind;
        let cases: SmallVec<[Case; 1]> = match kind {
            FunctionKind::Primitive { split: Some(param) } if is_worth_splitting(&args[param].types) => {
                let mut narrowed = args.to_vec();
                let case = |&tag| {
                    narrowed[param] = args[param].filter(TypeTest::Exact(tag), true);
                    Case { when: Some((param, tag)), callee: self.instance_for(callee, &narrowed) }
                };
                args[param].types.members().iter().map(case).collect()
            }
            _ => smallvec![Case { when: None, callee: self.instance_for(callee, args) }],
        };
        let mut result = Fact::default();
        for case in &cases {
            self.callers[case.callee].insert(point);
            result.join(&self.instances[case.callee].result);
        }
        self.instances[point.instance].calls.insert(call, cases);
        if !result.is_never() && args.iter().any(|arg| arg.detail != Detail::Unknown) {
            match rehearse(self.program, callee, args) {
                Ending::Returns(fact) if fact.detail != Detail::Unknown && fact.types == result.types => {
                    return fact;
                }
                Ending::Fails(_) => return Fact::default(),
                _ => {}
            }
        }
        result
    }

    /// The instance that serves a call with these arguments, told of them.
    fn instance_for(&mut self, callee: FuncId, args: &[Fact]) -> InstanceId {
        let func = &self.program.functions[callee];
        let mut key = (callee, Some(args.iter().map(|arg| self.key(callee, arg)).collect()));
        if !func.is_primitive()
            && self.instance_count[callee] >= INSTANCE_BUDGET
            && !self.by_key.contains_key(&key)
        {
            key.1 = None;
        }
        let id = *self.by_key.entry(key).or_insert_with(|| {
            self.instance_count[callee] += 1;
            self.instances.push(Instance::new(callee))
        });
        self.enter(id, func.entry, args);
        id
    }

    fn key(&self, callee: FuncId, arg: &Fact) -> Key {
        let is_primitive = self.program.functions[callee].is_primitive();
        match arg.detail {
            Detail::Bits(0..=MAX_KEY_CONSTANT) if self.keyed_on_constants.contains(callee) => {
                Key::Fact(arg.clone())
            }
            Detail::Tags(_) if is_primitive => Key::Fact(arg.clone()),
            // Large unions would multiply instances that differ very little.
            _ if !is_primitive && arg.types.members().len() > 2 => {
                Key::Representation(arg.types.representation())
            }
            _ => Key::Fact(arg.types.clone().into()),
        }
    }
}

fn is_worth_splitting(types: &TypeSet) -> bool {
    types.is_finite() && (2..=MAX_CASES).contains(&types.members().len())
}
