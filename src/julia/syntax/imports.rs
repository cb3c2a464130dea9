//! `using`, `import`, `export` and `public`. A path is a `Dot` node of names, with a `.` for each
//! leading dot.

use super::parser::{Parsed, Parser};
use super::token::{Keyword, Token};
use super::tree::{Expr, Head};

impl Parser<'_> {
    pub fn import(&mut self) -> Parsed {
        let keyword = self.advance();
        self.skip_newlines();
        let head = if keyword.token == Token::Keyword(Keyword::Using) { Head::Using } else { Head::Import };
        let start = self.next.start;
        let mut paths = self.separated(Self::renamed_path)?;
        if paths.len() == 1 && self.eat(Token::Colon) {
            self.skip_newlines();
            paths.extend(self.separated(Self::renamed_path)?);
            paths = vec![self.node(Head::ImportList, paths, start)];
        }
        Ok(self.node(head, paths, keyword.start))
    }

    fn renamed_path(&mut self) -> Parsed {
        let start = self.next.start;
        let path = self.path()?;
        if !self.at_word("as") {
            return Ok(path);
        }
        self.advance();
        let alias = self.listed_name()?;
        Ok(self.node(Head::As, [path, alias], start))
    }

    fn path(&mut self) -> Parsed {
        let start = self.next.start;
        let mut names = Vec::new();
        while self.eat_dot() {
            names.push(Expr::name(".", self.span_from(start)));
        }
        names.push(self.listed_name()?);
        while !self.next.spaced && self.eat_dot() {
            self.eat(Token::Colon);
            names.push(self.listed_name()?);
        }
        Ok(self.node(Head::Dot, names, start))
    }

    /// Takes one dot, even from the front of `..` or `.+`.
    fn eat_dot(&mut self) -> bool {
        let found = self.spelling(self.next).starts_with('.');
        if found {
            self.resume_at(self.next.start + 1);
        }
        found
    }

    /// The name of a variable, an operator or a macro.
    fn listed_name(&mut self) -> Parsed {
        if let Some(operator) = self.operator_in_parentheses() {
            return Ok(operator);
        }
        match self.peek() {
            Token::At => self.macro_path(None, self.next.start),
            Token::Name | Token::WordOperator | Token::Where => self.identifier(),
            Token::Operator(_) | Token::Colon => Ok(self.take_name()),
            _ => Err(self.expected("a name").into()),
        }
    }

    /// Whether the word `public` is a keyword here, and not a variable.
    pub fn starts_public_list(&self) -> bool {
        matches!(self.second().token, Token::Name | Token::At)
    }

    /// A keyword, and the names after it.
    pub fn name_list(&mut self, head: Head) -> Parsed {
        let start = self.advance().start;
        self.skip_newlines();
        let names = self.separated(Self::listed_name)?;
        Ok(self.node(head, names, start))
    }
}
