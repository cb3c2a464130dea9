//! Arithmetic that takes more than one instruction, as Julia defines it.
//!
//! Generated code, the constant folder and the interpreter all call these functions, so they agree
//! to the bit. None checks its domain.

pub use libm::{
    acos, acosh, asin, asinh, atan, atan2, atanh, cbrt, ceil, cos, cosh, exp, exp2, exp10, expm1, floor, fma,
    hypot, log, log1p, log2, log10, sin, sinh, tan, tanh, trunc,
};

/// What [`compare_int_float`] gives for NaN.
pub const UNORDERED: i64 = 2;

/// Compares exactly: -1, 0 or 1 as `int` is less, equal or greater, or else [`UNORDERED`].
#[inline]
pub fn compare_int_float(int: i64, float: f64) -> i64 {
    const TWO_TO_THE_63: f64 = -(i64::MIN as f64);
    match (int as f64).partial_cmp(&float) {
        None => UNORDERED,
        // Rounding is monotonic, so it can only hide a difference, and then `float` is whole.
        Some(core::cmp::Ordering::Equal) if float == TWO_TO_THE_63 => -1,
        Some(core::cmp::Ordering::Equal) => int.cmp(&(float as i64)) as i64,
        Some(order) => order as i64,
    }
}

/// A wrapping power. A negative exponent gives the right answer for the bases 1 and -1.
#[inline]
pub fn int_pow(mut base: i64, exponent: i64) -> i64 {
    let mut remaining = exponent.unsigned_abs();
    let mut result: i64 = 1;
    while remaining != 0 {
        result = result.wrapping_mul(if remaining & 1 == 1 { base } else { 1 });
        base = base.wrapping_mul(base);
        remaining >>= 1;
    }
    result
}

pub fn float_pow(base: f64, exponent: f64) -> f64 {
    let whole = exponent as i64;
    if whole as f64 == exponent && SQUARING_RANGE.contains(&whole) {
        pow_by_squaring(base, whole)
    } else if exponent == 0.5 && base > 0.0 {
        libm::sqrt(base)
    } else {
        libm::pow(base, exponent)
    }
}

pub fn float_pow_int(base: f64, exponent: i64) -> f64 {
    if SQUARING_RANGE.contains(&exponent) {
        return pow_by_squaring(base, exponent);
    }
    // Converting a huge exponent loses its parity, so the sign is settled apart.
    let magnitude = libm::pow(base.abs(), exponent as f64);
    if exponent & 1 == 1 { magnitude.copysign(base) } else { magnitude }
}

/// The exponents for which squaring is accurate enough.
const SQUARING_RANGE: core::ops::RangeInclusive<i64> = -(1 << 12)..=3 << 13;

/// Squares and multiplies, carrying each product's rounding error along.
fn pow_by_squaring(base: f64, exponent: i64) -> f64 {
    match exponent {
        -2 => return (1.0 / base) * (1.0 / base),
        -1 => return 1.0 / base,
        0 => return 1.0,
        1 => return base,
        2 => return base * base,
        3 => return base * base * base,
        _ => {}
    }
    let mut square = Compensated { high: base, low: 0.0 };
    if exponent < 0 {
        let high = 1.0 / base;
        let product = Compensated::product(base, high);
        square = Compensated { high, low: ((1.0 - product.high) - product.low) * high };
    }
    let mut result = Compensated { high: 1.0, low: 0.0 };
    let mut remaining = exponent.unsigned_abs();
    while remaining > 1 {
        if remaining & 1 == 1 {
            result = result.times(square);
        }
        square = square.times(square);
        remaining >>= 1;
    }
    // Julia rounds the last product before correcting it, and its last digit shows that.
    let power = result.high * square.high + result.cross_terms(square);
    // The error terms are meaningless near overflow and underflow.
    if (1e-290..1e290).contains(&power.abs()) { power } else { libm::pow(base, exponent as f64) }
}

/// A number held as a float and a much smaller correction.
#[derive(Clone, Copy)]
struct Compensated {
    high: f64,
    low: f64,
}

impl Compensated {
    /// Dekker's exact product, which needs no fused multiply-add.
    fn product(a: f64, b: f64) -> Compensated {
        let split = |x: f64| {
            let scaled = x * f64::from((1 << 27) + 1);
            let high = scaled - (scaled - x);
            (high, x - high)
        };
        let ((a_high, a_low), (b_high, b_low)) = (split(a), split(b));
        let high = a * b;
        Compensated {
            high,
            low: ((a_high * b_high - high) + a_high * b_low + a_low * b_high) + a_low * b_low,
        }
    }

    fn times(self, other: Compensated) -> Compensated {
        let Compensated { high, low } = Compensated::product(self.high, other.high);
        Compensated { high, low: low + self.cross_terms(other) }
    }

    /// What the two corrections add to a product.
    fn cross_terms(self, other: Compensated) -> f64 {
        self.high * other.low + self.low * other.high
    }
}

/// The remainder with the dividend's sign.
#[inline]
pub fn float_rem(dividend: f64, divisor: f64) -> f64 {
    libm::fmod(dividend, divisor)
}

/// Rounds to the nearest whole number, and a tie to the even one.
#[inline]
pub fn round(x: f64) -> f64 {
    const FIRST_WITHOUT_FRACTION: f64 = (1u64 << 52) as f64;
    if x.abs() < FIRST_WITHOUT_FRACTION {
        (x.abs() + FIRST_WITHOUT_FRACTION - FIRST_WITHOUT_FRACTION).copysign(x)
    } else {
        x
    }
}

/// NaN if either is; -0.0 is less than 0.0.
#[inline]
pub fn float_min(a: f64, b: f64) -> f64 {
    if a.is_nan() || (!b.is_nan() && a.total_cmp(&b).is_le()) { a } else { b }
}

/// NaN if either is; 0.0 is greater than -0.0.
#[inline]
pub fn float_max(a: f64, b: f64) -> f64 {
    if a.is_nan() || (!b.is_nan() && a.total_cmp(&b).is_ge()) { a } else { b }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comparison_is_exact_beyond_53_bits() {
        let big = 1i64 << 53;
        assert_eq!(compare_int_float(big + 1, big as f64), 1);
        assert_eq!(compare_int_float(big, big as f64), 0);
        assert_eq!(compare_int_float(i64::MAX, i64::MAX as f64), -1);
        assert_eq!(compare_int_float(i64::MIN, i64::MIN as f64), 0);
        assert_eq!(compare_int_float(0, -0.0), 0);
        assert_eq!(compare_int_float(0, f64::NAN), UNORDERED);
    }

    #[test]
    fn integer_powers_wrap() {
        assert_eq!([int_pow(3, 41), int_pow(0, 0), int_pow(2, 64)], [3i64.wrapping_pow(41), 1, 0]);
        assert_eq!([int_pow(-1, -3), int_pow(-1, i64::MIN), int_pow(1, -7)], [-1, 1, 1]);
    }

    #[test]
    fn float_powers_keep_signs_and_extremes() {
        assert_eq!(float_pow_int(1.1, 10), 2.5937424601000023);
        assert_eq!(float_pow_int(1.1, 77), 1538.9933993880381);
        assert_eq!(float_pow_int(3.0, -3), 0.03703703703703704);
        assert_eq!(float_pow_int(-1.0, i64::MAX), -1.0);
        assert_eq!(float_pow_int(2.0, -1074), 5.0e-324);
        assert_eq!(float_pow_int(-0.0, -5), f64::NEG_INFINITY);
        assert_eq!(float_pow(2.0, 0.5), core::f64::consts::SQRT_2);
    }

    #[test]
    fn rounding_and_extrema_follow_julia() {
        assert_eq!([round(0.5), round(1.5), round(2.5), round(-3.5)], [0.0, 2.0, 2.0, -4.0]);
        assert!(round(-0.2).is_sign_negative() && float_min(0.0, -0.0).is_sign_negative());
        assert!(float_max(-0.0, 0.0).is_sign_positive());
        assert!(float_min(1.0, f64::NAN).is_nan() && float_max(-f64::NAN, 1.0).is_nan());
    }
}
