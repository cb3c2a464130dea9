//! What follows an operand directly: arguments, indices, fields and `do` blocks. Also macro calls.

use pjuliac_specialise::Name;
use pjuliac_specialise::generic::Literal;

use super::lexer::end_of_suffix;
use super::operators::Precedence;
use super::parser::{Mode, Parsed, Parser};
use super::token::{Keyword, Token};
use super::tree::{Expr, Head, Kind};

impl Parser<'_> {
    /// A construct that starts with a keyword, or a primary expression with all its postfixes.
    pub fn postfixed(&mut self) -> Parsed {
        if let Some(construct) = self.keyword_construct()? {
            return Ok(construct);
        }
        let start = self.next.start;
        let primary = self.primary()?;
        self.postfixes(primary, start)
    }

    pub fn postfixes(&mut self, mut expr: Expr, start: usize) -> Parsed {
        loop {
            let token = self.peek();
            if !matches!(
                token,
                Token::OpenParen
                    | Token::OpenBracket
                    | Token::OpenBrace
                    | Token::Dot
                    | Token::Apostrophe
                    | Token::Quote
            ) {
                return Ok(expr);
            }
            if self.next.spaced {
                if self.mode.spaces_separate || matches!(token, Token::Apostrophe | Token::Quote) {
                    return Ok(expr);
                }
                return Err(self.space_before_postfix().into());
            }
            self.lengthen_chain()?;
            expr = match token {
                // `2(x + 1)` is a product.
                Token::OpenParen if expr.is_number() => return Ok(expr),
                Token::OpenParen => {
                    let mut parts = self.argument_list()?.into_arguments();
                    parts.insert(0, expr);
                    let call = self.node(Head::Call, parts, start);
                    self.do_block(call, start)?
                }
                Token::OpenBracket => self.array(Some(expr), start)?,
                Token::OpenBrace => {
                    let mut parts = self.list(Token::CloseBrace)?.into_elements();
                    parts.insert(0, expr);
                    self.node(Head::Curly, parts, start)
                }
                Token::Dot => self.after_dot(expr, start)?,
                Token::Apostrophe => self.adjoint(expr, start),
                _ => match self.string_macro_name(&expr) {
                    Some(name) => self.string_macro(name, start)?,
                    None => return Ok(expr),
                },
            };
        }
    }

    fn adjoint(&mut self, operand: Expr, start: usize) -> Expr {
        let apostrophe = self.next;
        let end = end_of_suffix(self.text, apostrophe.end);
        self.resume_at(end);
        if end == apostrophe.end {
            return self.node(Head::Adjoint, [operand], start);
        }
        let operator = Expr::name(&self.text[apostrophe.start..end], self.span_from(apostrophe.start));
        self.node(Head::Call, [operator, operand], start)
    }

    fn after_dot(&mut self, object: Expr, start: usize) -> Parsed {
        self.advance();
        self.skip_newlines();
        let member_start = self.next.start;
        let member = match self.peek() {
            Token::OpenParen => {
                let arguments = self.argument_list()?.into_arguments();
                let arguments = self.node(Head::Tuple, arguments, member_start);
                let call = self.node(Head::Dot, [object, arguments], start);
                return self.do_block(call, start);
            }
            Token::At => return self.macro_call(Some(object), start),
            Token::Colon => self.quotation()?,
            Token::Quote => self.string()?,
            Token::Operator(_) if self.spelling(self.next) == "$" => self.primary()?,
            token if token.is_word() => as_field(self.identifier()?),
            _ => return Err(self.expected("the name of a field").into()),
        };
        Ok(self.node(Head::Dot, [object, member], start))
    }

    fn do_block(&mut self, call: Expr, start: usize) -> Parsed {
        if self.peek() != Token::Keyword(Keyword::Do) {
            return Ok(call);
        }
        let keyword = self.advance();
        self.with_mode(Mode::default(), |parser| {
            let mut params = Vec::new();
            if !parser.ends_expression(parser.peek()) {
                params = parser.separated(|parser| parser.binary(Precedence::Range))?;
            }
            let params = parser.node(Head::Tuple, params, keyword.end);
            let body = parser.block_to_end(keyword)?;
            let lambda = parser.node(Head::Lambda, [params, body], keyword.start);
            Ok(parser.node(Head::Do, [call, lambda], start))
        })
    }

    /// `@r_str` for the `r` before a string, and `M.@r_str` for `M.r`.
    fn string_macro_name(&self, prefix: &Expr) -> Option<Expr> {
        let ending = if self.spelling(self.next).starts_with('`') { "cmd" } else { "str" };
        let rename = |name: Name| Name::new(&format!("@{name}_{ending}"));
        if let Kind::Name(name) = prefix.kind {
            return Some(Expr::name(rename(name), prefix.span));
        }
        let [module, field] = prefix.children_of(Head::Dot)? else { return None };
        let field = Expr::literal(Literal::Symbol(rename(field.as_symbol()?)), field.span);
        Some(Expr::node(Head::Dot, [module.clone(), field], prefix.span))
    }

    /// The string after a prefix, and the flags after the string.
    pub fn string_macro(&mut self, name: Expr, start: usize) -> Parsed {
        let text_start = self.next.start;
        let text = self.raw_string()?;
        let mut parts = vec![name, self.literal(Literal::String(text.into()), text_start)];
        if !self.next.spaced && self.next.token.is_word() {
            let flags = self.advance();
            parts.push(Expr::string(self.spelling(flags), self.span_of(flags)));
        } else if self.touches(Token::Number) {
            parts.push(self.number(self.next.start)?);
        }
        Ok(self.node(Head::MacroCall, parts, start))
    }

    /// From the `@` on. `module` is what came before it, as in `Base.@kwdef`.
    pub fn macro_call(&mut self, module: Option<Expr>, start: usize) -> Parsed {
        let mut parts = vec![self.macro_path(module, start)?];
        if self.touches(Token::OpenParen) {
            parts.extend(self.argument_list()?.into_fields());
            let call = self.node(Head::MacroCall, parts, start);
            return self.do_block(call, start);
        }
        if self.touches(Token::OpenBracket) || self.touches(Token::OpenBrace) {
            parts.push(self.nested(Self::primary)?);
            return Ok(self.node(Head::MacroCall, parts, start));
        }
        self.with_mode(Mode { spaces_separate: true, joins_lines: false, ..self.mode }, |parser| {
            while !parser.ends_macro_arguments() {
                parts.push(parser.statement()?);
            }
            // What `@doc` describes may be on the next line.
            if parts.len() == 2 && parts[0].macro_name() == Some("@doc") && parser.docstring_has_subject() {
                parser.skip_newlines();
                parts.push(parser.statement()?);
            }
            Ok(parser.node(Head::MacroCall, parts, start))
        })
    }

    fn ends_macro_arguments(&self) -> bool {
        let token = self.peek();
        self.ends_expression(token) || (self.mode.for_ends && token == Token::Keyword(Keyword::For))
    }

    /// `@name`, or `@A.name`, which is `A.@name`.
    pub fn macro_path(&mut self, mut module: Option<Expr>, start: usize) -> Parsed {
        let at = self.advance();
        let qualified = |parser: &Self, module: Option<Expr>, name: Expr| match module {
            Some(module) => parser.node(Head::Dot, [module, as_field(name)], start),
            None => name,
        };
        loop {
            let token = self.next.token;
            if self.next.spaced || !(token.is_word() || token.is_operator()) {
                return Err(self.expected("the name of a macro").into());
            }
            let word = if self.text[self.next.start..].starts_with('.') {
                self.resume_at(self.next.start + 1);
                Expr::name("__dot__", self.span_from(at.start))
            } else {
                self.identifier()?
            };
            if !self.touches(Token::Dot) {
                let name = format!("@{}", word.as_name().expect("an identifier is a name"));
                return Ok(qualified(self, module, Expr::name(name.as_str(), self.span_from(at.start))));
            }
            self.lengthen_chain()?;
            module = Some(qualified(self, module, word));
            self.advance();
        }
    }
}

/// The Symbol that a name is after a dot.
fn as_field(name: Expr) -> Expr {
    Expr::literal(Literal::Symbol(name.as_name().expect("a field is a name")), name.span)
}
