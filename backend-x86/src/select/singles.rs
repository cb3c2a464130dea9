//! Arithmetic on single-precision floats, each in the low half of a Float or of a lane of 64 bits, or
//! in a lane of its own. No instruction here may leave anything in an upper half.

use iced_x86::Code::{self, *};
use pjuliac_ir::{self as ir, BinaryOp, Ty, UnaryOp, Value};

use super::Selector;
use super::floats::AND;
use crate::machine::{Class, Inst, Operand, Reg, Sharing, Width};
use crate::opcodes::{Sse, XOR};

const SIGN_BIT: u64 = 1 << 31;

impl Selector<'_> {
    /// An operand for a single, which may absorb the load of its bits.
    pub(super) fn single_source(&mut self, value: Value) -> Operand {
        if let Some((ir::Op::Unary(UnaryOp::Reinterpret), &[bits])) = self.absorbable(value)
            && let Some((address, size)) = self.absorbed_load(bits)
            && u32::from(size) * 8 == self.func[value].ty.lanes().map_or(32, |_| self.lane_bits(value))
        {
            return address.into();
        }
        self.source(value)
    }

    pub(super) fn single_binary(&mut self, value: Value, op: BinaryOp, x: Value, y: Value) {
        let (scalar, packed) = match op {
            BinaryOp::SingleAdd => {
                (Sse(Addss_xmm_xmmm32, VEX_Vaddss_xmm_xmm_xmmm32), VEX_Vaddps_ymm_ymm_ymmm256)
            }
            BinaryOp::SingleSub => {
                (Sse(Subss_xmm_xmmm32, VEX_Vsubss_xmm_xmm_xmmm32), VEX_Vsubps_ymm_ymm_ymmm256)
            }
            BinaryOp::SingleMul => {
                (Sse(Mulss_xmm_xmmm32, VEX_Vmulss_xmm_xmm_xmmm32), VEX_Vmulps_ymm_ymm_ymmm256)
            }
            _ => (Sse(Divss_xmm_xmmm32, VEX_Vdivss_xmm_xmm_xmmm32), VEX_Vdivps_ymm_ymm_ymmm256),
        };
        let (result, ty) = (self.reg(value), self.func[value].ty);
        let code = if ty == Ty::FLOAT { scalar.on(self.cpu) } else { packed };
        let operands = [self.whole(self.reg(x)), self.single_source(y)];
        if op == BinaryOp::SingleDiv && ty.lanes() == Some(4) {
            // The upper halves give 0 / 0.
            let quotients = self.temporary(Class::Vector256);
            self.simd(quotients, code, Sharing::Tied, &operands);
            let low_halves = self.constant(u32::MAX.into(), Class::Vector256);
            return self.packed(result, AND, Sharing::Tied, quotients, low_halves);
        }
        let in_place = if op.is_commutative() { Sharing::Commutative } else { Sharing::Tied };
        self.simd(result, code, in_place, &operands);
    }

    pub(super) fn single_unary(&mut self, value: Value, op: UnaryOp, x: Value) {
        let (result, operand) = (self.reg(value), self.whole(self.reg(x)));
        let is_scalar = self.func[value].ty == Ty::FLOAT;
        match op {
            UnaryOp::SingleNeg | UnaryOp::SingleAbs => {
                let (code, mask) =
                    if op == UnaryOp::SingleNeg { (XOR, SIGN_BIT) } else { (AND, SIGN_BIT - 1) };
                let mask = if is_scalar {
                    self.constant(mask, Class::Vector128)
                } else {
                    self.in_every_lane(value, mask)
                };
                self.packed(result, code, Sharing::Tied, self.reg(x), mask);
            }
            UnaryOp::SingleSqrt if is_scalar => {
                let code = Sse(Sqrtss_xmm_xmmm32, VEX_Vsqrtss_xmm_xmm_xmmm32).on(self.cpu);
                self.simd(result, code, Sharing::Tied, &[operand, operand]);
            }
            UnaryOp::FromSingle if is_scalar => {
                let code = Sse(Cvtss2sd_xmm_xmmm32, VEX_Vcvtss2sd_xmm_xmm_xmmm32).on(self.cpu);
                self.simd(result, code, Sharing::Tied, &[operand, operand]);
            }
            UnaryOp::ToSingle if is_scalar => {
                self.convert_into_zero(result, Sse(Cvtsd2ss_xmm_xmmm64, VEX_Vcvtsd2ss_xmm_xmm_xmmm64), x);
            }
            UnaryOp::IntToSingle if is_scalar => {
                self.convert_into_zero(result, Sse(Cvtsi2ss_xmm_rm64, VEX_Vcvtsi2ss_xmm_xmm_rm64), x);
            }
            UnaryOp::SingleSqrt => self.apply(result, VEX_Vsqrtps_ymm_ymmm256, operand),
            UnaryOp::IntToSingle => self.apply(result, VEX_Vcvtdq2ps_ymm_ymmm256, operand),
            UnaryOp::FromSingle => {
                let singles = self.low_halves(self.reg(x));
                self.apply(result, VEX_Vcvtps2pd_ymm_xmmm128, self.whole(singles));
            }
            UnaryOp::ToSingle => {
                let singles = self.temporary(Class::Vector128);
                self.apply(singles, VEX_Vcvtpd2ps_xmm_ymmm256, operand);
                self.apply(result, VEX_Vpmovzxdq_ymm_xmmm128, self.whole(singles));
            }
            _ => unreachable!("{op:?} is not an operation on singles"),
        }
    }

    /// An instruction of one operand, whose result may go anywhere.
    pub(super) fn apply(&mut self, result: Reg, code: Code, operand: Operand) {
        self.define(result, Sharing::Free, Inst::x86(code, &[operand]));
    }

    /// Loads a Float straight from the element of four bytes that holds its bits, if that is where they are from.
    pub(super) fn load_single(&mut self, result: Reg, bits: Value) -> bool {
        let Some((address, 4)) = self.absorbed_load(bits) else { return false };
        self.apply(result, Sse(Movd_xmm_rm32, VEX_Vmovd_xmm_rm32).on(self.cpu), address.into());
        true
    }

    /// The reverse.
    pub(super) fn store_single(&mut self, place: Operand, bits: Value) -> bool {
        let (ir::Op::Unary(UnaryOp::Reinterpret), &[single]) =
            (self.func[bits].op, &self.func[bits].args[..])
        else {
            return false;
        };
        let code = Sse(Movd_rm32_xmm, VEX_Vmovd_rm32_xmm).on(self.cpu);
        self.emit(Inst::x86(code, &[place, Operand::Reg(self.reg(single), Width::Xmm)]));
        true
    }
}
