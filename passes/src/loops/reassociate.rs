//! Shortens what one iteration of a loop must wait for from the one before.
//!
//! In `min(min(carried, a), b)`, both steps wait for `carried`. In `min(carried, min(a, b))` only one
//! does, and the processor runs the other ahead. It holds for any associative and commutative
//! operation, so not for floats. Likewise `c && x > carried ? x : carried` becomes
//! `max(carried, c ? x : least)`, which the vectoriser knows as a reduction.

use cranelift_entity::EntitySet;
use pjuliac_ir::{Aliases, BinaryOp, Builder, Cond, Function, Op, Ty, Value};

use super::Nest;
use super::counter::step_of;
use crate::analysis::{extreme, use_counts};
use crate::edit::rewrite_block;

#[derive(Clone, Copy, PartialEq)]
enum Operation {
    Plain(BinaryOp),
    /// The operand that compares this way with the other: the least or the greatest.
    Extreme(Cond),
}

impl Operation {
    fn of(func: &Function, inst: Value) -> Option<(Operation, [Value; 2])> {
        match (func[inst].op, &func[inst].args[..]) {
            _ if func[inst].ty != Ty::INT => None,
            (Op::Binary(op @ (BinaryOp::Add | BinaryOp::Mul | BinaryOp::Xor)), &[x, y]) => {
                Some((Operation::Plain(op), [x, y]))
            }
            (Op::Select, &[_, x, y]) => match extreme(func, inst)? {
                Cond::Lt | Cond::Le => Some((Operation::Extreme(Cond::Lt), [x, y])),
                Cond::Gt | Cond::Ge => Some((Operation::Extreme(Cond::Gt), [x, y])),
                _ => None,
            },
            _ => None,
        }
    }

    fn emit(self, builder: &mut Builder, x: Value, y: Value) -> Value {
        match self {
            Operation::Plain(op) => builder.binary(op, x, y),
            Operation::Extreme(cond) => builder.extreme(cond, x, y),
        }
    }

    /// How many times it mentions each operand.
    fn mentions(self) -> u32 {
        if let Operation::Extreme(_) = self { 2 } else { 1 }
    }
}

/// The parts of `condition && x cond late ? x : late`, where only `late` waits.
fn conditional_extreme(
    func: &Function,
    inst: Value,
    waiting: &EntitySet<Value>,
) -> Option<(Value, Cond, Value, Value)> {
    let (Op::Select, &[both, x, late]) = (func[inst].op, &func[inst].args[..]) else { return None };
    let (Op::Binary(BinaryOp::And), &[first, second]) = (func[both].op, &func[both].args[..]) else {
        return None;
    };
    let (condition, test) = if waiting.contains(first) { (second, first) } else { (first, second) };
    let cond = match (func[test].op, &func[test].args[..]) {
        (Op::Compare(cond), &[a, b]) if (a, b) == (x, late) => cond,
        (Op::Compare(cond), &[a, b]) if (a, b) == (late, x) => cond.swapped(),
        _ => return None,
    };
    let is_early = !waiting.contains(condition) && !waiting.contains(x) && func[x].ty == Ty::INT;
    (is_early && waiting.contains(late) && matches!(cond, Cond::Lt | Cond::Gt))
        .then_some((late, cond, condition, x))
}

pub fn run(func: &mut Function) {
    let Some(nest) = Nest::new(func) else { return };
    let mut uses = use_counts(func, nest.cfg.order());
    let mut aliases = Aliases::default();
    for shape in nest.innermost_shapes(func).filter(|shape| shape.header == shape.latch) {
        let params = func[shape.header].params.iter().enumerate();
        let mut waiting = EntitySet::new();
        waiting.extend(
            params.filter(|&(place, _)| step_of(func, shape, place).is_none()).map(|(_, &param)| param),
        );
        rewrite_block(func, shape.header, &mut aliases, |builder, inst| {
            let func = &*builder.func;
            if func[inst].args.iter().any(|&arg| waiting.contains(arg)) {
                waiting.insert(inst);
            }
            if let Some((late, cond, condition, x)) = conditional_extreme(func, inst, &waiting) {
                let loser = builder.int(if cond == Cond::Gt { i64::MIN } else { i64::MAX });
                let early = builder.select(condition, x, loser);
                let result = builder.extreme(cond, early, late);
                waiting.insert(result);
                return Some(result);
            }
            let late_and_early = |[x, y]: [Value; 2]| match (waiting.contains(x), waiting.contains(y)) {
                (true, false) => Some((x, y)),
                (false, true) => Some((y, x)),
                _ => None,
            };
            let (operation, operands) = Operation::of(func, inst)?;
            let (inner, second) =
                late_and_early(operands).filter(|&(inner, _)| uses[inner] == operation.mentions())?;
            let (late, first) =
                late_and_early(Operation::of(func, inner).filter(|&(same, _)| same == operation)?.1)?;
            let early = operation.emit(builder, first, second);
            let result = operation.emit(builder, late, early);
            waiting.insert(result);
            uses[result] = uses[inst];
            Some(result)
        });
    }
    aliases.apply(func, nest.cfg.order());
}
