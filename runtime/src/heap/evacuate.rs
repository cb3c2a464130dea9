//! Cheney's copying: the copies themselves are the queue of work, so nothing recurses.

use core::ptr;

use super::large::LargeObjects;
use super::types::{Slot, Types};
use crate::abi::Tag;
use crate::region::{PAGE, Region};

/// Set in the header of an object that has moved; the other bits are its new address.
const MOVED: usize = 1 << 63;

/// A larger object would share no cache line with its owner, and only push the owners apart.
const LARGEST_KEPT_BESIDE: usize = 256;

/// Moves the reachable objects of the condemned spaces to the end of another.
pub struct Evacuation<'a> {
    pub types: &'a Types,
    pub nursery: &'a Region,
    /// In a major collection, the old space that is being emptied and the large objects to mark.
    pub major: Option<(&'a Region, &'a mut LargeObjects)>,
    /// Where the first copy goes.
    pub start: usize,
    /// Where the next copy goes. There is room for everything that is condemned.
    pub top: usize,
}

impl Evacuation<'_> {
    /// Makes a pointer follow its object, moving that first if need be.
    ///
    /// What a struct's first pointer leads to is copied just after it, if it is small, since it is most often
    /// read next: the elements of a short vector, or the rest of a list.
    ///
    /// # Safety
    ///
    /// The pointer is null or the address of an object.
    #[inline(always)]
    pub unsafe fn forward(&mut self, mut pointer: &mut u64) {
        let mut largest = usize::MAX;
        while self.is_condemned(*pointer as usize) {
            // SAFETY: the object is in a condemned space, so it is writable, and there is room for it.
            unsafe {
                let object = *pointer as usize;
                let header = *(object as *const usize);
                if header & MOVED != 0 {
                    *pointer = (header & !MOVED) as u64;
                    return;
                }
                let tag = Tag(header as u64);
                let (copy, size) = (self.top, self.types.size_of(object, tag));
                if size > largest {
                    return;
                }
                largest = LARGEST_KEPT_BESIDE;
                copy_object(object as *const u8, copy as *mut u8, size);
                *(object as *mut usize) = copy | MOVED;
                *pointer = copy as u64;
                self.top = copy + size;
                let Some(offset) = self.types.first_pointer(tag) else { return };
                pointer = &mut *((copy + offset) as *mut u64);
            }
        }
    }

    /// Whether an object must move. A major collection marks a large one instead.
    #[inline(always)]
    fn is_condemned(&mut self, object: usize) -> bool {
        if self.nursery.contains(object) {
            return true;
        }
        let Some((old, large)) = &mut self.major else { return false };
        if old.contains(object) {
            return true;
        }
        // Large objects start on a page, as few constants and copies do.
        if object != 0 && object.is_multiple_of(PAGE) {
            large.mark(object);
        }
        false
    }

    /// # Safety
    ///
    /// The slot is part of an object or a global.
    #[inline(always)]
    pub unsafe fn forward_slot(&mut self, slot: Slot) {
        // SAFETY: the caller's promise; a slot points only to objects.
        unsafe {
            if let Some(pointer) = slot.pointer() {
                self.forward(pointer);
            }
        }
    }

    /// Forwards the slots of every copy and of every marked large object, until none
    /// is left. Returns the end of the copies.
    ///
    /// # Safety
    ///
    /// The copies lie end to end, from the start to the top.
    #[inline(never)]
    pub unsafe fn finish(self) -> usize {
        let mut next = self.start;
        // A local, unlike an argument, stays in registers across the stores to the heap.
        let mut this = Evacuation { ..self };
        let types = this.types;
        loop {
            let is_copy = next < this.top;
            let object = if is_copy {
                next
            } else if let Some(object) = this.major.as_mut().and_then(|(_, large)| large.next_to_scan()) {
                object
            } else {
                return this.top;
            };
            // SAFETY: the copies lie end to end, and a marked block holds one object.
            let size = unsafe {
                types.scan(
                    object,
                    #[inline(always)]
                    |slot| this.forward_slot(slot),
                )
            };
            if is_copy {
                next += size;
            }
        }
    }
}

/// Copies a small object as its two ends, which may overlap. Reading past its end would be simpler,
/// but stalls on the store that has just marked its neighbour as moved.
#[inline(always)]
unsafe fn copy_object(from: *const u8, to: *mut u8, size: usize) {
    // SAFETY: the caller copies one object between two spaces, and each piece is within it.
    unsafe {
        let both_ends = |piece: usize| {
            ptr::copy_nonoverlapping(from, to, piece);
            ptr::copy_nonoverlapping(from.add(size - piece), to.add(size - piece), piece);
        };
        match size {
            16..=32 => both_ends(16),
            33..=64 => both_ends(32),
            _ => ptr::copy_nonoverlapping(from, to, size),
        }
    }
}
