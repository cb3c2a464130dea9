//! Global value numbering: an instruction that repeats one which dominates it reuses its result.
//!
//! Loads, and calls that only read, take part too. Each region of memory has a *version*, which
//! changes at every store into it and wherever different versions meet; a load repeats another only
//! under the same version, and a store leaves its value for the loads that follow.
//!
//! The walk also remembers what dominating branches and checks have established, which removes
//! repeated checks and type tests. The folding rules run on the way, so that one finding feeds the next.

use std::hash::Hash;

use cranelift_entity::SecondaryMap;
use pjuliac_ir::{
    Aliases, Args, BinaryOp, Block, Builder, Cfg, Cond, Constant, Dominators, Field, Function, Loops, Op,
    Tag, Terminator, Ty, TypeTest, UnaryOp, Value,
};
use rustc_hash::FxHashMap;

use crate::analysis::{Memory, Regions};
use crate::edit::rewrite_block;
use crate::fold::{finish_block, simplify, with_constant};

/// A table whose entries hold only in the blocks that the block which made them dominates.
struct Scoped<'a, K, V> {
    dominators: &'a Dominators,
    entries: FxHashMap<K, (V, Block)>,
}

impl<'a, K: Eq + Hash, V: Copy> Scoped<'a, K, V> {
    fn new(dominators: &'a Dominators) -> Self {
        Scoped { dominators, entries: FxHashMap::default() }
    }

    fn get(&self, key: &K, here: Block) -> Option<V> {
        self.entries
            .get(key)
            .filter(|(_, home)| self.dominators.dominates(*home, here))
            .map(|&(value, _)| value)
    }

    /// The walk is depth first, so an entry that does not hold here will never hold again.
    fn insert(&mut self, key: K, value: V, here: Block) {
        if self.get(&key, here).is_none() {
            self.entries.insert(key, (value, here));
        }
    }
}

/// An operation, its result type, its operands, and the version of the memory that it reads.
type Expression = (Op, Ty, Args, u32);

/// A comparison of words in the one form that stands for it, its mirror image and their opposites.
type Relation = (Cond, Value, Value);

/// The relation that `x cond y` asks about, and whether it asks if that holds rather than if it does not.
fn relation(cond: Cond, x: Value, y: Value) -> (Relation, bool) {
    match cond {
        Cond::Eq | Cond::Ne => ((Cond::Eq, x.min(y), x.max(y)), cond == Cond::Eq),
        Cond::Lt | Cond::Below => ((cond, x, y), true),
        Cond::Gt | Cond::Above => ((cond.swapped(), y, x), true),
        Cond::Ge | Cond::AboveEq => ((cond.negated(), x, y), false),
        Cond::Le | Cond::BelowEq => ((cond.negated().swapped(), y, x), false),
    }
}

struct Numbering<'a> {
    memory: Memory<'a>,
    expressions: Scoped<'a, Expression, Value>,
    truths: Scoped<'a, Value, bool>,
    relations: Scoped<'a, Relation, bool>,
    tags: Scoped<'a, Value, Tag>,
    /// Each value, with a mask of low bits that a test has shown to be zero in it.
    clear_bits: Scoped<'a, (Value, i64), ()>,
    /// The current version of each region. A later version has a larger number.
    versions: Vec<u32>,
    latest_version: u32,
}

pub fn run(func: &mut Function, memory: Memory) {
    let cfg = Cfg::new(func);
    let (dominators, loops) = (Dominators::new(&cfg), Loops::new(&cfg));
    let mut loop_writes = SecondaryMap::<Block, Regions>::new();
    loops
        .all
        .values()
        .for_each(|data| loop_writes[data.header] = memory.of_blocks(func, &data.blocks).writes);
    let mut state = Numbering {
        memory,
        expressions: Scoped::new(&dominators),
        truths: Scoped::new(&dominators),
        relations: Scoped::new(&dominators),
        tags: Scoped::new(&dominators),
        clear_bits: Scoped::new(&dominators),
        versions: Vec::new(),
        latest_version: 0,
    };
    let mut versions_at_end = SecondaryMap::<Block, Vec<u32>>::new();
    let mut branch_at_end = SecondaryMap::<Block, Option<Value>>::new();
    let mut aliases = Aliases::default();
    for &block in dominators.preorder() {
        let mut entering = cfg.predecessors(block).filter(|&source| !cfg.is_back_edge(source, block));
        state.versions =
            entering.next().map_or(vec![0; memory.region_count()], |first| versions_at_end[first].clone());
        let differing = entering
            .fold(0, |regions, other| regions | differences(&state.versions, &versions_at_end[other]));
        state.overwrite(differing | loop_writes[block]);
        if let Some((source, index)) = cfg.only_incoming(block)
            && let Some(condition) = branch_at_end[source]
        {
            state.assume(func, condition, index == 0, block);
        }
        rewrite_block(func, block, &mut aliases, |builder, inst| state.instruction(builder, inst));
        let mut terminator = std::mem::take(&mut func[block].terminator);
        terminator.map_uses(|value| state.chosen(func, aliases.resolve(value), block));
        func[block].terminator = terminator;
        if let Terminator::Branch(condition, edges) = &func[block].terminator {
            branch_at_end[block] = Some(*condition);
            if let Some(truth) = state.truth(func, *condition, block) {
                func[block].terminator = Terminator::Jump(edges[usize::from(!truth)].clone());
            }
        }
        finish_block(func, block);
        versions_at_end[block] = std::mem::take(&mut state.versions);
    }
}

fn differences(a: &[u32], b: &[u32]) -> Regions {
    a.iter().zip(b).enumerate().fold(0, |regions, (bit, (a, b))| regions | Regions::from(a != b) << bit)
}

impl Numbering<'_> {
    fn overwrite(&mut self, regions: Regions) {
        if regions != 0 {
            self.latest_version += 1;
            let written = self.versions.iter_mut().enumerate().filter(|(bit, _)| regions >> bit & 1 == 1);
            written.for_each(|(_, version)| *version = self.latest_version);
        }
    }

    fn version(&self, regions: Regions) -> u32 {
        let count = (Regions::BITS - regions.leading_zeros()) as usize;
        let read = self.versions.iter().take(count).enumerate().filter(|(bit, _)| regions >> bit & 1 == 1);
        read.map(|(_, &version)| version).max().unwrap_or(0)
    }

    fn assume(&mut self, func: &Function, condition: Value, truth: bool, here: Block) {
        let mut pending = vec![(condition, truth)];
        while let Some((condition, truth)) = pending.pop() {
            if self.truths.get(&condition, here).is_some() {
                continue;
            }
            self.truths.insert(condition, truth, here);
            let args = &func[condition].args;
            if let Op::Compare(cond) = func[condition].op {
                let (relation, holds) = relation(cond, args[0], args[1]);
                self.relations.insert(relation, holds == truth, here);
            }
            match (func[condition].op, truth) {
                (Op::Unary(UnaryOp::Not), _) => pending.push((args[0], !truth)),
                (Op::Binary(BinaryOp::And), true) | (Op::Binary(BinaryOp::Or), false) => {
                    pending.extend(args.iter().map(|&arg| (arg, truth)));
                }
                (Op::Compare(Cond::Eq), true) | (Op::Compare(Cond::Ne), false)
                    if let (Some(masked), Some(0)) =
                        (with_constant(func, args[0], BinaryOp::And), func.word(args[1])) =>
                {
                    self.clear_bits.insert(masked, (), here);
                }
                (Op::Is(TypeTest::Exact(tag)), true) => self.tags.insert(args[0], tag, here),
                _ => {}
            }
        }
    }

    fn instruction(&mut self, builder: &mut Builder, inst: Value) -> Option<Value> {
        let here = builder.block;
        for place in 0..builder.func[inst].args.len() {
            builder.func[inst].args[place] = self.chosen(builder.func, builder.func[inst].args[place], here);
        }
        let first = builder.func[inst].args.first().copied();
        let tag = || self.tags.get(&first?, here);
        match builder.func[inst].op {
            Op::Check(_) | Op::Select | Op::Unary(UnaryOp::Not)
                if let Some(truth) = first.and_then(|arg| self.truth(builder.func, arg, here)) =>
            {
                builder.func[inst].args[0] = builder.constant(Constant::bool(truth));
            }
            Op::Compare(_) if let Some(truth) = self.truth(builder.func, inst, here) => {
                return Some(builder.constant(Constant::bool(truth)));
            }
            Op::Is(test) if let Some(tag) = tag() => {
                return Some(builder.constant(Constant::bool(test.accepts(tag))));
            }
            // An exact division by a power of two needs no rounding.
            Op::Binary(BinaryOp::Div)
                if let Some((x, divisor @ 2..)) = with_constant(builder.func, inst, BinaryOp::Div)
                    && divisor.count_ones() == 1
                    && self.clear_bits.get(&(x, divisor - 1), here).is_some() =>
            {
                return Some(builder.binary_with(BinaryOp::Shr, x, divisor.trailing_zeros().into()));
            }
            Op::TagOf if let Some(tag) = tag() => return Some(builder.emit(Op::TypeTag(tag), &[], Ty::INT)),
            _ => {}
        }
        if let Some(value) = simplify(builder, inst) {
            return Some(value);
        }
        let func = &mut *builder.func;
        let effects = self.memory.of(func, inst);
        self.overwrite(effects.writes);
        let (op, ty, args) = (func[inst].op, func[inst].ty, func[inst].args.clone());
        match op {
            Op::Check(_) => self.assume(func, args[0], true, here),
            Op::CheckIndex(_) => {
                let fits = (Cond::Below, args[0], args[1]);
                let is_known = self.relations.get(&fits, here) == Some(true);
                self.relations.insert(fits, true, here);
                return is_known.then_some(args[0]);
            }
            Op::StoreField { field, .. } => {
                self.remember(func, Op::LoadField(field), &args[..1], args[1], here)
            }
            Op::StoreElement { .. } if func[args[0]].ty != Ty::Object && !func[args[0]].ty.truncates() => {
                self.remember(func, Op::LoadElement, &args[..2], args[2], here);
            }
            Op::StoreGlobal(global) => {
                self.remember(func, Op::LoadGlobal { global, maybe_unset: false }, &[], args[0], here);
            }
            Op::New(owner) => {
                for (index, &value) in (0..).zip(&args) {
                    self.remember(func, Op::LoadField(Field { owner, index }), &[inst], value, here);
                }
            }
            _ if effects.is_repeatable() && ty != Ty::Void => {
                let mut expression = (op, ty, args, self.version(effects.reads));
                if matches!(op, Op::Binary(op) if op.is_commutative()) {
                    expression.2.sort();
                }
                let earlier = self.expressions.get(&expression, here);
                self.expressions.insert(expression, inst, here);
                return earlier;
            }
            _ => {}
        }
        None
    }

    /// What a Bool is known to be here.
    fn truth(&self, func: &Function, condition: Value, here: Block) -> Option<bool> {
        let Op::Compare(cond) = func[condition].op else { return self.truths.get(&condition, here) };
        let (relation, holds) = relation(cond, func[condition].args[0], func[condition].args[1]);
        Some(self.relations.get(&relation, here)? == holds)
    }

    /// `value`, or what it has chosen if it is a select whose condition is known here.
    fn chosen(&self, func: &Function, value: Value, here: Block) -> Value {
        match (func[value].op, &func[value].args[..]) {
            (Op::Select, &[condition, x, y]) if let Some(truth) = self.truth(func, condition, here) => {
                if truth {
                    x
                } else {
                    y
                }
            }
            _ => value,
        }
    }

    /// Notes that a load would now give `value`.
    fn remember(&mut self, func: &mut Function, load: Op, args: &[Value], value: Value, here: Block) {
        let ty = func[value].ty;
        let probe = func.make(load, args, ty, None);
        let version = self.version(self.memory.of(func, probe).reads);
        self.expressions.insert((load, ty, args.into(), version), value, here);
    }
}
