//! Numbers of about 106 bits, each the sum of two floats. They make the tables when the runtime is
//! compiled, and carry rounding errors along when it runs.

use super::fused::fma;
use super::real::Real;

/// A float and a much smaller correction.
#[derive(Clone, Copy)]
pub struct Wide<R = f64> {
    pub high: R,
    pub low: R,
}

impl<R: Real> Wide<R> {
    /// Exact if `larger` is zero or no less in magnitude.
    #[inline(always)]
    pub fn sum(larger: R, smaller: R) -> Self {
        let high = larger + smaller;
        Wide { high, low: larger - high + smaller }
    }

    /// The exact product.
    #[inline(always)]
    pub fn product<const HARDWARE: bool>(a: R, b: R) -> Self {
        let high = a * b;
        Wide { high, low: R::fma::<HARDWARE>(a, b, -high) }
    }

    #[inline(always)]
    pub fn rounded(self) -> R {
        self.high + self.low
    }
}

impl Wide {
    pub const LN_2: Wide = Wide::log(2.0);

    pub const fn of(high: f64) -> Wide {
        Wide { high, low: 0.0 }
    }

    /// [`Wide::sum`] for constants, which cannot use a trait.
    const fn ordered_sum(larger: f64, smaller: f64) -> Wide {
        let high = larger + smaller;
        Wide { high, low: larger - high + smaller }
    }

    /// `(last * x + middle) * x + first`, for terms that shrink.
    #[inline(always)]
    pub fn quadratic<const HARDWARE: bool>(x: f64, [first, middle, last]: [f64; 3]) -> Wide {
        let mut sum = Wide::of(last);
        for coefficient in [middle, first] {
            let product = Wide::product::<HARDWARE>(sum.high, x);
            let next = Wide::ordered_sum(coefficient, product.high);
            sum = Wide { high: next.high, low: fma::<HARDWARE>(sum.low, x, next.low + product.low) };
        }
        sum
    }

    pub const fn plus(self, other: Wide) -> Wide {
        let high = self.high + other.high;
        let taken = high - self.high;
        let error = (self.high - (high - taken)) + (other.high - taken);
        Wide::ordered_sum(high, error + self.low + other.low)
    }

    /// By Dekker's product, since a constant cannot use the fused multiply-add.
    pub const fn times(self, other: Wide) -> Wide {
        const fn halves(x: f64) -> Wide {
            let scaled = x * ((1 << 27) + 1) as f64;
            let high = scaled - (scaled - x);
            Wide { high, low: x - high }
        }
        let (a, b) = (halves(self.high), halves(other.high));
        let high = self.high * other.high;
        let error = ((a.high * b.high - high) + a.high * b.low + a.low * b.high) + a.low * b.low;
        Wide::ordered_sum(high, error + self.high * other.low + self.low * other.high)
    }

    const fn over(self, divisor: f64) -> Wide {
        let quotient = self.high / divisor;
        let rest = self.plus(Wide::of(quotient).times(Wide::of(-divisor)));
        Wide::ordered_sum(quotient, rest.high / divisor)
    }

    /// By Taylor's series, for a magnitude below 1.
    pub const fn exp(self) -> Wide {
        let mut sum = Wide::of(1.0);
        let mut degree = 28;
        while degree > 0 {
            sum = sum.times(self).over(degree as f64).plus(Wide::of(1.0));
            degree -= 1;
        }
        sum
    }

    /// By the series for 2 atanh((x - 1) / (x + 1)), for a number of few bits from 0.5 to 2.
    pub const fn log(x: f64) -> Wide {
        let ratio = Wide::of(x - 1.0).over(x + 1.0);
        let square = ratio.times(ratio);
        let mut sum = Wide::of(0.0);
        let mut degree = 69;
        while degree > 0 {
            sum = sum.times(square).plus(Wide::of(2.0).over(degree as f64));
            degree -= 2;
        }
        sum.times(ratio)
    }

    /// The same number, with a high part that is a multiple of 2^-bits, so that its sums are exact.
    pub const fn split_at(self, bits: u32) -> Wide {
        let shifter = ROUNDER / (1u64 << bits) as f64;
        let high = self.high + shifter - shifter;
        Wide { high, low: (self.high - high) + self.low }
    }
}

/// Adding this rounds a small number to a whole one, which the sum's low bits then hold.
pub const ROUNDER: f64 = (3u64 << 51) as f64;
