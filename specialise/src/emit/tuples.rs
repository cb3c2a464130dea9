//! Tuples that are indexed at run time. A long one is held as a buffer is, so that a literal of many
//! elements costs a table and a loop, not code for each.

use pjuliac_ir::{Cond, Data, Op, Tag, Ty, Value};

use super::buffers::Columns;
use super::layout::Storage;
use super::{Emitter, Held, Words};
use crate::facts::Fact;

impl Emitter<'_> {
    /// The arrays that hold these elements. Numbers that are all known need no code.
    pub(super) fn fill_columns(&mut self, columns: &Columns, elements: &[Held]) -> Words {
        let bits: Option<Vec<u64>> =
            elements.iter().map(|element| self.known.facts.bits(element.fact)).collect();
        let data = match (bits, &columns.tys()[..]) {
            _ if self.known.facts.only(columns.content).is_none() => None,
            (Some(bits), &[Ty::Exact(tag)]) if tag == Tag::BYTE.array_of() => {
                Some(Data::Bytes(bits.iter().map(|&bits| bits as u8).collect()))
            }
            (Some(bits), &[Ty::Exact(tag)])
                if matches!(tag.element(), Some(Tag::INT | Tag::FLOAT | Tag::BOOL)) =>
            {
                Some(Data::Array(tag, bits))
            }
            _ => None,
        };
        if let Some(data) = data {
            let data = self.program.data.push(data);
            return Words::from_slice(&[self.emit(Op::ConstArray(data), &[], columns.tys()[0])]);
        }
        let length = self.builder().int(elements.len() as i64);
        let arrays = self.new_buffer(columns, length, true);
        for (index, element) in (0..).zip(elements) {
            let element = self.convert(element, columns.content);
            let index = self.builder().int(index);
            self.store_element(columns, &arrays, index, &element.words);
        }
        arrays
    }

    /// The element at an index from 0, which is in range. Each is of the fact `content`.
    pub(super) fn tuple_item(&mut self, tuple: &Held, index: Value, content: Fact) -> Held {
        let layout = self.shape_layout(self.known.facts.shapes(tuple.fact)[0]);
        if let Storage::Buffer(columns) = &layout.storage {
            return self.load_element(columns, &tuple.words, index);
        }
        let mut elements = Vec::new();
        for place in 0..layout.parts.len() {
            let element = self.part(tuple, place);
            elements.push(self.convert(&element, content));
        }
        let mut chosen = elements[0].clone();
        for (place, word) in chosen.words.iter_mut().enumerate() {
            let choices: Vec<Value> = elements.iter().map(|element| element.words[place]).collect();
            *word = self.look_up(&choices, index).unwrap_or_else(|| self.select_among(&choices, index));
        }
        chosen
    }

    /// The choice at `index`, from a table, if they are all constant numbers.
    fn look_up(&mut self, choices: &[Value], index: Value) -> Option<Value> {
        let ty = self.func[choices[0]].ty;
        let tag = ty.tag().filter(|&tag| tag == Tag::INT || tag == Tag::FLOAT)?.array_of();
        let bits = choices.iter().map(|&choice| Some(self.func.constant(choice)?.bits));
        let data = self.data_id(Data::Array(tag, bits.collect::<Option<_>>()?));
        let table = self.emit(Op::ConstArray(data), &[], Ty::Exact(tag));
        Some(self.emit(Op::LoadElement, &[table, index], ty))
    }

    fn select_among(&mut self, choices: &[Value], index: Value) -> Value {
        let mut chosen = choices[0];
        for (place, &choice) in (1..).zip(&choices[1..]) {
            let is_here = self.builder().compare_with(Cond::Eq, index, place);
            chosen = self.builder().select(is_here, choice, chosen);
        }
        chosen
    }
}
