//! Questions that several passes ask about code, without changing it.

mod heat;
mod memory;
mod origins;
mod sharing;

use cranelift_entity::SecondaryMap;
use pjuliac_ir::{Block, Cond, Function, Op, Tag, Ty, UnaryOp, Value, reverse_postorder};

pub use heat::Heat;
pub use memory::{Layout, Memory, Regions};
pub use sharing::{Class, Sharing};

/// The block that defines each value in `blocks`.
pub fn homes(func: &Function, blocks: &[Block]) -> SecondaryMap<Value, Option<Block>> {
    let mut homes = SecondaryMap::with_capacity(func.values.len());
    for &block in blocks {
        for &value in func[block].params.iter().chain(&func[block].insts) {
            homes[value] = Some(block);
        }
    }
    homes
}

/// About how many machine instructions `blocks` take.
pub fn size(func: &Function, blocks: &[Block]) -> usize {
    let cost = |&inst: &Value| match func[inst].op {
        Op::Const(_) | Op::TypeTag(_) | Op::Narrow { .. } | Op::Widen | Op::TagOf | Op::TextAddress(_) => 0,
        Op::Pack(_) | Op::Unpack | Op::Result(_) => 0,
        Op::Call(_) | Op::TryCall(_) | Op::Runtime(_) | Op::New(_) => 1 + func[inst].args.len(),
        _ => 1,
    };
    let exits = |block: Block| func[block].terminator.edges().len().saturating_sub(1);
    blocks.iter().map(|&block| func[block].insts.iter().map(cost).sum::<usize>() + exits(block)).sum()
}

pub fn function_size(func: &Function) -> usize {
    size(func, &reverse_postorder(func))
}

/// `value` before any widening: the same value, in the narrowest type that it was seen in.
pub fn narrowest(func: &Function, mut value: Value) -> Value {
    while func[value].op == Op::Widen {
        value = func[value].args[0];
    }
    value
}

/// The narrowest type that `value` is known to have, wherever it is used.
pub fn known_ty(func: &Function, value: Value) -> Ty {
    func.constant(value).map_or(func[narrowest(func, value)].ty, |constant| Ty::Exact(constant.tag))
}

/// The tag that `value` is known to have, wherever it is used.
pub fn known_tag(func: &Function, value: Value) -> Option<Tag> {
    if let Op::Pack(tag) = func[value].op { Some(tag) } else { known_ty(func, value).tag() }
}

/// Whether `inst` can run wherever its operands are defined, with no failure, fault or effect.
pub fn is_speculable(func: &Function, inst: Value) -> bool {
    let args = &func[inst].args;
    match func[inst].op {
        Op::Binary(op) if op.is_division() => {
            func.word(args[1]).is_some_and(|divisor| !matches!(divisor, 0 | -1))
        }
        // An object of unknown type may be an array only because of a test.
        Op::ArrayLength => func[args[0]].ty != Ty::Object,
        op => !op.properties().is_guarded,
    }
}

/// Whether `blocks` can be copied within their function. A call that catches cannot, since its
/// results are picked only after a branch.
pub fn is_copyable(func: &Function, blocks: &[Block]) -> bool {
    !blocks.iter().flat_map(|&block| &func[block].insts).any(|&inst| matches!(func[inst].op, Op::TryCall(_)))
}

pub fn has_loop(func: &Function) -> bool {
    // A loop needs a header that is not the entry.
    if func.blocks.len() < 2 {
        return false;
    }
    let mut seen = vec![false; func.blocks.len()];
    reverse_postorder(func).into_iter().any(|block| {
        seen[block.as_u32() as usize] = true;
        func[block].terminator.edges().iter().any(|edge| seen[edge.target.as_u32() as usize])
    })
}

/// Whether `op` gives a Bool that a processor holds best in its flags, next to the use.
pub fn is_condition(op: Op) -> bool {
    op.comparison().is_some() || matches!(op, Op::Is(_) | Op::Unary(UnaryOp::Not))
}

/// How many times each value is used in `blocks`.
pub fn use_counts(func: &Function, blocks: &[Block]) -> SecondaryMap<Value, u32> {
    let mut counts = SecondaryMap::with_capacity(func.values.len());
    blocks.iter().flat_map(|&block| func.uses(block)).for_each(|value| counts[value] += 1);
    counts
}

/// Whether a load or store of an element takes its index from a check, and so is safe wherever that is defined.
pub fn is_checked_access(func: &Function, inst: Value) -> bool {
    matches!(func[func[inst].args[1]].op, Op::WrapIndex(_))
}

/// For a select of the least or the greatest of two words: how the chosen one compares with the other.
pub fn extreme(func: &Function, select: Value) -> Option<Cond> {
    let (Op::Compare(_), cond) = func.order_of_choices(select)? else { return None };
    (!matches!(cond, Cond::Eq | Cond::Ne)).then_some(cond)
}
