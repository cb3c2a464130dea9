//! Making and changing arrays. The callers have checked every type and index.

use core::{ptr, slice};

use super::view::Array;
use crate::abi::{self, Tag, Value};
use crate::fault::Fault;
use crate::heap::{Heap, Roots, Slot};
use crate::move_bytes::move_bytes;
use crate::state::in_nursery;

/// More elements than any address space holds, yet few enough that sizes cannot overflow.
const LONGEST: usize = 1 << 47;

/// The caller's roots, and the pointers that the runtime itself holds across an allocation.
struct Holding<'a> {
    held: &'a mut [u64],
    roots: &'a mut dyn Roots,
}

impl Roots for Holding<'_> {
    fn visit(&mut self, visit: &mut dyn FnMut(&mut u64)) {
        self.held.iter_mut().for_each(&mut *visit);
        self.roots.visit(visit);
    }

    fn size(&self) -> usize {
        self.roots.size()
    }
}

/// Returns an array whose elements are still to be written, and whether they are zeros.
#[inline(always)]
pub fn allocate(
    heap: &mut Heap,
    tag: Tag,
    length: usize,
    roots: &mut dyn Roots,
) -> Result<(Array, bool), Fault> {
    if length > LONGEST {
        return Err(Fault::OutOfMemory);
    }
    let element = Tag(tag.0 - Tag::ARRAY_STEP);
    let memory = heap.allocate(abi::array_size(element, length), element.may_point(), roots)?;
    // SAFETY: the memory is fresh, and starts with room for a header and a length.
    unsafe {
        *(memory.address as *mut [u64; 2]) = [tag.0, length as u64];
        Ok((Array::at(memory.address), memory.zeroed))
    }
}

/// # Safety
///
/// The array type can hold the value, which is valid.
pub unsafe fn filled(
    heap: &mut Heap,
    tag: Tag,
    length: usize,
    mut value: Value,
    roots: &mut dyn Roots,
) -> Result<Array, Fault> {
    let held = if value.tag.is_object() { slice::from_mut(&mut value.bits) } else { &mut [] };
    let (array, zeroed) = allocate(heap, tag, length, &mut Holding { held, roots })?;
    let pattern = match array.element().size_as_element() {
        16 => [value.tag.0, value.bits],
        size => {
            let mask = u64::MAX >> (64 - 8 * size);
            [(value.bits & mask) * (u64::MAX / mask); 2]
        }
    };
    if !(zeroed && pattern == [0, 0]) {
        let words = array.bytes().len().div_ceil(8);
        // SAFETY: the elements are padded to whole words, and nothing else refers to them.
        fill(unsafe { slice::from_raw_parts_mut(array.address_of(0) as *mut u64, words) }, pattern);
    }
    Ok(array)
}

#[inline]
fn fill(words: &mut [u64], pattern: [u64; 2]) {
    /// From this many words on, the processor's string instruction beats a loop.
    const LONG: usize = 256;
    if words.len() >= LONG && pattern[0] == pattern[1] {
        // SAFETY: this writes exactly the words of the slice.
        unsafe {
            core::arch::asm!(
                "rep stosq",
                inout("rdi") words.as_mut_ptr() => _, inout("rcx") words.len() => _, in("rax") pattern[0],
                options(nostack, preserves_flags),
            );
        }
    } else {
        let (pairs, odd) = words.as_chunks_mut();
        pairs.fill(pattern);
        if let [last] = odd {
            *last = pattern[0];
        }
    }
}

/// # Safety
///
/// `data` holds `length` packed elements, none of which points into the heap.
pub unsafe fn from_data(
    heap: &mut Heap,
    tag: Tag,
    data: *const u8,
    length: usize,
    roots: &mut dyn Roots,
) -> Result<Array, Fault> {
    let (array, _) = allocate(heap, tag, length, roots)?;
    // SAFETY: the caller's promise; the new array has that many elements too.
    unsafe { ptr::copy_nonoverlapping(data, array.address_of(0) as *mut u8, array.bytes().len()) };
    Ok(array)
}

/// Makes a string from UTF-8, with U+FFFD in place of whatever is malformed.
#[inline(never)]
pub fn string(heap: &mut Heap, text: &[u8], roots: &mut dyn Roots) -> Result<Array, Fault> {
    let is_ascii = text.iter().fold(0, |all, byte| all | byte).is_ascii();
    let mut length = text.len();
    if !is_ascii {
        length = 0;
        decode(text, &mut |_| length += 1);
    }
    let (array, _) = allocate(heap, Tag::STRING, length, roots)?;
    // SAFETY: the new string has that many characters, and nothing else refers to them.
    let mut slots = unsafe { slice::from_raw_parts_mut(array.address_of(0) as *mut u32, length) }.iter_mut();
    if is_ascii {
        slots.zip(text).for_each(|(slot, &byte)| *slot = byte.into());
    } else {
        decode(text, &mut |char| slots.next().into_iter().for_each(|slot| *slot = char.into()));
    }
    Ok(array)
}

#[inline(never)]
fn decode(text: &[u8], emit: &mut dyn FnMut(char)) {
    for chunk in text.utf8_chunks() {
        chunk.valid().chars().for_each(&mut *emit);
        if !chunk.invalid().is_empty() {
            emit(char::REPLACEMENT_CHARACTER);
        }
    }
}

/// # Safety
///
/// Each part has the new array's type, or is empty.
pub unsafe fn concat(
    heap: &mut Heap,
    tag: Tag,
    parts: [Array; 2],
    roots: &mut dyn Roots,
) -> Result<Array, Fault> {
    let mut held = parts.map(|part| part.address() as u64);
    let (array, _) =
        allocate(heap, tag, parts[0].len() + parts[1].len(), &mut Holding { held: &mut held, roots })?;
    let mut start = 0;
    for address in held {
        // SAFETY: the collector has kept the parts' addresses right, and the result has room for both.
        unsafe {
            let part = Array::at(address as usize);
            ptr::copy_nonoverlapping(
                part.bytes().as_ptr(),
                array.address_of(start) as *mut u8,
                part.bytes().len(),
            );
            start += part.len();
        }
    }
    Ok(array)
}

/// # Safety
///
/// The index is less than the length, and the value is one that the array can hold.
#[inline]
pub unsafe fn store(heap: &mut Heap, array: Array, index: usize, value: Value) {
    // SAFETY: the caller's promise; an element that holds an object is a slot.
    unsafe {
        array.store(index, value);
        if value.tag.is_object() {
            heap.remembered.note_store(slot_of(array, index));
        }
    }
}

#[inline]
fn slot_of(array: Array, index: usize) -> Slot {
    Slot(array.address_of(index) + usize::from(array.element() == Tag::ANY) * Slot::TAGGED)
}

/// Copies `count` elements to an array and an index, from another pair.
///
/// # Safety
///
/// The arrays have one type, and both have that many elements from their index on.
pub unsafe fn copy(
    heap: &mut Heap,
    (to, start): (Array, usize),
    (from, first): (Array, usize),
    count: usize,
) {
    let size = count * to.element().size_as_element();
    // SAFETY: the caller's promise; the elements of an array that may point are slots.
    unsafe {
        move_bytes(to.address_of(start), from.address_of(first), size);
        if to.element().may_point() && !in_nursery(to.address()) {
            for index in start..start + count {
                heap.remembered.note_store(slot_of(to, index));
            }
        }
    }
}
