//! The rules for integers and Bools. Arithmetic wraps, so it may be reassociated freely.
//!
//! They also settle on one form for what has several: a constant is the second operand, it is
//! added rather than subtracted, and it is added last, where an addressing mode can take it.

use pjuliac_ir::{BinaryOp, Builder, Cond, Constant, Function, Op, Ty, UnaryOp, Value, eval};

/// The largest constant exponent that becomes multiplications.
const MAX_UNROLLED_EXPONENT: i64 = 16;

/// `value` as the other operand of `op` and a constant, if that is how it was made.
pub fn with_constant(func: &Function, value: Value, op: BinaryOp) -> Option<(Value, i64)> {
    let inst = &func[value];
    if inst.op == Op::Binary(op) { Some((inst.args[0], func.word(inst.args[1])?)) } else { None }
}

/// `value` as a constant added to something else, or to nothing.
pub fn as_sum(func: &Function, value: Value) -> (Option<Value>, i64) {
    match (func.word(value), with_constant(func, value, BinaryOp::Add)) {
        (Some(word), _) => (None, word),
        (None, Some((base, word))) => (Some(base), word),
        (None, None) => (Some(value), 0),
    }
}

pub fn binary(builder: &mut Builder, inst: Value, op: BinaryOp) -> Option<Value> {
    use BinaryOp::*;
    let func = &mut *builder.func;
    if op.is_commutative() && func.word(func[inst].args[0]).is_some() {
        func[inst].args.swap(0, 1);
    }
    let (x, y, ty) = (func[inst].args[0], func[inst].args[1], func[inst].ty);
    let zero = Constant { tag: ty.tag()?, bits: 0 };
    let all_ones = if ty == Ty::BOOL { 1 } else { -1 };
    let Some(constant) = func.word(y) else {
        return match op {
            Sub | Xor if x == y => Some(builder.constant(zero)),
            And | Or if x == y => Some(x),
            Sub if func.word(x) == Some(0) => Some(builder.unary(UnaryOp::Neg, y, ty)),
            _ => None,
        };
    };
    match (op, constant) {
        (Add | Sub | Or | Xor | Shl | Shr | ShrUnsigned, 0) | (Mul | Div | DivUnsigned, 1) => Some(x),
        (Mul | And, 0) | (Rem, 1 | -1) | (RemUnsigned, 1) => Some(builder.constant(zero)),
        (And, _) if constant == all_ones => Some(x),
        (Or, _) if constant == all_ones => Some(y),
        (Xor, 1) if ty == Ty::BOOL => Some(builder.unary(UnaryOp::Not, x, ty)),
        (Mul | Div, -1) => Some(builder.unary(UnaryOp::Neg, x, ty)),
        (Sub, _) => {
            let sum = builder.binary_with(Add, x, constant.wrapping_neg());
            binary(builder, sum, Add).or(Some(sum))
        }
        (Add | Mul | And | Or | Xor, _) if ty == Ty::INT => {
            let (base, inner) = with_constant(func, x, op)?;
            let both = eval::binary(op, inner as u64, constant as u64) as i64;
            let merged = builder.binary_with(op, base, both);
            binary(builder, merged, op).or(Some(merged))
        }
        _ => None,
    }
}

pub fn compare(builder: &mut Builder, inst: Value, mut cond: Cond) -> Option<Value> {
    let func = &mut *builder.func;
    if func.word(func[inst].args[0]).is_some() {
        cond = cond.swapped();
        func[inst].args.swap(0, 1);
        func[inst].op = Op::Compare(cond);
    }
    let (x, y) = (func[inst].args[0], func[inst].args[1]);
    if x == y {
        return Some(builder.constant(Constant::bool(eval::compare(cond, 0, 0))));
    }
    for (cond, last, first) in [(cond, x, y), (cond.swapped(), y, x)] {
        if matches!(cond, Cond::Lt | Cond::Ge)
            && let Some(is_inhabited) = range_test(func, first, last)
        {
            return Some(if cond == Cond::Ge {
                is_inhabited
            } else {
                builder.unary(UnaryOp::Not, is_inhabited, Ty::BOOL)
            });
        }
    }
    let constant = func.word(y)?;
    if !matches!(cond, Cond::Eq | Cond::Ne) {
        return None;
    }
    let flag = if func[x].op == Op::Unary(UnaryOp::Retype) { func[x].args[0] } else { x };
    if func[flag].ty == Ty::BOOL && matches!(constant, 0 | 1) {
        let is_same = (cond == Cond::Eq) == (constant == 1);
        return Some(if is_same { flag } else { builder.unary(UnaryOp::Not, flag, Ty::BOOL) });
    }
    // Divisibility by a power of two does not depend on the sign.
    let (dividend, divisor) = with_constant(func, x, BinaryOp::Rem)?;
    (constant == 0 && divisor > 0 && divisor.count_ones() == 1).then(|| {
        let low_bits = builder.binary_with(BinaryOp::And, dividend, divisor - 1);
        builder.compare(cond, low_bits, y)
    })
}

/// The condition `stop >= first`, if `last` is `stop` where that holds and `first - 1` elsewhere:
/// the end of a range that may be empty.
fn range_test(func: &Function, first: Value, last: Value) -> Option<Value> {
    let (Op::Select, &[condition, stop, before]) = (func[last].op, &func[last].args[..]) else { return None };
    let is_first =
        |value: Value| value == first || func.word(value).is_some_and(|word| func.word(first) == Some(word));
    let compares = match (func[condition].op, &func[condition].args[..]) {
        (Op::Compare(Cond::Ge), &[high, low]) | (Op::Compare(Cond::Le), &[low, high]) => {
            high == stop && is_first(low)
        }
        _ => false,
    };
    let (base, offset) = as_sum(func, first);
    (compares && as_sum(func, before) == (base, offset.wrapping_sub(1))).then_some(condition)
}

/// The dividend and the positive divisor of `remainder`, if a select makes it natural by adding the divisor.
pub fn as_modulus(
    func: &Function,
    condition: Value,
    raised: Value,
    remainder: Value,
) -> Option<(Value, i64)> {
    let (dividend, divisor) = with_constant(func, remainder, BinaryOp::Rem)?;
    let tests_sign = matches!(
        (func[condition].op, &func[condition].args[..]),
        (Op::Compare(Cond::Lt), &[x, zero]) if x == remainder && func.word(zero) == Some(0)
    );
    let adds_divisor = with_constant(func, raised, BinaryOp::Add) == Some((remainder, divisor));
    (divisor > 0 && tests_sign && adds_divisor).then_some((dividend, divisor))
}

/// A small constant power, by squaring.
pub fn power(builder: &mut Builder, base: Value, exponent: Value) -> Option<Value> {
    let exponent = builder.func.word(exponent).filter(|n| (1..=MAX_UNROLLED_EXPONENT).contains(n))?;
    let mut result = base;
    for bit in (0..exponent.ilog2()).rev() {
        result = builder.binary(BinaryOp::Mul, result, result);
        if exponent >> bit & 1 == 1 {
            result = builder.binary(BinaryOp::Mul, result, base);
        }
    }
    Some(result)
}
