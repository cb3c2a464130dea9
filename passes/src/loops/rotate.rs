//! Loop rotation: `while c; body; end` becomes `if c; do body while c; end`.
//!
//! Each iteration then takes one branch instead of two, and the preheader runs only if the body
//! will, so checks can be hoisted into it. The header's copy serves as the first test.

use pjuliac_ir::{BinaryOp, Function, Op, Terminator, Value, ssa};

use super::{Nest, Shape};
use crate::analysis::size;
use crate::edit::{Copier, demote_escaping_values, tidy};
use crate::fold::with_constant;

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
    // After a test that is already last, there is only the way to the next turn.
    let passed = &shape.back_edge(func).args;
    let only_advances = |&inst: &Value| match func[inst].op {
        Op::CheckIndex(_) => true,
        op => {
            !op.has_effect()
                && (!passed.contains(&inst) || with_constant(func, inst, BinaryOp::Add).is_some())
        }
    };
    let follows_test = nest.cfg.only_incoming(shape.latch).is_some_and(|(source, _)| source == shape.header);
    exits(shape.header)
        && !(follows_test && func[shape.latch].insts.iter().all(only_advances))
        && !exits(shape.latch)
        && size(func, &[shape.header]) <= MAX_SIZE
        && func.callees(shape.header).next().is_none()
}
