//! Decides whether a loop can run on vectors, and what each of its instructions then is.

use pjuliac_ir::{BinaryOp, Cond, Function, Op, Ty, UnaryOp, Value};
use rustc_hash::FxHashMap;

use crate::analysis::{Memory, extreme};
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
) -> Option<Plan> {
    let body = Some(&func[shape.header]).filter(|body| body.insts.len() <= MAX_INSTRUCTIONS)?;
    let mut roles: FxHashMap<Value, Role> = body.params.iter().map(|&param| (param, Role::Lanes)).collect();
    roles.insert(counter.param, Role::Linear);
    let mut accesses = Vec::new();
    for &inst in body.insts.iter().filter(|&&inst| body.terminator.operands() != [inst]) {
        let is_linear = |value: Value| roles.get(&value) == Some(&Role::Linear);
        let is_fixed = |value: Value| nest.is_invariant(shape, value);
        let is_data =
            |&value: &Value| roles.contains_key(&value) || (is_fixed(value) && fits_a_lane(func[value].ty));
        let role = match (func[inst].op, &func[inst].args[..]) {
            (Op::Binary(BinaryOp::Add | BinaryOp::Sub), &[x, y]) if is_linear(x) && is_fixed(y) => {
                Role::Linear
            }
            (Op::Binary(BinaryOp::Add), &[x, y]) if is_fixed(x) && is_linear(y) => Role::Linear,
            (Op::LoadElement | Op::StoreElement { .. }, &[array, index, ref stored @ ..]) => {
                let fits_lane = vectors.can_access(func[array].ty);
                accesses.push(inst);
                (fits_lane && is_fixed(array) && is_linear(index) && stored.iter().all(is_data))
                    .then_some(Role::Lanes)?
            }
            (_, args) => {
                (vectors.can_widen(func, inst) && args.iter().all(is_data)).then_some(Role::Lanes)?
            }
        };
        roles.insert(inst, role);
    }
    let others = (0..body.params.len()).filter(|&place| place != counter.place);
    let reductions =
        others.map(|place| Some((place, reduction(func, shape, place)?))).collect::<Option<_>>()?;
    let overlaps = overlaps(func, &accesses, memory);
    (overlaps.len() <= MAX_OVERLAP_TESTS).then_some(Plan { roles, reductions, overlaps })
}

fn overlaps(func: &Function, accesses: &[Value], memory: Memory) -> Vec<(Value, Value)> {
    let pairs = (0..accesses.len())
        .flat_map(|place| accesses[..place].iter().map(move |&earlier| (earlier, accesses[place])));
    let may_overlap = |&(earlier, later): &(Value, Value)| {
        let (a, b) = (memory.of(func, earlier), memory.of(func, later));
        let (first, second) = (&func[earlier].args, &func[later].args);
        let is_shared = a.writes & (b.reads | b.writes) != 0 || a.reads & b.writes != 0;
        is_shared && func[first[0]].ty == func[second[0]].ty && first[1] != second[1]
    };
    pairs.filter(may_overlap).collect()
}

/// How a parameter gathers values, if nothing else looks at it on the way.
fn reduction(func: &Function, shape: Shape, place: usize) -> Option<Reduction> {
    let (body, nexts) = (&func[shape.header], &shape.back_edge(func).args);
    let count = |value: Value, values: &[Value]| values.iter().filter(|&&other| other == value).count();
    let uses = |value: Value| {
        body.insts.iter().map(|&inst| count(value, &func[inst].args)).sum::<usize>() + count(value, nexts)
    };
    let (mut total, last) = (body.params[place], nexts[place]);
    if func[last].op == Op::Binary(BinaryOp::FloatAdd) {
        // The additions are no faster for it, so it pays only if the divider was the bottleneck.
        let is_slow = |&inst: &Value| {
            matches!(func[inst].op, Op::Binary(BinaryOp::FloatDiv) | Op::Unary(UnaryOp::Sqrt))
        };
        let is_private = count(total, &func[last].args) == 1 && uses(total) == 1 && uses(last) == 1;
        return (is_private && body.insts.iter().any(is_slow)).then_some(Reduction::InOrder);
    }
    if func[total].ty != Ty::INT || uses(last) != 1 {
        return None;
    }
    if let (Op::Select, &[condition, x, y]) = (func[last].op, &func[last].args[..]) {
        let is_private = count(total, &[x, y]) == 1 && uses(total) == 2 && uses(condition) == 1;
        return extreme(func, last).filter(|_| is_private).map(Reduction::Extreme);
    }
    let gathering = |inst: Value, total: Value| match (func[inst].op, &func[inst].args[..]) {
        (Op::Binary(BinaryOp::Sub), &[left, _]) if left == total => Some(BinaryOp::Add),
        (Op::Binary(op @ (BinaryOp::Add | BinaryOp::Or | BinaryOp::Xor)), args) if args.contains(&total) => {
            Some(op)
        }
        _ => None,
    };
    let mut operation = None;
    while total != last && uses(total) == 1 {
        let (inst, op) = body.insts.iter().find_map(|&inst| Some((inst, gathering(inst, total)?)))?;
        (total, operation) = (inst, Some(Some(op).filter(|&op| operation.is_none_or(|same| same == op))?));
    }
    operation.filter(|_| total == last).map(Reduction::By)
}
