//! What both vectorisers share: the target's vectors, how wide a loop's lanes must be ([`packing`]),
//! and the vector form of each operation ([`widen`] and [`partial`]) with its [`cost`].
//!
//! A lane holds the low bits of an Int, a Float or a Char, and a Bool as a *mask*: -1 for true.

mod cost;
mod packing;
mod partial;
mod widen;

use cranelift_entity::PrimaryMap;
use pjuliac_ir::{
    BinaryOp, Block, Builder, Cond, Data, DataId, Function, Op, Program, RuntimeFn, Tag, Ty, UnaryOp, Value,
};

use crate::Options;
use crate::edit::Guarded;
pub use cost::Cost;
pub use packing::{Needs, Packing};
pub use partial::{is_partial, is_worth_skipping, needs_branch, safe_division};

const MOST_LANES: u8 = 32;

/// The target's vectors.
pub struct Vectors {
    /// How many lanes of 64 bits one has.
    pub lanes: u8,
    tests_processor: bool,
    pub tries_widest: bool,
    /// The program's constants, which gain the number of each lane when that is first needed.
    data: PrimaryMap<DataId, Data>,
    lane_numbers: Option<DataId>,
}

/// Lends `pass` the target's vectors, which hold the program's constants meanwhile.
pub fn with_vectors(program: &mut Program, options: &Options, pass: impl FnOnce(&mut Program, &mut Vectors)) {
    let mut vectors = Vectors {
        lanes: options.vector_lanes,
        tests_processor: options.tests_processor,
        tries_widest: options.tries_widest_vectors,
        data: std::mem::take(&mut program.data),
        lane_numbers: None,
    };
    pass(program, &mut vectors);
    program.data = vectors.data;
}

pub fn fits_a_lane(ty: Ty) -> bool {
    matches!(ty, Ty::INT | Ty::FLOAT | Ty::CHAR | Ty::BOOL)
}

pub fn is_access(op: Op) -> bool {
    matches!(op, Op::LoadElement | Op::StoreElement { .. })
}

pub fn uses_vectors(func: &Function, block: Block) -> bool {
    func.uses(block).any(|value| func[value].ty.lanes().is_some())
}

impl Vectors {
    /// Two lanes mean SSE2, where several operations are missing or slower than two scalar ones.
    pub fn is_wide(&self) -> bool {
        self.lanes == 4
    }

    /// Whether `inst`, which touches no memory, has a vector form that is worth using.
    pub fn can_widen(&self, func: &Function, inst: Value) -> bool {
        use BinaryOp::*;
        use RuntimeFn::{Ceil, Floor, FusedMultiplyAdd, Round, Trunc};
        use UnaryOp::*;
        let (args, is_wide) = (&func[inst].args, self.is_wide());
        args.iter().all(|&arg| fits_a_lane(func[arg].ty))
            && match func[inst].op {
                Op::Binary(Add | Sub | And | Or | Xor | FloatAdd | FloatSub | FloatMul | FloatDiv) => true,
                Op::Binary(FloatMin | FloatMax) => true,
                Op::Unary(PopCount | TrailingZeros) => is_wide,
                Op::Binary(Shl | Shr | ShrUnsigned) => is_wide || func.word(args[1]).is_some(),
                Op::Binary(MulHigh | MulHighUnsigned) => is_wide && func.word(args[1]).is_some(),
                Op::Unary(Neg | Not | FloatNeg | FloatAbs | Sqrt | Reinterpret | SignExtend(_)) => true,
                Op::Unary(Retype) => func[inst].ty != Ty::BOOL || is_wide,
                Op::Compare(Cond::Eq | Cond::Ne) => is_wide,
                // As a mask, true is less than false.
                Op::Compare(_) => is_wide && func[args[0]].ty != Ty::BOOL,
                Op::FloatCompare(_) | Op::Select => true,
                Op::Binary(Mul) | Op::Unary(IntToFloat | IntToSingle | ToSingle | FromSingle) => is_wide,
                Op::Runtime(Floor | Ceil | Round | Trunc | FusedMultiplyAdd) => is_wide,
                op => (op.is_on_singles() || is_partial(op)) && is_wide,
            }
    }

    /// Whether neighbouring elements of an array of this type can be loaded or stored as one vector.
    pub fn can_access(&self, array: Ty) -> bool {
        let is_whole = matches!(array.element(), Ty::INT | Ty::FLOAT) && !array.truncates();
        is_whole || (fits_a_lane(array.element()) && self.is_wide())
    }

    /// Goes on only if the processor has the vectors of a packing.
    pub fn require(&self, code: &mut Guarded, packing: &Packing) {
        let test = match packing.is_widest() {
            true => Op::HasWidestVectors,
            false if self.tests_processor => Op::HasWideVectors,
            false => return,
        };
        let has_them = code.emit(test, &[], Ty::BOOL);
        code.require(has_them);
    }

    /// The vector of an Int and those that follow it by a step.
    pub fn counting_from(
        &mut self,
        builder: &mut Builder,
        packing: &Packing,
        first: Value,
        step: i64,
    ) -> Value {
        let id =
            *self.lane_numbers.get_or_insert_with(|| self.data.push(Data::Bytes((0..MOST_LANES).collect())));
        let operands =
            [builder.emit(Op::ConstArray(id), &[], Ty::Exact(Tag::BYTE.array_of())), builder.int(0)];
        let mut numbers = builder.emit(Op::LoadElement, &operands, packing.ty(Ty::INT));
        if step != 1 {
            numbers = packing.binary_with(builder, BinaryOp::Mul, numbers, step);
        }
        let firsts = packing.splat(builder, first);
        builder.binary(BinaryOp::Add, firsts, numbers)
    }
}
