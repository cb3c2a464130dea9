//! The program so far and what its top-level names mean.
//!
//! The REPL keeps one environment across entries. Every change to something that existed before
//! is journalled, so that a refused entry is undone at a cost that depends on that entry alone.

use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};
use rustc_hash::FxHashMap;

use super::typed::*;
use crate::source::Span;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct NamespaceId(u32);
entity_impl!(NamespaceId, "namespace");

/// The top-level names of one instance of a file.
pub struct Namespace {
    /// How the main file reaches it: empty, or `a::b::`.
    pub prefix: String,
    pub names: FxHashMap<String, Binding>,
}

/// Everything that one name means in a namespace.
#[derive(Clone, Copy, Default)]
pub struct Binding {
    pub global: Option<GlobalId>,
    /// False for a global that a function in the REPL mentions and nothing assigns yet.
    pub is_assigned: bool,
    pub function: Option<FunctionId>,
    pub structure: Option<StructId>,
    pub package: Option<NamespaceId>,
    /// The field of this name among the namespace's own structs.
    pub own_field: Option<FieldId>,
    /// What `x.name` tells statically here, from its own structs and those of its packages.
    pub visible_field: Option<FieldTypes>,
}

impl Binding {
    pub fn variable(self) -> Option<GlobalId> {
        self.global.filter(|_| self.is_assigned)
    }

    pub fn defined_function(self, program: &Program) -> Option<FunctionId> {
        self.function.filter(|&function| !program.functions[function].methods.is_empty())
    }
}

/// A summary of several fields that share a name.
#[derive(Clone, Copy)]
pub struct FieldTypes {
    /// Their common type.
    pub read: Type,
    /// The common type of those in mutable structs.
    pub written: Option<Type>,
}

impl FieldTypes {
    pub fn of(structure: &Struct, index: usize) -> Self {
        let ty = structure.fields[index].ty;
        Self { read: ty, written: structure.mutable.then_some(ty) }
    }

    fn merge(self, other: Self) -> Self {
        let common = |a, b| Type::common([a, b].into_iter());
        Self {
            read: common(self.read, other.read),
            written: self.written.into_iter().chain(other.written).reduce(common),
        }
    }
}

/// The size of each arena when the current entry began.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    exprs: usize,
    locals: usize,
    pub globals: usize,
    functions: usize,
    pub methods: usize,
    pub structs: usize,
    fields: usize,
    pub statements: usize,
    namespaces: usize,
}

#[derive(Default)]
pub struct Environment {
    pub program: Program,
    pub namespaces: PrimaryMap<NamespaceId, Namespace>,
    /// For each field name, the fields of that name in all structs of the program.
    fields_by_name: FxHashMap<String, FieldId>,
    /// The locals of the current entry that have the name of a global.
    pub hidden_globals: FxHashMap<LocalId, GlobalId>,
    pub mark: Mark,
    journal: Journal,
}

/// What older items were before the current entry first changed them.
#[derive(Default)]
struct Journal {
    bindings: FxHashMap<(NamespaceId, String), Binding>,
    methods: FxHashMap<FunctionId, Vec<MethodId>>,
    candidate_counts: FxHashMap<FieldId, usize>,
}

impl Environment {
    pub fn new_namespace(&mut self, prefix: String) -> NamespaceId {
        self.namespaces.push(Namespace { prefix, names: FxHashMap::default() })
    }

    pub fn new_package(&mut self, includer: NamespaceId, name: &str) -> NamespaceId {
        let package = self.new_namespace(self.qualify(includer, name) + "::");
        self.binding_mut(includer, name).package = Some(package);
        package
    }

    pub fn qualify(&self, namespace: NamespaceId, name: &str) -> String {
        format!("{}{name}", self.namespaces[namespace].prefix)
    }

    pub fn binding(&self, namespace: NamespaceId, name: &str) -> Binding {
        self.namespaces[namespace].names.get(name).copied().unwrap_or_default()
    }

    pub fn binding_mut(&mut self, namespace: NamespaceId, name: &str) -> &mut Binding {
        let binding = self.namespaces[namespace].names.entry(name.to_owned()).or_default();
        if namespace.index() < self.mark.namespaces {
            self.journal.bindings.entry((namespace, name.to_owned())).or_insert(*binding);
        }
        binding
    }

    /// The global of this name, made if there is none.
    pub fn global(&mut self, namespace: NamespaceId, name: &str, span: Span) -> GlobalId {
        self.binding(namespace, name).global.unwrap_or_else(|| {
            let global =
                Global { name: name.to_owned(), qualified_name: self.qualify(namespace, name), span };
            let id = self.program.globals.push(global);
            *self.binding_mut(namespace, name).global.insert(id)
        })
    }

    /// The function of this name, made if there is none.
    pub fn function(&mut self, namespace: NamespaceId, name: &str) -> FunctionId {
        self.binding(namespace, name).function.unwrap_or_else(|| {
            let qualified_name = self.qualify(namespace, name);
            let id = self.program.functions.push(Function {
                name: name.to_owned(),
                qualified_name,
                methods: vec![],
            });
            *self.binding_mut(namespace, name).function.insert(id)
        })
    }

    pub fn methods_mut(&mut self, function: FunctionId) -> &mut Vec<MethodId> {
        let methods = &mut self.program.functions[function].methods;
        if function.index() < self.mark.functions {
            self.journal.methods.entry(function).or_insert_with(|| methods.clone());
        }
        methods
    }

    pub fn new_field(&mut self, name: &str) -> FieldId {
        self.program.fields.push(Field { name: name.to_owned(), candidates: Vec::new() })
    }

    /// What an unqualified field name means, made if no struct has it.
    pub fn field(&mut self, name: &str) -> FieldId {
        self.fields_by_name.get(name).copied().unwrap_or_else(|| {
            let id = self.new_field(name);
            self.fields_by_name.insert(name.to_owned(), id);
            id
        })
    }

    pub fn add_candidate(&mut self, field: FieldId, candidate: (StructId, usize)) {
        let candidates = &mut self.program.fields[field].candidates;
        if field.index() < self.mark.fields {
            self.journal.candidate_counts.entry(field).or_insert(candidates.len());
        }
        candidates.push(candidate);
    }

    pub fn make_field_visible(&mut self, namespace: NamespaceId, name: &str, types: FieldTypes) {
        let visible = &mut self.binding_mut(namespace, name).visible_field;
        *visible = Some(visible.map_or(types, |others| others.merge(types)));
    }

    /// Lets a file use the fields that one of its packages can.
    pub fn inherit_fields(&mut self, includer: NamespaceId, package: NamespaceId) {
        let names = self.namespaces[package].names.iter();
        let fields: Vec<_> =
            names.filter_map(|(name, binding)| Some((name.clone(), binding.visible_field?))).collect();
        for (name, types) in fields {
            self.make_field_visible(includer, &name, types);
        }
    }

    /// Starts an entry: all that exists now is kept.
    pub fn commit(&mut self) {
        let program = &self.program;
        self.mark = Mark {
            exprs: program.exprs.len(),
            locals: program.locals.len(),
            globals: program.globals.len(),
            functions: program.functions.len(),
            methods: program.methods.len(),
            structs: program.structs.len(),
            fields: program.fields.len(),
            statements: program.statements.len(),
            namespaces: self.namespaces.len(),
        };
        self.journal = Journal::default();
        self.hidden_globals = FxHashMap::default();
    }

    /// Undoes everything since the last commit.
    pub fn roll_back(&mut self) {
        let (journal, mark, program) = (std::mem::take(&mut self.journal), self.mark, &mut self.program);
        for ((namespace, name), binding) in journal.bindings {
            self.namespaces[namespace].names.insert(name, binding);
        }
        for (function, methods) in journal.methods {
            program.functions[function].methods = methods;
        }
        for (field, count) in journal.candidate_counts {
            program.fields[field].candidates.truncate(count);
        }
        for field in &program.fields.as_values_slice()[mark.fields..] {
            if self.fields_by_name.get(&field.name).is_some_and(|id| id.index() >= mark.fields) {
                self.fields_by_name.remove(&field.name);
            }
        }
        truncate(&mut program.exprs, mark.exprs);
        truncate(&mut program.locals, mark.locals);
        truncate(&mut program.globals, mark.globals);
        truncate(&mut program.functions, mark.functions);
        truncate(&mut program.methods, mark.methods);
        truncate(&mut program.structs, mark.structs);
        truncate(&mut program.fields, mark.fields);
        truncate(&mut self.namespaces, mark.namespaces);
        program.statements.truncate(mark.statements);
    }
}

fn truncate<K: EntityRef, V>(arena: &mut PrimaryMap<K, V>, length: usize) {
    let mut values = Vec::from(std::mem::take(arena));
    values.truncate(length);
    *arena = values.into();
}
