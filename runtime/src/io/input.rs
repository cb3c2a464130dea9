//! Buffered standard input. Output is flushed before each read, so that prompts appear.

use alloc::vec::Vec;

use super::Output;
use crate::fault::{Fault, try_reserve};
use crate::state::check_interrupt;
use crate::sys::{self, Stream};

const READ_SIZE: usize = 64 << 10;
const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

pub struct Input {
    buffer: Vec<u8>,
    /// Where the unread bytes start.
    position: usize,
    /// Where the last token or line started.
    last_start: usize,
    has_read: bool,
    /// Whether the end was seen. A terminal would otherwise wait for Ctrl-D again.
    pub ended: bool,
}

impl Input {
    pub const fn new() -> Input {
        Input { buffer: Vec::new(), position: 0, last_start: 0, has_read: false, ended: false }
    }

    /// Reads more after the unread bytes. Returns false at the end.
    #[inline(never)]
    fn read_more(&mut self, output: &mut Output) -> Result<bool, Fault> {
        if self.ended {
            return Ok(false);
        }
        output.flush()?;
        check_interrupt()?;
        self.buffer.drain(..self.position);
        (self.position, self.last_start) = (0, 0);
        try_reserve(&mut self.buffer, READ_SIZE)?;
        let count = super::persist(Stream::Input, || sys::read(self.buffer.spare_capacity_mut()))?;
        // SAFETY: the kernel has written that many bytes of the spare capacity.
        unsafe { self.buffer.set_len(self.buffer.len() + count) };
        if !core::mem::replace(&mut self.has_read, true) && self.buffer.starts_with(BYTE_ORDER_MARK) {
            self.position = BYTE_ORDER_MARK.len();
        }
        self.ended = count == 0;
        Ok(!self.ended)
    }

    #[inline]
    fn unread(&self) -> &[u8] {
        self.buffer.get(self.position..).unwrap_or_default()
    }

    /// Drops bytes while they pass the test, and returns the first one that does not.
    #[inline]
    fn skip(&mut self, output: &mut Output, test: impl Fn(u8) -> bool) -> Result<Option<u8>, Fault> {
        loop {
            match self.unread().first().copied() {
                Some(byte) if test(byte) => self.position += 1,
                Some(byte) => return Ok(Some(byte)),
                None if self.read_more(output)? => {}
                None => return Ok(None),
            }
        }
    }

    /// Consumes and returns the bytes up to the place that `find_end` gives, or up to the end.
    #[inline]
    fn take(
        &mut self,
        output: &mut Output,
        find_end: impl Fn(&[u8]) -> Option<usize>,
    ) -> Result<&[u8], Fault> {
        let mut length = 0;
        loop {
            if let Some(more) = find_end(&self.unread()[length..]) {
                length += more;
                break;
            }
            length = self.unread().len();
            if !self.read_more(output)? {
                break;
            }
        }
        self.last_start = self.position;
        self.position += length;
        Ok(self.last_taken())
    }

    /// The line that was just read, or the token that was no integer.
    pub fn last_taken(&self) -> &[u8] {
        self.buffer.get(self.last_start..self.position).unwrap_or_default()
    }

    #[inline(never)]
    pub fn at_end(&mut self, output: &mut Output) -> Result<bool, Fault> {
        Ok(self.skip(output, |_| false)?.is_none())
    }

    pub fn int(&mut self, output: &mut Output) -> Result<i64, Fault> {
        let is_space = |byte: u8| matches!(byte, b' ' | b'\t'..=b'\r');
        self.skip(output, is_space)?.ok_or(Fault::EndOfInput)?;
        let token = self.take(output, |bytes| bytes.iter().position(|&byte| is_space(byte)))?;
        let value = parse_int(token).ok_or(Fault::NotAnInteger)?;
        if self.skip(output, |byte| is_space(byte) && byte != b'\n')? == Some(b'\n') {
            self.position += 1;
        }
        Ok(value)
    }

    /// The next line without its line end, which is empty at the end of the input.
    pub fn line(&mut self, output: &mut Output) -> Result<&[u8], Fault> {
        self.at_end(output)?;
        let line = self.take(output, |bytes| find_newline(bytes).map(|index| index + 1))?;
        Ok(line.strip_suffix(b"\n").map_or(line, |line| line.strip_suffix(b"\r").unwrap_or(line)))
    }
}

/// Tries eight bytes at a time, with the classic test for a zero byte in a word.
fn find_newline(bytes: &[u8]) -> Option<usize> {
    const ONES: u64 = 0x0101_0101_0101_0101;
    let has_none = |word: &&[u8; 8]| {
        let word = u64::from_ne_bytes(**word) ^ (ONES * u64::from(b'\n'));
        word.wrapping_sub(ONES) & !word & (ONES << 7) == 0
    };
    let skipped = 8 * bytes.as_chunks().0.iter().take_while(has_none).count();
    Some(skipped + bytes[skipped..].iter().position(|&byte| byte == b'\n')?)
}

fn parse_int(token: &[u8]) -> Option<i64> {
    let is_negative = *token.first()? == b'-';
    let digits = &token[usize::from(is_negative | (token[0] == b'+'))..];
    let magnitude = digits.iter().try_fold(0u64, |sum, byte| {
        let digit = byte.wrapping_sub(b'0');
        (digit < 10 && sum < 1 << 60).then(|| sum * 10 + u64::from(digit))
    })?;
    let fits = !digits.is_empty() && magnitude <= i64::MAX as u64 + u64::from(is_negative);
    fits.then_some(if is_negative { magnitude.wrapping_neg() } else { magnitude } as i64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_parse_as_in_the_standard_library() {
        let tokens = "0 -0 +7 007 - + 1x 1.5 --1 9223372036854775807 9223372036854775808 -9223372036854775808 \
            -9223372036854775809 18446744073709551617 000000000000000000000000000001";
        for token in tokens.split(' ') {
            assert_eq!(parse_int(token.as_bytes()), token.parse().ok(), "{token}");
        }
    }
}
