//! Lists with commas and semicolons in brackets, and generators.
//!
//! What `(a; b = 1)` means depends on what is around it, so a [`List`] is read first and shaped later.

use super::operators::Precedence;
use super::parser::{Mode, Parsed, Parser};
use super::token::{Keyword, Lexeme, Token};
use super::tree::{Expr, Head, Kind};
use crate::source::Span;

#[derive(Default)]
pub struct List {
    items: Vec<Expr>,
    /// Each `;`, with the number of items before it.
    semicolons: Vec<(usize, Span)>,
    has_comma: bool,
}

impl List {
    fn starts_with_semicolon(&self) -> bool {
        matches!(self.semicolons.first(), Some((0, _)))
    }

    fn starts_with_splat(&self) -> bool {
        self.items.first().is_some_and(|first| first.children_of(Head::Splat).is_some())
    }

    /// Whether, after a prefix operator, it holds the arguments of a call rather than one operand.
    pub fn is_argument_list(&self) -> bool {
        self.has_comma || self.items.is_empty() || self.starts_with_splat() || self.starts_with_semicolon()
    }

    /// The only item, if there is no comma or semicolon.
    pub fn single(&self) -> Option<&Expr> {
        self.items.first().filter(|_| !self.has_comma && self.semicolons.is_empty())
    }

    /// For a call: each `name = value` is a keyword, even in parentheses of its own.
    pub fn into_arguments(self) -> Vec<Expr> {
        self.with_keywords_from(0).into_elements()
    }

    /// For a tuple: `name = value` is a keyword only after a `;`.
    pub fn into_fields(self) -> Vec<Expr> {
        let first = self.semicolons.first().map_or(usize::MAX, |&(before, _)| before);
        self.with_keywords_from(first).into_elements()
    }

    /// For an index: `name = value` is a keyword, unless after a `;`.
    pub fn into_indices(self) -> Vec<Expr> {
        if self.semicolons.is_empty() { self.into_arguments() } else { self.into_elements() }
    }

    fn with_keywords_from(mut self, first: usize) -> List {
        for item in self.items.iter_mut().skip(first) {
            if let Kind::Node(head @ Head::Assign, _) = &mut item.kind {
                *head = Head::Kw;
            }
        }
        self
    }

    /// The items, with all that follows a `;` in a `Parameters` node before them.
    pub fn into_elements(mut self) -> Vec<Expr> {
        let mut parameters: Option<Expr> = None;
        for (before, semicolon) in self.semicolons.into_iter().rev() {
            let span = self.items[before..].last().map_or(semicolon, |last| semicolon.to(last.span));
            let children: Vec<Expr> = parameters.into_iter().chain(self.items.drain(before..)).collect();
            parameters = Some(Expr::node(Head::Parameters, children, span));
        }
        if let Some(parameters) = parameters {
            self.items.insert(0, parameters);
        }
        self.items
    }
}

impl Parser<'_> {
    /// From an opening bracket to its `closer`.
    pub fn list(&mut self, closer: Token) -> Parsed<List> {
        let opener = self.advance();
        self.rest_of_list(opener, closer, None)
    }

    pub fn argument_list(&mut self) -> Parsed<List> {
        self.with_mode(Mode { for_ends: true, ..self.mode }, |parser| parser.list(Token::CloseParen))
    }

    /// The list that `opener` began. Its first item may be read already, from the given position.
    pub fn rest_of_list(
        &mut self,
        opener: Lexeme,
        closer: Token,
        mut first: Option<(Expr, usize)>,
    ) -> Parsed<List> {
        let Mode { for_ends, in_index, .. } = self.mode;
        self.with_mode(Mode { joins_lines: true, for_ends, in_index, ..Mode::default() }, |parser| {
            let mut list = List::default();
            loop {
                let (mut item, start) = match (first.take(), parser.peek()) {
                    (Some(read), _) => read,
                    (None, Token::Semicolon) => {
                        parser.lengthen_chain()?;
                        let semicolon = parser.advance();
                        list.semicolons.push((list.items.len(), parser.span_of(semicolon)));
                        continue;
                    }
                    (None, token) if token != Token::Comma && parser.ends_expression(token) => break,
                    (None, _) => {
                        let start = parser.next.start;
                        (parser.expression()?, start)
                    }
                };
                if parser.peek() == Token::Keyword(Keyword::For) {
                    item = parser.generator(item, start, opener)?;
                }
                list.items.push(item);
                if parser.eat(Token::Comma) {
                    list.has_comma = true;
                } else if parser.peek() != Token::Semicolon {
                    break;
                }
            }
            parser.close_bracket(opener, closer)?;
            Ok(list)
        })
    }

    pub fn close_bracket(&mut self, opener: Lexeme, closer: Token) -> Parsed<()> {
        if self.next.token != closer {
            return Err(self.unclosed_bracket(opener).into());
        }
        self.advance();
        Ok(())
    }

    /// What a list in parentheses is with nothing before it: a tuple, a block, or one expression.
    pub fn parenthesised(&self, mut list: List, start: usize) -> Expr {
        if list.single().is_some() {
            return list.items.swap_remove(0);
        }
        let is_empty_block = list.items.is_empty() && list.semicolons.len() > 1;
        if list.is_argument_list() && !is_empty_block {
            return self.node(Head::Tuple, list.into_fields(), start);
        }
        self.node(Head::Block, list.items, start)
    }

    /// The `for` clauses after `body`, in the bracket that `opener` began.
    pub fn generator(&mut self, body: Expr, start: usize, opener: Lexeme) -> Parsed {
        let mut clauses = Vec::new();
        while self.eat(Token::Keyword(Keyword::For)) {
            self.lengthen_chain()?;
            let clause_start = self.next.start;
            let mut iterations =
                self.separated(Self::iteration).map_err(|error| self.within(opener, *error))?;
            if self.eat(Token::Keyword(Keyword::If)) {
                iterations.insert(0, self.binary(Precedence::Conditional)?);
                iterations = vec![self.node(Head::Filter, iterations, clause_start)];
            }
            clauses.push(iterations);
        }
        let mut generator = body;
        for (depth, mut parts) in clauses.into_iter().rev().enumerate() {
            parts.insert(0, generator);
            generator = self.node(Head::Generator, parts, start);
            if depth > 0 {
                generator = self.node(Head::Flatten, [generator], start);
            }
        }
        Ok(generator)
    }

    /// `x in xs`, as an assignment.
    pub fn iteration(&mut self) -> Parsed {
        self.skip_newlines();
        let start = self.next.start;
        let is_outer = self.at_word("outer") && matches!(self.second().token, Token::Name | Token::OpenParen);
        if is_outer {
            self.advance();
        }
        let mut variable = self.binary(Precedence::PipeLeft)?;
        if is_outer {
            variable = self.node(Head::Outer, [variable], start);
        }
        if self.peek() == Token::Newline || !matches!(self.spelling(self.next), "in" | "=" | "∈") {
            return Err(self.expected("`in`").hint("a loop is written `for x in xs`").into());
        }
        self.advance();
        self.skip_newlines();
        let values = self.binary(Precedence::PipeLeft)?;
        if matches!(self.peek(), Token::Question | Token::Operator(_)) {
            let error = self.error_at(self.next, "this operator binds more loosely than the loop's `in`");
            return Err(error.hint("put what the loop goes over in parentheses").into());
        }
        Ok(self.node(Head::Assign, [variable, values], start))
    }
}
