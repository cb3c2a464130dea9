//! Loop versioning: where checks cannot be proved, test them all once, before the loop.
//!
//! If the *guards* pass, a version of the loop without those checks runs. If not, the loop runs as it
//! was, and fails, or counts an index from the end, exactly where it would have. Two kinds of check
//! go: invariant ones, with the loads behind them; and those on an index that is a linear function of
//! the loop's counter, which is in range throughout if it is at both ends.
//! An invariant element that the loop's stores might change is guarded by comparing the arrays.
//! A branch to cold code, such as if-conversion's guards, counts as a check.
//!
//! ```text
//! for i in first:last                 if first and last are in 0..length
//!     check i in 0..length     =>         for i in first:last  a[i]  end
//!     a[i]                            else
//! end                                     the loop as it was
//! ```
//!
//! [`mod@plan`] chooses what leaves the loop, and [`guards`] rewrites it.

mod guards;
mod plan;

use pjuliac_ir::{Dominators, Function, ssa};

use super::{Nest, Shape};
use crate::analysis::Memory;
use guards::apply;
use plan::plan;

pub fn run(func: &mut Function, memory: Memory) {
    let Some(nest) = Nest::new(func) else { return };
    let dominators = Dominators::new(&nest.cfg);
    let mut shapes: Vec<Shape> = nest.innermost_shapes(func).collect();
    shapes.retain(|&shape| plan(func, &nest, &dominators, shape, memory).is_some());
    if shapes.is_empty() {
        return;
    }
    nest.prepare_to_copy(func, &shapes);
    // Preparing has renamed what the loops take from each other, so they are planned again.
    for shape in shapes {
        if let Some(plan) = plan(func, &nest, &dominators, shape, memory) {
            apply(func, nest.blocks(shape), &plan);
        }
    }
    ssa::promote_variables(func);
}
