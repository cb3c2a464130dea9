//! The crossings between generated code and Rust, which each have their own stack and conventions.

use core::arch::naked_asm;
use core::mem::offset_of;

use super::{ProgramRoots, Stop, abandon, calling_site};
use crate::Runtime;
use crate::state::{FIRST_XMM, STATE, State};

/// Calls generated code on its own stack. Returns when that does, or through [`leave`].
#[unsafe(naked)]
pub unsafe extern "C" fn enter(entry: usize, stack_top: usize) {
    naked_asm!(
        ".irp saved, rbx, rbp, r12, r13, r14, r15, rax",
        "push \\saved",
        ".endr",
        "mov [rip + {state} + {runtime_stack}], rsp",
        "mov r15, [rip + {state} + {top}]",
        "mov rsp, rsi",
        "call rdi",
        "mov [rip + {state} + {top}], r15",
        "jmp {leave}",
        state = sym STATE,
        runtime_stack = const offset_of!(State, runtime_stack),
        top = const offset_of!(State, top),
        leave = sym leave,
    )
}

/// Returns from [`enter`], whichever stack it is reached on.
#[unsafe(naked)]
pub unsafe extern "C" fn leave() -> ! {
    naked_asm!(
        "mov rsp, [rip + {state} + {runtime_stack}]",
        ".irp saved, rax, r15, r14, r13, r12, rbp, rbx",
        "pop \\saved",
        ".endr",
        "ret",
        state = sym STATE,
        runtime_stack = const offset_of!(State, runtime_stack),
    )
}

/// Goes on with generated code at `address`, on that stack and with the general registers cleared.
#[unsafe(naked)]
pub unsafe extern "C" fn resume(stack: usize, address: usize) -> ! {
    naked_asm!(
        "mov rsp, rdi",
        "mov [rip + {state} + {slot}], rsi",
        "mov r15, [rip + {state} + {top}]",
        ".irp register, eax, ecx, edx, ebx, ebp, esi, edi, r8d, r9d, r10d, r11d, r12d, r13d, r14d",
        "xor \\register, \\register",
        ".endr",
        "jmp qword ptr [rip + {state} + {slot}]",
        state = sym STATE,
        slot = const offset_of!(State, slot),
        top = const offset_of!(State, top),
    )
}

/// The body of a thunk that calls a System V function on the runtime's stack. If `$needs_top`, the
/// function may allocate or abandon the program, so the bump pointer goes through memory.
macro_rules! call_rust {
    ($function:path, $needs_top:expr) => {
        core::arch::naked_asm!(
            "mov [rip + {state} + {program_stack}], rsp",
            "mov rsp, [rip + {state} + {runtime_stack}]",
            ".if {needs_top}",
            "mov [rip + {state} + {top}], r15",
            ".endif",
            "call {function}",
            ".if {needs_top}",
            "mov r15, [rip + {state} + {top}]",
            ".endif",
            "mov rsp, [rip + {state} + {program_stack}]",
            "ret",
            state = sym $crate::state::STATE,
            program_stack = const core::mem::offset_of!($crate::state::State, program_stack),
            runtime_stack = const core::mem::offset_of!($crate::state::State, runtime_stack),
            top = const core::mem::offset_of!($crate::state::State, top),
            needs_top = const $needs_top as u8,
            function = sym $function,
        )
    };
}
pub(super) use call_rust;

/// Calls the function in `rax` with every register saved, and takes them back as it leaves them.
/// The thunk that jumps here has saved `rax` itself.
#[unsafe(naked)]
unsafe extern "C" fn preserving() {
    naked_asm!(
        ".macro transfer instruction, register, word, to_memory",
        ".if \\to_memory",
        "\\instruction qword ptr [rbx + 8 * (\\word)], \\register",
        ".else",
        "\\instruction \\register, qword ptr [rbx + 8 * (\\word)]",
        ".endif",
        ".endm",
        ".macro transfer_all to_memory",
        "transfer mov, rcx, 1, \\to_memory",
        "transfer mov, rdx, 2, \\to_memory",
        "transfer mov, rbp, 5, \\to_memory",
        "transfer mov, rsi, 6, \\to_memory",
        "transfer mov, rdi, 7, \\to_memory",
        ".irp number, 8, 9, 10, 11, 12, 13, 14",
        "transfer mov, r\\number, \\number, \\to_memory",
        ".endr",
        ".irp number, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15",
        "transfer movq, xmm\\number, ({first_xmm} + \\number), \\to_memory",
        ".endr",
        ".endm",

        "mov [rip + {state} + {registers} + 8 * 3], rbx",
        "lea rbx, [rip + {state} + {registers}]",
        "transfer_all 1",
        "mov [rip + {state} + {top}], r15",
        "mov [rip + {state} + {program_stack}], rsp",
        "mov rsp, [rip + {state} + {runtime_stack}]",
        "call rax",
        "mov rsp, [rip + {state} + {program_stack}]",
        "mov r15, [rip + {state} + {top}]",
        "transfer_all 0",
        "mov rax, [rbx]",
        "mov rbx, [rbx + 8 * 3]",
        "ret",
        ".purgem transfer_all",
        ".purgem transfer",
        state = sym STATE,
        registers = const offset_of!(State, registers),
        first_xmm = const FIRST_XMM,
        top = const offset_of!(State, top),
        program_stack = const offset_of!(State, program_stack),
        runtime_stack = const offset_of!(State, runtime_stack),
    )
}

/// Defines a thunk that preserves every register around a block of Rust.
macro_rules! preserving_thunk {
    ($visibility:vis fn $name:ident() $body:block) => {
        #[unsafe(naked)]
        $visibility unsafe extern "C" fn $name() {
            naked_asm!(
                "mov [rip + {state} + {registers}], rax",
                "lea rax, [rip + {function}]",
                "jmp {preserving}",
                state = sym STATE,
                registers = const offset_of!(State, registers),
                function = sym $name::serve,
                preserving = sym preserving,
            )
        }

        mod $name {
            use super::*;

            pub extern "C" fn serve() $body
        }
    };
}

preserving_thunk! {
    pub fn collect() {
        let Some(site) = calling_site() else { crate::report::internal_error("an allocation has no site") };
        STATE.top.set(STATE.top.get() - site.bytes());
        // SAFETY: generated code is running, so no other reference is live.
        if let Err(fault) = unsafe { Runtime::get() }.heap.allocate_young(site.bytes(), &mut ProgramRoots) {
            abandon(Stop::Fault(fault));
        }
    }
}

preserving_thunk! {
    pub fn fail() {
        abandon(Stop::Failure)
    }
}

preserving_thunk! {
    fn remembered_is_full() {
        // SAFETY: generated code is running, so no other reference is live.
        unsafe { Runtime::get() }.heap.remembered.make_room();
    }
}

/// Records the slot, with this flag added to its address, unless it is in the nursery itself. One that
/// already points there has been recorded before.
#[unsafe(naked)]
pub unsafe extern "C" fn remember<const FLAG: usize>() {
    naked_asm!(
        "push rax",
        "mov rax, [rip + {state} + {slot}]",
        "sub rax, [rip + {state} + {nursery_start}]",
        "cmp rax, [rip + {state} + {nursery_size}]",
        "jae 2f",
        "pop rax",
        "ret",
        "2: push rcx",
        "mov rcx, [rip + {state} + {slot}]",
        ".if {flag}",
        "cmp qword ptr [rcx], {first_object}",
        "jb 3f",
        ".endif",
        "mov rax, [rcx + 8 * {flag}]",
        "sub rax, [rip + {state} + {nursery_start}]",
        "cmp rax, [rip + {state} + {nursery_size}]",
        "jae 3f",
        "pop rcx",
        "pop rax",
        "ret",
        "3:",
        "or rcx, {flag}",
        "mov rax, [rip + {state} + {remembered}]",
        "mov [rax], rcx",
        "add rax, 8",
        "mov [rip + {state} + {remembered}], rax",
        "cmp rax, [rip + {state} + {remembered_end}]",
        "pop rcx",
        "pop rax",
        "jae {is_full}",
        "ret",
        state = sym STATE,
        slot = const offset_of!(State, slot),
        nursery_start = const offset_of!(State, nursery_start),
        nursery_size = const offset_of!(State, nursery_size),
        remembered = const offset_of!(State, remembered),
        remembered_end = const offset_of!(State, remembered_end),
        flag = const FLAG,
        first_object = const crate::abi::Tag::FIRST_STRUCT.0,
        is_full = sym remembered_is_full,
    )
}
