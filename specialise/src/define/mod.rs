//! Takes top-level items in order: definitions change the tables, and statements are inferred.

mod library;
pub mod methods;
mod sketches;
mod structs;
pub mod type_exprs;

use std::rc::Rc;

use crate::facts::{Fact, ShapeData};
use crate::generic::{Body, Item, ItemKind, Span};
use crate::infer::Instance;
use crate::plan::Plan;
use crate::scopes::{Global, GlobalState, Module};
use crate::types::{Alias, Naming};
use crate::{Name, Specialiser, World};
use type_exprs::TypeScope;

/// One thing that the entry function does.
pub enum Step {
    Run(Instance),
    /// Stores the result in a constant.
    Define(Global, Instance),
    /// Follows a plan that has no argument.
    Follow(Plan),
}

/// Something that is still to be taken.
enum Task {
    Item(Item, Module),
    /// Ends a module. Those that it holds are initialised when the outermost has ended.
    Close(Module),
    /// Calls a module's `__init__`.
    Initialise(Module),
    /// Takes one arm of an `if` whose condition has been computed into a constant.
    Choose(Global, [Vec<Item>; 2], Module, Span),
    Finish,
}

#[derive(Default)]
pub struct Script {
    /// The library's constants, which come first.
    pub prologue: Vec<Step>,
    pub steps: Vec<Step>,
    /// The next is last.
    tasks: Vec<Task>,
    closed: Vec<Module>,
    /// That of the item being taken.
    pub span: Span,
    pub has_new_epoch: bool,
    /// Whether to take the tasks after a step that never returns, as a check does.
    pub outlives_failures: bool,
}

impl Script {
    /// The constants that the steps compute.
    pub fn defined(&self) -> Vec<Global> {
        self.steps
            .iter()
            .filter_map(|step| if let Step::Define(global, _) = step { Some(*global) } else { None })
            .collect()
    }
}

impl Specialiser<'_> {
    pub fn add_items(&mut self, items: Vec<Item>) {
        self.schedule(items, Module::MAIN);
    }

    pub fn add_ending(&mut self) {
        self.script.tasks.insert(0, Task::Finish);
    }

    pub fn drop_tasks(&mut self) {
        self.script.tasks.clear();
    }

    fn schedule(&mut self, items: Vec<Item>, module: Module) {
        self.script.tasks.extend(items.into_iter().rev().map(|item| Task::Item(item, module)));
    }

    /// Takes the next task, if there is one.
    pub fn advance(&mut self) -> bool {
        match self.script.tasks.pop() {
            None => return false,
            Some(Task::Item(item, module)) => self.take_item(item, module),
            Some(Task::Close(module)) => {
                self.script.closed.push(module);
                if self.scopes.modules[module].parent == Module::MAIN {
                    self.script.tasks.extend(self.script.closed.drain(..).rev().map(Task::Initialise));
                }
            }
            Some(Task::Initialise(module)) => {
                if let Some(initialiser) = self.known_value(module, "__init__".into()) {
                    let plan = self.call_value(initialiser, &[]);
                    self.follow_at_top_level(plan);
                }
            }
            Some(Task::Choose(condition, arms, module, span)) => {
                self.choose_arm(condition, arms, module, span)
            }
            Some(Task::Finish) => {
                let plan = self.call_library("finish_program", &[]);
                self.follow_at_top_level(plan);
            }
        }
        if self.types.has_doubt && self.options.world == crate::World::ClosedIfPossible {
            self.give_up(crate::plan::builtins::reflection::TYPE_OF_VAR_TUPLE);
        }
        true
    }

    /// Nothing runs after a step that never returns.
    fn add_step(&mut self, step: Step, result: Fact) {
        self.script.steps.push(step);
        if result == Fact::NEVER && !self.script.outlives_failures {
            self.drop_tasks();
        }
    }

    fn take_item(&mut self, Item { kind, span }: Item, module: Module) {
        self.script.span = span;
        self.scopes.qualifiers.get_mut().clear();
        match kind {
            ItemKind::Run(body) => {
                let (instance, result) = self.solve_statement(Rc::new(body), module);
                self.add_step(Step::Run(instance), result);
            }
            ItemKind::Constant(name, body) => self.take_constant(name, body, module),
            ItemKind::Function(name) => _ = self.function_named(module, name),
            ItemKind::Method(callee, method) => self.define_method(module, callee, method),
            ItemKind::Sketch(sketch) => self.schedule((sketch.items)(), module),
            ItemKind::Type(definition) => self.define_type(module, &definition, span),
            ItemKind::Global(name, declared) => {
                let global = self.own_global(module, name);
                if let Some(declared) = declared
                    .and_then(|declared| self.evaluate_or_refuse(&declared, &mut TypeScope::of(module), span))
                {
                    let data = &self.scopes.globals[global];
                    if data.declared_type.map_or(data.is_assigned, |earlier| earlier != declared) {
                        self.refuse(
                            span,
                            format!("`{name}` already has a value or a type, so it cannot get this one"),
                        );
                    } else {
                        self.declare_global_type(module, name, declared);
                    }
                }
            }
            ItemKind::Module(name, items) => {
                let inner = self.scopes.add_module(name, module, false);
                let value = self.facts.single(&mut self.types, ShapeData::Module(inner));
                self.define_global(module, name, GlobalState::Known(value));
                self.script.tasks.push(Task::Close(inner));
                self.schedule(items, inner);
            }
            ItemKind::Import(import) => self.import(module, &import, span),
            ItemKind::Export(names) => self.scopes.modules[module].exports.extend(names),
            ItemKind::If(condition, then, otherwise) => {
                let name = Name::new(&format!("#condition{}", self.scopes.globals.len()));
                self.take_constant(name, condition, module);
                let condition = self.resolve(module, name);
                self.script.tasks.push(Task::Choose(condition, [then, otherwise], module, span));
            }
            ItemKind::Unsupported(what) => self.refuse(span, format!("pjuliac does not support {what}")),
        }
    }

    fn take_constant(&mut self, name: Name, body: Body, module: Module) {
        self.solver.is_in_constant = true;
        let (instance, result) = self.solve_statement(Rc::new(body), module);
        self.solver.is_in_constant = false;
        let step = self.define_constant(module, name, instance, result);
        self.add_step(step, result);
    }

    fn define_constant(&mut self, module: Module, name: Name, instance: Instance, value: Fact) -> Step {
        if self.facts.is_known(value) {
            self.note_enum_member(name, value);
            self.note_alias(module, name, value);
            self.define_global(module, name, GlobalState::Known(value));
            return Step::Run(instance);
        }
        let global = self.define_global(module, name, GlobalState::Constant);
        self.scopes.globals[global].slot = self.solver.instances[instance].result;
        self.scopes.globals[global].is_assigned = true;
        Step::Define(global, instance)
    }

    /// A type prints as a constant that holds it, if that is in the module of the type or of one of its members.
    fn note_alias(&mut self, module: Module, name: Name, value: Fact) {
        let is_alias = |ty: &_| module != Module::BASE && !self.types.is_wrapper(*ty);
        let Some(ty) = self.facts.as_type(value).filter(is_alias) else { return };
        let prefix = self.scopes.path(module) + ".";
        let mut decls =
            self.types.members(self.types.body(ty)).into_iter().filter_map(|ty| self.types.decl_of(ty));
        if let Some(beside) = decls.find(|&decl| self.prefix(decl) == prefix) {
            self.types.aliases.push(Alias { name, ty, beside });
            self.start_epoch();
        }
    }

    /// A member of an enumerated type prints as the first constant that held it, also as a type's parameter.
    fn note_enum_member(&mut self, name: Name, value: Fact) {
        let decl = self.facts.as_instance(value).and_then(|ty| self.types.decl_of(ty));
        let Some((decl, bits)) = decl.zip(self.facts.bits(value)) else { return };
        let above =
            self.types.decl_of(self.types.decls[decl].supertype).map(|above| &self.types.decls[above]);
        if above.is_some_and(|above| above.in_library && above.name.as_str() == "Enum") {
            self.types.decls[decl].members.push((bits, name));
        }
    }

    fn follow_at_top_level(&mut self, plan: Plan) {
        let result = self.solve_plan(&plan);
        self.add_step(Step::Follow(plan), result);
    }

    /// If only the running program can tell which arm it takes, a closed world counts on a lone one.
    fn choose_arm(
        &mut self,
        condition: Global,
        [then, otherwise]: [Vec<Item>; 2],
        module: Module,
        span: Span,
    ) {
        if let GlobalState::Known(value) = self.scopes.globals[condition].state
            && let Some(holds) = self.facts.bits(value)
        {
            return self.schedule(if holds != 0 { then } else { otherwise }, module);
        }
        let line = self.host.position(span).map_or(0, |position| position.line);
        let what = format!("definitions under a condition that is false only at run time (line {line})");
        if self.options.world == World::ClosedIfPossible
            && !(otherwise.is_empty() && self.script.tasks.len() <= 1)
        {
            return self.give_up(&what);
        }
        let load = self.plan_load_global(&[], condition);
        let plan = self.plan_with(&[], load, |this, args| this.plan_assumption(args[0], &what));
        self.follow_at_top_level(plan);
        self.schedule(then, module);
    }
}
