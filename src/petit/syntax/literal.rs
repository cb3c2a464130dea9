//! The values of literals, and what is wrong with those that have none.

use super::token::name_length;
use crate::diagnostics::Diagnostic;
use crate::source::Span;

type Checked<T> = Result<T, Box<Diagnostic>>;

/// Accepts decimal digits that fit Int64; after a minus they may be one larger.
pub fn check_integer(text: &str, negated: bool, span: Span) -> Checked<()> {
    let error = if text.contains('_') {
        Diagnostic::error(span, "numbers cannot contain `_`")
            .hint(format!("write `{}`", text.replace('_', "")))
    } else if !text.bytes().all(|byte| byte.is_ascii_digit()) {
        Diagnostic::error(span, format!("`{text}` is a form of number that Petit Julia does not have"))
            .hint("write integers in decimal, and floats as `1.5` or `2e3`; for a product, use `*`")
    } else if text.parse::<u64>().is_ok_and(|value| value <= i64::MAX as u64 + u64::from(negated)) {
        return Ok(());
    } else {
        Diagnostic::error(span, "this integer is too large for Int64")
            .hint(format!("the largest is {}; add `.0` to make it a Float64", i64::MAX))
    };
    Err(Box::new(error))
}

/// The value of digits that [`check_integer`] accepted. The magnitude of the smallest Int64 wraps
/// to that number, which is its own negation.
pub fn integer(text: &str) -> i64 {
    text.parse::<u64>().unwrap_or_default().cast_signed()
}

pub fn float(text: &str, span: Span) -> Checked<f64> {
    let value = text.parse().ok().filter(|value: &f64| value.is_finite());
    value.ok_or_else(|| Box::new(Diagnostic::error(span, "this number is too large for Float64")))
}

/// The character that `quoted` stands for.
pub fn character(quoted: &str, span: Span) -> Checked<char> {
    let inner = &quoted[1..quoted.len() - 1];
    let text = unescape(inner, span.start + 1)?;
    text.parse().map_err(|_| {
        let error = Diagnostic::error(span, "single quotes must hold exactly one character");
        Box::new(error.hint(format!("a string takes double quotes: \"{inner}\"")))
    })
}

/// How many bytes of the inside of a string come before its closing quote or an interpolation.
pub fn text_length(inside: &str) -> usize {
    let mut characters = inside.char_indices();
    while let Some((at, character)) = characters.next() {
        match character {
            '"' => return at,
            '$' if inside[at + 1..].starts_with('(') || name_length(&inside[at + 1..]) > 0 => return at,
            '\\' => _ = characters.next(),
            _ => {}
        }
    }
    inside.len()
}

/// Replaces the escapes of `text`, which stands at offset `start`.
pub fn unescape(text: &str, start: u32) -> Checked<String> {
    let mut value = String::with_capacity(text.len());
    let mut characters = text.char_indices();
    while let Some((at, character)) = characters.next() {
        if character != '\\' {
            value.push(character);
            continue;
        }
        value.push(match characters.next().map(|(_, escaped)| escaped) {
            Some(itself @ ('\\' | '"' | '\'' | '$')) => itself,
            Some('n') => '\n',
            Some('t') => '\t',
            Some('r') => '\r',
            Some('e') => '\x1b',
            Some('0') if !characters.as_str().starts_with(|next: char| next.is_ascii_digit()) => '\0',
            _ => {
                let span = Span::new(start + at as u32, start + characters.offset() as u32);
                let error = Diagnostic::error(span, "this escape does not exist in Petit Julia")
                    .note(r#"the escapes are \\ \" \' \n \t \r \e \$, and \0 before a non-digit"#);
                return Err(Box::new(error.hint(r"for a backslash itself, write `\\`")));
            }
        });
    }
    Ok(value)
}
