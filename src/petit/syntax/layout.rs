//! The token layer between the lexer and the grammar.
//!
//! It settles everything that depends on spacing or on what is open, so that the grammar needs no
//! precedence annotations: which newlines are `;`, which brackets call or index, which `-` negates,
//! where a product is unwritten, and where strings interpolate. It also matches brackets and
//! blocks, because it can say better than the grammar which one was left open.

use logos::{Lexer, Logos};
use rustc_hash::FxHashMap;

use super::nesting::{Construct, Open};
use super::token::{Token, name_length};
use super::{hints, literal};
use crate::diagnostics::Diagnostic;
use crate::limits::MAX_NESTING;
use crate::source::{SourceFile, Span};

/// Past this many errors the text is no program, and the rest of it is not read.
const MAX_INVALID: usize = 200;

#[derive(Clone, Copy, Debug)]
pub struct Lexeme {
    pub token: Token,
    pub span: Span,
    /// How many constructs surround it. An opener and its closer are outside their own.
    pub depth: u16,
    /// Whether it is a `;` of a block or of the file, rather than one inside brackets.
    pub separates_statements: bool,
}

#[derive(Default)]
pub struct Layout {
    pub lexemes: Vec<Lexeme>,
    /// The error for each [`Token::Invalid`], by its span.
    pub invalid: FxHashMap<Span, Diagnostic>,
}

/// Fails only when the text nests too deeply.
pub fn lay_out(source: &SourceFile) -> Result<Layout, Box<Diagnostic>> {
    let mut state = State::default();
    let mut layer = Layer { source, lexer: Token::lexer(&source.text), state: &mut state };
    layer.read()?;
    layer.finish();
    Ok(state.layout)
}

/// A text that grows by a line at a time. Each line is laid out once, however long the text gets.
#[derive(Default)]
pub struct GrowingText {
    source: SourceFile,
    state: State,
    /// How many bytes have been laid out.
    done: usize,
    /// What ends the comment or docstring that starts at `done`, if one does.
    awaited: Option<&'static str>,
}

impl GrowingText {
    /// Adds a piece, and says whether more lines could complete the text: it ends inside a block,
    /// bracket, string or comment, or after an operator or a docstring.
    pub fn is_unfinished_after(&mut self, piece: &str) -> bool {
        self.source.append(piece);
        if self.awaited.is_some_and(|closer| !piece.contains(closer)) {
            return true;
        }
        let mut lexer = Token::lexer(&self.source.text);
        lexer.bump(self.done);
        self.state.may_grow = true;
        let mut layer = Layer { source: &self.source, lexer, state: &mut self.state };
        if layer.read().is_err() {
            return false;
        }
        self.awaited = layer.state.unclosed.take();
        self.done = if self.awaited.is_some() { layer.lexer.span().start } else { self.source.text.len() };
        self.awaited.is_some() || layer.awaits_more()
    }
}

struct Layer<'a> {
    source: &'a SourceFile,
    lexer: Lexer<'a, Token>,
    state: &'a mut State,
}

/// What is known of the text so far.
#[derive(Default)]
struct State {
    /// Whether more text may come, so that an unclosed comment or docstring is no error yet.
    may_grow: bool,
    /// The closer of the comment or docstring at which reading stopped.
    unclosed: Option<&'static str>,
    layout: Layout,
    open: Vec<Open>,
    /// The first line end since the last token.
    newline: Option<Span>,
    /// The indentation of the current line.
    indent: usize,
    /// Whether the last token belongs to a function's header, and so is no operand.
    in_header: bool,
    /// What was closed last.
    closed: Construct,
    /// How many operators in a row still wait for their right operand, in the innermost construct.
    right_nesting: usize,
    /// The first block of this item whose `end` is indented less than it, with that `end`. If an
    /// `end` turns out to be missing, it is most likely this block's.
    outdented: Option<(Open, Span)>,
}

impl Layer<'_> {
    fn read(&mut self) -> Result<(), Box<Diagnostic>> {
        while self.state.layout.invalid.len() < MAX_INVALID && self.advance() {
            if self.state.open.len().max(self.state.right_nesting) > MAX_NESTING {
                let error =
                    Diagnostic::error(self.span(), format!("this nests more than {MAX_NESTING} levels deep"));
                return Err(Box::new(error.hint("move the inner parts into variables or functions")));
            }
        }
        Ok(())
    }

    fn span(&self) -> Span {
        let range = self.lexer.span();
        Span::new(self.source.start + range.start as u32, self.source.start + range.end as u32)
    }

    fn innermost(&self) -> Construct {
        self.state.open.last().map_or(Construct::Block, |open| open.construct)
    }

    /// The token `distance` places back; the file starts as if after a `;`.
    fn back(&self, distance: usize) -> Token {
        self.state.layout.lexemes.iter().nth_back(distance).map_or(Token::Semicolon, |lexeme| lexeme.token)
    }

    fn emit(&mut self, token: Token, span: Span) {
        use Token::*;
        let separates_statements = token == Semicolon && self.innermost() == Construct::Block;
        self.state.in_header &= token == DoubleColon || (token == Name && self.back(0) == DoubleColon);
        match token {
            Negate | Not | Caret | Assign | Update | Return | Assert => self.state.right_nesting += 1,
            At => {}
            Semicolon | Comma | ElseIf => self.state.right_nesting = 0,
            _ if token.is_binary_operator() => self.state.right_nesting = 0,
            _ => {}
        }
        self.state.layout.lexemes.push(Lexeme {
            token,
            span,
            depth: self.state.open.len() as u16,
            separates_statements,
        });
    }

    fn refuse(&mut self, error: Diagnostic) {
        self.emit(Token::Invalid, error.span);
        self.state.layout.invalid.insert(error.span, error);
    }

    fn begin(&mut self, token: Token, construct: Construct, span: Span) {
        self.emit(token, span);
        let right_nesting = std::mem::take(&mut self.state.right_nesting);
        self.state.open.push(Open { construct, span, indent: self.state.indent, right_nesting });
    }

    fn close(&mut self, token: Token, span: Span) {
        if let Some(open) = self.state.open.pop() {
            (self.state.closed, self.state.right_nesting) = (open.construct, open.right_nesting);
        }
        self.emit(token, span);
    }

    /// Reads the next token; false at the end of the text.
    fn advance(&mut self) -> bool {
        if self.innermost() == Construct::String {
            return self.string_piece();
        }
        let Some(lexed) = self.lexer.next() else { return false };
        let span = self.span();
        match lexed {
            Ok(Token::Comment) => {}
            Ok(Token::Newline) => {
                self.state.newline.get_or_insert(Span::new(span.start, span.start));
                self.state.indent =
                    self.lexer.remainder().bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
            }
            Ok(token) => {
                let starts_line = self.settle_newline(token);
                self.place(token, span, starts_line);
            }
            Err(()) => {
                if self.state.may_grow
                    && let Some(closer) = missing_closer(self.lexer.slice())
                {
                    self.state.unclosed = Some(closer);
                    return false;
                }
                self.settle_newline(Token::Invalid);
                self.refuse(hints::unreadable(self.lexer.slice(), span));
            }
        }
        true
    }

    /// Decides whether a line end before `next` is a `;`, and says whether there was one.
    fn settle_newline(&mut self, next: Token) -> bool {
        let newline = self.state.newline.take();
        if self.back(0) == Token::Return
            && (newline.is_some() || !next.starts_operand())
            && let Some(last) = self.state.layout.lexemes.last_mut()
        {
            last.token = Token::BareReturn;
        }
        let may_end =
            self.back(0).ends_operand() || matches!(self.back(0), Token::BareReturn | Token::Invalid);
        let continues = self.innermost() != Construct::Block
            && (next.is_binary_operator()
                || matches!(next, Token::CloseParen | Token::CloseBracket | Token::Comma));
        if let Some(span) = newline.filter(|_| may_end && !continues) {
            self.semicolon(span);
        }
        newline.is_some()
    }

    fn semicolon(&mut self, span: Span) {
        self.refine(Construct::Parentheses, Construct::Sequence);
        if self.state.open.is_empty() {
            self.state.outdented = None;
        }
        self.emit(Token::Semicolon, span);
    }

    /// If the innermost construct is `from`, it turns out to be `to`.
    fn refine(&mut self, from: Construct, to: Construct) {
        if let Some(open) = self.state.open.last_mut().filter(|open| open.construct == from) {
            open.construct = to;
        }
    }

    fn place(&mut self, token: Token, span: Span, starts_line: bool) {
        use Token::*;
        let previous = self.back(0);
        let after_operand = previous.ends_operand() && !self.state.in_header;
        let touches =
            after_operand && self.state.layout.lexemes.last().is_some_and(|last| last.span.end == span.start);
        let after_number = matches!(previous, Integer | Float);
        let after_group = previous == CloseParen && self.state.closed == Construct::Parentheses;
        if touches && (token == Name && (after_number || after_group) || token == OpenParen && after_number) {
            self.emit(Juxtapose, Span::new(span.start, span.start));
        }
        match token {
            OpenParen if touches && previous == Name => {
                let is_definition = self.back(1) == Function;
                self.begin(
                    OpenCall,
                    if is_definition { Construct::Parameters } else { Construct::Parentheses },
                    span,
                );
            }
            OpenParen => self.begin(token, Construct::Parentheses, span),
            OpenBracket if touches => self.begin(OpenIndex, Construct::Index, span),
            OpenBracket => self.begin(token, Construct::Array, span),
            Quote => self.begin(token, Construct::String, span),
            CloseParen => self.close_bracket(token, ')', span),
            CloseBracket => self.close_bracket(token, ']', span),
            If if previous == Else && !starts_line => {
                let both = self.state.layout.lexemes[self.state.layout.lexemes.len() - 1].span.to(span);
                self.refuse(
                    Diagnostic::error(both, "`else if` on one line is not allowed").hint("write `elseif`"),
                );
            }
            If | For | While | DoWhile => self.begin(token, Construct::Block, span),
            Function | Struct | Mutable | Docstring => self.definition(token, span, starts_line),
            End => self.end(span, starts_line),
            Semicolon => self.semicolon(span),
            Comma => {
                self.refine(Construct::Array, Construct::CommaArray);
                self.emit(token, span);
            }
            Minus if !after_operand => self.emit(Negate, span),
            Minus | Plus if after_operand && !touches && self.looks_like_element(token, starts_line) => {
                let sign = self.lexer.slice();
                let error = Diagnostic::error(span, format!("this `{sign}` could start another element"));
                self.refuse(
                    error.hint("separate elements with a comma; in one element, put a space on both sides"),
                );
            }
            Integer | ForeignNumber => {
                // In `-2^n`, the minus applies to the power and not to the number.
                let negated = previous == Negate && !self.lexer.remainder().trim_start().starts_with('^');
                match literal::check_integer(self.lexer.slice(), negated, span) {
                    Ok(()) => self.emit(token, span),
                    Err(error) => self.refuse(*error),
                }
            }
            _ => self.emit(token, span),
        }
    }

    /// Whether Julia would read this sign, which follows an operand and a space, as the start of a
    /// new element of an array literal.
    fn looks_like_element(&self, sign: Token, starts_line: bool) -> bool {
        let touches_next = !self.lexer.remainder().starts_with(char::is_whitespace);
        match self.innermost() {
            Construct::Array | Construct::CommaArray if starts_line => sign == Token::Minus,
            Construct::Array => touches_next,
            _ => false,
        }
    }

    /// Reads text, an interpolation or the closing quote; false at the end of the text.
    fn string_piece(&mut self) -> bool {
        let rest = self.lexer.remainder();
        let start = self.span().end;
        let (token, skipped, length) = match literal::text_length(rest) {
            0 if rest.is_empty() => return false,
            0 if rest.starts_with('"') => (Token::CloseQuote, 0, 1),
            0 if rest.starts_with("$(") => (Token::OpenParen, 1, 1),
            0 => {
                let name = &rest[1..=name_length(&rest[1..])];
                (Token::lexer(name).next().and_then(Result::ok).unwrap_or(Token::Name), 1, name.len())
            }
            length => (Token::Text, 0, length),
        };
        self.lexer.bump(skipped + length);
        let span = Span::new(start + skipped as u32, start + (skipped + length) as u32);
        match token {
            Token::CloseQuote => self.close(token, span),
            Token::OpenParen => self.begin(token, Construct::Parentheses, span),
            _ => self.emit(token, span),
        }
        true
    }

    fn close_bracket(&mut self, token: Token, closer: char, span: Span) {
        let mut reachable =
            self.state.open.iter().rev().take_while(|open| open.construct != Construct::String);
        let Some(inner) = reachable.position(|open| open.construct.closer() == Some(closer)) else {
            return self.refuse(Diagnostic::error(span, format!("this `{closer}` closes nothing")));
        };
        self.abandon(self.state.open.len() - inner, Some(span));
        self.close(token, span);
        self.state.in_header = self.state.closed == Construct::Parameters;
    }

    fn end(&mut self, span: Span, starts_line: bool) {
        if self.innermost() == Construct::Index && !starts_line {
            let error = Diagnostic::error(span, "`end` is not an index in Petit Julia");
            return self.refuse(error.hint("the last element of `a` is `a[-1]`"));
        }
        let Some(block) = self.state.open.iter().rposition(|open| open.construct == Construct::Block) else {
            return self.refuse(hints::stray_end(self.source, &self.state.layout.lexemes, span));
        };
        self.abandon(block + 1, Some(span));
        if starts_line && self.state.indent < self.state.open[block].indent {
            self.state.outdented.get_or_insert((self.state.open[block], span));
        }
        self.close(Token::End, span);
    }

    /// Definitions stand at top level, so one that is not indented shows that an `end` is missing.
    fn definition(&mut self, token: Token, span: Span, starts_line: bool) {
        if starts_line
            && self.state.open.first().is_some_and(|outermost| self.state.indent <= outermost.indent)
        {
            self.abandon(0, Some(span));
            self.semicolon(span);
        }
        match token {
            Token::Function | Token::Struct => self.begin(token, Construct::Block, span),
            _ => self.emit(token, span),
        }
    }

    /// Gives up on all but `kept` of the open constructs, with one error for the innermost.
    fn abandon(&mut self, kept: usize, reached: Option<Span>) {
        let Some(&innermost) = self.state.open[kept..].last() else { return };
        let error = match self.state.outdented.take().filter(|_| innermost.construct == Construct::Block) {
            Some((open, end)) => open
                .never_closed(self.source, None)
                .label(end, "by its indentation, this closes an outer block"),
            None => innermost.never_closed(self.source, reached),
        };
        self.state.open.truncate(kept);
        self.refuse(error);
    }

    fn awaits_more(&self) -> bool {
        let last = self.back(0);
        let needs_operand =
            last.is_binary_operator() || matches!(last, Token::Negate | Token::Not | Token::Docstring);
        self.state.layout.invalid.is_empty() && (needs_operand || !self.state.open.is_empty())
    }

    fn finish(&mut self) {
        self.state.newline = None;
        self.settle_newline(Token::Semicolon);
        self.abandon(0, None);
        // A last `;` gives an unfinished statement a token to fail on.
        let end = self.state.layout.lexemes.last().map_or(self.source.start, |last| last.span.end);
        self.semicolon(Span::new(end, end));
    }
}

/// What would end text that the lexer refused, if it is a comment or a docstring.
fn missing_closer(unreadable: &str) -> Option<&'static str> {
    let pairs = [("#=", "=#"), ("\"\"\"", "\"\"\"")];
    pairs.into_iter().find_map(|(opener, closer)| unreadable.starts_with(opener).then_some(closer))
}
