//! The runtime as a freestanding binary. It is never run: the build script takes it apart.

// Lints check this with unwinding on, which needs the standard library.
#![cfg_attr(panic = "abort", no_std)]
#![no_main]
#![allow(unsafe_code)]

mod allocator;
mod memory;

use pjuliac_runtime::standalone::Exports;

#[used]
#[unsafe(link_section = ".exports")]
static EXPORTS: Exports = Exports::ALL;

#[cfg(panic = "abort")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    pjuliac_runtime::standalone::internal_error("the runtime broke one of its own rules")
}

/// The precompiled `alloc` names this in the clean-up that follows a panic, which never runs here.
#[cfg(panic = "abort")]
#[unsafe(no_mangle)]
extern "C" fn _Unwind_Resume() -> ! {
    pjuliac_runtime::standalone::internal_error("the runtime tried to unwind")
}
