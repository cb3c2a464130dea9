//! Finds how each value of a region differs from lane to lane, which decides the form that it takes.

use cranelift_entity::EntitySet;
use pjuliac_ir::{BinaryOp, Block, Op, Ty, Value};

use super::plan::{Planner, operands};
use crate::loops::vectors::fits_a_lane;

/// How a value differs from lane to lane.
#[derive(Clone, Copy, PartialEq, Default)]
pub enum Kind {
    #[default]
    Uniform,
    /// By one, so the first lane's is enough.
    Linear,
    /// In any way, and it is computed on vectors.
    Vector,
    /// In any way, and it is computed one lane at a time.
    Apart,
}

impl Planner<'_> {
    /// The kind of `operand` where it is used. What comes out of a loop is a vector.
    pub fn kind_in(&self, block: Block, operand: Value) -> Kind {
        let loops = &self.graph.nest.loops;
        let has_left = self.plan.moving.contains(operand)
            && loops.innermost(self.home(operand)).is_some_and(|home| !loops.contains(home, block));
        if has_left { Kind::Vector } else { self.plan.kind(operand) }
    }

    pub fn kind_of(&self, value: Value) -> Kind {
        use Kind::*;
        let (func, home) = (self.func, self.home(value));
        if func[value].op == Op::Param {
            // The first to be passed to a header is what it starts as.
            let is_header = self.graph.nest.loops.is_header(home);
            return if is_header { self.kind_in(home, self.joins[&value][0]) } else { Vector };
        }
        let kinds: smallvec::SmallVec<[Kind; 3]> =
            operands(func, value).iter().map(|&arg| self.kind_in(home, arg)).collect();
        match (func[value].op, &kinds[..]) {
            _ if kinds.iter().all(|&kind| kind == Uniform) => Uniform,
            (Op::Binary(BinaryOp::Add), [Uniform, Linear]) => Linear,
            (
                Op::Binary(BinaryOp::Add | BinaryOp::Sub) | Op::CheckIndex(_) | Op::WrapIndex(_),
                [Linear, Uniform],
            ) => Linear,
            (Op::LoadElement, [Uniform, Linear]) if self.target.can_access(func[func[value].args[0]].ty) => {
                Vector
            }
            (Op::Check(_), _) => Vector,
            _ if self.target.can_widen(func, value) => Vector,
            _ => Apart,
        }
    }

    /// Each parameter of a header is first taken to stay as it starts, until the back edge disagrees.
    pub fn find_kinds(&mut self) -> Option<()> {
        let (func, all) = (self.func, self.plan.all());
        let mut in_vectors = EntitySet::new();
        let mut is_settled = false;
        while !is_settled {
            for &value in &all {
                let kind = if in_vectors.contains(value) { Kind::Vector } else { self.kind_of(value) };
                self.plan.kinds.insert(value, kind);
            }
            is_settled = true;
            for (shape, _) in self.plan.region.top.loops() {
                for (&param, &next) in func[shape.header].params.iter().zip(&shape.back_edge(func).args) {
                    let kind = self.plan.kind(param);
                    if kind == Kind::Apart || kind != self.kind_in(shape.latch, next) {
                        is_settled &= !in_vectors.insert(param);
                    }
                }
            }
        }
        // An address is better computed where it is needed than taken out of a vector.
        for &value in all.iter().rev() {
            let is_address = !matches!(func[value].op, Op::Unary(_) | Op::Compare(_))
                && self.plan.kind(value) == Kind::Apart;
            for &operand in operands(func, value).iter().filter(|_| is_address) {
                if self.plan.kind(operand) == Kind::Vector
                    && matches!(func[operand].op, Op::Binary(_))
                    && func[operand].ty == Ty::INT
                    && !self.plan.inputs.contains(&operand)
                {
                    self.plan.kinds.insert(operand, Kind::Apart);
                }
            }
        }
        let is_possible = |&value: &Value| match (func[value].op, self.plan.kind(value)) {
            (Op::Param, kind) => kind == Kind::Uniform || fits_a_lane(func[value].ty),
            (Op::Check(_), _) => true,
            _ => self.plan.is_at_hand(value) || self.can_run(value),
        };
        all.iter().all(is_possible).then_some(())
    }
}
