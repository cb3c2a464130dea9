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
use crate::machine::{Block, BlockData, Function, Inst, Op, Reg, RegData, Role};

/// The length of a call that no register survives.
pub const CALL: u32 = 1 << 10;
/// The distance to a use that is rare, or that needs no register.
pub const FAR: u32 = 1 << 16;
const FURTHEST: u32 = 1 << 30;

/// A value may become resident once it spans this many blocks, or calls that may collect.
const LONG_SPAN: usize = 32;
/// How many live values make a crowd.
const CROWD: usize = 96;

pub struct Liveness {
    /// Sorted by register, and with the block's own parameters.
    live_in: SecondaryMap<Block, Vec<(Reg, u32)>>,
    /// The block of each parameter.
    owner: SecondaryMap<Reg, Option<Block>>,
    /// How many loops surround each definition.
    depths: SecondaryMap<Reg, u32>,
    pub resident: EntitySet<Reg>,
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
        let mut owner = SecondaryMap::new();
        let mut defined_in = SecondaryMap::with_capacity(func.regs.len());
        let mut last_used_in = SecondaryMap::with_capacity(func.regs.len());
        let mut depths = SecondaryMap::with_capacity(func.regs.len());
        let mut lengths = SecondaryMap::with_capacity(func.blocks.len());
        let mut uses: Vec<(Reg, u32, Block)> = Vec::new();
        for (id, block) in &func.blocks {
            block
                .params
                .iter()
                .for_each(|&param| (owner[param], depths[param]) = (Some(id), block.loop_depth));
            let mut clock = 0;
            for inst in &block.insts {
                for_each_use(&func.regs, block, inst, |reg, distance| {
                    let is_local = defined_in[reg] == Some(id)
                        || (func.constant(reg).is_some() && block.loop_depth == 0);
                    if !is_local && last_used_in[reg] != Some(id) {
                        uses.push((reg, clock + distance, id));
                        last_used_in[reg] = (distance == 0).then_some(id);
                    }
                });
                inst.definitions()
                    .for_each(|reg| (defined_in[reg], depths[reg]) = (Some(id), block.loop_depth));
                clock = (clock + length(inst)).min(FURTHEST);
            }
            lengths[id] = clock;
        }
        uses.sort_unstable();

        let mut liveness =
            Liveness { live_in: SecondaryMap::new(), owner, depths, resident: EntitySet::new() };
        let mut pending = BinaryHeap::new();
        let mut reached = Vec::new();
        // Counts the values that became resident too, since they took as long to trace.
        let mut visits = SecondaryMap::<Block, usize>::new();
        for uses in uses.chunk_by(|a, b| a.0 == b.0) {
            let reg = uses[0].0;
            pending.extend(uses.iter().map(|&(_, distance, block)| Reverse((distance, block))));
            while let Some(Reverse((distance, id))) =
                pending.pop().filter(|_| !liveness.resident.contains(reg))
            {
                let (live, block) = (&mut liveness.live_in[id], &func.blocks[id]);
                if live.last().is_some_and(|&(last, _)| last == reg) {
                    continue;
                }
                visits[id] += 1;
                if visits[id] > CROWD && reached.len() >= LONG_SPAN && func.regs[reg].role != Role::Payload {
                    reached.iter().for_each(|&block| _ = liveness.live_in[block].pop());
                    liveness.make_resident(func, reg);
                    continue;
                }
                live.push((reg, distance));
                reached.push(id);
                for &source in block.predecessors.iter().filter(|_| liveness.owner[reg] != Some(id)) {
                    // A constant is alive only in the loops that use it.
                    let enters_loop =
                        (block.is_loop_header && source < id) || func.blocks[source].loop_depth == 0;
                    if defined_in[reg] != Some(source) && !(enters_loop && func.constant(reg).is_some()) {
                        let further = distance + edge_length(&func.blocks[source], block) + lengths[source];
                        pending.push(Reverse((further.min(FURTHEST), source)));
                    }
                }
            }
            pending.clear();
            reached.clear();
        }
        liveness.thin_out_long_blocks(func);
        liveness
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

    pub fn depth_of_definition(&self, reg: Reg) -> u32 {
        self.depths[reg]
    }

    pub fn is_param(&self, block: Block, reg: Reg) -> bool {
        self.owner[reg] == Some(block)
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
