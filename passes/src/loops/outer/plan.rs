//! Decides whether an inner loop can run for several turns of its outer loop at once, and how.

use cranelift_entity::EntitySet;
use pjuliac_ir::{BinaryOp, Block, Dominators, Edge, Function, Op, Terminator, Ty, Value, failing_blocks};
use rustc_hash::FxHashMap;

use crate::analysis::{Memory, is_speculable};
use crate::loops::counter::{Counter, latch_test};
use crate::loops::vectors::{Vectors, fits_a_lane};
use crate::loops::{Nest, Shape};

/// The limit on the inner loop, and on the part of the outer one that it depends on.
const MAX_INSTRUCTIONS: usize = 120;
const MAX_RESULTS: usize = 8;
/// An inner loop that is known to be shorter does not repay the buffer.
const FEWEST_TRIPS: i64 = 6;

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

/// A way out of the inner loop, other than to a failure or to cold code.
pub struct Exit {
    pub source: (Block, usize),
    pub edge: Edge,
    /// The instructions that hand on what is used after it.
    pub assignments: Vec<Value>,
    /// The places in [`Plan::results`] of what it needs.
    pub rows: Vec<usize>,
}

pub struct Plan {
    pub outer: Shape,
    pub inner: Shape,
    pub counter: Counter,
    /// The blocks of the inner loop that are not rare, each with whether all its iterations run it.
    pub blocks: Vec<(Block, bool)>,
    pub exits: Vec<Exit>,
    pub results: Vec<Value>,
    /// What the inner loop needs and does not change, in order: from the outer loop, then its own.
    pub prelude: Vec<Value>,
    /// How many of those come from the outer loop, and have run when the inner one starts.
    already_run: usize,
    /// The instructions of the inner loop that are not in the prelude.
    pub moving: EntitySet<Value>,
    /// What each condition on the way to the inner loop must be.
    pub conditions: Vec<(Value, bool)>,
    /// For a load, the arrays that the outer loop stores into and that it must not be reading.
    pub rivals: FxHashMap<Value, Vec<Value>>,
    kinds: FxHashMap<Value, Kind>,
    /// Whether lanes may leave the loop at different times.
    pub is_masked: bool,
    /// How many vectors each value takes. Several keep the processor busy while each waits.
    pub vectors: usize,
    lanes: u8,
}

struct Planner<'a> {
    func: &'a Function,
    nest: &'a Nest,
    memory: Memory<'a>,
    target: &'a Vectors,
    /// The parameters and the instructions of [`Plan::blocks`], in order.
    body: Vec<Value>,
    plan: Plan,
}

pub fn plan(
    func: &Function,
    nest: &Nest,
    outer: Shape,
    inner: Shape,
    memory: Memory,
    target: &Vectors,
) -> Option<Plan> {
    let counter = Counter::of(func, nest, outer).filter(|counter| counter.step == 1)?;
    // A bound with no home was read from another loop's variable, perhaps inside this loop.
    nest.homes[latch_test(func, nest, outer)?.right]?;
    let trips = Counter::of(func, nest, inner).and_then(|counter| counter.trips(func));
    if trips.is_some_and(|trips| trips < FEWEST_TRIPS)
        || !memory.of_blocks(func, nest.blocks(inner)).is_repeatable()
    {
        return None;
    }
    let plan = Plan {
        outer,
        inner,
        counter,
        blocks: Vec::new(),
        exits: Vec::new(),
        results: Vec::new(),
        prelude: Vec::new(),
        already_run: 0,
        moving: EntitySet::new(),
        conditions: Vec::new(),
        rivals: FxHashMap::default(),
        kinds: FxHashMap::from_iter([(counter.param, Kind::Linear)]),
        is_masked: false,
        vectors: 0,
        lanes: target.lanes,
    };
    let mut planner = Planner { func, nest, memory, target, body: Vec::new(), plan };
    planner.find_blocks()?;
    planner.find_prelude()?;
    planner.find_kinds()?;
    planner.find_rivals()?;
    planner.choose_width()?;
    planner.find_results()?;
    Some(planner.plan)
}

impl Plan {
    pub fn kind(&self, value: Value) -> Kind {
        self.kinds.get(&value).copied().unwrap_or_default()
    }

    /// How many turns run at once.
    pub fn width(&self) -> i64 {
        self.vectors as i64 * i64::from(self.lanes)
    }

    /// Whether this turn has already computed what all the lanes need of an instruction of the prelude.
    pub fn is_at_hand(&self, inst: Value) -> bool {
        self.kind(inst) == Kind::Uniform && self.prelude[..self.already_run].contains(&inst)
    }

    pub fn is_hot(&self, block: Block) -> bool {
        self.blocks.iter().any(|&(hot, _)| hot == block)
    }
}

/// The operands that `inst` needs unless it fails.
pub fn operands(func: &Function, inst: Value) -> &[Value] {
    match func[inst].op {
        Op::Check(_) => &func[inst].args[..1],
        Op::CheckIndex(_) => &func[inst].args[..2],
        _ => &func[inst].args,
    }
}

/// Whether a guard can make `inst` safe anywhere.
fn can_be_guarded(func: &Function, inst: Value) -> bool {
    match func[inst].op {
        Op::CheckIndex(_) | Op::WrapIndex(_) => true,
        Op::LoadElement => func[func[inst].args[0]].ty != Ty::Object,
        Op::Narrow { .. } => func[inst].ty.tag().is_some(),
        _ => false,
    }
}

/// Whether `inst` is safe anywhere, and is no call.
fn is_harmless(func: &Function, inst: Value) -> bool {
    is_speculable(func, inst) && !matches!(func[inst].op, Op::Runtime(_))
}

impl Planner<'_> {
    fn find_blocks(&mut self) -> Option<()> {
        let (func, inner) = (self.func, self.plan.inner);
        let failing = failing_blocks(func, self.nest.cfg.order());
        let mut pending = vec![inner.header];
        for &block in self.nest.blocks(inner) {
            if !pending.contains(&block) {
                continue;
            }
            pending.retain(|&target| target != block);
            let always_runs = pending.is_empty();
            self.plan.blocks.push((block, always_runs));
            self.body.extend(&func[block].params);
            for &inst in func[block].insts.iter().filter(|&&inst| !matches!(func[inst].op, Op::SetVar(_))) {
                let is_check = matches!(func[inst].op, Op::Check(_));
                if !(is_harmless(func, inst) || is_check || (always_runs && can_be_guarded(func, inst))) {
                    return None;
                }
                self.body.push(inst);
            }
            let count = pending.len();
            for (index, edge) in func[block].terminator.edges().iter().enumerate() {
                if func[edge.target].cold || failing.contains(edge.target) {
                    continue;
                }
                if self.nest.loops.contains(inner.id, edge.target) {
                    pending.push(edge.target);
                } else {
                    let exit = Exit {
                        source: (block, index),
                        edge: edge.clone(),
                        assignments: Vec::new(),
                        rows: Vec::new(),
                    };
                    self.plan.exits.push(exit);
                }
            }
            let is_switch = matches!(func[block].terminator, Terminator::Switch { .. });
            if is_switch || pending.len() == count || self.body.len() > MAX_INSTRUCTIONS {
                return None;
            }
        }
        (pending == [inner.header] && !self.plan.exits.is_empty()).then_some(())
    }

    fn find_prelude(&mut self) -> Option<()> {
        let (func, Plan { outer, inner, .. }) = (self.func, &self.plan);
        let (outer, inner) = (*outer, *inner);
        let dominators = Dominators::new(&self.nest.cfg);
        let way_in = std::iter::successors(Some(inner.preheader), |&block| dominators.parent(block));
        for (source, index) in way_in
            .take_while(|&block| block != outer.header)
            .filter_map(|block| self.nest.cfg.only_incoming(block))
        {
            if let Terminator::Branch(condition, edges) = &func[source].terminator
                && let other = edges[1 - index].target
                && self.nest.loops.contains(outer.id, other)
                && !func[other].cold
                && self.nest.loops.innermost(source) == Some(outer.id)
            {
                self.plan.conditions.push((*condition, index == 0));
            }
        }
        let mut needed: Vec<Value> =
            self.body.iter().flat_map(|&inst| operands(func, inst)).copied().collect();
        for &(block, _) in &self.plan.blocks {
            let edges = func[block].terminator.edges().iter().filter(|edge| self.plan.is_hot(edge.target));
            needed.extend(edges.flat_map(|edge| &edge.args).chain(func[block].terminator.operands()));
        }
        needed.extend(
            inner.entry_edge(func).args.iter().chain(self.plan.conditions.iter().map(|(value, _)| value)),
        );
        for value in needed {
            self.include(value, 0)?;
        }
        self.plan.already_run = self.plan.prelude.len();
        for &value in &self.body {
            let is_moving = operands(func, value).iter().any(|&arg| self.plan.moving.contains(arg));
            if is_moving || matches!(func[value].op, Op::Param | Op::Check(_)) {
                self.plan.moving.insert(value);
            } else {
                self.plan.prelude.push(value);
            }
        }
        Some(())
    }

    /// Adds to the prelude what computes `value`, unless that depends on more than the outer counter.
    fn include(&mut self, value: Value, depth: usize) -> Option<()> {
        let (func, plan) = (self.func, &self.plan);
        // A value with no home, if not a constant, was read from another loop's variable.
        let is_fixed = self.nest.homes[value].is_some() && self.nest.is_invariant(plan.outer, value);
        let is_inner = !self.nest.is_invariant(plan.inner, value);
        if is_fixed || is_inner || value == plan.counter.param || plan.prelude.contains(&value) {
            return Some(());
        }
        let is_repeatable = self.memory.of(func, value).is_repeatable()
            && !matches!(func[value].op, Op::Param | Op::GetVar(_));
        if !is_repeatable || depth + plan.prelude.len() > MAX_INSTRUCTIONS {
            return None;
        }
        for &operand in operands(func, value) {
            self.include(operand, depth + 1)?;
        }
        self.plan.prelude.push(value);
        Some(())
    }

    /// The prelude, and then the rest of the inner loop.
    fn all(&self) -> Vec<Value> {
        let moving = self.body.iter().filter(|&&value| self.plan.moving.contains(value));
        self.plan.prelude.iter().chain(moving).copied().collect()
    }

    fn kind_of(&self, value: Value) -> Kind {
        use Kind::*;
        let (func, plan) = (self.func, &self.plan);
        if func[value].op == Op::Param {
            let Some(place) = func[plan.inner.header].params.iter().position(|&param| param == value) else {
                return Vector;
            };
            return plan.kind(plan.inner.entry_edge(func).args[place]);
        }
        let kinds: smallvec::SmallVec<[Kind; 3]> =
            operands(func, value).iter().map(|&arg| plan.kind(arg)).collect();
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

    /// Each parameter of the header is first taken to stay as it starts, until the back edge disagrees.
    fn find_kinds(&mut self) -> Option<()> {
        let (func, all, inner) = (self.func, self.all(), self.plan.inner);
        let mut in_vectors = EntitySet::new();
        loop {
            for &value in &all {
                let kind = if in_vectors.contains(value) { Kind::Vector } else { self.kind_of(value) };
                self.plan.kinds.insert(value, kind);
            }
            let mut is_settled = true;
            for (&param, &next) in func[inner.header].params.iter().zip(&inner.back_edge(func).args) {
                if self.plan.kind(param) == Kind::Apart || self.plan.kind(param) != self.plan.kind(next) {
                    is_settled &= !in_vectors.insert(param);
                }
            }
            if is_settled {
                break;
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
                {
                    self.plan.kinds.insert(operand, Kind::Apart);
                }
            }
        }
        let is_possible = |&value: &Value| match (func[value].op, self.plan.kind(value)) {
            (_, Kind::Uniform) => true,
            (Op::Param, _) => fits_a_lane(func[value].ty),
            (op, _) => is_harmless(func, value) || can_be_guarded(func, value) || matches!(op, Op::Check(_)),
        };
        all.iter().all(is_possible).then_some(())
    }

    /// Makes sure that no turn of the outer loop changes what a later one's inner loop reads.
    fn find_rivals(&mut self) -> Option<()> {
        let func = self.func;
        let mut stores = Vec::new();
        for &block in self.nest.blocks(self.plan.outer) {
            let is_late = self.nest.cfg.rank(block) > self.nest.cfg.rank(self.plan.inner.header);
            let writes =
                func[block].insts.iter().map(|&inst| (inst, self.memory.of(func, inst).writes, is_late));
            stores.extend(writes.filter(|&(_, writes, _)| writes != 0));
        }
        let known = self.plan.prelude.len();
        for load in self.all() {
            let reads = self.memory.of(func, load).reads;
            for &(store, _, is_late) in stores.iter().filter(|&&(_, writes, _)| writes & reads != 0) {
                let (Op::LoadElement, Op::StoreElement { .. }) = (func[load].op, func[store].op) else {
                    return None;
                };
                let ([read, index], [written, place]) =
                    ([0, 1].map(|n| func[load].args[n]), [0, 1].map(|n| func[store].args[n]));
                // A turn may store, afterwards, into the element that it alone reads.
                let is_own = is_late && index == place && self.plan.kind(index) == Kind::Linear;
                if !is_own
                    && func[read].ty.includes(func[written].ty) | func[written].ty.includes(func[read].ty)
                {
                    self.include(written, 0)
                        .filter(|()| read != written && self.nest.is_invariant(self.plan.inner, written))?;
                    self.plan.rivals.entry(load).or_default().push(written);
                }
            }
        }
        // What finds those arrays runs early too, and must always find the same.
        let added = self.plan.prelude.split_off(known);
        for &inst in &added {
            let is_stable =
                stores.iter().all(|&(_, writes, _)| writes & self.memory.of(func, inst).reads == 0);
            let can_run = is_harmless(func, inst) || can_be_guarded(func, inst);
            (is_stable && can_run && self.kind_of(inst) == Kind::Uniform).then_some(())?;
        }
        self.plan.prelude.extend(added);
        self.plan.rivals.values().flatten().all(|&array| self.plan.kind(array) == Kind::Uniform).then_some(())
    }

    fn choose_width(&mut self) -> Option<()> {
        let (func, plan) = (self.func, &mut self.plan);
        let conditions = std::mem::take(&mut plan.conditions);
        plan.conditions =
            conditions.into_iter().filter(|&(value, _)| plan.kind(value) != Kind::Uniform).collect();
        plan.is_masked =
            !plan.conditions.is_empty() || plan.exits.iter().any(|exit| !plan.is_uniform_exit(func, exit));

        let moving = || self.body.iter().copied().filter(|&value| plan.moving.contains(value));
        let count = |kind: Kind| moving().filter(|&value| plan.kind(value) == kind).count();
        let is_apart = |&value: &Value| plan.kind(value) == Kind::Apart;
        let carried: Vec<Value> = func[plan.inner.header]
            .params
            .iter()
            .copied()
            .filter(|&param| plan.kind(param) == Kind::Vector)
            .collect();
        // The lanes that have finished would go on past the end of the array.
        let walks_on = moving().any(|value| can_be_guarded(func, value) && plan.kind(value) != Kind::Uniform);
        // Work that is done apart gains nothing, unless floats would have waited for each other.
        let waits = carried.iter().any(|&param| func[param].ty == Ty::FLOAT);
        let slow = moving()
            .filter(is_apart)
            .filter(|&value| func[value].op != Op::LoadElement && func[value].ty != Ty::Void);
        let pays = count(Kind::Vector) > 0
            && (count(Kind::Apart) == 0 || (waits && slow.count() <= 2 * count(Kind::Vector)));
        if !pays || (plan.is_masked && walks_on) {
            return None;
        }
        let mut vectors = match carried.len() {
            _ if count(Kind::Apart) > 0 => 4 / usize::from(plan.lanes),
            _ if plan.is_masked => 2,
            ..=2 => 4,
            _ => 2,
        };
        while plan.counter.trips(func).is_some_and(|trips| trips < vectors as i64 * i64::from(plan.lanes)) {
            vectors /= 2;
        }
        plan.vectors = vectors;
        (vectors > 0).then_some(())
    }

    fn find_results(&mut self) -> Option<()> {
        let (func, plan) = (self.func, &mut self.plan);
        let insts = plan.blocks.iter().flat_map(|&(block, _)| &func[block].insts).copied();
        let assignments: Vec<Value> = insts.filter(|&inst| matches!(func[inst].op, Op::SetVar(_))).collect();
        for exit in &mut plan.exits {
            let read = variables_read(func, exit.edge.target, plan.inner.header);
            let is_read =
                |&inst: &Value| matches!(func[inst].op, Op::SetVar(variable) if read.contains(variable));
            exit.assignments = assignments.iter().copied().filter(is_read).collect();
            let handed_on = exit.assignments.iter().map(|&inst| &func[inst].args[0]).chain(&exit.edge.args);
            for &result in handed_on.filter(|&&value| !self.nest.is_invariant(plan.inner, value)) {
                let row =
                    plan.results.iter().position(|&other| other == result).unwrap_or(plan.results.len());
                if row == plan.results.len() {
                    plan.results.push(result);
                }
                if !exit.rows.contains(&row) {
                    exit.rows.push(row);
                }
            }
        }
        (plan.results.len() <= MAX_RESULTS && plan.results.iter().all(|&result| fits_a_lane(func[result].ty)))
            .then_some(())
    }
}

impl Plan {
    /// Whether all the lanes that are still running take this exit together, or none does.
    pub fn is_uniform_exit(&self, func: &Function, exit: &Exit) -> bool {
        let block = exit.source.0;
        self.blocks.contains(&(block, true))
            && self.kind(func[block].terminator.operands()[0]) == Kind::Uniform
    }
}

/// The variables that are read on some path from `start` that does not pass `barrier`.
fn variables_read(func: &Function, start: Block, barrier: Block) -> EntitySet<pjuliac_ir::Variable> {
    let (mut read, mut seen) = (EntitySet::new(), EntitySet::new());
    let mut pending = vec![start];
    while let Some(block) = pending.pop() {
        if block != barrier && seen.insert(block) {
            for &inst in &func[block].insts {
                if let Op::GetVar(variable) = func[inst].op {
                    read.insert(variable);
                }
            }
            pending.extend(func[block].terminator.edges().iter().map(|edge| edge.target));
        }
    }
    read
}
