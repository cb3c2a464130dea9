//! Petit marks: what Petit Julia accepts, and Julia must fail on.

use std::path::Path;

use crate::julia;
use crate::petit::check::typed::{BinaryOp, Builtin, ExprKind, Place, Program};
use crate::petit::packages::Units;
use crate::petit::syntax::ast;
use crate::source::{SourceFile, SourceMap};

/// The built-in functions that Julia lacks.
pub const OWN_BUILTINS: [Builtin; 9] = [
    Builtin::Int,
    Builtin::Char,
    Builtin::NewArray,
    Builtin::ArrayLength,
    Builtin::InputInt,
    Builtin::InputString,
    Builtin::InputEof,
    Builtin::Delay,
    Builtin::Timestamp,
];

pub fn has_mark(program: &Program, units: &Units, sources: &SourceMap) -> bool {
    let file = &sources.files()[0];
    let syntax = &units.units[units.main].syntax;
    program.exprs.values().any(|expr| is_mark(&expr.kind, program))
        || syntax.exprs.values().any(|expr| names_a_package(&expr.kind))
        || syntax
            .items
            .iter()
            .any(|item| matches!(item, ast::Item::Include(include) if !is_beside(file, &include.path)))
        || julia::syntax::parse(&file.text, file.start).is_err()
}

/// Whether Julia's `include` would find the file.
pub fn is_beside(includer: &SourceFile, path: &str) -> bool {
    Path::new(&includer.name).with_file_name(path).is_file()
}

fn is_mark(expr: &ExprKind, program: &Program) -> bool {
    match expr {
        ExprKind::DoWhile(_) | ExprKind::Assert(_) => true,
        ExprKind::Builtin(builtin, _) => OWN_BUILTINS.contains(builtin),
        ExprKind::Binary(_, links) => links.iter().any(|link| link.op == BinaryOp::Concat),
        ExprKind::Read(Place::Index(_, index))
        | ExprKind::Assign(Place::Index(_, index), _)
        | ExprKind::Update(Place::Index(_, index), ..) => {
            matches!(program.exprs[*index].kind, ExprKind::Int(..=0))
        }
        _ => false,
    }
}

fn names_a_package(expr: &ast::ExprKind) -> bool {
    match expr {
        ast::ExprKind::Variable(path) => !path.packages.is_empty(),
        ast::ExprKind::Field(_, path) | ast::ExprKind::Call(path, _) => !path.packages.is_empty(),
        _ => false,
    }
}
