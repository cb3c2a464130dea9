//! What each pass does to its example in `tests/passes/`, and what the passes achieve together.
//! The verifier runs after every one.

use std::path::Path;

use pjuliac::driver::{self, Driver};
use pjuliac_ir::{Program, print, verify::verify};
use pjuliac_passes::{Options, PASSES, Pass, optimise};
use similar::TextDiff;

fn lowered(path: &Path) -> Program {
    let mut driver = Driver::new(driver::Options::default());
    let checked = driver.check(path).expect("the example is valid");
    driver.specialise(&checked.program).0
}

fn options(level: u8) -> Options {
    Options {
        level,
        disabled: Vec::new(),
        vector_lanes: 4,
        tests_processor: true,
        tries_widest_vectors: true,
        tracks_arrays: true,
    }
}

fn optimised(mut program: Program, level: u8, mut observe: impl FnMut(&Pass, &Program)) -> Program {
    optimise(&mut program, &options(level), |pass, program| {
        verify(program).unwrap_or_else(|fault| panic!("after {}: {fault}", pass.name));
        observe(pass, program);
    });
    program
}

fn source_functions(program: &Program) -> String {
    let ids = program.functions.keys().filter(|&id| !program.functions[id].is_primitive());
    ids.map(|id| print::function(program, id)).collect()
}

fn source_file(source: &str) -> tempfile::NamedTempFile {
    let file = tempfile::Builder::new().suffix(".jl").tempfile().unwrap();
    std::fs::write(&file, source).unwrap();
    file
}

fn final_ir(source: &str) -> String {
    print::program(&optimised(lowered(source_file(source).path()), 2, |_, _| {}))
}

/// The IR after the first level's passes, but for those that remove calls.
fn ir_with_calls(source: &str) -> String {
    let mut program = lowered(source_file(source).path());
    let disabled = vec!["inline".into(), "tail-recursion".into()];
    optimise(&mut program, &Options { disabled, ..options(1) }, |_, _| {});
    print::program(&program)
}

#[test]
fn each_pass_changes_its_example() {
    for subject in PASSES {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/passes/{}.jl", subject.name));
        // Only its file test is required of a pass.
        if !path.exists() {
            continue;
        }
        let program = lowered(&path);
        let (mut before, mut change) = (source_functions(&program), None);
        optimised(program, subject.level, |pass, program| {
            let after = source_functions(program);
            if pass.name == subject.name && after != before && change.is_none() {
                change = Some(TextDiff::from_lines(&before, &after).unified_diff().to_string());
            }
            before = after;
        });
        let change = change.unwrap_or_else(|| panic!("{} leaves its example as it was", subject.name));
        let source = std::fs::read_to_string(&path).unwrap();
        insta::assert_snapshot!(subject.name, format!("{source}\n{change}"));
    }
}

#[test]
fn level_zero_runs_no_pass() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/passes/fold.jl");
    optimised(lowered(&path), 0, |pass, _| panic!("{} ran", pass.name));
}

#[test]
fn ackermann_without_annotations_is_plain_integer_code() {
    let source = "function ack(m, n)
            if m == 0 n + 1 elseif n == 0 ack(m - 1, 1) else ack(m - 1, ack(m, n - 1)) end
        end
        println(ack(input_int(), input_int()))";
    let ir = ir_with_calls(source);
    let ack = &ir[ir.find("function ack").unwrap()..];
    for leftover in ["tagged", " is ", "narrow", "widen", "check", "primitive"] {
        assert!(!ack.contains(leftover), "{leftover} in\n{ack}");
    }
}

#[test]
fn fields_take_the_layout_of_what_they_hold() {
    let ir = ir_with_calls("struct N key; next; other end\nprintln(N(1, N(2, nothing, 1.5), 1))");
    assert!(ir.starts_with("struct N(key: Int64, next: nullable, other: tagged)"), "{ir}");
}

#[test]
fn a_constant_depth_gives_nested_arrays_an_exact_type() {
    let source = "function nest(d, v) if d == 0 v else newarray(2, nest(d - 1, v)) end end
        function corner(m) m[0][1] end
        println(corner(nest(2, input_int())))";
    assert!(ir_with_calls(source).contains("(v0: Array{Array{Int64}}) -> Int64"));
}

#[test]
fn unused_functions_are_dropped() {
    let ir = ir_with_calls(
        "function unused() 1 end\nfunction used() input_int() end\nif false unused() end\nused()",
    );
    assert!(ir.contains("function used") && !ir.contains("unused"), "{ir}");
}

/// Each of these could be out of range, if only by wrapping around.
#[test]
fn doubtful_bounds_checks_stay() {
    for body in [
        "if n < array_length(a) a[n] end",
        "if n >= 0 && n <= array_length(a) a[n] end",
        "if n >= 0 && n + 1 < array_length(a) a[n] end",
        "if n - 1 >= 0 && n < array_length(a) a[n - 1] end",
        "a[n % array_length(a)]",
        "a[abs(n) % array_length(a)]",
        "for i = 0:array_length(a) print(a[i]) end",
        "for i = n:array_length(a) - 1 print(a[i]) end",
    ] {
        let ir = final_ir(&format!("function f(a, n) {body} end\nf(newarray(input_int(), 1), input_int())"));
        assert!(ir.contains("wrap_index"), "{body}\n{ir}");
    }
}

#[test]
fn provable_bounds_checks_go() {
    for body in [
        "if n >= 0 && n < array_length(a) print(a[n]) end",
        "print(a[(n & 255) % array_length(a)])",
        "for i = 0:array_length(a) - 1 for j = i + 1:array_length(a) - 1 print(a[i], a[j]) end end",
        "i = array_length(a) - 1; while i >= 0 print(a[i]); i -= 2 end",
        "i = 0; while i < array_length(a) print(a[i]); i += 1 end",
    ] {
        let ir = final_ir(&format!("function f(a, n) {body} end\nf(newarray(input_int(), 1), input_int())"));
        assert!(!ir.contains("wrap_index"), "{body}\n{ir}");
    }
}

#[test]
fn a_long_chain_of_wrappers_makes_linearly_many_sites() {
    let wrappers: String = (0..600).map(|k| format!("function f{k}(x) f{}(x) end\n", k + 1)).collect();
    let file = source_file(&format!("{wrappers}function f600(x) div(1, x) end\nprintln(f0(input_int()))"));
    let sites = optimised(lowered(file.path()), 2, |_, _| {}).sites.len();
    assert!(sites < 40 * 600, "{sites} sites");
}
