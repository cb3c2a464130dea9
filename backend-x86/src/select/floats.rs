//! Arithmetic on floats, one at a time or in vectors.

use iced_x86::Code::{self, *};
use pjuliac_ir::{self as ir, BinaryOp, Cond, RuntimeFn, UnaryOp, Value};

use super::Selector;
use crate::Cpu;
use crate::machine::{Class, Inst, Operand, Reg, Sharing, Width};
use crate::opcodes::{Packed, Sse, WORD_TO_XMM, XMM_TO_WORD, XOR};

pub const AND: Packed = Packed(Andps_xmm_xmmm128, VEX_Vandps_xmm_xmm_xmmm128, VEX_Vandps_ymm_ymm_ymmm256);
const BLEND: Packed = Packed(INVALID, VEX_Vblendvpd_xmm_xmm_xmmm128_xmm, VEX_Vblendvpd_ymm_ymm_ymmm256_ymm);
const SIGN_BIT: u64 = 1 << 63;

impl Selector<'_> {
    /// `result = operands[0] op operands[1]`, which SSE does in place and VEX into any register.
    pub(super) fn simd(&mut self, result: Reg, code: Code, in_place: Sharing, operands: &[Operand]) {
        let sharing = if self.cpu == Cpu::V3 { Sharing::Free } else { in_place };
        self.define(result, sharing, Inst::x86(code, operands));
    }

    /// An operation on two whole registers. A lone float is never read from memory, where it is
    /// shorter than the register.
    pub(super) fn packed(&mut self, result: Reg, code: Packed, in_place: Sharing, x: Reg, y: Reg) {
        let y = if self.machine.regs[y].class == Class::Float { self.whole(y) } else { self.flexible(y) };
        self.simd(result, self.packed_code(code, result), in_place, &[self.whole(x), y]);
    }

    pub(super) fn packed_code(&self, code: Packed, result: Reg) -> Code {
        code.on(self.cpu, self.machine.regs[result].class)
    }

    fn float_code(&self, result: Reg, scalar: Sse, packed: Packed) -> Code {
        let is_scalar = self.machine.regs[result].class == Class::Float;
        if is_scalar { scalar.on(self.cpu) } else { self.packed_code(packed, result) }
    }

    pub(super) fn float_binary(&mut self, value: Value, op: BinaryOp, x: Value, y: Value) {
        let (scalar, packed) = match op {
            BinaryOp::FloatAdd => (
                Sse(Addsd_xmm_xmmm64, VEX_Vaddsd_xmm_xmm_xmmm64),
                Packed(Addpd_xmm_xmmm128, VEX_Vaddpd_xmm_xmm_xmmm128, VEX_Vaddpd_ymm_ymm_ymmm256),
            ),
            BinaryOp::FloatSub => (
                Sse(Subsd_xmm_xmmm64, VEX_Vsubsd_xmm_xmm_xmmm64),
                Packed(Subpd_xmm_xmmm128, VEX_Vsubpd_xmm_xmm_xmmm128, VEX_Vsubpd_ymm_ymm_ymmm256),
            ),
            BinaryOp::FloatMul => (
                Sse(Mulsd_xmm_xmmm64, VEX_Vmulsd_xmm_xmm_xmmm64),
                Packed(Mulpd_xmm_xmmm128, VEX_Vmulpd_xmm_xmm_xmmm128, VEX_Vmulpd_ymm_ymm_ymmm256),
            ),
            _ => (
                Sse(Divsd_xmm_xmmm64, VEX_Vdivsd_xmm_xmm_xmmm64),
                Packed(Divpd_xmm_xmmm128, VEX_Vdivpd_xmm_xmm_xmmm128, VEX_Vdivpd_ymm_ymm_ymmm256),
            ),
        };
        let (result, (x, y)) = (self.reg(value), self.second_operand_last(op, x, y));
        let operands = [self.whole(self.reg(x)), self.source(y)];
        let in_place = if op.is_commutative() { Sharing::Commutative } else { Sharing::Tied };
        self.simd(result, self.float_code(result, scalar, packed), in_place, &operands);
    }

    /// Scalar instructions keep the rest of their destination, and so wait for its last writer.
    /// Each of these merges into its own operand or into zero instead.
    pub(super) fn float_unary(&mut self, result: Reg, op: UnaryOp, x: Value) {
        let (cpu, class, operand) = (self.cpu, self.machine.regs[result].class, self.whole(self.reg(x)));
        match op {
            UnaryOp::FloatNeg | UnaryOp::FloatAbs => {
                let (code, mask) = if op == UnaryOp::FloatNeg { (XOR, SIGN_BIT) } else { (AND, !SIGN_BIT) };
                let mask = self.constant(mask, if class == Class::Float { Class::Vector128 } else { class });
                self.packed(result, code, Sharing::Tied, self.reg(x), mask);
            }
            UnaryOp::Sqrt if class == Class::Float => {
                let code = Sse(Sqrtsd_xmm_xmmm64, VEX_Vsqrtsd_xmm_xmm_xmmm64).on(cpu);
                self.simd(result, code, Sharing::Tied, &[operand, operand]);
            }
            UnaryOp::Sqrt => {
                let code = Packed(Sqrtpd_xmm_xmmm128, VEX_Vsqrtpd_xmm_xmmm128, VEX_Vsqrtpd_ymm_ymmm256);
                self.define(result, Sharing::Free, Inst::x86(code.on(cpu, class), &[operand]));
            }
            UnaryOp::IntToFloat => {
                let zero = self.constant(0, Class::Float);
                let operands = [self.whole(zero), self.source(x)];
                self.simd(
                    result,
                    Sse(Cvtsi2sd_xmm_rm64, VEX_Vcvtsi2sd_xmm_xmm_rm64).on(cpu),
                    Sharing::Tied,
                    &operands,
                );
            }
            UnaryOp::Reinterpret => {
                let code = if class == Class::Float { WORD_TO_XMM } else { XMM_TO_WORD };
                self.define(result, Sharing::Free, Inst::x86(code.on(cpu), &[operand]));
            }
            UnaryOp::FloatToInt => {
                let code = Sse(Cvttsd2si_r64_xmmm64, VEX_Vcvttsd2si_r64_xmmm64).on(cpu);
                let operand = self.source(x);
                self.define(result, Sharing::Free, Inst::x86(code, &[operand]));
            }
            UnaryOp::RoundToSingle => {
                let single = self.single_of(self.reg(x));
                self.double_of(result, single);
            }
            UnaryOp::SingleToBits => {
                let single = self.single_of(self.reg(x));
                let code = Sse(Movd_rm32_xmm, VEX_Vmovd_rm32_xmm).on(cpu);
                self.emit(Inst::x86(code, &[self.whole(single)]).giving(result, Width::Dword, Sharing::Free));
            }
            UnaryOp::BitsToSingle => {
                let single = self.temporary(Class::Float);
                self.define(single, Sharing::Free, Inst::x86(WORD_TO_XMM.on(cpu), &[operand]));
                self.double_of(result, single);
            }
            _ => unreachable!("{op:?} is not an operation on floats"),
        }
    }

    fn single_of(&mut self, double: Reg) -> Reg {
        let single = self.temporary(Class::Float);
        let code = Sse(Cvtsd2ss_xmm_xmmm64, VEX_Vcvtsd2ss_xmm_xmm_xmmm64).on(self.cpu);
        self.simd(single, code, Sharing::Tied, &[self.whole(double); 2]);
        single
    }

    fn double_of(&mut self, result: Reg, single: Reg) {
        let code = Sse(Cvtss2sd_xmm_xmmm32, VEX_Vcvtss2sd_xmm_xmm_xmmm32).on(self.cpu);
        self.simd(result, code, Sharing::Tied, &[self.whole(single); 2]);
    }

    /// Does what `function` does in one instruction, if the processor has one.
    pub(super) fn in_one_instruction(&mut self, value: Value, function: RuntimeFn) -> bool {
        const QUIETLY: i32 = 8;
        let direction = match function {
            _ if self.cpu != Cpu::V3 => return false,
            RuntimeFn::Round => 0,
            RuntimeFn::Floor => 1,
            RuntimeFn::Ceil => 2,
            RuntimeFn::Trunc => 3,
            RuntimeFn::FusedMultiplyAdd => {
                let [x, y, z] = self.func[value].args[..] else { unreachable!("it takes three floats") };
                let operands = [self.whole(self.reg(z)), self.whole(self.reg(x)), self.source(y)];
                self.define(
                    self.reg(value),
                    Sharing::Tied,
                    Inst::x86(VEX_Vfmadd231sd_xmm_xmm_xmmm64, &operands),
                );
                return true;
            }
            _ => return false,
        };
        let x = self.whole(self.reg(self.func[value].args[0]));
        let round = Inst::x86(VEX_Vroundsd_xmm_xmm_xmmm64_imm8, &[x, x, Operand::Imm(direction | QUIETLY)]);
        self.define(self.reg(value), Sharing::Free, round);
        true
    }

    /// All ones where the comparison holds, and zero elsewhere.
    pub(super) fn float_mask(&mut self, result: Reg, cond: Cond, x: Value, y: Value) {
        let (predicate, x, y) = match cond {
            Cond::Eq => (0, x, y),
            Cond::Lt => (1, x, y),
            Cond::Le => (2, x, y),
            Cond::Gt => (1, y, x),
            Cond::Ge => (2, y, x),
            _ => (4, x, y),
        };
        let code = self.float_code(
            result,
            Sse(Cmpsd_xmm_xmmm64_imm8, VEX_Vcmpsd_xmm_xmm_xmmm64_imm8),
            Packed(Cmppd_xmm_xmmm128_imm8, VEX_Vcmppd_xmm_xmm_xmmm128_imm8, VEX_Vcmppd_ymm_ymm_ymmm256_imm8),
        );
        let operands = [self.whole(self.reg(x)), self.source(y), Operand::Imm(predicate)];
        self.simd(result, code, Sharing::Tied, &operands);
    }

    /// Selects between floats without a branch, if the condition compares floats.
    pub(super) fn choose_by_mask(&mut self, result: Reg, condition: Value, x: Value, y: Value) -> bool {
        let inst = &self.func[condition];
        let (ir::Op::FloatCompare(cond), &[left, right]) = (inst.op, &inst.args[..]) else { return false };
        // `minsd` and `maxsd` are exactly `x < y ? x : y` and `x > y ? x : y`, NaNs and zeros included.
        let cond_of_choices = match (left, right) {
            pair if pair == (x, y) => Some(cond),
            pair if pair == (y, x) => Some(cond.swapped()),
            _ => None,
        };
        let extreme = match cond_of_choices {
            Some(Cond::Lt) => Sse(Minsd_xmm_xmmm64, VEX_Vminsd_xmm_xmm_xmmm64),
            Some(Cond::Gt) => Sse(Maxsd_xmm_xmmm64, VEX_Vmaxsd_xmm_xmm_xmmm64),
            _ => {
                let mask = self.temporary(Class::Float);
                self.float_mask(mask, cond, left, right);
                self.blend(result, mask, self.reg(x), self.reg(y));
                return true;
            }
        };
        let operands = [self.whole(self.reg(x)), self.flexible(self.reg(y))];
        self.simd(result, extreme.on(self.cpu), Sharing::Tied, &operands);
        true
    }

    /// `x` where the mask is set, and `y` elsewhere.
    pub(super) fn blend(&mut self, result: Reg, mask: Reg, x: Reg, y: Reg) {
        if self.cpu == Cpu::V3 {
            let operands = [self.whole(y), self.whole(x), self.whole(mask)];
            return self.define(result, Sharing::Free, Inst::x86(self.packed_code(BLEND, result), &operands));
        }
        let class = self.machine.regs[result].class;
        let (difference, masked) = (self.temporary(class), self.temporary(class));
        self.packed(difference, XOR, Sharing::Commutative, x, y);
        self.packed(masked, AND, Sharing::Commutative, difference, mask);
        self.packed(result, XOR, Sharing::Commutative, masked, y);
    }
}
