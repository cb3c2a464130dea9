//! The tokens of Julia. A token holds no value: the parser reads that from the text.

use super::operators::Precedence;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// Also the words that are keywords only in some places, such as `mutable` and `outer`.
    Name,
    Keyword(Keyword),
    Bool(bool),
    Number,
    /// Any operator without a token of its own, perhaps with a dot before it and a suffix after it.
    Operator(Precedence),
    /// `in` and `isa`.
    WordOperator,
    Where,
    Equals,
    Question,
    Colon,
    DoubleColon,
    /// `->`
    Arrow,
    Dot,
    Ellipsis,
    At,
    /// An adjoint, or the start of a character.
    Apostrophe,
    /// What opens a string or a command. The parser reads the rest itself.
    Quote,
    Comma,
    Semicolon,
    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    /// Never lexed: the parser sees it before a lexeme that starts a line, where line ends count.
    Newline,
    EndOfFile,
    /// Text that is no token.
    Invalid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Baremodule,
    Begin,
    Break,
    Catch,
    Const,
    Continue,
    Do,
    Else,
    Elseif,
    End,
    Export,
    Finally,
    For,
    Function,
    Global,
    If,
    Import,
    Let,
    Local,
    Macro,
    Module,
    Quote,
    Return,
    Struct,
    Try,
    Using,
    While,
}

/// A token in its place.
#[derive(Clone, Copy, Debug)]
pub struct Lexeme {
    pub token: Token,
    pub start: usize,
    pub end: usize,
    /// Whether a space, a comment or a line end comes just before it.
    pub spaced: bool,
    /// How many line ends lie between it and the lexeme before it.
    pub newlines: u8,
}

impl Token {
    pub fn of_word(word: &str) -> Token {
        Token::Keyword(match word {
            "baremodule" => Keyword::Baremodule,
            "begin" => Keyword::Begin,
            "break" => Keyword::Break,
            "catch" => Keyword::Catch,
            "const" => Keyword::Const,
            "continue" => Keyword::Continue,
            "do" => Keyword::Do,
            "else" => Keyword::Else,
            "elseif" => Keyword::Elseif,
            "end" => Keyword::End,
            "export" => Keyword::Export,
            "finally" => Keyword::Finally,
            "for" => Keyword::For,
            "function" => Keyword::Function,
            "global" => Keyword::Global,
            "if" => Keyword::If,
            "import" => Keyword::Import,
            "let" => Keyword::Let,
            "local" => Keyword::Local,
            "macro" => Keyword::Macro,
            "module" => Keyword::Module,
            "quote" => Keyword::Quote,
            "return" => Keyword::Return,
            "struct" => Keyword::Struct,
            "try" => Keyword::Try,
            "using" => Keyword::Using,
            "while" => Keyword::While,
            "true" => return Token::Bool(true),
            "false" => return Token::Bool(false),
            "in" | "isa" => return Token::WordOperator,
            "where" => return Token::Where,
            _ => return Token::Name,
        })
    }

    /// Whether it is spelled as a name is.
    pub fn is_word(self) -> bool {
        matches!(self, Token::Name | Token::Keyword(_) | Token::Bool(_) | Token::WordOperator | Token::Where)
    }

    /// Whether a `:` before it makes a Symbol of its text.
    pub fn is_operator(self) -> bool {
        use Token::*;
        matches!(self, Operator(_) | Equals | Question | Colon | DoubleColon | Arrow | Dot | Ellipsis)
    }

    /// Whether it ends the statements of a block.
    pub fn ends_block(self) -> bool {
        use Keyword::*;
        matches!(self, Token::Keyword(End | Else | Elseif | Catch | Finally) | Token::EndOfFile)
    }

    pub fn closes_bracket(self) -> bool {
        matches!(self, Token::CloseParen | Token::CloseBracket | Token::CloseBrace)
    }
}
