//! What each scalar operation means, on the bits of its operands. The constant folder and the
//! interpreter both ask here, so they cannot disagree.

use std::cmp::Ordering;

use pjuliac_runtime::math;

use crate::{BinaryOp, Cond, Op, RuntimeFn, Tag, UnaryOp};

/// The result of any operation that depends on the bits of its scalar operands alone.
pub fn apply(op: Op, args: &[u64]) -> Option<u64> {
    match op {
        Op::Unary(op) => Some(unary(op, args[0])),
        Op::Binary(op) => Some(binary(op, args[0], args[1])),
        Op::Compare(cond) => Some(compare(cond, args[0], args[1]).into()),
        Op::FloatCompare(cond) => Some(float_compare(cond, args[0], args[1]).into()),
        Op::SingleCompare(cond) => Some(single_compare(cond, args[0], args[1]).into()),
        Op::WrapIndex(_) => wrap_index(args[0] as i64, args[1] as i64).map(|position| position as u64),
        Op::CheckIndex(_) => (args[0] < args[1]).then_some(args[0]),
        Op::Runtime(function) => runtime(function, args),
        _ => None,
    }
}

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
        UnaryOp::Retype | UnaryOp::Reinterpret => x,
        UnaryOp::ArrayTag => x.wrapping_add(Tag::ARRAY_STEP),
        UnaryOp::ElementTag => x.wrapping_sub(Tag::ARRAY_STEP),
        UnaryOp::PopCount => x.count_ones().into(),
        UnaryOp::LeadingZeros => x.leading_zeros().into(),
        UnaryOp::TrailingZeros => x.trailing_zeros().into(),
        UnaryOp::SignExtend(bits) => ((x as i64) << (64 - bits) >> (64 - bits)) as u64,
        UnaryOp::SingleNeg => single_bits(-single(x)),
        UnaryOp::SingleAbs => single_bits(single(x).abs()),
        UnaryOp::SingleSqrt => single_bits(single(x).sqrt()),
        UnaryOp::ToSingle => single_bits(float as f32),
        UnaryOp::FromSingle => f64::from(single(x)).to_bits(),
        UnaryOp::IntToSingle => single_bits(x as i64 as f32),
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
        BinaryOp::DivUnsigned => x.checked_div(y).unwrap_or(0),
        BinaryOp::RemUnsigned => x.checked_rem(y).unwrap_or(0),
        BinaryOp::MulHigh => ((i128::from(a) * i128::from(b)) >> 64) as u64,
        BinaryOp::MulHighUnsigned => ((u128::from(x) * u128::from(y)) >> 64) as u64,
        BinaryOp::And => x & y,
        BinaryOp::Or => x | y,
        BinaryOp::Xor => x ^ y,
        BinaryOp::Shl => x.wrapping_shl(y as u32),
        BinaryOp::Shr => a.wrapping_shr(y as u32) as u64,
        BinaryOp::ShrUnsigned => x.wrapping_shr(y as u32),
        BinaryOp::RotateLeft => x.rotate_left(y as u32),
        BinaryOp::RotateLeft32 => (x as u32).rotate_left(y as u32).into(),
        BinaryOp::FloatAdd => floats(|a, b| a + b),
        BinaryOp::FloatSub => floats(|a, b| a - b),
        BinaryOp::FloatMul => floats(|a, b| a * b),
        BinaryOp::FloatDiv => floats(|a, b| a / b),
        BinaryOp::SingleAdd => single_bits(single(x) + single(y)),
        BinaryOp::SingleSub => single_bits(single(x) - single(y)),
        BinaryOp::SingleMul => single_bits(single(x) * single(y)),
        BinaryOp::SingleDiv => single_bits(single(x) / single(y)),
        BinaryOp::FloatMin => least([x, y], [x, y].map(f64::from_bits)),
        BinaryOp::SingleMin => least([x, y], [x, y].map(single)),
        BinaryOp::FloatMax => greatest([x, y], [x, y].map(f64::from_bits), u64::MAX),
        BinaryOp::SingleMax => greatest([x, y], [x, y].map(single), u32::MAX.into()),
    }
}

/// The bits of the lesser of two numbers. Merging their bits keeps a NaN, and the sign of a zero.
fn least<T: PartialOrd>([x, y]: [u64; 2], [a, b]: [T; 2]) -> u64 {
    match a.partial_cmp(&b) {
        Some(Ordering::Less) => x,
        Some(Ordering::Greater) => y,
        _ => x | y,
    }
}

fn greatest<T: PartialOrd>([x, y]: [u64; 2], [a, b]: [T; 2], nan: u64) -> u64 {
    match a.partial_cmp(&b) {
        Some(Ordering::Less) => y,
        Some(Ordering::Greater) => x,
        Some(Ordering::Equal) => x & y,
        None => nan,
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
pub fn single_compare(cond: Cond, x: u64, y: u64) -> bool {
    ordered(cond, single(x), single(y))
}

fn single(bits: u64) -> f32 {
    f32::from_bits(bits as u32)
}

fn single_bits(single: f32) -> u64 {
    single.to_bits().into()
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

/// The position that [`crate::Op::WrapIndex`] gives, or `None` if it fails.
#[inline]
pub fn wrap_index(index: i64, length: i64) -> Option<i64> {
    let position = if index < 0 { index.wrapping_add(length) } else { index };
    (0..length).contains(&position).then_some(position)
}

/// The result of a runtime function, if it is one that depends on the bits of its arguments alone.
pub fn runtime(function: RuntimeFn, args: &[u64]) -> Option<u64> {
    let (int, float) = (|index: usize| args[index] as i64, |index: usize| f64::from_bits(args[index]));
    let result = match function {
        RuntimeFn::CompareIntFloat => return Some(math::compare_int_float(int(0), float(1)) as u64),
        RuntimeFn::IntPow => return Some(math::int_pow(int(0), int(1)) as u64),
        RuntimeFn::DivideWords => return Some(math::divide_words(args[0], args[1], args[2])),
        RuntimeFn::FloatPow => math::float_pow(float(0), float(1)),
        RuntimeFn::FloatPowInt => math::float_pow_int(float(0), int(1)),
        RuntimeFn::FloatRem => math::float_rem(float(0), float(1)),
        RuntimeFn::Floor => math::floor(float(0)),
        RuntimeFn::Ceil => math::ceil(float(0)),
        RuntimeFn::Round => math::round(float(0)),
        RuntimeFn::FloatMin => math::float_min(float(0), float(1)),
        RuntimeFn::FloatMax => math::float_max(float(0), float(1)),
        RuntimeFn::Exp => math::exp(float(0)),
        RuntimeFn::Log => math::log(float(0)),
        RuntimeFn::Sin => math::sin(float(0)),
        RuntimeFn::Cos => math::cos(float(0)),
        RuntimeFn::Tan => math::tan(float(0)),
        RuntimeFn::Atan => math::atan(float(0)),
        RuntimeFn::Atan2 => math::atan2(float(0), float(1)),
        RuntimeFn::Trunc => math::trunc(float(0)),
        RuntimeFn::Asin => math::asin(float(0)),
        RuntimeFn::Acos => math::acos(float(0)),
        RuntimeFn::Sinh => math::sinh(float(0)),
        RuntimeFn::Cosh => math::cosh(float(0)),
        RuntimeFn::Tanh => math::tanh(float(0)),
        RuntimeFn::Asinh => math::asinh(float(0)),
        RuntimeFn::Acosh => math::acosh(float(0)),
        RuntimeFn::Atanh => math::atanh(float(0)),
        RuntimeFn::Log2 => math::log2(float(0)),
        RuntimeFn::Log10 => math::log10(float(0)),
        RuntimeFn::Log1p => math::log1p(float(0)),
        RuntimeFn::Expm1 => math::expm1(float(0)),
        RuntimeFn::Exp2 => math::exp2(float(0)),
        RuntimeFn::Exp10 => math::exp10(float(0)),
        RuntimeFn::Cbrt => math::cbrt(float(0)),
        RuntimeFn::Hypot => math::hypot(float(0), float(1)),
        RuntimeFn::FusedMultiplyAdd => math::fma(float(0), float(1), float(2)),
        _ => return None,
    };
    Some(result.to_bits())
}
