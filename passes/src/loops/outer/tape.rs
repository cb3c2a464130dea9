//! Lets an inner loop store along an array, although the lanes may have no effect.
//!
//! In each iteration, the lanes record on a *tape* what is slow to compute. Each turn then *replays* its
//! loop: a copy that makes the stores, but reads those values from the tape, and has no checks left to make.
//!
//! ```text
//! for t in 1:m                       lanes:   for t in 1:m   xs = f(xs); tape[t, :] = xs   end
//!     x = f(x); a[i, t] = x    =>
//! end                                turn i:  for t in 1:m   a[i, t] = tape[t, i]   end
//! ```

use cranelift_entity::EntitySet;
use pjuliac_ir::{
    Aliases, BinaryOp, Block, Builder, Cond, Constant, Function, Op, Tag, Terminator, Ty, Value, Variable,
};

use super::buffer::{exact_array, store_vector};
use super::kinds::Kind;
use super::plan::{Plan, Planner, operands};
use super::region::Graph;
use crate::edit::{Copier, Guarded};
use crate::loops::counter::Counter;
use crate::loops::vectors::fits_a_lane;

const MAX_RECORDED: usize = 6;
/// The tape of a longer loop would not stay in any cache.
const MAX_TRIPS: i64 = 1 << 17;

impl Planner<'_> {
    /// Chooses what goes on the tape. The region must be one loop, with the same bounds in every lane.
    pub fn find_recorded(&mut self) -> Option<()> {
        let (func, graph, plan) = (self.func, self.graph, &self.plan);
        let [(shape, level)] = plan.region.top.loops()[..] else { return None };
        let counter = Counter::of(func, graph.nest, shape)?;
        [counter.start, counter.bound].iter().all(|&end| plan.kind(end) == Kind::Uniform).then_some(())?;

        let mut needed: Vec<Value> =
            plan.stores.iter().flat_map(|&store| &func[store].args).copied().collect();
        needed.extend(level.exits.iter().flat_map(|exit| &exit.live));
        for &block in graph.nest.blocks(shape).iter().filter(|&&block| !graph.rare.contains(block)) {
            if func[block].terminator.edges().iter().all(|edge| graph.is_usual(edge)) {
                needed.extend(func[block].terminator.operands());
            }
        }
        let (mut recorded, mut seen) = (Vec::new(), EntitySet::new());
        while let Some(value) = needed.pop() {
            if !plan.moving.contains(value) || graph.nest.is_invariant(shape, value) || !seen.insert(value) {
                continue;
            }
            let is_check = func[value].op.failure().is_some();
            if matches!(plan.kind(value), Kind::Vector | Kind::Apart) && !is_check {
                recorded.push(value);
            } else {
                needed
                    .extend(operands(func, value).iter().chain(self.joins.get(&value).into_iter().flatten()));
            }
        }
        let fits = recorded.iter().all(|&value| fits_a_lane(func[value].ty));
        self.plan.recorded = recorded;
        (fits && (1..=MAX_RECORDED).contains(&self.plan.recorded.len())).then_some(())
    }
}

/// An array with a row for each recorded value in each iteration, and a column for each lane.
#[derive(Clone, Copy)]
pub struct Tape {
    /// `nothing`, until it is first needed.
    array: Variable,
    length: Variable,
    /// Where the current iteration's rows start, and where the next's do.
    position: Variable,
    next: Variable,
}

fn per_iteration(plan: &Plan) -> i64 {
    plan.recorded.len() as i64 * plan.width()
}

impl Tape {
    /// Starts without one, before the outer loop.
    pub fn new(builder: &mut Builder) -> Tape {
        let array = builder.func.variables.push(Ty::Nullable);
        let [length, position, next] = [(); 3].map(|()| builder.func.variables.push(Ty::INT));
        let nothing = builder.emit(Op::Const(Constant::NOTHING), &[], Ty::Nullable);
        builder.set(array, nothing);
        let zero = builder.int(0);
        builder.set(length, zero);
        Tape { array, length, position, next }
    }

    /// Makes room for a loop that is about to start.
    pub fn open(self, code: &mut Guarded, plan: &Plan, counter: Counter) {
        let (_, distance, cannot_wrap) = counter.emit_extent(code);
        let is_short = code.compare_with(Cond::Below, distance, MAX_TRIPS);
        for condition in cannot_wrap.into_iter().chain([is_short]) {
            code.require(condition);
        }
        let trips = code.binary_with(BinaryOp::Add, distance, 1);
        let needed = code.binary_with(BinaryOp::Mul, trips, per_iteration(plan));
        let length = code.get(self.length);
        let is_lacking = code.compare(Cond::Lt, length, needed);
        let join = code.fork(is_lacking);
        let array = code.emit(Op::NewBlankArray, &[needed], Ty::Exact(Tag::INT.array_of()));
        let array = code.widen(array, Ty::Nullable);
        code.set(self.array, array);
        code.set(self.length, needed);
        code.jump(join, &[]);
        code.block = join;
        let start = code.int(0);
        code.set(self.next, start);
    }

    fn array(self, builder: &mut Builder) -> Value {
        exact_array(builder, self.array, Tag::INT.array_of())
    }

    /// Starts an iteration.
    pub fn advance(self, builder: &mut Builder, plan: &Plan) {
        let position = builder.get(self.next);
        builder.set(self.position, position);
        let next = builder.binary_with(BinaryOp::Add, position, per_iteration(plan));
        builder.set(self.next, next);
    }

    fn index(self, builder: &mut Builder, plan: &Plan, row: usize, lane: i64) -> Value {
        let position = builder.get(self.position);
        builder.binary_with(BinaryOp::Add, position, row as i64 * plan.width() + lane)
    }

    pub fn record(self, builder: &mut Builder, plan: &Plan, row: usize, vectors: &[Value]) {
        for (lane, &vector) in (0..).step_by(plan.packing.lanes.into()).zip(vectors) {
            let place = [self.array(builder), self.index(builder, plan, row, lane)];
            store_vector(builder, &plan.packing, place, vector);
        }
    }

    /// Copies the region from `as_written`, which enters it, and returns where the copy starts.
    /// What leaves the region must already go through variables.
    pub fn replay(
        self,
        func: &mut Function,
        graph: &Graph,
        plan: &Plan,
        as_written: Block,
        column: Value,
    ) -> Block {
        let blocks: Vec<Block> = [as_written].into_iter().chain(plan.region.blocks.iter().copied()).collect();
        let copier = Copier::of(func, &blocks);
        let (shape, _) = plan.region.top.loops()[0];
        let mut aliases = Aliases::default();
        for &block in blocks.iter().filter(|&&block| !graph.rare.contains(block)) {
            let copy = copier.blocks[&block];
            let insts = std::mem::take(&mut func[copy].insts);
            let mut builder = Builder::at(func, copy);
            if block == as_written {
                builder.set(self.next, column);
            } else if block == shape.header {
                self.advance(&mut builder, plan);
            }
            for (row, &value) in plan.recorded.iter().enumerate() {
                if graph.nest.homes[value] == Some(block) {
                    let place = [self.array(&mut builder), self.index(&mut builder, plan, row, 0)];
                    let bits = builder.emit(Op::LoadElement, &place, Ty::INT);
                    aliases.replace(copier.value(value), plan.packing.restore(&mut builder, value, bits));
                }
            }
            // The lanes have passed every check, and have taken no rare edge.
            for inst in insts {
                match func[inst].op {
                    Op::Check(_) => {}
                    Op::CheckIndex(_) | Op::WrapIndex(_) => aliases.replace(inst, func[inst].args[0]),
                    _ => func[copy].insts.push(inst),
                }
            }
            if let Terminator::Branch(_, edges) = &func[block].terminator
                && let Some(rare) = edges.iter().position(|edge| !graph.is_usual(edge))
            {
                func[copy].terminator = Terminator::Jump(func[copy].terminator.edges()[1 - rare].clone());
            }
        }
        aliases.apply(func, &blocks.iter().map(|block| copier.blocks[block]).collect::<Vec<_>>());
        copier.blocks[&as_written]
    }
}
