//! Guessing how well a processor will predict a branch, from what its condition depends on.

use cranelift_entity::EntitySet;
use pjuliac_ir::{BinaryOp, Cond, Function, Op, StructId, Tag, Ty, UnaryOp, Value};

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

/// Judges the conditions of one function.
pub struct Predictor<'a> {
    func: &'a Function,
    /// The structs that are seen to hold an array. Their Ints are taken to be its size, not data.
    containers: EntitySet<StructId>,
}

impl<'a> Predictor<'a> {
    pub fn new(func: &'a Function) -> Predictor<'a> {
        let mut containers = EntitySet::new();
        for inst in func.values.values().filter(|inst| inst.ty.tag().is_some_and(Tag::is_array)) {
            if let Op::LoadField(field) = inst.op {
                containers.insert(field.owner);
            }
        }
        Predictor { func, containers }
    }

    pub fn odds(&self, condition: Value) -> Odds {
        let func = self.func;
        let is_data = |value: Value| self.depends_on_data(value, LOOK_BACK);
        let is_load =
            |value: Value| matches!(func[value].op, Op::LoadElement | Op::LoadField(_) | Op::Call(_));
        match (func[condition].op, &func[condition].args[..]) {
            (Op::Unary(UnaryOp::Not), &[inner]) => self.odds(inner),
            _ if !is_data(condition) => Odds::Regular,
            // This is how a shift asks whether its count is ordinary.
            (Op::Compare(Cond::Below), &[_, width]) if func.word(width) == Some(64) => Odds::Regular,
            (op, &[x, y]) if matches!(op.comparison(), Some(Cond::Eq | Cond::Ne)) => match func[x].op {
                Op::Binary(BinaryOp::Rem | BinaryOp::RemUnsigned)
                    if func.word(func[x].args[1]).is_none_or(|d| d > SMALL_DIVISOR) =>
                {
                    Odds::Regular
                }
                _ if is_load(x) && !is_data(y) => Odds::Doubtful,
                _ => Odds::Erratic,
            },
            (Op::LoadField(_) | Op::Call(_), _) => Odds::Doubtful,
            _ => Odds::Erratic,
        }
    }

    fn depends_on_data(&self, value: Value, depth: usize) -> bool {
        let func = self.func;
        use BinaryOp::{And, MulHigh, MulHighUnsigned, Rem, Xor};
        match func[value].op {
            Op::LoadField(field) if func[value].ty == Ty::INT && self.containers.contains(field.owner) => {
                false
            }
            Op::LoadElement | Op::LoadField(_) | Op::LoadBytes | Op::Call(_) => true,
            Op::Binary(And | Xor | Rem | MulHigh | MulHighUnsigned) if func[value].ty != Ty::BOOL => true,
            Op::Is(_) | Op::TagOf | Op::TryCall(_) | Op::Opaque | Op::ArrayLength => false,
            _ => depth > 0 && func[value].args.iter().any(|&arg| self.depends_on_data(arg, depth - 1)),
        }
    }
}
