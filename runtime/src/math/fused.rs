//! The fused multiply-add, which rounds once. A processor that lacks it gets the same bits, slowly.
//!
//! A function that uses it has a parameter `HARDWARE`, and `dispatched!` chooses that once a call.

use core::arch::asm;
use core::sync::atomic::{AtomicBool, Ordering};

use crate::processor::Level;

static IS_PRESENT: AtomicBool = AtomicBool::new(false);
static HAS_ASKED: AtomicBool = AtomicBool::new(false);

#[inline(always)]
pub fn is_known_present() -> bool {
    IS_PRESENT.load(Ordering::Relaxed)
}

/// Asks the processor only once, since under a hypervisor that takes many microseconds.
pub fn ask_processor() {
    if !HAS_ASKED.load(Ordering::Relaxed) {
        HAS_ASKED.store(true, Ordering::Relaxed);
        IS_PRESENT.store(Level::of_this_processor() >= Level::V3, Ordering::Relaxed);
    }
}

/// Defines each function as the one of the same name in a module, with the right `HARDWARE`.
macro_rules! dispatched {
    ($($(#[$doc:meta])* $module:ident::$name:ident($($parameter:ident: $type:ty),*);)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name($($parameter: $type),*) -> f64 {
            #[cold]
            #[inline(never)]
            fn in_software($($parameter: $type),*) -> f64 {
                fused::ask_processor();
                $module::$name::<false>($($parameter),*)
            }
            if fused::is_known_present() { $module::$name::<true>($($parameter),*) } else { in_software($($parameter),*) }
        }
    )*};
}
pub(super) use dispatched;

/// `a * b + c`.
#[inline(always)]
pub fn fma<const HARDWARE: bool>(mut a: f64, b: f64, c: f64) -> f64 {
    if !HARDWARE {
        return libm::fma(a, b, c);
    }
    // SAFETY: `dispatched!` has seen that the instruction exists, and it changes only `a`.
    unsafe {
        asm!(
            "vfmadd213sd {}, {}, {}", inout(xmm_reg) a, in(xmm_reg) b, in(xmm_reg) c,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    a
}
