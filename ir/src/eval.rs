//! What each scalar operation means, on the bits of its operands. The constant folder and the
//! interpreter both ask here, so they cannot disagree.

use pjuliac_runtime::math;

use crate::{BinaryOp, Cond, RuntimeFn, Tag, UnaryOp};

#[inline]
pub fn unary(op: UnaryOp, x: u64) -> u64 {
    let float = f64::from_bits(x);
    match op {
        UnaryOp::Neg => x.wrapping_neg(),
        UnaryOp::Not => x ^ 1,
        UnaryOp::FloatNeg => (-float).to_bits(),
        UnaryOp::FloatAbs => float.abs().to_bits(),
        UnaryOp::Sqrt => float.sqrt().to_bits(),
        UnaryOp::IntToFloat => (x as i64 as f64).to_bits(),
        UnaryOp::FloatToInt if float < -(i64::MIN as f64) => float as i64 as u64,
        UnaryOp::FloatToInt => i64::MIN as u64,
        UnaryOp::Retype => x,
        UnaryOp::ArrayTag => x.wrapping_add(Tag::ARRAY_STEP),
        UnaryOp::ElementTag => x.wrapping_sub(Tag::ARRAY_STEP),
    }
}

/// A division that a check should have stopped gives 0, since the folder meets such dead code.
#[inline]
pub fn binary(op: BinaryOp, x: u64, y: u64) -> u64 {
    let (a, b) = (x as i64, y as i64);
    let floats = |apply: fn(f64, f64) -> f64| apply(f64::from_bits(x), f64::from_bits(y)).to_bits();
    match op {
        BinaryOp::Add => x.wrapping_add(y),
        BinaryOp::Sub => x.wrapping_sub(y),
        BinaryOp::Mul => x.wrapping_mul(y),
        BinaryOp::Div => a.checked_div(b).unwrap_or(0) as u64,
        BinaryOp::Rem => a.checked_rem(b).unwrap_or(0) as u64,
        BinaryOp::MulHigh => ((i128::from(a) * i128::from(b)) >> 64) as u64,
        BinaryOp::MulHighUnsigned => ((u128::from(x) * u128::from(y)) >> 64) as u64,
        BinaryOp::And => x & y,
        BinaryOp::Or => x | y,
        BinaryOp::Xor => x ^ y,
        BinaryOp::Shl => x.wrapping_shl(y as u32),
        BinaryOp::Shr => a.wrapping_shr(y as u32) as u64,
        BinaryOp::ShrUnsigned => x.wrapping_shr(y as u32),
        BinaryOp::FloatAdd => floats(|a, b| a + b),
        BinaryOp::FloatSub => floats(|a, b| a - b),
        BinaryOp::FloatMul => floats(|a, b| a * b),
        BinaryOp::FloatDiv => floats(|a, b| a / b),
    }
}

#[inline]
pub fn compare(cond: Cond, x: u64, y: u64) -> bool {
    match cond {
        Cond::Below | Cond::BelowEq | Cond::Above | Cond::AboveEq => ordered(cond, x, y),
        _ => ordered(cond, x as i64, y as i64),
    }
}

#[inline]
pub fn float_compare(cond: Cond, x: u64, y: u64) -> bool {
    ordered(cond, f64::from_bits(x), f64::from_bits(y))
}

#[inline]
fn ordered<T: PartialOrd>(cond: Cond, x: T, y: T) -> bool {
    match cond {
        Cond::Eq => x == y,
        Cond::Ne => x != y,
        Cond::Lt | Cond::Below => x < y,
        Cond::Le | Cond::BelowEq => x <= y,
        Cond::Gt | Cond::Above => x > y,
        Cond::Ge | Cond::AboveEq => x >= y,
    }
}

/// The position that [`crate::Op::CheckIndex`] gives, or `None` if it fails.
#[inline]
pub fn check_index(index: i64, length: i64) -> Option<i64> {
    let position = if index < 0 { index.wrapping_add(length) } else { index };
    (0..length).contains(&position).then_some(position)
}

/// The result of a runtime function, if it is one that depends on the bits of its arguments alone.
pub fn runtime(function: RuntimeFn, args: &[u64]) -> Option<u64> {
    math::evaluate(function, args)
}
