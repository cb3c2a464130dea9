//! Peels the first iteration off a loop in which a variable changes its type once and for all, as
//! `total = 0` does when floats are added to it. [`crate::unbox_params`] can then give the rest of
//! the loop the one type.

use pjuliac_ir::{Function, Ty, ssa};

use super::{Nest, Shape};
use crate::analysis::{known_tag, size};
use crate::edit::tidy;

/// The largest loop that is worth having twice.
const MAX_SIZE: usize = 150;

pub fn where_types_settle(func: &mut Function) {
    let Some(nest) = Nest::new(func) else { return };
    let settles = |&shape: &Shape| {
        let mut passed = shape.entry_edge(func).args.iter().zip(&shape.back_edge(func).args);
        let changes = passed.any(|(&first, &next)| {
            let later = known_tag(func, next);
            func[next].ty == Ty::Tagged && later.is_some() && later != known_tag(func, first)
        });
        changes && size(func, nest.blocks(shape)) <= MAX_SIZE
    };
    let shapes: Vec<Shape> = nest.innermost_shapes(func).filter(settles).collect();
    if !shapes.is_empty() {
        nest.prepare_to_copy(func, &shapes);
        shapes.into_iter().for_each(|shape| nest.peel(func, shape, 1));
        ssa::promote_variables(func);
        tidy(func);
    }
}
