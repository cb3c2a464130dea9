//! Decides whether a loop's [`Body`] can run on vectors. It asks four questions:
//!
//! 1. Is every parameter but the counter a [`Reduction`]? Any other ties an iteration to the one before.
//! 2. Does every instruction have a vector form? Each gets a [`Role`].
//! 3. Are there few enough pairs of accesses that may overlap, to test them all before the loop?
//! 4. How narrow can the lanes be?

use pjuliac_ir::{Access, Args, BinaryOp, Block, Function, Op, Value};
use rustc_hash::FxHashMap;

use super::body::{Body, flatten};
use super::reduction::{Reduction, Wrap, counted, reduction};
use crate::analysis::{Memory, is_speculable};
use crate::loops::counter::Counter;
use crate::loops::vectors::{Needs, Packing, Vectors, fits_a_lane, is_access};
use crate::loops::{Nest, Shape};

/// How many pairs of accesses may be compared before the loop.
const MAX_OVERLAP_TESTS: usize = 10;

/// What a value of the loop is to its vector version.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The same in every iteration.
    Invariant,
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
    pub counter: Counter,
    /// Whether the latch's test is one more stop, so that the counter needs no bound.
    pub is_open_ended: bool,
    pub body: Body,
    pub roles: FxHashMap<Value, Role>,
    /// For each parameter but the counter, by its place.
    pub reductions: Vec<(usize, Reduction)>,
    /// The pairs of accesses, in program order, that might be to one array, and include a store.
    pub overlaps: Vec<(Value, Value)>,
    pub packing: Packing,
}

impl Plan {
    /// How many iterations of a search run as they were written. Most are over by then, sooner than
    /// vectors could pay for their guards. Those that store pay more, since a vector waits for any recent store.
    pub fn scalar_lead(&self, func: &Function) -> i64 {
        if self.body.only_reads(func) { 4 } else { 64 }
    }

    /// Whether an iteration may run twice, since it only looks for a reason to stop.
    pub fn only_searches(&self, func: &Function) -> bool {
        self.reductions.is_empty() && self.body.only_reads(func)
    }

    /// Whether a last vector does the iterations that would be left over, which in narrow lanes are many.
    pub fn ends_on_vector(&self, func: &Function) -> bool {
        self.vectors() == 1 && self.only_searches(func)
    }

    /// How many vectors each iteration handles: two spread the cost of counting, unless they leave too much over.
    pub fn vectors(&self) -> i64 {
        if self.packing.lanes > 8 { 1 } else { 2 }
    }

    /// How many of the loop's iterations that is.
    pub fn width(&self) -> i64 {
        self.vectors() * i64::from(self.packing.lanes)
    }
}

pub fn plan(
    func: &mut Function,
    nest: &Nest,
    shape: Shape,
    vectors: &Vectors,
    memory: Memory,
) -> Result<Plan, Obstacle> {
    let usual = nest.blocks(shape).iter().filter(|&&block| !func[block].cold);
    let is_call = |&&inst: &&Value| match func[inst].op {
        Op::Runtime(_) => !vectors.can_widen(func, inst),
        op => op.callee().is_some(),
    };
    if let Some(&call) = usual.flat_map(|&block| &func[block].insts).find(is_call) {
        return Err(Obstacle::Operation(call));
    }
    let (counter, is_open_ended) = match Counter::of(func, nest, shape) {
        Some(counter) if counter.step.abs() == 1 => (counter, false),
        _ if only_divides(func, nest.blocks(shape))
            && let Some(counter) = Counter::open_ended(func, shape) =>
        {
            (counter, true)
        }
        Some(counter) => return Err(Obstacle::Step(counter.step)),
        None => return Err(Obstacle::NotCounted),
    };
    let body = flatten(func, nest, shape, is_open_ended)?;
    if is_open_ended && !body.searches {
        return Err(Obstacle::NotCounted);
    }
    let func = &*func;

    let params = &func[shape.header].params;
    let mut reductions = Vec::new();
    for place in (0..params.len()).filter(|&place| place != counter.place) {
        reductions.push((place, reduction(func, &body, params[place], body.nexts[place])?));
    }

    let mut cast = Cast { func, vectors, roles: FxHashMap::default() };
    for &param in params {
        cast.roles.insert(param, if param == counter.param { Role::Linear } else { Role::Lanes });
    }
    for &inst in &body.insts {
        let role = if body.fixed_loads.contains(&inst) { Role::Invariant } else { cast.role_of(inst)? };
        cast.roles.insert(inst, role);
    }
    // A test that never changes is left only in the copy of a loop that runs when guards have failed.
    if body.stops.iter().any(|&stop| cast.is_invariant(stop)) {
        return Err(Obstacle::Branches);
    }

    let overlaps = overlaps(func, &body, memory);
    if overlaps.len() > MAX_OVERLAP_TESTS {
        let (earlier, later) = overlaps[0];
        return Err(Obstacle::Overlaps(earlier, later));
    }
    let mut plan = Plan {
        counter,
        is_open_ended,
        body,
        roles: cast.roles,
        reductions,
        overlaps,
        packing: Packing::whole(vectors),
    };
    if !is_open_ended {
        narrow(func, shape, vectors, &mut plan);
    }
    // Four such products take as long as they do one by one.
    let is_slow =
        |&&inst: &&Value| matches!(func[inst].op, Op::Binary(BinaryOp::MulHigh | BinaryOp::MulHighUnsigned));
    if let Some(&product) = plan.body.insts.iter().find(is_slow) {
        return Err(Obstacle::Operation(product));
    }
    if !is_open_ended && counter.trips(func).is_some_and(|trips| trips <= 2 * plan.width()) {
        return Err(Obstacle::FewIterations);
    }
    Ok(plan)
}

/// Whether a loop divides integers and touches no array, as trial division does. Lanes can then run past its end.
fn only_divides(func: &Function, blocks: &[Block]) -> bool {
    let ops = || blocks.iter().flat_map(|&block| &func[block].insts).map(|&inst| func[inst].op);
    ops().any(|op| matches!(op, Op::Binary(op) if op.is_division())) && !ops().any(is_access)
}

/// Gives the plan the narrowest lanes that will do.
fn narrow(func: &Function, shape: Shape, vectors: &Vectors, plan: &mut Plan) {
    let (params, starts) = (&func[shape.header].params, &shape.entry_edge(func).args);
    let insts: Vec<Value> =
        plan.body.insts.iter().copied().filter(|inst| plan.roles[inst] == Role::Lanes).collect();
    let is_fixed = |value: Value| plan.roles.get(&value).is_none_or(|&role| role == Role::Invariant);
    'widths: for bits in [8, 16, 32] {
        let mut reductions = plan.reductions.clone();
        let mut joins = FxHashMap::default();
        let mut results = Vec::new();
        for (place, reduction) in &mut reductions {
            let (total, next) = (params[*place], plan.body.nexts[*place]);
            joins.insert(total, Args::from_slice(&[starts[*place], next]));
            match *reduction {
                Reduction::By(_, Some(Wrap::Signed(kept))) if u32::from(kept) <= bits => {}
                Reduction::By(_, Some(Wrap::Masked(mask))) if mask >> bits == 0 => {}
                Reduction::By(_, Some(_)) | Reduction::InOrder | Reduction::FloatExtreme(_) => {
                    continue 'widths;
                }
                _ if let Some(flag) = counted(func, total, next).filter(|&flag| !is_fixed(flag)) => {
                    *reduction = Reduction::Count(flag)
                }
                _ => results.push(next),
            }
        }
        let needs = Needs { insts: &insts, results: &results, joins: &joins, is_fixed: &is_fixed };
        let is_long = plan.counter.trips(func).is_none_or(|trips| trips > 1024 / i64::from(bits));
        if is_long && let Some(packing) = Packing::narrow(func, vectors, &needs, bits) {
            (plan.packing, plan.reductions) = (packing, reductions);
            return;
        }
    }
}

/// The roles given out so far.
struct Cast<'a> {
    func: &'a Function,
    vectors: &'a Vectors,
    roles: FxHashMap<Value, Role>,
}

impl Cast<'_> {
    fn role_of(&self, inst: Value) -> Result<Role, Obstacle> {
        let func = self.func;
        match (func[inst].op, &func[inst].args[..]) {
            (op, args)
                if args.iter().all(|&arg| self.is_invariant(arg))
                    && is_speculable(func, inst)
                    && op.properties().reads == Access::Nothing =>
            {
                Ok(Role::Invariant)
            }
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
        self.roles.get(&value).is_none_or(|&role| role == Role::Invariant)
    }

    /// Whether each value has a vector: its own, or one with an invariant in every lane.
    fn have_lanes(&self, values: &[Value]) -> bool {
        values.iter().all(|&value| fits_a_lane(self.func[value].ty))
    }
}

fn overlaps(func: &Function, body: &Body, memory: Memory) -> Vec<(Value, Value)> {
    let accesses: Vec<Value> = body
        .insts
        .iter()
        .copied()
        .filter(|&inst| is_access(func[inst].op) && !body.fixed_loads.contains(&inst))
        .collect();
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
