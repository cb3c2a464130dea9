//! Each snapshot holds some programs, each with its generic IR or its errors.

use std::path::Path;

use super::{Includes, lower_library, lower_program};
use crate::julia::library::Library;
use crate::julia::syntax::parse;
use crate::source::SourceMap;

fn lowered(path: &Path, text: &str) -> String {
    let mut sources = SourceMap::default();
    sources.add("test.jl", text);
    match lower_program(path, &mut sources, Includes::OnDisk) {
        Ok(items) => items.iter().map(ToString::to_string).collect(),
        Err(errors) => {
            let show = |error: &crate::diagnostics::Diagnostic| {
                let hint = error.hint.as_ref().map(|hint| format!(" ({hint})")).unwrap_or_default();
                format!("error at `{}`: {}{hint}\n", sources.text(error.span), error.message)
            };
            errors.iter().map(show).collect()
        }
    }
}

fn check(name: &str, programs: &[&str]) {
    let show = |text: &&str| format!("# {text}\n{}\n", lowered(Path::new("test.jl"), text));
    let listing: String = programs.iter().map(show).collect();
    insta::assert_snapshot!(name, listing);
}

#[test]
fn control() {
    check(
        "control",
        &[
            "f(x) = x !== nothing && !(x isa Int) ? 1 : 2",
            "f(a, b) = a < g(b) <= 3",
            "function f(xs); s = 0; for x in xs; x > 0 || continue; s += x; end; s; end",
            "function f(n); for i in 1:n, j in 1:i; j == 2 && break; end; end",
            "function f(r); while (m = r()) !== nothing; g(m); end; end",
            "function f(n); @label again; n -= 1; n > 0 && @goto again; n; end",
        ],
    );
}

#[test]
fn exceptions() {
    check(
        "exceptions",
        &[
            "f() = try g() catch e; h(e) end",
            "function f(); for i in g(); try; i && break; return i; finally; h(); end; end; end",
            "function f(); x = try g() catch; 1 else 2 end; x; end",
        ],
    );
}

#[test]
fn variables() {
    check(
        "variables",
        &[
            "function f(x); x + (x = 10) + x; end",
            "function f(c); if c; v = 1; end; v + v; end",
            "function f(c); while c(); @isdefined(v) && g(); v = 1; end; end",
            "function f()::Int; x::Float64 = 1; x; end",
            "f(x) = let x = x + 1, y; x; end",
            "total = 0; for i in r; global total += i; fresh = i; end",
        ],
    );
}

#[test]
fn closures() {
    check(
        "closures",
        &[
            "function f(a); b = a + 1; x -> y -> a + b; end",
            "function f(a); n = 0; g = () -> (n += a); g(); n; end",
            "function f(); g = () -> late; late = 1; g; end",
            "function f(a); g(n::Int) = g(a); g(x) = x; g; end",
            "function f(a); for i in a; push!(a, () -> i); end; a = 0; end",
            "f(::T) where T = (x::T) -> T",
            "let count = 0; global next() = (count += 1); end",
        ],
    );
}

#[test]
fn parameters_and_arguments() {
    check(
        "parameters_and_arguments",
        &[
            "f(a, b::T = 1, c = b) where T = c",
            "f(a = 1; k::Int = a, need, others...) = k",
            "f(; k::T = 1) where T = T",
            "(p::P{T})((a, b), xs::Vararg{T,N}) where {T,N} = p",
            "f(a, xs..., k = 1; more..., b)",
            "map(xs; k = 1) do x; x^2; end",
        ],
    );
}

#[test]
fn assignments() {
    check(
        "assignments",
        &[
            "f(a, i) = (g(a)[i, end] += 1; a.x = 2)",
            "f(a, b) = ((a, b) = (b, a); nothing)",
            "f(t, v) = ((v[1], m..., z) = t; (; p, q) = t; (p = p, z))",
        ],
    );
}

#[test]
fn arrays_and_broadcasts() {
    check(
        "arrays_and_broadcasts",
        &[
            "f(T) = ([1, 2], [1; 2], T[1 2; 3 4], [1 2;;; 3 4], [1; 2;; 3; 4;; 5; 6], [a b; c;;; d])",
            "f(xs) = [x + y for x in xs if x > 0 for y in 1:x]",
            "f(a, b) = (a[2:end] .+= g.(b) .^ 2; a .&& h.(b, 1))",
        ],
    );
}

#[test]
fn top_level() {
    check(
        "top_level",
        &[
            "struct P{T<:Real} <: Shape; x::T; tag; end",
            "mutable struct Node; const id::Int; next::Node; Node(id) = new(id); end",
            "const V{T} = Vector{<:T}; const a, b = f(); limit::Int = 1",
            "module M; using ..A: x as y; import B.C; export f; function f end; end",
            "if fast; f(::typeof(Base.sin)) = 1; else; g(); end",
        ],
    );
}

#[test]
fn errors() {
    check(
        "errors",
        &[
            "f() = break",
            "for x in xs; each(x) do y; continue; end; end",
            "f(x, x) = 1",
            "f(a = 1, b) = 1",
            "f(1) = 2",
            "[a, b] = v",
            "g(k = 1, k = 2)",
            "function f(); struct S end; const c = 1; end",
            "function f(); @goto nowhere; end",
            "struct S; x = 1; end",
            "y = _",
            "[return x for x in xs]",
        ],
    );
}

#[test]
fn an_include_gives_its_last_value_and_cannot_cycle() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("part.jl"), "f() = 1\n42").unwrap();
    std::fs::write(folder.path().join("cycle.jl"), "include(\"cycle.jl\")").unwrap();
    let main = folder.path().join("main.jl");
    insta::assert_snapshot!(lowered(&main, "const x = include(\"part.jl\")"));
    assert!(lowered(&main, "include(\"cycle.jl\")").contains("includes itself"));
    assert!(lowered(&main, "include(\"absent.jl\")").contains("cannot read"));
}

#[test]
fn a_fault_in_a_library_body_waits_until_it_is_reached() {
    let definition = parse("@inline f(x) = break", 0).unwrap().remove(0);
    let items = lower_library(definition).unwrap();
    assert!(items[0].to_string().contains("unsupported \"`f`, whose definition has a fault"));
}

#[test]
fn the_whole_library_lowers() {
    let library = Library::embedded();
    let mut faults = Vec::new();
    for name in library.names() {
        for definition in library.definitions(name) {
            match definition.parse().and_then(lower_library) {
                Err(error) => {
                    faults.push(format!("{:?}: {}", library.locate(error.span.start), error.message))
                }
                Ok(items) => {
                    let text: String = items.iter().map(ToString::to_string).collect();
                    let refusals = text.lines().filter(|line| line.contains("unsupported \""));
                    faults.extend(refusals.map(|line| format!("{name}: {line}")));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_of_very_many_variables_is_followed() {
    let line = |index| format!("x{index} = c; if c; y{index} = x{index}; end; y{index}\n");
    let body: String = (0..700).map(line).collect();
    let text = lowered(Path::new("test.jl"), &format!("function f(c)\n{body}end"));
    assert_eq!((text.matches("check_defined x").count(), text.matches("check_defined y").count()), (0, 700));
}
