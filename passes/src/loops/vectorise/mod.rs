//! Vectorisation: a counted loop does from 2 to 32 iterations at a time, one in each lane.
//!
//! Each lane computes exactly what its iteration would, so floats stay strict; for that reason only
//! sums of integers are regrouped. Lanes are in the order of memory, which is the reverse of the
//! iterations' if the loop counts down.
//!
//! An instruction runs for all lanes before the next runs for any. That is wrong only if a later
//! instruction touches an element that an earlier one touches a few iterations on, and one of them
//! stores. A test before the loop rules that out.
//!
//! The vector loop never leaves early and never fails. If any lane would, it hands over to the loop as
//! it was written, before it has stored anything for those lanes.
//!
//! A search is often short, so a copy of it makes the first few turns before any guard is tested.
//!
//! [`body`] straightens the loop, [`mod@plan`] decides, and [`guards`] and [`emit`] write the code.

mod body;
mod emit;
mod guards;
mod plan;
mod reduction;
mod strip;

use pjuliac_ir::{BinaryOp, Block, Builder, Cond, Edge, Function, ssa};
use rustc_hash::FxHashMap;

use super::counter::Counter;
use super::vectors::Vectors;
use super::{Nest, Shape};
use crate::analysis::Memory;
use crate::edit::Copier;
use crate::explain::Verdict;
pub use plan::Obstacle;
use plan::plan;

pub fn run(func: &mut Function, memory: Memory, target: &mut Vectors) {
    let Some(nest) = Nest::new(func) else { return };
    let mut searches = FxHashMap::default();
    for shape in nest.innermost_shapes(func) {
        match plan(func, &nest, shape, target, memory) {
            Ok(plan) if plan.body.searches => {
                searches.extend([(shape.header, (plan.counter, plan.scalar_lead(func)))])
            }
            Ok(plan) => emit::vector_loop(func, shape, &plan, target),
            Err(_) => {}
        }
    }
    if searches.is_empty() {
        return;
    }
    let find_searches = |func: &mut Function| {
        let nest = Nest::new(func).expect("the loops are still there");
        let mut shapes = nest.shapes();
        shapes.retain(|shape| searches.contains_key(&shape.header));
        (nest, shapes)
    };
    let (nest, shapes) = find_searches(func);
    nest.prepare_to_copy(func, &shapes);
    for shape in shapes {
        let (counter, turns) = searches[&shape.header];
        lead_in(func, &nest, shape, counter, turns);
    }
    ssa::promote_variables(func);
    let (nest, shapes) = find_searches(func);
    for shape in shapes {
        if let Ok(plan) = plan(func, &nest, shape, target, memory) {
            emit::vector_loop(func, shape, &plan, target);
        }
    }
}

/// Puts in front of a prepared loop a copy that does no more than its first `turns`.
fn lead_in(func: &mut Function, nest: &Nest, shape: Shape, counter: Counter, turns: i64) {
    let start = shape.entry_edge(func).args[counter.place];
    let end = Builder::at(func, shape.preheader).binary_with(BinaryOp::Add, start, turns * counter.step);
    let copies = Copier::of(func, nest.blocks(shape)).blocks;
    func[shape.preheader].terminator.edges_mut()[0].target = copies[&shape.header];
    let test = func.split_edge(copies[&shape.latch], shape.back);
    let back = func[test].terminator.edges()[0].clone();
    let mut builder = Builder::at(func, test);
    let goes_on = builder.compare(Cond::Ne, back.args[counter.place], end);
    let onward = Edge::new(shape.header, &back.args);
    builder.branch(goes_on, back, onward);
}

/// The verdict on each loop, by its header.
pub fn explain(func: &mut Function, memory: Memory, target: &Vectors) -> FxHashMap<Block, Verdict> {
    let Some(nest) = Nest::new(func) else { return FxHashMap::default() };
    let mut verdict = |shape: Shape| {
        if !nest.loops.all[shape.id].is_innermost {
            return Err(Obstacle::InnerLoop);
        }
        Ok(plan(func, &nest, shape, target, memory)?.overlaps)
    };
    nest.shapes().into_iter().map(|shape| (shape.header, verdict(shape))).collect()
}
