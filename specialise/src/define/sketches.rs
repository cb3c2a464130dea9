//! The library's methods that are not parsed yet, and the calls that wake them.
//!
//! Waking one too many costs only time, so the test errs that way.

use std::rc::Rc;

use super::methods::{Definition, Family, Method};
use crate::facts::{Fact, ShapeData};
use crate::generic::{self, Bound, Callee, Item, ItemKind, Outlook, Sketch};
use crate::scopes::Module;
use crate::types::{Type, TypeData, TypeList};
use crate::{Name, Specialiser};

impl Outlook {
    fn allows(&self, count: usize) -> bool {
        count >= self.fewest && self.most.is_none_or(|most| count <= most)
    }
}

impl Specialiser<'_> {
    /// Adds to a table its sketched methods that may accept a call, or with no call all of them.
    pub fn wake_sketches(&mut self, family: Family, call: Option<&[Fact]>) {
        self.wake_if(family, |this, outlook| call.is_none_or(|call| this.may_suit(outlook, &call[1..])));
    }

    /// The methods of a callee, with those that may accept arguments of some types that need not be concrete.
    /// There is no answer if that would wake more than `most`.
    pub fn methods_for_types(&mut self, callee: Fact, types: &[Type], most: usize) -> Option<Vec<Method>> {
        let mut methods = Vec::new();
        for family in self.families(self.facts.shapes(callee)[0]) {
            let sketches = &self.methods.tables.entry(family).or_default().sketches;
            let outlooks: Vec<Rc<Outlook>> = sketches.iter().map(|sketch| sketch.outlook.clone()).collect();
            if outlooks.iter().filter(|outlook| self.may_suit_types(outlook, types)).nth(most).is_some() {
                return None;
            }
            self.wake_if(family, |this, outlook| this.may_suit_types(outlook, types));
            methods.extend_from_slice(&self.methods.tables[&family].methods);
        }
        Some(methods)
    }

    fn wake_if(&mut self, family: Family, is_wanted: impl Fn(&mut Self, &Outlook) -> bool) {
        let mut index = 0;
        // Looking at a bound can infer a constant of the library's, and so come back to this table.
        while let Some(sketch) = self.methods.tables.get(&family).and_then(|table| table.sketches.get(index))
        {
            let outlook = sketch.outlook.clone();
            let is_wanted = is_wanted(self, &outlook);
            let sketches = &mut self.methods.tables.entry(family).or_default().sketches;
            if !sketches.get(index).is_some_and(|sketch| Rc::ptr_eq(&sketch.outlook, &outlook)) {
                index = 0;
            } else if is_wanted {
                let sketch = sketches.remove(index);
                self.add_sketched(family, sketch);
            } else {
                index += 1;
            }
        }
    }

    /// The library's methods stay in the order of its text, whichever woke first.
    fn add_sketched(&mut self, family: Family, sketch: Sketch) {
        for (_, method) in self.methods_in(sketch) {
            let start = method.span.start;
            let method = self.add_method(Definition::Own(Rc::new(method)), Module::BASE, None);
            let list = &self.methods.list;
            let table = self.methods.tables.entry(family).or_default();
            let place = table.methods.partition_point(|&other| {
                list[other].module == Module::BASE && list[other].definition.span.start <= start
            });
            table.methods.insert(place, method);
        }
    }

    pub(super) fn methods_in(&mut self, sketch: Sketch) -> Vec<(Callee, generic::Method)> {
        let mut methods = Vec::new();
        for Item { kind, span } in (sketch.items)() {
            match kind {
                ItemKind::Method(callee, method) => methods.push((callee, method)),
                ItemKind::Unsupported(what) => {
                    self.refuse(span, format!("a method of the library's is faulty: {what}"))
                }
                _ => self.refuse(span, "a definition of the library's is not a method".into()),
            }
        }
        methods
    }

    fn may_suit(&mut self, outlook: &Outlook, args: &[Fact]) -> bool {
        outlook.allows(args.len())
            && outlook.bounds.iter().zip(args).all(|(bound, &arg)| self.may_be_within(arg, bound))
    }

    fn may_suit_types(&mut self, outlook: &Outlook, types: &[Type]) -> bool {
        let may_overlap =
            |(bound, &ty): (&Bound, &Type)| match (self.facts.of_type(&mut self.types, ty), bound) {
                (Some(fact), _) => self.may_be_within(fact, bound),
                (None, Bound::Instance(names)) if ty != Type::ANY => names.iter().any(|&name| {
                    self.widest_type(name).is_none_or(|widest| self.types.meet(ty, widest) != Type::BOTTOM)
                }),
                (None, _) => true,
            };
        outlook.allows(types.len()) && outlook.bounds.iter().zip(types).all(may_overlap)
    }

    fn may_be_within(&mut self, arg: Fact, bound: &Bound) -> bool {
        let (Bound::Instance(names) | Bound::Subtype(names)) = bound else { return true };
        // What may be anything may be of a type that is loaded later.
        if arg == Fact::ANY || self.facts.has_any(arg) {
            return true;
        }
        let members: Option<TypeList> = names.iter().map(|&name| self.widest_type(name)).collect();
        let Some(members) = members else { return true };
        if let Bound::Instance(_) = bound {
            return members.into_iter().any(|member| member != Type::BOTTOM && self.may_fit(arg, member));
        }
        let union = self.types.union(&members);
        self.facts.shape_list(arg).into_iter().any(|shape| {
            matches!(*self.facts.data(shape), ShapeData::Type(ty) if self.types.is_subtype(ty, union))
        })
    }

    /// A type that includes those of this name, whatever their parameters. One that is not loaded has no values yet.
    fn widest_type(&mut self, name: Name) -> Option<Type> {
        if self.is_unloaded_type(name) {
            return Some(Type::BOTTOM);
        }
        let ty = self.known_value(Module::BASE, name).and_then(|value| self.facts.as_type(value))?;
        // `NTuple` wants its elements alike, and `NTuple{2,Real}` does not.
        let is_tuple = matches!(self.types.data(self.types.body(ty)), TypeData::Tuple(..));
        Some(if is_tuple { Type::TUPLE } else { ty })
    }
}
