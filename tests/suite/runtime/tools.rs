//! What other tools make of a program. A check whose tool is not installed is passed over, with a note.

use super::{Built, build};

const COMPILER: &str = env!("CARGO_BIN_EXE_pjuliac");
const PROGRAM: &str = "
    function été(n) div(1000, n) end
    function fib(n) n < 2 && return été(n - 7); fib(n - 1) + fib(n - 2) end
    println(fib(input_int()))
";

/// All that a script prints, if it has its tool.
pub fn with_tool(built: &Built, tool: &str, script: &str) -> Option<String> {
    if built.shell(&format!("command -v {tool}"), b"").status != Some(0) {
        eprintln!("{tool} is not installed");
        return None;
    }
    let ran = built.shell(&format!("pjuliac='{COMPILER}'; export XDG_CACHE_HOME=$PWD; {script}"), b"3\n");
    assert_eq!(ran.status, Some(0), "{ran:?}");
    Some(ran.out + &ran.err)
}

#[test]
fn valgrind_runs_a_debug_build() {
    let built = build(PROGRAM, &["-g"]);
    if let Some(said) = with_tool(&built, "valgrind", "valgrind -q --tool=none ./prog") {
        assert_eq!(said, built.shell("./prog", b"3\n").output());
    }
}

#[test]
fn frames_are_where_a_profiler_looks() {
    let script = "readelf -lW --debug-dump=frames prog";
    if let Some(said) = with_tool(&build(PROGRAM, &["-g"]), "readelf", script) {
        assert!(
            said.contains("GNU_EH_FRAME") && said.contains("Contents of the .eh_frame section"),
            "{said}"
        );
        assert!(!said.contains("Warning"), "{said}");
    }
}

#[test]
fn addr2line_names_inlined_functions() {
    let script = "objdump -d prog | sed -n 's/^ *\\([0-9a-f]*\\):.*/\\1/p' | addr2line -fie prog";
    if let Some(said) = with_tool(&build(PROGRAM, &["-g"]), "addr2line", script) {
        let lines: Vec<_> = said.lines().collect();
        let names: Vec<_> =
            lines.chunks(2).filter(|pair| pair[1].ends_with("prog.jl:2")).map(|pair| pair[0]).collect();
        assert!(!names.is_empty() && names.iter().all(|&name| name == "été"), "{names:?}");
    }
}

#[test]
fn gdb_stops_in_a_function_however_it_was_built() {
    let built = build(PROGRAM, &["-g", "-O0"]);
    let gdb = "gdb -nx -batch -ex 'set breakpoint pending on' -ex 'break fib' -ex run -ex bt --args";
    for script in [
        format!("{gdb} ./prog"),
        format!("$pjuliac -g -O0 prog.jl && gcc -no-pie prog.s -o linked && {gdb} ./linked"),
        format!("{gdb} $pjuliac run -g -O0 prog.jl"),
    ] {
        if let Some(said) = with_tool(&built, "gdb", &script) {
            assert!(
                said.contains(") at prog.jl:3")
                    && said.contains("#0  fib (")
                    && said.contains("() at prog.jl:4"),
                "{script}: {said}"
            );
        }
    }
}

#[test]
fn both_assemblers_take_any_name() {
    let built = build(PROGRAM, &[]);
    for (tool, assemble) in [("as", "as"), ("llvm-mc", "llvm-mc -filetype=obj")] {
        let script = format!(
            "$pjuliac -g -O0 prog.jl && {assemble} prog.s -o prog.o && gcc -no-pie prog.o && ./a.out"
        );
        if let Some(said) = with_tool(&built, tool, &script) {
            assert_eq!(said, built.shell("./prog", b"3\n").output());
        }
    }
}

#[test]
fn run_names_the_process_after_the_source() {
    let built = build("println(1); input_eof()", &[]);
    let script = format!(
        "mkfifo in out; '{COMPILER}' run prog.jl <in >out & exec 3>in 4<out; read line <&4; cat /proc/$!/comm"
    );
    assert_eq!(built.shell(&script, b"").output(), "prog.jl\n");
}
