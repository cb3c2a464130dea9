//! Reading and assigning variables, fields and elements.

use pjuliac_ir::{Op, Tag, Ty, Value};

use super::body::Body;
use super::primitives::Primitive;
use super::types::UNSET;
use crate::petit::check::typed::{FieldId, GlobalId, LocalId, Place};
use crate::source::Span;

/// A place whose parts are evaluated.
#[derive(Clone, Copy)]
pub enum Located {
    Local(LocalId),
    Global(GlobalId),
    Field(Value, FieldId),
    Element(Value, Value),
}

impl Body<'_, '_> {
    pub fn locate(&mut self, place: Place) -> Located {
        match place {
            Place::Local(local) => Located::Local(local),
            Place::Global(global) => Located::Global(global),
            Place::Field(object, field) => Located::Field(self.value(object), field),
            Place::Index(array, index) => Located::Element(self.value(array), self.value(index)),
        }
    }

    pub fn load(&mut self, place: Located, span: Span) -> Value {
        match place {
            Located::Local(local) => self.read_local(local, span),
            Located::Global(global) => self.read_global(global, span),
            Located::Field(object, field) => self.apply_at(span, Primitive::LoadField(field), &[object]),
            Located::Element(array, index) => self.apply_at(span, Primitive::LoadElement, &[array, index]),
        }
    }

    /// Gives `value` back, unconverted, as an assignment does.
    pub fn store(&mut self, place: Located, value: Value, span: Span) -> Value {
        match place {
            Located::Local(local) => self.assign_local(local, value),
            Located::Global(global) => self.assign_global(global, value),
            Located::Field(object, field) => {
                self.apply_at(span, Primitive::StoreField(field), &[object, value]);
            }
            Located::Element(array, index) => {
                self.apply_at(span, Primitive::StoreElement, &[array, index, value]);
            }
        }
        value
    }

    pub fn assign_local(&mut self, local: LocalId, value: Value) {
        let (variable, value) = (self.variable(local), self.tagged(value));
        self.set(variable, value);
    }

    pub fn assign_global(&mut self, global: GlobalId, value: Value) {
        let global = self.context.global(global);
        self.emit(Op::StoreGlobal(global), &[value], Ty::Void);
    }

    /// Assumes a value; [`super::unassigned`] adds a check wherever that is in doubt.
    pub fn read_local(&mut self, local: LocalId, span: Span) -> Value {
        let variable = self.variable(local);
        self.at(span);
        let value = self.get(variable);
        let value = self.exclude(value, UNSET);
        self.reads.insert(value, local);
        value
    }

    fn read_global(&mut self, global: GlobalId, span: Span) -> Value {
        let id = self.context.global(global);
        let maybe_unset = self.context.ir.globals[id].initial == Tag::UNSET
            && !self.context.assigned_globals.contains(&global);
        self.at(span);
        let value = self.emit(Op::LoadGlobal { global: id, maybe_unset }, &[], Ty::Tagged);
        if !maybe_unset {
            return value;
        }
        let program = self.context.program;
        self.require_assigned(value, &program.globals[global].qualified_name);
        self.exclude(value, UNSET)
    }
}
