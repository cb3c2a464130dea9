//! Giving up on huge pages where they are slow to get.
//!
//! A huge page usually comes ten times as quickly as its small pages would. But the host of a virtual machine
//! may take back whatever is free in huge pieces, and then one comes six times as slowly. Only timing tells.

use core::ops::Range;
use core::sync::atomic::{AtomicBool, Ordering};

use crate::region::{HUGE_PAGE, PAGE};
use crate::sys::{self, Call};

/// About what the same memory takes in small pages.
const MOST_NANOSECONDS: u64 = 1_000_000;

static ARE_SLOW: AtomicBool = AtomicBool::new(false);

/// Times the last huge page that starts in memory which is about to be used. After a slow one, the process gets no more.
pub fn sample(soon_used: Range<usize>) {
    const POPULATE_FOR_WRITING: usize = 23;
    const DISABLE_HUGE_PAGES: usize = 41;
    let page = soon_used.end.saturating_sub(1) / HUGE_PAGE * HUGE_PAGE;
    if !soon_used.contains(&page) || ARE_SLOW.load(Ordering::Relaxed) {
        return;
    }
    let start = thread_nanoseconds();
    // SAFETY: the advice changes no contents, and fails where nothing is mapped.
    let _ = unsafe { sys::call(Call::Advise, [page, PAGE, POPULATE_FOR_WRITING]) };
    if thread_nanoseconds() - start > MOST_NANOSECONDS {
        ARE_SLOW.store(true, Ordering::Relaxed);
        // SAFETY: this changes only the size of later pages.
        let _ = unsafe { sys::call(Call::ProcessControl, [DISABLE_HUGE_PAGES, 1]) };
    }
}

/// A clock that stands still while another thread has the processor.
fn thread_nanoseconds() -> u64 {
    const THREAD_CLOCK: usize = 3;
    let mut time = [0u64; 2];
    // SAFETY: the kernel writes the seconds and the nanoseconds.
    let _ = unsafe { sys::call(Call::ReadClock, [THREAD_CLOCK, time.as_mut_ptr() as usize]) };
    time[0] * 1_000_000_000 + time[1]
}
