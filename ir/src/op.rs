//! The operations. Each one's comment gives its operands in brackets, then its result.
//!
//! Operations never check their operands: a check or a branch before them has done that.
//! Conversions between types are explicit too.

use crate::{
    Constant, DataId, FailureId, FuncId, Function, GlobalId, RuntimeFn, StructId, Tag, TypeTest, Value,
    Variable,
};

/// What an instruction does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// A block parameter. It stands in a block's `params`, never among its instructions.
    Param,
    /// A constant, in any type that admits it. Only a nullable pointer has one, which is `nothing`.
    Const(Constant),
    /// `[x]`: see [`UnaryOp`].
    Unary(UnaryOp),
    /// `[x, y]`: see [`BinaryOp`]. The operands and the result have one type, which may be a vector.
    Binary(BinaryOp),
    /// `[x, y]`: compares two words (Int, Bool, Char, or pointers for equality), giving a Bool.
    /// Comparing vectors gives an Int vector with -1 in the lanes where it holds and 0 elsewhere.
    Compare(Cond),
    /// `[x, y]`: the same for floats. Only [`Cond::Ne`] holds of a NaN.
    FloatCompare(Cond),
    /// `[x, y]`: the same for singles. A *single* is a Float whose low 32 bits hold a single-precision
    /// number, and whose others are zero.
    SingleCompare(Cond),
    /// `[condition, x, y]`: `x` if the Bool holds, else `y`; or lane by lane, given a comparison's mask.
    Select,
    /// `[x]`: a vector with `x` in every lane.
    Splat,
    /// `[vector]`: the number in one lane.
    ExtractLane(u8),
    /// `[numbers...]`: a vector with one in each lane.
    FromLanes,
    /// `[mask]`: an Int with a bit for each lane, from the lowest up, that is set where it holds.
    LaneBits,
    /// Whether the processor has vectors of 256 bits. Code that a branch on it guards may use them
    /// whatever the target.
    HasWideVectors,
    /// Whether it also has vectors of 512 bits that are worth using. Only code that a branch on this guards may use them.
    HasWidestVectors,

    /// A tag, as an Int.
    TypeTag(Tag),
    /// `[x]`: the tag of a value of any type, as an Int.
    TagOf,
    /// `[x]`: whether a value of any type passes the test.
    Is(TypeTest),
    /// `[x]`: the same value, in a type that includes its own.
    Widen,
    /// `[x]`: the same value, in its own type or one that it includes, at a point where the test
    /// is known to give `holds`. It never moves, so whatever uses its result stays behind the test.
    Narrow { test: TypeTest, holds: bool },
    /// `[payload]`: a tagged value. A number takes any tag that is not an object's, and a pointer
    /// takes any that is, whatever its header says.
    Pack(Tag),
    /// `[tagged]`: its payload, which is known to have the instruction's type. It never moves up.
    Unpack,

    /// `[fields...]`: a new struct. Each operand has its field's type.
    New(StructId),
    /// `[object]`: a field of an object whose type is exactly the struct.
    LoadField(Field),
    /// `[object, value]`. Without `barrier`, the collector is known not to need telling.
    StoreField { field: Field, barrier: bool },

    /// `[tag, length, fill]`: a new array. The tag is the array's own; the tagged `fill` fits it.
    NewArray,
    /// `[length]`: a new array of the instruction's type, with every bit zero.
    NewZeroedArray,
    /// `[length]`: a new array of numbers, which are arbitrary. Nothing reads one before storing it.
    NewBlankArray,
    /// A new array, copied from a [`crate::Data::Array`].
    CopyArray(DataId),
    /// A [`crate::Data::Array`] or [`crate::Data::Bytes`] in place. Nothing may store into it.
    ConstArray(DataId),
    /// `[tag, a, b]`: a new array of that tag, with the elements of `a` and then of `b`. Each has that tag, or is empty.
    Concat,
    /// `[array]`: the length of an array whose type is exact or [`crate::Ty::Object`].
    ArrayLength,
    /// `[array, index]`: an element, of type [`crate::Ty::element`]; or, as a vector, several.
    /// Narrow elements, Bools and Chars fill the lanes of an Int vector, without a sign.
    LoadElement,
    /// `[array, index, value]`: stores an element, or a vector; narrow elements need one of 256 bits.
    /// The value's tag fits the array.
    StoreElement { barrier: bool },
    /// `[array, index]`: eight bytes of an array of bytes, as an Int. Those past its end are arbitrary.
    LoadBytes,
    /// `[to, i, from, j, count]`: copies elements between arrays of one exact type, which may overlap.
    CopyElements,

    /// A global. Only with `maybe_unset` can the result be [`Constant::UNSET`], or its zero payload.
    /// Globals are stored tagged; a load in a narrower type reads the payload alone.
    LoadGlobal { global: GlobalId, maybe_unset: bool },
    /// `[value]`, of any type.
    StoreGlobal(GlobalId),

    /// `[condition, operands...]`: fails unless the Bool holds. The operands go to the failure.
    Check(FailureId),
    /// `[index, length, operands...]`: fails unless the index is in `0..length`, where the length is
    /// not negative. It gives the index, or nothing if its type is void.
    CheckIndex(FailureId),
    /// `[index, length]`, for an array's own length: the index if it is in `0..length`, `index + length` if that is, or else
    /// a failure whose operands are those two.
    WrapIndex(FailureId),
    /// `[operands...]`: fails. It is the last instruction of a block that ends in `Unreachable`.
    Fail(FailureId),

    /// `[arguments...]`: calls a function. Each operand has its parameter's type, and the
    /// instruction has [`crate::Function::call_ty`].
    Call(FuncId),
    /// `[arguments...]`: a call at which [`RuntimeFn::Unwind`] stops. Its first result says whether
    /// the function returned. The function's own follow, and are picked only where that is known.
    TryCall(FuncId),
    /// `[values...]`: may do anything, and give anything. It stands for the code of an imported function, and is never run.
    Opaque,
    /// `[call]`: one of the results of a call whose type is [`crate::Ty::Results`]. It never moves up.
    Result(u8),
    /// `[arguments...]`: calls the runtime.
    Runtime(RuntimeFn),
    /// The address of a [`crate::Data::Text`], as an Int, for the runtime to read.
    TextAddress(DataId),

    /// Reads a variable, before SSA construction.
    GetVar(Variable),
    /// `[value]`: assigns a variable, before SSA construction.
    SetVar(Variable),
}

/// One field of one struct.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    pub owner: StructId,
    pub index: u32,
}

/// The operations of one operand. [`crate::eval::unary`] gives their meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Neg,
    /// Of a Bool.
    Not,
    FloatNeg,
    FloatAbs,
    Sqrt,
    IntToFloat,
    /// Truncates. What does not fit gives the smallest Int.
    FloatToInt,
    /// The same word as another of Int, Bool and Char, which must be able to hold it.
    Retype,
    /// The bits of a Float as an Int, or the reverse; in vectors too.
    Reinterpret,
    /// From a tag to the tag of arrays of it.
    ArrayTag,
    /// From an array's tag to its elements'.
    ElementTag,
    PopCount,
    /// 64 for zero, as is `TrailingZeros`.
    LeadingZeros,
    TrailingZeros,
    /// From this many low bits: 8, 16 or 32.
    SignExtend(u8),
    /// On singles: see [`Op::SingleCompare`].
    SingleNeg,
    SingleAbs,
    SingleSqrt,
    /// The single that is nearest to a Float.
    ToSingle,
    FromSingle,
    IntToSingle,
}

/// The operations of two operands. [`crate::eval::binary`] gives their meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    /// Truncates. The divisor is not 0, and the quotient fits.
    Div,
    /// The remainder of [`BinaryOp::Div`], under the same conditions.
    Rem,
    /// The divisor is not 0.
    DivUnsigned,
    RemUnsigned,
    /// The upper half of the signed 128-bit product.
    MulHigh,
    /// The upper half of the unsigned 128-bit product.
    MulHighUnsigned,
    /// On Ints or on Bools, as are `Or` and `Xor`.
    And,
    Or,
    Xor,
    /// Shifts use the count modulo 64.
    Shl,
    Shr,
    ShrUnsigned,
    /// Never on vectors.
    RotateLeft,
    /// The same on the low 32 bits, with the count modulo 32. The other bits become zero.
    RotateLeft32,
    FloatAdd,
    FloatSub,
    FloatMul,
    FloatDiv,
    /// NaN if either operand is, and -0.0 is less than 0.0. So, unlike a sum, these may be regrouped.
    FloatMin,
    FloatMax,
    /// On singles: see [`Op::SingleCompare`].
    SingleAdd,
    SingleSub,
    SingleMul,
    SingleDiv,
    SingleMin,
    SingleMax,
}

impl BinaryOp {
    pub fn is_commutative(self) -> bool {
        use BinaryOp::*;
        matches!(
            self,
            Add | Mul
                | MulHigh
                | MulHighUnsigned
                | And
                | Or
                | Xor
                | FloatAdd
                | FloatMul
                | SingleAdd
                | SingleMul
        ) || self.is_float_extreme()
    }

    pub fn is_float_extreme(self) -> bool {
        use BinaryOp::*;
        matches!(self, FloatMin | FloatMax | SingleMin | SingleMax)
    }

    pub fn is_division(self) -> bool {
        use BinaryOp::*;
        matches!(self, Div | Rem | DivUnsigned | RemUnsigned)
    }

    pub fn is_float(self) -> bool {
        use BinaryOp::*;
        matches!(
            self,
            FloatAdd | FloatSub | FloatMul | FloatDiv | SingleAdd | SingleSub | SingleMul | SingleDiv
        ) || self.is_float_extreme()
    }
}

/// A comparison. `Below` and `AboveEq` read words as unsigned, and do not apply to floats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cond {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    Below,
    BelowEq,
    Above,
    AboveEq,
}

impl Cond {
    /// The comparison of words that holds exactly when this one does not.
    pub fn negated(self) -> Cond {
        match self {
            Cond::Eq => Cond::Ne,
            Cond::Ne => Cond::Eq,
            Cond::Lt => Cond::Ge,
            Cond::Le => Cond::Gt,
            Cond::Gt => Cond::Le,
            Cond::Ge => Cond::Lt,
            Cond::Below => Cond::AboveEq,
            Cond::BelowEq => Cond::Above,
            Cond::Above => Cond::BelowEq,
            Cond::AboveEq => Cond::Below,
        }
    }

    /// The same comparison, of words read as unsigned.
    pub fn unsigned(self) -> Cond {
        match self {
            Cond::Lt => Cond::Below,
            Cond::Le => Cond::BelowEq,
            Cond::Gt => Cond::Above,
            Cond::Ge => Cond::AboveEq,
            _ => self,
        }
    }

    /// The comparison that gives the same answer with its operands exchanged.
    pub fn swapped(self) -> Cond {
        match self {
            Cond::Eq | Cond::Ne => self,
            Cond::Lt => Cond::Gt,
            Cond::Le => Cond::Ge,
            Cond::Gt => Cond::Lt,
            Cond::Ge => Cond::Le,
            Cond::Below => Cond::Above,
            Cond::BelowEq => Cond::AboveEq,
            Cond::Above => Cond::Below,
            Cond::AboveEq => Cond::BelowEq,
        }
    }
}

impl Op {
    /// Whether its operands are singles, and its result one too or a Bool.
    pub fn is_on_singles(self) -> bool {
        use {BinaryOp::*, UnaryOp::*};
        matches!(
            self,
            Op::Unary(SingleNeg | SingleAbs | SingleSqrt)
                | Op::Binary(SingleAdd | SingleSub | SingleMul | SingleDiv | SingleMin | SingleMax)
                | Op::SingleCompare(_)
        )
    }

    /// How it compares its two operands, if it does.
    pub fn comparison(self) -> Option<Cond> {
        match self {
            Op::Compare(cond) | Op::FloatCompare(cond) | Op::SingleCompare(cond) => Some(cond),
            _ => None,
        }
    }

    /// The function that the instruction calls, if it is a call.
    pub fn callee(self) -> Option<FuncId> {
        if let Op::Call(callee) | Op::TryCall(callee) = self { Some(callee) } else { None }
    }

    /// How the instruction fails if it is a check or a failure, and where that failure's operands
    /// start among its own.
    pub fn failure(self) -> Option<(FailureId, usize)> {
        match self {
            Op::Fail(failure) | Op::WrapIndex(failure) => Some((failure, 0)),
            Op::Check(failure) => Some((failure, 1)),
            Op::CheckIndex(failure) => Some((failure, 2)),
            _ => None,
        }
    }
}

impl Function {
    /// For a select between the two things that its condition compares: the comparison, and the condition
    /// under which the first choice is taken, read as comparing that with the second.
    pub fn order_of_choices(&self, select: Value) -> Option<(Op, Cond)> {
        let (Op::Select, &[condition, x, y]) = (self[select].op, &self[select].args[..]) else { return None };
        let op = self[condition].op;
        let cond = op.comparison()?;
        match self[condition].args[..] {
            [left, right] if (left, right) == (x, y) => Some((op, cond)),
            [left, right] if (left, right) == (y, x) => Some((op, cond.swapped())),
            _ => None,
        }
    }
}
