//! Operators: assignments, then infix operators by precedence climbing, then prefixes and powers.

use pjuliac_specialise::Name;

use super::operators::{self, Precedence};
use super::parser::{Mode, Parsed, Parser};
use super::token::{Lexeme, Token};
use super::tree::{Expr, Head, Kind};

/// A row of arithmetic with more operators than this goes on as a [`Head::Chain`].
const LONGEST_NESTED_ROW: usize = 200;

impl Parser<'_> {
    /// An expression in which a comma makes a tuple.
    pub fn statement(&mut self) -> Parsed {
        self.assignment(Self::bare_tuple)
    }

    /// An expression that a comma ends.
    pub fn expression(&mut self) -> Parsed {
        self.assignment(|parser| parser.binary(Precedence::Pair))
    }

    fn assignment(&mut self, side: fn(&mut Self) -> Parsed) -> Parsed {
        let start = self.next.start;
        let target = side(self)?;
        if !matches!(self.peek(), Token::Equals | Token::Operator(Precedence::Assignment))
            || self.starts_element()
        {
            return Ok(target);
        }
        let operator = self.take_infix();
        let value = if std::mem::take(&mut self.mode.skips_body) && target.is_signature() {
            self.unparsed(self.text.len())
        } else {
            self.nested(|parser| parser.assignment(side))?
        };
        let head = match self.spelling(operator) {
            "=" => Head::Assign,
            ".=" => Head::DotAssign,
            _ => match self.name_of(operator).as_str().strip_suffix('=') {
                Some(update) => Head::Update(Name::new(update)),
                None => return Ok(self.infix_call(operator, target, value, start)),
            },
        };
        Ok(self.node(head, [target, value], start))
    }

    fn bare_tuple(&mut self) -> Parsed {
        let start = self.next.start;
        let first = self.binary(Precedence::Pair)?;
        if self.peek() != Token::Comma {
            return Ok(first);
        }
        let mut items = vec![first];
        while self.eat(Token::Comma) && self.peek() != Token::Equals {
            self.skip_newlines();
            items.push(self.binary(Precedence::Pair)?);
        }
        Ok(self.node(Head::Tuple, items, start))
    }

    /// Whether the next operator belongs to another element, as in `[a -b]`.
    fn starts_element(&self) -> bool {
        if !self.mode.spaces_separate || !self.next.spaced {
            return false;
        }
        let operator = self.spelling(self.next);
        (operators::is_prefix(operator) || matches!(operator, ":" | "$" | "&")) && !self.second().spaced
    }

    /// The precedence of the next token, if it continues an expression.
    fn infix(&self) -> Option<Precedence> {
        let precedence = match self.peek() {
            Token::Operator(precedence) if precedence < Precedence::Prefix => precedence,
            Token::WordOperator => Precedence::Comparison,
            Token::Question => Precedence::Conditional,
            Token::Colon if !self.mode.colon_ends => Precedence::Range,
            Token::Ellipsis => Precedence::Range,
            _ => return None,
        };
        (!self.starts_element()).then_some(precedence)
    }

    /// Takes an operator, after which the expression may go on in the next line.
    fn take_infix(&mut self) -> Lexeme {
        let operator = self.advance();
        self.skip_newlines();
        operator
    }

    fn operator_name(&self, operator: Lexeme) -> Expr {
        Expr::name(self.name_of(operator), self.span_of(operator))
    }

    fn infix_call(&self, operator: Lexeme, left: Expr, right: Expr, start: usize) -> Expr {
        match self.spelling(operator) {
            "<:" => self.node(Head::Subtype, [left, right], start),
            ">:" => self.node(Head::Supertype, [left, right], start),
            _ => self.node(Head::Call, [self.operator_name(operator), left, right], start),
        }
    }

    /// An expression whose operators bind at least as tightly as `loosest`.
    pub fn binary(&mut self, loosest: Precedence) -> Parsed {
        self.climb(|precedence| precedence >= loosest)
    }

    /// The right operand of an operator that groups to the left.
    fn tighter_than(&mut self, outer: Precedence) -> Parsed {
        self.climb(|precedence| precedence > outer)
    }

    fn climb(&mut self, accepts: impl Fn(Precedence) -> bool) -> Parsed {
        let start = self.next.start;
        let beside = std::mem::take(&mut self.chain);
        let mut left = self.nested(Self::operand)?;
        let mut length = 0;
        while let Some(precedence) = self.infix().filter(|&precedence| accepts(precedence)) {
            self.lengthen_chain()?;
            length += 1;
            left = match precedence {
                Precedence::Conditional => self.conditional(left, start)?,
                Precedence::Or | Precedence::And => self.short_circuit(left, precedence, start)?,
                Precedence::Comparison => self.comparison(left, start)?,
                Precedence::Range => self.range(left, start)?,
                Precedence::Pair | Precedence::Arrow | Precedence::PipeLeft => {
                    let operator = self.take_infix();
                    let right = self.nested(|parser| parser.binary(precedence))?;
                    self.infix_call(operator, left, right, start)
                }
                _ if length > LONGEST_NESTED_ROW => self.flat_row(left, precedence, start)?,
                _ => self.arithmetic(left, precedence, start)?,
            };
        }
        self.chain = self.chain.max(beside);
        Ok(left)
    }

    fn conditional(&mut self, condition: Expr, start: usize) -> Parsed {
        let question = self.take_spaced()?;
        let mode = Mode { colon_ends: true, ..self.mode };
        let then = self.nested(|parser| parser.with_mode(mode, Self::expression))?;
        if self.next.token != Token::Colon {
            let error = self.expected("`:`").label(self.span_of(question), "for this `?`");
            return Err(error.hint("a conditional is written `condition ? a : b`").into());
        }
        self.take_spaced()?;
        let otherwise = self.next_arm(Self::expression)?;
        Ok(self.node(Head::If, [condition, then, otherwise], start))
    }

    /// Takes the `?` or the `:` of a conditional.
    fn take_spaced(&mut self) -> Parsed<Lexeme> {
        let operator = self.take_infix();
        if !operator.spaced || !self.next.spaced {
            let message =
                format!("the `{}` of a conditional needs a space on each side", self.spelling(operator));
            return Err(self.error_at(operator, message).hint("write `condition ? a : b`").into());
        }
        Ok(operator)
    }

    /// `&&` and `||` group to the right, but a long row of them should not count as nesting.
    fn short_circuit(&mut self, first: Expr, precedence: Precedence, start: usize) -> Parsed {
        let mut waiting = Vec::new();
        let mut last = first;
        let mut last_start = start;
        while self.infix() == Some(precedence) {
            self.lengthen_chain()?;
            let operator = self.take_infix();
            let head = match (precedence, self.spelling(operator).starts_with('.')) {
                (Precedence::And, false) => Head::And,
                (Precedence::And, true) => Head::DotAnd,
                (_, false) => Head::Or,
                (_, true) => Head::DotOr,
            };
            waiting.push((head, last, last_start));
            last_start = self.next.start;
            last = self.tighter_than(precedence)?;
        }
        Ok(waiting
            .into_iter()
            .rfold(last, |right, (head, left, start)| self.node(head, [left, right], start)))
    }

    fn comparison(&mut self, first: Expr, start: usize) -> Parsed {
        let operator = self.take_infix();
        let second = self.tighter_than(Precedence::Comparison)?;
        if self.infix() != Some(Precedence::Comparison) {
            return Ok(self.infix_call(operator, first, second, start));
        }
        let mut parts = vec![first, self.operator_name(operator), second];
        while self.infix() == Some(Precedence::Comparison) {
            let operator = self.take_infix();
            parts.push(self.operator_name(operator));
            parts.push(self.tighter_than(Precedence::Comparison)?);
        }
        Ok(self.node(Head::Comparison, parts, start))
    }

    /// `a:b`, `a:b:c`, `a..b` and `a...`.
    fn range(&mut self, first: Expr, start: usize) -> Parsed {
        if self.eat(Token::Ellipsis) {
            return Ok(self.node(Head::Splat, [first], start));
        }
        let operator = self.advance();
        if operator.token != Token::Colon {
            self.skip_newlines();
        } else if self.peek() == Token::Newline {
            let error = self.error_at(operator, "this range has nothing after its `:`");
            return Err(error.hint("a block starts without a `:`, and closes with `end`").into());
        }
        let second = self.tighter_than(Precedence::Range)?;
        if operator.token == Token::Colon && self.infix().is_some() && self.eat(Token::Colon) {
            let third = self.tighter_than(Precedence::Range)?;
            return Ok(self.node(Head::Call, [self.operator_name(operator), first, second, third], start));
        }
        Ok(self.infix_call(operator, first, second, start))
    }

    /// An operator that groups to the left. A row of `+` or of `*` is one call.
    fn arithmetic(&mut self, first: Expr, precedence: Precedence, start: usize) -> Parsed {
        let operator = self.take_infix();
        let second = self.tighter_than(precedence)?;
        let spelling = self.spelling(operator);
        let repeats = |parser: &Self| parser.spelling(parser.next) == spelling && parser.infix().is_some();
        if !matches!(spelling, "+" | "*" | "++") || !repeats(self) {
            return Ok(self.infix_call(operator, first, second, start));
        }
        let mut parts = vec![self.operator_name(operator), first, second];
        while repeats(self) {
            self.take_infix();
            parts.push(self.tighter_than(precedence)?);
        }
        Ok(self.node(Head::Call, parts, start))
    }

    fn flat_row(&mut self, first: Expr, precedence: Precedence, start: usize) -> Parsed {
        let mut parts = vec![first];
        while self.infix() == Some(precedence) {
            let operator = self.take_infix();
            parts.push(self.operator_name(operator));
            parts.push(self.tighter_than(precedence)?);
        }
        Ok(self.node(Head::Chain, parts, start))
    }

    /// What an infix operator takes: `<:T`, or a product with its `where` clauses.
    fn operand(&mut self) -> Parsed {
        let start = self.next.start;
        if self.peek() == Token::Operator(Precedence::Comparison)
            && let Some(head) = bound_head(self.spelling(self.next))
            && !self.operator_stands_alone()
            && !matches!(self.second().token, Token::OpenParen | Token::OpenBrace)
        {
            self.advance();
            let bound = self.nested(Self::operand)?;
            return Ok(self.node(head, [bound], start));
        }
        let product = self.juxtaposition()?;
        self.where_clauses(product, start)
    }

    pub fn where_clauses(&mut self, mut body: Expr, start: usize) -> Parsed {
        while self.peek() == Token::Where && !self.mode.where_ends {
            self.lengthen_chain()?;
            self.take_infix();
            let mut parts = vec![body];
            if self.peek() == Token::OpenBrace {
                parts.extend(self.list(Token::CloseBrace)?.into_elements());
            } else {
                let mode = Mode { where_ends: true, ..self.mode };
                parts.push(self.with_mode(mode, |parser| parser.binary(Precedence::Comparison))?);
            }
            body = self.node(Head::Where, parts, start);
        }
        Ok(body)
    }

    /// `2x`, `(a + b)c` and `x'y`.
    fn juxtaposition(&mut self) -> Parsed {
        let start = self.next.start;
        let first = self.prefixed()?;
        if !self.is_juxtaposed(&first) {
            return Ok(first);
        }
        let mut parts = vec![Expr::name("*", self.span(self.next.start, self.next.start)), first];
        while parts.last().is_some_and(|last| self.is_juxtaposed(last)) {
            parts.push(self.prefixed()?);
        }
        Ok(self.node(Head::Call, parts, start))
    }

    fn is_juxtaposed(&self, before: &Expr) -> bool {
        if self.next.spaced {
            return false;
        }
        let can_follow = match self.next.token {
            Token::Name | Token::OpenParen | Token::Bool(_) => true,
            Token::Keyword(_) => self.mode.in_index && self.spelling(self.next) == "end",
            Token::At => before.is_number(),
            Token::Operator(Precedence::Prefix) => matches!(self.spelling(self.next), "√" | "∛" | "∜"),
            _ => false,
        };
        can_follow && !before.is_string() && !self.text[..self.previous_end].ends_with("end")
    }

    /// Whether the next operator has no operand, and so is a value.
    pub fn operator_stands_alone(&self) -> bool {
        let after = self.seen_as(self.second());
        self.ends_expression(after) || after == Token::Equals
    }

    /// A power, perhaps after prefix operators.
    fn prefixed(&mut self) -> Parsed {
        let start = self.next.start;
        let spelling = self.spelling(self.next);
        if !matches!(self.peek(), Token::Operator(_))
            || !(operators::is_prefix(spelling) || bound_head(spelling).is_some())
        {
            let base = self.postfixed()?;
            return self.power(base, start);
        }
        let after = self.second();
        if self.operator_stands_alone() || after.token == Token::OpenBrace {
            return self.postfixed();
        }
        if self.is_sign_of(after) {
            self.advance();
            return self.number(start);
        }
        let operator = self.take_name();
        let operand = if after.token == Token::OpenParen {
            let list = self.list(Token::CloseParen)?;
            if list.is_argument_list() {
                let call = self.prefix_call(operator, list.into_arguments(), start);
                let base = self.postfixes(call, start)?;
                return self.power(base, start);
            }
            let inner = self.parenthesised(list, after.start);
            let base = self.postfixes(inner, after.start)?;
            self.power(base, after.start)?
        } else {
            self.nested(Self::prefixed)?
        };
        Ok(self.prefix_call(operator, vec![operand], start))
    }

    fn prefix_call(&self, operator: Expr, mut operands: Vec<Expr>, start: usize) -> Expr {
        if let Kind::Name(name) = operator.kind
            && let Some(head) = bound_head(name.as_str())
        {
            return self.node(head, operands, start);
        }
        operands.insert(0, operator);
        self.node(Head::Call, operands, start)
    }

    /// Whether the next operator is part of the number after it: so in `-2x`, but not in `-2^x`.
    fn is_sign_of(&self, number: Lexeme) -> bool {
        if number.token != Token::Number || number.spaced {
            return false;
        }
        let digits = self.spelling(number);
        let is_unsigned =
            matches!(digits.as_bytes(), [b'0', b'x' | b'o' | b'b', ..]) && !digits.contains('p');
        let is_sign = match self.spelling(self.next) {
            "+" => true,
            "-" | "−" => !is_unsigned,
            _ => false,
        };
        let after = self.seen_as(super::lexer::lex(self.text, number.end));
        is_sign
            && !matches!(after, Token::Operator(Precedence::Power) | Token::OpenBracket | Token::OpenBrace)
    }

    /// What may follow a call or an index: `::T`, `-> body` and `^ exponent`.
    fn power(&mut self, mut base: Expr, start: usize) -> Parsed {
        while self.peek() == Token::DoubleColon {
            self.lengthen_chain()?;
            self.take_infix();
            let ty = self.declared_type()?;
            base = self.node(Head::Typed, [base, ty], start);
        }
        match self.peek() {
            Token::Arrow => {
                self.take_infix();
                let body = self.expression()?;
                let span = body.span;
                let is_block = body.children_of(Head::Block).is_some();
                let body = if is_block { body } else { Expr::node(Head::Block, [body], span) };
                Ok(self.node(Head::Lambda, [base, body], start))
            }
            Token::Operator(Precedence::Power) => {
                let operator = self.take_infix();
                let exponent = self.nested(Self::juxtaposition)?;
                Ok(self.infix_call(operator, base, exponent, start))
            }
            _ => Ok(base),
        }
    }

    /// The type after `::`.
    pub fn declared_type(&mut self) -> Parsed {
        let start = self.next.start;
        let ty = self.nested(Self::postfixed)?;
        self.where_clauses(ty, start)
    }
}

fn bound_head(operator: &str) -> Option<Head> {
    match operator {
        "<:" => Some(Head::Subtype),
        ">:" => Some(Head::Supertype),
        _ => None,
    }
}
