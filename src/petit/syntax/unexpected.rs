//! Words the error for a token that the grammar cannot accept: what was found, what was expected.

use super::hints::Mistake;
use super::layout::Lexeme;
use super::token::Token;
use crate::diagnostics::{Diagnostic, alternatives};
use crate::source::SourceFile;

/// A string that spans lines and ends right against the refused token most likely lost its closing
/// quote, and took the opening one of the next string.
pub fn runaway_string(source: &SourceFile, up_to_culprit: &[Lexeme]) -> Option<Diagnostic> {
    let [inside @ .., close, culprit] = up_to_culprit else { return None };
    if close.token != Token::CloseQuote || culprit.token == Token::Semicolon {
        return None;
    }
    let open = inside.iter().rfind(|lexeme| lexeme.depth == close.depth)?;
    source.slice(open.span.to(close.span)).contains('\n').then(|| {
        Diagnostic::error(open.span, "this string seems to lack its closing quote")
            .label(close.span, "it ends only here")
            .hint("end it with `\"`")
    })
}

/// `statement` and `culprit` index `lexemes`. `expected` lists the grammar's terminals, each in
/// double quotes.
pub fn explain(
    source: &SourceFile,
    lexemes: &[Lexeme],
    statement: usize,
    culprit: usize,
    expected: &[String],
) -> Diagnostic {
    let Lexeme { token, span, depth, .. } = lexemes[culprit];
    let found = match token {
        Token::Semicolon if source.slice(span) != ";" => "the end of the line".to_owned(),
        Token::Quote => "a string".to_owned(),
        Token::Docstring => "a docstring".to_owned(),
        Token::OpenParen if expected.iter().any(|terminal| terminal == "\"call(\"") => {
            "`(` after a space".to_owned()
        }
        Token::Juxtapose => "a product".to_owned(),
        _ => format!("`{}`", source.slice(span)),
    };
    let opener = lexemes[..culprit].iter().rfind(|earlier| earlier.depth < depth);
    let bracket = opener.filter(|opener| matches!(source.slice(opener.span), "(" | "["));
    let opener = opener.map(|opener| opener.token);
    let mistake = Mistake { source, lexemes: &lexemes[statement..], culprit: culprit - statement, opener };
    let error = Diagnostic::error(span, format!("expected {}, found {found}", summarise(expected)))
        .maybe_hint(mistake.hint());
    match bracket {
        Some(bracket) if token == Token::Semicolon => error.label(bracket.span, "this is still open"),
        _ => error,
    }
}

/// Some forty terminals can start or continue an expression; a programmer thinks of them as one.
fn summarise(expected: &[String]) -> String {
    let accepts = |terminal: &str| expected.iter().any(|quoted| quoted.trim_matches('"') == terminal);
    let (operand, operator) = (accepts("integer"), accepts("+"));
    let choices = [
        (operand, "an expression"),
        (operator, "an operator"),
        (!operand && accepts("name"), "a name"),
        (!operator && accepts("call("), "`(`"),
        (!operator && accepts("="), "`=`"),
        (!operand && accepts("function"), "`function`"),
        (!operand && accepts("struct"), "`struct`"),
        (accepts(":"), "`:`"),
        (accepts(","), "`,`"),
        (accepts(")"), "`)`"),
        (accepts("]"), "`]`"),
        (!operand && accepts(";") && !accepts(")"), "the end of the line"),
    ];
    let chosen: Vec<&str> =
        choices.into_iter().filter_map(|(applies, words)| applies.then_some(words)).collect();
    if chosen.is_empty() { "`end`".to_owned() } else { alternatives(&chosen) }
}
