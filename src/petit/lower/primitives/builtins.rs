//! The built-in functions that look at their arguments' types.

use pjuliac_ir::{BinaryOp, Cond, Op, RuntimeFn, Ty, UnaryOp, Value};

use super::{arithmetic, arrays};
use crate::petit::check::builtins::Returns;
use crate::petit::check::typed::Builtin;
use crate::petit::lower::emitter::Emitter;
use crate::petit::lower::types::{self, ARRAY, BOOL, CHAR, FLOAT, INT, NUMBER, STRING};

pub fn result(builtin: Builtin) -> Ty {
    match builtin.info().returns {
        Returns::Always(ty) => types::representation(ty),
        Returns::Arithmetic | Returns::Promoted => Ty::Tagged,
    }
}

pub fn write(e: &mut Emitter, builtin: Builtin, args: &[Value]) {
    let (name, x) = (builtin.name(), args[0]);
    match builtin {
        Builtin::Div => arithmetic::divide(e, x, args[1]),
        Builtin::Int => e.overload(name, x, &[FLOAT, INT, CHAR, BOOL], to_int),
        Builtin::Char => e.overload(name, x, &[INT, CHAR], to_char),
        Builtin::Floor => rounding(e, name, x, RuntimeFn::Floor),
        Builtin::Ceil => rounding(e, name, x, RuntimeFn::Ceil),
        Builtin::Round => rounding(e, name, x, RuntimeFn::Round),
        Builtin::Abs => e.overload(name, x, NUMBER, absolute),
        Builtin::Min => extremum(e, name, [x, args[1]], Cond::Lt, RuntimeFn::FloatMin),
        Builtin::Max => extremum(e, name, [x, args[1]], Cond::Gt, RuntimeFn::FloatMax),
        Builtin::NewArray => arrays::new(e, x, args[1]),
        Builtin::ArrayLength => {
            e.overload(name, x, &[ARRAY], |e, array| e.emit(Op::ArrayLength, &[array], Ty::INT))
        }
        _ => {
            let floats: Vec<Value> =
                args.iter().map(|&x| e.promote_tagged(x, |e| e.no_method(name, ""))).collect();
            let result = on_floats(e, builtin, &floats);
            e.ret(result);
        }
    }
}

/// The built-ins that treat an Int64 as the nearest Float64.
fn on_floats(e: &mut Emitter, builtin: Builtin, args: &[Value]) -> Value {
    match (builtin, args) {
        (Builtin::Float, &[x]) => x,
        (Builtin::Sqrt, &[x]) => {
            let negative = e.is_negative(x);
            e.outside_domain(negative, x, "sqrt was called with the negative number {0}");
            e.unary(UnaryOp::Sqrt, x, Ty::FLOAT)
        }
        (Builtin::Exp, _) => e.runtime(RuntimeFn::Exp, args),
        (Builtin::Log, &[x]) => logarithm(e, x),
        (Builtin::Log, &[base, x]) => {
            let (above, below) = (logarithm(e, x), logarithm(e, base));
            e.binary(BinaryOp::FloatDiv, above, below)
        }
        (Builtin::Sin, &[x]) => periodic(e, RuntimeFn::Sin, x),
        (Builtin::Cos, &[x]) => periodic(e, RuntimeFn::Cos, x),
        (Builtin::Tan, &[x]) => periodic(e, RuntimeFn::Tan, x),
        (Builtin::Atan, [_]) => e.runtime(RuntimeFn::Atan, args),
        (Builtin::Atan, _) => e.runtime(RuntimeFn::Atan2, args),
        (Builtin::Delay, _) => {
            e.runtime(RuntimeFn::Delay, args);
            e.nothing()
        }
        _ => unreachable!("`{}` needs no primitive", builtin.name()),
    }
}

fn logarithm(e: &mut Emitter, x: Value) -> Value {
    let negative = e.is_negative(x);
    e.outside_domain(negative, x, "log was called with the negative number {0}");
    e.runtime(RuntimeFn::Log, &[x])
}

fn periodic(e: &mut Emitter, function: RuntimeFn, x: Value) -> Value {
    let (magnitude, infinity) = (absolute(e, x), e.float(f64::INFINITY));
    let infinite = e.compare(Cond::Eq, magnitude, infinity);
    e.outside_domain(infinite, x, &format!("{} is not defined at {{0}}", function.name()));
    e.runtime(function, &[x])
}

fn to_int(e: &mut Emitter, x: Value) -> Value {
    match e.ty(x) {
        Ty::INT => x,
        Ty::FLOAT => {
            for (cond, bound) in [(Cond::Ge, i64::MIN as f64), (Cond::Lt, -(i64::MIN as f64))] {
                let bound = e.float(bound);
                let within = e.compare(cond, x, bound);
                e.require(within, "InexactError", "int({0}) is not an Int64", &[x]);
            }
            e.unary(UnaryOp::FloatToInt, x, Ty::INT)
        }
        _ => e.unary(UnaryOp::Retype, x, Ty::INT),
    }
}

fn to_char(e: &mut Emitter, x: Value) -> Value {
    if e.ty(x) == Ty::CHAR {
        return x;
    }
    let in_range = e.compare_with(Cond::BelowEq, x, char::MAX as i64);
    let past_first_surrogate = e.binary_with(BinaryOp::Sub, x, 0xd800);
    let no_surrogate = e.compare_with(Cond::AboveEq, past_first_surrogate, 0x800);
    for condition in [in_range, no_surrogate] {
        e.require(condition, "InexactError", "char({0}) is not a Unicode character", &[x]);
    }
    e.unary(UnaryOp::Retype, x, Ty::CHAR)
}

fn rounding(e: &mut Emitter, name: &str, x: Value, function: RuntimeFn) {
    e.overload(name, x, NUMBER, |e, x| if e.ty(x) == Ty::INT { x } else { e.runtime(function, &[x]) });
}

fn absolute(e: &mut Emitter, x: Value) -> Value {
    if e.ty(x) == Ty::FLOAT {
        return e.unary(UnaryOp::FloatAbs, x, Ty::FLOAT);
    }
    let (negative, opposite) = (e.is_negative(x), e.unary(UnaryOp::Neg, x, Ty::INT));
    e.select(negative, opposite, x)
}

/// `min` or `max`: `x` if it `beats` `y`.
fn extremum(e: &mut Emitter, name: &str, operands: [Value; 2], beats: Cond, on_floats: RuntimeFn) {
    let winner = |e: &mut Emitter, x: Value, y: Value| {
        let first_wins = e.compare(beats, x, y);
        e.select(first_wins, x, y)
    };
    e.numeric(name, operands, winner, |e, x, y| {
        let (less, greater) = (e.compare(Cond::Lt, x, y), e.compare(Cond::Gt, x, y));
        let distinct = e.binary(BinaryOp::Or, less, greater);
        e.when(distinct, |e| {
            let result = winner(e, x, y);
            e.ret(result);
        });
        // Only NaNs and the signs of zeros need care.
        e.rarely();
        e.runtime(on_floats, &[x, y])
    });
}

pub fn print(e: &mut Emitter, mut value: Value) {
    let typed = [
        (INT, RuntimeFn::PrintInt),
        (STRING, RuntimeFn::PrintString),
        (FLOAT, RuntimeFn::PrintFloat),
        (CHAR, RuntimeFn::PrintChar),
    ];
    for (test, function) in typed {
        value = e.case(value, test, |e, value| {
            e.runtime(function, &[value]);
            e.ret_nothing();
        });
    }
    e.runtime(RuntimeFn::PrintValue, &[value]);
    e.ret_nothing();
}
