//! Running programs inside the compiler's own process, as the interpreter and the REPL do.

use pjuliac_backend_x86::struct_type;
use pjuliac_ir::Program;
use pjuliac_runtime::host::{Host, STRESS_VARIABLE};

/// A runtime with an empty heap, which obeys the same environment as a compiled program's.
pub fn new_host() -> Host {
    let mut host = Host::new();
    if std::env::var_os(STRESS_VARIABLE).is_some_and(|value| value == "1") {
        host.enable_stress();
    }
    host
}

/// Tells the host of a program's globals, and of its structs after the first `known_structs`.
pub fn declare(host: &mut Host, program: &Program, known_structs: usize) {
    host.reserve_globals(program.globals.len());
    for (index, definition) in program.structs.values().enumerate().skip(known_structs) {
        host.define_struct(index as u32, &struct_type(definition));
    }
}
