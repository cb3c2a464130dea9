//! Arithmetic on words.

use iced_x86::Code::{self, *};
use pjuliac_ir::{self as ir, BinaryOp, Tag, Ty, UnaryOp, Value};
use smallvec::smallvec;

use super::Selector;
use crate::Cpu;
use crate::machine::{Address, Base, Class, Extra, Inst, Op, Operand, Reg, RegSet, Sharing, Width};

/// The three forms of an operation that overwrites its first operand.
pub struct Forms {
    pub from_memory: Code,
    pub into_memory: Code,
    pub immediate: Code,
}

pub fn forms(op: BinaryOp) -> Option<Forms> {
    let (from_memory, into_memory, immediate) = match op {
        BinaryOp::Add => (Add_r64_rm64, Add_rm64_r64, Add_rm64_imm32),
        BinaryOp::Sub => (Sub_r64_rm64, Sub_rm64_r64, Sub_rm64_imm32),
        BinaryOp::And => (And_r64_rm64, And_rm64_r64, And_rm64_imm32),
        BinaryOp::Or => (Or_r64_rm64, Or_rm64_r64, Or_rm64_imm32),
        BinaryOp::Xor => (Xor_r64_rm64, Xor_rm64_r64, Xor_rm64_imm32),
        _ => return None,
    };
    Some(Forms { from_memory, into_memory, immediate })
}

/// An operation on 32 bits, with a register and with an immediate.
fn narrow_forms(op: BinaryOp) -> Option<[Code; 2]> {
    match op {
        BinaryOp::Add => Some([Add_r32_rm32, Add_rm32_imm32]),
        BinaryOp::Sub => Some([Sub_r32_rm32, Sub_rm32_imm32]),
        BinaryOp::Mul => Some([Imul_r32_rm32, Imul_r32_rm32_imm32]),
        _ => None,
    }
}

impl Selector<'_> {
    pub(super) fn unary(&mut self, value: Value, op: UnaryOp, x: Value) {
        let (result, operand) = (self.reg(value), Operand::word(self.reg(x)));
        let step = Tag::ARRAY_STEP as i32;
        let inst = match op {
            UnaryOp::Neg | UnaryOp::PopCount if self.func[value].ty != Ty::INT => return self.vector(value),
            UnaryOp::Neg => Inst::x86(Neg_rm64, &[operand]),
            UnaryOp::Not => Inst::x86(Xor_rm64_imm32, &[operand, Operand::Imm(1)]),
            UnaryOp::ArrayTag => Inst::x86(Add_rm64_imm32, &[operand, Operand::Imm(step)]),
            UnaryOp::ElementTag => Inst::x86(Sub_rm64_imm32, &[operand, Operand::Imm(step)]),
            UnaryOp::PopCount => return self.count_ones(result, self.reg(x)),
            UnaryOp::LeadingZeros | UnaryOp::TrailingZeros => {
                return self.count_zeros(result, op, self.reg(x));
            }
            UnaryOp::SignExtend(bits) => return self.extend_sign(result, bits, x),
            _ => return self.float_unary(value, op, x),
        };
        self.define(result, Sharing::Tied, inst);
    }

    pub(super) fn integer_binary(&mut self, result: Reg, op: BinaryOp, x: Value, y: Value) {
        let (x, y) = self.second_operand_last(op, x, y);
        match op {
            BinaryOp::Add if let Some(address) = self.sum_as_address(x, y) => self.lea(result, address),
            BinaryOp::And if self.bits(y) == Some(u32::MAX.into()) => self.low_half(result, x),
            BinaryOp::RotateLeft => {
                self.shift_in_place(result, [Rol_rm64_imm8, Rol_rm64_CL], Width::Qword, x, y)
            }
            BinaryOp::RotateLeft32 => {
                self.shift_in_place(result, [Rol_rm32_imm8, Rol_rm32_CL], Width::Dword, x, y)
            }
            BinaryOp::Mul => self.multiply(result, x, y),
            BinaryOp::Div | BinaryOp::Rem | BinaryOp::DivUnsigned | BinaryOp::RemUnsigned => {
                let output =
                    if matches!(op, BinaryOp::Div | BinaryOp::DivUnsigned) { Reg::RAX } else { Reg::RDX };
                let signed = matches!(op, BinaryOp::Div | BinaryOp::Rem);
                self.in_rax_and_rdx((result, output), Op::Divide { signed }, x, y);
            }
            BinaryOp::MulHigh => self.in_rax_and_rdx((result, Reg::RDX), Op::X86(Imul_rm64), y, x),
            BinaryOp::MulHighUnsigned => self.in_rax_and_rdx((result, Reg::RDX), Op::X86(Mul_rm64), y, x),
            BinaryOp::Shl => self.shift(result, [Shl_rm64_imm8, Shl_rm64_CL, VEX_Shlx_r64_rm64_r64], x, y),
            BinaryOp::Shr => self.shift(result, [Sar_rm64_imm8, Sar_rm64_CL, VEX_Sarx_r64_rm64_r64], x, y),
            BinaryOp::ShrUnsigned => {
                self.shift(result, [Shr_rm64_imm8, Shr_rm64_CL, VEX_Shrx_r64_rm64_r64], x, y)
            }
            _ => {
                let forms = forms(op).expect("the other operations have all three forms");
                let operands = [Operand::word(self.reg(x)), self.any_source(y)];
                let code =
                    if let Operand::Imm(_) = operands[1] { forms.immediate } else { forms.from_memory };
                let sharing = if op.is_commutative() { Sharing::Commutative } else { Sharing::Tied };
                self.define(result, sharing, Inst::x86(code, &operands));
            }
        }
    }

    /// Exchanges the operands if that lets the second be an immediate or come from memory.
    pub(super) fn second_operand_last(&mut self, op: BinaryOp, x: Value, y: Value) -> (Value, Value) {
        let mut is_absorbed = |value| self.bits(value).is_some() || self.absorbed_load(value).is_some();
        if op.is_commutative() && is_absorbed(x) && !is_absorbed(y) { (y, x) } else { (x, y) }
    }

    pub(super) fn lea(&mut self, result: Reg, address: Address) {
        self.define(result, Sharing::Free, Inst::x86(Lea_r64_m, &[address.into()]));
    }

    /// `x + y` as an address, if that absorbs another instruction.
    fn sum_as_address(&self, x: Value, y: Value) -> Option<Address> {
        let Some(offset) = self.immediate(y) else {
            return self.scaled_sum(x, y).or_else(|| self.scaled_sum(y, x));
        };
        if let Some((index, scale)) = self.scaled(x) {
            let (base, scale) = if scale == 2 { (Base::Reg(index), 1) } else { (Base::None, scale) };
            return Some(Address::new(base, offset).indexed(index, scale));
        }
        let (ir::Op::Binary(BinaryOp::Add), &[a, b]) = self.absorbable(x)? else { return None };
        let scaled = self.scaled_sum(a, b).or_else(|| self.scaled_sum(b, a));
        Some(scaled.unwrap_or(Address::at(self.reg(a), 0).indexed(self.reg(b), 1)).plus(offset))
    }

    fn scaled_sum(&self, base: Value, index: Value) -> Option<Address> {
        self.scaled(index).map(|(index, scale)| Address::at(self.reg(base), 0).indexed(index, scale))
    }

    /// `value` as a register times 2, 4 or 8.
    fn scaled(&self, value: Value) -> Option<(Reg, u8)> {
        let (ir::Op::Binary(op), &[x, y]) = self.absorbable(value)? else { return None };
        match (op, self.immediate(y)?) {
            (BinaryOp::Shl, count @ 1..=3) => Some((self.reg(x), 1 << count)),
            (BinaryOp::Mul, factor @ (2 | 4 | 8)) => Some((self.reg(x), factor as u8)),
            _ => None,
        }
    }

    fn multiply(&mut self, result: Reg, x: Value, y: Value) {
        let reg = self.reg(x);
        let shifted =
            |count: u32| Inst::x86(Shl_rm64_imm8, &[Operand::word(reg), Operand::Imm(count as i32)]);
        match self.immediate(y) {
            Some(factor @ (2 | 3 | 5 | 9)) => {
                self.lea(result, Address::at(reg, 0).indexed(reg, factor as u8 - 1))
            }
            Some(factor @ 1..) if factor.count_ones() == 1 => {
                self.define(result, Sharing::Tied, shifted(factor.ilog2()));
            }
            // A shift and a subtraction take two cycles, and a multiplication three.
            Some(factor @ 1..) if (factor as u32 + 1).is_power_of_two() => {
                let next = self.temporary(Class::Word);
                self.define(next, Sharing::Tied, shifted(factor.count_ones()));
                self.define(
                    result,
                    Sharing::Tied,
                    Inst::x86(Sub_r64_rm64, &[Operand::word(next), self.flexible(reg)]),
                );
            }
            Some(factor) => {
                let operands = [self.source(x), Operand::Imm(factor)];
                self.define(result, Sharing::Free, Inst::x86(Imul_r64_rm64_imm32, &operands));
            }
            None => {
                let operands = [Operand::word(reg), self.source(y)];
                self.define(result, Sharing::Commutative, Inst::x86(Imul_r64_rm64, &operands));
            }
        }
    }

    /// An operation that takes `x` in `rax` and gives two results, of which one is wanted.
    fn in_rax_and_rdx(&mut self, output: (Reg, Reg), op: Op, x: Value, y: Value) {
        let inst = Inst::new(op, &[self.source(y)]).with(Extra {
            inputs: smallvec![(self.reg(x), Reg::RAX)],
            outputs: smallvec![output],
            clobbers: RegSet::of(&[Reg::RAX, Reg::RDX]),
            ..Extra::default()
        });
        self.emit(inst);
    }

    /// The low 32 bits of `x`. An instruction on 32 bits clears the others itself.
    fn low_half(&mut self, result: Reg, x: Value) {
        let half = |value: Value| Operand::Reg(self.reg(value), Width::Dword);
        let (inst, sharing) = match self.absorbable(x) {
            Some((ir::Op::Binary(op), &[a, b])) if let Some([register, immediate]) = narrow_forms(op) => {
                match self.bits(b) {
                    Some(bits) if op == BinaryOp::Mul => {
                        (Inst::x86(immediate, &[half(a), Operand::Imm(bits as i32)]), Sharing::Free)
                    }
                    Some(bits) => {
                        (Inst::x86(immediate, &[half(a), Operand::Imm(bits as i32)]), Sharing::Tied)
                    }
                    None => (Inst::x86(register, &[half(a), half(b)]), Sharing::Tied),
                }
            }
            _ => (Inst::x86(Mov_r32_rm32, &[Operand::Flexible(self.reg(x), Width::Dword)]), Sharing::Free),
        };
        self.emit(inst.giving(result, Width::Dword, sharing));
    }

    fn shift(&mut self, result: Reg, [by_constant, by_cl, by_register]: [Code; 3], x: Value, count: Value) {
        if self.bits(count).is_some() || self.cpu != Cpu::V3 {
            return self.shift_in_place(result, [by_constant, by_cl], Width::Qword, x, count);
        }
        let operands = [self.source(x), Operand::word(self.reg(count))];
        self.define(result, Sharing::Free, Inst::x86(by_register, &operands));
    }

    fn shift_in_place(
        &mut self,
        result: Reg,
        [by_constant, by_cl]: [Code; 2],
        width: Width,
        x: Value,
        count: Value,
    ) {
        let bits = Operand::Reg(self.reg(x), width);
        let inst = match self.bits(count) {
            Some(count) => Inst::x86(by_constant, &[bits, Operand::Imm(count as i32 & 63)]),
            None => {
                let extra = Extra { inputs: smallvec![(self.reg(count), Reg::RCX)], ..Extra::default() };
                Inst::x86(by_cl, &[bits, Operand::Reg(Reg::RCX, Width::Byte)]).with(extra)
            }
        };
        self.emit(inst.giving(result, width, Sharing::Tied));
    }
}
