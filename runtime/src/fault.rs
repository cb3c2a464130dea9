//! The failures that the runtime finds by itself.

use alloc::vec::Vec;

use crate::memory_limit::memory_limit;
pub use crate::sys::Errno;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    StackOverflow,
    OutOfMemory,
    /// Ctrl-C, under a host that catches it.
    Interrupted,
    /// The program has written its own message.
    Aborted,
    EndOfInput,
    NotAnInteger,
    /// Nobody reads the output any more. This ends a program quietly.
    ClosedPipe,
    Read(Errno),
    Write(Errno),
    /// The program has asked to end with this status, and so ends quietly.
    Exit(u8),
}

impl Fault {
    /// The program's exit status, if it ends with no report.
    pub fn quiet_status(self) -> Option<u8> {
        match self {
            Fault::ClosedPipe => Some(0),
            Fault::Exit(status) => Some(status),
            _ => None,
        }
    }
}

/// Pushes onto a vector whose length the user's program decides.
#[inline]
pub fn try_push<T>(items: &mut Vec<T>, item: T) -> Result<(), Fault> {
    try_reserve(items, 1)?;
    items.push(item);
    Ok(())
}

#[inline]
pub fn try_reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), Fault> {
    // The system grants a mapping that it cannot back, and kills the process that fills it.
    let is_too_large =
        || items.len().saturating_add(more).saturating_mul(size_of::<T>()) > memory_limit() / 4;
    if more > items.capacity() - items.len() && is_too_large() {
        return Err(Fault::OutOfMemory);
    }
    items.try_reserve(more).or(Err(Fault::OutOfMemory))
}
