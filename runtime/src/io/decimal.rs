//! Floats to and from decimal text with a chosen number of digits, correctly rounded.
//!
//! Each writer takes a finite magnitude and a buffer that is long enough, and returns the length.

use core::fmt::{self, Write};

use super::number::{self, Digits};

/// What [`parse`] gives for text that is no float: a NaN that no text stands for.
const NOT_A_FLOAT: f64 = f64::from_bits(u64::MAX);

struct Cursor<'a> {
    out: &'a mut [u8],
    length: usize,
}

impl Write for Cursor<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let end = self.length + text.len();
        self.out.get_mut(self.length..end).ok_or(fmt::Error)?.copy_from_slice(text.as_bytes());
        self.length = end;
        Ok(())
    }
}

fn format(out: &mut [u8], text: fmt::Arguments) -> usize {
    let mut cursor = Cursor { out, length: 0 };
    let _ = cursor.write_fmt(text);
    cursor.length
}

/// `ddd.ddd`, with no point if there are no decimals.
pub fn fixed(magnitude: f64, decimals: usize, out: &mut [u8]) -> usize {
    let Some(scaled) = scaled_to_integer(magnitude, decimals) else {
        return format(out, format_args!("{magnitude:.decimals$}"));
    };
    let digits = scaled.checked_ilog10().map_or(1, |log| log as usize + 1).max(decimals + 1);
    let length = digits + usize::from(decimals > 0);
    let mut rest = scaled;
    for (place, byte) in out[..length].iter_mut().rev().enumerate() {
        if place == decimals && decimals > 0 {
            *byte = b'.';
        } else {
            *byte = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
    }
    length
}

/// The magnitude times 10^decimals with ties to even, if 128-bit arithmetic can find it exactly.
fn scaled_to_integer(magnitude: f64, decimals: usize) -> Option<u64> {
    let bits = magnitude.to_bits();
    let shift = 1075u64.checked_sub(bits >> 52).filter(|shift| (1..128).contains(shift))?;
    let significand = bits & ((1 << 52) - 1) | 1 << 52;
    let product = u128::from(significand) * u128::from(10u64.checked_pow(decimals as u32)?);
    let is_odd = product >> shift & 1;
    u64::try_from((product + (1 << (shift - 1)) - 1 + is_odd) >> shift).ok()
}

/// `d.ddde-x`, with no point if there are no decimals, and an exponent as short as can be.
pub fn scientific(magnitude: f64, decimals: usize, out: &mut [u8]) -> usize {
    format(out, format_args!("{magnitude:.decimals$e}"))
}

/// Any float with at most six significant digits, as Julia shows the elements of a matrix.
pub fn compact(value: f64, is_single: bool, out: &mut Digits) -> usize {
    if !value.is_finite() {
        return number::float(value, out);
    }
    let length = scientific(value.abs(), 5, out);
    let rounded = parse(&out[..length], is_single).copysign(value);
    // `123457.0` would pass for exact, so such a number gets an exponent.
    let looks_whole = libm::trunc(rounded) == rounded && (value - rounded).abs() > 0.05;
    if is_single {
        number::single(rounded as f32, !looks_whole, out)
    } else {
        number::double(rounded, !looks_whole, out)
    }
}

/// Reads what C's `strtod` does, with white space around it. Overflow, or underflow to zero, fails.
pub fn parse(text: &[u8], is_single: bool) -> f64 {
    let is_space = |char| matches!(char, ' ' | '\t'..='\r');
    let value =
        str::from_utf8(text).ok().and_then(|text| parse_trimmed(text.trim_matches(is_space), is_single));
    value.unwrap_or(NOT_A_FLOAT)
}

fn parse_trimmed(text: &str, is_single: bool) -> Option<f64> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let narrow = |value: f64| if is_single { f64::from(value as f32) } else { value };
    let (value, digits, exponent_mark) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', digits @ ..] => {
            let magnitude = narrow(parse_hexadecimal(&unsigned[2..])?);
            (if text.starts_with('-') { -magnitude } else { magnitude }, digits, b'p')
        }
        digits if is_single => (text.parse::<f32>().ok()?.into(), digits, b'e'),
        digits => (text.parse().ok()?, digits, b'e'),
    };
    if value != 0.0 && value.is_finite() {
        return Some(value);
    }
    let mut significand = digits.iter().take_while(|byte| byte.to_ascii_lowercase() != exponent_mark);
    let is_word = exponent_mark == b'e' && digits[0].is_ascii_alphabetic();
    (is_word || significand.all(|byte| matches!(byte, b'0' | b'.'))).then_some(value)
}

/// Reads `1.8p3`, which follows `0x`.
fn parse_hexadecimal(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once(['p', 'P']).unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mut exponent = exponent.parse::<i32>().ok()?.saturating_sub(4 * fraction.len() as i32);
    let mut significand = 0u64;
    for char in whole.chars().chain(fraction.chars()) {
        let digit = u64::from(char.to_digit(16)?);
        if significand >> 60 == 0 {
            significand = significand << 4 | digit;
        } else {
            // A digit too many matters only in breaking a tie.
            significand |= u64::from(digit != 0);
            exponent = exponent.saturating_add(4);
        }
    }
    (whole.len() + fraction.len() > 0).then(|| libm::scalbn(significand as f64, exponent))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_fixed_form_agrees_with_the_exact_one() {
        let mut out = [0; 400];
        for step in 0..4000 {
            for (magnitude, decimals) in
                [(step as f64 / 16.0, step % 5), (1.07f64.powi(step as i32 / 4 - 400), step % 23)]
            {
                let length = fixed(magnitude, decimals, &mut out);
                assert_eq!(&out[..length], alloc::format!("{magnitude:.decimals$}").as_bytes());
            }
        }
    }

    #[test]
    fn parsing_follows_strtod() {
        for (text, value) in
            [(" 1.5\n", 1.5), ("-0x1.8p1", -3.0), ("0e999", 0.0), ("-Infinity", f64::NEG_INFINITY)]
        {
            assert_eq!(parse(text.as_bytes(), false), value, "{text}");
        }
        for text in ["", "-", "1e", "1e999", "1e-999", "0x", "1 2", "1f0"] {
            assert_eq!(parse(text.as_bytes(), false).to_bits(), NOT_A_FLOAT.to_bits(), "{text}");
        }
    }
}
