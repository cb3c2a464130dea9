//! The common functions on four floats at once, for loops that run on vectors.
//!
//! Each takes in every lane the steps that the plain function would, so the bits are the same. If any lane
//! holds an unusual number, all four go through the plain function instead.

use super::four::Four;
use super::{exponential, logarithm, power, trigonometry};

pub type Lanes = [f64; 4];

#[cold]
#[inline(never)]
fn one_by_one(plain: impl Fn(usize) -> f64) -> Lanes {
    core::array::from_fn(plain)
}

/// Defines each function from one that gives `None` for unusual numbers, and from the plain one.
macro_rules! on_lanes {
    ($($name:ident($($parameter:ident),*) = $usual:path, $plain:expr;)*) => {$(
        /// The results take the place of the first operand.
        ///
        /// # Safety
        ///
        /// The processor has AVX2 and FMA.
        #[target_feature(enable = "avx2,fma")]
        pub fn $name(operands: &mut [Lanes; [$(stringify!($parameter)),*].len()]) {
            let [$($parameter),*] = &*operands;
            match $usual($(Four::of(*$parameter)),*) {
                Some(results) => operands[0] = results.lanes(),
                None => operands[0] = one_by_one(|lane| $plain($($parameter[lane]),*)),
            }
        }
    )*};
}

on_lanes! {
    exp(x) = exponential::exp_of_four, super::exp;
    tanh(x) = exponential::tanh_of_four, super::tanh;
    log(x) = logarithm::log_of_four, super::log;
    log2(x) = logarithm::log2_of_four, super::log2;
    sin(x) = trigonometry::sin_of_four, super::sin;
    cos(x) = trigonometry::cos_of_four, super::cos;
    hypot(x, y) = power::hypot_of_four, super::hypot;
    float_rem(x, y) = power::rem_of_four, super::float_rem;
    float_pow(x, y) = power::pow_of_four, super::float_pow;
    float_pow_int(x, n) = power::whole_pow_of_four, |x, n: f64| super::float_pow_int(x, n.to_bits() as i64);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math;
    use crate::processor::Level;

    /// Runs of like numbers, so that whole vectors are usual, and unusual ones among them.
    fn numbers() -> impl Iterator<Item = f64> + Clone {
        let smooth = (-1500..1500).map(|step| libm::pow(1.011, step.into()));
        let unusual =
            [0.0, 1.0, 5e-324, 1e-310, 708.0, 708.5, 745.1, 746.0, 1500.0, 1e300, f64::INFINITY, f64::NAN];
        let mixed =
            smooth.clone().step_by(7).zip(unusual.into_iter().cycle()).flat_map(|(x, y)| [x, y, 0.3, 1.01]);
        let positive = smooth.chain(mixed);
        positive.clone().chain(positive.map(|x| -x))
    }

    fn agrees<const N: usize>(wide: unsafe fn(&mut [Lanes; N]), plain: impl Fn(f64) -> f64, other: f64) {
        let mut numbers = numbers();
        while let [Some(a), Some(b), Some(c), Some(d)] = [(); 4].map(|()| numbers.next()) {
            let mut operands = [[other; 4]; N];
            operands[0] = [a, b, c, d];
            // SAFETY: the test has asked the processor.
            unsafe { wide(&mut operands) };
            for (x, found) in [a, b, c, d].into_iter().zip(operands[0]) {
                assert_eq!(found.to_bits(), plain(x).to_bits(), "{x} and {other}");
            }
        }
    }

    #[test]
    fn every_lane_has_the_bits_of_the_plain_function() {
        if Level::of_this_processor() < Level::V3 {
            return;
        }
        agrees(exp, math::exp, 0.0);
        agrees(tanh, math::tanh, 0.0);
        agrees(log, math::log, 0.0);
        agrees(log2, math::log2, 0.0);
        agrees(sin, math::sin, 0.0);
        agrees(cos, math::cos, 0.0);
        for y in [1.5, -0.3, 6.0, 0.0, 77.7, 1e200, f64::NAN] {
            agrees(hypot, |x| math::hypot(x, y), y);
            agrees(float_rem, |x| math::float_rem(x, y), y);
            agrees(float_pow, |x| math::float_pow(x, y), y);
        }
        for n in (-7..14).chain([100_000, i64::MIN]) {
            agrees(float_pow_int, |x| math::float_pow_int(x, n), f64::from_bits(n as u64));
        }
    }
}
