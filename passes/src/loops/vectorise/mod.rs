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
//! [`body`] straightens the loop, [`mod@plan`] decides, and [`emit`] writes the vector loop.

mod body;
mod emit;
mod plan;
mod reduction;

use pjuliac_ir::{Block, Function};
use rustc_hash::FxHashMap;

use super::vectors::Vectors;
use super::{Nest, Shape};
use crate::analysis::Memory;
use crate::explain::Verdict;
pub use plan::Obstacle;
use plan::plan;

pub fn run(func: &mut Function, memory: Memory, target: &mut Vectors) {
    let Some(nest) = Nest::new(func) else { return };
    for shape in nest.innermost_shapes(func) {
        if let Ok(plan) = plan(func, &nest, shape, target, memory) {
            emit::vector_loop(func, shape, &plan, target);
        }
    }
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
