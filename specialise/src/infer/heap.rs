//! What memory may hold. A *slot* is a fact that only grows, with the blocks that have read it.
//!
//! Each global, each field of each concrete type, the elements of each type of buffer and the result of
//! each instance have one.

use cranelift_entity::{PrimaryMap, entity_impl};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Reader;
use crate::Specialiser;
use crate::facts::Fact;
use crate::scopes::Global;
use crate::types::Type;

/// Plain data of more bytes than this may be held by reference, and so may be missing.
const LARGEST_PLAIN_VALUE: u64 = 128;
/// Nor is it held in more registers than this.
pub const MOST_WORDS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slot(u32);
entity_impl!(Slot, "slot");

/// Somewhere to load from and store to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place {
    /// The index after the last field is that of an object's number, if anything asks for one.
    Field(Type, usize),
    /// Of a type of buffer.
    Element(Type),
    Global(Global),
}

struct SlotData {
    content: Fact,
    readers: Vec<Reader>,
}

#[derive(Default)]
pub struct Heap {
    slots: PrimaryMap<Slot, SlotData>,
    places: FxHashMap<Place, Slot>,
    reads: FxHashSet<(Slot, Reader)>,
    /// What slots held before they grew, if that may be wanted again.
    journal: Option<Vec<(Slot, Fact)>>,
}

impl Heap {
    pub fn add_slot(&mut self, content: Fact) -> Slot {
        self.slots.push(SlotData { content, readers: Vec::new() })
    }

    pub fn has(&self, place: Place) -> bool {
        self.places.contains_key(&place)
    }

    pub fn content(&self, slot: Slot) -> Fact {
        self.slots[slot].content
    }

    /// Each field and each type's elements, with what they hold.
    pub fn places(&self) -> impl Iterator<Item = (Place, Fact)> {
        self.places.iter().map(|(&place, &slot)| (place, self.content(slot)))
    }

    /// Starts a slot afresh, when no block that has read it will be inferred again.
    pub fn reset(&mut self, slot: Slot, content: Fact) {
        self.slots[slot] = SlotData { content, readers: Vec::new() };
    }

    pub fn start_journal(&mut self) {
        self.journal = Some(Vec::new());
    }

    pub fn undo_journal(&mut self) {
        for (slot, content) in self.journal.replace(Vec::new()).into_iter().flatten().rev() {
            self.reset(slot, content);
        }
    }
}

impl Specialiser<'_> {
    /// What a slot holds so far. The block being inferred will be again if that grows.
    pub fn read(&mut self, slot: Slot) -> Fact {
        if let Some(reader) = self.solver.reader
            && self.heap.reads.insert((slot, reader))
        {
            self.heap.slots[slot].readers.push(reader);
        }
        self.heap.content(slot)
    }

    pub fn grow(&mut self, slot: Slot, fact: Fact) {
        let joined = self.facts.join(&mut self.types, self.heap.content(slot), fact);
        let joined = self.widen_to_all_structs(joined);
        let old = std::mem::replace(&mut self.heap.slots[slot].content, joined);
        if old != joined {
            if let Some(journal) = &mut self.heap.journal {
                journal.push((slot, old));
            }
            for index in 0..self.heap.slots[slot].readers.len() {
                self.solver.disturb(self.heap.slots[slot].readers[index]);
            }
        }
    }

    /// Notes a store. Only globals and native values remember constants, and in the open world no slot changes.
    pub fn store(&mut self, place: Place, fact: Fact) {
        let slot = self.slot(place);
        if self.is_open() || self.heap.content(slot) == fact {
            return;
        }
        let remembers = self.native.is_on || matches!(place, Place::Global(_));
        let fact = if remembers { fact } else { self.facts.generalise(&mut self.types, fact) };
        self.grow(slot, fact);
    }

    pub fn slot(&mut self, place: Place) -> Slot {
        if let Some(&known) = self.heap.places.get(&place) {
            return known;
        }
        let (declared, starts_empty) = match place {
            Place::Global(global) => return self.scopes.globals[global].slot,
            Place::Element(buffer) => {
                (self.types.params(buffer)[0], self.types.fixed_element(buffer).is_none())
            }
            Place::Field(owner, index) => {
                let fields = self.types.fields(owner);
                match fields.list.get(index) {
                    Some(field) => (field.ty, index >= fields.initialised),
                    None => (self.types.core.int, true),
                }
            }
        };
        let mut content =
            if self.sees_every_store(place) { Fact::NEVER } else { self.initial_content(declared) };
        if starts_empty && !self.starts_as_zero(declared) {
            content = self.facts.join(&mut self.types, content, Fact::UNSET);
        }
        let slot = self.heap.add_slot(content);
        self.heap.places.insert(place, slot);
        slot
    }

    /// What memory of a declared type is taken to hold before any store is seen.
    pub fn initial_content(&mut self, declared: Type) -> Fact {
        match self.facts.of_type(&mut self.types, declared) {
            Some(exact) => exact,
            None if !self.types.is_type(declared) => self.parameter_value(declared),
            None if self.is_open() && declared != Type::BOTTOM => {
                self.exact_members(declared).unwrap_or(Fact::ANY)
            }
            None => Fact::NEVER,
        }
    }

    /// Whether memory of this type that nothing has written holds a value all the same.
    fn starts_as_zero(&mut self, ty: Type) -> bool {
        let is_small = self.types.plain_layout(ty).is_some_and(|(size, _)| size <= LARGEST_PLAIN_VALUE);
        is_small && self.words_in(ty) <= MOST_WORDS
    }

    fn words_in(&mut self, plain: Type) -> usize {
        let parts: Vec<Type> = match self.types.decl_of(plain) {
            Some(_) => self.types.fields(plain).list.iter().map(|field| field.ty).collect(),
            None => self.types.params(plain).to_vec(),
        };
        parts.into_iter().map(|part| self.words_in(part)).sum::<usize>().max(1)
    }

    /// What an array of one of these types may hold.
    pub fn element_of_any(&mut self, arrays: &[Type]) -> Fact {
        arrays.iter().fold(Fact::NEVER, |joined, &array| {
            let slot = self.slot(Place::Element(array));
            let content = self.read(slot);
            self.facts.join(&mut self.types, joined, content)
        })
    }

    /// What a place holds in the end, for those that come after inference.
    pub fn final_content(&mut self, place: Place) -> Fact {
        let slot = self.slot(place);
        self.heap.content(slot)
    }
}
