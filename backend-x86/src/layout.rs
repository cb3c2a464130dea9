//! The final order of the blocks, chosen so that hot paths take few jumps.
//!
//! Blocks keep the order of selection, with three changes: a jump to a short return becomes a copy
//! of it, blocks that only jump are bypassed, and a loop is turned so that it ends with a test.

use cranelift_entity::SecondaryMap;

use crate::machine::{Block, Function, Op};

/// The most instructions, the return included, that are copied to save a jump.
const SHORT_RETURN: usize = 5;

pub struct Layout {
    pub order: Vec<Block>,
    /// The blocks at the top of hot innermost loops.
    pub is_aligned: SecondaryMap<Block, bool>,
}

/// Leaves the blocks' lists of predecessors out of date.
pub fn lay_out(func: &mut Function) -> Layout {
    copy_returns(func);
    bypass_jumps(func);
    let mut is_reached = SecondaryMap::new();
    let mut pending = vec![Function::ENTRY];
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut is_reached[id], true) {
            pending.extend(&func.blocks[id].successors);
        }
    }
    let mut order: Vec<Block> = func.blocks.keys().filter(|&id| is_reached[id]).collect();

    let mut is_aligned = SecondaryMap::new();
    let mut start = 0;
    while let Some(&header) = order.get(start) {
        let length = innermost_loop_length(func, &order[start..]);
        if length > 0 {
            let body = &mut order[start..start + length];
            turn(func, header, body);
            is_aligned[body[0]] = true;
        }
        start += length.max(1);
    }
    Layout { order, is_aligned }
}

fn copy_returns(func: &mut Function) {
    for id in func.blocks.keys().rev() {
        let block = &func.blocks[id];
        let Some(&target) =
            block.successors.first().filter(|_| block.ends_in_jump() && block.insts.len() > 1)
        else {
            continue;
        };
        let tail = &func.blocks[target].insts;
        if tail.len() <= SHORT_RETURN && matches!(tail.last().map(|last| &last.op), Some(Op::Return)) {
            let tail = tail.clone();
            let block = &mut func.blocks[id];
            block.insts.pop();
            block.insts.extend(tail);
            block.successors.clear();
        }
    }
}

fn bypass_jumps(func: &mut Function) {
    for id in func.blocks.keys().rev() {
        for index in 0..func.blocks[id].successors.len() {
            let mut target = func.blocks[id].successors[index];
            // Headers stay, so even an endless loop of jumps ends this search.
            while let block = &func.blocks[target]
                && block.insts.len() == 1
                && block.ends_in_jump()
                && !block.is_loop_header
            {
                target = block.successors[0];
            }
            func.blocks[id].successors[index] = target;
        }
    }
}

/// How many of `blocks` make up the hot innermost loop that the first one heads; 0 if it heads none.
fn innermost_loop_length(func: &Function, blocks: &[Block]) -> usize {
    let header = &func.blocks[blocks[0]];
    if !header.is_loop_header || header.cold {
        return 0;
    }
    let rest = blocks[1..].iter().map(|&id| &func.blocks[id]);
    let body = rest
        .take_while(|block| block.loop_depth == header.loop_depth && !block.is_loop_header && !block.cold);
    let leads_back = |id: &Block| func.blocks[*id].successors.contains(&blocks[0]);
    blocks[..=body.count()].iter().rposition(leads_back).map_or(0, |last| last + 1)
}

/// If the loop ends with a jump to its head, moves its last exit test to the end. The jump then
/// falls through, and the test goes round again.
fn turn(func: &Function, header: Block, body: &mut [Block]) {
    let last = body[body.len() - 1];
    if !func.blocks[last].ends_in_jump() {
        return;
    }
    let is_exit_test = |pair: &[Block]| {
        let targets = &func.blocks[pair[0]].successors;
        let leaves = |&target: &Block| !(header..=last).contains(&target) && !func.blocks[target].cold;
        targets.len() == 2 && targets.contains(&pair[1]) && targets.iter().any(leaves)
    };
    if let Some(test) = body.windows(2).rposition(is_exit_test) {
        body.rotate_left(test + 1);
    }
}
