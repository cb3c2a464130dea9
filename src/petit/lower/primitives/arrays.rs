//! Making, reading, writing and joining arrays.
//!
//! These primitives work on an array of any type, and compute with tags wherever the type matters.
//! Type inference keeps one set of types for all arrays of Any, so nothing goes into one needlessly.

use pjuliac_ir::{Cond, Op, Tag, Ty, TypeTest, UnaryOp, Value};

use crate::petit::lower::emitter::Emitter;
use crate::petit::lower::types::{ARRAY, ARRAY_OF_ANY, ARRAY_OF_FLOAT, INT, NOTHING};

const ANY_ARRAY: TypeTest = TypeTest::Exact(ARRAY_OF_ANY);

impl Emitter<'_, '_> {
    fn type_tag(&mut self, tag: Tag) -> Value {
        self.emit(Op::TypeTag(tag), &[], Ty::INT)
    }

    /// The tag of an array of values like this one.
    fn tag_of_array_of(&mut self, element: Value) -> Value {
        let tag = self.tag_of(element);
        self.unary(UnaryOp::ArrayTag, tag, Ty::INT)
    }

    pub fn same_type(&mut self, x: Value, y: Value) -> Value {
        let (x, y) = (self.tag_of(x), self.tag_of(y));
        self.compare(Cond::Eq, x, y)
    }

    fn has_element_type(&mut self, array: Value, value: Value) -> Value {
        let array_tag = self.tag_of(array);
        let (wanted, found) = (self.unary(UnaryOp::ElementTag, array_tag, Ty::INT), self.tag_of(value));
        self.compare(Cond::Eq, wanted, found)
    }

    fn is_empty(&mut self, array: Value) -> Value {
        let length = self.emit(Op::ArrayLength, &[array], Ty::INT);
        self.compare_with(Cond::Eq, length, 0)
    }

    fn filled(&mut self, tag: Value, length: Value, fill: Value) -> Value {
        let fill = self.tagged(fill);
        self.emit(Op::NewArray, &[tag, length, fill], Ty::Object)
    }

    /// A new array with this tag and the elements of `array`, which must fit it.
    fn copy_as(&mut self, tag: Value, array: Value) -> Value {
        let empty = self.constant_array(ARRAY_OF_ANY, Vec::new(), false);
        self.emit(Op::Concat, &[tag, array, empty], Ty::Object)
    }

    pub fn store_fitting(&mut self, array: Value, position: Value, value: Value) {
        let element = self.ty(array).element();
        let value = self.widen(value, element);
        self.emit(Op::StoreElement { barrier: true }, &[array, position, value], Ty::Void);
    }

    /// Runs `then` where `value` is `[]`, and goes on where it is not.
    fn when_empty_literal(&mut self, value: Value, then: impl FnOnce(&mut Self, Value)) {
        let other = self.new_block();
        self.case(value, ANY_ARRAY, |e, array| {
            let empty = e.is_empty(array);
            e.when(empty, |e| then(e, array));
            e.jump(other, &[]);
        });
        self.enter(other);
    }
}

/// Checks `array[index]`, giving the narrowed array and the position from its start.
fn element(e: &mut Emitter, array: Value, index: Value) -> (Value, Value) {
    let array = e.expect(array, ARRAY, |e| {
        e.raise_on_types(
            "MethodError",
            "cannot index a value of type {type 0}, which is not an array",
            &[array],
        );
    });
    let index = e.expect(index, INT, |e| {
        e.raise_on_types("ArgumentError", "an index must be an Int64, not {type 0}", &[index]);
    });
    let length = e.emit(Op::ArrayLength, &[array], Ty::INT);
    let failure = e.context.failure("BoundsError", "attempt to access an array of length {1} at index {0}");
    (array, e.emit(Op::WrapIndex(failure), &[index, length], Ty::INT))
}

pub fn load(e: &mut Emitter, array: Value, index: Value) {
    let (array, position) = element(e, array, index);
    let value = e.emit(Op::LoadElement, &[array, position], Ty::Tagged);
    e.ret(value);
}

pub fn store(e: &mut Emitter, array: Value, index: Value, value: Value) {
    let (array, position) = element(e, array, index);
    let finish = |e: &mut Emitter, array: Value, value: Value| {
        e.store_fitting(array, position, value);
        e.ret_nothing();
    };
    let array = e.case(array, ANY_ARRAY, |e, array| finish(e, array, value));
    let fits = e.has_element_type(array, value);
    e.when(fits, |e| finish(e, array, value));

    let misfit = e.new_block();
    e.case(array, TypeTest::Exact(ARRAY_OF_FLOAT), |e, array| {
        let int = e.expect(value, INT, |e| e.jump(misfit, &[]));
        let float = e.promote(int);
        finish(e, array, float);
    });
    e.when_empty_literal(value, |e, empty| {
        // The element being replaced shows which type is needed.
        let old = e.emit(Op::LoadElement, &[array, position], Ty::Tagged);
        let old = e.expect(old, ARRAY, |e| e.jump(misfit, &[]));
        let tag = e.tag_of(old);
        let converted = e.copy_as(tag, empty);
        finish(e, array, converted);
    });
    e.enter(misfit);
    e.raise_on_types(
        "MethodError",
        "cannot store a value of type {type 0} in an array of type {type 1}",
        &[value, array],
    );
}

fn checked_length(e: &mut Emitter, length: Value) -> Value {
    let length = e.expect(length, INT, |e| e.no_method("newarray", ""));
    let natural = e.compare_with(Cond::Ge, length, 0);
    e.require(natural, "ArgumentError", "an array cannot have the negative length {0}", &[length]);
    length
}

fn ret_array_of_any(e: &mut Emitter, length: Value, fill: Value) {
    let tag = e.type_tag(ARRAY_OF_ANY);
    let array = e.filled(tag, length, fill);
    e.ret(array);
}

pub fn new(e: &mut Emitter, length: Value, fill: Value) {
    let length = checked_length(e, length);
    let fill = e.case(fill, NOTHING, |e, nothing| ret_array_of_any(e, length, nothing));
    e.when_empty_literal(fill, |e, empty| ret_array_of_any(e, length, empty));
    start_literal(e, length, fill);
}

pub fn new_of_any(e: &mut Emitter, length: Value, fill: Value) {
    let length = checked_length(e, length);
    ret_array_of_any(e, length, fill);
}

pub fn concat(e: &mut Emitter, left: Value, right: Value) {
    e.pair_cases([left, right], &[ARRAY], |e, left, right| {
        let same = e.same_type(left, right);
        e.when(same, |e| {
            let tag = e.tag_of(left);
            let joined = e.emit(Op::Concat, &[tag, left, right], Ty::Object);
            e.ret(joined);
        });
        let ret_copy = |e: &mut Emitter, array: Value| {
            let tag = e.tag_of(array);
            let copy = e.copy_as(tag, array);
            e.ret(copy);
        };
        // Of two empty arrays, one that is not `[]` gives its type.
        e.when_empty_literal(left, |e, _| ret_copy(e, right));
        for (empty, other) in [(right, left), (left, right)] {
            let is_empty = e.is_empty(empty);
            e.when(is_empty, |e| ret_copy(e, other));
        }
        e.no_method("@", "\nThe element types must be equal, unless one array is empty.");
    });
    e.no_method("@", "");
}

/// Returns a new array with this tag that holds `elements`, which fit it.
fn ret_literal(e: &mut Emitter, tag: Value, elements: &[Value]) {
    let length = e.int(elements.len() as i64);
    let array = e.filled(tag, length, elements[0]);
    for (index, &element) in elements.iter().enumerate().skip(1) {
        let position = e.int(index as i64);
        e.store_fitting(array, position, element);
    }
    e.ret(array);
}

pub fn short_literal(e: &mut Emitter, elements: &[Value]) {
    let (mixed, general) = (e.new_block(), e.new_block());
    for &other in &elements[1..] {
        let (same, next) = (e.same_type(elements[0], other), e.new_block());
        e.branch(same, next, mixed);
        e.block = next;
    }
    let tag = e.tag_of_array_of(elements[0]);
    ret_literal(e, tag, elements);

    e.block = mixed;
    let floats: Vec<Value> =
        elements.iter().map(|&x| e.promote_tagged(x, |e| e.jump(general, &[]))).collect();
    let tag = e.type_tag(ARRAY_OF_FLOAT);
    ret_literal(e, tag, &floats);

    e.block = general;
    let tag = e.type_tag(ARRAY_OF_ANY);
    ret_literal(e, tag, elements);
}

/// A long literal starts as an array of its first element's type.
pub fn start_literal(e: &mut Emitter, length: Value, first: Value) {
    let tag = e.tag_of_array_of(first);
    let array = e.filled(tag, length, first);
    e.ret(array);
}

/// It becomes an array of Any at the first element of another type.
pub fn extend_literal(e: &mut Emitter, array: Value, position: Value, value: Value) {
    let finish = |e: &mut Emitter, array: Value| {
        e.store_fitting(array, position, value);
        e.ret(array);
    };
    let array = e.case(array, ANY_ARRAY, finish);
    let fits = e.has_element_type(array, value);
    e.when(fits, |e| finish(e, array));
    let tag = e.type_tag(ARRAY_OF_ANY);
    let general = e.copy_as(tag, array);
    finish(e, general);
}

/// In the end, a mix of numbers alone becomes an array of Float64.
pub fn finish_literal(e: &mut Emitter, array: Value, all_numbers: Value) {
    e.when(all_numbers, |e| {
        let uniform = e.case(array, ANY_ARRAY, |e, mixed| {
            let tag = e.type_tag(ARRAY_OF_FLOAT);
            let floats = e.copy_as(tag, mixed);
            e.ret(floats);
        });
        e.ret(uniform);
    });
    e.ret(array);
}
