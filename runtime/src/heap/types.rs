//! The struct types that exist, and where each object keeps its pointers.

use alloc::vec::Vec;

use crate::abi::{self, FieldLayout, StructType, Tag, Value};

/// The address of a field or an element that may hold a pointer. The low bit says that it is tagged.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Slot(pub usize);

impl Slot {
    pub const TAGGED: usize = 1;

    /// The word that holds a pointer or null, unless the slot now holds something else.
    ///
    /// # Safety
    ///
    /// The slot is part of an object or a global.
    #[inline(always)]
    pub unsafe fn pointer<'a>(self) -> Option<&'a mut u64> {
        // SAFETY: the caller's promise.
        unsafe {
            if self.0 & Slot::TAGGED == 0 {
                return Some(&mut *(self.0 as *mut u64));
            }
            let value = &mut *((self.0 - Slot::TAGGED) as *mut Value);
            value.tag.is_object().then_some(&mut value.bits)
        }
    }
}

/// What the collector needs of a struct type, apart from the rest so that it is dense.
#[derive(Default)]
struct Shape {
    size: usize,
    /// As [`Slot`]s of an object at address 0.
    slots: Vec<u32>,
    /// The offset of the first field that is a plain pointer, or 0.
    first_pointer: usize,
}

pub struct Types {
    shapes: Vec<Shape>,
    structs: Vec<Option<StructType>>,
}

impl Types {
    pub const fn new() -> Types {
        Types { shapes: Vec::new(), structs: Vec::new() }
    }

    pub fn define(&mut self, index: usize, structure: StructType) {
        while self.shapes.len() <= index {
            self.shapes.push(Shape::default());
            self.structs.push(None);
        }
        let mut shape = Shape { size: abi::HEADER_SIZE, ..Shape::default() };
        for &field in &structure.fields {
            match field {
                FieldLayout::Scalar(_) => {}
                FieldLayout::Pointer => shape.slots.push(shape.size as u32),
                FieldLayout::Tagged => shape.slots.push((shape.size + Slot::TAGGED) as u32),
            }
            shape.size += field.size();
        }
        let mut offsets = shape.slots.iter().map(|&slot| slot as usize);
        shape.first_pointer = offsets.find(|slot| slot & Slot::TAGGED == 0).unwrap_or(0);
        self.shapes[index] = shape;
        self.structs[index] = Some(structure);
    }

    pub fn get(&self, tag: Tag) -> Option<&StructType> {
        self.structs.get(tag.struct_index()? as usize)?.as_ref()
    }

    #[inline(always)]
    unsafe fn shape(&self, tag: Tag) -> &Shape {
        // SAFETY: the callers pass the tag of a struct that exists.
        unsafe { self.shapes.get_unchecked((tag.0 - Tag::FIRST_STRUCT.0) as usize) }
    }

    /// # Safety
    ///
    /// There is an object with this tag at the address.
    #[inline(always)]
    pub unsafe fn size_of(&self, object: usize, tag: Tag) -> usize {
        // SAFETY: an array has a length, and a struct has a shape.
        unsafe {
            match tag.element() {
                Some(element) => abi::array_size(element, *((object + abi::LENGTH_OFFSET) as *const usize)),
                None => self.shape(tag).size,
            }
        }
    }

    /// The offset of the first plain pointer in a struct that has one.
    ///
    /// # Safety
    ///
    /// There is an object with this tag.
    #[inline(always)]
    pub unsafe fn first_pointer(&self, tag: Tag) -> Option<usize> {
        // SAFETY: what is no array is a struct.
        tag.element()
            .is_none()
            .then(|| unsafe { self.shape(tag) }.first_pointer)
            .filter(|&offset| offset != 0)
    }

    /// Visits the slots of an object, and returns its size.
    ///
    /// # Safety
    ///
    /// There is an object at the address.
    #[inline(always)]
    pub unsafe fn scan(&self, object: usize, mut visit: impl FnMut(Slot)) -> usize {
        // SAFETY: an object starts with its tag, which tells its layout.
        unsafe {
            let tag = *(object as *const Tag);
            let size = self.size_of(object, tag);
            match tag.element() {
                None => {
                    for &slot in &self.shape(tag).slots {
                        visit(Slot(object + slot as usize));
                    }
                }
                Some(element) if element.may_point() => {
                    let mut slot =
                        object + abi::ELEMENTS_OFFSET + usize::from(element == Tag::ANY) * Slot::TAGGED;
                    while slot < object + size {
                        visit(Slot(slot));
                        slot += element.size_as_element();
                    }
                }
                Some(_) => {}
            }
            size
        }
    }
}
