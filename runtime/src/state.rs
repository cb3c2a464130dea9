//! The words that Rust shares with generated code, the thunks and the signal handlers.

use core::mem::offset_of;
use core::sync::atomic::{AtomicUsize, Ordering};

use crate::abi;
use crate::fault::Fault;

/// A machine word that only the runtime's thread and its signal handlers use.
#[repr(transparent)]
pub struct Word(AtomicUsize);

impl Word {
    pub const fn zero() -> Word {
        Word(AtomicUsize::new(0))
    }

    #[inline]
    pub fn get(&self) -> usize {
        self.0.load(Ordering::Relaxed)
    }

    #[inline]
    pub fn set(&self, value: usize) {
        self.0.store(value, Ordering::Relaxed);
    }

    /// Its value, for which it gets zero.
    pub fn take(&self) -> usize {
        self.0.swap(0, Ordering::Relaxed)
    }
}

/// Where the `xmm` registers start in [`State::registers`].
pub const FIRST_XMM: usize = 16;

#[repr(C, align(64))]
pub struct State {
    pub limit: Word,
    pub nursery_start: Word,
    pub nursery_size: Word,
    pub slot: Word,
    /// The bump pointer, while it is not in `r15`.
    pub top: Word,
    /// The stack pointer of generated code at its last call into the runtime.
    pub program_stack: Word,
    /// The stack pointer on which the thunks run Rust.
    pub runtime_stack: Word,
    /// Where the barrier records the next slot, and where it must ask what to do.
    pub remembered: Word,
    pub remembered_end: Word,
    pub has_v3: Word,
    pub has_avx512: Word,
    /// Not zero while a Ctrl-C waits to be acted on.
    pub interrupted: Word,
    /// Not zero from an overflow of the stack until the code that catches it has asked.
    pub overflowed: Word,
    /// The general registers, then the low halves of the `xmm` ones, as a preserving thunk found them.
    pub registers: [Word; FIRST_XMM + 16],
}

const _: () = {
    assert!(offset_of!(State, limit) == abi::state::LIMIT);
    assert!(offset_of!(State, nursery_start) == abi::state::NURSERY_START);
    assert!(offset_of!(State, nursery_size) == abi::state::NURSERY_SIZE);
    assert!(offset_of!(State, slot) == abi::state::SLOT);
    assert!(offset_of!(State, program_stack) == abi::state::PROGRAM_STACK);
    assert!(offset_of!(State, has_v3) == abi::state::HAS_V3);
    assert!(offset_of!(State, has_avx512) == abi::state::HAS_AVX512);
};

// SAFETY: the state is made of integers, for which zero is valid.
pub static STATE: State = unsafe { core::mem::zeroed() };

/// Lets Ctrl-C end an operation that may take long.
#[inline]
pub fn check_interrupt() -> Result<(), Fault> {
    if STATE.interrupted.get() == 0 { Ok(()) } else { Err(Fault::Interrupted) }
}

#[inline]
pub fn in_nursery(address: usize) -> bool {
    address.wrapping_sub(STATE.nursery_start.get()) < STATE.nursery_size.get()
}
