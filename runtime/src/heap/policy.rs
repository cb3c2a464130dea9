//! How large each space is. These numbers trade time for memory; none affects correctness.
//!
//! At its peak, during a major collection, the heap holds the live data, the [`allowance`] of
//! garbage, a copy of the live data and the nursery: under three times the live data plus 32 MiB.

use crate::memory_limit::memory_limit;

const MIB: usize = 1 << 20;

/// An array larger than this is born old, and never moves.
pub const LARGEST_COPIED: usize = MIB / 4;

/// The pages of dead large objects that may be kept even when there is no use for them in sight.
/// Without this slack, pieces too small to use would be given back and mapped again for ever.
pub const SPARE_SLACK: usize = 2 * MIB;

/// Fits the second-level cache, which is best while almost nothing survives.
pub const SMALLEST_NURSERY: usize = MIB / 2;
/// Fits the third-level cache, and gives objects time to die.
const LARGEST_NURSERY: usize = 16 * MIB;

/// The most that the nursery may grow to. Every collection scans all the roots, so it must come no
/// more often than their size in allocation for the total time to be linear.
pub fn nursery_ceiling(roots: usize, budget: usize) -> usize {
    roots.min(budget / 16).max(LARGEST_NURSERY)
}

/// How much of the ceiling may be used. A whole nursery may survive by mistake, and beside little
/// live data two of the largest would break the bound.
pub fn nursery_share(ceiling: usize, live: usize) -> usize {
    ceiling.min(10 * MIB + live)
}

/// The size of the nursery after a collection that copied and scanned `work` bytes.
pub fn next_nursery(size: usize, work: usize) -> usize {
    if work > size / 8 {
        size * 4
    } else if work > size / 256 {
        size * 2
    } else if work < size / 4096 {
        (size / 2).max(SMALLEST_NURSERY)
    } else {
        size
    }
}

/// The bytes that may become old before the next major collection.
pub fn allowance(live: usize) -> usize {
    live / 4 * 3 + 4 * MIB
}

/// How much of an emptied old space keeps its pages, which spares the kernel from clearing new ones.
/// The next major collection would need about as many anyway, so the peak is hardly higher.
pub fn kept_of_old_space(live: usize) -> usize {
    live + 2 * MIB
}

/// Whether to trace a whole heap of this size rather than trust the remembered slots. A dead old
/// object keeps young ones alive: the old end of a short queue holds everything ever put in it.
pub fn major_is_cheaper(heap: usize, expected_promotion: usize) -> bool {
    expected_promotion > 4 * heap + MIB / 4
}

/// Large enough that filling it pays for the collection that this forces.
pub fn remembered_size(live: usize) -> usize {
    2 * MIB + live / 8
}

/// The least free old space with which a program may go on, and not just collect again and again.
pub fn least_headroom(live: usize) -> usize {
    live / 8 + MIB
}

/// The memory for large objects and two old spaces. A program that needs more fails with a
/// message, before the kernel would kill it or a collection could find no room.
/// The stack's address space is already mapped, but it takes memory only as it deepens.
pub fn budget(free_address_space: usize, stack: usize) -> usize {
    let memory = free_address_space.min(memory_limit().saturating_sub(stack));
    (memory / 8 * 7).saturating_sub(2 * LARGEST_NURSERY)
}
