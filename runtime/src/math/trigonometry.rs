//! The sine, the cosine, the tangent and the arcsine: the argument is made small, and FDLIBM's polynomials
//! do the rest, as they do in Julia.

use core::f64::consts::{FRAC_2_PI, FRAC_PI_2, FRAC_PI_4};

use super::four::Four;
use super::fused::fma;
use super::real::Real;
use super::wide::{ROUNDER, Wide};

/// Beyond this the reduction needs more digits of π, which the library has.
const LARGEST: f64 = 1e6;
/// What `FRAC_PI_2` lacks of π/2.
const HALF_PI_TAIL: Wide = Wide { high: 6.123233995736766e-17, low: -1.4973849048591698e-33 };

/// The nearest multiple of π/2, in its low bits, and the distance from it.
#[inline(always)]
fn reduce<const HARDWARE: bool, R: Real>(x: R) -> (R::Bits, Wide<R>) {
    let shifted = R::fma::<HARDWARE>(x, FRAC_2_PI, ROUNDER);
    let back = R::from(ROUNDER) - shifted;
    let first = R::fma::<HARDWARE>(back, FRAC_PI_2, x);
    let high = R::fma::<HARDWARE>(back, HALF_PI_TAIL.high, first);
    let low = R::fma::<HARDWARE>(back, HALF_PI_TAIL.high, first - high);
    (shifted.bits(), Wide { high, low: R::fma::<HARDWARE>(back, HALF_PI_TAIL.low, low) })
}

const SINE_CUBIC: f64 = -0.16666666666666632;

/// The sine's terms from x^5 on, divided by x^5.
#[inline(always)]
fn sine_tail<const HARDWARE: bool, R: Real>(square: R) -> R {
    square.polynomial::<HARDWARE>(&[0.00833333333332249, -0.0001984126982985795, 2.7557313707070068e-6])
        + square
            * (square * square)
            * square.polynomial::<HARDWARE>(&[-2.5050760253406863e-8, 1.58969099521155e-10])
}

#[inline(always)]
fn small_sine<const HARDWARE: bool, R: Real>(Wide { high, low }: Wide<R>) -> R {
    let square = high * high;
    let cube = square * high;
    high - ((square * (low * 0.5 - cube * sine_tail::<HARDWARE, _>(square)) - low) - cube * SINE_CUBIC)
}

#[inline(always)]
fn small_cosine<const HARDWARE: bool, R: Real>(Wide { high, low }: Wide<R>) -> R {
    const EARLY: [f64; 3] = [0.0416666666666666, -0.001388888888887411, 2.480158728947673e-5];
    const LATE: [f64; 3] = [-2.7557314351390663e-7, 2.087572321298175e-9, -1.1359647557788195e-11];
    let square = high * high;
    let fourth = square * square;
    let tail = square * square.polynomial::<HARDWARE>(&EARLY)
        + fourth * fourth * square.polynomial::<HARDWARE>(&LATE);
    let start = Wide::sum(R::from(1.0), square * -0.5);
    start.high + (start.low + (square * tail - high * low))
}

/// The sine of x plus so many quarter turns.
#[inline(always)]
fn turned_sine<const HARDWARE: bool>(x: f64, turns: u64) -> f64 {
    let (quadrant, rest) = reduce::<HARDWARE, _>(x);
    let quadrant = quadrant.0 as u64 + turns;
    let value =
        if quadrant & 1 == 0 { small_sine::<HARDWARE, _>(rest) } else { small_cosine::<HARDWARE, _>(rest) };
    f64::from_bits(value.to_bits() ^ (quadrant & 2) << 62)
}

#[inline(always)]
fn turned_sines(x: Four, turns: i64) -> Option<Four> {
    let (quadrant, rest) = reduce::<true, _>(x);
    let quadrant = quadrant + Four::int(turns);
    let value = quadrant.has_bit(0).pick(small_cosine::<true, _>(rest), small_sine::<true, _>(rest));
    x.magnitude().below(LARGEST).all().then_some(quadrant.has_bit(1).pick(-value, value))
}

#[inline(always)]
fn unreduced_sine<const HARDWARE: bool, R: Real>(x: R) -> R {
    let square = x * x;
    (x + square * x * (square * sine_tail::<HARDWARE, _>(square) + SINE_CUBIC)).with_sign_of(x)
}

#[inline(always)]
pub fn sin_of_four(x: Four) -> Option<Four> {
    let are_small = x.magnitude().at_most(FRAC_PI_4);
    if are_small.all() {
        return Some(unreduced_sine::<true, _>(x));
    }
    let turned = turned_sines(x, 0)?;
    Some(if are_small.any() { are_small.pick(unreduced_sine::<true, _>(x), turned) } else { turned })
}

#[inline(always)]
pub fn cos_of_four(x: Four) -> Option<Four> {
    turned_sines(x, 1)
}

pub fn sin<const HARDWARE: bool>(x: f64) -> f64 {
    match x.abs() {
        ..=FRAC_PI_4 => unreduced_sine::<HARDWARE, _>(x),
        ..LARGEST => turned_sine::<HARDWARE>(x, 0),
        _ => libm::sin(x),
    }
}

pub fn cos<const HARDWARE: bool>(x: f64) -> f64 {
    if x.abs() < LARGEST { turned_sine::<HARDWARE>(x, 1) } else { libm::cos(x) }
}

/// The tangent less its argument's high part.
#[inline(always)]
fn tangent_excess<const HARDWARE: bool>(Wide { high, low }: Wide) -> f64 {
    const EVEN: [f64; 6] = [
        0.13333333333320124,
        0.021869488294859542,
        0.0035920791075913124,
        0.0005880412408202641,
        7.817944429395571e-5,
        -1.8558637485527546e-5,
    ];
    const ODD: [f64; 6] = [
        0.05396825397622605,
        0.0088632398235993,
        0.0014562094543252903,
        0.0002464631348184699,
        7.140724913826082e-5,
        2.590730518636337e-5,
    ];
    let square = high * high;
    let fourth = square * square;
    let cube = square * high;
    let tail = fourth.polynomial::<HARDWARE>(&EVEN) + square * fourth.polynomial::<HARDWARE>(&ODD);
    low + square * (cube * tail + low) + 0.3333333333333341 * cube
}

pub fn tan<const HARDWARE: bool>(x: f64) -> f64 {
    if !(1e-9..LARGEST).contains(&x.abs()) {
        return libm::tan(x);
    }
    let (quadrant, rest) = reduce::<HARDWARE, _>(x);
    let is_odd = quadrant.0 & 1 == 1;
    if rest.high.abs() >= 0.6744 {
        // The polynomial converges too slowly here, so it is used on the distance to π/4.
        let sign = 1f64.copysign(rest.high);
        let gap = (FRAC_PI_4 - rest.high.abs()) + (0.5 * HALF_PI_TAIL.high - sign * rest.low);
        let excess = tangent_excess::<HARDWARE>(Wide::of(gap));
        let tangent = gap + excess;
        let one = if is_odd { -1.0 } else { 1.0 };
        return sign * (one - 2.0 * (gap - (tangent * tangent / (one + tangent) - excess)));
    }
    let tangent = Wide::sum(rest.high, tangent_excess::<HARDWARE>(rest));
    if !is_odd {
        return tangent.high;
    }
    let inverse = -1.0 / tangent.high;
    let error = fma::<HARDWARE>(inverse, tangent.low, fma::<HARDWARE>(inverse, tangent.high, 1.0));
    fma::<HARDWARE>(inverse, error, inverse)
}

/// asin(x) / x - 1, from the square of an x of at most a half.
#[inline(always)]
fn arcsine_excess<const HARDWARE: bool>(square: f64) -> f64 {
    const ABOVE: [f64; 6] = [
        0.16666666666666666,
        -0.3255658186224009,
        0.20121253213486293,
        -0.04005553450067941,
        0.0007915349942898145,
        3.479331075960212e-5,
    ];
    const BELOW: [f64; 5] =
        [1.0, -2.403394911734414, 2.0209457602335057, -0.6882839716054533, 0.07703815055590194];
    square * square.polynomial::<HARDWARE>(&ABOVE) / square.polynomial::<HARDWARE>(&BELOW)
}

pub fn asin<const HARDWARE: bool>(x: f64) -> f64 {
    if x.abs() < 0.5 {
        return x + x * arcsine_excess::<HARDWARE>(x * x);
    }
    // asin(x) is π/2 - 2 asin(√((1 - x) / 2)).
    let square = (1.0 - x.abs()) / 2.0;
    let root = libm::sqrt(square);
    let excess = root * arcsine_excess::<HARDWARE>(square);
    if x.abs() >= 0.975 {
        return (FRAC_PI_2 - (2.0 * (root + excess) - HALF_PI_TAIL.high)).copysign(x);
    }
    let head = f64::from_bits(root.to_bits() >> 32 << 32);
    let tail = (square - head * head) / (root + head);
    let small_terms = 2.0 * excess - (HALF_PI_TAIL.high - 2.0 * tail);
    (FRAC_PI_4 - (small_terms - (FRAC_PI_4 - 2.0 * head))).copysign(x)
}
