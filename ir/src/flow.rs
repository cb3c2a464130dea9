//! Where each operation passes values on unchanged. The analyses of the whole program follow these
//! flows; a result that no flow reaches is computed afresh.

use crate::{DataId, Field, FuncId, Function, GlobalId, Op, Program, Ty, Value};

/// One end of a flow.
#[derive(Clone, Copy, Debug)]
pub enum Place {
    /// A value of the function at hand.
    Value(Value),
    Field(Field),
    Global(GlobalId),
    /// The elements of this array.
    Elements(Value),
    /// A parameter of a function, as its value there.
    Param(FuncId, Value),
    /// One of the results of a function.
    Result(FuncId, usize),
    /// The elements of a constant array.
    Data(DataId),
    /// What fresh memory holds.
    Zero,
    /// Whatever the runtime chooses.
    Runtime,
}

/// Calls `flow` with the source and the destination of each value that `inst` passes on.
pub fn for_each(program: &Program, func: &Function, inst: Value, mut flow: impl FnMut(Place, Place)) {
    let (op, args, result) = (func[inst].op, &func[inst].args[..], Place::Value(inst));
    let operand = |place: usize| Place::Value(args[place]);
    let mut pass = |callee: FuncId, args: &[Value]| {
        for (&arg, &param) in args.iter().zip(program.functions[callee].params()) {
            flow(Place::Value(arg), Place::Param(callee, param));
        }
    };
    match op {
        Op::Widen | Op::Narrow { .. } | Op::Pack(_) | Op::Unpack => flow(operand(0), result),
        Op::Select => {
            flow(operand(1), result);
            flow(operand(2), result);
        }

        Op::New(owner) => {
            for index in 0..args.len() {
                flow(operand(index), Place::Field(Field { owner, index: index as u32 }));
            }
        }
        Op::LoadField(field) => flow(Place::Field(field), result),
        Op::StoreField { field, .. } => flow(operand(1), Place::Field(field)),
        Op::LoadGlobal { global, maybe_unset } => {
            flow(Place::Global(global), result);
            if maybe_unset && func[inst].ty != Ty::Tagged {
                flow(Place::Zero, Place::Global(global));
            }
        }
        Op::StoreGlobal(global) => flow(operand(0), Place::Global(global)),

        Op::NewArray => flow(operand(2), Place::Elements(inst)),
        Op::NewZeroedArray | Op::NewBlankArray => flow(Place::Zero, Place::Elements(inst)),
        Op::CopyArray(data) | Op::ConstArray(data) => flow(Place::Data(data), Place::Elements(inst)),
        Op::Concat => {
            flow(Place::Elements(args[1]), Place::Elements(inst));
            flow(Place::Elements(args[2]), Place::Elements(inst));
        }
        Op::LoadElement => flow(Place::Elements(args[0]), result),
        Op::StoreElement { .. } => flow(operand(2), Place::Elements(args[0])),
        Op::CopyElements => flow(Place::Elements(args[2]), Place::Elements(args[0])),

        Op::Call(callee) | Op::TryCall(callee) => {
            pass(callee, args);
            if op == Op::Call(callee) && program.functions[callee].results.len() == 1 {
                flow(Place::Result(callee, 0), result);
            }
        }
        Op::Result(index) => match (func[args[0]].op, usize::from(index)) {
            (Op::Call(callee), index) => flow(Place::Result(callee, index), result),
            (Op::TryCall(callee), index @ 1..) => flow(Place::Result(callee, index - 1), result),
            _ => {}
        },
        Op::Check(_) | Op::CheckIndex(_) | Op::WrapIndex(_) | Op::Fail(_) => {
            if let Some((handler, operands)) = program.handler_call(&func[inst]) {
                pass(handler, operands);
            }
        }
        Op::Opaque => {
            for place in (0..args.len()).map(operand).chain([result]) {
                flow(place, Place::Runtime);
            }
        }
        Op::Runtime(function) => {
            let written = if function.effects().writes_heap { args } else { &[] };
            for &array in written.iter().chain([&inst]).filter(|&&value| func[value].ty.is_pointer()) {
                flow(Place::Runtime, Place::Elements(array));
            }
        }

        Op::Const(_) | Op::TypeTag(_) | Op::TextAddress(_) | Op::TagOf | Op::Is(_) => {}
        Op::Unary(_) | Op::Binary(_) | Op::Compare(_) | Op::FloatCompare(_) | Op::SingleCompare(_) => {}
        Op::ArrayLength | Op::LoadBytes => {}
        Op::Splat
        | Op::ExtractLane(_)
        | Op::FromLanes
        | Op::LaneBits
        | Op::HasWideVectors
        | Op::HasWidestVectors => {}
        Op::Param | Op::GetVar(_) | Op::SetVar(_) => {}
    }
}
