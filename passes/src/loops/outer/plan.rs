//! Decides whether a [`Region`] can run for several turns of its outer loop at once, and how.

use cranelift_entity::EntitySet;
use pjuliac_ir::{Args, BinaryOp, Block, Function, Loop, Op, Ty, Value};
use rustc_hash::FxHashMap;

use super::region::{Exit, Graph, Level, Region, Step};
use super::rivals::Conflicts;
use super::scout::Slice;
use crate::analysis::{Memory, is_speculable};
use crate::loops::Shape;
use crate::loops::counter::Counter;
use crate::loops::vectors::{Needs, Packing, Vectors, fits_a_lane};

/// The limit on the part of the outer loop that the region depends on.
const MAX_PRELUDE: usize = 120;
const MAX_ROWS: usize = 12;
/// Inner loops that are known to be shorter do not repay the buffer.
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

/// How the lanes learn what later turns will bring to the region.
pub enum Foresight {
    /// It all follows from the outer loop's counter.
    Counted(Counter),
    /// A copy of the outer loop runs ahead: see [`super::scout`].
    Scouted(Slice),
}

pub struct Plan {
    pub outer: Shape,
    pub region: Region,
    pub foresight: Foresight,
    /// What a scout brings.
    pub inputs: Vec<Value>,
    /// What goes into the buffer.
    pub results: Vec<Value>,
    /// What the region needs and does not change, in order: from the outer loop, then its own.
    pub prelude: Vec<Value>,
    /// How many of those come from the outer loop, and have run when the region starts.
    pub already_run: usize,
    /// The values of the region that are not in the prelude.
    pub moving: EntitySet<Value>,
    /// The region's stores, each to one element throughout. They are made when a turn takes its results.
    pub stores: Vec<Value>,
    pub conflicts: Conflicts,
    kinds: FxHashMap<Value, Kind>,
    /// The loops that lanes may leave at different times.
    pub masked: EntitySet<Loop>,
    /// Whether some of what the loops do is done one lane at a time.
    pub works_apart: bool,
    /// How many vectors each value takes. Several keep the processor busy while each waits.
    pub vectors: usize,
    pub packing: Packing,
}

pub struct Planner<'a> {
    pub func: &'a Function,
    pub graph: &'a Graph<'a>,
    pub memory: Memory<'a>,
    target: &'a Vectors,
    /// What each parameter of the region receives, by the edges that are not rare.
    joins: FxHashMap<Value, Args>,
    pub plan: Plan,
}

/// Without a counter, a scout runs ahead.
pub fn plan(
    func: &Function,
    graph: &Graph,
    (outer, counter): (Shape, Option<Counter>),
    region: Region,
    memory: Memory,
    target: &Vectors,
) -> Option<Plan> {
    let plan = Plan {
        outer,
        region,
        foresight: counter.map_or(Foresight::Scouted(Slice::default()), Foresight::Counted),
        inputs: Vec::new(),
        results: Vec::new(),
        prelude: Vec::new(),
        already_run: 0,
        moving: EntitySet::new(),
        stores: Vec::new(),
        conflicts: Conflicts::default(),
        kinds: counter.iter().map(|counter| (counter.param, Kind::Linear)).collect(),
        masked: EntitySet::new(),
        works_apart: false,
        vectors: 0,
        packing: Packing::whole(target),
    };
    let mut planner = Planner { func, graph, memory, target, joins: FxHashMap::default(), plan };
    planner.set_stores_aside()?;
    planner.find_prelude()?;
    planner.find_kinds()?;
    planner.weigh()?;
    planner.find_conflicts()?;
    if counter.is_none() {
        planner.plan.foresight = Foresight::Scouted(Slice::of(func, graph, &planner.plan)?);
    }
    planner.find_results()?;
    planner.choose_width()?;
    Some(planner.plan)
}

impl Plan {
    pub fn kind(&self, value: Value) -> Kind {
        self.kinds.get(&value).copied().unwrap_or_default()
    }

    pub fn counter(&self) -> Option<Counter> {
        if let Foresight::Counted(counter) = self.foresight { Some(counter) } else { None }
    }

    /// How many turns run at once.
    pub fn width(&self) -> i64 {
        self.vectors as i64 * i64::from(self.packing.lanes)
    }

    /// Whether this turn has already computed what all the lanes need of an instruction of the prelude.
    pub fn is_at_hand(&self, inst: Value) -> bool {
        self.kind(inst) == Kind::Uniform && self.prelude[..self.already_run].contains(&inst)
    }

    /// The prelude, and then the rest of the region.
    pub fn all(&self) -> Vec<Value> {
        let moving = self.region.body.iter().filter(|&&value| self.moving.contains(value));
        self.prelude.iter().chain(moving).copied().collect()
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
pub fn can_be_guarded(func: &Function, inst: Value) -> bool {
    match func[inst].op {
        Op::CheckIndex(_) | Op::WrapIndex(_) => true,
        Op::LoadElement => func[func[inst].args[0]].ty != Ty::Object,
        Op::Narrow { .. } => func[inst].ty.tag().is_some(),
        _ => false,
    }
}

impl Planner<'_> {
    pub fn home(&self, value: Value) -> Block {
        self.graph.nest.homes[value].expect("every value that is used has a home")
    }

    pub fn is_in_region(&self, value: Value) -> bool {
        self.plan.region.blocks.contains(&self.home(value))
    }

    /// Whether `inst` can run among vectors, where nothing may be called, for a turn that may never come.
    pub fn can_run(&self, inst: Value) -> bool {
        match self.func[inst].op {
            Op::Runtime(_) => self.target.can_widen(self.func, inst),
            _ => is_speculable(self.func, inst) || can_be_guarded(self.func, inst),
        }
    }

    fn set_stores_aside(&mut self) -> Option<()> {
        let func = self.func;
        let is_store = |inst: &mut Value| matches!(func[*inst].op, Op::StoreElement { .. });
        self.plan.stores = self.plan.region.body.extract_if(.., is_store).collect();
        let is_allowed =
            |&value: &Value| matches!(func[value].op, Op::Param | Op::Check(_)) || self.can_run(value);
        self.plan.region.body.iter().all(is_allowed).then_some(())
    }

    fn find_prelude(&mut self) -> Option<()> {
        let (func, region) = (self.func, &self.plan.region);
        let mut needed: Vec<Value> =
            region.body.iter().flat_map(|&inst| operands(func, inst)).copied().collect();
        for &block in
            [region.entry].iter().chain(&region.blocks).filter(|&&block| !self.graph.rare.contains(block))
        {
            needed.extend(func[block].terminator.operands());
            let edges = func[block].terminator.edges().iter();
            for edge in edges.filter(|edge| self.graph.is_usual(edge) && region.blocks.contains(&edge.target))
            {
                for (&param, &arg) in func[edge.target].params.iter().zip(&edge.args) {
                    self.joins.entry(param).or_default().push(arg);
                    needed.push(arg);
                }
            }
        }
        for value in needed {
            if self.include(value, 0).is_none() && !self.plan.inputs.contains(&value) {
                (self.plan.counter().is_none() && fits_a_lane(func[value].ty)).then_some(())?;
                self.plan.inputs.push(value);
                self.plan.kinds.insert(value, Kind::Vector);
            }
        }
        let plan = &mut self.plan;
        plan.already_run = plan.prelude.len();
        for &value in &plan.region.body {
            let is_moving = operands(func, value).iter().any(|&arg| plan.moving.contains(arg));
            if is_moving || matches!(func[value].op, Op::Param | Op::Check(_)) {
                plan.moving.insert(value);
            } else {
                plan.prelude.push(value);
            }
        }
        Some(())
    }

    /// Adds to the prelude what computes `value`, unless that depends on more than the outer counter.
    pub fn include(&mut self, value: Value, depth: usize) -> Option<()> {
        let (func, plan) = (self.func, &self.plan);
        if plan.moving.contains(value) {
            return None;
        }
        let is_counter = plan.counter().is_some_and(|counter| counter.param == value);
        let is_fixed = self.graph.nest.is_invariant(plan.outer, value);
        if is_fixed || is_counter || self.is_in_region(value) || plan.prelude.contains(&value) {
            return Some(());
        }
        let is_repeatable = self.memory.of(func, value).is_repeatable() && func[value].op != Op::Param;
        let is_outside_loops = self.graph.nest.loops.innermost(self.home(value)) == Some(plan.outer.id);
        if !is_repeatable || !is_outside_loops || depth + plan.prelude.len() > MAX_PRELUDE {
            return None;
        }
        for &operand in operands(func, value) {
            self.include(operand, depth + 1)?;
        }
        self.plan.prelude.push(value);
        Some(())
    }

    /// The kind of `operand` where it is used. What comes out of a loop is a vector.
    fn kind_in(&self, block: Block, operand: Value) -> Kind {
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
    fn find_kinds(&mut self) -> Option<()> {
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

    /// Finds the loops that need masks, and refuses a region that would gain nothing.
    fn weigh(&mut self) -> Option<()> {
        let (func, plan) = (self.func, &self.plan);
        let mut masked = EntitySet::new();
        let mut works_apart = false;
        for (shape, level) in plan.region.top.loops() {
            let of_kind = |kind: Kind| self.repeated(shape).filter(move |&value| plan.kind(value) == kind);
            let is_guarded = |value: Value| can_be_guarded(func, value);
            if !level.exits.iter().all(|exit| self.is_uniform_exit(exit)) {
                masked.insert(shape.id);
                // The lanes that have finished would go on past the end of the array.
                let is_bounded = level.exits.iter().any(|exit| self.is_uniform_exit(exit));
                if of_kind(Kind::Apart).any(is_guarded)
                    || (!is_bounded && of_kind(Kind::Linear).any(is_guarded))
                {
                    return None;
                }
            }
            // Work that is done apart gains nothing, unless floats would have waited for each other.
            let waits =
                of_kind(Kind::Vector).any(|value| func[value].op == Op::Param && func[value].ty == Ty::FLOAT);
            let is_slow = |&value: &Value| func[value].op != Op::LoadElement && func[value].ty != Ty::Void;
            let together = of_kind(Kind::Vector).count();
            if of_kind(Kind::Apart).next().is_some() {
                works_apart = true;
                (waits && of_kind(Kind::Apart).filter(is_slow).count() <= 2 * together).then_some(())?;
            }
            (together > 0).then_some(())?;
        }
        let is_long = self.trips(&plan.region.top).is_none_or(|trips| trips >= FEWEST_TRIPS);
        (self.plan.masked, self.plan.works_apart) = (masked, works_apart);
        is_long.then_some(())
    }

    fn find_results(&mut self) -> Option<()> {
        let (func, graph, plan) = (self.func, self.graph, &mut self.plan);
        let region = &mut plan.region;
        graph.find_live(func, &mut region.top, region.entry, &region.blocks);
        for &store in &plan.stores {
            let home = graph.nest.homes[store]?;
            let [array, index, value] = func[store].args[..] else { return None };
            let is_one_place = !plan.moving.contains(array) && !plan.moving.contains(index);
            let is_own =
                |value: &Value| graph.nest.homes[*value].is_some_and(|home| region.blocks.contains(&home));
            let needed: Vec<Value> = [array, index, value].into_iter().filter(is_own).collect();
            (is_one_place && region.top.hand_on_store(graph, home, &needed, false)).then_some(())?;
        }
        for exit in &region.top.exits {
            for &value in exit.live.iter().filter(|&&value| plan.moving.contains(value)) {
                if !plan.results.contains(&value) {
                    plan.results.push(value);
                }
            }
        }
        let loops = region.top.loops();
        let mut handed_on =
            loops.iter().flat_map(|(_, level)| &level.exits).flat_map(|exit| &exit.live).chain(&plan.results);
        let all_fit = handed_on.all(|&value| !plan.moving.contains(value) || fits_a_lane(func[value].ty));
        (all_fit && plan.results.len() + plan.inputs.len() <= MAX_ROWS).then_some(())
    }

    fn choose_width(&mut self) -> Option<()> {
        let (func, plan) = (self.func, &self.plan);
        let loops = plan.region.top.loops();
        let is_carried = |&&param: &&Value| plan.kind(param) == Kind::Vector;
        let carried =
            loops.iter().map(|(shape, _)| func[shape.header].params.iter().filter(is_carried).count());
        let mut vectors = match carried.max() {
            _ if plan.works_apart => 4 / usize::from(self.target.lanes),
            _ if !plan.masked.is_empty() => 2,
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
        if insts.iter().any(|&value| plan.kind(value) == Kind::Apart) {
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
