//! Copies between registers, stack slots and constants.

use iced_x86::Code::*;

use super::{Emitter, line};
use crate::Cpu;
use crate::convention::TRANSIT;
use crate::machine::{Address, Class, Loc, Move, Operand, Reg, Width};
use crate::opcodes::{self, COPY, WORD_TO_XMM, XMM_TO_WORD, XOR};

fn slot(offset: u32) -> Operand {
    Address::at(Reg::RSP, offset as i32).into()
}

impl Emitter<'_> {
    pub(super) fn copy(&mut self, step: Move, keeps_flags: bool) {
        let cpu = self.cpu;
        // A word passes through an `xmm` register as a float does.
        let class_in =
            |reg: Reg| if step.class == Class::Word && !reg.is_general() { Class::Float } else { step.class };
        let whole = |reg| Operand::Reg(reg, class_in(reg).into());
        match (step.to, step.from) {
            (Loc::Reg(to), Loc::Reg(from)) => {
                let code = match (to.is_general(), from.is_general()) {
                    (true, true) => Mov_r64_rm64,
                    (true, false) => XMM_TO_WORD.on(cpu),
                    (false, true) => WORD_TO_XMM.on(cpu),
                    (false, false) => COPY.on(cpu, step.class),
                };
                self.x86(code, &[whole(to), whole(from)]);
            }
            (Loc::Reg(to), Loc::Stack(from)) => {
                self.x86(opcodes::load(class_in(to), cpu), &[whole(to), slot(from)])
            }
            (Loc::Stack(to), Loc::Reg(from)) => {
                self.x86(opcodes::store(class_in(from), cpu), &[slot(to), whole(from)])
            }
            (Loc::Reg(to), Loc::Constant(bits)) if to.is_general() => self.load_word(to, bits, keeps_flags),
            (Loc::Reg(to), Loc::Constant(0)) => {
                let operands = [Operand::Reg(to, Width::Xmm); 3];
                self.x86(XOR.on(cpu, Class::Float), &operands[..if cpu == Cpu::V3 { 3 } else { 2 }]);
            }
            (Loc::Reg(to), Loc::Constant(bits)) => {
                self.x86(
                    opcodes::load(class_in(to), cpu),
                    &[whole(to), Address::of_constant(bits, step.class).into()],
                );
            }
            (Loc::Stack(to), Loc::Constant(bits))
                if let (Class::Word | Class::Float, Ok(small)) = (step.class, i32::try_from(bits as i64)) =>
            {
                self.x86(Mov_rm64_imm32, &[slot(to), Operand::Imm(small)]);
            }
            (Loc::Stack(_), Loc::Stack(_) | Loc::Constant(_)) => {
                self.copy(Move { to: Loc::Reg(TRANSIT), ..step }, keeps_flags);
                self.copy(Move { from: Loc::Reg(TRANSIT), ..step }, keeps_flags);
            }
            _ => unreachable!("{step:?} is not between physical places"),
        }
    }

    pub(super) fn load_word(&mut self, reg: Reg, bits: u64, keeps_flags: bool) {
        let low = Operand::Reg(reg, Width::Dword);
        if bits == 0 && !keeps_flags {
            self.x86(Xor_r32_rm32, &[low, low]);
        } else if let Ok(unsigned) = u32::try_from(bits) {
            self.x86(Mov_r32_imm32, &[low, Operand::Imm(unsigned as i32)]);
        } else if let Ok(signed) = i32::try_from(bits as i64) {
            self.x86(Mov_rm64_imm32, &[Operand::word(reg), Operand::Imm(signed)]);
        } else {
            self.push(line::load_word(reg, bits));
        }
    }
}
