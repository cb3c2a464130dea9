//! Buffered writing to files. The buffers live here, not in the program's heap, so that they are
//! written out however the program ends.

use alloc::vec::Vec;

use crate::native::undisturbed;
use crate::sys::{self, Call, Errno};

const BUFFER_SIZE: usize = 32 << 10;

pub struct Files {
    /// What is still to be written, by file descriptor.
    pending: Vec<Vec<u8>>,
}

impl Files {
    pub const fn new() -> Files {
        Files { pending: Vec::new() }
    }

    #[inline]
    pub fn write(&mut self, descriptor: usize, bytes: &[u8]) -> Result<(), Errno> {
        undisturbed(|| self.append(descriptor, bytes))
    }

    #[inline]
    fn append(&mut self, descriptor: usize, bytes: &[u8]) -> Result<(), Errno> {
        if descriptor >= self.pending.len() {
            self.pending.resize(descriptor + 1, Vec::new());
        }
        if self.pending[descriptor].len() + bytes.len() > BUFFER_SIZE {
            self.flush(descriptor)?;
            if bytes.len() > BUFFER_SIZE {
                return write_all(descriptor, bytes);
            }
        }
        self.pending[descriptor].extend_from_slice(bytes);
        Ok(())
    }

    /// Empties the file's buffer, even if the write fails.
    #[inline(never)]
    pub fn flush(&mut self, descriptor: usize) -> Result<(), Errno> {
        let Some(buffer) = self.pending.get_mut(descriptor) else { return Ok(()) };
        undisturbed(|| {
            let result = write_all(descriptor, buffer);
            buffer.clear();
            result
        })
    }

    /// For the end of a program, when nobody is left to hear of a failure.
    pub fn flush_all(&mut self) {
        for descriptor in 0..self.pending.len() {
            let _ = self.flush(descriptor);
        }
    }
}

pub fn write_all(descriptor: usize, mut bytes: &[u8]) -> Result<(), Errno> {
    while !bytes.is_empty() {
        // SAFETY: the kernel only reads the bytes.
        let written = unsafe { transfer(Call::Write as usize, descriptor, bytes.as_ptr(), bytes.len())? };
        bytes = &bytes[written..];
    }
    Ok(())
}

/// Repeats a system call on a descriptor and some memory until it is more than "try again".
///
/// # Safety
///
/// As for [`sys::call`].
pub unsafe fn transfer(call: usize, descriptor: usize, data: *const u8, size: usize) -> Result<usize, Errno> {
    loop {
        // SAFETY: the caller's promise.
        match unsafe { sys::call_number(call, [descriptor, data as usize, size]) } {
            Err(Errno::INTERRUPTED) if crate::state::check_interrupt().is_ok() => {}
            Err(Errno::WOULD_BLOCK) => sys::wait_until_ready(descriptor, call == Call::Write as usize),
            result => return result,
        }
    }
}
