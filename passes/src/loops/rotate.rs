//! Loop rotation: `while c; body; end` becomes `if c; do body while c; end`.
//!
//! Each iteration then takes one branch instead of two, and the preheader runs only if the body
//! will, so checks can be hoisted into it. The header's copy serves as the first test. A loop that
//! already ends with a test is rotated only to put the test of its counter there instead.

use pjuliac_ir::{BinaryOp, Block, Function, Op, Terminator, Value, ssa};

use super::counter::step_of;
use super::{Nest, Shape};
use crate::analysis::size;
use crate::edit::{Copier, demote_escaping_values, tidy};
use crate::fold::{as_sum, with_constant};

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
    let may_move = !exits(shape.latch)
        || (counts(func, nest, shape, shape.header) && !counts(func, nest, shape, shape.latch));
    exits(shape.header)
        && !(follows_test && !exits(shape.latch) && func[shape.latch].insts.iter().all(only_advances))
        && may_move
        && size(func, &[shape.header]) <= MAX_SIZE
        && func.callees(shape.header).next().is_none()
}

/// Whether `block` ends by comparing a counter with an invariant.
fn counts(func: &Function, nest: &Nest, shape: Shape, block: Block) -> bool {
    let is_counter = |value: Value| {
        let place = func[shape.header].params.iter().position(|&param| Some(param) == as_sum(func, value).0);
        place.is_some_and(|place| step_of(func, shape, place).is_some())
    };
    // A length has not been moved out of the loop yet.
    let is_bound = |value: Value| {
        let is_steady = |value: &Value| nest.is_invariant(shape, *value);
        is_steady(&value) || (func[value].op != Op::Param && func[value].args.iter().all(is_steady))
    };
    func[block].terminator.operands().iter().any(|&test| match (func[test].op, &func[test].args[..]) {
        (Op::Compare(_), &[x, y]) => (is_counter(x) && is_bound(y)) || (is_counter(y) && is_bound(x)),
        _ => false,
    })
}
