//! Literals, as Julia's `show` writes them.

use pjuliac_specialise::generic::Literal;

use crate::julia::syntax::is_identifier;
use crate::julia::syntax::operators::{Precedence, precedence};

pub fn text_of(literal: &Literal) -> String {
    match literal {
        Literal::Nothing => "nothing".to_owned(),
        Literal::Bool(value) => value.to_string(),
        Literal::Int(value) => value.to_string(),
        Literal::Unsigned { bits, value } => format!("0x{value:00$x}", usize::from(bits / 4)),
        Literal::Float(value) => float(&format!("{value:e}"), &value.to_string()),
        Literal::Float32(value) => match float(&format!("{value:e}"), &value.to_string()) {
            text if text.contains('e') => text.replace('e', "f"),
            text => text + "f0",
        },
        Literal::Char(word) => {
            let length = (4 - word.trailing_zeros() as usize / 8).max(1);
            format!("'{}'", escaped(&word.to_be_bytes()[..length], "'"))
        }
        Literal::String(bytes) => format!("\"{}\"", escaped(bytes, "\"$")),
        Literal::Symbol(name) => symbol(name.as_str()),
        Literal::Module => "Main".to_owned(),
    }
}

/// Chooses between two spellings of a number, and gives it a point.
fn float(scientific: &str, positional: &str) -> String {
    let with_point =
        |digits: &str| if digits.contains('.') { digits.to_owned() } else { format!("{digits}.0") };
    match scientific.split_once('e') {
        Some((digits, exponent)) if !matches!(exponent.parse(), Ok(-4..=5)) => {
            format!("{}e{exponent}", with_point(digits))
        }
        _ => with_point(positional),
    }
}

pub fn symbol(name: &str) -> String {
    let needs_parentheses = matches!(name, ":" | "::" | "==" | "===" | "=>")
        || (name != "~" && precedence(name) == Some(Precedence::Assignment) && name.len() == 1);
    if needs_parentheses {
        format!(":({name})")
    } else if precedence(name).is_some()
        || is_identifier(&format!("{name}_"))
        || matches!(name, "." | "..." | "->" | "?")
    {
        format!(":{name}")
    } else {
        format!("Symbol(\"{}\")", escaped(name.as_bytes(), "\"$"))
    }
}

/// The text between quotes, in which the `special` characters take a backslash too.
pub fn escaped(bytes: &[u8], special: &str) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        let mut characters = chunk.valid().chars().peekable();
        while let Some(character) = characters.next() {
            let next = characters.peek().copied().unwrap_or_default();
            let code = u32::from(character);
            match "\x07\x08\t\n\x0b\x0c\r\x1b\\".find(character) {
                Some(index) => text.extend(['\\', char::from(b"abtnvfre\\"[index])]),
                None if special.contains(character) => text.extend(['\\', character]),
                None if code == 0 && !next.is_digit(8) => text += "\\0",
                None if character.is_ascii_control() => text += &format!("\\x{code:02x}"),
                None if crate::julia::syntax::is_printable(character) => text.push(character),
                None => {
                    let (letter, full) = if code > 0xffff { ('U', 8) } else { ('u', 4) };
                    let width = if next.is_ascii_hexdigit() { full } else { 0 };
                    text += &format!("\\{letter}{code:0width$x}");
                }
            }
        }
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")));
    }
    text
}
