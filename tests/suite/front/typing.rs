//! Programs that the checker must accept in silence, and the shape of what it makes of them.

use super::{check, messages};

#[test]
fn static_types_refuse_no_more_than_the_rules_say() {
    let programs = [
        "function f(s::String) s end; f([1] @ [2])",
        "function f(x)::Float64 x && return 1; 2 end",
        "struct P x::Float64 end; P(1); P(1.5); function P(x::Int64) P(0.5) end",
        "function f(x::Int64, y) 1 end; function f(x, y::Int64) 2 end; a = 1; f(a, 1); f(a + 1, 1)",
        "function f(x::Array) 1 end; function f(x) 2 end; function f(x::String) 3 end; f(\"s\")",
        "function f()::Int64 while true return 1 end end",
        "true && (x = 1) && println(x) || assert false",
        "function abs(x::String) x end; abs(\"s\")",
        "struct Char c end; function f(x::Char) x.c end",
        "println(f(1)); function f(x) g end; g = 1",
        "function f(x) if abs(x) end end",
        "nothing = nothing; println(nothing)",
        "include(\"gol.jl\"); gol::WIDTH = 3",
        "1 < 2.5 <= true; 'a' < 'b'; 1 == \"one\"",
    ];
    for program in programs {
        assert_eq!(messages(program), "", "{program}");
    }
}

#[test]
fn sound_programs_draw_no_warning() {
    let programs = [
        "function f() for i = 1:3; i > 1 && println(x); x = i end; x = 0 end",
        "function f() n = 0; while n == 0 || x < 3; n = 1; x = 5 end; x = 0 end",
        "x = 1; function f() x = 2; x end",
        "function f(c) c && return 1; if c return 2 end; for i = 1:0 return 3 end; 4 end",
    ];
    for program in programs {
        assert_eq!(messages(program), "", "{program}");
    }
}

#[test]
fn the_library_draws_no_warning() {
    for name in pjuliac::petit::stdlib::names() {
        assert_eq!(messages(&format!("include({name:?})")), "");
    }
}

#[test]
fn names_resolve_to_the_scope_that_owns_them() {
    let text = "g = 1
        mutable struct P x::Float64 end
        function f(p::P, n::Int64)::Float64
            for n = 0:n
                later = n; own = g
                p.x += own * 2
            end
            later = 0.5
            println(\"$later\")
            p.x
        end";
    let program = check(text).1.unwrap().program;
    insta::assert_snapshot!(pjuliac::petit::check::dump::tree(&program).to_s_expression());
}
