//! Exponentials and the hyperbolic functions.
//!
//! By Tang's method, b^x is 2^(n/256), from a table, times a short polynomial in what is left of x.
//! The coefficients and the limits are the ones that Julia uses, so that the last bit is too.

use super::four::Four;
use super::fused::fma;
use super::real::Real;
use super::wide::{ROUNDER, Wide};

const FRACTION: u64 = (1 << 52) - 1;

/// For each j, the fraction of 2^(j/256) rounded down, under twelve bits of what that leaves out.
static POWERS_OF_TWO: [u64; 256] = {
    let mut table = [0; 256];
    let mut index = 1;
    while index < table.len() {
        let power = Wide::LN_2.times(Wide::of(index as f64 / 256.0)).exp();
        let high = if power.low < 0.0 { power.high.next_down() } else { power.high };
        let low = (power.high - high) + power.low;
        table[index] = (low.to_bits() >> 44) << 52 | high.to_bits() & FRACTION;
        index += 1;
    }
    table
};

struct Base {
    /// 256 log2(b).
    steps_per_unit: f64,
    /// Minus its inverse.
    step: Wide,
    /// Of (b^r - 1) / r, within half a step of zero.
    coefficients: [f64; 4],
    /// Beyond this magnitude the result may be no normal float.
    normal_limit: f64,
}

const NATURAL: Base = Base {
    steps_per_unit: 369.3299304675746,
    step: Wide { high: -0.002707606173999011, low: -6.327543041662719e-14 },
    coefficients: [0.9999999999999912, 0.4999999999999997, 0.1666666857598779, 0.04166666857598777],
    normal_limit: 708.0,
};

const BINARY: Base = Base {
    steps_per_unit: 256.0,
    step: Wide::of(-1.0 / 256.0),
    coefficients: [0.6931471805599393, 0.24022650695910058, 0.05550411502333161, 0.009618129548366803],
    normal_limit: 1021.0,
};

const DECIMAL: Base = Base {
    steps_per_unit: 850.4135922911647,
    step: Wide { high: -0.0011758984204561784, low: -1.0624811566412999e-13 },
    coefficients: [2.3025850929940255, 2.6509490552391974, 2.034678825384765, 1.1712552025835192],
    normal_limit: 307.0,
};

/// b^x as `2^exponent * power * (1 + excess)`.
struct Reduced<R: Real> {
    exponent: R::Bits,
    power: Wide<R>,
    excess: R,
}

impl<R: Real> Reduced<R> {
    #[inline(always)]
    fn significand<const HARDWARE: bool>(&self) -> R {
        R::fma::<HARDWARE>(self.power.high, self.excess, self.power.low) + self.power.high
    }

    /// The same for e^(x + `tail`).
    #[inline(always)]
    fn significand_with<const HARDWARE: bool>(&self, tail: R) -> R {
        let Reduced { power, excess, .. } = *self;
        let factor = Wide::sum(R::from(1.0), excess);
        let least = R::fma::<HARDWARE>(excess, power.high * tail, power.low);
        let lesser = R::fma::<HARDWARE>(power.high, factor.low + tail, least);
        R::fma::<HARDWARE>(power.high, factor.high, lesser)
    }

    /// The result, if it is a normal float.
    #[inline(always)]
    fn normal(&self, significand: R) -> R {
        R::with_bits(significand.bits() + (self.exponent << 52))
    }
}

impl Base {
    #[inline(always)]
    fn reduce<const HARDWARE: bool, R: Real>(&self, x: R) -> Reduced<R> {
        let shifted = R::fma::<HARDWARE>(x, self.steps_per_unit, ROUNDER);
        let steps = shifted - ROUNDER;
        let rest = R::fma::<HARDWARE>(steps, self.step.low, R::fma::<HARDWARE>(steps, self.step.high, x));
        let entry = R::look_up(shifted.bits(), |index| f64::from_bits(POWERS_OF_TWO[index])).bits();
        let high = R::with_bits(R::from(1.0).bits() | entry & R::int(FRACTION as i64));
        let low = R::with_bits(R::int(0x3C << 56) | entry >> 8 & R::int((1 << 56) - 1));
        let excess = rest * rest.polynomial::<HARDWARE>(&self.coefficients);
        let exponent = (shifted.bits() - R::from(ROUNDER).bits()) >> 8;
        Reduced { exponent, power: Wide { high, low }, excess }
    }

    /// The result for `x`, from its significand.
    #[inline(always)]
    fn scale(&self, x: f64, reduced: &Reduced<f64>, significand: f64) -> f64 {
        if x.abs() <= self.normal_limit {
            reduced.normal(significand)
        } else if x.abs() <= 2.0 * self.normal_limit {
            libm::scalbn(significand, reduced.exponent.0 as i32)
        } else if x < 0.0 {
            0.0
        } else {
            x * f64::INFINITY
        }
    }

    #[inline(always)]
    fn raise<const HARDWARE: bool>(&self, x: f64) -> f64 {
        let reduced = self.reduce::<HARDWARE, _>(x);
        self.scale(x, &reduced, reduced.significand::<HARDWARE>())
    }
}

#[inline]
pub fn exp<const HARDWARE: bool>(x: f64) -> f64 {
    NATURAL.raise::<HARDWARE>(x)
}

pub fn exp2<const HARDWARE: bool>(x: f64) -> f64 {
    BINARY.raise::<HARDWARE>(x)
}

pub fn exp10<const HARDWARE: bool>(x: f64) -> f64 {
    DECIMAL.raise::<HARDWARE>(x)
}

#[inline(always)]
pub fn exp_of_wide<const HARDWARE: bool>(x: Wide) -> f64 {
    let reduced = NATURAL.reduce::<HARDWARE, _>(x.high);
    NATURAL.scale(x.high, &reduced, reduced.significand_with::<HARDWARE>(x.low))
}

/// The far tail of a bell curve is usual too, where the result is zero.
#[inline(always)]
pub fn exp_of_four(x: Four) -> Option<Four> {
    let vanishes = x.below(-746.0);
    let reduced = NATURAL.reduce::<true, _>(x);
    let power = vanishes.pick(0.0, reduced.normal(reduced.significand::<true>()));
    (x.magnitude().at_most(NATURAL.normal_limit) | vanishes).all().then_some(power)
}

#[inline(always)]
pub fn exp_of_four_wide(x: Wide<Four>) -> Option<Four> {
    let reduced = NATURAL.reduce::<true, _>(x.high);
    let power = reduced.normal(reduced.significand_with::<true>(x.low));
    x.high.magnitude().at_most(NATURAL.normal_limit).all().then_some(power)
}

pub fn expm1<const HARDWARE: bool>(x: f64) -> f64 {
    /// Of the terms from x^3 on, between log(3/4) and log(5/4).
    const SERIES: [f64; 9] = [
        0.16666666666666632,
        0.04166666666666556,
        0.008333333333401227,
        0.001388888889068783,
        0.00019841269447671544,
        2.480157691845342e-5,
        2.7558212415361945e-6,
        2.758218402815439e-7,
        2.4360682937111612e-8,
    ];
    if (-0.2876820724517809..=0.22314355131420976).contains(&x) {
        let ratio = Wide::quadratic::<HARDWARE>(x, [1.0, 0.5, x.polynomial::<HARDWARE>(&SERIES)]);
        return fma::<HARDWARE>(x, ratio.high, x * ratio.low);
    }
    if !(-0.69..74.0).contains(&x) {
        return exp::<HARDWARE>(x) - 1.0;
    }
    // The 1 is taken from whichever part of the power can lose it exactly.
    let Reduced { exponent, mut power, excess } = NATURAL.reduce::<HARDWARE, _>(x);
    let exponent = exponent.0 as i32;
    let one = libm::scalbn(1.0, -exponent);
    *(if exponent < 53 { &mut power.high } else { &mut power.low }) -= one;
    let factor = if exponent < 53 { power.high + one } else { power.high };
    (power.high + fma::<HARDWARE>(factor, excess, power.low)) / one
}

/// (e^x + sign * e^-x) / 2, for an x that is not small.
#[inline(always)]
fn mean_of_exponentials<const HARDWARE: bool>(x: f64, sign: f64) -> f64 {
    if x >= 709.7822265633563 {
        let root = exp::<HARDWARE>(0.5 * x);
        return 0.5 * root * root;
    }
    let power = exp::<HARDWARE>(x);
    0.5 * (power + sign / power)
}

pub fn sinh<const HARDWARE: bool>(x: f64) -> f64 {
    const CUBIC: f64 = 0.16666666666666635;
    const SERIES: [f64; 7] = [
        8.333333333336817e-3,
        1.9841269840165435e-4,
        2.7557319381151335e-6,
        2.5052096530035283e-8,
        1.6059550718903307e-10,
        7.634842144412119e-13,
        2.9696954760355812e-15,
    ];
    if x.abs() > 2.1 {
        return mean_of_exponentials::<HARDWARE>(x.abs(), -1.0).copysign(x);
    }
    let square = Wide::product::<HARDWARE>(x, x);
    let ratio =
        Wide::quadratic::<HARDWARE>(square.high, [1.0, CUBIC, square.high.polynomial::<HARDWARE>(&SERIES)]);
    fma::<HARDWARE>(x, ratio.high, fma::<HARDWARE>(x, ratio.low, x * square.low * CUBIC))
}

pub fn cosh<const HARDWARE: bool>(x: f64) -> f64 {
    const SERIES: [f64; 8] = [
        1.0,
        0.5000000000000002,
        0.04166666666666269,
        1.3888888889206764e-3,
        2.4801587176784207e-5,
        2.7557345825742837e-7,
        2.0873617441235094e-9,
        1.1663435515945578e-11,
    ];
    if x.abs() > 1.0 {
        mean_of_exponentials::<HARDWARE>(x.abs(), 1.0)
    } else {
        (x * x).polynomial::<HARDWARE>(&SERIES)
    }
}

#[inline(always)]
fn small_tanh<const HARDWARE: bool, R: Real>(x: R) -> R {
    const SERIES: [f64; 11] = [
        1.0,
        -0.33333333333332904,
        0.13333333333267555,
        -0.05396825393066753,
        0.02186948742242217,
        -0.008863215974794633,
        0.003591910693118715,
        -0.0014542587440487815,
        0.0005825521659411748,
        -0.00021647574085351332,
        5.5752458452673005e-5,
    ];
    x * (x * x).polynomial::<HARDWARE>(&SERIES)
}

/// From e^(2|x|).
#[inline(always)]
fn large_tanh<R: Real>(x: R, power: R) -> R {
    (R::from(1.0) - R::from(2.0) / (power + 1.0)).with_sign_of(x)
}

pub fn tanh<const HARDWARE: bool>(x: f64) -> f64 {
    if x.abs() > 0.5 { large_tanh(x, exp::<HARDWARE>(2.0 * x.abs())) } else { small_tanh::<HARDWARE, _>(x) }
}

#[inline(always)]
pub fn tanh_of_four(x: Four) -> Option<Four> {
    let power = exp_of_four(x.magnitude() * 2.0)?;
    Some(x.magnitude().at_most(0.5).pick(small_tanh::<true, _>(x), large_tanh(x, power)))
}
