//! Judges whether a region gains from lanes, and chooses how many it gets.

use cranelift_entity::EntitySet;
use pjuliac_ir::{Op, Ty, Value};

use super::kinds::Kind;
use super::plan::{Planner, can_be_guarded};
use super::region::{Exit, Level, Step};
use crate::loops::Shape;
use crate::loops::counter::Counter;
use crate::loops::vectors::{Needs, Packing};

/// Inner loops that are known to be shorter do not repay the buffer.
const FEWEST_TRIPS: i64 = 6;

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

    /// Finds the loops that need masks, and refuses a region that would gain nothing.
    pub fn weigh(&mut self) -> Option<()> {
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

    pub fn choose_width(&mut self) -> Option<()> {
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
