//! The loops over magnitudes that take linear time, or little more. A magnitude is a slice of
//! 64-bit limbs, the lowest first. A result goes into limbs that are enough, and none is read before it is written.

use core::arch::asm;
use core::cmp::Ordering;

/// Neither has a zero as its highest limb.
pub fn compare(a: &[u64], b: &[u64]) -> Ordering {
    a.len().cmp(&b.len()).then_with(|| a.iter().rev().cmp(b.iter().rev()))
}

/// Defines a function that combines two magnitudes, the first no shorter, and gives the last carry.
macro_rules! carry_chain {
    ($name:ident, $instruction:literal, $step:ident) => {
        pub fn $name(a: &[u64], b: &[u64], out: &mut [u64]) -> bool {
            let (a, out) = (&a[..a.len().max(b.len())], &mut out[..a.len()]);
            let quads = b.len() / 4;
            let mut flag = 0u8;
            // Compiled Rust would save and restore the carry flag on every round.
            // SAFETY: each slice has at least `4 * quads` limbs, and only those of `out` are written.
            unsafe {
                asm!(
                    "test {quads}, {quads}",
                    "jz 3f",
                    "2:",
                    ".irp offset, 0, 8, 16, 24",
                    "mov {limb}, [{a} + \\offset]",
                    concat!($instruction, " {limb}, [{b} + \\offset]"),
                    "mov [{out} + \\offset], {limb}",
                    ".endr",
                    "lea {a}, [{a} + 32]",
                    "lea {b}, [{b} + 32]",
                    "lea {out}, [{out} + 32]",
                    "dec {quads}",
                    "jnz 2b",
                    "setc {flag}",
                    "3:",
                    a = inout(reg) a.as_ptr() => _, b = inout(reg) b.as_ptr() => _,
                    out = inout(reg) out.as_mut_ptr() => _, quads = inout(reg) quads => _,
                    limb = out(reg) _, flag = inout(reg_byte) flag,
                    options(nostack),
                );
            }
            let mut carry = flag != 0;
            let mut index = 4 * quads;
            while index < a.len() && (carry || index < b.len()) {
                (out[index], carry) = a[index].$step(b.get(index).copied().unwrap_or(0), carry);
                index += 1;
            }
            out[index..].copy_from_slice(&a[index..]);
            carry
        }
    };
}

carry_chain!(add, "adc", carrying_add);
carry_chain!(subtract, "sbb", borrowing_sub);

/// The schoolbook product, which is quickest with the shorter factor second.
pub fn multiply(a: &[u64], b: &[u64], out: &mut [u64]) {
    let mut carry = 0;
    let lowest = b.first().copied().unwrap_or(0);
    for (product, &limb) in out.iter_mut().zip(a) {
        (*product, carry) = limb.carrying_mul(lowest, carry);
    }
    out[a.len()] = carry;
    for (row, &factor) in b.iter().enumerate().skip(1) {
        let mut carry = 0;
        for (sum, &limb) in out[row..].iter_mut().zip(a) {
            (*sum, carry) = limb.carrying_mul_add(factor, *sum, carry);
        }
        out[row + a.len()] = carry;
    }
}

/// Gives the remainder, and writes as much of the quotient as there is room for. This is Möller and
/// Granlund's division by a reciprocal, on operands shifted until the divisor's top bit is set.
pub fn divide_by_limb(a: &[u64], divisor: u64, quotient: &mut [u64]) -> u64 {
    let shift = divisor.leading_zeros();
    let divisor = divisor << shift;
    let reciprocal = crate::math::divide_words(!divisor, u64::MAX, divisor);
    let spill = |limb: u64| limb >> 1 >> (63 - shift);
    let mut rest = a.last().map_or(0, |&top| spill(top));
    for index in (0..a.len()).rev() {
        let limb = a[index] << shift | index.checked_sub(1).map_or(0, |lower| spill(a[lower]));
        let estimate = (u128::from(rest) * u128::from(reciprocal))
            .wrapping_add(u128::from(rest + 1) << 64 | u128::from(limb));
        let mut digit = (estimate >> 64) as u64;
        rest = limb.wrapping_sub(digit.wrapping_mul(divisor));
        let is_over = rest > estimate as u64;
        digit = digit.wrapping_sub(is_over.into());
        rest = core::hint::select_unpredictable(is_over, rest.wrapping_add(divisor), rest);
        if rest >= divisor {
            core::hint::cold_path();
            digit += 1;
            rest -= divisor;
        }
        if let Some(slot) = quotient.get_mut(index) {
            *slot = digit;
        }
    }
    rest >> shift
}

/// Each limb of the result comes from two of `a`, and not from the round before, so the loops take vectors.
pub fn shift_left(a: &[u64], count: usize, out: &mut [u64]) {
    let (whole, bits) = (count / 64, count % 64);
    let joined = |low: u64, high: u64| high << bits | low >> 1 >> (63 - bits);
    let (zeros, out) = out.split_at_mut(whole);
    zeros.fill(0);
    out[0] = joined(0, a.first().copied().unwrap_or(0));
    for (slot, pair) in out[1..].iter_mut().zip(a.windows(2)) {
        *slot = joined(pair[0], pair[1]);
    }
    out[a.len()] = joined(a.last().copied().unwrap_or(0), 0);
}

/// Gives how many limbs it wrote.
pub fn shift_right(a: &[u64], count: usize, out: &mut [u64]) -> usize {
    let (kept, bits) = (a.get(count / 64..).unwrap_or_default(), count % 64);
    for (slot, pair) in out.iter_mut().zip(kept.windows(2)) {
        *slot = pair[0] >> bits | pair[1] << 1 << (63 - bits);
    }
    if let Some(top) = kept.last() {
        out[kept.len() - 1] = top >> bits;
    }
    kept.len()
}

/// Combines the limbs that both have, and gives their number.
#[inline(always)]
pub fn combine(a: &[u64], b: &[u64], out: &mut [u64], operation: impl Fn(u64, u64) -> u64) -> usize {
    for (slot, (&x, &y)) in out.iter_mut().zip(a.iter().zip(b)) {
        *slot = operation(x, y);
    }
    a.len().min(b.len())
}
