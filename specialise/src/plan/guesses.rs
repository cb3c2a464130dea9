//! Guesses the types of an operator's operands in the [open world](crate::open), so that arithmetic on
//! values that may be anything seldom needs a late call. A wrong guess costs one test.

use crate::Specialiser;
use crate::facts::Fact;
use crate::types::Type;

const OPERATORS: &[&str] =
    &["+", "-", "*", "/", "div", "rem", "mod", "==", "!=", "<", "<=", ">", ">=", "isless"];

impl Specialiser<'_> {
    /// The likely facts of the argument at `index` of a call, which may be anything. `args` starts with the callee.
    pub(super) fn guesses(&mut self, args: &[Fact], index: usize) -> Vec<Fact> {
        let (&[callee, _, _], 1 | 2) = (args, index) else { return Vec::new() };
        let Some(decl) = self.facts.as_instance(callee).and_then(|ty| self.types.decl_of(ty)) else {
            return Vec::new();
        };
        let function = &self.types.decls[decl];
        if !function.in_library || !OPERATORS.contains(&function.name.as_str()) {
            return Vec::new();
        }
        let float = self.library_type("Float64");
        let numbers = vec![self.int_fact(), self.instance_fact(float)];
        let other = self.facts.generalise(&mut self.types, args[3 - index]);
        if other == Fact::ANY || numbers.contains(&other) {
            return numbers;
        }
        match self.facts.as_instance(other) {
            Some(ty) if ty == Type::SYMBOL || self.primitive(ty).is_some() => vec![other],
            _ => Vec::new(),
        }
    }
}
