//! The REPL for Julia, through a pipe.

use super::Transcript;

fn session(input: &str) -> Transcript {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("part.jl"), "n = 0\nfor i in 1:2\n    n = i\nend\nn").unwrap();
    let mut repl = assert_cmd::Command::new(env!("CARGO_BIN_EXE_pjuliac"));
    repl.args(["repl", "--lang", "julia"]).current_dir(folder.path());
    Transcript::of(repl.write_stdin(input).output().unwrap())
}

#[test]
fn values_are_displayed_and_kept() {
    let transcript =
        session("7 / 2\n2ans\nv = [1,\n2];\nv\n\"a\nb\"\nnothing\n(1 +\n2) # ;\nstruct P end\nP()\n");
    assert_eq!(transcript.out, "3.5\n7.0\n2-element Vector{Int64}:\n 1\n 2\n\"a\\nb\"\n3\nP()\n");
    assert_eq!((&*transcript.err, transcript.status), ("", Some(0)));
}

#[test]
fn a_method_can_be_replaced_under_its_callers() {
    let transcript = session("f(x) = 1\ng(x) = f(x);\ng(0)\nf(y) = 2\nf(x::String) = 3\ng(0), g(\"\")\n");
    let [one, two] = ["1 method", "2 methods"].map(|count| format!("f (generic function with {count})\n"));
    assert_eq!(transcript.out, format!("{one}1\n{one}{two}(2, 3)\n"));
}

#[test]
fn only_a_typed_loop_assigns_an_existing_global() {
    let transcript =
        session("s = 0;\nfor i in 1:3\n    s += i\nend\nlet\n    s = 100\nend;\ns\ninclude(\"part.jl\")\n");
    assert_eq!(transcript.out, "6\n0\n");
}

#[test]
fn no_error_ends_the_session() {
    let transcript = session("x = 5;\nerror(\"no\")\n'ab'\nbreak\neval(1)\nsqrt(-1)\nx\nif x\n");
    assert_eq!((&*transcript.out, transcript.status), ("5\n", Some(1)));
    for report in
        ["ERROR: no", "REPL[2]", "outside any loop", "support `eval`", "DomainError", "has no `end`"]
    {
        assert!(transcript.err.contains(report), "{report}: {}", transcript.err);
    }
}

#[test]
fn a_name_from_a_later_entry_is_reported() {
    let transcript = session("early\nlate\nx -> x\n");
    assert!(transcript.err.contains("no value for late\n"), "{}", transcript.err);
    assert_eq!(transcript.out, "anonymous function\n");
}

#[test]
fn exit_ends_it() {
    let transcript = session("1\nexit(3)\n2\n");
    assert_eq!((&*transcript.out, transcript.status), ("1\n", Some(3)));
}

#[test]
fn help_shows_docstrings_and_signatures() {
    let transcript = session("area(r; unit = 1) = r;\n?area\n?display\n?nowhere\n");
    assert!(transcript.out.starts_with("    area(r; unit = 1)\nWrites a value"), "{}", transcript.out);
    assert!(transcript.out.contains("\n    display(x)\n"), "{}", transcript.out);
    assert_eq!(transcript.err, "error: `nowhere` is not defined\n");
}
