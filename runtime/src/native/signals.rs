//! Turns a fault on the stack's guard, and Ctrl-C under a host, into a return from the program.
//!
//! Generated code has no polls. If Ctrl-C finds it running, it is single-stepped to its next
//! backward jump or call into the runtime, where no tagged value is half stored. If the runtime is
//! running, the code is made unexecutable, so that it faults as soon as the runtime returns to it.

use core::arch::naked_asm;
use core::ops::Range;

use super::stack::SIGNAL_STACK_SIZE;
use super::{Execution, Stop, thunks};
use crate::fault::Fault;
use crate::region::{self, Access};
use crate::report::internal_error;
use crate::state::{STATE, Word};
use crate::sys::{self, Call};

pub(super) const INTERRUPT: usize = 2;
const TRAP: usize = 5;
const SEGMENTATION_FAULT: usize = 11;
const CLOSED_PIPE: usize = 13;
const FILE_TOO_LARGE: usize = 25;

/// The bit of the flags that traps after each instruction.
const SINGLE_STEP: usize = 1 << 8;

/// The thread that Ctrl-C is for; 0 if it is not caught.
static HOST_THREAD: Word = Word::zero();
/// The instruction that is being stepped over.
static STEPPED_FROM: Word = Word::zero();

/// The kernel's `sigaction`.
#[derive(Default)]
#[repr(C)]
pub(super) struct Action {
    handler: usize,
    flags: usize,
    restorer: usize,
    mask: usize,
}

/// The start of the kernel's `siginfo`.
#[repr(C)]
pub(super) struct Info {
    _number_and_code: [usize; 2],
    address: usize,
}

/// The start of the kernel's `ucontext`.
#[repr(C)]
pub(super) struct Context {
    _header: [usize; 5],
    _general_registers: [usize; 15],
    stack_pointer: usize,
    instruction: usize,
    flags: usize,
}

type Handler = extern "C" fn(i32, &Info, &mut Context);

impl Action {
    /// A blocking call that the handler interrupts is not restarted.
    pub(super) fn handle(handler: Handler) -> Action {
        const WITH_CONTEXT: usize = 4;
        const HAS_RESTORER: usize = 0x0400_0000;
        const ON_SIGNAL_STACK: usize = 0x0800_0000;
        #[unsafe(naked)]
        unsafe extern "C" fn restorer() {
            naked_asm!("mov eax, {}", "syscall", const Call::SignalReturn as u32)
        }
        let flags = WITH_CONTEXT | HAS_RESTORER | ON_SIGNAL_STACK;
        Action {
            handler: handler as usize,
            flags,
            restorer: restorer as *const () as usize,
            mask: 1 << (INTERRUPT - 1),
        }
    }

    pub(super) fn is_default(signal: usize) -> bool {
        let mut current = Action::default();
        // SAFETY: the record has the kernel's layout, and no new action is given.
        let _ = unsafe {
            sys::call(Call::SignalAction, [signal, 0, &raw mut current as usize, size_of::<usize>()])
        };
        current.handler == 0
    }

    /// Returns the action that this one replaces.
    #[inline(never)]
    pub(super) fn install(&self, signal: usize) -> Action {
        let mut previous = Action::default();
        let arguments = [signal, &raw const *self as usize, &raw mut previous as usize, size_of::<usize>()];
        // SAFETY: both records have the kernel's layout, and every handler here is sound anywhere.
        let _ = unsafe { sys::call(Call::SignalAction, arguments) };
        previous
    }
}

/// Takes and returns the kernel's `stack_t`: address, flags and size.
fn swap_signal_stack(stack: [usize; 3]) -> [usize; 3] {
    let mut previous = [0; 3];
    // SAFETY: `Handlers` puts the previous stack back before its own is unmapped.
    let _ = unsafe { sys::call(Call::SignalStack, [&raw const stack as usize, &raw mut previous as usize]) };
    previous
}

/// Makes a write that cannot be done return an error, instead of killing the process.
pub fn ignore_write_signals() {
    const IGNORE: usize = 1;
    for signal in [CLOSED_PIPE, FILE_TOO_LARGE] {
        Action { handler: IGNORE, ..Action::default() }.install(signal);
    }
}

/// Makes Ctrl-C interrupt what the calling thread runs, instead of ending the process.
pub fn catch_interrupts() {
    HOST_THREAD.set(sys::thread_id());
    Action::handle(on_interrupt).install(INTERRUPT);
    Action::handle(on_step).install(TRAP);
}

/// Keeps Ctrl-C from the calling thread. It would pass the signal on, but perhaps only once a later entry is running.
pub fn leave_interrupts_to_others() {
    const BLOCK: usize = 0;
    let mask = 1usize << (INTERRUPT - 1);
    // SAFETY: the kernel only reads the mask.
    let _ = unsafe { sys::call(Call::SignalMask, [BLOCK, &raw const mask as usize, 0, size_of::<usize>()]) };
}

/// What a running program needs. Dropping it puts back what the process had before.
pub(super) struct Handlers {
    code: Range<usize>,
    signal_stack: [usize; 3],
    on_fault: Action,
}

impl Handlers {
    pub(super) fn install(execution: &Execution) -> Handlers {
        Handlers {
            code: execution.code(),
            signal_stack: swap_signal_stack([execution.stack.top(), 0, SIGNAL_STACK_SIZE]),
            on_fault: Action::handle(on_fault).install(SEGMENTATION_FAULT),
        }
    }
}

impl Drop for Handlers {
    fn drop(&mut self) {
        self.on_fault.install(SEGMENTATION_FAULT);
        swap_signal_stack(self.signal_stack);
        if STATE.interrupted.get() != 0 {
            // SAFETY: this is the access that the code was loaded with.
            let _ = unsafe { region::protect(self.code.clone(), Access::ReadExecute) };
        }
    }
}

impl Execution<'_> {
    fn code(&self) -> Range<usize> {
        self.program.code as usize..self.program.code_end as usize
    }

    /// Makes the handler return to the end of the program.
    fn preempt(&self, fault: Fault, context: &mut Context) {
        self.stop.set(Some(Stop::Fault(fault)));
        self.was_preempted.set(true);
        STATE.program_stack.set(context.stack_pointer.max(self.stack.guard().end));
        context.instruction = thunks::leave as *const () as usize;
        context.flags &= !SINGLE_STEP;
    }
}

extern "C" fn on_fault(_: i32, info: &Info, context: &mut Context) {
    match Execution::current() {
        Some(execution) if execution.stack.guard().contains(&info.address) => {
            execution.preempt(Fault::StackOverflow, context);
        }
        Some(execution) if STATE.interrupted.get() != 0 && execution.code().contains(&info.address) => {
            execution.preempt(Fault::Interrupted, context);
        }
        _ => internal_error("the program used an invalid address"),
    }
}

extern "C" fn on_interrupt(_: i32, _: &Info, context: &mut Context) {
    if sys::thread_id() != HOST_THREAD.get() {
        // SAFETY: this only passes the signal on.
        let _ = unsafe { sys::call(Call::KillThread, [HOST_THREAD.get(), INTERRUPT]) };
        return;
    }
    STATE.interrupted.set(1);
    match Execution::current() {
        // The last step may just have left the code, with its trap still to come.
        _ if context.flags & SINGLE_STEP != 0 => {}
        Some(execution) if execution.code().contains(&context.instruction) => {
            STEPPED_FROM.set(context.instruction);
            context.flags |= SINGLE_STEP;
        }
        Some(execution) => {
            // SAFETY: a host loads code on pages of its own, and `on_fault` expects the fault.
            let _ = unsafe { region::protect(execution.code(), Access::Read) };
        }
        None => {}
    }
}

extern "C" fn on_step(_: i32, _: &Info, context: &mut Context) {
    let Some(execution) = Execution::current().filter(|_| context.flags & SINGLE_STEP != 0) else { return };
    if (STEPPED_FROM.get() + 1..execution.code().end).contains(&context.instruction) {
        STEPPED_FROM.set(context.instruction);
    } else {
        execution.preempt(Fault::Interrupted, context);
    }
}
