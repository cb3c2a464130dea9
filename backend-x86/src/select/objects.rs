//! Allocation in line, of structs and of short arrays.
//!
//! Objects that are made one after another form a group, which takes its memory in one step.

use pjuliac_ir::{self as ir, Data, Site, Tag, Value};
use pjuliac_runtime::abi::{self, ELEMENTS_OFFSET};

use super::Selector;
use crate::convention::BUMP_POINTER;
use crate::machine::{Address, Class, Inst, Op, Reg};

/// A group takes no more objects once it has this many bytes.
const LARGEST_GROUP: u32 = 1024;
/// Longer arrays are left to the runtime.
const LONGEST_ARRAY: usize = 16;
/// So are zeroed arrays of more bytes than this.
const LARGEST_ZEROED: usize = ELEMENTS_OFFSET + 8 * LONGEST_ARRAY;
const LONGEST_ZEROED: u64 = LARGEST_ZEROED as u64;

pub struct Group {
    bytes: u32,
    /// Where in the reversed block its first object starts.
    position: usize,
    site: Option<Site>,
}

impl Selector<'_> {
    /// Makes the object that `value` is, unless that takes the runtime. It ends the statement.
    pub(super) fn allocate_in_line(&mut self, value: Value) -> bool {
        let inst = &self.func[value];
        let start = match (inst.op, &inst.args[..]) {
            (ir::Op::New(id), fields) => {
                let words = [vec![self.tag_constant(id.tag())], self.words(fields)].concat();
                self.fill_object(&words)
            }
            (ir::Op::CopyArray(data), _)
                if let array @ Data::Array(_, elements) = &self.program.data[data]
                    && elements.len() <= LONGEST_ARRAY =>
            {
                let words = self.word_constants(array.words());
                self.fill_object(&words)
            }
            (ir::Op::NewArray, &[tag, length, fill])
                if let (Some(tag), Some(length)) = (self.bits(tag), self.bits(length))
                    && let Some(element) = Tag(tag).element()
                    && length <= LONGEST_ARRAY as u64 =>
            {
                self.fill_array(element, length as usize, fill)
            }
            (ir::Op::NewZeroedArray | ir::Op::NewBlankArray, &[length])
                if let (Some(tag), Some(length @ ..=LONGEST_ZEROED)) = (inst.ty.tag(), self.bits(length))
                    && let Some(element) = tag.element()
                    && let size @ ..=LARGEST_ZEROED = abi::array_size(element, length as usize) =>
            {
                let mut words = vec![0; size / 8];
                words[..2].copy_from_slice(&[tag.0, length]);
                let words = self.word_constants(words);
                self.fill_object(&words)
            }
            _ => return false,
        };
        self.lea(self.reg(value), start);
        self.end_statement();
        if let Some(group) = &mut self.objects {
            (group.position, group.site) = (self.reversed.len(), self.site);
        }
        true
    }

    fn word_constants(&mut self, words: Vec<u64>) -> Vec<Reg> {
        words.into_iter().map(|bits| self.constant(bits, Class::Word)).collect()
    }

    fn fill_array(&mut self, element: Tag, length: usize, fill: Value) -> Address {
        let (size, parts) = (element.size_as_element(), self.parts(fill));
        let mut words = self.word_constants(vec![element.array_of().0, length as u64]);
        if size >= 8 {
            words.extend((0..length).flat_map(|_| parts.regs().skip(usize::from(size == 8))));
            return self.fill_object(&words);
        }
        words.resize(abi::array_size(element, length) / 8, self.constant(0, Class::Word));
        let start = self.fill_object(&words);
        if self.bits(fill) != Some(0) {
            for index in 0..length {
                self.store_narrow(
                    start.plus((ELEMENTS_OFFSET + index * size) as i32),
                    size as u8,
                    parts.bits,
                );
            }
        }
        start
    }

    /// Returns where the object starts. The later ones of its group lie between it and the bump pointer.
    fn fill_object(&mut self, words: &[Reg]) -> Address {
        if self.objects.as_ref().is_some_and(|group| group.bytes >= LARGEST_GROUP) {
            self.close_objects();
        }
        let group = self.objects.get_or_insert(Group { bytes: 0, position: 0, site: None });
        group.bytes += 8 * words.len() as u32;
        let start = Address::at(BUMP_POINTER, -(group.bytes as i32));
        for (index, &word) in words.iter().enumerate() {
            self.store_register(start.plus(8 * index as i32), word);
        }
        start
    }

    /// Puts the group's limit check before its first object.
    pub(super) fn close_objects(&mut self) {
        if let Some(Group { bytes, position, site }) = self.objects.take() {
            self.reversed.insert(position, Inst { site, ..Inst::new(Op::Allocate { bytes }, &[]) });
        }
    }
}
