//! Vectors of 64-bit integers, and moving numbers into and out of lanes.
//!
//! Two lanes need only SSE2, four need AVX2, and eight [`super::avx512`].

use iced_x86::Code::*;
use pjuliac_ir::{BinaryOp, Cond, Field, Op, Ty, UnaryOp, Value};

use super::Selector;
use super::floats::AND;
use crate::Cpu;
use crate::machine::{Address, Class, Inst, Operand, Reg, Sharing, Width};
use crate::opcodes::{Packed, Sse, WORD_TO_XMM, XMM_TO_WORD, XOR, wide};

const ADD: Packed = Packed(Paddq_xmm_xmmm128, VEX_Vpaddq_xmm_xmm_xmmm128, VEX_Vpaddq_ymm_ymm_ymmm256);
const SUB: Packed = Packed(Psubq_xmm_xmmm128, VEX_Vpsubq_xmm_xmm_xmmm128, VEX_Vpsubq_ymm_ymm_ymmm256);
pub const OR: Packed = Packed(Por_xmm_xmmm128, VEX_Vpor_xmm_xmm_xmmm128, VEX_Vpor_ymm_ymm_ymmm256);
const SHIFT_LEFT: Packed = Packed(Psllq_xmm_imm8, VEX_Vpsllq_xmm_xmm_imm8, VEX_Vpsllq_ymm_ymm_imm8);
const SHIFT_RIGHT: Packed = Packed(Psrlq_xmm_imm8, VEX_Vpsrlq_xmm_xmm_imm8, VEX_Vpsrlq_ymm_ymm_imm8);
const EQUAL: Packed = Packed(Pcmpeqd_xmm_xmmm128, VEX_Vpcmpeqq_xmm_xmm_xmmm128, VEX_Vpcmpeqq_ymm_ymm_ymmm256);
const GREATER: Packed = Packed(INVALID, VEX_Vpcmpgtq_xmm_xmm_xmmm128, VEX_Vpcmpgtq_ymm_ymm_ymmm256);
/// Multiplies the low 32 bits of each lane.
const MULTIPLY_HALVES: Packed =
    Packed(Pmuludq_xmm_xmmm128, VEX_Vpmuludq_xmm_xmm_xmmm128, VEX_Vpmuludq_ymm_ymm_ymmm256);
const SIGNS: Packed = Packed(Movmskpd_r32_xmm, VEX_Vmovmskpd_r32_xmm, VEX_Vmovmskpd_r32_ymm);
const SHIFT_LEFT_EACH: Packed = Packed(INVALID, INVALID, VEX_Vpsllvq_ymm_ymm_ymmm256);
const SHIFT_RIGHT_EACH: Packed = Packed(INVALID, INVALID, VEX_Vpsrlvq_ymm_ymm_ymmm256);

/// Patterns for `pshufd`, which has two bits for each 32 of the result.
const LOW_LANE_TWICE: i32 = 0b01_00_01_00;
const HIGH_LANE_TWICE: i32 = 0b11_10_11_10;
const SWAP_HALVES_OF_LANES: i32 = 0b10_11_00_01;

impl Selector<'_> {
    pub(super) fn vector(&mut self, value: Value) {
        let (inst, result) = (&self.func[value], self.reg(value));
        match (inst.op, &inst.args[..]) {
            _ if self.lane_bits(value) < 64 && self.narrow_vector(value) => {}
            _ if self.machine.regs[result].class == Class::Vector512 && self.only_in_avx512(value) => {}
            (Op::Runtime(function), _) if self.in_one_instruction(value, function) => {}
            (Op::Runtime(function), _) if let Some(wide) = function.on_lanes() => {
                self.call_on_lanes(value, wide)
            }
            (Op::Splat, &[x]) => self.splat(result, x),
            (Op::FromLanes, numbers) => self.gather(result, numbers),
            (Op::Unary(UnaryOp::Neg), &[x]) => {
                let zero = self.constant_like(result, 0);
                self.packed(result, SUB, Sharing::Tied, zero, self.reg(x));
            }
            (Op::Unary(UnaryOp::PopCount), &[x]) => self.count_ones_in_lanes(result, self.reg(x)),
            (Op::Binary(op), &[x, y]) => self.vector_binary(result, op, x, y),
            (Op::Compare(cond), &[x, y]) => self.vector_compare(result, cond, self.reg(x), self.reg(y)),
            (Op::FloatCompare(_) | Op::SingleCompare(_), _) => self.float_mask(result, value),
            (Op::Select, _) if self.choose_extreme_float(value) => {}
            (Op::Select, &[mask, x, y]) => self.blend(result, self.reg(mask), self.reg(x), self.reg(y)),
            _ => unreachable!("no vector instruction for {inst:?}"),
        }
    }

    pub(super) fn constant_like(&mut self, vector: Reg, bits: u64) -> Reg {
        self.constant(bits, self.machine.regs[vector].class)
    }

    /// Computes an intermediate vector of the same size as `like`.
    fn step(&mut self, like: Reg, compute: impl FnOnce(&mut Self, Reg)) -> Reg {
        let result = self.temporary(self.machine.regs[like].class);
        compute(self, result);
        result
    }

    pub(super) fn combine(&mut self, code: Packed, x: Reg, y: Reg) -> Reg {
        self.step(x, |this, result| this.packed(result, code, Sharing::Tied, x, y))
    }

    pub(super) fn shift_lanes(&mut self, result: Reg, code: Packed, x: Reg, count: u64) {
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
        let count = || self.bits(y).expect("the count is a constant") % 64;
        let code = match op {
            BinaryOp::Add => ADD,
            BinaryOp::Sub => SUB,
            BinaryOp::And => AND,
            BinaryOp::Or => OR,
            BinaryOp::Xor => XOR,
            BinaryOp::Mul => return self.multiply_lanes(result, x, y),
            _ if self.bits(y).is_none() => return self.shift_each_lane(result, op, self.reg(x), self.reg(y)),
            BinaryOp::Shl => return self.shift_lanes(result, SHIFT_LEFT, self.reg(x), count()),
            BinaryOp::ShrUnsigned => return self.shift_lanes(result, SHIFT_RIGHT, self.reg(x), count()),
            BinaryOp::Shr => {
                let count = count();
                let sign = self.constant_like(result, 1 << (63 - count));
                let unsigned = self.shifted(SHIFT_RIGHT, self.reg(x), count);
                return self.spread_signs(result, unsigned, sign);
            }
            _ => unreachable!("{op:?} has no vector form"),
        };
        let operands = [self.whole(self.reg(x)), self.source(y)];
        let in_place = if op.is_commutative() { Sharing::Commutative } else { Sharing::Tied };
        self.simd(result, self.packed_code(code, result), in_place, &operands);
    }

    fn shift_each_lane(&mut self, result: Reg, op: BinaryOp, x: Reg, counts: Reg) {
        let below_64 = self.constant_like(result, 63);
        let counts = self.combine(AND, counts, below_64);
        match op {
            BinaryOp::Shl => self.packed(result, SHIFT_LEFT_EACH, Sharing::Free, x, counts),
            BinaryOp::ShrUnsigned => self.packed(result, SHIFT_RIGHT_EACH, Sharing::Free, x, counts),
            _ => {
                let top = self.constant_like(result, 1 << 63);
                let signs = self.combine(SHIFT_RIGHT_EACH, top, counts);
                let unsigned = self.combine(SHIFT_RIGHT_EACH, x, counts);
                self.spread_signs(result, unsigned, signs);
            }
        }
    }

    /// Looks each four bits up in a table, and sums the bytes of each lane.
    fn count_ones_in_lanes(&mut self, result: Reg, x: Reg) {
        let only_wide = |code| Packed(INVALID, INVALID, code);
        let [below_eight, from_eight] =
            [0x0302_0201_0201_0100, 0x0403_0302_0302_0201].map(|counts| self.constant_like(x, counts));
        let table = self.combine(only_wide(VEX_Vpunpcklqdq_ymm_ymm_ymmm256), below_eight, from_eight);
        let low_bits = self.constant_like(x, 0x0f0f_0f0f_0f0f_0f0f);
        let [low, high] = [x, self.shifted(SHIFT_RIGHT, x, 4)].map(|bits| {
            let nibbles = self.combine(AND, bits, low_bits);
            self.combine(only_wide(VEX_Vpshufb_ymm_ymm_ymmm256), table, nibbles)
        });
        let (bytes, zero) = (self.combine(ADD, low, high), self.constant_like(x, 0));
        self.packed(result, only_wide(VEX_Vpsadbw_ymm_ymm_ymmm256), Sharing::Free, bytes, zero);
    }

    /// Flipping a sign bit and subtracting it spreads it to the left.
    fn spread_signs(&mut self, result: Reg, x: Reg, signs: Reg) {
        let flipped = self.combine(XOR, x, signs);
        self.packed(result, SUB, Sharing::Tied, flipped, signs);
    }

    /// If the upper half of each lane is known to be zero, a register with the same lower halves.
    pub(super) fn as_one_digit(&self, value: Value) -> Option<Reg> {
        const DIGIT: u64 = u32::MAX as u64;
        let inst = &self.func[value];
        let constant = inst.args.get(1).and_then(|&second| self.bits(second));
        match (inst.op, constant) {
            (Op::Binary(BinaryOp::And), Some(DIGIT)) => Some(self.reg(inst.args[0])),
            (Op::Binary(BinaryOp::And), Some(..DIGIT))
            | (Op::Binary(BinaryOp::ShrUnsigned), Some(32..64)) => Some(self.reg(value)),
            _ => self.bits(value).filter(|&bits| bits <= DIGIT).map(|_| self.reg(value)),
        }
    }

    /// Shifts for a constant of two bits or near a power of two, and otherwise long multiplication in digits of 32 bits.
    fn multiply_lanes(&mut self, result: Reg, x: Value, y: Value) {
        if let Some(factor @ 2..) = self.bits(y) {
            if factor.is_power_of_two() {
                return self.shift_lanes(result, SHIFT_LEFT, self.reg(x), factor.ilog2().into());
            }
            if factor.count_ones() == 2 && factor % 2 == 0 {
                let [high, low] = [factor.ilog2(), factor.trailing_zeros()]
                    .map(|count| self.shifted(SHIFT_LEFT, self.reg(x), count.into()));
                return self.packed(result, ADD, Sharing::Commutative, high, low);
            }
            for (code, power) in [(ADD, factor - 1), (SUB, factor.wrapping_add(1))] {
                if power.is_power_of_two() {
                    let multiple = self.shifted(SHIFT_LEFT, self.reg(x), power.ilog2().into());
                    return self.packed(result, code, Sharing::Tied, multiple, self.reg(x));
                }
            }
        }
        let [x_low, y_low] = [x, y].map(|factor| self.as_one_digit(factor).unwrap_or(self.reg(factor)));
        let mut cross = None;
        for (factor, other) in [(x, y_low), (y, x_low)] {
            if self.as_one_digit(factor).is_none() {
                let high = self.shifted(SHIFT_RIGHT, self.reg(factor), 32);
                let product = self.combine(MULTIPLY_HALVES, high, other);
                cross = Some(cross.map_or(product, |earlier| self.combine(ADD, earlier, product)));
            }
        }
        let Some(cross) = cross else {
            return self.packed(result, MULTIPLY_HALVES, Sharing::Commutative, x_low, y_low);
        };
        let (high, low) = (self.shifted(SHIFT_LEFT, cross, 32), self.combine(MULTIPLY_HALVES, x_low, y_low));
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

    pub(super) fn upper_half(&mut self, vector: Reg) -> Reg {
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

    pub(super) fn lane_bits_of(&mut self, result: Reg, mask: Value) {
        let mut vector = self.reg(mask);
        let code = match self.lane_bits(mask) {
            _ if self.machine.regs[vector].class == Class::Vector512 => {
                return self.eight_lane_bits(result, vector);
            }
            8 => VEX_Vpmovmskb_r32_ymm,
            16 => {
                let (high, bytes) = (self.upper_half(vector), self.temporary(Class::Vector128));
                let halves = [Operand::Reg(vector, Width::Xmm), self.whole(high)];
                self.simd(bytes, VEX_Vpacksswb_xmm_xmm_xmmm128, Sharing::Free, &halves);
                vector = bytes;
                VEX_Vpmovmskb_r32_xmm
            }
            32 => VEX_Vmovmskps_r32_ymm,
            _ => self.packed_code(SIGNS, vector),
        };
        self.emit(Inst::x86(code, &[self.whole(vector)]).giving(result, Width::Dword, Sharing::Free));
    }

    /// A register whose lowest lane is the number.
    pub(super) fn in_low_lane(&mut self, number: Value) -> Reg {
        if self.func[number].ty == Ty::FLOAT {
            return self.reg(number);
        }
        let (source, result) = (self.source(number), self.temporary(Class::Float));
        self.define(result, Sharing::Free, Inst::x86(WORD_TO_XMM.on(self.cpu), &[source]));
        result
    }

    fn splat(&mut self, result: Reg, number: Value) {
        let class = self.machine.regs[result].class;
        if !class.is_wide() {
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
        self.define(result, Sharing::Free, Inst::x86(wide(VEX_Vpbroadcastq_ymm_xmmm64, class), &[source]));
    }

    pub(super) fn gather(&mut self, result: Reg, numbers: &[Value]) {
        if let &[low, high] = numbers {
            if let (Some((address, 8)), Some(next)) = (self.absorbed_load(low), self.absorbed_load(high))
                && next == (address.plus(8), 8)
            {
                return self.load_register(result, address);
            }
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

    /// The object, the first field and the vector, if two stores put its lanes into fields side by side.
    fn stored_whole(&self, stores: [Value; 2]) -> Option<(Value, Field, Value)> {
        let [first, second] = stores.map(|store| &self.func[store]);
        let (Op::StoreField { field, .. }, Op::StoreField { field: next, .. }) = (first.op, second.op) else {
            return None;
        };
        let [low, high] = [first, second].map(|store| &self.func[store.args[1]]);
        let are_lanes =
            [low.op, high.op] == [Op::ExtractLane(0), Op::ExtractLane(1)] && low.args == high.args;
        let are_beside = first.args[0] == second.args[0] && next.index == field.index + 1;
        (are_lanes && are_beside && self.func[low.args[0]].ty.lanes() == Some(2))
            .then(|| (first.args[0], field, low.args[0]))
    }

    /// Selects two stores as one, if they are of the two lanes of a vector.
    pub(super) fn store_both_lanes(&mut self, stores: [Value; 2]) -> bool {
        let Some((object, field, vector)) = self.stored_whole(stores) else { return false };
        let offset = self.program.structs[field.owner].offset(field.index);
        self.store_register(Address::at(self.reg(object), offset as i32), self.reg(vector));
        true
    }

    pub(super) fn extract_lane(&mut self, value: Value, vector: Value, lane: u8) {
        if self.lane_bits(vector) < 64 {
            self.extract_narrow_lane(value, vector, lane);
        } else {
            self.extract_word(self.reg(value), self.reg(vector), lane);
        }
    }

    pub(super) fn extract_word(&mut self, result: Reg, vector: Reg, lane: u8) {
        let pair = match self.machine.regs[vector].class {
            _ if lane < 2 => vector,
            Class::Vector512 => self.quarter(vector, lane / 2),
            _ => self.upper_half(vector),
        };
        let is_word = self.machine.regs[result].class == Class::Word;
        let number = if is_word { self.temporary(Class::Float) } else { result };
        self.shuffle(number, pair, if lane % 2 == 1 { HIGH_LANE_TWICE } else { LOW_LANE_TWICE });
        if is_word {
            self.define(result, Sharing::Free, Inst::x86(XMM_TO_WORD.on(self.cpu), &[self.whole(number)]));
        }
    }
}
