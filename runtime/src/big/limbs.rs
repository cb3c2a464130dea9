//! The loops over magnitudes that take linear time, or little more. A magnitude is a slice of
//! 64-bit limbs, the lowest first. A result goes into limbs that start as zeros and are enough.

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
    for (row, &factor) in b.iter().enumerate() {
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

pub fn shift_left(a: &[u64], count: usize, out: &mut [u64]) {
    let (whole, bits) = (count / 64, count % 64);
    let mut spilled = 0;
    for (slot, &limb) in out[whole..].iter_mut().zip(a) {
        *slot = limb << bits | spilled;
        spilled = limb >> 1 >> (63 - bits);
    }
    out[whole + a.len()] = spilled;
}

pub fn shift_right(a: &[u64], count: usize, out: &mut [u64]) {
    let (kept, bits) = (a.get(count / 64..).unwrap_or_default(), count % 64);
    let mut spilled = 0;
    for (slot, &limb) in out.iter_mut().zip(kept).rev() {
        *slot = limb >> bits | spilled;
        spilled = limb << 1 << (63 - bits);
    }
}
