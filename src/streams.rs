//! The compiler's own standard output and error, whatever they are connected to.

use std::env;
use std::io::{self, ErrorKind, IsTerminal};
use std::os::fd::AsFd;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;

/// Writes to standard output. A reader that has gone away, as `head` does, is no error.
pub fn print(text: &str) -> io::Result<()> {
    match write_all(io::stdout().lock(), text.as_bytes()) {
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub fn print_error(text: &str) {
    let _ = write_all(io::stderr().lock(), text.as_bytes());
}

/// Whether the stream is a terminal that shows colours, to a user who wants them.
pub fn is_coloured(stream: impl IsTerminal) -> bool {
    stream.is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|terminal| terminal != "dumb")
}

/// Waits for room where the standard library would give up: the parent may have left a pipe non-blocking.
fn write_all(stream: impl AsFd, mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        match rustix::io::write(&stream, bytes) {
            Ok(0) => return Err(ErrorKind::WriteZero.into()),
            Ok(count) => bytes = &bytes[count..],
            // If waiting fails, the next write says why.
            Err(Errno::AGAIN) => drop(poll(&mut [PollFd::new(&stream, PollFlags::OUT)], None)),
            Err(Errno::INTR) => {}
            Err(cause) => return Err(cause.into()),
        }
    }
    Ok(())
}
