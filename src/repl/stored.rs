//! What type inference knows of the heap that earlier entries built.

use std::collections::BTreeSet;

use pjuliac_ir::{Field, Op, Program, Tag, World};
use rustc_hash::{FxHashMap, FxHashSet};

/// The tags that may be in each field, and (under `None`) in arrays of Any.
#[derive(Default)]
pub struct Stored(FxHashMap<Option<Field>, BTreeSet<Tag>>);

impl Stored {
    /// The part of the heap that a program can read, so that the rest costs it nothing.
    pub fn world_of(&self, program: &Program) -> World {
        let insts = program.functions.values().flat_map(|func| func.values.values());
        let fields = insts
            .filter_map(|inst| if let Op::LoadField(field) = inst.op { Some(Some(field)) } else { None });
        let places: FxHashSet<Option<Field>> = fields.chain([None]).collect();
        let tags = |place| self.0.get(&place).into_iter().flatten().map(move |&tag| (place, tag));
        World::Open { stored: places.into_iter().flat_map(tags).collect() }
    }

    /// Adds what an optimised program may store.
    pub fn learn(&mut self, world: &World) {
        let World::Open { stored } = world else { return };
        for &(place, tag) in stored {
            self.0.entry(place).or_default().insert(tag);
        }
    }
}
