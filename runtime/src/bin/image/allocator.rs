//! Memory for the runtime's own vectors, which are few, long-lived and grow by doubling.
//!
//! A small block is cut from a chunk and never freed; a large one has pages of its own.

use core::alloc::{GlobalAlloc, Layout};
use core::cell::Cell;

use pjuliac_runtime::standalone::{map, remap};

const LARGEST_SMALL: usize = 32 << 10;
const CHUNK: usize = 8 * LARGEST_SMALL;
/// Enough for every type in the runtime.
const ALIGNMENT: usize = 16;

struct Allocator {
    next: Cell<usize>,
    end: Cell<usize>,
}

// SAFETY: a program has one thread.
unsafe impl Sync for Allocator {}

#[global_allocator]
static ALLOCATOR: Allocator = Allocator { next: Cell::new(0), end: Cell::new(0) };

// SAFETY: blocks are aligned and never overlap.
unsafe impl GlobalAlloc for Allocator {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.size() > LARGEST_SMALL {
            return map(layout.size());
        }
        let size = layout.size().next_multiple_of(ALIGNMENT);
        if self.next.get() + size > self.end.get() {
            let chunk = map(CHUNK);
            if chunk.is_null() {
                return chunk;
            }
            self.next.set(chunk as usize);
            self.end.set(chunk as usize + CHUNK);
        }
        self.next.replace(self.next.get() + size) as *mut u8
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if layout.size() > LARGEST_SMALL {
            // SAFETY: a block of this size came from `map`.
            unsafe { remap(block, layout.size(), 0) };
        }
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: a large block came from `map`; otherwise both blocks hold the bytes that are copied.
        unsafe {
            if layout.size().min(new_size) > LARGEST_SMALL {
                return remap(block, layout.size(), new_size);
            }
            let moved = self.alloc(Layout::from_size_align_unchecked(new_size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, layout.size().min(new_size));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}
