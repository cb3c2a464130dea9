//! Loop-invariant code motion: what is the same in every iteration moves to the preheader.
//!
//! An instruction that is harmless anywhere moves from any block of the loop. One that may fail, or
//! that relies on a test, moves only if it was the first such thing that an iteration did, so
//! failures keep their order. [`super::version`] deals with the rest.

use pjuliac_ir::{Function, Op, Value};

use super::{Nest, Shape};
use crate::analysis::{Memory, is_checked_access, is_speculable};

pub fn run(func: &mut Function, memory: Memory) {
    if let Some(mut nest) = Nest::new(func) {
        nest.shapes().into_iter().for_each(|shape| hoist(func, &mut nest, shape, memory));
    }
}

fn hoist(func: &mut Function, nest: &mut Nest, shape: Shape, memory: Memory) {
    let mut blocks = nest.blocks(shape).to_vec();
    let written = memory.of_blocks(func, &blocks).writes;
    // A call spills every register, so across one a hoisted value would only be reloaded.
    let has_call = nest.often_calls(func, shape);
    blocks.retain(|&block| nest.loops.innermost(block) == Some(shape.id) && !func[block].cold);
    for block in blocks {
        let mut is_first = block == shape.header;
        for inst in std::mem::take(&mut func[block].insts) {
            let effects = memory.of(func, inst);
            let moves = func[inst].args.iter().all(|&arg| nest.is_invariant(shape, arg))
                && effects.is_repeatable()
                && effects.reads & written == 0
                && !matches!(func[inst].op, Op::Fail(_))
                && (is_first || (is_safe(func, inst) && (!has_call || is_worth_a_slot(func, inst))));
            let home = if moves { shape.preheader } else { block };
            is_first &= moves || !func[inst].op.has_effect();
            nest.homes[inst] = Some(home);
            func[home].insts.push(inst);
        }
    }
}

fn is_safe(func: &Function, inst: Value) -> bool {
    (func[inst].op == Op::LoadElement && is_checked_access(func, inst)) || is_speculable(func, inst)
}

fn is_worth_a_slot(func: &Function, inst: Value) -> bool {
    func.constant(inst).is_some()
        || matches!(func[inst].op, Op::Runtime(_))
        || matches!(func[inst].op, Op::Binary(op) if op.is_division())
}
