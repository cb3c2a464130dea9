//! Counting the bits of a word, and extending its sign.

use iced_x86::Code::{self, *};
use pjuliac_ir::{UnaryOp, Value};

use super::Selector;
use crate::Cpu;
use crate::machine::{Class, Inst, Operand, Reg, Sharing, Width};

impl Selector<'_> {
    pub(super) fn extend_sign(&mut self, result: Reg, bits: u8, x: Value) {
        let (code, width) = match bits {
            8 => (Movsx_r64_rm8, Width::Byte),
            16 => (Movsx_r64_rm16, Width::Word),
            _ => (Movsxd_r64_rm32, Width::Dword),
        };
        let source = match self.absorbed_load(x) {
            Some((address, size)) if size * 8 == bits => address.into(),
            _ => Operand::Flexible(self.reg(x), width),
        };
        self.define(result, Sharing::Free, Inst::x86(code, &[source]));
    }

    pub(super) fn count_zeros(&mut self, result: Reg, op: UnaryOp, x: Reg) {
        let is_leading = op == UnaryOp::LeadingZeros;
        if self.cpu == Cpu::V3 {
            let code = if is_leading { Lzcnt_r64_rm64 } else { Tzcnt_r64_rm64 };
            return self.define(result, Sharing::Free, Inst::x86(code, &[self.flexible(x)]));
        }
        // A scan gives the number of a bit, unless there is none. From the top, the count is that xor 63.
        let (scan, for_zero) = if is_leading { (Bsr_r64_rm64, 64 ^ 63) } else { (Bsf_r64_rm64, 64) };
        let (found, for_zero) = (self.temporary(Class::Word), self.constant(for_zero, Class::Word));
        self.define(found, Sharing::Free, Inst::x86(scan, &[self.flexible(x)]));
        let number = if is_leading { self.temporary(Class::Word) } else { result };
        let choice = Inst::x86(Cmove_r64_rm64, &[Operand::word(found), self.flexible(for_zero)]);
        self.define(number, Sharing::Tied, choice.reading_flags());
        if is_leading {
            self.define(
                result,
                Sharing::Tied,
                Inst::x86(Xor_rm64_imm32, &[Operand::word(number), Operand::Imm(63)]),
            );
        }
    }

    /// Without an instruction for it, sums the bits in ever wider fields, and then all the bytes.
    pub(super) fn count_ones(&mut self, result: Reg, x: Reg) {
        if self.cpu == Cpu::V3 {
            return self.define(result, Sharing::Free, Inst::x86(Popcnt_r64_rm64, &[self.flexible(x)]));
        }
        let odd = self.field_of(x, 1, 0x55);
        let pairs = self.overwritten(Sub_r64_rm64, x, self.flexible(odd));
        let (low, high) = (self.field_of(pairs, 0, 0x33), self.field_of(pairs, 2, 0x33));
        let nibbles = self.overwritten(Add_r64_rm64, low, self.flexible(high));
        let high = self.overwritten(Shr_rm64_imm8, nibbles, Operand::Imm(4));
        let sums = self.overwritten(Add_r64_rm64, high, self.flexible(nibbles));
        let bytes = self.field_of(sums, 0, 0x0f);
        let ones = self.in_every_byte(1);
        let total = self.overwritten(Imul_r64_rm64, bytes, ones);
        self.define(
            result,
            Sharing::Tied,
            Inst::x86(Shr_rm64_imm8, &[Operand::word(total), Operand::Imm(56)]),
        );
    }

    /// `x >> shift`, masked in every byte.
    fn field_of(&mut self, x: Reg, shift: i32, mask: u8) -> Reg {
        let shifted = if shift == 0 { x } else { self.overwritten(Shr_rm64_imm8, x, Operand::Imm(shift)) };
        let mask = self.in_every_byte(mask);
        self.overwritten(And_r64_rm64, shifted, mask)
    }

    fn in_every_byte(&mut self, byte: u8) -> Operand {
        let constant = self.constant(u64::from_le_bytes([byte; 8]), Class::Word);
        self.flexible(constant)
    }

    /// The result of an instruction that overwrites its first operand.
    pub(super) fn overwritten(&mut self, code: Code, x: Reg, y: Operand) -> Reg {
        let result = self.temporary(Class::Word);
        self.define(result, Sharing::Tied, Inst::x86(code, &[Operand::word(x), y]));
        result
    }
}
