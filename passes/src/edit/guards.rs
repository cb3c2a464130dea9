//! Running code early, behind *guards*: tests that lead to a fallback if the code is not safe to run.

use std::ops::{Deref, DerefMut};

use pjuliac_ir::{Block, Builder, Cond, Op, Ty, TypeTest, Value};

use super::Copier;

/// A builder that can leave for `fallback` at any point.
pub struct Guarded<'a> {
    pub builder: Builder<'a>,
    pub fallback: Block,
}

impl<'a> Deref for Guarded<'a> {
    type Target = Builder<'a>;

    fn deref(&self) -> &Builder<'a> {
        &self.builder
    }
}

impl DerefMut for Guarded<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}

impl Guarded<'_> {
    /// Goes on only if `condition` holds.
    pub fn require(&mut self, condition: Value) {
        let next = self.func.add_block();
        self.builder.branch(condition, next, self.fallback);
        self.block = next;
    }

    /// Goes on only if `value` is in `0..bound`.
    pub fn require_below(&mut self, value: Value, bound: Value) {
        let is_below = self.compare(Cond::Below, value, bound);
        self.require(is_below);
    }

    pub fn require_element(&mut self, array: Value, index: Value) {
        let length = self.emit(Op::ArrayLength, &[array], Ty::INT);
        self.require_below(index, length);
    }

    /// Copies an instruction that is speculable, an index check, a narrowing to one tag, or a load of an element.
    /// A load whose check was proved away gets a guard too, since the proof may not hold here.
    pub fn speculate(&mut self, inst: Value, copier: &mut Copier) -> Value {
        let operand = |place: usize| copier.value(self.func[inst].args[place]);
        match self.func[inst].op {
            Op::CheckIndex(_) | Op::WrapIndex(_) => {
                let (index, length) = (operand(0), operand(1));
                self.require_below(index, length);
                copier.values.insert(inst, index);
                return index;
            }
            Op::Narrow { .. } if let Some(tag) = self.func[inst].ty.tag() => {
                let value = operand(0);
                let has_type = self.is(value, TypeTest::Exact(tag));
                self.require(has_type);
            }
            Op::LoadElement if !crate::analysis::is_checked_access(self.func, inst) => {
                let (array, index) = (operand(0), operand(1));
                self.require_element(array, index);
            }
            _ => {}
        }
        copier.copy(self.builder.func, inst, self.builder.block)
    }
}
