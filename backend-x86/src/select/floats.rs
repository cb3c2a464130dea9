//! Arithmetic on floats, one at a time or in vectors.

use iced_x86::Code::{self, *};
use pjuliac_ir::{self as ir, BinaryOp, Cond, RuntimeFn, UnaryOp, Value};

use super::Selector;
use super::conditions::DEEPEST_LOGIC;
use super::values::class_of;
use super::vectors::OR;
use crate::Cpu;
use crate::machine::{Class, Inst, Operand, Reg, Sharing};
use crate::opcodes::{Packed, Sse, WORD_TO_XMM, XMM_TO_WORD, XOR, wide};

pub const AND: Packed = Packed(Andps_xmm_xmmm128, VEX_Vandps_xmm_xmm_xmmm128, VEX_Vandps_ymm_ymm_ymmm256);
const BLEND: Packed = Packed(INVALID, VEX_Vblendvpd_xmm_xmm_xmmm128_xmm, VEX_Vblendvpd_ymm_ymm_ymmm256_ymm);
const SHUFFLE: Packed =
    Packed(Pshufd_xmm_xmmm128_imm8, VEX_Vpshufd_xmm_xmmm128_imm8, VEX_Vpshufd_ymm_ymmm256_imm8);
const LOW_HALVES_TWICE: i32 = 0b10_10_00_00;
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

    pub(super) fn float_code(&self, result: Reg, scalar: Sse, packed: Packed) -> Code {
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
            BinaryOp::FloatDiv => (
                Sse(Divsd_xmm_xmmm64, VEX_Vdivsd_xmm_xmm_xmmm64),
                Packed(Divpd_xmm_xmmm128, VEX_Vdivpd_xmm_xmm_xmmm128, VEX_Vdivpd_ymm_ymm_ymmm256),
            ),
            _ if op.is_float_extreme() => return self.float_extreme(self.reg(value), op, x, y),
            _ => return self.single_binary(value, op, x, y),
        };
        let (result, (x, y)) = (self.reg(value), self.second_operand_last(op, x, y));
        let operands = [self.whole(self.reg(x)), self.source(y)];
        let in_place = if op.is_commutative() { Sharing::Commutative } else { Sharing::Tied };
        self.simd(result, self.float_code(result, scalar, packed), in_place, &operands);
    }

    /// Scalar instructions keep the rest of their destination, and so wait for its last writer.
    /// Each of these merges into its own operand or into zero instead.
    pub(super) fn float_unary(&mut self, value: Value, op: UnaryOp, x: Value) {
        let result = self.reg(value);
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
                self.convert_into_zero(result, Sse(Cvtsi2sd_xmm_rm64, VEX_Vcvtsi2sd_xmm_xmm_rm64), x);
            }
            UnaryOp::Reinterpret if class == Class::Float && self.load_single(result, x) => {}
            UnaryOp::Reinterpret => {
                let code = if class == Class::Float { WORD_TO_XMM } else { XMM_TO_WORD };
                self.define(result, Sharing::Free, Inst::x86(code.on(cpu), &[operand]));
            }
            UnaryOp::FloatToInt => {
                let code = Sse(Cvttsd2si_r64_xmmm64, VEX_Vcvttsd2si_r64_xmmm64).on(cpu);
                let operand = self.source(x);
                self.define(result, Sharing::Free, Inst::x86(code, &[operand]));
            }
            _ => self.single_unary(value, op, x),
        }
    }

    pub(super) fn convert_into_zero(&mut self, result: Reg, code: Sse, x: Value) {
        let zero = self.constant(0, Class::Float);
        let operands = [self.whole(zero), self.source(x)];
        self.simd(result, code.on(self.cpu), Sharing::Tied, &operands);
    }

    /// Does what `function` does in one instruction, if the processor has one.
    pub(super) fn in_one_instruction(&mut self, value: Value, function: RuntimeFn) -> bool {
        const QUIETLY: i32 = 8;
        let class = class_of(self.func[value].ty);
        let is_scalar = class == Class::Float;
        let direction = match function {
            _ if self.cpu != Cpu::V3 => return false,
            RuntimeFn::Round => 0,
            RuntimeFn::Floor => 1,
            RuntimeFn::Ceil => 2,
            RuntimeFn::Trunc => 3,
            RuntimeFn::FusedMultiplyAdd => {
                let [x, y, z] = self.func[value].args[..] else { unreachable!("it takes three floats") };
                let operands = [self.whole(self.reg(z)), self.whole(self.reg(x)), self.source(y)];
                let code = if is_scalar {
                    VEX_Vfmadd231sd_xmm_xmm_xmmm64
                } else {
                    wide(VEX_Vfmadd231pd_ymm_ymm_ymmm256, class)
                };
                self.define(self.reg(value), Sharing::Tied, Inst::x86(code, &operands));
                return true;
            }
            _ => return false,
        };
        let (x, mode) = (self.whole(self.reg(self.func[value].args[0])), Operand::Imm(direction | QUIETLY));
        let round = if is_scalar {
            Inst::x86(VEX_Vroundsd_xmm_xmm_xmmm64_imm8, &[x, x, mode])
        } else {
            Inst::x86(wide(VEX_Vroundpd_ymm_ymmm256_imm8, class), &[x, mode])
        };
        self.define(self.reg(value), Sharing::Free, round);
        true
    }

    /// All ones where a comparison of floats or of singles holds, and zero elsewhere.
    pub(super) fn float_mask(&mut self, result: Reg, comparison: Value) {
        let inst = &self.func[comparison];
        let (Some(cond), &[x, y]) = (inst.op.comparison(), &inst.args[..]) else {
            unreachable!("{inst:?} compares no floats")
        };
        let (predicate, x, y) = match cond {
            Cond::Eq => (0, x, y),
            Cond::Lt => (1, x, y),
            Cond::Le => (2, x, y),
            Cond::Gt => (1, y, x),
            Cond::Ge => (2, y, x),
            _ => (4, x, y),
        };
        let operands = [self.whole(self.reg(x)), self.source(y), Operand::Imm(predicate)];
        let is_single = inst.op != ir::Op::FloatCompare(cond);
        if !is_single || self.lane_bits(x) == 32 {
            return self.compare_by_predicate(result, is_single, operands);
        }
        let low_halves = self.temporary(self.machine.regs[result].class);
        self.compare_by_predicate(low_halves, is_single, operands);
        let operands = [self.whole(low_halves), Operand::Imm(LOW_HALVES_TWICE)];
        self.define(result, Sharing::Free, Inst::x86(self.packed_code(SHUFFLE, result), &operands));
    }

    /// Compares two floats or two singles, and gives a mask as wide as they are.
    pub(super) fn compare_by_predicate(&mut self, result: Reg, is_single: bool, operands: [Operand; 3]) {
        if self.machine.regs[result].class == Class::Vector512 {
            return self.compare_through_mask(result, EVEX_Vcmppd_kr_k1_zmm_zmmm512b64_imm8_sae, operands);
        }
        let (scalar, packed) = if is_single {
            (
                Sse(Cmpss_xmm_xmmm32_imm8, VEX_Vcmpss_xmm_xmm_xmmm32_imm8),
                Packed(INVALID, INVALID, VEX_Vcmpps_ymm_ymm_ymmm256_imm8),
            )
        } else {
            (
                Sse(Cmpsd_xmm_xmmm64_imm8, VEX_Vcmpsd_xmm_xmm_xmmm64_imm8),
                Packed(
                    Cmppd_xmm_xmmm128_imm8,
                    VEX_Vcmppd_xmm_xmm_xmmm128_imm8,
                    VEX_Vcmppd_ymm_ymm_ymmm256_imm8,
                ),
            )
        };
        self.simd(result, self.float_code(result, scalar, packed), Sharing::Tied, &operands);
    }

    /// Selects between floats without a branch.
    pub(super) fn choose_by_mask(&mut self, select: Value, condition: Value, x: Value, y: Value) {
        if !self.choose_extreme_float(select) {
            let mask = self.mask_of(condition, DEEPEST_LOGIC);
            self.blend(self.reg(select), mask, self.reg(x), self.reg(y));
        }
    }

    /// All ones if a Bool holds. Logic on comparisons of floats never leaves their registers.
    fn mask_of(&mut self, condition: Value, depth: u32) -> Reg {
        let mask = self.temporary(Class::Float);
        let is_near = depth > 0 && self.facts[condition].in_loop == self.current_loop;
        match (self.func[condition].op, &self.func[condition].args[..]) {
            (ir::Op::FloatCompare(_) | ir::Op::SingleCompare(_), _) => self.float_mask(mask, condition),
            (ir::Op::Unary(UnaryOp::Not), &[opposite]) if is_near => {
                let (opposite, ones) =
                    (self.mask_of(opposite, depth - 1), self.constant(u64::MAX, Class::Vector128));
                self.packed(mask, XOR, Sharing::Tied, opposite, ones);
            }
            (ir::Op::Binary(op @ (BinaryOp::And | BinaryOp::Or)), &[x, y]) if is_near => {
                let (x, y) = (self.mask_of(x, depth - 1), self.mask_of(y, depth - 1));
                self.packed(mask, if op == BinaryOp::And { AND } else { OR }, Sharing::Commutative, x, y);
            }
            _ => {
                let word = self.temporary(Class::Word);
                self.define(word, Sharing::Tied, Inst::x86(Neg_rm64, &[Operand::word(self.reg(condition))]));
                self.apply(mask, WORD_TO_XMM.on(self.cpu), Operand::word(word));
            }
        }
        mask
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
