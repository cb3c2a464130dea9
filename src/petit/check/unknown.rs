//! Explains a name that means nothing where it is used: misspelt, out of scope, or in a package.

use super::environment::{Binding, NamespaceId};
use super::names::builtin_type;
use super::typed::Builtin;
use super::types::BUILTIN_TYPES;
use super::{Checker, habits};
use crate::diagnostics::Diagnostic;
use crate::diagnostics::suggest::did_you_mean;
use crate::petit::stdlib;
use crate::petit::syntax::ast::{self, Path};
use crate::petit::syntax::token::KEYWORDS;

/// What a name is used as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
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

impl Checker<'_> {
    pub(super) fn plays(&self, role: Role, namespace: NamespaceId, name: &str) -> bool {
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

    /// In `x::Int64 = 1`, `x` is not meant as a package.
    pub(super) fn unknown_package(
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

    /// Reports a name that has no meaning in this role, the first time it is met.
    pub(super) fn unknown_name<T>(
        &mut self,
        role: Role,
        namespace: NamespaceId,
        span: ast::Name,
    ) -> Option<T> {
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
