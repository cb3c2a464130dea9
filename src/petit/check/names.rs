//! Resolves the names of variables, functions, types and packages.

use super::Checker;
use super::environment::NamespaceId;
use super::typed::{Builtin, FunctionId, Place, Type};
use super::types::BUILTIN_TYPES;
use super::unknown::Role;
use crate::diagnostics::Diagnostic;
use crate::petit::syntax::ast::{self, Path};

pub enum Callee {
    Function(FunctionId),
    Builtin(Builtin),
}

pub fn builtin_type(name: &str) -> Option<Type> {
    BUILTIN_TYPES.iter().find(|(known, _)| *known == name).map(|&(_, ty)| ty)
}

impl Checker<'_> {
    /// The namespace that the packages of `path` lead to.
    pub(super) fn namespace_of(&mut self, path: &Path) -> Option<NamespaceId> {
        path.packages.iter().try_fold(self.namespace, |namespace, &name| {
            let package = self.environment.binding(namespace, self.text(name)).package;
            package.or_else(|| self.unknown_package(namespace, name, path))
        })
    }

    pub(super) fn find_variable(&self, namespace: NamespaceId, path: &Path) -> Option<Place> {
        let name = self.text(path.name);
        match self.scopes.visible.get(name) {
            Some(&local) if path.packages.is_empty() => Some(Place::Local(local)),
            _ => self.environment.binding(namespace, name).variable().map(Place::Global),
        }
    }

    pub(super) fn variable(&mut self, path: &Path) -> Option<Place> {
        let (namespace, name) = (self.namespace_of(path)?, self.text(path.name));
        let found = self.find_variable(namespace, path);
        if found.is_none() && self.may_be_defined_later(path) && !self.plays(Role::Function, namespace, name)
        {
            return Some(Place::Global(self.environment.global(namespace, name, path.name)));
        }
        found.or_else(|| self.unknown_name(Role::Variable, namespace, path.name))
    }

    /// `break` could name a global, but surely does not.
    fn may_be_defined_later(&self, path: &Path) -> bool {
        self.binds_late() && path.packages.is_empty() && !matches!(self.text(path.name), "break" | "continue")
    }

    pub(super) fn callee(&mut self, path: &Path) -> Option<Callee> {
        let (namespace, name) = (self.namespace_of(path)?, self.text(path.name));
        let function = self.environment.binding(namespace, name).defined_function(self.program());
        let variable = match self.find_variable(namespace, path) {
            Some(Place::Local(local)) => Some(self.program().locals[local].span),
            // With a function of the same name, the clash is already reported.
            Some(Place::Global(global)) if function.is_none() => Some(self.program().globals[global].span),
            _ => None,
        };
        if let Some(definition) = variable {
            let hides = function.is_some() || Builtin::named(name).is_some();
            let hint = match hides {
                true => "it hides the function of that name: rename the variable".to_owned(),
                false => format!(
                    "functions are not values; to index write `{name}[i]`, to multiply `{name} * (...)`"
                ),
            };
            let error =
                Diagnostic::error(path.span(), format!("`{name}` is a variable, and cannot be called"));
            self.refuse(|_| error.label(definition, "it is made a variable here").hint(hint));
            return None;
        }
        match (function, Builtin::named(name).filter(|_| path.packages.is_empty())) {
            (Some(function), _) => Some(Callee::Function(function)),
            (None, Some(builtin)) => Some(Callee::Builtin(builtin)),
            _ if self.may_be_defined_later(path) => {
                Some(Callee::Function(self.environment.function(namespace, name)))
            }
            _ => self.unknown_name(Role::Function, namespace, path.name),
        }
    }

    /// The type that an annotation names; Any if there is none, or if it is refused.
    pub(super) fn annotation(&mut self, annotation: Option<&Path>) -> Type {
        annotation.and_then(|path| self.named_type(path)).unwrap_or(Type::Any)
    }

    fn named_type(&mut self, path: &Path) -> Option<Type> {
        let (namespace, name) = (self.namespace_of(path)?, self.text(path.name));
        let declared = self.environment.binding(namespace, name).structure.map(Type::Struct);
        let builtin =
            builtin_type(name).filter(|_| path.packages.is_empty() && !self.hidden_types.contains(&name));
        declared.or(builtin).or_else(|| self.unknown_name(Role::Type, namespace, path.name))
    }

    /// Notes that the file's own function or variable `name` hides any built-in type of that name.
    pub(super) fn hide_type(&mut self, name: ast::Name) {
        let name = self.text(name);
        if builtin_type(name).is_some() && !self.hidden_types.contains(&name) {
            self.hidden_types.push(name);
        }
    }
}
