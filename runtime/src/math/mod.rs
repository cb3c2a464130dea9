//! Arithmetic that takes more than one instruction, as Julia defines it.
//!
//! Generated code, the constant folder and the interpreter all call these functions, so they agree
//! to the bit. None checks its domain.

mod exponential;
mod four;
mod fused;
pub mod lanes;
mod logarithm;
mod power;
mod real;
mod trigonometry;
mod wide;

pub use libm::{acos, atan, atan2, ceil, floor, trunc};

fused::dispatched! {
    fused::fma(a: f64, b: f64, c: f64);
    exponential::exp(x: f64);
    exponential::exp2(x: f64);
    exponential::exp10(x: f64);
    exponential::expm1(x: f64);
    exponential::sinh(x: f64);
    exponential::cosh(x: f64);
    exponential::tanh(x: f64);
    logarithm::log(x: f64);
    logarithm::log2(x: f64);
    logarithm::log10(x: f64);
    logarithm::log1p(x: f64);
    logarithm::asinh(x: f64);
    logarithm::acosh(x: f64);
    logarithm::atanh(x: f64);
    trigonometry::sin(x: f64);
    trigonometry::cos(x: f64);
    trigonometry::tan(x: f64);
    trigonometry::asin(x: f64);
    power::float_pow(base: f64, exponent: f64);
    power::float_pow_int(base: f64, exponent: i64);
    power::float_rem(dividend: f64, divisor: f64);
    power::hypot(x: f64, y: f64);
    power::cbrt(x: f64);
}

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

/// The quotient of a number of two words. If that would not fit in one word, all its bits are set,
/// so that a call is safe to make early.
#[inline]
pub fn divide_words(high: u64, low: u64, divisor: u64) -> u64 {
    if high >= divisor {
        return u64::MAX;
    }
    let quotient;
    // SAFETY: the quotient fits, so the instruction cannot fault.
    unsafe {
        core::arch::asm!("div {}", in(reg) divisor, inout("rax") low => quotient, inout("rdx") high => _, options(pure, nomem, nostack));
    }
    quotient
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
    fn well_known_values_are_exact() {
        use core::f64::consts::{E, PI};
        assert_eq!(
            [exp(1.0), exp(0.0), exp2(-1074.0), exp(710.0), exp(-1e9)],
            [E, 1.0, 5e-324, f64::INFINITY, 0.0]
        );
        assert_eq!([log(E), log2(5e-324), log10(1000.0), log(0.0)], [1.0, -1074.0, 3.0, f64::NEG_INFINITY]);
        assert_eq!([sin(PI), cos(PI), tan(PI / 4.0)], [1.2246467991473532e-16, -1.0, 0.9999999999999999]);
        assert_eq!([float_rem(1.0, 0.1), hypot(3.0, 4.0)], [0.09999999999999995, 5.0]);
    }

    #[test]
    fn software_gives_the_same_bits_and_is_close_to_the_library() {
        type Function = fn(f64) -> f64;
        let functions: [[Function; 3]; 7] = [
            [exp, exponential::exp::<false>, libm::exp],
            [expm1, exponential::expm1::<false>, libm::expm1],
            [log, logarithm::log::<false>, libm::log],
            [log1p, logarithm::log1p::<false>, libm::log1p],
            [sin, trigonometry::sin::<false>, libm::sin],
            [tan, trigonometry::tan::<false>, libm::tan],
            [|x| float_pow(x, 7.3), |x| power::float_pow::<false>(x, 7.3), |x| libm::pow(x, 7.3)],
        ];
        for x in (-3000..3000).map(|step| libm::pow(1.007, step.into())) {
            for [chosen, software, library] in functions {
                assert_eq!(chosen(x), software(x), "{x}");
                assert!(chosen(x).to_bits().abs_diff(library(x).to_bits()) <= 1, "{x}");
            }
        }
    }

    #[test]
    fn rounding_and_extrema_follow_julia() {
        assert_eq!([round(0.5), round(1.5), round(2.5), round(-3.5)], [0.0, 2.0, 2.0, -4.0]);
        assert!(round(-0.2).is_sign_negative() && float_min(0.0, -0.0).is_sign_negative());
        assert!(float_max(-0.0, 0.0).is_sign_positive());
        assert!(float_min(1.0, f64::NAN).is_nan() && float_max(-f64::NAN, 1.0).is_nan());
    }
}
