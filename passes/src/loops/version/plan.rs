//! Chooses the instructions that the fast version of a loop does without.
//!
//! One walk, in order, sorts the loop's values. A value is *fixed* if it is invariant or will be
//! hoisted, and has a *slope* if it follows the counter. A block is *expected* if guards may take it
//! to run: otherwise they would fail for an index that the loop never uses, and waste the fast version.

use pjuliac_ir::{Args, BinaryOp, Block, Cond, Dominators, Function, Op, Terminator, Ty, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{Memory, Regions, is_speculable, size};
use crate::loops::counter::Counter;
use crate::loops::{Nest, Shape};

/// The largest loop that is worth having twice.
const MAX_SIZE: usize = 200;
/// How many arrays one hoisted load may be compared with.
const MAX_RIVALS: usize = 4;
const MAX_APPEARANCES: u8 = 7;

/// What the fast version does with an instruction.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    /// Runs it before the loop, behind a guard if it needs one.
    Hoist,
    /// Drops the check, once both ends of its index's range are known to pass.
    Span,
    /// Tests an invariant condition before the loop, and takes it as true inside.
    Assume,
}

/// How a value depends on the counter, if it does so linearly.
#[derive(Clone, Copy, PartialEq)]
pub enum Slope {
    /// By sums alone, with this many appearances of the counter.
    Plain(u8),
    /// Through one multiplication by this invariant.
    Scaled(Value),
}

pub struct Plan {
    pub shape: Shape,
    pub counter: Option<Counter>,
    pub changes: Vec<(Value, Change)>,
    pub slopes: FxHashMap<Value, Slope>,
    /// For a hoisted load, the arrays that the loop stores into and that it must not be reading.
    pub rivals: FxHashMap<Value, Args>,
}

/// `None` if the loop would gain nothing.
pub fn plan(
    func: &Function,
    nest: &Nest,
    dominators: &Dominators,
    shape: Shape,
    memory: Memory,
) -> Option<Plan> {
    let blocks: Vec<Block> = nest.blocks(shape).iter().copied().filter(|&block| !func[block].cold).collect();
    let always_runs = |block: Block| dominators.dominates(block, shape.latch);
    let is_always_slow =
        |&block: &Block| always_runs(block) && func[block].insts.iter().any(|&inst| is_slow(func[inst].op));
    if size(func, &blocks) > MAX_SIZE || blocks.iter().any(is_always_slow) {
        return None;
    }
    let counter = Counter::of(func, nest, shape);
    let slopes = counter.iter().map(|counter| (counter.param, Slope::Plain(1))).collect();
    let mut planner = Planner {
        func,
        nest,
        memory,
        written: memory.of_blocks(func, nest.blocks(shape)).writes,
        hoisted: FxHashSet::default(),
        is_steered: false,
        plan: Plan { shape, counter, changes: Vec::new(), slopes, rivals: FxHashMap::default() },
    };
    for block in blocks {
        planner.block(block, always_runs(block));
    }
    // What is safe anywhere can be hoisted without a second version.
    let needs_guard =
        |&(inst, change): &(Value, Change)| change != Change::Hoist || !is_speculable(func, inst);
    planner.plan.changes.iter().any(needs_guard).then_some(planner.plan)
}

/// Whether an operation costs so much that the checks around it do not matter.
fn is_slow(op: Op) -> bool {
    match op {
        Op::Runtime(function) => !function.effects().is_pure(),
        _ => op.may_collect() && !matches!(op, Op::New(_)),
    }
}

struct Planner<'a> {
    func: &'a Function,
    nest: &'a Nest,
    memory: Memory<'a>,
    /// What the loop stores into.
    written: Regions,
    hoisted: FxHashSet<Value>,
    /// Whether a test of the counter or of an invariant has been passed. It may be what keeps a later
    /// index in range.
    is_steered: bool,
    plan: Plan,
}

/// What is known of the block being walked.
#[derive(Clone, Copy)]
struct Setting {
    always_runs: bool,
    is_expected: bool,
    /// The condition of its branch, if the other way leads to cold code.
    guard: Option<Value>,
}

impl Planner<'_> {
    fn block(&mut self, block: Block, always_runs: bool) {
        let func = self.func;
        let guard = match &func[block].terminator {
            Terminator::Branch(condition, [_, otherwise]) if func[otherwise.target].cold => Some(*condition),
            _ => None,
        };
        let setting = Setting { always_runs, is_expected: always_runs || !self.is_steered, guard };
        for &inst in &func[block].insts {
            self.instruction(inst, setting);
        }
        if let Some(condition) = guard {
            if setting.is_expected && self.is_fixed(condition) {
                self.plan.changes.push((condition, Change::Assume));
            }
        } else if let Terminator::Branch(condition, _) = func[block].terminator {
            let is_regular = |value: &Value| self.is_fixed(*value) || self.plan.slopes.contains_key(value);
            self.is_steered |= is_regular(&condition) || func[condition].args.iter().all(is_regular);
        }
    }

    fn instruction(&mut self, inst: Value, setting: Setting) {
        let has_fixed_operands = deciding_operands(self.func, inst).iter().all(|&arg| self.is_fixed(arg));
        if has_fixed_operands && let Some(rivals) = self.rivals_of(inst) {
            if self.can_guard(inst, setting) {
                self.hoisted.insert(inst);
                self.plan.rivals.insert(inst, rivals);
                self.plan.changes.push((inst, Change::Hoist));
            }
        } else if let Some(slope) = self.slope_of(inst) {
            self.plan.slopes.insert(inst, slope);
        } else if self.is_linear_check(inst, setting) {
            self.plan.changes.push((inst, Change::Span));
        }
    }

    fn is_fixed(&self, value: Value) -> bool {
        self.nest.is_invariant(self.plan.shape, value) || self.hoisted.contains(&value)
    }

    /// Whether an instruction that is the same in every iteration can run before the loop.
    fn can_guard(&self, inst: Value, setting: Setting) -> bool {
        let data = &self.func[inst];
        match data.op {
            Op::Check(_) | Op::CheckIndex(_) | Op::WrapIndex(_) => setting.is_expected,
            Op::LoadElement => setting.is_expected && self.func[data.args[0]].ty != Ty::Object,
            Op::Narrow { .. } => setting.always_runs && data.ty.tag().is_some(),
            _ => is_speculable(self.func, inst),
        }
    }

    /// The arrays whose stores in the loop might change what `reader` reads: none, at best.
    /// `None` if comparing arrays cannot rule a change out.
    fn rivals_of(&self, reader: Value) -> Option<Args> {
        let func = self.func;
        let regions = self.memory.of(func, reader).reads;
        let mut rivals = Args::new();
        if regions & self.written == 0 {
            return Some(rivals);
        }
        let (Op::LoadElement, &[read, _]) = (func[reader].op, &func[reader].args[..]) else { return None };
        let insts = self.nest.blocks(self.plan.shape).iter().flat_map(|&block| &func[block].insts);
        for &writer in insts.filter(|&&inst| self.memory.of(func, inst).writes & regions != 0) {
            let (Op::StoreElement { .. }, &[written, ..]) = (func[writer].op, &func[writer].args[..]) else {
                return None;
            };
            if written == read || !self.nest.is_invariant(self.plan.shape, written) {
                return None;
            }
            if !rivals.contains(&written) {
                rivals.push(written);
            }
        }
        (rivals.len() <= MAX_RIVALS).then_some(rivals)
    }

    fn slope_of(&self, inst: Value) -> Option<Slope> {
        let slopes = &self.plan.slopes;
        let (Op::Binary(op), &[x, y]) = (self.func[inst].op, &self.func[inst].args[..]) else { return None };
        let (moving, other) = if slopes.contains_key(&x) { (x, y) } else { (y, x) };
        match (op, *slopes.get(&moving)?, slopes.get(&other)) {
            (BinaryOp::Add | BinaryOp::Sub, Slope::Plain(a), Some(&Slope::Plain(b)))
                if a + b <= MAX_APPEARANCES =>
            {
                Some(Slope::Plain(a + b))
            }
            (BinaryOp::Add | BinaryOp::Sub, slope, _) if self.is_fixed(other) => Some(slope),
            (BinaryOp::Mul, Slope::Plain(_), _) if self.is_fixed(other) => Some(Slope::Scaled(other)),
            _ => None,
        }
    }

    /// Whether an instruction tests that an index with a slope is below a fixed length.
    fn is_linear_check(&self, inst: Value, setting: Setting) -> bool {
        let &[index, length] = deciding_operands(self.func, inst) else { return false };
        let is_check = match self.func[inst].op {
            Op::CheckIndex(_) | Op::WrapIndex(_) => true,
            op => op == Op::Compare(Cond::Below) && setting.guard == Some(inst),
        };
        // The counter itself is likely to be in range even where a test steers the loop.
        let is_likely = setting.is_expected || self.func[index].op == Op::Param;
        is_check && is_likely && self.plan.slopes.contains_key(&index) && self.is_fixed(length)
    }
}

/// An instruction's operands, without those that only its failure reports.
fn deciding_operands(func: &Function, inst: Value) -> &[Value] {
    let args = &func[inst].args;
    match func[inst].op {
        Op::Check(_) => &args[..1],
        Op::CheckIndex(_) => &args[..2],
        _ => args,
    }
}
