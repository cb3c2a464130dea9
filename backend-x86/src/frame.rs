//! Decides where the stack frame exists: only between the first use of a slot and the last.
//!
//! Calls need no frame, since the stack need not be aligned. So a path that touches no slot, like
//! the base case of a recursion, leaves `rsp` alone.

use crate::machine::{Address, Base, Block, Function, Held, Inst, Loc, Op, Operand, Reg};

pub fn place_frame(func: &mut Function) {
    if func.frame_size == 0 {
        return;
    }
    let users: Vec<Block> = func
        .blocks
        .keys()
        .filter(|&id| func.record.is_some() || func.blocks[id].insts.iter().any(uses_slot))
        .collect();
    let after = func.spread(&users, |block| &block.successors);
    let before = func.spread(&users, |block| &block.predecessors);
    let has_frame = |id: Block| after[id] && before[id];

    for id in func.blocks.keys() {
        // Of the two ends of an edge, one has no other edge on that side. The change is made there.
        let block = &func.blocks[id];
        let starts_with_frame = match block.predecessors[..] {
            [] => false,
            [source] if !func.blocks[source].ends_in_jump() => has_frame(source),
            _ => has_frame(id),
        };
        let ends_with_frame = match block.insts.last().map(|last| &last.op) {
            Some(Op::Jump) => has_frame(block.successors[0]),
            Some(Op::Return) => false,
            _ => has_frame(id),
        };
        let block = &mut func.blocks[id];
        block.starts_with_frame = starts_with_frame;
        let change = |wanted, beside: Option<&Inst>| Inst {
            site: beside.and_then(|inst| inst.site),
            ..Inst::new(if wanted { Op::Enter } else { Op::Leave }, &[])
        };
        if starts_with_frame != has_frame(id) {
            block.insts.insert(0, change(has_frame(id), block.insts.first()));
        }
        if ends_with_frame != has_frame(id) {
            block.append([change(ends_with_frame, block.insts.last())]);
        }
    }
}

fn uses_slot(inst: &Inst) -> bool {
    let is_slot = |loc: Loc| matches!(loc, Loc::Stack(_));
    let is_in_frame =
        |operand: &Operand| matches!(operand, Operand::Mem(Address { base: Base::Reg(Reg::RSP), .. }));
    matches!(inst.op, Op::Move(step) if is_slot(step.to) || is_slot(step.from))
        || inst.operands.iter().any(is_in_frame)
        || matches!(inst.held().last(), Some(Held::Run { .. }))
        || inst.held().iter().copied().any(|mut held| held.locs_mut().any(|loc| is_slot(*loc)))
}
