//! Writes a tree as an s-expression, with Julia's names for the heads.

use std::fmt;

use pjuliac_specialise::generic::Literal;

use super::tree::{Expr, Head, Kind};

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.kind {
            Kind::Name(name) => write!(f, "{name}"),
            Kind::Library(name) => write!(f, "Base.{name}"),
            Kind::Literal(literal) => write_literal(f, literal),
            Kind::Node(head, children) => {
                write!(f, "({head}")?;
                for child in children.iter() {
                    write!(f, " {child}")?;
                }
                write!(f, ")")
            }
        }
    }
}

fn write_literal(f: &mut fmt::Formatter, literal: &Literal) -> fmt::Result {
    match literal {
        Literal::Nothing => write!(f, "nothing"),
        Literal::Bool(value) => write!(f, "{value}"),
        Literal::Int(value) => write!(f, "{value}"),
        Literal::Unsigned { bits, value } => write!(f, "0x{value:00$x}", usize::from(bits / 4)),
        Literal::Float(value) => write!(f, "{value:e}"),
        Literal::Float32(value) => write!(f, "{value:e}f"),
        Literal::Char(bytes) => write!(f, "'{bytes:08x}'"),
        Literal::String(bytes) => write!(f, "\"{}\"", bytes.escape_ascii()),
        Literal::Symbol(name) => write!(f, ":{name}"),
        Literal::Module => write!(f, "@__MODULE__"),
    }
}

impl fmt::Display for Head {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Head::Update(operator) => return write!(f, "{operator}="),
            Head::Dot => ".",
            Head::Typed => "::",
            Head::Subtype => "<:",
            Head::Supertype => ">:",
            Head::Splat => "...",
            Head::Adjoint => "'",
            Head::Lambda => "->",
            Head::Assign => "=",
            Head::DotAssign => ".=",
            Head::And => "&&",
            Head::Or => "||",
            Head::DotAnd => ".&&",
            Head::DotOr => ".||",
            Head::ImportList => ":",
            Head::Dollar => "$",
            Head::TypedVcat => "typed_vcat",
            Head::TypedHcat => "typed_hcat",
            Head::TypedNcat => "typed_ncat",
            Head::TypedComprehension => "typed_comprehension",
            word => return f.write_str(&format!("{word:?}").to_lowercase()),
        })
    }
}
