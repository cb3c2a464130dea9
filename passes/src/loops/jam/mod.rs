//! Unroll-and-jam: where each iteration of a loop runs an inner loop that only reads and sums, as in
//! a matrix product, one inner loop computes the sums of four outer iterations side by side.
//!
//! Each sum keeps its order, so floats stay strict, but the four no longer wait for each other and
//! share their loads. The three early results are kept for the iterations that they belong to, which
//! then skip the inner loop. Since it stores nothing, a guard that fails can simply start it again.

mod plan;

use pjuliac_ir::{
    Args, BinaryOp, Block, Builder, Cond, Edge, Function, Op, Terminator, Ty, Value, Variable, ssa,
};

use super::{Nest, Shape};
use crate::analysis::Memory;
use crate::edit::{Copier, Guarded};
use plan::{Plan, body, plan};

/// How many outer iterations share an inner loop. Each is a *lane*.
const WIDTH: usize = 4;

pub fn run(func: &mut Function, memory: Memory) {
    let Some(nest) = Nest::new(func) else { return };
    let shapes = nest.shapes();
    let pair = |inner: Shape| Some((shapes[nest.loops.all[inner.id].parent?.as_u32() as usize], inner));
    let mut pairs: Vec<(Shape, Shape)> =
        shapes.iter().copied().filter(|shape| shape.header == shape.latch).filter_map(pair).collect();
    pairs.dedup_by_key(|(outer, _)| outer.id);
    pairs.retain(|&(outer, inner)| plan(func, &nest, outer, inner, memory).is_some());
    if pairs.is_empty() {
        return;
    }
    nest.prepare_to_copy(func, &pairs.iter().map(|&(_, inner)| inner).collect::<Vec<_>>());
    let plans: Vec<Plan> =
        pairs.into_iter().filter_map(|(outer, inner)| plan(func, &nest, outer, inner, memory)).collect();
    plans.iter().for_each(|plan| apply(func, plan));
    ssa::promote_variables(func);
}

impl Plan {
    /// Copies `inst` once for each lane if it varies, and otherwise once for all.
    fn copy(&self, code: &mut Guarded, lanes: &mut [Copier], inst: Value) {
        for lane in 0..WIDTH {
            if lane > 0 && !self.varying.contains(&inst) {
                let shared = lanes[0].value(inst);
                lanes[lane].values.insert(inst, shared);
            } else {
                code.speculate(inst, &mut lanes[lane]);
            }
        }
    }

    /// Goes on only if a load reads none of the arrays that the outer loop stores into.
    fn rule_out_stores(&self, code: &mut Guarded, lanes: &[Copier], inst: Value) {
        let Some(&array) = code.func[inst].args.first().filter(|_| code.func[inst].op == Op::LoadElement)
        else {
            return;
        };
        for &written in &self.written {
            let count = if code.func[written].ty != code.func[array].ty {
                0
            } else if self.varying.contains(&array) {
                WIDTH
            } else {
                1
            };
            for lane in &lanes[..count] {
                let differ = code.compare(Cond::Ne, lane.value(array), lanes[0].value(written));
                code.require(differ);
            }
        }
    }

    /// Emits the loop that runs all the lanes, and returns what its values are in each when it ends.
    fn emit_jammed(&self, code: &mut Guarded) -> Vec<Copier> {
        let mut lanes: Vec<Copier> = (0..WIDTH).map(|_| Copier::default()).collect();
        for (offset, lane) in (0..).zip(&mut lanes) {
            lane.values
                .insert(self.counter.param, code.binary_with(BinaryOp::Add, self.counter.param, offset));
        }
        self.prelude.iter().for_each(|&inst| self.copy(code, &mut lanes, inst));
        self.prelude.iter().for_each(|&inst| self.rule_out_stores(code, &lanes, inst));
        let (original, header) = (code.func[self.inner.header].clone(), code.func.add_block());
        let width = |param: &Value| if self.varying.contains(param) { WIDTH } else { 1 };
        let edge = |lanes: &[Copier], args: &[Value]| {
            let passed = original
                .params
                .iter()
                .zip(args)
                .flat_map(|(param, &arg)| lanes[..width(param)].iter().map(move |lane| lane.value(arg)));
            Edge { target: header, args: passed.collect() }
        };
        let starts = code.func[code.fallback].terminator.edges()[0].args.clone();
        code.terminate(Terminator::Jump(edge(&lanes, &starts)));
        code.block = header;
        for param in &original.params {
            let ty = code.func[*param].ty;
            let copies: Args = (0..width(param)).map(|_| code.func.add_param(header, ty)).collect();
            lanes
                .iter_mut()
                .zip(copies.iter().cycle())
                .for_each(|(lane, &copy)| lane.values.extend([(*param, copy)]));
        }
        for inst in body(code.func, self.inner) {
            self.rule_out_stores(code, &lanes, inst);
            self.copy(code, &mut lanes, inst);
        }
        let after = code.func.add_block();
        let mut edges = [edge(&lanes, &original.terminator.edges()[self.inner.back].args), after.into()];
        edges.rotate_left(self.inner.back);
        code.terminate(Terminator::Branch(lanes[0].value(original.terminator.operands()[0]), edges));
        code.block = after;
        lanes
    }
}

/// A block that does what leaving the inner loop does, given its results; and those results.
fn make_resumption(func: &mut Function, inner: Shape) -> (Block, Vec<Value>) {
    let (original, block) = (func[inner.header].clone(), func.add_block());
    let sets: Vec<Value> =
        original.insts.into_iter().filter(|&inst| matches!(func[inst].op, Op::SetVar(_))).collect();
    let exit = &original.terminator.edges()[1 - inner.back];
    let results: Vec<Value> =
        sets.iter().map(|&set| func[set].args[0]).chain(exit.args.iter().copied()).collect();
    let mut copier = Copier::default();
    copier.values.extend(results.iter().map(|&result| (result, func.add_param(block, func[result].ty))));
    for set in sets {
        copier.copy(func, set, block);
    }
    Builder::at(func, block)
        .jump(exit.target, &exit.args.iter().map(|&arg| copier.value(arg)).collect::<Args>());
    (block, results)
}

fn apply(func: &mut Function, plan: &Plan) {
    let (resume, results) = make_resumption(func, plan.inner);
    let row = |func: &mut Function| -> Vec<Variable> {
        results.iter().map(|&result| func.variables.push(func.values[result].ty)).collect()
    };
    let kept: Vec<Vec<Variable>> = (1..WIDTH).map(|_| row(func)).collect();
    // The results that are kept are those of the iterations from `next` up to `end`, which is excluded.
    let (next, end) = (func.variables.push(Ty::INT), func.variables.push(Ty::INT));
    let mut before = Builder::at(func, plan.outer.preheader);
    let (limit, ..) = plan.counter.emit_extent(&mut before);
    [next, end].into_iter().for_each(|variable| before.set(variable, plan.counter.start));

    let (entry, fallback, counter) =
        (plan.inner.entry_edge(func).clone(), func.add_block(), plan.counter.param);
    Builder::at(func, fallback).jump(entry.target, &entry.args);
    func[fallback].cold = true;
    let mut code = Guarded { builder: Builder::at(func, plan.inner.preheader), fallback };
    let (expected, last, following) =
        (code.get(next), code.get(end), code.binary_with(BinaryOp::Add, counter, 1));
    let tests = [code.compare(Cond::Eq, counter, expected), code.compare(Cond::Ne, counter, last)];
    let is_kept = code.binary(BinaryOp::And, tests[0], tests[1]);
    let not_kept = code.fork(is_kept);
    let rows: Vec<Args> =
        kept.iter().map(|row| row.iter().map(|&variable| code.get(variable)).collect()).collect();
    let hand_on = |code: &mut Guarded, rows: &[Args]| {
        kept.iter()
            .flatten()
            .zip(rows[1..].iter().flatten())
            .for_each(|(&variable, &value)| code.set(variable, value));
        code.set(next, following);
        code.jump(resume, &rows[0]);
    };
    hand_on(&mut code, &rows);

    code.block = not_kept;
    let left = code.binary(BinaryOp::Sub, limit, counter);
    let (has_room, jammed) = (code.compare_with(Cond::Ge, left, WIDTH as i64 - 1), code.func.add_block());
    code.branch(has_room, jammed, entry);
    code.block = jammed;
    let lanes = plan.emit_jammed(&mut code);
    let beyond = code.binary_with(BinaryOp::Add, counter, WIDTH as i64);
    code.set(end, beyond);
    hand_on(
        &mut code,
        &lanes
            .iter()
            .map(|lane| results.iter().map(|&result| lane.value(result)).collect())
            .collect::<Vec<_>>(),
    );
}
