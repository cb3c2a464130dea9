//! Takes the many ways to write a function apart into one form.

use std::rc::Rc;

use pjuliac_specialise::Name;
use pjuliac_specialise::generic::Hints;

use super::declarations::Declarations;
use super::shapes::{as_member, as_symbol, is_named, mentions, parts, split_parameters};
use super::structs::Structure;
use crate::diagnostics::Diagnostic;
use crate::julia::syntax::tree::{Expr, Head, Kind};
use crate::source::Span;

#[derive(Clone)]
pub struct Definition {
    /// What is before the parentheses, unless the function is anonymous.
    pub callee: Option<Expr>,
    /// The variables of `where`, outermost first.
    pub variables: Vec<Bounded>,
    pub params: Vec<Parameter>,
    /// With the type of each element.
    pub rest: Option<Parameter>,
    /// The `N` of `Vararg{T,N}`.
    pub rest_count: Option<Expr>,
    pub keywords: Vec<Parameter>,
    /// `kwargs...`
    pub other_keywords: Option<Parameter>,
    pub result: Option<Expr>,
    pub body: Expr,
    pub hints: Hints,
    /// The struct inside which it is written.
    pub structure: Option<Rc<Structure>>,
    pub span: Span,
}

#[derive(Clone, Default)]
pub struct Parameter {
    /// A name, or a tuple that takes the argument apart.
    pub pattern: Option<Expr>,
    pub ty: Option<Expr>,
    pub default: Option<Expr>,
}

/// A type variable.
#[derive(Clone)]
pub struct Bounded {
    pub name: Name,
    pub lower: Option<Expr>,
    pub upper: Option<Expr>,
}

/// The call in a signature such as `f(x)::R where T`.
fn call_in(signature: &Expr) -> Option<&[Expr]> {
    match parts(signature)? {
        (Head::Call, call) => Some(call),
        (Head::Where, [inner, ..]) | (Head::Typed, [inner, _]) => call_in(inner),
        _ => None,
    }
}

/// Whether this defines a function, with a name or without.
pub fn is_definition(expr: &Expr) -> bool {
    match parts(expr) {
        Some((Head::Function | Head::Lambda, _)) => true,
        Some((Head::Assign, [signature, _])) => call_in(signature).is_some(),
        Some((Head::Hint, [_, inner])) => is_definition(inner),
        _ => false,
    }
}

/// The function that this defines, if that is a plain name.
pub fn defined_name(expr: &Expr) -> Option<Name> {
    match parts(expr)? {
        (Head::Function, [name]) => name.as_name(),
        (Head::Function | Head::Assign, [signature, _]) => call_in(signature)?.first()?.as_name(),
        (Head::Hint, [_, inner]) => defined_name(inner),
        _ => None,
    }
}

impl Definition {
    pub fn new(callee: Option<Expr>, body: Expr) -> Self {
        Definition {
            callee,
            variables: Vec::new(),
            params: Vec::new(),
            rest: None,
            rest_count: None,
            keywords: Vec::new(),
            other_keywords: None,
            result: None,
            hints: Hints::default(),
            structure: None,
            span: body.span,
            body,
        }
    }

    /// Takes apart a function that has a body.
    pub fn of(expr: &Expr) -> Result<Self, Diagnostic> {
        let Some((head, [first, second])) = parts(expr) else {
            return Err(Diagnostic::error(expr.span, "this function needs a signature and a body"));
        };
        if head == Head::Hint {
            let mut definition = Self::of(second)?;
            definition.add_hint(first);
            return Ok(definition);
        }
        let mut definition = Definition { span: first.span, ..Self::new(None, second.clone()) };
        definition.add_signature(first, head == Head::Lambda)?;
        definition.check_names()?;
        Ok(definition)
    }

    fn add_hint(&mut self, hint: &Expr) {
        match hint.as_name().or_else(|| as_symbol(hint)).map(Name::as_str) {
            Some("inline") => self.hints.inline = Some(true),
            Some("noinline") => self.hints.inline = Some(false),
            Some("constprop") => self.hints.on_constants = true,
            Some("nospecialize") => self.hints.shared = true,
            _ => {}
        }
    }

    fn add_signature(&mut self, signature: &Expr, is_arrow: bool) -> Result<(), Diagnostic> {
        match parts(signature) {
            Some((Head::Where, [inner, variables @ ..])) => {
                for variable in variables {
                    self.variables.push(Bounded::of(variable)?);
                }
                self.add_signature(inner, is_arrow)
            }
            // `(a, b)::Pair -> ...` has one parameter.
            Some((Head::Typed, [inner, result]))
                if !is_arrow || !self.variables.is_empty() && parts(inner).is_some() =>
            {
                self.result = Some(result.clone());
                self.add_signature(inner, is_arrow)
            }
            Some((Head::Call, [callee, params @ ..])) if !is_arrow => {
                self.callee = Some(callee.clone());
                self.add_parameters(params)
            }
            Some((Head::Tuple, params)) => self.add_parameters(params),
            // `(x; k = 1) -> ...` reads as a block.
            Some((Head::Block, params)) => {
                let (first, keywords) = params.split_at(params.len().min(1));
                self.add_parameters(first)?;
                keywords.iter().try_for_each(|keyword| self.add_keyword(keyword))
            }
            _ if is_arrow || signature.children_of(Head::Splat).is_some() => self.add_positional(signature),
            _ => Err(Diagnostic::error(signature.span, "a function needs a list of parameters")
                .hint("write `()` after its name")),
        }
    }

    fn add_parameters(&mut self, params: &[Expr]) -> Result<(), Diagnostic> {
        let (positional, keywords) = split_parameters(params);
        for param in positional {
            self.add_positional(param)?;
        }
        keywords.unwrap_or_default().iter().try_for_each(|keyword| self.add_keyword(keyword))
    }

    fn add_positional(&mut self, written: &Expr) -> Result<(), Diagnostic> {
        if self.rest.is_some() {
            return Err(Diagnostic::error(written.span, "no parameter can follow the one with `...`"));
        }
        let (mut param, is_splat) = self.parameter(written)?;
        if let Some(arguments) = param.ty.as_ref().and_then(vararg_arguments) {
            let bound = |element: &Expr| match element.children_of(Head::Subtype) {
                Some([bound]) => bound.clone(),
                _ => element.clone(),
            };
            self.rest_count = arguments.get(1).cloned();
            param.ty = arguments.first().map(bound);
            self.rest = Some(param);
        } else if is_splat {
            self.rest = Some(param);
        } else if param.default.is_none() && self.params.last().is_some_and(|last| last.default.is_some()) {
            let error =
                Diagnostic::error(written.span, "this parameter needs a default, as the one before it has");
            return Err(error.hint("put the parameters that have defaults last"));
        } else {
            self.params.push(param);
        }
        Ok(())
    }

    fn add_keyword(&mut self, written: &Expr) -> Result<(), Diagnostic> {
        let (keyword, is_splat) = self.parameter(written)?;
        if self.other_keywords.is_some() {
            return Err(Diagnostic::error(written.span, "no keyword can follow the one with `...`"));
        }
        if keyword.name().is_none() {
            return Err(Diagnostic::error(written.span, "a keyword parameter needs a name"));
        }
        if is_splat {
            self.other_keywords = Some(keyword);
        } else {
            self.keywords.push(keyword);
        }
        Ok(())
    }

    /// Also says whether it has `...`.
    fn parameter(&mut self, written: &Expr) -> Result<(Parameter, bool), Diagnostic> {
        let mut param = Parameter::default();
        let mut is_splat = false;
        let mut rest = written;
        loop {
            match (parts(rest), &rest.kind) {
                (Some((Head::Hint, [hint, inner])), _) => {
                    self.add_hint(hint);
                    rest = inner;
                }
                (Some((Head::Kw | Head::Assign, [inner, default])), _) => {
                    param.default = Some(default.clone());
                    rest = inner;
                }
                (Some((Head::Splat, [inner])), _) => {
                    is_splat = true;
                    rest = inner;
                }
                (Some((Head::Typed, [inner, ty])), _) => {
                    param.ty = Some(ty.clone());
                    rest = inner;
                }
                (Some((Head::Typed, [ty])), _) => {
                    return Ok((Parameter { ty: Some(ty.clone()), ..param }, is_splat));
                }
                (Some((Head::Tuple, _)), _) | (_, Kind::Name(_)) => {
                    return Ok((Parameter { pattern: Some(rest.clone()), ..param }, is_splat));
                }
                _ => {
                    let error = Diagnostic::error(rest.span, "a parameter must be a name");
                    return Err(error.hint("write `name` or `name::Type`; to compare, write `==`"));
                }
            }
        }
    }

    fn check_names(&self) -> Result<(), Diagnostic> {
        let all = self.params.iter().chain(&self.rest).chain(&self.keywords).chain(&self.other_keywords);
        let mut seen = Vec::new();
        for pattern in all.filter_map(|param| param.pattern.as_ref()) {
            for name in Declarations::of_pattern(pattern).assigned {
                if let Some(&(_, first)) = seen.iter().find(|(known, _)| *known == name) {
                    let error = Diagnostic::error(pattern.span, format!("two parameters are named `{name}`"));
                    return Err(error.label(first, "the first is here"));
                }
                seen.push((name, pattern.span));
            }
        }
        Ok(())
    }

    /// What back traces call it.
    pub fn name(&self) -> Name {
        self.callee.as_ref().and_then(last_name).unwrap_or_else(|| Name::new("#anonymous"))
    }

    pub fn takes_keywords(&self) -> bool {
        !self.keywords.is_empty() || self.other_keywords.is_some()
    }

    /// Its parameters, with the one for further arguments if that has a default.
    pub fn counted(&self) -> impl Iterator<Item = &Parameter> + Clone {
        self.params.iter().chain(self.rest.iter().filter(|rest| rest.default.is_some()))
    }

    /// The arity of the method that holds the body.
    pub fn full_arity(&self) -> usize {
        self.counted().count()
    }

    /// How many of the [counted](Self::counted) parameters each of its methods has.
    pub fn arities(&self) -> std::ops::RangeInclusive<usize> {
        self.params.iter().take_while(|param| param.default.is_none()).count()..=self.full_arity()
    }

    /// The parameters of one of its methods, but for further arguments.
    pub fn fixed(&self, arity: usize) -> &[Parameter] {
        &self.params[..arity.min(self.params.len())]
    }

    /// The type variables of its method with this many parameters: those that a call can determine.
    pub fn variables_of(&self, arity: usize) -> Vec<&Bounded> {
        let is_full = arity == self.full_arity();
        let rest = self.rest.iter().flat_map(|rest| &rest.ty).chain(&self.rest_count).filter(|_| is_full);
        let types = self.fixed(arity).iter().flat_map(|param| &param.ty).chain(rest).chain(&self.callee);
        let mut kept: Vec<&Bounded> = Vec::new();
        for variable in self.variables.iter().rev() {
            let bounds = kept.iter().flat_map(|kept| kept.lower.iter().chain(&kept.upper));
            let is_determined = || types.clone().chain(bounds).any(|ty| mentions(ty, variable.name));
            let is_for_keywords = self.keywords.iter().any(|keyword| keyword.type_mentions(variable.name));
            if (is_full && !is_for_keywords) || is_determined() {
                kept.push(variable);
            }
        }
        kept.reverse();
        kept
    }
}

impl Parameter {
    pub fn name(&self) -> Option<Name> {
        self.pattern.as_ref()?.as_name()
    }

    pub fn type_mentions(&self, name: Name) -> bool {
        self.ty.as_ref().is_some_and(|ty| mentions(ty, name))
    }
}

impl Bounded {
    /// `T`, `T <: U`, `T >: L` or `L <: T <: U`.
    pub fn of(written: &Expr) -> Result<Self, Diagnostic> {
        let (name, lower, upper) = match parts(written) {
            Some((Head::Subtype, [name, upper])) => (name, None, Some(upper)),
            Some((Head::Supertype, [name, lower])) => (name, Some(lower), None),
            Some((Head::Comparison, [lower, a, name, b, upper]))
                if is_named(a, "<:") && is_named(b, "<:") =>
            {
                (name, Some(lower), Some(upper))
            }
            Some((Head::Comparison, [upper, a, name, b, lower]))
                if is_named(a, ">:") && is_named(b, ">:") =>
            {
                (name, Some(lower), Some(upper))
            }
            _ => (written, None, None),
        };
        let name = name.as_name().ok_or_else(|| {
            Diagnostic::error(written.span, "a type variable must be a name")
                .hint("write `T` or `T <: Bound`")
        })?;
        Ok(Bounded { name, lower: lower.cloned(), upper: upper.cloned() })
    }
}

fn vararg_arguments(ty: &Expr) -> Option<&[Expr]> {
    match ty.children_of(Head::Curly) {
        Some([name, arguments @ ..]) => is_named(name, "Vararg").then_some(arguments),
        _ => is_named(ty, "Vararg").then_some(&[]),
    }
}

fn last_name(callee: &Expr) -> Option<Name> {
    match (&callee.kind, parts(callee)) {
        (Kind::Name(name) | Kind::Library(name), _) => Some(*name),
        (_, Some((Head::Curly, [ty, ..]) | (Head::Typed, [.., ty]))) => last_name(ty),
        _ => as_member(callee).map(|(_, name)| name),
    }
}
