//! The macros that define or spell types: `@enum`, `@kwdef` and `@NamedTuple`.

use pjuliac_specialise::generic::Literal;
use rustc_hash::FxHashSet;

use super::Expanded;
use super::template::{Call, option};
use crate::diagnostics::Diagnostic;
use crate::julia::syntax::tree::{Expr, Head, Kind};

const ENUM_USAGE: &str = "Name[::Int8 to UInt64] first[ = value] second ...";

struct Member {
    name: Expr,
    value: Expr,
}

pub fn enumeration(call: &Call) -> Expanded {
    let [heading, written @ ..] = call.args else { return Err(call.misused(ENUM_USAGE)) };
    let (ty, base) = match heading.children_of(Head::Typed) {
        Some([ty, base]) => (ty, base.clone()),
        _ => (heading, Expr::library("Int32", call.span)),
    };
    let members = members(call, written)?;
    if ty.as_name().is_none() || members.is_empty() {
        return Err(call.misused(ENUM_USAGE));
    }
    let tuple =
        |part: fn(&Member) -> Expr| call.node(Head::Tuple, members.iter().map(part).collect::<Vec<_>>());
    let names = tuple(|member| symbol_of(&member.name));
    let instances = tuple(|member| member.name.clone());
    let values = match &members[..] {
        [first, .., last] if members.windows(2).all(|pair| is_successor(&pair[0].value, &pair[1].value)) => {
            call.library(":", [first.value.clone(), last.value.clone()])
        }
        _ => tuple(|member| member.value.clone()),
    };
    let width = width_of(&base).ok_or_else(|| call.misused(ENUM_USAGE))?;
    let template = format!("primitive type $ty <: Enum{{$base}} {width} end");
    let mut definitions = vec![
        call.fill(&template, &[("ty", ty), ("base", &base)]),
        call.fill("$ty(_x::Integer) = enum_of($ty, _x)", &[("ty", ty)]),
    ];
    for Member { name, value } in &members {
        let holes = [("name", name), ("ty", ty), ("base", &base), ("value", value)];
        definitions.push(call.fill("const $name = bitcast($ty, $base($value))", &holes));
    }
    for (function, result) in [("enum_names", names), ("enum_values", values), ("instances", instances)] {
        let function = Expr::library(function, call.span);
        let holes = [("f", &function), ("ty", ty), ("result", &result)];
        definitions.push(call.fill("$f(::Type{$ty}) = $result", &holes));
    }
    definitions.push(call.literal(Literal::Nothing));
    Ok(call.node(Head::Toplevel, definitions))
}

/// The bits of an integer type, by its name.
fn width_of(base: &Expr) -> Option<u8> {
    let (Kind::Name(name) | Kind::Library(name)) = &base.kind else { return None };
    match name.as_str().trim_start_matches('U') {
        "Bool" | "Int8" => Some(8),
        "Int16" => Some(16),
        "Int32" | "Cint" | "Cuint" => Some(32),
        "Int" | "Int64" => Some(64),
        _ => None,
    }
}

fn members(call: &Call, written: &[Expr]) -> Expanded<Vec<Member>> {
    let written = match written {
        [only] => only.children_of(Head::Block).unwrap_or(written),
        _ => written,
    };
    let mut members: Vec<Member> = Vec::new();
    let mut names = FxHashSet::default();
    let mut values = FxHashSet::default();
    for member in written {
        let (name, value) = match (option(member), member.as_name(), members.last()) {
            (Some((name, value)), ..) => (name.into(), value.clone()),
            (None, Some(name), None) => (name, call.literal(Literal::Int(0))),
            (None, Some(name), Some(last)) => match integer(&last.value).and_then(|last| last.checked_add(1))
            {
                Some(next) => (name, call.literal(Literal::Int(next))),
                None => (name, call.fill("Integer($last) + 1", &[("last", &last.name)])),
            },
            _ => return Err(call.misused(ENUM_USAGE)),
        };
        if !names.insert(name) || integer(&value).is_some_and(|value| !values.insert(value)) {
            return Err(Diagnostic::error(member.span, format!("`{name}` repeats an earlier name or value")));
        }
        members.push(Member { name: Expr::name(name, member.span), value });
    }
    Ok(members)
}

fn integer(expr: &Expr) -> Option<i64> {
    match expr.kind {
        Kind::Literal(Literal::Int(value)) => Some(value),
        _ => None,
    }
}

fn is_successor(before: &Expr, after: &Expr) -> bool {
    integer(after).is_some() && integer(before).and_then(|value| value.checked_add(1)) == integer(after)
}

fn symbol_of(name: &Expr) -> Expr {
    name.as_name().map_or_else(|| name.clone(), |text| Expr::literal(Literal::Symbol(text), name.span))
}

/// The struct without its defaults, and constructors that take each field as a keyword.
pub fn with_keywords(call: &Call) -> Expanded {
    let Some([mutability, heading, body]) = call.only()?.children_of(Head::Struct) else {
        return Err(call.misused("struct ... end"));
    };
    let mut keywords = Vec::new();
    let mut fields = Vec::new();
    let body = without_defaults(body, &mut |name, default| {
        fields.push(name.clone());
        keywords.push(
            default.map_or_else(|| name.clone(), |value| call.node(Head::Kw, [name.clone(), value.clone()])),
        );
    });
    let mut definitions = vec![call.node(Head::Struct, [mutability.clone(), heading.clone(), body])];
    if fields.is_empty() {
        return Ok(definitions.remove(0));
    }
    let keywords = call.node(Head::Parameters, keywords);
    let signature = |ty: &Expr| call.node(Head::Call, [ty.clone(), keywords.clone()]);
    let construction = |ty: &Expr| call.node(Head::Call, [std::slice::from_ref(ty), &fields].concat());
    let declared = without_bounds(heading);
    let (name, variables) = match declared.children_of(Head::Curly) {
        Some([name, variables @ ..]) => (name, variables),
        _ => (declared, &[][..]),
    };
    definitions.push(call.node(Head::Assign, [signature(name), construction(name)]));
    if !variables.is_empty() {
        let applied = [name].into_iter().chain(variables.iter().map(without_bounds));
        let applied = call.node(Head::Curly, applied.cloned().collect::<Vec<_>>());
        let signature = call.node(Head::Where, [&[signature(&applied)], variables].concat());
        definitions.push(call.node(Head::Assign, [signature, construction(&applied)]));
    }
    Ok(call.node(Head::Toplevel, definitions))
}

/// The `T` of `T <: A` or of `A <: T <: B`.
fn without_bounds(declared: &Expr) -> &Expr {
    match &declared.kind {
        Kind::Node(Head::Subtype | Head::Supertype, parts) => &parts[0],
        Kind::Node(Head::Comparison, parts) => &parts[2],
        _ => declared,
    }
}

/// Removes the defaults from part of a struct's body, and reports each field with its default.
fn without_defaults(part: &Expr, found: &mut impl FnMut(&Expr, Option<&Expr>)) -> Expr {
    if matches!(part.head(), Some(Head::Block | Head::Const)) {
        return super::template::map_children(part, |inner| without_defaults(inner, found));
    }
    let (field, default) = match part.children_of(Head::Assign) {
        Some([field, default]) => (field, Some(default)),
        _ => (part, None),
    };
    let name = field.children_of(Head::Typed).map_or(field, |typed| &typed[0]);
    if name.as_name().is_none() {
        return part.clone();
    }
    found(name, default);
    field.clone()
}

pub fn named_tuple(call: &Call) -> Expanded {
    let misused = || call.misused("{name::Type, ...}");
    let list = call.only()?;
    let mut names = Vec::new();
    let mut types = vec![Expr::library("Tuple", call.span)];
    for field in list.children_of(Head::Braces).or(list.children_of(Head::Block)).ok_or_else(misused)? {
        let (name, ty) = match field.children_of(Head::Typed) {
            Some([name, ty]) => (name, ty.clone()),
            _ => (field, Expr::library("Any", field.span)),
        };
        name.as_name().ok_or_else(misused)?;
        names.push(symbol_of(name));
        types.push(ty);
    }
    let holes = [("names", &call.node(Head::Tuple, names)), ("types", &call.node(Head::Curly, types))];
    Ok(call.fill("NamedTuple{$names, $types}", &holes))
}
