//! Tells a faulty Petit Julia program from a Julia one, by the words that only Petit Julia has.
//!
//! A Julia program may give these words its own meanings, so one counts only where Julia would lack it.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::marks::{OWN_BUILTINS, is_beside};
use crate::julia::syntax::tree::{Expr, Head, Kind};
use crate::julia::syntax::{literal_text, parse};
use crate::petit::stdlib;
use crate::petit::syntax::layout::{Lexeme, lay_out};
use crate::petit::syntax::token::Token;
use crate::source::SourceFile;

pub fn uses_petit_words(file: &SourceFile) -> bool {
    match parse(&file.text, file.start) {
        Ok(statements) => {
            let mut uses = Uses::default();
            for statement in &statements {
                uses.visit(statement);
            }
            uses.has_petit_word(file)
        }
        Err(_) => lay_out(file).is_ok_and(|layout| has_petit_token(&layout.lexemes, file)),
    }
}

fn is_own_function(name: &str) -> bool {
    name == "assert" || OWN_BUILTINS.iter().any(|builtin| builtin.name() == name)
}

/// For a text that is not Julia either.
fn has_petit_token(lexemes: &[Lexeme], file: &SourceFile) -> bool {
    let touches = |left: &Lexeme, right: &Lexeme| left.span.end == right.span.start;
    let mut before = None;
    lexemes.windows(2).any(|pair| {
        let [this, next] = pair else { return false };
        let previous = before.replace(this).map(|lexeme| lexeme.token);
        match this.token {
            Token::DoWhile => true,
            Token::Assert => previous != Some(Token::At),
            Token::At => !touches(this, next) || matches!(next.token, Token::Quote | Token::OpenBracket),
            Token::Text => {
                stdlib::source(file.slice(this.span)).is_some() && !is_beside(file, file.slice(this.span))
            }
            Token::Name if next.token == Token::OpenCall => {
                previous != Some(Token::Function) && is_own_function(file.slice(this.span))
            }
            _ => false,
        }
    })
}

/// What a Julia tree does with names that may be Petit Julia's.
#[derive(Default)]
struct Uses {
    called: FxHashSet<&'static str>,
    /// Defined, assigned, or named in any other way than by a call.
    mentioned: FxHashSet<&'static str>,
    /// Each `a` of `a::b`.
    qualifiers: FxHashSet<&'static str>,
    includes: Vec<String>,
}

impl Uses {
    fn visit(&mut self, expr: &Expr) {
        let name_of = |expr: &Expr| expr.as_name().map(|name| name.as_str());
        let Kind::Node(head, children) = &expr.kind else {
            return self.mentioned.extend(name_of(expr).filter(|name| is_own_function(name)));
        };
        let mut rest = &children[..];
        match (head, rest) {
            (Head::Function | Head::Assign, [signature, ..]) if signature.is_signature() => {
                self.mention_callee(signature)
            }
            (Head::Call, [callee, args @ ..]) if callee.as_name().is_some() => {
                self.called.extend(name_of(callee).filter(|name| is_own_function(name)));
                if name_of(callee) == Some("include") {
                    let path = args.first().and_then(literal_text).unwrap_or_default();
                    self.includes.push(String::from_utf8_lossy(path).into_owned());
                }
                rest = args;
            }
            (Head::Typed, [qualifier, member]) if member.head() == Some(Head::Call) => {
                self.qualifiers.extend(name_of(qualifier));
            }
            _ => {}
        }
        for child in rest {
            self.visit(child);
        }
    }

    fn mention_callee(&mut self, signature: &Expr) {
        match &signature.kind {
            Kind::Node(_, children) => children.iter().take(1).for_each(|first| self.mention_callee(first)),
            _ => self.visit(signature),
        }
    }

    fn has_petit_word(&self, file: &SourceFile) -> bool {
        let is_package = |path: &String| {
            let stem = Path::new(path).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
            self.qualifiers.contains(stem) || (stdlib::source(path).is_some() && !is_beside(file, path))
        };
        // An included file could define any name.
        self.includes.iter().any(is_package)
            || (self.includes.is_empty() && !self.called.is_subset(&self.mentioned))
    }
}
