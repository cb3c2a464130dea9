use pjuliac_specialise::generic::{Callee, ItemKind, Outlook};

use super::*;
use crate::julia::macros::{Context, expand};
use crate::julia::syntax::parse;

fn library_of(text: &str) -> Library {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.jl"), "first() = 1\n").unwrap();
    std::fs::write(folder.path().join("b.jl"), text).unwrap();
    Library::read(folder.path()).unwrap()
}

/// The name that a definition is about, by its tree. `variables` collects those of its `where`.
fn real_name(definition: &Expr, variables: &mut Vec<String>) -> String {
    let Kind::Node(head, children) = &definition.kind else { return definition.to_string() };
    match (head, &children[..]) {
        (Head::Where, [_, declared @ ..]) => {
            variables.extend(declared.iter().map(|variable| real_name(variable, &mut Vec::new())));
        }
        (Head::Call, [callee, ..]) if callee.head() == Some(Head::Typed) => {
            let ty = callee.children_of(Head::Typed).unwrap().last().unwrap();
            let name = real_name(ty, variables);
            let Some([_, made]) = ty.children_of(Head::Curly).filter(|_| name == "Type") else { return name };
            let made_name = real_name(made, variables);
            let is_family = variables.contains(&made_name) || made.head() == Some(Head::Subtype);
            return if is_family { name } else { made_name };
        }
        _ => {}
    }
    path_to_name(*head, children).map_or_else(String::new, |index| real_name(&children[index], variables))
}

/// The expansion, but for what the index changes: blocks around bodies, and names with a module.
fn words_of(definition: &Expr) -> Result<String, Diagnostic> {
    let text = expand(definition, &Context::LIBRARY)?.to_string();
    Ok(text.replace("(block", "").replace(['(', ')', ' ', '.', ':'], ""))
}

#[test]
fn every_definition_parses_and_is_found_under_its_name() {
    let library = Library::load().unwrap();
    let mut faults = Vec::new();
    let mut fault =
        |offset, text: String| faults.push(format!("{:?}: {text}", library.locate(offset).unwrap()));
    let mut indexed = std::collections::BTreeMap::new();
    for name in library.names() {
        for definition in library.definitions(name) {
            match definition.parse() {
                Ok(tree) if real_name(&tree, &mut Vec::new()) == name => {
                    _ = indexed.insert(tree.span.start, tree)
                }
                Ok(tree) => fault(tree.span.start, format!("is indexed under `{name}`")),
                Err(error) => fault(error.span.start, error.message),
            }
        }
    }
    for file in library.files.iter() {
        match parse(library.text_of(*file), SPAN_START + file.text.0) {
            Ok(statements) => {
                for statement in statements {
                    match indexed.get(&statement.span.start).map(words_of) {
                        Some(Ok(words)) if Ok(&words) == words_of(&statement).as_ref() => {}
                        Some(Err(error)) => fault(error.span.start, error.message),
                        _ => fault(statement.span.start, "is not whole in the index".to_owned()),
                    }
                }
            }
            Err(error) => fault(error.span.start, error.message),
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_form_of_definition_shows_its_name() {
    let library = library_of(
        "\"\"\"\nprose(x)\n\"\"\"\n@inline function f!(x)\n    x\nend\n\"Doc.\"\n(:)(a, b) = 1\n<=(a, b) = 2\n\
         mutable struct S{T}<:A\nend\n(s::S)() = 3\n(::Type{S{T}})() where {T} = 4\n\
         (::Type{T})(x) where {T<:S} = 5\nconst π = 6\nendswith(a) = 7\nIterators.map(f) = 8\n",
    );
    let names: Vec<&str> = library.names().collect();
    assert_eq!(names, [":", "<=", "Iterators.map", "S", "Type", "endswith", "f!", "first", "π"]);
    assert_eq!(library.definitions("S").count(), 3);
    let map = library.definitions("Iterators.map").next().unwrap().parse().unwrap();
    assert_eq!(expand(&map, &Context::LIBRARY).unwrap().to_string(), "(= (call Iterators.map f) (block 8))");
    assert_eq!(library.locate(map.span.start), Some(("b.jl", 17)));
    assert_eq!(library.locate(0), None);
    assert!(!library.defines("prose"));
}

#[test]
fn aliases_with_methods_are_found_through_their_original() {
    let library =
        library_of("struct A{T} end\nconst B{T} = A{T}\nconst C = B{Int}\nC(x) = 1\nconst D = A(1)\n");
    assert_eq!(library.aliases("A"), [Name::new("C")]);
    assert!(library.declares_type("A") && !library.declares_type("C"));
}

#[test]
fn the_table_knows_julias_modules() {
    let library = Library::embedded();
    for (module, name) in
        [("Base", "!"), ("Base", "Int"), ("Base", "⊻"), ("Test", "@test"), ("Random", "shuffle")]
    {
        assert!(library.exports(module, name), "{module}.{name}");
    }
    assert!(library.julia_has("Base", "tail") && !library.exports("Base", "tail"));
    assert!(!library.julia_has("Base", "shuffle"));
    assert!(library.is_module("Iterators") && !library.is_module("Iter"));
    assert!(library.exported_by("Unicode").all(|name| library.exports("Unicode", name)));
}

#[test]
fn a_heading_allows_every_count_of_arguments_that_its_methods_take() {
    let library = Library::load().unwrap();
    for name in library.names() {
        for definition in library.definitions(name) {
            let items = crate::julia::lower::lower_library(definition.parse().unwrap()).unwrap();
            let outlook = definition.heading().map(headings::outlook);
            for item in items.iter().filter(|_| outlook.is_some()) {
                let ItemKind::Method(callee, method) = &item.kind else { panic!("`{name}` is no method") };
                let Outlook { fewest, most, .. } = outlook.as_ref().unwrap();
                let count = method.params.len();
                let fits = *fewest <= count && most.is_none_or(|most| count <= most && method.rest.is_none());
                assert!(fits || !matches!(callee, Callee::Name(_)), "{:?}", library.locate(item.span.start));
            }
        }
    }
}

#[test]
fn a_heading_gives_the_names_of_its_types() {
    let heading = "(::Type{T}, a::Union{A{T,1},S}, b, c::C = ','; d = 1) where {T<:U,S<:V} = 1";
    assert_eq!(
        format!("{:?}", headings::outlook(heading)),
        "Outlook { fewest: 3, most: Some(4), bounds: [Subtype([:U]), Instance([:A, :V]), Anything, Instance([:C])] }"
    );
}
