//! The names of definitions in generic IR. The checker has resolved them all, so they go by number.

use pjuliac_specialise::Name;

use crate::petit::check::typed::{FieldId, FunctionId, StructId};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Defined {
    Struct(StructId),
    Function(FunctionId),
    /// A function that only passes this many arguments on, so that its callers share one dispatch.
    Dispatcher(FunctionId, usize),
    /// The function that reads a field.
    Getter(FieldId),
    Setter(FieldId),
}

impl Defined {
    /// Each starts with a mark that no global's name has.
    pub fn name(self) -> Name {
        match self {
            Defined::Struct(id) => numbered(".struct", id.as_u32()),
            Defined::Function(id) => numbered(".function", id.as_u32()),
            Defined::Dispatcher(id, arity) => numbered(&format!(".dispatch{arity}"), id.as_u32()),
            Defined::Getter(id) => numbered(".get", id.as_u32()),
            Defined::Setter(id) => numbered(".set", id.as_u32()),
        }
    }

    /// The reverse, for all but a dispatcher, whose calls cannot fail.
    pub fn named(name: Name) -> Option<Defined> {
        let (kind, number) = name.as_str().split_once('#')?;
        let number = number.parse().ok()?;
        match kind {
            ".struct" => Some(Defined::Struct(StructId::from_u32(number))),
            ".function" => Some(Defined::Function(FunctionId::from_u32(number))),
            ".get" => Some(Defined::Getter(FieldId::from_u32(number))),
            ".set" => Some(Defined::Setter(FieldId::from_u32(number))),
            _ => None,
        }
    }
}

pub fn numbered(text: &str, number: u32) -> Name {
    Name::new(&format!("{text}#{number}"))
}

/// A variable's name as the program writes it.
pub fn source_name(name: Name) -> &'static str {
    name.as_str().split('#').next().unwrap_or_default()
}
