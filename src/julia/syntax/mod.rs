//! From Julia text to its tree: a lexer that runs one token ahead of a recursive-descent parser.
//!
//! Julia's grammar depends on spaces and on the brackets around a token, so no generator can carry it.
//! The parser stops at the first error. It assumes `\n` line ends, as a `SourceMap` gives.

mod arrays;
mod blocks;
mod brackets;
mod characters;
mod definitions;
mod errors;
mod expressions;
mod imports;
mod lexer;
mod numbers;
pub mod operators;
mod parser;
mod postfix;
mod primary;
mod sexpr;
mod strings;
#[cfg(test)]
mod tests;
mod token;
pub mod tree;

pub use characters::{is_identifier, is_printable, normalised};
pub use strings::unescape;
pub use tree::literal_text;

use crate::diagnostics::Diagnostic;
use tree::{Expr, Head};

/// The statements of a text whose first byte has the offset `start`. `a; b` gives two.
pub fn parse(text: &str, start: u32) -> Result<Vec<Expr>, Diagnostic> {
    parser::Parser::new(text, start).file().map_err(|error| *error)
}

/// As [`parse`], for a text that is one definition. If that is a method, its body is left [`Head::Unparsed`].
pub fn parse_heading(text: &str, start: u32) -> Result<Vec<Expr>, Diagnostic> {
    let mut parser = parser::Parser::new(text, start);
    parser.mode.skips_body = true;
    parser.file().map_err(|error| *error)
}

/// The block that an [`Head::Unparsed`] node stands for.
pub fn parse_body(unparsed: &Expr) -> Result<Expr, Diagnostic> {
    let text =
        unparsed.children_of(Head::Unparsed).and_then(|text| literal_text(&text[0])).unwrap_or_default();
    let mut parser =
        parser::Parser::new(str::from_utf8(text).expect("it is a part of a text"), unparsed.span.start);
    Ok(Expr::node(Head::Block, parser.body().map_err(|error| *error)?, unparsed.span))
}

/// All the text before the first token.
pub fn opening_comments(text: &str) -> &str {
    &text[..lexer::lex(text, 0).start]
}

/// Whether a text has no error but that more must follow.
pub fn is_unfinished(text: &str) -> bool {
    let Err(error) = parse(text, 0) else { return false };
    // An error that comes of reaching the end gives way to that of an invalid character there.
    errors::ENDLESS.contains(&&*error.message) || parse(&format!("{text}\n\u{1}"), 0).err() != Some(error)
}

pub fn is_keyword(word: &str) -> bool {
    matches!(lexer::lex(word, 0).token, token::Token::Keyword(_))
}
