//! Cuts a text into lines of tokens, and steps through one line.

use std::ops::Range;
use std::str::FromStr;

use logos::Logos;
use rustc_hash::FxHashMap;

use super::Error;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r]+")]
#[logos(skip(r";[^\n]*", allow_greedy = true))]
pub enum Kind {
    #[regex(r"[A-Za-z_\u{80}-\u{10ffff}]([A-Za-z0-9_!\u{80}-\u{10ffff}]|-[A-Za-z])*")]
    Word,
    #[regex(r"-?[0-9]+|0x[0-9a-fA-F]+")]
    Integer,
    #[regex(r"-?[0-9]+(\.[0-9]+(e-?[0-9]+)?|e-?[0-9]+)|-inf")]
    Float,
    #[regex(r#""([^"\\\n]|\\[^\n])*""#)]
    String,
    #[regex(r#"b"([^"\\\n]|\\[^\n])*""#)]
    Bytes,
    #[regex(r"'([^'\\\n]|\\[^\n])*'")]
    Char,
    #[regex(r"[(){}\[\]:,.=#@]|->")]
    Mark,
}

#[derive(Clone, Copy)]
pub struct Token<'t> {
    pub kind: Kind,
    pub text: &'t str,
    start: usize,
}

impl Token<'_> {
    pub fn range(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn error(self, message: impl Into<String>) -> Error {
        Error::new(self.range(), message)
    }
}

pub fn is_word(text: &str) -> bool {
    let mut lexer = Kind::lexer(text);
    lexer.next() == Some(Ok(Kind::Word)) && lexer.slice() == text
}

/// A line that is not blank.
pub struct Line<'t> {
    tokens: Vec<Token<'t>>,
    /// From 1.
    pub number: u32,
    /// The characters that its tokens span.
    pub columns: Range<u32>,
}

pub fn lines(text: &str) -> Result<Vec<Line<'_>>, Error> {
    let mut lines = Vec::new();
    let mut offset = 0;
    for (line, number) in text.split('\n').zip(1..) {
        let mut tokens = Vec::new();
        for (kind, span) in Kind::lexer(line).spanned() {
            let start = offset + span.start;
            let Ok(kind) = kind else {
                let first = line[span.start..].chars().next().unwrap_or_default();
                let message = match first {
                    '"' | '\'' => "this quote is not closed".into(),
                    _ => format!("unexpected character {first:?}"),
                };
                return Err(Error::new(start..start + first.len_utf8(), message));
            };
            tokens.push(Token { kind, text: &line[span], start });
        }
        if let (Some(first), Some(last)) = (tokens.first(), tokens.last()) {
            let column = |byte: usize| text[offset..byte].chars().count() as u32;
            let columns = column(first.start)..column(last.range().end);
            lines.push(Line { tokens, number, columns });
        }
        offset += line.len() + 1;
    }
    Ok(lines)
}

impl Line<'_> {
    pub fn cursor(&self) -> Cursor<'_> {
        Cursor { tokens: &self.tokens, next: 0 }
    }

    pub fn range(&self) -> Range<usize> {
        self.tokens[0].start..self.tokens[self.tokens.len() - 1].range().end
    }

    /// Whether it opens a block: `name:`, `name(...):`, or either with `cold`.
    pub fn is_heading(&self) -> bool {
        matches!(
            self.tokens[..],
            [.., Token { text: ":", .. }] | [.., Token { text: ":", .. }, Token { text: "cold", .. }]
        )
    }

    /// Whether it starts as `name =` or `name: type =` do.
    pub fn is_definition(&self) -> bool {
        !self.is_heading() && matches!(self.cursor().ahead(1), ":" | "=")
    }
}

/// A name with its number, such as `fib#2`.
pub struct Label {
    pub name: String,
    number: Option<u32>,
    pub range: Range<usize>,
}

/// What the labels of one sort stand for.
pub struct Scope<T> {
    sort: &'static str,
    entries: FxHashMap<(String, Option<u32>), T>,
}

impl<T: Copy> Scope<T> {
    pub fn new(sort: &'static str) -> Self {
        Scope { sort, entries: FxHashMap::default() }
    }

    pub fn define(&mut self, label: &Label, meaning: T) -> Result<(), Error> {
        match self.entries.insert((label.name.clone(), label.number), meaning) {
            None => Ok(()),
            Some(_) => {
                let message =
                    format!("the {} `{}` is defined twice", self.sort, spell(&label.name, label.number));
                Err(Error::new(label.range.clone(), message))
            }
        }
    }

    pub fn get(&self, label: &Label) -> Result<T, Error> {
        self.entries.get(&(label.name.clone(), label.number)).copied().ok_or_else(|| Error {
            range: label.range.clone(),
            message: format!("there is no {} `{}`", self.sort, spell(&label.name, label.number)),
            known: self.entries.keys().map(|(name, number)| spell(name, *number)).collect(),
        })
    }
}

fn spell(name: &str, number: Option<u32>) -> String {
    number.map_or_else(|| name.into(), |number| format!("{name}#{number}"))
}

#[derive(Clone, Copy)]
pub struct Cursor<'t> {
    tokens: &'t [Token<'t>],
    next: usize,
}

impl<'t> Cursor<'t> {
    pub fn peek(&self) -> Option<Token<'t>> {
        self.tokens.get(self.next).copied()
    }

    /// The text of the token that is `distance` after the next, or nothing past the line's end.
    pub fn ahead(&self, distance: usize) -> &'t str {
        self.tokens.get(self.next + distance).map_or("", |token| token.text)
    }

    /// Whether only a site can follow.
    pub fn is_done(&self) -> bool {
        matches!(self.ahead(0), "" | "@")
    }

    /// Steps over the next token if it is `text`.
    pub fn eat(&mut self, text: &str) -> bool {
        let is_there = self.ahead(0) == text;
        self.next += usize::from(is_there);
        is_there
    }

    pub fn expect(&mut self, text: &str) -> Result<(), Error> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub fn expected(&self, what: &str) -> Error {
        match self.peek() {
            Some(token) => token.error(format!("expected {what}, found `{}`", token.text)),
            None => self.tokens[self.next - 1].error(format!("expected {what} after this")),
        }
    }

    pub fn finish(&self) -> Result<(), Error> {
        self.peek().map_or(Ok(()), |_| Err(self.expected("the end of the line")))
    }

    pub fn take(&mut self, kind: Kind, what: &str) -> Result<Token<'t>, Error> {
        let token = self.peek().filter(|token| token.kind == kind).ok_or_else(|| self.expected(what))?;
        self.next += 1;
        Ok(token)
    }

    pub fn number<N: FromStr>(&mut self) -> Result<N, Error> {
        let token = self.take(Kind::Integer, "a number")?;
        token.text.parse().map_err(|_| token.error("this number is out of range"))
    }

    pub fn string(&mut self) -> Result<String, Error> {
        let token = self.take(Kind::String, "text in quotes")?;
        String::from_utf8(unescape(token)?).map_err(|_| token.error("this text is not UTF-8"))
    }

    pub fn label(&mut self, what: &str) -> Result<Label, Error> {
        let first = self.next;
        let name = match self.peek() {
            Some(Token { kind: Kind::String, .. }) => self.string()?,
            _ => self.take(Kind::Word, what)?.text.into(),
        };
        let number = if self.eat("#") { Some(self.number()?) } else { None };
        Ok(Label { name, number, range: self.tokens[first].start..self.tokens[self.next - 1].range().end })
    }

    /// Items between two brackets, with commas between them.
    pub fn list<T>(
        &mut self,
        [open, close]: [&str; 2],
        mut item: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        self.expect(open)?;
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() && !self.eat(",") {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }
}

pub const ROUND: [&str; 2] = ["(", ")"];
pub const SQUARE: [&str; 2] = ["[", "]"];

/// The bytes between a token's quotes. The escapes are Rust's.
pub fn unescape(token: Token) -> Result<Vec<u8>, Error> {
    let quoted = token.text.strip_prefix('b').unwrap_or(token.text);
    let mut rest = &quoted[1..quoted.len() - 1];
    let mut bytes = Vec::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        bytes.extend(plain.bytes());
        rest = push_escape(escape, &mut bytes).ok_or_else(|| token.error("this has an unknown escape"))?;
    }
    bytes.extend(rest.bytes());
    Ok(bytes)
}

/// Adds what the start of `text` stands for after a backslash, and gives the rest.
fn push_escape<'t>(text: &'t str, bytes: &mut Vec<u8>) -> Option<&'t str> {
    let (letter, rest) = text.split_at_checked(1)?;
    match letter {
        "x" => {
            let (digits, rest) = rest.split_at_checked(2)?;
            bytes.push(u8::from_str_radix(digits, 16).ok()?);
            return Some(rest);
        }
        "u" => {
            let (digits, rest) = rest.strip_prefix('{')?.split_once('}')?;
            let character = char::from_u32(u32::from_str_radix(digits, 16).ok()?)?;
            bytes.extend(character.to_string().bytes());
            return Some(rest);
        }
        "n" => bytes.push(b'\n'),
        "r" => bytes.push(b'\r'),
        "t" => bytes.push(b'\t'),
        "0" => bytes.push(0),
        "\\" | "\"" | "'" => bytes.extend(letter.bytes()),
        _ => return None,
    }
    Some(rest)
}
