//! The one value printer. It keeps the objects that it is inside on a path of its own.

use alloc::vec::Vec;

use super::Comparer;
use super::fingerprint::Fingerprints;
use super::view::{Contents, Form, View};
use crate::fault::{Fault, try_push, try_reserve};
use crate::heap::Types;
use crate::io::Output;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// As `print` shows it.
    Plain,
    /// For people: quoted as inside an array, with the middle of anything long left out.
    Brief,
}

/// What a brief array or string keeps at each of its ends.
const BRIEF_ELEMENTS: usize = 10;
const BRIEF_CHARS: usize = 200;
/// How many values a brief text shows in all.
const BRIEF_VALUES: usize = 500;

/// How far up the path to look for a twin of an immutable struct. Missing one only delays the
/// report of a cycle until its next mutable object.
const TWIN_SEARCH: usize = 256;

/// An array or a struct that is being printed. Depths count from 1, and 0 is none.
struct Open {
    view: View,
    contents: Contents,
    address: usize,
    /// The depth of the previous object in the same bucket.
    next_in_bucket: usize,
    /// The depth of the innermost array or mutable struct, this one included.
    innermost_mutable: usize,
    /// Of an immutable struct, once it has been needed.
    fingerprint: Option<u64>,
}

/// Keeps its memory from one value to the next.
pub struct Printer {
    path: Vec<Open>,
    /// A hash table over the path: the depth of the innermost object in each bucket.
    buckets: Vec<usize>,
    comparer: Comparer,
    fingerprints: Fingerprints,
}

impl Printer {
    pub const fn new() -> Printer {
        Printer {
            path: Vec::new(),
            buckets: Vec::new(),
            comparer: Comparer::new(),
            fingerprints: Fingerprints::new(),
        }
    }

    #[inline(never)]
    pub fn print(&mut self, view: View, style: Style, types: &Types, out: &mut Output) -> Result<(), Fault> {
        match view.form() {
            Form::Char(char) if style == Style::Plain => return out.char(char),
            Form::Array(array)
                if style == Style::Plain
                    && let Some(chars) = array.chars() =>
            {
                return out.chars(chars);
            }
            _ => {}
        }
        while self.close().is_some() {}
        self.fingerprints.forget();
        let is_brief = style == Style::Brief;
        let (mut next, mut shown) = (Some(view), 0);
        loop {
            if let Some(view) = next.take() {
                self.begin(view, is_brief, types, out)?;
                shown += 1;
            }
            let Some(Open { contents, .. }) = self.path.last_mut() else { return Ok(()) };
            let left = contents.count - contents.position;
            if left == 0 {
                out.text(if contents.is_array() { "]" } else { ")" })?;
                self.close();
                continue;
            }
            if contents.position > 0 {
                out.text(", ")?;
            }
            if is_brief && shown > BRIEF_VALUES {
                contents.position = contents.count;
                out.text("…")?;
            } else if is_brief
                && contents.is_array()
                && contents.position == BRIEF_ELEMENTS
                && left > BRIEF_ELEMENTS + 1
            {
                contents.position = contents.count - BRIEF_ELEMENTS;
                out.text("…")?;
            } else {
                next = contents.next();
            }
        }
    }

    /// Prints a scalar or a string; of anything else, prints the opening and puts it on the path.
    fn begin(&mut self, view: View, is_brief: bool, types: &Types, out: &mut Output) -> Result<(), Fault> {
        let is_mutable = match view.form() {
            Form::Nothing => return out.text("nothing"),
            Form::Bool(flag) => return out.text(if flag { "true" } else { "false" }),
            Form::Int(int) => return out.int(int),
            Form::Float(float) => return out.float(float),
            Form::Char(char) => return quote(&[char], b'\'', out),
            Form::Array(array) => match array.chars() {
                Some(chars) if is_brief && chars.len() > 2 * BRIEF_CHARS => {
                    quote(&chars[..BRIEF_CHARS], b'"', out)?;
                    out.text(" … ")?;
                    return quote(&chars[chars.len() - BRIEF_CHARS..], b'"', out);
                }
                Some(chars) => return quote(chars, b'"', out),
                None => {
                    out.text("[")?;
                    true
                }
            },
            Form::Struct(object) => {
                out.text(types.get(object.tag()).map_or("?", |structure| &structure.name))?;
                out.text("(")?;
                object.is_mutable(types)
            }
        };
        let mut contents = Contents::of(view, types);
        let address = view.value().bits as usize;
        let outer_mutable = self.path.last().map_or(0, |open| open.innermost_mutable);
        let seen_at = match view.form() {
            Form::Struct(_) if !is_mutable => self.find_twin(view, outer_mutable, types)?,
            _ => self.find(address),
        };
        let depth = self.path.len() + 1;
        if seen_at != 0 {
            out.text("#= circular reference @-")?;
            out.int((depth - seen_at) as i64)?;
            out.text(" =#")?;
            contents.position = contents.count;
        }
        let innermost_mutable = if is_mutable { depth } else { outer_mutable };
        self.open(Open { view, contents, address, next_in_bucket: 0, innermost_mutable, fingerprint: None })
    }

    /// The depth at which an identical struct is open. A struct cannot contain its like except
    /// through something mutable, so only those further out than that are tried.
    fn find_twin(&mut self, object: View, innermost_mutable: usize, types: &Types) -> Result<usize, Fault> {
        let mut own = None;
        for (index, open) in self.path[..innermost_mutable].iter_mut().enumerate().rev().take(TWIN_SEARCH) {
            if open.view.value().tag != object.value().tag {
                continue;
            }
            // Long lists may differ only at their ends, which the fingerprints know at once.
            for (fingerprint, view) in [(&mut own, object), (&mut open.fingerprint, open.view)] {
                if fingerprint.is_none() {
                    *fingerprint = Some(self.fingerprints.of(view, types)?);
                }
            }
            if own == open.fingerprint && self.comparer.equal(open.view, object, types)? {
                return Ok(index + 1);
            }
        }
        Ok(0)
    }

    fn bucket(&self, address: usize) -> usize {
        (address.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) & self.buckets.len().wrapping_sub(1)
    }

    /// The depth at which this very object is open.
    fn find(&self, address: usize) -> usize {
        let mut depth = self.buckets.get(self.bucket(address)).copied().unwrap_or(0);
        while depth != 0 && self.path[depth - 1].address != address {
            depth = self.path[depth - 1].next_in_bucket;
        }
        depth
    }

    fn open(&mut self, open: Open) -> Result<(), Fault> {
        let mut first_unlinked = self.path.len();
        if self.path.len() == self.buckets.len() {
            let size = (2 * self.buckets.len()).max(16);
            try_reserve(&mut self.buckets, size)?;
            try_reserve(&mut self.path, 1)?;
            self.buckets.clear();
            self.buckets.resize(size, 0);
            first_unlinked = 0;
        }
        try_push(&mut self.path, open)?;
        for index in first_unlinked..self.path.len() {
            let bucket = self.bucket(self.path[index].address);
            self.path[index].next_in_bucket = core::mem::replace(&mut self.buckets[bucket], index + 1);
        }
        Ok(())
    }

    fn close(&mut self) -> Option<()> {
        let open = self.path.pop()?;
        let bucket = self.bucket(open.address);
        self.buckets[bucket] = open.next_in_bucket;
        Some(())
    }
}

/// Writes a string or a character between its delimiters, escaped as Julia does.
#[inline(never)]
fn quote(chars: &[u32], delimiter: u8, out: &mut Output) -> Result<(), Fault> {
    let hex = |digit: u32| b"0123456789abcdef"[digit as usize & 15];
    out.char(delimiter.into())?;
    for (index, &char) in chars.iter().enumerate() {
        match u8::try_from(char).unwrap_or(u8::MAX) {
            // Before an octal digit, `\0` would be read as a longer escape.
            0 if !matches!(chars.get(index + 1), Some(0x30..=0x37)) => out.text("\\0"),
            control @ 7..=13 => out.bytes(&[b'\\', b"abtnvfr"[control as usize - 7]]),
            0x1B => out.text("\\e"),
            0..0x20 | 0x7F => out.bytes(&[b'\\', b'x', hex(char >> 4), hex(char)]),
            byte if byte == b'\\' || byte == delimiter || byte == b'$' && delimiter == b'"' => {
                out.bytes(&[b'\\', byte])
            }
            _ => out.char(char),
        }?;
    }
    out.char(delimiter.into())
}
