//! The operations whose vector form is quick only for usual numbers, and goes lane by lane for any others.
//!
//! A lane that does not matter may hold anything. So it is given a usual number first, and nothing here can fault.

use pjuliac_ir::{Args, BinaryOp, Builder, Cond, Constant, Edge, Op, RuntimeFn, Ty, UnaryOp, Value};

use super::{Cost, Packing};

/// Added to a whole float below 2^51, this leaves the integer in its low bits.
const SHIFTER: f64 = (3u64 << 51) as f64;

pub fn is_partial(op: Op) -> bool {
    match op {
        Op::Binary(op) => op.is_division(),
        Op::Runtime(function) => function.on_lanes().is_some(),
        _ => op == Op::Unary(UnaryOp::FloatToInt),
    }
}

/// Whether an operation on floats takes so long that a branch around it pays.
pub fn is_worth_skipping(op: Op) -> bool {
    matches!(op, Op::Runtime(_) | Op::Unary(UnaryOp::Sqrt) | Op::Binary(BinaryOp::FloatDiv))
        && Cost::of(op).vector >= 50
}

/// Whether an operation's vector form is more than a straight run of instructions.
pub fn needs_branch(op: Op) -> bool {
    is_partial(op) || matches!(op, Op::Binary(BinaryOp::MulHigh | BinaryOp::MulHighUnsigned))
}

impl Packing {
    /// [`Packing::widen`] on several vectors, each with its operands and the mask of the lanes that matter.
    /// A slow operation on floats is skipped if none does.
    pub fn widen_where(
        &self,
        builder: &mut Builder,
        inst: Value,
        operands: &[Args],
        masks: &[Value],
    ) -> Args {
        let op = builder.func[inst].op;
        let join = is_worth_skipping(op).then(|| {
            let is_wanted = self.any(builder, masks);
            let [wanted, join] = [(); 2].map(|()| builder.func.add_block());
            let unchanged: Args = operands.iter().map(|args| args[0]).collect();
            builder.branch(is_wanted, wanted, Edge::new(join, &unchanged));
            builder.block = wanted;
            join
        });
        let mut results = Args::new();
        for (args, &mask) in operands.iter().zip(masks) {
            let mut args = args.clone();
            for arg in args.iter_mut().filter(|_| is_partial(op)) {
                *arg = self.usual_outside(builder, *arg, mask);
            }
            results.push(self.widen(builder, inst, &args));
        }
        let Some(join) = join else { return results };
        builder.jump(join, &results);
        builder.block = join;
        builder.func.add_params_like(join, &results)
    }

    /// Puts a usual number in the lanes that do not matter, unless all have the same.
    fn usual_outside(&self, builder: &mut Builder, vector: Value, mask: Value) -> Value {
        if builder.func[vector].op == Op::Splat {
            return vector;
        }
        let is_float = builder.func[vector].ty == self.ty(Ty::FLOAT);
        let usual = if is_float { self.splat_float(builder, 0.5) } else { self.splat_int(builder, 1) };
        builder.select(mask, vector, usual)
    }

    pub(super) fn splat_float(&self, builder: &mut Builder, number: f64) -> Value {
        let number = builder.constant(Constant::float(number));
        self.splat(builder, number)
    }

    /// Integers below 2^51 are exact as floats, and their quotient never rounds up to a whole number.
    pub(super) fn divide(&self, builder: &mut Builder, op: BinaryOp, x: Value, y: Value) -> Value {
        let both = builder.binary(BinaryOp::Or, x, y);
        let are_unusual = self.exceed(builder, both, 51);
        let by_floats = |builder: &mut Builder| {
            let [x, y] = [x, y].map(|ints| self.floats_of_small(builder, ints));
            let ratio = builder.binary(BinaryOp::FloatDiv, x, y);
            let mut result = builder.emit(Op::Runtime(RuntimeFn::Trunc), &[ratio], self.ty(Ty::FLOAT));
            if matches!(op, BinaryOp::Rem | BinaryOp::RemUnsigned) {
                let multiple = builder.binary(BinaryOp::FloatMul, result, y);
                result = builder.binary(BinaryOp::FloatSub, x, multiple);
            }
            self.ints_of_small(builder, result)
        };
        self.either(builder, are_unusual, by_floats, |builder| {
            builder.func[builder.block].cold = true;
            self.lane_by_lane(builder, &[x, y], Ty::INT, |builder, pair| safe_division(builder, op, pair))
        })
    }

    pub(super) fn ints_of(&self, builder: &mut Builder, floats: Value) -> Value {
        let ty = self.ty(Ty::FLOAT);
        let sizes = builder.unary(UnaryOp::FloatAbs, floats, ty);
        let limit = self.splat_float(builder, (1u64 << 51) as f64);
        let are_small = builder.emit(Op::FloatCompare(Cond::Lt), &[sizes, limit], self.ty(Ty::INT));
        let are_unusual = self.binary_with(builder, BinaryOp::Xor, are_small, -1);
        let by_shifting = |builder: &mut Builder| {
            let whole = builder.emit(Op::Runtime(RuntimeFn::Trunc), &[floats], ty);
            self.ints_of_small(builder, whole)
        };
        self.either(builder, are_unusual, by_shifting, |builder| {
            builder.func[builder.block].cold = true;
            self.lane_by_lane(builder, &[floats], Ty::INT, |builder, float| {
                builder.emit(Op::Unary(UnaryOp::FloatToInt), float, Ty::INT)
            })
        })
    }

    fn floats_of_small(&self, builder: &mut Builder, ints: Value) -> Value {
        let bits = self.binary_with(builder, BinaryOp::Add, ints, SHIFTER.to_bits() as i64);
        let shifted = builder.unary(UnaryOp::Reinterpret, bits, self.ty(Ty::FLOAT));
        let shifter = self.splat_float(builder, SHIFTER);
        builder.binary(BinaryOp::FloatSub, shifted, shifter)
    }

    fn ints_of_small(&self, builder: &mut Builder, floats: Value) -> Value {
        let shifter = self.splat_float(builder, SHIFTER);
        let shifted = builder.binary(BinaryOp::FloatAdd, floats, shifter);
        let bits = builder.unary(UnaryOp::Reinterpret, shifted, self.ty(Ty::INT));
        self.binary_with(builder, BinaryOp::Sub, bits, SHIFTER.to_bits() as i64)
    }

    /// The lanes that need more than so many bits, without a sign.
    pub(super) fn exceed(&self, builder: &mut Builder, ints: Value, bits: i64) -> Value {
        let excess = self.binary_with(builder, BinaryOp::ShrUnsigned, ints, bits);
        let zero = self.splat_int(builder, 0);
        builder.emit(Op::Compare(Cond::Gt), &[excess, zero], self.ty(Ty::INT))
    }

    /// The Ints that `quick` gives, unless the mask holds in some lane.
    pub(super) fn either(
        &self,
        builder: &mut Builder,
        mask: Value,
        quick: impl FnOnce(&mut Builder) -> Value,
        slow: impl FnOnce(&mut Builder) -> Value,
    ) -> Value {
        let is_unusual = self.any(builder, &[mask]);
        let (usual, join) = (builder.fork(is_unusual), builder.func.add_block());
        let results = slow(builder);
        builder.jump(join, &[results]);
        builder.block = usual;
        let results = quick(builder);
        builder.jump(join, &[results]);
        builder.block = join;
        builder.func.add_param(join, self.ty(Ty::INT))
    }

    /// The vector of what `compute` gives, a scalar of `ty`, for the operands in each lane.
    pub(super) fn lane_by_lane(
        &self,
        builder: &mut Builder,
        operands: &[Value],
        ty: Ty,
        compute: impl Fn(&mut Builder, &[Value]) -> Value,
    ) -> Value {
        let mut results = Args::new();
        for lane in 0..self.lanes {
            let extract = |&vector: &Value| {
                builder.emit(Op::ExtractLane(lane), &[vector], builder.func[vector].ty.scalar())
            };
            let scalars: Args = operands.iter().map(extract).collect();
            results.push(compute(builder, &scalars));
        }
        builder.emit(Op::FromLanes, &results, self.ty(ty))
    }
}

/// Divides by 1 instead of faulting, which only a lane that does not matter would.
pub fn safe_division(builder: &mut Builder, op: BinaryOp, operands: &[Value]) -> Value {
    let (x, y) = (operands[0], operands[1]);
    let mut faults = builder.compare_with(Cond::Eq, y, 0);
    if matches!(op, BinaryOp::Div | BinaryOp::Rem) {
        let is_least = builder.compare_with(Cond::Eq, x, i64::MIN);
        let negates = builder.compare_with(Cond::Eq, y, -1);
        let overflows = builder.binary(BinaryOp::And, is_least, negates);
        faults = builder.binary(BinaryOp::Or, faults, overflows);
    }
    let one = builder.int(1);
    let divisor = builder.select(faults, one, y);
    builder.binary(op, x, divisor)
}
