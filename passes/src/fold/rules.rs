//! The rules that simplify one instruction by looking at how its operands were made.
//! Those for integer arithmetic are in [`super::arithmetic`].

use pjuliac_ir::{
    BinaryOp, Builder, Cond, Constant, Function, Op, RuntimeFn, Tag, Ty, TypeTest, UnaryOp, Value, eval,
};
use smallvec::SmallVec;

use super::arithmetic;
use crate::analysis::{known_tag, known_ty, narrowest};

/// Simplifies `inst` in place, or returns a value to use instead, which `builder` may have made.
/// A check that is sure to fail becomes a failure, and the caller must end the block there.
pub fn simplify(builder: &mut Builder, inst: Value) -> Option<Value> {
    let func = &mut *builder.func;
    let (op, ty) = (func[inst].op, func[inst].ty);
    let &x = func[inst].args.first()?;
    if matches!(ty, Ty::Vector(..)) {
        return None;
    }
    if let Some(constant) = evaluate(func, inst) {
        return Some(builder.constant(constant));
    }
    let y = func[inst].args.get(1).copied().unwrap_or(x);
    match op {
        Op::Unary(op) => unary(builder, op, x, ty),
        Op::Binary(op) if op.is_float() => float_binary(builder, op, x, y),
        Op::Binary(op) => arithmetic::binary(builder, inst, op),
        Op::Compare(cond) => arithmetic::compare(builder, inst, cond),
        Op::FloatCompare(cond) => compare_as_singles(builder, cond, x, y),
        Op::Select => select(builder, inst),
        Op::TagOf | Op::Is(_) | Op::Widen | Op::Narrow { .. } => conversion(builder, inst),
        Op::Pack(tag) if func[x].ty == Ty::Exact(tag) => Some(builder.widen(x, ty)),
        Op::Unpack => unpack(builder, x, ty),
        Op::ArrayLength => {
            let array = narrowest(func, x);
            func[inst].args[0] = array;
            match func[array].op {
                Op::NewArray => Some(func[array].args[1]),
                Op::NewZeroedArray | Op::NewBlankArray => Some(func[array].args[0]),
                _ => None,
            }
        }
        Op::CheckIndex(failure) => {
            if let (Some(index), Some(length)) = (func.word(x), func.word(y)) {
                if eval::compare(Cond::Below, index as u64, length as u64) {
                    return Some(x);
                }
                let operands = func[inst].args[2..].to_vec();
                builder.emit(Op::Fail(failure), &operands, Ty::Void);
                return Some(x);
            }
            // The other passes see more if what uses the result takes the index itself.
            (ty != Ty::Void).then(|| {
                let args = builder.func[inst].args.clone();
                builder.emit(op, &args, Ty::Void);
                x
            })
        }
        Op::Check(failure) => match func.word(x)? {
            0 => {
                func[inst].op = Op::Fail(failure);
                func[inst].args.remove(0);
                None
            }
            _ => Some(x),
        },
        // An index that is always negative should not take the cold path every time.
        Op::WrapIndex(failure) if func.word(x)? < 0 => {
            let position = builder.binary(BinaryOp::Add, y, x);
            let fits = builder.compare_with(Cond::Ge, position, 0);
            builder.check(fits, failure, &[x, y]);
            Some(position)
        }
        Op::Runtime(RuntimeFn::IntPow) => arithmetic::power(builder, x, y),
        _ => None,
    }
}

fn evaluate(func: &Function, inst: Value) -> Option<Constant> {
    let bits = func[inst].args.iter().map(|&arg| Some(func.constant(arg)?.bits));
    let bits = eval::apply(func[inst].op, &bits.collect::<Option<SmallVec<[u64; 4]>>>()?)?;
    Some(Constant { tag: func[inst].ty.tag()?, bits })
}

fn unary(builder: &mut Builder, op: UnaryOp, x: Value, ty: Ty) -> Option<Value> {
    use UnaryOp::*;
    let inner = &builder.func[x];
    match (op, inner.op) {
        (Retype, _) if inner.ty == ty => Some(x),
        (Not, Op::Unary(Not)) | (Neg, Op::Unary(Neg)) | (FloatNeg, Op::Unary(FloatNeg)) => {
            Some(inner.args[0])
        }
        (ElementTag, Op::Unary(ArrayTag)) | (Reinterpret, Op::Unary(Reinterpret)) => Some(inner.args[0]),
        (Retype, Op::Unary(Retype)) if builder.func[inner.args[0]].ty == ty => Some(inner.args[0]),
        (SignExtend(bits), Op::Unary(SignExtend(fewer))) if fewer <= bits => Some(x),
        (Not, Op::Compare(cond)) => {
            let args = inner.args.clone();
            Some(builder.emit(Op::Compare(cond.negated()), &args, ty))
        }
        _ => None,
    }
}

/// Only what is exact for every operand.
fn float_binary(builder: &mut Builder, op: BinaryOp, x: Value, y: Value) -> Option<Value> {
    let float = |value| builder.func.constant(value).map(|constant| f64::from_bits(constant.bits));
    let is_power_of_two = |number: f64| number.is_normal() && number.to_bits() << 12 == 0;
    match (op, float(x), float(y)) {
        (BinaryOp::FloatMul | BinaryOp::FloatDiv, _, Some(1.0)) => Some(x),
        (BinaryOp::FloatMul, Some(1.0), _) => Some(y),
        (BinaryOp::FloatMul, Some(2.0), _) => Some(builder.binary(BinaryOp::FloatAdd, y, y)),
        (BinaryOp::FloatMul, _, Some(2.0)) => Some(builder.binary(BinaryOp::FloatAdd, x, x)),
        (BinaryOp::FloatDiv, _, Some(divisor))
            if is_power_of_two(divisor) && is_power_of_two(divisor.recip()) =>
        {
            let reciprocal = builder.constant(Constant::float(divisor.recip()));
            Some(builder.binary(BinaryOp::FloatMul, x, reciprocal))
        }
        _ => None,
    }
}

/// Compares two singles as they are, if each operand is one made wider or a constant that one can hold.
fn compare_as_singles(builder: &mut Builder, cond: Cond, x: Value, y: Value) -> Option<Value> {
    let func = &*builder.func;
    let is_widened = |value: Value| func[value].op == Op::Unary(UnaryOp::FromSingle);
    let round_trip = |bits: u64| eval::unary(UnaryOp::FromSingle, eval::unary(UnaryOp::ToSingle, bits));
    let is_exact = |value: Value| {
        func.constant(value).is_some_and(|constant| round_trip(constant.bits) == constant.bits)
    };
    if ![x, y].into_iter().all(|value| is_widened(value) || is_exact(value)) {
        return None;
    }
    let singles = [x, y].map(|value| match builder.func.constant(value) {
        Some(constant) => {
            builder.constant(Constant { bits: eval::unary(UnaryOp::ToSingle, constant.bits), ..constant })
        }
        None => builder.func[value].args[0],
    });
    Some(builder.emit(Op::SingleCompare(cond), &singles, Ty::BOOL))
}

/// For a select that is used only where `known` fails, the part of its condition that does not just say so.
fn remaining_condition(func: &Function, select: Value, known: Value) -> Option<Value> {
    let both = &func[*func[select].args.first().filter(|_| func[select].op == Op::Select)?];
    let (Op::Binary(BinaryOp::And), &[first, rest]) = (both.op, &both.args[..]) else { return None };
    (func[first].op == Op::Unary(UnaryOp::Not) && func[first].args[0] == known).then_some(rest)
}

/// The comparison and `wanted` in `wanted && x > best ? x : best`, where a loop may carry `best`.
/// As `max(best, wanted ? x : least)`, that waits less for it, and is a reduction that the vectoriser knows.
fn conditional_extreme(func: &Function, both: Value, x: Value, best: Value) -> Option<(Cond, Value)> {
    let (Op::Binary(BinaryOp::And), &[first, second]) = (func[both].op, &func[both].args[..]) else {
        return None;
    };
    let order = |test: Value| match (func[test].op, &func[test].args[..]) {
        (Op::Compare(cond @ (Cond::Lt | Cond::Gt)), &[a, b]) if (a, b) == (x, best) => Some(cond),
        (Op::Compare(cond @ (Cond::Lt | Cond::Gt)), &[a, b]) if (a, b) == (best, x) => Some(cond.swapped()),
        _ => None,
    };
    let found = order(second).map(|cond| (cond, first)).or_else(|| Some((order(first)?, second)));
    found.filter(|_| func[best].op == Op::Param)
}

/// `condition ? total + x : total` as `total + (condition ? x : -0.0)`, so that a loop's total never waits for the select.
fn conditional_term(builder: &mut Builder, condition: Value, then: Value, otherwise: Value) -> Option<Value> {
    let func = &*builder.func;
    let term = |sum: Value, total: Value| match (func[sum].op, &func[sum].args[..]) {
        _ if func[total].op != Op::Param => None,
        (Op::Binary(op @ (BinaryOp::FloatAdd | BinaryOp::FloatSub)), &[a, b]) if a == total => Some((op, b)),
        (Op::Binary(op @ BinaryOp::FloatAdd), &[a, b]) if b == total => Some((op, a)),
        _ => None,
    };
    let adds_if_true = term(then, otherwise).is_some();
    let (sum, total) = if adds_if_true { (then, otherwise) } else { (otherwise, then) };
    let (op, term) = term(sum, total)?;
    let nothing = builder.constant(Constant::float(if op == BinaryOp::FloatAdd { -0.0 } else { 0.0 }));
    let [then, otherwise] = if adds_if_true { [term, nothing] } else { [nothing, term] };
    let term = builder.select(condition, then, otherwise);
    Some(builder.binary(op, total, term))
}

fn select(builder: &mut Builder, inst: Value) -> Option<Value> {
    let [condition, x, y] = builder.func[inst].args[..] else { return None };
    if let Some(truth) = builder.func.word(condition) {
        return Some(if truth != 0 { x } else { y });
    }
    if let Some(sum) = conditional_term(builder, condition, x, y) {
        return Some(sum);
    }
    let func = &mut *builder.func;
    if let Some((dividend, divisor)) = arithmetic::as_modulus(func, condition, x, y)
        && divisor.count_ones() == 1
    {
        return Some(builder.binary_with(BinaryOp::And, dividend, divisor - 1));
    }
    match (func[inst].ty, func.word(x), func.word(y)) {
        _ if x == y => Some(x),
        (Ty::BOOL, Some(1), Some(0)) => Some(condition),
        (Ty::BOOL, Some(0), Some(1)) => Some(builder.unary(UnaryOp::Not, condition, Ty::BOOL)),
        (Ty::BOOL, Some(1), _) => Some(builder.binary(BinaryOp::Or, condition, y)),
        (Ty::BOOL, _, Some(0)) => Some(builder.binary(BinaryOp::And, condition, x)),
        (Ty::INT, Some(0), Some(1)) => {
            let opposite = builder.unary(UnaryOp::Not, condition, Ty::BOOL);
            let opposite = simplify(builder, opposite).unwrap_or(opposite);
            Some(builder.unary(UnaryOp::Retype, opposite, Ty::INT))
        }
        (Ty::INT, Some(1), Some(0)) => Some(builder.unary(UnaryOp::Retype, condition, Ty::INT)),
        (Ty::INT, ..) if let Some((cond, wanted)) = conditional_extreme(func, condition, x, y) => {
            let loser = builder.int(if cond == Cond::Gt { i64::MIN } else { i64::MAX });
            let candidate = builder.select(wanted, x, loser);
            Some(builder.extreme(cond, candidate, y))
        }
        _ if let Some(rest) = remaining_condition(func, y, condition) => {
            let (then, otherwise) = (func[y].args[1], func[y].args[2]);
            builder.func[inst].args[2] = builder.select(rest, then, otherwise);
            None
        }
        _ if func[condition].op == Op::Unary(UnaryOp::Not) => {
            func[inst].args = [func[condition].args[0], y, x][..].into();
            None
        }
        _ => None,
    }
}

/// What `test` gives for every value of `ty`, if they agree.
pub fn decide(test: TypeTest, ty: Ty) -> Option<bool> {
    match (test, ty.tag()) {
        (_, Some(tag)) => Some(test.accepts(tag)),
        (TypeTest::Exact(tag), None) if !ty.admits(tag) => Some(false),
        _ => None,
    }
}

/// The payload of `tagged` in `ty`, if it is at hand.
fn unpack(builder: &mut Builder, tagged: Value, ty: Ty) -> Option<Value> {
    let func = &*builder.func;
    let payload = match func[tagged].op {
        Op::Pack(_) | Op::Widen => func[tagged].args[0],
        Op::Const(Constant { bits, .. }) if !ty.is_pointer() => {
            return Some(builder.constant(Constant { tag: ty.tag()?, bits }));
        }
        _ => return None,
    };
    ty.includes(func[payload].ty).then(|| builder.widen(payload, ty))
}

/// Tests and conversions look through a widening, which is what removes a box.
fn conversion(builder: &mut Builder, inst: Value) -> Option<Value> {
    let func = &mut *builder.func;
    let (op, ty, x) = (func[inst].op, func[inst].ty, narrowest(func, func[inst].args[0]));
    let known = known_ty(func, x);
    match op {
        Op::Is(test) if let Op::Pack(tag) = func[x].op => {
            return Some(builder.constant(Constant::bool(test.accepts(tag))));
        }
        Op::TagOf if let Some(tag) = known_tag(func, x) => {
            return Some(builder.emit(Op::TypeTag(tag), &[], Ty::INT));
        }
        Op::Is(test) if let Some(answer) = decide(test, known) => {
            return Some(builder.constant(Constant::bool(answer)));
        }
        Op::Narrow { .. } if ty == Ty::Exact(Tag::NOTHING) => {
            return Some(builder.constant(Constant::NOTHING));
        }
        Op::Widen | Op::Narrow { .. }
            if ty.includes(known) && (func.constant(x).is_some() || ty == known) =>
        {
            return Some(match func.constant(x) {
                Some(constant) if func[x].ty != ty => builder.emit(Op::Const(constant), &[], ty),
                _ => x,
            });
        }
        Op::Narrow { .. } if ty.includes(known) => func[inst].op = Op::Widen,
        // Only dead code narrows a value to a type that it cannot have.
        Op::Narrow { .. } if !func[x].ty.includes(ty) => return None,
        _ => {}
    }
    func[inst].args[0] = x;
    None
}
