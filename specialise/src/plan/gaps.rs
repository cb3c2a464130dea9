//! Tells a call that Julia has a method for, and the library lacks, from one that is an error in Julia too.

use crate::facts::{Fact, FactList, ShapeData};
use crate::types::{DeclKind, TypeList};
use crate::{Name, Specialiser};

impl Specialiser<'_> {
    /// Whether Julia may have a method for some of the values. `call` is the callee, then its arguments.
    pub(super) fn julia_may_accept(&mut self, call: &[Fact]) -> bool {
        let (ty, is_constructor) = match self.facts.only_data(call[0]) {
            Some(&ShapeData::Instance(ty)) => (ty, false),
            Some(&ShapeData::Type(ty)) => (ty, true),
            _ => return false,
        };
        let decl = self.types.decl_of(ty).map(|decl| &self.types.decls[decl]).filter(|decl| decl.in_library);
        if !is_constructor {
            let function = decl.filter(|decl| matches!(decl.kind, DeclKind::Function)).map(|decl| decl.name);
            return function.is_some_and(|name| self.is_listed(name, call));
        }
        let own = decl.map(|decl| Name::new(&format!("(::{})", decl.name)));
        let call: FactList = call[..1].iter().chain(call).copied().collect();
        own.into_iter().chain([Name::new("(::Type)")]).any(|name| self.is_listed(name, &call))
    }

    fn is_listed(&mut self, name: Name, call: &[Fact]) -> bool {
        let is_exact = call.iter().all(|&arg| self.facts.cases(arg) == 1);
        let types: TypeList = call.iter().map(|&arg| self.facts.type_of(&mut self.types, arg)).collect();
        let call_type = self.types.tuple(types);
        self.julia_methods(name).into_iter().any(|method| {
            let Some(signature) = self.signature_if_loaded(method, call.len()) else { return false };
            self.may_accept(&signature, call)
                && (!is_exact || self.types.solve(call_type, signature.tuple, &signature.variables).is_some())
        })
    }
}
