//! The code of [fixed arrays](crate::plan::builtins::arrays). One whose type is known is held as a buffer
//! is. Any other is an object whose header has its tag, and which the runtime reads and writes.

use pjuliac_ir::{BinaryOp, Cond, Data, Edge, FailureId, Op, Tag, Ty, UnaryOp, Value};

use super::buffers::Columns;
use super::{Emitter, Held, Words};
use crate::facts::Fact;
use crate::plan::builtins::arrays::ArrayOp;

impl Emitter<'_> {
    pub(super) fn perform_on_array(
        &mut self,
        operation: &ArrayOp,
        operands: &[Held],
        believed: &[Fact],
        result: Fact,
    ) -> Held {
        let int = |this: &mut Self, index: usize| this.words(&operands[index], believed[index])[0];
        let word = match operation {
            ArrayOp::New => {
                let length = int(self, 0);
                return self.new_array(length, &operands[1], result);
            }
            ArrayOp::Join => return self.join_arrays(operands, believed, result),
            ArrayOp::Data { data, is_copied } => self.constant_array(Data::clone(data), *is_copied),
            ArrayOp::Length => match self.exact_columns(believed[0]) {
                Some(columns) => {
                    let arrays = self.words(&operands[0], believed[0]);
                    self.buffer_length(&columns, &arrays)
                }
                None => {
                    let array = self.array_object(&operands[0], believed[0]);
                    self.emit(Op::ArrayLength, &[array], Ty::INT)
                }
            },
            ArrayOp::Position(failure) => {
                let numbers = [int(self, 1), int(self, 2)];
                let failure = self.failure_id(failure);
                self.position(believed[0], numbers, failure)
            }
            ArrayOp::Get(types) => {
                let item = [self.array_object(&operands[0], believed[0]), int(self, 1)];
                let element = self.emit(Op::LoadElement, &item, Ty::Tagged);
                let content = self.known.element_of_any(types);
                return self.convert(&Held::word(Fact::ANY, element), content);
            }
            ArrayOp::Set => {
                let array = self.array_object(&operands[0], believed[0]);
                let operands = [array, int(self, 1), self.tagged(&operands[2])];
                self.emit(Op::StoreElement { barrier: true }, &operands, Ty::Void);
                return Held::known(Fact::NOTHING);
            }
            ArrayOp::HasElementType | ArrayOp::SameType => {
                let [mut wanted, found] = [0, 1].map(|index| self.tag_of(&operands[index], believed[index]));
                if let ArrayOp::HasElementType = operation {
                    wanted = self.builder().unary(UnaryOp::ElementTag, wanted, Ty::INT);
                }
                self.builder().compare(Cond::Eq, wanted, found)
            }
        };
        Held::word(result, word)
    }

    fn exact_columns(&mut self, array: Fact) -> Option<Columns> {
        self.known.exact_instance(array).map(|ty| self.columns_of(ty))
    }

    fn array_object(&mut self, array: &Held, believed: Fact) -> Value {
        let word = self.convert(array, believed).words[0];
        self.builder().widen(word, Ty::Object)
    }

    fn constant_array(&mut self, data: Data, is_copied: bool) -> Value {
        let Data::Array(tag, _) = data else { unreachable!("the data is an array") };
        let data = self.data_id(data);
        self.emit(if is_copied { Op::CopyArray(data) } else { Op::ConstArray(data) }, &[], Ty::Exact(tag))
    }

    fn own_tag(&mut self, array: Ty) -> Value {
        self.emit(Op::TypeTag(array.tag().expect("a column has an exact type")), &[], Ty::INT)
    }

    fn position(&mut self, array: Fact, [index, length]: [Value; 2], failure: FailureId) -> Value {
        // The passes take the length of a `wrap_index` for that of the IR's own array.
        if self.exact_columns(array).is_none_or(|columns| !columns.keeps_length()) {
            return self.emit(Op::WrapIndex(failure), &[index, length], Ty::INT);
        }
        let is_negative = self.builder().compare_with(Cond::Lt, index, 0);
        let from_end = self.builder().binary(BinaryOp::Add, index, length);
        let position = self.builder().select(is_negative, from_end, index);
        self.emit(Op::CheckIndex(failure), &[position, length, index, length], Ty::INT)
    }

    fn new_array(&mut self, length: Value, fill: &Held, result: Fact) -> Held {
        let Some(columns) = self.exact_columns(result) else {
            let fill = self.tagged(fill);
            let element = self.emit(Op::TagOf, &[fill], Ty::INT);
            let tag = self.builder().unary(UnaryOp::ArrayTag, element, Ty::INT);
            return Held::word(result, self.emit(Op::NewArray, &[tag, length, fill], Ty::Object));
        };
        let fill = self.convert(fill, columns.content).words;
        if let [word] = fill[..] {
            let ty = columns.tys()[0];
            let word = self.recast(word, ty.element());
            let operands = [self.own_tag(ty), length, self.builder().widen(word, Ty::Tagged)];
            return Held::word(result, self.emit(Op::NewArray, &operands, ty));
        }
        let arrays = self.new_buffer(&columns, length, true);
        if !fill.is_empty() {
            self.fill_each(&columns, &arrays, length, &fill);
        }
        Held { fact: result, words: arrays }
    }

    fn fill_each(&mut self, columns: &Columns, arrays: &[Value], length: Value, fill: &[Value]) {
        let [body, done] = [self.func.add_block(), self.func.add_block()];
        let index = self.func.add_param(body, Ty::INT);
        let go_on_at = |this: &mut Self, next: Value| {
            let is_inside = this.builder().compare(Cond::Lt, next, length);
            this.builder().branch(is_inside, Edge::new(body, &[next]), done);
        };
        let zero = self.builder().int(0);
        go_on_at(self, zero);
        self.block = body;
        self.store_element(columns, arrays, index, fill);
        let next = self.builder().binary_with(BinaryOp::Add, index, 1);
        go_on_at(self, next);
        self.block = done;
    }

    fn join_arrays(&mut self, operands: &[Held], believed: &[Fact], result: Fact) -> Held {
        let Some(columns) = self.exact_columns(result) else {
            let tag = self.tag_of(&operands[0], believed[0]);
            let parts = (1..operands.len()).map(|part| self.array_object(&operands[part], believed[part]));
            let parts = parts.collect();
            return Held::word(result, self.concat(tag, parts, Ty::Object));
        };
        let parts: Vec<Words> = operands[1..].iter().map(|part| self.words(part, result)).collect();
        let mut words = Words::new();
        for (place, ty) in columns.tys().into_iter().enumerate() {
            let own: Words = parts.iter().map(|part| part[place]).collect();
            words.push(if ty == Ty::INT {
                let zero = self.builder().int(0);
                own.into_iter().fold(zero, |sum, length| self.builder().binary(BinaryOp::Add, sum, length))
            } else {
                let tag = self.own_tag(ty);
                self.concat(tag, own, ty)
            });
        }
        Held { fact: result, words }
    }

    fn concat(&mut self, tag: Value, mut parts: Words, ty: Ty) -> Value {
        while parts.len() < 2 {
            parts.push(self.constant_array(Data::Array(Tag::ANY.array_of(), Vec::new()), false));
        }
        self.emit(Op::Concat, &[tag, parts[0], parts[1]], ty)
    }
}
