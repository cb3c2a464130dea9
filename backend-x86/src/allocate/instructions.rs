//! Gives one instruction its registers, with the stores, loads and moves that this takes.

use iced_x86::Code;
use smallvec::SmallVec;

use super::liveness::{self, CALL};
use super::{Allocator, Context, parallel};
use crate::convention::registers_for;
use crate::machine::{Address, Base, Held, Inst, Loc, Move, Op, Operand, Reg, RegSet, Role, Sharing};

impl Allocator<'_> {
    pub(super) fn instruction(&mut self, original: &Inst) {
        let mut inst = original.clone();
        self.context = Context { site: inst.site, keeps_flags: inst.keeps_flags };
        let mut uses = 0;
        liveness::for_each_use(&self.func.regs, &self.func.blocks[self.block], original, |_, _| uses += 1);
        self.advance(uses);
        match inst.op {
            // The arguments stay where they are until the moves on the edge.
            Op::Jump => return self.code.push(inst),
            Op::Flush => self.state.occupied.iter().for_each(|reg| self.evict(reg)),
            Op::Allocate { .. }
            | Op::Barrier { .. }
            | Op::Call(_)
            | Op::X86(iced_x86::Code::VEX_Vzeroupper) => self.forget_vectors(),
            _ => {}
        }

        let fixed = self.place_inputs(original);
        self.choose_form(&mut inst);
        let read = self.place_operands(&mut inst, fixed);
        self.describe(&mut inst);
        inst.frees = read & self.state.holding(|value| !self.is_live(value));
        if let Some((result, width)) = inst.result {
            let reg = if inst.sharing.is_tied() {
                let first = inst.operands.remove(0).reg().expect("a tied operand is a register");
                self.place_tied(result, first, inst.sharing, fixed, read)
            } else {
                self.place_result(result, inst.sharing, fixed, read)
            };
            inst.result = Some((reg, width));
        }
        self.release_dead(RegSet::EMPTY);

        let result = original.result.zip(inst.result).map(|((value, _), (reg, _))| (value, reg));
        if !matches!(inst.op, Op::Constrain | Op::Flush) {
            self.code.push(inst);
        }
        self.advance(original.definitions().count());
        result.iter().chain(original.outputs()).for_each(|&(value, reg)| self.define(value, reg));
        self.calls.pop_if(|&mut time| time == self.clock);
        self.clock += liveness::length(original);
    }

    /// Only the low lane of a register outlasts a call.
    fn forget_vectors(&mut self) {
        let is_vector = |value: Reg| self.func.regs[value].class.is_vector();
        self.state.holding(is_vector).iter().for_each(|reg| self.evict(reg));
    }

    /// Clears the registers that the instruction overwrites, and fills those that it expects filled.
    /// Returns both sets.
    fn place_inputs(&mut self, inst: &Inst) -> RegSet {
        let mut overwritten = inst.outputs().iter().fold(inst.clobbers(), |set, &(_, reg)| set | reg);
        let fixed = inst.inputs().iter().fold(overwritten, |set, &(_, reg)| set | reg);
        if fixed.is_empty() {
            return fixed;
        }
        let mut moves = Vec::new();
        for &(value, reg) in inst.inputs().iter().filter(|&&(value, reg)| self.state.holder(reg) != value) {
            moves.push(self.copy_of(value, reg));
            overwritten |= reg;
        }
        self.clobbers |= overwritten;
        self.release_dead(self.operand_registers(inst));

        let mut threatened: SmallVec<[Reg; 32]> = (self.state.occupied & overwritten).iter().collect();
        threatened.sort_by_key(|&reg| self.eviction_rank(reg));
        let mut taken = fixed;
        for reg in threatened {
            let value = self.state.holder(reg);
            let shelters = registers_for(self.func.regs[value].class) - taken;
            if !shelters.is_empty()
                && self.func.blocks[self.block].loop_depth > 0
                && !self.func.blocks[self.block].cold
            {
                self.should_repeat |= !(overwritten - self.hints.unsafe_for[value]).is_empty();
                self.hints.unsafe_for[value] |= overwritten;
            }
            match self.shelter(reg, shelters) {
                Some(shelter) => {
                    moves.push(self.copy_of(value, shelter));
                    self.occupy(shelter, value, self.state.dirty.contains(reg));
                    self.state.release(reg);
                    taken |= shelter;
                }
                None => self.drive_out(reg),
            }
        }
        parallel::sequence(moves).into_iter().for_each(|step| self.insert(step));
        fixed
    }

    /// Empties one of `shelters` for the value in `reg`, if that is better than evicting it.
    fn shelter(&mut self, reg: Reg, shelters: RegSet) -> Option<Reg> {
        let value = self.state.holder(reg);
        let is_wanted_soon = !self.is_live(value) || self.next_use[value] - self.clock < CALL;
        if self.func.constant(value).is_some() || !(is_wanted_soon || self.state.dirty.contains(reg)) {
            return None;
        }
        self.hints.choose(value, shelters - self.state.occupied, RegSet::EMPTY).or_else(|| {
            let victim = self.victim(shelters | reg);
            (victim != reg).then(|| self.evict(victim)).map(|()| victim)
        })
    }

    /// Avoids a move by exchanging the operands, or by adding with `lea`, which overwrites neither.
    fn choose_form(&self, inst: &mut Inst) {
        let (Some((result, width)), &[Operand::Reg(first, _), second]) = (inst.result, &inst.operands[..])
        else {
            return;
        };
        let in_register = |value: Reg| value.is_virtual() && self.state.find(value).is_some();
        let sum = match (&inst.op, second) {
            (Op::X86(Code::Add_rm64_imm32), Operand::Imm(offset)) => Some(Address::at(first, offset)),
            (Op::X86(Code::Sub_rm64_imm32), Operand::Imm(offset)) => {
                offset.checked_neg().map(|n| Address::at(first, n))
            }
            (Op::X86(Code::Add_r64_rm64), Operand::Flexible(other, _)) if in_register(other) => {
                Some(Address::at(first, 0).indexed(other, 1))
            }
            _ => None,
        };
        if let Some(sum) = sum.filter(|_| in_register(first)) {
            *inst = Inst { site: inst.site, ..Inst::x86(Code::Lea_r64_m, &[sum.into()]) }.giving(
                result,
                width,
                Sharing::Free,
            );
        } else if let (Sharing::Commutative, Some(other)) = (inst.sharing, second.reg()) {
            let cost = |value| match self.state.find(value) {
                Some(_) if self.is_live(value) => 3,
                None => 2,
                Some(reg) => u8::from(self.hints.preferred(result, reg.into()).is_none()),
            };
            if cost(other) < cost(first) {
                inst.operands[0] = Operand::Reg(other, width);
                inst.operands[1].regs_mut().into_iter().flatten().for_each(|reg| *reg = first);
                if !self.func.is_readable_in_memory(first) {
                    inst.operands[1] = inst.operands[1].rigid();
                }
            }
        }
    }

    fn operand_registers(&self, inst: &Inst) -> RegSet {
        let values =
            inst.operands.iter().flat_map(|operand| operand.regs()).filter(|value| value.is_virtual());
        values.filter_map(|value| self.state.find(value)).collect()
    }

    /// Rewrites the operands, all but a tied one, and returns the registers that they read.
    fn place_operands(&mut self, inst: &mut Inst, fixed: RegSet) -> RegSet {
        let locked = fixed | self.operand_registers(inst);
        let mut read = RegSet::EMPTY;
        for operand in inst.operands.iter_mut().skip(usize::from(inst.sharing.is_tied())) {
            if let Operand::Flexible(value, _) = *operand
                && self.state.find(value).is_none()
                && !self.is_worth_loading(value, locked)
            {
                *operand = match self.func.constant(value) {
                    Some(bits) => Address::of_constant(bits, self.func.regs[value].class).into(),
                    None => Address::new(Base::Slot(value), 0).into(),
                };
            }
            for value in operand.regs_mut().into_iter().flatten().filter(|value| value.is_virtual()) {
                *value = self.fetch(*value, locked | read);
                read |= *value;
            }
        }
        read
    }

    /// Whether to load a value that the instruction could read from memory: it is used again soon,
    /// and a register is free both for it and for the result.
    fn is_worth_loading(&self, value: Reg, locked: RegSet) -> bool {
        let free = registers_for(self.func.regs[value].class) - locked - self.state.occupied;
        self.keep_in_registers && self.next_use[value] - self.clock < CALL && free.len() >= 2
    }

    fn fetch(&mut self, value: Reg, locked: RegSet) -> Reg {
        self.state.find(value).unwrap_or_else(|| {
            let reg = self.vacate(value, registers_for(self.func.regs[value].class) - locked, RegSet::EMPTY);
            self.insert(self.copy_of(value, reg).into());
            self.occupy(reg, value, false);
            reg
        })
    }

    fn place_result(&mut self, result: Reg, sharing: Sharing, fixed: RegSet, read: RegSet) -> Reg {
        self.release_dead(RegSet::EMPTY);
        let barred = if sharing == Sharing::Apart { fixed | read } else { fixed };
        self.vacate(result, registers_for(self.func.regs[result].class) - barred, read)
    }

    /// Finds a register for `result` that holds `first`, and that may be overwritten.
    fn place_tied(&mut self, result: Reg, first: Reg, sharing: Sharing, fixed: RegSet, read: RegSet) -> Reg {
        let class = self.func.regs[result].class;
        let (from, mut allowed) = (self.state.loc(self.func, first), registers_for(class) - fixed - read);
        self.release_dead(RegSet::EMPTY);
        if let Loc::Reg(own) = from {
            if sharing != Sharing::TiedApart && !fixed.contains(own) {
                allowed |= own;
            }
            if (allowed - self.state.occupied - self.hints.unsafe_for[result]).contains(own) {
                return own;
            }
        }
        let reg = self.vacate(result, allowed, RegSet::EMPTY);
        if from != Loc::Reg(reg) {
            self.insert(Move { to: Loc::Reg(reg), from, class }.into());
        }
        reg
    }

    fn define(&mut self, value: Reg, reg: Reg) {
        self.hints.resettle(value, reg);
        self.occupy(reg, value, true);
        if self.liveness.resident.contains(value) {
            self.save(reg);
        } else if self.func.regs[value].role.is_root() {
            self.roots.push(value);
        }
        if !self.is_live(value) {
            self.state.release(reg);
        }
    }

    /// Says where a failure's operands are, or else every root if the instruction may collect.
    fn describe(&mut self, inst: &mut Inst) {
        if inst.may_collect() {
            self.roots.retain(|&root| self.next_use[root] != super::DEAD);
            let held = |value: Reg, bits| match self.func.regs[value].role {
                Role::Payload => Held::Tagged { tag: self.state.loc(self.func, value.tag()), bits },
                _ => Held::Pointer(bits),
            };
            // A root may be in both places. If the collector skipped either, that copy would go stale.
            let in_registers =
                self.state.contents().filter(|&(_, value)| self.func.regs[value].role.is_root());
            let in_slots = self.roots.iter().filter(|&&root| !self.state.is_unsaved(root));
            let roots = in_registers.map(|(reg, value)| held(value, Loc::Reg(reg)));
            inst.extra.get_or_insert_default().held =
                roots.chain(in_slots.map(|&root| held(root, Loc::Slot(root)))).collect();
        } else if let Some(extra) = &mut inst.extra {
            for loc in extra.held.iter_mut().flat_map(Held::locs_mut) {
                if let Loc::Reg(value) = *loc {
                    *loc = self.state.loc(self.func, value);
                }
            }
        }
    }
}
