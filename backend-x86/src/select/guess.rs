//! Guesses how often each block runs.

use cranelift_entity::{EntitySet, SecondaryMap};
use pjuliac_ir::{self as ir, Cfg, Cond, Op, Tag, Terminator, Ty, TypeTest};

use super::order::Origin;
use crate::machine::{BlockData, Function};

/// The blocks that control can reach without entering a cold or a failing one.
pub fn hot_blocks(
    func: &ir::Function,
    cfg: &Cfg,
    failing: &EntitySet<ir::Block>,
) -> SecondaryMap<ir::Block, bool> {
    let mut hot = SecondaryMap::new();
    hot[func.entry] = true;
    for &block in cfg.order() {
        for edge in func[block].terminator.edges() {
            let is_rare = func[edge.target].cold || failing.contains(edge.target);
            hot[edge.target] |= hot[block] && !is_rare;
        }
    }
    hot
}

/// Whether a branch is likely to take its first edge, if its condition suggests anything. As Ball
/// and Larus found, a number is seldom negative or one particular constant, and a pointer seldom null.
fn likely_holds(func: &ir::Function, block: ir::Block) -> Option<bool> {
    let Terminator::Branch(condition, _) = func[block].terminator else { return None };
    match (func[condition].op, &func[condition].args[..]) {
        (Op::Is(TypeTest::Exact(Tag::NOTHING)), _) => Some(false),
        (Op::Result(0), &[call]) if matches!(func[call].op, Op::TryCall(_)) => Some(true),
        (Op::Compare(cond), &[x, y]) if func[x].ty != Ty::BOOL && func[x].op != Op::TagOf => {
            // What is left of a remainder or a mask has few values to choose from.
            let is_narrow = matches!(
                func[x].op,
                Op::Binary(ir::BinaryOp::And | ir::BinaryOp::Rem | ir::BinaryOp::RemUnsigned)
            );
            match (cond, func.word(y).filter(|_| !is_narrow)?) {
                (Cond::Eq, _) | (Cond::Lt | Cond::Le, 0) => Some(false),
                (Cond::Ne, _) | (Cond::Ge | Cond::Gt, 0) => Some(true),
                _ => None,
            }
        }
        _ => None,
    }
}

/// Whether a branch is likely to take its first edge, if just one edge is a detour through a call.
/// That is usually a slow path, and if not, the call dwarfs the jump that a wrong guess costs.
fn likely_avoids_call(func: &ir::Function, block: ir::Block) -> Option<bool> {
    let Terminator::Branch(_, [first, second]) = &func[block].terminator else { return None };
    let calls = |block: ir::Block| func[block].insts.iter().any(|&inst| matches!(func[inst].op, Op::Call(_)));
    let is_detour = |block: ir::Block| calls(block) && matches!(func[block].terminator, Terminator::Jump(_));
    if is_detour(second.target) && !calls(first.target) {
        return Some(true);
    }
    (is_detour(first.target) && !calls(second.target)).then_some(false)
}

/// Divides each block's share among its hot successors in the same loop.
pub fn estimate_shares(func: &ir::Function, origins: &[Origin], machine: &mut Function) {
    const UNLIKELY: f32 = 0.3;
    for (id, &origin) in machine.blocks.keys().zip(origins) {
        let block = &mut machine.blocks[id];
        block.share = if block.is_loop_header || id == Function::ENTRY { 1.0 } else { block.share.min(1.0) };
        let (share, depth, successors) = (block.share, block.loop_depth, block.successors.clone());
        let stays = |next: &BlockData| next.loop_depth >= depth && !next.cold;
        let ways = successors.iter().filter(|&&next| stays(&machine.blocks[next])).count();
        let holds = match (origin, ways) {
            (Origin::Block(block), 2) => {
                likely_holds(func, block).or_else(|| likely_avoids_call(func, block))
            }
            _ => None,
        };
        for (index, &next) in successors.iter().enumerate().filter(|&(_, &next)| next > id) {
            let next = &mut machine.blocks[next];
            next.is_unlikely = holds == Some(index == 1);
            next.share += share
                * match holds {
                    _ if next.cold => 0.0,
                    _ if !stays(next) => 0.5,
                    Some(_) if next.is_unlikely => UNLIKELY,
                    Some(_) => 1.0 - UNLIKELY,
                    None => 1.0 / ways as f32,
                };
        }
    }
}
