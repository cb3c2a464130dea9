//! Methods and closures, from their definitions.
//!
//! Each default argument makes one more method, which calls the function again with the default added.

use std::rc::Rc;

use cranelift_entity::EntityRef;
use pjuliac_specialise::Name;
use pjuliac_specialise::generic::{Callee, ItemKind, Local, Operand, Rest, Rvalue};

use super::calls::Arguments;
use super::definition::{Definition, Parameter, defined_name};
use super::draft::{ClosureDraft, ClosureId, Destination, Draft, MethodDraft, Step, library};
use super::scopes::{Origin, VariableId};
use super::shapes::{is_placeholder, mentions, parts};
use super::types::{Site, TypeScope};
use super::{Hoisted, Lowerer, NOTHING};
use crate::julia::syntax::tree::{Expr, Head};

impl Lowerer {
    pub(super) fn definition(&mut self, expr: &Expr, destination: Destination) -> Operand {
        let variable = defined_name(expr).and_then(|name| self.scopes.variable(name));
        if let Some([name]) = expr.children_of(Head::Function) {
            self.function_without_methods(name, variable);
            return self.defined_value(name, destination);
        }
        let definition = match Definition::of(expr) {
            Ok(definition) => Rc::new(definition),
            Err(error) => return self.report(error),
        };
        let Some(callee) = &definition.callee else { return self.anonymous(&definition, destination) };
        match variable {
            Some(variable) => self.inner_function(variable, Some(&definition)),
            None if self.can_hoist("a method of a global function") => {
                self.global_methods(&definition, self.is_lazy)
            }
            None => {}
        }
        self.defined_value(callee, destination)
    }

    fn defined_value(&mut self, callee: &Expr, destination: Destination) -> Operand {
        match callee.as_name() {
            Some(name) if destination != Destination::Discard => self.read(name, destination),
            _ => self.give(NOTHING, destination),
        }
    }

    fn function_without_methods(&mut self, name: &Expr, variable: Option<VariableId>) {
        match (variable, name.as_name()) {
            (Some(variable), _) => self.inner_function(variable, None),
            (None, Some(name)) if self.can_hoist("a global function") => self.hoist(ItemKind::Function(name)),
            _ => {}
        }
    }

    pub(super) fn anonymous(&mut self, definition: &Rc<Definition>, destination: Destination) -> Operand {
        let home = match destination {
            Destination::Local(local) => self.draft.variable_in(local),
            _ => None,
        };
        let closure = self.new_closure(None, home);
        self.add_methods(closure, definition);
        self.deliver_step(Step::MakeClosure(closure), destination)
    }

    /// As in Julia, the first definition makes the closure, with the methods of the later ones too.
    fn inner_function(&mut self, variable: VariableId, definition: Option<&Rc<Definition>>) {
        let known = self.variables[variable].function.filter(|known| self.draft.closures.contains(known));
        let name = self.variables[variable].name;
        let closure = known.unwrap_or_else(|| self.new_closure(Some(name), Some(variable)));
        self.variables[variable].function = Some(closure);
        if let Some(definition) = definition {
            self.add_methods(closure, definition);
        }
        if known.is_none() {
            let local = self.local_of(variable);
            self.emit(Some(local), Step::MakeClosure(closure));
        }
    }

    fn new_closure(&mut self, name: Option<Name>, home: Option<VariableId>) -> ClosureId {
        // In a loop inside the variable's scope, the one store can happen many times.
        let here = (self.enclosing.len(), self.draft.frames.len());
        let home = home.filter(|&home| (self.variables[home].depth, self.variables[home].frames) == here);
        let closure = self.closures.push(ClosureDraft { name, home, ..ClosureDraft::default() });
        self.draft.closures.push(closure);
        closure
    }

    fn add_methods(&mut self, closure: ClosureId, definition: &Rc<Definition>) {
        for arity in definition.arities() {
            let mut method = self.signature(definition, arity, &mut TypeScope::new(Site::Closure(closure)));
            method.body = Some(self.method_body(definition, arity, Some(closure)));
            self.closures[closure].methods.push(method);
        }
    }

    pub(super) fn global_methods(&mut self, definition: &Rc<Definition>, is_lazy: bool) {
        let Some(callee) = &definition.callee else { return };
        for arity in definition.arities() {
            let mut scope = TypeScope::new(Site::TopLevel);
            let mut method = self.signature(definition, arity, &mut scope);
            let callee = match (callee.as_name(), callee.children_of(Head::Typed)) {
                (Some(name), _) => Callee::Name(name),
                (_, Some([.., ty])) => Callee::Instance(self.type_expr(ty, &mut scope)),
                _ => Callee::Value(self.type_expr(callee, &mut scope)),
            };
            if !is_lazy {
                method.body = Some(self.method_body(definition, arity, None));
            }
            self.hoisted.push(Hoisted::Method(callee, method));
        }
    }

    /// A method with no body yet. Its type variables stay bound in the scope.
    fn signature(&mut self, definition: &Rc<Definition>, arity: usize, scope: &mut TypeScope) -> MethodDraft {
        let variables = definition.variables_of(arity);
        let variables = variables.into_iter().map(|variable| self.type_variable(variable, scope)).collect();
        let mut type_of = |ty: &Option<Expr>| ty.as_ref().map(|ty| self.type_expr(ty, scope));
        let params = definition.fixed(arity).iter().map(|param| type_of(&param.ty)).collect();
        let rest = definition.rest.as_ref().filter(|_| arity == definition.full_arity());
        let rest =
            rest.map(|rest| Rest { element: type_of(&rest.ty), count: type_of(&definition.rest_count) });
        MethodDraft { definition: definition.clone(), arity, variables, params, rest, body: None }
    }

    pub(super) fn method_body(
        &mut self,
        definition: &Rc<Definition>,
        arity: usize,
        closure: Option<ClosureId>,
    ) -> Draft {
        let outer = std::mem::replace(&mut self.draft, Draft { closure, ..Draft::default() });
        self.enclosing.push(outer);
        let outer_constructor = self.constructor.clone();
        if closure.is_none() {
            self.constructor = definition.structure.is_some().then(|| definition.clone());
        }
        let outer_span = std::mem::replace(&mut self.span, definition.span);
        self.scopes.open();

        let is_full = arity == definition.full_arity();
        let rest = definition.rest.iter().filter(|_| is_full);
        let params: Vec<_> = definition.fixed(arity).iter().chain(rest).collect();
        self.declare_parameters(definition, arity, &params);
        if is_full {
            self.full_body(definition, &params);
        } else {
            self.forward_with_defaults(definition, arity);
        }

        self.end_draft();
        self.scopes.close();
        self.span = outer_span;
        self.constructor = outer_constructor;
        let outer = self.enclosing.pop().expect("it was pushed above");
        std::mem::replace(&mut self.draft, outer)
    }

    fn declare_parameters(&mut self, definition: &Definition, arity: usize, params: &[&Parameter]) {
        let callee_name = match definition.callee.as_ref().and_then(parts) {
            Some((Head::Typed, [name, _])) => name.as_name(),
            _ => None,
        };
        let keywords = definition.takes_keywords().then_some(None);
        for name in [callee_name].into_iter().chain(keywords).chain(params.iter().map(|param| param.name())) {
            let local = self.draft.temporary();
            if let Some(name) = name.filter(|&name| !is_placeholder(name)) {
                let id = self.adopt(name, local, Origin::Parameter);
                self.scopes.bind(name, id);
            }
        }
        self.draft.parameters = self.draft.locals.len();
        for (index, variable) in definition.variables_of(arity).into_iter().enumerate() {
            self.declare(variable.name, Origin::Static(index as u32));
        }
    }

    fn full_body(&mut self, definition: &Definition, params: &[&Parameter]) {
        if definition.takes_keywords() {
            self.bind_keywords(definition, Operand::Local(Local::new(1)));
        }
        let first = self.draft.parameters - params.len();
        for (index, param) in params.iter().enumerate() {
            if let Some(pattern) = param.pattern.as_ref().filter(|pattern| pattern.as_name().is_none()) {
                self.declare_pattern(pattern, Origin::Bound);
                self.store(pattern, Rvalue::Copy(Operand::Local(Local::new(first + index))));
            }
        }
        self.draft.return_type = definition.result.as_ref().map(|result| self.value(result));
        self.declare_in(&definition.body);
        self.lower(&definition.body, Destination::Return);
    }

    /// Adds all the missing arguments at once, or just the next if a default uses one of them.
    fn forward_with_defaults(&mut self, definition: &Definition, arity: usize) {
        let missing: Vec<_> = definition.counted().skip(arity).collect();
        let defaults = || missing.iter().flat_map(|param| &param.default);
        let is_used = |name| defaults().skip(1).any(|default| mentions(default, name));
        let dropped = definition.variables.len() > definition.variables_of(arity).len();
        let is_dependent = missing.iter().filter_map(|param| param.name()).any(is_used)
            || (dropped && definition.variables.iter().any(|variable| is_used(variable.name)));

        let mut values: Vec<_> =
            (0..self.draft.parameters).map(|index| self.parameter_value(index)).collect();
        if definition.takes_keywords() {
            values.swap(0, 1);
            values.insert(0, library("kwcall"));
        }
        for default in defaults().take(if is_dependent { 1 } else { missing.len() }) {
            values.push(self.scoped(default, Destination::Operand));
        }
        let call = self.application(Arguments { values, splats: Vec::new() });
        self.deliver(call, Destination::Return);
    }

    fn parameter_value(&mut self, index: usize) -> Operand {
        match self.draft.variable_in(Local::new(index)) {
            Some(id) => self.read(self.variables[id].name, Destination::Operand),
            None => Operand::Local(Local::new(index)),
        }
    }
}
