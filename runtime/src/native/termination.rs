//! Writes out what a program has printed before SIGTERM, SIGINT or SIGHUP ends it.
//!
//! The handler does the writing, so a loop needs no polls. Each buffer is whole at every instruction,
//! except within [`undisturbed`], which makes the handler leave the work to it.

use core::sync::atomic::{Ordering, compiler_fence};

use super::signals::{Action, Context, INTERRUPT, Info};
use crate::Runtime;
use crate::state::Word;
use crate::sys::{self, Call};

const HANG_UP: usize = 1;
const ALARM: usize = 14;
const TERMINATE: usize = 15;
/// How long a reader that takes nothing may keep the process alive.
const PATIENCE_SECONDS: usize = 2;

/// The thread that uses the runtime.
static OWNER: Word = Word::zero();
/// The signal to die of, once one has come.
static RECEIVED: Word = Word::zero();
/// How many calls of [`undisturbed`] are in progress.
static DEPTH: Word = Word::zero();

/// Catches the signals that would kill the process; one that is ignored, as under `nohup`, stays so.
pub fn flush_on_termination() {
    OWNER.set(sys::thread_id());
    for signal in [HANG_UP, INTERRUPT, TERMINATE] {
        if Action::is_default(signal) {
            Action::handle(on_termination).install(signal);
        }
    }
}

/// Runs something that moves or empties a buffer. A signal that comes meanwhile takes effect after it.
#[inline(always)]
pub fn undisturbed<T>(change: impl FnOnce() -> T) -> T {
    DEPTH.set(DEPTH.get() + 1);
    compiler_fence(Ordering::SeqCst);
    let result = change();
    compiler_fence(Ordering::SeqCst);
    DEPTH.set(DEPTH.get() - 1);
    compiler_fence(Ordering::SeqCst);
    if RECEIVED.get() != 0 && DEPTH.get() == 0 {
        flush_and_die();
    }
    result
}

extern "C" fn on_termination(signal: i32, _: &Info, _: &mut Context) {
    let signal = signal as usize;
    // SAFETY: this only passes the signal on.
    let pass_on = || unsafe { sys::call(Call::KillThread, [OWNER.get(), signal]) };
    if sys::thread_id() != OWNER.get() && pass_on().is_ok() {
        return;
    }
    if RECEIVED.get() != 0 {
        return;
    }
    RECEIVED.set(signal);
    Action::handle(on_alarm).install(ALARM);
    // SAFETY: the alarm has its handler.
    let _ = unsafe { sys::call(Call::Alarm, [PATIENCE_SECONDS]) };
    if DEPTH.get() == 0 {
        flush_and_die();
    }
}

extern "C" fn on_alarm(_: i32, _: &Info, _: &mut Context) {
    die()
}

#[cold]
#[inline(never)]
fn flush_and_die() -> ! {
    DEPTH.set(1);
    // SAFETY: the buffers are whole, and the code that holds another reference never goes on.
    let runtime = unsafe { Runtime::get() };
    runtime.files.flush_all();
    let _ = runtime.output.flush();
    die()
}

/// Dies of the signal itself, which is how a shell knows to stop a script.
fn die() -> ! {
    const UNBLOCK: usize = 1;
    let signal = RECEIVED.get();
    let mask = 1usize << (signal - 1);
    Action::default().install(signal);
    // SAFETY: the kernel only reads the mask, and the process ends.
    unsafe {
        let _ = sys::call(Call::SignalMask, [UNBLOCK, &raw const mask as usize, 0, size_of::<usize>()]);
        let _ = sys::call(Call::KillThread, [sys::thread_id(), signal]);
    }
    // The first process of a container survives a signal that it does not handle.
    sys::exit(128 + signal as u8)
}
