//! The interpreter's access to objects and to the runtime.
//!
//! Each unsafe function here asks for "the IR's promise" of its caller: that the operands are what the
//! instruction's description says, and that the stack's roots are objects.

#![allow(unsafe_code)]

use cranelift_entity::EntityRef;
use pjuliac_ir::{DataId, FailureId, GlobalId, Program, RuntimeFn, Site, StructDef, StructId};
use pjuliac_runtime::abi::{self, FieldLayout, Kind, Tag, Value};
use pjuliac_runtime::host::{Cause, Fault, Host};

use super::decode::Slot;
use super::image::Image;
use super::stack::Stack;
use crate::hosting;

pub struct Heap {
    pub image: Image,
    host: Host,
}

impl Heap {
    pub fn new() -> Self {
        Heap { image: Image::default(), host: hosting::new_host() }
    }

    /// Makes room for a unit's globals, and learns those of its structs that are new.
    pub fn declare(&mut self, unit: &Program) {
        let structs = &mut self.image.tables.structs;
        hosting::declare(&mut self.host, unit, structs.len());
        structs.extend(unit.structs.values().skip(structs.len()).map(StructDef::for_runtime));
    }

    pub fn global(&mut self, global: GlobalId) -> Value {
        self.host.global(global.index())
    }

    pub unsafe fn set_global(&mut self, global: GlobalId, value: Value) {
        // SAFETY: the IR's promise.
        unsafe { self.host.set_global(global.index(), value) }
    }

    /// The elements of an array of bytes.
    pub unsafe fn bytes(&mut self, array: Value) -> &mut [u8] {
        let start = (array.bits as usize + abi::ELEMENTS_OFFSET) as *mut u8;
        // SAFETY: the IR's promise; nothing is collected while the heap is borrowed.
        unsafe { std::slice::from_raw_parts_mut(start, length(array) as usize) }
    }

    pub unsafe fn copy_array(&mut self, id: DataId, stack: &mut Stack) -> Result<Value, Fault> {
        let array = self.image.data[id];
        // SAFETY: the IR's promise that this is an array.
        let count = unsafe { length(array) };
        let args = [array.tag.0, array.bits + abi::ELEMENTS_OFFSET as u64, count as u64];
        // SAFETY: those are the array's tag, elements and length; the stack's roots are objects.
        let [bits, _] = unsafe { self.host.call(RuntimeFn::ArrayFromData, &args, stack) }?;
        Ok(Value { bits, ..array })
    }

    pub fn note_overflow(&mut self) {
        self.host.note_overflow();
    }

    pub unsafe fn zeroed_array(&mut self, tag: Tag, length: u64, stack: &mut Stack) -> Result<Value, Fault> {
        let logarithm = tag.element().map_or(0, |element| element.size_as_element().ilog2());
        // SAFETY: the IR's promise; the stack's roots are objects.
        let [bits, _] =
            unsafe { self.host.call(RuntimeFn::NewZeroedArray, &[tag.0, length, logarithm.into()], stack) }?;
        Ok(Value { tag, bits })
    }

    /// Calls the runtime with the values in some slots of the current frame.
    pub unsafe fn call(
        &mut self,
        function: RuntimeFn,
        args: &[Slot],
        stack: &mut Stack,
    ) -> Result<Value, Fault> {
        let mut words = smallvec::SmallVec::<[u64; 6]>::new();
        for (&kind, &slot) in function.parameters().iter().zip(args) {
            let value = stack.slot(slot);
            words.extend((kind == Kind::Tagged).then_some(value.tag.0));
            words.push(value.bits);
        }
        // SAFETY: the IR's promise; the stack's roots are objects.
        let [first, second] = unsafe { self.host.call(function, &words, stack) }?;
        Ok(match function.result() {
            None => Value::NOTHING,
            Some(Kind::Tagged) => Value { tag: Tag(first), bits: second },
            // SAFETY: the runtime gives an object.
            Some(Kind::Object) => unsafe { object(first) },
            Some(kind) => Value { tag: pjuliac_ir::Ty::of_kind(kind).tag().unwrap_or(Tag::INT), bits: first },
        })
    }

    #[inline]
    pub unsafe fn load_element(&mut self, array: Value, index: u64) -> Result<Value, Fault> {
        // SAFETY: the IR's promise; the call does not collect.
        let [tag, bits] = unsafe { self.host.call(RuntimeFn::LoadElement, &[array.bits, index], &mut ()) }?;
        Ok(Value { tag: Tag(tag), bits })
    }

    #[inline]
    pub unsafe fn store_element(&mut self, array: Value, index: u64, value: Value) -> Result<(), Fault> {
        let args = [array.bits, index, value.tag.0, value.bits];
        // SAFETY: the IR's promise; the call does not collect.
        unsafe { self.host.call(RuntimeFn::StoreElement, &args, &mut ()) }.map(drop)
    }

    /// A new struct, from some slots of the current frame.
    pub unsafe fn construct(
        &mut self,
        id: StructId,
        fields: &[Slot],
        stack: &mut Stack,
    ) -> Result<Value, Fault> {
        let layouts = &self.image.tables.structs[id.index()].fields;
        // SAFETY: the object is filled in at once, in the layout that its size was computed from.
        unsafe {
            let start = self.host.allocate(abi::offset_after(layouts.iter().copied()), stack)?;
            start.cast::<Tag>().write(id.tag());
            let mut next = start.add(abi::HEADER_SIZE);
            for (&layout, &slot) in layouts.iter().zip(fields) {
                write(next, layout, stack.slot(slot));
                next = next.add(layout.size());
            }
            Ok(Value { tag: id.tag(), bits: start as u64 })
        }
    }

    #[inline]
    pub unsafe fn store_field(&mut self, object: Value, offset: u32, layout: FieldLayout, value: Value) {
        let field = (object.bits + u64::from(offset)) as *mut u8;
        // SAFETY: the IR's promise that the object has this field.
        unsafe {
            write(field, layout, value);
            match layout {
                FieldLayout::Scalar(_) => {}
                FieldLayout::Pointer => self.host.remember_pointer(field.cast()),
                FieldLayout::Tagged => self.host.remember_tagged(field.cast()),
            }
        }
    }

    pub fn flush(&mut self) -> Result<(), Fault> {
        self.host.flush()
    }

    pub unsafe fn report(
        &mut self,
        cause: Result<(FailureId, &[Value]), Fault>,
        trace: impl Iterator<Item = Site>,
    ) {
        let tables = &self.image.tables;
        let cause = cause.map_or_else(Cause::Fault, |(id, operands)| {
            Cause::Failure(&tables.failures[id.index()], operands)
        });
        // SAFETY: the IR's promise; nothing was collected since the operands were read.
        unsafe { self.host.report(cause, tables, trace.map(Site::as_u32)) }
    }
}

#[inline]
pub unsafe fn length(array: Value) -> i64 {
    // SAFETY: the IR's promise that this is an array.
    unsafe { *((array.bits as usize + abi::LENGTH_OFFSET) as *const i64) }
}

#[inline]
pub unsafe fn load_bytes(array: Value, index: u64) -> i64 {
    // SAFETY: the IR's promise that the index is in range; memory goes on after any array of bytes.
    unsafe { (((array.bits + index) as usize + abi::ELEMENTS_OFFSET) as *const i64).read_unaligned() }
}

#[inline]
pub unsafe fn load_field(owner: Value, offset: u32, layout: FieldLayout) -> Value {
    let field = (owner.bits + u64::from(offset)) as *const u64;
    // SAFETY: the IR's promise that the object has this field.
    unsafe {
        match layout {
            FieldLayout::Scalar(tag) => Value { tag, bits: *field },
            FieldLayout::Pointer => object(*field),
            FieldLayout::Tagged => *field.cast(),
        }
    }
}

/// The value that a pointer field or a result of the runtime stands for.
#[inline]
pub unsafe fn object(address: u64) -> Value {
    if address == 0 {
        return Value::NOTHING;
    }
    // SAFETY: what is not null is an object, which starts with its tag.
    Value { tag: unsafe { *(address as *const Tag) }, bits: address }
}

/// # Safety
///
/// `field` is the address of a field with this layout.
#[inline]
unsafe fn write(field: *mut u8, layout: FieldLayout, value: Value) {
    // SAFETY: the caller's promise.
    unsafe { if layout == FieldLayout::Tagged { *field.cast() = value } else { *field.cast() = value.bits } }
}
