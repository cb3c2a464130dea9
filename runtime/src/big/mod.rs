//! The arithmetic of Julia's BigInt. Cheap operations work on the program's own limbs; for the
//! others, copying to and from `dashu` costs little.
//!
//! A result's magnitude goes into limbs that start as zeros and are enough. Where its sign is not
//! plain from the operands', the function tells whether it is negative.

mod limbs;

use alloc::string::ToString;
use core::cmp::Ordering;
use core::slice;

use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::{DivRem, Gcd, SquareRoot};
use dashu_int::{IBig, Sign, UBig};

/// Up to this many limbs in the shorter factor, nothing beats the schoolbook product.
const SCHOOLBOOK_LIMIT: usize = 24;

/// An integer as the program holds it.
#[derive(Clone, Copy)]
pub struct Big<'a> {
    is_negative: bool,
    size: u64,
    limbs: &'a [u64],
}

impl<'a> Big<'a> {
    /// With no limbs, `head` is the value. Otherwise it is the number of limbs in use, with its sign.
    #[inline]
    pub fn new(head: i64, limbs: &'a [u64]) -> Big<'a> {
        Big { is_negative: head < 0, size: head.unsigned_abs(), limbs }
    }

    #[inline]
    fn magnitude(&self) -> &[u64] {
        if self.limbs.is_empty() && self.size != 0 {
            slice::from_ref(&self.size)
        } else {
            &self.limbs[..self.size as usize]
        }
    }

    fn unsigned(&self) -> UBig {
        UBig::from_words(self.magnitude())
    }

    fn signed(&self) -> IBig {
        IBig::from_parts(Sign::from(self.is_negative), self.unsigned())
    }
}

fn store(value: &UBig, out: &mut [u64]) {
    out[..value.as_words().len()].copy_from_slice(value.as_words());
}

pub fn compare_magnitudes(a: Big, b: Big) -> i64 {
    limbs::compare(a.magnitude(), b.magnitude()) as i64
}

pub fn add(a: Big, b: Big, out: &mut [u64]) -> bool {
    let (larger, smaller) =
        if limbs::compare(a.magnitude(), b.magnitude()) == Ordering::Less { (b, a) } else { (a, b) };
    if a.is_negative != b.is_negative {
        limbs::subtract(larger.magnitude(), smaller.magnitude(), out);
    } else if limbs::add(larger.magnitude(), smaller.magnitude(), out) {
        out[larger.magnitude().len()] = 1;
    }
    larger.is_negative
}

pub fn multiply(a: Big, b: Big, out: &mut [u64]) {
    let (longer, shorter) = if a.magnitude().len() < b.magnitude().len() { (b, a) } else { (a, b) };
    if shorter.magnitude().len() <= SCHOOLBOOK_LIMIT {
        limbs::multiply(longer.magnitude(), shorter.magnitude(), out);
    } else if core::ptr::eq(a.limbs, b.limbs) {
        store(&a.unsigned().sqr(), out);
    } else {
        store(&(a.unsigned() * b.unsigned()), out);
    }
}

/// The divisor is not zero. A quotient with no limbs is not wanted.
pub fn divide(a: Big, b: Big, quotient: &mut [u64], remainder: &mut [u64]) {
    if let &[divisor] = b.magnitude() {
        remainder[0] = limbs::divide_by_limb(a.magnitude(), divisor, quotient);
        return;
    }
    let (whole, rest) = a.unsigned().div_rem(b.unsigned());
    if !quotient.is_empty() {
        store(&whole, quotient);
    }
    store(&rest, remainder);
}

/// Shifts the magnitude to the left, or for a negative count to the right.
pub fn shift(a: Big, count: i64, out: &mut [u64]) {
    let shift = if count < 0 { limbs::shift_right } else { limbs::shift_left };
    shift(a.magnitude(), count.unsigned_abs() as usize, out);
}

/// Exclusive or, and, or or, for 0, 1 or 2, as if in two's complement.
pub fn bitwise(operation: usize, a: Big, b: Big, out: &mut [u64]) -> bool {
    let (a, b) = (a.signed(), b.signed());
    let result = match operation {
        0 => a ^ b,
        1 => a & b,
        _ => a | b,
    };
    let (sign, magnitude) = result.into_parts();
    store(&magnitude, out);
    sign == Sign::Negative
}

/// One of the two is not zero.
pub fn gcd(a: Big, b: Big, out: &mut [u64]) {
    store(&a.unsigned().gcd(b.unsigned()), out);
}

pub fn square_root(a: Big, out: &mut [u64]) {
    store(&a.unsigned().sqrt(), out);
}

/// Of the magnitudes. The modulus is above 1, and comes in the limbs that the result then takes.
pub fn power_modulo(base: Big, exponent: Big, out: &mut [u64]) {
    let ring = ConstDivisor::new(UBig::from_words(out));
    out.fill(0);
    store(&ring.reduce(base.unsigned()).pow(&exponent.unsigned()).residue(), out);
}

/// Writes the magnitude's digits in a base from 2 to 36, and gives their number.
pub fn format(a: Big, base: usize, out: &mut [u8]) -> usize {
    let text = a.unsigned().in_radix(base as u8).to_string();
    out[..text.len()].copy_from_slice(text.as_bytes());
    text.len()
}

/// Reads valid digits in a base from 2 to 36.
pub fn parse(digits: &[u8], base: usize, out: &mut [u64]) {
    let value = str::from_utf8(digits).ok().and_then(|digits| UBig::from_str_radix(digits, base as u32).ok());
    store(&value.unwrap_or_default(), out);
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;

    /// Magnitudes of up to 11 limbs, with long runs of carries among them.
    fn samples() -> impl Iterator<Item = UBig> + Clone {
        let around = |bits: usize| [UBig::ONE << bits, UBig::ones(bits), UBig::from(3u8).pow(bits * 5 / 8)];
        [0, 1, 7, 63, 64, 65, 128, 256, 320, 577, 700].into_iter().flat_map(around)
    }

    fn computed(write: impl FnOnce(&mut [u64])) -> UBig {
        let mut out = [0; 40];
        write(&mut out);
        UBig::from_words(&out)
    }

    #[test]
    fn the_limb_loops_agree_with_the_library() {
        let pairs: Vec<_> = samples().flat_map(|a| samples().map(move |b| (a.clone(), b))).collect();
        for (a, b) in &pairs {
            let [x, y] = [a, b].map(|value| Big::new(value.as_words().len() as i64, value.as_words()));
            let difference = if a < b { b - a } else { a - b };
            assert_eq!(computed(|out| _ = add(x, y, out)), a + b);
            assert_eq!(computed(|out| _ = add(x, Big { is_negative: true, ..y }, out)), difference);
            assert_eq!(computed(|out| multiply(x, y, out)), a * b);
            let count = 37 * b.as_words().len() + 27;
            assert_eq!(computed(|out| shift(x, count as i64, out)), a << count);
            assert_eq!(computed(|out| shift(x, -(count as i64), out)), a >> count);
            if !b.is_zero() {
                assert_eq!(computed(|out| divide(x, y, out, &mut [0; 40])), a / b);
                assert_eq!(computed(|out| divide(x, y, &mut [], out)), a % b);
            }
        }
    }
}
