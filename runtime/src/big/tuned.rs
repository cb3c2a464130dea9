//! Chooses between the image's two builds of `pjuliac-magnitudes`. Outside the image there is only the portable one.

/// Calls a function of the build that is best for operands of so many limbs.
macro_rules! tuned {
    ($limbs:expr, $name:ident($($argument:expr),*)) => {
        match $limbs {
            #[cfg(feature = "image")]
            limbs if tuned::is_better(limbs) => tuned_magnitudes::$name($($argument),*),
            _ => pjuliac_magnitudes::$name($($argument),*),
        }
    };
}
pub(super) use tuned;

/// Short operands gain too little to pay for asking the processor, which under a hypervisor takes many microseconds.
#[cfg(feature = "image")]
pub fn is_better(limbs: usize) -> bool {
    use crate::state::{STATE, Word};

    const FEWEST_LIMBS: usize = 12;
    const ADX: usize = 1 << 19;
    /// What the processor said, which with AVX2 is not zero.
    static FEATURES: Word = Word::zero();
    if limbs < FEWEST_LIMBS || STATE.has_v3.get() == 0 {
        return false;
    }
    if FEATURES.get() == 0 {
        FEATURES.set(core::arch::x86_64::__cpuid_count(7, 0).ebx as usize);
    }
    FEATURES.get() & ADX != 0
}
