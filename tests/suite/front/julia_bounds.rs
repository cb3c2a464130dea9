//! Large Julia programs run, and types that grow without end get an answer.

use assert_cmd::Command;

/// What a program prints, or how the report of its failure starts.
fn run(source: &str) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("prog.jl"), source).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_pjuliac"));
    let ran = command.current_dir(&folder).args(["run", "--lang=julia", "-O0", "prog.jl"]).output().unwrap();
    let [out, err] = [ran.stdout, ran.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if ran.status.success() { Ok(out) } else { Err(err.lines().next().unwrap_or_default().to_owned()) }
}

fn joined(count: usize, separator: &str, piece: impl Fn(usize) -> String) -> String {
    (1..=count).map(piece).collect::<Vec<_>>().join(separator)
}

#[test]
fn long_literals_and_conditionals_run() {
    let row = |row: usize| joined(30, " ", |column| (100 * row + column).to_string());
    let programs = [
        // Only the compiler's front end sees a function that is never called.
        (format!("f(x) = [{}]; print(1)", joined(13_000, ",", |n| format!("x + {n} => 1"))), "1"),
        (
            format!(
                "f(x) = {} 0; print(f(length(ARGS) + 1500))",
                joined(1_500, "", |n| format!("x == {n} ? -{n} : "))
            ),
            "-1500",
        ),
        (format!("m = [{}]; print(size(m), m[2, 3])", joined(20, "\n", row)), "(20, 30)203"),
        (format!("m = Float32[{}]; print(m[end, 1])", joined(20, ";", row)), "2001.0"),
        (format!("print(sum(({})))", joined(3_000, ",", |n| n.to_string())), "4501500"),
    ];
    for (program, expected) in programs {
        assert_eq!(run(&program).as_deref(), Ok(expected));
    }
}

#[test]
fn types_that_grow_without_end_stop_the_program() {
    let too_deep = "ERROR: pjuliac does not support types that nest more than 1000 levels deep";
    for program in ["f(x) = f((x, x)); f(1)", "f(x) = f(x => x); try f(1) catch end"] {
        assert_eq!(run(program), Err(too_deep.to_owned()));
    }
    let too_many = "ERROR: pjuliac does not support calling `f` with this many different types";
    assert_eq!(run("f(::Val{N}) where {N} = f(Val(N + 1)); f(Val(1))"), Err(too_many.to_owned()));
    let too_long = "ERROR: pjuliac does not support joining splats into more than 30000 arguments";
    assert_eq!(run("f(x...) = f(x..., x...); f(1)"), Err(too_long.to_owned()));
}

#[test]
fn a_type_may_hold_itself_or_a_deeper_one() {
    let program = "struct A{T} x::A{A{T}} end; struct B x::Some{B} end; print(isbitstype.((A{Int}, B)))";
    assert_eq!(run(program).as_deref(), Ok("(false, false)"));
}

#[test]
fn a_type_that_holds_a_tuple_of_any_length_is_exact() {
    let start = "t = ntuple(identity, length(ARGS) + 2); struct Box{T} x::T end";
    for (question, answer) in [
        ("typeof(t => 1)", "Pair{Tuple{Int64, Int64}, Int64}"),
        ("Box(t)", "Box{Tuple{Int64, Int64}}((1, 2))"),
        ("Box(Some(t)) isa Box{Some{Tuple{Int,Int}}}", "true"),
        ("Box(t) isa Box{<:NTuple{2,Any}}", "true"),
    ] {
        assert_eq!(run(&format!("{start}; print({question})")).as_deref(), Ok(answer));
    }
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    let program = "# é\ns = \"\"\"\n  a\n  b\\\n  c\n  \"\"\"\nm = [1 2\n     3 4]\nprint(repr(s), repr(raw\"x\ny\"), m, @__LINE__)\n";
    let expected = Ok(r#""a\nbc\n""x\ny"[1 2; 3 4]10"#.to_owned());
    assert_eq!(run(program), expected);
    assert_eq!(run(&format!("\u{feff}{}", program.replace('\n', "\r\n"))), expected);
}
