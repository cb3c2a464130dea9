//! Logarithms and the inverse hyperbolic functions.
//!
//! By Tang's method, x is 2^n times a number near some 1 + j/128, whose logarithm is in a table.
//! The coefficients and the limits are the ones that Julia uses, so that the last bit is too.

use core::f64::consts::{LN_2, LOG2_E, LOG10_E};
use core::num::Wrapping;
use core::ops::Range;

use super::four::{Four, Mask};
use super::real::Real;
use super::wide::{ROUNDER, Wide};

/// The logarithm of 1 + j/128.
static LOGARITHMS: [Wide; 129] = {
    let mut table = [Wide::of(0.0); 129];
    let mut index = 0;
    while index < table.len() {
        table[index] = Wide::log(1.0 + index as f64 / 128.0).split_at(39);
        index += 1;
    }
    table
};

/// From e^(-1/16) to e^(1/16), where the table's entries would cancel.
const NEAR_ONE: Range<f64> = 0.9394130628134758..1.0644944589178595;

#[inline(always)]
fn is_near_one(x: f64) -> bool {
    // On bits this is one branch, which is seldom taken; on floats it would be two, hard to predict.
    (NEAR_ONE.start.to_bits()..NEAR_ONE.end.to_bits()).contains(&x.to_bits())
}

const HUGE: f64 = (1 << 28) as f64;

/// A positive, finite number's bits, with an exponent that is below zero for a subnormal one.
#[inline(always)]
pub fn normal_bits(x: f64) -> Wrapping<i64> {
    if x >= f64::MIN_POSITIVE {
        return x.bits();
    }
    core::hint::cold_path();
    (x * (1u64 << 54) as f64).bits() - Wrapping(54 << 52)
}

/// The logarithm of 1 + f, which is near 1.
#[inline(always)]
fn log_near_one<const HARDWARE: bool, R: Real>(f: R) -> Wide<R> {
    const SERIES: [f64; 4] =
        [0.08333333333333179, 0.012500000003771751, 0.0022321399879194482, 0.0004348877777076146];
    let inverse = R::from(1.0) / (f + 2.0);
    let ratio = f * 2.0 * inverse;
    let square = ratio * ratio;
    let remainder = R::fma::<HARDWARE>(-ratio, f, (f - ratio) * 2.0);
    Wide {
        high: ratio,
        low: R::fma::<HARDWARE>(remainder, inverse, ratio * square * square.polynomial::<HARDWARE>(&SERIES)),
    }
}

/// The logarithm of a number with these [`normal_bits`], with `extra` added to its significand.
#[inline(always)]
fn log_by_table<const HARDWARE: bool, R: Real>(bits: R::Bits, extra: Option<f64>) -> Wide<R> {
    const SERIES: [f64; 2] = [0.08333333333303913, 0.012500053168098584];
    const LOG_OF_TWO: Wide = Wide::LN_2.split_at(39);
    let exponent = (bits >> 52) - R::int(1023);
    let significand = R::with_bits(bits - (exponent << 52));
    let shifted = significand + ROUNDER / 128.0;
    let centre = shifted - ROUNDER / 128.0;
    let index = shifted.bits() - R::int(128);
    let high = R::look_up(index, |index| LOGARITHMS[index].high);
    let low = R::look_up(index, |index| LOGARITHMS[index].low);
    let offset = extra.map_or(significand - centre, |extra| significand - centre + extra);
    let ratio = offset * 2.0 / (significand + centre);
    let square = ratio * ratio;
    let tail = ratio * square * square.polynomial::<HARDWARE>(&SERIES);
    Wide {
        high: R::fma::<HARDWARE>(R::of_small(exponent), LOG_OF_TWO.high, high),
        low: ratio + (tail + (R::of_small(exponent) * LOG_OF_TWO.low + low)),
    }
}

/// What every logarithm gives for a number that is not both positive and finite.
#[cold]
fn log_of_extreme(x: f64) -> f64 {
    if x == 0.0 { f64::NEG_INFINITY } else { libm::sqrt(x) }
}

#[inline(always)]
fn is_ordinary(x: f64) -> bool {
    x.to_bits().wrapping_sub(1) < f64::MAX.to_bits()
}

#[inline]
pub fn log<const HARDWARE: bool>(x: f64) -> f64 {
    let parts = match x {
        _ if !is_ordinary(x) => return log_of_extreme(x),
        _ if is_near_one(x) => log_near_one::<HARDWARE, _>(x - 1.0),
        _ => log_by_table::<HARDWARE, f64>(normal_bits(x), None),
    };
    parts.rounded()
}

#[inline(always)]
fn scaled_near_one<const HARDWARE: bool, R: Real>(x: R, scale: Wide) -> R {
    let Wide { high, low } = log_near_one::<HARDWARE, _>(x - 1.0);
    R::fma::<HARDWARE>(scale.high, high, R::fma::<HARDWARE>(scale.low, high, low * scale.high))
}

#[inline(always)]
fn scaled_by_table<const HARDWARE: bool, R: Real>(bits: R::Bits, scale: Wide) -> R {
    let Wide { high, low } = log_by_table::<HARDWARE, R>(bits, None);
    R::fma::<HARDWARE>(scale.high, high, R::fma::<HARDWARE>(scale.high, low, high * scale.low))
}

#[inline(always)]
fn scaled_log<const HARDWARE: bool>(x: f64, scale: Wide) -> f64 {
    if !is_ordinary(x) {
        log_of_extreme(x)
    } else if is_near_one(x) {
        scaled_near_one::<HARDWARE, _>(x, scale)
    } else {
        scaled_by_table::<HARDWARE, _>(normal_bits(x), scale)
    }
}

const TO_BASE_TWO: Wide = Wide { high: LOG2_E, low: 2.0355273740931033e-17 };

pub fn log2<const HARDWARE: bool>(x: f64) -> f64 {
    scaled_log::<HARDWARE>(x, TO_BASE_TWO)
}

#[inline(always)]
pub fn are_normal_and_positive(x: Four) -> bool {
    (Four::from(f64::MIN_POSITIVE).at_most(x) & x.at_most(f64::MAX)).all()
}

/// Which lanes are near 1, if all are usual.
#[inline(always)]
fn lanes_near_one(x: Four) -> Option<Mask> {
    are_normal_and_positive(x).then_some(Four::from(NEAR_ONE.start).at_most(x) & x.below(NEAR_ONE.end))
}

#[inline(always)]
pub fn log_of_four(x: Four) -> Option<Four> {
    let are_near = lanes_near_one(x)?;
    let far = log_by_table::<true, Four>(x.bits(), None).rounded();
    Some(if are_near.any() { are_near.pick(log_near_one::<true, _>(x - 1.0).rounded(), far) } else { far })
}

#[inline(always)]
pub fn log2_of_four(x: Four) -> Option<Four> {
    let are_near = lanes_near_one(x)?;
    let far = scaled_by_table::<true, _>(x.bits(), TO_BASE_TWO);
    Some(if are_near.any() { are_near.pick(scaled_near_one::<true, _>(x, TO_BASE_TWO), far) } else { far })
}

pub fn log10<const HARDWARE: bool>(x: f64) -> f64 {
    scaled_log::<HARDWARE>(x, Wide { high: LOG10_E, low: 1.098319650216765e-17 })
}

pub fn log1p<const HARDWARE: bool>(x: f64) -> f64 {
    let sum = if x < 1.0 { Wide::sum(1.0, x) } else { Wide::sum(x, 1.0) };
    let parts = match sum.high {
        1.0 => return x,
        high if !is_ordinary(high) => return log_of_extreme(high),
        high if is_near_one(high) => log_near_one::<HARDWARE, _>(x),
        high => log_by_table::<HARDWARE, f64>(
            normal_bits(high),
            Some(sum.low / f64::from_bits(high.to_bits() >> 52 << 52)),
        ),
    };
    parts.high + parts.low
}

pub fn asinh<const HARDWARE: bool>(x: f64) -> f64 {
    let size = x.abs();
    let root = libm::sqrt(1.0 + x * x);
    let magnitude = match size {
        ..2.0 => log1p::<HARDWARE>(size + x * x / (1.0 + root)),
        ..HUGE => log::<HARDWARE>(2.0 * size + 1.0 / (root + size)),
        _ => log::<HARDWARE>(size) + LN_2,
    };
    magnitude.copysign(x)
}

pub fn acosh<const HARDWARE: bool>(x: f64) -> f64 {
    let excess = x - 1.0;
    match x {
        ..2.0 => log1p::<HARDWARE>(excess + libm::sqrt(2.0 * excess + excess * excess)),
        ..HUGE => log::<HARDWARE>(2.0 * x - 1.0 / (x + libm::sqrt(x * x - 1.0))),
        _ => log::<HARDWARE>(x) + LN_2,
    }
}

pub fn atanh<const HARDWARE: bool>(x: f64) -> f64 {
    let size = x.abs();
    let twice = match size {
        ..0.5 => log1p::<HARDWARE>(2.0 * size / (1.0 - size)),
        _ => log::<HARDWARE>((1.0 + size) / (1.0 - size)),
    };
    (0.5 * twice).copysign(x)
}
