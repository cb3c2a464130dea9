//! The shape of the machine code: what the back end promises beyond the right answer.

use pjuliac::driver::{self, Driver};
use pjuliac_backend_x86::{Cpu, Module, Options, compile};

/// Compiles `source` without inlining, and asks `inspect` about the result.
fn compiled<T>(source: &str, level: u8, inspect: impl FnOnce(&Module) -> T) -> T {
    let file = tempfile::Builder::new().suffix(".jl").tempfile().unwrap();
    std::fs::write(&file, source).unwrap();
    let mut driver = Driver::new(driver::Options::default());
    let checked = driver.check(file.path()).expect("the example is valid");
    let mut program = driver.specialise(&checked.program).0;
    let disabled = ["inline", "unroll-recursion", "tail-recursion"].map(Into::into).into();
    pjuliac_passes::optimise(
        &mut program,
        &pjuliac_passes::Options {
            level,
            disabled,
            vector_lanes: 2,
            tests_processor: false,
            tries_widest_vectors: false,
            tracks_arrays: true,
        },
        |_, _| {},
    );
    inspect(&compile(&program, &Options { allocate_registers: level > 0, cpu: Cpu::Baseline, debug: false }))
}

/// The lines of the function `f`, with single spaces.
fn code(source: &str, level: u8) -> Vec<String> {
    let listing = compiled(source, level, |module| module.listing());
    let function =
        listing.iter().find(|function| function.symbol.starts_with("f.")).expect("`f` is compiled");
    function.lines.iter().map(|(text, _)| text.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

fn count(code: &[String], part: &str) -> usize {
    code.iter().filter(|line| line.contains(part)).count()
}

/// The lines before the first return.
fn first_path(code: &[String]) -> &[String] {
    &code[..code.iter().position(|line| line == "ret").expect("the function returns")]
}

#[test]
fn a_base_case_touches_no_stack() {
    let code = code("function f(n) if n < 2 return n end; f(n - 1) + f(n - 2) end; print(f(input_int()))", 1);
    assert_eq!(count(first_path(&code), "%rsp"), 0, "{code:#?}");
    assert_eq!(count(&code, "lea -1(%rdi), %rdi") + count(&code, "sub $1, %rdi"), 1, "{code:#?}");
}

#[test]
fn values_stay_in_registers_across_a_call_to_a_leaf() {
    let source = "function g(x) x * x end; function f(a, b) g(a) + g(b) + a * b end; print(f(input_int(), input_int()))";
    let code = code(source, 1);
    assert_eq!((count(&code, "call g."), count(&code, "%rsp")), (2, 0), "{code:#?}");
}

#[test]
fn an_update_of_a_field_is_one_instruction() {
    let source = "mutable struct C; n::Int64 end; function f(c) c.n += 5; nothing end; c = C(input_int()); f(c); print(c)";
    assert_eq!(code(source, 1)[0], "addq $5, 8(%rdi)");
}

#[test]
fn an_index_that_lives_on_is_checked_without_a_copy() {
    let code = code("function f(a, i) a[i] + i end; print(f(newarray(input_int(), 1), input_int()))", 1);
    assert_eq!(code[0], "cmp 8(%rdi), %rsi", "{code:#?}");
    assert!(code[1].starts_with("jae") && code[2].contains("16(%rdi,%rsi,8)"), "{code:#?}");
}

#[test]
fn neighbouring_objects_share_one_limit_check() {
    let code = code("struct P; a; b end; function f(x) P(P(x, x), P(x, 1)) end; print(f(input_int()))", 2);
    assert_eq!(count(&code, "call pjl_collect"), 1, "{code:#?}");
}

#[test]
fn a_value_that_a_loop_does_not_use_is_saved_before_it() {
    let source = "function f(n, kept) for i = 1:n print(array_length(string(i))) end; kept end; print(f(input_int(), input_string()))";
    let code = code(source, 1);
    let store = code.iter().position(|line| line.starts_with("mov %rsi,") && line.contains("(%rsp)"));
    let label = code.iter().position(|line| line.ends_with(':'));
    assert!(store.is_some() && store < label, "{code:#?}");
}

#[test]
fn slots_are_shared_even_without_register_allocation() {
    let terms = (1..200).map(|term| format!(" + x * {term}")).collect::<String>();
    let code = code(&format!("function f(x) x{terms} end; print(f(input_int()))"), 0);
    assert_eq!(code[0], "sub $24, %rsp", "the parameter, the sum and a term take 8 bytes each");
}

#[test]
fn stack_maps_grow_linearly_with_the_live_values() {
    let places = |values: usize, between: &str| {
        let made = (0..values).map(|index| format!("v{index} = g({index})\n{between}\n")).collect::<String>();
        let used = (0..values).map(|index| format!("print(v{index})\n")).collect::<String>();
        let source = format!("function g(x) string(x) end\nfunction f(c)\n{made}{used}end\nf(true)");
        let tables = compiled(&source, 0, |module| module.object().description.tables);
        tables.sites.iter().map(|site| site.values.len()).sum::<usize>()
    };
    for between in ["", "if c print(1) end"] {
        assert!(places(800, between) < 5 * places(200, between), "with {between:?} between the values");
    }
}
