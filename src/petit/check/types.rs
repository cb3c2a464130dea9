//! The relations between static types, and their names.

use super::typed::{MethodId, Program, Type};

/// The types that an annotation can name without declaring them.
pub const BUILTIN_TYPES: [(&str, Type); 10] = [
    ("Any", Type::Any),
    ("Nothing", Type::Nothing),
    ("Int64", Type::Int64),
    ("Float64", Type::Float64),
    ("Bool", Type::Bool),
    ("Char", Type::Char),
    ("String", Type::String),
    ("Array", Type::Array),
    ("Int", Type::Int64),
    ("Char64", Type::Char),
];

impl Type {
    /// Whether every value of this type is one of `other`: the order of specificity in dispatch.
    pub fn is_subtype_of(self, other: Type) -> bool {
        use Type::*;
        self == other || matches!((self, other), (_, Any) | (String, Array) | (Int64 | Float64, Number))
    }

    /// Whether one value could have both types.
    pub fn is_compatible_with(self, other: Type) -> bool {
        self.is_subtype_of(other) || other.is_subtype_of(self)
    }

    /// Whether it may be stored in a field, or returned, as `declared`.
    pub fn fits(self, declared: Type) -> bool {
        self.is_compatible_with(declared) || (self, declared) == (Type::Int64, Type::Float64)
    }

    /// Whether it tells dispatch all there is to know about a value.
    pub fn is_exact(self) -> bool {
        !matches!(self, Type::Any | Type::Number | Type::Array)
    }

    /// The type of `+` on these two.
    pub fn arithmetic(self, other: Type) -> Type {
        match (self, other) {
            (Type::Float64, _) | (_, Type::Float64) => Type::Float64,
            (Type::Int64, Type::Int64) => Type::Int64,
            _ => Type::Number,
        }
    }

    /// The type that all of `types` have, or else Any.
    pub fn common(mut types: impl Iterator<Item = Type>) -> Type {
        types.next().filter(|&first| types.all(|other| other == first)).unwrap_or(Type::Any)
    }

    /// Its name as the main file would write it.
    pub fn name(self, program: &Program) -> &str {
        match self {
            Type::Struct(id) => &program.structs[id].qualified_name,
            _ => BUILTIN_TYPES.iter().find(|(_, ty)| *ty == self).map_or("number", |(name, _)| name),
        }
    }
}

impl Program {
    /// A hint if one of `others` is the same struct as `wanted`, but of another instance of its package.
    pub fn instance_hint(&self, wanted: Type, mut others: impl Iterator<Item = Type>) -> Option<String> {
        let origin = |ty: Type| {
            let (packages, name) = ty.name(self).rsplit_once("::")?;
            Some((packages.rsplit("::").next()?, name))
        };
        let wanted_origin = origin(wanted)?;
        let other = others
            .find(|&other| other.name(self) != wanted.name(self) && origin(other) == Some(wanted_origin))?;
        let (packages, _) = wanted.name(self).rsplit_once("::")?;
        Some(format!(
            "`{}` is not `{}`, since each `include` makes its own instance of a package: make the value with `{packages}::`",
            other.name(self),
            wanted.name(self)
        ))
    }

    /// `f(::Int64, ::Any)`.
    pub fn describe_call(&self, name: &str, types: &[Type]) -> String {
        let types: Vec<String> = types.iter().map(|ty| format!("::{}", ty.name(self))).collect();
        format!("{name}({})", types.join(", "))
    }

    /// `f(n::Int64, x)::Bool`, as it is declared.
    pub fn describe_method(&self, id: MethodId) -> String {
        use super::typed::MethodBody;
        let method = &self.methods[id];
        let annotation =
            |ty: Type| if ty == Type::Any { String::new() } else { format!("::{}", ty.name(self)) };
        let (parameters, result): (Vec<String>, _) = match &method.body {
            MethodBody::Constructor(built) => {
                let fields = self.structs[*built].fields.iter();
                (fields.map(|field| field.name.clone() + &annotation(field.ty)).collect(), Type::Any)
            }
            MethodBody::Code { parameters, .. } => {
                let locals = parameters.iter().map(|&parameter| &self.locals[parameter]);
                (locals.map(|local| local.name.clone() + &annotation(local.ty)).collect(), method.result)
            }
        };
        format!(
            "{}({}){}",
            self.functions[method.function].qualified_name,
            parameters.join(", "),
            annotation(result)
        )
    }
}
