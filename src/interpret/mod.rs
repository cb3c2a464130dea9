//! The interpreter: runs the IR of any level on the runtime's heap, without the back end.
//!
//! It takes each operation's meaning from `ir::eval` and from the runtime, as compiled code does,
//! so a difference between the two points at the back end. It assumes IR that passes the verifier,
//! with the checks that the lowering put in; like compiled code, it does not check again.

mod decode;
mod heap;
mod image;
mod late;
mod machine;
mod slots;
mod stack;

use pjuliac_ir::Program;

pub use machine::Interpreter;

/// Runs a program in SSA form, reports its failure if it has one, and gives its exit status.
///
/// # Safety
///
/// The program keeps *the IR's promise*: it verifies, and each operation meets the conditions that
/// [`pjuliac_ir::Op`] states, such as an index being in range. That is what entering its compiled code needs.
#[allow(unsafe_code)]
pub unsafe fn run(program: &Program) -> u8 {
    let mut interpreter = Interpreter::new();
    // SAFETY: the caller's promise.
    let entry = unsafe { interpreter.load(program) };
    interpreter.run_to_end(entry, None).err().unwrap_or(0)
}
