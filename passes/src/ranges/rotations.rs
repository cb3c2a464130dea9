//! Finds rotations, which programs write as two shifts, and which hashes and random generators are made of.
//!
//! ```text
//! high = shl x, 13;  low = shr_unsigned x, 51;  y = or high, low        =>        y = rotate_left x, 13
//! ```
//!
//! One of 32 bits also masks `high`, and is right only if `x` has no other bits, which takes range
//! analysis. The pass runs after the vectorisers, since vectors have no such operation.

use pjuliac_ir::{BinaryOp, FuncId, Function, Op, Program, Ty, UnaryOp, Value, reverse_postorder};

use super::{Facts, Interval, LOW_HALF, analyse};
use crate::fold::with_constant;

/// The parts of `x << left | x >>> right`, where the counts add up to a multiple of the width.
#[derive(Clone, Copy)]
struct Rotation {
    x: Value,
    left: Value,
    right: Value,
    is_narrow: bool,
}

pub fn run(program: &mut Program, ids: &[FuncId]) {
    let mut doubtful = Vec::new();
    for &id in ids {
        let func = &mut program.functions[id];
        for block in reverse_postorder(func) {
            for place in 0..func[block].insts.len() {
                let inst = func[block].insts[place];
                match Rotation::of(func, inst) {
                    Some(rotation) if rotation.is_narrow => doubtful.push(id),
                    Some(rotation) => rotation.replace(func, inst),
                    None => {}
                }
            }
        }
    }
    if doubtful.is_empty() {
        return;
    }
    let findings = analyse(program, &doubtful, |func, facts, inst| {
        Rotation::of(func, inst).filter(|rotation| rotation.stays_narrow(facts))
    });
    for (id, found) in findings.iter() {
        for &(inst, rotation) in found {
            rotation.replace(&mut program.functions[id], inst);
        }
    }
}

impl Rotation {
    fn of(func: &Function, inst: Value) -> Option<Rotation> {
        let (Op::Binary(BinaryOp::Or), Ty::INT, &[a, b]) =
            (func[inst].op, func[inst].ty, &func[inst].args[..])
        else {
            return None;
        };
        Rotation::from_halves(func, a, b).or_else(|| Rotation::from_halves(func, b, a))
    }

    fn from_halves(func: &Function, high: Value, low: Value) -> Option<Rotation> {
        let (high, is_narrow) = match with_constant(func, high, BinaryOp::And) {
            Some((shifted, LOW_HALF)) => (shifted, true),
            _ => (high, false),
        };
        let (Op::Binary(BinaryOp::Shl), &[x, left]) = (func[high].op, &func[high].args[..]) else {
            return None;
        };
        let (Op::Binary(BinaryOp::ShrUnsigned), &[same, right]) = (func[low].op, &func[low].args[..]) else {
            return None;
        };
        let width = if is_narrow { 32 } else { 64 };
        let is_whole = is_opposite(func, left, right, width) || is_opposite(func, right, left, width);
        (x == same && is_whole).then_some(Rotation { x, left, right, is_narrow })
    }

    fn stays_narrow(&self, facts: &Facts) -> bool {
        let is_within = |value: Value, high: i64| Interval { low: 0, high }.contains(facts.interval(value));
        is_within(self.x, LOW_HALF) && is_within(self.left, 31) && is_within(self.right, 31)
    }

    fn replace(self, func: &mut Function, inst: Value) {
        func[inst].op =
            Op::Binary(if self.is_narrow { BinaryOp::RotateLeft32 } else { BinaryOp::RotateLeft });
        func[inst].args = [self.x, self.left][..].into();
    }
}

/// Whether `a` is the negative of `b`, modulo `width`.
fn is_opposite(func: &Function, a: Value, b: Value, width: i64) -> bool {
    let unmasked = |count: Value| match with_constant(func, count, BinaryOp::And) {
        Some((inner, mask)) if mask == width - 1 => inner,
        _ => count,
    };
    let is_multiple = |value: Value| func.word(value).is_some_and(|word| word % width == 0);
    let (a, b) = (unmasked(a), unmasked(b));
    match (func[a].op, &func[a].args[..]) {
        (Op::Unary(UnaryOp::Neg), &[negated]) => unmasked(negated) == b,
        (Op::Binary(BinaryOp::Sub), &[whole, part]) => is_multiple(whole) && unmasked(part) == b,
        _ => func.word(a).zip(func.word(b)).is_some_and(|(a, b)| a.wrapping_add(b) % width == 0),
    }
}
