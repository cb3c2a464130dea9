//! What the runtime does for a Julia program that its output alone cannot show.

use std::fs;

use super::build_as;

#[test]
fn a_file_that_was_left_open_is_written_however_the_program_ends() {
    let source = r#"
        print(open("kept.txt", "w"), "ended by ", ARGS[1])
        down(n) = down(n + 1) + 1
        ARGS[1] == "error" && error("failed")
        ARGS[1] == "exit" && exit(3)
        ARGS[1] == "overflow" && down(1)
    "#;
    let built = build_as("julia", source, &[]);
    for (ending, status) in [("itself", 0), ("error", 1), ("exit", 3), ("overflow", 1)] {
        assert_eq!(built.shell(&format!("exec ./prog {ending}"), b"").status, Some(status));
        let kept = fs::read_to_string(built.folder.path().join("kept.txt")).unwrap();
        assert_eq!(kept, format!("ended by {ending}"));
    }
}

#[test]
fn the_two_standard_streams_keep_their_order() {
    let built = build_as("julia", r#"print(1); print(stderr, 2); print(ENV["THIRD"])"#, &[]);
    assert_eq!(built.shell("THIRD=3 ./prog 2>&1", b"").output(), "123");
}

#[test]
fn a_pattern_that_the_engine_lacks_cannot_be_caught() {
    let built = build_as("julia", r#"try println(occursin(Regex("a(?R)?b"), "ab")) catch end"#, &[]);
    assert!(built.run().error().contains("pjuliac does not support the regular expression a(?R)?b"));
}

#[test]
fn a_program_carries_only_the_services_that_it_reaches() {
    let executable = fs::read(build_as("julia", "println(big(2)^70 + 1)", &[]).path()).unwrap();
    let has = |name: &str| executable.windows(name.len()).any(|window| window == name.as_bytes());
    assert!(has("pjl_big_add") && !has("pjl_regex_compile"));
    assert!(executable.len() < 600_000, "{}", executable.len());
}
