//! Tests of the lowering: the shape of its output, its size, and dispatch against a model.

mod dispatch;

use std::path::Path;

use pjuliac::petit::packages::{self, Main};
use pjuliac::petit::{check, lower};
use pjuliac::source::SourceMap;
use pjuliac_ir::{Op, Program, print, reverse_postorder, verify};

fn lowered(text: &str) -> Program {
    let mut sources = SourceMap::default();
    sources.add("test.jl", text);
    let units = packages::load(&mut sources, Main::File(Path::new("test.jl"))).unwrap();
    let program = lower::lower(&check::check(&units, &sources).unwrap().program, &sources);
    verify::verify(&program).unwrap();
    program
}

/// The messages of the checks that source functions make themselves.
fn checks(text: &str) -> Vec<String> {
    let program = lowered(text);
    let mut messages = Vec::new();
    for func in program.functions.values().filter(|func| !func.is_primitive()) {
        for &inst in reverse_postorder(func).iter().flat_map(|&block| &func[block].insts) {
            if let Op::Check(failure) = func[inst].op {
                messages.push(program.failures[failure].template.clone());
            }
        }
    }
    messages
}

#[test]
fn source_functions_call_primitives_and_conditions_become_branches() {
    let program = lowered(
        "function count(list, limit)
            n = 0
            while list != nothing && !(n >= limit)
                n += 1
                list = list[1]
            end
            n
        end
        function unused() end
        for i = 1:2 println(\"n = $(count(nothing, i))\") end",
    );
    let source = program.functions.iter().filter(|(_, func)| !func.is_primitive());
    insta::assert_snapshot!(source.map(|(id, _)| print::function(&program, id)).collect::<String>());
}

#[test]
fn only_doubtful_reads_are_checked() {
    let locals =
        "function f(c) if c a = 1; b = 1 else a = 2 end; for i = 1:2 d = i; a + d end; a + b end; f(true)";
    assert_eq!(checks(locals), ["`b` not defined"]);
    let globals = "function f() early + late end; early = 1; f(); late = 2; early + late";
    assert_eq!(checks(globals), ["`late` not defined"]);
}

#[test]
fn the_ir_grows_linearly() {
    fn each(count: usize, piece: impl Fn(usize) -> String) -> String {
        (0..count).map(piece).collect()
    }
    let shapes: [fn(usize) -> String; 5] = [
        |n| format!("x = 1; [{}]", "x, ".repeat(n)),
        |n| {
            format!(
                "function f(x) if false {} end; y end; f(1)",
                each(n, |i| format!("elseif x == {i} y = {i}\n"))
            )
        },
        |n| {
            format!(
                "function f(x) {} end; f(1)",
                each(n, |i| format!("v{i} = x; while v{i} < 3 v{i} += 1 end\n"))
            )
        },
        |n| {
            each(n, |i| format!("struct S{i} end; function f(x::S{i}, y) end; function f(x, y::S{i}) end\n"))
                + "f([][0], [][0])"
        },
        |n| format!("function f({}) end; f({})", each(n, |i| format!("p{i}::Int64,")), "1,".repeat(n)),
    ];
    for shape in shapes {
        let size = |n| lowered(&shape(n)).functions.values().map(|func| func.values.len()).sum::<usize>();
        assert!(size(200) <= 2 * size(100), "{}", shape(2));
    }
}
