//! Vectorisation: a counted loop does two or four iterations at a time, one in each lane.
//!
//! The loop is one block with no check left in it. Each lane computes exactly what its iteration
//! would, so floats stay strict; for that reason only sums of integers are regrouped.
//! Lanes are in the order of memory, which is the reverse of the iterations' if the loop counts down.
//!
//! An instruction runs for all lanes before the next runs for any. That is wrong only if a later
//! instruction touches an element that an earlier one touches a few iterations on, and one of them
//! stores. A test before the loop rules that out.

mod plan;
mod reduction;

use pjuliac_ir::{Args, BinaryOp, Block, Builder, Cond, Function, Op, Ty, Value};
use rustc_hash::FxHashMap;

use super::counter::Counter;
use super::strip::{Strips, strippable};
use super::vectors::Vectors;
use super::{Nest, Shape};
use crate::analysis::Memory;
use crate::explain::Verdict;
pub use plan::Obstacle;
use plan::{Plan, Role, plan};
use reduction::Reduction;

/// How many vectors each iteration handles, to spread the cost of counting.
const VECTORS: i64 = 2;

pub fn run(func: &mut Function, memory: Memory, target: &mut Vectors) {
    let Some(nest) = Nest::new(func) else { return };
    for shape in nest.innermost_shapes(func) {
        if let Some(counter) = strippable(func, &nest, shape, VECTORS * i64::from(target.lanes))
            && let Ok(plan) = plan(func, &nest, shape, counter, target, memory)
        {
            apply(func, shape, counter, &plan, target);
        }
    }
}

/// The verdict on each loop, by its header.
pub fn explain(func: &mut Function, memory: Memory, target: &Vectors) -> FxHashMap<Block, Verdict> {
    let Some(nest) = Nest::new(func) else { return FxHashMap::default() };
    let verdict = |shape: Shape| {
        if !nest.loops.all[shape.id].is_innermost {
            return Err(Obstacle::InnerLoop);
        }
        let usual = nest.blocks(shape).iter().filter(|&&block| !func[block].cold);
        let is_call = |op: Op| op.callee().is_some() || matches!(op, Op::Runtime(_));
        if let Some(&call) = usual.flat_map(|&block| &func[block].insts).find(|&&inst| is_call(func[inst].op))
        {
            return Err(Obstacle::Operation(call));
        }
        if shape.header != shape.latch {
            return Err(Obstacle::Branches);
        }
        let counter = Counter::of(func, &nest, shape).ok_or(Obstacle::NotCounted)?;
        if counter.step.abs() != 1 {
            return Err(Obstacle::Step(counter.step));
        }
        let plan = plan(func, &nest, shape, counter, target, memory)?;
        // What finishes a vector loop's work has no constant count.
        if counter.trips(func).is_some()
            && strippable(func, &nest, shape, VECTORS * i64::from(target.lanes)).is_none()
        {
            return Err(Obstacle::FewIterations);
        }
        Ok(plan.overlaps)
    };
    nest.shapes().into_iter().map(|shape| (shape.header, verdict(shape))).collect()
}

/// Writes the vector form of instructions.
struct Widener<'a, 'b> {
    strips: Strips<'a>,
    plan: &'b Plan,
    target: &'b mut Vectors,
    lanes: u8,
    counts_up: bool,
    /// The vector for each value of the old loop, and for each invariant. A sum of floats stays one number.
    vectors: FxHashMap<Value, Value>,
    /// What each linear value is in the first lane.
    firsts: FxHashMap<Value, Value>,
}

impl Widener<'_, '_> {
    fn splat(&mut self, value: Value) -> Value {
        self.target.splat(&mut self.strips.code, value)
    }

    fn splat_int(&mut self, number: i64) -> Value {
        self.target.splat_int(&mut self.strips.code, number)
    }

    fn linear(&mut self, inst: Value) {
        let data = self.strips.code.func[inst].clone();
        let args: Args = data.args.iter().map(|arg| *self.firsts.get(arg).unwrap_or(arg)).collect();
        self.firsts.insert(inst, self.strips.code.emit(data.op, &args, data.ty));
    }

    /// A linear instruction gets a vector form too, which is dead unless the loop computes with it.
    fn instruction(&mut self, inst: Value) {
        let data = self.strips.code.func[inst].clone();
        self.strips.code.site = data.site;
        if self.plan.roles[&inst] == Role::Linear {
            self.linear(inst);
        }
        let is_access = matches!(data.op, Op::LoadElement | Op::StoreElement { .. });
        let operand = |(place, arg): (usize, &Value)| match place {
            0 if is_access => *arg,
            1 if is_access => self.firsts[arg],
            _ => self.vectors[arg],
        };
        let args: Args = data.args.iter().enumerate().map(operand).collect();
        let sum = args.iter().position(|&arg| self.strips.code.func[arg].ty == Ty::FLOAT);
        let vector = match (data.op, sum) {
            (Op::Binary(BinaryOp::FloatAdd), Some(sum)) => self.add_in_order(args[sum], args[1 - sum]),
            _ => self.target.widen(&mut self.strips.code, &data, &args),
        };
        self.vectors.insert(inst, vector);
    }

    fn add_in_order(&mut self, sum: Value, terms: Value) -> Value {
        (0..self.lanes).fold(sum, |sum, number| {
            let lane = if self.counts_up { number } else { self.lanes - 1 - number };
            let term = self.strips.code.emit(Op::ExtractLane(lane), &[terms], Ty::FLOAT);
            self.strips.code.binary(BinaryOp::FloatAdd, sum, term)
        })
    }

    /// Requires that no two accesses meet within one vector in the wrong order.
    fn rule_out_overlaps(&mut self, body: &[Value], counter: Counter) {
        self.firsts.insert(counter.param, counter.start);
        body.iter().filter(|inst| self.plan.roles[inst] == Role::Linear).for_each(|&inst| self.linear(inst));
        for &(earlier, later) in &self.plan.overlaps {
            let builder = &mut self.strips.code;
            let [arrays, indices] =
                [0, 1].map(|place| [earlier, later].map(|inst| builder.func[inst].args[place]));
            let [first, second] = indices.map(|index| self.firsts[&index]);
            let (ahead, behind) = if self.counts_up { (second, first) } else { (first, second) };
            let distance = builder.binary(BinaryOp::Sub, ahead, behind);
            let gap = builder.binary_with(BinaryOp::Add, distance, -1);
            let is_apart = builder.compare_with(Cond::AboveEq, gap, i64::from(self.lanes) - 1);
            let differ = builder.compare(Cond::Ne, arrays[0], arrays[1]);
            let is_safe = builder.binary(BinaryOp::Or, is_apart, differ);
            self.strips.code.require(is_safe);
        }
    }

    /// The one number that a reduction's lanes and its starting value come to.
    fn gather(&mut self, reduction: Reduction, vector: Value, start: Value) -> Value {
        let builder = &mut self.strips.code;
        let mut fold = |combine: &dyn Fn(&mut Builder, Value, Value) -> Value| {
            (0..self.lanes).fold(start, |total, lane| {
                let part = builder.emit(Op::ExtractLane(lane), &[vector], Ty::INT);
                combine(builder, part, total)
            })
        };
        match reduction {
            Reduction::By(op) => fold(&|builder, part, total| builder.binary(op, total, part)),
            Reduction::Extreme(cond) => fold(&|builder, part, total| builder.extreme(cond, part, total)),
            Reduction::InOrder => vector,
        }
    }
}

fn apply(func: &mut Function, shape: Shape, counter: Counter, plan: &Plan, target: &mut Vectors) {
    let lanes = target.lanes;
    let (params, nexts) = (func[shape.header].params.clone(), shape.back_edge(func).args.clone());
    let body: Vec<Value> =
        func[shape.header].insts.iter().copied().filter(|inst| plan.roles.contains_key(inst)).collect();
    let mut invariants: Vec<Value> = body.iter().flat_map(|&inst| func[inst].args.clone()).collect();
    invariants.retain(|&arg| !plan.roles.contains_key(&arg) && !func[arg].ty.is_pointer());
    let stride = counter.step * i64::from(lanes);
    let first_lane = if stride < 0 { stride + 1 } else { 0 };

    let strips = Strips::new(func, shape, counter, VECTORS * i64::from(lanes));
    let mut widener = Widener {
        strips,
        plan,
        target,
        lanes,
        counts_up: stride > 0,
        vectors: FxHashMap::default(),
        firsts: FxHashMap::default(),
    };
    widener.rule_out_overlaps(&body, counter);
    widener.target.require(&mut widener.strips.code);
    for invariant in invariants {
        if !widener.vectors.contains_key(&invariant) {
            let vector = widener.splat(invariant);
            widener.vectors.insert(invariant, vector);
        }
    }
    let mut starts = widener.strips.original.args.clone();
    for &(place, reduction) in &plan.reductions {
        starts[place] = match reduction {
            Reduction::By(_) => widener.splat_int(0),
            Reduction::Extreme(_) => widener.splat(starts[place]),
            Reduction::InOrder => starts[place],
        };
    }
    // The counter of every lane travels as one more parameter.
    let lowest = widener.strips.code.binary_with(BinaryOp::Add, counter.start, first_lane);
    let strides = widener.splat_int(stride);
    starts.push(widener.target.counting_from(&mut widener.strips.code, lowest));

    let mut current = widener.strips.enter(&starts);
    for _ in 0..VECTORS {
        let (count, counts) = (current[counter.place], current[params.len()]);
        widener
            .vectors
            .extend(params.iter().copied().zip(current.iter().copied()).chain([(counter.param, counts)]));
        widener
            .firsts
            .insert(counter.param, widener.strips.code.binary_with(BinaryOp::Add, count, first_lane));
        body.iter().for_each(|&inst| widener.instruction(inst));
        plan.reductions.iter().for_each(|&(place, _)| current[place] = widener.vectors[&nexts[place]]);
        current[counter.place] = widener.strips.code.binary_with(BinaryOp::Add, count, stride);
        current[params.len()] = widener.strips.code.binary(BinaryOp::Add, counts, strides);
    }
    widener.strips.repeat(current[counter.place], &current);
    for &(place, reduction) in &plan.reductions {
        current[place] = widener.gather(reduction, current[place], widener.strips.original.args[place]);
    }
    widener.strips.finish(&current[..params.len()]);
}
