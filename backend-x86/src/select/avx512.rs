//! What AVX-512 does in its own way, on eight lanes of 64 bits. The rest is AVX2 made [`wide`](crate::opcodes::wide).
//!
//! Its comparisons give a bit for each lane in a mask register. That is spread over a vector at once, so that
//! masks are vectors here too, and the allocator needs no third kind of register.

use iced_x86::Code::{self, *};
use pjuliac_ir::{BinaryOp, Cond, Op, UnaryOp, Value};

use super::Selector;
use crate::machine::{Class, Inst, Operand, Reg, Sharing, Width};

/// For `vpternlogq`: the truth table of "the third operand where the second holds, else the first".
const THIRD_WHERE_SECOND: i32 = 0xb8;

impl Selector<'_> {
    /// Selects `value` if AVX2 has no such instruction.
    pub(super) fn only_in_avx512(&mut self, value: Value) -> bool {
        let (inst, result) = (&self.func[value], self.reg(value));
        match (inst.op, &inst.args[..]) {
            (Op::Compare(cond), &[x, y]) => {
                let (code, predicate) = comparison(cond);
                let operands = [self.whole(self.reg(x)), self.source(y), Operand::Imm(predicate)];
                self.compare_through_mask(result, code, operands);
            }
            (Op::Select, _) if self.choose_extreme_float(value) => {}
            (Op::Select, &[mask, x, y]) => {
                let [others, mask] = [y, mask].map(|vector| self.whole(self.reg(vector)));
                let operands = [others, mask, self.source(x), Operand::Imm(THIRD_WHERE_SECOND)];
                let blend = Inst::x86(EVEX_Vpternlogq_zmm_k1z_zmm_zmmm512b64_imm8, &operands);
                self.define(result, Sharing::Tied, blend);
            }
            (Op::Binary(BinaryOp::Mul), &[x, y]) if self.needs_long_product(x, y) => {
                let operands = [self.whole(self.reg(x)), self.source(y)];
                self.define(result, Sharing::Free, Inst::x86(EVEX_Vpmullq_zmm_k1z_zmm_zmmm512b64, &operands));
            }
            (Op::Binary(BinaryOp::Shr), &[x, y]) if let Some(count) = self.bits(y) => {
                let operands = [self.whole(self.reg(x)), Operand::Imm((count % 64) as i32)];
                self.define(result, Sharing::Free, Inst::x86(EVEX_Vpsraq_zmm_k1z_zmmm512b64_imm8, &operands));
            }
            (Op::Unary(UnaryOp::PopCount), &[x]) => {
                self.apply(result, EVEX_Vpopcntq_zmm_k1z_zmmm512b64, self.whole(self.reg(x)))
            }
            (Op::FromLanes, numbers) => self.gather_eight(result, numbers),
            _ => return false,
        }
        true
    }

    fn needs_long_product(&self, x: Value, y: Value) -> bool {
        let is_near_power =
            |factor: u64| factor.count_ones() <= 2 || factor.wrapping_add(1).is_power_of_two();
        let are_digits = self.as_one_digit(x).is_some() && self.as_one_digit(y).is_some();
        !are_digits && !self.bits(y).is_some_and(is_near_power)
    }

    /// Runs a comparison of two vectors by a predicate.
    pub(super) fn compare_through_mask(&mut self, result: Reg, code: Code, [x, y, predicate]: [Operand; 3]) {
        self.emit(Inst::x86(code, &[Operand::Mask, x, y, predicate]));
        self.define(result, Sharing::Free, Inst::x86(EVEX_Vpmovm2q_zmm_kr, &[Operand::Mask]));
    }

    pub(super) fn eight_lane_bits(&mut self, result: Reg, mask: Reg) {
        self.emit(Inst::x86(EVEX_Vpmovq2m_kr_zmm, &[Operand::Mask, self.whole(mask)]));
        self.emit(Inst::x86(VEX_Kmovb_r32_kr, &[Operand::Mask]).giving(result, Width::Dword, Sharing::Free));
    }

    fn gather_eight(&mut self, result: Reg, numbers: &[Value]) {
        let [low, high] = [&numbers[..4], &numbers[4..]].map(|four| {
            let half = self.temporary(Class::Vector256);
            self.gather(half, four);
            half
        });
        let operands = [Operand::Reg(low, Width::Zmm), self.whole(high), Operand::Imm(1)];
        self.define(result, Sharing::Free, Inst::x86(EVEX_Vinsertf64x4_zmm_k1z_zmm_ymmm256_imm8, &operands));
    }

    /// Two neighbouring lanes.
    pub(super) fn quarter(&mut self, vector: Reg, number: u8) -> Reg {
        let pair = self.temporary(Class::Vector128);
        let operands = [self.whole(vector), Operand::Imm(number.into())];
        self.define(pair, Sharing::Free, Inst::x86(EVEX_Vextracti64x2_xmmm128_k1z_zmm_imm8, &operands));
        pair
    }
}

/// The instruction that compares integers by `cond`, and its predicate.
fn comparison(cond: Cond) -> (Code, i32) {
    const SIGNED: Code = EVEX_Vpcmpq_kr_k1_zmm_zmmm512b64_imm8;
    const UNSIGNED: Code = EVEX_Vpcmpuq_kr_k1_zmm_zmmm512b64_imm8;
    match cond {
        Cond::Eq => (SIGNED, 0),
        Cond::Lt => (SIGNED, 1),
        Cond::Le => (SIGNED, 2),
        Cond::Ne => (SIGNED, 4),
        Cond::Ge => (SIGNED, 5),
        Cond::Gt => (SIGNED, 6),
        Cond::Below => (UNSIGNED, 1),
        Cond::BelowEq => (UNSIGNED, 2),
        Cond::AboveEq => (UNSIGNED, 5),
        Cond::Above => (UNSIGNED, 6),
    }
}
