//! Partial unrolling: a tiny loop does four iterations at a time, which spares three of every four
//! branches. The loop as it was does those that are left over: see [`super::strip`].

use pjuliac_ir::{Args, BinaryOp, Block, Function, Op};

use super::counter::Counter;
use super::strip::Strips;
use super::vectors::uses_vectors;
use super::{Nest, Shape};
use crate::analysis::size;
use crate::edit::Copier;

/// How many iterations are done at a time.
const WIDTH: i64 = 4;
const TINY_SIZE: usize = 10;
/// How many blocks may lie between a vector loop and the loop that finishes its work.
const LOOK_BACK: usize = 3;

pub fn run(func: &mut Function) {
    let Some(nest) = Nest::new(func) else { return };
    for shape in nest.innermost_shapes(func) {
        if shape.header == shape.latch
            && let Some(counter) = Counter::of(func, &nest, shape)
            && counter.step.abs() == 1
            && counter.trips(func).is_none_or(|trips| trips > 2 * WIDTH)
            && size(func, &[shape.header]) <= TINY_SIZE
            && func[shape.header].insts.iter().all(|&inst| is_quick(func[inst].op))
            && !follows_vectors(func, &nest, shape.preheader, LOOK_BACK)
        {
            unroll(func, shape, counter);
        }
    }
}

/// What finishes a vector loop's work has too little left to do.
fn follows_vectors(func: &Function, nest: &Nest, block: Block, steps: usize) -> bool {
    uses_vectors(func, block)
        || (steps > 0
            && nest.cfg.predecessors(block).any(|source| follows_vectors(func, nest, source, steps - 1)))
}

fn is_quick(op: Op) -> bool {
    match op {
        Op::StoreElement { .. } => true,
        Op::Runtime(_) | Op::Binary(BinaryOp::MulHigh | BinaryOp::MulHighUnsigned) => false,
        Op::Binary(op) => !op.is_division(),
        _ => !op.has_effect() && !op.may_collect(),
    }
}

fn unroll(func: &mut Function, shape: Shape, counter: Counter) {
    let body = func[shape.header].clone();
    let nexts = shape.back_edge(func).args.clone();
    let mut strips = Strips::new(func, shape, counter, WIDTH);
    // What the header's parameters are in the iteration being copied.
    let mut current: Args = strips.enter(&strips.original.args.clone());
    for _ in 0..WIDTH {
        let mut copier = Copier::default();
        copier.values.extend(body.params.iter().copied().zip(current));
        for &inst in &body.insts {
            copier.copy(strips.code.builder.func, inst, strips.code.builder.block);
        }
        current = nexts.iter().map(|&next| copier.value(next)).collect();
    }
    strips.repeat(current[counter.place], &current);
    strips.finish(&current);
}
