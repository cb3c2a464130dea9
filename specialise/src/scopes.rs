//! Modules, their globals, and what a name means in each.
//!
//! All of the library is one module, whose globals are loaded when they are first looked up. Its other
//! modules, such as `Iterators`, are views of that one.

use cranelift_entity::{PrimaryMap, entity_impl};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::facts::{Fact, ShapeData};
use crate::generic::{Import, Span};
use crate::infer::heap::Slot;
use crate::types::{Alias, Decl, Naming, Type};
use crate::{Host, Name, Specialiser};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Module(u32);
entity_impl!(Module, "module");

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Global(u32);
entity_impl!(Global, "global");

impl Module {
    pub const BASE: Module = Module(0);
    pub const MAIN: Module = Module(1);
}

pub struct ModuleData {
    pub name: Name,
    pub parent: Module,
    pub in_library: bool,
    /// Its own globals, and those that it imports by name.
    bindings: FxHashMap<Name, Global>,
    pub exports: FxHashSet<Name>,
    used: Vec<Module>,
    /// What each name that it does not bind was found to mean.
    found: FxHashMap<Name, Global>,
}

pub struct GlobalData {
    pub name: Name,
    pub owner: Module,
    pub slot: Slot,
    pub state: GlobalState,
    pub declared_type: Option<Type>,
    /// Whether every statement from now on finds a value in it.
    pub is_assigned: bool,
    /// Whether some code asks if it has a value.
    pub is_tested: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GlobalState {
    /// Mentioned, but not defined.
    Unknown,
    /// Julia has it, and the library does not.
    Lacking,
    Variable,
    /// A constant that is computed when the program runs.
    Constant,
    Known(Fact),
}

pub struct Scopes {
    /// What [`Naming::qualifier`] has answered during this top-level item.
    pub qualifiers: std::cell::RefCell<FxHashMap<Decl, String>>,
    pub modules: PrimaryMap<Module, ModuleData>,
    pub globals: PrimaryMap<Global, GlobalData>,
    library_modules: FxHashMap<Name, Module>,
}

impl Default for Scopes {
    fn default() -> Scopes {
        let mut scopes = Scopes {
            modules: PrimaryMap::new(),
            globals: PrimaryMap::new(),
            library_modules: FxHashMap::default(),
            qualifiers: Default::default(),
        };
        scopes.library_module("Base".into());
        scopes.add_module("Main".into(), Module::MAIN, false);
        scopes
    }
}

impl Scopes {
    pub fn add_module(&mut self, name: Name, parent: Module, in_library: bool) -> Module {
        self.modules.push(ModuleData {
            name,
            parent,
            in_library,
            bindings: FxHashMap::default(),
            exports: FxHashSet::default(),
            used: if in_library { Vec::new() } else { vec![Module::BASE] },
            found: FxHashMap::default(),
        })
    }

    pub fn library_module(&mut self, name: Name) -> Module {
        if let Some(&known) = self.library_modules.get(&name) {
            return known;
        }
        let module = self.add_module(name, Module::BASE, true);
        self.library_modules.insert(name, module);
        module
    }

    pub fn bound(&self, module: Module, name: Name) -> Option<Global> {
        self.modules[module].bindings.get(&name).copied()
    }

    /// `Main.A.B`.
    pub fn path(&self, module: Module) -> String {
        let ModuleData { name, parent, in_library, .. } = self.modules[module];
        if module == Module::MAIN || in_library {
            name.to_string()
        } else {
            format!("{}.{name}", self.path(parent))
        }
    }

    fn exports(&self, host: &dyn Host, module: Module, name: Name) -> bool {
        let data = &self.modules[module];
        if data.in_library {
            host.exports(data.name.as_str(), name.as_str())
        } else {
            data.exports.contains(&name)
        }
    }
}

impl Naming for Specialiser<'_> {
    fn prefix(&self, decl: Decl) -> String {
        let data = &self.types.decls[decl];
        data.prefix.clone().unwrap_or_else(|| self.home_in_julia(data.name.as_str()) + ".")
    }

    fn qualifier(&self, decl: Decl) -> String {
        let mut known = self.scopes.qualifiers.borrow_mut();
        known
            .entry(decl)
            .or_insert_with(|| {
                if self.is_visible(decl, self.types.decls[decl].name) {
                    String::new()
                } else {
                    self.prefix(decl)
                }
            })
            .clone()
    }

    fn alias_name(&self, &Alias { name, beside, .. }: &Alias) -> Option<String> {
        let prefix = self.prefix(beside);
        let is_public = |(module, data): (Module, &ModuleData)| {
            (module == Module::MAIN || data.exports.contains(&name))
                && self.scopes.path(module) + "." == prefix
        };
        let qualifier = if self.is_visible(beside, name) { "" } else { &prefix };
        self.scopes.modules.iter().any(is_public).then(|| format!("{qualifier}{name}"))
    }
}

/// The names that Julia shows under `:compact`, which have no modules.
struct Unqualified<'a>(&'a dyn Naming);

impl Naming for Unqualified<'_> {
    fn prefix(&self, decl: Decl) -> String {
        self.0.prefix(decl)
    }

    fn qualifier(&self, _: Decl) -> String {
        String::new()
    }

    fn alias_name(&self, alias: &Alias) -> Option<String> {
        self.0.alias_name(alias).map(|_| alias.name.to_string())
    }
}

impl Specialiser<'_> {
    /// Whether the program's top level sees a name of this declaration's module with no prefix.
    pub fn is_visible(&self, decl: Decl, name: Name) -> bool {
        let main = &self.scopes.modules[Module::MAIN];
        let provides = |&module: &Module| {
            self.scopes.exports(self.host, module, name)
                && (self.scopes.modules[module].in_library
                    || self.prefix(decl) == self.scopes.path(module) + ".")
        };
        match main.bindings.get(&name).map(|&global| self.scopes.globals[global].owner) {
            Some(owner) => self.prefix(decl) == self.scopes.path(owner) + ".",
            None => main.used.iter().any(provides),
        }
    }

    pub fn type_text(&self, ty: Type) -> String {
        self.types.show(ty, self)
    }

    pub fn compact_type_text(&self, ty: Type) -> String {
        self.types.show(ty, &Unqualified(self))
    }

    fn new_global(&mut self, module: Module, name: Name, state: GlobalState) -> Global {
        let slot = self.heap.add_slot(if self.is_open() { Fact::ANY } else { Fact::NEVER });
        self.scopes.globals.push(GlobalData {
            name,
            owner: module,
            slot,
            state,
            declared_type: None,
            is_assigned: false,
            is_tested: self.is_open(),
        })
    }

    /// Gives a name a new meaning. Code that has used another is retired.
    fn bind(&mut self, module: Module, name: Name, global: Global) {
        let data = &mut self.scopes.modules[module];
        let earlier = data.bindings.insert(name, global).or(data.found.remove(&name));
        if !data.in_library && earlier.is_some_and(|earlier| earlier != global) {
            self.start_epoch();
        }
    }

    pub fn define_global(&mut self, module: Module, name: Name, state: GlobalState) -> Global {
        let global = self.new_global(module, name, state);
        self.bind(module, name, global);
        global
    }

    pub fn declare_global_type(&mut self, module: Module, name: Name, declared: Type) {
        let mut global = self.own_global(module, name);
        // The open world lays a global out for its type, so code that took it for Any is retired.
        if self.is_open() && self.scopes.globals[global].declared_type.is_none() {
            global = self.define_global(module, name, GlobalState::Variable);
            let content = self.initial_content(declared);
            self.scopes.globals[global].slot = self.heap.add_slot(content);
        }
        self.scopes.globals[global].declared_type = Some(declared);
    }

    /// Takes back a constant whose value was never computed.
    pub fn withdraw(&mut self, constant: Global) {
        let GlobalData { owner, name, .. } = self.scopes.globals[constant];
        self.define_global(owner, name, GlobalState::Unknown);
    }

    /// The variable that an assignment in `module` means.
    pub fn own_global(&mut self, module: Module, name: Name) -> Global {
        if let Some(global) = self.scopes.bound(module, name) {
            return global;
        }
        match self.scopes.modules[module].found.get(&name).copied() {
            // Whatever has read it will see what is stored.
            Some(global) if self.scopes.globals[global].state == GlobalState::Unknown => {
                self.scopes.globals[global].state = GlobalState::Variable;
                self.bind(module, name, global);
                global
            }
            _ => self.define_global(module, name, GlobalState::Variable),
        }
    }

    /// What a name means in a module. One that means nothing gets a global that has no value.
    pub fn resolve(&mut self, module: Module, name: Name) -> Global {
        let data = &self.scopes.modules[module];
        if let Some(&global) = data.bindings.get(&name).or_else(|| data.found.get(&name)) {
            return global;
        }
        if module == Module::BASE {
            self.load_library_name(name);
            if let Some(global) = self.scopes.bound(module, name) {
                return global;
            }
        }
        let global = self.search(module, name);
        self.scopes.modules[module].found.insert(name, global);
        global
    }

    fn search(&mut self, module: Module, name: Name) -> Global {
        let data = &self.scopes.modules[module];
        let own_name = data.name;
        let named_module = match name.as_str() {
            _ if name == own_name => Some(module),
            "Main" => Some(Module::MAIN),
            "Base" | "Core" => Some(Module::BASE),
            text if data.in_library && self.host.is_module(text) => Some(self.scopes.library_module(name)),
            _ => None,
        };
        if let Some(named) = named_module {
            let fact = self.facts.single(&mut self.types, ShapeData::Module(named));
            return self.new_global(module, name, GlobalState::Known(fact));
        }
        if self.scopes.modules[module].in_library {
            let in_base = (module != Module::BASE).then(|| [Name::new(&format!("{own_name}.{name}")), name]);
            for candidate in in_base.into_iter().flatten() {
                let global = self.resolve(Module::BASE, candidate);
                if self.scopes.globals[global].state != GlobalState::Unknown {
                    return global;
                }
            }
            // The library's Base stands for Core too.
            let is_lacking = self.host.julia_has(own_name.as_str(), name.as_str())
                || module == Module::BASE && self.host.julia_has("Core", name.as_str());
            return self.new_global(
                module,
                name,
                if is_lacking { GlobalState::Lacking } else { GlobalState::Unknown },
            );
        }
        self.provided(module, name).unwrap_or_else(|| self.new_global(module, name, GlobalState::Unknown))
    }

    /// What the modules that `module` uses export under a name, unless they disagree.
    fn provided(&mut self, module: Module, name: Name) -> Option<Global> {
        let mut providers = self.scopes.modules[module].used.clone();
        providers.retain(|&used| self.scopes.exports(self.host, used, name));
        // The library's modules never disagree.
        if providers.iter().all(|&provider| self.scopes.modules[provider].in_library) {
            return providers.last().map(|&provider| self.resolve(provider, name));
        }
        let mut globals: Vec<Global> =
            providers.into_iter().map(|provider| self.resolve(provider, name)).collect();
        let latest = globals.last().copied();
        let state = |global: Global| self.scopes.globals[global].state;
        globals.retain(|&global| state(global) != GlobalState::Unknown);
        let Some(&first) = globals.first() else { return latest };
        let is_same = |&other: &Global| {
            other == first || (matches!(state(first), GlobalState::Known(_)) && state(other) == state(first))
        };
        globals.iter().all(is_same).then_some(first)
    }

    /// The value of a name, if the compiler knows it.
    pub fn known_value(&mut self, module: Module, name: Name) -> Option<Fact> {
        let global = self.resolve(module, name);
        if let GlobalState::Known(fact) = self.scopes.globals[global].state { Some(fact) } else { None }
    }

    /// Whether a module that `module` uses gives it this name.
    pub fn is_provided(&self, module: Module, name: Name) -> bool {
        self.scopes.modules[module].used.iter().any(|&used| self.scopes.exports(self.host, used, name))
    }

    pub fn import(&mut self, module: Module, import: &Import, span: Span) {
        let (last, first) = import.path.split_last().expect("a path has a name");
        let Some(global) = self.follow_path(module, import.dots, first, *last) else {
            let path: Vec<&str> = import.path.iter().map(|name| name.as_str()).collect();
            return self.refuse(span, format!("pjuliac does not support the package `{}`", path.join(".")));
        };
        let source = self.module_in(global);
        if import.names.is_empty() {
            self.bind(module, import.alias.unwrap_or(*last), global);
        }
        match source {
            Some(source) if import.names.is_empty() && import.is_using => self.use_module(module, source),
            Some(source) => {
                for &(name, alias) in &import.names {
                    let global = self.resolve(source, name);
                    self.bind(module, alias, global);
                }
            }
            None if import.is_using && self.scopes.globals[global].state == GlobalState::Lacking => {
                self.refuse(span, format!("pjuliac does not support the module `{last}`"))
            }
            None if import.names.is_empty() => {}
            None => self.refuse(span, format!("`{last}` is not a module")),
        }
        // The types of the program's other modules may now print with no prefix.
        if module == Module::MAIN && import.dots > 0 {
            self.start_epoch();
        }
    }

    fn use_module(&mut self, module: Module, source: Module) {
        self.scopes.modules[module].used.push(source);
        let mut found = std::mem::take(&mut self.scopes.modules[module].found);
        let count = found.len();
        found.retain(|&name, &mut global| {
            let is_settled = self.scopes.modules[source].in_library
                && self.scopes.globals[global].state != GlobalState::Unknown;
            is_settled || !self.scopes.exports(self.host, source, name)
        });
        // A module of the program's also changes how the names that it exports are printed.
        if found.len() < count || !self.scopes.modules[source].in_library {
            self.start_epoch();
        }
        self.scopes.modules[module].found = found;
    }

    fn follow_path(&mut self, from: Module, dots: u32, modules: &[Name], last: Name) -> Option<Global> {
        let mut module = (1..dots).fold(from, |module, _| self.scopes.modules[module].parent);
        if dots == 0 {
            let root = modules.first().unwrap_or(&last).as_str();
            if !self.host.is_module(root) && !matches!(root, "Main" | "Base" | "Core") {
                return None;
            }
            module = Module::BASE;
        }
        for &name in modules {
            let global = self.resolve(module, name);
            module = self.module_in(global)?;
        }
        Some(self.resolve(module, last))
    }

    fn module_in(&self, global: Global) -> Option<Module> {
        match self.scopes.globals[global].state {
            GlobalState::Known(fact) if let Some(&ShapeData::Module(module)) = self.facts.only_data(fact) => {
                Some(module)
            }
            _ => None,
        }
    }
}
