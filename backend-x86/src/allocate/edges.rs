//! The state at the start of a block, and the moves that bring it about.

use smallvec::SmallVec;

use super::Allocator;
use super::liveness::CALL;
use super::state::State;
use crate::convention::registers_for;
use crate::machine::{Block, BlockData, Class, Loc, Move, Reg, RegSet};

/// A block that runs in this share of a loop's turns is taken to run in all.
const USUAL_SHARE: f32 = 0.4;

/// What the head of a loop should have done with a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Regret {
    LeaveInSlot,
    SaveBefore,
}

/// A value that may start a block in a register.
struct Candidate {
    value: Reg,
    distance: u32,
    /// Where the leading predecessor has it.
    reg: Option<Reg>,
    dirty: bool,
    is_param: bool,
}

impl Allocator<'_> {
    pub(super) fn entry_state(&mut self, id: Block) -> State {
        let block = &self.func.blocks[id];
        // Cold predecessors of a hot block come later, and so have no say.
        let earlier: SmallVec<[Block; 4]> =
            block.predecessors.iter().copied().filter(|&source| source < id).collect();
        let leader = earlier.iter().copied().max_by_key(|&source| self.blocks[source].exit.occupied.len());
        let Some(leader) = leader.filter(|_| self.keep_in_registers) else { return State::default() };
        if !self.func.blocks[leader].ends_in_jump() {
            let mut state = self.blocks[leader].exit.clone();
            let dead = state.holding(|value| self.liveness.distance(id, value).is_none());
            dead.iter().for_each(|reg| state.release(reg));
            return state;
        }

        let state = self.seat(self.candidates(id, leader, &earlier), block.is_loop_header);
        for (reg, value) in state.contents() {
            if block.is_loop_header || self.liveness.is_param(id, value) {
                self.hints.resettle(value, reg);
            }
        }
        if block.is_loop_header {
            self.hints.reserved = state.occupied;
        }
        state
    }

    /// Gives registers to the candidates that are needed soonest.
    fn seat(&self, mut candidates: Vec<Candidate>, is_loop_header: bool) -> State {
        candidates.sort_by_key(|candidate| candidate.distance);
        let (mut words, mut floats) = (0, 0);
        candidates.retain(|candidate| {
            let class = self.func.regs[candidate.value].class;
            let seated = if class == Class::Word { &mut words } else { &mut floats };
            *seated += 1;
            *seated <= registers_for(class).len()
        });

        // A value keeps the register it has, unless that would be bad for the loop.
        let (mut state, mut homeless) = (State::default(), Vec::new());
        candidates.sort_by_key(|candidate| candidate.is_param);
        for Candidate { value, reg, dirty, .. } in candidates {
            let barred = if is_loop_header { self.hints.unsafe_for[value] } else { RegSet::EMPTY };
            match reg.filter(|&reg| !(state.occupied | barred).contains(reg)) {
                Some(reg) => state.assign(reg, value, dirty),
                None => homeless.push((value, dirty)),
            }
        }
        for (value, dirty) in homeless {
            let free = registers_for(self.func.regs[value].class) - state.occupied;
            let reg = self.hints.choose(value, free, RegSet::EMPTY).expect("there are enough registers");
            state.assign(reg, value, dirty);
        }
        state
    }

    /// The values that deserve a register at the start of a block: at the head of a loop, whatever
    /// it uses soon; elsewhere, what costs no load or is about to need one anyway.
    fn candidates(&self, id: Block, leader: Block, earlier: &[Block]) -> Vec<Candidate> {
        let block = &self.func.blocks[id];
        let exits = || earlier.iter().map(|&source| &self.blocks[source].exit);
        let mut candidates = Vec::new();
        for &(value, distance) in self.liveness.live_in(id) {
            let reg = self.blocks[leader].exit.find(value);
            if self.liveness.is_param(id, value) || (reg.is_none() && !block.is_loop_header) {
                continue;
            }
            let is_worth_a_load =
                distance < CALL && (block.is_loop_header || self.func.constant(value).is_none());
            if is_worth_a_load || exits().all(|exit| exit.find(value).is_some()) {
                let is_saved = self.regrets.get(&(id, value)) == Some(&Regret::SaveBefore);
                let dirty = !is_saved && exits().any(|exit| exit.is_unsaved(value));
                candidates.push(Candidate { value, distance, reg, dirty, is_param: false });
            }
        }
        for (index, &value) in block.params.iter().enumerate() {
            let Some(distance) = self.liveness.distance(id, value) else { continue };
            let passed = |source: Block| {
                self.blocks[source].exit.loc(self.func, self.func.blocks[source].arguments[index])
            };
            let is_at_hand = earlier.iter().any(|&source| !matches!(passed(source), Loc::Slot(_)));
            if is_at_hand || (block.is_loop_header && distance < CALL) {
                let reg = if let Loc::Reg(reg) = passed(leader) { Some(reg) } else { None };
                candidates.push(Candidate { value, distance, reg, dirty: true, is_param: true });
            }
        }
        candidates.retain(|candidate| self.regrets.get(&(id, candidate.value)) != Some(&Regret::LeaveInSlot));
        candidates
    }

    pub(super) fn edge_moves(&mut self, from: Block, to: Block) -> Vec<Move> {
        let (func, liveness) = (self.func, self.liveness);
        let (exit, entry) = (&self.blocks[from].exit, &self.blocks[to].entry);
        let mut moves = Vec::new();
        let mut transfer = |value: Reg, to| {
            moves.push(Move { to, from: exit.loc(func, value), class: func.regs[value].class });
        };
        for (&param, &argument) in func.blocks[to].params.iter().zip(&func.blocks[from].arguments) {
            if liveness.distance(to, param).is_some() || liveness.resident.contains(param) {
                transfer(argument, entry.loc(func, param));
            }
        }
        for (reg, value) in entry.contents().filter(|&(_, value)| !liveness.is_param(to, value)) {
            if exit.holder(reg) != value {
                transfer(value, Loc::Reg(reg));
            }
        }
        for value in exit.dirty.iter().map(|reg| exit.holder(reg)) {
            if liveness.distance(to, value).is_some()
                && !liveness.is_param(to, value)
                && !entry.is_unsaved(value)
            {
                transfer(value, Loc::Slot(value));
                self.stores.insert((value, from));
            }
        }
        moves
    }

    /// Compares what each loop's head put in registers with what the body left there.
    pub(super) fn review_loops(&mut self) {
        for (id, header) in self.func.blocks.iter().filter(|(_, block)| block.is_loop_header) {
            let is_latch = |&source: &Block| source >= id && self.func.blocks[source].cold == header.cold;
            let latches = || header.predecessors.iter().copied().filter(is_latch);
            let Some(last) = latches().max() else { continue };
            let entry = &self.blocks[id].entry;
            for (reg, value) in entry.contents() {
                let index = header.params.iter().position(|&param| param == value);
                let survives = |latch: Block| {
                    let argument = index.map(|index| self.func.blocks[latch].arguments[index]);
                    let loc = self.blocks[latch].exit.loc(self.func, argument.unwrap_or(value));
                    matches!((loc, argument), (Loc::Reg(_), _) | (Loc::Constant(_), Some(_)))
                };
                let is_used = self.liveness.distance(id, value).is_some_and(|distance| distance < CALL);
                let is_stored = || self.stores.range((value, id)..=(value, last)).next().is_some();
                let is_usual = |block: &BlockData| {
                    self.func.constant(value).is_some()
                        || (block.loop_depth == header.loop_depth && block.share >= USUAL_SHARE)
                };
                let mut evictions = self.crowded_out.range((value, id)..=(value, last));
                let is_crowded_out =
                    index.is_none() && evictions.any(|&(_, block)| is_usual(&self.func.blocks[block]));
                let stays = if is_used { latches().any(survives) } else { latches().all(survives) };
                let regret = if is_crowded_out || !stays {
                    Regret::LeaveInSlot
                } else if index.is_none() && entry.dirty.contains(reg) && is_stored() {
                    Regret::SaveBefore
                } else {
                    continue;
                };
                self.regrets.insert((id, value), regret);
                self.should_repeat = true;
            }
        }
    }
}
