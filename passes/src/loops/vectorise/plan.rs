//! Decides whether a loop of one block can run on vectors. It asks three questions:
//!
//! 1. Is every parameter but the counter a [`Reduction`]? Any other ties an iteration to the one before.
//! 2. Does every instruction have a vector form? Each gets a [`Role`].
//! 3. Are there few enough pairs of accesses that may overlap, to test them all before the loop?

use pjuliac_ir::{BinaryOp, Function, Op, Value};
use rustc_hash::FxHashMap;

use super::reduction::{Reduction, reduction};
use crate::analysis::Memory;
use crate::loops::counter::Counter;
use crate::loops::vectors::{Vectors, fits_a_lane};
use crate::loops::{Nest, Shape};

/// How many pairs of accesses may be compared before the loop.
const MAX_OVERLAP_TESTS: usize = 10;
const MAX_INSTRUCTIONS: usize = 120;

/// What a value of the loop is to its vector version.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The counter plus an invariant. As an index, only one lane's is needed.
    Linear,
    /// A number in each lane; or a Bool, as a mask.
    Lanes,
}

/// Why a loop cannot run on vectors, with the instructions at fault.
#[derive(Clone, Copy)]
pub enum Obstacle {
    InnerLoop,
    Branches,
    NotCounted,
    Step(i64),
    FewIterations,
    TooLong,
    /// It has no vector form.
    Operation(Value),
    /// An access to elements that fit no lane.
    Elements(Value),
    /// An access that does not move along one array with the counter.
    Scattered(Value),
    FloatSum(Value),
    /// What the next iteration waits for.
    Carried(Value),
    /// The first of too many pairs of accesses.
    Overlaps(Value, Value),
}

pub struct Plan {
    pub roles: FxHashMap<Value, Role>,
    /// For each parameter but the counter, by its place.
    pub reductions: Vec<(usize, Reduction)>,
    /// The pairs of accesses, in program order, that might be to one array, and include a store.
    pub overlaps: Vec<(Value, Value)>,
}

pub fn plan(
    func: &Function,
    nest: &Nest,
    shape: Shape,
    counter: Counter,
    vectors: &Vectors,
    memory: Memory,
) -> Result<Plan, Obstacle> {
    let body = &func[shape.header];
    if body.insts.len() > MAX_INSTRUCTIONS {
        return Err(Obstacle::TooLong);
    }

    let mut reductions = Vec::new();
    for place in (0..body.params.len()).filter(|&place| place != counter.place) {
        reductions.push((place, reduction(func, shape, place)?));
    }

    let mut cast = Cast { func, nest, shape, vectors, roles: FxHashMap::default() };
    for &param in &body.params {
        cast.roles.insert(param, if param == counter.param { Role::Linear } else { Role::Lanes });
    }
    // The vector loop has an exit test of its own.
    for &inst in body.insts.iter().filter(|&&inst| body.terminator.operands() != [inst]) {
        let role = cast.role_of(inst)?;
        cast.roles.insert(inst, role);
    }

    let overlaps = overlaps(func, &body.insts, memory);
    if overlaps.len() > MAX_OVERLAP_TESTS {
        let (earlier, later) = overlaps[0];
        return Err(Obstacle::Overlaps(earlier, later));
    }
    Ok(Plan { roles: cast.roles, reductions, overlaps })
}

/// The roles given out so far.
struct Cast<'a> {
    func: &'a Function,
    nest: &'a Nest,
    shape: Shape,
    vectors: &'a Vectors,
    roles: FxHashMap<Value, Role>,
}

impl Cast<'_> {
    fn role_of(&self, inst: Value) -> Result<Role, Obstacle> {
        let func = self.func;
        match (func[inst].op, &func[inst].args[..]) {
            (Op::Binary(BinaryOp::Add | BinaryOp::Sub), &[x, y])
                if self.is_linear(x) && self.is_invariant(y) =>
            {
                Ok(Role::Linear)
            }
            (Op::Binary(BinaryOp::Add), &[x, y]) if self.is_invariant(x) && self.is_linear(y) => {
                Ok(Role::Linear)
            }
            (Op::LoadElement | Op::StoreElement { .. }, &[array, index, ref stored @ ..]) => {
                if !self.vectors.can_access(func[array].ty) || !self.have_lanes(stored) {
                    return Err(Obstacle::Elements(inst));
                }
                if !self.is_invariant(array) || !self.is_linear(index) {
                    return Err(Obstacle::Scattered(inst));
                }
                Ok(Role::Lanes)
            }
            (_, args) if self.vectors.can_widen(func, inst) && self.have_lanes(args) => Ok(Role::Lanes),
            _ => Err(Obstacle::Operation(inst)),
        }
    }

    fn is_linear(&self, value: Value) -> bool {
        self.roles.get(&value) == Some(&Role::Linear)
    }

    fn is_invariant(&self, value: Value) -> bool {
        self.nest.is_invariant(self.shape, value)
    }

    /// Whether each value has a vector: its own, or one with an invariant in every lane.
    fn have_lanes(&self, values: &[Value]) -> bool {
        let can_splat = |value: Value| self.is_invariant(value) && fits_a_lane(self.func[value].ty);
        values.iter().all(|&value| self.roles.contains_key(&value) || can_splat(value))
    }
}

fn overlaps(func: &Function, body: &[Value], memory: Memory) -> Vec<(Value, Value)> {
    let is_access = |&inst: &Value| matches!(func[inst].op, Op::LoadElement | Op::StoreElement { .. });
    let accesses: Vec<Value> = body.iter().copied().filter(is_access).collect();
    let mut pairs = Vec::new();
    for (place, &later) in accesses.iter().enumerate() {
        for &earlier in &accesses[..place] {
            if may_overlap(func, earlier, later, memory) {
                pairs.push((earlier, later));
            }
        }
    }
    pairs
}

/// Whether one of two accesses may store into an element that the other touches in another iteration.
fn may_overlap(func: &Function, earlier: Value, later: Value, memory: Memory) -> bool {
    let first = memory.of(func, earlier);
    let second = memory.of(func, later);
    let is_shared = first.writes & (second.reads | second.writes) != 0 || first.reads & second.writes != 0;
    let array_ty = |access: Value| func[func[access].args[0]].ty;
    let index = |access: Value| func[access].args[1];
    is_shared && array_ty(earlier) == array_ty(later) && index(earlier) != index(later)
}
