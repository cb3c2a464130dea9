//! Every test program is written as IR, read, and written again; and the text runs as the program does.

use std::fs;
use std::path::Path;

use super::files_in;
use crate::front::command::Folder;

/// Returns whether the program has a text: one that is compiled while it runs has none.
fn survives(source: &Path, language: &str, level: &str) -> bool {
    let folder = Folder::with(&[]);
    let name = source.to_str().unwrap();
    let written = folder.pjuliac_with_input(&["-w", "--lang", language, level, name, "-o", "first.ir"], "");
    if written.stderr.contains("only be compiled while it runs") {
        return false;
    }
    assert_eq!((written.status, written.stderr.as_str()), (0, ""), "{name} {level}");
    folder.succeeds(&["--passes=", "first.ir", "-o", "second.ir"]);
    let [first, second] =
        ["first.ir", "second.ir"].map(|file| fs::read_to_string(folder.path(file)).unwrap());
    let difference = first.lines().zip(second.lines()).find(|(old, new)| old != new);
    assert!(first == second, "{name} {level}: {difference:?}");

    let input = fs::read_to_string(source.with_extension("in")).unwrap_or_default();
    let arguments = fs::read_to_string(source.with_extension("args")).unwrap_or_default();
    let mut command = vec!["run", level, "--passes=", "first.ir"];
    command.extend(arguments.split_whitespace());
    let outcome = folder.pjuliac_with_input(&command, &input);
    // A text is of a closed world, which stops at a type that it did not foresee.
    if !outcome.stderr.starts_with("ERROR: pjuliac does not support") {
        assert_eq!(
            outcome.stdout,
            fs::read_to_string(source.with_extension("out")).unwrap(),
            "{name} {level}"
        );
    }
    if outcome.status != 0 || name.contains("exec-fail") {
        let direct = folder
            .pjuliac_with_input(&["run", "-w", "--world=closed", "--lang", language, level, name], &input);
        // Where the stack runs out depends on the environment.
        let overflows = [&outcome, &direct].iter().all(|run| run.stderr.contains("StackOverflowError"));
        assert!(overflows || outcome == direct, "{name} {level}: {outcome:?}, not {direct:?}");
    }
    true
}

fn all_survive(folders: &[&str], language: &str, level: &str) {
    let sources: Vec<_> = folders.iter().flat_map(|folder| files_in(folder, "jl")).collect();
    let count = sources.iter().filter(|source| survives(source, language, level)).count();
    assert!(2 * count > sources.len(), "only {count} programs have a text");
}

macro_rules! at_levels {
    ($($name:ident: $folders:expr, $language:literal, $level:literal;)*) => {$(
        #[test]
        fn $name() {
            all_survive($folders, $language, $level);
        }
    )*};
}

const PETIT: &[&str] = &["tests/programs/exec", "tests/programs/exec-fail", "examples"];
const JULIA: &[&str] = &["tests/julia"];

at_levels! {
    petit_at_level_0: PETIT, "petit", "-O0";
    petit_at_level_1: PETIT, "petit", "-O1";
    petit_at_level_2: PETIT, "petit", "-O2";
    julia_at_level_0: JULIA, "julia", "-O0";
    julia_at_level_1: JULIA, "julia", "-O1";
    julia_at_level_2: JULIA, "julia", "-O2";
}

#[test]
fn a_text_takes_the_passes_that_its_stage_has_left() {
    let folder = Folder::with(&[("a.jl", include_str!("../../passes/vectorise.jl"))]);
    let read = |name| fs::read_to_string(folder.path(name)).unwrap();
    for (level, stage) in [("-O0", "direct"), ("-O1", "direct"), ("-O2", "final")] {
        folder.succeeds(&["--lang", "petit", "a.jl", level, "-o", "early.ir"]);
        assert!(read("early.ir").starts_with(&format!("stage {stage}\n")));
        folder.succeeds(&["early.ir", "-o", "late.ir"]);
        assert!(read("late.ir").starts_with("stage final\n") && read("late.ir").contains("x4"), "{level}");
    }
    assert_eq!(read("early.ir"), read("late.ir"));
    assert!(folder.fails(&["late.ir", "-o", "late.ir"]).contains("is a source file"));
}

#[test]
fn awkward_names_and_constants_survive() {
    let text = r##"stage typed
struct Array#0(x#0: Int64, x#1: "a b")
mutable struct "a b"("\"": Array{Array#0}, global: tagged) as "printed"
struct tag#2()
global g#0
global g#1
failure call#0 "{0}\n"

primitive "+"#0() -> ()
  b0:
    v0: Array{Float64} = copy_array [-0.0, 1e300, -inf, NaN, Float64(0xfff8000000000001)]
    v1: String = const_array ['a', Char(0xd800)]
    v2: Array{Bool} = copy_array Array{Bool}[]
    v3: Array{Byte} = const_array b"\x00\xff;\"\'"
    v4: tagged = load global g#1 or unset
    v5: "a b" = narrow v4, "a b"
    v6: Bool = is tag#2(0x0) as tagged, Array#0
    v7: tagged = narrow v4, not Array
    store v5.global = Tag16(0x3) as tagged with barrier
    v8: Int64 = wrap_index -9223372036854775808, tag(Tag9437186) else call#0
    v9: Int64 = sign_extend16 v8
    switch '\'' [-1: b1, else: b1]
  b1: cold
    fail call#0(nothing as nullable, unset)
    unreachable

"##;
    let folder = Folder::with(&[("a.ir", text)]);
    folder.succeeds(&["--passes=", "a.ir", "-o", "b.ir"]);
    assert_eq!(fs::read_to_string(folder.path("b.ir")).unwrap(), text);
}
