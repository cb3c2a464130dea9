//! The lexer: tokens as they are spelt, before spacing and nesting are considered.
//!
//! Tokens carry no value. The text of a name or a literal is read from its span.

use logos::{Lexer, Logos};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\x0c]+")]
#[rustfmt::skip]
pub enum Token {
    /// Unicode letters are told from other characters in code, which keeps the automaton small.
    #[regex(r"[A-Za-z_][A-Za-z0-9_]*[\u{80}-\u{10FFFF}]?|[\u{80}-\u{10FFFF}]", rest_of_name)] Name,
    #[regex(r"[0-9]+")] Integer,
    #[regex(r"([0-9]+\.[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?|[0-9]+[eE][+-]?[0-9]+")] Float,
    /// `0x10`, `2f0` or `1_000`, which must not be read as products.
    #[regex(r"0x[0-9a-fA-F]+|0b[01]+|0o[0-7]+|([0-9]+\.?[0-9]*|\.[0-9]+)(f[+-]?[0-9]+|(_[0-9]+)+)")]
    ForeignNumber,
    #[regex(r"'([^'\\\n]|\\[^\n])*'")] Char,
    #[token("\"")] Quote,
    #[token("\"\"\"", rest_of_docstring)] Docstring,
    #[token("#", rest_of_line)] #[token("#=", rest_of_block_comment)] Comment,
    #[token("\n")] Newline,

    #[token("assert")] Assert,
    #[token("dowhile")] DoWhile,
    #[token("else")] Else,
    #[token("elseif")] ElseIf,
    #[token("end")] End,
    #[token("false")] False,
    #[token("for")] For,
    #[token("function")] Function,
    #[token("if")] If,
    #[token("mutable")] Mutable,
    #[token("return")] Return,
    #[token("struct")] Struct,
    #[token("true")] True,
    #[token("while")] While,

    #[token("(")] OpenParen,
    #[token(")")] CloseParen,
    #[token("[")] OpenBracket,
    #[token("]")] CloseBracket,
    #[token(",")] Comma,
    #[token(";")] Semicolon,
    #[token(":")] Colon,
    #[token("::")] DoubleColon,
    #[token(".")] Dot,
    #[token("!")] Not,

    #[token("+")] Plus,
    #[token("-")] Minus,
    #[token("*")] Star,
    #[token("%")] Percent,
    #[token("^")] Caret,
    #[token("@")] At,
    #[token("|")] Bar,
    #[token("&")] Ampersand,
    #[token("/")] Slash,
    #[token("<<")] ShiftLeft,
    #[token(">>")] ShiftRight,
    #[token("&&")] And,
    #[token("||")] Or,
    #[token("==")] Equal,
    #[token("!=")] NotEqual,
    #[token("<")] Less,
    #[token("<=")] LessEqual,
    #[token(">")] Greater,
    #[token(">=")] GreaterEqual,
    #[token("=")] Assign,
    #[token("+=")] #[token("-=")] #[token("*=")] #[token("|=")] #[token("&=")] #[token("/=")]
    #[token("<<=")] #[token(">>=")] Update,

    // The rest come from the layout.

    /// A `(` that touches a name.
    OpenCall,
    /// A `[` that touches an operand.
    OpenIndex,
    /// A `-` that follows no operand.
    Negate,
    /// The unwritten product in `2x`.
    Juxtapose,
    /// A `return` that no operand follows.
    BareReturn,
    /// Literal text inside a string.
    Text,
    CloseQuote,
    /// Stands where the layout found an error; no rule accepts it.
    Invalid,
}

/// The reserved words.
pub const KEYWORDS: [&str; 14] = [
    "assert", "dowhile", "else", "elseif", "end", "false", "for", "function", "if", "mutable", "return",
    "struct", "true", "while",
];

impl Token {
    pub(super) fn ends_operand(self) -> bool {
        use Token::*;
        matches!(
            self,
            Name | Integer | Float | Char | CloseQuote | True | False | End | CloseParen | CloseBracket
        )
    }

    pub(super) fn starts_operand(self) -> bool {
        use Token::*;
        matches!(self, Name | Integer | Float | Char | Quote | True | False | OpenParen | OpenBracket)
            || matches!(self, Minus | Not | If | For | While | DoWhile | Return | Assert)
    }

    pub(super) fn is_binary_operator(self) -> bool {
        use Token::*;
        matches!(
            self,
            Plus | Minus | Star | Percent | Caret | At | Bar | Ampersand | Slash | ShiftLeft | ShiftRight
        ) || matches!(self, And | Or | Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual)
            || matches!(self, Assign | Update)
    }
}

/// The length in bytes of the name that `text` starts with; 0 if it starts with none.
pub fn name_length(text: &str) -> usize {
    if text.starts_with(|first: char| first.is_alphabetic() || first == '_') {
        continuation_length(text)
    } else {
        0
    }
}

fn continuation_length(text: &str) -> usize {
    let is_combining_accent = |c| ('\u{300}'..='\u{36f}').contains(&c);
    text.find(|c: char| !(c.is_alphanumeric() || c == '_' || is_combining_accent(c))).unwrap_or(text.len())
}

fn rest_of_name(lexer: &mut Lexer<Token>) -> bool {
    let is_name = name_length(lexer.slice()) == lexer.slice().len();
    if is_name {
        lexer.bump(continuation_length(lexer.remainder()));
    }
    is_name
}

fn rest_of_line(lexer: &mut Lexer<Token>) {
    lexer.bump(lexer.remainder().find('\n').unwrap_or(lexer.remainder().len()));
}

fn rest_of_docstring(lexer: &mut Lexer<Token>) -> bool {
    let length = lexer.remainder().find("\"\"\"").map(|close| close + 3);
    lexer.bump(length.unwrap_or(lexer.remainder().len()));
    length.is_some()
}

fn rest_of_block_comment(lexer: &mut Lexer<Token>) -> bool {
    let rest = lexer.remainder().as_bytes();
    let (mut open, mut length) = (1, 0);
    while open > 0 && length < rest.len() {
        let (change, width) = match rest[length..] {
            [b'#', b'=', ..] => (1, 2),
            [b'=', b'#', ..] => (-1, 2),
            _ => (0, 1),
        };
        open += change;
        length += width;
    }
    lexer.bump(length);
    open == 0
}
