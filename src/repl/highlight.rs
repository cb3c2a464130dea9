//! Colours for the text being typed, which is usually unfinished and often wrong.

use logos::Logos;

use super::entries::{self, Command};
use crate::petit::syntax::token::{KEYWORDS, Token};

pub const RED: &str = "31";
pub const GREEN: &str = "32";
pub const BLUE: &str = "34";
pub const MAGENTA: &str = "35";
const CYAN: &str = "36";
const GREY: &str = "90";
pub const BOLD_GREEN: &str = "1;32";

pub fn paint(colour: &str, text: &str) -> String {
    format!("\x1b[{colour}m{text}\x1b[0m")
}

/// The same text, with escape sequences added.
pub fn highlight(text: &str) -> String {
    let highlight_code = |code| highlight_code(code, |word| KEYWORDS.contains(&word));
    let Some((info, _)) = entries::command(text) else { return highlight_code(text) };
    let (word, rest) = text.split_at(text.len() - text.trim_start().len() + info.word.len());
    paint(RED, word) + &if info.command == Command::Time { highlight_code(rest) } else { rest.into() }
}

/// The two languages have much the same tokens, but for their keywords.
pub fn highlight_code(text: &str, is_keyword: fn(&str) -> bool) -> String {
    let mut coloured = String::new();
    let mut done = 0;
    let mut lexer = Token::lexer(text);
    while let Some(token) = lexer.next() {
        if token == Ok(Token::Quote) {
            lexer.bump(string_length(lexer.remainder()));
        }
        let colour = match token {
            Ok(Token::Integer | Token::Float | Token::True | Token::False) => CYAN,
            Ok(Token::Quote | Token::Char | Token::Docstring) => GREEN,
            Ok(Token::Comment) => GREY,
            Ok(Token::Name) if lexer.remainder().starts_with('(') => BLUE,
            Ok(_) if is_keyword(lexer.slice()) => MAGENTA,
            _ => continue,
        };
        coloured += &text[done..lexer.span().start];
        coloured += &paint(colour, lexer.slice());
        done = lexer.span().end;
    }
    coloured + &text[done..]
}

/// The bytes up to and including the closing quote, or all of them if there is none yet.
fn string_length(rest: &str) -> usize {
    let mut is_escaped = false;
    let closes = |character| {
        let closes = character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        closes
    };
    rest.find(closes).map_or(rest.len(), |at| at + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_leave_the_text_as_it_is() {
        let marked = |text| highlight(text).replace("\x1b[0m", ">").replace("\x1b[", "<");
        assert_eq!(
            marked(r#"if f("é\" end") 12 # if"#),
            r#"<35mif> <34mf>(<32m"é\" end">) <36m12> <90m# if>"#
        );
        assert_eq!(marked("#time § \"open"), "<31m#time> § <32m\"open>");
    }
}
