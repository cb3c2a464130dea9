//! Programs whose definitions all come first, and whose values are native (see `native.rs`).
//!
//! Their types always close, so there is no open world and no limit. A *series* is one such program, or
//! several that share a heap: each is then compiled whole, for what the globals hold as it starts and for
//! what the earlier ones may have stored. No code lasts from one to the next.

use std::rc::Rc;

use cranelift_entity::EntityRef;
use pjuliac_ir::{self as ir, Tag};
use rustc_hash::FxHashMap;

use crate::define::methods::Family;
use crate::emit::Emitter;
use crate::facts::Fact;
use crate::generic::{Body, Item, ItemKind};
use crate::infer::Instance;
use crate::plan::Planner;
use crate::scopes::{Global, Module};
pub use crate::sure_failures::SureFailure;
use crate::{Host, Name, Options, Specialiser};

/// Gives the tag of what a global holds, from its name and from its place in the IR if it has one yet.
/// [`Tag::UNSET`] is no value, and [`Tag::ANY`] an unknown one.
pub type Holdings<'a> = &'a mut dyn FnMut(Name, Option<ir::GlobalId>) -> Tag;

pub struct Series<'h> {
    emitter: Emitter<'h>,
    globals: Vec<Global>,
}

impl<'h> Series<'h> {
    /// With `is_lasting`, there may be more than one program.
    pub fn new(host: &'h mut dyn Host, options: Options, is_lasting: bool) -> Series<'h> {
        let mut known = Specialiser::new(host, Planner::unlimited(), options);
        known.native.is_on = true;
        known.native.is_lasting = is_lasting;
        known.facts.has_singleton_structs = false;
        Series { emitter: Emitter::new(known), globals: Vec::new() }
    }

    /// Takes definitions of structs, globals, functions and methods. [`ItemKind::Function`] drops any
    /// methods that the function has, and no method replaces another.
    pub fn define(&mut self, items: Vec<Item>) {
        let known = &mut self.emitter.known;
        known.start_epoch();
        for item in items {
            let name = match &item.kind {
                ItemKind::Type(definition) => Some(definition.name),
                ItemKind::Global(name, _) | ItemKind::Function(name) => Some(*name),
                _ => None,
            };
            known.add_items(vec![item]);
            known.advance();
            let Some(name) = name else { continue };
            match known.known_value(Module::MAIN, name) {
                None => self.globals.push(known.resolve(Module::MAIN, name)),
                Some(value) if let Some(ty) = known.facts.as_type(value) => known.native.add_struct(ty),
                Some(function) => {
                    let decl = known.facts.as_instance(function).and_then(|ty| known.types.decl_of(ty));
                    known.methods.tables.remove(&Family::Values(decl.expect("a function")));
                }
            }
        }
    }

    /// Compiles the next program, whose entry runs these statements.
    pub fn compile(&mut self, statements: Vec<Body>, holdings: Holdings) -> &mut ir::Program {
        let statements: Vec<Rc<Body>> = statements.into_iter().map(Rc::new).collect();
        self.emitter.known.heap.start_journal();
        let mut instances = self.infer(&statements, holdings);
        if self.emitter.known.note_methods_that_nest() {
            self.forget_stores();
            instances = self.infer(&statements, holdings);
        }
        let known = &mut self.emitter.known;
        assert!(known.refusals.is_empty(), "the front end has checked the program: {:?}", known.refusals);
        if !known.native.is_lasting {
            known.choose_boxes();
        }
        self.emitter.write_statements_as_entry(&instances)
    }

    fn infer(&mut self, statements: &[Rc<Body>], holdings: Holdings) -> Vec<Instance> {
        self.emitter.known.start_epoch();
        self.emitter.known.native.shown.clear();
        let mut facts = FxHashMap::from_iter([(Tag::UNSET, Fact::NEVER)]);
        for &global in &self.globals {
            let id = self.emitter.first_id(global);
            let known = &mut self.emitter.known;
            let tag = holdings(known.scopes.globals[global].name, id);
            let content = *facts.entry(tag).or_insert_with(|| known.fact_of_tag(tag));
            let data = &mut known.scopes.globals[global];
            known.heap.reset(data.slot, content);
            data.is_assigned = tag != Tag::UNSET;
            data.is_tested = known.native.is_lasting;
        }
        let mut instances = Vec::new();
        for body in statements {
            let (instance, result) = self.emitter.known.solve_statement(body.clone(), Module::MAIN);
            instances.push(instance);
            if result == Fact::NEVER {
                break;
            }
        }
        instances
    }

    /// Takes back what the latest program would store, if it is not to be run.
    pub fn forget_stores(&mut self) {
        self.emitter.known.heap.undo_journal();
    }

    /// The statements of the latest program that fail whenever they run.
    pub fn sure_failures(&mut self) -> Vec<SureFailure> {
        self.emitter.known.sure_failures()
    }

    /// Where a program has put the value of a global. In a lasting series that is one tagged pair.
    pub fn global(&mut self, name: Name) -> Option<ir::GlobalId> {
        self.emitter.first_id(self.emitter.known.scopes.bound(Module::MAIN, name)?)
    }

    pub fn into_program(self) -> ir::Program {
        self.emitter.into_program()
    }
}

impl Specialiser<'_> {
    /// A method that nests arrays as deep as an argument says gives a deep array, or one of many others.
    /// Marks those that do, to have an instance for each small constant, and says whether any is new.
    fn note_methods_that_nest(&mut self) -> bool {
        let mut has_new = false;
        for instance in (self.solver.epoch_start..self.solver.instances.len()).map(Instance::new) {
            let data = &self.solver.instances[instance];
            let nests =
                self.facts.shapes(self.heap.content(data.result)).iter().any(|&shape| self.is_deep(shape));
            if let Some(method) = data.method.filter(|_| nests)
                && self.methods.list[method].definition.hints.is_whole
            {
                has_new |= self.solver.nesting_methods.insert(method);
            }
        }
        has_new
    }
}
