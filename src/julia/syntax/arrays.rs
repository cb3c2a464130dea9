//! Square brackets: vectors, indices, comprehensions and concatenations.

use pjuliac_specialise::generic::Literal;

use super::parser::{Mode, Parsed, Parser};
use super::token::{Keyword, Lexeme, Token};
use super::tree::{Expr, Head};

/// What follows an element of a concatenation: a number of semicolons, of which a line end is one.
/// Fewer bind more tightly.
type Separator = usize;

const SPACE: Separator = 0;

struct Element {
    value: Expr,
    separator: Option<Separator>,
}

impl Parser<'_> {
    /// From `[` to `]`. `prefix` is what is indexed, or the type of the elements.
    pub fn array(&mut self, prefix: Option<Expr>, start: usize) -> Parsed {
        let in_index = self.mode.in_index || prefix.is_some();
        let mode = Mode { spaces_separate: true, for_ends: true, in_index, ..Mode::default() };
        let (head, mut parts) = self.with_mode(mode, |parser| parser.array_contents(prefix.is_some()))?;
        let Some(prefix) = prefix else { return Ok(self.node(head, parts, start)) };
        parts.insert(0, prefix);
        let head = match head {
            Head::Hcat => Head::TypedHcat,
            Head::Vcat => Head::TypedVcat,
            Head::Ncat => Head::TypedNcat,
            Head::Comprehension => Head::TypedComprehension,
            _ => Head::Ref,
        };
        Ok(self.node(head, parts, start))
    }

    fn array_contents(&mut self, is_index: bool) -> Parsed<(Head, Vec<Expr>)> {
        let opener = self.advance();
        self.skip_newlines();
        let start = self.next.start;
        if self.peek() == Token::Semicolon {
            let dimension = self.semicolons();
            self.close_bracket(opener, Token::CloseBracket)?;
            return Ok((Head::Ncat, vec![self.literal(Literal::Int(dimension as i64), start)]));
        }
        if self.ends_expression(self.peek()) {
            self.close_bracket(opener, Token::CloseBracket)?;
            return Ok((Head::Vect, Vec::new()));
        }
        let first = self.expression()?;
        match self.next.token {
            Token::Comma | Token::CloseBracket => {
                let list = self.rest_of_list(opener, Token::CloseBracket, Some((first, start)))?;
                Ok((Head::Vect, if is_index { list.into_indices() } else { list.into_elements() }))
            }
            Token::Keyword(Keyword::For) => {
                let mode = Mode { joins_lines: true, spaces_separate: false, ..self.mode };
                let generator = self.with_mode(mode, |parser| parser.generator(first, start, opener))?;
                self.close_bracket(opener, Token::CloseBracket)?;
                Ok((Head::Comprehension, vec![generator]))
            }
            _ => self.concatenation(first, opener),
        }
    }

    fn concatenation(&mut self, first: Expr, opener: Lexeme) -> Parsed<(Head, Vec<Expr>)> {
        let mut elements = Vec::new();
        let mut value = first;
        let mut has_spaces = false;
        let mut has_double_semicolons = false;
        loop {
            let separator = self.separator(has_spaces);
            has_spaces |= separator == Some(SPACE);
            has_double_semicolons |= separator == Some(2);
            if has_spaces && has_double_semicolons {
                let error = self.error_at(opener, "this array separates columns with both spaces and `;;`");
                return Err(error.hint("use only one of them").into());
            }
            elements.push(Element { value, separator });
            if separator.is_none() || self.ends_expression(self.next.token) {
                break;
            }
            value = self.expression().map_err(|error| self.within(opener, *error))?;
        }
        self.close_bracket(opener, Token::CloseBracket)?;
        let (separator, mut parts) = split_at_loosest(elements);
        let head = match separator {
            SPACE => Head::Hcat,
            1 => Head::Vcat,
            _ => {
                parts.insert(0, Expr::literal(Literal::Int(separator as i64), self.span_of(opener)));
                Head::Ncat
            }
        };
        Ok((head, parts))
    }

    fn separator(&mut self, has_spaces: bool) -> Option<Separator> {
        if self.next.token == Token::Semicolon {
            let count = self.semicolons();
            // At the end of a line, `;;` lets a row go on.
            let continues_row = count == 2 && has_spaces && self.next.newlines > 0;
            self.skip_newlines();
            return Some(if continues_row { SPACE } else { count });
        }
        if self.ends_expression(self.next.token) || !self.next.spaced {
            return None;
        }
        let separator = if self.peek() == Token::Newline { 1 } else { SPACE };
        self.skip_newlines();
        Some(separator)
    }

    fn semicolons(&mut self) -> usize {
        let count = self.text[self.next.start..].bytes().take_while(|&byte| byte == b';').count();
        self.resume_at(self.next.start + count);
        count
    }
}

/// The loosest separator among some elements, and the groups that it separates.
fn split_at_loosest(elements: Vec<Element>) -> (Separator, Vec<Expr>) {
    let loosest = elements.iter().filter_map(|element| element.separator).max().unwrap_or(SPACE);
    let mut groups = Vec::new();
    let mut group = Vec::new();
    for mut element in elements {
        let ends_group = element.separator.take_if(|separator| *separator == loosest).is_some();
        group.push(element);
        if ends_group {
            groups.push(row(std::mem::take(&mut group)));
        }
    }
    if !group.is_empty() {
        groups.push(row(group));
    }
    (loosest, groups)
}

fn row(mut elements: Vec<Element>) -> Expr {
    if elements.len() == 1 {
        return elements.swap_remove(0).value;
    }
    let span = elements[0].value.span.to(elements[elements.len() - 1].value.span);
    let (separator, mut parts) = split_at_loosest(elements);
    if separator == SPACE {
        return Expr::node(Head::Row, parts, span);
    }
    parts.insert(0, Expr::literal(Literal::Int(separator as i64), span));
    Expr::node(Head::Nrow, parts, span)
}
