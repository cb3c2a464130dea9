//! Exponentials and the hyperbolic functions.
//!
//! By Tang's method, b^x is 2^(n/256), from a table, times a short polynomial in what is left of x.
//! The coefficients and the limits are the ones that Julia uses, so that the last bit is too.

use super::fused::{fma, polynomial};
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
struct Reduced {
    exponent: i32,
    power: Wide,
    excess: f64,
}

impl Base {
    #[inline(always)]
    fn reduce<const HARDWARE: bool>(&self, x: f64) -> Reduced {
        let shifted = fma::<HARDWARE>(x, self.steps_per_unit, ROUNDER);
        let steps = shifted - ROUNDER;
        let rest = fma::<HARDWARE>(steps, self.step.low, fma::<HARDWARE>(steps, self.step.high, x));
        let entry = POWERS_OF_TWO[usize::from(shifted.to_bits() as u8)];
        let high = f64::from_bits(1f64.to_bits() | entry & FRACTION);
        let low = f64::from_bits(0x3C << 56 | entry >> 8);
        let excess = rest * polynomial::<HARDWARE>(rest, &self.coefficients);
        Reduced { exponent: shifted.to_bits() as i32 >> 8, power: Wide { high, low }, excess }
    }

    /// The result for `x`, from its significand and its exponent.
    #[inline(always)]
    fn scale(&self, x: f64, significand: f64, exponent: i32) -> f64 {
        if x.abs() <= self.normal_limit {
            f64::from_bits(significand.to_bits().wrapping_add_signed(i64::from(exponent) << 52))
        } else if x.abs() <= 2.0 * self.normal_limit {
            libm::scalbn(significand, exponent)
        } else if x < 0.0 {
            0.0
        } else {
            x * f64::INFINITY
        }
    }

    #[inline(always)]
    fn raise<const HARDWARE: bool>(&self, x: f64) -> f64 {
        let Reduced { exponent, power, excess } = self.reduce::<HARDWARE>(x);
        self.scale(x, fma::<HARDWARE>(power.high, excess, power.low) + power.high, exponent)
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
    let Reduced { exponent, power, excess } = NATURAL.reduce::<HARDWARE>(x.high);
    let factor = Wide::ordered_sum(1.0, excess);
    let least = fma::<HARDWARE>(excess, power.high * x.low, power.low);
    let lesser = fma::<HARDWARE>(power.high, factor.low + x.low, least);
    NATURAL.scale(x.high, fma::<HARDWARE>(power.high, factor.high, lesser), exponent)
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
        let ratio = Wide::quadratic::<HARDWARE>(x, [1.0, 0.5, polynomial::<HARDWARE>(x, &SERIES)]);
        return fma::<HARDWARE>(x, ratio.high, x * ratio.low);
    }
    if !(-0.69..74.0).contains(&x) {
        return exp::<HARDWARE>(x) - 1.0;
    }
    // The 1 is taken from whichever part of the power can lose it exactly.
    let Reduced { exponent, mut power, excess } = NATURAL.reduce::<HARDWARE>(x);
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
        Wide::quadratic::<HARDWARE>(square.high, [1.0, CUBIC, polynomial::<HARDWARE>(square.high, &SERIES)]);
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
        polynomial::<HARDWARE>(x * x, &SERIES)
    }
}

pub fn tanh<const HARDWARE: bool>(x: f64) -> f64 {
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
    if x.abs() > 0.5 {
        (1.0 - 2.0 / (exp::<HARDWARE>(2.0 * x.abs()) + 1.0)).copysign(x)
    } else {
        x * polynomial::<HARDWARE>(x * x, &SERIES)
    }
}
