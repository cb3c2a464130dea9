//! What type inference knows of the heap that earlier entries built.

use std::collections::BTreeSet;

use cranelift_entity::EntityRef;
use pjuliac_ir::{Field, Op, Program, StructId, Tag, World};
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

    /// The structs that a program builds or can find in memory; `None` if that could be any.
    pub fn structs_met_by(&self, program: &Program) -> Option<FxHashSet<StructId>> {
        let insts = program.functions.values().flat_map(|func| func.values.values());
        let mut structs: FxHashSet<StructId> =
            insts.filter_map(|inst| if let Op::New(built) = inst.op { Some(built) } else { None }).collect();
        let World::Open { stored } = self.world_of(program) else { return None };
        let in_globals = program.globals.values().map(|global| global.initial);
        for tag in stored.iter().map(|&(_, tag)| tag).chain(in_globals) {
            if tag == Tag::ANY {
                return None;
            }
            structs.extend(tag.innermost().struct_index().map(|index| StructId::new(index as usize)));
        }
        Some(structs)
    }

    /// Adds what an optimised program may store.
    pub fn learn(&mut self, world: &World) {
        let World::Open { stored } = world else { return };
        for &(place, tag) in stored {
            self.0.entry(place).or_default().insert(tag);
        }
    }
}
