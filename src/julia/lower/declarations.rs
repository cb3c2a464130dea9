//! Finds the names that one scope declares or assigns, without looking into the scopes inside it.

use pjuliac_specialise::Name;

use super::definition::{defined_name, is_definition};
use super::shapes::{is_placeholder, parts, split_parameters, statements, undotted};
use super::structs::type_name;
use crate::julia::syntax::tree::{Expr, Head};
use crate::source::Span;

#[derive(Default)]
pub struct Declarations {
    pub assigned: Vec<Name>,
    pub locals: Vec<(Name, Span)>,
    pub globals: Vec<(Name, Span)>,
    /// Each `name::Type` that is declared or assigned.
    pub types: Vec<(Name, Expr)>,
    pub has_label: bool,
}

impl Declarations {
    pub fn of(code: &Expr) -> Self {
        let mut found = Self::default();
        found.scan(code);
        found
    }

    /// The variables that a target of `=` sets, as `assigned`.
    pub fn of_pattern(pattern: &Expr) -> Self {
        let mut found = Self::default();
        found.target(pattern);
        found
    }

    fn scan(&mut self, code: &Expr) {
        let Some((head, children)) = parts(code) else { return };
        match (head, children) {
            (Head::Function | Head::Assign, _) if is_definition(code) => {
                self.assigned.extend(defined_name(code))
            }
            (Head::Assign, [target, value]) => {
                self.target(target);
                self.scan(value);
            }
            (Head::Update(operator), [target, value]) if undotted(operator).is_none() => {
                match target.children_of(Head::Typed) {
                    Some([asserted, _]) => self.target(asserted),
                    _ => self.target(target),
                }
                self.scan(value);
            }
            (Head::Local | Head::Global, _) => {
                for declared in children {
                    self.declaration(head, declared);
                }
            }
            (Head::Tuple, _) => self.tuple(children),
            (Head::Let | Head::For, [bindings, _]) => self.first_values(statements(bindings).iter().take(1)),
            (Head::While, [condition, _]) => self.scan(condition),
            (Head::Generator | Head::Filter, [_, sources @ ..]) => self.first_values(sources.iter()),
            (Head::Struct, [_, header, _]) | (Head::Abstract | Head::Primitive, [header, ..]) => {
                self.globals.extend(type_name(header).map(|name| (name, header.span)));
            }
            (Head::Label, _) => self.has_label = true,
            (Head::Function | Head::Lambda | Head::Try | Head::Quote | Head::Macro | Head::Module, _) => {}
            _ => {
                for child in children {
                    self.scan(child);
                }
            }
        }
    }

    /// In a tuple, `name = value` is a field.
    fn tuple(&mut self, elements: &[Expr]) {
        let (before, after) = split_parameters(elements);
        for element in before.iter().chain(after.unwrap_or_default()) {
            match element.children_of(Head::Assign) {
                Some([_, value]) => self.scan(value),
                _ => self.scan(element),
            }
        }
    }

    /// The values of these bindings are computed before their own scope starts.
    fn first_values<'a>(&mut self, bindings: impl Iterator<Item = &'a Expr>) {
        for binding in bindings {
            match parts(binding) {
                Some((Head::Assign, [_, value])) if !is_definition(binding) => self.scan(value),
                Some((Head::Filter, _)) => self.scan(binding),
                _ => {}
            }
        }
    }

    fn declaration(&mut self, head: Head, declared: &Expr) {
        let first = self.assigned.len();
        let mut value = None;
        match parts(declared) {
            _ if is_definition(declared) => self.assigned.extend(defined_name(declared)),
            Some((Head::Const, [inner])) => return self.declaration(head, inner),
            Some((Head::Assign | Head::Update(_), [target, assigned])) => {
                self.target(target);
                value = Some(assigned);
            }
            _ => self.target(declared),
        }
        let list = if head == Head::Local { &mut self.locals } else { &mut self.globals };
        list.extend(self.assigned.drain(first..).map(|name| (name, declared.span)));
        if let Some(value) = value {
            self.scan(value);
        }
    }

    fn target(&mut self, target: &Expr) {
        match parts(target) {
            None => self.assigned.extend(target.as_name().filter(|&name| !is_placeholder(name))),
            Some((Head::Typed, [inner, ty])) => {
                self.types.extend(inner.as_name().map(|name| (name, ty.clone())));
                self.target(inner);
            }
            Some((Head::Tuple | Head::Parameters | Head::Splat, elements)) => {
                for element in elements {
                    self.target(element);
                }
            }
            Some((Head::Curly, [alias, ..])) => self.target(alias),
            Some(_) => self.scan(target),
        }
    }
}
