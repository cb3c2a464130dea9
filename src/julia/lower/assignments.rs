//! Assignments to variables, elements and fields, with or without an operator.

use pjuliac_specialise::Name;
use pjuliac_specialise::generic::{Local, Operand, Rvalue};

use super::calls::Arguments;
use super::declarations::Declarations;
use super::definition::is_definition;
use super::destructuring::Sides;
use super::draft::{Destination, calling, library};
use super::shapes::{call, has_head, is_placeholder, parts, split_parameters, undotted};
use super::{Lowerer, NOTHING};
use crate::diagnostics::Diagnostic;
use crate::julia::syntax::tree::{Expr, Head, Kind};

/// `A{T} = B` as `A = B where T`.
pub fn type_alias(target: &Expr, value: &Expr) -> Option<(Expr, Expr)> {
    let (name, variables) = target.children_of(Head::Curly)?.split_first()?;
    Some((
        name.clone(),
        Expr::node(Head::Where, [std::slice::from_ref(value), variables].concat(), value.span),
    ))
}

/// The `c` of `b = c` or of `a = b = c`, if it is a name. Julia reads it again for each target of the chain.
fn chained_name(value: &Expr) -> Option<&Expr> {
    let [target, source] = value.children_of(Head::Assign)? else { return None };
    let is_name = source.as_name().is_some() && !is_definition(value) && !has_head(target, Head::Curly);
    if is_name { Some(source) } else { chained_name(source).filter(|_| !is_definition(value)) }
}

impl Lowerer {
    /// The value of an assignment is its right side, before any conversion.
    pub(super) fn assign(&mut self, target: &Expr, value: &Expr, destination: Destination) -> Operand {
        if let Some(source) = chained_name(value).filter(|_| !has_head(target, Head::Curly)) {
            self.effect(value);
            self.assign(target, source, Destination::Discard);
            return if destination == Destination::Discard {
                NOTHING
            } else {
                self.lower(source, destination)
            };
        }
        if let Some(local) = self.untyped_local(target) {
            self.lower(value, Destination::Local(local));
            // Reading the variable lets a test of the assignment narrow it.
            return if destination == Destination::Discard {
                NOTHING
            } else {
                self.lower(target, destination)
            };
        }
        if let Some((name, ty)) = type_alias(target, value) {
            return self.assign(&name, &ty, destination);
        }
        if let Some(sides) = Sides::matching(target, value) {
            return self.assign_pairwise(sides, destination);
        }
        // The owner of a field, and an array that `end` measures, come before the value.
        let result = match parts(target) {
            Some((Head::Dot, [owner, field])) if !has_head(field, Head::Tuple) => {
                let owner = self.value(owner);
                let field = self.field(field);
                let value = self.value(value);
                self.perform(calling("setproperty!", [owner, field, value.clone()]));
                value
            }
            Some((Head::Ref, place @ [array, indices @ ..])) => {
                let resolved = self.resolve_target(array, indices);
                let value = self.value(value);
                self.store_element(resolved.as_deref().unwrap_or(place), value.clone());
                value
            }
            _ => {
                let value = self.value(value);
                self.store(target, Rvalue::Copy(value.clone()));
                value
            }
        };
        self.give(result, destination)
    }

    fn untyped_local(&mut self, target: &Expr) -> Option<Local> {
        let id = self.scopes.variable(target.as_name()?)?;
        self.variables[id].ty.is_none().then(|| self.local_of(id))
    }

    pub(super) fn store(&mut self, target: &Expr, value: Rvalue) {
        if let Some(local) = self.untyped_local(target) {
            self.deliver(value, Destination::Local(local));
            return;
        }
        if target.as_name().is_some_and(is_placeholder) {
            return self.perform(value);
        }
        let value = self.compute(value);
        match (parts(target), &target.kind) {
            (_, Kind::Name(name)) => self.store_name(*name, value),
            // The scope has recorded the type.
            (Some((Head::Typed, [name, _])), _) if name.as_name().is_some() => {
                self.store(name, Rvalue::Copy(value))
            }
            // On anything but a name, the type is asserted of the old value.
            (Some((Head::Typed, [inner, _])), _) => {
                self.effect(target);
                self.store(inner, Rvalue::Copy(value));
            }
            (Some((Head::Dot, [owner, field])), _) if !has_head(field, Head::Tuple) => {
                let arguments = [self.value(owner), self.field(field), value];
                self.perform(calling("setproperty!", arguments));
            }
            (Some((Head::Ref, place @ [array, indices @ ..])), _) => {
                let resolved = self.resolve_target(array, indices);
                self.store_element(resolved.as_deref().unwrap_or(place), value);
            }
            (Some((Head::Tuple, targets)), _) => match split_parameters(targets) {
                ([], Some(fields)) => self.destructure_fields(fields, value),
                _ => self.destructure(targets, value),
            },
            (shape, _) => {
                let is_array = matches!(shape, Some((Head::Vect | Head::Hcat, _)));
                let hint = if is_array {
                    "to unpack values, write `a, b = values`"
                } else {
                    "to compare, write `==`"
                };
                self.report(Diagnostic::error(target.span, "this cannot be assigned to").hint(hint));
            }
        }
    }

    fn store_name(&mut self, name: Name, value: Operand) {
        let Some(id) = self.scopes.variable(name) else {
            self.declare_global(name);
            return self.perform(Rvalue::SetGlobal(name, value));
        };
        let ty = self.variables[id].ty.clone().expect("`store` has dealt with untyped variables");
        let ty = self.value(&ty);
        let value = self.conversion(ty, value);
        let local = self.local_of(id);
        self.deliver(value, Destination::Local(local));
    }

    /// `place` is the array and then its indices.
    fn store_element(&mut self, place: &[Expr], value: Operand) {
        let values = vec![library("setindex!"), self.value(&place[0]), value];
        let mut arguments = Arguments { values, splats: Vec::new() };
        for index in &place[1..] {
            self.push_argument(&mut arguments, index);
        }
        let call = self.application(arguments);
        self.perform(call);
    }

    /// `target += value` and `target .+= value`.
    pub(super) fn update(&mut self, operator: Name, target: &Expr, value: &Expr, to: Destination) -> Operand {
        let place = self.repeatable_place(target);
        let result = call(Expr::name(operator, self.span), [place.clone(), value.clone()], self.span);
        match place.children_of(Head::Typed) {
            _ if undotted(operator).is_some() => self.broadcast_into(&place, &result, to),
            Some([asserted, _]) => self.assign(asserted, &result, to),
            _ => self.assign(&place, &result, to),
        }
    }

    /// The same place, with the parts that have effects evaluated.
    fn repeatable_place(&mut self, place: &Expr) -> Expr {
        let (head, children) = match parts(place) {
            Some((Head::Dot, [owner, field])) if !has_head(field, Head::Tuple) => {
                (Head::Dot, vec![self.repeatable(owner), field.clone()])
            }
            Some((Head::Ref, [array, indices @ ..])) => {
                let array = self.repeatable(array);
                let resolved = self.resolve_ends(&array, indices);
                let indices = resolved.as_ref().map_or(indices, |resolved| &resolved[1..]);
                let indices = indices.iter().map(|index| self.repeatable_argument(index));
                (Head::Ref, std::iter::once(array).chain(indices).collect())
            }
            Some((Head::Typed, [inner, ty])) => (Head::Typed, vec![self.repeatable_place(inner), ty.clone()]),
            Some((Head::Tuple, places)) => {
                (Head::Tuple, places.iter().map(|place| self.repeatable_place(place)).collect())
            }
            Some((Head::Call | Head::Block, _)) => return self.repeatable(place),
            _ => return place.clone(),
        };
        Expr::node(head, children, place.span)
    }

    pub(super) fn repeatable_argument(&mut self, argument: &Expr) -> Expr {
        match argument.children_of(Head::Splat) {
            Some([spread]) => Expr::node(Head::Splat, [self.repeatable(spread)], argument.span),
            _ => self.repeatable(argument),
        }
    }

    /// `local` and `global`. The scope has declared the names, so only their assignments are left.
    pub(super) fn declarations(
        &mut self,
        head: Head,
        declared: &[Expr],
        destination: Destination,
    ) -> Operand {
        let mut result = NOTHING;
        for (index, part) in declared.iter().enumerate() {
            let is_used = index + 1 == declared.len() && destination != Destination::Discard;
            let is_code = matches!(parts(part), Some((Head::Assign | Head::Update(_) | Head::Const, _)));
            if is_code || is_definition(part) {
                result = self.lower(part, if is_used { Destination::Operand } else { Destination::Discard });
            } else if !matches!(part.kind, Kind::Name(_) | Kind::Node(Head::Typed | Head::Tuple, _)) {
                self.error(part.span, "a declaration needs a name or an assignment");
            } else if head == Head::Global && self.scopes.is_top_level() {
                for name in Declarations::of_pattern(part).assigned {
                    self.declare_global(name);
                }
            }
        }
        self.give(result, destination)
    }
}
