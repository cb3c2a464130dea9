//! However a program fails, it says why and where, and exits with 1.

use std::io::Read;

use super::{build, builds};

const LIMITED: &str = "ulimit -v 1048576; ulimit -s 1024; exec ./prog";

#[test]
fn a_back_trace_folds_repeated_calls() {
    let source = "\
function even(n) if n == 0 error(\"at {0} \", [n]) else 1 + odd(n - 1) end end
function odd(n) 1 + even(n - 1) end
println(\"before\")
even(1000)";
    let ran = build(source, &["-O0"]).run();
    assert_eq!(ran.out, "before\n");
    insta::assert_snapshot!(ran.error());
}

#[test]
fn a_trace_with_no_pattern_is_cut_in_the_middle() {
    let source = "
        function f(n, seed)
            n == 0 && error(\"bottom\")
            next = seed * 48271 % 2147483647
            if next % 2 == 0
                1 + f(n - 1, next)
            else
                2 * f(n - 1, next)
            end
        end
        f(100000, 1)";
    let error = build(source, &["-O0"]).run().error();
    assert!(error.lines().count() < 80 && error.contains(" more calls\n"), "{error}");
    assert!(error.ends_with("prog.jl:11\n"), "{error}");
}

#[test]
fn endless_recursion_overflows_the_stack() {
    for built in builds("function f(n)\n  println(f(n + 1))\nend\nprintln(\"start\")\nf(0)") {
        let ran = built.shell(LIMITED, b"");
        assert_eq!(ran.out, "start\n");
        let error = ran.error();
        assert!(error.starts_with("ERROR: StackOverflowError: "), "{error}");
        assert!(error.contains("\nFile \"prog.jl\", line 2, characters "), "{error}");
    }
}

#[test]
fn a_missed_base_case_overflows_the_stack_even_as_a_loop() {
    for definitions in [
        "function down(n) n == 0 && return 0; down(n + 2) + 1 end",
        "function down(n) if n <= 0 0 else down(n + 1) end end",
        "function down(n) if n == 0 0 else up(n + 4) end end; function up(n) down(n - 2) end",
    ] {
        for built in builds(&format!("{definitions}\nprintln(down(1))")) {
            let error = built.shell(LIMITED, b"").error();
            assert!(error.starts_with("ERROR: StackOverflowError: "), "{definitions}: {error}");
        }
    }
}

#[test]
fn a_million_calls_fit_under_tight_limits() {
    let source = "function f(n, a, b) if n == 0 [a] else [f(n - 1, b, a)[0] + a * b] end end; println(f(1000000, 2, 3))";
    for built in builds(source) {
        assert_eq!(built.shell(LIMITED, b"").output(), "[6000002]\n");
    }
}

#[test]
fn running_out_of_memory_is_reported() {
    for item in ["i", "newarray(2000, i)", "newarray(3000000, i)"] {
        let source = format!(
            "struct Cell; item; next; end
             function fill() list = nothing; for i = 1:1000000000 list = Cell({item}, list) end; list end
             println(fill())"
        );
        let error = build(&source, &[]).shell(LIMITED, b"").error();
        assert!(error.starts_with("ERROR: OutOfMemoryError: ") && error.contains("line 2"), "{error}");
    }
}

#[test]
fn a_closed_pipe_ends_a_program_quietly() {
    let built = build("while true println(1) end", &[]);
    let mut child = built.start("exec ./prog");
    child.stdout.take().unwrap().read_exact(&mut [0; 2]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn any_other_failed_write_is_an_error() {
    for source in ["println(1)", "while true println(1) end"] {
        let error = build(source, &[]).shell("exec ./prog > /dev/full", b"").error();
        assert!(
            error.starts_with("ERROR: IOError: cannot write to standard output: no space left on device\n")
        );
    }
}

#[test]
fn bad_input_is_quoted() {
    let built = build("input_int()", &[]);
    let first_line =
        |input: &[u8]| built.shell("exec ./prog", input).error().lines().next().unwrap().to_owned();
    assert_eq!(
        first_line(b" 12x 3"),
        "ERROR: ArgumentError: input_int() expected an Int64 but found \"12x\""
    );
    assert_eq!(first_line(b" \n"), "ERROR: EOFError: input_int() found no input left");
}
