//! The stress setting, which turns a missing root or barrier into a prompt, repeatable failure.
//!
//! Every allocation collects, and what it leaves behind is overwritten. While the heap is small it
//! is also checked every time; as it grows, checks thin out so that their total cost stays linear.

use super::{Heap, Roots, visit_roots};
use crate::abi::Tag;
use crate::report::internal_error;
use crate::state::STATE;

/// As a header this is no tag, and as a pointer it is no address.
const POISON: u8 = 0x5A;
/// Each collection pays for checking this many bytes.
const CHECKED_PER_COLLECTION: usize = 4 << 10;
const CHECKS_PER_MAJOR: usize = 16;

#[derive(Default)]
pub struct Stress {
    credit: usize,
    checks: usize,
    /// Where in the nursery the one young allocation is.
    offset: usize,
}

impl Stress {
    /// Whether this collection checks a heap of this size.
    pub(super) fn is_due(&mut self, size: usize) -> bool {
        self.credit += CHECKED_PER_COLLECTION;
        let is_due = self.credit >= size;
        if is_due {
            self.credit = 0;
        }
        is_due
    }

    /// Moves the next object elsewhere, so that a stale pointer finds poison rather than it.
    pub(super) fn next_offset(&mut self) -> usize {
        self.offset = (self.offset + 1032) % (64 << 10);
        self.offset
    }
}

impl Heap {
    /// Keeps the next check away from garbage, which may point at an unloaded program's constants.
    pub fn drop_garbage_before_checking(&mut self) {
        if self.stress.is_some() {
            self.allowance = 0;
        }
    }

    #[cold]
    pub(super) fn finish_stressed(&mut self, check: bool, roots: &mut dyn Roots) {
        let Some(stress) = &mut self.stress else { return };
        let young = self.nursery.start() + stress.offset..STATE.top.get();
        // SAFETY: this part of the nursery has just been evacuated.
        unsafe { (young.start as *mut u8).write_bytes(POISON, young.len()) };
        if check {
            stress.checks += 1;
            if stress.checks % CHECKS_PER_MAJOR == 0 {
                self.allowance = 0;
            }
            self.check(roots);
        }
    }

    /// Checks, just after a collection, that every pointer leads to an object that is not young.
    fn check(&mut self, roots: &mut dyn Roots) {
        let mut check_pointer = |pointer: &mut u64| {
            let object = *pointer as usize;
            if object == 0 {
                return;
            }
            if self.nursery.contains(object) || (self.old_top..self.old.end()).contains(&object) {
                internal_error("the heap check found a pointer to freed memory");
            }
            // SAFETY: this reads a header, or else faults, which is reported as an internal error too.
            let tag = unsafe { (object as *const Tag).read_unaligned() };
            let is_known =
                self.types.get(tag.innermost()).is_some() || tag.is_array() && !tag.innermost().is_object();
            if !is_known || !object.is_multiple_of(8) {
                internal_error("the heap check found a pointer to something that is not an object");
            }
        };
        visit_roots(self.globals, roots, &mut check_pointer);
        // SAFETY: the old space is filled with objects end to end, and each large block holds one.
        let mut scan = |object| unsafe {
            self.types.scan(object, |slot| slot.pointer().into_iter().for_each(&mut check_pointer))
        };
        let mut large = self.large.objects();
        let mut next = self.old.start();
        while let Some(object) = (next < self.old_top).then_some(next).or_else(|| large.next()) {
            next += scan(object);
        }
    }
}
