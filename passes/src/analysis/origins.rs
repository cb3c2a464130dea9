//! Tells objects apart by where they come from. Two that a function makes are different, and
//! neither is one that it was given. Of an object that is loaded or merged, nothing is known.

use cranelift_entity::EntitySet;
use pjuliac_ir::{CallGraph, FuncId, Function, Op, Program, Terminator, Value, normal_blocks};

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// The very result of an allocation, or of a call that returns one.
    Made,
    /// A parameter of the function.
    Given,
    Unknown,
}

/// The functions whose one result is always an object that they have made.
#[derive(Default)]
pub struct Origins(EntitySet<FuncId>);

impl Origins {
    pub fn new(program: &Program, calls: &CallGraph) -> Origins {
        let mut origins = Origins::default();
        for id in calls.bottom_up() {
            let func = &program.functions[id];
            if func.import.is_none() && origins.returns_new_object(func) {
                origins.0.insert(id);
            }
        }
        origins
    }

    fn returns_new_object(&self, func: &Function) -> bool {
        matches!(func.results[..], [ty] if ty.may_point())
            && normal_blocks(func).into_iter().all(|block| match &func[block].terminator {
                Terminator::Return(results) => self.of(func, results[0]) == Origin::Made,
                _ => true,
            })
    }

    pub fn of(&self, func: &Function, object: Value) -> Origin {
        match func[object].op {
            Op::New(_) | Op::NewArray | Op::NewZeroedArray | Op::NewBlankArray | Op::CopyArray(_) => {
                Origin::Made
            }
            Op::Call(callee) if self.0.contains(callee) => Origin::Made,
            Op::Param if func[func.entry].params.contains(&object) => Origin::Given,
            _ => Origin::Unknown,
        }
    }
}
