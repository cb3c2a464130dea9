//! Unrolling. A loop with a few iterations, known at compile time, disappears altogether; a tiny
//! one does four at a time, which spares three of every four branches.

use pjuliac_ir::{Args, BinaryOp, Function, Op, ssa};

use super::counter::Counter;
use super::strip::{Strips, strippable};
use super::{Nest, Shape};
use crate::analysis::size;
use crate::edit::{Copier, tidy};

const MAX_TRIPS: i64 = 9;
/// How large a loop's copies may be together.
const MAX_UNROLLED_SIZE: usize = 200;
/// Unrolling an inner loop can make the one around it small enough.
const MAX_ROUNDS: usize = 2;

/// How many iterations of a tiny loop are done at a time, and how small tiny is.
const WIDTH: i64 = 4;
const TINY_SIZE: usize = 10;

pub fn completely(func: &mut Function) {
    for _ in 0..MAX_ROUNDS {
        let Some(nest) = Nest::new(func) else { return };
        let short = |shape: Shape| {
            let trips = Counter::of(func, &nest, shape)?.trips(func).filter(|&trips| trips <= MAX_TRIPS)?;
            let has_call = nest.blocks(shape).iter().flat_map(|&block| &func[block].insts).any(|&inst| {
                match func[inst].op {
                    Op::Runtime(function) => !function.effects().is_pure(),
                    op => matches!(op, Op::Call(_)),
                }
            });
            (!has_call && trips as usize * size(func, nest.blocks(shape)) <= MAX_UNROLLED_SIZE)
                .then_some((shape, trips))
        };
        let (shapes, trips): (Vec<Shape>, Vec<i64>) = nest.innermost_shapes(func).filter_map(short).unzip();
        if shapes.is_empty() {
            return;
        }
        nest.prepare_to_copy(func, &shapes);
        // Folding then finds that the last copy never goes on to the loop.
        shapes.into_iter().zip(trips).for_each(|(shape, trips)| nest.peel(func, shape, trips));
        ssa::promote_variables(func);
        tidy(func);
    }
}

fn is_quick(op: Op) -> bool {
    match op {
        Op::StoreElement { .. } => true,
        Op::Runtime(_) | Op::Binary(BinaryOp::MulHigh | BinaryOp::MulHighUnsigned) => false,
        Op::Binary(op) => !op.is_division(),
        _ => !op.has_effect() && !op.may_collect(),
    }
}

pub fn partly(func: &mut Function) {
    let Some(nest) = Nest::new(func) else { return };
    for shape in nest.innermost_shapes(func) {
        let Some(counter) = strippable(func, &nest, shape, WIDTH) else {
            continue;
        };
        let body = func[shape.header].insts.clone();
        if size(func, &[shape.header]) > TINY_SIZE || !body.iter().all(|&inst| is_quick(func[inst].op)) {
            continue;
        }
        let (params, nexts) = (func[shape.header].params.clone(), shape.back_edge(func).args.clone());
        let mut strips = Strips::new(func, shape, counter, WIDTH);
        let mut current: Args = strips.enter(&strips.original.args.clone());
        for _ in 0..WIDTH {
            let mut copier =
                Copier { values: params.iter().copied().zip(current).collect(), ..Copier::default() };
            for &inst in &body {
                copier.copy(strips.code.builder.func, inst, strips.code.builder.block);
            }
            current = nexts.iter().map(|&next| copier.value(next)).collect();
        }
        strips.repeat(current[counter.place], &current);
        strips.finish(&current);
    }
}
