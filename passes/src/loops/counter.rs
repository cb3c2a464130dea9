//! Recognising a loop that counts: a parameter of its header moves by a constant step, and the
//! latch stops it at an invariant bound. The loop may have other exits too.

use pjuliac_ir::{BinaryOp, Builder, Cond, Function, Op, Terminator, Value};

use super::{Nest, Shape};
use crate::fold::with_constant;

/// Steps and distances below this cannot make an index wrap around.
pub const FAR: i64 = 1 << 31;

/// The comparison `left cond right` that holds whenever the back edge is taken.
#[derive(Clone, Copy)]
pub struct LatchTest {
    pub left: Value,
    pub cond: Cond,
    /// Invariant.
    pub right: Value,
}

pub fn latch_test(func: &Function, nest: &Nest, shape: Shape) -> Option<LatchTest> {
    let Terminator::Branch(condition, _) = func[shape.latch].terminator else { return None };
    let (Op::Compare(cond), &[x, y]) = (func[condition].op, &func[condition].args[..]) else { return None };
    let cond = if shape.back == 0 { cond } else { cond.negated() };
    let tests =
        [LatchTest { left: x, cond, right: y }, LatchTest { left: y, cond: cond.swapped(), right: x }];
    tests.into_iter().find(|test| nest.is_invariant(shape, test.right))
}

/// The constant that each iteration adds to the header's parameter number `place`.
pub fn step_of(func: &Function, shape: Shape, place: usize) -> Option<i64> {
    let (base, step) = with_constant(func, shape.back_edge(func).args[place], BinaryOp::Add)?;
    (base == func[shape.header].params[place] && (1..FAR).contains(&step.checked_abs()?)).then_some(step)
}

/// A loop's counter. Its last value is `bound + slack`, or less than a step short of that.
#[derive(Clone, Copy)]
pub struct Counter {
    pub param: Value,
    /// The parameter's place in the header.
    pub place: usize,
    pub start: Value,
    pub step: i64,
    pub bound: Value,
    slack: i64,
    /// Whether the latch tests for equality, which does not mind if the counter wraps.
    is_exact: bool,
}

impl Counter {
    pub fn of(func: &Function, nest: &Nest, shape: Shape) -> Option<Counter> {
        let LatchTest { left, cond, right: bound } = latch_test(func, nest, shape)?;
        let params = &func[shape.header].params;
        let (place, step) = (0..params.len())
            .filter(|&place| left == params[place] || left == shape.back_edge(func).args[place])
            .find_map(|place| Some((place, step_of(func, shape, place)?)))?;
        let ahead = if left == params[place] { step } else { 0 };
        let slack = match (cond, step) {
            (Cond::Ne, 1 | -1) | (Cond::Lt, 1..) | (Cond::Gt, ..0) => ahead - step.signum(),
            (Cond::Le, 1..) | (Cond::Ge, ..0) => ahead,
            _ => return None,
        };
        let start = shape.entry_edge(func).args[place];
        Some(Counter { param: params[place], place, start, step, bound, slack, is_exact: cond == Cond::Ne })
    }

    /// A parameter that only grows, in a loop that may end in any way. Its bound means nothing.
    pub fn open_ended(func: &Function, shape: Shape) -> Option<Counter> {
        let params = &func[shape.header].params;
        let growing = |place: usize| Some((place, step_of(func, shape, place).filter(|&step| step > 0)?));
        let (place, step) = (0..params.len()).find_map(growing)?;
        let start = shape.entry_edge(func).args[place];
        Some(Counter { param: params[place], place, start, step, bound: start, slack: 0, is_exact: true })
    }

    /// The same counter in a copy of its loop.
    pub fn with_ends(self, start: Value, bound: Value) -> Counter {
        Counter { start, bound, ..self }
    }

    /// How many times the loop runs if it takes no other exit, when that is a constant.
    pub fn trips(self, func: &Function) -> Option<i64> {
        let distance = func.word(self.bound)?.checked_add(self.slack)?.checked_sub(func.word(self.start)?)?;
        distance
            .checked_mul(self.step.signum())
            .filter(|distance| (0..FAR).contains(distance))
            .map(|d| d / self.step.abs() + 1)
    }

    /// Computes the counter's limit and its distance from the start, in the direction of the step.
    /// They mean what they say if the distance is in `0..FAR`, and the Bool, if there is one, holds.
    pub fn emit_extent(self, builder: &mut Builder) -> (Value, Value, Option<Value>) {
        let limit = builder.binary_with(BinaryOp::Add, self.bound, self.slack);
        let (low, high) = if self.step > 0 { (self.start, limit) } else { (limit, self.start) };
        let distance = builder.binary(BinaryOp::Sub, high, low);
        let cannot_wrap = (!self.is_exact).then(|| {
            let shifted = builder.binary_with(BinaryOp::Add, self.bound, FAR - 1);
            builder.compare_with(Cond::Below, shifted, 1 << 62)
        });
        (limit, distance, cannot_wrap)
    }
}
