//! Reads a loop's next item at the start of its turn, rather than at the end of the turn before.
//!
//! An iterator fetches the first item before the loop, and each later one after the test:
//!
//! ```text
//!     jump head(a[0], 1)                          jump head(1)
//! head(item, i):                              head(i):
//!     ...                             =>          item = a[i - 1]
//!     if i == n then exit else more               ...
//! more:                                           if i == n then exit else head(i + 1)
//!     jump head(a[i], i + 1)
//! ```
//!
//! Where both edges pass the same function of the other parameters, the header computes it instead.
//! The loop is then one that counts, and reads its elements at its counter.

use pjuliac_ir::{Access, Aliases, Args, BinaryOp, Block, Constant, Function, Op, Ty, Value, eval};

use super::counter::step_of;
use super::{Nest, Shape};
use crate::analysis::is_speculable;
use crate::edit::tidy;
use crate::fold::as_sum;

/// How many blocks before the header a load may be, and how many operations deep an item.
const LOOK_BACK: usize = 4;
const MAX_DEPTH: usize = 6;

pub fn run(func: &mut Function) {
    let Some(nest) = Nest::new(func) else { return };
    let mut aliases = Aliases::default();
    let mut has_changed = false;
    for shape in nest.shapes() {
        let recent = [shape.preheader, shape.latch].map(|block| since_last_store(func, &nest, block));
        if !recent.iter().all(|insts| insts.iter().any(|&inst| func[inst].op == Op::LoadElement)) {
            continue;
        }
        for (place, param) in func[shape.header].params.clone().into_iter().enumerate() {
            let (first, next) = (shape.entry_edge(func).args[place], shape.back_edge(func).args[place]);
            let mut merger = Merger { func, nest: &nest, shape, recent: &recent, made: Vec::new() };
            let (item, made) = (merger.same_operation(first, next, 0), merger.made);
            if let Some(item) = item
                && made.iter().any(|&inst| func[inst].op == Op::LoadElement)
            {
                func[shape.header].insts.splice(0..0, made);
                aliases.replace(param, item);
                has_changed = true;
            }
        }
    }
    if has_changed {
        aliases.apply(func, nest.cfg.order());
        tidy(func);
    }
}

/// Some instructions that always run on the way to the end of `block`, with no store after them.
fn since_last_store(func: &Function, nest: &Nest, block: Block) -> Vec<Value> {
    let blocks = std::iter::successors(Some(block), |&block| Some(nest.cfg.only_incoming(block)?.0));
    let insts = blocks.take(LOOK_BACK).flat_map(|block| func[block].insts.iter().rev());
    insts.copied().take_while(|&inst| func[inst].op.properties().writes == Access::Nothing).collect()
}

/// Makes the instructions that give, in the header, `first` on entry and `next` after the back edge.
struct Merger<'a> {
    func: &'a mut Function,
    nest: &'a Nest,
    shape: Shape,
    /// What is still true of memory on the entry edge, and on the back edge.
    recent: &'a [Vec<Value>; 2],
    made: Vec<Value>,
}

impl Merger<'_> {
    fn emit(&mut self, op: Op, args: &[Value], like: Value) -> Value {
        let (ty, site) = (self.func[like].ty, self.func[like].site);
        *self.made.push_mut(self.func.make(op, args, ty, site))
    }

    fn merge(&mut self, first: Value, next: Value, depth: usize) -> Option<Value> {
        if first == next && self.nest.is_invariant(self.shape, next) {
            return Some(next);
        }
        let (base, offset) = as_sum(self.func, next);
        if let Some((start, step)) = base.and_then(|base| self.counter(base)) {
            let (origin, lead) = as_sum(self.func, start);
            let expected = (origin, lead.wrapping_sub(step).wrapping_add(offset));
            return (as_sum(self.func, first) == expected).then(|| self.stepped_back(next));
        }
        if self.func.word(first).is_some() && self.func.word(first) == self.on_entry(next, depth) {
            return Some(self.stepped_back(next));
        }
        self.same_operation(first, next, depth).or_else(|| self.sum_with_zero(first, next, depth))
    }

    fn same_operation(&mut self, first: Value, next: Value, depth: usize) -> Option<Value> {
        let (before, after) = (self.func[first].clone(), self.func[next].clone());
        let can_move = match after.op {
            // The edges keep their checks, so the header's cannot fail.
            Op::LoadElement | Op::LoadField(_) | Op::WrapIndex(_) => {
                self.recent[0].contains(&first) && self.recent[1].contains(&next)
            }
            op => is_speculable(self.func, next) && op.properties().reads == Access::Nothing,
        };
        if !can_move || (before.op, before.ty) != (after.op, after.ty) || depth == MAX_DEPTH {
            return None;
        }
        let pairs = before.args.iter().zip(&after.args);
        let args: Args =
            pairs.map(|(&first, &next)| self.merge(first, next, depth + 1)).collect::<Option<_>>()?;
        Some(self.emit(after.op, &args, next))
    }

    /// Merges a sum with what is left of it on entry, where one of its terms was zero and was folded away.
    fn sum_with_zero(&mut self, first: Value, next: Value, depth: usize) -> Option<Value> {
        let (Op::Binary(BinaryOp::Add), &[x, y]) = (self.func[next].op, &self.func[next].args[..]) else {
            return None;
        };
        let (zero, rest) =
            [(x, y), (y, x)].into_iter().find(|&(term, _)| self.on_entry(term, depth) == Some(0))?;
        let terms = [self.merge(first, rest, depth + 1)?, self.stepped_back(zero)];
        Some(self.emit(Op::Binary(BinaryOp::Add), &terms, next))
    }

    /// The start and the step of a parameter of the header that counts.
    fn counter(&self, value: Value) -> Option<(Value, i64)> {
        let place = self.func[self.shape.header].params.iter().position(|&param| param == value)?;
        Some((self.shape.entry_edge(self.func).args[place], step_of(self.func, self.shape, place)?))
    }

    /// What arithmetic on counters and constants would have given in a turn before the first.
    fn on_entry(&self, value: Value, depth: usize) -> Option<i64> {
        if let Some((start, step)) = self.counter(value) {
            return Some(self.func.word(start)?.wrapping_sub(step));
        }
        match (self.func[value].op, &self.func[value].args[..]) {
            (Op::Binary(op @ (BinaryOp::Add | BinaryOp::Mul | BinaryOp::Shl)), &[x, y])
                if depth < MAX_DEPTH =>
            {
                let [x, y] = [self.on_entry(x, depth + 1)?, self.on_entry(y, depth + 1)?];
                Some(eval::binary(op, x as u64, y as u64) as i64)
            }
            _ => self.func.word(value).filter(|_| self.func[value].ty == Ty::INT),
        }
    }

    /// What such arithmetic gave in the turn before this one.
    fn stepped_back(&mut self, value: Value) -> Value {
        if let Some((_, step)) = self.counter(value) {
            let back = self.emit(Op::Const(Constant::int(-step)), &[], value);
            return self.emit(Op::Binary(BinaryOp::Add), &[value, back], value);
        }
        let args: Args =
            self.func[value].args.clone().into_iter().map(|arg| self.stepped_back(arg)).collect();
        self.emit(self.func[value].op, &args, value)
    }
}
