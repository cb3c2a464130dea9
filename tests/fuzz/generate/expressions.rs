//! Expressions of a wanted type.

use super::types::Type;
use super::{Generator, grammar};

/// The most work that one call may add to its caller.
const CALL_WORK: usize = 30_000;

impl Generator {
    pub fn expression(&mut self, ty: &Type) -> String {
        if self.rng.usize(..5)
            < self.expression_depth + usize::from(self.is_quiet) + usize::from(self.chance(60))
        {
            return self.atom(ty);
        }
        self.expression_depth += 1;
        let text = self.compound(ty).unwrap_or_else(|| self.atom(ty));
        self.expression_depth -= 1;
        text
    }

    fn compound(&mut self, ty: &Type) -> Option<String> {
        let own = match ty {
            Type::Int => grammar::INT,
            Type::Float => grammar::FLOAT,
            Type::Bool => grammar::BOOL,
            Type::Char => grammar::CHAR,
            Type::String => grammar::STRING,
            Type::Number => grammar::NUMBER,
            Type::Array(_) | Type::Struct(_) if self.chance(40) => {
                return Some(self.construction(ty, Self::expression));
            }
            Type::Any | Type::Optional(_) if self.chance(55) => {
                let member = self.member_of(ty);
                return Some(self.expression(&member));
            }
            Type::Array(_) => grammar::ARRAY,
            Type::Any | Type::Optional(_) => grammar::MAYBE_NOTHING,
            Type::Struct(_) => &[],
        };
        self.apply(&[own, grammar::OF_ANY_TYPE], ty)
    }

    pub fn atom(&mut self, ty: &Type) -> String {
        let is_scalar = matches!(ty, Type::Int | Type::Float | Type::Char);
        let variable =
            if self.chance(if is_scalar { 72 } else { 88 }) { self.variable(ty, false) } else { None };
        variable.unwrap_or_else(|| self.literal(ty))
    }

    /// One of the types that an inexact type covers.
    pub fn member_of(&mut self, ty: &Type) -> Type {
        match ty {
            Type::Number => self.pick(&[Type::Int, Type::Float]),
            Type::Any => Some(self.useful_type()).filter(|ty| !self.holds_any(ty)).unwrap_or(Type::Int),
            _ => ty.inner(),
        }
    }

    /// A variable in sight, more often a recent one.
    pub fn variable(&mut self, ty: &Type, to_assign: bool) -> Option<String> {
        let fitting: Vec<_> = (self.variables.iter().rev())
            .filter(|it| it.ty == *ty && (!to_assign || it.is_assignable && it.is_global != self.is_local))
            .collect();
        let reach = if self.rng.bool() { fitting.len().min(3) } else { fitting.len() };
        self.rng.choice(&fitting[..reach]).map(|it| it.name.clone())
    }

    /// A new array or struct, whose parts come from `part`.
    pub fn construction(&mut self, ty: &Type, part: fn(&mut Self, &Type) -> String) -> String {
        if let Type::Struct(index) = *ty {
            let fields = self.structs[index].fields.clone();
            let arguments: Vec<_> = fields.iter().map(|(_, ty)| part(self, ty)).collect();
            return format!("{}({})", self.structs[index].name, arguments.join(", "));
        }
        let element = ty.inner();
        let is_flat = !matches!(element, Type::Array(_) | Type::Struct(_));
        let length = if is_flat { self.pick(&[4, 4, 5, 7, 8, 9, 16, 19]) } else { 4 };
        self.work += length * self.repeats;
        if self.is_petit() && matches!(element, Type::Int | Type::Float | Type::Bool) && self.chance(15) {
            return format!(
                "[{}]",
                (0..length).map(|_| self.literal(&element)).collect::<Vec<_>>().join(", ")
            );
        }
        if self.is_petit() && length < 9 && self.chance(if is_flat { 70 } else { 30 }) {
            let mut elements: Vec<_> = (0..length).map(|_| part(self, &element)).collect();
            if element == Type::Any {
                elements.extend(["nothing".to_owned(), "0".to_owned()]);
            }
            return format!("[{}]", elements.join(", "));
        }
        let value = if element == Type::Any { "nothing".to_owned() } else { part(self, &element) };
        let opaque = self.pick(&["", "", " + nought"]);
        format!("newarray({length}{opaque}, {value})")
    }

    pub fn call(&mut self, result: &Type) -> Option<String> {
        let fitting = (0..self.functions.len()).filter(|&index| self.functions[index].result == *result);
        let index = self.rng.choice(fitting.collect::<Vec<_>>())?;
        (self.functions[index].work * self.repeats <= CALL_WORK).then(|| self.call_of(index))
    }

    pub fn call_of(&mut self, index: usize) -> String {
        let function = self.functions[index].clone();
        self.work += function.work * self.repeats;
        let mut arguments = Vec::new();
        if let Some(most) = function.depth {
            let chosen = format!("({{one {most} {most} {most} 2 1 0}} + {{one nought 0}})");
            let template = if self.chance(25) { format!("({{I}} % {most})") } else { chosen };
            arguments.push(self.write(&template, &Type::Int));
        }
        let argument = if function.parameters.len() > 5 { Self::atom } else { Self::expression };
        arguments.extend(function.parameters.iter().map(|ty| argument(self, ty)));
        format!("{}({})", function.name, arguments.join(", "))
    }

    pub fn field(&mut self, ty: &Type, to_assign: bool) -> Option<String> {
        let mut fitting = Vec::new();
        for (index, owner) in self.structs.iter().enumerate().filter(|(_, it)| it.is_mutable || !to_assign) {
            fitting.extend(
                owner.fields.iter().filter(|field| field.1 == *ty).map(|field| (index, field.0.clone())),
            );
        }
        let (owner, field) = self.rng.choice(fitting)?;
        let owner = Type::Struct(owner);
        let object = if to_assign && self.chance(70) {
            self.variable(&owner, false)?
        } else {
            self.expression(&owner)
        };
        Some(format!("{object}.{field}"))
    }

    pub fn element(&mut self, ty: &Type) -> Option<String> {
        let array = ty.array();
        if array.inner() != *ty || (array == Type::String && !self.is_petit()) {
            return None;
        }
        if self.chance(25) {
            let array = self.field(&array, false).or_else(|| self.element_of_variable(&array))?;
            return Some(format!("{array}[{}]", self.apply(&[grammar::INDEX], ty)?));
        }
        self.element_of_variable(ty)
    }

    fn element_of_variable(&mut self, ty: &Type) -> Option<String> {
        let array = self.variable(&ty.array(), false)?;
        // An atom cannot assign the array while its index is being worked out.
        let index = if self.chance(40) {
            format!("{} % array_length({array})", self.atom(&Type::Int))
        } else {
            self.apply(&[grammar::INDEX], ty)?
        };
        Some(format!("{array}[{index}]"))
    }

    /// A field or an element that can be assigned.
    pub fn place(&mut self, ty: &Type) -> Option<String> {
        if self.rng.bool() { self.field(ty, true) } else { self.element(ty) }
    }
}
