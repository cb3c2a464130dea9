//! Owned mappings of zeroed memory.

use core::ops::Range;

use crate::fault::Fault;
use crate::huge_pages;
use crate::sys::{self, Call, Errno};

pub const PAGE: usize = 4 << 10;
pub const HUGE_PAGE: usize = 2 << 20;

/// How much of a [`Region::growing`] has small pages. A program that stays within it never waits
/// for a huge page to be cleared.
const SMALL_HEAD: usize = 1 << 20;

const PRIVATE_ANONYMOUS: usize = 0x22;
const NO_RESERVE: usize = 0x4000;
const POPULATE: usize = 0x8000;
const FIXED_NO_REPLACE: usize = 0x10_0000;

#[derive(Clone, Copy)]
pub enum Access {
    None = 0,
    Read = 1,
    ReadWrite = 3,
    ReadExecute = 5,
}

/// # Safety
///
/// The pages are the caller's, and no reference uses them in a way that is no longer allowed.
pub unsafe fn protect(pages: Range<usize>, access: Access) -> Result<(), Fault> {
    // SAFETY: the caller's promise.
    let result = unsafe { sys::call(Call::Protect, [pages.start, pages.len(), access as usize]) };
    result.map(drop).or(Err(Fault::OutOfMemory))
}

/// About how much more `ulimit -v` lets the process map, found by trying.
pub fn free_address_space() -> usize {
    let (mut possible, mut impossible) = (0, sys::address_space_limit());
    if impossible == usize::MAX {
        return impossible;
    }
    while impossible - possible > HUGE_PAGE {
        let size = possible.midpoint(impossible);
        *if Region::new(size).is_ok() { &mut possible } else { &mut impossible } = size;
    }
    possible
}

/// Whole pages, which are unmapped on drop.
#[derive(Default)]
pub struct Region {
    start: usize,
    size: usize,
}

impl Region {
    pub const EMPTY: Region = Region { start: 0, size: 0 };

    fn map(address: usize, size: usize, flags: usize) -> Result<Region, Errno> {
        let size = size.next_multiple_of(PAGE);
        let arguments = [address, size, Access::ReadWrite as usize, PRIVATE_ANONYMOUS | flags, usize::MAX, 0];
        // SAFETY: none of the flags lets the mapping replace another.
        unsafe { sys::call(Call::Map, arguments) }.map(|start| Region { start, size })
    }

    pub fn new(size: usize) -> Result<Region, Fault> {
        Region::map(0, size, NO_RESERVE).or(Err(Fault::OutOfMemory))
    }

    /// Maps at exactly this address, if it is free.
    pub fn at(address: usize, size: usize) -> Result<Region, Errno> {
        Region::map(address, size, NO_RESERVE | FIXED_NO_REPLACE)
    }

    /// For memory that will all be written at once.
    pub fn filled(size: usize) -> Result<Region, Fault> {
        if size < HUGE_PAGE {
            Region::map(0, size, POPULATE).or(Err(Fault::OutOfMemory))
        } else {
            Region::huge(size, 0).inspect(|region| huge_pages::sample(region.start..region.start + HUGE_PAGE))
        }
    }

    /// For memory that is used from its start up, perhaps only a little.
    pub fn growing(size: usize) -> Result<Region, Fault> {
        Region::huge(SMALL_HEAD + size.saturating_sub(SMALL_HEAD).next_multiple_of(HUGE_PAGE), SMALL_HEAD)
    }

    /// Maps so that huge pages begin `head` bytes in.
    fn huge(size: usize, head: usize) -> Result<Region, Fault> {
        let mut region = Region::new(size + HUGE_PAGE)?;
        let skipped = (region.start + head).next_multiple_of(HUGE_PAGE) - head - region.start;
        drop(Region { start: region.start, size: skipped });
        region.start += skipped;
        region.size -= skipped;
        region.truncate(size);
        region.prefer_huge_pages(region.size);
        Ok(region)
    }

    /// Asks for huge pages wherever one fits within the first `size` bytes.
    pub fn prefer_huge_pages(&self, size: usize) {
        const USE_HUGE_PAGES: usize = 14;
        // SAFETY: the advice changes no contents.
        let _ = unsafe { sys::call(Call::Advise, [self.start, size, USE_HUGE_PAGES]) };
    }

    /// Becomes a new [`Region::growing`], unless it already has from one to about two times this size.
    /// Stays as it was on failure.
    pub fn resize_roughly(&mut self, size: usize) -> Result<(), Fault> {
        if !(size..=2 * size + HUGE_PAGE).contains(&self.size) {
            *self = Region::growing(if self.size == 0 { size } else { size + size / 4 })?;
        }
        Ok(())
    }

    /// Gives back the pages after the first `size` bytes.
    pub fn truncate(&mut self, size: usize) {
        let size = size.next_multiple_of(PAGE).min(self.size);
        drop(Region { start: self.start + size, size: self.size - size });
        self.size = size;
    }

    /// Frees the memory from the first huge page after `size` bytes on. Those pages stay mapped, as zeros.
    pub fn discard_after(&self, size: usize) {
        const NOT_NEEDED: usize = 4;
        let start = (self.start + size).next_multiple_of(HUGE_PAGE);
        if start < self.end() {
            // SAFETY: the region owns these pages, and its owner has no more use for their contents.
            let _ = unsafe { sys::call(Call::Advise, [start, self.end() - start, NOT_NEEDED]) };
        }
    }

    /// Cuts off and gives the pages that hold the first `size` bytes.
    pub fn take_front(&mut self, size: usize) -> Region {
        let front = Region { start: self.start, size: size.next_multiple_of(PAGE).min(self.size) };
        self.start += front.size;
        self.size -= front.size;
        front
    }

    /// One region of the two. The other must start where this one ends.
    pub fn followed_by(mut self, mut next: Region) -> Region {
        assert!(next.start == self.end());
        self.size += core::mem::take(&mut next.size);
        self
    }

    pub fn start(&self) -> usize {
        self.start
    }

    pub fn end(&self) -> usize {
        self.start + self.size
    }

    pub fn size(&self) -> usize {
        self.size
    }

    #[inline]
    pub fn contains(&self, address: usize) -> bool {
        address.wrapping_sub(self.start) < self.size
    }
}

impl Drop for Region {
    #[inline(never)]
    fn drop(&mut self) {
        if self.size > 0 {
            // SAFETY: the region owns these pages.
            let _ = unsafe { sys::call(Call::Unmap, [self.start, self.size]) };
        }
    }
}
