//! Values in the forms that the runtime knows, for a program that has it print and compare them.
//!
//! Such a program uses the runtime's own tags for numbers, structs and [fixed arrays](crate::plan::builtins::arrays).
//! An immutable struct still lies in registers and in line, unless something must tell its type from
//! its object: then it is *boxed*. The fields of one that the runtime *reads* are one word each, with a tag.

use cranelift_entity::{EntitySet, PrimaryMap};
use pjuliac_ir::{StructId, Tag};
use rustc_hash::FxHashMap;

use crate::Specialiser;
use crate::facts::{Fact, Shape, ShapeData};
use crate::infer::heap::Place;
use crate::types::Type;

const SCALARS: [(&str, Tag); 4] =
    [("Bool", Tag::BOOL), ("Int64", Tag::INT), ("Float64", Tag::FLOAT), ("Char", Tag::CHAR)];

const MOST_STRUCTS: usize = 32;

#[derive(Default)]
pub struct Native {
    pub is_on: bool,
    /// Whether later programs share the heap. Every layout then follows from the declarations alone.
    pub is_lasting: bool,
    pub structs: PrimaryMap<StructId, Type>,
    ids: FxHashMap<Type, StructId>,
    /// What the program hands to the runtime.
    pub shown: Vec<Fact>,
    read: EntitySet<Shape>,
    boxed: EntitySet<Shape>,
}

impl Native {
    pub fn add_struct(&mut self, ty: Type) {
        self.ids.insert(ty, self.structs.push(ty));
    }

    pub fn is_read(&self, shape: Shape) -> bool {
        self.is_lasting || self.read.contains(shape)
    }

    pub fn is_boxed(&self, shape: Shape) -> bool {
        self.is_lasting || self.boxed.contains(shape)
    }
}

impl Specialiser<'_> {
    pub fn native_struct(&self, shape: Shape) -> Option<StructId> {
        let &ShapeData::Instance(ty) = self.facts.data(shape) else { return None };
        self.native.ids.get(&ty).copied()
    }

    /// The runtime's tag for all the values of a shape, if it has one.
    pub fn native_tag(&self, shape: Shape) -> Option<Tag> {
        match *self.facts.data(shape) {
            _ if !self.native.is_on => None,
            ShapeData::Unset => Some(Tag::UNSET),
            ShapeData::Instance(ty) => self.tag_of_type(ty),
            _ => None,
        }
    }

    pub fn tag_of_type(&self, ty: Type) -> Option<Tag> {
        if let Some(element) = self.types.fixed_element(ty) {
            return self.tag_of_type(element).map(Tag::array_of);
        }
        match ty {
            Type::ANY => Some(Tag::ANY),
            Type::NOTHING => Some(Tag::NOTHING),
            _ if let Some(id) = self.native.ids.get(&ty) => Some(id.tag()),
            _ => {
                let name = self.types.decls[self.types.decl_of(ty)?].name.as_str();
                SCALARS.iter().find(|scalar| scalar.0 == name).map(|scalar| scalar.1)
            }
        }
    }

    /// The fact for the values that have a tag. [`Tag::ANY`] stands for values of all the usual types.
    pub fn fact_of_tag(&mut self, tag: Tag) -> Fact {
        if tag == Tag::ANY {
            let scalars = SCALARS.iter().map(|scalar| scalar.1).chain([Tag::NOTHING]);
            let elements = scalars.chain(self.native.structs.keys().map(StructId::tag));
            let tags: Vec<Tag> = elements.flat_map(|tag| [tag, tag.array_of()]).collect();
            let facts: Vec<Fact> = tags.into_iter().map(|tag| self.fact_of_tag(tag)).collect();
            let mixed = self.fact_of_tag(Tag::ANY.array_of());
            return facts.into_iter().fold(mixed, |all, fact| self.facts.join(&mut self.types, all, fact));
        }
        let innermost = match tag.innermost() {
            Tag::ANY => Type::ANY,
            Tag::NOTHING => Type::NOTHING,
            inner if let Some(id) = StructId::of_tag(inner) => self.native.structs[id],
            inner => self.library_type(SCALARS.iter().find(|scalar| scalar.1 == inner).expect("a scalar").0),
        };
        let ty = (0..tag.depth()).fold(innermost, |element, _| self.types.fixed_array_of(element));
        self.instance_fact(ty)
    }

    /// Whether a place holds only what the program is seen to store, so that a constant or a length can be
    /// kept for it. The numbers in an array may come from constant data.
    pub fn sees_every_store(&self, place: Place) -> bool {
        let is_seen = match place {
            Place::Element(array) => {
                self.types.fixed_element(array).and_then(|row| self.types.fixed_element(row)).is_some()
            }
            Place::Field(..) | Place::Global(_) => true,
        };
        is_seen && self.native.is_on && !self.native.is_lasting && !self.options.shows_variables
    }

    /// A slot that gains one struct after another would have its readers planned anew for each. So past a
    /// number of them, it is taken to hold them all.
    pub fn widen_to_all_structs(&mut self, content: Fact) -> Fact {
        let count =
            self.facts.shapes(content).iter().filter(|&&shape| self.native_struct(shape).is_some()).count();
        if count <= MOST_STRUCTS || count == self.native.structs.len() {
            return content;
        }
        let mut shapes = self.facts.shape_list(content);
        for ty in self.native.structs.values().copied().collect::<Vec<_>>() {
            let alone = self.instance_fact(ty);
            shapes.extend_from_slice(self.facts.shapes(alone));
        }
        shapes.sort_unstable();
        shapes.dedup();
        self.facts.set(shapes)
    }

    /// Decides what is read and what is boxed, once inference is over.
    pub fn choose_boxes(&mut self) {
        let mut boxed = self.shapes_told_by_header();
        if self.options.shows_variables {
            // All the types that a variable ever has meet in its record.
            boxed.extend(self.facts.all().flat_map(|fact| self.facts.shapes(fact)));
        }
        let mut read: Vec<Shape> =
            self.native.shown.iter().flat_map(|&fact| self.facts.shapes(fact)).copied().collect();
        while let Some(shape) = read.pop() {
            let ShapeData::Instance(ty) = *self.facts.data(shape) else { continue };
            if !self.native.read.insert(shape) {
                continue;
            }
            let places: Vec<Place> = if self.types.fixed_element(ty).is_some() {
                boxed.push(shape);
                vec![Place::Element(ty)]
            } else {
                (0..self.types.fields(ty).list.len()).map(|index| Place::Field(ty, index)).collect()
            };
            for place in places {
                let content = self.final_content(place);
                read.extend(self.facts.shapes(content));
                boxed.extend(self.facts.shapes(content));
            }
        }
        // An array's header names the type of its elements only if each is a word of that type.
        while let Some(shape) = boxed.pop() {
            if self.native.boxed.insert(shape)
                && let ShapeData::Instance(ty) = *self.facts.data(shape)
                && self.types.fixed_element(ty).is_some()
            {
                let content = self.final_content(Place::Element(ty));
                boxed.extend(self.facts.shapes(content));
            }
        }
    }

    /// The arrays that meet other values, and whatever shares memory with others: a box spares a copy at each store.
    fn shapes_told_by_header(&self) -> Vec<Shape> {
        let mut told = Vec::new();
        for fact in self.facts.all() {
            let is_full = |shape: &Shape| !matches!(self.facts.alone(*shape), Fact::NOTHING | Fact::UNSET);
            let full = || self.facts.shapes(fact).iter().copied().filter(is_full);
            if full().nth(1).is_some() {
                told.extend(full().filter(|&shape| self.as_fixed_array(shape).is_some()));
            }
        }
        for (place, content) in self.heap.places() {
            let is_mixed = matches!(place, Place::Element(array) if self.types.is_mixed_array(array));
            if is_mixed || self.facts.only(content).is_none() {
                told.extend(self.facts.shapes(content));
            }
        }
        told
    }

    /// What the places that are laid out for anything can hold, in a closed program.
    pub fn content_of_tagged_places(&mut self) -> Fact {
        let mut joined = Fact::NEVER;
        for (place, content) in self.heap.places().collect::<Vec<_>>() {
            if self.stored_fact(place) == Fact::ANY {
                joined = self.facts.join(&mut self.types, joined, content);
            }
        }
        joined
    }

    /// The fact that a place is laid out for. It is anything, and so a tagged pair, where what the place
    /// holds would not be one word whose tag can be told.
    pub fn stored_fact(&mut self, place: Place) -> Fact {
        let content = self.final_content(place);
        if !self.native.is_on || (matches!(place, Place::Global(_)) && !self.native.is_lasting) {
            return content;
        }
        let general = self.facts.generalise(&mut self.types, content);
        let is_read = match place {
            Place::Element(array) => {
                return if self.types.is_mixed_array(array) { Fact::ANY } else { general };
            }
            Place::Global(_) => true,
            Place::Field(owner, index) => {
                let declared = self.types.fields(owner).list[index].ty;
                if self.native.is_lasting && !self.types.is_concrete(declared) {
                    return Fact::ANY;
                }
                let owner = self.instance_fact(owner);
                self.native.is_read(self.facts.shapes(owner)[0])
            }
        };
        if !is_read {
            return general;
        }
        let others = self.facts.filter(general, |facts, shape| facts.alone(shape) != Fact::NOTHING);
        let is_number = self.facts.as_instance(others).is_some_and(|ty| self.primitive(ty).is_some());
        if others == Fact::NEVER || (is_number && others != general) { Fact::ANY } else { general }
    }
}
