//! The facts for literals, and for the types that the compiler relies on.

use crate::facts::{Constant, Fact, ShapeData};
use crate::generic::{Literal, Span};
use crate::scopes::Module;
use crate::types::{Type, TypeList};
use crate::{Name, Specialiser};

impl Specialiser<'_> {
    pub fn literal_fact(&mut self, literal: &Literal, module: Module) -> Fact {
        let (type_name, bits) = match *literal {
            Literal::Nothing => return Fact::NOTHING,
            Literal::Module => return self.facts.single(&mut self.types, ShapeData::Module(module)),
            Literal::Symbol(name) => return self.symbol_fact(name),
            Literal::String(ref bytes) => {
                let string = self.common_fact("String");
                return self.facts.with_constant(string, Constant::String(bytes.clone()));
            }
            Literal::Bool(value) => return self.bool_constant(value),
            Literal::Int(value) => ("Int64", value as u64),
            Literal::Unsigned { bits: 8, value } => ("UInt8", value),
            Literal::Unsigned { bits: 16, value } => ("UInt16", value),
            Literal::Unsigned { bits: 32, value } => ("UInt32", value),
            Literal::Unsigned { value, .. } => ("UInt64", value),
            Literal::Float(value) => ("Float64", value.to_bits()),
            Literal::Float32(value) => ("Float32", value.to_bits().into()),
            Literal::Char(bytes) => ("Char", u64::from(bytes)),
        };
        let general = self.common_fact(type_name);
        self.facts.with_constant(general, Constant::Bits(bits))
    }

    /// The fact for any value of one of the library's concrete types.
    pub fn common_fact(&mut self, name: &'static str) -> Fact {
        if let Some(&known) = self.planner.common_types.get(name) {
            return known;
        }
        let ty = self.library_type(name);
        let fact = self.instance_fact(ty);
        self.planner.common_types.insert(name, fact);
        fact
    }

    pub fn bool_fact(&mut self) -> Fact {
        if self.planner.bool == Fact::NEVER {
            self.planner.bool = self.common_fact("Bool");
        }
        self.planner.bool
    }

    pub fn bool_constant(&mut self, value: bool) -> Fact {
        let general = self.bool_fact();
        self.facts.with_constant(general, Constant::Bits(value.into()))
    }

    pub fn int_fact(&mut self) -> Fact {
        self.instance_fact(self.types.core.int)
    }

    pub fn int_constant(&mut self, value: i64) -> Fact {
        let general = self.int_fact();
        self.facts.with_constant(general, Constant::Bits(value as u64))
    }

    pub fn symbol_fact(&mut self, name: Name) -> Fact {
        let general = self.instance_fact(Type::SYMBOL);
        self.facts.with_constant(general, Constant::Symbol(name))
    }

    pub fn string_fact(&mut self, text: &[u8]) -> Fact {
        self.literal_fact(&Literal::String(text.into()), Module::BASE)
    }

    pub fn bytes_fact(&mut self) -> Fact {
        let byte = self.common_fact("UInt8");
        let byte = self.facts.type_of(&mut self.types, byte);
        let buffer = self.types.named(self.types.core.buffer, TypeList::from_slice(&[byte]));
        self.instance_fact(buffer)
    }

    pub fn instance_fact(&mut self, ty: Type) -> Fact {
        self.facts.single(&mut self.types, ShapeData::Instance(ty))
    }

    pub fn type_fact(&mut self, ty: Type) -> Fact {
        self.facts.single(&mut self.types, ShapeData::Type(ty))
    }

    /// The union of what `typeof` may say.
    pub fn visible_type(&mut self, fact: Fact) -> Type {
        let shapes = self.facts.shape_list(fact);
        let members: TypeList =
            shapes.iter().map(|&shape| self.types.erase_singletons(self.facts.shape_type(shape))).collect();
        self.types.union(&members)
    }

    pub fn is_var_tuple(&self, fact: Fact) -> bool {
        self.facts.as_instance(fact).is_some_and(|ty| self.types.is_var_tuple(ty))
    }

    /// A function or a type that the compiler or the front end relies on the library to define.
    pub fn library_value(&mut self, name: Name) -> Fact {
        self.known_value(Module::BASE, name).unwrap_or_else(|| {
            self.refuse(Span::default(), format!("pjuliac does not support `{name}`"));
            Fact::NEVER
        })
    }
}
