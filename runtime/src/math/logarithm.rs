//! Logarithms and the inverse hyperbolic functions.
//!
//! By Tang's method, x is 2^n times a number near some 1 + j/128, whose logarithm is in a table.
//! The coefficients and the limits are the ones that Julia uses, so that the last bit is too.

use core::f64::consts::{LN_2, LOG2_E, LOG10_E};

use super::fused::{fma, polynomial};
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
#[inline(always)]
fn is_near_one(x: f64) -> bool {
    // On bits this is one branch, which is seldom taken; on floats it would be two, hard to predict.
    (0.9394130628134758f64.to_bits()..1.0644944589178595f64.to_bits()).contains(&x.to_bits())
}

const HUGE: f64 = (1 << 28) as f64;

/// A positive, finite number's bits, with an exponent that is below zero for a subnormal one.
#[inline(always)]
pub fn normal_bits(x: f64) -> i64 {
    if x >= f64::MIN_POSITIVE {
        return x.to_bits() as i64;
    }
    core::hint::cold_path();
    (x * (1u64 << 54) as f64).to_bits() as i64 - (54 << 52)
}

/// The logarithm of 1 + f, which is near 1.
#[inline(always)]
fn log_near_one<const HARDWARE: bool>(f: f64) -> Wide {
    const SERIES: [f64; 4] =
        [0.08333333333333179, 0.012500000003771751, 0.0022321399879194482, 0.0004348877777076146];
    let inverse = 1.0 / (2.0 + f);
    let ratio = 2.0 * f * inverse;
    let square = ratio * ratio;
    let remainder = fma::<HARDWARE>(-ratio, f, 2.0 * (f - ratio));
    Wide {
        high: ratio,
        low: fma::<HARDWARE>(remainder, inverse, ratio * square * polynomial::<HARDWARE>(square, &SERIES)),
    }
}

/// The logarithm of a positive, finite x, with `extra` added to its significand.
#[inline(always)]
fn log_by_table<const HARDWARE: bool>(x: f64, extra: Option<f64>) -> Wide {
    const SERIES: [f64; 2] = [0.08333333333303913, 0.012500053168098584];
    const LOG_OF_TWO: Wide = Wide::LN_2.split_at(39);
    let bits = normal_bits(x);
    let exponent = (bits >> 52) - 1023;
    let significand = f64::from_bits((bits - (exponent << 52)) as u64);
    let shifted = significand + ROUNDER / 128.0;
    let centre = shifted - ROUNDER / 128.0;
    let entry = LOGARITHMS[(shifted.to_bits() as usize - 128) % 256];
    let offset = extra.map_or(significand - centre, |extra| significand - centre + extra);
    let ratio = 2.0 * offset / (significand + centre);
    let square = ratio * ratio;
    let tail = ratio * square * polynomial::<HARDWARE>(square, &SERIES);
    Wide {
        high: fma::<HARDWARE>(exponent as f64, LOG_OF_TWO.high, entry.high),
        low: ratio + (tail + (exponent as f64 * LOG_OF_TWO.low + entry.low)),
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
        _ if is_near_one(x) => log_near_one::<HARDWARE>(x - 1.0),
        _ => log_by_table::<HARDWARE>(x, None),
    };
    parts.high + parts.low
}

#[inline(always)]
fn scaled_log<const HARDWARE: bool>(x: f64, scale: Wide) -> f64 {
    if !is_ordinary(x) {
        log_of_extreme(x)
    } else if is_near_one(x) {
        let Wide { high, low } = log_near_one::<HARDWARE>(x - 1.0);
        fma::<HARDWARE>(scale.high, high, fma::<HARDWARE>(scale.low, high, scale.high * low))
    } else {
        let Wide { high, low } = log_by_table::<HARDWARE>(x, None);
        fma::<HARDWARE>(scale.high, high, fma::<HARDWARE>(scale.high, low, scale.low * high))
    }
}

pub fn log2<const HARDWARE: bool>(x: f64) -> f64 {
    scaled_log::<HARDWARE>(x, Wide { high: LOG2_E, low: 2.0355273740931033e-17 })
}

pub fn log10<const HARDWARE: bool>(x: f64) -> f64 {
    scaled_log::<HARDWARE>(x, Wide { high: LOG10_E, low: 1.098319650216765e-17 })
}

pub fn log1p<const HARDWARE: bool>(x: f64) -> f64 {
    let sum = if x < 1.0 { Wide::ordered_sum(1.0, x) } else { Wide::ordered_sum(x, 1.0) };
    let parts = match sum.high {
        1.0 => return x,
        high if !is_ordinary(high) => return log_of_extreme(high),
        high if is_near_one(high) => log_near_one::<HARDWARE>(x),
        high => log_by_table::<HARDWARE>(high, Some(sum.low / f64::from_bits(high.to_bits() >> 52 << 52))),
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
