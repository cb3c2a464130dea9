//! Which values are alive at the start of each block, and how soon each is next used.
//!
//! Distances count instructions. A call that clobbers every register counts for much more, and
//! leaving a loop or entering cold code for more still, so that one number says which value least
//! deserves a register. Each value is traced backwards from its uses, nearest first.
//!
//! The sets would be quadratic in a huge function with many long-lived values. So a value that
//! spans many blocks or calls and meets a crowd becomes *resident*: it gets a slot of its own, which is
//! always up to date, and is not traced.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cranelift_entity::{EntitySet, PrimaryMap, SecondaryMap};
use rustc_hash::FxHashMap;

use crate::convention::ALLOCATABLE;
use crate::machine::{Block, BlockData, Function, Inst, Loc, Op, Reg, RegData, Role};

/// The length of a call that no register survives.
pub const CALL: u32 = 1 << 10;
/// The distance to a use that is rare, or that needs no register.
pub const FAR: u32 = 1 << 16;
const FURTHEST: u32 = 1 << 30;

/// A value may become resident once it spans this many blocks, or calls that may collect.
const LONG_SPAN: usize = 32;
/// How many live values make a crowd.
const CROWD: usize = 96;

#[derive(Default)]
pub struct Liveness {
    /// Sorted by register, and with the block's own parameters.
    live_in: SecondaryMap<Block, Vec<(Reg, u32)>>,
    definitions: SecondaryMap<Reg, Definition>,
    /// How far it is through each block.
    lengths: SecondaryMap<Block, u32>,
    pub resident: EntitySet<Reg>,
}

#[derive(Clone, Copy, Default)]
struct Definition {
    /// A constant has none.
    block: Option<Block>,
    is_param: bool,
}

/// A value that a block needs from outside, and how far into the block.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Use {
    reg: Reg,
    distance: u32,
    block: Block,
}

pub fn length(inst: &Inst) -> u32 {
    if inst.clobbers() == ALLOCATABLE { CALL } else { 1 }
}

/// Calls `visit` on each virtual register that `inst` in `block` needs, with a distance to add.
/// A constant counts only where it would save an instruction by being in a register already.
pub fn for_each_use(
    regs: &PrimaryMap<Reg, RegData>,
    block: &BlockData,
    inst: &Inst,
    mut visit: impl FnMut(Reg, u32),
) {
    let mut used = |reg: Reg, distance, wants_register: bool| match regs[reg].role {
        _ if !reg.is_virtual() => {}
        Role::Constant(_) if !wants_register => {}
        Role::Payload => {
            visit(reg, distance);
            visit(reg.tag(), FAR);
        }
        _ => visit(reg, distance),
    };
    for (index, operand) in inst.operands.iter().enumerate() {
        operand.regs().for_each(|reg| used(reg, 0, index > 0 || !inst.sharing.is_tied()));
    }
    if inst.extra.is_some() {
        inst.inputs().iter().for_each(|&(reg, _)| used(reg, 0, false));
        inst.for_each_observed(|reg| used(reg, FAR, false));
    }
    if let Op::Jump = inst.op {
        block.arguments.iter().for_each(|&reg| used(reg, 0, false));
    }
}

fn edge_length(from: &BlockData, to: &BlockData) -> u32 {
    if to.loop_depth < from.loop_depth || (to.cold && !from.cold) { FAR } else { 0 }
}

impl Liveness {
    pub fn new(func: &Function) -> Liveness {
        let mut liveness = Liveness::default();
        if let Some(Loc::Slot(record)) = func.record {
            liveness.make_resident(func, record);
        }
        let mut uses = liveness.scan(func);
        uses.sort_unstable();
        // How many values have been traced through each block, even if they then became resident.
        let mut visits = SecondaryMap::new();
        for uses in uses.chunk_by(|a, b| a.reg == b.reg) {
            if !liveness.resident.contains(uses[0].reg) {
                liveness.trace(func, uses, &mut visits);
            }
        }
        liveness.thin_out_long_blocks(func);
        liveness
    }

    /// Notes the definitions and the lengths, and returns the uses.
    fn scan(&mut self, func: &Function) -> Vec<Use> {
        let mut uses = Vec::new();
        let mut last_used_in = SecondaryMap::with_capacity(func.regs.len());
        for (id, block) in &func.blocks {
            for &param in &block.params {
                self.definitions[param] = Definition { block: Some(id), is_param: true };
            }
            let mut clock = 0;
            for inst in &block.insts {
                for_each_use(&func.regs, block, inst, |reg, distance| {
                    let is_local = match self.definitions[reg] {
                        Definition { block: None, .. } => block.loop_depth == 0,
                        Definition { block, is_param } => block == Some(id) && !is_param,
                    };
                    if !is_local && last_used_in[reg] != Some(id) {
                        uses.push(Use { reg, distance: clock + distance, block: id });
                        last_used_in[reg] = (distance == 0).then_some(id);
                    }
                });
                inst.definitions().for_each(|reg| self.definitions[reg].block = Some(id));
                clock = (clock + length(inst)).min(FURTHEST);
            }
            self.lengths[id] = clock;
        }
        uses
    }

    /// Follows one value back from its uses to its definition, by Dijkstra's algorithm.
    fn trace(&mut self, func: &Function, uses: &[Use], visits: &mut SecondaryMap<Block, usize>) {
        let mut pending: BinaryHeap<_> = uses.iter().copied().map(Reverse).collect();
        let mut reached = Vec::new();
        while let Some(Reverse(Use { reg, distance, block: id })) = pending.pop() {
            if self.live_in[id].last().is_some_and(|&(last, _)| last == reg) {
                continue;
            }
            visits[id] += 1;
            if visits[id] > CROWD && reached.len() >= LONG_SPAN && func.regs[reg].role != Role::Payload {
                reached.iter().for_each(|&block| _ = self.live_in[block].pop());
                return self.make_resident(func, reg);
            }
            self.live_in[id].push((reg, distance));
            reached.push(id);
            let (block, definition) = (&func.blocks[id], self.definitions[reg]);
            let goes_through = |&source: &Block| match definition.block {
                // A wide vector does not exist outside the code that has tested for it.
                None if func.regs[reg].class.is_wide() && block.is_wide && !func.blocks[source].is_wide => {
                    false
                }
                // A constant is alive only in the loops that use it.
                None => func.blocks[source].loop_depth > 0 && !(block.is_loop_header && source < id),
                Some(home) if definition.is_param => id != home,
                Some(home) => source != home,
            };
            for source in block.predecessors.iter().copied().filter(goes_through) {
                let further = distance + edge_length(&func.blocks[source], block) + self.lengths[source];
                pending.push(Reverse(Use { reg, distance: further.min(FURTHEST), block: source }));
            }
        }
    }

    /// Makes resident the roots that span many of a block's collections, if they are a crowd.
    fn thin_out_long_blocks(&mut self, func: &Function) {
        for (id, block) in &func.blocks {
            let total = block.insts.iter().filter(|inst| inst.may_collect()).count();
            if total < LONG_SPAN {
                continue;
            }
            // How many collections precede each value's definition, and its last use.
            let mut spans = FxHashMap::<Reg, (usize, usize)>::default();
            let mut count = 0;
            for inst in &block.insts {
                for_each_use(&func.regs, block, inst, |reg, _| spans.entry(reg).or_default().1 = count);
                count += usize::from(inst.may_collect());
                spans.extend(inst.definitions().map(|reg| (reg, (count, count))));
            }
            self.live_out(func, id).for_each(|(reg, _)| spans.entry(reg).or_default().1 = total);
            spans.retain(|&reg, &mut (first, last)| {
                matches!(func.regs[reg].role, Role::Pointer | Role::Tag) && last - first >= LONG_SPAN
            });
            if spans.len() >= CROWD {
                spans.into_keys().for_each(|reg| self.make_resident(func, reg));
            }
        }
        if !self.resident.is_empty() {
            self.live_in.values_mut().for_each(|live| live.retain(|&(reg, _)| !self.resident.contains(reg)));
        }
    }

    fn make_resident(&mut self, func: &Function, reg: Reg) {
        self.resident.insert(reg);
        if func.regs[reg].role == Role::Tag {
            self.resident.insert(reg.payload());
        }
    }

    pub fn live_in(&self, block: Block) -> &[(Reg, u32)] {
        &self.live_in[block]
    }

    /// How far from the start of `block` the next use of `reg` is, if it is alive there.
    pub fn distance(&self, block: Block, reg: Reg) -> Option<u32> {
        let live = self.live_in(block);
        live.binary_search_by_key(&reg, |&(reg, _)| reg).ok().map(|index| live[index].1)
    }

    pub fn defining_block(&self, reg: Reg) -> Option<Block> {
        self.definitions[reg].block
    }

    pub fn is_param(&self, block: Block, reg: Reg) -> bool {
        self.definitions[reg].is_param && self.defining_block(reg) == Some(block)
    }

    /// The values that outlive `block`, once for each successor that needs them.
    pub fn live_out(&self, func: &Function, block: Block) -> impl Iterator<Item = (Reg, u32)> {
        func.blocks[block].successors.iter().flat_map(move |&next| {
            let edge = edge_length(&func.blocks[block], &func.blocks[next]);
            let inherited = self.live_in(next).iter().filter(move |&&(reg, _)| !self.is_param(next, reg));
            inherited.map(move |&(reg, distance)| (reg, distance + edge))
        })
    }
}
