//! The garbage-collected runtime of pjuliac, written on Linux system calls alone.
//!
//! The same code is built twice. As a library it serves a [`host`] (the REPL or the interpreter)
//! inside the compiler's process. As a freestanding binary it becomes the `image` that the linker
//! puts into every program. [`abi`] is its contract with generated code.
//!
//! There is one runtime in a process, and one thread uses it at a time.

#![no_std]
#![allow(unsafe_code)]

extern crate alloc;

pub mod abi;
mod big;
mod fault;
mod heap;
pub mod host;
mod huge_pages;
#[cfg(feature = "embed")]
pub mod image;
mod io;
pub mod math;
mod memory_limit;
mod move_bytes;
mod native;
mod process;
pub mod processor;
mod products;
mod regex;
mod region;
mod report;
mod search;
pub mod standalone;
mod state;
mod sys;
mod tables;
mod text;
mod unicode;
mod values;

use core::cell::UnsafeCell;

/// Everything that the runtime owns, apart from the words in [`state`].
struct Runtime {
    heap: heap::Heap,
    output: io::Output,
    input: io::Input,
    files: io::files::Files,
    process: process::Process,
    regexes: regex::Regexes,
    printer: values::Printer,
    comparer: values::Comparer,
}

impl Runtime {
    const fn new() -> Runtime {
        Runtime {
            heap: heap::Heap::new(),
            output: io::Output::new(io::Sink::Standard),
            input: io::Input::new(),
            files: io::files::Files::new(),
            process: process::Process::new(),
            regexes: regex::Regexes::new(),
            printer: values::Printer::new(),
            comparer: values::Comparer::new(),
        }
    }

    /// # Safety
    ///
    /// The caller is the thread that uses the runtime, and no earlier reference is used again.
    #[inline]
    unsafe fn get<'a>() -> &'a mut Runtime {
        struct Shared(UnsafeCell<Runtime>);
        // SAFETY: only one thread at a time reaches the contents.
        unsafe impl Sync for Shared {}
        static RUNTIME: Shared = Shared(UnsafeCell::new(Runtime::new()));
        // SAFETY: the caller promises that the reference is the only one.
        unsafe { &mut *RUNTIME.0.get() }
    }
}
