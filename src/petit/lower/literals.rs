//! String and array literals.

use pjuliac_ir::{BinaryOp, Constant, Tag, Ty, Value};

use super::body::{Body, scalar};
use super::primitives::Primitive;
use crate::petit::check::typed::ExprId;
use crate::source::Span;

/// The longest literal whose elements are all evaluated before the array is made.
const SHORT: usize = 16;

impl Body<'_, '_> {
    pub fn string(&mut self, text: &str, span: Span, fresh: bool) -> Value {
        self.at(span);
        self.constant_array(Tag::STRING, text.chars().map(u64::from).collect(), fresh)
    }

    pub fn array(&mut self, elements: &[ExprId], span: Span) -> Value {
        let constants: Option<Vec<Constant>> =
            elements.iter().map(|&id| scalar(&self.expr(id).kind)).collect();
        if let Some((element, bits)) = constants.and_then(|constants| pack(&constants)) {
            self.at(span);
            return self.constant_array(element.array_of(), bits, true);
        }
        if elements.len() <= SHORT {
            let values = self.values(elements);
            return self.apply_at(span, Primitive::ShortLiteral(values.len()), &values);
        }
        self.long_array(elements, span)
    }

    /// Stores each element as soon as it is known, so that only the array stays alive.
    fn long_array(&mut self, elements: &[ExprId], span: Span) -> Value {
        let first = self.value(elements[0]);
        let length = self.int(elements.len() as i64);
        let mut array = self.apply_at(span, Primitive::StartLiteral, &[length, first]);
        // A table of literals of one type, such as strings, needs no tests.
        let mut common = self.ty(first).tag();
        let mut all_numbers = self.apply(Primitive::IsNumber, &[first]);
        for (index, &element) in elements.iter().enumerate().skip(1) {
            let value = self.value(element);
            let index = self.int(index as i64);
            common = common.filter(|&tag| self.ty(value) == Ty::Exact(tag));
            if common.is_some() {
                self.store_fitting(array, index, value);
                continue;
            }
            array = self.apply_at(span, Primitive::ExtendLiteral, &[array, index, value]);
            let is_number = self.apply(Primitive::IsNumber, &[value]);
            all_numbers = self.binary(BinaryOp::And, all_numbers, is_number);
        }
        self.apply(Primitive::FinishLiteral, &[array, all_numbers])
    }
}

/// The element type and the bits of a literal that can be constant data.
fn pack(constants: &[Constant]) -> Option<(Tag, Vec<u64>)> {
    let first = constants.first().map_or(Tag::ANY, |constant| constant.tag);
    if first != Tag::NOTHING && constants.iter().all(|constant| constant.tag == first) {
        return Some((first, constants.iter().map(|constant| constant.bits).collect()));
    }
    let as_float = |constant: &Constant| match constant.tag {
        Tag::FLOAT => Some(constant.bits),
        Tag::INT => Some((constant.bits as i64 as f64).to_bits()),
        _ => None,
    };
    Some((Tag::FLOAT, constants.iter().map(as_float).collect::<Option<_>>()?))
}
