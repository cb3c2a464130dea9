//! Buffered input and output, numbers as text, and sleeping.

pub mod decimal;
pub mod files;
mod input;
pub mod number;
mod output;

pub use input::Input;
pub use output::{Output, Sink};

use crate::fault::Fault;
use crate::state::check_interrupt;
use crate::sys::{self, Errno, Stream};

/// Repeats a read or a write until it is more than "try again".
fn persist(stream: Stream, mut transfer: impl FnMut() -> Result<usize, Errno>) -> Result<usize, Fault> {
    loop {
        match transfer() {
            Ok(count) => return Ok(count),
            Err(Errno::INTERRUPTED) => {}
            Err(Errno::WOULD_BLOCK) => sys::wait_until_ready(stream as usize, stream != Stream::Input),
            Err(Errno::CLOSED_PIPE) => return Err(Fault::ClosedPipe),
            Err(errno) if stream == Stream::Input => return Err(Fault::Read(errno)),
            Err(errno) => return Err(Fault::Write(errno)),
        }
        check_interrupt()?;
    }
}

/// Writes to standard output through its buffer, or else straight to standard error.
#[inline]
pub fn write_standard(descriptor: usize, bytes: &[u8], output: &mut Output) -> Result<(), Fault> {
    if descriptor == Stream::Output as usize {
        return output.bytes(bytes);
    }
    // Both streams may lead to one place, where their order must be the program's.
    output.flush()?;
    let _ = files::write_all(descriptor, bytes);
    Ok(())
}

pub fn delay(seconds: f64, output: &mut Output) -> Result<(), Fault> {
    output.flush()?;
    // The casts take a negative time or NaN to zero, and an infinite one to centuries.
    let nanoseconds = (seconds * 1e9) as u64;
    let mut left = [nanoseconds / 1_000_000_000, nanoseconds % 1_000_000_000];
    loop {
        check_interrupt()?;
        if sys::sleep(&mut left) != Err(Errno::INTERRUPTED) {
            return Ok(());
        }
    }
}
