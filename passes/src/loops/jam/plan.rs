//! Decides whether an inner loop can run for several outer iterations at once, and what it needs.

use pjuliac_ir::{BinaryOp, Function, Op, Ty, UnaryOp, Value};
use rustc_hash::FxHashSet;

use crate::analysis::{Memory, is_speculable};
use crate::loops::counter::Counter;
use crate::loops::{Nest, Shape};

/// The limits on the inner loop, and on the part of the outer one that it depends on.
const MAX_INSTRUCTIONS: usize = 24;
const MAX_SUMS: usize = 2;

pub struct Plan {
    pub outer: Shape,
    pub inner: Shape,
    pub counter: Counter,
    /// The instructions of the outer loop that the inner one needs, in order.
    pub prelude: Vec<Value>,
    /// The values that depend on the outer counter.
    pub varying: FxHashSet<Value>,
    /// The arrays that the outer loop stores into, which the inner one must not be reading.
    pub written: Vec<Value>,
}

fn can_run_early(func: &Function, inst: Value) -> bool {
    match func[inst].op {
        Op::CheckIndex(_) | Op::WrapIndex(_) => true,
        Op::LoadElement => func[func[inst].args[0]].ty != Ty::Object,
        // The divider is already as busy as it can be.
        Op::Runtime(_) | Op::Binary(BinaryOp::FloatDiv) | Op::Unary(UnaryOp::Sqrt) => false,
        _ => is_speculable(func, inst),
    }
}

/// The inner loop's instructions, without those that hand its results on.
pub fn body(func: &Function, inner: Shape) -> Vec<Value> {
    func[inner.header].insts.iter().copied().filter(|&inst| !matches!(func[inst].op, Op::SetVar(_))).collect()
}

pub fn plan(func: &Function, nest: &Nest, outer: Shape, inner: Shape, memory: Memory) -> Option<Plan> {
    let (counter, body) =
        (Counter::of(func, nest, outer).filter(|counter| counter.step == 1)?, body(func, inner));
    let is_alone = nest
        .blocks(outer)
        .iter()
        .all(|&block| block == inner.header || nest.loops.innermost(block) == Some(outer.id));
    if !is_alone
        || body.len() > MAX_INSTRUCTIONS
        || func[inner.header].terminator.edges().len() != 2
        || !body.iter().all(|&inst| can_run_early(func, inst))
    {
        return None;
    }
    let mut plan = Plan {
        outer,
        inner,
        counter,
        prelude: Vec::new(),
        varying: FxHashSet::default(),
        written: Vec::new(),
    };
    for value in func.uses(inner.header).chain(inner.entry_edge(func).args.iter().copied()) {
        plan.include(func, nest, value)?;
    }
    let reads = |plan: &Plan| {
        plan.prelude.iter().chain(&body).fold(0, |regions, &inst| regions | memory.of(func, inst).reads)
    };
    let read = reads(&plan);
    let stores = nest
        .blocks(outer)
        .iter()
        .flat_map(|&block| &func[block].insts)
        .filter(|&&inst| memory.of(func, inst).writes != 0);
    for &store in stores.clone().filter(|&&inst| memory.of(func, inst).writes & read != 0) {
        let array =
            *func[store].args.first().filter(|_| matches!(func[store].op, Op::StoreElement { .. }))?;
        plan.include(func, nest, array)
            .filter(|_| matches!(func[array].ty.element(), Ty::INT | Ty::FLOAT))?;
        plan.written.push(array);
    }
    plan.find_varying(func, &body);
    let sums: Vec<Value> =
        func[inner.header].params.iter().copied().filter(|param| plan.varying.contains(param)).collect();
    let is_column = |&inst: &Value| {
        func[inst].op == Op::LoadElement
            && plan.varying.contains(&inst)
            && !nest.is_invariant(inner, func[inst].args[0])
    };
    // Integer sums along rows are better left to the vectoriser.
    let pays = (1..=MAX_SUMS).contains(&sums.len())
        && (sums.iter().all(|&sum| func[sum].ty == Ty::FLOAT) || body.iter().any(is_column));
    let is_lockstep = func[inner.header]
        .terminator
        .operands()
        .iter()
        .chain(&plan.written)
        .all(|value| !plan.varying.contains(value));
    // The results that are kept start as zeros, which would not do for a pointer.
    let exit = &func[inner.header].terminator.edges()[1 - inner.back];
    let sets = func[inner.header].insts.iter().filter(|&&inst| matches!(func[inst].op, Op::SetVar(_)));
    let mut results = sets.map(|&set| &func[set].args[0]).chain(&exit.args);
    if results.any(|&result| func[result].ty.is_pointer()) {
        return None;
    }
    let newly_read = reads(&plan) & !read;
    (pays && is_lockstep && stores.into_iter().all(|&store| memory.of(func, store).writes & newly_read == 0))
        .then_some(plan)
}

impl Plan {
    /// Adds to the prelude what computes `value`, unless that depends on more than the outer counter.
    fn include(&mut self, func: &Function, nest: &Nest, value: Value) -> Option<()> {
        // A value with no home was read from another loop's variable, which may be inside this one.
        let is_known = nest.homes[value].is_some() && nest.is_invariant(self.outer, value);
        if is_known
            || value == self.counter.param
            || !nest.is_invariant(self.inner, value)
            || self.prelude.contains(&value)
        {
            return Some(());
        }
        let mut pending = vec![(value, 0)];
        while let Some((inst, next)) = pending.pop() {
            if !can_run_early(func, inst) || self.prelude.len() + pending.len() > MAX_INSTRUCTIONS {
                return None;
            }
            let Some(&arg) = func[inst].args.get(next) else {
                self.prelude.push(inst);
                continue;
            };
            pending.push((inst, next + 1));
            if nest.homes[arg].is_none_or(|_| !nest.is_invariant(self.inner, arg)) {
                return None;
            }
            if !nest.is_invariant(self.outer, arg)
                && arg != self.counter.param
                && !self.prelude.contains(&arg)
            {
                pending.push((arg, 0));
            }
        }
        Some(())
    }

    fn find_varying(&mut self, func: &Function, body: &[Value]) {
        self.varying.insert(self.counter.param);
        let (starts, nexts) = (&self.inner.entry_edge(func).args, &self.inner.back_edge(func).args);
        let mut count = 0;
        while count != self.varying.len() {
            count = self.varying.len();
            for &inst in self.prelude.iter().chain(body) {
                if func[inst].args.iter().any(|arg| self.varying.contains(arg)) {
                    self.varying.insert(inst);
                }
            }
            for (place, &param) in func[self.inner.header].params.iter().enumerate() {
                if self.varying.contains(&starts[place]) || self.varying.contains(&nexts[place]) {
                    self.varying.insert(param);
                }
            }
        }
    }
}
