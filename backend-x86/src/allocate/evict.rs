//! Filling and emptying registers, and choosing which value to give up.

use super::Allocator;
use super::state::home;
use crate::machine::{Inst, Loc, Move, Reg, RegSet};

impl Allocator<'_> {
    /// One of `allowed` for `value`, emptied if need be.
    pub(super) fn vacate(&mut self, value: Reg, allowed: RegSet, handy: RegSet) -> Reg {
        // A value that the next call evicts anyway may as well go now.
        if let Some(&call) = self.calls.last()
            && let doomed = self.state.holding(|holder| self.next_use[holder] > call)
            && let Some(reg) = self.hints.preferred(value, allowed - (self.state.occupied - doomed))
        {
            self.evict(reg);
            return reg;
        }
        self.hints.choose(value, allowed - self.state.occupied, handy).unwrap_or_else(|| {
            let victim = self.victim(allowed);
            self.crowded_out.insert((self.state.holder(victim), self.block));
            self.evict(victim);
            victim
        })
    }

    pub(super) fn victim(&self, candidates: RegSet) -> Reg {
        candidates
            .iter()
            .max_by_key(|&reg| self.eviction_rank(reg))
            .expect("no instruction needs every register")
    }

    /// The value of highest rank is the one to evict: it is needed late, and is cheap to get back.
    pub(super) fn eviction_rank(&self, reg: Reg) -> u64 {
        let value = self.state.holder(reg);
        let distance = if self.is_live(value) { self.next_use[value] - self.clock } else { 0 };
        let is_carried = self.state.dirty.contains(reg) && self.is_defined_in_loop(value);
        let cheapness = match self.func.constant(value) {
            Some(_) => 8,
            None if is_carried => 1,
            None => 3,
        };
        u64::from(distance) * cheapness
    }

    /// Whether storing `value` cannot be moved out of the current loop.
    fn is_defined_in_loop(&self, value: Reg) -> bool {
        let depth = |block| self.func.blocks[block].loop_depth;
        self.liveness.defining_block(value).is_some_and(|home| depth(home) >= depth(self.block))
    }

    /// A constant that a call drives out is not worth bringing back before its next use.
    pub(super) fn drive_out(&mut self, reg: Reg) {
        let value = self.state.holder(reg);
        if self.func.constant(value).is_some() {
            self.crowded_out.insert((value, self.block));
        }
        self.evict(reg);
    }

    pub(super) fn evict(&mut self, reg: Reg) {
        if self.state.dirty.contains(reg) {
            self.save(reg);
        }
        self.state.release(reg);
    }

    pub(super) fn save(&mut self, reg: Reg) {
        let value = self.state.holder(reg);
        let class = self.func.regs[value].class;
        self.insert(Move { to: home(self.func, value), from: Loc::Reg(reg), class }.into());
        self.stores.insert((value, self.block));
        self.state.dirty -= reg;
    }

    pub(super) fn occupy(&mut self, reg: Reg, value: Reg, dirty: bool) {
        self.state.assign(reg, value, dirty);
        self.hints.settle(value, reg);
        self.clobbers |= reg;
    }

    pub(super) fn release_dead(&mut self, spared: RegSet) {
        let dead = self.state.holding(|value| !self.is_live(value));
        (dead - spared).iter().for_each(|reg| self.state.release(reg));
    }

    pub(super) fn copy_of(&self, value: Reg, to: Reg) -> Move {
        Move { to: Loc::Reg(to), from: self.state.loc(self.func, value), class: self.func.regs[value].class }
    }

    pub(super) fn insert(&mut self, inst: Inst) {
        self.code.push(Inst { site: self.context.site, keeps_flags: self.context.keeps_flags, ..inst });
    }
}
