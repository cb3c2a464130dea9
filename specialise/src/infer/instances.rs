//! Decides which calls of a method share an instance.
//!
//! Calls share one if their arguments have the same shapes. Constants count too where they are likely to
//! decide a type, and all large unions in one position count as the same.

use std::rc::Rc;

use super::Instance;
use super::outline::{Outline, Source};
use crate::Specialiser;
use crate::define::methods::Method;
use crate::facts::{Constant, Fact, FactList, ShapeData};
use crate::scopes::Module;
use crate::types::{DeclKind, Type};

/// A union of more shapes than this shares its instance with the others.
const LARGEST_EXACT_UNION: usize = 4;
/// Stands in a key for such a union.
const MANY: Fact = Fact::UNSET;
/// How many instances on constants one of the program's methods may have.
const MOST_CONSTANT_INSTANCES: u32 = 12;
/// How deep a library method may recur on constants.
const DEEPEST_CONSTANT_RECURSION: usize = 40;
/// An Int up to this may be the index of a field.
const LARGEST_INDEX: u64 = 64;
/// And one up to this may say how deep arrays nest.
const LARGEST_DEPTH: u64 = 8;
/// How many joint instances a method may have before its other calls share one.
const MOST_JOINT_INSTANCES: usize = 64;

impl Specialiser<'_> {
    pub fn instance_for(&mut self, method: Method, args: &[Fact], statics: Vec<Option<Type>>) -> Instance {
        let outline = self.outline(method);
        let hints = self.methods.list[method].definition.hints;
        if hints.is_whole || hints.is_primitive {
            return self.joint_instance_for(method, outline, args);
        }
        let general: FactList = args.iter().map(|&arg| self.facts.generalise(&mut self.types, arg)).collect();
        let mut params = general.clone();
        if general[..] != *args {
            self.keep_useful_constants(method, &outline, args, &mut params);
        }
        for (param, &arg) in params.iter_mut().zip(args).filter(|pair| self.facts.length(*pair.1).is_some()) {
            *param = arg;
        }
        let is_large = |fact: Fact| !outline.is_short && self.facts.shapes(fact).len() > LARGEST_EXACT_UNION;
        let key = (
            method,
            params.iter().map(|&param| if is_large(param) { MANY } else { param }).collect::<FactList>(),
        );
        if let Some(&known) = self.solver.by_key.get(&key) {
            if key.1.contains(&MANY) {
                self.admit_arguments(known, &params);
            }
            return known;
        }
        self.methods.list[method].constant_instances += u32::from(params != general);
        self.count_instance(method, &params);
        let instance = self.add_instance(outline, self.methods.list[method].module, Some(method), params);
        self.solver.instances[instance].statics = statics;
        self.solver.by_key.insert(key, instance);
        instance
    }

    /// An instance whose parameters are what all its calls have in common, constants included.
    fn joint_instance_for(&mut self, method: Method, outline: Rc<Outline>, args: &[Fact]) -> Instance {
        let nests = self.solver.nesting_methods.contains(&method);
        let part_of_key = |&arg: &Fact| match self.facts.bits(arg) {
            Some(0..=LARGEST_DEPTH) if nests => arg,
            _ if self.facts.shapes(arg).len() > LARGEST_EXACT_UNION => MANY,
            _ => self.facts.generalise(&mut self.types, arg),
        };
        let mut key = (method, args.iter().map(part_of_key).collect::<FactList>());
        let count = self.solver.joint_instances.entry(method).or_default();
        if *count >= MOST_JOINT_INSTANCES && !self.solver.by_key.contains_key(&key) {
            key.1.clear();
        }
        if let Some(&known) = self.solver.by_key.get(&key) {
            self.admit_arguments(known, args);
            return known;
        }
        *count += 1;
        let instance =
            self.add_instance(outline, self.methods.list[method].module, Some(method), args.into());
        self.solver.by_key.insert(key, instance);
        instance
    }

    pub fn outline(&mut self, method: Method) -> Rc<Outline> {
        let body = &self.methods.list[method].definition.body;
        let make = || Rc::new(Outline::new(Source::Method(body.clone())));
        self.solver.outlines.entry(Rc::as_ptr(body)).or_insert_with(make).clone()
    }

    fn admit_arguments(&mut self, instance: Instance, args: &[Fact]) {
        for (param, &arg) in self.solver.instances[instance].params.iter_mut().zip(args) {
            *param = self.facts.join(&mut self.types, *param, arg);
        }
        self.enter(instance);
    }

    fn keep_useful_constants(
        &mut self,
        method: Method,
        outline: &Outline,
        args: &[Fact],
        params: &mut [Fact],
    ) {
        let data = &self.methods.list[method];
        let definition = &data.definition;
        let names_a_field = matches!(definition.name.as_str(), "getproperty" | "setproperty!");
        // Later code gains so much from the value of a constant that any method with no loop is tried for it.
        let is_small = outline.is_short
            || (self.solver.is_in_constant
                && outline.loop_headers.is_empty()
                && args.iter().all(|&arg| self.facts.is_known(arg)));
        let is_wanted = definition.hints.on_constants
            || names_a_field
            || (is_small && definition.hints.inline != Some(false));
        let has_room = if data.module == Module::BASE || names_a_field {
            let callers = self.lineage().take_while(|&instance| !self.is_whole(instance));
            callers.filter(|&instance| self.solver.instances[instance].method == Some(method)).count()
                < DEEPEST_CONSTANT_RECURSION
        } else {
            data.constant_instances < MOST_CONSTANT_INSTANCES
        };
        if !is_wanted || !has_room {
            return;
        }
        let can_fold = args.iter().all(|&arg| {
            self.facts.is_known(arg)
                && !self.holds_constant(arg, &|constant| matches!(constant, Constant::String(_)))
        });
        let keeps_all = can_fold || definition.hints.on_constants;
        let has_fields = args[1..].iter().any(|&arg| self.has_indexable_fields(arg));
        for (param, &arg) in params.iter_mut().zip(args) {
            let is_index = has_fields && self.facts.bits(arg).is_some_and(|bits| bits <= LARGEST_INDEX);
            let is_name = self.facts.is_known(arg)
                && self.holds_constant(arg, &|constant| matches!(constant, Constant::Symbol(_)));
            let is_flag = self.facts.bits(arg).is_some() && *param == self.planner.bool;
            if keeps_all || is_index || is_name || is_flag {
                *param = arg;
            }
        }
    }

    fn holds_constant(&self, fact: Fact, test: &dyn Fn(&Constant) -> bool) -> bool {
        let inside = |elements: &FactList| elements.iter().any(|&element| self.holds_constant(element, test));
        self.facts.has_constant(fact)
            && (self.facts.constant(fact).is_some_and(test) || self.facts.as_tuple(fact).is_some_and(inside))
    }

    /// Whether a constant index into this value could tell the type of the result.
    fn has_indexable_fields(&self, fact: Fact) -> bool {
        self.facts.shapes(fact).iter().any(|&shape| match self.facts.data(shape) {
            ShapeData::Tuple(_) | ShapeData::Type(_) => true,
            ShapeData::Instance(ty) => match self.types.kind_of_decl(*ty) {
                Some(DeclKind::Struct(fields)) => !fields.mutable && fields.list.len() > 1,
                kind => matches!(kind, Some(DeclKind::NamedTuple)),
            },
            ShapeData::Unset | ShapeData::Any | ShapeData::Module(_) => false,
        })
    }

    pub fn is_whole(&self, instance: Instance) -> bool {
        self.solver.instances[instance]
            .method
            .is_some_and(|method| self.methods.list[method].definition.hints.is_whole)
    }

    /// The instance being inferred, then the one that first called it, and so on.
    pub fn lineage(&self) -> impl Iterator<Item = Instance> {
        let current = self.solver.reader.map(|reader| reader.0);
        std::iter::successors(current, |&instance| self.solver.instances[instance].creator)
    }
}
