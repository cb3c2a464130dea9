//! Outer-loop vectorisation: inner loops that only read and compute run for several turns of the
//! loop around them at once, one in each lane. Each lane does just what its turn would, in the same
//! order, so floats stay strict.
//!
//! The results go into a small buffer. The outer loop runs on as it was, with all its stores, checks
//! and calls, but takes each turn's results from there instead of entering the inner loops:
//!
//! ```text
//! for i in 1:n                          for i in 1:n
//!     sum = 0.0                             if i is not in the buffer
//!     for k in 1:m                              sums = the inner loop for i, i + 1, ...
//!         sum += a[i + k]         =>            buffer = sums
//!     end                                   end
//!     println(sum)                          println(buffer[i])
//! end                                   end
//! ```
//!
//! The vector code has no effect, so it may be abandoned at any point: if a check would fail in some
//! lane, or an array is one that the outer loop stores into, the loops go on for a while as they were written.
//!
//! A region that gains from AVX-512 gets two such detours, each with its own buffer.
//!
//! [`sums`] prepares; [`mod@plan`] decides, with [`region`], [`kinds`], [`rivals`] and [`worth`];
//! [`scout`], [`lanes`], [`loads`], [`predicate`], [`buffer`] and [`tape`] write the code.

mod buffer;
mod kinds;
mod lanes;
mod loads;
mod plan;
mod predicate;
mod region;
mod rivals;
mod scout;
mod sums;
mod tape;
mod worth;

use pjuliac_ir::{
    Args, Block, Builder, Cond, Dominators, Edge, Function, Op, Terminator, Value, failing_blocks,
    reverse_postorder, ssa,
};

use super::counter::Counter;
use super::vectors::Vectors;
use super::{Nest, Shape};
use crate::analysis::{Memory, is_copyable};
use crate::edit::{Copier, Guarded, demote_escaping_values, tidy};
use buffer::Buffer;
use lanes::Lanes;
use plan::{Foresight, Plan, operands, plan};
use region::Graph;
use tape::Tape;

/// How many running totals a function may be freed from.
const MAX_SUMS: usize = 6;

pub fn run(func: &mut Function, memory: Memory, target: &mut Vectors) {
    let Some(mut nest) = Nest::new(func).filter(|nest| nest.loops.all.values().any(|data| data.depth > 1))
    else {
        return;
    };
    for _ in 0..MAX_SUMS {
        if !sums::start_from_zero(func, &nest, memory) {
            break;
        }
        nest = Nest::new(func).expect("the loops are still there");
    }
    let mut rare = failing_blocks(func, nest.cfg.order());
    rare.extend(nest.cfg.order().iter().copied().filter(|&block| func[block].cold));
    let graph = Graph { nest: &nest, shapes: nest.shapes(), dominators: Dominators::new(&nest.cfg), rare };
    let mut plans = choose(func, &graph, memory, target);
    if plans.is_empty() {
        return;
    }
    let region_count = plans.len();
    let widest: Vec<Plan> = plans.iter().filter_map(|plan| worth::widest(func, plan, target)).collect();
    plans.extend(widest);
    // All the new code is written before any of the old changes, since scouts copy it.
    let detours: Vec<Detour> = plans.iter().map(|plan| write_detour(func, &graph, plan, target)).collect();
    for (plan, detour) in plans.iter().zip(&detours) {
        // A region's second detour goes before its first, and falls back on that.
        let old =
            std::mem::replace(&mut func[plan.region.entry].terminator, Terminator::Jump(detour.start.into()));
        func[detour.as_written].terminator = old;
    }
    let regions = plans[..region_count].iter().map(|plan| &plan.region.blocks[..]);
    demote_escaping_values(func, &reverse_postorder(func), regions);
    for (plan, detour) in plans.iter().zip(detours) {
        match detour.ending {
            Ending::Results(exits) => assign_results(func, plan, exits),
            Ending::Replay { tape, from, column } => {
                let replay = tape.replay(func, &graph, plan, detour.as_written, column);
                Builder::at(func, from).jump(replay, &[]);
            }
        }
    }
    ssa::promote_variables(func);
    tidy(func);
}

/// Plans whose regions do not overlap. One around several loops replaces theirs, unless only it works apart.
fn choose(func: &Function, graph: &Graph, memory: Memory, target: &Vectors) -> Vec<Plan> {
    let nest = graph.nest;
    let mut plans: Vec<Plan> = Vec::new();
    for &outer in graph.shapes.iter().filter(|outer| !nest.loops.all[outer.id].is_innermost) {
        let is_child = |inner: &Shape| {
            nest.loops.all[inner.id].parent == Some(outer.id) && !graph.rare.contains(inner.header)
        };
        let mut children: Vec<Shape> = graph.shapes.iter().copied().filter(is_child).collect();
        children.sort_by_key(|inner| nest.cfg.rank(inner.header));
        let plan_for = |loops: &[Shape]| best_plan(func, graph, outer, loops, memory, target);
        let found: Vec<Plan> = match (children.len() > 1).then(|| plan_for(&children)).flatten() {
            Some(together) => vec![together],
            None => children.chunks(1).filter_map(plan_for).collect(),
        };
        for plan in found {
            let is_inside = |other: &Plan| plan.region.blocks.contains(&other.region.entry);
            let is_free = plans.iter().all(|other| other.region.entry != plan.region.entry);
            let is_better = |other: &Plan| is_inside(other) && plan.works_apart && !other.works_apart;
            if is_free && !plans.iter().any(is_better) {
                plans.retain(|other| !is_inside(other));
                plans.push(plan);
            }
        }
    }
    plans
}

/// A counter is cheaper than a scout, but gives a lane even to the turns that skip the region.
fn best_plan(
    func: &Function,
    graph: &Graph,
    outer: Shape,
    loops: &[Shape],
    memory: Memory,
    target: &Vectors,
) -> Option<Plan> {
    let entry = graph.entry_of(outer, loops)?;
    let attempt = |entry: Block, counter: Option<Counter>| {
        let region = graph.region(func, entry, loops)?;
        plan(func, graph, (outer, counter), region, memory, target)
    };
    let counter = Counter::of(func, graph.nest, outer).filter(|counter| counter.step == 1);
    let guarded_entry = graph.guard_of(func, outer, entry).unwrap_or(entry);
    let counted = counter.and_then(|counter| attempt(guarded_entry, Some(counter)));
    if counted.is_some() && graph.dominators.dominates(guarded_entry, outer.latch) {
        return counted;
    }
    let scouted = is_copyable(func, graph.nest.blocks(outer)).then(|| attempt(entry, None)).flatten();
    match (counted, scouted) {
        (Some(counted), Some(scouted)) if scouted.works_apart => Some(counted),
        (counted, scouted) => scouted.or(counted),
    }
}

/// The code that a turn runs instead of the region.
struct Detour {
    start: Block,
    /// Enters the region after all.
    as_written: Block,
    ending: Ending,
}

enum Ending {
    /// For each exit of the region, the block that stands for it and what the region's values are there.
    Results(Vec<(Block, Copier)>),
    /// The block that is still to lead to the replay of this column.
    Replay { tape: Tape, from: Block, column: Value },
}

fn write_detour(func: &mut Function, graph: &Graph, plan: &Plan, target: &mut Vectors) -> Detour {
    let buffer = Buffer::new(&mut Builder::at(func, plan.outer.preheader), plan);
    for &spoiler in &plan.conflicts.spoilers {
        let insts = std::mem::take(&mut func[spoiler].insts);
        let mut builder = Builder::at(func, spoiler);
        let (turn, width) = (buffer.turn(&mut builder), builder.int(plan.width()));
        buffer.spoil(&mut builder, turn, width);
        func[spoiler].insts.extend(insts);
    }
    let [start, as_written, fallback, absent, fill, take] = [(); 6].map(|()| func.add_block());
    let site = func[plan.region.entry].site;
    func[as_written].site = site;
    func[fallback].cold = true;

    let mut code = Guarded { builder: Builder { func, block: start, site }, fallback };
    let turn = buffer.arrive(&mut code);
    let column = buffer.column(&mut code, turn);
    let is_absent = code.compare_with(Cond::AboveEq, column, plan.width());
    code.branch(is_absent, absent, take);
    code.block = fallback;
    buffer.give_up(&mut code, turn);
    code.jump(as_written, &[]);
    code.block = absent;
    let may_fill = buffer.may_fill(&mut code, turn);
    code.branch(may_fill, fill, as_written);

    code.block = fill;
    let first = buffer.open(&mut code, turn);
    if let Foresight::Scouted(slice) = &plan.foresight {
        scout::run_ahead(&mut code, plan, slice, &buffer);
    }
    target.require(&mut code, &plan.packing);
    let mut lanes = Lanes::new(code, graph, plan, target, &buffer, first);
    let rows = predicate::run_region(&mut lanes);
    let mut code = lanes.code;
    for (row, vectors) in rows.iter().enumerate() {
        buffer.store_row(&mut code, row, vectors);
    }
    buffer.take_heart(&mut code);
    code.jump(take, &[]);

    code.block = take;
    let column = buffer.column(&mut code, turn);
    buffer.require_as_noted(&mut code, column);
    let ending = match buffer.tape {
        Some(tape) => Ending::Replay { tape, from: code.block, column },
        None => Ending::Results(take_results(&mut code, graph, plan, &buffer, column)),
    };
    Detour { start, as_written, ending }
}

/// Does what running the region would have done in this turn.
fn take_results(
    builder: &mut Builder,
    graph: &Graph,
    plan: &Plan,
    buffer: &Buffer,
    column: Value,
) -> Vec<(Block, Copier)> {
    let exits = &plan.region.top.exits;
    let blocks: Vec<Block> = exits.iter().map(|_| builder.func.add_block()).collect();
    let edges: Vec<Edge> = blocks.iter().map(|&block| block.into()).collect();
    let taken = buffer.load(builder, buffer.exit_row(), column);
    match &edges[..] {
        [only] => builder.terminate(Terminator::Jump(only.clone())),
        [first, second] => {
            let is_first = builder.compare_with(Cond::Eq, taken, 0);
            builder.branch(is_first, first.clone(), second.clone());
        }
        _ => builder.terminate(Terminator::Switch {
            value: taken,
            keys: (0..edges.len() as i64 - 1).collect(),
            edges,
        }),
    }
    let mut copies = Vec::new();
    for (exit, block) in exits.iter().zip(blocks) {
        builder.block = block;
        let mut copier = Copier::default();
        for (row, &result) in plan.results.iter().enumerate().filter(|(_, result)| exit.live.contains(result))
        {
            let bits = buffer.load(builder, row, column);
            copier.values.insert(result, plan.packing.restore(builder, result, bits));
        }
        for &value in &exit.live {
            recompute(builder, plan, value, &mut copier);
        }
        for &store in &plan.stores {
            if graph.nest.homes[store].is_some_and(|home| graph.dominators.dominates(home, exit.source.0)) {
                copier.copy(builder.func, store, block);
            }
        }
        let args: Args = exit.edge.args.iter().map(|&arg| copier.value(arg)).collect();
        builder.jump(exit.edge.target, &args);
        copies.push((block, copier));
    }
    copies
}

/// Repeats what the region computes for the prelude, which may be a pointer. Its lane has passed the guards.
fn recompute(builder: &mut Builder, plan: &Plan, value: Value, copier: &mut Copier) {
    if copier.values.contains_key(&value) || !plan.region.body.contains(&value) {
        return;
    }
    let args = Args::from_slice(operands(builder.func, value));
    for &operand in &args {
        recompute(builder, plan, operand, copier);
    }
    if let Op::CheckIndex(_) = builder.func[value].op {
        copier.values.insert(value, copier.value(args[0]));
    } else {
        copier.copy(builder.func, value, builder.block);
    }
}

/// Gives the variables through which the region hands on its values what the detour has found.
fn assign_results(func: &mut Function, plan: &Plan, exits: Vec<(Block, Copier)>) {
    let insts = plan.region.blocks.iter().flat_map(|&block| &func[block].insts).copied();
    let assignments: Vec<Value> = insts.filter(|&inst| matches!(func[inst].op, Op::SetVar(_))).collect();
    for (block, mut copier) in exits {
        for &assignment in &assignments {
            if copier.values.contains_key(&func[assignment].args[0]) {
                copier.copy(func, assignment, block);
            }
        }
    }
}
