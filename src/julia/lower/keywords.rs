//! The start of a method that takes keywords, which sets a variable for each from their named tuple.
//!
//! As in Julia, an unknown keyword is refused only after the defaults are computed.

use std::rc::Rc;

use cranelift_entity::EntityRef;
use pjuliac_specialise::Name;
use pjuliac_specialise::generic::{Exit, Local, Operand, Rvalue};

use super::Lowerer;
use super::definition::{Bounded, Definition, Parameter};
use super::draft::{Destination, calling, symbol};
use super::scopes::Origin;
use crate::julia::library::SPAN_START;
use crate::julia::syntax::tree::Expr;

impl Lowerer {
    pub(super) fn bind_keywords(&mut self, definition: &Definition, given: Operand) {
        let determined = definition.variables_of(definition.full_arity());
        let is_open = |variable: &&Bounded| determined.iter().all(|known| known.name != variable.name);
        let open: Vec<_> = definition.variables.iter().filter(is_open).cloned().collect();
        let decides = |keyword: &&Parameter| open.iter().any(|variable| keyword.type_mentions(variable.name));
        let names = self.names_as_value(definition.keywords.iter().filter_map(Parameter::name));
        let is_library = definition.span.start >= SPAN_START;
        if is_library && definition.other_keywords.is_none() {
            let arguments = [given.clone(), names.clone(), symbol(definition.name())];
            self.perform(calling("no_unsupported_keywords", arguments));
        }

        for keyword in &definition.keywords {
            let Some(name) = keyword.name() else { continue };
            let ty = keyword.ty.as_ref().filter(|_| !decides(&keyword));
            self.bind_keyword(name, ty, keyword.default.as_ref(), &given);
        }
        match definition.other_keywords.as_ref().and_then(Parameter::name) {
            Some(name) => {
                let id = self.declare(name, Origin::Bound);
                let others = calling("other_keywords", [given, names]);
                self.deliver(others, Destination::Local(self.variables[id].local));
            }
            None if is_library => {}
            None if definition.rest.is_some() => self.perform(calling("no_other_keywords", [given, names])),
            None => {
                // The function and its arguments, for the message.
                let call = (0..self.draft.parameters)
                    .filter(|&index| index != 1)
                    .map(|index| Operand::Local(Local::new(index)));
                self.perform(calling("no_other_keywords", [given, names].into_iter().chain(call)));
            }
        }

        for keyword in definition.keywords.iter().filter(|keyword| !is_library && !decides(keyword)) {
            if let Parameter { pattern: Some(name), ty: Some(ty), default: Some(_) } = keyword {
                self.call_library("check_default", &[name.clone(), ty.clone()], Destination::Discard);
            }
        }
        let without_default = |keyword: &Parameter| Parameter { default: None, ..keyword.clone() };
        let deciding: Vec<_> = definition.keywords.iter().filter(decides).map(without_default).collect();
        for variable in &open {
            self.bind_type_from_keywords(variable.name, &open, &deciding);
        }
    }

    /// A default sees only the keywords before its own.
    fn bind_keyword(&mut self, name: Name, ty: Option<&Expr>, default: Option<&Expr>, given: &Operand) {
        let id = self.new_variable(name, Origin::Bound);
        let destination = Destination::Local(self.variables[id].local);
        let [present, absent, end] = [(); 3].map(|()| self.draft.new_label());
        let is_given = self.compute(calling("isdefined", [given.clone(), symbol(name)]));
        self.end_block(Exit::Branch(is_given, present, absent));
        self.start(present);
        let mut value = calling("getfield", [given.clone(), symbol(name)]);
        if let Some(ty) = ty {
            let mut operands = vec![self.compute(value), self.value(ty)];
            value = if self.span.start >= SPAN_START {
                calling("typeassert", operands)
            } else {
                operands.push(symbol(Name::new(&format!("keyword argument {name}"))));
                calling("checked_keyword", operands)
            };
        }
        self.deliver(value, destination);
        self.jump(end);
        self.start(absent);
        match default {
            Some(default) => _ = self.scoped(default, destination),
            None => {
                self.perform(calling("throw_undefined_keyword", [symbol(name)]));
                self.end_block(Exit::Unreachable);
            }
        }
        self.start(end);
        self.scopes.bind(name, id);
    }

    /// A type variable that only keywords determine comes from dispatch on them: `(x::T) where T -> T`.
    fn bind_type_from_keywords(&mut self, name: Name, variables: &[Bounded], keywords: &[Parameter]) {
        let finder = Definition {
            variables: variables.to_vec(),
            params: keywords.to_vec(),
            ..Definition::new(None, Expr::name(name, self.span))
        };
        let mut call = vec![self.anonymous(&Rc::new(finder), Destination::Operand)];
        call.extend(keywords.iter().flat_map(|keyword| &keyword.pattern).map(|name| self.value(name)));
        let id = self.declare(name, Origin::Bound);
        self.deliver(Rvalue::Call(call), Destination::Local(self.variables[id].local));
    }
}
