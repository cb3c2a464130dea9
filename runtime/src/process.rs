//! What a Julia program learns from the system: its arguments, its environment and random bits.

use core::ffi::{CStr, c_char};
use core::ptr;

use crate::sys::{self, Call};

/// Texts that each end in a zero, in a list that ends with null.
pub type TextList = *const *const c_char;

/// Each list is null, or lasts as long as the process.
pub struct Process {
    /// The first is the program's own name.
    pub arguments: TextList,
    pub environment: TextList,
}

impl Process {
    pub const fn new() -> Process {
        Process { arguments: ptr::null(), environment: ptr::null() }
    }

    /// Names the process after its first argument. The kernel names one that was started from memory
    /// after a file descriptor.
    pub fn take_name_of_program(&self) {
        const SET_NAME: usize = 15;
        // SAFETY: the list and its texts are the kernel's, and the end of a text still ends with a zero.
        unsafe {
            let Some(&path) = self.arguments.as_ref().filter(|path| !path.is_null()) else { return };
            let slash = CStr::from_ptr(path).to_bytes().iter().rposition(|&byte| byte == b'/');
            let name = path.add(slash.map_or(0, |slash| slash + 1));
            let _ = sys::call(Call::ProcessControl, [SET_NAME, name as usize]);
        }
    }
}

/// Copies what fits of one text and gives its whole length, or -1 at the end of the list.
///
/// # Safety
///
/// The list is null, or the index is at most the number of its texts.
pub unsafe fn copy_text(list: TextList, index: usize, out: &mut [u8]) -> i64 {
    // SAFETY: the caller's promise.
    let text = unsafe {
        if list.is_null() || (*list.add(index)).is_null() {
            return -1;
        }
        CStr::from_ptr(*list.add(index)).to_bytes()
    };
    copy_out(text, out)
}

/// Copies what fits of a text, and gives its whole length.
pub fn copy_out(text: &[u8], out: &mut [u8]) -> i64 {
    let count = text.len().min(out.len());
    out[..count].copy_from_slice(&text[..count]);
    text.len() as i64
}

pub fn random_seed() -> i64 {
    // SAFETY: reading the clock has no effect.
    let mut seed = unsafe { core::arch::x86_64::_rdtsc() };
    // SAFETY: the kernel writes only the seed. If it refuses, the clock will do.
    let _ = unsafe { sys::call(Call::GetRandom, [&raw mut seed as usize, size_of::<u64>()]) };
    seed as i64
}
