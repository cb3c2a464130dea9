//! The wording of syntax errors, and guesses at their causes. Nothing here runs on a valid text.

use super::lexer::lex;
use super::parser::Parser;
use super::token::{Keyword, Lexeme, Token};
use crate::diagnostics::Diagnostic;

const ENDLESS_COMMENT: &str = "this comment is never closed";
const ENDLESS_STRING: &str = "this string is never closed";
/// The errors that come of reaching the end of the text inside a token.
pub const ENDLESS: [&str; 2] = [ENDLESS_COMMENT, ENDLESS_STRING];

impl Parser<'_> {
    pub fn error_at(&self, lexeme: Lexeme, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.span_of(lexeme), message)
    }

    /// The error for a next token that is not what the grammar needs.
    pub fn expected(&self, wanted: &str) -> Diagnostic {
        let after_previous = self.span(self.previous_end, self.previous_end);
        let (span, found) = match self.peek() {
            Token::Invalid => return self.invalid_token(),
            Token::Newline => (after_previous, "the end of the line".to_owned()),
            Token::EndOfFile => (after_previous, "the end of the file".to_owned()),
            Token::Quote => (self.span_of(self.next), "a string".to_owned()),
            _ => (self.span_of(self.next), format!("`{}`", self.spelling(self.next))),
        };
        let hint = match self.spelling(self.next) {
            "//" => Some("a comment starts with `#`"),
            "{" => Some("a block needs no braces, and closes with `end`"),
            "and" => Some("write `&&`"),
            "or" => Some("write `||`"),
            _ if self.text[..self.previous_end].ends_with("++") => Some("to add one, write `+= 1`"),
            _ => None,
        };
        Diagnostic::error(span, format!("expected {wanted}, found {found}")).maybe_hint(hint)
    }

    fn invalid_token(&self) -> Diagnostic {
        let text = self.spelling(self.next);
        let first = text.chars().next().unwrap_or_default();
        let (message, hint) = match first {
            '#' => (ENDLESS_COMMENT.to_owned(), "every `#=` needs its own `=#`"),
            '*' => ("`**` is not an operator".to_owned(), "a power is written `x^y`"),
            '-' => ("`--` is not an operator".to_owned(), "to subtract one, write `-= 1`"),
            '0'..='9' => {
                (format!("the `.` of `{text}` could belong to what follows"), "add a `0` or a space")
            }
            _ => {
                let hint = match first {
                    '“' | '”' | '„' => "write a straight quote, `\"`",
                    '‘' | '’' => "write a straight quote, `'`",
                    '–' | '—' => "write the minus sign `-`",
                    '\u{200b}'..='\u{200f}' | '\u{2060}' => "it is invisible: delete it",
                    _ => "it can only stand in a string or a comment",
                };
                (format!("unexpected character `{}` (U+{:04X})", first.escape_debug(), first as u32), hint)
            }
        };
        self.error_at(self.next, message).hint(hint)
    }

    /// The error for more text after the statement that began with `first`.
    pub fn unfinished_statement(&self, first: Lexeme) -> Diagnostic {
        let hint = match self.spelling(first) {
            "elif" | "elsif" => Some("write `elseif`"),
            "def" | "fn" | "func" => Some("a definition starts with `function`"),
            "then" => Some("a condition needs no `then`"),
            "not" => Some("write `!`"),
            _ if first.token == Token::Name
                && first.end == self.previous_end
                && self.next.token == Token::Quote =>
            {
                Some("a call needs parentheses around its arguments")
            }
            _ => None,
        };
        self.expected("an operator or the end of the statement").maybe_hint(hint)
    }

    pub fn space_before_postfix(&self) -> Diagnostic {
        let message = format!("a space is not allowed before this `{}`", self.spelling(self.next));
        let hint = match self.next.token {
            Token::OpenBrace => "a block needs no braces, and closes with `end`",
            _ if self.mode.joins_lines => "remove the space, or add the missing comma",
            _ => "remove the space",
        };
        self.error_at(self.next, message).hint(hint)
    }

    pub fn closes_nothing(&self) -> Diagnostic {
        let word = self.spelling(self.next);
        let message = match self.next.token {
            Token::Keyword(Keyword::Else | Keyword::Elseif) => format!("this `{word}` belongs to no `if`"),
            Token::Keyword(Keyword::Catch | Keyword::Finally) => format!("this `{word}` belongs to no `try`"),
            _ => format!("this `{word}` closes nothing"),
        };
        self.error_at(self.next, message)
    }

    pub fn unclosed_string(&self, opener: Lexeme) -> Diagnostic {
        let quotes = self.spelling(opener);
        self.error_at(opener, ENDLESS_STRING).hint(format!("end it with `{quotes}`"))
    }

    pub fn unclosed_bracket(&self, opener: Lexeme) -> Diagnostic {
        let closer = match opener.token {
            Token::OpenParen => ')',
            Token::OpenBracket => ']',
            _ => '}',
        };
        let token = self.next.token;
        let bracket = self.spelling(opener);
        let is_abandoned = token.ends_block() || token.closes_bracket() || self.has_left(opener);
        if token == Token::Invalid || !is_abandoned {
            let wanted = if token == Token::Comma {
                format!("`;` or `{closer}`")
            } else {
                format!("`,` or `{closer}`")
            };
            return self.expected(&wanted).label(self.span_of(opener), format!("inside this `{bracket}`"));
        }
        let error = self.error_at(opener, format!("this `{bracket}` is never closed"));
        self.still_open(error.hint(format!("add the missing `{closer}`")))
    }

    /// Blames an open bracket for an error that is found on a line which seems to be outside it.
    pub fn within(&self, opener: Lexeme, error: Diagnostic) -> Diagnostic {
        if !error.labels.is_empty()
            || !self.text[opener.start..self.next.start.max(opener.start)].contains('\n')
        {
            return error;
        }
        let what = if opener.token == Token::Quote {
            "string".to_owned()
        } else {
            format!("`{}`", self.spelling(opener))
        };
        error.label(self.span_of(opener), format!("inside this {what}"))
    }

    /// Whether the next lexeme starts a line that is indented no further than that of `opener`.
    fn has_left(&self, opener: Lexeme) -> bool {
        self.starts_line(self.next.start)
            && self.indentation(self.next.start) <= self.indentation(opener.start)
    }

    pub fn unclosed_block(&self, keyword: Lexeme) -> Diagnostic {
        if !self.next.token.ends_block() && !self.next.token.closes_bracket() {
            return self.expected("`end`");
        }
        // An inner block whose `end` is indented less than its keyword took that `end` from an outer one.
        let thief = self.closed_blocks.iter().find(|&&(start, end)| {
            start > keyword.start && self.starts_line(end) && self.indentation(end) < self.indentation(start)
        });
        let culprit = thief.map_or(keyword, |&(start, _)| lex(self.text, start));
        let word = self.spelling(culprit);
        let error = self
            .error_at(culprit, format!("this `{word}` has no `end`"))
            .hint(format!("add `end` after the last line of the `{word}`"));
        match thief {
            Some(&(_, end)) => {
                error.label(self.span(end, end + 3), "by its indentation, this closes an outer block")
            }
            None => self.still_open(error),
        }
    }

    fn still_open(&self, error: Diagnostic) -> Diagnostic {
        if self.next.token == Token::EndOfFile {
            return error;
        }
        error.label(self.span_of(self.next), "it is still open here")
    }

    fn starts_line(&self, position: usize) -> bool {
        self.text[..position].trim_end_matches([' ', '\t']).ends_with('\n')
    }

    /// That of the line which holds a position.
    fn indentation(&self, position: usize) -> usize {
        let line = &self.text[self.text[..position].rfind('\n').map_or(0, |newline| newline + 1)..];
        line.len() - line.trim_start_matches([' ', '\t']).len()
    }
}
