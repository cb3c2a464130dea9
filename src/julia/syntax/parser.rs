//! The parser's state: its place in the text, and what spaces and some words mean there.
//!
//! The rules of the grammar are methods of [`Parser`], in the other files of this folder.

use std::rc::Rc;

use pjuliac_specialise::Name;
use pjuliac_specialise::generic::Literal;

use super::characters::normalised;
use super::lexer::lex;
use super::token::{Keyword, Lexeme, Token};
use super::tree::{Expr, Head};
use crate::diagnostics::Diagnostic;
use crate::limits::{MAX_JULIA_CHAIN, MAX_NESTING};
use crate::source::Span;

pub type Parsed<T = Expr> = Result<T, Box<Diagnostic>>;

/// What the constructs around a token make of it. The default is that of a block's statements.
#[derive(Clone, Copy, Default)]
pub struct Mode {
    /// Line ends are spaces, as in parentheses.
    pub joins_lines: bool,
    /// A space can separate two expressions, as in `[a -b]` and after a macro.
    pub spaces_separate: bool,
    /// `:` ends the expression, as after `?`.
    pub colon_ends: bool,
    /// `where` ends the expression, as after another `where`.
    pub where_ends: bool,
    /// `for` ends a macro's arguments, and starts a generator.
    pub for_ends: bool,
    /// `begin` and `end` are names.
    pub in_index: bool,
    /// The body of a method lasts to the end of the text, and is not parsed.
    pub skips_body: bool,
}

pub struct Parser<'a> {
    pub text: &'a str,
    /// The offset of the text in the space of spans.
    base: u32,
    /// The first lexeme that is not yet taken.
    pub next: Lexeme,
    /// Where the last one that was taken ends.
    pub previous_end: usize,
    pub mode: Mode,
    /// How many rules that can recurse are under way.
    nesting: usize,
    /// At least the height that loops, which need no recursion, have given the current expression.
    pub chain: usize,
    /// How many arms of conditionals come before the one being read.
    arms: usize,
    /// Where the keyword and the `end` of each finished block start, to find one that took another's `end`.
    pub closed_blocks: Vec<(usize, usize)>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, base: u32) -> Self {
        Parser {
            text,
            base,
            next: lex(text, 0),
            previous_end: 0,
            mode: Mode::default(),
            nesting: 0,
            chain: 0,
            arms: 0,
            closed_blocks: Vec::new(),
        }
    }

    pub fn peek(&self) -> Token {
        self.seen_as(self.next)
    }

    /// The token of a lexeme, or the line end before it if that counts here.
    pub fn seen_as(&self, lexeme: Lexeme) -> Token {
        if lexeme.newlines > 0 && !self.mode.joins_lines { Token::Newline } else { lexeme.token }
    }

    /// The lexeme after the next.
    pub fn second(&self) -> Lexeme {
        lex(self.text, self.next.end)
    }

    pub fn advance(&mut self) -> Lexeme {
        let taken = self.next;
        self.resume_at(taken.end);
        taken
    }

    /// Takes all the text before a position.
    pub fn resume_at(&mut self, position: usize) {
        self.previous_end = position;
        self.next = lex(self.text, position);
    }

    pub fn skip_newlines(&mut self) {
        self.next.newlines = 0;
    }

    pub fn eat(&mut self, token: Token) -> bool {
        let found = self.peek() == token;
        if found {
            self.advance();
        }
        found
    }

    /// Whether the next lexeme is this token, with no space before it.
    pub fn touches(&self, token: Token) -> bool {
        self.next.token == token && !self.next.spaced
    }

    pub fn at_word(&self, word: &str) -> bool {
        self.peek() == Token::Name && self.spelling(self.next) == word
    }

    /// Whether a token cannot be part of the expression before it, nor start one.
    pub fn ends_expression(&self, token: Token) -> bool {
        match token {
            Token::Keyword(Keyword::End) => !self.mode.in_index,
            Token::Comma | Token::Semicolon | Token::Newline => true,
            _ => token.ends_block() || token.closes_bracket(),
        }
    }

    pub fn spelling(&self, lexeme: Lexeme) -> &'a str {
        &self.text[lexeme.start..lexeme.end]
    }

    pub fn name_of(&self, lexeme: Lexeme) -> Name {
        normalised(self.spelling(lexeme))
    }

    /// Takes the next lexeme as a name, whatever it is.
    pub fn take_name(&mut self) -> Expr {
        let lexeme = self.advance();
        Expr::name(self.name_of(lexeme), self.span_of(lexeme))
    }

    pub fn span(&self, start: usize, end: usize) -> Span {
        Span::new(self.base + start as u32, self.base + end as u32)
    }

    pub fn span_of(&self, lexeme: Lexeme) -> Span {
        self.span(lexeme.start, lexeme.end)
    }

    /// From a position to the end of what is taken.
    pub fn span_from(&self, start: usize) -> Span {
        self.span(start, self.previous_end.max(start))
    }

    pub fn node(&self, head: Head, children: impl Into<Rc<[Expr]>>, start: usize) -> Expr {
        Expr::node(head, children, self.span_from(start))
    }

    pub fn literal(&self, literal: Literal, start: usize) -> Expr {
        Expr::literal(literal, self.span_from(start))
    }

    pub fn with_mode<T>(&mut self, mode: Mode, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outer = std::mem::replace(&mut self.mode, mode);
        let result = rule(self);
        self.mode = outer;
        result
    }

    /// Runs a rule one level deeper. Every cycle of the grammar passes through here, or through `next_arm`.
    pub fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == MAX_NESTING {
            let message = format!("this nests more than {MAX_NESTING} levels deep");
            let error = Diagnostic::error(self.span_of(self.next), message);
            return Err(error.hint("move the inner parts into variables or functions").into());
        }
        self.nesting += 1;
        let beside = std::mem::take(&mut self.chain);
        let result = rule(self);
        self.chain = self.chain.max(beside);
        self.nesting -= 1;
        result
    }

    /// Runs a rule for what follows the `:` of a conditional. A row of those is a chain, and does not count as nesting.
    pub fn next_arm(&mut self, rule: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        self.check_chain(self.arms)?;
        self.arms += 1;
        let arm = rule(self)?;
        self.arms -= 1;
        self.lengthen_chain()?;
        Ok(arm)
    }

    /// Counts one more level of a tree that a loop builds, such as that of `a.b.c`.
    pub fn lengthen_chain(&mut self) -> Parsed<()> {
        self.chain += 1;
        self.check_chain(self.chain)
    }

    fn check_chain(&self, length: usize) -> Parsed<()> {
        if length > MAX_JULIA_CHAIN {
            let message = format!("this chains more than {MAX_JULIA_CHAIN} operations");
            let error = Diagnostic::error(self.span_of(self.next), message);
            return Err(error.hint("keep parts of it in variables").into());
        }
        Ok(())
    }

    /// One or more of something, with commas between them.
    pub fn separated(&mut self, mut rule: impl FnMut(&mut Self) -> Parsed) -> Parsed<Vec<Expr>> {
        let mut items = vec![rule(self)?];
        while self.eat(Token::Comma) {
            self.skip_newlines();
            items.push(rule(self)?);
        }
        Ok(items)
    }
}
