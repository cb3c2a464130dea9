//! Objects too large to copy. Each has pages of its own, and is old from birth.

use alloc::vec::Vec;

use super::policy::SPARE_SLACK;
use crate::fault::{Fault, try_reserve};
use crate::region::{HUGE_PAGE, Region};

struct Block {
    region: Region,
    marked: bool,
}

pub struct LargeObjects {
    /// In the order of their addresses.
    blocks: Vec<Block>,
    size: usize,
    /// Marked objects whose slots are still to be forwarded.
    to_scan: Vec<usize>,
    /// New objects that may have been filled with young pointers, with no barrier.
    unscanned: Vec<usize>,
    /// The pages of dead blocks, kept because reuse spares the page faults. Neighbours are joined, and
    /// cut to size when they are needed, so they serve for objects of any size.
    spare: Vec<Region>,
}

/// The size of the block for an object: rounded up by at most a quarter, so that blocks can be
/// reused and end on a huge page.
pub fn block_size(bytes: usize) -> usize {
    let whole_pages = bytes.next_multiple_of(HUGE_PAGE);
    if whole_pages - bytes <= bytes / 4 {
        whole_pages
    } else {
        bytes.next_multiple_of(1 << (bytes.ilog2() - 3))
    }
}

/// Adds a region to a list in the order of addresses, joined to any that it touches.
fn add_spare(spare: &mut Vec<Region>, mut region: Region) {
    let mut index = spare.partition_point(|other| other.start() < region.start());
    if spare.get(index).is_some_and(|next| next.start() == region.end()) {
        region = region.followed_by(spare.remove(index));
    }
    if index > 0 && spare[index - 1].end() == region.start() {
        index -= 1;
        region = spare.remove(index).followed_by(region);
    }
    spare.insert(index, region);
}

impl LargeObjects {
    pub const fn new() -> LargeObjects {
        LargeObjects {
            blocks: Vec::new(),
            size: 0,
            to_scan: Vec::new(),
            unscanned: Vec::new(),
            spare: Vec::new(),
        }
    }

    /// The bytes in use.
    pub fn size(&self) -> usize {
        self.size
    }

    pub fn objects(&self) -> impl Iterator<Item = usize> {
        self.blocks.iter().map(|block| block.region.start())
    }

    /// Returns the address of a block of a size from [`block_size`], and whether it is all zeros.
    pub fn allocate(&mut self, size: usize, may_point_to_young: bool) -> Result<(usize, bool), Fault> {
        // A collection cannot fail half way, so it gets its room now.
        try_reserve(&mut self.blocks, 1)?;
        try_reserve(&mut self.to_scan, self.blocks.len() + 1)?;
        try_reserve(&mut self.spare, self.blocks.len() + 2)?;
        try_reserve(&mut self.unscanned, 1)?;
        let large_enough = self.spare.iter().enumerate().filter(|(_, region)| region.size() >= size);
        let reusable = large_enough.min_by_key(|(_, region)| region.size()).map(|(index, _)| index);
        let region = match reusable {
            Some(index) => self.spare[index].take_front(size),
            None => {
                self.limit_spare(self.spare_size().saturating_sub(size).max(SPARE_SLACK));
                // Once there are several blocks, a huge page is quicker to get than a few small ones.
                let is_shared = size < HUGE_PAGE && self.size > HUGE_PAGE / 2;
                let mut fresh = Region::filled(if is_shared { HUGE_PAGE } else { size })?;
                let block = fresh.take_front(size);
                add_spare(&mut self.spare, fresh);
                block
            }
        };
        self.spare.retain(|region| region.size() > 0);
        let address = region.start();
        self.size += region.size();
        let index = self.blocks.partition_point(|block| block.region.start() < address);
        self.blocks.insert(index, Block { region, marked: false });
        if may_point_to_young {
            self.unscanned.push(address);
        }
        Ok((address, reusable.is_none()))
    }

    /// The objects since the last collection that may point to the nursery.
    pub fn take_unscanned(&mut self) -> Vec<usize> {
        core::mem::take(&mut self.unscanned)
    }

    fn spare_size(&self) -> usize {
        self.spare.iter().map(Region::size).sum()
    }

    /// Keeps no more than this many bytes of spare pages.
    pub fn limit_spare(&mut self, most: usize) {
        let mut excess = self.spare_size().saturating_sub(most);
        self.spare.retain_mut(|region| {
            excess = excess.saturating_sub(region.take_front(excess).size());
            region.size() > 0
        });
    }

    /// Keeps the object alive if it is a large one; otherwise it is a constant or already copied.
    #[inline(never)]
    pub fn mark(&mut self, object: usize) {
        if let Ok(index) = self.blocks.binary_search_by_key(&object, |block| block.region.start())
            && !core::mem::replace(&mut self.blocks[index].marked, true)
        {
            self.to_scan.push(object);
        }
    }

    pub fn next_to_scan(&mut self) -> Option<usize> {
        self.to_scan.pop()
    }

    /// Frees what was not marked, keeping no more spare pages than `keep` gives for what lives.
    pub fn sweep(&mut self, keep: impl FnOnce(usize) -> usize) {
        self.blocks.retain_mut(|block| {
            if !block.marked {
                self.size -= block.region.size();
                add_spare(&mut self.spare, core::mem::take(&mut block.region));
            }
            core::mem::take(&mut block.marked)
        });
        self.limit_spare(keep(self.size));
    }
}
