//! What inference knows of a value: the set of its possible *shapes*, and perhaps a constant.
//!
//! A shape is what a tag tells apart at run time. It is a concrete type, except that each type and each
//! module is a shape of its own, and that a tuple has a fact for each element. In a closed world the
//! whole program is seen, so every set is finite; only an open one has "anything". Facts and shapes are stored once.

use std::rc::Rc;

use cranelift_entity::{PrimaryMap, entity_impl};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::Name;
use crate::scopes::Module;
use crate::types::{DeclKind, Type, TypeData, TypeList, Types};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Fact(u32);
entity_impl!(Fact, "fact");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape(u32);
entity_impl!(Shape, "shape");

pub type FactList = SmallVec<[Fact; 4]>;
pub type ShapeList = SmallVec<[Shape; 4]>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ShapeData {
    /// What a variable, a field or an element holds before it has a value.
    Unset,
    /// Every value, in the open world. It stands alone, or with the unset shape.
    Any,
    Instance(Type),
    Type(Type),
    Module(Module),
    Tuple(FactList),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    /// Of a primitive type, as a register holds it.
    Bits(u64),
    Symbol(Name),
    String(Rc<[u8]>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct FactData {
    /// Sorted, with at most one tuple of each length.
    shapes: ShapeList,
    /// Only with one shape.
    constant: Option<Constant>,
    /// Likewise, of a fixed array.
    length: Option<u64>,
}

struct ShapeEntry {
    data: ShapeData,
    /// The narrowest type that holds all its values.
    ty: Type,
    /// The same, but a type inside a tuple counts only as a `DataType` or its like, as in Julia.
    dispatch_type: Type,
    alone: Fact,
    /// The number of concrete types that it stands for, which is 1 but for tuples.
    cases: u32,
    /// How deep its tuples nest.
    depth: u32,
    /// A measure that grows when its type nests deeper, or when a tuple in it gets longer.
    size: usize,
    is_singleton: bool,
    /// Whether it is a tuple with a constant in it, at any depth.
    has_constant: bool,
}

/// In the open world, a union of more shapes than this, or of tuples that nest deeper, is anything.
const LARGEST_OPEN_UNION: usize = 4;
const DEEPEST_OPEN_UNION: u32 = 4;

pub struct Facts {
    is_open: bool,
    /// Whether a struct with one value needs no object, since nothing will look into it.
    pub has_singleton_structs: bool,
    facts: PrimaryMap<Fact, FactData>,
    fact_ids: FxHashMap<FactData, Fact>,
    shapes: PrimaryMap<Shape, ShapeEntry>,
    shape_ids: FxHashMap<ShapeData, Shape>,
    joins: FxHashMap<(Fact, Fact), Fact>,
    of_types: FxHashMap<Type, Option<Fact>>,
}

impl Fact {
    /// Of code that never gives a value.
    pub const NEVER: Fact = Fact(0);
    pub const UNSET: Fact = Fact(1);
    pub const NOTHING: Fact = Fact(2);
    pub const ANY: Fact = Fact(3);
}

impl Shape {
    pub const UNSET: Shape = Shape(0);
    pub const ANY: Shape = Shape(2);
}

impl Facts {
    pub fn new(types: &mut Types, is_open: bool) -> Facts {
        let mut facts = Facts {
            is_open,
            has_singleton_structs: true,
            facts: PrimaryMap::new(),
            fact_ids: FxHashMap::default(),
            shapes: PrimaryMap::new(),
            shape_ids: FxHashMap::default(),
            joins: FxHashMap::default(),
            of_types: FxHashMap::default(),
        };
        facts.set(ShapeList::new());
        facts.single(types, ShapeData::Unset);
        facts.single(types, ShapeData::Instance(Type::NOTHING));
        facts.single(types, ShapeData::Any);
        facts
    }

    fn intern(&mut self, data: FactData) -> Fact {
        if let Some(&known) = self.fact_ids.get(&data) {
            return known;
        }
        let fact = self.facts.push(data.clone());
        self.fact_ids.insert(data, fact);
        fact
    }

    /// The fact for some of the shapes of another, in their order.
    pub fn set(&mut self, shapes: ShapeList) -> Fact {
        self.intern(FactData { shapes, constant: None, length: None })
    }

    pub fn single(&mut self, types: &mut Types, data: ShapeData) -> Fact {
        if let Some(&known) = self.shape_ids.get(&data) {
            return self.shapes[known].alone;
        }
        let mut entry = ShapeEntry {
            data: data.clone(),
            ty: Type::BOTTOM,
            dispatch_type: Type::BOTTOM,
            alone: Fact::NEVER,
            cases: 1,
            depth: 0,
            size: 0,
            is_singleton: true,
            has_constant: false,
        };
        match &data {
            ShapeData::Unset => {}
            ShapeData::Any => {
                entry.ty = Type::ANY;
                entry.cases = u32::MAX;
                entry.is_singleton = false;
            }
            ShapeData::Instance(ty) => {
                entry.ty = *ty;
                let is_struct =
                    *ty != Type::NOTHING && matches!(types.kind_of_decl(*ty), Some(DeclKind::Struct(_)));
                entry.is_singleton = (self.has_singleton_structs || !is_struct) && types.has_one_value(*ty);
            }
            ShapeData::Type(ty) => entry.ty = types.singleton(*ty),
            ShapeData::Module(_) => entry.ty = Type::MODULE,
            ShapeData::Tuple(elements) => {
                let element_types: TypeList =
                    elements.iter().map(|&element| self.type_of(types, element)).collect();
                entry.ty = types.tuple(element_types);
                entry.cases =
                    elements.iter().fold(1, |cases: u32, &element| cases.saturating_mul(self.cases(element)));
                entry.depth = 1 + elements.iter().map(|&element| self.depth(element)).max().unwrap_or(0);
                entry.is_singleton = elements.iter().all(|&element| self.is_known(element));
                entry.has_constant = elements.iter().any(|&element| self.has_constant(element));
            }
        }
        entry.dispatch_type = if entry.depth > 0 { types.erase_singletons(entry.ty) } else { entry.ty };
        entry.size = match &data {
            ShapeData::Tuple(elements) => self.size(elements).saturating_add(1),
            _ => 1 + types.depth(entry.ty),
        };
        let shape = self.shapes.push(entry);
        self.shape_ids.insert(data, shape);
        self.shapes[shape].alone = self.set(ShapeList::from_slice(&[shape]));
        self.shapes[shape].alone
    }

    pub fn tuple(&mut self, types: &mut Types, mut elements: FactList) -> Fact {
        if elements.contains(&Fact::NEVER) {
            return Fact::NEVER;
        }
        // A long tuple may hold its elements as anything, where a tuple has the tag of its one concrete type.
        // There is no way back from that to a shape that stands for several types.
        if self.is_open && elements.len() > crate::infer::heap::MOST_WORDS {
            for element in &mut elements {
                if self.shapes(*element).iter().any(|&shape| self.shapes[shape].cases > 1) {
                    *element = Fact::ANY;
                }
            }
        }
        self.single(types, ShapeData::Tuple(elements))
    }

    /// `fact`, which has one shape, with a known value.
    pub fn with_constant(&mut self, fact: Fact, constant: Constant) -> Fact {
        self.intern(FactData {
            shapes: self.facts[fact].shapes.clone(),
            constant: Some(constant),
            length: None,
        })
    }

    /// `fact`, which has one shape, with a known length.
    pub fn with_length(&mut self, fact: Fact, length: u64) -> Fact {
        self.intern(FactData {
            shapes: self.facts[fact].shapes.clone(),
            constant: None,
            length: Some(length),
        })
    }

    pub fn length(&self, fact: Fact) -> Option<u64> {
        self.facts[fact].length
    }

    /// Every fact so far.
    pub fn all(&self) -> impl Iterator<Item = Fact> {
        self.facts.keys()
    }

    /// The fact for all the values of a type, if they have one shape.
    pub fn of_type(&mut self, types: &mut Types, ty: Type) -> Option<Fact> {
        if let Some(&known) = self.of_types.get(&ty) {
            return known;
        }
        let fact = match (types.data(ty).clone(), types.kind_of_decl(ty)) {
            _ if !types.is_closed(ty) => None,
            (TypeData::Named(..), _) if let Some(value) = types.singled_out(ty) => {
                Some(self.single(types, ShapeData::Type(value)))
            }
            (_, Some(DeclKind::Abstract | DeclKind::Kind)) => None,
            (TypeData::Named(..), _) => Some(self.single(types, ShapeData::Instance(ty))),
            (TypeData::Tuple(elements, None), _) => {
                let elements: Option<FactList> =
                    elements.iter().map(|&element| self.of_type(types, element)).collect();
                elements.map(|elements| self.tuple(types, elements))
            }
            _ => None,
        };
        self.of_types.insert(ty, fact);
        fact
    }

    pub fn shapes(&self, fact: Fact) -> &[Shape] {
        &self.facts[fact].shapes
    }

    pub fn shape_list(&self, fact: Fact) -> ShapeList {
        self.facts[fact].shapes.clone()
    }

    pub fn constant(&self, fact: Fact) -> Option<&Constant> {
        self.facts[fact].constant.as_ref()
    }

    pub fn bits(&self, fact: Fact) -> Option<u64> {
        if let Some(&Constant::Bits(bits)) = self.constant(fact) { Some(bits) } else { None }
    }

    pub fn symbol(&self, fact: Fact) -> Option<Name> {
        if let Some(&Constant::Symbol(name)) = self.constant(fact) { Some(name) } else { None }
    }

    pub fn only(&self, fact: Fact) -> Option<Shape> {
        if let &[only] = self.shapes(fact) { Some(only) } else { None }
    }

    pub fn only_data(&self, fact: Fact) -> Option<&ShapeData> {
        self.only(fact).map(|shape| self.data(shape))
    }

    /// The type that the value is.
    pub fn as_type(&self, fact: Fact) -> Option<Type> {
        if let Some(&ShapeData::Type(ty)) = self.only_data(fact) { Some(ty) } else { None }
    }

    /// The type that the value has, if it is neither a tuple, a type nor a module.
    pub fn as_instance(&self, fact: Fact) -> Option<Type> {
        if let Some(&ShapeData::Instance(ty)) = self.only_data(fact) { Some(ty) } else { None }
    }

    pub fn as_tuple(&self, fact: Fact) -> Option<&FactList> {
        if let Some(ShapeData::Tuple(elements)) = self.only_data(fact) { Some(elements) } else { None }
    }

    /// Whether it is a tuple too long for code that handles each element by itself.
    pub fn is_long_tuple(&self, fact: Fact) -> bool {
        self.as_tuple(fact).is_some_and(|elements| elements.len() > crate::infer::heap::MOST_WORDS)
    }

    pub fn data(&self, shape: Shape) -> &ShapeData {
        &self.shapes[shape].data
    }

    pub fn alone(&self, shape: Shape) -> Fact {
        self.shapes[shape].alone
    }

    pub fn shape_type(&self, shape: Shape) -> Type {
        self.shapes[shape].ty
    }

    /// The type by which `isa` and the choice of a method go.
    pub fn dispatch_type(&self, shape: Shape) -> Type {
        self.shapes[shape].dispatch_type
    }

    pub fn is_singleton(&self, shape: Shape) -> bool {
        self.shapes[shape].is_singleton
    }

    /// Whether the fact leaves one value.
    pub fn is_known(&self, fact: Fact) -> bool {
        self.constant(fact).is_some() || self.only(fact).is_some_and(|shape| self.is_singleton(shape))
    }

    /// How many concrete types the value may have.
    pub fn cases(&self, fact: Fact) -> u32 {
        self.shapes(fact).iter().fold(0, |cases: u32, &shape| cases.saturating_add(self.shapes[shape].cases))
    }

    pub fn depth(&self, fact: Fact) -> u32 {
        self.shapes(fact).iter().map(|&shape| self.shapes[shape].depth).max().unwrap_or(0)
    }

    pub fn type_of(&self, types: &mut Types, fact: Fact) -> Type {
        match self.shapes(fact) {
            &[only] => self.shape_type(only),
            shapes => types.union(&shapes.iter().map(|&shape| self.shape_type(shape)).collect::<TypeList>()),
        }
    }

    /// The shape in `fact` that would hold a value of `shape`: itself, or the tuple of its length.
    pub fn counterpart(&self, fact: Fact, shape: Shape) -> Option<Shape> {
        let shapes = self.shapes(fact);
        match self.data(shape) {
            _ if self.is_any(fact) && shape != Shape::UNSET => Some(shape),
            ShapeData::Tuple(elements) => shapes.iter().copied().find(
                |&other| matches!(self.data(other), ShapeData::Tuple(own) if own.len() == elements.len()),
            ),
            _ => shapes.binary_search(&shape).ok().map(|_| shape),
        }
    }

    pub fn join(&mut self, types: &mut Types, a: Fact, b: Fact) -> Fact {
        if a == b || b == Fact::NEVER {
            return a;
        }
        if a == Fact::NEVER {
            return b;
        }
        if let Some(&known) = self.joins.get(&(a, b)) {
            return known;
        }
        let mut shapes = self.shape_list(a);
        for shape in self.shape_list(b) {
            match self.counterpart(a, shape) {
                None => shapes.push(shape),
                Some(own) if own == shape => {}
                Some(own) => {
                    let merged = self.join_tuples(types, own, shape);
                    shapes.retain(|other| *other != own);
                    shapes.push(merged);
                }
            }
        }
        shapes.sort_unstable();
        if self.is_open && self.is_too_varied(&shapes) {
            shapes.retain(|shape| *shape == Shape::UNSET);
            shapes.push(Shape::ANY);
        }
        let joined = self.set(shapes);
        self.joins.insert((a, b), joined);
        joined
    }

    fn is_too_varied(&self, shapes: &[Shape]) -> bool {
        let is_deep = |&shape: &Shape| {
            self.shapes[shape].depth > DEEPEST_OPEN_UNION
                && (shapes.len() > 1 || self.shapes[shape].cases > 1)
        };
        shapes.contains(&Shape::ANY)
            || shapes.iter().filter(|&&shape| shape != Shape::UNSET).count() > LARGEST_OPEN_UNION
            || shapes.iter().any(is_deep)
    }

    /// Whether the value may be anything.
    pub fn is_any(&self, fact: Fact) -> bool {
        self.shapes(fact).last() == Some(&Shape::ANY)
    }

    /// Whether the value, or an element of it, may be anything.
    pub fn has_any(&self, fact: Fact) -> bool {
        self.is_open && self.cases(fact) == u32::MAX
    }

    fn join_tuples(&mut self, types: &mut Types, a: Shape, b: Shape) -> Shape {
        let (ShapeData::Tuple(first), ShapeData::Tuple(second)) =
            (self.data(a).clone(), self.data(b).clone())
        else {
            unreachable!("only tuples have other counterparts than themselves")
        };
        let elements = first.iter().zip(&second).map(|(&x, &y)| self.join(types, x, y)).collect();
        let joined = self.tuple(types, elements);
        self.shapes(joined)[0]
    }

    pub fn filter(&mut self, fact: Fact, mut keep: impl FnMut(&Facts, Shape) -> bool) -> Fact {
        let kept: ShapeList = self.shapes(fact).iter().copied().filter(|&shape| keep(self, shape)).collect();
        if kept.len() == self.shapes(fact).len() { fact } else { self.set(kept) }
    }

    pub fn may_be_unset(&self, fact: Fact) -> bool {
        self.shapes(fact).first() == Some(&Shape::UNSET)
    }

    pub fn when_set(&mut self, fact: Fact) -> Fact {
        if self.may_be_unset(fact) { self.filter(fact, |_, shape| shape != Shape::UNSET) } else { fact }
    }

    /// The sum of the sizes of their largest shapes.
    pub fn size(&self, facts: &[Fact]) -> usize {
        let largest = |&fact: &Fact| self.shapes(fact).iter().map(|&shape| self.shapes[shape].size).max();
        facts.iter().filter_map(largest).fold(0, usize::saturating_add)
    }

    pub fn has_constant(&self, fact: Fact) -> bool {
        self.constant(fact).is_some()
            || self.shapes(fact).iter().any(|&shape| self.shapes[shape].has_constant)
    }

    /// `fact` with no constant in it, at any depth.
    pub fn generalise(&mut self, types: &mut Types, fact: Fact) -> Fact {
        if self.constant(fact).is_some() || self.length(fact).is_some() {
            return self.alone(self.shapes(fact)[0]);
        }
        if !self.has_constant(fact) {
            return fact;
        }
        let mut shapes = self.shape_list(fact);
        for shape in &mut shapes {
            if let ShapeData::Tuple(elements) = self.data(*shape).clone() {
                let elements = elements.iter().map(|&element| self.generalise(types, element)).collect();
                let general = self.tuple(types, elements);
                *shape = self.shapes(general)[0];
            }
        }
        shapes.sort_unstable();
        self.set(shapes)
    }

    /// Facts that together cover `fact`, each one step nearer to a single concrete type.
    pub fn split_once(&mut self, types: &mut Types, fact: Fact) -> Vec<Fact> {
        if self.only(fact).is_some() && self.has_any(fact) {
            return vec![fact];
        }
        let Some(elements) = self.as_tuple(fact).cloned() else {
            return self.shapes(fact).iter().map(|&shape| self.alone(shape)).collect();
        };
        let Some(place) = elements.iter().position(|&element| self.cases(element) > 1) else {
            return vec![fact];
        };
        let with_element = |facts: &mut Facts, case: Fact, types: &mut Types| {
            let mut elements = elements.clone();
            elements[place] = case;
            facts.tuple(types, elements)
        };
        self.split_once(types, elements[place])
            .into_iter()
            .map(|case| with_element(self, case, types))
            .collect()
    }
}
