//! Finds how each value of a region differs from lane to lane, which decides the form that it takes.

use cranelift_entity::EntitySet;
use pjuliac_ir::{BinaryOp, Block, Op, Ty, Value};

use super::plan::{Planner, can_run_early, operands};
use crate::loops::vectors::fits_a_lane;

/// How a value differs from lane to lane.
#[derive(Clone, Copy, PartialEq, Default)]
pub enum Kind {
    #[default]
    Uniform,
    /// By one, so the first lane's is enough.
    Linear,
    /// By one amount, its *stride*. Only an index takes this form.
    Strided,
    /// In any way, and it is computed on vectors.
    Vector,
    /// In any way, and it is computed one lane at a time.
    Apart,
}

impl Planner<'_> {
    /// The kind of `operand` where it is used. What comes out of a loop is a vector.
    pub fn kind_in(&self, block: Block, operand: Value) -> Kind {
        if self.has_left(block, operand) { Kind::Vector } else { self.plan.kind(operand) }
    }

    fn has_left(&self, block: Block, operand: Value) -> bool {
        let loops = &self.graph.nest.loops;
        self.plan.moving.contains(operand)
            && loops.innermost(self.home(operand)).is_some_and(|home| !loops.contains(home, block))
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
        let is_wide = self.target.is_wide();
        match (func[value].op, &kinds[..]) {
            _ if kinds.iter().all(|&kind| kind == Uniform) => Uniform,
            (Op::Binary(BinaryOp::Add), [Uniform, Linear]) => Linear,
            (
                Op::Binary(BinaryOp::Add | BinaryOp::Sub) | Op::CheckIndex(_) | Op::WrapIndex(_),
                [Linear, Uniform],
            ) => Linear,
            (Op::LoadElement, [Uniform, Linear]) if fits_a_lane(func[value].ty) => Vector,
            (Op::LoadElement, [Uniform, Vector]) if fits_a_lane(func[value].ty) && is_wide => Vector,
            (Op::CheckIndex(_) | Op::WrapIndex(_), [Vector, Uniform]) if is_wide => Vector,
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
        self.find_strides(&all);
        // An address is better computed where it is needed than taken out of a vector.
        for &value in all.iter().rev() {
            let is_address = !matches!(func[value].op, Op::Unary(_) | Op::Compare(_) | Op::Runtime(_))
                && self.plan.kind(value) == Kind::Apart;
            for &operand in operands(func, value).iter().filter(|_| is_address) {
                if self.plan.kind(operand) == Kind::Vector
                    && matches!(func[operand].op, Op::Binary(op) if !op.is_division())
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
            _ => self.plan.is_at_hand(value) || can_run_early(func, value),
        };
        all.iter().all(is_possible).then_some(())
    }

    /// Gives [`Kind::Strided`] to the indices that are evenly spaced, and to what computes them.
    fn find_strides(&mut self, all: &[Value]) {
        let func = self.func;
        let mut spaced = EntitySet::new();
        for &value in all.iter().filter(|&&value| matches!(self.plan.kind(value), Kind::Vector | Kind::Apart))
        {
            let home = self.home(value);
            let is_uniform = |operand: Value| self.kind_in(home, operand) == Kind::Uniform;
            let is_spaced = |operand: Value| match self.kind_in(home, operand) {
                Kind::Uniform | Kind::Linear => true,
                _ => spaced.contains(operand) && !self.has_left(home, operand),
            };
            let keeps_spacing = match (func[value].op, operands(func, value)) {
                (Op::Binary(BinaryOp::Add | BinaryOp::Sub), _) => true,
                (Op::Binary(BinaryOp::Mul), &[x, y]) => is_uniform(x) || is_uniform(y),
                (Op::Binary(BinaryOp::Shl) | Op::CheckIndex(_) | Op::WrapIndex(_), &[_, y]) => is_uniform(y),
                _ => false,
            };
            if keeps_spacing && operands(func, value).iter().all(|&operand| is_spaced(operand)) {
                spaced.insert(value);
            }
        }
        let mut pending = Vec::new();
        for &value in all.iter().chain(&self.plan.stores) {
            match (func[value].op, &func[value].args[..]) {
                (Op::CheckIndex(_) | Op::WrapIndex(_), _) => pending.push(value),
                (Op::StoreElement { .. }, &[_, index, _]) => pending.push(index),
                (Op::LoadElement, &[array, index]) if spaced.contains(index) => {
                    pending.push(index);
                    let home = self.home(value);
                    let is_one_array = self.kind_in(home, array) == Kind::Uniform;
                    if is_one_array && fits_a_lane(func[value].ty) && !self.has_left(home, index) {
                        self.plan.kinds.insert(value, Kind::Vector);
                    }
                }
                _ => {}
            }
        }
        while let Some(value) = pending.pop() {
            if spaced.contains(value) && self.plan.kinds.insert(value, Kind::Strided) != Some(Kind::Strided) {
                pending.extend(operands(func, value));
            }
        }
    }
}
