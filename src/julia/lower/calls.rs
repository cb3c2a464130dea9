//! Calls, with their splats and keyword arguments, and named tuples.

use pjuliac_specialise::Name;
use pjuliac_specialise::generic::{Literal, Operand, Rvalue, TypeExpr};

use super::draft::{Destination, calling, library};
use super::shapes::{as_member, as_symbol, has_head, is_named, parts, split_parameters, val};
use super::{Lowerer, NOTHING};
use crate::diagnostics::Diagnostic;
use crate::julia::syntax::tree::{Expr, Head, Kind};
use crate::source::Span;

/// An evaluated part of a named tuple, or of the keywords of a call.
pub enum NamedValue {
    One(Name, Operand, Span),
    /// Something that `merge` takes.
    Many(Operand),
}

/// Evaluated positional arguments.
#[derive(Default)]
pub struct Arguments {
    pub values: Vec<Operand>,
    /// The places in `values` of those that are spread.
    pub splats: Vec<usize>,
}

/// The arguments of `literal_pow`, if this call is a power with an integer literal for its exponent.
pub fn literal_power(callee: &Expr, arguments: &[Expr]) -> Option<[Expr; 3]> {
    match arguments {
        [base, exponent @ Expr { kind: Kind::Literal(Literal::Int(_)), .. }] if is_named(callee, "^") => {
            Some([callee.clone(), base.clone(), val(exponent.clone())])
        }
        _ => None,
    }
}

/// Makes `dims = 3` a `Val` for the library's `cat`, whose rank it decides. Inference knows no keyword's value.
fn with_fixed_dims(callee: &Expr, argument: &Expr) -> Expr {
    match parts(argument) {
        Some((Head::Parameters, keywords)) => {
            let keywords: Vec<Expr> = keywords.iter().map(|each| with_fixed_dims(callee, each)).collect();
            Expr::node(Head::Parameters, keywords, argument.span)
        }
        Some((Head::Kw, [name, value @ Expr { kind: Kind::Literal(Literal::Int(1..)), .. }]))
            if is_named(name, "dims") =>
        {
            let call = [Expr::library("literal_dims", value.span), callee.clone(), val(value.clone())];
            Expr::node(Head::Kw, [name.clone(), Expr::node(Head::Call, call, value.span)], argument.span)
        }
        _ => argument.clone(),
    }
}

fn is_keyword(argument: &Expr) -> bool {
    has_head(argument, Head::Kw)
}

impl Lowerer {
    pub(super) fn call(&mut self, callee: &Expr, arguments: &[Expr], destination: Destination) -> Operand {
        if let Some(arguments) = literal_power(callee, arguments) {
            return self.call_library("literal_pow", &arguments, destination);
        }
        if let Some(object) = self.construction(callee, arguments) {
            return self.deliver(object, destination);
        }
        match self.global_name(callee) {
            Some(builtin @ ("===" | "isa" | "<:")) => self.call_library(builtin, arguments, destination),
            Some(name @ ("eval" | "ccall" | "cglobal")) => self.refuse(&format!("`{name}`"), destination),
            Some("include") => {
                self.refuse("`include` other than of a constant path, at the top level", destination)
            }
            _ if is_named(callee, "cat") => {
                let arguments: Vec<Expr> =
                    arguments.iter().map(|each| with_fixed_dims(callee, each)).collect();
                self.call_value(callee, &arguments, destination)
            }
            _ => self.call_value(callee, arguments, destination),
        }
    }

    fn refuse(&mut self, what: &str, destination: Destination) -> Operand {
        self.deliver(Rvalue::Unsupported(what.to_owned()), destination)
    }

    pub(super) fn call_library(&mut self, function: &str, arguments: &[Expr], to: Destination) -> Operand {
        self.call_value(&Expr::library(function, self.span), arguments, to)
    }

    fn call_value(&mut self, callee: &Expr, arguments: &[Expr], destination: Destination) -> Operand {
        let (before, after) = split_parameters(arguments);
        let after = after.unwrap_or_default();
        let call = if after.is_empty() && !before.iter().any(is_keyword) {
            self.positional_call(Vec::new(), callee, before)
        } else {
            self.keyword_call(callee, before, after)
        };
        self.deliver(call, destination)
    }

    /// Evaluates the callee and the arguments in order, and passes them after the `leading` operands.
    fn positional_call(&mut self, leading: Vec<Operand>, callee: &Expr, arguments: &[Expr]) -> Rvalue {
        let mut positional = Arguments { values: leading, splats: Vec::new() };
        positional.values.push(self.value(callee));
        for argument in arguments {
            self.push_argument(&mut positional, argument);
        }
        self.application(positional)
    }

    /// Julia computes what is before the semicolon, then gathers the keywords, and only then reads the variables
    /// among the positional arguments.
    fn keyword_call(&mut self, callee: &Expr, before: &[Expr], after: &[Expr]) -> Rvalue {
        let callee = self.computed_ahead(callee);
        let (named, positional): (Vec<Expr>, Vec<Expr>) =
            before.iter().map(|argument| self.computed_ahead(argument)).partition(is_keyword);
        let keywords = named.iter().chain(after).map(|keyword| self.named_value(keyword)).collect();
        let keywords = self.named_tuple(keywords);
        let leading = vec![library("kwcall"), self.compute(keywords)];
        self.positional_call(leading, &callee, &positional)
    }

    /// The same argument with its value computed, unless that is a variable or a field of one.
    fn computed_ahead(&mut self, argument: &Expr) -> Expr {
        match parts(argument) {
            Some((head @ (Head::Kw | Head::Splat), [name @ .., value])) => {
                Expr::node(head, [name, &[self.computed_ahead(value)]].concat(), argument.span)
            }
            Some(_) if as_member(argument).is_none_or(|(owner, _)| owner.as_name().is_none()) => {
                self.repeatable(argument)
            }
            _ => argument.clone(),
        }
    }

    pub(super) fn push_argument(&mut self, arguments: &mut Arguments, argument: &Expr) {
        let value = match argument.children_of(Head::Splat) {
            Some([spread]) => {
                arguments.splats.push(arguments.values.len());
                self.value(spread)
            }
            _ => self.value(argument),
        };
        arguments.values.push(value);
    }

    /// Calls the first value with the others.
    pub(super) fn application(&mut self, arguments: Arguments) -> Rvalue {
        let Arguments { values, splats } = arguments;
        if splats.is_empty() {
            return Rvalue::Call(values);
        }
        let mut parts = vec![values[0].clone()];
        let mut start = 1;
        for splat in splats.into_iter().chain([values.len()]) {
            if start < splat {
                parts.push(self.compute(calling("tuple", values[start..splat].iter().cloned())));
            }
            if let Some(spread) = values.get(splat) {
                parts.push(self.compute(calling("to_tuple", [spread.clone()])));
            }
            start = splat + 1;
        }
        calling("apply", parts)
    }

    /// `f(x) do ... end` passes the function first.
    pub(super) fn do_block(&mut self, call: &Expr, function: &Expr, destination: Destination) -> Operand {
        let with_function = |arguments: &[Expr]| {
            let (before, _) = split_parameters(arguments);
            let parameters = &arguments[..arguments.len() - before.len()];
            [parameters, std::slice::from_ref(function), before].concat()
        };
        match parts(call) {
            Some((Head::Call, [callee, arguments @ ..])) => {
                self.call(callee, &with_function(arguments), destination)
            }
            Some((Head::Dot, [callee, Expr { kind: Kind::Node(Head::Tuple, arguments), .. }])) => {
                let arguments = Expr::node(Head::Tuple, with_function(arguments), call.span);
                self.lower(&Expr::node(Head::Dot, [callee.clone(), arguments], call.span), destination)
            }
            Some((Head::Unsupported, _)) => self.lower(call, destination),
            _ => self.error(call.span, "`do` must follow a call"),
        }
    }

    pub(super) fn named_value(&mut self, field: &Expr) -> NamedValue {
        let (name, value) = match parts(field) {
            Some((Head::Kw | Head::Assign, [name, value])) => (name.as_name(), value),
            Some((Head::Splat, [spread])) => return NamedValue::Many(self.value(spread)),
            Some((Head::Call, [arrow, key, value])) if is_named(arrow, "=>") => match as_symbol(key) {
                Some(name) => (Some(name), value),
                None => {
                    let pair = self.value(field);
                    return NamedValue::Many(self.compute(calling("tuple", [pair])));
                }
            },
            _ => (field.as_name().or(as_member(field).map(|(_, name)| name)), field),
        };
        match name {
            Some(name) => NamedValue::One(name, self.value(value), field.span),
            None => {
                let error = Diagnostic::error(field.span, "this value needs a name");
                self.report(error.hint("write `name = value`"));
                NamedValue::Many(NOTHING)
            }
        }
    }

    pub(super) fn named_tuple(&mut self, fields: Vec<NamedValue>) -> Rvalue {
        let mut merged = None;
        let mut run: Vec<(Name, Operand, Span)> = Vec::new();
        for field in fields {
            match field {
                NamedValue::One(name, value, span) => {
                    if let Some((_, _, first)) = run.iter().find(|(known, ..)| *known == name) {
                        let error = Diagnostic::error(span, format!("`{name}` is given twice"));
                        self.report(error.label(*first, "it is first given here"));
                    }
                    run.push((name, value, span));
                }
                NamedValue::Many(more) => {
                    let so_far = self.merge_run(merged, std::mem::take(&mut run));
                    merged = Some(calling("merge", [self.compute(so_far), more]));
                }
            }
        }
        self.merge_run(merged, run)
    }

    /// Adds fields whose names are known to the named tuple so far.
    fn merge_run(&mut self, so_far: Option<Rvalue>, run: Vec<(Name, Operand, Span)>) -> Rvalue {
        let so_far = match so_far {
            Some(so_far) if run.is_empty() => return so_far,
            other => other.map(|so_far| self.compute(so_far)),
        };
        let names = self.names_as_value(run.iter().map(|(name, ..)| *name));
        let values = self.compute(calling("tuple", run.into_iter().map(|(_, value, _)| value)));
        let tuple = calling("named_tuple", [names, values]);
        match so_far {
            Some(so_far) => calling("merge", [so_far, self.compute(tuple)]),
            None => tuple,
        }
    }

    /// `Val((:a, :b))`.
    pub(super) fn names_as_value(&mut self, names: impl Iterator<Item = Name>) -> Operand {
        let names = TypeExpr::Tuple(names.map(|name| TypeExpr::Literal(Literal::Symbol(name))).collect());
        let ty = TypeExpr::Apply(Box::new(TypeExpr::Library(Name::new("Val"))), vec![names]);
        let ty = self.compute(Rvalue::Type(ty, Vec::new()));
        self.compute(calling("new", [ty]))
    }
}
