//! Recognises a parameter that only gathers values, as a sum does. Each lane can then gather its own,
//! and the lanes are combined after the loop. Nothing else may look at it on the way.

use pjuliac_ir::{BinaryOp, Cond, Function, Op, Ty, UnaryOp, Value};

use super::Obstacle;
use super::body::Body;
use crate::analysis::extreme;
use crate::loops::vectors::Cost;

/// As a [`Cost`]: a division, or a dozen simpler operations.
const LEAST_WORK_IN_TERMS: u32 = 50;

/// How a parameter gathers values from all the iterations.
#[derive(Clone, Copy, PartialEq)]
pub enum Reduction {
    /// By an associative operation, of which all bits count or only some.
    By(BinaryOp, Option<Wrap>),
    /// By keeping whichever value compares this way with the others.
    Extreme(Cond),
    /// The same for floats, by `<` or `>`, in a loop that stores nothing. Only which of two zeros came
    /// first is lost, so a result of zero is found again without vectors.
    FloatExtreme(Cond),
    /// By adding or subtracting floats. Only the terms are vectors: they join the sum one by one, in order.
    InOrder,
    /// By adding 1 where this Bool holds. The sum stays one number, since it would not fit a narrow lane.
    Count(Value),
}

impl Reduction {
    /// Whether each lane gathers its own.
    pub fn is_in_lanes(self) -> bool {
        !matches!(self, Reduction::InOrder | Reduction::Count(_))
    }
}

/// How a narrow integer is cut down to size after each step.
#[derive(Clone, Copy, PartialEq)]
pub enum Wrap {
    Signed(u8),
    Masked(i64),
}

/// How `total` gathers values, given that it becomes `next`.
pub fn reduction(func: &Function, body: &Body, total: Value, next: Value) -> Result<Reduction, Obstacle> {
    let finder = Finder { func, body };
    let found = match func[next].op {
        Op::Binary(BinaryOp::FloatAdd) => return finder.float_sum(total, next),
        Op::Binary(BinaryOp::FloatSub) if func[next].args[0] == total => {
            return finder.float_sum(total, next);
        }
        _ if finder.uses(next) != 1 => None,
        Op::Select => finder.extreme(total, next),
        _ if !matches!(func[total].ty, Ty::INT | Ty::BOOL | Ty::FLOAT) => None,
        _ => finder.chain(total, next),
    };
    found.ok_or(Obstacle::Carried(next))
}

/// The Bool that a sum counts, if it adds nothing else.
pub fn counted(func: &Function, total: Value, next: Value) -> Option<Value> {
    let (Op::Binary(BinaryOp::Add), &[x, y]) = (func[next].op, &func[next].args[..]) else { return None };
    let term = [(x, y), (y, x)].into_iter().find(|&(sum, _)| sum == total)?.1;
    let flag = *func[term].args.first()?;
    (func[term].op == Op::Unary(UnaryOp::Retype) && func[flag].ty == Ty::BOOL).then_some(flag)
}

struct Finder<'a> {
    func: &'a Function,
    body: &'a Body,
}

fn count(value: Value, values: &[Value]) -> usize {
    values.iter().filter(|&&other| other == value).count()
}

impl Finder<'_> {
    fn uses(&self, value: Value) -> usize {
        let as_operand: usize = self.body.insts.iter().map(|&inst| count(value, &self.func[inst].args)).sum();
        let as_condition = self.body.conditions.values().filter(|&&condition| condition == value).count();
        as_operand + as_condition + count(value, &self.body.nexts) + count(value, &self.body.stops)
    }

    /// `next = total + x`, or `total - x`.
    fn float_sum(&self, total: Value, next: Value) -> Result<Reduction, Obstacle> {
        if count(total, &self.func[next].args) != 1 || self.uses(total) != 1 {
            return Err(Obstacle::Carried(next));
        }
        // The additions are no faster for it, so it pays only if the terms were the bottleneck.
        let work: u32 = self.body.insts.iter().map(|&inst| Cost::of(self.func[inst].op).scalar).sum();
        if self.uses(next) == 1 && work > LEAST_WORK_IN_TERMS {
            Ok(Reduction::InOrder)
        } else {
            Err(Obstacle::FloatSum(next))
        }
    }

    /// `next = select(x < total, x, total)`, with any comparison.
    fn extreme(&self, total: Value, next: Value) -> Option<Reduction> {
        let (&condition, choices) = self.func[next].args.split_first()?;
        let is_private = count(total, choices) == 1 && self.uses(total) == 2 && self.uses(condition) == 1;
        match self.func.order_of_choices(next).filter(|_| is_private)? {
            (Op::FloatCompare(_), cond @ (Cond::Lt | Cond::Gt)) if choices[1] == total => {
                self.body.only_reads(self.func).then_some(Reduction::FloatExtreme(cond))
            }
            _ => extreme(self.func, next).filter(|_| self.func[total].ty == Ty::INT).map(Reduction::Extreme),
        }
    }

    /// `next = total + x - y + z`: steps of one kind, each the only use of the one before. If any is
    /// cut down to size, the last is too, and in the same way.
    fn chain(&self, total: Value, next: Value) -> Option<Reduction> {
        let (mut kind, mut wrap) = (None, None);
        let mut partial = total;
        while partial != next {
            let is_user = |&&inst: &&Value| self.func[inst].args.contains(&partial);
            let step = *self.body.insts.iter().find(is_user).filter(|_| self.uses(partial) == 1)?;
            let is_alike = match self.wrapping(step) {
                Some(found) => *wrap.get_or_insert(found) == found,
                None => self.gathering(step, partial).is_some_and(|op| *kind.get_or_insert(op) == op),
            };
            partial = is_alike.then_some(step)?;
        }
        (wrap == self.wrapping(next)).then_some(Reduction::By(kind?, wrap))
    }

    fn wrapping(&self, inst: Value) -> Option<Wrap> {
        match self.func[inst].op {
            Op::Unary(UnaryOp::SignExtend(bits)) => Some(Wrap::Signed(bits)),
            Op::Binary(BinaryOp::And) if self.func[inst].ty == Ty::INT => {
                let mask = self.func.word(self.func[inst].args[1])?;
                (mask > 0 && mask & mask.wrapping_add(1) == 0).then_some(Wrap::Masked(mask))
            }
            _ => None,
        }
    }

    /// The operation by which `inst` gathers something into `partial`, if it does.
    fn gathering(&self, inst: Value, partial: Value) -> Option<BinaryOp> {
        use BinaryOp::*;
        match self.func[inst].op {
            Op::Binary(Sub) if self.func[inst].args[0] == partial => Some(Add),
            Op::Binary(op @ (Add | And | Or | Xor)) => Some(op),
            Op::Binary(op) if op.is_float_extreme() => Some(op),
            _ => None,
        }
    }
}
