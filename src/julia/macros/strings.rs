//! String macros: `r"..."`, `b"..."`, `big"..."` and the like.

use pjuliac_specialise::generic::Literal;

use super::Expanded;
use super::template::Call;
use crate::diagnostics::Diagnostic;
use crate::julia::syntax::tree::{Expr, Head};
use crate::julia::syntax::{literal_text, parse, unescape};

fn only_text<'a>(call: &'a Call) -> Expanded<&'a [u8]> {
    let text = call.only().ok().and_then(literal_text);
    text.ok_or_else(|| {
        Diagnostic::error(call.span, format!("`{}` takes one string, with no flags", call.name))
    })
}

pub fn regex(call: &Call) -> Expanded {
    if !(1..=2).contains(&call.args.len()) || !call.args.iter().all(|part| literal_text(part).is_some()) {
        return Err(call.misused("\"pattern\" [\"flags\"]"));
    }
    Ok(call.library("Regex", call.args.iter().cloned()))
}

pub fn text(call: &Call) -> Expanded {
    let text = only_text(call)?;
    let string = call.args[0].clone();
    Ok(match call.name {
        "@s_str" => call.library("SubstitutionString", [string]),
        "@dateformat_str" => call.library("DateFormat", [string]),
        "@format_str" => call.library("Format", [string]),
        "@v_str" => call.library("VersionNumber", [string]),
        "@MIME_str" => {
            let name = call.literal(Literal::Symbol(String::from_utf8_lossy(text).as_ref().into()));
            call.fill("MIME{$name}", &[("name", &name)])
        }
        "@b_str" => {
            let mut bytes = Vec::new();
            unescape(text, &mut bytes)
                .map_err(|_| Diagnostic::error(call.span, "this has an invalid escape"))?;
            call.library("codeunits", [call.literal(Literal::String(bytes.into()))])
        }
        _ => string,
    })
}

/// `lazy"..."`.
pub fn lazy(call: &Call) -> Expanded {
    let text = String::from_utf8_lossy(only_text(call)?);
    let span = call.args[0].span;
    let quoted = format!("\"{text}\"");
    // Only a text that is just as it was written keeps the places of its parts.
    let is_as_written = quoted.len() == (span.end - span.start) as usize && !text.contains('\\');
    let string = parse(&quoted, span.start).ok().filter(|_| is_as_written);
    Ok(match string.as_deref() {
        Some([string]) if string.is_string() => {
            let parts = string.children_of(Head::String).unwrap_or(std::slice::from_ref(string));
            call.library("LazyString", parts.to_vec())
        }
        _ => Expr::unsupported("a `lazy` string with a backslash, triple quotes or a stray `$`", call.span),
    })
}

pub fn number(call: &Call) -> Expanded {
    let text = String::from_utf8_lossy(only_text(call)?).trim().replace('_', "");
    let magnitude = text.trim_start_matches(['-', '+']);
    let (radix, digits) = match magnitude.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits),
        Some(("0o", digits)) => (8, digits),
        Some(("0b", digits)) => (2, digits),
        _ => (10, magnitude),
    };
    let invalid = |ty: &str| Diagnostic::error(call.span, format!("this is not a valid {ty}"));
    let (ty, bits) = match call.name {
        "@int128_str" => {
            let signed = format!("{}{digits}", &text[..text.len() - magnitude.len()]);
            ("Int128", i128::from_str_radix(&signed, radix).ok().map(i128::cast_unsigned))
        }
        "@uint128_str" => {
            ("UInt128", u128::from_str_radix(digits, radix).ok().filter(|_| !text.starts_with('-')))
        }
        _ if !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix)) => {
            return Ok(call.fill("parse(BigInt, $text)", &[("text", &call.string(&text))]));
        }
        _ if text.parse::<f64>().is_ok() => return Ok(call.library("big_literal", [call.string(&text)])),
        _ => return Err(invalid("number")),
    };
    let bits = bits.ok_or_else(|| invalid(ty))?;
    let half = |value: u128| call.literal(Literal::Unsigned { bits: 64, value: value as u64 });
    Ok(call.library("new", [Expr::library(ty, call.span), half(bits), half(bits >> 64)]))
}
