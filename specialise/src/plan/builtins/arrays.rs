//! Fixed arrays: buffers that are full from the start, and that take their type from their first value.
//!
//! Such types can nest without end. So all those past a depth are one shape, the *deep* arrays, whose
//! elements are declared as just `FixedArray`. Operations on that shape, and on large unions, go by the
//! tags in the arrays' headers. No built-in here checks a type: each ignores the shapes that it cannot take.

use std::rc::Rc;

use pjuliac_ir::{Data, Failure};

use super::{Planned, Unplanned};
use crate::Specialiser;
use crate::facts::{Fact, Facts, Shape, ShapeData};
use crate::infer::heap::Place;
use crate::plan::{Operation, Plan, Source, arguments_from};
use crate::types::{Type, TypeList, Types};

/// How deep the arrays with shapes of their own may nest.
const DEEPEST: usize = 6;
/// A union of more shapes than this is not taken one shape at a time.
const MOST_CASES: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ArrayFn {
    New,
    NewOfAny,
    Join,
    Length,
    Position,
    Get,
    Set,
    HasElementType,
    SameType,
}

pub fn named(name: &str) -> Option<ArrayFn> {
    Some(match name {
        "fixed_new" => ArrayFn::New,
        "fixed_new_of_any" => ArrayFn::NewOfAny,
        "fixed_join" => ArrayFn::Join,
        "fixed_length" => ArrayFn::Length,
        "fixed_position" => ArrayFn::Position,
        "fixed_get" => ArrayFn::Get,
        "fixed_set!" => ArrayFn::Set,
        "has_element_type" => ArrayFn::HasElementType,
        "has_same_type" => ArrayFn::SameType,
        _ => return None,
    })
}

/// Each comment gives the operands in brackets.
pub enum ArrayOp {
    /// `[length, value]`
    New,
    /// Constant data: a copy, or else the original, which must only be read.
    Data { data: Rc<Data>, is_copied: bool },
    /// `[model, parts...]`: an array of the model's type, with the elements of up to two others of it.
    Join,
    /// `[array]`
    Length,
    /// `[array, index, length]`: the index, counted from the end if it is negative.
    Position(Rc<Failure>),
    /// `[array, index]`, for an array of any of these types.
    Get(Vec<Type>),
    /// `[array, index, value]`, likewise.
    Set,
    /// `[array, value]`
    HasElementType,
    /// `[x, y]`
    SameType,
}

impl Types {
    /// The `T` of `FixedArray{T}`.
    pub fn fixed_element(&self, ty: Type) -> Option<Type> {
        self.params(ty).first().copied().filter(|_| self.decl_of(ty) == Some(self.core.fixed_array))
    }

    pub fn fixed_array_of(&mut self, element: Type) -> Type {
        let depth = std::iter::successors(self.fixed_element(element), |&inner| self.fixed_element(inner));
        let is_deep = depth.count() >= DEEPEST || self.is_deep_array(element);
        let element = if is_deep { self.decls[self.core.fixed_array].wrapper } else { element };
        self.named(self.core.fixed_array, TypeList::from_slice(&[element]))
    }

    pub fn is_deep_array(&self, ty: Type) -> bool {
        self.fixed_element(ty) == Some(self.decls[self.core.fixed_array].wrapper)
    }

    /// Whether it is a fixed array whose elements may have several shapes.
    pub fn is_mixed_array(&self, ty: Type) -> bool {
        self.fixed_element(ty) == Some(Type::ANY) || self.is_deep_array(ty)
    }
}

impl Specialiser<'_> {
    pub fn as_fixed_array(&self, shape: Shape) -> Option<Type> {
        let &ShapeData::Instance(ty) = self.facts.data(shape) else { return None };
        self.types.fixed_element(ty).map(|_| ty)
    }

    pub fn is_deep(&self, shape: Shape) -> bool {
        self.as_fixed_array(shape).is_some_and(|ty| self.types.is_deep_array(ty))
    }

    /// The type of the values of a fact, if they all have the same at run time too.
    pub fn exact_instance(&self, fact: Fact) -> Option<Type> {
        self.facts.as_instance(fact).filter(|&ty| !self.types.is_deep_array(ty))
    }

    pub fn plan_data(&mut self, data: Rc<Data>, is_copied: bool) -> Plan {
        let Data::Array(tag, _) = *data else { unreachable!("the data is an array") };
        let array = self.fact_of_tag(tag);
        let array = self.facts.with_length(array, data.length() as u64);
        self.array_operation(&[], ArrayOp::Data { data, is_copied }, array)
    }

    fn array_operation(&self, args: &[Fact], operation: ArrayOp, result: Fact) -> Plan {
        self.operation(args, Operation::Array(operation), arguments_from(1, args), result)
    }

    /// Asks that an argument be known to have only the shapes that pass a test.
    fn assume(
        &mut self,
        args: &[Fact],
        index: usize,
        holds: impl FnMut(&Facts, Shape) -> bool,
    ) -> Result<(), Unplanned> {
        let kept = self.facts.filter(args[index], holds);
        if kept == args[index] { Ok(()) } else { Err(Unplanned::Split(index, vec![kept])) }
    }

    /// Asks for each shape of a small union by itself.
    fn split_if_small(&mut self, args: &[Fact], index: usize) -> Result<(), Unplanned> {
        if (2..=MOST_CASES).contains(&self.facts.shapes(args[index]).len()) {
            self.shape_of(args, index)?;
        }
        Ok(())
    }

    /// The types of the array that is the first argument.
    fn array_types(&mut self, args: &[Fact]) -> Result<Vec<Type>, Unplanned> {
        let shapes = self.facts.shape_list(args[1]);
        let types: Vec<Type> = shapes.iter().filter_map(|&shape| self.as_fixed_array(shape)).collect();
        self.assume(args, 1, |facts, shape| types.contains(&facts.shape_type(shape)))?;
        Ok(types)
    }

    /// The part of a value that may be an element of an array of this type.
    fn fitting(&mut self, value: Fact, array: Type) -> Fact {
        let is_any = self.types.fixed_element(array) == Some(Type::ANY);
        let types = &mut self.types;
        self.facts
            .filter(value, |facts, shape| is_any || types.fixed_array_of(facts.shape_type(shape)) == array)
    }

    pub(super) fn plan_array(&mut self, function: ArrayFn, args: &[Fact]) -> Planned {
        match function {
            ArrayFn::New | ArrayFn::NewOfAny => {
                return self.plan_new_array(args, function == ArrayFn::NewOfAny);
            }
            ArrayFn::SameType => {
                self.split_if_small(args, 1)?;
                let alike =
                    self.facts.filter(args[2], |facts, shape| facts.counterpart(args[1], shape).is_some());
                return self.plan_type_test(args, alike, ArrayOp::SameType);
            }
            ArrayFn::Length | ArrayFn::Position => {}
            _ => self.split_if_small(args, 1)?,
        }
        let types = self.array_types(args)?;
        let exact = self.exact_instance(args[1]);
        Ok(match function {
            ArrayFn::Length => match self.facts.length(args[1]) {
                Some(length) => {
                    let length = self.int_constant(length as i64);
                    self.give(args, length)
                }
                None => {
                    let int = self.int_fact();
                    self.array_operation(args, ArrayOp::Length, int)
                }
            },
            ArrayFn::Position => return self.plan_position(args),
            ArrayFn::Get => match exact {
                Some(array) => self.plan_load_reference(args, Place::Element(array), arguments_from(1, args)),
                None => self.array_operation(args, ArrayOp::Get(types), Fact::NEVER),
            },
            ArrayFn::Set if let Some(array) = exact => {
                let fitting = self.fitting(args[3], array);
                self.assume(args, 3, |facts, shape| facts.counterpart(fitting, shape).is_some())?;
                self.plan_store(args, Place::Element(array), arguments_from(1, args))
            }
            ArrayFn::Set => {
                for array in types {
                    let fitting = self.fitting(args[3], array);
                    self.store(Place::Element(array), fitting);
                }
                self.array_operation(args, ArrayOp::Set, Fact::NOTHING)
            }
            ArrayFn::Join => {
                for part in 2..args.len() {
                    self.assume(args, part, |facts, shape| facts.counterpart(args[1], shape).is_some())?;
                }
                let result = self.facts.generalise(&mut self.types, args[1]);
                self.array_operation(args, ArrayOp::Join, result)
            }
            ArrayFn::HasElementType => {
                let mut alike = Fact::NEVER;
                for array in types {
                    let fitting = self.fitting(args[2], array);
                    alike = self.facts.join(&mut self.types, alike, fitting);
                }
                return self.plan_type_test(args, alike, ArrayOp::HasElementType);
            }
            ArrayFn::New | ArrayFn::NewOfAny | ArrayFn::SameType => unreachable!("these take no array"),
        })
    }

    fn plan_new_array(&mut self, args: &[Fact], is_of_any: bool) -> Planned {
        self.expect_int(args, 1)?;
        if !is_of_any {
            self.split_if_small(args, 2)?;
        }
        let mut result = Fact::NEVER;
        for shape in self.facts.shape_list(args[2]) {
            let array =
                self.types.fixed_array_of(if is_of_any { Type::ANY } else { self.facts.shape_type(shape) });
            let fill = self.facts.filter(args[2], |_, other| other == shape);
            self.store(Place::Element(array), fill);
            let array = self.instance_fact(array);
            result = self.facts.join(&mut self.types, result, array);
        }
        if let Some(length) = self.facts.bits(args[1]).filter(|_| self.facts.only(result).is_some()) {
            result = self.facts.with_length(result, length);
        }
        Ok(self.array_operation(args, ArrayOp::New, result))
    }

    /// A question about two arguments, which can hold only where the second is one of `alike`.
    fn plan_type_test(&mut self, args: &[Fact], alike: Fact, test: ArrayOp) -> Planned {
        if alike == Fact::NEVER {
            return Ok(self.give_bool(args, false));
        }
        if self.facts.only(args[1]).is_none_or(|shape| self.is_deep(shape)) {
            let bool = self.bool_fact();
            return Ok(self.array_operation(args, test, bool));
        }
        match self.facts.filter(args[2], |facts, shape| facts.counterpart(alike, shape).is_none()) {
            Fact::NEVER => Ok(self.give_bool(args, true)),
            others => Err(Unplanned::Split(2, vec![alike, others])),
        }
    }

    /// `fixed_position(array, index, length, name, template)`. The failure shows the index and the length.
    fn plan_position(&mut self, args: &[Fact]) -> Planned {
        let failure = self.failure_argument(args, 4)?;
        let numbers = [2, 3].map(|index| self.facts.bits(args[index]).map(|bits| bits as i64));
        let [Some(index), Some(length)] = numbers else {
            let int = self.int_fact();
            let sources = (1..4).map(Source::Argument).collect();
            return Ok(self.operation(args, Operation::Array(ArrayOp::Position(failure)), sources, int));
        };
        let position = if index < 0 { index + length } else { index };
        if !(0..length).contains(&position) {
            return Ok(self.plan_failure(args, failure, false, 2..4));
        }
        let position = self.int_constant(position);
        Ok(self.give(args, position))
    }
}
