//! Finds the file that an `include` names, when its path is known before the program runs.

use std::path::{Path, PathBuf};

use pjuliac_specialise::generic::Literal;

use super::shapes::{as_member, is_named, parts};
use crate::julia::syntax::tree::{Expr, Head, Kind};

/// The path in `include(path)`, if it is constant.
pub fn included_path(expr: &Expr) -> Option<String> {
    match expr.children_of(Head::Call)? {
        [callee, path] if is_named(callee, "include") => constant_text(path),
        _ => None,
    }
}

/// `@__DIR__` and `@__FILE__` are strings by now.
fn constant_text(expr: &Expr) -> Option<String> {
    let texts = |parts: &[Expr]| parts.iter().map(constant_text).collect::<Option<Vec<_>>>();
    let (callee, arguments) = match (&expr.kind, parts(expr)) {
        (Kind::Literal(Literal::String(bytes)), _) => return String::from_utf8(bytes.to_vec()).ok(),
        (_, Some((Head::String, parts))) => return Some(texts(parts)?.concat()),
        (_, Some((Head::Call, [callee, arguments @ ..]))) => (callee, texts(arguments)?),
        _ => return None,
    };
    let function = match as_member(callee) {
        Some((module, function)) if is_named(module, "Base") => function,
        _ => callee.as_name()?,
    };
    let path = match (function.as_str(), &arguments[..]) {
        ("*" | "string", _) => return Some(arguments.concat()),
        ("joinpath" | "normpath", _) => arguments.iter().collect::<PathBuf>(),
        ("abspath", [first, ..]) if first.starts_with('/') => arguments.iter().collect(),
        ("dirname", [path]) => Path::new(path.rsplit_once('/').map_or("", |(folder, _)| folder)).to_owned(),
        _ => return None,
    };
    path.into_os_string().into_string().ok()
}
