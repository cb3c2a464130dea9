//! Definitions of functions, types and modules.

use pjuliac_specialise::generic::Literal;

use super::operators::Precedence;
use super::parser::{Mode, Parsed, Parser};
use super::token::{Keyword, Token};
use super::tree::{Expr, Head};

impl Parser<'_> {
    /// `function` or `macro`.
    pub fn function(&mut self) -> Parsed {
        let keyword = self.advance();
        self.skip_newlines();
        let head = if keyword.token == Token::Keyword(Keyword::Macro) { Head::Macro } else { Head::Function };
        let start = self.next.start;
        let mut signature = self.nested(Self::callee_and_parameters)?;
        if !has_parameters(&signature) {
            if self.next.token != Token::Keyword(Keyword::End) {
                let error =
                    self.expected("`(`").hint("a function without parameters is written `function f()`");
                return Err(error.into());
            }
            self.close_block(keyword)?;
            return Ok(self.node(head, [signature], keyword.start));
        }
        if self.eat(Token::DoubleColon) {
            let result = self.nested(Self::postfixed)?;
            signature = self.node(Head::Typed, [signature, result], start);
        }
        let signature = self.where_clauses(signature, start)?;
        let last_line = std::mem::take(&mut self.mode.skips_body).then(|| self.text.rfind("\nend"));
        let body = match last_line.flatten() {
            Some(end) => self.unparsed(end),
            None => self.block_to_end(keyword)?,
        };
        Ok(self.node(head, [signature, body], keyword.start))
    }

    /// `f(x)`, `(f::T)(x)`, the `(x)` of an anonymous function, or a name alone.
    fn callee_and_parameters(&mut self) -> Parsed {
        let start = self.next.start;
        let callee = match self.peek() {
            Token::OpenParen => {
                let list = self.list(Token::CloseParen)?;
                let goes_on =
                    [Token::OpenParen, Token::OpenBrace, Token::Dot].iter().any(|&next| self.touches(next));
                let is_whole = list.single().is_some_and(|only| only.is_signature());
                if !goes_on && !is_whole {
                    return Ok(self.node(Head::Tuple, list.into_fields(), start));
                }
                self.parenthesised(list, start)
            }
            Token::Keyword(_) => return Err(self.expected("the name of a function").into()),
            _ => self.primary()?,
        };
        self.postfixes(callee, start)
    }

    pub fn structure(&mut self) -> Parsed {
        let start = self.next.start;
        let is_mutable = self.eat(Token::Name);
        let keyword = self.advance();
        self.skip_newlines();
        let mutability = self.literal(Literal::Bool(is_mutable), start);
        let name = self.binary(Precedence::Comparison)?;
        // A string among the fields documents the next one.
        let fields =
            self.block_of(|parser| Ok(Some(parser.statement()?).filter(|field| !field.is_string())))?;
        self.close_block(keyword)?;
        Ok(self.node(Head::Struct, [mutability, name, fields], start))
    }

    /// `abstract type` or `primitive type`.
    pub fn type_declaration(&mut self) -> Parsed {
        let keyword = self.advance();
        self.advance();
        self.skip_newlines();
        let head = if self.spelling(keyword) == "abstract" { Head::Abstract } else { Head::Primitive };
        let mode = Mode { spaces_separate: true, ..self.mode };
        let mut parts = vec![self.with_mode(mode, |parser| parser.binary(Precedence::Comparison))?];
        if head == Head::Primitive {
            parts.push(self.binary(Precedence::Conditional)?);
        }
        while self.eat(Token::Semicolon) {}
        self.close_block(keyword)?;
        Ok(self.node(head, parts, keyword.start))
    }

    pub fn module(&mut self) -> Parsed {
        let keyword = self.advance();
        let uses_base =
            self.literal(Literal::Bool(keyword.token == Token::Keyword(Keyword::Module)), keyword.start);
        if self.peek() != Token::Name && self.spelling(self.next) != "$" {
            return Err(self.expected("the name of a module").into());
        }
        let parts = [uses_base, self.primary()?, self.block_of(Self::documented)?];
        self.close_block(keyword)?;
        Ok(self.node(Head::Module, parts, keyword.start))
    }
}

fn has_parameters(signature: &Expr) -> bool {
    signature.is_signature() || matches!(signature.head(), Some(Head::Tuple | Head::MacroCall))
}
