//! The expressions that operators and brackets are applied to: names, literals and quotations.

use pjuliac_specialise::generic::Literal;

use super::operators::{Precedence, undotted};
use super::parser::{Mode, Parsed, Parser};
use super::token::{Keyword, Token};
use super::tree::{Expr, Head, Kind};

impl Parser<'_> {
    pub fn primary(&mut self) -> Parsed {
        let start = self.next.start;
        match self.peek() {
            Token::Name => self.identifier(),
            Token::WordOperator | Token::Where => Ok(self.take_name()),
            Token::Keyword(Keyword::Begin | Keyword::End) if self.mode.in_index => Ok(self.take_name()),
            Token::Number => self.number(start),
            Token::Bool(value) => {
                self.advance();
                Ok(self.literal(Literal::Bool(value), start))
            }
            Token::Quote if self.spelling(self.next).starts_with('`') => {
                self.string_macro(Expr::name("@cmd", self.span_of(self.next)), start)
            }
            Token::Quote => self.string(),
            Token::Apostrophe => self.character(),
            Token::OpenParen => {
                let list = self.list(Token::CloseParen)?;
                Ok(self.parenthesised(list, start))
            }
            Token::OpenBracket => self.array(None, start),
            Token::OpenBrace => {
                let elements = self.list(Token::CloseBrace)?.into_elements();
                Ok(self.node(Head::Braces, elements, start))
            }
            Token::Colon => self.quotation(),
            Token::DoubleColon => {
                self.advance();
                let ty = self.declared_type()?;
                Ok(self.node(Head::Typed, [ty], start))
            }
            Token::At => self.macro_call(None, start),
            Token::Operator(precedence) => self.operator_value(precedence),
            _ => Err(self.expected("an expression").into()),
        }
    }

    /// A name, or `var"any text"`.
    pub fn identifier(&mut self) -> Parsed {
        let start = self.next.start;
        if self.spelling(self.next) == "var" && self.text[self.next.end..].starts_with('"') {
            self.advance();
            let text = self.raw_string()?;
            let name = super::characters::normalised(&String::from_utf8_lossy(&text));
            return Ok(Expr::name(name, self.span_from(start)));
        }
        Ok(self.take_name())
    }

    /// An operator where an operand should be: a function, or one of the prefixes `$` and `&`.
    fn operator_value(&mut self, precedence: Precedence) -> Parsed {
        let start = self.next.start;
        let spelling = self.spelling(self.next);
        let is_syntax = matches!(precedence, Precedence::And | Precedence::Or)
            || (precedence == Precedence::Assignment && spelling.ends_with('='));
        if is_syntax {
            return Err(self.expected("an expression").into());
        }
        let is_called = matches!(self.second().token, Token::OpenParen | Token::OpenBrace);
        if self.operator_stands_alone() {
            let Some(plain) = undotted(self.name_of(self.next).as_str()) else { return Ok(self.take_name()) };
            let operator = self.advance();
            return Ok(self.node(Head::Dot, [Expr::name(plain, self.span_of(operator))], start));
        }
        match spelling {
            "$" => {
                self.advance();
                let inner = self.nested(Self::primary)?;
                Ok(self.node(Head::Dollar, [inner], start))
            }
            "&" if !is_called => {
                self.advance();
                self.declared_type()?;
                Ok(Expr::unsupported("`&` before a value", self.span_from(start)))
            }
            _ if is_called => Ok(self.take_name()),
            _ => Err(self.expected("an expression").into()),
        }
    }

    /// `:name`, `:(code)`, or a lone `:`.
    pub fn quotation(&mut self) -> Parsed {
        let colon = self.advance();
        let token = self.peek();
        if self.next.spaced || (self.ends_expression(token) && !token.is_word()) {
            return Ok(Expr::name(":", self.span_of(colon)));
        }
        let quoted = if token.is_operator() || matches!(token, Token::Keyword(_)) {
            self.take_name()
        } else if let Some(operator) = self.operator_in_parentheses() {
            operator
        } else {
            self.with_mode(Mode { in_index: false, ..self.mode }, |parser| parser.nested(Self::primary))?
        };
        Ok(match quoted.kind {
            Kind::Name(name) => self.literal(Literal::Symbol(name), colon.start),
            Kind::Literal(literal) if !matches!(literal, Literal::Symbol(_)) => {
                self.literal(literal, colon.start)
            }
            _ => self.node(Head::Quote, [quoted], colon.start),
        })
    }

    /// Takes `(op)` as a name, even for an operator that is no function.
    pub fn operator_in_parentheses(&mut self) -> Option<Expr> {
        if self.peek() != Token::OpenParen {
            return None;
        }
        let inner = self.second();
        let closer = super::lexer::lex(self.text, inner.end);
        if !inner.token.is_operator() || closer.token != Token::CloseParen {
            return None;
        }
        self.resume_at(closer.end);
        Some(Expr::name(self.name_of(inner), self.span_of(inner)))
    }
}
