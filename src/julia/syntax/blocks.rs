//! Sequences of statements, and the constructs that start with a keyword.

use pjuliac_specialise::generic::Literal;

use super::operators::Precedence;
use super::parser::{Mode, Parsed, Parser};
use super::token::{Keyword, Lexeme, Token};
use super::tree::{Expr, Head};

impl Parser<'_> {
    pub fn file(&mut self) -> Parsed<Vec<Expr>> {
        self.whole_text(Self::documented)
    }

    /// A text that holds the statements of a function.
    pub fn body(&mut self) -> Parsed<Vec<Expr>> {
        self.whole_text(|parser| parser.statement().map(Some))
    }

    /// Takes the rest of the text, and keeps it as far as `end`.
    pub fn unparsed(&mut self, end: usize) -> Expr {
        let start = self.previous_end.min(end);
        let span = self.span(start, end);
        self.resume_at(self.text.len());
        Expr::node(Head::Unparsed, [Expr::string(&self.text[start..end], span)], span)
    }

    fn whole_text(&mut self, rule: fn(&mut Self) -> Parsed<Option<Expr>>) -> Parsed<Vec<Expr>> {
        let statements = self.statements(rule)?;
        if self.next.token != Token::EndOfFile {
            return Err(self.closes_nothing().into());
        }
        Ok(statements)
    }

    /// Statements up to a word such as `end`, a closing bracket or the end of the text.
    fn statements(&mut self, rule: fn(&mut Self) -> Parsed<Option<Expr>>) -> Parsed<Vec<Expr>> {
        let mut statements = Vec::new();
        let mut longest_chain = self.chain;
        loop {
            self.skip_newlines();
            if self.eat(Token::Semicolon) {
                continue;
            }
            if self.peek().ends_block() || self.peek().closes_bracket() {
                self.chain = longest_chain;
                return Ok(statements);
            }
            let first = self.next;
            self.chain = 0;
            statements.extend(rule(self)?);
            longest_chain = longest_chain.max(self.chain);
            if !self.ends_expression(self.peek()) {
                return Err(self.unfinished_statement(first).into());
            }
        }
    }

    pub fn block_of(&mut self, rule: fn(&mut Self) -> Parsed<Option<Expr>>) -> Parsed {
        let start = self.next.start;
        let statements = self.statements(rule)?;
        Ok(self.node(Head::Block, statements, start))
    }

    fn block(&mut self) -> Parsed {
        self.block_of(|parser| parser.statement().map(Some))
    }

    /// A block, and the `end` of the construct that `keyword` began.
    pub fn block_to_end(&mut self, keyword: Lexeme) -> Parsed {
        let block = self.block()?;
        self.close_block(keyword)?;
        Ok(block)
    }

    pub fn close_block(&mut self, keyword: Lexeme) -> Parsed<()> {
        if self.next.token != Token::Keyword(Keyword::End) {
            return Err(self.unclosed_block(keyword).into());
        }
        let end = self.advance();
        self.closed_blocks.push((keyword.start, end.start));
        Ok(())
    }

    /// A statement without its docstring. A name or a signature that is only documented is not run.
    pub fn documented(&mut self) -> Parsed<Option<Expr>> {
        if self.at_word("public") && self.starts_public_list() {
            return self.name_list(Head::Public).map(Some);
        }
        let statement = self.statement()?;
        if !statement.is_string() || !self.docstring_has_subject() {
            return Ok(Some(statement));
        }
        self.skip_newlines();
        Ok(Some(self.statement()?).filter(|subject| !subject.is_only_mentioned()))
    }

    /// Whether something follows on this line or the next.
    pub fn docstring_has_subject(&self) -> bool {
        self.next.newlines <= 1 && self.next.spaced && !self.ends_expression(self.next.token)
    }

    /// The construct that the next word starts, if it starts one.
    pub fn keyword_construct(&mut self) -> Parsed<Option<Expr>> {
        let rule: fn(&mut Self) -> Parsed = match self.peek() {
            Token::Keyword(keyword) => match keyword {
                Keyword::Begin if self.mode.in_index => return Ok(None),
                Keyword::Begin | Keyword::Quote => Self::begin,
                Keyword::If => Self::branches,
                Keyword::While => Self::while_loop,
                Keyword::For => Self::for_loop,
                Keyword::Let => Self::let_block,
                Keyword::Try => Self::try_block,
                Keyword::Return => Self::return_statement,
                Keyword::Break | Keyword::Continue => Self::loop_exit,
                Keyword::Const | Keyword::Global | Keyword::Local => Self::declaration,
                Keyword::Function | Keyword::Macro => Self::function,
                Keyword::Struct => Self::structure,
                Keyword::Module | Keyword::Baremodule => Self::module,
                Keyword::Using | Keyword::Import => Self::import,
                Keyword::Export => |parser| parser.name_list(Head::Export),
                Keyword::Do | Keyword::Else | Keyword::Elseif => return Ok(None),
                Keyword::Catch | Keyword::Finally | Keyword::End => return Ok(None),
            },
            Token::Name => match self.spelling(self.next) {
                "mutable" if self.second_is("struct") => Self::structure,
                "abstract" | "primitive" if self.second_is("type") => Self::type_declaration,
                _ => return Ok(None),
            },
            _ => return Ok(None),
        };
        let skips_body = self.mode.skips_body && self.peek() == Token::Keyword(Keyword::Function);
        self.with_mode(Mode { skips_body, ..Mode::default() }, rule).map(Some)
    }

    fn second_is(&self, word: &str) -> bool {
        let second = self.second();
        second.newlines == 0 && self.spelling(second) == word
    }

    fn begin(&mut self) -> Parsed {
        let keyword = self.advance();
        let statements = self.statements(Self::documented)?;
        self.close_block(keyword)?;
        let block = self.node(Head::Block, statements, keyword.start);
        let is_quote = keyword.token == Token::Keyword(Keyword::Quote);
        Ok(if is_quote { self.node(Head::Quote, [block], keyword.start) } else { block })
    }

    fn condition(&mut self) -> Parsed {
        let condition = self.binary(Precedence::Conditional)?;
        if self.peek() == Token::Equals {
            return Err(self
                .error_at(self.next, "a condition cannot assign")
                .hint("to compare, write `==`")
                .into());
        }
        Ok(condition)
    }

    fn branches(&mut self) -> Parsed {
        let keyword = self.advance();
        let mut arms = vec![(Head::If, keyword.start, self.condition()?, self.block()?)];
        while self.peek() == Token::Keyword(Keyword::Elseif) {
            self.lengthen_chain()?;
            let start = self.advance().start;
            self.skip_newlines();
            let condition = self.condition()?;
            let condition = self.node(Head::Block, [condition], start);
            arms.push((Head::ElseIf, start, condition, self.block()?));
        }
        let mut otherwise = None;
        if self.eat(Token::Keyword(Keyword::Else)) {
            if self.peek() == Token::Keyword(Keyword::If) {
                let error = self.error_at(self.next, "`else if` on one line is not allowed");
                return Err(error.hint("write `elseif`").into());
            }
            otherwise = Some(self.block()?);
        }
        self.close_block(keyword)?;
        for (head, start, condition, then) in arms.into_iter().rev() {
            let parts: Vec<Expr> = [condition, then].into_iter().chain(otherwise).collect();
            otherwise = Some(self.node(head, parts, start));
        }
        Ok(otherwise.expect("there is a first arm"))
    }

    fn while_loop(&mut self) -> Parsed {
        let keyword = self.advance();
        self.skip_newlines();
        let parts = [self.condition()?, self.block_to_end(keyword)?];
        Ok(self.node(Head::While, parts, keyword.start))
    }

    fn for_loop(&mut self) -> Parsed {
        let keyword = self.advance();
        let iterations = self.separated(Self::iteration)?;
        let parts = [self.one_or_block(iterations, keyword.end), self.block_to_end(keyword)?];
        Ok(self.node(Head::For, parts, keyword.start))
    }

    fn one_or_block(&self, mut items: Vec<Expr>, start: usize) -> Expr {
        if items.len() == 1 { items.swap_remove(0) } else { self.node(Head::Block, items, start) }
    }

    fn let_block(&mut self) -> Parsed {
        let keyword = self.advance();
        let mut bindings = Vec::new();
        if !self.ends_expression(self.peek()) {
            bindings = self.separated(Self::expression)?;
        }
        if !self.ends_expression(self.peek()) {
            return Err(self.expected("`;` or a new line after the variables of `let`").into());
        }
        let parts = [self.one_or_block(bindings, keyword.end), self.block_to_end(keyword)?];
        Ok(self.node(Head::Let, parts, keyword.start))
    }

    /// The parts are the body, the variable, the handler, the `finally` block and the `else` block.
    fn try_block(&mut self) -> Parsed {
        let keyword = self.advance();
        let absent = Expr::literal(Literal::Bool(false), self.span_of(keyword));
        let mut parts = vec![self.block()?, absent.clone(), absent.clone()];
        let mut cleanup = self.clause(Keyword::Finally)?;
        let mut otherwise = None;
        if self.eat(Token::Keyword(Keyword::Catch)) {
            if !self.ends_expression(self.peek()) {
                parts[1] = self.caught_variable()?;
            }
            parts[2] = self.block()?;
            otherwise = self.clause(Keyword::Else)?;
        } else if cleanup.is_none() && self.peek() == Token::Keyword(Keyword::End) {
            return Err(self.error_at(keyword, "this `try` has no `catch` or `finally`").into());
        }
        if cleanup.is_none() {
            cleanup = self.clause(Keyword::Finally)?;
        }
        self.close_block(keyword)?;
        parts.extend(cleanup.or(otherwise.is_some().then_some(absent)));
        parts.extend(otherwise);
        Ok(self.node(Head::Try, parts, keyword.start))
    }

    fn clause(&mut self, keyword: Keyword) -> Parsed<Option<Expr>> {
        self.eat(Token::Keyword(keyword)).then(|| self.block()).transpose()
    }

    fn caught_variable(&mut self) -> Parsed {
        let first = self.next;
        let variable = self.expression()?;
        if variable.as_name().is_none() && variable.children_of(Head::Dollar).is_none() {
            let error = self.error_at(first, "only the name of the exception can follow `catch`");
            return Err(error
                .hint("start the handler after `;` or on a new line, and test types with `isa`")
                .into());
        }
        Ok(variable)
    }

    fn return_statement(&mut self) -> Parsed {
        let start = self.advance().start;
        let has_value = !self.ends_expression(self.peek());
        let value = if has_value { self.statement()? } else { self.literal(Literal::Nothing, start) };
        Ok(self.node(Head::Return, [value], start))
    }

    fn loop_exit(&mut self) -> Parsed {
        let keyword = self.advance();
        let head = if keyword.token == Token::Keyword(Keyword::Break) { Head::Break } else { Head::Continue };
        Ok(self.node(head, [], keyword.start))
    }

    fn declaration(&mut self) -> Parsed {
        let keyword = self.advance();
        self.skip_newlines();
        let head = match keyword.token {
            Token::Keyword(Keyword::Const) => Head::Const,
            Token::Keyword(Keyword::Global) => Head::Global,
            _ => Head::Local,
        };
        let declared = self.statement()?;
        if head == Head::Const {
            return Ok(self.node(head, [declared], keyword.start));
        }
        // `global const x = 1` is `const global x = 1`.
        if let Some(constant) = declared.children_of(Head::Const) {
            let scoped = self.node(head, constant, keyword.start);
            return Ok(self.node(Head::Const, [scoped], keyword.start));
        }
        Ok(match declared.children_of(Head::Tuple) {
            Some(names) => self.node(head, names, keyword.start),
            None => self.node(head, [declared], keyword.start),
        })
    }
}
