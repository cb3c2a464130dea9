//! A mistake in a text gets an error that points at it.

use std::fs;

use pjuliac_ir::text::{self, Positions};

use super::files_in;
use crate::front::command::Folder;

#[test]
fn each_mistake_is_located() {
    let declarations = "struct P(x: Int64)\nfunction f(n: Int64) -> Int64\nreturn n";
    for (body, place, words) in [
        ("x = ad 1, 2\nreturn", "ad", "no operation `ad`"),
        ("x = add y, 2\nreturn", "y", "no value `y`"),
        ("x = add 1, 2\nx = add 1, 3\nreturn", "x", "defined twice"),
        ("x = add 1, 2.0\nreturn", "x = add 1, 2.0", "`add` cannot take (Int64, Float64)"),
        ("x = add true, true\nreturn", "x = add true, true", "cannot take (Bool, Bool)"),
        ("x = add 1\nreturn", "x = add 1", "cannot take (Int64)"),
        ("x = add x, 1\nreturn", "x", "must then state its type"),
        ("x: Int64 = add x, 1\nreturn", "x: Int64 = add x, 1", "not defined on every path"),
        ("x = splat 1\nreturn", "x = splat 1", "needs its type"),
        ("x: Int64x2 = splat 1\ny = div x, x\nreturn", "y = div x, x", "cannot take"),
        ("x: Int = add 1, 2\nreturn", "Int", "no type `Int`"),
        ("x = add 1, 99999999999999999999\nreturn", "99999999999999999999", "64 bits"),
        ("x = text \"a\nreturn", "\"", "not closed"),
        ("call f(1.5)\nreturn", "call f(1.5)", "its function takes (Int64)"),
        ("call main()\nreturn", "main", "first function"),
        ("p = new P(1)\nstore p.x = 2\nreturn", "p", "a mutable struct"),
        ("p = new P(1)\ny = load p.y\nreturn", "y", "no field `y`"),
        ("x = add 1, 2", "x = add 1, 2", "must end with"),
        ("return\nreturn 1", "return 1", "has ended"),
        ("return 1", "return 1", "gives (), not (Int64)"),
        ("jump next", "next", "no block `next`"),
        ("jump next\nnext(x: Int64):\nreturn", "jump next", "passes () to a block that takes (Int64)"),
        ("top:\njump top", "jump top", "entry block"),
        ("if 1 then a else a\na:\nreturn", "if 1 then a else a", "takes a Bool"),
        ("if true then a else b\na:\njump b\nb:\njump a", "jump b", "two entries"),
        ("switch 1 [2: a, 1: a, else: a]\na:\nreturn", "switch 1 [2: a, 1: a, else: a]", "ascending"),
        ("return @3", "3", "no site 3"),
    ] {
        let source = format!("function main()\n{body}\n{declarations}");
        let error = text::read("a.ir", &source, Positions::AsWritten).expect_err(body);
        assert!(source[error.range.clone()] == *place && error.message.contains(words), "{body}: {error:?}");
    }
}

#[test]
fn the_command_shows_the_line_and_a_likely_name() {
    let folder = Folder::with(&[("a.ir", "function main()\n    runtime print_itn(1)\n    return\n")]);
    for command in [&["a.ir"][..], &["run", "a.ir"], &["check", "a.ir"], &["--parse-only", "a.ir"]] {
        let error = folder.fails(command);
        assert!(error.starts_with("File \"a.ir\", line 2, characters 12-21:"), "{error}");
        assert!(error.contains("did you mean `print_int`?"), "{error}");
    }
}

#[test]
fn a_failure_points_into_the_text() {
    let folder =
        Folder::with(&[("a.ir", "failure Oops \"{0}\"\nfunction main()\n  fail Oops(7)\n  unreachable")]);
    let error = folder.fails(&["run", "a.ir"]);
    assert!(error.starts_with("ERROR: Oops: 7\n") && error.contains("\"a.ir\", line 3"), "{error}");
}

#[test]
fn a_damaged_text_is_refused_or_read_in_full() {
    let mut random = fastrand::Rng::with_seed(15);
    for path in files_in("tests/ir", "ir") {
        let whole = fs::read_to_string(path).unwrap();
        let code = whole.lines().filter(|line| !line.starts_with(';')).collect::<Vec<_>>().join("\n");
        let pieces: Vec<&str> = code.split_inclusive([' ', '\n', '(', ')', ',', ':']).collect();
        for _ in 0..60 {
            let mut damaged = pieces.clone();
            let other = if random.bool() { "" } else { pieces[random.usize(..pieces.len())] };
            damaged[random.usize(..pieces.len())] = other;
            let damaged = damaged.concat();
            match text::read("a.ir", &damaged, Positions::AsWritten) {
                Err(error) => assert!(damaged.get(error.range).is_some()),
                Ok((program, stage)) => {
                    let written = text::write(&program, stage);
                    let (again, _) = text::read("b.ir", &written, Positions::AsWritten).expect(&written);
                    assert_eq!(text::write(&again, stage), written);
                }
            }
        }
    }
}
