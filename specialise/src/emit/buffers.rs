//! A buffer is up to three arrays of the IR, its *columns*: one for the numbers among the words of its
//! elements, one for the pointers and one for the tagged pairs. So elements lie in line, and the
//! collector needs to know nothing of their types.

use pjuliac_ir::{BinaryOp, Cond, Op, Tag, Ty, UnaryOp, Value};

use super::layout::{Form, Storage, Tys};
use super::{Emitter, Held, Words};
use crate::facts::Fact;
use crate::plan::{Class, Primitive};
use crate::types::Type;

/// A buffer this long is refused for lack of memory, and its size in words must not wrap first.
const IMPOSSIBLE_LENGTH: i64 = 1 << 56;

#[derive(Clone, Copy)]
struct Column {
    element: Tag,
    /// How many of its items each element of the buffer takes.
    stride: i64,
}

#[derive(Clone)]
pub struct Columns {
    pub content: Fact,
    list: Vec<Column>,
    /// The column of each word of an element, and its place among the element's items there.
    places: Vec<(usize, i64)>,
    /// The type of the elements, if they are narrower than a word.
    narrow: Option<Primitive>,
}

impl Columns {
    /// The arrays, then the length if the first does not give it.
    pub fn tys(&self) -> Tys {
        let arrays = self.list.iter().map(|column| Ty::Exact(column.element.array_of()));
        arrays.chain(self.keeps_length().then_some(Ty::INT)).collect()
    }

    pub fn keeps_length(&self) -> bool {
        self.list.first().is_none_or(|column| column.stride > 1)
    }
}

impl Emitter<'_> {
    pub(super) fn columns(&mut self, content: Fact) -> Columns {
        let layout = self.layout(content);
        let mut narrow = None;
        if let Form::One(shape) = layout.form
            && let Storage::Primitive(primitive) = self.shape_layout(shape).storage
        {
            narrow = (primitive.bits < 64 && primitive.class != Class::Bool).then_some(primitive);
        }
        let numbers: Tys = layout.tys.iter().copied().filter(|ty| !ty.may_point()).collect();
        let number_tag = match narrow.map(|primitive| primitive.bits) {
            Some(8) => Tag::BYTE,
            Some(16) => Tag::HALF,
            Some(_) => Tag::WORD32,
            None if numbers.iter().all(|&ty| ty == Ty::FLOAT) => Tag::FLOAT,
            None if numbers.iter().all(|&ty| ty == Ty::BOOL) => Tag::BOOL,
            None => Tag::INT,
        };
        let mut columns = Columns { content, list: Vec::new(), places: Vec::new(), narrow };
        for &ty in &layout.tys {
            let element = match ty {
                Ty::Tagged => Tag::ANY,
                _ if ty.is_pointer() => Tag::POINTER,
                _ => number_tag,
            };
            let index =
                columns.list.iter().position(|column| column.element == element).unwrap_or_else(|| {
                    columns.list.push(Column { element, stride: 0 });
                    columns.list.len() - 1
                });
            columns.places.push((index, columns.list[index].stride));
            columns.list[index].stride += 1;
        }

        columns
    }

    /// A fixed array is never zero, so elements that are one word need no wider type than their own.
    pub(super) fn fixed_columns(&mut self, content: Fact) -> Columns {
        let (element, places) = match self.layout(content).tys[..] {
            [Ty::Exact(tag)] => (tag, vec![(0, 0)]),
            // A byte for each keeps the length within what memory could hold.
            [] => (Tag::NOTHING, Vec::new()),
            _ => return self.columns(content),
        };
        Columns { content, list: vec![Column { element, stride: 1 }], places, narrow: None }
    }

    pub(super) fn columns_of(&mut self, buffer: Type) -> Columns {
        let Storage::Buffer(columns) = &self.layout_of_type(buffer).storage else { unreachable!("a buffer") };
        columns.clone()
    }

    fn scaled(&mut self, count: Value, stride: i64) -> Value {
        if stride == 1 { count } else { self.builder().binary_with(BinaryOp::Mul, count, stride) }
    }

    pub(super) fn new_buffer(&mut self, columns: &Columns, length: Value, is_blank: bool) -> Words {
        let mut words = Words::new();
        for column in &columns.list {
            let mut items = self.scaled(length, column.stride);
            if items != length {
                let is_possible = self.builder().compare_with(Cond::Lt, length, IMPOSSIBLE_LENGTH);
                items = self.builder().select(is_possible, items, length);
            }
            let op =
                if is_blank && !column.element.may_point() { Op::NewBlankArray } else { Op::NewZeroedArray };
            words.push(self.emit(op, &[items], Ty::Exact(column.element.array_of())));
        }
        words.extend(columns.keeps_length().then_some(length));
        words
    }

    pub(super) fn buffer_length(&mut self, columns: &Columns, words: &[Value]) -> Value {
        let stored = words.get(columns.list.len()).copied();
        stored.unwrap_or_else(|| self.emit(Op::ArrayLength, &words[..1], Ty::INT))
    }

    /// The array and the index of each word of an element.
    fn items(&mut self, columns: &Columns, arrays: &[Value], index: Value) -> Vec<[Value; 2]> {
        let starts: Words = columns.list.iter().map(|column| self.scaled(index, column.stride)).collect();
        let item = |&(column, place): &(usize, i64)| {
            let start = starts[column];
            [
                arrays[column],
                if place == 0 { start } else { self.builder().binary_with(BinaryOp::Add, start, place) },
            ]
        };
        columns.places.iter().map(item).collect()
    }

    /// The same bits in another type.
    pub(super) fn recast(&mut self, word: Value, to: Ty) -> Value {
        match self.func[word].ty {
            from if from == to => word,
            from if to.includes(from) => self.builder().widen(word, to),
            Ty::Nullable => self.restore(word, to),
            from if from == Ty::FLOAT || to == Ty::FLOAT => {
                self.builder().unary(UnaryOp::Reinterpret, word, to)
            }
            _ => self.builder().unary(UnaryOp::Retype, word, to),
        }
    }

    pub(super) fn load_element(&mut self, columns: &Columns, arrays: &[Value], index: Value) -> Held {
        let mut words = Words::new();
        for (item, &ty) in self.items(columns, arrays, index).iter().zip(&self.layout(columns.content).tys) {
            let word = self.emit(Op::LoadElement, item, self.func[item[0]].ty.element());
            words.push(match columns.narrow {
                Some(primitive) if primitive.class != Class::Unsigned => {
                    self.run_steps(&primitive.steps_from_bits(), &[word])
                }
                _ => self.recast(word, ty),
            });
        }
        Held { fact: columns.content, words }
    }

    pub(super) fn store_element(
        &mut self,
        columns: &Columns,
        arrays: &[Value],
        index: Value,
        words: &[Value],
    ) {
        for ([array, index], &word) in self.items(columns, arrays, index).into_iter().zip(words) {
            let ty = self.func[array].ty.element();
            let word = match columns.narrow {
                Some(primitive) => self.run_steps(&primitive.steps_to_bits(), &[word]),
                None => self.recast(word, ty),
            };
            self.emit(Op::StoreElement { barrier: ty.may_point() }, &[array, index, word], Ty::Void);
        }
    }

    /// The numbers are the index in each buffer, and the count.
    pub(super) fn copy_elements(
        &mut self,
        columns: &Columns,
        to: &[Value],
        from: &[Value],
        numbers: [Value; 3],
    ) {
        for (index, column) in columns.list.iter().enumerate() {
            let [to_index, from_index, count] = numbers.map(|number| self.scaled(number, column.stride));
            self.emit(Op::CopyElements, &[to[index], to_index, from[index], from_index, count], Ty::Void);
        }
    }
}
