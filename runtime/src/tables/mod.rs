//! The compact form in which a program carries its [`Tables`](crate::abi::Tables).
//!
//! It is an array of 32-bit words that needs no relocation and is read in place. A record refers to
//! another by its index; 0 means none.
//!
//! ```text
//! start    site count, struct count, a reference to each site, then to each struct
//! site     frame size, source, detail, value count, (tag, bits) locations
//! detail   the bytes to allocate, a failure, or whether a call catches
//! source   file text, line, start column, end column, function text, parent source
//! failure  name text, message text
//! struct   name text, qualified name text, mutable, field count, fields
//! text     length in bytes, then the bytes
//! ```

mod encode;
mod read;

pub use read::{Encoded, Site};

const HEADER_WORDS: usize = 2;
/// The detail of a call that catches, which is no size and no reference.
const CATCHES: u32 = 1;

/// A location is an index, shifted left by this many bits, and the area that it indexes.
const AREA_BITS: u32 = 2;
const AREA_MASK: u32 = (1 << AREA_BITS) - 1;
/// In place of the tag's location. Its index is twice the number of consecutive slots, plus one if
/// they are tagged. A lone pointer is a run too.
const RUN: u32 = 0;
/// Counts 64-bit words of the frame.
const IN_FRAME: u32 = 1;
/// Counts words of the saved registers.
const IN_REGISTERS: u32 = 2;
/// Refers to two words of the table.
const IN_TABLE: u32 = 3;

const fn run(count: u32, tagged: bool) -> u32 {
    (2 * count + tagged as u32) << AREA_BITS | RUN
}

/// A scalar field is its tag; the other layouts borrow tags that no value has.
const POINTER_FIELD: u32 = crate::abi::Tag::UNSET.0 as u32;
const TAGGED_FIELD: u32 = crate::abi::Tag::ANY.0 as u32;
