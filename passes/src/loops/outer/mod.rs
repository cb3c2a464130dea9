//! Outer-loop vectorisation: an inner loop that only reads and computes runs for several turns of the
//! loop around it at once, one in each lane. Each lane does just what its turn would, in the same
//! order, so floats stay strict.
//!
//! The results go into a small buffer. The outer loop runs on as it was, with all its stores, checks
//! and calls, but takes each turn's results from there instead of entering the inner loop:
//!
//! ```text
//! for i in 1:n                          for i in 1:n
//!     sum = 0.0                             if i is not in the buffer
//!     for k in 1:m                              sums = the inner loop for i, i + 1, ...
//!         sum += a[i + k]         =>            buffer = sums
//!     end                                   end
//!     println(sum)                          println(buffer[i])
//! end                                   end
//! ```
//!
//! The vector code has no effect, so it may be abandoned at any point: if a check would fail in some
//! lane, or an array is one that the outer loop stores into, the loops go on as they were written.

mod lanes;
mod plan;
mod predicate;

use pjuliac_ir::{
    Args, BinaryOp, Block, Builder, Cond, Edge, Function, Op, Tag, Terminator, Ty, UnaryOp, Value, Variable,
    ssa,
};

use super::vectors::Vectors;
use super::{Nest, Shape};
use crate::analysis::Memory;
use crate::edit::{Copier, Guarded, tidy};
use lanes::Lanes;
use plan::{Plan, plan};

pub fn run(func: &mut Function, memory: Memory, target: &mut Vectors) {
    let Some(nest) = Nest::new(func) else { return };
    let shapes = nest.shapes();
    let pair = |inner: Shape| Some((shapes[nest.loops.all[inner.id].parent?.as_u32() as usize], inner));
    let mut pairs: Vec<(Shape, Shape)> = nest.innermost_shapes(func).filter_map(pair).collect();
    pairs.retain(|&(outer, inner)| plan(func, &nest, outer, inner, memory, target).is_some());
    if pairs.is_empty() {
        return;
    }
    nest.prepare_to_copy(func, &pairs.iter().map(|&(_, inner)| inner).collect::<Vec<_>>());
    // Only now do the loops name their results, so they are planned again.
    let plans: Vec<Plan> = pairs
        .into_iter()
        .filter_map(|(outer, inner)| plan(func, &nest, outer, inner, memory, target))
        .collect();
    let buffers: Vec<Buffer> = plans.iter().map(|plan| Buffer::new(func, plan, target)).collect();
    for (plan, buffer) in plans.iter().zip(buffers) {
        apply(func, plan, &buffer, target);
    }
    ssa::promote_variables(func);
    tidy(func);
}

/// The results of some consecutive turns: a row for each result, and a last one for the exit taken.
struct Buffer {
    array: Variable,
    /// The counter of the turn in the first column.
    first: Variable,
    /// The counter's last value, or the least Int once vectors have been given up.
    last: Variable,
}

impl Buffer {
    /// Makes an empty one before the outer loop, if that has enough turns to fill it.
    fn new(func: &mut Function, plan: &Plan, target: &mut Vectors) -> Buffer {
        let ty = Ty::Exact(Tag::INT.array_of());
        let buffer = Buffer {
            array: func.variables.push(ty),
            first: func.variables.push(Ty::INT),
            last: func.variables.push(Ty::INT),
        };
        // Another inner loop's buffer may have been put on the way to the header.
        let mut block = plan.outer.preheader;
        while let edge = func[block].terminator.edges().last().expect("the way leads to the header")
            && edge.target != plan.outer.header
        {
            block = edge.target;
        }
        let mut builder = Builder::at(func, block);
        let entry = builder.func[block].terminator.clone();
        let (last, distance, _) = plan.counter.emit_extent(&mut builder);
        let before = builder.binary_with(BinaryOp::Add, plan.counter.start, -plan.width());
        builder.set(buffer.first, before);
        let unused = target.lane_numbers_array(&mut builder);
        builder.set(buffer.array, unused);
        buffer.give_up(&mut builder);
        let is_long = builder.compare_with(Cond::Ge, distance, plan.width() - 1);
        let join = builder.fork(is_long);
        let length = builder.int((plan.results.len() as i64 + 1) * plan.width());
        let array = builder.emit(Op::NewZeroedArray, &[length], ty);
        builder.set(buffer.array, array);
        builder.set(buffer.last, last);
        builder.jump(join, &[]);
        builder.block = join;
        builder.terminate(entry);
        buffer
    }

    fn give_up(&self, builder: &mut Builder) {
        let least = builder.int(i64::MIN);
        builder.set(self.last, least);
    }

    /// The column of this turn, if it is there.
    fn column(&self, builder: &mut Builder, plan: &Plan) -> Value {
        let first = builder.get(self.first);
        builder.binary(BinaryOp::Sub, plan.counter.param, first)
    }

    fn load(&self, builder: &mut Builder, plan: &Plan, column: Value, row: usize) -> Value {
        let operands =
            [builder.get(self.array), builder.binary_with(BinaryOp::Add, column, row as i64 * plan.width())];
        builder.emit(Op::LoadElement, &operands, Ty::INT)
    }
}

fn apply(func: &mut Function, plan: &Plan, buffer: &Buffer, target: &mut Vectors) {
    let entry = plan.inner.entry_edge(func).clone();
    let [fallback, fill, take] = [(); 3].map(|()| func.add_block());
    func[fallback].cold = true;
    let mut builder = Builder::at(func, fallback);
    buffer.give_up(&mut builder);
    builder.jump(entry.target, &entry.args);

    let mut code = Guarded { builder: Builder::at(func, plan.inner.preheader), fallback };
    let column = buffer.column(&mut code, plan);
    let is_absent = code.compare_with(Cond::AboveEq, column, plan.width());
    let absent = code.func.add_block();
    code.branch(is_absent, absent, take);
    code.block = absent;
    let last = code.get(buffer.last);
    let may_fill = code.compare(Cond::Lt, plan.counter.param, last);
    code.branch(may_fill, fill, entry.clone());

    // Near the end, the lanes reach back to turns that are over rather than on to ones that never come.
    code.block = fill;
    let latest = code.binary_with(BinaryOp::Add, last, 1 - plan.width());
    let first = code.extreme(Cond::Lt, latest, plan.counter.param);
    target.require(&mut code);
    let mut lanes = Lanes::new(code, plan, target, first);
    let rows = predicate::run_inner_loop(&mut lanes, &entry.args);
    let Lanes { mut code, target, .. } = lanes;
    let array = code.get(buffer.array);
    for (place, &vector) in (0..).zip(&rows) {
        let ints = target.ty(Ty::INT);
        let bits = if code.func[vector].ty == ints {
            vector
        } else {
            code.unary(UnaryOp::Reinterpret, vector, ints)
        };
        let index = code.int(place * i64::from(target.lanes));
        code.emit(Op::StoreElement { barrier: false }, &[array, index, bits], Ty::Void);
    }
    code.set(buffer.first, first);
    code.jump(take, &[]);
    code.block = take;
    take_results(&mut code, plan, buffer, target);
}

/// Does what leaving the inner loop would have done in this turn.
fn take_results(builder: &mut Builder, plan: &Plan, buffer: &Buffer, target: &Vectors) {
    let column = buffer.column(builder, plan);
    let blocks: Vec<Block> = plan.exits.iter().map(|_| builder.func.add_block()).collect();
    let edges: Vec<Edge> = blocks.iter().map(|&block| block.into()).collect();
    let taken = buffer.load(builder, plan, column, plan.results.len());
    match &edges[..] {
        [only] => builder.terminate(Terminator::Jump(only.clone())),
        [first, second] => {
            let is_first = builder.compare_with(Cond::Eq, taken, 0);
            builder.branch(is_first, first.clone(), second.clone());
        }
        _ => builder.terminate(Terminator::Switch {
            value: taken,
            keys: (0..edges.len() as i64 - 1).collect(),
            edges,
        }),
    }
    for (exit, block) in plan.exits.iter().zip(blocks) {
        builder.block = block;
        let mut copier = Copier::default();
        for &row in &exit.rows {
            let (result, bits) = (plan.results[row], buffer.load(builder, plan, column, row));
            let value = match builder.func[result].ty {
                Ty::FLOAT => builder.unary(UnaryOp::Reinterpret, bits, Ty::FLOAT),
                ty => target.as_scalar(builder, bits, ty),
            };
            copier.values.insert(result, value);
        }
        for &assignment in &exit.assignments {
            copier.copy(builder.func, assignment, block);
        }
        let args: Args = exit.edge.args.iter().map(|&arg| copier.value(arg)).collect();
        builder.jump(exit.edge.target, &args);
    }
}
