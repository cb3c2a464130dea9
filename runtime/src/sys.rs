//! The Linux system calls that the runtime makes, with the numbers and layouts of x86-64.

use core::arch::asm;

/// The number of an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Errno(pub u16);

impl Errno {
    pub const INTERRUPTED: Errno = Errno(4);
    pub const WOULD_BLOCK: Errno = Errno(11);
    pub const EXISTS: Errno = Errno(17);
    pub const CLOSED_PIPE: Errno = Errno(32);

    pub fn description(self) -> &'static str {
        match self.0 {
            5 => "input/output error",
            9 => "bad file descriptor",
            21 => "is a directory",
            27 => "file too large",
            28 => "no space left on device",
            122 => "disk quota exceeded",
            _ => "the system refused",
        }
    }
}

#[derive(Clone, Copy)]
pub enum Call {
    Read = 0,
    Write = 1,
    Open = 2,
    Close = 3,
    Poll = 7,
    Map = 9,
    Protect = 10,
    Unmap = 11,
    SignalAction = 13,
    SignalMask = 14,
    SignalReturn = 15,
    Control = 16,
    Remap = 25,
    Advise = 28,
    Sleep = 35,
    Alarm = 37,
    GetLimit = 97,
    SystemInfo = 99,
    SignalStack = 131,
    ProcessControl = 157,
    ThreadId = 186,
    KillThread = 200,
    ReadClock = 228,
    Exit = 231,
    GetRandom = 318,
}

/// # Safety
///
/// The arguments are what that call expects, and its effect on memory breaks no reference.
#[inline]
pub unsafe fn call<const N: usize>(call: Call, arguments: [usize; N]) -> Result<usize, Errno> {
    // SAFETY: the caller's promise.
    unsafe { call_number(call as usize, arguments) }
}

/// A result as the kernel gives it, with an error's number negated.
pub fn signed(result: Result<usize, Errno>) -> i64 {
    result.map_or_else(|errno| -i64::from(errno.0), |value| value as i64)
}

/// # Safety
///
/// As for [`call`].
#[inline]
pub unsafe fn call_number<const N: usize>(call: usize, arguments: [usize; N]) -> Result<usize, Errno> {
    let argument = |index| arguments.get(index).copied().unwrap_or(0);
    let result: isize;
    // SAFETY: these are the kernel's registers; the caller answers for the call itself.
    unsafe {
        asm!(
            "syscall",
            inlateout("rax") call as isize => result,
            in("rdi") argument(0), in("rsi") argument(1), in("rdx") argument(2),
            in("r10") argument(3), in("r8") argument(4), in("r9") argument(5),
            lateout("rcx") _, lateout("r11") _,
            options(nostack),
        );
    }
    if (-4095..0).contains(&result) { Err(Errno(-result as u16)) } else { Ok(result as usize) }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Input = 0,
    Output = 1,
    Error = 2,
}

pub fn read(buffer: &mut [core::mem::MaybeUninit<u8>]) -> Result<usize, Errno> {
    // SAFETY: the kernel writes only within the buffer.
    unsafe { call(Call::Read, [Stream::Input as usize, buffer.as_mut_ptr() as usize, buffer.len()]) }
}

pub fn write(stream: Stream, bytes: &[u8]) -> Result<usize, Errno> {
    // SAFETY: the kernel only reads the bytes.
    unsafe { call(Call::Write, [stream as usize, bytes.as_ptr() as usize, bytes.len()]) }
}

/// Waits until a stream in non-blocking mode is ready, or a signal comes.
pub fn wait_until_ready(descriptor: usize, is_writing: bool) {
    const READABLE: u32 = 1;
    const WRITABLE: u32 = 4;
    let mut request = [descriptor as u32, if is_writing { WRITABLE } else { READABLE }];
    // SAFETY: the request has the layout of one `pollfd`.
    let _ = unsafe { call(Call::Poll, [&raw mut request as usize, 1, usize::MAX]) };
}

pub fn is_terminal(stream: Stream) -> bool {
    const GET_ATTRIBUTES: usize = 0x5401;
    let mut attributes = [0u32; 16];
    // SAFETY: the array is larger than a `termios`.
    unsafe { call(Call::Control, [stream as usize, GET_ATTRIBUTES, &raw mut attributes as usize]).is_ok() }
}

/// Sleeps for some seconds and nanoseconds. If a signal comes, they become the time left.
pub fn sleep(time: &mut [u64; 2]) -> Result<usize, Errno> {
    let time = time.as_mut_ptr() as usize;
    // SAFETY: the array has the layout of a `timespec`.
    unsafe { call(Call::Sleep, [time, time]) }
}

/// The bytes of address space that the process may map (`ulimit -v`).
pub fn address_space_limit() -> usize {
    const ADDRESS_SPACE: usize = 9;
    let mut limits = [usize::MAX; 2];
    // SAFETY: the array has the layout of an `rlimit`.
    let _ = unsafe { call(Call::GetLimit, [ADDRESS_SPACE, &raw mut limits as usize]) };
    limits[0]
}

/// The bytes of memory and swap in the machine.
pub fn machine_memory() -> usize {
    const TOTAL_RAM: usize = 4;
    const TOTAL_SWAP: usize = 8;
    let mut info = [0usize; 16];
    // SAFETY: the array is larger than a `sysinfo`, whose unit is the byte on 64-bit systems.
    let result = unsafe { call(Call::SystemInfo, [&raw mut info as usize]) };
    result.map_or(usize::MAX, |_| info[TOTAL_RAM] + info[TOTAL_SWAP])
}

/// The start of a file, or nothing if it cannot be read.
pub fn read_start<'a>(path: &core::ffi::CStr, buffer: &'a mut [u8]) -> &'a [u8] {
    // SAFETY: the path ends with a zero, the kernel writes only within the buffer, and the file is ours.
    let count = unsafe {
        call(Call::Open, [path.as_ptr() as usize]).and_then(|file| {
            let count = call(Call::Read, [file, buffer.as_mut_ptr() as usize, buffer.len()]);
            let _ = call(Call::Close, [file]);
            count
        })
    };
    &buffer[..count.unwrap_or(0)]
}

pub fn thread_id() -> usize {
    // SAFETY: the call has no effect.
    unsafe { call(Call::ThreadId, []).unwrap_or(0) }
}

pub fn exit(status: u8) -> ! {
    loop {
        // SAFETY: the process ends.
        let _ = unsafe { call(Call::Exit, [status.into()]) };
    }
}
