//! Judges whether a region gains from lanes, and chooses how many it gets.

use cranelift_entity::EntitySet;
use pjuliac_ir::{Function, Op, UnaryOp, Value};
use rustc_hash::FxHashMap;

use super::kinds::Kind;
use super::plan::{Plan, Planner, can_be_guarded, operands};
use super::region::{Exit, Level, Step};
use crate::loops::Shape;
use crate::loops::counter::Counter;
use crate::loops::vectors::{Cost, Needs, Packing, Vectors};

/// Inner loops that are known to be shorter do not repay the buffer.
const FEWEST_TRIPS: i64 = 6;
/// The [`Cost`] of each value and each store of a replay.
const REPLAY: u32 = 15;
/// The latency of a total that is kept under a condition.
const NO_WAIT: u32 = 30;
/// The latency from which more vectors pay, even if they crowd the registers.
const LONG_WAIT: u32 = 130;

/// The same plan on vectors of 512 bits, if all that its loops do is twice as quick on those.
pub fn widest(func: &Function, plan: &Plan, target: &Vectors) -> Option<Plan> {
    let has_form = |&inst: &Value| match func[inst].op {
        _ if plan.kind(inst) != Kind::Vector => plan.kind(inst) != Kind::Apart,
        Op::Runtime(function) => function.on_lanes().is_none(),
        Op::Unary(UnaryOp::ToSingle | UnaryOp::FromSingle | UnaryOp::IntToSingle) => false,
        op => !op.is_on_singles(),
    };
    let turns = plan.counter().and_then(|counter| counter.trips(func)).unwrap_or(i64::MAX);
    let is_plain = !plan.works_apart && !plan.packing.is_narrow() && plan.all().iter().all(has_form);
    (target.tries_widest && is_plain && turns >= 2 * plan.width())
        .then(|| Plan { packing: Packing::widest(), ..plan.clone() })
}

impl Planner<'_> {
    /// Whether all the lanes that are still in a loop take this exit together, or none does.
    fn is_uniform_exit(&self, exit: &Exit) -> bool {
        let block = exit.source.0;
        exit.is_always_tested
            && self.kind_in(block, self.func[block].terminator.operands()[0]) == Kind::Uniform
    }

    /// The instructions that a loop repeats.
    fn repeated(&self, shape: Shape) -> impl Iterator<Item = Value> {
        let is_inside = move |&value: &Value| !self.graph.nest.is_invariant(shape, value);
        self.plan
            .region
            .body
            .iter()
            .copied()
            .filter(is_inside)
            .filter(|&value| self.plan.moving.contains(value))
    }

    /// How many iterations of innermost loops a level runs, if that is known.
    fn trips(&self, level: &Level) -> Option<i64> {
        let mut total = 0i64;
        for step in &level.steps {
            if let Step::Loop(shape, inner) = step {
                let own = Counter::of(self.func, self.graph.nest, *shape)?.trips(self.func)?;
                total = total.saturating_add(own.saturating_mul(self.trips(inner)?.max(1)));
            }
        }
        Some(total)
    }

    /// The cost for each lane of an instruction that handles them one by one.
    fn cost_apart(&self, value: Value) -> Option<u32> {
        let inst = &self.func[value];
        match (self.plan.kind(value), inst.op) {
            (Kind::Apart, Op::LoadElement | Op::LoadField(_)) => Some(10),
            (Kind::Apart, op) => Some(Cost::of(op).scalar + 3),
            (Kind::Vector, Op::LoadElement) => match self.kind_in(self.home(value), inst.args[1]) {
                Kind::Linear if self.target.can_access(self.func[inst.args[0]].ty) => None,
                Kind::Linear | Kind::Strided => Some(7),
                _ => Some(14),
            },
            _ => None,
        }
    }

    /// Whether `inst` is a check of a linear or a strided index, or a load at one.
    fn has_spaced_index(&self, inst: Value) -> bool {
        let index = match self.func[inst].op {
            Op::CheckIndex(_) | Op::WrapIndex(_) => self.func[inst].args[0],
            Op::LoadElement => self.func[inst].args[1],
            _ => return false,
        };
        matches!(self.kind_in(self.home(inst), index), Kind::Linear | Kind::Strided)
    }

    /// How long each iteration of a loop waits for the one before.
    fn latency(&self, shape: Shape) -> u32 {
        let func = self.func;
        let latency_of = |(&param, next): (&Value, &Value)| {
            let mut delays = FxHashMap::from_iter([(param, 0)]);
            for value in self.repeated(shape).filter(|value| !func[shape.header].params.contains(value)) {
                let sources = self.joins.get(&value).map_or(operands(func, value), |passed| passed);
                if let Some(&delay) = sources.iter().filter_map(|source| delays.get(source)).max() {
                    delays.insert(value, delay + Cost::of(func[value].op).latency);
                }
            }
            delays.get(next).copied()
        };
        let carried = func[shape.header].params.iter().zip(&shape.back_edge(func).args);
        carried
            .filter(|&(&param, _)| self.plan.kind(param) == Kind::Vector)
            .filter_map(latency_of)
            .max()
            .unwrap_or(0)
    }

    /// Whether a loop is clearly quicker in lanes, although some of its work is done apart.
    fn repays(&self, shape: Shape, is_masked: bool) -> bool {
        let (mut scalar, mut in_lanes) = (0, 0);
        let lanes = u32::from(self.target.lanes);
        for value in
            self.repeated(shape).filter(|&value| matches!(self.plan.kind(value), Kind::Vector | Kind::Apart))
        {
            let cost = Cost::of(self.func[value].op);
            scalar += cost.scalar;
            in_lanes += self.cost_apart(value).map_or(cost.vector, |each| each * lanes);
        }
        // Where nothing waits, a loop that stores is better left to the other vectoriser.
        if self.plan.is_taped() {
            scalar = 0;
            in_lanes += lanes * REPLAY * (self.plan.recorded.len() + self.plan.stores.len()) as u32;
        }
        let margin = if is_masked { 150 } else { 115 };
        in_lanes * margin < scalar.max(self.latency(shape)) * lanes * 100
    }

    /// Finds the loops that need masks, and refuses a region that would gain nothing.
    pub fn weigh(&mut self) -> Option<()> {
        let (func, plan) = (self.func, &self.plan);
        let mut masked = EntitySet::new();
        let mut overrunning = EntitySet::new();
        let mut works_apart = plan.is_taped();
        for (shape, level) in plan.region.top.loops() {
            let of_kind = |kind: Kind| self.repeated(shape).filter(move |&value| plan.kind(value) == kind);
            let is_guarded = |value: Value| can_be_guarded(func, value);
            if !level.exits.iter().all(|exit| self.is_uniform_exit(exit)) {
                masked.insert(shape.id);
                // A division that waits for nothing is better spread over the loop's own iterations.
                let divides = |value: Value| matches!(func[value].op, Op::Binary(op) if op.is_division());
                let is_trial = of_kind(Kind::Vector).any(divides) && self.latency(shape) <= NO_WAIT;
                if is_trial || of_kind(Kind::Apart).any(is_guarded) {
                    return None;
                }
                if !level.exits.iter().any(|exit| self.is_uniform_exit(exit)) {
                    overrunning.extend(self.repeated(shape).filter(|&value| self.has_spaced_index(value)));
                }
            }
            of_kind(Kind::Vector).next()?;
            let is_laborious = |value: Value| self.cost_apart(value).is_some() || overrunning.contains(value);
            if plan.is_taped() || self.repeated(shape).any(is_laborious) {
                works_apart = true;
                self.repays(shape, masked.contains(shape.id)).then_some(())?;
            }
        }
        let is_long = self.trips(&plan.region.top).is_none_or(|trips| trips >= FEWEST_TRIPS);
        let can_gather = self.target.is_wide() || overrunning.is_empty();
        self.plan.masked = masked;
        self.plan.overrunning = overrunning;
        self.plan.works_apart = works_apart;
        (is_long && can_gather).then_some(())
    }

    pub fn choose_width(&mut self) -> Option<()> {
        let (func, plan) = (self.func, &self.plan);
        let loops = plan.region.top.loops();
        let is_carried = |&&param: &&Value| plan.kind(param) == Kind::Vector;
        let carried =
            loops.iter().map(|(shape, _)| func[shape.header].params.iter().filter(is_carried).count());
        let is_apart = |&value: &Value| plan.moving.contains(value) && plan.kind(value) == Kind::Apart;
        let mut vectors = match carried.max() {
            _ if plan.region.body.iter().any(is_apart) => 4 / usize::from(self.target.lanes),
            Some(..=3)
                if !plan.is_taped() && loops.iter().any(|&(shape, _)| self.latency(shape) >= LONG_WAIT) =>
            {
                4
            }
            _ if plan.works_apart || !plan.masked.is_empty() => 2,
            Some(..=2) => 4,
            _ => 2,
        };
        let turns = plan.counter().and_then(|counter| counter.trips(func)).unwrap_or(i64::MAX);
        let packing = self.narrow_packing().filter(|_| turns >= 16).unwrap_or(Packing::whole(self.target));
        while turns < vectors as i64 * i64::from(packing.lanes) {
            vectors /= 2;
        }
        (self.plan.vectors, self.plan.packing) = (vectors, packing);
        (vectors > 0).then_some(())
    }

    fn narrow_packing(&self) -> Option<Packing> {
        let plan = &self.plan;
        let mut insts = plan.all();
        let is_apart = |&value: &Value| plan.kind(value) == Kind::Strided || self.cost_apart(value).is_some();
        if plan.is_taped() || !plan.overrunning.is_empty() || insts.iter().any(is_apart) {
            return None;
        }
        insts.retain(|&value| plan.kind(value) == Kind::Vector);
        let results = [&plan.results[..], &plan.inputs].concat();
        let is_fixed = |value: Value| {
            self.graph.nest.is_invariant(plan.outer, value)
                || (plan.kind(value) == Kind::Uniform && plan.prelude.contains(&value))
        };
        let needs = Needs { insts: &insts, results: &results, joins: &self.joins, is_fixed: &is_fixed };
        Packing::narrow(self.func, self.target, &needs, 32)
    }
}
