//! Foretells what later turns will bring to the region, where that does not follow from a counter.
//!
//! The *scout* is a copy of the outer loop that keeps only what computes those inputs. It has no effects,
//! skips the inner loops, and guesses at any branch that depends on them. It notes the inputs each time it
//! comes to the region, so a turn that skips the region takes no lane. It may well be wrong: each turn
//! compares its inputs with the notes before it takes its results.

use std::collections::VecDeque;

use cranelift_entity::{EntitySet, SecondaryMap};
use pjuliac_ir::{Args, BinaryOp, Block, Cond, Edge, Function, Op, Terminator, Ty, Value, Variable};
use rustc_hash::FxHashMap;

use super::buffer::Buffer;
use super::plan::{Plan, can_run_early, operands};
use super::region::Graph;
use crate::edit::{Copier, Guarded};
use crate::loops::vectors::safe_division;

/// How many turns it may look at for each lane.
const TURNS_PER_LANE: i64 = 64;
const MAX_SIZE: usize = 100;

/// What the scout keeps of the outer loop.
#[derive(Clone, Default)]
pub struct Slice {
    values: EntitySet<Value>,
    /// The blocks that it runs, in order, each with the edge that it takes if it has to guess.
    blocks: Vec<(Block, Option<usize>)>,
}

impl Slice {
    pub fn of(func: &Function, graph: &Graph, plan: &Plan) -> Option<Slice> {
        let usual: Vec<Block> = graph
            .nest
            .blocks(plan.outer)
            .iter()
            .copied()
            .filter(|&block| !graph.rare.contains(block))
            .collect();
        let unknown = find_unknown(func, graph, plan, &usual);
        let distances = distances_to(graph, plan.region.entry, &usual);

        let mut slice = Slice::default();
        let mut needed = plan.inputs.clone();
        let mut reached = EntitySet::new();
        reached.insert(plan.outer.header);
        for &block in &usual {
            if !reached.contains(block) {
                continue;
            }
            let terminator = &func[block].terminator;
            let must_guess = graph.nest.loops.innermost(block) != Some(plan.outer.id)
                || terminator.operands().iter().any(|&operand| unknown.contains(operand));
            let edges = terminator.edges();
            let nearest = (0..edges.len()).min_by_key(|&index| distances[edges[index].target]);
            let guess = nearest.filter(|_| must_guess);
            if let Some(index) = guess {
                reached.insert(edges[index].target);
                // In an inner loop, the nearest way may lead back to its header.
                (edges[index].target == plan.outer.header
                    || !graph.nest.cfg.is_back_edge(block, edges[index].target))
                .then_some(())?;
            } else {
                reached.extend(edges.iter().map(|edge| edge.target));
                needed.extend(terminator.operands());
            }
            slice.blocks.push((block, guess));
        }

        let mut size = 0;
        while let Some(value) = needed.pop() {
            if graph.nest.is_invariant(plan.outer, value) || !slice.values.insert(value) {
                continue;
            }
            size += 1;
            if unknown.contains(value) || size > MAX_SIZE {
                return None;
            }
            needed.extend(operands(func, value));
            if func[value].op == Op::Param {
                let passed = slice.blocks.iter().flat_map(|&(block, _)| func.passed(block));
                needed.extend(passed.filter(|&(_, param)| param == value).map(|(arg, _)| arg));
            }
        }
        reached.contains(plan.region.entry).then_some(slice)
    }
}

/// What the scout cannot compute: what has an effect, is in an inner loop, or depends on either.
fn find_unknown(func: &Function, graph: &Graph, plan: &Plan, blocks: &[Block]) -> EntitySet<Value> {
    let insts = || blocks.iter().flat_map(|&block| &func[block].insts);
    let is_updated = |load: Value| {
        let is_own = !graph.nest.is_invariant(plan.outer, func[load].args[1]);
        is_own && insts().any(|&store| store != load && func[store].args.starts_with(&func[load].args))
    };
    // Only what the loop plainly changes is sure to be foretold wrongly.
    let is_changed = |load: Value| {
        insts().any(|&store| match (func[load].op, func[store].op) {
            (Op::LoadField(read), Op::StoreField { field, .. }) => {
                let object = func[load].args[0];
                read == field && object == func[store].args[0] && graph.nest.is_invariant(plan.outer, object)
            }
            (Op::LoadGlobal { global, .. }, Op::StoreGlobal(written)) => global == written,
            (Op::LoadElement, Op::StoreElement { .. }) => {
                func[load].args[0] == func[store].args[0] && !is_updated(load)
            }
            _ => false,
        })
    };
    let mut unknown = EntitySet::new();
    let mut count = None;
    while count.replace(unknown.iter().count()) != count {
        for &block in blocks {
            let is_inner = graph.nest.loops.innermost(block) != Some(plan.outer.id);
            for &value in func[block].params.iter().chain(&func[block].insts) {
                let can_run =
                    func[value].op == Op::Param || (can_run_early(func, value) && !is_changed(value));
                if is_inner || !can_run || operands(func, value).iter().any(|&arg| unknown.contains(arg)) {
                    unknown.insert(value);
                }
            }
            for (arg, param) in func.passed(block) {
                if unknown.contains(arg) {
                    unknown.insert(param);
                }
            }
        }
    }
    unknown
}

/// How many edges lead from each of `blocks` to `goal`, through those alone.
fn distances_to(graph: &Graph, goal: Block, blocks: &[Block]) -> SecondaryMap<Block, usize> {
    let mut distances = SecondaryMap::with_default(usize::MAX);
    distances[goal] = 0;
    let mut queue = VecDeque::from([goal]);
    while let Some(block) = queue.pop_front() {
        for source in graph.nest.cfg.predecessors(block).filter(|source| blocks.contains(source)) {
            if distances[source] == usize::MAX {
                distances[source] = distances[block] + 1;
                queue.push_back(source);
            }
        }
    }
    distances
}

/// Fills the buffer's rows of inputs, starting with this turn's. Gives up if it finds too few.
pub fn run_ahead(code: &mut Guarded, plan: &Plan, slice: &Slice, buffer: &Buffer) {
    let [column, fuel] = [0, TURNS_PER_LANE * plan.width()].map(|start| {
        let (variable, start) = (code.func.variables.push(Ty::INT), code.int(start));
        code.set(variable, start);
        variable
    });
    let done = code.func.add_block();
    let fallback = std::mem::replace(&mut code.fallback, done);
    let copies: FxHashMap<Block, Block> =
        slice.blocks.iter().map(|&(block, _)| (block, code.func.add_block())).collect();
    let mut scout = Scout { code, slice, copies, copier: Copier::default(), done };
    let current = scout.code.func[plan.outer.header].params.clone();
    let start = scout.edge(&Edge::new(plan.outer.header, &current));
    scout.code.terminate(Terminator::Jump(start));
    for &(block, guess) in &slice.blocks {
        scout.instructions(block);
        if block == plan.outer.header {
            count(scout.code, fuel, -1, 0);
        }
        if block == plan.region.entry {
            let inputs: Args = plan.inputs.iter().map(|&input| scout.copier.value(input)).collect();
            buffer.note_inputs(scout.code, column, &inputs);
            count(scout.code, column, 1, plan.width());
        }
        scout.terminator(block, guess);
    }
    (code.block, code.fallback) = (done, fallback);
    pad(code, plan, buffer, column);
}

/// Steps a variable, and goes on unless it has reached `end`.
fn count(code: &mut Guarded, variable: Variable, step: i64, end: i64) {
    let old = code.get(variable);
    let new = code.binary_with(BinaryOp::Add, old, step);
    code.set(variable, new);
    let goes_on = code.compare_with(Cond::Ne, new, end);
    code.require(goes_on);
}

/// Lets the lanes that have no turn repeat this one.
fn pad(code: &mut Guarded, plan: &Plan, buffer: &Buffer, column: Variable) {
    let found = code.get(column);
    let are_enough = code.compare_with(Cond::Gt, found, plan.width() / 4);
    code.require(are_enough);
    let header = code.func.add_block();
    code.jump(header, &[]);
    code.block = header;
    let place = code.get(column);
    let is_spare = code.compare_with(Cond::Ne, place, plan.width());
    let full = code.fork(is_spare);
    buffer.note_inputs(code, column, &plan.inputs);
    let next = code.binary_with(BinaryOp::Add, place, 1);
    code.set(column, next);
    code.jump(header, &[]);
    code.block = full;
}

struct Scout<'a, 'b> {
    /// Its fallback is `done`.
    code: &'a mut Guarded<'b>,
    slice: &'a Slice,
    copies: FxHashMap<Block, Block>,
    copier: Copier,
    done: Block,
}

impl Scout<'_, '_> {
    fn instructions(&mut self, block: Block) {
        let data = self.code.func[block].clone();
        self.code.block = self.copies[&block];
        for &value in
            data.params.iter().chain(&data.insts).filter(|&&value| self.slice.values.contains(value))
        {
            let (ty, copy) = (self.code.func[value].ty, self.code.block);
            if self.code.func[value].op == Op::Param {
                self.copier.values.insert(value, self.code.func.add_param(copy, ty));
            } else if let Op::Binary(op) = self.code.func[value].op
                && op.is_division()
            {
                let args: Args =
                    self.code.func[value].args.iter().map(|&arg| self.copier.value(arg)).collect();
                self.copier.values.insert(value, safe_division(self.code, op, &args));
            } else {
                self.code.speculate(value, &mut self.copier);
            }
        }
    }

    fn edge(&self, edge: &Edge) -> Edge {
        let Some(&target) = self.copies.get(&edge.target) else { return self.done.into() };
        let passed = self.code.func[edge.target].params.iter().zip(&edge.args);
        let kept = passed.filter(|&(&param, _)| self.slice.values.contains(param));
        Edge { target, args: kept.map(|(_, &arg)| self.copier.value(arg)).collect() }
    }

    fn terminator(&mut self, block: Block, guess: Option<usize>) {
        let mut terminator = self.code.func[block].terminator.clone();
        if let Some(index) = guess {
            terminator = Terminator::Jump(terminator.edges()[index].clone());
        }
        let edges: Vec<Edge> = terminator.edges().iter().map(|edge| self.edge(edge)).collect();
        terminator.map_uses(|value| self.copier.value(value));
        terminator.edges_mut().clone_from_slice(&edges);
        self.code.terminate(terminator);
    }
}
