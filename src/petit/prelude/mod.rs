//! The prelude: Petit Julia's operators, built-ins and checks, in the files beside this one.
//!
//! They are written in Julia's syntax on the specialiser's built-in functions, and use nothing of Julia's
//! library. Each definition starts in column 0, and is parsed only when a program reaches its name.

use std::sync::LazyLock;

use pjuliac_specialise::generic::{Item, ItemKind};

use crate::julia::library::SPAN_START;
use crate::julia::lower::lower_library;
use crate::julia::syntax::parse_heading;

const TEXT: &str = concat!(
    include_str!("core.jl"),
    include_str!("numbers.jl"),
    include_str!("comparisons.jl"),
    include_str!("arrays.jl")
);

/// What may stand before a definition's name, in this order.
const OPENERS: [&str; 6] = ["@inline ", "@constprop ", "function ", "abstract type ", "primitive type ", "("];

/// The name and the text of each definition.
static DEFINITIONS: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
    let is_start =
        |&at: &usize| !TEXT[at..].starts_with([' ', '#', '\n']) && !TEXT[at..].starts_with("end\n");
    let starts: Vec<usize> = TEXT.match_indices('\n').map(|(at, _)| at + 1).filter(is_start).collect();
    let definition = |range: &[usize]| {
        let text = &TEXT[range[0]..range[1]];
        let heading = OPENERS.iter().fold(text, |rest, opener| rest.strip_prefix(opener).unwrap_or(rest));
        (heading.split(['(', ')', ' ']).next().unwrap_or_default(), text)
    };
    starts.windows(2).map(definition).collect()
});

pub fn definitions(name: &str) -> Vec<Item> {
    let mut items = Vec::new();
    for &(_, text) in DEFINITIONS.iter().filter(|definition| definition.0 == name) {
        let lowered = parse_heading(text, SPAN_START).and_then(|mut parsed| lower_library(parsed.remove(0)));
        items.extend(
            lowered.unwrap_or_else(|error| panic!("the prelude's `{name}` is faulty: {}", error.message)),
        );
    }
    for item in &mut items {
        if let ItemKind::Method(_, method) = &mut item.kind {
            // A union is split only as far as the methods tell its types apart.
            method.hints.shared = true;
        }
    }
    items
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_definition_lowers() {
        for (name, _) in DEFINITIONS.iter() {
            let text: String = definitions(name).iter().map(Item::to_string).collect();
            assert!(!text.is_empty() && !text.contains("unsupported"), "{name}: {text}");
        }
    }
}
