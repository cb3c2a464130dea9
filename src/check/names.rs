//! Resolves the names of variables, functions, types and packages, and explains those it cannot.

use super::Checker;
use super::environment::{Binding, NamespaceId};
use super::habits;
use super::typed::{Builtin, FunctionId, Place, Type};
use super::types::BUILTIN_TYPES;
use crate::diagnostics::Diagnostic;
use crate::diagnostics::suggest::did_you_mean;
use crate::stdlib;
use crate::syntax::ast::{self, Path};
use crate::syntax::token::KEYWORDS;

pub enum Callee {
    Function(FunctionId),
    Builtin(Builtin),
}

/// What a name is used as.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Variable,
    Function,
    Type,
    Package,
}

impl Role {
    fn noun(self) -> &'static str {
        match self {
            Self::Variable => "variable",
            Self::Function => "function",
            Self::Type => "type",
            Self::Package => "package",
        }
    }
}

fn builtin_type(name: &str) -> Option<Type> {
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

    /// In `x::Int64 = 1`, `x` is not meant as a package.
    fn unknown_package(
        &mut self,
        namespace: NamespaceId,
        name: ast::Name,
        path: &Path,
    ) -> Option<NamespaceId> {
        if builtin_type(self.text(path.name)).is_none() {
            return self.unknown_name(Role::Package, namespace, name);
        }
        self.unknown.insert(self.text(name));
        let error =
            Diagnostic::error(path.span(), "only parameters, fields and results take a type annotation");
        self.refuse(|checker| error.hint(format!("remove `::{}`", checker.text(path.name))));
        None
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

    fn plays(&self, role: Role, namespace: NamespaceId, name: &str) -> bool {
        self.binding_plays(role, self.environment.binding(namespace, name))
    }

    fn binding_plays(&self, role: Role, binding: Binding) -> bool {
        match role {
            Role::Variable => binding.is_assigned,
            Role::Function => binding.defined_function(self.program()).is_some(),
            Role::Type => binding.structure.is_some(),
            Role::Package => binding.package.is_some(),
        }
    }

    /// Reports a name that has no meaning in this role, the first time it is met.
    fn unknown_name<T>(&mut self, role: Role, namespace: NamespaceId, span: ast::Name) -> Option<T> {
        let name = self.text(span);
        if self.unknown.insert(name) {
            self.refuse(|checker| {
                let is_own = namespace == checker.namespace;
                let message = match checker.environment.namespaces[namespace].prefix.strip_suffix("::") {
                    Some(package) if !is_own => {
                        format!("the package `{package}` has no {} `{name}`", role.noun())
                    }
                    _ => format!("there is no {} named `{name}`", role.noun()),
                };
                let error =
                    Diagnostic::error(span, message).maybe_hint(checker.similar_name(role, namespace, name));
                if is_own { checker.explain_own(error, role, name) } else { error }
            });
        }
        None
    }

    fn similar_name(&self, role: Role, namespace: NamespaceId, name: &str) -> Option<String> {
        let names = self.environment.namespaces[namespace].names.iter();
        let mut known: Vec<&str> = names
            .filter(|(_, binding)| self.binding_plays(role, **binding))
            .map(|(name, _)| name.as_str())
            .collect();
        match role {
            _ if namespace != self.namespace => {}
            Role::Variable => {
                known.extend(self.scopes.visible.keys().copied().chain(KEYWORDS).chain(["nothing"]))
            }
            Role::Function => known.extend(Builtin::ALL.iter().map(|builtin| builtin.name())),
            Role::Type => known.extend(BUILTIN_TYPES.map(|(name, _)| name)),
            Role::Package => {}
        }
        did_you_mean(name, known)
    }

    /// Adds a surer explanation than a similar name, if there is one, for an unqualified name.
    fn explain_own(&self, error: Diagnostic, role: Role, name: &str) -> Diagnostic {
        let own = self.namespace;
        let packages = self.environment.namespaces[own].names.iter();
        let provides =
            |binding: &Binding| binding.package.is_some_and(|package| self.plays(role, package, name));
        if let Some(package) =
            packages.filter(|(_, binding)| provides(binding)).map(|(package, _)| package).min()
        {
            return error.hint(format!("it is in a package: write `{package}::{name}`"));
        }
        let is_function = self.plays(Role::Function, own, name) || Builtin::named(name).is_some();
        let is_variable = self.scopes.visible.contains_key(name) || self.plays(Role::Variable, own, name);
        match role {
            Role::Variable if self.plays(Role::Package, own, name) => {
                error.hint(format!("it is a package, whose members are written `{name}::member`"))
            }
            Role::Variable if let Some(assignment) = self.assignment_elsewhere(name, error.span) => error
                .label(assignment, "this one is local to its own function or loop")
                .hint("to use it outside that body, assign it beforehand in the scope around"),
            Role::Variable if is_function => {
                error.hint(format!("functions are not values: call it, `{name}(...)`"))
            }
            Role::Variable => error.maybe_hint(habits::variable(name)),
            Role::Function => error.maybe_hint(habits::function(name)),
            Role::Type if self.hidden_types.contains(&name) => {
                error.hint("a function or variable of this file hides the built-in type: rename it")
            }
            Role::Type if let Some(later) = self.struct_named(name) => error
                .label(later, "it is defined only here")
                .hint("move the struct up, or leave the annotation out"),
            Role::Type => error.maybe_hint(habits::type_name(name)),
            Role::Package if is_variable => {
                error.hint("only parameters, fields and results take a type annotation")
            }
            Role::Package if error.hint.is_none() || stdlib::source(&format!("{name}.jl")).is_some() => {
                error.hint(format!("add `include(\"{name}.jl\")` at the top of the file"))
            }
            Role::Package => error,
        }
    }

    /// The assignment of `name` in this file that is nearest to `usage`.
    fn assignment_elsewhere(&self, name: &str, usage: ast::Name) -> Option<ast::Name> {
        let targets = self.file.exprs.values().filter_map(|expr| match expr.kind {
            ast::ExprKind::Assign(target, ..) => Some(self.file.exprs[target].span),
            ast::ExprKind::For { variable, .. } => Some(variable),
            _ => None,
        });
        targets
            .filter(|&target| self.text(target) == name)
            .min_by_key(|target| target.start.abs_diff(usage.start))
    }

    fn struct_named(&self, name: &str) -> Option<ast::Name> {
        self.file.items.iter().find_map(|item| match item {
            ast::Item::Struct(declaration) if self.text(declaration.name) == name => Some(declaration.name),
            _ => None,
        })
    }
}
