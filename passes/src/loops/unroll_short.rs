//! Complete unrolling: a loop with a few iterations, known at compile time, disappears altogether.
//!
//! Every iteration is peeled off the front. Folding then finds that the last copy never goes on to
//! the loop.

use pjuliac_ir::{Function, Op, ssa};

use super::counter::Counter;
use super::{Nest, Shape};
use crate::analysis::size;
use crate::edit::tidy;

const MAX_TRIPS: i64 = 9;
/// How large a loop's copies may be together.
const MAX_UNROLLED_SIZE: usize = 200;
/// Unrolling an inner loop can make the one around it small enough.
const MAX_ROUNDS: usize = 2;

pub fn run(func: &mut Function) {
    for _ in 0..MAX_ROUNDS {
        let Some(nest) = Nest::new(func) else { return };
        let with_trips = |shape| Some((shape, trips_if_short(func, &nest, shape)?));
        let (shapes, trips): (Vec<Shape>, Vec<i64>) =
            nest.innermost_shapes(func).filter_map(with_trips).unzip();
        if shapes.is_empty() {
            return;
        }
        nest.prepare_to_copy(func, &shapes);
        for (shape, trips) in shapes.into_iter().zip(trips) {
            nest.peel(func, shape, trips);
        }
        ssa::promote_variables(func);
        tidy(func);
    }
}

/// How many times the loop runs, if it is worth writing out.
fn trips_if_short(func: &Function, nest: &Nest, shape: Shape) -> Option<i64> {
    let trips = Counter::of(func, nest, shape)?.trips(func)?;
    let blocks = nest.blocks(shape);
    let has_call = blocks.iter().flat_map(|&block| &func[block].insts).any(|&inst| is_call(func[inst].op));
    let is_small = trips <= MAX_TRIPS && trips as usize * size(func, blocks) <= MAX_UNROLLED_SIZE;
    (is_small && !has_call).then_some(trips)
}

/// Beside a call, the loop's own cost is nothing.
fn is_call(op: Op) -> bool {
    match op {
        Op::Runtime(function) => !function.effects().is_pure(),
        _ => matches!(op, Op::Call(_)),
    }
}
