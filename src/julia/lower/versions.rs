//! Decides a comparison of `VERSION` with a literal, so that the definitions for other versions of Julia are left out.

use super::shapes::{is_named, parts};
use crate::julia::syntax::literal_text;
use crate::julia::syntax::tree::{Expr, Head, Kind};

/// The library's `VERSION`.
const VERSION: [u32; 3] = [1, 12, 5];

/// The value of a condition such as `VERSION < v"1.1"`.
pub fn version_test(condition: &Expr) -> Option<bool> {
    let (Head::Call, [operator, left, right]) = parts(condition)? else { return None };
    let order = release_of(left)?.cmp(&release_of(right)?);
    Some(match operator.as_name()?.as_str() {
        "<" => order.is_lt(),
        "<=" | "≤" => order.is_le(),
        ">" => order.is_gt(),
        ">=" | "≥" => order.is_ge(),
        "==" => order.is_eq(),
        "!=" | "≠" => order.is_ne(),
        _ => return None,
    })
}

/// A version's three numbers, and whether it is a release, which comes after its pre-releases.
fn release_of(version: &Expr) -> Option<([u32; 3], bool)> {
    if is_named(version, "VERSION") {
        return Some((VERSION, true));
    }
    let [Expr { kind: Kind::Library(maker), .. }, text] = version.children_of(Head::Call)? else {
        return None;
    };
    let text = std::str::from_utf8(literal_text(text)?).ok().filter(|_| maker.as_str() == "VersionNumber")?;
    let written = text.split('-').next()?;
    let mut numbers = [0; 3];
    for (place, number) in written.split('.').enumerate() {
        *numbers.get_mut(place)? = number.parse().ok()?;
    }
    Some((numbers, written == text))
}
