//! From text to the AST: [`token`] lexes, [`layout`] settles what depends on spacing and nesting,
//! and the grammar builds the [`ast`].
//!
//! After a syntax error, the innermost statement that holds it is dropped whole, nested blocks
//! included, and parsing starts again. What is left is balanced, so one mistake gives one error.

pub mod ast;
mod builder;
pub mod dump;
mod hints;
pub mod layout;
mod literal;
mod nesting;
pub mod operators;
pub mod token;
pub mod tree;
mod unexpected;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, clippy::pedantic)]
    grammar,
    "/petit/syntax/grammar.rs"
);

use std::ops::Range;

use lalrpop_util::ParseError;

use crate::diagnostics::{Diagnostic, MAX_SHOWN};
use crate::source::SourceFile;
use builder::Builder;
use layout::{Layout, Lexeme};
use token::Token;

/// Parses a file, or returns all its independent syntax errors.
pub fn parse(source: &SourceFile) -> Result<ast::File, Vec<Diagnostic>> {
    let Layout { mut lexemes, mut invalid, .. } = layout::lay_out(source).map_err(|error| vec![*error])?;
    let mut errors = Vec::new();
    for _ in 0..=MAX_SHOWN {
        let mut builder = Builder::new(source);
        let mut consumed = 0;
        let tokens =
            lexemes.iter().inspect(|_| consumed += 1).map(|at| (at.span.start, at.token, at.span.end));
        let expected = match grammar::FileParser::new().parse(&mut builder, tokens) {
            Ok(items) => {
                errors.extend(builder.errors);
                let file = ast::File { items, exprs: builder.exprs };
                return if errors.is_empty() { Ok(file) } else { Err(errors) };
            }
            Err(
                ParseError::UnrecognizedToken { expected, .. } | ParseError::UnrecognizedEof { expected, .. },
            ) => expected,
            Err(_) => Vec::new(),
        };
        let culprit = consumed - 1;
        if let Some(error) = unexpected::runaway_string(source, &lexemes[..=culprit]) {
            // From here on, code and strings have changed places.
            errors.push(error);
            break;
        }
        let statement = enclosing_statement(&lexemes, culprit);
        let Lexeme { token, span, .. } = lexemes[culprit];
        if token != Token::Invalid {
            errors.push(unexpected::explain(source, &lexemes, statement.start, culprit, &expected));
        } else if errors.is_empty() || source.slice(span) != "end" {
            // After another error, such as a misspelt `function`, a stray `end` is only its echo.
            errors.extend(invalid.remove(&span));
        }
        // The items before this one are done with, so they are not parsed again.
        let ends_item = |lexeme: &Lexeme| lexeme.separates_statements && lexeme.depth == 0;
        let item = lexemes[..statement.start].iter().rposition(ends_item).unwrap_or_default();
        let done = lexemes[item].span.start;
        errors.extend(builder.errors.into_iter().filter(|error| error.span.start < done));
        lexemes.drain(statement);
        lexemes.drain(..item);
    }
    Err(errors)
}

/// Whether a file parses. It is quicker than [`parse`] on one that does not.
pub fn is_valid(source: &SourceFile) -> bool {
    layout::lay_out(source).is_ok_and(|Layout { lexemes, invalid }| {
        let tokens = lexemes.iter().map(|at| (at.span.start, at.token, at.span.end));
        invalid.is_empty() && grammar::FileParser::new().parse(&mut Builder::new(source), tokens).is_ok()
    })
}

/// The lexemes of the innermost statement that holds `culprit`; never empty.
fn enclosing_statement(lexemes: &[Lexeme], culprit: usize) -> Range<usize> {
    let mut depth = lexemes[culprit].depth;
    let ends_statement = |lexeme: &Lexeme, depth| lexeme.separates_statements && lexeme.depth == depth;
    let before = lexemes[..culprit].iter().rposition(|lexeme| {
        depth = depth.min(lexeme.depth);
        ends_statement(lexeme, depth)
    });
    let rest =
        lexemes[culprit..].iter().take_while(|next| next.depth >= depth && !ends_statement(next, depth));
    let (start, end) = (before.map_or(0, |separator| separator + 1), culprit + rest.count());
    start..end.max(start + 1)
}

/// Whether the last token of a text is a written `;`.
pub fn ends_with_semicolon(source: &SourceFile) -> bool {
    let lexemes = layout::lay_out(source).map(|layout| layout.lexemes).unwrap_or_default();
    lexemes.iter().rev().map(|lexeme| source.slice(lexeme.span)).find(|text| !text.is_empty()) == Some(";")
}
