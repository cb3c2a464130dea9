//! Complete unrolling: a loop with a few iterations, known at compile time, disappears altogether.
//!
//! Every iteration is peeled off the front. Folding then finds that the last copy never goes on to
//! the loop.

use pjuliac_ir::{Block, Function, Op, Terminator, eval, ssa};

use super::counter::step_of;
use super::{Nest, Shape};
use crate::analysis::size;
use crate::edit::tidy;
use crate::fold::as_sum;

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
    let blocks = nest.blocks(shape);
    let trips = blocks.iter().find_map(|&block| turn_of_exit(func, nest, shape, block))?;
    let has_call = blocks.iter().flat_map(|&block| &func[block].insts).any(|&inst| is_call(func[inst].op));
    (trips as usize * size(func, blocks) <= MAX_UNROLLED_SIZE && !has_call).then_some(trips)
}

/// The turn in which `block` leaves the loop, if it compares a constant with a counter that starts at one.
fn turn_of_exit(func: &Function, nest: &Nest, shape: Shape, block: Block) -> Option<i64> {
    let Terminator::Branch(condition, edges) = &func[block].terminator else { return None };
    let exit = edges.iter().position(|edge| !nest.loops.contains(shape.id, edge.target))?;
    let (Op::Compare(cond), &[tested, bound]) = (func[*condition].op, &func[*condition].args[..]) else {
        return None;
    };
    let (counter, offset) = as_sum(func, tested);
    let place = func[shape.header].params.iter().position(|&param| Some(param) == counter)?;
    let first = func.word(shape.entry_edge(func).args[place])?.wrapping_add(offset);
    let (step, bound) = (step_of(func, shape, place)?, func.word(bound)?);
    let holds = |turn: i64| eval::compare(cond, first.wrapping_add(step * (turn - 1)) as u64, bound as u64);
    (1..=MAX_TRIPS).find(|&turn| holds(turn) == (exit == 0))
}

/// Beside a call, the loop's own cost is nothing.
fn is_call(op: Op) -> bool {
    match op {
        Op::Runtime(function) => !function.effects().is_pure(),
        _ => matches!(op, Op::Call(_)),
    }
}
