//! Four floats in one register. Only [`super::lanes`] makes any, and only on a processor with AVX2 and FMA,
//! which is what makes each instruction here safe.

use core::arch::x86_64::*;
use core::mem::transmute;
use core::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Shl, Shr, Sub};

use super::real::{Arithmetic, Real};

#[derive(Clone, Copy)]
pub struct Four(__m256d);

#[derive(Clone, Copy)]
pub struct FourInts(__m256i);

/// The lanes in which something holds.
#[derive(Clone, Copy)]
pub struct Mask(__m256d);

macro_rules! instruction {
    ($call:expr) => {
        // SAFETY: the processor has it, as the module assumes.
        unsafe { $call }
    };
}

macro_rules! operators {
    ($($type:ident: $trait:ident::$method:ident = $instruction:ident;)*) => {$(
        impl<Other: Into<$type>> $trait<Other> for $type {
            type Output = $type;

            #[inline(always)]
            fn $method(self, other: Other) -> $type {
                $type(instruction!($instruction(self.0, other.into().0)))
            }
        }
    )*};
}

operators! {
    Four: Add::add = _mm256_add_pd;
    Four: Sub::sub = _mm256_sub_pd;
    Four: Mul::mul = _mm256_mul_pd;
    Four: Div::div = _mm256_div_pd;
    FourInts: Add::add = _mm256_add_epi64;
    FourInts: Sub::sub = _mm256_sub_epi64;
    FourInts: BitAnd::bitand = _mm256_and_si256;
    FourInts: BitOr::bitor = _mm256_or_si256;
    Mask: BitAnd::bitand = _mm256_and_pd;
    Mask: BitOr::bitor = _mm256_or_pd;
}

impl<Other: Into<Four>> Arithmetic<Other> for Four {}

impl Neg for Four {
    type Output = Four;

    #[inline(always)]
    fn neg(self) -> Four {
        Four::with_bits(self.bits() + Four::int(i64::MIN))
    }
}

impl Shl<usize> for FourInts {
    type Output = FourInts;

    #[inline(always)]
    fn shl(self, count: usize) -> FourInts {
        FourInts(instruction!(_mm256_sllv_epi64(self.0, Four::int(count as i64).0)))
    }
}

impl Shr<usize> for FourInts {
    type Output = FourInts;

    /// The one instruction knows no sign, so the numbers are made positive for it.
    #[inline(always)]
    fn shr(self, count: usize) -> FourInts {
        let positive = self + Four::int(i64::MIN);
        let shifted = FourInts(instruction!(_mm256_srlv_epi64(positive.0, Four::int(count as i64).0)));
        shifted + Four::int(i64::MIN >> count)
    }
}

impl From<f64> for Four {
    #[inline(always)]
    fn from(x: f64) -> Four {
        Four::of([x; 4])
    }
}

impl Four {
    #[inline(always)]
    pub(super) fn of(lanes: [f64; 4]) -> Four {
        Four(instruction!(transmute::<[f64; 4], __m256d>(lanes)))
    }

    #[inline(always)]
    pub fn lanes(self) -> [f64; 4] {
        instruction!(transmute::<__m256d, [f64; 4]>(self.0))
    }

    #[inline(always)]
    pub fn below(self, other: impl Into<Four>) -> Mask {
        Mask(instruction!(_mm256_cmp_pd::<_CMP_LT_OQ>(self.0, other.into().0)))
    }

    #[inline(always)]
    pub fn at_most(self, other: impl Into<Four>) -> Mask {
        Mask(instruction!(_mm256_cmp_pd::<_CMP_LE_OQ>(self.0, other.into().0)))
    }

    #[inline(always)]
    pub fn differs(self, other: impl Into<Four>) -> Mask {
        Mask(instruction!(_mm256_cmp_pd::<_CMP_NEQ_UQ>(self.0, other.into().0)))
    }
}

impl FourInts {
    /// Where one bit is set.
    #[inline(always)]
    pub fn has_bit(self, place: usize) -> Mask {
        Mask(Four::with_bits(self << (63 - place)).0)
    }
}

impl Mask {
    #[inline(always)]
    pub fn all(self) -> bool {
        instruction!(_mm256_movemask_pd(self.0)) == 0b1111
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        instruction!(_mm256_movemask_pd(self.0)) != 0
    }

    #[inline(always)]
    pub fn pick(self, chosen: impl Into<Four>, other: Four) -> Four {
        Four(instruction!(_mm256_blendv_pd(other.0, chosen.into().0, self.0)))
    }
}

impl Real for Four {
    type Bits = FourInts;

    #[inline(always)]
    fn int(int: i64) -> FourInts {
        FourInts(instruction!(_mm256_set1_epi64x(int)))
    }

    #[inline(always)]
    fn bits(self) -> FourInts {
        FourInts(instruction!(_mm256_castpd_si256(self.0)))
    }

    #[inline(always)]
    fn with_bits(bits: FourInts) -> Four {
        Four(instruction!(_mm256_castsi256_pd(bits.0)))
    }

    #[inline(always)]
    fn root(self) -> Four {
        Four(instruction!(_mm256_sqrt_pd(self.0)))
    }

    #[inline(always)]
    fn fma<const HARDWARE: bool>(a: impl Into<Four>, b: impl Into<Four>, c: impl Into<Four>) -> Four {
        Four(instruction!(_mm256_fmadd_pd(a.into().0, b.into().0, c.into().0)))
    }

    #[inline(always)]
    fn look_up(index: FourInts, entry: impl Fn(usize) -> f64) -> Four {
        let [a, b, c, d] = Four::with_bits(index).lanes();
        let at = |lane: f64| f64::look_up(lane.bits(), &entry);
        Four::of([at(a), at(b), at(c), at(d)])
    }
}
