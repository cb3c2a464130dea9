//! What one walk over the heap has found out about objects, by address. Nothing moves during a walk.

use alloc::vec::Vec;

use crate::fault::{Fault, try_reserve};

/// Two addresses, or one and zero. The first is never zero.
pub type Key = [u64; 2];

const FREE: Key = [0; 2];

/// A hash table with linear probing, at most half full.
pub struct Memo {
    slots: Vec<(Key, u64)>,
    count: usize,
}

impl Memo {
    pub const fn new() -> Memo {
        Memo { slots: Vec::new(), count: 0 }
    }

    #[inline]
    pub fn clear(&mut self) {
        if self.count != 0 {
            *self = Memo::new();
        }
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<u64> {
        if self.count == 0 {
            return None;
        }
        let (found, value) = self.slots[self.place_of(key)];
        (found == key).then_some(value)
    }

    /// The key must be new.
    #[inline(never)]
    pub fn insert(&mut self, key: Key, value: u64) -> Result<(), Fault> {
        if 2 * self.count >= self.slots.len() {
            self.grow()?;
        }
        self.put(key, value);
        self.count += 1;
        Ok(())
    }

    fn grow(&mut self) -> Result<(), Fault> {
        let size = (2 * self.slots.len()).max(16);
        let mut larger = Vec::new();
        try_reserve(&mut larger, size)?;
        larger.resize(size, (FREE, 0));
        for (key, value) in core::mem::replace(&mut self.slots, larger) {
            if key != FREE {
                self.put(key, value);
            }
        }
        Ok(())
    }

    fn put(&mut self, key: Key, value: u64) {
        let place = self.place_of(key);
        self.slots[place] = (key, value);
    }

    /// Where the key is, or else where it would go.
    #[inline(never)]
    fn place_of(&self, key: Key) -> usize {
        let mask = self.slots.len() - 1;
        let mut place = mix(mix(0, key[0]), key[1]) as usize & mask;
        while self.slots[place].0 != key && self.slots[place].0 != FREE {
            place = (place + 1) & mask;
        }
        place
    }
}

/// Adds a word to a hash.
pub fn mix(hash: u64, word: u64) -> u64 {
    (hash ^ word).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(32)
}
