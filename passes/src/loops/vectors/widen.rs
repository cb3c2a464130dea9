//! The vector form of each operation, and the ways into and out of a lane.

use pjuliac_ir::{BinaryOp, Builder, Cond, Lane, Op, Ty, UnaryOp, Value};

use super::Packing;

const LOW_HALF: i64 = u32::MAX as i64;

/// Any scalar that fits a lane, as an Int.
pub fn bits_of(builder: &mut Builder, value: Value) -> Value {
    match builder.func[value].ty {
        Ty::INT => value,
        Ty::FLOAT => builder.unary(UnaryOp::Reinterpret, value, Ty::INT),
        _ => builder.unary(UnaryOp::Retype, value, Ty::INT),
    }
}

fn union_bits(builder: &mut Builder, masks: &[Value]) -> Value {
    let union = masks[1..].iter().fold(masks[0], |union, &mask| builder.binary(BinaryOp::Or, union, mask));
    builder.emit(Op::LaneBits, &[union], Ty::INT)
}

impl Packing {
    pub fn ty(&self, scalar: Ty) -> Ty {
        match scalar {
            Ty::Void => Ty::Void,
            Ty::FLOAT => Ty::Vector(Lane::Float, self.lanes, self.bits),
            _ => Ty::Vector(Lane::Int, self.lanes, self.bits),
        }
    }

    /// A scalar as a lane holds it.
    pub fn as_lane(&self, builder: &mut Builder, value: Value) -> Value {
        match builder.func[value].ty {
            Ty::FLOAT => value,
            Ty::BOOL => {
                let number = bits_of(builder, value);
                builder.unary(UnaryOp::Neg, number, Ty::INT)
            }
            _ => bits_of(builder, value),
        }
    }

    /// The same as an Int.
    pub fn as_bits(&self, builder: &mut Builder, value: Value) -> Value {
        let lane = self.as_lane(builder, value);
        bits_of(builder, lane)
    }

    /// The scalar that `result` is in some lane, from an Int whose low bits are that lane's.
    pub fn restore(&self, builder: &mut Builder, result: Value, low_bits: Value) -> Value {
        let ty = builder.func[result].ty;
        let bits = match self.bits() {
            64 => low_bits,
            bits if self.unsigned_results.contains(result) => {
                builder.binary_with(BinaryOp::And, low_bits, (1 << bits) - 1)
            }
            bits => builder.unary(UnaryOp::SignExtend(bits as u8), low_bits, Ty::INT),
        };
        match ty {
            Ty::FLOAT => builder.unary(UnaryOp::Reinterpret, bits, ty),
            Ty::CHAR => builder.unary(UnaryOp::Retype, bits, ty),
            Ty::BOOL => builder.compare_with(Cond::Ne, bits, 0),
            _ => bits,
        }
    }

    /// The scalar that `result` is in one lane of its vector.
    pub fn extract(&self, builder: &mut Builder, result: Value, vector: Value, lane: u8) -> Value {
        if builder.func[result].ty == Ty::FLOAT {
            return builder.emit(Op::ExtractLane(lane), &[vector], Ty::FLOAT);
        }
        let low_bits = builder.emit(Op::ExtractLane(lane), &[vector], Ty::INT);
        self.restore(builder, result, low_bits)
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

    /// Whether any of some masks holds in any lane.
    pub fn any(&self, builder: &mut Builder, masks: &[Value]) -> Value {
        let bits = union_bits(builder, masks);
        builder.compare_with(Cond::Ne, bits, 0)
    }

    pub fn none(&self, builder: &mut Builder, masks: &[Value]) -> Value {
        let bits = union_bits(builder, masks);
        builder.compare_with(Cond::Eq, bits, 0)
    }

    /// How lanes must be compared, for the operands of `comparison` to be compared by `cond`.
    pub fn in_lanes(&self, comparison: Value, cond: Cond) -> Cond {
        if self.on_unsigned.contains(comparison) { cond.unsigned() } else { cond }
    }

    /// The vector form of `inst`. Its operands are vectors, but for the array and the first index of an access.
    pub fn widen(&self, builder: &mut Builder, inst: Value, args: &[Value]) -> Value {
        let scalar = builder.func[inst].clone();
        let ty = self.ty(scalar.ty);
        let is_flag = |builder: &Builder, place: usize| builder.func[scalar.args[place]].ty == Ty::BOOL;
        match scalar.op {
            Op::Unary(UnaryOp::Retype) if is_flag(builder, 0) != (scalar.ty == Ty::BOOL) => {
                builder.unary(UnaryOp::Neg, args[0], ty)
            }
            Op::Unary(UnaryOp::Retype) => args[0],
            Op::LoadElement if scalar.ty == Ty::BOOL => {
                let flags = builder.emit(scalar.op, args, ty);
                builder.unary(UnaryOp::Neg, flags, ty)
            }
            Op::StoreElement { .. } if is_flag(builder, 2) => {
                let flags = builder.unary(UnaryOp::Neg, args[2], self.ty(Ty::INT));
                builder.emit(scalar.op, &[args[0], args[1], flags], ty)
            }
            Op::Binary(op) if op.is_division() => self.divide(builder, op, args[0], args[1]),
            Op::Unary(UnaryOp::FloatToInt) => self.ints_of(builder, args[0]),
            Op::Unary(UnaryOp::IntToFloat) => self.floats_of(builder, args[0]),
            Op::Unary(UnaryOp::IntToSingle) if !self.is_narrow() => self.singles_of(builder, args[0]),
            Op::Unary(UnaryOp::Not) => self.binary_with(builder, BinaryOp::Xor, args[0], -1),
            // Subtracting one turns just the trailing zeros into ones.
            Op::Unary(UnaryOp::TrailingZeros) => {
                let less = self.binary_with(builder, BinaryOp::Add, args[0], -1);
                let flipped = self.binary_with(builder, BinaryOp::Xor, args[0], -1);
                let ones = builder.binary(BinaryOp::And, less, flipped);
                builder.unary(UnaryOp::PopCount, ones, ty)
            }
            Op::Unary(UnaryOp::SignExtend(bits)) if u32::from(bits) >= self.bits() => args[0],
            // Flipping the sign bit and subtracting it spreads it to the left.
            Op::Unary(UnaryOp::SignExtend(bits)) => {
                let low = self.binary_with(builder, BinaryOp::And, args[0], (1 << bits) - 1);
                let flipped = self.binary_with(builder, BinaryOp::Xor, low, 1 << (bits - 1));
                self.binary_with(builder, BinaryOp::Sub, flipped, 1 << (bits - 1))
            }
            Op::Binary(BinaryOp::And)
                if self.is_narrow() && builder.func.word(scalar.args[1]) == Some((1 << self.bits()) - 1) =>
            {
                args[0]
            }
            Op::Binary(BinaryOp::Shr) if self.on_unsigned.contains(inst) => {
                builder.binary(BinaryOp::ShrUnsigned, args[0], args[1])
            }
            Op::Binary(op @ (BinaryOp::MulHigh | BinaryOp::MulHighUnsigned)) => {
                let factor = builder.func.word(scalar.args[1]).expect("only a constant factor is widened");
                self.upper_product(builder, args[0], factor, op == BinaryOp::MulHigh)
            }
            Op::Compare(cond) => builder.emit(Op::Compare(self.in_lanes(inst, cond)), args, ty),
            Op::Select if builder.func.word(scalar.args[2]) == Some(0) => {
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
            (BinaryOp::And, LOW_HALF, LOW.to_bits() as i64),
            (BinaryOp::ShrUnsigned, 32, HIGH.to_bits() as i64 | SIGN),
        ];
        let [low, high] = halves.map(|(op, operand, pattern)| {
            let half = self.binary_with(builder, op, ints, operand);
            let bits = self.binary_with(builder, BinaryOp::Xor, half, pattern);
            builder.unary(UnaryOp::Reinterpret, bits, ty)
        });
        let excess = self.splat_float(builder, HIGH - i64::MIN as f64 + LOW);
        let high = builder.binary(BinaryOp::FloatSub, high, excess);
        builder.binary(BinaryOp::FloatAdd, high, low)
    }

    /// Going through a Float would round a large integer twice, so that is converted lane by lane.
    fn singles_of(&self, builder: &mut Builder, ints: Value) -> Value {
        self.lane_by_lane(builder, &[ints], Ty::FLOAT, |builder, int| {
            builder.emit(Op::Unary(UnaryOp::IntToSingle), int, Ty::FLOAT)
        })
    }

    /// The upper half of a product. Most numbers that are divided are one digit of 32 bits, and that is far quicker.
    fn upper_product(&self, builder: &mut Builder, x: Value, factor: i64, is_signed: bool) -> Value {
        use BinaryOp::{Add, And, Mul, ShrUnsigned, Sub};
        let of_one_digit = |builder: &mut Builder| {
            let digit = self.binary_with(builder, And, x, LOW_HALF);
            let low = self.binary_with(builder, Mul, digit, factor & LOW_HALF);
            let carry = self.binary_with(builder, ShrUnsigned, low, 32);
            let high = self.binary_with(builder, Mul, digit, factor >> 32 & LOW_HALF);
            let sum = builder.binary(Add, high, carry);
            let product = self.binary_with(builder, ShrUnsigned, sum, 32);
            if is_signed && factor < 0 { builder.binary(Sub, product, x) } else { product }
        };
        let are_long = self.exceed(builder, x, 32);
        self.either(builder, are_long, of_one_digit, |builder| {
            self.long_product(builder, x, factor, is_signed)
        })
    }

    /// The same by long multiplication.
    fn long_product(&self, builder: &mut Builder, x: Value, factor: i64, is_signed: bool) -> Value {
        use BinaryOp::{Add, And, Mul, ShrUnsigned, Sub};
        let x_low = self.binary_with(builder, And, x, LOW_HALF);
        let x_high = self.binary_with(builder, ShrUnsigned, x, 32);
        let (factor_low, factor_high) = (factor & LOW_HALF, factor >> 32 & LOW_HALF);
        let product_plus = |builder: &mut Builder, digit: Value, by: i64, addend: Value| {
            let product = self.binary_with(builder, Mul, digit, by);
            builder.binary(Add, product, addend)
        };
        let lowest = self.binary_with(builder, Mul, x_low, factor_low);
        let carry = self.binary_with(builder, ShrUnsigned, lowest, 32);
        let first_row = product_plus(builder, x_high, factor_low, carry);
        let middle = self.binary_with(builder, And, first_row, LOW_HALF);
        let second_row = product_plus(builder, x_low, factor_high, middle);
        let carries = [first_row, second_row].map(|row| self.binary_with(builder, ShrUnsigned, row, 32));
        let carry = builder.binary(Add, carries[0], carries[1]);
        let unsigned = product_plus(builder, x_high, factor_high, carry);
        if !is_signed {
            return unsigned;
        }
        // A negative number was read as 2^64 too large.
        let zero = self.splat_int(builder, 0);
        let is_negative = builder.emit(Op::Compare(Cond::Lt), &[x, zero], self.ty(Ty::INT));
        let excess = self.binary_with(builder, And, is_negative, factor);
        let product = builder.binary(Sub, unsigned, excess);
        if factor < 0 { builder.binary(Sub, product, x) } else { product }
    }
}
