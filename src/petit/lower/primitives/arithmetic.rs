//! The arithmetic and bit operators.
//!
//! The guards are plain comparisons of the operands, so a constant operand folds them away.

use pjuliac_ir::{BinaryOp as Ir, Cond, RuntimeFn, Ty, UnaryOp, Value};

use crate::petit::check::typed::BinaryOp;
use crate::petit::lower::emitter::Emitter;
use crate::petit::lower::types::{BOOL, INT, NUMBER};

impl Emitter<'_, '_> {
    /// An Int64 or a Float64, as a Float64.
    pub fn promote(&mut self, x: Value) -> Value {
        if self.ty(x) == Ty::INT { self.unary(UnaryOp::IntToFloat, x, Ty::FLOAT) } else { x }
    }

    /// A tagged number as a Float64. `otherwise` ends the block in which it is no number.
    pub fn promote_tagged(&mut self, x: Value, otherwise: impl FnOnce(&mut Self)) -> Value {
        let join = self.new_block();
        self.cases(x, NUMBER, |e, x| {
            let x = e.promote(x);
            e.jump(join, &[x]);
        });
        otherwise(self);
        self.block = join;
        self.func.add_param(join, Ty::FLOAT)
    }

    /// A whole primitive on two numbers: `ints` if both are Int64, else `floats` on both promoted.
    pub fn numeric(
        &mut self,
        name: &str,
        operands: [Value; 2],
        ints: impl Fn(&mut Self, Value, Value) -> Value,
        floats: impl Fn(&mut Self, Value, Value) -> Value,
    ) {
        self.pair_cases(operands, NUMBER, |e, x, y| {
            let result = if (e.ty(x), e.ty(y)) == (Ty::INT, Ty::INT) {
                ints(e, x, y)
            } else {
                let (x, y) = (e.promote(x), e.promote(y));
                floats(e, x, y)
            };
            e.ret(result);
        });
        self.no_method(name, "");
    }

    /// Fails with a DomainError on `x` if the condition holds.
    pub fn outside_domain(&mut self, condition: Value, x: Value, why: &str) {
        let inside = self.not(condition);
        self.require(inside, "DomainError", why, &[x]);
    }

    pub fn is_negative(&mut self, x: Value) -> Value {
        let zero = if self.ty(x) == Ty::INT { self.int(0) } else { self.float(0.0) };
        self.compare(Cond::Lt, x, zero)
    }
}

pub fn negate(e: &mut Emitter, x: Value) {
    e.overload("-", x, NUMBER, |e, x| {
        let ty = e.ty(x);
        e.unary(if ty == Ty::INT { UnaryOp::Neg } else { UnaryOp::FloatNeg }, x, ty)
    });
}

pub fn binary(e: &mut Emitter, op: BinaryOp, x: Value, y: Value) {
    let name = op.symbol();
    let plain = |e: &mut Emitter, on_ints: Ir, on_floats: Ir| {
        e.numeric(name, [x, y], |e, x, y| e.binary(on_ints, x, y), |e, x, y| e.binary(on_floats, x, y));
    };
    match op {
        BinaryOp::Add => plain(e, Ir::Add, Ir::FloatAdd),
        BinaryOp::Subtract => plain(e, Ir::Sub, Ir::FloatSub),
        BinaryOp::Multiply => plain(e, Ir::Mul, Ir::FloatMul),
        BinaryOp::Remainder => {
            e.numeric(name, [x, y], remainder, |e, x, y| e.runtime(RuntimeFn::FloatRem, &[x, y]))
        }
        BinaryOp::Power => power(e, x, y),
        BinaryOp::BitOr => bitwise(e, Ir::Or, [x, y], name, ""),
        BinaryOp::BitAnd => bitwise(e, Ir::And, [x, y], name, ""),
        BinaryOp::BitXor => {
            bitwise(e, Ir::Xor, [x, y], name, "\n`/` is exclusive or; to divide, write div(a, b).")
        }
        BinaryOp::ShiftLeft | BinaryOp::ShiftRight => {
            e.pair_cases([x, y], &[INT], |e, x, count| shift(e, op == BinaryOp::ShiftLeft, x, count));
            e.no_method(name, "");
        }
        BinaryOp::Concat => unreachable!("joining arrays is not arithmetic"),
    }
}

pub fn divide(e: &mut Emitter, x: Value, y: Value) {
    e.numeric("div", [x, y], quotient, |e, x, y| e.binary(Ir::FloatDiv, x, y));
}

fn require_divisor(e: &mut Emitter, x: Value, y: Value) {
    let nonzero = e.compare_with(Cond::Ne, y, 0);
    e.require(nonzero, "DivideError", "integer division of {0} by zero", &[x]);
}

fn quotient(e: &mut Emitter, x: Value, y: Value) -> Value {
    require_divisor(e, x, y);
    let (safe_x, safe_y) = (e.compare_with(Cond::Ne, x, i64::MIN), e.compare_with(Cond::Ne, y, -1));
    let fits = e.binary(Ir::Or, safe_x, safe_y);
    e.require(fits, "DivideError", "div(-9223372036854775808, -1) does not fit in an Int64", &[]);
    e.binary(Ir::Div, x, y)
}

fn remainder(e: &mut Emitter, x: Value, y: Value) -> Value {
    require_divisor(e, x, y);
    // Dividing by 1 leaves the same remainder as by -1, and cannot overflow.
    let (minus_one, one) = (e.compare_with(Cond::Eq, y, -1), e.int(1));
    let divisor = e.select(minus_one, one, y);
    e.binary(Ir::Rem, x, divisor)
}

pub fn small_power(e: &mut Emitter, x: Value, exponent: i64) {
    e.cases(x, NUMBER, |e, x| {
        let multiply = if e.ty(x) == Ty::INT { Ir::Mul } else { Ir::FloatMul };
        let product = (1..exponent).fold(x, |product, _| e.binary(multiply, product, x));
        e.ret(product);
    });
    e.raise_on_types("MethodError", "no method matching ^(::{type 0}, ::Int64)", &[x]);
}

fn power(e: &mut Emitter, base: Value, exponent: Value) {
    e.pair_cases([base, exponent], NUMBER, |e, base, exponent| {
        let result = match (e.ty(base), e.ty(exponent)) {
            (Ty::INT, Ty::INT) => int_power(e, base, exponent),
            (_, Ty::INT) => e.runtime(RuntimeFn::FloatPowInt, &[base, exponent]),
            _ => float_power(e, base, exponent),
        };
        e.ret(result);
    });
    e.no_method("^", "");
}

fn int_power(e: &mut Emitter, base: Value, exponent: Value) -> Value {
    let natural = e.compare_with(Cond::Ge, exponent, 0);
    let (one, minus_one) = (e.compare_with(Cond::Eq, base, 1), e.compare_with(Cond::Eq, base, -1));
    let unit = e.binary(Ir::Or, one, minus_one);
    let defined = e.binary(Ir::Or, natural, unit);
    let message = "cannot raise the integer {0} to the negative power {1}\nMake one of them a Float64.";
    e.require(defined, "DomainError", message, &[base, exponent]);
    e.runtime(RuntimeFn::IntPow, &[base, exponent])
}

fn float_power(e: &mut Emitter, base: Value, exponent: Value) -> Value {
    let base = e.promote(base);
    let (negative, defined) = (e.is_negative(base), e.new_block());
    e.when(negative, |e| {
        let whole = e.runtime(RuntimeFn::Floor, &[exponent]);
        let fractional = e.compare(Cond::Lt, whole, exponent);
        let allowed = e.not(fractional);
        let message = "cannot raise the negative number {0} to the fractional power {1}";
        e.require(allowed, "DomainError", message, &[base, exponent]);
        e.jump(defined, &[]);
    });
    e.enter(defined);
    e.runtime(RuntimeFn::FloatPow, &[base, exponent])
}

fn bitwise(e: &mut Emitter, op: Ir, operands: [Value; 2], name: &str, advice: &str) {
    for test in [INT, BOOL] {
        e.pair_cases(operands, &[test], |e, x, y| {
            let result = e.binary(op, x, y);
            e.ret(result);
        });
    }
    e.no_method(name, advice);
}

/// A negative count shifts the other way, and a count of 64 or more shifts every bit out.
fn shift(e: &mut Emitter, left: bool, x: Value, count: Value) {
    let ordinary = e.compare_with(Cond::Below, count, 64);
    e.when(ordinary, |e| {
        let result = e.binary(if left { Ir::Shl } else { Ir::Shr }, x, count);
        e.ret(result);
    });
    e.rarely();
    let (reversed, opposite) = (e.is_negative(count), e.unary(UnaryOp::Neg, count, Ty::INT));
    let distance = e.select(reversed, opposite, count);
    let (near, zero, all) = (e.compare_with(Cond::Below, distance, 64), e.int(0), e.int(63));
    let (moved, limited) = (e.binary(Ir::Shl, x, distance), e.select(near, distance, all));
    let (leftwards, rightwards) = (e.select(near, moved, zero), e.binary(Ir::Shr, x, limited));
    let result = if left {
        e.select(reversed, rightwards, leftwards)
    } else {
        e.select(reversed, leftwards, rightwards)
    };
    e.ret(result);
}
