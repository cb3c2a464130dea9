//! Vectors of 8, 16 or 32 lanes, which need AVX2, and moving narrow elements into and out of any lanes.

use iced_x86::Code::{self, *};
use pjuliac_ir::{BinaryOp, Cond, Op, Ty, UnaryOp, Value};

use super::Selector;
use super::floats::AND;
use crate::Cpu;
use crate::machine::{Address, Class, Inst, Operand, Reg, Sharing, Width};
use crate::opcodes::{Packed, WORD_TO_XMM, XOR};

/// One operation on lanes of 8, of 16 and of 32 bits.
type BySize = [Code; 3];

#[rustfmt::skip]
mod codes {
    use super::*;

    pub const ADD: BySize = [VEX_Vpaddb_ymm_ymm_ymmm256, VEX_Vpaddw_ymm_ymm_ymmm256, VEX_Vpaddd_ymm_ymm_ymmm256];
    pub const SUB: BySize = [VEX_Vpsubb_ymm_ymm_ymmm256, VEX_Vpsubw_ymm_ymm_ymmm256, VEX_Vpsubd_ymm_ymm_ymmm256];
    pub const MUL: BySize = [INVALID, VEX_Vpmullw_ymm_ymm_ymmm256, VEX_Vpmulld_ymm_ymm_ymmm256];
    pub const SHL: BySize = [INVALID, VEX_Vpsllw_ymm_ymm_imm8, VEX_Vpslld_ymm_ymm_imm8];
    pub const SHR: BySize = [INVALID, VEX_Vpsraw_ymm_ymm_imm8, VEX_Vpsrad_ymm_ymm_imm8];
    pub const SHR_UNSIGNED: BySize = [INVALID, VEX_Vpsrlw_ymm_ymm_imm8, VEX_Vpsrld_ymm_ymm_imm8];
    pub const EQUAL: BySize = [VEX_Vpcmpeqb_ymm_ymm_ymmm256, VEX_Vpcmpeqw_ymm_ymm_ymmm256, VEX_Vpcmpeqd_ymm_ymm_ymmm256];
    pub const GREATER: BySize = [VEX_Vpcmpgtb_ymm_ymm_ymmm256, VEX_Vpcmpgtw_ymm_ymm_ymmm256, VEX_Vpcmpgtd_ymm_ymm_ymmm256];
    pub const MIN: BySize = [VEX_Vpminsb_ymm_ymm_ymmm256, VEX_Vpminsw_ymm_ymm_ymmm256, VEX_Vpminsd_ymm_ymm_ymmm256];
    pub const MAX: BySize = [VEX_Vpmaxsb_ymm_ymm_ymmm256, VEX_Vpmaxsw_ymm_ymm_ymmm256, VEX_Vpmaxsd_ymm_ymm_ymmm256];
    pub const MIN_UNSIGNED: BySize = [VEX_Vpminub_ymm_ymm_ymmm256, VEX_Vpminuw_ymm_ymm_ymmm256, VEX_Vpminud_ymm_ymm_ymmm256];
    pub const MAX_UNSIGNED: BySize = [VEX_Vpmaxub_ymm_ymm_ymmm256, VEX_Vpmaxuw_ymm_ymm_ymmm256, VEX_Vpmaxud_ymm_ymm_ymmm256];
    pub const BROADCAST: BySize = [VEX_Vpbroadcastb_ymm_xmmm8, VEX_Vpbroadcastw_ymm_xmmm16, VEX_Vpbroadcastd_ymm_xmmm32];
}

const EXTEND_BYTES: Packed = Packed(INVALID, VEX_Vpmovzxbq_xmm_xmmm16, VEX_Vpmovzxbq_ymm_xmmm32);
const EXTEND_WORDS: Packed = Packed(INVALID, VEX_Vpmovzxwq_xmm_xmmm32, VEX_Vpmovzxwq_ymm_xmmm64);
const EXTEND_DWORDS: Packed = Packed(INVALID, VEX_Vpmovzxdq_xmm_xmmm64, VEX_Vpmovzxdq_ymm_xmmm128);
/// The pattern for `shufps` that takes the low half of each lane of 64 bits.
const LOW_HALVES_OF_LANES: i32 = 0b10_00_10_00;

/// The 64 bits that hold the low `bits` of `number` over and over.
pub fn repeated(number: u64, bits: u32) -> u64 {
    let mask = u64::MAX >> (64 - bits);
    (number & mask) * (u64::MAX / mask)
}

fn of_size(codes: BySize, bits: u32) -> Packed {
    Packed(INVALID, INVALID, codes[bits.ilog2() as usize - 3])
}

impl Selector<'_> {
    pub(super) fn lane_bits(&self, value: Value) -> u32 {
        self.func[value].ty.lane_bits()
    }

    /// A constant vector of the same type as `like`.
    pub(super) fn in_every_lane(&mut self, like: Value, number: u64) -> Reg {
        self.constant_like(self.reg(like), repeated(number, self.lane_bits(like)))
    }

    /// Selects an instruction on narrow lanes, unless it is the same as for lanes of 64 bits.
    pub(super) fn narrow_vector(&mut self, value: Value) -> bool {
        let (inst, result, bits) = (&self.func[value], self.reg(value), self.lane_bits(value));
        let sized = |codes: BySize| of_size(codes, bits);
        match (inst.op, &inst.args[..]) {
            (Op::Splat, &[x]) => {
                let low = self.in_low_lane(x);
                self.apply(result, sized(codes::BROADCAST).2, self.whole(low));
            }
            (Op::Unary(UnaryOp::Neg), &[x]) => {
                let zero = self.constant_like(result, 0);
                self.packed(result, sized(codes::SUB), Sharing::Free, zero, self.reg(x));
            }
            (Op::Binary(op @ (BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul)), &[x, y]) => {
                let codes = match op {
                    BinaryOp::Add => codes::ADD,
                    BinaryOp::Sub => codes::SUB,
                    _ => codes::MUL,
                };
                let operands = [self.whole(self.reg(x)), self.source(y)];
                self.simd(result, sized(codes).2, Sharing::Free, &operands);
            }
            (Op::Binary(op @ (BinaryOp::Shl | BinaryOp::Shr | BinaryOp::ShrUnsigned)), &[x, count]) => {
                let codes = match op {
                    BinaryOp::Shl => codes::SHL,
                    BinaryOp::Shr => codes::SHR,
                    _ => codes::SHR_UNSIGNED,
                };
                let count = self.bits(count).expect("narrow lanes shift by constants") % 64;
                self.shift_lanes(result, sized(codes), self.reg(x), count);
            }
            (Op::Compare(cond), &[x, y]) => {
                self.compare_narrow_lanes(result, cond, self.reg(x), self.reg(y), bits)
            }
            (Op::Select, &[mask, x, y]) => {
                let codes = match self.func.order_of_choices(value) {
                    Some((Op::Compare(_), Cond::Lt | Cond::Le)) => codes::MIN,
                    Some((Op::Compare(_), Cond::Gt | Cond::Ge)) => codes::MAX,
                    Some((Op::Compare(_), Cond::Below | Cond::BelowEq)) => codes::MIN_UNSIGNED,
                    Some((Op::Compare(_), Cond::Above | Cond::AboveEq)) => codes::MAX_UNSIGNED,
                    Some((Op::SingleCompare(_), Cond::Lt | Cond::Gt)) => return false,
                    _ => {
                        let operands = [y, x, mask].map(|operand| self.whole(self.reg(operand)));
                        self.simd(result, VEX_Vpblendvb_ymm_ymm_ymmm256_ymm, Sharing::Free, &operands);
                        return true;
                    }
                };
                self.packed(result, sized(codes), Sharing::Free, self.reg(x), self.reg(y));
            }
            _ => return false,
        }
        true
    }

    fn compare_narrow_lanes(&mut self, result: Reg, cond: Cond, x: Reg, y: Reg, bits: u32) {
        match cond {
            Cond::Eq => self.packed(result, of_size(codes::EQUAL, bits), Sharing::Free, x, y),
            Cond::Gt => self.packed(result, of_size(codes::GREATER, bits), Sharing::Free, x, y),
            Cond::AboveEq => {
                let greatest = self.combine(of_size(codes::MAX_UNSIGNED, bits), x, y);
                self.compare_narrow_lanes(result, Cond::Eq, greatest, x, bits);
            }
            Cond::Lt | Cond::BelowEq => self.compare_narrow_lanes(result, cond.swapped(), y, x, bits),
            Cond::Ne | Cond::Le | Cond::Ge | Cond::Below | Cond::Above => {
                let opposite = self.temporary(Class::Vector256);
                self.compare_narrow_lanes(opposite, cond.negated(), x, y, bits);
                let ones = self.constant_like(result, u64::MAX);
                self.packed(result, XOR, Sharing::Free, opposite, ones);
            }
        }
    }

    /// Takes out the 64 bits around a narrow lane, and shifts the others away.
    pub(super) fn extract_narrow_lane(&mut self, value: Value, vector: Value, lane: u8) {
        let bits = self.lane_bits(vector);
        let start = u32::from(lane) * bits;
        let around = self.temporary(Class::Word);
        self.extract_word(around, self.reg(vector), (start / 64) as u8);
        let highest = self.overwritten(Shl_rm64_imm8, around, Operand::Imm((64 - start % 64 - bits) as i32));
        let down = Operand::Imm(64 - bits as i32);
        if self.func[value].ty == Ty::FLOAT {
            let single = self.overwritten(Shr_rm64_imm8, highest, down);
            self.apply(self.reg(value), WORD_TO_XMM.on(self.cpu), Operand::word(single));
        } else {
            self.define(
                self.reg(value),
                Sharing::Tied,
                Inst::x86(Sar_rm64_imm8, &[Operand::word(highest), down]),
            );
        }
    }

    /// Loads an element of `size` bytes into each lane, which is wider.
    pub(super) fn load_narrow_elements(&mut self, value: Value, address: Address, size: u8) {
        let result = self.reg(value);
        if self.cpu == Cpu::V3 {
            let code = match (size, self.lane_bits(value)) {
                (1, 16) => VEX_Vpmovzxbw_ymm_xmmm128,
                (1, 32) => VEX_Vpmovzxbd_ymm_xmmm64,
                (2, 32) => VEX_Vpmovzxwd_ymm_xmmm128,
                _ => self
                    .packed_code([EXTEND_BYTES, EXTEND_WORDS, EXTEND_DWORDS][size.ilog2() as usize], result),
            };
            return self.apply(result, code, address.into());
        }
        let (zero, mut lanes) = (self.constant_like(result, 0), self.temporary(Class::Vector128));
        if size == 1 {
            let pair = self.temporary(Class::Word);
            self.emit(Inst::x86(Movzx_r32_rm16, &[address.into()]).giving(pair, Width::Dword, Sharing::Free));
            self.apply(lanes, Movq_xmm_rm64, Operand::word(pair));
            for code in [Punpcklbw_xmm_xmmm128, Punpcklwd_xmm_xmmm128] {
                lanes = self.combine(Packed(code, INVALID, INVALID), lanes, zero);
            }
        } else if size == 2 {
            self.apply(lanes, Movd_xmm_rm32, address.into());
            lanes = self.combine(Packed(Punpcklwd_xmm_xmmm128, INVALID, INVALID), lanes, zero);
        } else {
            self.apply(lanes, Movq_xmm_xmmm64, address.into());
        }
        self.packed(result, Packed(Punpckldq_xmm_xmmm128, INVALID, INVALID), Sharing::Tied, lanes, zero);
    }

    /// Stores the low `size` bytes of each lane of a vector of 256 bits.
    pub(super) fn store_narrow_elements(&mut self, address: Address, size: u8, value: Value) {
        let element_bits = u32::from(size) * 8;
        let (mut vector, mut bits) = (self.reg(value), self.lane_bits(value));
        if bits > 32 && size == 4 {
            let packed = self.low_halves(vector);
            return self.emit(Inst::x86(VEX_Vmovups_xmmm128_xmm, &[address.into(), self.whole(packed)]));
        }
        // Packing saturates, so what is not stored is cleared first.
        let stored = self.in_every_lane(value, (1 << element_bits) - 1);
        vector = self.combine(AND, vector, stored);
        let mut other = self.upper_half(vector);
        while bits > element_bits {
            let code = if bits == 16 { VEX_Vpackuswb_xmm_xmm_xmmm128 } else { VEX_Vpackusdw_xmm_xmm_xmmm128 };
            let packed = self.temporary(Class::Vector128);
            self.simd(packed, code, Sharing::Free, &[Operand::Reg(vector, Width::Xmm), self.whole(other)]);
            (vector, other, bits) = (packed, packed, bits / 2);
        }
        let code = match 256 / self.lane_bits(value) * element_bits {
            32 => VEX_Vmovd_rm32_xmm,
            64 => VEX_Vmovq_xmmm64_xmm,
            _ => VEX_Vmovups_xmmm128_xmm,
        };
        self.emit(Inst::x86(code, &[address.into(), self.whole(vector)]));
    }

    /// The low 32 bits of each of four lanes, side by side.
    pub(super) fn low_halves(&mut self, vector: Reg) -> Reg {
        let (high, packed) = (self.upper_half(vector), self.temporary(Class::Vector128));
        let operands =
            [Operand::Reg(vector, Width::Xmm), self.whole(high), Operand::Imm(LOW_HALVES_OF_LANES)];
        self.simd(packed, VEX_Vshufps_xmm_xmm_xmmm128_imm8, Sharing::Free, &operands);
        packed
    }
}
