//! The arithmetic of Julia's BigInt. Cheap operations work on the program's own limbs; for the
//! others, there is `pjuliac-magnitudes`.
//!
//! A result's magnitude goes into limbs that are enough, all of which are written. Where its sign is not
//! plain from the operands', the function tells whether it is negative.

mod limbs;
mod tuned;

use core::cmp::Ordering;
use core::slice;

use tuned::tuned;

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
}

/// Nearly always there is at most one limb left, which is not worth a call.
#[inline]
fn clear_from(written: usize, out: &mut [u64]) {
    match out.get_mut(written..).unwrap_or_default() {
        [] => {}
        [last] => *last = 0,
        rest => rest.fill(0),
    }
}

/// The magnitudes, the longer first. Swapping the integers themselves would stall on the stores that have just made them.
fn by_length<'a>(a: &'a Big, b: &'a Big) -> (&'a [u64], &'a [u64]) {
    let (a, b) = (a.magnitude(), b.magnitude());
    if a.len() < b.len() { (b, a) } else { (a, b) }
}

pub fn compare_magnitudes(a: Big, b: Big) -> i64 {
    limbs::compare(a.magnitude(), b.magnitude()) as i64
}

pub fn add(a: Big, b: Big, out: &mut [u64]) -> bool {
    let (larger, smaller) =
        if limbs::compare(a.magnitude(), b.magnitude()) == Ordering::Less { (&b, &a) } else { (&a, &b) };
    clear_from(larger.magnitude().len(), out);
    if a.is_negative != b.is_negative {
        limbs::subtract(larger.magnitude(), smaller.magnitude(), out);
    } else if limbs::add(larger.magnitude(), smaller.magnitude(), out) {
        out[larger.magnitude().len()] = 1;
    }
    larger.is_negative
}

pub fn multiply(a: Big, b: Big, out: &mut [u64]) {
    let (longer, shorter) = by_length(&a, &b);
    if shorter.len() <= SCHOOLBOOK_LIMIT {
        clear_from(longer.len() + shorter.len(), out);
        limbs::multiply(longer, shorter, out);
    } else {
        tuned!(shorter.len(), multiply(longer, shorter, out));
    }
}

/// The divisor is not zero. A quotient with no limbs is not wanted.
pub fn divide(a: Big, b: Big, quotient: &mut [u64], remainder: &mut [u64]) {
    if let &[divisor] = b.magnitude() {
        clear_from(a.magnitude().len(), quotient);
        clear_from(1, remainder);
        remainder[0] = limbs::divide_by_limb(a.magnitude(), divisor, quotient);
        return;
    }
    tuned!(b.magnitude().len(), divide(a.magnitude(), b.magnitude(), quotient, remainder));
}

/// Shifts the magnitude to the left, or for a negative count to the right.
pub fn shift(a: Big, count: i64, out: &mut [u64]) {
    let distance = count.unsigned_abs() as usize;
    if count < 0 {
        let written = limbs::shift_right(a.magnitude(), distance, out);
        clear_from(written, out);
    } else {
        limbs::shift_left(a.magnitude(), distance, out);
        clear_from(distance / 64 + a.magnitude().len() + 1, out);
    }
}

/// Exclusive or, and, or or, for 0, 1 or 2, as if in two's complement.
pub fn bitwise(operation: usize, a: Big, b: Big, out: &mut [u64]) -> bool {
    if a.is_negative || b.is_negative {
        return pjuliac_magnitudes::bitwise(
            operation,
            (a.magnitude(), a.is_negative),
            (b.magnitude(), b.is_negative),
            out,
        );
    }
    let (longer, shorter) = by_length(&a, &b);
    let shared = match operation {
        0 => limbs::combine(longer, shorter, out, |x, y| x ^ y),
        1 => limbs::combine(longer, shorter, out, |x, y| x & y),
        _ => limbs::combine(longer, shorter, out, |x, y| x | y),
    };
    let written = if operation == 1 { shared } else { longer.len() };
    out[shared..written].copy_from_slice(&longer[shared..written]);
    clear_from(written, out);
    false
}

pub fn gcd(a: Big, b: Big, out: &mut [u64]) {
    pjuliac_magnitudes::gcd(a.magnitude(), b.magnitude(), out);
}

pub fn cofactor(a: Big, b: Big, out: &mut [u64]) -> bool {
    pjuliac_magnitudes::cofactor(a.magnitude(), b.magnitude(), out)
}

pub fn square_root(a: Big, out: &mut [u64]) {
    tuned!(a.magnitude().len(), square_root(a.magnitude(), out));
}

pub fn power_modulo(base: Big, exponent: Big, out: &mut [u64]) {
    tuned!(out.len(), power_modulo(base.magnitude(), exponent.magnitude(), out));
}

pub fn format(a: Big, base: usize, out: &mut [u8]) -> usize {
    tuned!(a.magnitude().len(), format(a.magnitude(), base, out))
}

pub fn parse(digits: &[u8], base: usize, out: &mut [u64]) {
    tuned!(out.len(), parse(digits, base, out));
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use dashu_int::UBig;

    use super::*;

    /// Magnitudes of up to 11 limbs, with long runs of carries among them.
    fn samples() -> impl Iterator<Item = UBig> + Clone {
        let around = |bits: usize| [UBig::ONE << bits, UBig::ones(bits), UBig::from(3u8).pow(bits * 5 / 8)];
        [0, 1, 7, 63, 64, 65, 128, 256, 320, 577, 700].into_iter().flat_map(around)
    }

    fn computed(write: impl FnOnce(&mut [u64])) -> UBig {
        let mut out = [0x5555; 40];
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
            assert_eq!(computed(|out| _ = bitwise(0, x, y, out)), a ^ b);
            assert_eq!(computed(|out| _ = bitwise(1, x, y, out)), a & b);
            assert_eq!(computed(|out| _ = bitwise(2, x, y, out)), a | b);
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
