//! Reading and assigning variables, fields and elements.

use pjuliac_specialise::generic::{Operand, Rvalue};

use super::Defined;
use super::body::Body;
use crate::petit::check::typed::{ExprId, FieldId, GlobalId, LocalId, Place};
use crate::source::Span;

/// A place whose parts are evaluated.
pub enum Located {
    Local(LocalId),
    Global(GlobalId),
    Field(Operand, FieldId),
    Element([Operand; 2]),
}

impl Body<'_, '_> {
    /// `next` is evaluated before the place is last used.
    pub fn locate(&mut self, place: Place, next: Option<ExprId>) -> Located {
        let is_at_risk = next.is_some_and(|next| self.may_assign(next));
        match place {
            Place::Local(local) => Located::Local(local),
            Place::Global(global) => Located::Global(global),
            Place::Field(object, field) => {
                let object = self.value(object);
                Located::Field(self.kept(object, is_at_risk), field)
            }
            Place::Index(array, index) => {
                let parts = self.values(&[array, index]);
                Located::Element([0, 1].map(|part| self.kept(parts[part].clone(), is_at_risk)))
            }
        }
    }

    pub fn load(&mut self, place: &Located, span: Span) -> Operand {
        self.span = span;
        match place {
            Located::Local(local) => {
                let variable = self.variable(*local);
                if self.note_assigned(variable) {
                    self.perform(Rvalue::CheckDefined(variable));
                }
                variable.into()
            }
            Located::Global(global) => {
                let name = self.context.global(*global);
                self.compute(Rvalue::Global(name))
            }
            Located::Field(object, field) => self.call_defined(Defined::Getter(*field), [object.clone()]),
            Located::Element(parts) => {
                let position = self.call("position", parts.clone());
                self.call("fixed_get", [parts[0].clone(), position])
            }
        }
    }

    /// Gives the value back, unconverted, as an assignment does.
    pub fn store(&mut self, place: Located, value: Operand, span: Span) -> Operand {
        match place {
            Located::Local(local) => {
                let variable = self.variable(local);
                self.assign(variable, value);
                self.note_assigned(variable);
                return variable.into();
            }
            Located::Global(global) => self.assign_global(global, value.clone()),
            Located::Field(object, field) => {
                self.span = span;
                self.call_defined(Defined::Setter(field), [object, value.clone()]);
            }
            Located::Element(parts) => {
                let array = parts[0].clone();
                let position = self.call_at(span, "position", parts);
                self.call("store!", [array, position, value.clone()]);
            }
        }
        value
    }

    pub fn assign_global(&mut self, global: GlobalId, value: Operand) {
        let name = self.context.global(global);
        self.perform(Rvalue::SetGlobal(name, value));
    }
}
