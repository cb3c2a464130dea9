//! The lesser and the greater of two floats.
//!
//! `minsd` and `maxsd` are exactly `x < y ? x : y` and `x > y ? x : y`, NaNs and zeros included.

use iced_x86::Code::{self, *};
use pjuliac_ir::{BinaryOp, Cond, Op, Value};

use super::Selector;
use super::floats::AND;
use super::vectors::OR;
use crate::machine::{Operand, Reg, Sharing};
use crate::opcodes::{Packed, Sse};

/// The predicate that holds if either operand is NaN.
const UNORDERED: i32 = 3;

impl Selector<'_> {
    /// The instruction that gives its first operand if that wins by `op`, and otherwise its second.
    fn choice_code(&self, result: Reg, op: BinaryOp) -> Code {
        let (scalar, packed) = match op {
            BinaryOp::FloatMin => (
                Sse(Minsd_xmm_xmmm64, VEX_Vminsd_xmm_xmm_xmmm64),
                Packed(Minpd_xmm_xmmm128, VEX_Vminpd_xmm_xmm_xmmm128, VEX_Vminpd_ymm_ymm_ymmm256),
            ),
            BinaryOp::FloatMax => (
                Sse(Maxsd_xmm_xmmm64, VEX_Vmaxsd_xmm_xmm_xmmm64),
                Packed(Maxpd_xmm_xmmm128, VEX_Vmaxpd_xmm_xmm_xmmm128, VEX_Vmaxpd_ymm_ymm_ymmm256),
            ),
            BinaryOp::SingleMin => (
                Sse(Minss_xmm_xmmm32, VEX_Vminss_xmm_xmm_xmmm32),
                Packed(INVALID, INVALID, VEX_Vminps_ymm_ymm_ymmm256),
            ),
            _ => (
                Sse(Maxss_xmm_xmmm32, VEX_Vmaxss_xmm_xmm_xmmm32),
                Packed(INVALID, INVALID, VEX_Vmaxps_ymm_ymm_ymmm256),
            ),
        };
        self.float_code(result, scalar, packed)
    }

    fn choose_winner(&mut self, result: Reg, op: BinaryOp, x: Reg, y: Reg) {
        let operands = [self.whole(x), self.flexible(y)];
        self.simd(result, self.choice_code(result, op), Sharing::Tied, &operands);
    }

    /// Selects `select` as one instruction, if it chooses between the two floats that it compares.
    pub(super) fn choose_extreme_float(&mut self, select: Value) -> bool {
        let op = match self.func.order_of_choices(select) {
            Some((Op::FloatCompare(_), Cond::Lt)) => BinaryOp::FloatMin,
            Some((Op::FloatCompare(_), Cond::Gt)) => BinaryOp::FloatMax,
            Some((Op::SingleCompare(_), Cond::Lt)) => BinaryOp::SingleMin,
            Some((Op::SingleCompare(_), Cond::Gt)) => BinaryOp::SingleMax,
            _ => return false,
        };
        let args = &self.func[select].args;
        self.choose_winner(self.reg(select), op, self.reg(args[1]), self.reg(args[2]));
        true
    }

    /// Chooses both ways round. The answers differ only for NaNs and zeros, where logic settles it.
    pub(super) fn float_extreme(&mut self, result: Reg, op: BinaryOp, x: Value, y: Value) {
        let (x, y, class) = (self.reg(x), self.reg(y), self.machine.regs[result].class);
        let [first, second] = [(x, y), (y, x)].map(|(x, y)| {
            let choice = self.temporary(class);
            self.choose_winner(choice, op, x, y);
            choice
        });
        if matches!(op, BinaryOp::FloatMin | BinaryOp::SingleMin) {
            return self.packed(result, OR, Sharing::Commutative, first, second);
        }
        let nans = self.temporary(class);
        let operands = [self.whole(x), self.flexible(y), Operand::Imm(UNORDERED)];
        self.compare_by_predicate(nans, op == BinaryOp::SingleMax, operands);
        let greater = self.combine(AND, first, second);
        self.packed(result, OR, Sharing::Commutative, greater, nans);
    }
}
