//! Memory for the runtime's own data, and that of its libraries.
//!
//! A small block's size is a power of two. The smaller ones are cut from chunks. Once freed, it waits in a list
//! for the next block of that size. A large block has pages of its own.

use core::alloc::{GlobalAlloc, Layout};
use core::cell::Cell;

use pjuliac_runtime::standalone::{map, remap};

const LARGEST_SMALL: usize = 1 << 20;
const LARGEST_CUT: usize = 32 << 10;
const CHUNK: usize = 8 * LARGEST_CUT;
/// A block is aligned to its size, up to this, which is enough for every type in use.
const ALIGNMENT: usize = 64;

struct Allocator {
    next: Cell<usize>,
    end: Cell<usize>,
    /// By the logarithm of their size. Each free block starts with the address of the next.
    free: [Cell<usize>; LARGEST_SMALL.ilog2() as usize + 1],
}

// SAFETY: a program has one thread.
unsafe impl Sync for Allocator {}

#[global_allocator]
static ALLOCATOR: Allocator =
    Allocator { next: Cell::new(0), end: Cell::new(0), free: [const { Cell::new(0) }; _] };

fn size_class(layout: Layout) -> usize {
    layout.size().max(size_of::<usize>()).next_power_of_two().ilog2() as usize
}

// SAFETY: blocks are aligned and never overlap.
unsafe impl GlobalAlloc for Allocator {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.size() > LARGEST_SMALL {
            return map(layout.size());
        }
        let list = &self.free[size_class(layout)];
        if list.get() != 0 {
            // SAFETY: a free block starts with the address of the next.
            return list.replace(unsafe { *(list.get() as *const usize) }) as *mut u8;
        }
        let size: usize = 1 << size_class(layout);
        if size > LARGEST_CUT {
            return map(size);
        }
        let mut start = self.next.get().next_multiple_of(size.min(ALIGNMENT));
        if start + size > self.end.get() {
            start = map(CHUNK) as usize;
            if start == 0 {
                return core::ptr::null_mut();
            }
            self.end.set(start + CHUNK);
        }
        self.next.set(start + size);
        start as *mut u8
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: a large block came from `map`, and a small one has room for an address.
        unsafe {
            if layout.size() > LARGEST_SMALL {
                remap(block, layout.size(), 0);
            } else {
                *block.cast() = self.free[size_class(layout)].replace(block as usize);
            }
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
