//! Guessing how well a processor will predict a branch, from what its condition depends on.

use pjuliac_ir::{BinaryOp, Cond, Function, Op, UnaryOp, Value};

/// How far back from a condition to look for data.
const LOOK_BACK: usize = 7;
/// A remainder by more than this is seldom equal to any one value.
const SMALL_DIVISOR: i64 = 4;

/// From the easiest to predict to the hardest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Odds {
    /// A test of a counter, of a type, or of something rare.
    Regular,
    /// A test of data for one particular value, which often follows a pattern.
    Doubtful,
    /// A flag, an ordering, or an equality between data.
    Erratic,
}

pub fn odds(func: &Function, condition: Value) -> Odds {
    let is_data = |value: Value| depends_on_data(func, value, LOOK_BACK);
    let is_load = |value: Value| matches!(func[value].op, Op::LoadElement | Op::LoadField(_) | Op::Call(_));
    match (func[condition].op, &func[condition].args[..]) {
        (Op::Unary(UnaryOp::Not), &[inner]) => odds(func, inner),
        _ if !is_data(condition) => Odds::Regular,
        (Op::Compare(Cond::Eq | Cond::Ne) | Op::FloatCompare(Cond::Eq | Cond::Ne), &[x, y]) => {
            match func[x].op {
                Op::Binary(BinaryOp::Rem | BinaryOp::RemUnsigned)
                    if func.word(func[x].args[1]).is_none_or(|d| d > SMALL_DIVISOR) =>
                {
                    Odds::Regular
                }
                _ if is_load(x) && !is_data(y) => Odds::Doubtful,
                _ => Odds::Erratic,
            }
        }
        (Op::LoadField(_) | Op::Call(_), _) => Odds::Doubtful,
        _ => Odds::Erratic,
    }
}

fn depends_on_data(func: &Function, value: Value, depth: usize) -> bool {
    use BinaryOp::{And, MulHigh, MulHighUnsigned, Rem, Xor};
    match func[value].op {
        Op::LoadElement | Op::LoadField(_) | Op::LoadBytes | Op::Call(_) | Op::Select => true,
        Op::Binary(And | Xor | Rem | MulHigh | MulHighUnsigned) => true,
        Op::Is(_) | Op::TagOf | Op::TryCall(_) | Op::Opaque | Op::ArrayLength => false,
        _ => depth > 0 && func[value].args.iter().any(|&arg| depends_on_data(func, arg, depth - 1)),
    }
}
