//! Keeps `docs/julia-names.md` in step with the library. `PJULIAC_REFRESH=1` makes the test rewrite it.

use std::path::Path;

use super::Library;
use crate::julia::macros::{Context, expand};
use crate::julia::syntax::parse;
use crate::julia::syntax::tree::Head;

const OPENING: &str = "# The names that pjuliac has

These are the names that Julia's modules export and pjuliac defines. A name may lack some of Julia's methods or
keywords: using one stops with an error that says so. [The manual](julia.md) gives the scope.

This page is made from the library by `PJULIAC_REFRESH=1 cargo test --lib names_page`.
";

/// Each module, and how a program reaches its names.
const MODULES: [(&str, &str); 14] = [
    ("Base", "Always in scope."),
    ("Iterators", "Written `Iterators.name`."),
    ("Base64", "After `using Base64`."),
    ("Dates", "After `using Dates`."),
    ("InteractiveUtils", "After `using InteractiveUtils`."),
    ("Logging", "After `using Logging`."),
    ("SHA", "After `using SHA`."),
    ("DelimitedFiles", "After `using DelimitedFiles`."),
    ("LinearAlgebra", "After `using LinearAlgebra`."),
    ("Printf", "After `using Printf`."),
    ("Random", "After `using Random`."),
    ("Statistics", "After `using Statistics`."),
    ("Test", "After `using Test`."),
    ("Unicode", "After `using Unicode`."),
];

/// The exported names that the compiler defines itself.
const BUILT_IN: &str = ": <: === Any DataType Function Module NamedTuple Nothing Symbol Tuple Type Union UnionAll \
    Vararg applicable fieldtype getfield invoke isa isdefined nfields nothing setfield! tuple typeassert typeof";

const LINE_LENGTH: usize = 120;

/// A macro that is known may still object to having no arguments.
fn is_known_macro(name: &str) -> bool {
    let call = parse(&format!("{name}()"), 0).unwrap().remove(0);
    !expand(&call, &Context::LIBRARY).is_ok_and(|expansion| expansion.head() == Some(Head::Unsupported))
}

fn is_supported(library: &Library, module: &str, name: &str) -> bool {
    if name.starts_with('@') {
        return is_known_macro(name);
    }
    library.defines(name)
        || library.defines(&format!("{module}.{name}"))
        || BUILT_IN.split(' ').any(|built_in| built_in == name)
}

fn kind_of(name: &str) -> &'static str {
    match name.chars().next() {
        Some('@') => "Macros",
        Some(first) if first.is_uppercase() => "Types and constants",
        Some(first) if first.is_alphabetic() => "Functions and values",
        _ => "Operators",
    }
}

fn paragraph(label: &str, names: &[&str]) -> String {
    let mut lines = vec![format!("**{label}:**")];
    for name in names {
        let word = format!("`{name}`");
        match lines.last_mut().filter(|line| line.len() + word.len() < LINE_LENGTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word),
        }
    }
    format!("\n{}\n", lines.join("\n"))
}

fn page(library: &Library) -> String {
    let mut text = OPENING.to_owned();
    for (module, reach) in MODULES {
        text += &format!("\n## {module}\n\n{reach}\n");
        for kind in ["Types and constants", "Functions and values", "Operators", "Macros"] {
            let is_listed = |name: &&str| kind_of(name) == kind && is_supported(library, module, name);
            let names: Vec<&str> = library.exported_by(module).filter(is_listed).collect();
            if !names.is_empty() {
                text += &paragraph(kind, &names);
            }
        }
    }
    text
}

#[test]
fn the_page_lists_the_librarys_names() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/julia-names.md");
    let expected = page(&Library::embedded());
    if std::env::var_os("PJULIAC_REFRESH").is_some() {
        std::fs::write(&path, &expected).unwrap();
    }
    let is_current = std::fs::read_to_string(&path).unwrap() == expected;
    assert!(is_current, "docs/julia-names.md is out of date: run this test with PJULIAC_REFRESH=1");
}
