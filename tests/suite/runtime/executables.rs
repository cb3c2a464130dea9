//! What the linker writes.

use std::fs;

use super::build;

const HELLO: &str = "println(\"Hello, world\")";

#[test]
fn hello_world_is_small_and_reproducible() {
    let [first, second] = [(); 2].map(|()| fs::read(build(HELLO, &[]).path()).unwrap());
    assert!(first.len() <= 64_000, "{}", first.len());
    assert!(first == second);
}

#[test]
fn no_page_is_both_writable_and_executable() {
    let built = build("println(string(input_int())); input_eof()", &[]);
    // `read` waits for the program's line, so that its heap and stack exist by then.
    let script =
        "mkfifo in out; ./prog <in >out & exec 3>in 4<out; echo 1 >&3; read line <&4; cat /proc/$!/maps";
    let maps = built.shell(script, b"").output();
    let rights: Vec<_> = maps.lines().filter_map(|line| line.split(' ').nth(1)).collect();
    assert!(rights.contains(&"r-xp") && !rights.iter().any(|rights| rights.contains("wx")), "{maps}");
}

#[test]
fn assembly_links_with_no_warning() {
    let built = build("println(sin(0.0), [1.5] @ [2.5])", &[]);
    let script =
        format!("'{}' prog.jl && gcc -no-pie prog.s -o linked && ./linked", env!("CARGO_BIN_EXE_pjuliac"));
    assert_eq!(built.shell(&script, b"").output(), "0.0[1.5, 2.5]\n");
}

#[test]
fn only_debug_builds_describe_lines() {
    let has_lines = |flags| {
        let built = build(HELLO, flags);
        assert_eq!(built.run().output(), "Hello, world\n");
        fs::read(built.path()).unwrap().windows(11).any(|bytes| bytes == b".debug_line")
    };
    assert!(has_lines(&["-g"]) && !has_lines(&[]));
}

#[test]
fn a_wild_access_is_an_internal_error() {
    let built = build("println(1); input_eof()", &[]);
    let script = "mkfifo in out; ./prog <in >out & exec 3>in 4<out; read line <&4; kill -SEGV $!; wait $!";
    let ran = built.shell(script, b"");
    assert!(ran.status == Some(2) && ran.err.starts_with("pjuliac: internal error: "), "{ran:?}");
}

#[test]
fn loops_that_carry_many_variables_compile_within_a_limit_of_processor_time() {
    let lines = |count: usize, line: fn(usize) -> String| (0..count).map(line).collect::<String>();
    let arms = lines(400, |n| format!("elseif i == {n} x{n} += 1\n"));
    let shifts = lines(10_000, |n| format!("x{n} = x{} + 1\n", n + 1));
    let cases = [
        (400, format!("if i < 0\n{arms}end"), lines(400, |n| format!("x{n} + ")) + "0", "3\n"),
        (10_001, shifts + "x10000 = i", "x0".into(), "3\n"),
    ];
    let built = build(HELLO, &[]);
    for (variables, body, result, expected) in cases {
        let zeros = lines(variables, |n| format!("x{n} = 0\n"));
        let source =
            format!("function f(n)\n{zeros}for i = 1:n\n{body}\nend\n{result}\nend\nprintln(f(input_int()))");
        fs::write(built.path().with_extension("jl"), source).unwrap();
        let script = format!("ulimit -t 20; '{}' run -w -O1 prog.jl", env!("CARGO_BIN_EXE_pjuliac"));
        assert_eq!(built.shell(&script, b"3\n").output(), expected);
    }
}
