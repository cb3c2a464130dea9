//! Safe reading of values. A view is valid until the next collection, and so is all it leads to.

use core::slice;

use crate::abi::{self, FieldLayout, Tag, Value};
use crate::heap::Types;

/// A value that is known to be valid.
#[derive(Clone, Copy)]
pub struct View(Value);

/// A value by its kind.
#[derive(Clone, Copy)]
pub enum Form {
    Nothing,
    Bool(bool),
    Int(i64),
    Float(f64),
    Char(u32),
    Array(Array),
    Struct(Struct),
}

impl View {
    /// # Safety
    ///
    /// If the tag is an object's, the payload points to that object. Neither the view nor
    /// anything taken from it is used after the next collection.
    #[inline]
    pub unsafe fn of(value: Value) -> View {
        View(value)
    }

    /// # Safety
    ///
    /// The address is null or that of an object, and the view is used as [`View::of`] says.
    #[inline]
    pub unsafe fn of_pointer(object: usize) -> View {
        // SAFETY: the caller's promise.
        let tag = if object == 0 { Tag::NOTHING } else { unsafe { header(object) } };
        View(Value { tag, bits: object as u64 })
    }

    #[inline]
    pub fn value(self) -> Value {
        self.0
    }

    #[inline]
    pub fn form(self) -> Form {
        let Value { tag, bits } = self.0;
        match tag {
            _ if tag.is_array() => Form::Array(Array(bits as usize)),
            _ if tag.is_object() => Form::Struct(Struct(bits as usize)),
            Tag::BOOL => Form::Bool(bits != 0),
            Tag::INT => Form::Int(bits as i64),
            Tag::FLOAT => Form::Float(f64::from_bits(bits)),
            Tag::CHAR => Form::Char(bits as u32),
            _ => Form::Nothing,
        }
    }
}

#[inline]
unsafe fn header(object: usize) -> Tag {
    // SAFETY: the callers pass an object, which starts with its tag.
    unsafe { *(object as *const Tag) }
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Array(usize);

impl Array {
    /// # Safety
    ///
    /// There is an array at the address, and the result is not used after the next collection.
    #[inline]
    pub unsafe fn at(address: usize) -> Array {
        Array(address)
    }

    #[inline]
    pub fn address(self) -> usize {
        self.0
    }

    #[inline]
    pub fn element(self) -> Tag {
        // SAFETY: an array is an object.
        Tag(unsafe { header(self.0) }.0 - Tag::ARRAY_STEP)
    }

    #[inline]
    pub fn len(self) -> usize {
        // SAFETY: an array has a length.
        unsafe { *((self.0 + abi::LENGTH_OFFSET) as *const usize) }
    }

    #[inline]
    pub fn address_of(self, index: usize) -> usize {
        self.0 + abi::ELEMENTS_OFFSET + index * self.element().size_as_element()
    }

    /// The packed elements, without the padding after them.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        // SAFETY: the elements follow the length.
        unsafe {
            slice::from_raw_parts(
                self.address_of(0) as *const u8,
                self.len() * self.element().size_as_element(),
            )
        }
    }

    /// The elements from `start` on, to read or to write.
    ///
    /// # Safety
    ///
    /// They are plain values of type `T`, `start` is at most their number, and while one slice of
    /// them is written no other is used.
    #[inline]
    pub unsafe fn elements<'a, T>(self, start: usize) -> &'a mut [T] {
        // SAFETY: the caller's promise.
        unsafe {
            slice::from_raw_parts_mut(
                ((self.0 + abi::ELEMENTS_OFFSET) as *mut T).add(start),
                self.len() - start,
            )
        }
    }

    /// The characters, if this is a string.
    #[inline]
    pub fn chars(&self) -> Option<&[u32]> {
        // SAFETY: a string's elements have 32 bits each.
        (self.element() == Tag::CHAR)
            .then(|| unsafe { slice::from_raw_parts(self.address_of(0) as *const u32, self.len()) })
    }

    /// # Safety
    ///
    /// The index is less than the length.
    #[inline]
    pub unsafe fn load(self, index: usize) -> Value {
        let (tag, address) = (self.element(), self.address_of(index));
        // SAFETY: the element is there, and has the size that its type gives.
        unsafe {
            match tag {
                Tag::ANY => *(address as *const Value),
                Tag::NOTHING => Value::NOTHING,
                Tag::BOOL => Value { tag, bits: (*(address as *const u8)).into() },
                Tag::CHAR => Value { tag, bits: (*(address as *const u32)).into() },
                Tag::BYTE => Value::int((*(address as *const u8)).into()),
                Tag::HALF => Value::int((*(address as *const u16)).into()),
                Tag::WORD32 => Value::int((*(address as *const u32)).into()),
                Tag::POINTER => View::of_pointer(*(address as *const usize)).value(),
                _ => Value { tag, bits: *(address as *const u64) },
            }
        }
    }

    /// Writes an element without the barrier.
    ///
    /// # Safety
    ///
    /// The index is less than the length, and the value is one that the array can hold.
    #[inline]
    pub unsafe fn store(self, index: usize, value: Value) {
        let address = self.address_of(index);
        // SAFETY: the element is there, and has the size that its type gives.
        unsafe {
            match self.element() {
                Tag::ANY => *(address as *mut Value) = value,
                Tag::NOTHING | Tag::BOOL | Tag::BYTE => *(address as *mut u8) = value.bits as u8,
                Tag::HALF => *(address as *mut u16) = value.bits as u16,
                Tag::CHAR | Tag::WORD32 => *(address as *mut u32) = value.bits as u32,
                _ => *(address as *mut u64) = value.bits,
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Struct(usize);

impl Struct {
    #[inline]
    pub fn tag(self) -> Tag {
        // SAFETY: a struct is an object.
        unsafe { header(self.0) }
    }

    #[inline]
    pub fn is_mutable(self, types: &Types) -> bool {
        types.get(self.tag()).is_some_and(|structure| structure.mutable)
    }
}

/// A walk over the elements of an array or the fields of a struct.
#[derive(Clone, Copy)]
pub struct Contents {
    object: usize,
    /// The layout of the first field, or null for an array.
    layouts: *const FieldLayout,
    offset: usize,
    pub position: usize,
    pub count: usize,
}

impl Contents {
    /// Valid until a type is next defined, which no operation on values does. A scalar has none.
    #[inline(always)]
    pub fn of(view: View, types: &Types) -> Contents {
        let (layouts, count) = match (view.form(), types.get(view.0.tag)) {
            (Form::Array(array), _) => (core::ptr::null(), array.len()),
            (_, Some(structure)) => (structure.fields.as_ptr(), structure.fields.len()),
            _ => (core::ptr::null(), 0),
        };
        Contents { object: view.0.bits as usize, layouts, offset: abi::HEADER_SIZE, position: 0, count }
    }

    #[inline]
    pub fn is_array(&self) -> bool {
        self.layouts.is_null()
    }

    #[inline(always)]
    pub fn next(&mut self) -> Option<View> {
        if self.position >= self.count {
            return None;
        }
        let (index, field) = (self.position, self.object + self.offset);
        self.position += 1;
        // SAFETY: the index is in range, and the layouts are those of the object's type.
        unsafe {
            if self.is_array() {
                return Some(View::of(Array(self.object).load(index)));
            }
            let layout = *self.layouts.add(index);
            self.offset += layout.size();
            Some(match layout {
                FieldLayout::Scalar(tag) => View::of(Value { tag, bits: *(field as *const u64) }),
                FieldLayout::Pointer => View::of_pointer(*(field as *const usize)),
                FieldLayout::Tagged => View::of(*(field as *const Value)),
            })
        }
    }
}
