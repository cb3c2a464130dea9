//! Where things lie in objects and in the state that generated code shares with the runtime.

use super::Tag;

pub const HEADER_SIZE: usize = 8;
pub const LENGTH_OFFSET: usize = 8;
pub const ELEMENTS_OFFSET: usize = 16;

/// How far past the end of a short array the runtime may read. Memory must go on that far after a
/// constant array that generated code uses in place.
pub const OVERREAD: usize = 64;

/// The size of the instruction after a call that catches, which unwinding skips.
pub const SKIPPED_BY_UNWINDING: usize = 6;

/// Offsets from [`Symbol::State`](super::Symbol::State). Any collection may change what they hold.
pub mod state {
    /// The highest value that `r15` may take.
    pub const LIMIT: usize = 0;
    pub const NURSERY_START: usize = 8;
    pub const NURSERY_SIZE: usize = 16;
    /// The argument of the write barrier's slow path.
    pub const SLOT: usize = 24;
    /// For debuggers: while the runtime serves a call, where that call's return address is.
    pub const PROGRAM_STACK: usize = 40;
    /// In a program that has the process to itself: 1 if the processor is x86-64-v3, else 0.
    pub const HAS_V3: usize = 72;
    /// The same for AVX-512, where it pays.
    pub const HAS_AVX512: usize = 80;
}

/// How a struct stores one field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FieldLayout {
    /// The eight bytes of payload of a Nothing, Bool, Int64, Float64 or Char.
    Scalar(Tag),
    /// An object, whose header gives the tag, or null for `nothing`.
    Pointer,
    /// A whole [`Value`](super::Value).
    Tagged,
}

impl FieldLayout {
    #[inline]
    pub const fn size(self) -> usize {
        match self {
            FieldLayout::Scalar(_) | FieldLayout::Pointer => 8,
            FieldLayout::Tagged => 16,
        }
    }
}

/// The offset of the field that follows `fields`, which is also the size of a struct made of them.
pub fn offset_after(fields: impl IntoIterator<Item = FieldLayout>) -> usize {
    HEADER_SIZE + fields.into_iter().map(FieldLayout::size).sum::<usize>()
}

/// The size of an array, header and padding included. Assumes that it does not overflow.
#[inline]
pub const fn array_size(element: Tag, length: usize) -> usize {
    ELEMENTS_OFFSET + ((length * element.size_as_element() + 7) & !7)
}
