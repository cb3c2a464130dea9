//! Powers of floats: by squaring for a small whole exponent, and otherwise as exp(y log x), with a
//! logarithm of about 68 bits.

use core::ops::RangeInclusive;

use super::exponential::exp_of_wide;
use super::fused::{fma, polynomial};
use super::logarithm::normal_bits;
use super::wide::{ROUNDER, Wide};

/// The exponents for which squaring is accurate enough.
const SQUARING_RANGE: RangeInclusive<i64> = -(1 << 12)..=3 << 13;

/// The bits of about 1/√2. A significand is taken from here to twice this, in 128 intervals.
const FIRST_INTERVAL: i64 = 0x3FE6_9555_0000_0000;

/// For each interval, about the inverse of its middle, and minus the logarithm of that. The inverse
/// has so few bits that a significand times it, less one, is exact.
static INTERVALS: [(f64, Wide); 128] = {
    let mut table = [(0.0, Wide::of(0.0)); 128];
    let mut index = 0;
    while index < table.len() {
        let middle = f64::from_bits(FIRST_INTERVAL as u64 + ((2 * index as u64 + 1) << 44));
        let shifter = ROUNDER / if middle < 1.0 { 128.0 } else { 256.0 };
        let inverse = 1.0 / middle + shifter - shifter;
        table[index] = (inverse, Wide::log(inverse).times(Wide::of(-1.0)).split_at(42));
        index += 1;
    }
    table
};

#[inline(always)]
fn wide_log<const HARDWARE: bool>(x: f64) -> Wide {
    const SERIES: [f64; 7] = [1.0 / 3.0, -1.0 / 4.0, 1.0 / 5.0, -1.0 / 6.0, 1.0 / 7.0, -1.0 / 8.0, 1.0 / 9.0];
    const LOG_OF_TWO: Wide = Wide::LN_2.split_at(42);
    let bits = normal_bits(x);
    let exponent = (bits - FIRST_INTERVAL) >> 52;
    let (inverse, entry) = INTERVALS[((bits - FIRST_INTERVAL) >> 45) as usize % 128];
    let rest = fma::<HARDWARE>(f64::from_bits((bits - (exponent << 52)) as u64), inverse, -1.0);
    let linear = Wide::ordered_sum(fma::<HARDWARE>(exponent as f64, LOG_OF_TWO.high, entry.high), rest);
    let square = Wide::product::<HARDWARE>(rest, -0.5 * rest);
    let sum = Wide::ordered_sum(linear.high, square.high);
    let errors =
        fma::<HARDWARE>(exponent as f64, LOG_OF_TWO.low, entry.low) + linear.low + square.low + sum.low;
    Wide {
        high: sum.high,
        low: fma::<HARDWARE>(rest * rest * rest, polynomial::<HARDWARE>(rest, &SERIES), errors),
    }
}

#[inline(always)]
fn pow_by_logarithm<const HARDWARE: bool>(base: f64, exponent: f64) -> f64 {
    if !(base > 0.0 && base.is_finite() && exponent.abs() < 1e300) {
        return libm::pow(base, exponent);
    }
    let log = wide_log::<HARDWARE>(base);
    let product = Wide::product::<HARDWARE>(log.high, exponent);
    exp_of_wide::<HARDWARE>(Wide::ordered_sum(product.high, fma::<HARDWARE>(log.low, exponent, product.low)))
}

pub fn float_pow<const HARDWARE: bool>(base: f64, exponent: f64) -> f64 {
    let whole = exponent as i64;
    if whole as f64 == exponent && whole != i64::MAX {
        float_pow_int::<HARDWARE>(base, whole)
    } else {
        pow_by_logarithm::<HARDWARE>(base, exponent)
    }
}

pub fn float_pow_int<const HARDWARE: bool>(base: f64, exponent: i64) -> f64 {
    if SQUARING_RANGE.contains(&exponent) {
        return pow_by_squaring::<HARDWARE>(base, exponent);
    }
    // Converting a huge exponent loses its parity, so the sign is settled apart.
    let magnitude = pow_by_logarithm::<HARDWARE>(base.abs(), exponent as f64);
    if exponent & 1 == 1 { magnitude.copysign(base) } else { magnitude }
}

/// Squares and multiplies, carrying each product's rounding error along.
#[inline(always)]
fn pow_by_squaring<const HARDWARE: bool>(base: f64, exponent: i64) -> f64 {
    match exponent {
        -2 => return (1.0 / base) * (1.0 / base),
        -1 => return 1.0 / base,
        0 => return 1.0,
        1 => return base,
        2 => return base * base,
        3 => return base * base * base,
        _ => {}
    }
    let cross_terms = |a: Wide, b: Wide| fma::<HARDWARE>(a.high, b.low, a.low * b.high);
    let times = |a: Wide, b: Wide| {
        let Wide { high, low } = Wide::product::<HARDWARE>(a.high, b.high);
        Wide { high, low: low + cross_terms(a, b) }
    };
    let mut square = Wide { high: base, low: -0.0 };
    if exponent < 0 {
        let high = 1.0 / base;
        square = Wide { high, low: fma::<HARDWARE>(-base, high, 1.0) * high };
    }
    let mut result = Wide::of(1.0);
    let mut remaining = exponent.unsigned_abs();
    while remaining > 1 {
        if remaining & 1 == 1 {
            result = times(result, square);
        }
        square = times(square, square);
        remaining >>= 1;
    }
    // Julia rounds the last product before correcting it, and its last digit shows that.
    let power = result.high * square.high;
    let correction = cross_terms(result, square);
    if correction.is_finite() && base != 0.0 { power + correction } else { power }
}

/// The remainder with the dividend's sign.
#[inline]
pub fn float_rem<const HARDWARE: bool>(dividend: f64, divisor: f64) -> f64 {
    let (size, modulus) = (dividend.abs(), divisor.abs());
    let quotient = size / modulus;
    if !(quotient < (1u64 << 52) as f64 && modulus.is_finite()) {
        return libm::fmod(dividend, divisor);
    }
    // Rounding can make the quotient one too large, but leaves the remainder exact.
    let rest = fma::<HARDWARE>(-(quotient as i64 as f64), modulus, size);
    (if rest < 0.0 { rest + modulus } else { rest }).copysign(dividend)
}

/// The correctly rounded root of the sum of squares, by one of Newton's steps on exact squares.
pub fn hypot<const HARDWARE: bool>(x: f64, y: f64) -> f64 {
    let (larger, smaller) = if x.abs() < y.abs() { (y.abs(), x.abs()) } else { (x.abs(), y.abs()) };
    if !(larger < 1e150 && smaller > 1e-140) {
        return libm::hypot(x, y);
    }
    let root = libm::sqrt(fma::<HARDWARE>(larger, larger, smaller * smaller));
    let whole = Wide::product::<HARDWARE>(root, root);
    let part = Wide::product::<HARDWARE>(larger, larger);
    let excess = fma::<HARDWARE>(-smaller, smaller, whole.high - part.high) + whole.low - part.low;
    root - excess / (2.0 * root)
}

/// By Kahan's method: 5 bits from dividing the exponent, 23 from a polynomial, then Halley's step.
pub fn cbrt<const HARDWARE: bool>(x: f64) -> f64 {
    const GUESS_BIAS: u64 = 715_094_163;
    if !x.is_normal() {
        return libm::cbrt(x);
    }
    let guess = f64::from_bits(((x.abs().to_bits() >> 32) / 3 + GUESS_BIAS) << 32).copysign(x);
    let ratio = (guess * guess) * (guess / x);
    let factor = polynomial::<HARDWARE>(ratio, &[1.87595182427177, -1.8849797954337717, 1.6214297201053545])
        + ratio * ratio * ratio * fma::<HARDWARE>(ratio, 0.14599619288661245, -0.758397934778766);
    // With so few bits, the square is exact.
    let root = f64::from_bits(((guess * factor).to_bits() + (1 << 31)) >> 30 << 30);
    let quotient = x / (root * root);
    fma::<HARDWARE>(root, (quotient - root) / (root + root + quotient), root)
}
