//! The tests before a vector loop. If one fails, the loop runs as it was written.
//!
//! Every index moves with the counter, so what holds at the two ends holds in between.

use pjuliac_ir::{BinaryOp, Cond, Value};

use super::emit::Widener;
use super::plan::Role;
use crate::loops::vectors::{Vectors, is_access};

impl Widener<'_> {
    pub fn guard(&mut self, target: &Vectors) {
        let counter = self.plan.counter;
        self.copy_scalars(Role::Invariant);
        if self.plan.body.speculates {
            let code = &mut self.strips.code;
            let end = if self.plan.ends_on_vector(code.func) {
                counter.emit_extent(code).0
            } else {
                self.strips.end
            };
            let last = code.binary_with(BinaryOp::Add, end, -counter.step);
            self.keep_in_bounds(last);
            self.keep_in_bounds(counter.start);
        }
        for &mirror in &self.plan.body.mirrors {
            self.keep_away_from(mirror);
        }
        self.compute_indices(counter.start);
        self.rule_out_overlaps();
        self.packing.require(&mut self.strips.code, |value| self.scalars.value(value));
        target.require(&mut self.strips.code, self.packing);
    }

    /// Requires that every access is in range in one iteration.
    fn keep_in_bounds(&mut self, count: Value) {
        self.compute_indices(count);
        let mut tested = Vec::new();
        for &inst in &self.plan.body.insts {
            if is_access(self.strips.code.func[inst].op) && !tested.contains(&self.place_of(inst)) {
                let [array, index] = *tested.push_mut(self.place_of(inst));
                self.strips.code.require_element(array, index);
            }
        }
    }

    /// Requires that nothing else touches the element of `store` until the old loop's first turn has written it.
    fn keep_away_from(&mut self, store: Value) {
        let counter = self.plan.counter;
        let [array, index] = self.place_of(store);
        let last = self.strips.end;
        let (lowest, highest) = if self.counts_up() { (counter.start, last) } else { (last, counter.start) };
        let span = self.strips.code.binary(BinaryOp::Sub, highest, lowest);
        self.compute_indices(lowest);
        for &inst in &self.plan.body.insts {
            let func = &*self.strips.code.func;
            if is_access(func[inst].op) && func[func[inst].args[0]].ty == func[array].ty {
                let [other_array, first] = self.place_of(inst);
                let code = &mut self.strips.code;
                let distance = code.binary(BinaryOp::Sub, index, first);
                let is_apart = code.compare(Cond::Above, distance, span);
                self.require_if_same([array, other_array], is_apart);
            }
        }
    }

    /// Requires that no two accesses meet within one vector in the wrong order.
    fn rule_out_overlaps(&mut self) {
        for &(earlier, later) in &self.plan.overlaps {
            let ([first_array, first], [second_array, second]) =
                (self.place_of(earlier), self.place_of(later));
            let (ahead, behind) = if self.counts_up() { (second, first) } else { (first, second) };
            let code = &mut self.strips.code;
            let distance = code.binary(BinaryOp::Sub, ahead, behind);
            let gap = code.binary_with(BinaryOp::Add, distance, -1);
            let is_apart = code.compare_with(Cond::AboveEq, gap, i64::from(self.packing.lanes) - 1);
            self.require_if_same([first_array, second_array], is_apart);
        }
    }

    /// Requires a Bool to hold, unless two arrays differ.
    fn require_if_same(&mut self, [first, second]: [Value; 2], condition: Value) {
        let code = &mut self.strips.code;
        let differ = code.compare(Cond::Ne, first, second);
        let is_safe = code.binary(BinaryOp::Or, condition, differ);
        code.require(is_safe);
    }
}
