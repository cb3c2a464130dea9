//! Strings and characters: escapes, interpolation, and the indentation of triple quotes.

use std::ops::Range;

use pjuliac_specialise::generic::Literal;

use super::characters::{normalised, starts_name};
use super::lexer::{character_at, end_of_name};
use super::parser::{Parsed, Parser};
use super::token::{Lexeme, Token};
use super::tree::{Expr, Head};
use crate::diagnostics::Diagnostic;

enum Piece {
    /// Text as it is written. In triple quotes, each line has its own.
    Text {
        range: Range<usize>,
        starts_line: bool,
    },
    Value(Expr),
}

impl Parser<'_> {
    pub fn string(&mut self) -> Parsed {
        let start = self.next.start;
        let mut parts = Vec::new();
        let mut bytes = Vec::new();
        for piece in self.pieces(false)? {
            match piece {
                Piece::Text { range, .. } => self.unescape_into(range, &mut bytes)?,
                Piece::Value(value) => {
                    if !bytes.is_empty() {
                        parts.push(self.literal(Literal::String(std::mem::take(&mut bytes).into()), start));
                    }
                    parts.push(value);
                }
            }
        }
        if parts.is_empty() {
            return Ok(self.literal(Literal::String(bytes.into()), start));
        }
        if !bytes.is_empty() {
            parts.push(self.literal(Literal::String(bytes.into()), start));
        }
        Ok(self.node(Head::String, parts, start))
    }

    /// The text after a prefix such as `r`, in which backslashes are special only before a quote.
    pub fn raw_string(&mut self) -> Parsed<Vec<u8>> {
        let source = self.text.as_bytes();
        let quote = source[self.next.start];
        let mut bytes = Vec::new();
        for piece in self.pieces(true)? {
            let Piece::Text { range, .. } = piece else { continue };
            let mut at = range.start;
            while at < range.end {
                let backslashes = source[at..range.end].iter().take_while(|&&byte| byte == b'\\').count();
                let end = at + backslashes.max(1);
                let kept = if backslashes > 0 && source[end] == quote { at + backslashes / 2 } else { end };
                bytes.extend_from_slice(&source[at..kept]);
                at = end;
            }
        }
        Ok(bytes)
    }

    /// Takes a string, from its opening quotes to its closing ones.
    fn pieces(&mut self, is_raw: bool) -> Parsed<Vec<Piece>> {
        let opener = self.next;
        let quotes = self.spelling(opener).as_bytes();
        let is_triple = quotes.len() == 3;
        let source = self.text.as_bytes();
        let mut pieces = Vec::new();
        let mut starts_line = false;
        let mut start = opener.end;
        let mut at = start;
        loop {
            let text = Piece::Text { range: start..at, starts_line };
            match &source[at..] {
                [] => return Err(self.unclosed_string(opener).into()),
                [b'\\', b'\n', rest @ ..] if !is_raw => {
                    pieces.push(text);
                    at += 2 + indentation(rest).len();
                    starts_line = false;
                }
                [b'\\', escaped, ..] if *escaped != b'\n' => {
                    at += 2;
                    continue;
                }
                [b'\n', ..] if is_triple => {
                    at += 1;
                    if at > opener.end + 1 {
                        pieces.push(Piece::Text { range: start..at, starts_line });
                    }
                    starts_line = true;
                }
                [b'$', ..] if !is_raw => {
                    pieces.push(text);
                    pieces.push(Piece::Value(self.interpolation(at, opener)?));
                    at = self.previous_end;
                    starts_line = false;
                }
                rest if rest[0] == quotes[0] && rest.starts_with(quotes) => {
                    pieces.push(text);
                    break;
                }
                _ => {
                    at += 1;
                    continue;
                }
            }
            start = at;
        }
        self.resume_at(at + quotes.len());
        if is_triple {
            dedent(source, &mut pieces);
        } else if !is_raw && self.touches(Token::Name) && source[opener.end..at].contains(&b'\n') {
            let error = self.error_at(opener, "this string seems to lack its closing quote");
            return Err(error
                .label(self.span(at, at + 1), "it ends only here")
                .hint("end it with `\"`")
                .into());
        }
        Ok(pieces)
    }

    /// Takes `$name` or `$(expression)`.
    fn interpolation(&mut self, dollar: usize, opener: Lexeme) -> Parsed {
        let start = dollar + 1;
        let first = character_at(self.text, start);
        if first == '(' {
            self.resume_at(start);
            let list = self.list(Token::CloseParen).map_err(|error| self.within(opener, *error))?;
            if list.single().is_none() {
                return Err(
                    Diagnostic::error(self.span_from(dollar), "`$(...)` must hold one expression").into()
                );
            }
            return Ok(self.parenthesised(list, start));
        }
        let end = if starts_name(first) { end_of_name(self.text, start) } else { start };
        let word = &self.text[start..end];
        self.previous_end = end;
        match Token::of_word(word) {
            Token::Bool(value) => Ok(self.literal(Literal::Bool(value), start)),
            token if word.is_empty() || matches!(token, Token::Keyword(_)) => {
                let error = Diagnostic::error(self.span_from(dollar), "expected a name or `(` after `$`");
                Err(error.hint(r"for a dollar sign itself, write `\$`").into())
            }
            _ => Ok(Expr::name(normalised(word), self.span_from(start))),
        }
    }

    fn unescape_into(&self, range: Range<usize>, bytes: &mut Vec<u8>) -> Parsed<()> {
        unescape(&self.text.as_bytes()[range.clone()], bytes).map_err(|offset| {
            let backslash = range.start + offset;
            let end = backslash + 1 + character_at(self.text, backslash + 1).len_utf8();
            let error = Diagnostic::error(self.span(backslash, end), "this escape is not valid");
            error.hint(r"for a backslash itself, write `\\`").into()
        })
    }

    pub fn character(&mut self) -> Parsed {
        let opener = self.next;
        let source = self.text.as_bytes();
        let mut end = opener.end + usize::from(source[opener.end..].starts_with(b"''"));
        loop {
            match &source[end..] {
                [b'\'', ..] => break,
                [b'\\', _, ..] => end += 2,
                [byte, ..] if *byte != b'\n' || end == opener.end => end += 1,
                _ => {
                    let error = self.error_at(opener, "this character is never closed");
                    return Err(error.hint("a character is written `'a'`").into());
                }
            }
        }
        let mut bytes = Vec::new();
        self.unescape_into(opener.end..end, &mut bytes)?;
        self.resume_at(end + 1);
        if !is_one_character(&bytes) {
            let error = Diagnostic::error(
                self.span_from(opener.start),
                "single quotes must hold exactly one character",
            );
            return Err(error
                .hint(format!("a string takes double quotes: \"{}\"", &self.text[opener.end..end]))
                .into());
        }
        let mut word = [0; 4];
        word[..bytes.len()].copy_from_slice(&bytes);
        Ok(self.literal(Literal::Char(u32::from_be_bytes(word)), opener.start))
    }
}

/// A Char may be malformed: a leading byte, with no more continuation bytes than it announces.
fn is_one_character(bytes: &[u8]) -> bool {
    let Some((first, rest)) = bytes.split_first() else { return false };
    let announced = if (0xc0..0xf8).contains(first) { first.leading_ones() as usize } else { 1 };
    bytes.len() <= announced && rest.iter().all(|byte| byte & 0xc0 == 0x80)
}

fn indentation(line: &[u8]) -> &[u8] {
    &line[..line.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()]
}

/// Removes the indentation that all lines share, but for the empty ones.
fn dedent(source: &[u8], pieces: &mut [Piece]) {
    let mut lines: Vec<&mut Range<usize>> = Vec::new();
    for piece in pieces {
        if let Piece::Text { range, starts_line: true } = piece
            && source[range.start] != b'\n'
        {
            lines.push(range);
        }
    }
    let shared = lines.iter().map(|line| indentation(&source[line.start..line.end])).reduce(|shared, own| {
        &shared[..shared.iter().zip(own).take_while(|(left, right)| left == right).count()]
    });
    for line in lines {
        line.start += shared.map_or(0, <[u8]>::len);
    }
}

/// Appends the bytes that a text with escapes stands for, or gives the offset of an invalid escape.
pub fn unescape(text: &[u8], bytes: &mut Vec<u8>) -> Result<(), usize> {
    let mut at = 0;
    while let Some(plain) = memchr::memchr(b'\\', &text[at..]) {
        bytes.extend_from_slice(&text[at..at + plain]);
        at += plain;
        at += 1 + escape(&text[at + 1..], bytes).ok_or(at)?;
    }
    bytes.extend_from_slice(&text[at..]);
    Ok(())
}

/// Appends what follows a backslash, and gives its length.
fn escape(text: &[u8], bytes: &mut Vec<u8>) -> Option<usize> {
    let letter = *text.first()?;
    let (skipped, radix, most_digits) = match letter {
        b'0'..=b'7' => (0, 8, 3),
        b'x' => (1, 16, 2),
        b'u' => (1, 16, 4),
        b'U' => (1, 16, 8),
        _ => {
            let index = b"abtnvfre\\'\"$`".iter().position(|&known| known == letter)?;
            bytes.push(b"\x07\x08\t\n\x0b\x0c\r\x1b\\'\"$`"[index]);
            return Some(1);
        }
    };
    let digits =
        text[skipped..].iter().take(most_digits).map_while(|&digit| char::from(digit).to_digit(radix));
    let length = skipped + digits.clone().count();
    let code = digits.reduce(|code, digit| code * radix + digit)?;
    match code {
        _ if !matches!(letter, b'u' | b'U') => bytes.push(u8::try_from(code).ok()?),
        // Rust has no char for a surrogate, but Julia encodes one like any other.
        0xd800..0xe000 => bytes.extend([0xed, 0x80 | (code >> 6 & 0x3f) as u8, 0x80 | (code & 0x3f) as u8]),
        _ => bytes.extend(char::from_u32(code)?.encode_utf8(&mut [0; 4]).bytes()),
    }
    Some(length)
}
