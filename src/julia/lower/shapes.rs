//! Small questions about syntax trees, and builders for the trees that syntax is rewritten to.

use pjuliac_specialise::Name;
use pjuliac_specialise::generic::Literal;

use crate::julia::syntax::operators;
use crate::julia::syntax::tree::{Expr, Head, Kind};
use crate::source::Span;

/// The head and the children of a node.
pub fn parts(expr: &Expr) -> Option<(Head, &[Expr])> {
    match &expr.kind {
        Kind::Node(head, children) => Some((*head, children)),
        _ => None,
    }
}

pub fn has_head(expr: &Expr, head: Head) -> bool {
    expr.children_of(head).is_some()
}

pub fn is_splat(expr: &Expr) -> bool {
    has_head(expr, Head::Splat)
}

pub fn is_named(expr: &Expr, text: &str) -> bool {
    expr.as_name().is_some_and(|name| name.as_str() == text)
}

/// `_`, which can be assigned and never read.
pub fn is_placeholder(name: Name) -> bool {
    name.as_str().bytes().all(|byte| byte == b'_')
}

/// The statements of a block, or else the expression alone.
pub fn statements(expr: &Expr) -> &[Expr] {
    expr.children_of(Head::Block).unwrap_or(std::slice::from_ref(expr))
}

/// The name in `:name`, or after the dot of `a.name` or `a.:name`.
pub fn as_symbol(expr: &Expr) -> Option<Name> {
    match (&expr.kind, expr.children_of(Head::Quote)) {
        (Kind::Literal(Literal::Symbol(name)), _) => Some(*name),
        (_, Some([quoted])) => quoted.as_name(),
        _ => None,
    }
}

/// The two sides of `a.name`.
pub fn as_member(expr: &Expr) -> Option<(&Expr, Name)> {
    match expr.children_of(Head::Dot)? {
        [owner, field] => Some((owner, as_symbol(field)?)),
        _ => None,
    }
}

/// `+` for `.+`.
pub fn undotted(operator: Name) -> Option<Name> {
    operators::undotted(operator.as_str()).map(Name::new)
}

/// What is before the semicolon of an argument list, and what is after it.
pub fn split_parameters(arguments: &[Expr]) -> (&[Expr], Option<&[Expr]>) {
    match arguments.first().and_then(|first| first.children_of(Head::Parameters)) {
        Some(parameters) => (&arguments[1..], Some(parameters)),
        None => (arguments, None),
    }
}

/// Whether the test holds for the expression or for anything inside it.
pub fn contains(expr: &Expr, test: &impl Fn(&Expr) -> bool) -> bool {
    test(expr) || parts(expr).is_some_and(|(_, children)| children.iter().any(|child| contains(child, test)))
}

pub fn mentions(expr: &Expr, name: Name) -> bool {
    contains(expr, &|part| part.as_name() == Some(name))
}

pub fn call(callee: Expr, arguments: impl IntoIterator<Item = Expr>, span: Span) -> Expr {
    Expr::node(Head::Call, std::iter::once(callee).chain(arguments).collect::<Vec<_>>(), span)
}

pub fn library_call(function: &str, arguments: impl IntoIterator<Item = Expr>, span: Span) -> Expr {
    call(Expr::library(function, span), arguments, span)
}

pub fn assignment(target: Expr, value: Expr, span: Span) -> Expr {
    Expr::node(Head::Assign, [target, value], span)
}

pub fn lambda(parameters: Vec<Expr>, body: Expr, span: Span) -> Expr {
    Expr::node(Head::Lambda, [Expr::node(Head::Tuple, parameters, span), body], span)
}

pub fn integer(value: usize, span: Span) -> Expr {
    Expr::literal(Literal::Int(value as i64), span)
}

/// The one instance of `Val{parameter}`.
pub fn val(parameter: Expr) -> Expr {
    let span = parameter.span;
    library_call("new", [Expr::node(Head::Curly, [Expr::library("Val", span), parameter], span)], span)
}
