//! Recognises a parameter that only gathers values, as a sum does. Each lane can then gather its own,
//! and the lanes are combined after the loop. Nothing else may look at it on the way.

use pjuliac_ir::{BinaryOp, Cond, Function, Op, Ty, UnaryOp, Value};

use super::Obstacle;
use crate::analysis::extreme;
use crate::loops::Shape;

/// How a parameter gathers values from all the iterations.
#[derive(Clone, Copy)]
pub enum Reduction {
    /// By an operation whose identity is 0.
    By(BinaryOp),
    /// By keeping whichever value compares this way with the others.
    Extreme(Cond),
    /// By adding floats. Only the terms are vectors: they join the sum one by one, in order.
    InOrder,
}

/// How the header's parameter number `place` gathers values.
pub fn reduction(func: &Function, shape: Shape, place: usize) -> Result<Reduction, Obstacle> {
    let body = Body { func, insts: &func[shape.header].insts, nexts: &shape.back_edge(func).args };
    let total = func[shape.header].params[place];
    let next = body.nexts[place];
    let found = match func[next].op {
        Op::Binary(BinaryOp::FloatAdd) => return body.float_sum(total, next),
        _ if func[total].ty != Ty::INT || body.uses(next) != 1 => None,
        Op::Select => body.extreme(total, next),
        _ => body.chain(total, next),
    };
    found.ok_or(Obstacle::Carried(next))
}

/// A loop of one block.
struct Body<'a> {
    func: &'a Function,
    insts: &'a [Value],
    /// What its back edge passes.
    nexts: &'a [Value],
}

fn count(value: Value, values: &[Value]) -> usize {
    values.iter().filter(|&&other| other == value).count()
}

impl Body<'_> {
    fn uses(&self, value: Value) -> usize {
        let as_operand: usize = self.insts.iter().map(|&inst| count(value, &self.func[inst].args)).sum();
        as_operand + count(value, self.nexts)
    }

    /// `next = total + x`.
    fn float_sum(&self, total: Value, next: Value) -> Result<Reduction, Obstacle> {
        if count(total, &self.func[next].args) != 1 || self.uses(total) != 1 {
            return Err(Obstacle::Carried(next));
        }
        // The additions are no faster for it, so it pays only if the divider was the bottleneck.
        let is_slow = |&inst: &Value| {
            matches!(self.func[inst].op, Op::Binary(BinaryOp::FloatDiv) | Op::Unary(UnaryOp::Sqrt))
        };
        if self.uses(next) == 1 && self.insts.iter().any(is_slow) {
            Ok(Reduction::InOrder)
        } else {
            Err(Obstacle::FloatSum(next))
        }
    }

    /// `next = select(x < total, x, total)`, with any comparison.
    fn extreme(&self, total: Value, next: Value) -> Option<Reduction> {
        let (&condition, choices) = self.func[next].args.split_first()?;
        let is_private = count(total, choices) == 1 && self.uses(total) == 2 && self.uses(condition) == 1;
        extreme(self.func, next).filter(|_| is_private).map(Reduction::Extreme)
    }

    /// `next = total + x - y + z`: steps of one kind, each the only use of the one before.
    fn chain(&self, total: Value, next: Value) -> Option<Reduction> {
        let mut kind = None;
        let mut partial = total;
        while partial != next {
            if self.uses(partial) != 1 {
                return None;
            }
            let (step, op) =
                self.insts.iter().find_map(|&inst| Some((inst, self.gathering(inst, partial)?)))?;
            if *kind.get_or_insert(op) != op {
                return None;
            }
            partial = step;
        }
        kind.map(Reduction::By)
    }

    /// The operation by which `inst` gathers something into `partial`, if it does.
    fn gathering(&self, inst: Value, partial: Value) -> Option<BinaryOp> {
        let args = &self.func[inst].args;
        match self.func[inst].op {
            Op::Binary(BinaryOp::Sub) if args[0] == partial => Some(BinaryOp::Add),
            Op::Binary(op @ (BinaryOp::Add | BinaryOp::Or | BinaryOp::Xor)) if args.contains(&partial) => {
                Some(op)
            }
            _ => None,
        }
    }
}
