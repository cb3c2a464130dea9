//! The slots of old objects that may point into the nursery.
//!
//! The barrier appends to a buffer, which may hold repeats. When half is full, the next allocation
//! collects. If the program fills the rest without allocating, the buffer is given up, and the next
//! collection is a major one, which does not need it.

use super::types::Slot;
use crate::fault::Fault;
use crate::region::Region;
use crate::state::{STATE, in_nursery};

pub struct Remembered {
    buffer: Region,
    /// Whether some slot may be missing.
    pub incomplete: bool,
}

impl Remembered {
    pub const fn new() -> Remembered {
        Remembered { buffer: Region::EMPTY, incomplete: false }
    }

    /// The barrier, for a slot that has just been written.
    ///
    /// # Safety
    ///
    /// The slot is part of an object.
    #[inline]
    pub unsafe fn note_store(&mut self, slot: Slot) {
        // SAFETY: the caller's promise; the buffer exists whenever the nursery does, and is never
        // left full.
        unsafe {
            if slot.pointer().is_some_and(|pointer| in_nursery(*pointer as usize)) && !in_nursery(slot.0) {
                let entry = STATE.remembered.get();
                *(entry as *mut Slot) = slot;
                STATE.remembered.set(entry + size_of::<Slot>());
                if STATE.remembered.get() >= STATE.remembered_end.get() {
                    self.make_room();
                }
            }
        }
    }

    #[cold]
    pub fn make_room(&mut self) {
        STATE.limit.set(0);
        if STATE.remembered_end.get() == self.buffer.end() {
            self.incomplete = true;
            STATE.remembered.set(self.buffer.start());
        }
        STATE.remembered_end.set(self.buffer.end());
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        // SAFETY: the barrier has written every entry up to its cursor.
        (self.buffer.start()..STATE.remembered.get())
            .step_by(size_of::<Slot>())
            .map(|entry| unsafe { *(entry as *const Slot) })
    }

    /// Forgets every slot, and takes a buffer of at least this size if memory allows.
    pub fn reset(&mut self, size: usize) -> Result<(), Fault> {
        let result = self.buffer.resize_roughly(size);
        self.incomplete = false;
        STATE.remembered.set(self.buffer.start());
        STATE.remembered_end.set(self.buffer.start() + self.buffer.size() / 2);
        result
    }
}
