//! The host process's own allocator, which turns a lack of memory into a message where Rust would
//! abort. The heap of a running program does not come from here.

use core::alloc::{GlobalAlloc, Layout};
use core::sync::atomic::{AtomicBool, Ordering};

use crate::sys::{self, Stream};

/// Allocates with `A`. When that fails, it writes a message and exits with 1.
pub struct OrExit<A> {
    inner: A,
    message: &'static str,
    exits: AtomicBool,
}

impl<A> OrExit<A> {
    pub const fn new(inner: A, message: &'static str) -> Self {
        Self { inner, message, exits: AtomicBool::new(true) }
    }

    /// Hands failures to the caller from now on: a hosted program reports them as its own.
    pub fn stop_exiting(&self) {
        self.exits.store(false, Ordering::Relaxed);
    }

    #[inline]
    fn checked(&self, block: *mut u8) -> *mut u8 {
        if block.is_null() && self.exits.load(Ordering::Relaxed) {
            let _ = sys::write(Stream::Error, self.message.as_bytes());
            sys::exit(1);
        }
        block
    }
}

// SAFETY: every block is `A`'s, unchanged, and nothing here unwinds.
unsafe impl<A: GlobalAlloc> GlobalAlloc for OrExit<A> {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `A` asks for.
        self.checked(unsafe { self.inner.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as in `alloc`.
        self.checked(unsafe { self.inner.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as in `alloc`.
        self.checked(unsafe { self.inner.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as in `alloc`.
        unsafe { self.inner.dealloc(block, layout) }
    }
}
