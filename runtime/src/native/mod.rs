//! Runs generated code on a stack of its own, and serves its calls.
//!
//! However the code stops, control comes back to [`run`] with that stack intact, so every failure
//! is reported from ordinary Rust and never from a signal handler.

pub mod functions;
pub mod late;
mod shortcuts;
mod signals;
mod stack;
mod termination;
mod thunks;

use core::ptr;
use core::sync::atomic::{AtomicPtr, Ordering, compiler_fence};

pub use signals::{catch_interrupts, ignore_write_signals, leave_interrupts_to_others};
use stack::{Frames, SIGNAL_STACK_SIZE, Stack};
pub use termination::{flush_on_termination, undisturbed};
pub use thunks::enter;

use crate::Runtime;
use crate::abi::{Program, SKIPPED_BY_UNWINDING, STACK_OVERFLOW, Symbol};
use crate::fault::Fault;
use crate::heap::Roots;
use crate::report::{Cause, report};
use crate::state::{STATE, check_interrupt};
use crate::tables::Site;

/// Why a program did not run to its end. Its message has been written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// One of the checks in the generated code.
    Failure,
    Fault(Fault),
}

/// A program that is running.
struct Execution<'a> {
    program: &'a Program,
    stack: Stack,
    stop: core::cell::Cell<Option<Stop>>,
    /// Whether a signal stopped it, at an instruction that nothing describes.
    was_preempted: core::cell::Cell<bool>,
}

static EXECUTION: AtomicPtr<Execution<'static>> = AtomicPtr::new(ptr::null_mut());

impl Execution<'_> {
    /// Only for the thread that runs the program, and its signal handlers.
    #[inline]
    fn current<'a>() -> Option<&'a Execution<'a>> {
        // SAFETY: `run` clears the pointer before the execution ends.
        unsafe { EXECUTION.load(Ordering::Relaxed).as_ref() }
    }

    fn publish(execution: *const Execution) {
        compiler_fence(Ordering::SeqCst);
        EXECUTION.store(execution.cast_mut().cast(), Ordering::Relaxed);
        compiler_fence(Ordering::SeqCst);
    }

    /// The calls in progress, if the program is in one that has a site.
    fn frames(&self) -> Frames<'_> {
        Frames::new(self.program, STATE.program_stack.get()..self.stack.top())
    }

    /// The calls in progress, if the program has stopped for want of stack and one of them catches.
    fn catchable_overflow(&self) -> Option<Frames<'_>> {
        let is_overflow = match self.stop.get()? {
            Stop::Fault(fault) => fault == Fault::StackOverflow,
            Stop::Failure => self.frames().next()?.0.failure()[0] == STACK_OVERFLOW,
        };
        let frames = is_overflow.then(|| self.frames().skip_unknown())?;
        frames.clone().any(|(site, _)| site.catches()).then_some(frames)
    }
}

/// The roots in the frames and registers of the running program.
struct ProgramRoots;

impl Roots for ProgramRoots {
    fn visit(&mut self, visit: &mut dyn FnMut(&mut u64)) {
        let Some(execution) = Execution::current() else { return };
        let mut frames = execution.frames();
        // SAFETY: the walk pairs each frame with the site at which it is stopped.
        frames.by_ref().for_each(|(site, frame)| unsafe { site.visit_roots(frame, visit) });
        if !frames.is_finished() {
            crate::report::internal_error("a call has no site");
        }
    }

    fn size(&self) -> usize {
        Execution::current().map_or(0, |execution| execution.stack.top() - STATE.program_stack.get())
    }
}

/// The site of the call that the runtime is serving.
fn calling_site() -> Option<Site> {
    Some(Execution::current()?.frames().next()?.0)
}

/// Resumes the innermost call that catches, if there is one, from a function that a thunk called.
extern "C" fn unwind() {
    let Some(execution) = Execution::current() else { return };
    if let Some((_, frame)) = execution.frames().find(|(site, _)| site.catches()) {
        // SAFETY: a call's return address is just below its frame, and the frames between here and
        // the thunk own nothing that needs dropping.
        unsafe { thunks::resume(frame, *(frame as *const usize).sub(1) + SKIPPED_BY_UNWINDING) }
    }
}

/// Leaves the program for good, from a function that a thunk called.
#[cold]
#[inline(never)]
fn abandon(stop: Stop) -> ! {
    if let Some(execution) = Execution::current() {
        execution.stop.set(Some(stop));
    }
    // SAFETY: the frames between here and `run` own nothing that needs dropping.
    unsafe { thunks::leave() }
}

/// What generated code links against.
pub const fn address_of(symbol: Symbol) -> *const () {
    match symbol {
        Symbol::Function(function) => match shortcuts::shortcut(function) {
            Some(shortcut) => shortcut,
            None => functions::thunk(function),
        },
        Symbol::State => (&raw const STATE).cast(),
        Symbol::Collect => thunks::collect as *const (),
        Symbol::RememberPointer => thunks::remember::<0> as *const (),
        Symbol::RememberTagged => thunks::remember::<{ crate::heap::Slot::TAGGED }> as *const (),
        Symbol::Fail => thunks::fail as *const (),
    }
}

/// Runs a program, flushes its output, and reports its failure if it has one.
///
/// # Safety
///
/// The program keeps the contract in [`abi`](crate::abi), and the caller holds no reference to the runtime.
pub unsafe fn run(program: &Program) -> Result<(), Stop> {
    // SAFETY: each reference is dead before the next is made, and none lives while the program runs.
    let runtime = || unsafe { Runtime::get() };
    let report_alone = |fault| {
        report(runtime(), Cause::Fault(fault), &mut core::iter::empty());
        Stop::Fault(fault)
    };
    let stack = Stack::new(program).map_err(report_alone)?;
    STATE.program_stack.set(stack.top());
    let execution = Execution { program, stack, stop: None.into(), was_preempted: false.into() };

    let handlers = signals::Handlers::install(&execution);
    Execution::publish(&execution);
    match check_interrupt() {
        // SAFETY: the caller's promise.
        Ok(()) => unsafe { enter(program.entry as usize, execution.stack.top()) },
        Err(fault) => execution.stop.set(Some(Stop::Fault(fault))),
    }
    while let Some(frames) = execution.catchable_overflow() {
        execution.stop.set(None);
        if execution.was_preempted.take() {
            runtime().heap.recover();
        }
        STATE.overflowed.set(1);
        STATE.program_stack.set(frames.start());
        // SAFETY: a frame catches, so this goes on with the program. No signal is being handled, so that stack is free.
        unsafe { enter(unwind as *const () as usize, execution.stack.top() + SIGNAL_STACK_SIZE) };
    }
    Execution::publish(ptr::null());
    drop(handlers);
    runtime().files.flush_all();

    let Some(stop) = execution.stop.get() else { return runtime().output.flush().map_err(report_alone) };
    let frames = execution.frames().skip_unknown();
    let mut trace = frames.clone().flat_map(|(site, _)| site.positions());
    match (stop, frames.clone().next()) {
        (Stop::Fault(fault), _) => report(runtime(), Cause::Fault(fault), &mut trace),
        (Stop::Failure, Some((site, frame))) => {
            let [name, message] = site.failure();
            // SAFETY: the frame and the saved registers are as the failing call left them.
            let operand = &|number| unsafe { site.operand(frame, number) };
            report(runtime(), Cause::Failure { name, message, operand }, &mut trace);
        }
        (Stop::Failure, None) => crate::report::internal_error("a failure has no site"),
    }
    if execution.was_preempted.get() {
        runtime().heap.recover();
    }
    Err(stop)
}
