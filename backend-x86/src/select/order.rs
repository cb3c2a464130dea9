//! Puts a function's blocks in order, and gives each critical edge a block of its own.

use cranelift_entity::{EntitySet, SecondaryMap};
use pjuliac_ir::{self as ir, Cfg, Loop, Loops, Terminator};

use super::guess;
use crate::machine::{Block, BlockData, Function};

/// What a machine block stands for.
#[derive(Clone, Copy)]
pub enum Origin {
    Block(ir::Block),
    /// The edge at this place in that block's terminator.
    Edge(ir::Block, usize),
}

/// Adds empty blocks to `machine`, linked as in `func`, and returns the origin of each.
pub fn build_blocks(func: &ir::Function, loops: &Loops, cfg: &Cfg, machine: &mut Function) -> Vec<Origin> {
    let failing = ir::failing_blocks(func, cfg.order());
    let hot = guess::hot_blocks(func, cfg, &failing);
    let wide = wide_blocks(func, cfg);
    let mut order = with_loops_together(cfg, loops);
    order.sort_by_key(|&block| !hot[block]);
    let origins = with_edges(func, cfg, &order);

    let mut block_of = SecondaryMap::with_default(Function::ENTRY);
    for &origin in &origins {
        let id = machine.blocks.next_key();
        let (from, to) = match origin {
            Origin::Block(block) => {
                block_of[block] = id;
                (block, block)
            }
            Origin::Edge(block, index) => (block, func[block].terminator.edges()[index].target),
        };
        let enters_loop = loops.is_header(to) && !cfg.is_back_edge(from, to);
        machine.blocks.push(BlockData {
            loop_depth: loops.depth(to) - u32::from(enters_loop),
            is_loop_header: matches!(origin, Origin::Block(block) if loops.is_header(block)),
            is_wide: wide.contains(from) || wide.contains(to),
            is_failing: failing.contains(to),
            cold: !hot[from] || !hot[to],
            ..BlockData::default()
        });
    }
    for &block in &order {
        let targets = func[block].terminator.edges().iter().map(|edge| block_of[edge.target]);
        machine.blocks[block_of[block]].successors = targets.collect();
    }
    for (id, &origin) in machine.blocks.keys().zip(&origins) {
        if let Origin::Edge(block, index) = origin {
            let target = std::mem::replace(&mut machine.blocks[block_of[block]].successors[index], id);
            machine.blocks[id].successors.push(target);
        }
    }
    for id in machine.blocks.keys() {
        for index in 0..machine.blocks[id].successors.len() {
            let successor: Block = machine.blocks[id].successors[index];
            machine.blocks[successor].predecessors.push(id);
        }
    }
    guess::estimate_shares(func, &origins, machine);
    origins
}

/// The blocks that control reaches only after a test for wide vectors has passed.
fn wide_blocks(func: &ir::Function, cfg: &Cfg) -> EntitySet<ir::Block> {
    let mut wide = EntitySet::new();
    for &block in &cfg.order()[1..] {
        let is_wide = |(source, index): (ir::Block, usize)| {
            let passes = matches!(func[source].terminator, Terminator::Branch(test, _)
                if index == 0 && matches!(func[test].op, ir::Op::HasWideVectors | ir::Op::HasWidestVectors));
            passes || wide.contains(source) || cfg.is_back_edge(source, block)
        };
        if cfg.incoming(block).all(is_wide) {
            wide.insert(block);
        }
    }
    wide
}

/// Reverse postorder, but with each loop's blocks gathered behind its header.
fn with_loops_together(cfg: &Cfg, loops: &Loops) -> Vec<ir::Block> {
    // A header is listed in the loop around its own, where it stands for the whole loop.
    let mut outermost = Vec::new();
    let mut members = SecondaryMap::<Loop, Vec<ir::Block>>::new();
    for &block in cfg.order() {
        let own = loops.innermost(block);
        let around = if loops.is_header(block) { own.and_then(|id| loops.all[id].parent) } else { own };
        around.map_or(&mut outermost, |id| &mut members[id]).push(block);
    }
    let mut order = Vec::with_capacity(cfg.order().len());
    let mut pending = outermost;
    pending.reverse();
    while let Some(block) = pending.pop() {
        order.push(block);
        if let Some(id) = loops.innermost(block).filter(|_| loops.is_header(block)) {
            pending.extend(members[id].iter().rev());
        }
    }
    order
}

/// Places the block of a forward edge just before its target, and that of a backward edge just
/// after its source.
fn with_edges(func: &ir::Function, cfg: &Cfg, order: &[ir::Block]) -> Vec<Origin> {
    let mut placed = SecondaryMap::<ir::Block, bool>::new();
    let mut waiting = SecondaryMap::<ir::Block, Vec<Origin>>::new();
    let mut origins = Vec::with_capacity(order.len() * 3 / 2);
    for &block in order {
        origins.append(&mut waiting[block]);
        origins.push(Origin::Block(block));
        placed[block] = true;
        if matches!(func[block].terminator, Terminator::Jump(_)) {
            continue;
        }
        for (index, edge) in func[block].terminator.edges().iter().enumerate() {
            if !edge.args.is_empty() || cfg.only_incoming(edge.target).is_none() {
                let list = if placed[edge.target] { &mut origins } else { &mut waiting[edge.target] };
                list.push(Origin::Edge(block, index));
            }
        }
    }
    origins
}
