//! Buffers, and the checks that guard them.

use super::{Planned, Unplanned};
use crate::Specialiser;
use crate::facts::{Fact, ShapeData};
use crate::infer::heap::Place;
use crate::plan::dispatch::Fit;
use crate::plan::{Operation, Source, arguments_from};
use crate::types::{Type, TypeList};

#[derive(Clone, Copy)]
pub enum BufferFn {
    New { is_blank: bool },
    Length,
    Get,
    Set,
    IsAssigned,
    Unset,
    Copy,
    Word,
    SymbolTable,
    Check,
    CheckIndex,
}

pub fn named(name: &str) -> Option<BufferFn> {
    Some(match name {
        "buffer_new" => BufferFn::New { is_blank: false },
        "buffer_blank" => BufferFn::New { is_blank: true },
        "buffer_length" => BufferFn::Length,
        "buffer_get" => BufferFn::Get,
        "buffer_set!" => BufferFn::Set,
        "buffer_isassigned" => BufferFn::IsAssigned,
        "buffer_unset!" => BufferFn::Unset,
        "buffer_copy!" => BufferFn::Copy,
        "buffer_word" => BufferFn::Word,
        "symbol_table" => BufferFn::SymbolTable,
        "check" => BufferFn::Check,
        "check_index" => BufferFn::CheckIndex,
        _ => return None,
    })
}

impl Specialiser<'_> {
    fn buffer_argument(&mut self, args: &[Fact], index: usize) -> Result<Type, Unplanned> {
        match self.shape_of(args, index)? {
            ShapeData::Instance(ty) if self.types.decl_of(ty) == Some(self.types.core.buffer) => Ok(ty),
            _ => Err(Unplanned::Misused),
        }
    }

    /// The place of `[buffer, index]`, in a call with this many arguments.
    fn element_argument(&mut self, args: &[Fact], count: usize) -> Result<Place, Unplanned> {
        Self::expect_count(args, count)?;
        self.expect_int(args, 2)?;
        self.buffer_argument(args, 1).map(Place::Element)
    }

    pub(super) fn plan_buffer(&mut self, function: BufferFn, args: &[Fact]) -> Planned {
        let mut operands = arguments_from(1, args);
        Ok(match function {
            BufferFn::New { is_blank } => {
                let element = self.type_argument(args, 1)?;
                let element = self.types.as_part(element);
                self.expect_int(args, 2)?;
                let buffer = self.types.named(self.types.core.buffer, TypeList::from_slice(&[element]));
                let result = self.instance_fact(buffer);
                self.operation(
                    args,
                    Operation::NewBuffer { buffer, is_blank },
                    vec![Source::Argument(2)],
                    result,
                )
            }
            BufferFn::Length => {
                let buffer = self.buffer_argument(args, 1)?;
                let result = self.int_fact();
                self.operation(args, Operation::BufferLength(buffer), operands, result)
            }
            BufferFn::Get => {
                let place = self.element_argument(args, 2)?;
                self.plan_load_reference(args, place, operands)
            }
            BufferFn::Set => {
                let place = self.element_argument(args, 3)?;
                // Facts forget which value goes with which buffer, and a stray one would change its layout.
                let buffer = self.buffer_argument(args, 1)?;
                let element = self.types.params(buffer)[0];
                if self.argument_fit(args, 3, element)? == Fit::None {
                    return Ok(self.throw_type_error(args, "setindex!", element, 3));
                }
                self.plan_store(args, place, operands)
            }
            BufferFn::IsAssigned => {
                let place = self.element_argument(args, 2)?;
                self.plan_is_set(args, place, operands)
            }
            BufferFn::Unset => {
                let place = self.element_argument(args, 2)?;
                let slot = self.slot(place);
                if !self.facts.may_be_unset(self.heap.content(slot)) {
                    return Ok(self.give(args, Fact::NOTHING));
                }
                operands.push(Source::Known(Fact::UNSET));
                self.operation(args, Operation::Store(place), operands, Fact::NOTHING)
            }
            BufferFn::Copy => {
                Self::expect_count(args, 5)?;
                let buffer = self.buffer_argument(args, 1)?;
                self.expect(args, 3, args[1])?;
                [2, 4, 5].into_iter().try_for_each(|index| self.expect_int(args, index))?;
                self.operation(args, Operation::CopyElements(buffer), operands, Fact::NOTHING)
            }
            BufferFn::Word => {
                let bytes = self.bytes_fact();
                self.expect(args, 1, bytes)?;
                self.element_argument(args, 2)?;
                let result = self.common_fact("UInt64");
                self.operation(args, Operation::LoadWord, operands, result)
            }
            BufferFn::SymbolTable => {
                let result = self.bytes_fact();
                self.operation(args, Operation::SymbolTable, Vec::new(), result)
            }
            BufferFn::Check => {
                let bool = self.bool_fact();
                self.expect(args, 1, bool)?;
                match self.facts.bits(args[1]) {
                    Some(0) => self.forward(args, arguments_from(2, args)),
                    Some(_) => self.give(args, Fact::NOTHING),
                    None => {
                        let failure = self.plan_call(&args[2..]);
                        self.operation(
                            args,
                            Operation::Check { is_index: false, failure },
                            operands,
                            Fact::NOTHING,
                        )
                    }
                }
            }
            BufferFn::CheckIndex => {
                self.expect_int(args, 1)?;
                self.expect_int(args, 2)?;
                match self.facts.bits(args[1]).zip(self.facts.bits(args[2])) {
                    Some((index, length)) if index < length => self.give_argument(args, 1),
                    Some(_) => self.forward(args, arguments_from(3, args)),
                    None => {
                        let failure = self.plan_call(&args[3..]);
                        let result = self.int_fact();
                        self.operation(args, Operation::Check { is_index: true, failure }, operands, result)
                    }
                }
            }
        })
    }
}
