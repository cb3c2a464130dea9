//! The runtime as a freestanding binary. It is never run: the build script takes it apart.

#![no_std]
#![no_main]
#![allow(unsafe_code)]

mod allocator;
mod memory;

use pjuliac_runtime::standalone::{Exports, internal_error};

#[used]
#[unsafe(link_section = ".exports")]
static EXPORTS: Exports = Exports::ALL;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    internal_error("the runtime broke one of its own rules")
}
