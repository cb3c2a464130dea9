//! The table of operations, by the word that starts each in the text.

use cranelift_entity::EntityRef;

use crate::{
    BinaryOp, Cond, Constant, DataId, FailureId, Field, FuncId, GlobalId, Op, RuntimeFn, StructId, Tag,
    TypeTest, UnaryOp,
};

/// One of each operation that a text can hold. Where the text names something, such as a field,
/// this has a stand-in.
pub fn operations() -> Vec<Op> {
    use {BinaryOp::*, Cond::*, UnaryOp::*};
    #[rustfmt::skip]
    let unary = [
        Neg, Not, FloatNeg, FloatAbs, Sqrt, IntToFloat, FloatToInt, Retype, Reinterpret, ArrayTag, ElementTag,
        PopCount, LeadingZeros, TrailingZeros, SignExtend(8), SignExtend(16), SignExtend(32), SingleNeg,
        SingleAbs, SingleSqrt, ToSingle, FromSingle, IntToSingle,
    ];
    #[rustfmt::skip]
    let binary = [
        Add, Sub, Mul, Div, Rem, DivUnsigned, RemUnsigned, MulHigh, MulHighUnsigned, And, Or, Xor, Shl, Shr,
        ShrUnsigned, RotateLeft, RotateLeft32, FloatAdd, FloatSub, FloatMul, FloatDiv, FloatMin, FloatMax,
        SingleAdd, SingleSub, SingleMul, SingleDiv, SingleMin, SingleMax,
    ];
    let signed = [Eq, Ne, Lt, Le, Gt, Ge];
    let unsigned = [Below, BelowEq, Above, AboveEq];

    let field = Field { owner: StructId::new(0), index: 0 };
    let global = GlobalId::new(0);
    let data = DataId::new(0);
    let failure = FailureId::new(0);
    let callee = FuncId::new(0);
    let test = TypeTest::Array;
    #[rustfmt::skip]
    let others = [
        Op::Const(Constant::NOTHING), Op::TypeTag(Tag::NOTHING), Op::Select,
        Op::Splat, Op::ExtractLane(0), Op::FromLanes, Op::LaneBits, Op::HasWideVectors, Op::HasWidestVectors,
        Op::TagOf, Op::Is(test), Op::Widen, Op::Narrow { test, holds: true }, Op::Pack(Tag::NOTHING), Op::Unpack,
        Op::New(field.owner), Op::LoadField(field), Op::StoreField { field, barrier: true },
        Op::NewArray, Op::NewZeroedArray, Op::NewBlankArray,
         Op::CopyArray(data), Op::ConstArray(data), Op::Concat, Op::ArrayLength,
        Op::LoadElement, Op::StoreElement { barrier: true }, Op::LoadBytes, Op::CopyElements,
        Op::LoadGlobal { global, maybe_unset: false }, Op::StoreGlobal(global),
        Op::Check(failure), Op::CheckIndex(failure), Op::WrapIndex(failure), Op::Fail(failure),
        Op::Call(callee), Op::TryCall(callee), Op::Result(0), Op::Runtime(RuntimeFn::PrintInt), Op::TextAddress(data),
    ];

    let mut all = Vec::from(others);
    all.extend(unary.map(Op::Unary));
    all.extend(binary.map(Op::Binary));
    all.extend(signed.map(Op::Compare));
    all.extend(unsigned.map(Op::Compare));
    all.extend(signed.map(Op::FloatCompare));
    all.extend(signed.map(Op::SingleCompare));
    all
}

/// The word that starts an operation. All loads share one, and so do all stores.
pub fn mnemonic(op: Op) -> String {
    match op {
        Op::Unary(UnaryOp::SignExtend(bits)) => format!("sign_extend{bits}"),
        Op::Unary(op) => snake_case(op),
        Op::Binary(op) => snake_case(op),
        Op::Compare(cond) => snake_case(cond),
        Op::FloatCompare(cond) => format!("float_{}", snake_case(cond)),
        Op::SingleCompare(cond) => format!("single_{}", snake_case(cond)),
        Op::ExtractLane(_) => "lane".into(),
        Op::LoadField(_) | Op::LoadElement | Op::LoadGlobal { .. } => "load".into(),
        Op::StoreField { .. } | Op::StoreElement { .. } | Op::StoreGlobal(_) => "store".into(),
        Op::TextAddress(_) => "text".into(),
        Op::TypeTag(_) => "tag".into(),
        _ => snake_case(op),
    }
}

/// The name of a variant, with `FloatAdd` as `float_add`.
fn snake_case(variant: impl std::fmt::Debug) -> String {
    let mut text = String::new();
    for letter in format!("{variant:?}").chars().take_while(char::is_ascii_alphanumeric) {
        if letter.is_uppercase() && !text.is_empty() {
            text.push('_');
        }
        text.push(letter.to_ascii_lowercase());
    }
    text
}
