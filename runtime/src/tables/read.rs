//! Reads the compact form in place.

use core::slice;

use super::*;
use crate::abi::{FieldLayout, StructType, Tag, Value};
use crate::heap::Slot;
use crate::report::Position;
use crate::state::STATE;
use crate::values::View;

/// The tables of a program.
#[derive(Clone, Copy)]
pub struct Encoded(*const u32);

impl Encoded {
    /// # Safety
    ///
    /// The address holds what `Tables::encode` made, for as long as anything read from it is used.
    pub unsafe fn at(address: usize) -> Encoded {
        Encoded(address as *const u32)
    }

    /// Every index comes from the tables themselves.
    #[inline]
    fn words(self, index: usize, count: usize) -> &'static [u32] {
        // SAFETY: the encoder's references and counts stay within its words.
        unsafe { slice::from_raw_parts(self.0.add(index), count) }
    }

    #[inline]
    fn record<const N: usize>(self, index: u32) -> [u32; N] {
        core::array::from_fn(|field| self.words(index as usize, N)[field])
    }

    fn text(self, index: u32) -> &'static str {
        let [length] = self.record(index);
        // SAFETY: the bytes of a `str` follow their length.
        unsafe {
            str::from_utf8_unchecked(slice::from_raw_parts(
                self.0.add(index as usize + 1).cast(),
                length as usize,
            ))
        }
    }

    pub fn site_count(self) -> usize {
        self.record::<1>(0)[0] as usize
    }

    pub fn site(self, number: usize) -> Site {
        Site { tables: self, index: self.words(HEADER_WORDS, self.site_count())[number] }
    }

    pub fn structs(self) -> impl Iterator<Item = StructType> {
        let [sites, structs] = self.record(0);
        self.words(HEADER_WORDS + sites as usize, structs as usize).iter().map(move |&index| {
            let [name, qualified_name, mutable, count] = self.record(index);
            let fields = self.words(index as usize + 4, count as usize).iter().map(|&field| match field {
                POINTER_FIELD => FieldLayout::Pointer,
                TAGGED_FIELD => FieldLayout::Tagged,
                tag => FieldLayout::Scalar(Tag(tag.into())),
            });
            StructType {
                name: self.text(name).into(),
                qualified_name: self.text(qualified_name).into(),
                mutable: mutable != 0,
                fields: fields.collect(),
            }
        })
    }
}

/// What the tables say about one call.
#[derive(Clone, Copy)]
pub struct Site {
    tables: Encoded,
    index: u32,
}

impl Site {
    #[inline]
    pub fn frame_size(self) -> usize {
        self.tables.record::<1>(self.index)[0] as usize
    }

    /// For an allocation.
    pub fn bytes(self) -> usize {
        self.tables.record::<3>(self.index)[2] as usize
    }

    pub fn catches(self) -> bool {
        self.tables.record::<3>(self.index)[2] == CATCHES
    }

    /// For a failure: its name and its message.
    pub fn failure(self) -> [&'static str; 2] {
        let [_, _, failure] = self.tables.record(self.index);
        self.tables.record(failure).map(|text| self.tables.text(text))
    }

    /// The position of the call, then those of the inlined calls around it.
    pub fn positions(self) -> impl Iterator<Item = Position<'static>> {
        let [_, mut next] = self.tables.record(self.index);
        core::iter::from_fn(move || {
            (next != 0).then(|| {
                let [file, line, start_column, end_column, function, parent] = self.tables.record(next);
                next = parent;
                let (file, function) = (self.tables.text(file), self.tables.text(function));
                Position { file, line, start_column, end_column, function }
            })
        })
    }

    #[inline]
    fn places(self) -> &'static [[u32; 2]] {
        let [_, _, _, count] = self.tables.record(self.index);
        self.tables.words(self.index as usize + 4, 2 * count as usize).as_chunks().0
    }

    /// The address of a location, which is not aligned if it is in the table.
    #[inline]
    fn locate(self, location: u32, frame: usize) -> *mut u64 {
        let index = (location >> AREA_BITS) as usize;
        match location & AREA_MASK {
            IN_FRAME => (frame + 8 * index) as *mut u64,
            IN_REGISTERS => STATE.registers.as_ptr().wrapping_add(index) as *mut u64,
            _ => self.tables.0.wrapping_add(index) as *mut u64,
        }
    }

    /// # Safety
    ///
    /// `frame` is the stack pointer of a call that is stopped at this site.
    #[inline]
    pub unsafe fn visit_roots(self, frame: usize, visit: &mut dyn FnMut(&mut u64)) {
        for &[tag, bits] in self.places().iter().filter(|[_, bits]| bits & AREA_MASK != IN_TABLE) {
            let first = self.locate(bits, frame);
            // SAFETY: these payloads are in the frame or the saved registers, so aligned and writable.
            unsafe {
                if tag & AREA_MASK == RUN {
                    let (count, tagged) =
                        (tag as usize >> (AREA_BITS + 1), (tag as usize >> AREA_BITS) & Slot::TAGGED);
                    let slots = (0..count).map(|index| Slot(first.add(index << tagged) as usize + tagged));
                    slots.filter_map(|slot| slot.pointer()).for_each(&mut *visit);
                } else if Tag(self.locate(tag, frame).read_unaligned()).is_object() {
                    visit(&mut *first);
                }
            }
        }
    }

    /// # Safety
    ///
    /// `frame` is the stack pointer of a call that is stopped at this site.
    pub unsafe fn operand(self, frame: usize, number: usize) -> Option<View> {
        let &[tag, bits] = self.places().get(number)?;
        // SAFETY: the site says that these locations hold a value.
        unsafe {
            let bits = self.locate(bits, frame).read_unaligned();
            Some(match tag & AREA_MASK {
                RUN => View::of_pointer(bits as usize),
                _ => View::of(Value { tag: Tag(self.locate(tag, frame).read_unaligned()), bits }),
            })
        }
    }
}
