//! String and array literals.

use pjuliac_ir::{Constant, Data, Tag};
use pjuliac_specialise::generic::{Operand, Rvalue};

use super::body::{Body, int};
use crate::petit::check::typed::{ExprId, ExprKind};
use crate::source::Span;

/// The longest literal whose elements are all evaluated before the array is made.
const SHORT: usize = 16;

impl Body<'_, '_> {
    pub fn string(&mut self, text: &str, span: Span, is_copied: bool) -> Operand {
        self.span = span;
        let data = Data::Array(Tag::STRING, text.chars().map(u64::from).collect()).into();
        self.compute(Rvalue::Data { data, is_copied })
    }

    pub fn array(&mut self, elements: &[ExprId], span: Span) -> Operand {
        let constants: Option<Vec<Constant>> =
            elements.iter().map(|&id| scalar(&self.expr(id).kind)).collect();
        if let Some((element, bits)) = constants.and_then(|constants| pack(&constants)) {
            self.span = span;
            return self.compute(Rvalue::Data {
                data: Data::Array(element.array_of(), bits).into(),
                is_copied: true,
            });
        }
        if elements.len() > SHORT {
            return self.long_array(elements, span);
        }
        let values = self.values(elements);
        self.span = span;
        let model = values.iter().cloned().reduce(|model, value| self.call("next_model", [model, value]));
        let model = model.expect("`[]` is constant");
        let array = self.call("short_literal", [int(values.len() as i64), model, values[0].clone()]);
        for (index, value) in (0..).zip(values).skip(1) {
            self.call("put!", [array.clone(), int(index), value]);
        }
        array
    }

    /// Stores each element as soon as it is known, so that little but the array stays alive.
    fn long_array(&mut self, elements: &[ExprId], span: Span) -> Operand {
        let first = self.value(elements[0]);
        let mut model = self.kept(first, true);
        let mut array = self.call_at(span, "fixed_new", [int(elements.len() as i64), model.clone()]);
        for (index, &element) in (0..).zip(elements).skip(1) {
            let value = self.value(element);
            array = self.call_at(span, "extend_literal", [array, int(index), value.clone()]);
            model = self.call("next_model", [model, value]);
        }
        self.call("finish_literal", [array, model])
    }
}

/// The value of a literal that is not an array.
pub fn scalar(kind: &ExprKind) -> Option<Constant> {
    match *kind {
        ExprKind::Nothing => Some(Constant::NOTHING),
        ExprKind::Int(value) => Some(Constant::int(value)),
        ExprKind::Float(value) => Some(Constant::float(value)),
        ExprKind::Bool(value) => Some(Constant::bool(value)),
        ExprKind::Char(value) => Some(Constant::char(value)),
        _ => None,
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
