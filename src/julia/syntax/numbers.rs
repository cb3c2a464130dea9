//! The values of numeric literals. One too wide for 64 bits is a call of a string macro, as in Julia.

use pjuliac_specialise::generic::Literal;

use super::parser::{Parsed, Parser};
use super::tree::{Expr, Head};
use crate::diagnostics::Diagnostic;

enum Number {
    Plain(Literal),
    /// With the macro that reads it.
    Wide(&'static str),
}

const MALFORMED: &str = "this is not a valid number";

impl Parser<'_> {
    /// Takes a number. If it has a sign, that is taken already, and is at `start`.
    pub fn number(&mut self, start: usize) -> Parsed {
        let end = self.advance().end;
        let span = self.span(start, end);
        let written = &self.text[start..end];
        if let Ok(value) = written.parse() {
            return Ok(Expr::literal(Literal::Int(value), span));
        }
        let text = written.trim_start_matches('+').replace('_', "").replace('−', "-");
        match value(&text).map_err(|message| Diagnostic::error(span, message))? {
            Number::Plain(literal) => Ok(Expr::literal(literal, span)),
            Number::Wide(reader) => {
                Ok(Expr::node(Head::MacroCall, [Expr::name(reader, span), Expr::string(&text, span)], span))
            }
        }
    }
}

fn value(text: &str) -> Result<Number, &'static str> {
    let magnitude = text.trim_start_matches('-');
    match magnitude.split_at_checked(2) {
        Some(("0x", digits)) if digits.contains(['p', 'P']) => {
            let value = hexadecimal_float(digits).ok_or(MALFORMED)?;
            finite(if text.starts_with('-') { -value } else { value })
        }
        Some(("0x", digits)) => unsigned(digits, 4),
        Some(("0o", digits)) => unsigned(digits, 3),
        Some(("0b", digits)) => unsigned(digits, 1),
        _ if text.contains('f') => match text.replace('f', "e").parse::<f32>() {
            Ok(value) if value.is_finite() => Ok(Number::Plain(Literal::Float32(value))),
            _ => Err("this number is too large for Float32"),
        },
        _ if text.contains(['.', 'e', 'E']) => finite(text.parse().or(Err(MALFORMED))?),
        _ => Ok(match text.parse() {
            Ok(value) => Number::Plain(Literal::Int(value)),
            Err(_) if text.parse::<i128>().is_ok() => Number::Wide("@int128_str"),
            Err(_) => Number::Wide("@big_str"),
        }),
    }
}

fn finite(value: f64) -> Result<Number, &'static str> {
    value
        .is_finite()
        .then_some(Number::Plain(Literal::Float(value)))
        .ok_or("this number is too large for Float64")
}

/// Leading zeros count: the type is the narrowest that holds the value, and a 1 in place of its first digit.
fn unsigned(digits: &str, bits_per_digit: usize) -> Result<Number, &'static str> {
    let radix = 1 << bits_per_digit;
    let first = digits.chars().next().and_then(|digit| digit.to_digit(radix)).ok_or(MALFORMED)?;
    if !digits.chars().all(|digit| digit.is_digit(radix)) {
        return Err(MALFORMED);
    }
    let needed = (digits.len() - 1) * bits_per_digit + first.max(1).ilog2() as usize + 1;
    Ok(match needed.next_power_of_two().max(8) {
        bits @ ..=64 => {
            let value = u64::from_str_radix(digits, radix).or(Err(MALFORMED))?;
            Number::Plain(Literal::Unsigned { bits: bits as u8, value })
        }
        128 => Number::Wide("@uint128_str"),
        _ => Number::Wide("@big_str"),
    })
}

/// `1.8p3`, after its `0x`.
fn hexadecimal_float(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once(['p', 'P'])?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mantissa = u128::from_str_radix(&format!("{whole}{fraction}"), 16).ok()?;
    let exponent = i32::from(exponent.parse::<i16>().ok()?) - 4 * i32::try_from(fraction.len()).ok()?;
    // In two steps, since the power alone may be out of range when the product is not.
    let half = (exponent / 2).clamp(-1000, 1000);
    Some(mantissa as f64 * 2f64.powi(half) * 2f64.powi((exponent - half).clamp(-1000, 1000)))
}
