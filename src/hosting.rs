//! Running programs inside the compiler's own process, as the interpreter and the REPL do.

use std::ffi::{CString, OsString};
use std::os::unix::ffi::OsStringExt;
use std::sync::OnceLock;

use pjuliac_ir::Program;
use pjuliac_runtime::host::{Host, STRESS_VARIABLE};

static ARGUMENTS: OnceLock<Vec<CString>> = OnceLock::new();

/// Gives the programs of every later host their arguments, the first being their own name.
pub fn set_arguments(arguments: impl Iterator<Item = OsString>) {
    ARGUMENTS.get_or_init(|| c_strings(arguments));
}

fn environment() -> Vec<CString> {
    c_strings(std::env::vars_os().map(|(name, value)| [name, value].join("=".as_ref())))
}

fn c_strings(texts: impl Iterator<Item = OsString>) -> Vec<CString> {
    texts.filter_map(|text| CString::new(text.into_vec()).ok()).collect()
}

/// A runtime with an empty heap, which obeys the same environment as a compiled program's.
pub fn new_host() -> Host {
    let mut host = Host::new();
    host.flush_on_termination();
    host.set_process(ARGUMENTS.get().cloned().unwrap_or_default(), environment());
    if std::env::var_os(STRESS_VARIABLE).is_some_and(|value| value == "1") {
        host.enable_stress();
    }
    host
}

/// Tells the host of a program's globals, and of its structs after the first `known_structs`.
pub fn declare(host: &mut Host, program: &Program, known_structs: usize) {
    host.reserve_globals(program.globals.len());
    for (index, definition) in program.structs.values().enumerate().skip(known_structs) {
        host.define_struct(index as u32, &definition.for_runtime());
    }
}
