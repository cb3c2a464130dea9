//! Vectors of integers, and moving numbers into and out of lanes.
//!
//! Two lanes need only SSE2. Four need AVX2.

use iced_x86::Code::*;
use pjuliac_ir::{BinaryOp, Cond, Op, Ty, UnaryOp, Value};

use super::Selector;
use super::floats::AND;
use crate::Cpu;
use crate::machine::{Address, Class, Inst, Operand, Reg, Sharing, Width};
use crate::opcodes::{Packed, Sse, WORD_TO_XMM, XMM_TO_WORD, XOR};

const ADD: Packed = Packed(Paddq_xmm_xmmm128, VEX_Vpaddq_xmm_xmm_xmmm128, VEX_Vpaddq_ymm_ymm_ymmm256);
const SUB: Packed = Packed(Psubq_xmm_xmmm128, VEX_Vpsubq_xmm_xmm_xmmm128, VEX_Vpsubq_ymm_ymm_ymmm256);
const OR: Packed = Packed(Por_xmm_xmmm128, VEX_Vpor_xmm_xmm_xmmm128, VEX_Vpor_ymm_ymm_ymmm256);
const SHIFT_LEFT: Packed = Packed(Psllq_xmm_imm8, VEX_Vpsllq_xmm_xmm_imm8, VEX_Vpsllq_ymm_ymm_imm8);
const SHIFT_RIGHT: Packed = Packed(Psrlq_xmm_imm8, VEX_Vpsrlq_xmm_xmm_imm8, VEX_Vpsrlq_ymm_ymm_imm8);
const EQUAL: Packed = Packed(Pcmpeqd_xmm_xmmm128, VEX_Vpcmpeqq_xmm_xmm_xmmm128, VEX_Vpcmpeqq_ymm_ymm_ymmm256);
const GREATER: Packed = Packed(INVALID, VEX_Vpcmpgtq_xmm_xmm_xmmm128, VEX_Vpcmpgtq_ymm_ymm_ymmm256);
/// Multiplies the low 32 bits of each lane.
const MULTIPLY_HALVES: Packed =
    Packed(Pmuludq_xmm_xmmm128, VEX_Vpmuludq_xmm_xmm_xmmm128, VEX_Vpmuludq_ymm_ymm_ymmm256);
const SIGNS: Packed = Packed(Movmskpd_r32_xmm, VEX_Vmovmskpd_r32_xmm, VEX_Vmovmskpd_r32_ymm);
const EXTEND_BYTES: Packed = Packed(INVALID, VEX_Vpmovzxbq_xmm_xmmm16, VEX_Vpmovzxbq_ymm_xmmm32);
const EXTEND_WORDS: Packed = Packed(INVALID, VEX_Vpmovzxwq_xmm_xmmm32, VEX_Vpmovzxwq_ymm_xmmm64);
const EXTEND_DWORDS: Packed = Packed(INVALID, VEX_Vpmovzxdq_xmm_xmmm64, VEX_Vpmovzxdq_ymm_xmmm128);

/// Patterns for `pshufd`, which has two bits for each 32 of the result.
const LOW_LANE_TWICE: i32 = 0b01_00_01_00;
const HIGH_LANE_TWICE: i32 = 0b11_10_11_10;
const LOW_HALVES_OF_LANES: i32 = 0b10_00_10_00;
const SWAP_HALVES_OF_LANES: i32 = 0b10_11_00_01;

impl Selector<'_> {
    pub(super) fn vector(&mut self, value: Value) {
        let (inst, result) = (&self.func[value], self.reg(value));
        match (inst.op, &inst.args[..]) {
            (Op::Splat, &[x]) => self.splat(result, x),
            (Op::FromLanes, numbers) => self.gather(result, numbers),
            (Op::Unary(UnaryOp::Neg), &[x]) => {
                let zero = self.constant_like(result, 0);
                self.packed(result, SUB, Sharing::Tied, zero, self.reg(x));
            }
            (Op::Binary(op), &[x, y]) => self.vector_binary(result, op, x, y),
            (Op::Compare(cond), &[x, y]) => self.vector_compare(result, cond, self.reg(x), self.reg(y)),
            (Op::FloatCompare(cond), &[x, y]) => self.float_mask(result, cond, x, y),
            (Op::Select, &[mask, x, y]) => self.blend(result, self.reg(mask), self.reg(x), self.reg(y)),
            _ => unreachable!("no vector instruction for {inst:?}"),
        }
    }

    fn constant_like(&mut self, vector: Reg, bits: u64) -> Reg {
        self.constant(bits, self.machine.regs[vector].class)
    }

    /// Computes an intermediate vector of the same size as `like`.
    fn step(&mut self, like: Reg, compute: impl FnOnce(&mut Self, Reg)) -> Reg {
        let result = self.temporary(self.machine.regs[like].class);
        compute(self, result);
        result
    }

    fn combine(&mut self, code: Packed, x: Reg, y: Reg) -> Reg {
        self.step(x, |this, result| this.packed(result, code, Sharing::Tied, x, y))
    }

    fn shift_lanes(&mut self, result: Reg, code: Packed, x: Reg, count: u64) {
        self.simd(
            result,
            self.packed_code(code, result),
            Sharing::Tied,
            &[self.whole(x), Operand::Imm(count as i32)],
        );
    }

    fn shifted(&mut self, code: Packed, x: Reg, count: u64) -> Reg {
        self.step(x, |this, result| this.shift_lanes(result, code, x, count))
    }

    fn vector_binary(&mut self, result: Reg, op: BinaryOp, x: Value, y: Value) {
        let (x, y) = self.second_operand_last(op, x, y);
        let count = || self.bits(y).expect("vectors shift by constants") % 64;
        let code = match op {
            BinaryOp::Add => ADD,
            BinaryOp::Sub => SUB,
            BinaryOp::And => AND,
            BinaryOp::Or => OR,
            BinaryOp::Xor => XOR,
            BinaryOp::Mul => return self.multiply_lanes(result, self.reg(x), self.reg(y)),
            BinaryOp::Shl => return self.shift_lanes(result, SHIFT_LEFT, self.reg(x), count()),
            BinaryOp::ShrUnsigned => return self.shift_lanes(result, SHIFT_RIGHT, self.reg(x), count()),
            BinaryOp::Shr => {
                // Flipping the shifted sign bit and subtracting it spreads it to the left.
                let count = count();
                let sign = self.constant_like(result, 1 << (63 - count));
                let unsigned = self.shifted(SHIFT_RIGHT, self.reg(x), count);
                let flipped = self.combine(XOR, unsigned, sign);
                return self.packed(result, SUB, Sharing::Tied, flipped, sign);
            }
            _ => unreachable!("{op:?} has no vector form"),
        };
        let operands = [self.whole(self.reg(x)), self.source(y)];
        let in_place = if op.is_commutative() { Sharing::Commutative } else { Sharing::Tied };
        self.simd(result, self.packed_code(code, result), in_place, &operands);
    }

    /// A shift for a constant near a power of two, and otherwise long multiplication in digits of 32 bits.
    fn multiply_lanes(&mut self, result: Reg, x: Reg, y: Reg) {
        if let Some(factor @ 2..) = self.machine.constant(y) {
            if factor.is_power_of_two() {
                return self.shift_lanes(result, SHIFT_LEFT, x, factor.ilog2().into());
            }
            for (code, power) in [(ADD, factor - 1), (SUB, factor.wrapping_add(1))] {
                if power.is_power_of_two() {
                    let multiple = self.shifted(SHIFT_LEFT, x, power.ilog2().into());
                    return self.packed(result, code, Sharing::Tied, multiple, x);
                }
            }
        }
        let x_high = self.shifted(SHIFT_RIGHT, x, 32);
        let mut cross = self.combine(MULTIPLY_HALVES, x_high, y);
        if self.machine.constant(y).is_none_or(|bits| bits >> 32 != 0) {
            let y_high = self.shifted(SHIFT_RIGHT, y, 32);
            let other = self.combine(MULTIPLY_HALVES, y_high, x);
            cross = self.combine(ADD, cross, other);
        }
        let (high, low) = (self.shifted(SHIFT_LEFT, cross, 32), self.combine(MULTIPLY_HALVES, x, y));
        self.packed(result, ADD, Sharing::Commutative, high, low);
    }

    fn vector_compare(&mut self, result: Reg, cond: Cond, x: Reg, y: Reg) {
        match cond {
            Cond::Eq if self.cpu == Cpu::Baseline => {
                let halves = self.combine(EQUAL, x, y);
                let swapped = self.step(x, |this, result| this.shuffle(result, halves, SWAP_HALVES_OF_LANES));
                self.packed(result, AND, Sharing::Commutative, halves, swapped);
            }
            Cond::Eq => self.packed(result, EQUAL, Sharing::Commutative, x, y),
            Cond::Gt => self.packed(result, GREATER, Sharing::Tied, x, y),
            Cond::Above => {
                let sign = self.constant_like(result, 1 << 63);
                let (x, y) = (self.combine(XOR, x, sign), self.combine(XOR, y, sign));
                self.vector_compare(result, Cond::Gt, x, y);
            }
            Cond::Lt | Cond::Below => self.vector_compare(result, cond.swapped(), y, x),
            Cond::Ne | Cond::Le | Cond::Ge | Cond::BelowEq | Cond::AboveEq => {
                let opposite = self.step(x, |this, result| this.vector_compare(result, cond.negated(), x, y));
                let ones = self.constant_like(result, u64::MAX);
                self.packed(result, XOR, Sharing::Tied, opposite, ones);
            }
        }
    }

    /// Loads an element of one, two or four bytes into each lane.
    pub(super) fn load_narrow_lanes(&mut self, result: Reg, address: Address, size: u8) {
        if self.cpu == Cpu::V3 {
            let code =
                self.packed_code([EXTEND_BYTES, EXTEND_WORDS, EXTEND_DWORDS][size.ilog2() as usize], result);
            return self.define(result, Sharing::Free, Inst::x86(code, &[address.into()]));
        }
        let (zero, mut lanes) = (self.constant_like(result, 0), self.temporary(Class::Vector128));
        if size == 1 {
            let pair = self.temporary(Class::Word);
            self.emit(Inst::x86(Movzx_r32_rm16, &[address.into()]).giving(pair, Width::Dword, Sharing::Free));
            self.define(lanes, Sharing::Free, Inst::x86(Movq_xmm_rm64, &[Operand::word(pair)]));
            for code in [Punpcklbw_xmm_xmmm128, Punpcklwd_xmm_xmmm128] {
                lanes = self.combine(Packed(code, INVALID, INVALID), lanes, zero);
            }
        } else if size == 2 {
            self.define(lanes, Sharing::Free, Inst::x86(Movd_xmm_rm32, &[address.into()]));
            lanes = self.combine(Packed(Punpcklwd_xmm_xmmm128, INVALID, INVALID), lanes, zero);
        } else {
            self.define(lanes, Sharing::Free, Inst::x86(Movq_xmm_xmmm64, &[address.into()]));
        }
        self.packed(result, Packed(Punpckldq_xmm_xmmm128, INVALID, INVALID), Sharing::Tied, lanes, zero);
    }

    /// Stores the low one, two or four bytes of each of four lanes.
    pub(super) fn store_narrow_lanes(&mut self, address: Address, size: u8, vector: Reg) {
        let (high, mut packed) = (self.upper_half(vector), self.temporary(Class::Vector128));
        let operands =
            [Operand::Reg(vector, Width::Xmm), self.whole(high), Operand::Imm(LOW_HALVES_OF_LANES)];
        self.define(packed, Sharing::Free, Inst::x86(VEX_Vshufps_xmm_xmm_xmmm128_imm8, &operands));
        let (code, chosen_bytes) = match size {
            1 => (VEX_Vmovd_rm32_xmm, Some([0, 4, 8, 12, 0, 0, 0, 0])),
            2 => (VEX_Vmovq_xmmm64_xmm, Some([0, 1, 4, 5, 8, 9, 12, 13])),
            _ => (VEX_Vmovups_xmmm128_xmm, None),
        };
        if let Some(bytes) = chosen_bytes {
            let pattern = self.constant(u64::from_le_bytes(bytes), Class::Vector128);
            packed = self.combine(Packed(INVALID, VEX_Vpshufb_xmm_xmm_xmmm128, INVALID), packed, pattern);
        }
        self.emit(Inst::x86(code, &[address.into(), self.whole(packed)]));
    }

    fn upper_half(&mut self, vector: Reg) -> Reg {
        let extract = Inst::x86(VEX_Vextracti128_xmmm128_ymm_imm8, &[self.whole(vector), Operand::Imm(1)]);
        let half = self.temporary(Class::Vector128);
        self.define(half, Sharing::Free, extract);
        half
    }

    fn shuffle(&mut self, result: Reg, source: Reg, pattern: i32) {
        let code = Sse(Pshufd_xmm_xmmm128_imm8, VEX_Vpshufd_xmm_xmmm128_imm8).on(self.cpu);
        self.define(
            result,
            Sharing::Free,
            Inst::x86(code, &[Operand::Reg(source, Width::Xmm), Operand::Imm(pattern)]),
        );
    }

    /// Sets the flags from a mask, and returns the condition under which some lane holds.
    pub(super) fn test_lanes(&mut self, mask: Value) -> Cond {
        let (mask, signs) = (self.reg(mask), self.temporary(Class::Word));
        let code = self.packed_code(SIGNS, mask);
        self.emit(Inst::x86(code, &[self.whole(mask)]).giving(signs, Width::Dword, Sharing::Free));
        self.compare_operands(Operand::word(signs), Operand::Imm(0));
        Cond::Ne
    }

    /// A register whose lowest lane is the number.
    fn in_low_lane(&mut self, number: Value) -> Reg {
        if self.func[number].ty == Ty::FLOAT {
            return self.reg(number);
        }
        let (source, result) = (self.source(number), self.temporary(Class::Float));
        self.define(result, Sharing::Free, Inst::x86(WORD_TO_XMM.on(self.cpu), &[source]));
        result
    }

    fn splat(&mut self, result: Reg, number: Value) {
        if self.machine.regs[result].class != Class::Vector256 {
            let low = self.in_low_lane(number);
            return self.shuffle(result, low, LOW_LANE_TWICE);
        }
        let source = match self.source(number) {
            memory @ Operand::Mem(_) => memory,
            _ => {
                let low = self.in_low_lane(number);
                self.flexible(low)
            }
        };
        self.define(result, Sharing::Free, Inst::x86(VEX_Vpbroadcastq_ymm_xmmm64, &[source]));
    }

    fn gather(&mut self, result: Reg, numbers: &[Value]) {
        if let &[low, high] = numbers {
            let low = self.in_low_lane(low);
            let (code, high) = match self.source(high) {
                memory @ Operand::Mem(_) => (Sse(Movhpd_xmm_m64, VEX_Vmovhpd_xmm_xmm_m64), memory),
                _ => {
                    let high = self.in_low_lane(high);
                    (Sse(Unpcklpd_xmm_xmmm128, VEX_Vunpcklpd_xmm_xmm_xmmm128), self.whole(high))
                }
            };
            return self.simd(result, code.on(self.cpu), Sharing::Tied, &[self.whole(low), high]);
        }
        let [low, high] = [&numbers[..2], &numbers[2..]].map(|pair| {
            let half = self.temporary(Class::Vector128);
            self.gather(half, pair);
            half
        });
        let operands = [Operand::Reg(low, Width::Ymm), self.whole(high), Operand::Imm(1)];
        self.define(result, Sharing::Free, Inst::x86(VEX_Vinsertf128_ymm_ymm_xmmm128_imm8, &operands));
    }

    pub(super) fn extract_lane(&mut self, value: Value, vector: Value, lane: u8) {
        let (result, mut half) = (self.reg(value), self.reg(vector));
        if lane >= 2 {
            half = self.upper_half(half);
        }
        let is_word = self.machine.regs[result].class == Class::Word;
        let number = if is_word { self.temporary(Class::Float) } else { result };
        self.shuffle(number, half, if lane % 2 == 1 { HIGH_LANE_TWICE } else { LOW_LANE_TWICE });
        if is_word {
            self.define(result, Sharing::Free, Inst::x86(XMM_TO_WORD.on(self.cpu), &[self.whole(number)]));
        }
    }
}
