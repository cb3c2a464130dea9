//! Reads, from the text of a method's heading, roughly which calls it accepts.
//!
//! A program reaches few of the methods of a name such as `+`, and this is far quicker than parsing them all.
//! It assumes that the heading is valid Julia, and says "anything" of whatever it does not understand.

use pjuliac_specialise::Name;
use pjuliac_specialise::generic::{Bound, Outlook};

/// What a method accepts, from the text that follows its name.
pub fn outlook(heading: &str) -> Outlook {
    // An operator's name may stand in brackets.
    let Some(list) = heading.strip_prefix(')').unwrap_or(heading).strip_prefix('(') else {
        return Outlook::default();
    };
    let (inside, after) = list.split_at(end_of(list, b")"));
    let variables = variables(&after[1..]);
    let mut outlook = Outlook { fewest: 0, most: Some(0), bounds: Vec::new() };
    for param in items(&inside[..end_of(inside, b";")]) {
        let declared = &param[..end_of(param, b"=")];
        let ty = declared[end_of(declared, b":")..].strip_prefix("::").unwrap_or_default();
        if declared.trim_end_matches([')', ' ']).ends_with("...") || ty.starts_with("Vararg") {
            return Outlook { most: None, ..outlook };
        }
        outlook.fewest += usize::from(declared == param);
        outlook.bounds.push(bound(ty.trim(), &variables));
        outlook.most = Some(outlook.bounds.len());
    }
    outlook
}

/// The place of the first of `ends` that is outside brackets and quotes, or else the end of the text.
fn end_of<const N: usize>(text: &str, ends: &[u8; N]) -> usize {
    let mut depth = 0;
    let mut quote = None;
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match (quote, byte) {
            (Some(_), b'\\') => _ = bytes.next(),
            (Some(open), _) => quote = (byte != open).then_some(open),
            _ if byte.is_ascii_alphanumeric() => {}
            _ if depth == 0 && ends.contains(&byte) => return at,
            (_, b'"' | b'\'') => quote = Some(byte),
            (_, b'(' | b'[' | b'{') => depth += 1,
            (_, b')' | b']' | b'}') => depth -= 1,
            _ => {}
        }
    }
    text.len()
}

/// The parts of a list with commas.
fn items(mut list: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (item, rest) = list.split_at(end_of(list, b","));
        list = rest.strip_prefix(',').unwrap_or(rest);
        Some(item.trim()).filter(|item| !item.is_empty())
    })
}

/// A type's name, and the rest of its text.
fn split_name(ty: &str) -> (&str, &str) {
    ty.split_at(ty.find(|next: char| !next.is_alphanumeric() && next != '_').unwrap_or(ty.len()))
}

/// What stands inside the braces that start a text.
fn in_braces(text: &str) -> Option<&str> {
    text.strip_prefix('{').map(|inside| &inside[..end_of(inside, b"}")])
}

/// Each variable of the `where` after the parameters, with the text of its upper bound.
type Variables<'a> = Vec<(&'a str, &'a str)>;

fn variables(after: &str) -> Variables<'_> {
    let clauses = &after[..end_of(after, b"=\n")];
    // Splitting on a word is slow to start, and most methods have none.
    let clauses = (clauses.len() > 1).then(|| clauses.split(" where ").skip(1)).into_iter().flatten();
    let declared = clauses.flat_map(|clause| items(in_braces(clause).unwrap_or(clause))).map(split_name);
    declared.map(|(name, rest)| (name, rest.trim_start().strip_prefix("<:").unwrap_or_default())).collect()
}

fn bound(ty: &str, variables: &Variables) -> Bound {
    if let Some(value) = ty.strip_prefix("Type").and_then(in_braces)
        && let Some(names) = names_above(value.trim_start_matches("<:"), variables)
    {
        return Bound::Subtype(names);
    }
    names_above(ty, variables).map_or(Bound::Anything, Bound::Instance)
}

/// The names of some types whose union includes this one.
fn names_above(ty: &str, variables: &Variables) -> Option<Vec<Name>> {
    let (name, rest) = split_name(ty);
    if let Some((_, upper)) = variables.iter().find(|variable| variable.0 == name) {
        return names_above(upper, variables);
    }
    if name == "Union" {
        let members: Option<Vec<_>> = items(in_braces(rest)?).map(|ty| names_above(ty, variables)).collect();
        return members.map(|members| members.concat()).filter(|names| !names.is_empty());
    }
    (!name.is_empty() && !rest.starts_with(['.', '('])).then(|| vec![Name::new(name)])
}
