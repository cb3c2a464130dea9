//! Equality and order.

use pjuliac_ir::{BinaryOp, Cond, Field, Op, RuntimeFn, StructId, Ty, TypeTest, UnaryOp, Value};

use super::Primitive;
use crate::petit::check::typed::CompareOp;
use crate::petit::lower::emitter::Emitter;
use crate::petit::lower::types::{ARRAY, BOOL, CHAR, FLOAT, INT, NOTHING};

const COMPARABLE_NUMBERS: &[TypeTest] = &[INT, FLOAT, BOOL];

/// The types on which `===` is `==` between two values of that type.
const WORDS: &[TypeTest] = &[INT, CHAR, BOOL, NOTHING];

/// How many structs `==` compares in line, and the most fields that an immutable one may have.
/// The runtime gives the same answers for the rest.
const INLINE_STRUCTS: usize = 32;
const INLINE_FIELDS: usize = 4;

/// Returns the comparison of two chars, or of two numbers of any types.
fn compare_scalars(e: &mut Emitter, cond: Cond, x: Value, y: Value) {
    let [x, y] = [x, y].map(|v| if e.ty(v) == Ty::BOOL { e.unary(UnaryOp::Retype, v, Ty::INT) } else { v });
    let verdict = match (e.ty(x), e.ty(y)) {
        (Ty::INT, Ty::FLOAT) => e.apply(Primitive::CompareMixed(cond), &[x, y]),
        (Ty::FLOAT, Ty::INT) => e.apply(Primitive::CompareMixed(cond.swapped()), &[y, x]),
        _ => e.compare(cond, x, y),
    };
    e.ret(verdict);
}

pub fn mixed(e: &mut Emitter, cond: Cond, int: Value, float: Value) {
    // Every integer up to 2^53 in magnitude is a Float64.
    let shifted = e.binary_with(BinaryOp::Add, int, 1 << 53);
    let converts_exactly = e.compare_with(Cond::BelowEq, shifted, 1 << 54);
    e.when(converts_exactly, |e| {
        let converted = e.promote(int);
        compare_scalars(e, cond, converted, float);
    });
    e.rarely();
    // The order is -1, 0, 1, or 2 for a NaN, of which no comparison here holds.
    let order = e.runtime(RuntimeFn::CompareIntFloat, &[int, float]);
    let verdict = match cond {
        Cond::Gt => e.compare_with(Cond::Eq, order, 1),
        Cond::Ge => e.compare_with(Cond::BelowEq, order, 1),
        _ => e.compare_with(cond, order, 0),
    };
    e.ret(verdict);
}

pub fn order(e: &mut Emitter, op: CompareOp, x: Value, y: Value) {
    let cond = match op {
        CompareOp::Less => Cond::Lt,
        CompareOp::LessEqual => Cond::Le,
        CompareOp::Greater => Cond::Gt,
        CompareOp::GreaterEqual => Cond::Ge,
        CompareOp::Equal | CompareOp::NotEqual => unreachable!("equality is not an order"),
    };
    for kinds in [COMPARABLE_NUMBERS, &[CHAR]] {
        e.pair_cases([x, y], kinds, |e, x, y| compare_scalars(e, cond, x, y));
    }
    e.no_method(op.symbol(), "");
}

pub fn equal(e: &mut Emitter, mut x: Value, y: Value) {
    for kinds in [COMPARABLE_NUMBERS, &[CHAR], &[NOTHING]] {
        x = equal_within(e, x, y, kinds, same_scalar);
    }
    x = equal_within(e, x, y, &[ARRAY], |e, x, y| {
        let [x_length, y_length] = [x, y].map(|array| e.emit(Op::ArrayLength, &[array], Ty::INT));
        let differ = e.compare(Cond::Ne, x_length, y_length);
        e.when(differ, |e| e.ret_bool(false));
        same_content(e, x, y);
    });
    let structs = e.context.ir.structs.iter().rev();
    let simple = structs.filter(|(_, def)| def.mutable || def.fields.len() <= INLINE_FIELDS);
    for (id, is_mutable) in simple.map(|(id, def)| (id, def.mutable)).take(INLINE_STRUCTS).collect::<Vec<_>>()
    {
        x = equal_within(e, x, y, &[TypeTest::Exact(id.tag())], |e, x, y| {
            if is_mutable { same_scalar(e, x, y) } else { same_fields(e, id, x, y) }
        });
    }
    let same_struct = e.same_type(x, y);
    e.when(same_struct, |e| same_content(e, x, y));
    e.ret_bool(false);
}

/// Settles the cases where `x` is of these kinds, which equal only each other. Gives what is left.
fn equal_within(
    e: &mut Emitter,
    x: Value,
    y: Value,
    kinds: &[TypeTest],
    then: impl Fn(&mut Emitter, Value, Value),
) -> Value {
    e.cases(x, kinds, |e, x| {
        e.cases(y, kinds, |e, y| then(e, x, y));
        e.ret_bool(false);
    })
}

fn same_scalar(e: &mut Emitter, x: Value, y: Value) {
    if e.ty(x) == Ty::NOTHING { e.ret_bool(true) } else { compare_scalars(e, Cond::Eq, x, y) }
}

/// Compares two immutable structs of one type, in line for as long as their fields are words.
fn same_fields(e: &mut Emitter, owner: StructId, x: Value, y: Value) {
    let (deep, different) = (e.new_block(), e.new_block());
    for index in 0..e.context.ir.structs[owner].fields.len() as u32 {
        let field = Field { owner, index };
        let ty = e.context.ir.field_ty(field);
        let pair = [x, y].map(|object| e.emit(Op::LoadField(field), &[object], ty));
        for (question, args, otherwise) in
            [(Primitive::IsWord, &pair[..1], deep), (Primitive::SameWord, &pair, different)]
        {
            let (yes, next) = (e.apply(question, args), e.new_block());
            e.branch(yes, next, otherwise);
            e.block = next;
        }
    }
    e.ret_bool(true);
    e.block = different;
    e.ret_bool(false);
    e.block = deep;
    same_content(e, x, y);
}

pub fn is_word(e: &mut Emitter, value: Value) {
    let value = e.case(value, FLOAT, |e, float| {
        // No comparison of floats can tell one NaN from another.
        compare_scalars(e, Cond::Eq, float, float);
    });
    e.ret_is_among(value, WORDS);
}

pub fn same_word(e: &mut Emitter, x: Value, y: Value) {
    let x = equal_within(e, x, y, &[FLOAT], |e, x, y| {
        let zero = e.float(0.0);
        let nonzero = e.compare(Cond::Ne, x, zero);
        e.when(nonzero, |e| same_scalar(e, x, y));
        // The two zeros are equal, but their reciprocals are not.
        let one = e.float(1.0);
        let (y_is_zero, [x, y]) =
            (e.compare(Cond::Eq, y, zero), [x, y].map(|v| e.binary(BinaryOp::FloatDiv, one, v)));
        e.when(y_is_zero, |e| same_scalar(e, x, y));
        e.ret_bool(false);
    });
    WORDS.iter().fold(x, |x, &kind| equal_within(e, x, y, &[kind], same_scalar));
    e.ret_bool(false);
}

fn same_content(e: &mut Emitter, x: Value, y: Value) {
    let args = [e.tagged(x), e.tagged(y)];
    let verdict = e.runtime(RuntimeFn::Equal, &args);
    e.ret(verdict);
}
