//! Recognises syntax that comes from full Julia or another language, and says what to write here.

use super::layout::Lexeme;
use super::token::{KEYWORDS, Token};
use crate::diagnostics::Diagnostic;
use crate::diagnostics::suggest::did_you_mean;
use crate::source::{SourceFile, Span};

/// The error for text that is no token.
pub fn unreadable(text: &str, span: Span) -> Diagnostic {
    let opening = |length: usize| Span::new(span.start, span.start + length as u32);
    if text.starts_with("#=") {
        return Diagnostic::error(opening(2), "this comment is never closed")
            .hint("every `#=` needs its own `=#`");
    }
    if text.starts_with("\"\"\"") {
        return Diagnostic::error(opening(3), "this docstring is never closed").hint("end it with `\"\"\"`");
    }
    if text.starts_with('\'') {
        return Diagnostic::error(opening(1), "this character is never closed")
            .hint("a character is written `'a'`");
    }
    let (at, character) = text.char_indices().last().unwrap_or_default();
    let (name, hint) = match character {
        '“' | '”' | '„' => ("curly quote", "write a straight quote, `\"`"),
        '‘' | '’' => ("curly quote", "write a straight quote, `'`"),
        '\u{a0}' | '\u{202f}' | '\u{2007}' => ("no-break space", "replace it with an ordinary space"),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => ("invisible character", "delete it"),
        '–' | '—' | '−' => ("dash", "write the minus sign `-`"),
        '{' | '}' => ("brace", "blocks close with `end`, and the type of every array is plain `Array`"),
        '?' => ("character", "for `c ? a : b`, write `if c a else b end`"),
        '÷' => ("character", "to divide, write `div(a, b)`"),
        '×' => ("character", "to multiply, write `*`"),
        '⊻' => ("character", "exclusive or is written `/`"),
        '≤' | '≥' | '≠' => ("character", "write `<=`, `>=` or `!=`"),
        '∈' => ("character", FOR_LOOP),
        '$' => ("character", "`$` interpolates only inside a string"),
        '\\' => ("character", "a line continues by itself after an operator or a comma"),
        _ if character.is_whitespace() => ("space", "replace it with an ordinary space"),
        _ => ("character", "it can only stand in a string or a comment"),
    };
    let is_visible =
        !matches!(name, "no-break space" | "invisible character" | "space") && !character.is_control();
    let shown = if is_visible { format!(" `{character}`") } else { String::new() };
    let span = Span::new(span.start + at as u32, span.end);
    Diagnostic::error(span, format!("unexpected {name}{shown} (U+{:04X})", character as u32)).hint(hint)
}

/// The error for an `end` with no open block, which may belong to a block that only Julia has.
pub fn stray_end(source: &SourceFile, earlier: &[Lexeme], span: Span) -> Diagnostic {
    let error = Diagnostic::error(span, "this `end` closes nothing");
    let foreign = |lexeme: &&Lexeme| {
        lexeme.token == Token::Name
            && matches!(source.slice(lexeme.span), "begin" | "let" | "try" | "do" | "module")
    };
    match earlier.iter().rev().take(LOOK_BACK).find(foreign) {
        Some(word) => error
            .label(word.span, "this opens no block in Petit Julia")
            .hint("to group expressions, write `(a; b)`; failures cannot be caught"),
        None => error.hint("remove it, or check the spelling of the keyword that it should close"),
    }
}

/// How many tokens are searched for the cause of a stray `end`.
const LOOK_BACK: usize = 2000;

const FOR_LOOP: &str =
    "write `for i = first:last`; over an array `a`, `for i = 0:array_length(a) - 1` and then `a[i]`";

/// A token that the grammar refused, in its statement.
pub struct Mistake<'a> {
    pub source: &'a SourceFile,
    pub lexemes: &'a [Lexeme],
    pub culprit: usize,
    /// What opened the innermost construct.
    pub opener: Option<Token>,
}

impl Mistake<'_> {
    /// The token at a distance from the culprit, and its text.
    fn near(&self, distance: isize) -> (Token, &str) {
        let lexeme = self.culprit.checked_add_signed(distance).and_then(|index| self.lexemes.get(index));
        lexeme.map_or((Token::Semicolon, ""), |lexeme| (lexeme.token, self.source.slice(lexeme.span)))
    }

    fn ends_line(&self) -> bool {
        let after = (self.lexemes[self.culprit].span.end - self.source.start) as usize;
        self.source.text[after..].lines().next().is_none_or(|rest| rest.trim().is_empty())
    }

    pub fn hint(&self) -> Option<String> {
        let first_word = self.source.slice(self.lexemes[0].span);
        let misspelt_keyword = || (self.culprit == 1).then(|| did_you_mean(first_word, KEYWORDS)).flatten();
        let habit =
            (self.culprit > 0).then(|| foreign_statement(first_word)).flatten().or_else(|| self.habit());
        habit.map(str::to_owned).or_else(misspelt_keyword)
    }

    fn habit(&self) -> Option<&'static str> {
        use Token::*;
        let ((previous, previous_text), (found, text), (next, _)) =
            (self.near(-1), self.near(0), self.near(1));
        let in_for =
            self.opener == Some(For) && self.lexemes[..self.culprit].iter().any(|lexeme| lexeme.token == For);
        Some(match (previous, found) {
            (Name, Name) if in_for && self.near(-2).0 == For => FOR_LOOP,
            (For, _) | (_, Semicolon | Integer | Float) if in_for => FOR_LOOP,
            (_, Colon) if self.ends_line() => "a block needs no `:`; it ends with `end`",
            (_, Colon) if in_for => "a range has no step: use a `while` loop to count by another amount",
            (_, Colon) => "ranges and slices exist only in `for i = first:last`",
            (Name, Not) if matches!(previous_text, "push" | "pop" | "append") => {
                "arrays have a fixed length: write `a = a @ [x]`, or include(\"vector.jl\") for one that grows"
            }
            (Name, Not) if next == OpenParen => "a name cannot contain `!`",
            (_, Name) if text == "and" => "write `&&`",
            (_, Name) if text == "or" => "write `||`",
            (Name, _) if matches!(previous_text, "and" | "or" | "not") => {
                "the logical operators are `&&`, `||` and `!`"
            }
            (_, Name) if text == "isa" => {
                "compare `typeof(x)` with that of a sample, or write one method per type"
            }
            (_, Name) if text == "in" => "there is no `in`: search with a `for` loop",
            (Name, Quote) if previous_text == "f" => "every string interpolates: write \"x is $x\"",
            (Name, Quote) if previous_text.starts_with("print") => "put the arguments in parentheses",
            (Name, OpenParen) => "remove the space before `(`",
            (_, OpenBracket) if previous.ends_operand() => "to index, remove the space before `[`",
            (_, OpenCall) if self.near(-2).0 == Dot => {
                "write `f(x)` for `x.f()`, and `package::f()` for a package's function"
            }
            (Integer | Float | CloseParen, Name) if self.opener != Some(OpenBracket) => {
                "is an operator or a comma missing? A product is `2x` or `2 * x`"
            }
            (Name, Name) if previous_text == "new" => "a struct is built by calling its name: remove `new`",
            (_, Dot) if next == Dot => "a function takes a fixed number of arguments: pass an array",
            (_, Semicolon) if text == ";" && self.opener == Some(OpenCall) => {
                "there are no keyword arguments: separate arguments with commas"
            }
            (_, Else | ElseIf) if self.opener == Some(If) && previous == Semicolon => {
                "`else` comes last and takes no condition; for one more test, write `elseif`"
            }
            (Function | Struct | Dot, _) if KEYWORDS.contains(&text) => {
                "this word is reserved: choose another name"
            }
            (Star, Star) => "a power is written `^`",
            (Slash, Slash) | (Semicolon, Slash) => "a comment starts with `#`, and division is `div(a, b)`",
            (Plus, Plus) | (Negate, Semicolon) => "to count, write `x += 1` or `x -= 1`",
            (Equal | NotEqual, Assign) => "write `==` or `!=`",
            (Assign, Less | Greater) => "write `<=` or `>=`",
            (Percent | Caret | At, Assign) => {
                "`%`, `^` and `@` have no update form: write it out, as in `x = x % y`"
            }
            (Minus, Greater) => "functions are not values: define one with `function`, and call it by name",
            (Name, Less) if self.opener == Some(Struct) => "there are no abstract types",
            (Dot, _) if found.is_binary_operator() || found == OpenParen => {
                "there is no broadcasting: use a `for` loop"
            }
            (_, Plus) if !previous.ends_operand() => "there is no unary `+`",
            (_, At) if !previous.ends_operand() => {
                "there are no macros; `assert` is a keyword and takes no `@`"
            }
            (OpenIndex, CloseBracket) => {
                "an empty array is `[]`, and `newarray(n, value)` makes a filled one"
            }
            (_, Comma) if self.opener == Some(OpenIndex) => "index one level at a time: `a[i][j]`",
            (_, Comma) if in_for => "nest one `for` inside another",
            (_, Assign) if self.opener == Some(Struct) => {
                "a field has no default value: write a function that calls the constructor"
            }
            (_, Comma | Name) if self.opener == Some(Struct) => "put each field on its own line",
            (_, Comma) if previous.ends_operand() => "there are no tuples: use an array or a struct",
            (_, Assign) if self.opener == Some(OpenCall) => {
                "there are no default values: write one method for each form"
            }
            (_, For) if self.opener == Some(OpenBracket) => {
                "there are no comprehensions: fill a `newarray` in a loop"
            }
            (_, Function | Struct | Mutable) => {
                "functions and structs are defined at top level only, and have names"
            }
            (Docstring, _) | (_, Docstring) => {
                "`\"\"\"` makes a docstring, which stands before a function or a struct"
            }
            (_, Else | ElseIf) if self.opener != Some(If) => {
                "it belongs to no `if`: is there an `end` too many or too few before it?"
            }
            (_, Semicolon) if self.opener == Some(OpenCall) => "is a `)` or a comma missing?",
            _ if self.opener == Some(OpenBracket) => "separate the elements with commas",
            _ if self.opener == Some(OpenCall) && previous.ends_operand() => {
                "is a comma missing before this?"
            }
            _ => return None,
        })
    }
}

/// What to write for a statement that starts with a word that is a keyword elsewhere.
fn foreign_statement(word: &str) -> Option<&'static str> {
    Some(match word {
        "catch" | "finally" => "a failure cannot be caught: test for it beforehand",
        "const" | "local" | "let" | "var" | "int" | "float" | "double" | "Int64" | "Float64" | "String" => {
            "variables are not declared: remove this word and just assign"
        }
        "global" => {
            "only top-level code assigns globals: keep the value in a mutable struct or an array, and change that"
        }
        "using" | "import" => "load a package with `include(\"name.jl\")`, then write `name::member`",
        "export" | "module" => "every file is a package, and all its names are visible as `file::name`",
        "def" | "fn" | "func" => "define a function with `function name(x) ... end`",
        "elif" | "elsif" => "write `elseif`",
        "abstract" => "there are no abstract types: leave the parameter without annotation",
        _ => return None,
    })
}
