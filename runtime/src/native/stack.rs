//! The stack of generated code, and walks over its frames.

use core::ops::Range;
use core::slice;

use crate::abi::Program;
use crate::fault::Fault;
use crate::memory_limit::memory_limit;
use crate::region::{self, Access, HUGE_PAGE, PAGE, Region};
use crate::sys;
use crate::tables::{Encoded, Site};

const MIB: usize = 1 << 20;
/// A little over the million calls that the language promises.
const PROMISED_DEPTH: usize = 1_100_000;
/// For the return address, and for a helper that the compiler may put between two calls.
const FRAME_OVERHEAD: usize = 64;
pub const SIGNAL_STACK_SIZE: usize = 64 << 10;

/// From low addresses to high: the guard, the stack, and a stack for signal handlers.
pub struct Stack {
    region: Region,
    bottom: usize,
}

impl Stack {
    pub fn new(program: &Program) -> Result<Stack, Fault> {
        let size = stack_size(
            program.largest_recursive_frame as usize,
            sys::address_space_limit().min(memory_limit()),
        );
        let frame = (program.largest_frame as usize).next_multiple_of(PAGE);
        let guard = frame + PAGE;
        let region = Region::new(guard + size + frame + SIGNAL_STACK_SIZE)?;
        let stack = Stack { bottom: region.start() + guard, region };
        // SAFETY: the pages are fresh.
        unsafe { region::protect(stack.guard(), Access::None)? };
        stack.region.prefer_huge_pages(stack.region.size().saturating_sub(HUGE_PAGE / 4));
        Ok(stack)
    }

    pub fn guard(&self) -> Range<usize> {
        self.region.start()..self.bottom
    }

    /// Also where the stack for signal handlers starts.
    pub fn top(&self) -> usize {
        self.region.end() - SIGNAL_STACK_SIZE
    }
}

/// Enough for the promised depth, and more as long as that leaves the heap its address space and
/// lets an endless recursion fail soon.
fn stack_size(frame: usize, address_space: usize) -> usize {
    let needed = (frame + FRAME_OVERHEAD) * PROMISED_DEPTH;
    let comfortable = (2 * (frame + 8) * PROMISED_DEPTH).min(1024 * MIB).min(address_space / 4);
    needed.min(4096 * MIB).min(address_space / 4 * 3).max(comfortable).next_multiple_of(PAGE)
}

/// How many return addresses a walk remembers. Even a deep stack has few different ones.
const CACHE_SIZE: usize = 64;

/// The site and the stack pointer of each call in progress, innermost first.
#[derive(Clone)]
pub struct Frames<'a> {
    program: &'a Program,
    /// From the next return address up to the top of the stack.
    words: Range<usize>,
    cache: [(usize, Option<Site>); CACHE_SIZE],
}

impl Frames<'_> {
    pub(super) fn new(program: &Program, words: Range<usize>) -> Frames<'_> {
        Frames { program, words, cache: [(0, None); CACHE_SIZE] }
    }

    /// Where the next return address is.
    pub fn start(&self) -> usize {
        self.words.start
    }

    /// Whether nothing is left but the address to which the entry function returns.
    pub fn is_finished(&self) -> bool {
        self.words.start + 8 == self.words.end
    }

    /// Skips the frame of a function that was stopped elsewhere than at a site: the first word from
    /// which a walk reaches the top exactly is taken as its return address.
    pub fn skip_unknown(mut self) -> Self {
        for start in self.words.clone().step_by(8) {
            self.words.start = start;
            while self.next().is_some() {}
            let is_whole = self.is_finished();
            self.words.start = start;
            if is_whole {
                break;
            }
        }
        self
    }

    #[inline(never)]
    fn look_up(&self, return_address: usize) -> Option<Site> {
        let program = super::late::with(|late| late.unit_at(return_address)).unwrap_or(*self.program);
        // SAFETY: the linker gives a program its tables, and a return address for each site.
        let (tables, addresses) = unsafe {
            let tables = Encoded::at(program.tables as usize);
            (tables, slice::from_raw_parts(program.return_addresses as *const u32, tables.site_count()))
        };
        let offset = u32::try_from(return_address.wrapping_sub(program.code as usize)).ok()?;
        addresses.binary_search(&offset).ok().map(|number| tables.site(number))
    }
}

impl Iterator for Frames<'_> {
    type Item = (Site, usize);

    #[inline]
    fn next(&mut self) -> Option<(Site, usize)> {
        if self.words.is_empty() {
            return None;
        }
        // SAFETY: the words are part of the stack.
        let return_address = unsafe { *(self.words.start as *const usize) };
        let slot = return_address % CACHE_SIZE;
        if self.cache[slot].0 != return_address {
            self.cache[slot] = (return_address, self.look_up(return_address));
        }
        let (site, frame) = (self.cache[slot].1?, self.words.start + 8);
        self.words.start = frame + site.frame_size();
        Some((site, frame))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_million_frames_fit_in_a_gibibyte_of_address_space() {
        for frame in [0, 8, 200, 700] {
            assert!(((frame + 8) * 1_000_000..=768 * MIB).contains(&stack_size(frame, 1024 * MIB)));
        }
        assert!(stack_size(8, 1024 * MIB) <= 256 * MIB);
    }
}
