//! Moves a few copies from an edge to before its branch, where the other way does not mind them.
//!
//! A copy between registers is nearly free. The jump that its own block would need is not.

use cranelift_entity::EntityRef;

use crate::machine::{Block, Function, Inst, Loc, Move, Op, RegSet};

const MOST_COPIES: usize = 2;

/// `live_in` has the registers in use at the start of each block.
pub fn hoist_edge_moves(func: &mut Function, live_in: &[RegSet]) {
    for id in func.blocks.keys() {
        let block = &func.blocks[id];
        let [.., compare @ Inst { op: Op::X86(_), result: None, .. }, Inst { op: Op::Branch(_), .. }] =
            &block.insts[..]
        else {
            continue;
        };
        let compared: RegSet = compare.operands.iter().flat_map(|operand| operand.regs()).collect();
        let can_hoist = |&(edge, other): &(Block, Block)| {
            let (edge, needed) = (&func.blocks[edge], compared | live_in[other.index()]);
            let is_harmless = |inst: &Inst| matches!(inst.op, Op::Move(Move { to: Loc::Reg(to), from: Loc::Reg(_) | Loc::Constant(_), .. }) if !needed.contains(to));
            let copies = &edge.insts[..edge.insts.len() - 1];
            (edge.ends_in_jump() && !edge.cold && edge.loop_depth == block.loop_depth)
                && edge.is_wide == block.is_wide
                && (1..=MOST_COPIES).contains(&copies.len())
                && copies.iter().all(is_harmless)
        };
        let (first, second) = (block.successors[0], block.successors[1]);
        if let Some((edge, _)) = [(first, second), (second, first)].into_iter().find(can_hoist) {
            let count = func.blocks[edge].insts.len() - 1;
            let copies: Vec<Inst> = func.blocks[edge].insts.drain(..count).collect();
            let insts = &mut func.blocks[id].insts;
            let before_compare = insts.len() - 2;
            insts.splice(before_compare..before_compare, copies);
        }
    }
}
