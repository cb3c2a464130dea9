//! The choice between Julia and Petit Julia, and the words that a program is run with.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use super::command::Folder;

const TWO_MEANINGS: &str = "means one thing in Julia and another in Petit Julia";
const WAY_TO_JULIA: &str = "`# lang: julia`";

fn with_program(text: &str) -> Folder {
    Folder::with(&[("a.jl", text)])
}

#[test]
fn the_option_beats_the_comment() {
    let folder = with_program("#!/bin/false\n\n#= About\nit =#\n# lang: julia\nprint(7 / 2)");
    assert_eq!(folder.succeeds(&["run", "a.jl"]), "3.5");
    assert_eq!(folder.succeeds(&["run", "--lang", "petit", "a.jl"]), "5");
    assert_eq!(with_program("# lang: petit\nprint(7 / 2)").succeeds(&["run", "a.jl"]), "5");
    assert!(with_program("x = 7 / 2\n# lang: petit").fails(&["run", "a.jl"]).contains(TWO_MEANINGS));
    assert!(with_program("# lang: lisp").fails(&["run", "a.jl"]).contains("names no language"));
}

#[test]
fn each_difference_is_refused_unless_there_is_a_mark() {
    let differences = [
        ("x = [1]", "an array"),
        ("x = \"ab\"[1]", "indices start"),
        ("x = 7; x /= 2", "exclusive or"),
        ("x = 1 << 2", "bind more loosely"),
        ("x = typeof(1)", "`typeof`"),
        ("x = 1^-1", "negative power"),
        ("x = div(sqrt(4), 2)", "`div(7.0, 2)`"),
        ("function f() 1 end; x = f() < f() < 3", "chain of comparisons"),
        ("function f(x) 1 end; f(1); function f(x::Int64) 2 end", "exists from the start"),
        ("function f(x::Array) 1 end", "a String is an Array"),
        ("struct S x::Float64 end; function S(x) 1 end", "constructor competes"),
        ("\u{b5} = 1", "as they are spelt"),
    ];
    for (text, reading) in differences {
        let said = with_program(text).fails(&["check", "-w", "a.jl"]);
        assert!(said.contains(TWO_MEANINGS) && said.contains(reading), "{said}");
        with_program(&format!("{text}; assert true")).succeeds(&["check", "-w", "a.jl"]);
    }
}

#[test]
fn each_mark_chooses_petit_julia() {
    let marks = [
        "x = int(1.5)",
        "dowhile false end",
        "x = \"a\" @ \"b\"",
        "x = [1][0]",
        "include(\"pi.jl\")",
        "x = \"$\"",
    ];
    for mark in marks {
        assert_eq!(
            with_program(&format!("{mark}\nprint(7 / 2)")).succeeds(&["run", "-w", "a.jl"]),
            "5",
            "{mark}"
        );
    }
}

#[test]
fn methods_that_take_no_earlier_call_are_no_difference() {
    let text = "function f(x::Int64) 1 end; print(f(1)); function f(x::Bool) 2 end; print(div(7, 2))";
    assert_eq!(with_program(text).succeeds(&["run", "a.jl"]), "13");
}

#[test]
fn what_petit_julia_refuses_is_julia_unless_it_has_petit_words() {
    assert_eq!(with_program("char(x) = x / 2\nassert = 1\nprint(char(7))").succeeds(&["run", "a.jl"]), "3.5");
    assert!(with_program("x = true ? 1").fails(&["run", "a.jl"]).contains("for this `?`"));
    for text in ["x = newarray(2, y)", "dowhile y end", "x = y @ \"a\"", "include(\"pi.jl\"); x = y"] {
        assert!(with_program(text).fails(&["run", "a.jl"]).contains("no variable named `y`"), "{text}");
    }
}

#[test]
fn the_protocol_is_petit_julia_and_points_to_julia() {
    let folder = Folder::with(&[("julia.jl", "f(x) = 2x"), ("both.jl", "x = 7 / 2"), ("typo.jl", "x = y")]);
    for option in ["--parse-only", "--type-only", "-O1"] {
        assert!(folder.fails(&[option, "julia.jl"]).lines().last().unwrap().contains(WAY_TO_JULIA));
        folder.succeeds(&[option, "--lang", "julia", "julia.jl"]);
    }
    assert!(!folder.fails(&["typo.jl"]).contains(WAY_TO_JULIA));
    let outcome = folder.pjuliac_with_input(&["both.jl"], "");
    assert!(outcome.status == 0 && outcome.stderr.contains("warning: this is read as Petit Julia"));
    assert!(folder.fails(&["both.jl", "-o", "both"]).contains(TWO_MEANINGS));
}

#[test]
fn a_failure_that_suggests_the_other_language_says_so() {
    let squares_text = "function f(x) x * x end; f(\"a\")";
    assert!(with_program(squares_text).fails(&["run", "-w", "a.jl"]).contains(WAY_TO_JULIA));
    assert!(
        !with_program(squares_text).fails(&["run", "-w", "--lang", "petit", "a.jl"]).contains(WAY_TO_JULIA)
    );
    assert!(with_program("f(v) = v[0]; f([1])").fails(&["run", "a.jl"]).contains("`# lang: petit`"));
}

#[test]
fn the_words_after_the_file_are_the_programs() {
    let text = "#!/usr/bin/env -S pjuliac run\nfor word in ARGS print(word, ';') end";
    let folder = with_program(text);
    let words = ["-O1", "--", "-analytics", "a b", "--help"];
    for command in [&["run", "a.jl"][..], &["run", "--interpret", "a.jl"], &["run", "-e", text, "--"]] {
        assert_eq!(folder.succeeds(&[command, &words].concat()), "-O1;--;-analytics;a b;--help;");
    }
    std::fs::set_permissions(folder.path("a.jl"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut script = Command::new("/usr/bin/env");
    script.args(["./a.jl", "x"]).env("PATH", Path::new(env!("CARGO_BIN_EXE_pjuliac")).parent().unwrap());
    assert_eq!(folder.outcome(script, "").stdout, "x;");
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let text = "# lang: julia\nprint(\"\"\"\n  a\n   b\\\n  c\n  \"\"\", raw\"\n\", @__LINE__)\n";
    for text in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        assert_eq!(with_program(&text).succeeds(&["run", "a.jl"]), "a\n bc\n\n7");
    }
}

#[test]
fn a_long_row_of_arithmetic_is_applied_from_the_left() {
    let text = format!("f(x) = 1{}\nprint(f(2), @. [1]{})", " - x * 3 + 1".repeat(2_000), " - 1".repeat(210));
    assert_eq!(with_program(&text).succeeds(&["run", "-O0", "a.jl"]), "-9999[-209]");
}
