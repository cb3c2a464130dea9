//! A call of a macro, and the ways to build its expansion.

use std::path::{Component, PathBuf};
use std::rc::Rc;

use pjuliac_specialise::Name;
use pjuliac_specialise::generic::Literal;

use super::{Context, Expanded};
use crate::diagnostics::Diagnostic;
use crate::julia::syntax::parse;
use crate::julia::syntax::tree::{Expr, Head, Kind};
use crate::source::Span;

pub struct Call<'a> {
    /// With its `@`.
    pub name: &'a str,
    pub args: &'a [Expr],
    pub span: Span,
    pub context: &'a Context<'a>,
}

impl Call<'_> {
    /// The error for arguments that are not as `usage` shows.
    pub fn misused(&self, usage: &str) -> Diagnostic {
        let error = Diagnostic::error(self.span, format!("`{}` does not take these arguments", self.name));
        error.hint(format!("write `{} {usage}`", self.name))
    }

    pub fn only(&self) -> Expanded<&Expr> {
        match self.args {
            [only] => Ok(only),
            _ => Err(self.misused("expression")),
        }
    }

    /// The expression that follows any options.
    pub fn last(&self) -> Expanded {
        self.args.last().cloned().ok_or_else(|| self.misused("expression"))
    }

    /// A variable that only this expansion can name.
    pub fn temporary(&self, name: &str) -> Expr {
        Expr::name(format!("#{}_{name}", self.span.start).as_str(), self.span)
    }

    pub fn node(&self, head: Head, children: impl Into<Rc<[Expr]>>) -> Expr {
        Expr::node(head, children, self.span)
    }

    pub fn literal(&self, literal: Literal) -> Expr {
        Expr::literal(literal, self.span)
    }

    pub fn string(&self, text: &str) -> Expr {
        Expr::string(text, self.span)
    }

    pub fn library(&self, function: &str, args: impl IntoIterator<Item = Expr>) -> Expr {
        library_call(function, args, self.span)
    }

    /// An expression's text, as Julia prints its tree.
    pub fn text_of(&self, expr: &Expr) -> String {
        super::show::text_of(expr, self.context)
    }

    /// The code that a text spells, with each `$hole` filled. A name that starts with `_` is a
    /// temporary, and any other is the library's.
    pub fn fill(&self, template: &str, holes: &[(&str, &Expr)]) -> Expr {
        let statements = parse(template, 0).expect("templates are valid Julia");
        self.filled(&statements[0], holes)
    }

    fn filled(&self, template: &Expr, holes: &[(&str, &Expr)]) -> Expr {
        match &template.kind {
            Kind::Name(name) => match name.as_str().strip_prefix('_') {
                Some(temporary) => self.temporary(temporary),
                None => Expr::library(name.as_str(), self.span),
            },
            Kind::Node(Head::Dollar, hole) => {
                let filling =
                    holes.iter().find(|(name, _)| hole[0].as_name().map(Name::as_str) == Some(name));
                filling.expect("each hole has its filling").1.clone()
            }
            Kind::Node(head, children) => {
                self.node(*head, children.iter().map(|child| self.filled(child, holes)).collect::<Rc<_>>())
            }
            kind => Expr { kind: kind.clone(), span: self.span },
        }
    }
}

pub fn library_call(function: &str, args: impl IntoIterator<Item = Expr>, span: Span) -> Expr {
    Expr::node(Head::Call, [Expr::library(function, span)].into_iter().chain(args).collect::<Rc<_>>(), span)
}

/// The expression with each child rewritten.
pub fn map_children(expr: &Expr, rewrite: impl FnMut(&Expr) -> Expr) -> Expr {
    match &expr.kind {
        Kind::Node(head, children) => {
            Expr::node(*head, children.iter().map(rewrite).collect::<Rc<_>>(), expr.span)
        }
        _ => expr.clone(),
    }
}

/// The name and the value of `name = value`.
pub fn option(argument: &Expr) -> Option<(&'static str, &Expr)> {
    let [name, value] = argument.children_of(Head::Assign).or(argument.children_of(Head::Kw))? else {
        return None;
    };
    Some((name.as_name()?.as_str(), value))
}

impl Context<'_> {
    /// The file's absolute path, without `.` and `..`.
    pub(super) fn path(&self) -> PathBuf {
        let mut path = PathBuf::new();
        for component in std::path::absolute(self.file).unwrap_or_default().components() {
            match component {
                Component::ParentDir => _ = path.pop(),
                other => path.push(other),
            }
        }
        path
    }

    /// `path:line`.
    pub(super) fn place_of(&self, span: Span) -> String {
        format!("{}:{}", self.path().display(), (self.line_of)(span.start))
    }
}
