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
