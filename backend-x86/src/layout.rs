//! The final order of the blocks, chosen so that hot paths take few jumps.
//!
//! Blocks keep the order of selection, with four changes: blocks that only jump are bypassed, an
//! unlikely detour is moved out of the way, a loop is turned so that it ends with a test, and a jump
//! to a short ending becomes a copy of it.

use cranelift_entity::SecondaryMap;

use crate::machine::{Block, BlockData, Function, Op};

/// The most instructions that are copied to save a jump.
const SHORT_TAIL: usize = 6;

pub struct Layout {
    pub order: Vec<Block>,
    /// What the address of the top of each hot innermost loop is a multiple of.
    pub alignments: SecondaryMap<Block, Option<u32>>,
}

/// Leaves the blocks' lists of predecessors out of date.
pub fn lay_out(func: &mut Function) -> Layout {
    bypass_jumps(func);
    let mut order = reachable(func, func.blocks.keys());

    let is_detour = |block: &BlockData| block.is_unlikely && block.ends_in_jump();
    order.sort_by_key(|&id| (func.blocks[id].cold, is_detour(&func.blocks[id])));

    let mut alignments = SecondaryMap::new();
    let mut start = 0;
    while let Some(&header) = order.get(start) {
        let length = innermost_loop_length(func, &order[start..]);
        if length > 0 {
            let body = &mut order[start..start + length];
            turn(func, header, body);
            alignments[body[0]] = Some(alignment(body.iter().map(|&id| func.blocks[id].insts.len()).sum()));
        }
        start += length.max(1);
    }
    // A debugger would stop at only one copy of a line.
    if func.record.is_none() {
        for (position, &id) in order.iter().enumerate().rev() {
            copy_tail(func, id, order.get(position + 1).copied());
        }
    }
    Layout { order: reachable(func, order.into_iter()), alignments }
}

/// Those of `blocks` that control can reach.
fn reachable(func: &Function, blocks: impl Iterator<Item = Block>) -> Vec<Block> {
    let is_reached = func.spread(&[Function::ENTRY], |block| &block.successors);
    blocks.filter(|&id| is_reached[id]).collect()
}

/// A loop of so many instructions, of about four bytes each, should span few cache lines.
fn alignment(instructions: usize) -> u32 {
    match instructions {
        0..=7 => 32,
        8..=16 => 64,
        _ => 16,
    }
}

/// Replaces a jump with the short block that it leads to, if that returns or goes round a loop.
fn copy_tail(func: &mut Function, id: Block, next: Option<Block>) {
    let block = &func.blocks[id];
    let Some(&target) = block.successors.first().filter(|_| block.ends_in_jump() && !block.cold) else {
        return;
    };
    let tail = &func.blocks[target];
    let is_worthwhile = match tail.insts.last().map(|last| &last.op) {
        Some(Op::Return) => true,
        Some(Op::Branch(_)) => {
            tail.successors.iter().any(|&header| header <= id && func.blocks[header].is_loop_header)
        }
        _ => false,
    };
    if is_worthwhile && next != Some(target) && tail.insts.len() <= SHORT_TAIL {
        let (insts, successors) = (tail.insts.clone(), tail.successors.clone());
        let block = &mut func.blocks[id];
        block.insts.pop();
        block.insts.extend(insts);
        block.successors = successors;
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
