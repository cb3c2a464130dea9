//! Equality and order.

use pjuliac_ir::{BinaryOp, Cond, RuntimeFn, Ty, TypeTest, UnaryOp, Value};

use super::Primitive;
use crate::check::typed::CompareOp;
use crate::lower::emitter::Emitter;
use crate::lower::types::{ARRAY, BOOL, CHAR, FLOAT, INT, NOTHING};

const COMPARABLE_NUMBERS: &[TypeTest] = &[INT, FLOAT, BOOL];

/// How many mutable structs `==` compares in line. The runtime gives the same answer for the rest.
const INLINE_IDENTITIES: usize = 32;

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
    let unequal = e.new_block();
    let within = |e: &mut Emitter, x: Value, kinds: &[TypeTest], then: fn(&mut Emitter, Value, Value)| {
        e.cases(x, kinds, |e, x| {
            e.cases(y, kinds, |e, y| then(e, x, y));
            e.jump(unequal, &[]);
        })
    };
    let same_word: fn(&mut Emitter, Value, Value) = |e, x, y| compare_scalars(e, Cond::Eq, x, y);
    x = within(e, x, COMPARABLE_NUMBERS, same_word);
    x = within(e, x, &[CHAR], same_word);
    x = within(e, x, &[NOTHING], |e, _, _| e.ret_bool(true));
    x = within(e, x, &[ARRAY], same_content);
    let mutable = e.context.ir.structs.iter().rev().filter(|(_, def)| def.mutable).take(INLINE_IDENTITIES);
    for test in mutable.map(|(id, _)| TypeTest::Exact(id.tag())).collect::<Vec<_>>() {
        x = within(e, x, &[test], same_word);
    }
    let (x_tag, y_tag) = (e.tag_of(x), e.tag_of(y));
    let same_struct = e.compare(Cond::Eq, x_tag, y_tag);
    e.when(same_struct, |e| same_content(e, x, y));
    e.enter(unequal);
    e.ret_bool(false);
}

fn same_content(e: &mut Emitter, x: Value, y: Value) {
    let args = [e.tagged(x), e.tagged(y)];
    let verdict = e.runtime(RuntimeFn::Equal, &args);
    e.ret(verdict);
}
