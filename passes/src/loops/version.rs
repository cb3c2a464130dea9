//! Loop versioning: where checks cannot be proved, test them all once, before the loop.
//!
//! If the *guards* pass, a version of the loop without those checks runs. If not, the loop runs as it
//! was, and fails, or counts an index from the end, exactly where it would have. Two kinds of check
//! go: invariant ones, with the loads behind them; and those on an index that is a linear function of
//! the loop's counter, which is in range throughout if it is at both ends.
//! An invariant element that the loop's stores might change is guarded by comparing the arrays.
//! A branch to cold code, such as if-conversion's guards, counts as a check.

use pjuliac_ir::{
    Aliases, Args, BinaryOp, Block, Builder, Cond, Constant, Dominators, Edge, Function, Op, Terminator, Ty,
    TypeTest, Value, ssa,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::counter::{Counter, FAR};
use super::{Nest, Shape};
use crate::analysis::{Memory, is_speculable, size};
use crate::edit::{Copier, Guarded};

/// The largest loop that is worth having twice.
const MAX_SIZE: usize = 200;
/// A larger factor could carry an index all the way around and back into range.
const MAX_FACTOR: i64 = 1 << 24;
const MAX_RIVALS: usize = 4;

/// What the fast version does with an instruction.
#[derive(Clone, Copy, PartialEq)]
enum Change {
    /// Runs it before the loop, behind a guard if it needs one.
    Hoist,
    /// Drops the check, once both ends of its index's range are known to pass.
    Span,
    /// Tests an invariant condition before the loop, and takes it as true inside.
    Assume,
}

/// How a value depends on the counter, if it does so linearly.
#[derive(Clone, Copy, PartialEq)]
enum Slope {
    /// By sums alone, with this many appearances of the counter.
    Plain(u8),
    /// Through one multiplication by this invariant.
    Scaled(Value),
}

struct Plan {
    shape: Shape,
    counter: Option<Counter>,
    changes: Vec<(Value, Change)>,
    slopes: FxHashMap<Value, Slope>,
    /// For a hoisted load, the arrays that the loop stores into and that it must not be reading.
    rivals: FxHashMap<Value, Args>,
}

pub fn run(func: &mut Function, memory: Memory) {
    let Some(nest) = Nest::new(func) else { return };
    let dominators = Dominators::new(&nest.cfg);
    let mut shapes: Vec<Shape> = nest.innermost_shapes(func).collect();
    shapes.retain(|&shape| plan(func, &nest, &dominators, shape, memory).is_some());
    if shapes.is_empty() {
        return;
    }
    nest.prepare_to_copy(func, &shapes);
    // Preparing has renamed what the loops take from each other, so they are planned again.
    for shape in shapes {
        if let Some(plan) = plan(func, &nest, &dominators, shape, memory) {
            apply(func, nest.blocks(shape), &plan);
        }
    }
    ssa::promote_variables(func);
}

fn plan(func: &Function, nest: &Nest, dominators: &Dominators, shape: Shape, memory: Memory) -> Option<Plan> {
    let written = memory.of_blocks(func, nest.blocks(shape)).writes;
    let blocks: &[Block] =
        &nest.blocks(shape).iter().copied().filter(|&block| !func[block].cold).collect::<Vec<_>>();
    let is_slow = |&inst: &Value| match func[inst].op {
        Op::Runtime(function) => !function.effects().is_pure(),
        op => op.may_collect() && !matches!(op, Op::New(_)),
    };
    let always_runs = |block: Block| dominators.dominates(block, shape.latch);
    if size(func, blocks) > MAX_SIZE
        || blocks.iter().any(|&block| always_runs(block) && func[block].insts.iter().any(is_slow))
    {
        return None;
    }
    let mut plan = Plan {
        shape,
        counter: Counter::of(func, nest, shape),
        changes: Vec::new(),
        slopes: FxHashMap::default(),
        rivals: FxHashMap::default(),
    };
    plan.slopes.extend(plan.counter.map(|counter| (counter.param, Slope::Plain(1))));
    let mut hoisted = FxHashSet::default();
    // A test of the counter or of an invariant may be what keeps a later index in range.
    let mut is_steered = false;
    for &block in blocks {
        let is_expected = always_runs(block) || !is_steered;
        let guard = match &func[block].terminator {
            Terminator::Branch(condition, [_, otherwise]) if func[otherwise.target].cold => Some(*condition),
            _ => None,
        };
        for &inst in &func[block].insts {
            let is_fixed = |value: Value| nest.is_invariant(shape, value) || hoisted.contains(&value);
            let args = &func[inst].args;
            let needed = match func[inst].op {
                Op::Check(_) => &args[..1],
                Op::CheckIndex(_) => &args[..2],
                _ => &args[..],
            };
            let is_unchanged = |rivals: &mut FxHashMap<Value, Args>| {
                memory.of(func, inst).reads & written == 0
                    || rivals_of(func, nest, shape, inst, memory)
                        .map(|arrays| rivals.insert(inst, arrays))
                        .is_some()
            };
            if needed.iter().all(|&arg| is_fixed(arg)) && is_unchanged(&mut plan.rivals) {
                let can_guard = match func[inst].op {
                    Op::Check(_) | Op::CheckIndex(_) | Op::WrapIndex(_) => is_expected,
                    Op::LoadElement => is_expected && func[args[0]].ty != Ty::Object,
                    Op::Narrow { .. } => always_runs(block) && func[inst].ty.tag().is_some(),
                    _ => is_speculable(func, inst),
                };
                if can_guard {
                    hoisted.insert(inst);
                    plan.changes.push((inst, Change::Hoist));
                }
            } else if let Some(slope) = slope_of(func, inst, &plan.slopes, is_fixed) {
                plan.slopes.insert(inst, slope);
            } else if let &[index, length] = needed
                && (matches!(func[inst].op, Op::CheckIndex(_) | Op::WrapIndex(_))
                    || (guard == Some(inst) && func[inst].op == Op::Compare(Cond::Below)))
                && plan.slopes.contains_key(&index)
                && is_fixed(length)
                && (is_expected || func[index].op == Op::Param)
            {
                plan.changes.push((inst, Change::Span));
            }
        }
        if let Some(condition) = guard {
            if is_expected && (nest.is_invariant(shape, condition) || hoisted.contains(&condition)) {
                plan.changes.push((condition, Change::Assume));
            }
        } else if let Terminator::Branch(condition, _) = func[block].terminator {
            let is_regular = |value: &Value| {
                nest.is_invariant(shape, *value) || hoisted.contains(value) || plan.slopes.contains_key(value)
            };
            is_steered |= is_regular(&condition) || func[condition].args.iter().all(is_regular);
        }
    }
    let pays =
        plan.changes.iter().any(|&(inst, change)| change != Change::Hoist || !is_speculable(func, inst));
    pays.then_some(plan)
}

/// The arrays whose stores in the loop might change what `load` reads, if comparing them can rule that out.
fn rivals_of(func: &Function, nest: &Nest, shape: Shape, load: Value, memory: Memory) -> Option<Args> {
    let (Op::LoadElement, &[read, _]) = (func[load].op, &func[load].args[..]) else { return None };
    let regions = memory.of(func, load).reads;
    let mut rivals = Args::new();
    for &inst in nest.blocks(shape).iter().flat_map(|&block| &func[block].insts) {
        if memory.of(func, inst).writes & regions == 0 {
            continue;
        }
        let (Op::StoreElement { .. }, &[written, ..]) = (func[inst].op, &func[inst].args[..]) else {
            return None;
        };
        if written == read || !nest.is_invariant(shape, written) {
            return None;
        }
        if !rivals.contains(&written) {
            rivals.push(written);
        }
    }
    (rivals.len() <= MAX_RIVALS).then_some(rivals)
}

fn slope_of(
    func: &Function,
    inst: Value,
    slopes: &FxHashMap<Value, Slope>,
    is_fixed: impl Fn(Value) -> bool,
) -> Option<Slope> {
    let (Op::Binary(op), &[x, y]) = (func[inst].op, &func[inst].args[..]) else { return None };
    let (moving, other) = if slopes.contains_key(&x) { (x, y) } else { (y, x) };
    match (op, *slopes.get(&moving)?, slopes.get(&other)) {
        (BinaryOp::Add | BinaryOp::Sub, Slope::Plain(a), Some(&Slope::Plain(b))) if a + b < 8 => {
            Some(Slope::Plain(a + b))
        }
        (BinaryOp::Add | BinaryOp::Sub, slope, _) if is_fixed(other) => Some(slope),
        (BinaryOp::Mul, Slope::Plain(_), _) if is_fixed(other) => Some(Slope::Scaled(other)),
        _ => None,
    }
}

/// Builds the chain of guards, each of which leaves for the unchanged loop if it fails.
struct Guards<'a> {
    code: Guarded<'a>,
    aliases: Aliases,
}

impl Guards<'_> {
    fn require_below(&mut self, value: Value, bound: Value) {
        self.code.require_below(self.aliases.resolve(value), self.aliases.resolve(bound));
    }

    fn assume(&mut self, condition: Value) {
        self.code.require(self.aliases.resolve(condition));
        let holds = self.code.builder.constant(Constant::bool(true));
        self.aliases.replace(condition, holds);
    }

    fn hoist(&mut self, inst: Value, plan: &Plan) {
        self.aliases.apply_to(self.code.builder.func, inst);
        let data = self.code.builder.func[inst].clone();
        match (data.op, data.ty.tag()) {
            (Op::Check(_), _) => {
                self.code.require(data.args[0]);
                return;
            }
            (Op::CheckIndex(_) | Op::WrapIndex(_), _) => {
                self.require_below(data.args[0], data.args[1]);
                return self.aliases.replace(inst, data.args[0]);
            }
            (Op::LoadElement, _) => {
                self.code.require_element(data.args[0], data.args[1]);
                for &rival in plan.rivals.get(&inst).into_iter().flatten() {
                    let differ = self.code.compare(Cond::Ne, data.args[0], rival);
                    self.code.require(differ);
                }
            }
            (Op::Narrow { .. }, Some(tag)) => {
                let has_type = self.code.builder.is(data.args[0], TypeTest::Exact(tag));
                self.code.require(has_type);
            }
            _ => {}
        }
        self.code.builder.func[self.code.builder.block].insts.push(inst);
    }

    /// What a linear `value` is in the iteration that `copier` describes.
    fn evaluate(&mut self, value: Value, plan: &Plan, copier: &mut Copier) -> Value {
        if plan.slopes.contains_key(&value) && !copier.values.contains_key(&value) {
            self.aliases.apply_to(self.code.builder.func, value);
            for arg in self.code.builder.func[value].args.clone() {
                self.evaluate(arg, plan, copier);
            }
            copier.copy(self.code.builder.func, value, self.code.builder.block);
        }
        copier.value(value)
    }

    /// Makes sure that the counter stays between its two ends, and describes those two iterations.
    fn ends(&mut self, counter: Counter) -> [Copier; 2] {
        let (limit, distance, cannot_wrap) = counter.emit_extent(&mut self.code.builder);
        let far = self.code.builder.int(FAR - 1);
        self.require_below(distance, far);
        cannot_wrap.into_iter().for_each(|condition| self.code.require(condition));
        [counter.start, limit]
            .map(|end| Copier { values: [(counter.param, end)].into_iter().collect(), ..Copier::default() })
    }
}

fn apply(func: &mut Function, blocks: &[Block], plan: &Plan) {
    let entry = plan.shape.entry_edge(func).clone();
    let unchanged = Copier::of(func, blocks).blocks[&plan.shape.header];
    let fallback = func.add_block();
    func[fallback].terminator = Terminator::Jump(Edge { target: unchanged, args: entry.args.clone() });
    let mut guards = Guards {
        code: Guarded { builder: Builder::at(func, plan.shape.preheader), fallback },
        aliases: Aliases::default(),
    };
    let mut ends = None;
    for &(inst, change) in &plan.changes {
        let (Change::Span, Some(counter)) = (change, plan.counter) else {
            if change == Change::Hoist {
                guards.hoist(inst, plan)
            } else {
                guards.assume(inst)
            }
            continue;
        };
        let (index, length) =
            (guards.code.builder.func[inst].args[0], guards.code.builder.func[inst].args[1]);
        if let Slope::Scaled(factor) = plan.slopes[&index] {
            let bound = guards.code.builder.int(MAX_FACTOR);
            guards.require_below(factor, bound);
        }
        for end in ends.get_or_insert_with(|| guards.ends(counter)) {
            let extreme = guards.evaluate(index, plan, end);
            guards.require_below(extreme, length);
        }
        let is_guard = guards.code.builder.func[inst].ty == Ty::BOOL;
        let outcome = if is_guard { guards.code.builder.constant(Constant::bool(true)) } else { index };
        guards.aliases.replace(inst, outcome);
    }
    guards.code.builder.terminate(Terminator::Jump(entry));
    let aliases = guards.aliases;
    let changed: FxHashSet<Value> = plan.changes.iter().map(|&(inst, _)| inst).collect();
    blocks.iter().for_each(|&block| func[block].insts.retain(|inst| !changed.contains(inst)));
    aliases.apply(func, blocks);
}
