//! The types by which the generator fills holes. They are finer than the language's static types.

use super::Generator;

#[derive(Clone, PartialEq)]
pub enum Type {
    Int,
    Float,
    Bool,
    Char,
    String,
    /// Int or Float, decided at run time.
    Number,
    /// A value of any type with no `Any` inside, which keeps values from nesting without end.
    Any,
    /// `nothing`, or a value of the inner type.
    Optional(Box<Type>),
    Array(Box<Type>),
    Struct(usize),
}

pub struct Struct {
    pub name: String,
    pub is_mutable: bool,
    pub fields: Vec<(String, Type)>,
    pub holds_any: bool,
}

impl Type {
    /// The type that a template's letter stands for.
    pub fn named(letter: &str, subject: &Self) -> Option<Self> {
        Some(match letter {
            "I" => Self::Int,
            "F" => Self::Float,
            "B" => Self::Bool,
            "C" => Self::Char,
            "S" => Self::String,
            "N" => Self::Number,
            "A" => Self::Any,
            "T" => subject.clone(),
            "E" => subject.inner(),
            "[T]" => subject.array(),
            "T?" => Self::Optional(Box::new(subject.clone())),
            _ => return None,
        })
    }

    pub fn array(&self) -> Self {
        match self {
            Self::Char => Self::String,
            Self::Number | Self::Optional(_) => Self::Any.array(),
            _ => Self::Array(Box::new(self.clone())),
        }
    }

    /// What an array holds, or what an optional may be.
    pub fn inner(&self) -> Self {
        match self {
            Self::Array(inner) | Self::Optional(inner) => (**inner).clone(),
            Self::String => Self::Char,
            _ => self.clone(),
        }
    }

    /// Whether all values of this type have one run-time type.
    pub fn is_exact(&self) -> bool {
        !matches!(self, Self::Number | Self::Any | Self::Optional(_))
    }
}

impl Generator {
    pub fn some_type(&mut self) -> Type {
        match self.rng.usize(..24) {
            0..=5 => Type::Int,
            6..=8 => Type::Float,
            9 => Type::Bool,
            10 => Type::Char,
            11 => Type::String,
            12 => Type::Number,
            13 => Type::Any,
            14 => match self.some_type() {
                inner if inner.is_exact() => Type::Optional(Box::new(inner)),
                other => other,
            },
            15..=18 => self.some_type().array(),
            _ if self.structs.is_empty() => Type::Int.array(),
            _ => Type::Struct(self.rng.usize(..self.structs.len())),
        }
    }

    /// A type, most often that of a variable in sight, so that values are used as well as made.
    pub fn useful_type(&mut self) -> Type {
        let recent = self.variables.len().min(10);
        if recent == 0 || self.chance(35) {
            return self.some_type();
        }
        self.variables[self.variables.len() - 1 - self.rng.usize(..recent)].ty.clone()
    }

    pub fn holds_any(&self, ty: &Type) -> bool {
        match ty {
            Type::Any => true,
            Type::Array(inner) | Type::Optional(inner) => self.holds_any(inner),
            Type::Struct(index) => self.structs.get(*index).is_some_and(|it| it.holds_any),
            _ => false,
        }
    }

    pub fn type_name(&self, ty: &Type) -> &str {
        match ty {
            Type::Int => "Int64",
            Type::Float => "Float64",
            Type::Bool => "Bool",
            Type::Char => "Char",
            Type::String => "String",
            Type::Array(_) if self.is_petit() => "Array",
            Type::Struct(index) => &self.structs[*index].name,
            _ => "Any",
        }
    }

    /// `::Type`, or as often nothing.
    pub fn annotation(&mut self, ty: &Type) -> String {
        if self.chance(50) { format!("::{}", self.type_name(ty)) } else { String::new() }
    }
}
