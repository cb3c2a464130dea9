//! What each operation may do besides giving its result.
//!
//! Every question of safety that a pass asks of an operation is answered by the one table here, or
//! by [`crate::flow`]. Neither has a default, so a new operation does not compile until it is in both.

use crate::{Field, FuncId, GlobalId, Op};

/// The memory that an operation reads, or writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Nothing,
    Field(Field),
    Global(GlobalId),
    /// The elements of the array that is this operand.
    Elements(usize),
    /// The elements of any array.
    AllElements,
    /// Whatever this function does on its way to returning.
    Callee(FuncId),
    Everything,
}

/// What holds of every instruction with one operation, as long as it does not fail.
#[derive(Clone, Copy, Debug)]
pub struct Properties {
    pub reads: Access,
    pub writes: Access,
    /// It matters even if nothing uses its result. Allocation does not count, since sparing memory
    /// is allowed.
    pub has_effect: bool,
    /// The collector may run, and move objects.
    pub may_collect: bool,
    /// Two runs differ even on the same memory: it does input or output, or makes an object.
    pub is_unique: bool,
    /// It may be valid only because of a test before it, so it cannot simply run earlier.
    pub is_guarded: bool,
}

const PURE: Properties = Properties {
    reads: Access::Nothing,
    writes: Access::Nothing,
    has_effect: false,
    may_collect: false,
    is_unique: false,
    is_guarded: false,
};
const GUARDED: Properties = Properties { is_guarded: true, ..PURE };
const EFFECT: Properties = Properties { has_effect: true, ..GUARDED };
const ALLOCATION: Properties = Properties { may_collect: true, is_unique: true, ..GUARDED };

impl Op {
    #[inline]
    pub fn properties(self) -> Properties {
        match self {
            Op::Binary(op) if op.is_division() => GUARDED,
            Op::Const(_) | Op::TypeTag(_) | Op::ConstArray(_) | Op::TextAddress(_) => PURE,
            Op::Unary(_) | Op::Binary(_) | Op::Compare(_) | Op::Select => PURE,
            Op::FloatCompare(_) | Op::SingleCompare(_) => PURE,
            Op::TagOf | Op::Is(_) | Op::Widen | Op::Pack(_) => PURE,
            Op::Param | Op::GetVar(_) | Op::Result(_) => GUARDED,
            Op::Splat
            | Op::ExtractLane(_)
            | Op::FromLanes
            | Op::LaneBits
            | Op::HasWideVectors
            | Op::HasWidestVectors => GUARDED,
            Op::Narrow { .. } | Op::Unpack | Op::ArrayLength => GUARDED,

            Op::LoadField(field) => Properties { reads: Access::Field(field), ..PURE },
            Op::LoadGlobal { global, .. } => Properties { reads: Access::Global(global), ..PURE },
            Op::LoadElement | Op::LoadBytes => Properties { reads: Access::Elements(0), ..GUARDED },
            Op::StoreField { field, .. } => Properties { writes: Access::Field(field), ..EFFECT },
            Op::StoreGlobal(global) => Properties { writes: Access::Global(global), ..EFFECT },
            Op::StoreElement { .. } => Properties { writes: Access::Elements(0), ..EFFECT },
            Op::CopyElements => {
                Properties { reads: Access::Elements(2), writes: Access::Elements(0), ..EFFECT }
            }

            Op::New(_) | Op::CopyArray(_) | Op::NewZeroedArray | Op::NewBlankArray => ALLOCATION,
            Op::Concat => Properties { reads: Access::AllElements, ..ALLOCATION },
            // What follows may rely on its length not being absurd.
            Op::NewArray => Properties { has_effect: true, ..ALLOCATION },

            Op::Check(_) | Op::CheckIndex(_) | Op::WrapIndex(_) | Op::Fail(_) | Op::SetVar(_) => EFFECT,
            Op::Call(callee) => {
                let access = Access::Callee(callee);
                Properties { reads: access, writes: access, may_collect: true, ..EFFECT }
            }
            // A call that catches alone sees what the paths that fail have done.
            Op::TryCall(_) | Op::Opaque => Properties {
                reads: Access::Everything,
                writes: Access::Everything,
                has_effect: true,
                ..ALLOCATION
            },
            Op::Runtime(function) => {
                let effects = function.effects();
                Properties {
                    reads: if effects.reads_heap { Access::Everything } else { Access::Nothing },
                    writes: if effects.writes_heap { Access::AllElements } else { Access::Nothing },
                    has_effect: effects.io || effects.writes_heap || effects.may_fail,
                    may_collect: effects.may_collect,
                    is_unique: effects.io || effects.may_collect,
                    is_guarded: !effects.is_pure(),
                }
            }
        }
    }

    /// See [`Properties::has_effect`].
    pub fn has_effect(self) -> bool {
        self.properties().has_effect
    }

    /// See [`Properties::may_collect`].
    pub fn may_collect(self) -> bool {
        self.properties().may_collect
    }
}
