//! Definitions of the library, whose bodies wait until a program reaches them.

use std::rc::Rc;

use pjuliac_specialise::generic::{Body, Item};

use super::Lowerer;
use super::definition::{Definition, is_definition};
use super::draft::Destination;
use super::program::lower_lazily;
use super::shapes::parts;
use crate::diagnostics::Diagnostic;
use crate::julia::macros;
use crate::julia::syntax::tree::{Expr, Head};

/// Lowers one definition, whose macros are not expanded yet.
pub fn lower_library(definition: Expr) -> Result<Vec<Item>, Diagnostic> {
    let mut body = Expr::node(Head::Block, [], definition.span);
    let expanded = match swap_body(&definition, &mut body) {
        Some(heading) => {
            let heading = expand(&heading)?;
            swap_body(&heading, &mut body).unwrap_or(heading)
        }
        None => expand(&definition)?,
    };
    lower_lazily(&expanded)
}

fn expand(code: &Expr) -> Result<Expr, Diagnostic> {
    macros::expand(code, &macros::Context::LIBRARY)
}

/// If this is a function, perhaps under macros, gives it with `body`, which gets the one that it had.
fn swap_body(definition: &Expr, body: &mut Expr) -> Option<Expr> {
    let (head, children) = parts(definition)?;
    let mut children = children.to_vec();
    match (head, &mut children[..]) {
        (Head::MacroCall | Head::Hint, [.., inner]) => *inner = swap_body(inner, body)?,
        (Head::Function | Head::Assign, [_, own]) if is_definition(definition) => std::mem::swap(own, body),
        _ => return None,
    }
    Some(Expr::node(head, children, definition.span))
}

/// Puts off the work on a global method that captures nothing.
pub fn lower_later(definition: Rc<Definition>, arity: usize) -> Box<dyn FnOnce() -> Body> {
    Box::new(move || {
        lower_method(&definition, arity).unwrap_or_else(|error| {
            let what = format!("`{}`, whose definition has a fault: {}", definition.name(), error.message);
            Lowerer::default().top_level(&Expr::unsupported(&what, error.span), Destination::Return).body
        })
    })
}

fn lower_method(definition: &Definition, arity: usize) -> Result<Body, Diagnostic> {
    let body = expand(&definition.body)?;
    let definition = Rc::new(Definition { body, ..definition.clone() });
    let mut lowerer = Lowerer::default();
    let draft = lowerer.method_body(&definition, arity, None);
    let body = lowerer.finish(draft, &[]);
    lowerer.errors.into_iter().next().map_or(Ok(body), Err)
}
