//! Variables, and what each name means in the scopes that are open.
//!
//! A name that a scope assigns is a new variable, unless a scope around it has the name already or it is
//! declared `global`. Top-level code is in no scope, so loops in a file never assign globals by default.

use cranelift_entity::entity_impl;
use pjuliac_specialise::Name;
use pjuliac_specialise::generic::{ItemKind, Local, Operand, Rvalue};
use rustc_hash::FxHashMap;

use super::Lowerer;
use super::declarations::Declarations;
use super::draft::{ClosureId, Destination, Role, Step};
use super::shapes::is_placeholder;
use crate::diagnostics::Diagnostic;
use crate::julia::syntax::tree::{Expr, Kind};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct VariableId(u32);
entity_impl!(VariableId);

pub struct Variable {
    pub name: Name,
    /// How many functions are around the one that owns it.
    pub depth: usize,
    /// Its local in that function.
    pub local: Local,
    /// How many loops and `try`s of that function are around its scope.
    pub frames: usize,
    pub origin: Origin,
    /// The type to which each value is converted.
    pub ty: Option<Expr>,
    /// How many statements assign it.
    pub stores: u32,
    pub is_set_by_closure: bool,
    /// Whether a store is in a loop or a `try` that is inside its scope.
    pub is_set_in_loop: bool,
    /// The hidden global that holds it, if a global method uses it.
    pub global: Option<Name>,
    /// The inner function of this name, to which further definitions add methods.
    pub function: Option<ClosureId>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Parameter,
    /// The method's type variable with this index.
    Static(u32),
    /// It gets a value before any code can see it, as a loop's variable does.
    Bound,
    /// It starts with no value.
    Declared,
}

#[derive(Clone, Copy)]
enum Meaning {
    Variable(VariableId),
    Global,
}

#[derive(Default)]
pub struct Scopes {
    meanings: FxHashMap<Name, Meaning>,
    /// Each name that an open scope binds, with what it meant before.
    shadowed: Vec<(Name, Option<Meaning>)>,
    /// Where each open scope starts in `shadowed`.
    starts: Vec<usize>,
    /// A number for each open scope, which no other scope has.
    pub path: Vec<u32>,
    opened: u32,
}

impl Scopes {
    pub fn open(&mut self) {
        self.starts.push(self.shadowed.len());
        self.opened += 1;
        self.path.push(self.opened);
    }

    pub fn close(&mut self) {
        self.path.pop();
        let start = self.starts.pop().expect("a scope is open");
        for (name, meaning) in self.shadowed.drain(start..).rev() {
            match meaning {
                Some(meaning) => self.meanings.insert(name, meaning),
                None => self.meanings.remove(&name),
            };
        }
    }

    pub fn is_top_level(&self) -> bool {
        self.starts.is_empty()
    }

    /// The variable of this name, or `None` if it is a global.
    pub fn variable(&self, name: Name) -> Option<VariableId> {
        match self.meanings.get(&name)? {
            Meaning::Variable(id) => Some(*id),
            Meaning::Global => None,
        }
    }

    pub fn bind(&mut self, name: Name, variable: VariableId) {
        self.set(name, Meaning::Variable(variable));
    }

    fn set(&mut self, name: Name, meaning: Meaning) {
        self.shadowed.push((name, self.meanings.insert(name, meaning)));
    }
}

impl Lowerer {
    /// Makes a local hold a new variable, which no name means yet.
    pub(super) fn adopt(&mut self, name: Name, local: Local, origin: Origin) -> VariableId {
        let id = self.variables.push(Variable {
            name,
            depth: self.enclosing.len(),
            local,
            frames: self.draft.frames.len(),
            origin,
            ty: None,
            stores: 0,
            is_set_by_closure: false,
            is_set_in_loop: false,
            global: None,
            function: None,
        });
        self.draft.locals[local] = Role::Variable { id, version: 0 };
        if matches!(origin, Origin::Bound | Origin::Declared) {
            self.emit(None, Step::Declare(local));
        }
        id
    }

    pub(super) fn new_variable(&mut self, name: Name, origin: Origin) -> VariableId {
        let local = self.draft.temporary();
        self.adopt(name, local, origin)
    }

    pub(super) fn declare(&mut self, name: Name, origin: Origin) -> VariableId {
        let id = self.new_variable(name, origin);
        self.scopes.bind(name, id);
        id
    }

    /// Declares each variable of a target of `=`.
    pub(super) fn declare_pattern(&mut self, pattern: &Expr, origin: Origin) {
        let found = Declarations::of_pattern(pattern);
        for &name in &found.assigned {
            self.declare(name, origin);
        }
        self.declare_types(found.types);
    }

    /// Declares what some code adds to the innermost scope.
    pub(super) fn declare_in(&mut self, code: &Expr) {
        let found = Declarations::of(code);
        for &(name, span) in &found.globals {
            if let Some(&(_, local)) = found.locals.iter().find(|(local, _)| *local == name) {
                let error = Diagnostic::error(span, format!("`{name}` is declared both global and local"));
                self.report(error.label(local, "it is declared local here"));
            }
            self.scopes.set(name, Meaning::Global);
        }
        for &(name, _) in &found.locals {
            self.declare(name, Origin::Declared);
        }
        for &name in &found.assigned {
            if self.is_free(name) {
                self.declare(name, Origin::Declared);
            }
        }
        self.declare_types(found.types);
    }

    /// Whether a new scope that assigns the name makes a variable of its own.
    pub(super) fn is_free(&self, name: Name) -> bool {
        match self.scopes.meanings.get(&name) {
            Some(Meaning::Variable(id)) => matches!(self.variables[*id].origin, Origin::Static(_)),
            Some(Meaning::Global) => false,
            None => {
                !(self.enclosing.is_empty()
                    && self.soft_globals.as_ref().is_some_and(|soft| soft.contains(&name)))
            }
        }
    }

    /// At the top level, only `local` makes a variable.
    pub(super) fn declare_top_level(&mut self, code: &Expr) {
        let found = Declarations::of(code);
        for &(name, _) in &found.locals {
            self.declare(name, Origin::Declared);
        }
        self.declare_types(found.types);
    }

    fn declare_types(&mut self, types: Vec<(Name, Expr)>) {
        for (name, ty) in types {
            if let Some(id) = self.scopes.variable(name) {
                self.variables[id].ty = Some(ty);
            } else if !is_placeholder(name) && self.can_hoist("the type declaration of a global") {
                let ty = self.top_level_type(&ty);
                self.declared_globals.insert(name);
                self.hoist(ItemKind::Global(name, Some(ty)));
            }
        }
    }

    /// Lowers code in a scope of its own.
    pub(super) fn scoped(&mut self, code: &Expr, destination: Destination) -> Operand {
        self.scopes.open();
        self.declare_in(code);
        let value = self.lower(code, destination);
        self.scopes.close();
        value
    }

    /// Makes a name a global of the module, before the statement runs.
    pub(super) fn declare_global(&mut self, name: Name) {
        if self.declared_globals.insert(name) {
            self.hoist(ItemKind::Global(name, None));
        }
    }

    /// The local that stands for a variable here. Each function between its owner and here captures it.
    pub(super) fn local_of(&mut self, id: VariableId) -> Local {
        let Variable { name, depth, mut local, .. } = self.variables[id];
        let mut needs_global = false;
        for draft in self.enclosing.iter_mut().chain([&mut self.draft]).skip(depth + 1) {
            local = *draft
                .borrowed
                .entry(id)
                .or_insert_with(|| draft.locals.push(Role::Variable { id, version: 0 }));
            match draft.closure.map(|closure| &mut self.closures[closure]) {
                Some(closure) if closure.home == Some(id) => closure.uses_home = true,
                Some(closure) => _ = closure.capture(id),
                None => needs_global = true,
            }
        }
        if needs_global && self.variables[id].global.is_none() {
            let global = Name::new(&format!("{name}#{}", self.span.start));
            self.variables[id].global = Some(global);
            self.declare_global(global);
        }
        local
    }

    /// The index of a type variable of this very method.
    fn static_index(&self, id: VariableId) -> Option<u32> {
        match self.variables[id] {
            Variable { origin: Origin::Static(index), depth, .. } if depth == self.enclosing.len() => {
                Some(index)
            }
            _ => None,
        }
    }

    pub(super) fn read(&mut self, name: Name, destination: Destination) -> Operand {
        let Some(id) = self.scopes.variable(name) else {
            if is_placeholder(name) {
                let error =
                    Diagnostic::error(self.span, format!("`{name}` discards a value, and cannot be read"));
                return self.report(error.hint("give the variable a name"));
            }
            return self.deliver(Rvalue::Global(name), destination);
        };
        if let Some(index) = self.static_index(id) {
            return self.deliver(Rvalue::Static(index), destination);
        }
        let of = self.local_of(id);
        let version = self.draft.version(of);
        let reading = self.draft.locals.push(Role::Reading { of, version, is_stale: false });
        self.emit(Some(reading), Step::Read(of));
        self.give(Operand::Local(reading), destination)
    }

    pub(super) fn is_defined(&mut self, name: Name, destination: Destination) -> Operand {
        let step = match self.scopes.variable(name) {
            None => Step::Compute(Rvalue::IsGlobalDefined(name)),
            Some(id) => match self.static_index(id) {
                Some(index) => Step::Compute(Rvalue::IsStaticDefined(index)),
                None => Step::IsDefined(self.local_of(id)),
            },
        };
        let answer = self.deliver_step(step, Destination::Operand);
        self.give(answer, destination)
    }

    /// A name that no program can write.
    pub(super) fn hidden_name(&mut self) -> Name {
        self.hidden_names += 1;
        Name::new(&format!("#t{}", self.hidden_names))
    }

    /// Evaluates an expression into a hidden variable.
    pub(super) fn hide(&mut self, expr: &Expr) -> VariableId {
        let name = self.hidden_name();
        let id = self.declare(name, Origin::Bound);
        self.lower(expr, Destination::Local(self.variables[id].local));
        id
    }

    /// An expression for the same value that can be evaluated again with no effect. As in Julia, a name
    /// stands for itself.
    pub(super) fn repeatable(&mut self, expr: &Expr) -> Expr {
        if !matches!(expr.kind, Kind::Node(..)) {
            return expr.clone();
        }
        let id = self.hide(expr);
        Expr::name(self.variables[id].name, expr.span)
    }

    /// The text of a name that no variable shadows.
    pub(super) fn global_name(&self, expr: &Expr) -> Option<&'static str> {
        match expr.kind {
            Kind::Name(name) if self.scopes.variable(name).is_none() => Some(name.as_str()),
            Kind::Library(name) => Some(name.as_str()),
            _ => None,
        }
    }
}
