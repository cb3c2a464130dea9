//! Removes the write barriers that cannot matter. The collector needs to hear of a store only if it
//! makes an old object point to a young one: so not if the value is no heap pointer, nor if the
//! struct was made since the last point at which the collector could run.

use pjuliac_ir::{Function, Op, reverse_postorder};

use crate::analysis::{known_ty, narrowest};

pub fn run(func: &mut Function) {
    for block in reverse_postorder(func) {
        let mut youngest = None;
        for place in 0..func[block].insts.len() {
            let inst = func[block].insts[place];
            let (op, args) = (func[inst].op, &func[inst].args);
            if op.may_collect() {
                youngest = matches!(op, Op::New(_)).then_some(inst);
            }
            let is_needed = args.last().is_some_and(|&stored| {
                let is_static = matches!(func[narrowest(func, stored)].op, Op::ConstArray(_));
                known_ty(func, stored).may_point() && !is_static && youngest != Some(args[0])
            });
            if let Op::StoreField { barrier, .. } | Op::StoreElement { barrier } = &mut func[inst].op {
                *barrier &= is_needed;
            }
        }
    }
}
