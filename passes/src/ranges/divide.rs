//! Division by a constant, without dividing.
//!
//! For a suitable `shift`, `x / d` is `x * m >> shift` with `m = ceil(2^shift / d)` (Granlund and
//! Montgomery). It is exact while the error that rounding `m` adds, `x * (m * d - 2^shift)`, stays
//! below `2^shift`. So the less range analysis allows for `x`, the shorter the sequence; and if `x`
//! cannot be negative, it needs no correction toward zero.

use pjuliac_ir::{BinaryOp, Builder, Cond, Function, Op, Ty, UnaryOp, Value};

use super::Interval;

/// What the division `inst` gives, from its divisor and the range of its dividend.
pub fn replace(builder: &mut Builder, inst: Value, divisor: i64, range: Interval) -> Value {
    use BinaryOp::{DivUnsigned, Rem, RemUnsigned};
    let (op, x) = (builder.func[inst].op, builder.func[inst].args[0]);
    let is_remainder = matches!(op, Op::Binary(Rem | RemUnsigned));
    if matches!(op, Op::Binary(DivUnsigned | RemUnsigned)) && (range.low < 0 || divisor < 0) {
        return unsigned(builder, x, divisor as u64, is_remainder);
    }
    if is_remainder {
        return remainder(builder, x, divisor.abs(), range);
    }
    let result = quotient(builder, x, divisor.abs(), range);
    if divisor < 0 { builder.unary(UnaryOp::Neg, result, Ty::INT) } else { result }
}

/// The divisor of `inst`, if it divides by a constant that is worth replacing.
pub fn constant_divisor(func: &Function, inst: Value) -> Option<i64> {
    let divisor = || func.word(func[inst].args[1]);
    match func[inst].op {
        Op::Binary(BinaryOp::Div | BinaryOp::Rem) => divisor().filter(|&d| d != i64::MIN && d.abs() > 1),
        Op::Binary(BinaryOp::DivUnsigned | BinaryOp::RemUnsigned) => divisor().filter(|&d| d as u64 > 1),
        _ => None,
    }
}

/// The quotient or the remainder of any 64 bits, read as unsigned.
fn unsigned(builder: &mut Builder, x: Value, divisor: u64, is_remainder: bool) -> Value {
    use BinaryOp::*;
    let shift = i64::from(divisor.ilog2());
    if divisor.is_power_of_two() {
        let (op, operand) = if is_remainder { (And, (divisor - 1) as i64) } else { (ShrUnsigned, shift) };
        return builder.binary_with(op, x, operand);
    }
    let (scale, wide) = (1u128 << (64 + shift), u128::from(divisor));
    let m = scale.div_ceil(wide);
    let upper = if m * wide - scale <= 1 << shift {
        builder.binary_with(MulHighUnsigned, x, m as i64)
    } else {
        // One more bit is exact, but makes the multiplier 65 bits long. Its top bit adds `x`.
        let m = 2 * (scale / wide) + (2 * (scale % wide)).div_ceil(wide);
        let partial = builder.binary_with(MulHighUnsigned, x, m as i64);
        let gap = builder.binary(Sub, x, partial);
        let half_gap = builder.binary_with(ShrUnsigned, gap, 1);
        builder.binary(Add, partial, half_gap)
    };
    let whole = builder.binary_with(ShrUnsigned, upper, shift);
    if !is_remainder {
        return whole;
    }
    let product = builder.binary_with(Mul, whole, divisor as i64);
    builder.binary(Sub, x, product)
}

fn remainder(builder: &mut Builder, x: Value, divisor: i64, range: Interval) -> Value {
    match range {
        Interval { low, high } if -divisor < low && high < divisor => x,
        Interval { low: 0.., .. } if divisor.count_ones() == 1 => {
            builder.binary_with(BinaryOp::And, x, divisor - 1)
        }
        _ if divisor > 2 && divisor.count_ones() == 1 => {
            let biased = builder.binary_with(BinaryOp::Add, x, divisor - 1);
            let is_negative = builder.compare_with(Cond::Lt, x, 0);
            let rounded = builder.select(is_negative, biased, x);
            let multiple = builder.binary_with(BinaryOp::And, rounded, -divisor);
            builder.binary(BinaryOp::Sub, x, multiple)
        }
        Interval { low: 0.., high } if high - divisor < divisor => {
            let reduced = builder.binary_with(BinaryOp::Add, x, -divisor);
            let is_over = builder.compare_with(Cond::Ge, x, divisor);
            builder.select(is_over, reduced, x)
        }
        _ => {
            let whole = quotient(builder, x, divisor, range);
            let product = builder.binary_with(BinaryOp::Mul, whole, divisor);
            builder.binary(BinaryOp::Sub, x, product)
        }
    }
}

/// The smallest shift from 64 up that is exact for dividends of this magnitude, and its multiplier.
fn multiplier(divisor: i64, magnitude: u64) -> (u32, u64) {
    let exact = |shift: u32| {
        let m = (1u128 << shift).div_ceil(divisor as u128);
        ((m * divisor as u128 - (1 << shift)) * u128::from(magnitude) < 1 << shift)
            .then_some((shift, m as u64))
    };
    (64..128).find_map(exact).expect("a shift of 63 more than the divisor's width is exact")
}

fn quotient(builder: &mut Builder, x: Value, divisor: i64, range: Interval) -> Value {
    use BinaryOp::*;
    let is_natural = range.low >= 0;
    if divisor.count_ones() == 1 {
        let shift = i64::from(divisor.trailing_zeros());
        if is_natural {
            return builder.binary_with(ShrUnsigned, x, shift);
        }
        // Adding `divisor - 1` to a negative dividend makes the shift round toward zero.
        let sign = if shift == 1 { x } else { builder.binary_with(Shr, x, 63) };
        let bias = builder.binary_with(ShrUnsigned, sign, 64 - shift);
        let biased = builder.binary(Add, x, bias);
        return builder.binary_with(Shr, biased, shift);
    }
    let magnitude = range.low.unsigned_abs().max(range.high.unsigned_abs());
    let (shift, m) = multiplier(divisor, magnitude);
    let mut upper = builder.binary_with(if is_natural { MulHighUnsigned } else { MulHigh }, x, m as i64);
    if !is_natural && (m as i64) < 0 {
        // The signed product took the multiplier as `m - 2^64`.
        upper = builder.binary(Add, upper, x);
    }
    let floor = builder.binary_with(Shr, upper, i64::from(shift - 64));
    if is_natural {
        return floor;
    }
    let sign = builder.binary_with(Shr, x, 63);
    builder.binary(Sub, floor, sign)
}

#[cfg(test)]
mod tests {
    use pjuliac_ir::{FunctionKind, eval};
    use rustc_hash::FxHashMap;

    use super::*;

    /// What the instructions that `build` emits give for `x`.
    fn outcome(x: i64, build: impl Fn(&mut Builder, Value) -> Value) -> i64 {
        let mut func = Function::new("test", FunctionKind::Source, &[Ty::INT], &[Ty::INT]);
        let param = func.params()[0];
        let result = build(&mut Builder::new(&mut func), param);
        let mut bits = FxHashMap::from_iter([(param, x as u64)]);
        for &inst in &func[func.entry].insts {
            let args: Vec<u64> = func[inst].args.iter().map(|arg| bits[arg]).collect();
            let value = match func[inst].op {
                Op::Const(constant) => constant.bits,
                Op::Select => args[2 - args[0] as usize],
                op => eval::apply(op, &args).unwrap(),
            };
            bits.insert(inst, value);
        }
        bits[&result] as i64
    }

    #[test]
    fn agrees_with_unsigned_division() {
        for divisor in (2..200).chain([641, 1_000_000_007, 10u64.pow(19), 1 << 63, (1 << 63) + 1, u64::MAX]) {
            let multiples = [0, divisor, 1 << 63, u64::MAX].map(|x| x - x % divisor);
            for x in multiples.into_iter().flat_map(|x| [x.wrapping_sub(1), x, x.wrapping_add(1)]) {
                for (is_remainder, expected) in [(false, x / divisor), (true, x % divisor)] {
                    let found = outcome(x as i64, |builder, x| unsigned(builder, x, divisor, is_remainder));
                    assert_eq!(found as u64, expected, "{x} by {divisor}");
                }
            }
        }
    }

    #[test]
    fn agrees_with_real_division_at_the_edges_of_each_range() {
        let divisors =
            (2..40).chain([641, 1 << 20, 1_000_000_007, (1 << 31) - 1, (1 << 62) + 1, 1 << 62, i64::MAX]);
        for divisor in divisors {
            for (low, high) in
                [(i64::MIN, i64::MAX), (0, i64::MAX), (0, 1 << 47), (-1 << 33, 1 << 33), (0, 45), (-3, 3)]
            {
                let range = Interval { low, high };
                let multiples = [low, high, 0].map(|end| end - end % divisor);
                let near = multiples
                    .into_iter()
                    .chain([low, high, divisor])
                    .flat_map(|x| [x.saturating_sub(1), x, x.saturating_add(1)]);
                for x in near.filter(|x| (low..=high).contains(x)) {
                    assert_eq!(
                        outcome(x, |builder, x| quotient(builder, x, divisor, range)),
                        x / divisor,
                        "{x} / {divisor}"
                    );
                    assert_eq!(
                        outcome(x, |builder, x| remainder(builder, x, divisor, range)),
                        x % divisor,
                        "{x} % {divisor}"
                    );
                }
            }
        }
    }
}
