//! The options that choose passes and show their work.

use crate::front::command::Folder;

const PETIT: &str = "# lang: petit
include(\"arithlib.jl\")
function unused(x) x end
function square(x) x * x end
function fib(n) if n < 2 n else fib(n - 1) + fib(n - 2) end end
println(fib(square(input_int() % input_int())))";

const JULIA: &str = "# lang: julia
unused(x) = x
square(x) = x * x
@noinline cube(x) = x * square(x)
println(cube(length(ARGS)))";

fn shown(source: &str, options: &[&str]) -> String {
    Folder::with(&[("a.jl", source)]).succeeds(&[&["-w", "a.jl"], options].concat())
}

fn headings(dump: &str) -> Vec<&str> {
    dump.lines().filter_map(|line| line.strip_prefix("==== ")?.strip_suffix(" ====")).collect()
}

#[test]
fn exactly_the_chosen_passes_run() {
    let dump = shown(PETIT, &["--passes=inline,barriers", "--dump-ir=all"]);
    assert_eq!(headings(&dump), ["after lower", "after inline", "no change from barriers"]);
    assert_eq!(headings(&shown(PETIT, &["--passes", "", "--dump-ir=all"])), ["after lower"]);
    let folder = Folder::with(&[("a.jl", PETIT)]);
    assert!(folder.fails(&["a.jl", "--passes=fold,dec"]).contains("did you mean `dce`?"));
}

#[test]
fn lists_add_up_and_a_pass_that_did_not_run_says_so() {
    let options = ["--disable-pass=inline,hoist", "--dump-ir=inline,lower", "--dump-ir=hoist", "--dump-ir"];
    assert_eq!(
        headings(&shown(PETIT, &options)),
        ["after lower", "inline did not run", "hoist did not run", "final"]
    );
}

#[test]
fn no_dump_repeats_the_one_before() {
    let dump = shown(PETIT, &["--dump-ir=all", "--function=fib"]);
    let texts: Vec<&str> =
        dump.split("\n\n").filter_map(|part| Some(part.split_once("function fib")?.1)).collect();
    assert!(texts.len() > 3 && texts.is_sorted_by(|old, new| old != new), "{dump}");
    assert!(dump.contains("==== no change from "));
}

#[test]
fn the_library_is_left_out_unless_asked_for() {
    for source in [PETIT, JULIA] {
        assert!(!shown(source, &["-O0", "--dump-ir"]).contains("primitive "));
        assert!(shown(source, &["-O0", "--dump-ir", "--show-library"]).contains("primitive "));
    }
}

#[test]
fn an_absent_function_is_explained() {
    for source in [PETIT, JULIA] {
        let dump = shown(source, &["--dump-ir"]);
        assert!(dump.contains("; `square` is inlined wherever it is called\n"), "{dump}");
        assert!(dump.contains("; `unused` is not compiled, as no call of it is left to run\n"), "{dump}");
        assert!(shown(source, &["--dump-ir", "--function=sqare"]).contains("did you mean `square`?"));
    }
}

#[test]
fn one_function_can_be_seen_in_every_form() {
    let of_square = |option| shown(PETIT, &["-O1", "--disable-pass=inline", "--function", "square", option]);
    assert_eq!(of_square("--dump-ir").matches("function ").count(), 1);
    assert!(
        of_square("--dump-cfg=lower").contains("mul v0, v0") && of_square("--dump-cfg").contains("v0: Int64")
    );
    assert!(of_square("--dump-machine=selected").contains("%1 = imul %0, %0"));
    let assembly = of_square("--dump-machine");
    assert!(
        assembly.contains("imul") && assembly.contains("%r") && assembly.lines().count() < 10,
        "{assembly}"
    );
}

#[test]
fn assembly_can_go_to_standard_output() {
    let folder = Folder::with(&[("a.jl", PETIT)]);
    folder.succeeds(&["-w", "a.jl"]);
    assert!(
        folder.succeeds(&["-w", "a.jl", "-o", "-"]) == std::fs::read_to_string(folder.path("a.s")).unwrap()
    );
    assert!(!folder.path("-").exists());
}

#[test]
fn allocations_by_the_runtime_are_counted() {
    let source =
        "# lang: petit\na = newarray(input_int(), 1)\nprintln(a @ a, array_length(string(input_int())))";
    let report: String = shown(source, &["--analytics"]).split(' ').collect();
    assert!(report.contains("allocationsites3\n"), "{report}");
}
