//! Loop rotation: `while c; body; end` becomes `if c; do body while c; end`.
//!
//! Each iteration then takes one branch instead of two, and the preheader runs only if the body
//! will, so checks can be hoisted into it. The header's copy serves as the first test.

use pjuliac_ir::{Function, Terminator, ssa};

use super::{Nest, Shape};
use crate::analysis::size;
use crate::edit::{Copier, demote_escaping_values, tidy};

/// The largest header that is worth copying.
const MAX_SIZE: usize = 20;

pub fn run(func: &mut Function) {
    let Some(nest) = Nest::new(func) else { return };
    let mut shapes = nest.shapes();
    shapes.retain(|&shape| is_worth_rotating(func, &nest, shape));
    if shapes.is_empty() {
        return;
    }
    demote_escaping_values(
        func,
        nest.cfg.order(),
        shapes.iter().map(|shape| std::slice::from_ref(&shape.header)),
    );
    for shape in shapes {
        let copy = Copier::of(func, &[shape.header]).blocks[&shape.header];
        func[shape.preheader].terminator.edges_mut()[0].target = copy;
    }
    ssa::promote_variables(func);
    tidy(func);
}

fn is_worth_rotating(func: &Function, nest: &Nest, shape: Shape) -> bool {
    let exits = |block| {
        let terminator: &Terminator = &func.blocks[block].terminator;
        matches!(terminator, Terminator::Branch(..))
            && terminator.edges().iter().any(|edge| !nest.loops.contains(shape.id, edge.target))
    };
    exits(shape.header)
        && !exits(shape.latch)
        && size(func, &[shape.header]) <= MAX_SIZE
        && func.callees(shape.header).next().is_none()
}
