//! About what each operation costs on a recent processor, in tenths of a cycle.

use pjuliac_ir::{BinaryOp, Op, RuntimeFn, UnaryOp};

#[derive(Clone, Copy)]
pub struct Cost {
    /// How long a use must wait for the result.
    pub latency: u32,
    /// How long it keeps the processor busy: for one number, and for a vector of them.
    pub scalar: u32,
    pub vector: u32,
}

impl Cost {
    pub fn of(op: Op) -> Cost {
        use BinaryOp::*;
        use RuntimeFn::{Ceil, Floor, FusedMultiplyAdd, Round, Trunc};
        use UnaryOp::*;
        let (latency, scalar, vector) = match op {
            Op::Param | Op::Const(_) | Op::Unary(Retype) => (0, 0, 0),
            Op::Binary(FloatDiv | SingleDiv) => (130, 45, 50),
            Op::Unary(Sqrt | SingleSqrt) => (180, 70, 80),
            Op::Binary(op) if op.is_division() => (150, 70, 60),
            Op::Binary(MulHigh | MulHighUnsigned) => (40, 10, 60),
            Op::Binary(Mul) => (30, 5, 20),
            Op::Unary(IntToFloat | FloatToInt) => (50, 10, 20),
            Op::Runtime(Floor | Ceil | Round | Trunc | FusedMultiplyAdd) => (40, 5, 5),
            Op::Runtime(_) => (500, 200, 300),
            Op::Unary(PopCount | TrailingZeros) => (20, 6, 20),
            Op::Binary(op) if op.is_float_extreme() => (40, 12, 12),
            Op::Binary(op) if op.is_float() => (30, 4, 4),
            Op::LoadElement | Op::LoadField(_) => (50, 4, 5),
            Op::Check(_) | Op::CheckIndex(_) | Op::WrapIndex(_) => (0, 3, 10),
            _ => (10, 3, 3),
        };
        Cost { latency, scalar, vector }
    }
}
