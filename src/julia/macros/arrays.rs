//! `@view`, `@views` and `@.`, which rewrite the syntax below them.

use pjuliac_specialise::Name;
use pjuliac_specialise::generic::Literal;

use super::Expanded;
use super::template::{Call, library_call, map_children};
use crate::julia::syntax::operators::{precedence, undotted};
use crate::julia::syntax::tree::{Expr, Head, Kind};

pub fn view(call: &Call) -> Expanded {
    match call.args {
        [indexing] if indexing.head() == Some(Head::Ref) => Ok(indexing_as_call("view", indexing)),
        _ => Err(call.misused("array[indices]")),
    }
}

/// `function(array, indices...)`, in which `begin` and `end` have lost their brackets.
fn indexing_as_call(function: &str, indexing: &Expr) -> Expr {
    let span = indexing.span;
    let [array, indices @ ..] = indexing.children_of(Head::Ref).unwrap_or_default() else {
        return indexing.clone();
    };
    let is_plain = array.as_name().is_some() || !indices.iter().any(mentions_bound);
    let name =
        if is_plain { array.clone() } else { Expr::name(format!("#{}_array", span.end).as_str(), span) };
    let is_splat = |index: &Expr| index.head() == Some(Head::Splat);
    let mut args = vec![name.clone()];
    let mut dimension = Expr::literal(Literal::Int(1), span);
    for (position, index) in indices.iter().enumerate() {
        let bound_args = [name.clone(), dimension];
        args.push(with_bounds(index, &bound_args[..indices.len().min(2)]));
        dimension = match bound_args[1].kind {
            Kind::Literal(_) if !is_splat(index) => Expr::literal(Literal::Int(position as i64 + 2), span),
            _ => Expr::unsupported("`begin` or `end` after `...` in a view", span),
        };
    }
    let call = library_call(function, args, span);
    if is_plain {
        return call;
    }
    let binding = Expr::node(Head::Assign, [name, array.clone()], span);
    Expr::node(Head::Let, [binding, Expr::node(Head::Block, [call], span)], span)
}

fn bound_function(expr: &Expr) -> Option<&'static str> {
    match expr.as_name()?.as_str() {
        "begin" => Some("firstindex"),
        "end" => Some("lastindex"),
        _ => None,
    }
}

fn mentions_bound(index: &Expr) -> bool {
    match &index.kind {
        Kind::Node(Head::Ref, parts) => mentions_bound(&parts[0]),
        Kind::Node(_, parts) => parts.iter().any(mentions_bound),
        _ => bound_function(index).is_some(),
    }
}

/// Replaces `begin` and `end` by calls with these arguments, but for those of inner brackets.
fn with_bounds(index: &Expr, args: &[Expr]) -> Expr {
    if let Some(function) = bound_function(index) {
        return library_call(function, args.iter().cloned(), index.span);
    }
    match index.children_of(Head::Ref) {
        Some([array, inner @ ..]) => {
            Expr::node(Head::Ref, [&[with_bounds(array, args)], inner].concat(), index.span)
        }
        _ => map_children(index, |child| with_bounds(child, args)),
    }
}

pub fn with_views(expr: &Expr) -> Expr {
    let Kind::Node(head, children) = &expr.kind else { return expr.clone() };
    match (head, &children[..]) {
        (Head::Ref, _) => indexing_as_call("maybeview", &map_children(expr, with_views)),
        (Head::Update(operator), _) if undotted(operator.as_str()).is_some() => {
            map_children(expr, with_views)
        }
        (Head::Assign | Head::DotAssign | Head::Update(_), [target, value]) => {
            Expr::node(*head, [target_with_views(target), with_views(value)], expr.span)
        }
        (Head::MacroCall, [name, indexing]) if name.macro_name() == Some("@view") => {
            Expr::node(*head, [name.clone(), target_with_views(indexing)], expr.span)
        }
        _ => map_children(expr, with_views),
    }
}

/// What is assigned to stays an indexing.
fn target_with_views(target: &Expr) -> Expr {
    map_children(target, if target.head() == Some(Head::Tuple) { target_with_views } else { with_views })
}

pub fn with_dots(expr: &Expr) -> Expr {
    let Kind::Node(head, written) = &expr.kind else { return expr.clone() };
    if *head == Head::Dollar {
        return written[0].clone();
    }
    let span = expr.span;
    let mut parts: Vec<Expr> = written.iter().map(with_dots).collect();
    let head = match *head {
        Head::Call => match &written[0].kind {
            Kind::Library(_) | Kind::Node(Head::Dollar, _) => Head::Call,
            Kind::Name(name) if name.as_str() == ":" || undotted(name.as_str()).is_some() => Head::Call,
            Kind::Name(name) if takes_dot(*name) => {
                parts[0] = Expr::name(dotted(*name), parts[0].span);
                Head::Call
            }
            _ => {
                let arguments = Expr::node(Head::Tuple, parts.split_off(1), span);
                parts.push(arguments);
                Head::Dot
            }
        },
        Head::Comparison | Head::Chain => {
            for operator in parts.iter_mut().skip(1).step_by(2) {
                if let Some(name) = operator.as_name().filter(|name| undotted(name.as_str()).is_none()) {
                    *operator = Expr::name(dotted(name), operator.span);
                }
            }
            *head
        }
        Head::Subtype | Head::Supertype if parts.len() == 2 => {
            parts.insert(0, Expr::name(format!(".{head}").as_str(), span));
            Head::Call
        }
        Head::Assign | Head::Function if written[0].is_signature() => {
            parts[0] = written[0].clone();
            *head
        }
        Head::Let | Head::For => {
            parts[0] = as_bindings(&parts[0]);
            *head
        }
        Head::Generator | Head::Filter => {
            for iteration in &mut parts[1..] {
                *iteration = as_bindings(iteration);
            }
            *head
        }
        Head::Assign => Head::DotAssign,
        Head::Update(operator) if undotted(operator.as_str()).is_none() => Head::Update(dotted(operator)),
        Head::And => Head::DotAnd,
        Head::Or => Head::DotOr,
        other => other,
    };
    Expr::node(head, parts, span)
}

fn takes_dot(name: Name) -> bool {
    precedence(name.as_str()).is_some() && !matches!(name.as_str(), "in" | "isa" | "..")
}

fn dotted(operator: Name) -> Name {
    Name::new(&format!(".{operator}"))
}

/// Takes the dot back from the `=` of variables that a loop or a `let` binds.
fn as_bindings(bindings: &Expr) -> Expr {
    match &bindings.kind {
        Kind::Node(Head::DotAssign, parts) => Expr::node(Head::Assign, parts.clone(), bindings.span),
        Kind::Node(Head::Block, _) => map_children(bindings, as_bindings),
        _ => bindings.clone(),
    }
}
