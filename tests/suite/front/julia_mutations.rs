//! Faulty Julia gets a located error from the parser, the macros or the lowering, and never a panic.

use std::path::Path;

use pjuliac::julia::lower::{Includes, lower_program};
use pjuliac::source::SourceMap;

use super::bounds::{mutated, mutation_rounds};

const FRAGMENTS: &str = "( ) [ ] { } \" ' \"\"\" ` $ $( \\ #= =# \n ; ;; , :: : . ... = .= += -> - ! && ^ ? <: @ é “ √ \
    0x1 1e 2.5 () (;) end begin else elseif if for in while let try catch finally do where function struct return \
    break global local const module using import export outer new _ r\"a\" @. @view @views @show @enum @kwdef \
    @test @testset @printf @inline @goto @label @invoke @NamedTuple @main @isdefined";

/// Macros, with arguments that they take.
const MACROS: &str = "@enum E::Int8 a = 1 b\n@kwdef struct S{T<:Real} x::T = 1; y end\n@views @. a[1:end] = f(b[2], $g(c))\n\
    @testset \"s\" for i in 1:2; @test f(i) ≈ 1 atol = 2; @test_throws E g() end\n@printf(io, \"%5.2f%s\", x, y)\n\
    @show [x' for x in y if z] (a ? b : c) map(v) do x; try x catch e; let y = 1; end end end\n@invoke f(x::T, y)\n";

#[test]
fn mutated_julia_gets_a_result_or_a_located_error() {
    let fragments: Vec<&str> = FRAGMENTS.split(' ').collect();
    let cases = include_str!("../../../src/julia/syntax/cases.txt").lines();
    let cases: Vec<String> = cases.map(|case| case.split("  ⟹").next().unwrap().replace('⏎', "\n")).collect();
    let library: Vec<&str> = include_str!("../../../stdlib/julia/test_sets.jl").split("\n\n").collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut accepted = 0;
    let rounds = 5 * mutation_rounds();
    for _ in 0..rounds {
        let original = match random.u8(..4) {
            0 => random.choice(MACROS.lines().collect::<Vec<_>>()).unwrap().to_owned(),
            1 => random.choice(&library).unwrap().to_string(),
            2 => format!("@show {}", random.choice(&cases).unwrap()),
            _ => format!("function f(a)\n{}\nend", random.choice(&cases).unwrap()),
        };
        let text = mutated(&original, &fragments, &mut random);
        let outcome = std::panic::catch_unwind(|| {
            let mut sources = SourceMap::default();
            sources.add("a.jl", &text);
            let errors = lower_program(Path::new("a.jl"), &mut sources, Includes::OnDisk).err();
            errors.map(|errors| pjuliac::diagnostics::render(&errors, &sources, false))
        });
        match outcome.unwrap_or_else(|_| panic!("on this text:\n{text}")) {
            Some(report) => assert!(report.starts_with("File \"a.jl\""), "{text}"),
            None => accepted += 1,
        }
    }
    assert!(accepted > rounds / 20, "the mutations are too rough to reach the lowering");
}
