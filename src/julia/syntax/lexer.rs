//! Finds the token at a position. It keeps no state, so the parser can look ahead, and go on after
//! a string that it has read itself.

use super::characters::{continues_name, is_operator_suffix, starts_name};
use super::operators::{self, Precedence};
use super::token::{Lexeme, Token};

/// The first lexeme at or after `from`.
pub fn lex(text: &str, from: usize) -> Lexeme {
    let bytes = text.as_bytes();
    let mut start = from;
    let mut newlines = 0u8;
    let (token, end) = loop {
        match &bytes[start..] {
            [b' ' | b'\t' | b'\r', ..] => start += 1,
            [b'\n', ..] => {
                newlines = newlines.saturating_add(1);
                start += 1;
            }
            [b'#', b'=', ..] => match end_of_block_comment(bytes, start) {
                Some(end) => start = end,
                None => break (Token::Invalid, start + 2),
            },
            [b'#', rest @ ..] => start += 1 + memchr::memchr(b'\n', rest).unwrap_or(rest.len()),
            [0x80..=0xff, ..] if is_wide_space(character_at(text, start)) => {
                start += character_at(text, start).len_utf8();
            }
            _ => break token_at(text, start),
        }
    };
    Lexeme { token, start, end, spaced: start > from, newlines }
}

fn is_wide_space(character: char) -> bool {
    character == '\u{feff}' || (character.is_whitespace() && !matches!(character, '\u{2028}' | '\u{2029}'))
}

/// The character at a position, or NUL at the end.
pub fn character_at(text: &str, at: usize) -> char {
    text[at..].chars().next().unwrap_or_default()
}

fn end_of_block_comment(bytes: &[u8], start: usize) -> Option<usize> {
    let mut depth = 0;
    let mut at = start;
    loop {
        match bytes.get(at..at + 2)? {
            b"#=" => depth += 1,
            b"=#" => depth -= 1,
            _ => {
                at += 1;
                continue;
            }
        }
        at += 2;
        if depth == 0 {
            return Some(at);
        }
    }
}

fn token_at(text: &str, start: usize) -> (Token, usize) {
    let (token, length) = match &text.as_bytes()[start..] {
        [] => (Token::EndOfFile, 0),
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => return word(text, start),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => return number(text, start),
        [b'(', ..] => (Token::OpenParen, 1),
        [b')', ..] => (Token::CloseParen, 1),
        [b'[', ..] => (Token::OpenBracket, 1),
        [b']', ..] => (Token::CloseBracket, 1),
        [b'{', ..] => (Token::OpenBrace, 1),
        [b'}', ..] => (Token::CloseBrace, 1),
        [b',', ..] => (Token::Comma, 1),
        [b';', ..] => (Token::Semicolon, 1),
        [b'@', ..] => (Token::At, 1),
        [b'?', ..] => (Token::Question, 1),
        [b'\'', ..] => (Token::Apostrophe, 1),
        [b'"', b'"', b'"', ..] | [b'`', b'`', b'`', ..] => (Token::Quote, 3),
        [b'"' | b'`', ..] => (Token::Quote, 1),
        [b':', b':', ..] => (Token::DoubleColon, 2),
        [b':', ..] => (Token::Colon, 1),
        [b'-', b'>', ..] => (Token::Arrow, 2),
        [b'-', b'-', b'>', ..] => (Token::Operator(Precedence::Arrow), 3),
        [b'-', b'-', ..] | [b'*', b'*', ..] => (Token::Invalid, 2),
        [b'=', b'=' | b'>', ..] => return operator(text, start).expect("these are operators"),
        [b'=', ..] => (Token::Equals, 1),
        [b'.', b'.', b'.', ..] => (Token::Ellipsis, 3),
        [b'.', b'.', ..] => (Token::Operator(Precedence::Range), 2),
        [b'.', b'$', ..] => (Token::Dot, 1),
        [b'.', ..] => return operator(text, start + 1).unwrap_or((Token::Dot, start + 1)),
        _ => match (operator(text, start), character_at(text, start)) {
            (Some(found), _) => return found,
            (None, first) if starts_name(first) => return word(text, start),
            (None, first) => (Token::Invalid, first.len_utf8()),
        },
    };
    (token, start + length)
}

fn operator(text: &str, start: usize) -> Option<(Token, usize)> {
    let (precedence, length) = operators::longest_at_start(&text[start..])?;
    Some((Token::Operator(precedence), end_of_suffix(text, start + length)))
}

/// Skips the marks that make another operator of one, as in `+₁` and `'ᵀ`.
pub fn end_of_suffix(text: &str, mut at: usize) -> usize {
    while text.as_bytes().get(at) >= Some(&0x80) && is_operator_suffix(character_at(text, at)) {
        at += character_at(text, at).len_utf8();
    }
    at
}

fn word(text: &str, start: usize) -> (Token, usize) {
    let end = end_of_name(text, start);
    (Token::of_word(&text[start..end]), end)
}

pub fn end_of_name(text: &str, mut at: usize) -> usize {
    loop {
        match &text.as_bytes()[at..] {
            [b'!', b'=', ..] => return at,
            [b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'!', ..] => at += 1,
            [0x80..=0xff, ..] if continues_name(character_at(text, at)) => {
                at += character_at(text, at).len_utf8()
            }
            _ => return at,
        }
    }
}

/// Skips digits, and each `_` between two of them.
fn end_of_digits(bytes: &[u8], mut at: usize, radix: u32) -> usize {
    let is_digit = |at: usize| bytes.get(at).is_some_and(|&byte| char::from(byte).is_digit(radix));
    while is_digit(at) {
        at += if bytes.get(at + 1) == Some(&b'_') && is_digit(at + 2) { 2 } else { 1 };
    }
    at
}

/// Skips an exponent that starts with one of `letters`.
fn end_of_exponent(bytes: &[u8], at: usize, letters: &[u8]) -> usize {
    let digits = match &bytes[at..] {
        [letter, b'0'..=b'9', ..] if letters.contains(letter) => at + 1,
        [letter, b'+' | b'-', b'0'..=b'9', ..] if letters.contains(letter) => at + 2,
        _ => return at,
    };
    digits + bytes[digits..].iter().take_while(|byte| byte.is_ascii_digit()).count()
}

/// Finds where a number ends. Whether it is well formed shows when its value is read.
fn number(text: &str, start: usize) -> (Token, usize) {
    let bytes = text.as_bytes();
    let (digits, radix, exponents): (_, _, &[u8]) = match &bytes[start..] {
        [b'0', b'x', ..] => (start + 2, 16, b"pP"),
        [b'0', b'o' | b'b', ..] => return (Token::Number, end_of_name(text, start)),
        _ => (start, 10, b"eEf"),
    };
    let point = end_of_digits(bytes, digits, radix);
    let has_point = matches!(&bytes[point..], [b'.', rest @ ..] if rest.first() != Some(&b'.'));
    let is_dotted_operator = has_point && operator(text, point + 1).is_some();
    let mut end = point;
    if has_point && !(is_dotted_operator && radix == 16) {
        end = end_of_digits(bytes, point + 1, radix);
    }
    end = end_of_exponent(bytes, end, exponents);
    // `1.+x` and `1.x` could each be read in two ways.
    let next = character_at(text, end);
    if end == point + 1 && (is_dotted_operator || starts_name(next) || next == '(') {
        return (Token::Invalid, end);
    }
    (Token::Number, if radix == 16 { end_of_name(text, end) } else { end })
}
