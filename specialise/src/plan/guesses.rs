//! Guesses the type of an argument that may be anything, in the [open world](crate::open), so that arithmetic
//! and the program's own dispatch seldom need a late call. A wrong guess costs one test.

use crate::Specialiser;
use crate::facts::Fact;
use crate::types::Type;

const OPERATORS: &[&str] =
    &["+", "-", "*", "/", "div", "rem", "mod", "==", "!=", "<", "<=", ">", ">=", "isless"];
/// What an abstract type most often stands for.
const COMMON_TYPES: &[&str] = &["Int64", "Float64", "String"];
/// Each guess compiles a method that may never run.
const MOST_GUESSES: usize = 16;

impl Specialiser<'_> {
    /// The likely facts of the argument at `index` of a call, which may be anything. `args` starts with the callee.
    pub(super) fn guesses(&mut self, args: &[Fact], index: usize) -> Vec<Fact> {
        let Some(decl) = self.facts.as_instance(args[0]).and_then(|ty| self.types.decl_of(ty)) else {
            return Vec::new();
        };
        let function = &self.types.decls[decl];
        match (args, index) {
            _ if !function.in_library => self.guesses_from_methods(args, index),
            ([_, _, _], 1 | 2) if OPERATORS.contains(&function.name.as_str()) => {
                self.guesses_from_operand(args[3 - index])
            }
            _ => Vec::new(),
        }
    }

    fn guesses_from_operand(&mut self, other: Fact) -> Vec<Fact> {
        let float = self.library_type("Float64");
        let numbers = vec![self.int_fact(), self.instance_fact(float)];
        let other = self.facts.generalise(&mut self.types, other);
        if other == Fact::ANY || numbers.contains(&other) {
            return numbers;
        }
        match self.facts.as_instance(other) {
            Some(ty) if ty == Type::SYMBOL || self.primitive(ty).is_some() => vec![other],
            _ => Vec::new(),
        }
    }

    /// The types that the callee's methods name. With several unknown arguments the guesses would multiply.
    fn guesses_from_methods(&mut self, args: &[Fact], index: usize) -> Vec<Fact> {
        if args.iter().filter(|&&arg| self.facts.has_any(arg)).count() > 1 {
            return Vec::new();
        }
        let mut guesses = Vec::new();
        for method in self.methods_of(args[0], None) {
            let signature = self.signature(method);
            if !self.may_accept(&signature, args) {
                continue;
            }
            for member in self.types.members(signature.bound(index)) {
                for likely in self.likely_instances(member) {
                    if !guesses.contains(&likely) {
                        guesses.push(likely);
                    }
                }
            }
        }
        if guesses.len() <= MOST_GUESSES { guesses } else { Vec::new() }
    }

    fn likely_instances(&mut self, ty: Type) -> Vec<Fact> {
        if ty == Type::ANY {
            return Vec::new();
        }
        if let Some(exact) = self.exact_members(ty) {
            return vec![exact];
        }
        let vector = self.library_type("Vector");
        let mut common: Vec<Type> = COMMON_TYPES.iter().map(|name| self.library_type(name)).collect();
        common.extend(self.types.apply(vector, &[Type::ANY]));
        common.retain(|&candidate| self.types.is_subtype(candidate, ty));
        common.into_iter().map(|candidate| self.instance_fact(candidate)).collect()
    }
}
