//! Carries out a [`Plan`]. A copy of the loop becomes the fallback, the guards go in the preheader, and
//! the loop itself loses what they have made needless.

use pjuliac_ir::{
    Aliases, Block, Builder, Cond, Constant, Edge, Function, Op, Terminator, Ty, TypeTest, Value,
};
use rustc_hash::FxHashSet;

use super::plan::{Change, Plan, Slope};
use crate::edit::{Copier, Guarded};
use crate::loops::counter::FAR;

/// A larger factor could carry an index all the way around and back into range.
const MAX_FACTOR: i64 = 1 << 24;

pub fn apply(func: &mut Function, blocks: &[Block], plan: &Plan) {
    let entry = plan.shape.entry_edge(func).clone();
    let unchanged = Copier::of(func, blocks).blocks[&plan.shape.header];
    let fallback = func.add_block();
    func[fallback].terminator = Terminator::Jump(Edge::new(unchanged, &entry.args));

    let code = Guarded { builder: Builder::at(func, plan.shape.preheader), fallback };
    let mut guards = Guards { code, plan, aliases: Aliases::default(), ends: None };
    for &(inst, change) in &plan.changes {
        match change {
            Change::Hoist => guards.hoist(inst),
            Change::Span => guards.span(inst),
            Change::Assume => guards.assume(inst),
        }
    }
    guards.code.terminate(Terminator::Jump(entry));

    let aliases = guards.aliases;
    let changed: FxHashSet<Value> = plan.changes.iter().map(|&(inst, _)| inst).collect();
    for &block in blocks {
        func[block].insts.retain(|inst| !changed.contains(inst));
    }
    aliases.apply(func, blocks);
}

/// Builds the chain of guards, each of which leaves for the fallback if it fails.
struct Guards<'a> {
    code: Guarded<'a>,
    plan: &'a Plan,
    /// What stands for each check and condition that has gone.
    aliases: Aliases,
    /// The values of the first iteration and of the last, once a guard has needed them.
    ends: Option<[Copier; 2]>,
}

impl Guards<'_> {
    fn hoist(&mut self, inst: Value) {
        self.aliases.apply_to(self.code.func, inst);
        let data = self.code.func[inst].clone();
        match (data.op, data.ty.tag()) {
            // A guard takes the place of a check.
            (Op::Check(_), _) => return self.code.require(data.args[0]),
            (Op::CheckIndex(_) | Op::WrapIndex(_), _) => {
                self.require_below(data.args[0], data.args[1]);
                return self.aliases.replace(inst, data.args[0]);
            }
            (Op::LoadElement, _) => {
                self.code.require_element(data.args[0], data.args[1]);
                for &rival in &self.plan.rivals[&inst] {
                    let differ = self.code.compare(Cond::Ne, data.args[0], rival);
                    self.code.require(differ);
                }
            }
            (Op::Narrow { .. }, Some(tag)) => {
                let has_type = self.code.is(data.args[0], TypeTest::Exact(tag));
                self.code.require(has_type);
            }
            _ => {}
        }
        let block = self.code.block;
        self.code.func[block].insts.push(inst);
    }

    /// Tests a linear index in the first iteration and in the last.
    fn span(&mut self, check: Value) {
        let index = self.code.func[check].args[0];
        let length = self.code.func[check].args[1];
        if let Slope::Scaled(factor) = self.plan.slopes[&index] {
            let bound = self.code.int(MAX_FACTOR);
            self.require_below(factor, bound);
        }
        let mut ends = self.ends.take().unwrap_or_else(|| self.find_ends());
        for end in &mut ends {
            let extreme = self.evaluate(index, end);
            self.require_below(extreme, length);
        }
        self.ends = Some(ends);
        let is_comparison = self.code.func[check].ty == Ty::BOOL;
        let outcome = if is_comparison { self.code.constant(Constant::bool(true)) } else { index };
        self.aliases.replace(check, outcome);
    }

    fn assume(&mut self, condition: Value) {
        self.code.require(self.aliases.resolve(condition));
        let holds = self.code.constant(Constant::bool(true));
        self.aliases.replace(condition, holds);
    }

    fn require_below(&mut self, value: Value, bound: Value) {
        self.code.require_below(self.aliases.resolve(value), self.aliases.resolve(bound));
    }

    /// Makes sure that the counter stays between its two ends, and describes those two iterations.
    fn find_ends(&mut self) -> [Copier; 2] {
        let counter = self.plan.counter.expect("only a counter gives slopes");
        let (limit, distance, cannot_wrap) = counter.emit_extent(&mut self.code);
        let far = self.code.int(FAR - 1);
        self.require_below(distance, far);
        if let Some(condition) = cannot_wrap {
            self.code.require(condition);
        }
        [counter.start, limit].map(|end| {
            let mut iteration = Copier::default();
            iteration.values.insert(counter.param, end);
            iteration
        })
    }

    /// What a linear `value` is in one iteration.
    fn evaluate(&mut self, value: Value, iteration: &mut Copier) -> Value {
        if self.plan.slopes.contains_key(&value) && !iteration.values.contains_key(&value) {
            self.aliases.apply_to(self.code.func, value);
            for arg in self.code.func[value].args.clone() {
                self.evaluate(arg, iteration);
            }
            let block = self.code.block;
            iteration.copy(self.code.func, value, block);
        }
        iteration.value(value)
    }
}
