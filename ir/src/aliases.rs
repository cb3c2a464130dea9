//! Replacing values by others. The IR keeps no lists of uses, so a pass notes its replacements
//! here, and one sweep over the function applies them all.

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

use crate::{Block, Function, Value};

/// Which values stand for which others.
#[derive(Default)]
pub struct Aliases {
    replacement: SecondaryMap<Value, PackedOption<Value>>,
    any: bool,
}

impl Aliases {
    /// Makes `old` stand for `new`, which has the same type and does not stand for `old`.
    pub fn replace(&mut self, old: Value, new: Value) {
        self.replacement[old] = self.resolve(new).into();
        self.any = true;
    }

    pub fn is_replaced(&self, value: Value) -> bool {
        self.replacement[value].is_some()
    }

    /// What `value` stands for in the end.
    pub fn resolve(&self, mut value: Value) -> Value {
        while let Some(next) = self.replacement[value].expand() {
            value = next;
        }
        value
    }

    /// Rewrites the operands of one instruction.
    pub fn apply_to(&self, func: &mut Function, inst: Value) {
        func[inst].args.iter_mut().for_each(|arg| *arg = self.resolve(*arg));
    }

    /// Rewrites every use in `blocks`, and drops the instructions that were replaced.
    pub fn apply(&self, func: &mut Function, blocks: &[Block]) {
        for &block in blocks.iter().filter(|_| self.any) {
            func[block].insts.retain(|&inst| !self.is_replaced(inst));
            func.map_uses(block, |value| self.resolve(value));
        }
    }
}
