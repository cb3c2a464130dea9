//! The start of a program that has the process to itself, and what else the image's binary needs.

use core::ffi::c_char;
use core::slice;

use crate::abi::{Program, RuntimeFn, Symbol, Value};
use crate::native::{self, Stop};
use crate::process::Process;
pub use crate::report::internal_error;
use crate::sys::{self, Call, Stream};
use crate::tables::Encoded;
use crate::{Runtime, region};

/// The environment variable that, set to 1, collects at every allocation and checks the heap.
pub const STRESS_VARIABLE: &str = "PJULIAC_GC_STRESS";

/// Runs a program and ends the process. The first three parameters are those of C's `main`.
///
/// # Safety
///
/// The program keeps the contract in [`abi`](crate::abi), and nothing else uses the runtime.
pub unsafe extern "C" fn start(
    _: i32,
    arguments: *const *const c_char,
    environment: *const *const u8,
    program: &Program,
) -> ! {
    crate::processor::examine();
    if program.needs_v3 != 0 && crate::state::STATE.has_v3.get() == 0 {
        let message =
            "ERROR: this program needs an x86-64-v3 processor (with AVX2); compile it with --cpu x86-64\n";
        let _ = sys::write(Stream::Error, message.as_bytes());
        sys::exit(1);
    }
    native::ignore_write_signals();
    native::flush_on_termination();
    // SAFETY: the caller's promise; the linker gives the program its globals and tables.
    let result = unsafe {
        Runtime::get().process = Process { arguments, environment: environment.cast() };
        Runtime::get().process.take_name_of_program();
        let heap = &mut Runtime::get().heap;
        heap.globals =
            slice::from_raw_parts_mut(program.globals as *mut Value, program.global_count as usize);
        heap.globals.fill(Value::UNSET);
        for (index, structure) in Encoded::at(program.tables as usize).structs().enumerate() {
            heap.types.define(index, structure);
        }
        if asks_for_stress(environment) {
            heap.enable_stress();
        }
        native::run(program)
    };
    sys::exit(match result {
        Ok(()) => 0,
        Err(Stop::Fault(fault)) => fault.quiet_status().unwrap_or(1),
        Err(_) => 1,
    })
}

unsafe fn asks_for_stress(environment: *const *const u8) -> bool {
    // SAFETY: the list ends with null and each entry with a zero, at which a comparison stops.
    unsafe {
        (0..).map(|index| *environment.add(index)).take_while(|entry| !entry.is_null()).any(|entry| {
            STRESS_VARIABLE.bytes().chain(*b"=1").enumerate().all(|(index, byte)| *entry.add(index) == byte)
        })
    }
}

/// The addresses that the linker needs, in the order in which `image` reads them.
#[repr(C)]
pub struct Exports {
    start: *const (),
    enter: *const (),
    symbols: [*const (); Symbol::SPECIAL.len() + RuntimeFn::ALL.len()],
}

// SAFETY: the addresses are never written, nor even followed.
unsafe impl Sync for Exports {}

impl Exports {
    pub const ALL: Exports = {
        let mut exports =
            Exports { start: start as _, enter: native::enter as _, symbols: [core::ptr::null(); _] };
        let mut index = 0;
        while index < exports.symbols.len() {
            exports.symbols[index] = native::address_of(Symbol::at(index));
            index += 1;
        }
        exports
    };
}

/// Maps zeroed pages for the image's allocator. Returns null on failure.
pub fn map(size: usize) -> *mut u8 {
    region::Region::new(size).map_or(0, |region| core::mem::ManuallyDrop::new(region).start()) as *mut u8
}

/// Resizes what [`map`] gave, perhaps moving it, or unmaps it if the new size is 0.
///
/// # Safety
///
/// The pages are the caller's, and are no longer used at their old address unless null is returned.
pub unsafe fn remap(pages: *mut u8, size: usize, new_size: usize) -> *mut u8 {
    const MAY_MOVE: usize = 1;
    // SAFETY: the caller's promise.
    let result = unsafe {
        match new_size {
            0 => sys::call(Call::Unmap, [pages as usize, size]),
            _ => sys::call(Call::Remap, [pages as usize, size, new_size, MAY_MOVE]),
        }
    };
    result.unwrap_or(0) as *mut u8
}
