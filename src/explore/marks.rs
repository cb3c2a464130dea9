//! Finds the costs that remain in the final IR, and the source text that each comes from.

use pjuliac_ir::{
    Block, FuncId, Function, Op, Position, Program, RuntimeFn, Site, Tag, Terminator, Ty, TypeTest, Value,
    print, reverse_postorder,
};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::history::{History, VersionId};

/// The pass that gives a loop a fast version, and keeps a copy as its fallback.
const VERSIONING: &str = "version";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Cost {
    /// A value carries its type with it.
    Tagged,
    /// Types are tested to choose a method or an operation.
    Dynamic,
    Bounds,
    /// A bounds check that the fast version of its loop does without.
    Fallback,
    Allocation,
}

pub struct Mark {
    pub position: Position,
    pub cost: Cost,
    pub version: VersionId,
    /// The row of the version's final IR.
    pub row: usize,
}

/// Remembers what the final IR no longer tells.
#[derive(Default)]
pub struct Marker {
    /// A test of a type at one of these is a choice among methods.
    calls: FxHashSet<Position>,
    fallback_checks: FxHashSet<(VersionId, Site)>,
    /// How many blocks each function had after the previous stage.
    block_counts: Vec<usize>,
}

impl Marker {
    pub fn record(&mut self, stage: &str, program: &Program, history: &History) {
        if self.block_counts.is_empty() {
            self.calls = calls(program);
        } else if stage == VERSIONING {
            for ((id, func), &count) in program.functions.iter().zip(&self.block_counts) {
                let sites = checked_only_in_new_blocks(func, count);
                self.fallback_checks.extend(sites.map(|site| (history.current[id], site)));
            }
        }
        self.block_counts = program.functions.values().map(|func| func.blocks.len()).collect();
    }

    /// Every cost in the final program, in source order.
    pub fn marks(&self, program: &Program, history: &History) -> Vec<Mark> {
        let mut finder = Finder { program, calls: &self.calls, primitives: FxHashMap::default() };
        let mut marks = Vec::new();
        for (id, &version) in &history.current {
            for (row, site, mut cost) in finder.costs(id) {
                let Some(site) = site else { continue };
                if cost == Cost::Bounds && self.fallback_checks.contains(&(version, site)) {
                    cost = Cost::Fallback;
                }
                marks.push(Mark { position: program.sites[site].position, cost, version, row });
            }
        }
        marks.sort_by_key(|mark| (mark.position, mark.cost));
        marks
    }
}

/// Where a program as lowered calls the programmer's methods.
fn calls(program: &Program) -> FxHashSet<Position> {
    let insts = program.functions.values().flat_map(|func| func.values.values());
    let calls =
        insts.filter(|inst| inst.op.callee().is_some_and(|callee| !program.functions[callee].is_primitive()));
    calls.filter_map(|call| Some(program.sites[call.site?].position)).collect()
}

/// The sites with a bounds check in some block, but in none of the first `old_count`.
fn checked_only_in_new_blocks(func: &Function, old_count: usize) -> impl Iterator<Item = Site> {
    let mut is_only_new = FxHashMap::default();
    for block in reverse_postorder(func) {
        let checks = func[block]
            .insts
            .iter()
            .filter(|&&inst| matches!(func[inst].op, Op::CheckIndex(_) | Op::WrapIndex(_)));
        for site in checks.filter_map(|&check| func[check].site) {
            *is_only_new.entry(site).or_insert(true) &= block.as_u32() as usize >= old_count;
        }
    }
    is_only_new.into_iter().filter_map(|(site, is_only_new)| is_only_new.then_some(site))
}

struct Finder<'a> {
    program: &'a Program,
    calls: &'a FxHashSet<Position>,
    /// The costs inside each primitive, which have no site and so count at its calls.
    primitives: FxHashMap<FuncId, Vec<Cost>>,
}

impl Finder<'_> {
    /// Each cost in a function, with its row and its site.
    fn costs(&mut self, id: FuncId) -> Vec<(usize, Option<Site>, Cost)> {
        let func = &self.program.functions[id];
        let blocks = reverse_postorder(func);
        let merged: FxHashSet<Value> =
            blocks.iter().flat_map(|&block| func.passed(block)).map(|(arg, _)| arg).collect();
        let passed = blocks.iter().flat_map(|&block| func.passed(block));
        let sources = passed
            .filter(|&(arg, _)| func.constant(arg).is_none())
            .map(|(arg, param)| (param, arg))
            .collect();
        let tested: FxHashSet<Value> = blocks.iter().flat_map(|&block| compared(func, block)).collect();
        let mut found = Vec::new();
        for (row, line) in print::lines(self.program, id).into_iter().enumerate() {
            let Some((inst, _)) = line.inst.zip(line.block).filter(|&(_, block)| !fails(func, block)) else {
                continue;
            };
            let mut costs = match func[inst].op {
                Op::Call(callee) => self.inside(callee),
                Op::CheckIndex(_) | Op::WrapIndex(_) => vec![Cost::Bounds],
                Op::Is(_) if self.is_choice(func, inst) => vec![Cost::Dynamic],
                Op::TagOf if tested.contains(&inst) => vec![Cost::Dynamic],
                Op::Runtime(RuntimeFn::LoadElement | RuntimeFn::StoreElement) => vec![Cost::Dynamic],
                op if op.may_collect() => vec![Cost::Allocation],
                _ => Vec::new(),
            };
            // Tagging a value just to hand it to the runtime does not leave it tagged.
            let is_passing = match func[inst].op {
                Op::Widen => !merged.contains(&inst),
                op => matches!(op, Op::Narrow { .. }),
            };
            if func[inst].ty == Ty::Tagged && !is_passing && !costs.contains(&Cost::Tagged) {
                costs.push(Cost::Tagged);
            }
            let site = if func[inst].op == Op::Widen { origin(func, inst, &sources) } else { line.site };
            found.extend(costs.into_iter().map(|cost| (row, site, cost)));
        }
        found
    }

    /// Whether a type test chooses what to do. A mere test for `nothing` does so only in a dispatch.
    fn is_choice(&self, func: &Function, test: Value) -> bool {
        let test = &func[test];
        let is_dispatch = |site: Site| self.calls.contains(&self.program.sites[site].position);
        let is_for_nothing =
            test.op == Op::Is(TypeTest::Exact(Tag::NOTHING)) || func[test.args[0]].ty == Ty::Nullable;
        !is_for_nothing || test.site.is_none_or(is_dispatch)
    }

    /// What a call costs on top of the source functions that it runs. Primitives nest only a few deep.
    fn inside(&mut self, callee: FuncId) -> Vec<Cost> {
        if !self.program.functions[callee].is_primitive() {
            return Vec::new();
        }
        if let Some(known) = self.primitives.get(&callee) {
            return known.clone();
        }
        self.primitives.insert(callee, Vec::new());
        let own = self.costs(callee).into_iter().filter(|(_, site, _)| site.is_none());
        let mut costs: Vec<Cost> = own.map(|(_, _, cost)| cost).collect();
        costs.sort();
        costs.dedup();
        self.primitives.insert(callee, costs.clone());
        costs
    }
}

/// Where the value that `widen` tags is computed, which says more than the join that needs the tag.
/// `sources` has one argument of each block parameter.
fn origin(func: &Function, widen: Value, sources: &FxHashMap<Value, Value>) -> Option<Site> {
    const MAX_JOINS: usize = 8;
    let values = std::iter::successors(Some(func[widen].args[0]), |value| sources.get(value).copied());
    let computed = values.take(MAX_JOINS).find(|&value| func[value].op != Op::Param);
    computed.and_then(|value| func[value].site).or(func[widen].site)
}

/// Whether a block only reports an error.
fn fails(func: &Function, block: Block) -> bool {
    func[block].insts.last().is_some_and(|&last| matches!(func[last].op, Op::Fail(_)))
}

/// The words that a block compares or switches on.
fn compared(func: &Function, block: Block) -> impl Iterator<Item = Value> {
    let comparisons = func[block].insts.iter().filter(|&&inst| matches!(func[inst].op, Op::Compare(_)));
    let switched =
        if let Terminator::Switch { value, .. } = func[block].terminator { Some(value) } else { None };
    comparisons.flat_map(|&inst| func[inst].args.iter().copied()).chain(switched)
}
