//! Decides whether a [`Region`] can run for several turns of its outer loop at once, and how.

use cranelift_entity::EntitySet;
use pjuliac_ir::{Args, Block, Function, Loop, Op, Ty, Value};
use rustc_hash::FxHashMap;

use super::kinds::Kind;
use super::region::{Graph, Region};
use super::rivals::Conflicts;
use super::scout::Slice;
use crate::analysis::{Memory, is_speculable};
use crate::loops::Shape;
use crate::loops::counter::Counter;
use crate::loops::vectors::{Packing, Vectors, fits_a_lane};

/// The limit on the part of the outer loop that the region depends on.
const MAX_PRELUDE: usize = 120;
const MAX_ROWS: usize = 12;

/// How the lanes learn what later turns will bring to the region.
#[derive(Clone)]
pub enum Foresight {
    /// It all follows from the outer loop's counter.
    Counted(Counter),
    /// A copy of the outer loop runs ahead: see [`super::scout`].
    Scouted(Slice),
}

#[derive(Clone)]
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
    /// The region's stores. If each is to one place throughout, they are made when a turn takes its results.
    pub stores: Vec<Value>,
    /// What goes on the tape otherwise: see [`super::tape`].
    pub recorded: Vec<Value>,
    pub conflicts: Conflicts,
    pub kinds: FxHashMap<Value, Kind>,
    /// The loops that lanes may leave at different times.
    pub masked: EntitySet<Loop>,
    /// The loads and checks of evenly spaced indices that the lanes which have left may carry out of range.
    pub overrunning: EntitySet<Value>,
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
    pub target: &'a Vectors,
    /// What each parameter of the region receives, by the edges that are not rare.
    pub joins: FxHashMap<Value, Args>,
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
        recorded: Vec::new(),
        conflicts: Conflicts::default(),
        kinds: counter.iter().map(|counter| (counter.param, Kind::Linear)).collect(),
        masked: EntitySet::new(),
        overrunning: EntitySet::new(),
        works_apart: false,
        vectors: 0,
        packing: Packing::whole(target),
    };
    let mut planner = Planner { func, graph, memory, target, joins: FxHashMap::default(), plan };
    planner.set_stores_aside()?;
    planner.find_prelude()?;
    planner.find_kinds()?;
    planner.find_results()?;
    planner.weigh()?;
    planner.find_conflicts()?;
    if counter.is_none() {
        planner.plan.foresight = Foresight::Scouted(Slice::of(func, graph, &planner.plan)?);
    }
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

    pub fn is_taped(&self) -> bool {
        !self.recorded.is_empty()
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

/// Whether `inst` can run for a turn that may never come.
pub fn can_run_early(func: &Function, inst: Value) -> bool {
    is_speculable(func, inst)
        || can_be_guarded(func, inst)
        || matches!(func[inst].op, Op::Binary(op) if op.is_division())
}

impl Planner<'_> {
    pub fn home(&self, value: Value) -> Block {
        self.graph.nest.homes[value].expect("every value that is used has a home")
    }

    pub fn is_in_region(&self, value: Value) -> bool {
        self.plan.region.blocks.contains(&self.home(value))
    }

    fn set_stores_aside(&mut self) -> Option<()> {
        let func = self.func;
        let is_store =
            |inst: &mut Value| matches!(func[*inst].op, Op::StoreElement { .. } | Op::StoreField { .. });
        self.plan.stores = self.plan.region.body.extract_if(.., is_store).collect();
        let is_allowed =
            |&value: &Value| matches!(func[value].op, Op::Param | Op::Check(_)) || can_run_early(func, value);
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

    fn find_results(&mut self) -> Option<()> {
        let (func, graph, plan) = (self.func, self.graph, &mut self.plan);
        let region = &mut plan.region;
        graph.find_live(func, &mut region.top, region.entry, &region.blocks);
        let stays = |&store: &Value| {
            let (_, place) = func[store].args.split_last().expect("a store has a value");
            place.iter().all(|&operand| !plan.moving.contains(operand))
        };
        if !plan.stores.iter().all(stays) {
            self.find_recorded()?;
            return self.can_hand_on().then_some(());
        }
        for &store in &plan.stores {
            let home = graph.nest.homes[store]?;
            let is_own =
                |value: &Value| graph.nest.homes[*value].is_some_and(|home| region.blocks.contains(&home));
            let needed: Vec<Value> = func[store].args.iter().copied().filter(is_own).collect();
            region.top.hand_on_store(graph, home, &needed, false).then_some(())?;
        }
        for exit in &region.top.exits {
            for &value in exit.live.iter().filter(|&&value| plan.moving.contains(value)) {
                if !plan.results.contains(&value) {
                    plan.results.push(value);
                }
            }
        }
        self.can_hand_on().then_some(())
    }

    /// Whether all that leaves the loops fits the lanes and the buffer.
    fn can_hand_on(&self) -> bool {
        let (func, plan) = (self.func, &self.plan);
        let loops = plan.region.top.loops();
        let mut handed_on =
            loops.iter().flat_map(|(_, level)| &level.exits).flat_map(|exit| &exit.live).chain(&plan.results);
        let all_fit = handed_on.all(|&value| !plan.moving.contains(value) || fits_a_lane(func[value].ty));
        all_fit && plan.results.len() + plan.inputs.len() <= MAX_ROWS
    }
}
