//! Puts like operations of one iteration into vectors. They are found by working back from a loop's
//! [`variables`], four at a time, or from its stores, in [`pairs`].

mod pairs;
mod variables;

use pjuliac_ir::Function;

use super::Nest;
use super::vectors::Vectors;
use crate::analysis::Memory;

pub fn run(func: &mut Function, memory: Memory, target: &mut Vectors) {
    let Some(nest) = Nest::new(func) else { return };
    // One takes only loops that store, and the other only loops that do not.
    pairs::run(func, &nest, memory);
    variables::run(func, &nest, memory, target);
}
