//! Tests of Petit Julia's lowering and specialisation: the shape of its output, its size, and dispatch against a model.

mod dispatch;

use std::path::Path;

use pjuliac::driver::{self, Driver};
use pjuliac_ir::{Program, print, reverse_postorder, verify};

fn lowered(text: &str) -> Program {
    let mut driver = Driver::new(driver::Options::default());
    driver.sources.add("test.jl", text);
    let checked = driver.check(Path::new("test.jl")).unwrap();
    let (program, _) = driver.specialise(&checked.program);
    verify::verify(&program).unwrap();
    program
}

/// The messages of the failures that the program can report.
fn failures(text: &str) -> Vec<String> {
    let program = lowered(text);
    let mut messages = Vec::new();
    for func in program.functions.values() {
        for &inst in reverse_postorder(func).iter().flat_map(|&block| &func[block].insts) {
            messages.extend(
                func[inst].op.failure().map(|(failure, _)| program.failures[failure].template.clone()),
            );
        }
    }
    messages
}

fn text_of(source: &str) -> String {
    print::program(&lowered(source))
}

#[test]
fn operators_become_instructions_and_conditions_become_branches() {
    insta::assert_snapshot!(text_of(
        "struct Link next end
        function count(list, limit)
            n = 0
            while list != nothing && !(n >= limit)
                n += 1
                list = list.next
            end
            n
        end
        function unused() end
        for i = 1:2 println(\"n = $(count(Link(Link(nothing)), i))\") end",
    ));
}

#[test]
fn only_doubtful_reads_are_checked() {
    let locals = "function f(c) if c a = 1; b = 1 else a = 2 end; for i = 1:2 d = i; a + d end; a + b end
        f(input_eof())";
    assert_eq!(failures(locals), ["`b` not defined"]);
    let globals = "function f() early + late end; early = 1; input_eof() && f(); late = 2; early + late";
    assert_eq!(failures(globals), ["`late` not defined"]);
}

const POINTS: &str = "struct Point x; y end
    struct Segment from; to end
    function longer(s) Segment(s.from, Point(2 * s.to.x, 2 * s.to.y)) end
    all = newarray(input_int(), Segment(Point(0.0, 0.5), Point(1.0, 1.5)))
    all[0] = longer(all[-1])
    ";

#[test]
fn immutable_structs_lie_in_registers_and_in_their_arrays() {
    let ir = text_of(&format!("{POINTS}println(all[0].to.x, all[0].to == all[1].to)"));
    assert!(ir.contains("Array{Float64}") && !ir.contains("= new "), "{ir}");
    // One that is printed is put in an object just for that.
    let ir = text_of(&format!("{POINTS}println(all[0].to)"));
    assert!(ir.contains("Array{Float64}") && ir.matches("= new ").count() == 1, "{ir}");
}

#[test]
fn what_the_runtime_looks_into_is_made_of_objects() {
    let ir = text_of(&format!("{POINTS}println(all)"));
    assert!(ir.contains("Array{Segment}") && ir.contains("struct Segment(from: Point, to: Point)"), "{ir}");
}

#[test]
fn a_type_reaches_the_end_of_a_long_chain_of_variables() {
    let each = |line: fn(usize) -> String| (0..2000).map(line).collect::<String>();
    let [start, step] = [each(|i| format!("x{i} = 0\n")), each(|i| format!("x{i} = x{} + 1\n", i + 1))];
    let source =
        format!("function f(n) {start} x2000 = 0.5; for k = 1:n {step} end; x0 end; println(f(input_int()))");
    assert!(text_of(&source).contains("(v0: Int64) -> tagged"));
}

#[test]
fn the_ir_grows_linearly() {
    fn each(count: usize, piece: impl Fn(usize) -> String) -> String {
        (0..count).map(piece).collect()
    }
    let shapes: [fn(usize) -> String; 5] = [
        |n| format!("x = input_int(); print([{}])", "x, ".repeat(n)),
        |n| {
            format!(
                "function f(x) if false {} end; y end; print(f(input_int()))",
                each(n, |i| format!("elseif x == {i} y = {i}\n"))
            )
        },
        |n| {
            format!(
                "function f(x) {} end; f(input_int())",
                each(n, |i| format!("v{i} = x; while v{i} < 3 v{i} += 1 end\n"))
            )
        },
        |n| {
            let methods = each(n, |i| format!("struct S{i} end; function f(x::S{i}) print({i}) end\n"));
            format!("{methods}v = newarray(1, nothing)\n{}", each(n, |i| format!("v[0] = S{i}(); f(v[0])\n")))
        },
        |n| format!("function f({}) end; f({})", each(n, |i| format!("p{i}::Int64,")), "1,".repeat(n)),
    ];
    for shape in shapes {
        let size = |n| lowered(&shape(n)).functions.values().map(|func| func.values.len()).sum::<usize>();
        assert!(size(200) <= 2 * size(100) + 100, "{}", shape(2));
    }
}
