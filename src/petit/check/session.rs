//! The checker as the REPL uses it: one program that grows by an entry at a time.

use std::path::Path;

use super::environment::{Binding, Environment, NamespaceId};
use super::typed::{Builtin, ExprId, FunctionId, GlobalId, Program, StructId};
use super::types::BUILTIN_TYPES;
use super::{Rules, check_into};
use crate::diagnostics::Diagnostic;
use crate::petit::packages::{self, Main};
use crate::petit::syntax::{self, ast, token::KEYWORDS};
use crate::source::{SourceMap, Span};

/// An accepted entry. The arenas of the program have grown by what it defines.
#[derive(Debug)]
pub struct Entry {
    /// What to run, in order: the top-level code of new packages, then the entry's own.
    pub statements: Vec<ExprId>,

    pub warnings: Vec<Diagnostic>,
    /// Whether the last statement is the entry's last item, and so gives it a value.
    pub has_value: bool,
    /// Whether it ends with `;`, which asks that the value not be shown.
    pub silent: bool,
}

/// What a name stands for.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Definitions {
    pub global: Option<GlobalId>,
    pub function: Option<FunctionId>,
    pub structure: Option<StructId>,
    pub builtin: Option<Builtin>,
    pub is_package: bool,
}

pub struct Session {
    pub sources: SourceMap,
    environment: Environment,
    namespace: NamespaceId,
    ans: GlobalId,
    entries: usize,
}

impl Default for Session {
    fn default() -> Self {
        Self::new()
    }
}

impl Session {
    pub fn new() -> Self {
        let mut sources = SourceMap::default();
        let start = sources.add("REPL", "").start;
        let mut environment = Environment::default();
        let namespace = environment.new_namespace(String::new());
        let ans = environment.global(namespace, "ans", Span::new(start, start));
        environment.binding_mut(namespace, "ans").is_assigned = true;
        Self { sources, environment, namespace, ans, entries: 0 }
    }

    pub fn program(&self) -> &Program {
        &self.environment.program
    }

    /// The global in which the REPL keeps the last value.
    pub fn ans(&self) -> GlobalId {
        self.ans
    }

    /// Checks text typed at the prompt. If it is refused, the program stays as it was.
    pub fn entry(&mut self, text: &str) -> Result<Entry, Vec<Diagnostic>> {
        self.entries += 1;
        let silent = syntax::ends_with_semicolon(self.sources.add(&format!("REPL[{}]", self.entries), text));
        Ok(Entry { silent, ..self.add(Main::Entry, Rules::Prompt)? })
    }

    /// Checks a file under the rules for files, keeping its definitions.
    pub fn run_file(&mut self, path: &Path) -> Result<Entry, Vec<Diagnostic>> {
        packages::read_source(&mut self.sources, path).map_err(|error| vec![*error])?;
        self.add(Main::File(path), Rules::File)
    }

    fn add(&mut self, main: Main, rules: Rules) -> Result<Entry, Vec<Diagnostic>> {
        let units = packages::load(&mut self.sources, main)?;
        let environment = &mut self.environment;
        environment.commit();
        let checked = check_into(environment, self.namespace, &units, &self.sources, rules);
        let warnings = checked.inspect_err(|_| environment.roll_back())?;

        Ok(Entry {
            statements: environment.program.statements[environment.mark.statements..].to_vec(),
            warnings,
            has_value: matches!(units.units[units.main].syntax.items.last(), Some(ast::Item::Statement(_))),
            silent: false,
        })
    }

    /// Splits `a::b::name` into the namespace of `a::b` and `name`.
    fn resolve<'p>(&self, path: &'p str) -> Option<(NamespaceId, &'p str)> {
        let Some((packages, name)) = path.rsplit_once("::") else { return Some((self.namespace, path)) };
        let enter = |namespace, package| self.environment.binding(namespace, package).package;
        Some((packages.split("::").try_fold(self.namespace, enter)?, name))
    }

    /// What a name, which may be qualified, stands for now.
    pub fn lookup(&self, path: &str) -> Definitions {
        let binding = self.resolve(path).map(|(namespace, name)| self.environment.binding(namespace, name));
        let own = self.definitions(binding.unwrap_or_default());
        let is_hidden = own.global.is_some() || own.function.is_some();
        Definitions { builtin: Builtin::named(path).filter(|_| !is_hidden), ..own }
    }

    fn definitions(&self, binding: Binding) -> Definitions {
        Definitions {
            global: binding.variable(),
            function: binding.defined_function(self.program()),
            structure: binding.structure,
            builtin: None,
            is_package: binding.package.is_some(),
        }
    }

    /// The keywords, names and package members that start with `prefix`, in full and in order.
    pub fn completions(&self, prefix: &str) -> Vec<String> {
        let Some((namespace, start)) = self.resolve(prefix) else { return Vec::new() };
        let defined = self.environment.namespaces[namespace].names.iter().filter(|(name, binding)| {
            self.definitions(**binding) != Definitions::default()
                && (!name.starts_with('_') || !start.is_empty())
        });
        let mut names: Vec<&str> = defined.map(|(name, _)| name.as_str()).collect();
        if namespace == self.namespace {
            names.extend(
                KEYWORDS.into_iter().chain(["include", "nothing"]).chain(BUILTIN_TYPES.map(|(name, _)| name)),
            );
            names.extend(Builtin::ALL.iter().map(|builtin| builtin.name()));
        }
        names.retain(|name| name.starts_with(start));
        names.sort_unstable();
        names.dedup();
        names.into_iter().map(|name| format!("{prefix}{}", &name[start.len()..])).collect()
    }
}
