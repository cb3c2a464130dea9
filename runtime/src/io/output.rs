//! Buffered output. A string is built at the end of the same buffer, by the same functions.

use alloc::vec::Vec;
use core::sync::atomic::{Ordering, compiler_fence};

use super::number::{self, Digits};
use crate::fault::{Fault, try_reserve};
use crate::native::undisturbed;
use crate::state::check_interrupt;
use crate::sys::{self, Stream};

const BUFFER_SIZE: usize = 64 << 10;
/// Long text is written this many bytes at a time.
const BLOCK: usize = 512;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sink {
    /// Standard output, before it is known what that is.
    Standard,
    /// Standard output, flushed at each newline.
    Terminal,
    Stream(Stream),
}

pub struct Output {
    buffer: Vec<u8>,
    /// How far the buffer may be filled with no further thought; never more than its capacity.
    limit: usize,
    sink: Sink,
    /// Where the string that is being built starts.
    string_start: Option<usize>,
    last_flushed: u8,
}

impl Output {
    pub const fn new(sink: Sink) -> Output {
        Output { buffer: Vec::new(), limit: 0, sink, string_start: None, last_flushed: b'\n' }
    }

    pub fn at_line_start(&self) -> bool {
        *self.buffer.last().unwrap_or(&self.last_flushed) == b'\n'
    }

    #[inline(always)]
    fn has_room(&self, size: usize) -> bool {
        self.buffer.len() + size <= self.limit
    }

    /// Makes bytes part of the output only once they are there, since a signal's handler may flush it.
    ///
    /// # Safety
    ///
    /// The buffer has been written up to this length.
    #[inline(always)]
    unsafe fn commit(&mut self, length: usize) {
        compiler_fence(Ordering::Release);
        // SAFETY: the caller's promise.
        unsafe { self.buffer.set_len(length) }
    }

    /// Appends the start of what `write` puts in a block of `N` bytes, given how much it used.
    #[inline(always)]
    fn formatted<const N: usize>(&mut self, write: impl FnOnce(&mut [u8; N]) -> usize) -> Result<(), Fault> {
        if !self.has_room(N) {
            self.make_room(N)?;
        }
        let start = self.buffer.len();
        // SAFETY: there is room, `make_room` has initialised it, and `write` uses at most all of it.
        unsafe {
            let used = write(&mut *self.buffer.as_mut_ptr().add(start).cast());
            self.commit(start + used);
        }
        if self.limit == 0 { self.flush_lines(start) } else { Ok(()) }
    }

    /// Gets room for `size` more bytes, by flushing or, within a string, by growing.
    #[cold]
    #[inline(never)]
    fn make_room(&mut self, size: usize) -> Result<(), Fault> {
        check_interrupt()?;
        if self.sink == Sink::Standard {
            self.sink =
                if sys::is_terminal(Stream::Output) { Sink::Terminal } else { Sink::Stream(Stream::Output) };
        }
        if self.string_start.is_none() && self.buffer.len() + size > BUFFER_SIZE {
            self.flush()?;
        }
        undisturbed(|| self.grow(size))?;
        self.set_limit();
        Ok(())
    }

    /// Growing by doubling touches few pages in a program that prints little.
    fn grow(&mut self, size: usize) -> Result<(), Fault> {
        let (length, capacity) = (self.buffer.len(), self.buffer.capacity());
        try_reserve(&mut self.buffer, size.max(512))?;
        if self.buffer.capacity() != capacity {
            self.buffer.resize(self.buffer.capacity(), 0);
            self.buffer.truncate(length);
        }
        Ok(())
    }

    fn set_limit(&mut self) {
        let watches_lines = self.sink == Sink::Terminal && self.string_start.is_none();
        self.limit = if watches_lines { 0 } else { self.buffer.capacity() };
    }

    #[cold]
    #[inline(never)]
    fn flush_lines(&mut self, start: usize) -> Result<(), Fault> {
        if self.buffer.iter().skip(start).any(|&byte| byte == b'\n') { self.flush() } else { Ok(()) }
    }

    /// Writes out everything, and drops a string that a failure left unfinished.
    #[inline(never)]
    pub fn flush(&mut self) -> Result<(), Fault> {
        undisturbed(|| self.write_out())
    }

    fn write_out(&mut self) -> Result<(), Fault> {
        let stream = if let Sink::Stream(stream) = self.sink { stream } else { Stream::Output };
        let mut rest = &self.buffer[..self.string_start.take().unwrap_or(self.buffer.len())];
        self.last_flushed = rest.last().copied().unwrap_or(self.last_flushed);
        let mut result = Ok(());
        while !rest.is_empty() && result.is_ok() {
            result =
                super::persist(stream, || sys::write(stream, rest)).map(|written| rest = &rest[written..]);
        }
        self.buffer.clear();
        self.set_limit();
        result
    }

    /// The quick way for what is usually short: with no call, if there is room and `write` can do it.
    #[inline(always)]
    fn try_short(&mut self, write: impl FnOnce(&mut Digits) -> Option<usize>) -> bool {
        let start = self.buffer.len();
        // SAFETY: as in `formatted`.
        unsafe {
            self.has_room(size_of::<Digits>())
                && write(&mut *self.buffer.as_mut_ptr().add(start).cast())
                    .map(|used| self.commit(start + used))
                    .is_some()
        }
    }

    #[inline(never)]
    pub fn bytes(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        if self.try_short(|out| copy_short(bytes, out).map(|_| bytes.len())) {
            Ok(())
        } else {
            self.any_bytes(bytes)
        }
    }

    #[inline(never)]
    fn any_bytes(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        bytes.chunks(BLOCK).try_for_each(|block| {
            self.formatted(|out: &mut [u8; BLOCK]| {
                out[..block.len()].copy_from_slice(block);
                block.len()
            })
        })
    }

    #[inline]
    pub fn text(&mut self, text: &str) -> Result<(), Fault> {
        self.bytes(text.as_bytes())
    }

    #[inline(never)]
    pub fn int(&mut self, value: i64) -> Result<(), Fault> {
        if self.try_short(|out| number::is_short(value).then(|| number::int(value, out))) {
            Ok(())
        } else {
            self.any_int(value)
        }
    }

    #[inline(never)]
    fn any_int(&mut self, value: i64) -> Result<(), Fault> {
        self.formatted(|out: &mut Digits| number::int(value, out))
    }

    #[inline(never)]
    pub fn float(&mut self, value: f64) -> Result<(), Fault> {
        self.formatted(|out: &mut Digits| number::float(value, out))
    }

    #[inline(never)]
    pub fn char(&mut self, code: u32) -> Result<(), Fault> {
        let char = char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER);
        self.formatted(|out: &mut [u8; 4]| char.encode_utf8(out).len())
    }

    #[inline(never)]
    pub fn chars(&mut self, chars: &[u32]) -> Result<(), Fault> {
        let is_done = self.try_short(|out| (copy_short(chars, out)? < 0x80).then_some(chars.len()));
        if is_done { Ok(()) } else { self.any_chars(chars) }
    }

    #[inline(never)]
    fn any_chars(&mut self, chars: &[u32]) -> Result<(), Fault> {
        for block in chars.chunks(BLOCK) {
            // Narrowing is right for ASCII, and is taken back for anything else.
            let mut all = 0;
            self.formatted(|out: &mut [u8; BLOCK]| {
                for (byte, &char) in out.iter_mut().zip(block) {
                    *byte = char as u8;
                    all |= char;
                }
                if all < 0x80 { block.len() } else { 0 }
            })?;
            if all >= 0x80 {
                block.iter().try_for_each(|&char| self.char(char))?;
            }
        }
        Ok(())
    }

    #[inline]
    pub fn begin_string(&mut self) -> Result<(), Fault> {
        // Within a string nothing is flushed, so output must not pile up between strings.
        if self.buffer.len() > BUFFER_SIZE {
            self.flush()?;
        }
        undisturbed(|| self.string_start = Some(self.buffer.len()));
        self.set_limit();
        Ok(())
    }

    /// Takes what was written since [`Output::begin_string`] out of the buffer.
    #[inline]
    pub fn finish_string<T>(&mut self, take: impl FnOnce(&[u8]) -> T) -> T {
        let start = self.string_start.unwrap_or(self.buffer.len());
        let string = take(&self.buffer[start..]);
        self.buffer.truncate(start);
        compiler_fence(Ordering::Release);
        self.string_start = None;
        self.set_limit();
        string
    }
}

/// Copies the low bytes of 1 to 16 units, as two pieces that may overlap, and returns their union.
#[inline(always)]
fn copy_short<T: Copy + Into<u32>>(units: &[T], out: &mut Digits) -> Option<u32> {
    #[inline(always)]
    fn both_ends<const N: usize, T: Copy + Into<u32>>(units: &[T], out: &mut Digits) -> Option<u32> {
        let (first, last) = (*units.first_chunk::<N>()?, *units.last_chunk::<N>()?);
        *out.first_chunk_mut()? = first.map(|unit| unit.into() as u8);
        *out[..units.len()].last_chunk_mut()? = last.map(|unit| unit.into() as u8);
        Some((0..N).fold(0, |all, index| all | first[index].into() | last[index].into()))
    }
    match units.len() {
        ..=2 => both_ends::<1, T>(units, out),
        3 => both_ends::<2, T>(units, out),
        4..=8 => both_ends::<4, T>(units, out),
        9..=16 => both_ends::<8, T>(units, out),
        _ => None,
    }
}
