//! The abstract syntax tree of one file.
//!
//! Expressions live in an arena, and operator chains are flat, so neither walking nor dropping a
//! tree recurses along a long sum. A name is its span: the text is in the source map.

use cranelift_entity::{PrimaryMap, entity_impl};

use super::operators::{BinaryOp, CompareOp, LogicalOp, UnaryOp};
use crate::source::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ExprId(u32);
entity_impl!(ExprId, "expr");

pub type Name = Span;

#[derive(Debug)]
pub struct File {
    pub items: Vec<Item>,
    pub exprs: PrimaryMap<ExprId, Expr>,
}

#[derive(Debug)]
pub enum Item {
    Include(Include),
    Struct(Box<Struct>),
    Function(Box<Function>),
    Statement(ExprId),
}

#[derive(Debug)]
pub struct Include {
    pub path: String,
    /// The string literal.
    pub span: Span,
}

#[derive(Debug)]
pub struct Struct {
    pub doc: Option<String>,
    pub mutable: bool,
    pub name: Name,
    pub fields: Vec<Parameter>,
}

#[derive(Debug)]
pub struct Function {
    pub doc: Option<String>,
    pub name: Name,
    pub parameters: Vec<Parameter>,
    pub result: Option<Path>,
    /// From the name to the result type.
    pub header: Span,
    pub body: ExprId,
}

/// A parameter or a field.
#[derive(Debug)]
pub struct Parameter {
    pub name: Name,
    pub annotation: Option<Path>,
}

/// `a::b::name`.
#[derive(Debug)]
pub struct Path {
    pub packages: Vec<Name>,
    pub name: Name,
}

impl Path {
    pub fn span(&self) -> Span {
        self.packages.first().unwrap_or(&self.name).to(self.name)
    }
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum ExprKind {
    Int(i64),
    Float(f64),
    Bool(bool),
    Char(char),
    String(String),
    /// The texts and expressions of a string with `$`.
    Interpolation(Vec<ExprId>),
    Array(Vec<ExprId>),
    Variable(Path),
    Field(ExprId, Box<Path>),
    Index(ExprId, ExprId),
    /// The target is a variable, a field or an index. `x += e` carries its operator.
    Assign(ExprId, Option<BinaryOp>, ExprId),
    Call(Box<Path>, Vec<ExprId>),
    Unary(UnaryOp, ExprId),
    /// Applied from left to right.
    Binary(ExprId, Vec<(BinaryOp, ExprId)>),
    Compare(ExprId, Vec<(CompareOp, ExprId)>),
    Logical(LogicalOp, Vec<ExprId>),
    /// A body, or anything in parentheses.
    Block(Vec<ExprId>),
    /// Conditions with their bodies, then the `else`.
    If(Vec<(ExprId, ExprId)>, Option<ExprId>),
    While(ExprId, ExprId),
    DoWhile(ExprId),
    For {
        variable: Name,
        first: ExprId,
        last: ExprId,
        body: ExprId,
    },
    Return(Option<ExprId>),
    Assert(ExprId),
}

impl ExprKind {
    /// Visits the direct subexpressions in source order.
    pub fn for_each_child(&self, mut visit: impl FnMut(ExprId)) {
        use ExprKind::*;
        match *self {
            Int(_) | Float(_) | Bool(_) | Char(_) | String(_) | Variable(_) | Return(None) => {}
            Field(only, _) | Unary(_, only) | DoWhile(only) | Return(Some(only)) | Assert(only) => {
                visit(only)
            }
            Index(left, right) | Assign(left, _, right) | While(left, right) => {
                [left, right].into_iter().for_each(visit)
            }
            For { first, last, body, .. } => [first, last, body].into_iter().for_each(visit),
            Interpolation(ref all)
            | Array(ref all)
            | Call(_, ref all)
            | Logical(_, ref all)
            | Block(ref all) => {
                all.iter().copied().for_each(visit);
            }
            Binary(first, ref rest) => {
                [first].into_iter().chain(rest.iter().map(|link| link.1)).for_each(visit)
            }
            Compare(first, ref rest) => {
                [first].into_iter().chain(rest.iter().map(|link| link.1)).for_each(visit)
            }
            If(ref arms, otherwise) => {
                arms.iter().flat_map(|arm| [arm.0, arm.1]).chain(otherwise).for_each(visit)
            }
        }
    }

    /// The body of a loop, which is a scope of its own.
    pub fn loop_body(&self) -> Option<ExprId> {
        match *self {
            Self::While(_, body) | Self::DoWhile(body) | Self::For { body, .. } => Some(body),
            _ => None,
        }
    }
}
