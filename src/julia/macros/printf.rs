//! `@printf` and `@sprintf`. The format is read here, and each conversion becomes one call.
//!
//! Anything unusual is left to the library, which reads the format while the program runs.

use pjuliac_specialise::generic::Literal;

use super::Expanded;
use super::template::Call;
use crate::julia::syntax::literal_text;
use crate::julia::syntax::tree::{Expr, Head, Kind};

/// In the order of their bits in the library's `flags`.
const FLAGS: &[u8] = b"-+ 0#";

enum Piece {
    Text(Vec<u8>),
    Conversion { function: &'static str, letter: u8, flags: i64, width: i64, precision: i64 },
}

pub fn expand(call: &Call) -> Expanded {
    let gives_string = call.name == "@sprintf";
    let (stream, format, values) = match call.args {
        [format, values @ ..] if literal_text(format).is_some() => (None, format, values),
        [stream, format, values @ ..] if !gives_string && literal_text(format).is_some() => {
            (Some(stream), format, values)
        }
        _ => {
            let usage =
                if gives_string { "(\"format\", values...)" } else { "([io,] \"format\", values...)" };
            let error = call.misused(usage).hint(format!("write `{}{usage}`", call.name));
            return Err(error.note("the format must be a literal string, without `$`"));
        }
    };
    let mut steps = Vec::new();
    let mut evaluated = |name: &str, value: &Expr| {
        if let Kind::Literal(_) = value.kind {
            return value.clone();
        }
        let name = call.temporary(name);
        steps.push(call.fill("local $name = $value", &[("name", &name), ("value", value)]));
        name
    };
    let default =
        if gives_string { call.library("IOBuffer", []) } else { call.library("standard_output", []) };
    let stream = evaluated("io", stream.unwrap_or(&default));
    match literal_text(format).and_then(pieces).filter(|pieces| fits(pieces, values)) {
        Some(pieces) => {
            let values = values.iter().enumerate().map(|(index, value)| evaluated(&index.to_string(), value));
            let mut values = values.collect::<Vec<_>>().into_iter();
            steps.extend(pieces.into_iter().map(|piece| write(call, &stream, piece, &mut values)));
        }
        None => steps.push(call.library("printf_to", [&[stream.clone(), format.clone()], values].concat())),
    }
    steps.push(if gives_string {
        call.library("take_string!", [stream])
    } else {
        call.literal(Literal::Nothing)
    });
    Ok(call.node(Head::Block, steps))
}

/// Whether there is one plain value for each conversion.
fn fits(pieces: &[Piece], values: &[Expr]) -> bool {
    pieces.iter().filter(|piece| matches!(piece, Piece::Conversion { .. })).count() == values.len()
        && values.iter().all(|value| value.head() != Some(Head::Splat))
}

fn write(call: &Call, stream: &Expr, piece: Piece, values: &mut impl Iterator<Item = Expr>) -> Expr {
    match piece {
        Piece::Text(text) => {
            call.library("write", [stream.clone(), call.literal(Literal::String(text.into()))])
        }
        Piece::Conversion { function, letter, flags, width, precision } => {
            let letter = call.literal(Literal::Char(u32::from(letter) << 24));
            let sizes = [flags, width, precision].map(|number| call.literal(Literal::Int(number)));
            call.library(
                function,
                [stream.clone()].into_iter().chain(values.next()).chain([letter]).chain(sizes),
            )
        }
    }
}

fn pieces(mut format: &[u8]) -> Option<Vec<Piece>> {
    let mut pieces = Vec::new();
    let mut text = Vec::new();
    while let Some(&byte) = format.split_off_first() {
        if byte != b'%' || accept(&mut format, b"%").is_some() {
            text.push(byte);
            continue;
        }
        pieces.push(Piece::Text(std::mem::take(&mut text)));
        pieces.push(conversion(&mut format)?);
    }
    pieces.push(Piece::Text(text));
    pieces.retain(|piece| !matches!(piece, Piece::Text(text) if text.is_empty()));
    Some(pieces)
}

/// Takes what follows a `%`.
fn conversion(format: &mut &[u8]) -> Option<Piece> {
    let mut flags = 0;
    while let Some(flag) = accept(format, FLAGS) {
        flags |= 1 << flag;
    }
    let width = number(format)?;
    let precision = if accept(format, b".").is_some() { number(format)? } else { -1 };
    while accept(format, b"hlLqjzt").is_some() {}
    let letter = *format.split_off_first()?;
    let function = match letter {
        b'd' | b'i' | b'u' | b'x' | b'X' | b'o' => "printf_integer",
        b'f' | b'F' | b'e' | b'E' | b'g' | b'G' | b'a' | b'A' => "printf_float",
        b's' => "printf_string",
        b'c' => "printf_char",
        _ => return None,
    };
    Some(Piece::Conversion { function, letter, flags, width, precision })
}

fn number(format: &mut &[u8]) -> Option<i64> {
    let mut number = 0i64;
    while let Some(digit) = accept(format, b"0123456789") {
        number = number.checked_mul(10)?.checked_add(digit as i64)?;
    }
    Some(number)
}

/// Takes the next byte if it is among the choices, and gives its index there.
fn accept(format: &mut &[u8], choices: &[u8]) -> Option<usize> {
    let index = choices.iter().position(|choice| format.first() == Some(choice))?;
    *format = &format[1..];
    Some(index)
}
