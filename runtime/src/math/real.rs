//! What the steps of a function need of a number, so that they are written once for a float and for [`Four`].
//!
//! [`Four`]: super::four::Four

use core::num::Wrapping;
use core::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Shl, Shr, Sub};

use super::fused::fma;
use super::wide::ROUNDER;

/// The four operations, with `Other` on the right.
pub trait Arithmetic<Other>:
    Sized
    + Add<Other, Output = Self>
    + Sub<Other, Output = Self>
    + Mul<Other, Output = Self>
    + Div<Other, Output = Self>
{
}

pub trait Real: Copy + From<f64> + Arithmetic<Self> + Arithmetic<f64> + Neg<Output = Self> {
    /// Signed integers of 64 bits, which wrap.
    type Bits: Copy
        + Add<Output = Self::Bits>
        + Sub<Output = Self::Bits>
        + BitAnd<Output = Self::Bits>
        + BitOr<Output = Self::Bits>
        + Shl<usize, Output = Self::Bits>
        + Shr<usize, Output = Self::Bits>;

    fn int(int: i64) -> Self::Bits;
    fn bits(self) -> Self::Bits;
    fn with_bits(bits: Self::Bits) -> Self;
    fn root(self) -> Self;

    /// `a * b + c`, rounded once.
    fn fma<const HARDWARE: bool>(a: impl Into<Self>, b: impl Into<Self>, c: impl Into<Self>) -> Self;

    /// What `entry` gives for the low byte of an index.
    fn look_up(index: Self::Bits, entry: impl Fn(usize) -> f64) -> Self;

    #[inline(always)]
    fn magnitude(self) -> Self {
        Self::with_bits(self.bits() & Self::int(i64::MAX))
    }

    #[inline(always)]
    fn with_sign_of(self, other: Self) -> Self {
        Self::with_bits(self.magnitude().bits() | other.bits() & Self::int(i64::MIN))
    }

    /// An integer below 2^51.
    #[inline(always)]
    fn of_small(int: Self::Bits) -> Self {
        Self::with_bits(Self::from(ROUNDER).bits() + int) - ROUNDER
    }

    /// Horner's rule, with the constant term first.
    #[inline(always)]
    fn polynomial<const HARDWARE: bool>(self, coefficients: &[f64]) -> Self {
        let mut terms = coefficients.iter().rev();
        let mut sum = Self::from(terms.next().copied().unwrap_or(0.0));
        for &coefficient in terms {
            sum = Self::fma::<HARDWARE>(sum, self, coefficient);
        }
        sum
    }
}

impl Arithmetic<f64> for f64 {}

impl Real for f64 {
    type Bits = Wrapping<i64>;

    #[inline(always)]
    fn int(int: i64) -> Wrapping<i64> {
        Wrapping(int)
    }

    #[inline(always)]
    fn bits(self) -> Wrapping<i64> {
        Wrapping(self.to_bits() as i64)
    }

    #[inline(always)]
    fn with_bits(bits: Wrapping<i64>) -> f64 {
        f64::from_bits(bits.0 as u64)
    }

    #[inline(always)]
    fn root(self) -> f64 {
        libm::sqrt(self)
    }

    #[inline(always)]
    fn fma<const HARDWARE: bool>(a: impl Into<f64>, b: impl Into<f64>, c: impl Into<f64>) -> f64 {
        fma::<HARDWARE>(a.into(), b.into(), c.into())
    }

    #[inline(always)]
    fn look_up(index: Wrapping<i64>, entry: impl Fn(usize) -> f64) -> f64 {
        entry(usize::from(index.0 as u8))
    }

    #[inline(always)]
    fn of_small(int: Wrapping<i64>) -> f64 {
        int.0 as f64
    }
}
