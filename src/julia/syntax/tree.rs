//! The syntax tree. It has the shapes that Julia's `Meta.parse` gives, without line nodes, since
//! macros such as `@show` print it.

use std::rc::Rc;

use pjuliac_specialise::Name;
use pjuliac_specialise::generic::Literal;

use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// A variable or an operator. `end` and `begin` in an index are names too.
    Name(Name),
    /// A name of the library's, which the program cannot shadow. Only macros make these.
    Library(Name),
    /// `:name` is a Symbol literal, as is the field of `a.name`.
    Literal(Literal),
    Node(Head, Rc<[Expr]>),
}

/// Julia's `Expr.head`. A macro's name is its first child, with its `@`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Head {
    Call,
    Parameters,
    Kw,
    MacroCall,
    Do,
    /// `a.b`, and `f.(x)` with a `Tuple` second.
    Dot,
    Ref,
    Curly,
    Where,
    /// `::`, with one child or two.
    Typed,
    /// `<:`, with one child or two.
    Subtype,
    /// `>:`, with one child or two.
    Supertype,
    /// `...`
    Splat,
    /// `'`
    Adjoint,
    /// `->`
    Lambda,
    Assign,
    /// `.=`
    DotAssign,
    /// `+=` and `.+=`, with the operator: `+` and `.+`.
    Update(Name),
    And,
    Or,
    DotAnd,
    DotOr,
    Comparison,
    /// `[a, op, b, op, c, ...]`, applied from the left: the rest of a row of arithmetic too long to nest.
    /// Expanding macros turns it into a block.
    Chain,
    /// An interpolated string.
    String,
    Tuple,
    Vect,
    Vcat,
    Hcat,
    Ncat,
    Row,
    Nrow,
    TypedVcat,
    TypedHcat,
    TypedNcat,
    Braces,
    Comprehension,
    TypedComprehension,
    Generator,
    Filter,
    Flatten,
    Block,
    Toplevel,
    If,
    ElseIf,
    While,
    For,
    Outer,
    Break,
    Continue,
    Return,
    Let,
    Try,
    Local,
    Global,
    Const,
    Function,
    Macro,
    Struct,
    Abstract,
    Primitive,
    Module,
    Using,
    Import,
    /// The `:` of `using A: x`.
    ImportList,
    As,
    Export,
    Public,
    Quote,
    /// `$x` in a quotation.
    Dollar,
    /// What `@isdefined name` becomes.
    IsDefined,
    /// What `@goto name` and `@label name` become.
    Goto,
    Label,
    /// `[name, definition]`: what `@inline`, `@noinline`, `@constprop` and `@nospecialize` on a
    /// definition become. The name has no `@`.
    Hint,
    /// `[text]`: something that pjuliac refuses, named by a string, if the program can reach it.
    Unsupported,
    /// `[text]`: the body of a method of the library's, which is parsed when its macros are expanded.
    Unparsed,
}

impl Expr {
    pub fn name(name: impl Into<Name>, span: Span) -> Expr {
        Expr { kind: Kind::Name(name.into()), span }
    }

    pub fn library(name: &str, span: Span) -> Expr {
        Expr { kind: Kind::Library(Name::new(name)), span }
    }

    pub fn literal(literal: Literal, span: Span) -> Expr {
        Expr { kind: Kind::Literal(literal), span }
    }

    pub fn node(head: Head, children: impl Into<Rc<[Expr]>>, span: Span) -> Expr {
        Expr { kind: Kind::Node(head, children.into()), span }
    }

    pub fn string(text: &str, span: Span) -> Expr {
        Expr::literal(Literal::String(text.as_bytes().into()), span)
    }

    /// Something that pjuliac refuses, if the program can reach it.
    pub fn unsupported(what: &str, span: Span) -> Expr {
        Expr::node(Head::Unsupported, [Expr::string(what, span)], span)
    }

    pub fn head(&self) -> Option<Head> {
        match self.kind {
            Kind::Node(head, _) => Some(head),
            _ => None,
        }
    }

    pub fn as_symbol(&self) -> Option<Name> {
        match self.kind {
            Kind::Literal(Literal::Symbol(name)) => Some(name),
            _ => None,
        }
    }

    pub fn is_number(&self) -> bool {
        use Literal::{Float, Float32, Int, Unsigned};
        match &self.kind {
            Kind::Literal(literal) => matches!(literal, Int(_) | Unsigned { .. } | Float(_) | Float32(_)),
            // The macro that reads a wide number has no text of its own.
            Kind::Node(Head::MacroCall, parts) => parts.len() == 2 && parts[0].span == self.span,
            _ => false,
        }
    }

    /// Whether it is written as a string, with or without interpolation.
    pub fn is_string(&self) -> bool {
        matches!(self.kind, Kind::Literal(Literal::String(_)) | Kind::Node(Head::String, _))
    }

    /// Whether it is a call, perhaps with a result type and `where` clauses.
    pub fn is_signature(&self) -> bool {
        match &self.kind {
            Kind::Node(Head::Call, _) => true,
            Kind::Node(Head::Where | Head::Typed, parts) => parts.len() > 1 && parts[0].is_signature(),
            _ => false,
        }
    }

    /// Whether, after a docstring, it only names what is documented.
    pub fn is_only_mentioned(&self) -> bool {
        match &self.kind {
            Kind::Node(Head::Dot | Head::Tuple | Head::Quote | Head::Curly, _) | Kind::Name(_) => true,
            Kind::Node(Head::MacroCall, parts) => parts.len() == 1,
            _ => self.is_signature(),
        }
    }

    /// `@name`, for the first child of a macro call, whatever module it is taken from.
    pub fn macro_name(&self) -> Option<&'static str> {
        let qualified = || self.children_of(Head::Dot)?.last()?.as_symbol();
        self.as_name().or_else(qualified).map(Name::as_str)
    }

    pub fn as_name(&self) -> Option<Name> {
        match self.kind {
            Kind::Name(name) => Some(name),
            _ => None,
        }
    }

    /// The children of a node with this head.
    pub fn children_of(&self, wanted: Head) -> Option<&[Expr]> {
        match &self.kind {
            Kind::Node(head, children) if *head == wanted => Some(children),
            _ => None,
        }
    }
}

/// The text of a string literal.
pub fn literal_text(expr: &Expr) -> Option<&[u8]> {
    match &expr.kind {
        Kind::Literal(Literal::String(text)) => Some(text),
        _ => None,
    }
}
