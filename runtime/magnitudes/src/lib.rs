//! The operations of BigInt that cost far more than copying their operands to and from `dashu`.
//!
//! Without the standard library, `dashu` chooses its kernels when it is compiled. So this is a crate of its own, which
//! the runtime's image holds twice: once for any x86-64, and once for processors with AVX2 and ADX.
//!
//! A magnitude is a slice of 64-bit limbs, the lowest first. A result fills limbs that are enough.

#![no_std]

extern crate alloc;

use alloc::string::ToString;

use dashu_int::fast_div::ConstDivisor;
use dashu_int::monty::MontgomeryRepr;
use dashu_int::ops::{DivRem, ExtendedGcd, Gcd, SquareRoot};
use dashu_int::{IBig, Sign, UBig};

fn load(limbs: &[u64]) -> UBig {
    UBig::from_words(limbs)
}

fn store(value: &UBig, out: &mut [u64]) {
    let (used, rest) = out.split_at_mut(value.as_words().len());
    used.copy_from_slice(value.as_words());
    rest.fill(0);
}

/// Gives whether the value is negative.
fn store_signed(value: IBig, out: &mut [u64]) -> bool {
    let (sign, magnitude) = value.into_parts();
    store(&magnitude, out);
    sign == Sign::Negative
}

pub fn multiply(a: &[u64], b: &[u64], out: &mut [u64]) {
    store(&if core::ptr::eq(a, b) { load(a).sqr() } else { load(a) * load(b) }, out);
}

/// The divisor is not zero. A quotient with no limbs is not wanted.
pub fn divide(a: &[u64], b: &[u64], quotient: &mut [u64], remainder: &mut [u64]) {
    let (whole, rest) = load(a).div_rem(load(b));
    if !quotient.is_empty() {
        store(&whole, quotient);
    }
    store(&rest, remainder);
}

/// Exclusive or, and, or or, for 0, 1 or 2, in two's complement. Each magnitude comes with whether it is negative.
pub fn bitwise(operation: usize, a: (&[u64], bool), b: (&[u64], bool), out: &mut [u64]) -> bool {
    let [a, b] = [a, b].map(|(limbs, is_negative)| IBig::from_parts(Sign::from(is_negative), load(limbs)));
    let result = match operation {
        0 => a ^ b,
        1 => a & b,
        _ => a | b,
    };
    store_signed(result, out)
}

/// One of the two is not zero.
pub fn gcd(a: &[u64], b: &[u64], out: &mut [u64]) {
    store(&load(a).gcd(load(b)), out);
}

/// Some `u` for which `u * a` is the greatest common divisor modulo `b`, and whether it is negative. Neither is zero.
pub fn cofactor(a: &[u64], b: &[u64], out: &mut [u64]) -> bool {
    store_signed(load(a).gcd_ext(load(b)).1, out)
}

pub fn square_root(a: &[u64], out: &mut [u64]) {
    store(&load(a).sqrt(), out);
}

/// The modulus is above 1, and comes in the limbs that the result then takes.
pub fn power_modulo(base: &[u64], exponent: &[u64], out: &mut [u64]) {
    // Montgomery's form needs an odd modulus, and takes a long exponent to pay for itself.
    let power = if out[0] % 2 == 1 && exponent.len() > 1 {
        MontgomeryRepr::new(load(out)).reduce(load(base)).pow(&load(exponent)).residue()
    } else {
        ConstDivisor::new(load(out)).reduce(load(base)).pow(&load(exponent)).residue()
    };
    store(&power, out);
}

/// Writes the digits in a base from 2 to 36, and gives their number.
pub fn format(a: &[u64], base: usize, out: &mut [u8]) -> usize {
    let text = load(a).in_radix(base as u8).to_string();
    out[..text.len()].copy_from_slice(text.as_bytes());
    text.len()
}

/// Reads valid digits in a base from 2 to 36.
pub fn parse(digits: &[u8], base: usize, out: &mut [u64]) {
    let value = str::from_utf8(digits).ok().and_then(|digits| UBig::from_str_radix(digits, base as u32).ok());
    store(&value.unwrap_or_default(), out);
}
