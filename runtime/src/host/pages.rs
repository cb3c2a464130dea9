//! Memory for generated code, close enough to the runtime for 32-bit displacements.

use core::ops::Range;
use core::slice;

use crate::abi::Program;
use crate::fault::{Errno, Fault};
use crate::region::{self, Access, PAGE, Region};
use crate::state::STATE;

/// The distances from the runtime's state at which pages may go. The start leaves the C library's
/// heap some room to grow; the end keeps any two addresses within 2 GiB.
const WINDOW: Range<usize> = 256 << 20..1792 << 20;
/// How far to move on from an address that is taken.
const STRIDE: usize = 1 << 20;

/// Hands out the window from start to end, and then again, skipping what is in use.
#[derive(Default)]
pub(super) struct NearbyMemory {
    next: usize,
}

impl NearbyMemory {
    pub(super) fn map(&mut self, size: usize) -> Result<Region, Fault> {
        let base = (&raw const STATE as usize + WINDOW.start).next_multiple_of(PAGE);
        for _ in 0..WINDOW.len() / STRIDE {
            if self.next + size > WINDOW.len() {
                self.next = 0;
            }
            match Region::at(base + self.next, size) {
                Ok(region) if size <= WINDOW.len() => {
                    self.next += region.size();
                    return Ok(region);
                }
                Err(Errno::EXISTS) => self.next += STRIDE,
                _ => break,
            }
        }
        Err(Fault::OutOfMemory)
    }
}

/// Zeroed, writable pages that a program is being put into.
pub struct Pages(pub(super) Region);

impl Pages {
    pub fn address(&self) -> u64 {
        self.0.start() as u64
    }

    pub fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: the region is mapped, writable and borrowed.
        unsafe { slice::from_raw_parts_mut(self.0.start() as *mut u8, self.0.size()) }
    }

    /// Makes the program's code, which is on pages of its own, executable and no longer writable.
    pub fn seal(self, program: Program) -> Result<Loaded, Fault> {
        let code = program.code as usize..program.code_end as usize;
        assert!(self.0.start() <= code.start && code.end <= self.0.end(), "the code is within its pages");
        // SAFETY: the pages are owned, and no longer borrowed.
        unsafe { region::protect(code, Access::ReadExecute)? };
        Ok(Loaded { program, _pages: self.0 })
    }
}

/// A program that is ready to run. Dropping it frees its code, tables and constants, so it must
/// outlive any value that points to a constant array of its.
pub struct Loaded {
    pub(super) program: Program,
    _pages: Region,
}
