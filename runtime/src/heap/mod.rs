//! A precise, moving collector with two generations.
//!
//! Objects are born in the *nursery*. A *minor* collection moves all its survivors to the end of
//! the *old space*, starting from the roots and the remembered slots. A *major* collection copies
//! both spaces to a second old space and frees the large objects that it does not reach. Each space
//! is mapped when it is first needed, and a collection that cannot get its memory changes nothing.

mod evacuate;
mod large;
mod policy;
mod remembered;
mod stress;
mod types;

use evacuate::Evacuation;
use large::LargeObjects;
use remembered::Remembered;
use stress::Stress;
pub use types::{Slot, Types};

use crate::abi::{OVERREAD, Value};
use crate::fault::Fault;
use crate::huge_pages;
use crate::region::{self, HUGE_PAGE, Region};
use crate::state::STATE;

/// The pointers that a program holds outside the heap and the globals.
pub trait Roots {
    /// Visits each word that is a pointer or null. The visitor may change it.
    fn visit(&mut self, visit: &mut dyn FnMut(&mut u64));

    /// The bytes that a visit goes through, pointers or not.
    fn size(&self) -> usize {
        0
    }
}

/// No roots at all.
impl Roots for () {
    fn visit(&mut self, _: &mut dyn FnMut(&mut u64)) {}
}

/// Fresh memory for one object.
pub struct Allocation {
    pub address: usize,
    pub zeroed: bool,
}

pub struct Heap {
    pub types: Types,
    pub globals: &'static mut [Value],
    pub remembered: Remembered,
    stress: Option<Stress>,
    nursery: Region,
    /// How much of the nursery is filled between two collections.
    nursery_size: usize,
    old: Region,
    old_top: usize,
    /// The old space before the last major collection. The next copies into it, if it is large enough.
    spare: Region,
    /// The size of the old space just after the last major collection.
    old_live: usize,
    large: LargeObjects,
    /// The bytes that may still become old before a major collection.
    allowance: usize,
    /// What a minor collection is expected to copy, from the last one.
    expected_promotion: usize,
    /// What `ulimit -v` left when the heap was first used.
    address_space: usize,
    budget: usize,
    /// The bytes allocated so far, apart from those now in the nursery.
    allocated: usize,
}

impl Heap {
    pub const fn new() -> Heap {
        Heap {
            types: Types::new(),
            globals: &mut [],
            remembered: Remembered::new(),
            stress: None,
            nursery: Region::EMPTY,
            nursery_size: 0,
            old: Region::EMPTY,
            old_top: 0,
            spare: Region::EMPTY,
            old_live: 0,
            large: LargeObjects::new(),
            allowance: 0,
            expected_promotion: 0,
            address_space: 0,
            budget: 0,
            allocated: 0,
        }
    }

    /// Collects at every allocation from now on, and checks the heap.
    pub fn enable_stress(&mut self) {
        self.stress = Some(Stress::default());
    }

    /// Finds room for an object. If `may_point`, the stores that initialise it need no barrier.
    #[inline]
    pub fn allocate(
        &mut self,
        bytes: usize,
        may_point: bool,
        roots: &mut dyn Roots,
    ) -> Result<Allocation, Fault> {
        if bytes > policy::LARGEST_COPIED {
            return self.allocate_large(bytes, may_point, roots);
        }
        Ok(Allocation { address: self.allocate_young(bytes, roots)?, zeroed: false })
    }

    /// Moves the bump pointer on, and returns where it was.
    #[inline]
    pub fn allocate_young(&mut self, bytes: usize, roots: &mut dyn Roots) -> Result<usize, Fault> {
        if STATE.top.get() + bytes > STATE.limit.get() {
            self.collect(0, roots)?;
            // The request may go past the limit, since the whole nursery is mapped.
            if STATE.top.get() + bytes + OVERREAD > self.nursery.end() {
                return Err(Fault::OutOfMemory);
            }
        }
        let address = STATE.top.get();
        STATE.top.set(address + bytes);
        Ok(address)
    }

    #[inline(never)]
    fn allocate_large(
        &mut self,
        bytes: usize,
        may_point: bool,
        roots: &mut dyn Roots,
    ) -> Result<Allocation, Fault> {
        let size = large::block_size(bytes + OVERREAD);
        // With the nursery empty, whatever the new object is filled with is old too. If emptying it
        // costs more than the object does, the next collection scans the object instead.
        let is_scanned_later =
            may_point && roots.size() + size_of_val(self.globals) > bytes && self.stress.is_none();
        if may_point && !is_scanned_later || size >= self.allowance || self.stress.is_some() {
            self.collect(size, roots)?;
        }
        if !self.fit_old_space(size) {
            self.allowance = 0;
            self.collect(size, roots)?;
            if !self.fit_old_space(size) {
                return Err(Fault::OutOfMemory);
            }
        }
        self.allowance = self.allowance.saturating_sub(size);
        self.allocated += bytes;
        let (address, zeroed) = self.large.allocate(size, is_scanned_later)?;
        Ok(Allocation { address, zeroed })
    }

    /// Makes the heap safe to use after a program was abandoned at an unknown instruction: the bump
    /// pointer is lost, and a store may have missed its barrier.
    pub fn recover(&mut self) {
        STATE.top.set(self.nursery.end());
        STATE.limit.set(0);
        self.remembered.incomplete = true;
    }

    pub fn allocated_bytes(&self) -> usize {
        self.allocated + STATE.top.get() - self.nursery.start()
    }

    fn old_size(&self) -> usize {
        self.old_top - self.old.start()
    }

    /// The largest old space that can still be copied, beside `more` bytes of new large objects.
    fn old_ceiling(&self, more: usize) -> usize {
        self.budget.saturating_sub(self.large.size() + more) / 2
    }

    /// Shrinks the old space to its ceiling, unless that would leave it too little room.
    fn fit_old_space(&mut self, more: usize) -> bool {
        let ceiling = self.old_ceiling(more);
        let fits = self.old_size() + policy::least_headroom(self.old_size()) <= ceiling;
        if fits {
            self.old.truncate(ceiling);
            self.spare.truncate(ceiling);
        }
        fits
    }

    /// Empties the nursery, before a large object of `request` bytes, or a small one if that is 0.
    #[inline(never)]
    fn collect(&mut self, request: usize, roots: &mut dyn Roots) -> Result<(), Fault> {
        if self.nursery.size() == 0 {
            self.address_space = region::free_address_space();
            self.budget = policy::budget(self.address_space, roots.size());
            self.allowance = policy::allowance(0);
            self.nursery_size = policy::SMALLEST_NURSERY;
            return self.renew_nursery(0);
        }
        self.budget = policy::budget(self.address_space, roots.size());
        let young = STATE.top.get() - self.nursery.start();
        let size = self.old_size() + self.large.size() + roots.size();
        let stress_is_due = self.stress.as_mut().is_some_and(|stress| stress.is_due(size));
        let is_major = request + self.expected_promotion >= self.allowance
            || policy::major_is_cheaper(size, self.expected_promotion)
            || self.remembered.incomplete
            || self.old_top + young + OVERREAD > self.old.end();

        let root_size;
        if is_major {
            root_size = self.collect_major(young, request, roots)?;
            self.expected_promotion -= self.expected_promotion / 8;
        } else {
            let before = self.old_top;
            huge_pages::sample(before..before + self.expected_promotion.min(young));
            (self.old_top, root_size) = self.evacuate(false, before, roots);
            let promoted = self.old_top - before;
            self.allowance = self.allowance.saturating_sub(promoted);
            self.expected_promotion = promoted;
            // A nursery that was not filled says little about the size it should have.
            if young > self.nursery_size / 2 {
                let next = policy::next_nursery(self.nursery_size, promoted + root_size);
                let used = self.nursery.start() + self.nursery_size;
                huge_pages::sample(used..(self.nursery.start() + next).min(used + HUGE_PAGE));
                self.nursery_size = next;
            }
        }
        self.allocated += young;
        if self.stress.is_some() {
            self.finish_stressed(stress_is_due, roots);
        }
        self.renew_nursery(root_size)?;
        if is_major && !self.fit_old_space(0) { Err(Fault::OutOfMemory) } else { Ok(()) }
    }

    /// Returns the size of the roots.
    fn collect_major(&mut self, young: usize, request: usize, roots: &mut dyn Roots) -> Result<usize, Fault> {
        self.large.limit_spare(policy::SPARE_SLACK);
        let nursery = policy::nursery_ceiling(roots.size(), self.budget);
        let capacity = |small, rest| small + policy::allowance(small + rest) + nursery;
        let condemned = self.old_size() + young;
        let wanted = capacity(condemned, self.large.size() + roots.size()).min(self.old_ceiling(0));
        let mut space = core::mem::take(&mut self.spare);
        if space.size() < (wanted / 4 * 3).max(condemned + OVERREAD) {
            drop(space);
            space = Region::growing(wanted.max(condemned + OVERREAD))?;
        }

        huge_pages::sample(space.start()..space.start() + self.old_live);
        let (top, root_size) = self.evacuate(true, space.start(), roots);
        let live = top - space.start();
        self.large.sweep(|large| policy::allowance(live + large) + request + policy::SPARE_SLACK);
        self.allowance = policy::allowance(live + self.large.size() + root_size);
        space.truncate(capacity(live, self.large.size() + root_size));
        let emptied = core::mem::replace(&mut self.old, space);
        // Under stress it is unmapped, so that a stale pointer faults.
        if self.stress.is_none() {
            emptied.discard_after(policy::kept_of_old_space(live));
            self.spare = emptied;
        }
        self.old_top = top;
        self.old_live = live;
        Ok(root_size)
    }

    /// Copies what is reachable to `start`. Returns the end of the copies and the size of the roots.
    #[inline(never)]
    fn evacuate(&mut self, is_major: bool, start: usize, roots: &mut dyn Roots) -> (usize, usize) {
        let unscanned = self.large.take_unscanned();
        let major = is_major.then_some((&self.old, &mut self.large));
        let mut evacuation =
            Evacuation { types: &self.types, nursery: &self.nursery, major, start, top: start };
        let mut count = 0;
        visit_roots(self.globals, roots, &mut |pointer| {
            count += 1;
            // SAFETY: a root is null or points to an object.
            unsafe { evacuation.forward(pointer) }
        });
        if !is_major {
            // SAFETY: the old objects that hold these slots have not moved since the stores.
            self.remembered.slots().for_each(|slot| unsafe { evacuation.forward_slot(slot) });
            for object in unscanned {
                // SAFETY: the object has been filled, and only a major collection frees it.
                unsafe { self.types.scan(object, |slot| evacuation.forward_slot(slot)) };
            }
        }
        let root_size = roots.size().max(count * size_of::<u64>()) + size_of_val(self.globals);
        // SAFETY: the copies began at `start`.
        (unsafe { evacuation.finish() }, root_size)
    }

    /// Starts filling the nursery again. Failing to resize it matters only if there is none yet.
    fn renew_nursery(&mut self, root_size: usize) -> Result<(), Fault> {
        let live = self.old_size() + self.large.size() + root_size;
        let is_first = self.nursery.size() == 0;
        let remembered = self.remembered.reset(policy::remembered_size(live));
        if is_first {
            remembered?;
        }
        let ceiling = policy::nursery_ceiling(root_size, self.budget);
        if self.nursery.resize_roughly(ceiling).is_err() && is_first {
            return Err(Fault::OutOfMemory);
        }
        self.nursery_size = self
            .nursery_size
            .min(policy::nursery_share(ceiling, self.old_live + root_size))
            .min(self.nursery.size() - OVERREAD);
        let start = self.nursery.start();
        STATE.nursery_start.set(start);
        STATE.nursery_size.set(self.nursery.size());
        match &mut self.stress {
            None => {
                STATE.top.set(start);
                STATE.limit.set(start + self.nursery_size);
            }
            Some(stress) => STATE.top.set(start + stress.next_offset()),
        }
        Ok(())
    }
}

fn visit_roots(globals: &mut [Value], roots: &mut dyn Roots, visit: &mut dyn FnMut(&mut u64)) {
    globals.iter_mut().filter(|global| global.tag.is_object()).for_each(|global| visit(&mut global.bits));
    roots.visit(visit);
}
