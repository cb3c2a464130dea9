//! How values are held, in registers and in memory alike.
//!
//! A tuple or an immutable struct is the words of its parts, with no object, unless it is large or may
//! hold itself. A field is laid out for what the program stores in it, whatever its declared type.

use std::rc::Rc;

use cranelift_entity::{EntitySet, SecondaryMap};
use pjuliac_ir::{FieldDef, StructDef, StructId, Tag, Ty};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Emitter;
use super::buffers::Columns;
use crate::facts::{Fact, FactList, Shape, ShapeData, ShapeList};
use crate::infer::heap::{MOST_WORDS, Place};
use crate::plan::Primitive;
use crate::types::DeclKind;

pub type Tys = SmallVec<[Ty; 2]>;

/// How the values of a fact are held. An *empty* shape is one with no words, such as that of `nothing`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// The compiler knows the value.
    Known,
    One(Shape),
    /// The words of `full`, where a null in the word at `marker` means `empty`.
    Niche {
        full: Shape,
        empty: Shape,
        marker: usize,
    },
    /// A pointer to an object, whose header has its tag; or null.
    Pointer {
        empty: Option<Shape>,
    },
    /// A tag, then the words of the one shape that is not empty.
    Optional(Option<Shape>),
    /// A tag and a payload. A shape of several words is copied into an object.
    Tagged,
}

pub struct FactLayout {
    pub form: Form,
    pub tys: Tys,
}

pub enum Storage {
    Primitive(Primitive),
    /// The words of each part in turn.
    Inline,
    /// An object whose fields are those words.
    Object(StructId),
    /// Of a buffer, or of a long tuple.
    Buffer(Columns),
    /// An array whose tag is in its header alone.
    Deep,
}

pub struct ShapeLayout {
    pub storage: Storage,
    pub tys: Tys,
    pub parts: FactList,
}

/// What a tag stands for.
#[derive(Clone, Copy)]
pub enum Owner {
    Shape(Shape),
    Template(usize),
}

#[derive(Default)]
pub struct Layouts {
    owners: FxHashMap<Tag, Owner>,
    template_tags: FxHashMap<usize, Tag>,
    facts: SecondaryMap<Fact, Option<Rc<FactLayout>>>,
    shapes: SecondaryMap<Shape, Option<Rc<ShapeLayout>>>,
    tags: SecondaryMap<Shape, Option<Tag>>,
    scalar_tags: u64,
    /// The objects whose fields are still to be listed.
    unfinished: Vec<(StructId, Shape, FactList)>,
}

impl Layouts {
    pub fn owner(&self, tag: Tag) -> Option<Owner> {
        self.owners.get(&tag).copied()
    }

    fn new_scalar_tag(&mut self) -> Tag {
        let tag = Tag(Tag::FIRST_SCALAR.0 + self.scalar_tags);
        assert!(tag < Tag::FIRST_STRUCT, "the program has more types than there are tags");
        self.scalar_tags += 1;
        tag
    }
}

/// The type in which a word is held where it may be missing.
pub fn nullable(ty: Ty) -> Ty {
    if ty.is_pointer() { Ty::Nullable } else { ty }
}

impl Emitter<'_> {
    pub(super) fn layout(&mut self, fact: Fact) -> Rc<FactLayout> {
        if let Some(known) = &self.layouts.facts[fact] {
            return known.clone();
        }
        let layout = Rc::new(self.choose_form(fact));
        self.layouts.facts[fact] = Some(layout.clone());
        layout
    }

    fn choose_form(&mut self, fact: Fact) -> FactLayout {
        if fact == Fact::NEVER || self.known.facts.is_known(fact) {
            return FactLayout { form: Form::Known, tys: Tys::new() };
        }
        if self.known.facts.is_any(fact) {
            return FactLayout { form: Form::Tagged, tys: Tys::from_slice(&[Ty::Tagged]) };
        }
        let shapes = self.known.facts.shape_list(fact);
        if let [only] = shapes[..] {
            return FactLayout { form: Form::One(only), tys: self.shape_layout(only).tys.clone() };
        }
        let (empty, full): (ShapeList, ShapeList) =
            shapes.iter().copied().partition(|&shape| self.shape_layout(shape).tys.is_empty());
        if let [] | [_] = full[..] {
            let payload = full.first().map_or_else(Tys::new, |&full| self.shape_layout(full).tys.clone());
            let marker = payload.iter().position(|&ty| ty.is_pointer() && ty != Ty::Nullable);
            let mut tys: Tys = payload.into_iter().map(nullable).collect();
            if let (&[empty], Some(marker)) = (&empty[..], marker) {
                return FactLayout { form: Form::Niche { full: full[0], empty, marker }, tys };
            }
            tys.insert(0, Ty::INT);
            return FactLayout { form: Form::Optional(full.first().copied()), tys };
        }
        if empty.len() <= 1
            && full
                .iter()
                .all(|&shape| self.has_own_tag(shape) && self.shape_layout(shape).tys[0].is_pointer())
        {
            let ty = if empty.is_empty() { Ty::Object } else { Ty::Nullable };
            return FactLayout {
                form: Form::Pointer { empty: empty.first().copied() },
                tys: Tys::from_slice(&[ty]),
            };
        }
        FactLayout { form: Form::Tagged, tys: Tys::from_slice(&[Ty::Tagged]) }
    }

    pub(super) fn shape_layout(&mut self, shape: Shape) -> Rc<ShapeLayout> {
        if let Some(known) = &self.layouts.shapes[shape] {
            return known.clone();
        }
        let layout = Rc::new(self.choose_storage(shape));
        self.layouts.shapes[shape] = Some(layout.clone());
        layout
    }

    fn choose_storage(&mut self, shape: Shape) -> ShapeLayout {
        let parts = self.parts_of(shape);
        let whole = self.known.facts.alone(shape);
        if self.known.facts.is_long_tuple(whole) && !self.known.facts.is_known(whole) {
            let content = self.known.item_fact(whole);
            let columns = self.columns(content);
            return ShapeLayout { tys: columns.tys(), storage: Storage::Buffer(columns), parts };
        }
        let mut is_mutable = false;
        if let ShapeData::Instance(ty) = *self.known.facts.data(shape) {
            if let Some(primitive) = self.known.primitive(ty) {
                return ShapeLayout {
                    storage: Storage::Primitive(primitive),
                    tys: Tys::from_slice(&[primitive.ty()]),
                    parts,
                };
            }
            if self.known.types.decl_of(ty) == Some(self.known.types.core.buffer) {
                let columns = self.columns(parts[0]);
                return ShapeLayout { tys: columns.tys(), storage: Storage::Buffer(columns), parts };
            }
            if self.known.types.is_deep_array(ty) {
                return ShapeLayout { storage: Storage::Deep, tys: Tys::from_slice(&[Ty::Object]), parts };
            }
            if self.known.types.fixed_element(ty).is_some() {
                let columns = self.fixed_columns(parts[0]);
                return ShapeLayout { tys: columns.tys(), storage: Storage::Buffer(columns), parts };
            }
            is_mutable = self.known.types.is_mutable(ty);
        }
        let declared = self.known.native_struct(shape);
        let is_boxed = declared.is_some() && self.known.native.is_boxed(shape);
        if !is_mutable && !is_boxed && !self.holds_itself(shape, &parts) {
            let tys = self.words_of(&parts);
            if tys.len() <= MOST_WORDS {
                return ShapeLayout { storage: Storage::Inline, tys, parts };
            }
        }
        let id = declared.unwrap_or_else(|| self.add_struct(shape, is_mutable, parts.clone()));
        self.layouts.owners.insert(id.tag(), Owner::Shape(shape));
        ShapeLayout { storage: Storage::Object(id), tys: Tys::from_slice(&[Ty::Exact(id.tag())]), parts }
    }

    /// The facts for the elements of a tuple or a buffer, or for the fields of a struct.
    fn parts_of(&mut self, shape: Shape) -> FactList {
        match *self.known.facts.data(shape) {
            ShapeData::Tuple(ref elements) => elements.clone(),
            ShapeData::Instance(ty) if let Some(DeclKind::Buffer) = self.known.types.kind_of_decl(ty) => {
                FactList::from_slice(&[self.content(Place::Element(ty))])
            }
            ShapeData::Instance(ty) => {
                let count = self.known.types.fields(ty).list.len();
                let may_be_numbered = self.known.is_open() && self.known.types.is_mutable(ty);
                let count =
                    count + usize::from(may_be_numbered || self.known.heap.has(Place::Field(ty, count)));
                (0..count).map(|index| self.content(Place::Field(ty, index))).collect()
            }
            ShapeData::Unset | ShapeData::Any | ShapeData::Type(_) | ShapeData::Module(_) => FactList::new(),
        }
    }

    /// Whether a shape can be found in its own parts, without passing through an object.
    fn holds_itself(&mut self, shape: Shape, parts: &[Fact]) -> bool {
        let mut pending = parts.to_vec();
        let mut seen = EntitySet::new();
        while let Some(fact) = pending.pop() {
            for inner in self.known.facts.shape_list(fact) {
                if inner == shape {
                    return true;
                }
                // One that is laid out already does not lead here, or else is an object.
                let is_mutable = matches!(*self.known.facts.data(inner), ShapeData::Instance(ty)
                    if self.known.types.is_mutable(ty) && !matches!(self.known.types.kind_of_decl(ty), Some(DeclKind::Buffer)));
                if !is_mutable && self.layouts.shapes[inner].is_none() && seen.insert(inner) {
                    pending.extend(self.parts_of(inner));
                }
            }
        }
        false
    }

    pub(super) fn words_of(&mut self, facts: &[Fact]) -> Tys {
        let mut tys = Tys::new();
        for &fact in facts {
            tys.extend_from_slice(&self.layout(fact).tys);
        }
        tys
    }

    /// The name of a shape's type, without its parameters.
    pub(super) fn shape_name(&self, shape: Shape) -> String {
        if let Some(tag) = self.known.native_tag(shape) {
            return self.program.tag_name(tag);
        }
        let types = &self.known.types;
        let decl = types.decl_of(self.known.facts.shape_type(shape));
        decl.map_or("Tuple", |decl| types.decls[decl].name.as_str()).to_owned()
    }

    fn add_struct(&mut self, shape: Shape, mutable: bool, parts: FactList) -> StructId {
        let name = self.shape_name(shape);
        let id = self.program.structs.push(StructDef {
            qualified_name: name.clone(),
            name,
            mutable,
            fields: Vec::new(),
        });
        self.layouts.unfinished.push((id, shape, parts));
        id
    }

    pub(super) fn finish_structs(&mut self) {
        while let Some((id, shape, parts)) = self.layouts.unfinished.pop() {
            // A box holds the whole value as its one part.
            let declared = match self.known.facts.data(shape) {
                &ShapeData::Instance(ty) if parts[..] != [self.known.facts.alone(shape)] => {
                    self.known.types.fields(ty).list
                }
                _ => Vec::new(),
            };
            for (place, &part) in parts.iter().enumerate() {
                let name = declared.get(place).map_or("word", |field| field.name.as_str());
                for ty in self.words_of(&[part]) {
                    self.program.structs[id].fields.push(FieldDef { name: name.into(), ty });
                }
            }
        }
    }

    /// The tag that tells a shape from others. Zero means unset, so that cleared memory does.
    pub(super) fn tag(&mut self, shape: Shape) -> Tag {
        if let Some(known) = self.layouts.tags[shape].or_else(|| self.known.native_tag(shape)) {
            return known;
        }
        let layout = self.shape_layout(shape);
        let tag = match (&layout.storage, &layout.tys[..]) {
            _ if shape == Shape::UNSET => Tag::NOTHING,
            (Storage::Object(id), _) => id.tag(),
            (Storage::Deep, _) => Tag::POINTER.array_of(),
            (_, [] | [Ty::INT | Ty::FLOAT | Ty::BOOL]) => {
                let tag = self.layouts.new_scalar_tag();
                self.program.scalar_names.push((tag, self.shape_name(shape)));
                tag
            }
            _ => self.add_struct(shape, false, FactList::from_slice(&[self.known.facts.alone(shape)])).tag(),
        };
        self.layouts.tags[shape] = Some(tag);
        self.layouts.owners.insert(tag, Owner::Shape(shape));
        tag
    }

    pub(super) fn template_tag(&mut self, template: usize) -> Tag {
        if let Some(&known) = self.layouts.template_tags.get(&template) {
            return known;
        }
        let tag = self.layouts.new_scalar_tag();
        self.layouts.template_tags.insert(template, tag);
        self.layouts.owners.insert(tag, Owner::Template(template));
        tag
    }
}
