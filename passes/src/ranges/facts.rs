//! What is known about integers at one point of a function, and the prover that uses it.
//!
//! A fact is an interval for a value, or a bound `x <= y + c` between two. All facts are about
//! mathematical integers: `x + 1` is tied to `x` only where it is known not to wrap. The prover is
//! sound and incomplete: it follows a few of the latest bounds for a few steps.

use cranelift_entity::SecondaryMap;
use pjuliac_ir::{BinaryOp, Cond, Function, Op, Tag, Ty, UnaryOp, Value};
use smallvec::SmallVec;

use super::Interval;

const MAX_STEPS: usize = 3;
const BOUNDS_TRIED: usize = 5;

enum Undo {
    Interval(Value, Interval),
    Bound(Value),
}

/// The facts that hold here, with the means to return to those of a dominating block.
#[derive(Default)]
pub struct Facts {
    /// For a value that is exactly another plus a constant. Facts are kept about the other.
    offsets: SecondaryMap<Value, Option<(Value, i64)>>,
    intervals: SecondaryMap<Value, Interval>,
    /// `bounds[x]` holds `(y, c)` when `x <= y + c`.
    bounds: SecondaryMap<Value, SmallVec<[(Value, i64); 1]>>,
    log: Vec<Undo>,
}

impl Facts {
    pub fn mark(&self) -> usize {
        self.log.len()
    }

    /// Forgets what was learnt since `mark`.
    pub fn rewind(&mut self, mark: usize) {
        for undo in self.log.drain(mark..).rev() {
            match undo {
                Undo::Interval(value, interval) => self.intervals[value] = interval,
                Undo::Bound(value) => drop(self.bounds[value].pop()),
            }
        }
    }

    fn split(&self, value: Value) -> (Value, i128) {
        self.offsets[value].map_or((value, 0), |(base, offset)| (base, offset.into()))
    }

    pub fn interval(&self, value: Value) -> Interval {
        let (base, offset) = self.split(value);
        let Interval { low, high } = self.intervals[base];
        Interval::ALL.within(i128::from(low) + offset, i128::from(high) + offset)
    }

    /// Starts afresh on `value`, at its definition.
    pub fn define(&mut self, value: Value, interval: Interval) {
        (self.offsets[value], self.intervals[value]) = (None, interval);
    }

    fn confine(&mut self, value: Value, low: i128, high: i128) {
        let (base, offset) = self.split(value);
        let old = self.intervals[base];
        self.intervals[base] = old.within(low - offset, high - offset);
        self.log.push(Undo::Interval(base, old));
    }

    /// Learns that `x <= y + c`.
    pub fn assume_le(&mut self, x: Value, y: Value, c: i128) {
        let (left, right) = (self.interval(x), self.interval(y));
        self.confine(x, i64::MIN.into(), i128::from(right.high) + c);
        self.confine(y, i128::from(left.low) - c, i64::MAX.into());
        let ((x, x_offset), (y, y_offset)) = (self.split(x), self.split(y));
        // Against a constant, the interval says it all.
        if let Ok(c) = i64::try_from(c + y_offset - x_offset)
            && x != y
            && left.low != left.high
            && right.low != right.high
        {
            self.bounds[x].push((y, c));
            self.log.push(Undo::Bound(x));
        }
    }

    /// Whether `x <= y + c` can be shown.
    pub fn proves_le(&self, x: Value, y: Value, c: i128) -> bool {
        let ((x, x_offset), (y, y_offset)) = (self.split(x), self.split(y));
        self.search(x, y, c + y_offset - x_offset, MAX_STEPS)
    }

    fn search(&self, x: Value, y: Value, c: i128, steps: usize) -> bool {
        if x == y {
            return c >= 0;
        }
        let mut latest = self.bounds[x].iter().rev().take(BOUNDS_TRIED);
        i128::from(self.intervals[x].high) <= i128::from(self.intervals[y].low) + c
            || (steps > 0 && latest.any(|&(middle, d)| self.search(middle, y, c - i128::from(d), steps - 1)))
    }

    pub fn is_natural(&self, value: Value) -> bool {
        self.interval(value).low >= 0
    }

    pub fn proves(&self, cond: Cond, x: Value, y: Value) -> bool {
        match cond {
            Cond::Le => self.proves_le(x, y, 0),
            Cond::Lt => self.proves_le(x, y, -1),
            Cond::Eq => self.proves_le(x, y, 0) && self.proves_le(y, x, 0),
            Cond::Ne => self.proves_le(x, y, -1) || self.proves_le(y, x, -1),
            Cond::Below => self.is_natural(x) && self.proves_le(x, y, -1),
            Cond::BelowEq => self.is_natural(x) && self.proves_le(x, y, 0),
            Cond::Gt | Cond::Ge | Cond::Above | Cond::AboveEq => self.proves(cond.swapped(), y, x),
        }
    }

    /// The outcome of a comparison of integers, if it can be shown.
    pub fn decide(&self, func: &Function, condition: Value) -> Option<bool> {
        let (Op::Compare(cond), &[x, y]) = (func[condition].op, &func[condition].args[..]) else {
            return None;
        };
        let outcomes = [(true, cond), (false, cond.negated())].into_iter().filter(|_| is_integer(func[x].ty));
        outcomes.into_iter().find(|&(_, cond)| self.proves(cond, x, y)).map(|(truth, _)| truth)
    }

    /// Learns that `x cond y`.
    pub fn assume_comparison(&mut self, cond: Cond, x: Value, y: Value) {
        match cond {
            Cond::Le => self.assume_le(x, y, 0),
            Cond::Lt => self.assume_le(x, y, -1),
            Cond::Eq => [(x, y), (y, x)].into_iter().for_each(|(x, y)| self.assume_le(x, y, 0)),
            Cond::Ne if self.proves_le(x, y, 0) => self.assume_le(x, y, -1),
            Cond::Ne if self.proves_le(y, x, 0) => self.assume_le(y, x, -1),
            Cond::Below | Cond::BelowEq if self.is_natural(y) => {
                self.confine(x, 0, i64::MAX.into());
                self.assume_le(x, y, if cond == Cond::Below { -1 } else { 0 });
            }
            Cond::Gt | Cond::Ge | Cond::Above | Cond::AboveEq => self.assume_comparison(cond.swapped(), y, x),
            Cond::Ne | Cond::Below | Cond::BelowEq => {}
        }
    }

    /// Learns that a Bool is `truth`, looking `depth` operators into it.
    pub fn assume(&mut self, func: &Function, condition: Value, truth: bool, depth: usize) {
        let args = &func[condition].args;
        match (func[condition].op, truth) {
            (Op::Compare(cond), _) if is_integer(func[args[0]].ty) => {
                self.assume_comparison(if truth { cond } else { cond.negated() }, args[0], args[1]);
            }
            (Op::Unary(UnaryOp::Not), _) if depth > 0 => self.assume(func, args[0], !truth, depth - 1),
            (Op::Binary(BinaryOp::And), true) | (Op::Binary(BinaryOp::Or), false) if depth > 0 => {
                args.iter().for_each(|&arg| self.assume(func, arg, truth, depth - 1));
            }
            _ => {}
        }
    }

    /// Learns what running `inst` shows, about its result and its operands.
    pub fn run(&mut self, func: &Function, inst: Value) {
        let (args, ty) = (&func[inst].args[..], func[inst].ty);
        self.define(inst, func.word(inst).map_or(Interval::of_ty(ty), Interval::exactly));
        match (func[inst].op, args) {
            (Op::Binary(op), &[x, y]) if ty == Ty::INT => self.binary(inst, op, x, y),
            (Op::Unary(UnaryOp::Neg), &[x]) => {
                self.define(
                    inst,
                    Interval::exactly(0).apply(BinaryOp::Sub, self.interval(x)).unwrap_or_default(),
                );
            }
            (Op::Unary(UnaryOp::Retype), &[x]) if ty == Ty::INT => self.define(inst, self.interval(x)),
            (Op::Unary(UnaryOp::PopCount | UnaryOp::LeadingZeros | UnaryOp::TrailingZeros), _) => {
                self.define(inst, Interval { low: 0, high: 64 });
            }
            (Op::Unary(UnaryOp::SignExtend(bits)), &[x]) => {
                let (range, operand) = (Interval::signed(bits.into()), self.interval(x));
                self.define(inst, if range.contains(operand) { operand } else { range });
            }
            (Op::LoadElement, &[array, _]) if let Some(range) = Interval::of_elements(func[array].ty) => {
                self.define(inst, range);
            }
            (Op::Select, &[condition, x, y]) if let Some(truth) = self.decide(func, condition) => {
                let chosen = if truth { x } else { y };
                self.offsets[inst] = self.offsets[chosen].or(Some((chosen, 0)));
            }
            (Op::Select, &[condition, x, y]) if is_integer(ty) => {
                let [a, b] = [(true, x), (false, y)].map(|(truth, arm)| {
                    let mark = self.mark();
                    self.assume(func, condition, truth, 1);
                    let interval = self.interval(arm);
                    self.rewind(mark);
                    interval
                });
                self.define(inst, a.union(b));
            }
            (Op::Widen | Op::Narrow { .. }, &[x]) if ty.admits(Tag::INT) => {
                self.define(
                    inst,
                    if func[x].ty.admits(Tag::INT) { self.interval(x) } else { Interval::exactly(0) },
                );
            }
            (Op::Const(constant), _) if ty == Ty::Tagged => {
                self.define(
                    inst,
                    Interval::exactly(if constant.tag == Tag::INT { constant.bits as i64 } else { 0 }),
                );
            }
            (Op::ArrayLength, _) => self.define(inst, Interval::LENGTHS),
            (Op::NewArray, &[_, length, _]) => self.confine(length, 0, Interval::LENGTHS.high.into()),
            (Op::Check(_), &[condition, ..]) => self.assume(func, condition, true, 2),
            (Op::CheckIndex(_), &[index, length, ..]) => {
                self.confine(length, 1, i64::MAX.into());
                self.assume_comparison(Cond::Below, index, length);
                self.define(inst, self.interval(index));
            }
            (Op::WrapIndex(_), &[index, length]) => {
                self.confine(length, 1, Interval::LENGTHS.high.into());
                self.confine(index, -i128::from(self.interval(length).high), i64::MAX.into());
                self.assume_le(index, length, -1);
            }
            _ => {}
        }
    }

    fn binary(&mut self, inst: Value, op: BinaryOp, x: Value, y: Value) {
        let (left, right) = (self.interval(x), self.interval(y));
        let Some(result) = left.apply(op, right) else { return };
        self.define(inst, result);
        match op {
            BinaryOp::Add if right.low == right.high => {
                let (base, offset) = self.split(x);
                self.offsets[inst] =
                    i64::try_from(offset + i128::from(right.low)).ok().map(|offset| (base, offset));
            }
            BinaryOp::Sub => {
                self.assume_le(inst, x, -i128::from(right.low));
                if let Some(gap) = [1, 0].into_iter().find(|&gap| self.proves_le(y, x, -gap)) {
                    self.confine(inst, gap, i64::MAX.into());
                }
            }
            BinaryOp::Rem | BinaryOp::RemUnsigned if right.low >= 0 => self.assume_le(inst, y, -1),
            BinaryOp::And if right.low >= 0 => self.assume_le(inst, y, 0),
            BinaryOp::Div | BinaryOp::DivUnsigned | BinaryOp::Shr | BinaryOp::ShrUnsigned
                if left.low >= 0 =>
            {
                self.assume_le(inst, x, 0)
            }
            _ => {}
        }
    }
}

pub fn is_integer(ty: Ty) -> bool {
    matches!(ty, Ty::INT | Ty::CHAR)
}
