//! Takes top-level items in order: definitions change the tables, and statements are inferred.

mod library;
pub mod methods;
mod structs;
pub mod type_exprs;

use std::rc::Rc;

use crate::facts::{Fact, ShapeData};
use crate::generic::{Body, Item, ItemKind, Span};
use crate::infer::Instance;
use crate::plan::Plan;
use crate::scopes::{Global, GlobalState, Module};
use crate::{Name, Specialiser};
use type_exprs::TypeScope;

/// One thing that the entry function does.
pub enum Step {
    Run(Instance),
    /// Stores the result in a constant.
    Define(Global, Instance),
    /// Follows a plan that has no argument.
    Follow(Plan),
    /// Follows a plan whose argument is the result.
    Test(Instance, Plan),
}

#[derive(Default)]
pub struct Script {
    /// The library's constants, which come first.
    pub prologue: Vec<Step>,
    pub steps: Vec<Step>,
}

/// A statement never returns, so the rest of the program does not run.
struct Ended;

impl Specialiser<'_> {
    pub fn run_program(&mut self, items: Vec<Item>, module: Module) {
        self.types.core.int = self.library_type("Int64");
        if self.run_items(items, module).is_ok() {
            let finish = self.call_library("finish_program", &[]);
            let _ = self.follow_at_top_level(finish);
        }
    }

    fn run_items(&mut self, items: Vec<Item>, module: Module) -> Result<(), Ended> {
        items.into_iter().try_for_each(|item| self.run_item(item, module))
    }

    fn run_item(&mut self, Item { kind, span }: Item, module: Module) -> Result<(), Ended> {
        match kind {
            ItemKind::Run(body) => {
                let (instance, result) = self.solve_statement(Rc::new(body), module);
                self.script.steps.push(Step::Run(instance));
                return goes_on(result);
            }
            ItemKind::Constant(name, body) => {
                let (instance, result) = self.solve_statement(Rc::new(body), module);
                let step = self.define_constant(module, name, instance, result);
                self.script.steps.push(step);
                return goes_on(result);
            }
            ItemKind::Function(name) => drop(self.function_named(module, name)),
            ItemKind::Method(callee, method) => self.define_method(module, callee, method),
            ItemKind::Type(definition) => self.define_type(module, &definition, span),
            ItemKind::Global(name, declared) => {
                let global = self.own_global(module, name);
                if let Some(declared) = declared {
                    let declared = self.evaluate_or_refuse(&declared, &mut TypeScope::of(module), span);
                    self.scopes.globals[global].declared_type = declared;
                }
            }
            ItemKind::Module(name, items) => return self.run_module(module, name, items),
            ItemKind::Import(import) => self.import(module, &import, span),
            ItemKind::Export(names) => self.scopes.modules[module].exports.extend(names),
            ItemKind::If(condition, then, otherwise) => {
                let holds = self.decide(condition, module, span)?;
                return self.run_items(if holds { then } else { otherwise }, module);
            }
            ItemKind::Unsupported(what) => self.refuse(span, format!("pjuliac does not support {what}")),
        }
        Ok(())
    }

    fn define_constant(&mut self, module: Module, name: Name, instance: Instance, value: Fact) -> Step {
        if self.facts.is_known(value) {
            self.define_global(module, name, GlobalState::Known(value));
            return Step::Run(instance);
        }
        let global = self.define_global(module, name, GlobalState::Constant);
        self.scopes.globals[global].slot = self.solver.instances[instance].result;
        self.scopes.globals[global].is_assigned = true;
        Step::Define(global, instance)
    }

    fn run_module(&mut self, parent: Module, name: Name, items: Vec<Item>) -> Result<(), Ended> {
        let module = self.scopes.add_module(name, parent, false);
        let value = self.facts.single(&mut self.types, ShapeData::Module(module));
        self.define_global(parent, name, GlobalState::Known(value));
        self.run_items(items, module)?;
        let Some(initialiser) = self.known_value(module, "__init__".into()) else { return Ok(()) };
        let plan = self.call_value(initialiser, &[]);
        self.follow_at_top_level(plan)
    }

    fn follow_at_top_level(&mut self, plan: Plan) -> Result<(), Ended> {
        let result = self.solve_plan(&plan);
        self.script.steps.push(Step::Follow(plan));
        goes_on(result)
    }

    /// Chooses the arm of an `if` that holds definitions. If only the running program can tell, the
    /// first arm is compiled, and the program stops should it need the other.
    fn decide(&mut self, condition: Body, module: Module, span: Span) -> Result<bool, Ended> {
        let (instance, result) = self.solve_statement(Rc::new(condition), module);
        if result == Fact::NEVER || self.facts.bits(result).is_some() {
            self.script.steps.push(Step::Run(instance));
            return goes_on(result).map(|()| self.facts.bits(result) != Some(0));
        }
        let line = self.host.position(span).map_or(0, |position| position.line);
        let what = format!("definitions under a condition that is false only at run time (line {line})");
        let plan = self.plan_assumption(result, &what);
        self.solve_plan(&plan);
        self.script.steps.push(Step::Test(instance, plan));
        Ok(true)
    }
}

fn goes_on(result: Fact) -> Result<(), Ended> {
    if result == Fact::NEVER { Err(Ended) } else { Ok(()) }
}
