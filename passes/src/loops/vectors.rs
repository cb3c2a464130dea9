//! The vector form of each operation, for both vectorisers.
//!
//! A lane holds an Int, a Float or a Char as it is, and a Bool as a *mask*: -1 for true.

use cranelift_entity::PrimaryMap;
use pjuliac_ir::{
    BinaryOp, Builder, Constant, Data, DataId, Function, Inst, Lane, Op, Program, Tag, Ty, UnaryOp, Value,
};

use crate::Options;
use crate::edit::Guarded;

/// The target's vectors.
pub struct Vectors {
    pub lanes: u8,
    tests_processor: bool,
    /// The program's constants, which gain the array `[0, 1, 2, 3]` when it is first needed.
    data: PrimaryMap<DataId, Data>,
    lane_numbers: Option<DataId>,
}

/// Lends `pass` the target's vectors, which hold the program's constants meanwhile.
pub fn with_vectors(program: &mut Program, options: &Options, pass: impl FnOnce(&mut Program, &mut Vectors)) {
    let mut vectors = Vectors {
        lanes: options.vector_lanes,
        tests_processor: options.tests_processor,
        data: std::mem::take(&mut program.data),
        lane_numbers: None,
    };
    pass(program, &mut vectors);
    program.data = vectors.data;
}

pub fn fits_a_lane(ty: Ty) -> bool {
    matches!(ty, Ty::INT | Ty::FLOAT | Ty::CHAR | Ty::BOOL)
}

impl Vectors {
    /// Whether `inst`, which touches no memory, has a vector form that is worth using.
    /// Two lanes mean SSE2, where several operations are missing or slower than two scalar ones.
    pub fn can_widen(&self, func: &Function, inst: Value) -> bool {
        use BinaryOp::*;
        use UnaryOp::*;
        let (args, is_wide) = (&func[inst].args, self.lanes == 4);
        let last = args.last().map(|&arg| func[arg].ty);
        args.iter().all(|&arg| fits_a_lane(func[arg].ty))
            && match func[inst].op {
                Op::Binary(Add | Sub | And | Or | Xor | FloatAdd | FloatSub | FloatMul | FloatDiv) => true,
                Op::Binary(Mul) | Op::Unary(IntToFloat) => is_wide,
                Op::Binary(Shl | Shr | ShrUnsigned) => func.word(args[1]).is_some(),
                Op::Unary(Neg | Not | FloatNeg | FloatAbs | Sqrt | Reinterpret | SignExtend(_)) => true,
                Op::Unary(Retype) => func[inst].ty != Ty::BOOL,
                Op::Compare(_) => is_wide && last != Some(Ty::BOOL),
                Op::FloatCompare(_) | Op::Select => true,
                _ => false,
            }
    }

    /// Whether neighbouring elements of an array of this type can be loaded or stored as one vector.
    pub fn can_access(&self, array: Ty) -> bool {
        let is_whole = matches!(array.element(), Ty::INT | Ty::FLOAT) && !array.truncates();
        is_whole || (fits_a_lane(array.element()) && self.lanes == 4)
    }

    /// Goes on only if the processor has these vectors.
    pub fn require(&self, code: &mut Guarded) {
        if self.tests_processor {
            let has_them = code.emit(Op::HasWideVectors, &[], Ty::BOOL);
            code.require(has_them);
        }
    }

    pub fn ty(&self, scalar: Ty) -> Ty {
        match scalar {
            Ty::Void => Ty::Void,
            Ty::FLOAT => Ty::Vector(Lane::Float, self.lanes),
            _ => Ty::Vector(Lane::Int, self.lanes),
        }
    }

    /// A constant array of Ints that holds the number of each lane.
    pub fn lane_numbers_array(&mut self, builder: &mut Builder) -> Value {
        let tag = Tag::INT.array_of();
        let id = *self.lane_numbers.get_or_insert_with(|| self.data.push(Data::Array(tag, vec![0, 1, 2, 3])));
        builder.emit(Op::ConstArray(id), &[], Ty::Exact(tag))
    }

    /// The vector of an Int and its successors.
    pub fn counting_from(&mut self, builder: &mut Builder, first: Value) -> Value {
        let operands = [self.lane_numbers_array(builder), builder.int(0)];
        let numbers = builder.emit(Op::LoadElement, &operands, self.ty(Ty::INT));
        let firsts = self.splat(builder, first);
        builder.binary(BinaryOp::Add, firsts, numbers)
    }

    /// A scalar as a lane holds it.
    pub fn as_lane(&self, builder: &mut Builder, value: Value) -> Value {
        match builder.func[value].ty {
            Ty::CHAR => builder.unary(UnaryOp::Retype, value, Ty::INT),
            Ty::BOOL => {
                let number = builder.unary(UnaryOp::Retype, value, Ty::INT);
                builder.unary(UnaryOp::Neg, number, Ty::INT)
            }
            _ => value,
        }
    }

    /// The reverse of [`Vectors::as_lane`], for a scalar of `ty`.
    pub fn as_scalar(&self, builder: &mut Builder, lane: Value, ty: Ty) -> Value {
        match ty {
            Ty::CHAR => builder.unary(UnaryOp::Retype, lane, ty),
            Ty::BOOL => builder.compare_with(pjuliac_ir::Cond::Ne, lane, 0),
            _ => lane,
        }
    }

    pub fn splat(&self, builder: &mut Builder, value: Value) -> Value {
        let lane = self.as_lane(builder, value);
        builder.emit(Op::Splat, &[lane], self.ty(builder.func[lane].ty))
    }

    pub fn splat_int(&self, builder: &mut Builder, number: i64) -> Value {
        let number = builder.int(number);
        self.splat(builder, number)
    }

    /// An operation on a vector of Ints and a constant.
    pub fn binary_with(&self, builder: &mut Builder, op: BinaryOp, x: Value, y: i64) -> Value {
        let y = self.splat_int(builder, y);
        builder.binary(op, x, y)
    }

    /// The vector form of `inst`. Its operands are vectors, but for the array and the first index of an access.
    pub fn widen(&self, builder: &mut Builder, inst: &Inst, args: &[Value]) -> Value {
        let ty = self.ty(inst.ty);
        match inst.op {
            Op::Unary(UnaryOp::Retype) if builder.func[inst.args[0]].ty == Ty::BOOL => {
                builder.unary(UnaryOp::Neg, args[0], ty)
            }
            Op::LoadElement if inst.ty == Ty::BOOL => {
                let flags = builder.emit(inst.op, args, ty);
                builder.unary(UnaryOp::Neg, flags, ty)
            }
            Op::StoreElement { .. } if builder.func[inst.args[2]].ty == Ty::BOOL => {
                let flags = builder.unary(UnaryOp::Neg, args[2], self.ty(Ty::INT));
                builder.emit(inst.op, &[args[0], args[1], flags], ty)
            }
            Op::Unary(UnaryOp::Retype) => args[0],
            Op::Unary(UnaryOp::IntToFloat) => self.floats_of(builder, args[0]),
            Op::Unary(UnaryOp::Not) => self.binary_with(builder, BinaryOp::Xor, args[0], -1),
            // Flipping the sign bit and subtracting it spreads it to the left.
            Op::Unary(UnaryOp::SignExtend(bits)) => {
                let low = self.binary_with(builder, BinaryOp::And, args[0], (1 << bits) - 1);
                let flipped = self.binary_with(builder, BinaryOp::Xor, low, 1 << (bits - 1));
                self.binary_with(builder, BinaryOp::Sub, flipped, 1 << (bits - 1))
            }
            Op::Select if builder.func.word(inst.args[2]) == Some(0) => {
                builder.binary(BinaryOp::And, args[0], args[1])
            }
            op => builder.emit(op, args, ty),
        }
    }

    /// AVX2 cannot convert 64-bit integers. Put in the fraction of 2^52 and of 2^84, their halves are
    /// exact floats; taking those powers away and adding the halves rounds once, as it should.
    fn floats_of(&self, builder: &mut Builder, ints: Value) -> Value {
        const LOW: f64 = (1u64 << 52) as f64;
        const HIGH: f64 = (1u128 << 84) as f64;
        const SIGN: i64 = 1 << 31;
        let ty = self.ty(Ty::FLOAT);
        let halves = [
            (BinaryOp::And, u32::MAX.into(), LOW.to_bits() as i64),
            (BinaryOp::ShrUnsigned, 32, HIGH.to_bits() as i64 | SIGN),
        ];
        let [low, high] = halves.map(|(op, operand, pattern)| {
            let (operand, pattern) = (self.splat_int(builder, operand), self.splat_int(builder, pattern));
            let half = builder.binary(op, ints, operand);
            let bits = builder.binary(BinaryOp::Xor, half, pattern);
            builder.unary(UnaryOp::Reinterpret, bits, ty)
        });
        let excess = builder.constant(Constant::float(HIGH - i64::MIN as f64 + LOW));
        let excess = self.splat(builder, excess);
        let high = builder.binary(BinaryOp::FloatSub, high, excess);
        builder.binary(BinaryOp::FloatAdd, high, low)
    }
}
