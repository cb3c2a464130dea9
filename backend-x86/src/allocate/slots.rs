//! Stack-slot allocation.
//!
//! Only values that the code reads or writes in memory get a slot: 8 bytes for a word, 16 for a
//! tagged pair and 32 for a vector. Values of one size share a slot if their lifetimes do not
//! overlap. A block parameter tries to share with its arguments, which saves copying between them.

use std::collections::BTreeMap;

use cranelift_entity::{EntitySet, SecondaryMap};
use smallvec::SmallVec;

use super::Allocated;
use super::liveness::{self, Liveness};
use crate::machine::{Address, Base, Block, Class, Function, Held, Inst, Loc, Move, Op, Operand, Reg, Role};

/// How many of the latest slots a value tries before it takes a new one.
const ATTEMPTS: usize = 48;

/// Stretches of the code, each from its first position to its last, in order.
type Lifetime = SmallVec<[(u32, u32); 2]>;

#[derive(Default)]
pub struct Slots {
    offsets: SecondaryMap<Reg, u32>,
    /// The slots of the resident values that may point.
    resident_roots: Vec<Held>,
    pub frame_size: u32,
    pub count: usize,
}

struct Slot {
    offset: u32,
    /// The lifetimes of its values.
    busy: BTreeMap<u32, u32>,
}

impl Slot {
    fn try_to_hold(&mut self, lifetime: &Lifetime) -> bool {
        let overlaps = |&(first, last): &(u32, u32)| {
            self.busy.range(..=last).next_back().is_some_and(|(_, &end)| end >= first)
        };
        let fits = !lifetime.iter().any(overlaps);
        if fits {
            self.busy.extend(lifetime.iter().copied());
        }
        fits
    }
}

/// The register that stands for the slot of `value`: a pair goes by its tag.
fn owner(func: &Function, value: Reg) -> Reg {
    if func.regs[value].role == Role::Payload { value.tag() } else { value }
}

fn size(func: &Function, owner: Reg) -> u32 {
    match func.regs[owner].class {
        _ if func.regs[owner].role == Role::Tag => 16,
        Class::Word | Class::Float => 8,
        Class::Vector128 | Class::Vector256 => 32,
        Class::Vector512 => 64,
    }
}

/// For each value, those that it is copied to or from while both are in their slots.
type Partners = SecondaryMap<Reg, SmallVec<[Reg; 2]>>;

pub(super) fn assign(func: &Function, liveness: &Liveness, blocks: &SecondaryMap<Block, Allocated>) -> Slots {
    let (mut unplaced, partners) = stored_values(func, blocks);
    let (resident, shared): (Vec<Reg>, Vec<Reg>) =
        unplaced.iter().partition(|&value| liveness.resident.contains(value));
    let mut slots = Slots::default();
    slots.place_residents(func, &resident);
    resident.iter().for_each(|&value| _ = unplaced.remove(value));
    if shared.is_empty() {
        return slots;
    }

    let lifetimes = lifetimes(func, liveness, &unplaced);
    let mut by_size = BTreeMap::<u32, Vec<Slot>>::new();
    for value in shared {
        if !unplaced.remove(value) {
            continue;
        }
        let bytes = size(func, value);
        let slot = slots.first_fit(by_size.entry(bytes).or_default(), bytes, &lifetimes[value]);
        let mut members = vec![value];
        while let Some(member) = members.pop() {
            slots.place(func, member, slot.offset);
            for &partner in partners[member].iter().filter(|&&partner| size(func, partner) == bytes) {
                if unplaced.contains(partner) && slot.try_to_hold(&lifetimes[partner]) {
                    unplaced.remove(partner);
                    members.push(partner);
                }
            }
        }
    }
    slots
}

/// The values that need a slot. Whatever is read from one was put there by a move.
fn stored_values(func: &Function, blocks: &SecondaryMap<Block, Allocated>) -> (EntitySet<Reg>, Partners) {
    let (mut stored, mut partners) = (EntitySet::new(), Partners::new());
    for block in blocks.values() {
        for step in block.code.iter().filter_map(Inst::as_move).chain(&block.moves) {
            let Loc::Slot(to) = step.to else { continue };
            stored.insert(owner(func, to));
            if let Loc::Slot(from) = step.from {
                partners[owner(func, to)].push(owner(func, from));
                partners[owner(func, from)].push(owner(func, to));
            }
        }
    }
    (stored, partners)
}

/// The lifetime of each of `values`. An instruction reads at one position and writes at the next.
fn lifetimes(func: &Function, liveness: &Liveness, values: &EntitySet<Reg>) -> SecondaryMap<Reg, Lifetime> {
    let mut lifetimes = SecondaryMap::<Reg, Lifetime>::new();
    let mut note = |value: Reg, position: u32, starts: bool| {
        if values.contains(value) {
            match lifetimes[value].last_mut() {
                Some((_, last)) if !starts || *last + 1 == position => *last = position,
                _ => lifetimes[value].push((position, position)),
            }
        }
    };
    let mut position = 0;
    for (id, block) in &func.blocks {
        position += 1;
        liveness.live_in(id).iter().for_each(|&(value, _)| note(value, position, true));
        for inst in &block.insts {
            liveness::for_each_use(&func.regs, block, inst, |value, _| note(value, position, false));
            position += 1;
            inst.definitions().for_each(|value| note(value, position, true));
        }
        liveness.live_out(func, id).for_each(|(value, _)| note(value, position, false));
    }
    lifetimes
}

impl Slots {
    /// Books `lifetime` in one of `existing`, which gains a slot if need be.
    fn first_fit<'a>(
        &mut self,
        existing: &'a mut Vec<Slot>,
        bytes: u32,
        lifetime: &Lifetime,
    ) -> &'a mut Slot {
        let mut recent = existing.len().saturating_sub(ATTEMPTS)..existing.len();
        match recent.find(|&index| existing[index].try_to_hold(lifetime)) {
            Some(index) => &mut existing[index],
            None => {
                existing.push_mut(Slot { offset: self.grow(bytes), busy: lifetime.iter().copied().collect() })
            }
        }
    }

    fn grow(&mut self, bytes: u32) -> u32 {
        self.count += 1;
        self.frame_size += bytes;
        self.frame_size - bytes
    }

    fn place(&mut self, func: &Function, owner: Reg, offset: u32) {
        self.offsets[owner] = offset;
        if func.regs[owner].role == Role::Tag {
            self.offsets[owner.payload()] = offset + 8;
        }
    }

    /// Keeps those of one role together, so that a site can name all their slots at once.
    fn place_residents(&mut self, func: &Function, residents: &[Reg]) {
        for role in [Role::Pointer, Role::Tag, Role::Plain] {
            let (first, mut count) = (self.frame_size, 0);
            for &value in residents.iter().filter(|&&value| func.regs[value].role == role) {
                let offset = self.grow(size(func, value));
                self.place(func, value, offset);
                count += 1;
            }
            if count > 0 && role != Role::Plain {
                self.resident_roots.push(Held::Run { offset: first, count, tagged: role == Role::Tag });
            }
        }
    }

    /// The collector reads the residents' slots even before their values are defined.
    pub fn clear_resident_roots(&self) -> impl Iterator<Item = Inst> {
        let bytes = |run: &Held| match *run {
            Held::Run { count, tagged, .. } => count * if tagged { 16 } else { 8 },
            _ => 0,
        };
        let offsets = (0..self.resident_roots.iter().map(bytes).sum()).step_by(8);
        offsets
            .map(|offset| Move { to: Loc::Stack(offset), from: Loc::Constant(0), class: Class::Word }.into())
    }

    pub fn rewrite_loc(&self, loc: &mut Loc) {
        if let Loc::Slot(value) = *loc {
            *loc = Loc::Stack(self.offsets[value]);
        }
    }

    pub fn rewrite_move(&self, step: &mut Move) {
        self.rewrite_loc(&mut step.to);
        self.rewrite_loc(&mut step.from);
    }

    /// Replaces the slots of values with offsets from `rsp`.
    pub fn rewrite(&self, inst: &mut Inst) {
        if let Op::Move(step) = &mut inst.op {
            self.rewrite_move(step);
        }
        for operand in &mut inst.operands {
            if let Operand::Mem(Address { base: Base::Slot(value), .. }) = *operand {
                *operand = Address::at(Reg::RSP, self.offsets[value] as i32).into();
            }
        }
        let may_collect = inst.may_collect();
        if let Some(extra) = &mut inst.extra {
            extra.held.iter_mut().flat_map(Held::locs_mut).for_each(|loc| self.rewrite_loc(loc));
            extra.held.extend(self.resident_roots.iter().filter(|_| may_collect));
        }
    }
}
