//! Index checks: sparing the copy of an index that is still needed, and counting from the end.

use iced_x86::Code::*;
use pjuliac_ir::{Cond, FailureId, Tag};

use super::{Emitter, Label, Line, operands_of};
use crate::machine::{Failing, Held, Inst, Loc, Move, Op, Operand, Reg};

/// The most instructions that are repeated out of line to save one copy.
const LONGEST_REPEAT: usize = 6;

/// How many of `insts` it takes to reach the last use of `copy`, if `source` can stand in till then.
fn lifetime_of_copy(insts: &[Inst], copy: Reg, source: Reg) -> Option<usize> {
    for (position, inst) in insts.iter().take(LONGEST_REPEAT).enumerate() {
        let written = match inst.op {
            Op::X86(code) if code != Xchg_rm64_r64 && inst.extra.is_none() => inst.result.map(|(reg, _)| reg),
            Op::Move(Move { to: Loc::Reg(to), from, .. }) if from != Loc::Reg(copy) => Some(to),
            _ => return None,
        };
        if inst.frees.contains(copy) && !(inst.sharing.is_tied() && written == Some(copy)) {
            return Some(position + 1);
        }
        if written == Some(copy) || written == Some(source) {
            return None;
        }
    }
    None
}

impl<'a> Emitter<'a> {
    /// A check may change its index, so it gets a copy of one that lives on. But only the slow path
    /// changes it. So if `insts` start with such a copy, its check and its last use, the fast path
    /// works on the index itself. Returns how many of them it took.
    pub(super) fn wrap_index_in_place(&mut self, insts: &'a [Inst]) -> Option<usize> {
        let [Inst { op: Op::Move(step), .. }, check @ Inst { op: Op::WrapIndex(_), .. }, rest @ ..] = insts
        else {
            return None;
        };
        let (Loc::Reg(copy), Loc::Reg(source)) = (step.to, step.from) else { return None };
        let count = lifetime_of_copy(rest, copy, source)
            .filter(|_| check.result.is_some_and(|(reg, _)| reg == copy))?;
        self.set_site(check.site);
        self.compare(Operand::word(source), check.operands[0].rigid());
        let resume = self.branch_aside(Cond::AboveEq, check, &insts[..count + 2]);
        for mut user in rest[..count].iter().cloned() {
            let regs = user.operands.iter_mut().flat_map(Operand::regs_mut).flatten();
            regs.filter(|reg| **reg == copy).for_each(|reg| *reg = source);
            self.simple(&user);
        }
        self.push(Line::Label(resume));
        Some(count + 2)
    }

    /// `original` is empty, or what [`Self::wrap_index_in_place`] took.
    pub(super) fn slow_index(&mut self, failure: FailureId, check: &Inst, original: &[Inst], resume: Label) {
        let [copy, _, users @ ..] = original else { return self.count_from_end(failure, check, resume) };
        let in_range = self.new_label();
        self.simple(copy);
        self.count_from_end(failure, check, in_range);
        self.push(Line::Label(in_range));
        users.iter().for_each(|user| self.simple(user));
        self.jump(resume, None);
    }

    /// Adding the length carries exactly when the index is in `-length..0`.
    fn count_from_end(&mut self, failure: FailureId, inst: &Inst, resume: Label) {
        let [index @ Operand::Reg(index_reg, _), length] = operands_of(inst)[..] else {
            unreachable!("the index is in a register")
        };
        let is_constant = matches!(length, Operand::Imm(_));
        self.x86(if is_constant { Add_rm64_imm32 } else { Add_r64_rm64 }, &[index, length]);
        self.jump_if(Cond::Below, resume);
        self.x86(if is_constant { Sub_rm64_imm32 } else { Sub_r64_rm64 }, &[index, length]);
        let length = match length {
            Operand::Imm(length) => Loc::Constant(length as u64),
            Operand::Reg(reg, _) => Loc::Reg(reg),
            _ => {
                let spare = if index_reg == Reg::RAX { Reg::RCX } else { Reg::RAX };
                self.x86(Mov_r64_rm64, &[Operand::word(spare), length]);
                Loc::Reg(spare)
            }
        };
        let operands =
            [Loc::Reg(index_reg), length].map(|bits| Held::Tagged { tag: Loc::Constant(Tag::INT.0), bits });
        self.fail(Failing::Report(failure), inst, &operands);
    }
}
