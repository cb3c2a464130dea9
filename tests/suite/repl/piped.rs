//! What entries mean.

use std::fs;

use super::{Transcript, session, session_in};

#[track_caller]
fn shows(input: &str, expected: &str) {
    let Transcript { out, err, status } = session(input);
    assert_eq!((out.as_str(), status), (expected, Some(0)), "{err}");
}

#[track_caller]
fn fails(input: &str, expected: &str, complaints: &[&str]) {
    let Transcript { out, err, status } = session(input);
    assert_eq!((out.as_str(), status), (expected, Some(1)), "{err}");
    complaints.iter().for_each(|complaint| assert!(err.contains(complaint), "{complaint} is not in {err}"));
}

#[test]
fn values_are_shown_and_kept_in_ans() {
    shows(
        "1 + 1\nans * 2;\nans\n\"a\\n\"\n'c'\nnothing\nprintln(1)\n# note\n\n[0.5]",
        "2\n4\n\"a\\n\"\n'c'\n1\n[0.5]\n",
    );
    let long = session("newarray(100000, 7)").out;
    assert!(long.starts_with("[7, 7, ") && long.len() < 1000, "{long}");
}

#[test]
fn an_unfinished_entry_continues() {
    shows(
        "function f(x)\n\n  x +\n 1\nend\nf(\n2)\n\"a\n#exit\"\n#= one\ntwo =# 5\r\n",
        "3\n\"a\\n#exit\"\n5\n",
    );
    fails("if true\n", "", &["REPL[1]"]);
}

#[test]
fn a_top_level_loop_assigns_an_existing_global() {
    shows("total = 0;\nfor i = 1:4 total += i end\ntotal\n", "10\n");
}

#[test]
fn definitions_may_come_late_and_be_replaced() {
    let input = "function g() f(k) end\nfunction f(x) x + 1 end\nk = 1;\ng()\nfunction f(x) x * 10 end\ng()\n\
                 function f(x::Int64) \"int\" end\ng()\nk = 0.5;\ng()\n";
    shows(input, "2\n10\n\"int\"\n5.0\n");
    fails(
        "function g() f() + k end\ng()\nfunction f() 1 end\ng()\n",
        "",
        &["`f` not defined", "`k` not defined"],
    );
}

#[test]
fn values_of_a_redefined_struct_stay_usable() {
    let input = "struct P x::Int64 end\nfunction get(p) p.x end\nold = P(1);\nstruct P y; x::String end\n\
                 new = P(0.5, \"s\");\n[old, new]\nget(old)\nget(new)\n";
    shows(input, "[P(1), P(0.5, \"s\")]\n1\n\"s\"\n");
}

#[test]
fn later_entries_know_what_earlier_ones_stored() {
    let input = "mutable struct Box item end\nb = Box(1);\nall = newarray(2, nothing);\nfunction both() [b.item, all[0]] end\n\
                 both()\nb.item = \"text\";\nall[0] = Box(2.5);\nboth()\nb.item[0] = 'n';\nall[0].item = b;\nboth()\n";
    shows(input, "[1, nothing]\n[\"text\", Box(2.5)]\n[\"next\", Box(Box(\"next\"))]\n");
}

#[test]
fn no_mistake_loses_a_variable() {
    let input = "x = [1];\n1 +* 2\nx + \"a\"\n(x[0] = 2; x[1])\nfunction down(n) println(down(n + 1)) end\ndown(0)\nx\n";
    fails(input, "[2]\n", &["REPL[2]", "REPL[3]", "BoundsError", "StackOverflowError"]);
    let invalid = session_in(&std::env::temp_dir(), *b"\"\xff\"\n1\n", false);
    assert!(invalid.out == "1\n" && invalid.err.contains("UTF-8"), "{invalid:?}");
}

#[test]
fn an_entry_reads_the_lines_after_it() {
    shows("input_int() + input_int()\n20\n22\ninput_string()\n#exit\n3\n", "42\n\"#exit\"\n3\n");
}

#[test]
fn exit_and_flush() {
    shows("1\n#exit\n2\n", "1\n");
    fails("struct P x end\np = P(1);\n#flush\np\nstruct Q y::Float64 end\nQ(1)\n", "Q(1.0)\n", &["`p`"]);
    fails("#run\n#exit now\n#exiting is a comment\n1\n", "1\n", &["`#run FILE`", "`#exit`"]);
}

#[test]
fn run_follows_the_rules_for_files_and_keeps_definitions() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("my file.jl"),
        "n = 1\nfor i = 1:2 n = 5 end\nfunction f() n end\nprintln(n)\n",
    )
    .unwrap();
    fs::write(folder.path().join("lib.jl"), "k = 3\n\"\"\"Triples.\"\"\"\nfunction triple(x) k * x end\n")
        .unwrap();
    let input =
        "#run my file.jl\nf() + 1\ninclude(\"lib.jl\")\nlib::triple(2)\n? lib::triple\n#run missing.jl\n";
    let Transcript { out, err, status } = session_in(folder.path(), input, true);
    assert_eq!(out, "1\n2\n6\nlib::triple has 1 method:\n  lib::triple(x)\n    Triples.\n");
    assert!(status == Some(1) && err.contains("missing.jl"), "{err}");
}

#[test]
fn questions_are_answered() {
    let input = "\"\"\"A point.\"\"\"\nstruct P x::Int64 end\n?P\n? sqrt\nv = \"s\";\n? v\n? matrix\n? while\n#help\n? sqtr\n";
    let Transcript { out, err, .. } = session(input);
    insta::assert_snapshot!(out + &err);
}

#[test]
fn code_is_shown_for_declared_or_chosen_types() {
    let definitions = "function twice(x) x + x end\nfunction next(n::Int64) n * 7 end\n";
    let shown = |request: &str| session(&format!("{definitions}{request}\n")).out;
    assert!(shown("#ir next").contains("mul") && !shown("#ir next").contains("MethodError"));
    assert!(shown("#ir twice").contains("MethodError"));
    assert!(shown("#asm twice(Float64)").contains("addsd"));
    let first = session("function first(a) a[0][0] * 2 end\n#asm first(Array{Array{Float64}})\n").out;
    assert!(first.contains("sd ") && !first.contains("imul"), "{first}");
    fails(
        "#ir sqrt\n#asm missing\nfunction f(x) end\n#ir f(1)\n",
        "",
        &["no code", "not defined", "not a type"],
    );
}

#[test]
fn time_reports_and_gives_the_value() {
    let out = session("#time for i = 1:2\n print(i)\nend\n#time 6 * 7\n").out;
    assert!(out.starts_with("12") && out.matches("seconds").count() == 2 && out.ends_with("\n42\n"), "{out}");
}

#[test]
fn packages_are_installed_and_removed() {
    let folder = tempfile::tempdir().unwrap();
    let registry = folder.path().join("registry");
    fs::create_dir(&registry).unwrap();
    let index = r#"{"packages": [{"name": "answer", "version": "1.0.0", "url": "answer.jl"}]}"#;
    fs::write(registry.join("index.json"), index).unwrap();
    fs::write(registry.join("answer.jl"), "value = 42").unwrap();
    let input = "#update registry\n#install answer\ninclude(\"answer.jl\")\nanswer::value + 1\n#remove answer\n#remove absent\n";
    let Transcript { out, err, status } = session_in(folder.path(), input, false);
    assert!(out.contains("\n43\n") && status == Some(1) && err.contains("absent"), "{out}{err}");
    assert!(!folder.path().join("packages/answer.jl").exists());
}

#[test]
fn a_long_entry_ends_at_its_last_line() {
    let body = format!("  x += 1\n  x += [\n{}][0]\n", "1,\n".repeat(300)).repeat(2);
    shows(&format!("function f(x)\n{body}end\nf(input_int())\n1\n"), "5\n");
}

#[test]
fn a_closed_pipe_ends_the_session_quietly() {
    let script =
        r#"{ printf 'while true println(1) end\nerror()\n' | "$0"; echo "status $?" >&2; } | head -1"#;
    let output = std::process::Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_pjuliarepl")])
        .output()
        .unwrap();
    assert_eq!((&output.stdout[..], &output.stderr[..]), (&b"1\n"[..], &b"status 0\n"[..]));
}

#[test]
fn garbage_may_outlive_the_constants_that_it_points_at() {
    let constant = "x".repeat(20_000);
    let work = format!("a = newarray(input_int(), \"{constant}\"); input_string(); print(a[input_int()][0])");
    shows(&format!("for i = 1:1 {work} end\n3\nline\n0\ninput_string()\nnext\n"), "x\"next\"\n");
}

#[test]
fn an_entry_of_many_unindented_lines_is_read_once() {
    let comment = format!("#=\n{}=#\n", "note\n".repeat(20_000));
    let body = "function f(x)\n".to_owned() + &"x += 1\n".repeat(20_000);
    shows(&format!("{comment}{body}end\n(1 +\n{}    2)\ninput_int()\n7\n", "\n".repeat(300)), "3\n7\n");
}

#[test]
fn an_entry_compiles_only_the_methods_of_the_structs_that_it_can_meet() {
    let round = |n| format!("struct S{n} a{n} end\nfunction f(s::S{n}) s.a{n} end\nf(S{n}({n}));\n");
    shows(&((0..300).map(round).collect::<String>() + "ans\n"), "299\n");
}

#[test]
fn methods_are_found_for_structs_from_anywhere() {
    let step = |n| format!("struct S{n} a{n} end\nfunction f(s::S{n}) f(S{}(s.a{n} + 1)) end\n", n + 1);
    let chain = (0..7).map(step).collect::<String>() + "struct S7 last end\nfunction f(s::S7) s.last end\n";
    let uses = "f(S0(0))\ng = S6(0);\nf(g)\nrows = [[S5(0)]];\nf(rows[0][0])\n\
                mixed = [1, S4(0)];\nf(mixed[1])\nbox = S7(S6(8));\nf(box.last)\n";
    shows(&(chain + uses), "7\n1\n2\n3\n9\n");
}

#[test]
fn slips_get_a_hint() {
    fails("#irr f\n#todo later\nexit()\n", "", &["did you mean `#ir`?", "`#exit` leaves the REPL"]);
    assert_eq!(session("#todo later\n# ir\n#= ir =#\n").err, "");
}
