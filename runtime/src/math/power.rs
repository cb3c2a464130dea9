//! Powers of floats: by squaring for a small whole exponent, and otherwise as exp(y log x), with a
//! logarithm of about 68 bits.

use core::ops::{Range, RangeInclusive};

use super::exponential::{exp_of_four_wide, exp_of_wide};
use super::four::Four;
use super::fused::fma;
use super::logarithm::{are_normal_and_positive, normal_bits};
use super::real::Real;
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
fn wide_log<const HARDWARE: bool, R: Real>(bits: R::Bits) -> Wide<R> {
    const SERIES: [f64; 7] = [1.0 / 3.0, -1.0 / 4.0, 1.0 / 5.0, -1.0 / 6.0, 1.0 / 7.0, -1.0 / 8.0, 1.0 / 9.0];
    const LOG_OF_TWO: Wide = Wide::LN_2.split_at(42);
    let exponent = (bits - R::int(FIRST_INTERVAL)) >> 52;
    let index = (bits - R::int(FIRST_INTERVAL)) >> 45;
    let inverse = R::look_up(index, |index| INTERVALS[index % 128].0);
    let high = R::look_up(index, |index| INTERVALS[index % 128].1.high);
    let low = R::look_up(index, |index| INTERVALS[index % 128].1.low);
    let rest = R::fma::<HARDWARE>(R::with_bits(bits - (exponent << 52)), inverse, -1.0);
    let linear = Wide::sum(R::fma::<HARDWARE>(R::of_small(exponent), LOG_OF_TWO.high, high), rest);
    let square = Wide::product::<HARDWARE>(rest, rest * -0.5);
    let sum = Wide::sum(linear.high, square.high);
    let errors =
        R::fma::<HARDWARE>(R::of_small(exponent), LOG_OF_TWO.low, low) + linear.low + square.low + sum.low;
    Wide {
        high: sum.high,
        low: R::fma::<HARDWARE>(rest * rest * rest, rest.polynomial::<HARDWARE>(&SERIES), errors),
    }
}

/// The logarithm of a power, from the [`normal_bits`] of its base.
#[inline(always)]
fn log_of_power<const HARDWARE: bool, R: Real>(bits: R::Bits, exponent: R) -> Wide<R> {
    let log = wide_log::<HARDWARE, R>(bits);
    let product = Wide::product::<HARDWARE>(log.high, exponent);
    Wide::sum(product.high, R::fma::<HARDWARE>(log.low, exponent, product.low))
}

#[inline(always)]
fn pow_by_logarithm<const HARDWARE: bool>(base: f64, exponent: f64) -> f64 {
    if !(base > 0.0 && base.is_finite() && exponent.abs() < 1e300) {
        return libm::pow(base, exponent);
    }
    exp_of_wide::<HARDWARE>(log_of_power::<HARDWARE, _>(normal_bits(base), exponent))
}

#[inline(always)]
pub fn pow_of_four(base: Four, exponent: Four) -> Option<Four> {
    let has_fraction = exponent.magnitude().below(1e15) & exponent.differs(exponent + ROUNDER - ROUNDER);
    if are_normal_and_positive(base) && has_fraction.all() {
        return exp_of_four_wide(log_of_power::<true, _>(base.bits(), exponent));
    }
    let [first, ..] = exponent.lanes();
    let is_one_integer = !exponent.differs(first as i32 as f64).any();
    if is_one_integer { four_by_squaring(base, first as i64) } else { None }
}

/// The exponents are the bits of integers.
#[inline(always)]
pub fn whole_pow_of_four(base: Four, exponent: Four) -> Option<Four> {
    let [first, others @ ..] = exponent.lanes();
    let is_one_integer = others.iter().all(|other| other.bits() == first.bits());
    if is_one_integer { four_by_squaring(base, first.bits().0) } else { None }
}

#[inline(always)]
fn four_by_squaring(base: Four, exponent: i64) -> Option<Four> {
    if !SQUARING_RANGE.contains(&exponent) {
        return None;
    }
    let power = pow_by_squaring::<true, _>(base, exponent);
    let is_corrected = power.low.magnitude().at_most(f64::MAX) & base.differs(0.0);
    Some(is_corrected.pick(power.rounded(), power.high))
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
        let power = pow_by_squaring::<HARDWARE, _>(base, exponent);
        return if power.low.is_finite() && base != 0.0 { power.rounded() } else { power.high };
    }
    // Converting a huge exponent loses its parity, so the sign is settled apart.
    let magnitude = pow_by_logarithm::<HARDWARE>(base.abs(), exponent as f64);
    if exponent & 1 == 1 { magnitude.copysign(base) } else { magnitude }
}

#[inline(always)]
fn cross_terms<const HARDWARE: bool, R: Real>(a: Wide<R>, b: Wide<R>) -> R {
    R::fma::<HARDWARE>(a.high, b.low, a.low * b.high)
}

#[inline(always)]
fn times<const HARDWARE: bool, R: Real>(a: Wide<R>, b: Wide<R>) -> Wide<R> {
    let Wide { high, low } = Wide::product::<HARDWARE>(a.high, b.high);
    Wide { high, low: low + cross_terms::<HARDWARE, _>(a, b) }
}

/// Squares and multiplies, carrying each product's rounding error along. The last correction may not be finite.
#[inline(always)]
fn pow_by_squaring<const HARDWARE: bool, R: Real>(base: R, exponent: i64) -> Wide<R> {
    let one = R::from(1.0);
    let uncorrected = R::from(f64::NAN);
    match exponent {
        -2 => return Wide { high: (one / base) * (one / base), low: uncorrected },
        -1 => return Wide { high: one / base, low: uncorrected },
        0 => return Wide { high: one, low: uncorrected },
        1 => return Wide { high: base, low: uncorrected },
        2 => return Wide { high: base * base, low: uncorrected },
        3 => return Wide { high: base * base * base, low: uncorrected },
        _ => {}
    }
    let mut square = Wide { high: base, low: R::from(-0.0) };
    if exponent < 0 {
        let high = one / base;
        square = Wide { high, low: R::fma::<HARDWARE>(-base, high, 1.0) * high };
    }
    let mut result = Wide { high: one, low: R::from(0.0) };
    let mut remaining = exponent.unsigned_abs();
    while remaining > 1 {
        if remaining & 1 == 1 {
            result = times::<HARDWARE, _>(result, square);
        }
        square = times::<HARDWARE, _>(square, square);
        remaining >>= 1;
    }
    // Julia rounds the last product before correcting it, and its last digit shows that.
    Wide { high: result.high * square.high, low: cross_terms::<HARDWARE, _>(result, square) }
}

/// From here on, floats have no fraction.
const WHOLE: f64 = (1u64 << 52) as f64;

/// Rounding can make the quotient one too large, and so this negative, but leaves it exact.
#[inline(always)]
fn nearest_rest<const HARDWARE: bool, R: Real>(size: R, modulus: R) -> R {
    R::fma::<HARDWARE>(R::from(WHOLE) - (size / modulus + WHOLE), modulus, size)
}

/// The remainder with the dividend's sign.
#[inline]
pub fn float_rem<const HARDWARE: bool>(dividend: f64, divisor: f64) -> f64 {
    let (size, modulus) = (dividend.abs(), divisor.abs());
    if !(size / modulus < WHOLE && modulus.is_finite()) {
        return libm::fmod(dividend, divisor);
    }
    let rest = nearest_rest::<HARDWARE, _>(size, modulus);
    (if rest < 0.0 { rest + modulus } else { rest }).copysign(dividend)
}

#[inline(always)]
pub fn rem_of_four(dividend: Four, divisor: Four) -> Option<Four> {
    let (size, modulus) = (dividend.magnitude(), divisor.magnitude());
    let rest = nearest_rest::<true, _>(size, modulus);
    let are_usual = (size / modulus).below(WHOLE) & modulus.at_most(f64::MAX);
    are_usual.all().then_some(rest.below(0.0).pick(rest + modulus, rest).with_sign_of(dividend))
}

/// Between these, a square is exact in two floats.
const SQUARABLE: Range<f64> = 1e-140..1e150;

/// The correctly rounded root of the sum of squares, by one of Newton's steps on exact squares.
#[inline(always)]
fn root_of_squares<const HARDWARE: bool, R: Real>(larger: R, smaller: R) -> R {
    let root = R::fma::<HARDWARE>(larger, larger, smaller * smaller).root();
    let whole = Wide::product::<HARDWARE>(root, root);
    let part = Wide::product::<HARDWARE>(larger, larger);
    let excess = R::fma::<HARDWARE>(-smaller, smaller, whole.high - part.high) + whole.low - part.low;
    root - excess / (root * 2.0)
}

pub fn hypot<const HARDWARE: bool>(x: f64, y: f64) -> f64 {
    let (larger, smaller) = if x.abs() < y.abs() { (y.abs(), x.abs()) } else { (x.abs(), y.abs()) };
    if larger < SQUARABLE.end && smaller > SQUARABLE.start {
        return root_of_squares::<HARDWARE, _>(larger, smaller);
    }
    if x.is_infinite() || y.is_infinite() {
        return f64::INFINITY;
    }
    // So small a side does not show in the result.
    if smaller <= larger * 1e-9 {
        return larger;
    }
    let scale = f64::from_bits(if larger > 1.0 { 1023 - 600 } else { 1023 + 600 } << 52);
    root_of_squares::<HARDWARE, _>(larger * scale, smaller * scale) / scale
}

/// A side of zero is usual too.
#[inline(always)]
pub fn hypot_of_four(x: Four, y: Four) -> Option<Four> {
    let (x, y) = (x.magnitude(), y.magnitude());
    let (larger, smaller) = (x.below(y).pick(y, x), x.below(y).pick(x, y));
    let is_flat = smaller.at_most(0.0) & larger.at_most(f64::MAX);
    let is_squarable = larger.below(SQUARABLE.end) & Four::from(SQUARABLE.start).below(smaller);
    (is_squarable | is_flat)
        .all()
        .then_some(is_flat.pick(larger, root_of_squares::<true, _>(larger, smaller)))
}

/// By Kahan's method: 5 bits from dividing the exponent, 23 from a polynomial, then Halley's step.
pub fn cbrt<const HARDWARE: bool>(x: f64) -> f64 {
    const GUESS_BIAS: u64 = 715_094_163;
    if !x.is_normal() {
        return libm::cbrt(x);
    }
    let guess = f64::from_bits(((x.abs().to_bits() >> 32) / 3 + GUESS_BIAS) << 32).copysign(x);
    let ratio = (guess * guess) * (guess / x);
    let factor = ratio.polynomial::<HARDWARE>(&[1.87595182427177, -1.8849797954337717, 1.6214297201053545])
        + ratio * ratio * ratio * fma::<HARDWARE>(ratio, 0.14599619288661245, -0.758397934778766);
    // With so few bits, the square is exact.
    let root = f64::from_bits(((guess * factor).to_bits() + (1 << 31)) >> 30 << 30);
    let quotient = x / (root * root);
    fma::<HARDWARE>(root, (quotient - root) / (root + root + quotient), root)
}
