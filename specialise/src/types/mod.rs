//! The table of types. Each type is stored once, so two concrete types are equal exactly when their ids are.
//!
//! This module knows nothing of values or code. The values that types take as parameters are entries too.

mod aliases;
mod apply;
mod contents;
mod join;
mod member_order;
mod ranking;
mod show;
mod specificity;
mod spellings;
mod subtype;

use cranelift_entity::{PrimaryMap, entity_impl};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::Name;
pub use aliases::Alias;
pub use apply::ApplyError;
pub use show::Naming;
pub use specificity::Signature;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Type(u32);
entity_impl!(Type, "type");

/// The declaration of a named type, with all its instances: `Array`, not `Vector{Int}`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Decl(u32);
entity_impl!(Decl, "decl");

/// A type variable.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Var(u32);
entity_impl!(Var, "var");

pub type TypeList = SmallVec<[Type; 4]>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeData {
    Named(Decl, TypeList),
    Tuple(TypeList, Option<Tail>),
    /// Flat and sorted, with no member that another includes. The empty one is `Union{}`.
    Union(TypeList),
    Where(Var, Type),
    Var(Var),
    /// `Vararg{T,N}`, until it becomes the tail of a tuple.
    Vararg(Tail),
    /// A parameter: a value of a primitive type, or the one value of a singleton type.
    Bits(Type, u64),
    Symbol(Name),
    /// A parameter: a tuple of parameters.
    Values(TypeList),
}

/// The repeated end of a tuple. Its count is never a number: that would be a plain tuple.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tail {
    pub element: Type,
    pub count: Option<Type>,
}

#[derive(Clone, Copy, Debug)]
pub struct VarData {
    pub name: Name,
    pub lower: Type,
    pub upper: Type,
}

#[derive(Clone, Debug)]
pub struct DeclData {
    pub name: Name,
    /// What stands before the name when it is printed: the path of its module. That of a name of the
    /// library's is looked up when it is needed.
    pub prefix: Option<String>,
    pub variables: Vec<Var>,
    pub supertype: Type,
    pub kind: DeclKind,
    /// The type that the bare name means.
    pub wrapper: Type,
    pub in_library: bool,
    /// The members of an enumerated type, by their bits.
    pub members: Vec<(u64, Name)>,
}

#[derive(Clone, Debug)]
pub enum DeclKind {
    Abstract,
    /// With its number of bits.
    Primitive(u32),
    Struct(Fields),
    /// The type of a named function, which has one value.
    Function,
    /// A struct with one parameter and one field for each capture.
    Closure,
    /// `DataType`, `UnionAll`, `Union` or `Module`: concrete, but each value is told apart when compiling.
    Kind,
    NamedTuple,
    Buffer,
}

#[derive(Clone, Debug, Default)]
pub struct Fields {
    pub mutable: bool,
    pub list: Vec<Field>,
    /// How many of the first fields always have a value.
    pub initialised: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub name: Name,
    pub ty: Type,
    pub is_const: bool,
}

struct Entry {
    data: TypeData,
    free: SmallVec<[Var; 2]>,
    /// Whether only this same entry can be an equal type.
    is_canonical: bool,
    /// For a tuple, whether its length is fixed and its elements are concrete.
    is_concrete_tuple: bool,
    depth: u32,
    /// Found when first asked for, as are the rest.
    supertype: Option<Type>,
    without_singletons: Option<Type>,
    has_one_value: Option<bool>,
    plain_layout: Option<Option<(u64, u64)>>,
}

/// The declarations that the language itself needs.
pub struct CoreDecls {
    pub type_: Decl,
    pub named_tuple: Decl,
    pub buffer: Decl,
    pub fixed_array: Decl,
    /// The library's tuple of run-time length, once it is loaded.
    pub var_tuple: Option<Decl>,
    /// The library's Int64, which counts the elements of tuples.
    pub int: Type,
}

/// How deep the types of a running program may nest.
pub const DEEPEST_NESTING: usize = 1000;

pub struct Types {
    entries: PrimaryMap<Type, Entry>,
    ids: FxHashMap<TypeData, Type>,
    pub decls: PrimaryMap<Decl, DeclData>,
    pub vars: PrimaryMap<Var, VarData>,
    pub core: CoreDecls,
    pub aliases: Vec<Alias>,
    /// Whether some comparison has said no, where the length of a tuple at run time might make it yes.
    pub has_doubt: bool,
    /// The closed `where` types, by a hash that ignores their variables.
    quantified: FxHashMap<u64, Vec<Type>>,
    spellings: spellings::Spellings,
    subtypes: FxHashMap<(Type, Type), bool>,
}

impl Type {
    pub const BOTTOM: Type = Type(0);
    pub const ANY: Type = Type(1);
    pub const TUPLE: Type = Type(2);
    pub const FUNCTION: Type = Type(3);
    pub const NOTHING: Type = Type(4);
    pub const SYMBOL: Type = Type(5);
    pub const MODULE: Type = Type(6);
    pub const DATA_TYPE: Type = Type(7);
    pub const UNION_ALL: Type = Type(8);
    pub const UNION: Type = Type(9);
    pub const BOTTOM_KIND: Type = Type(10);
    pub const VARARG: Type = Type(11);
}

impl Default for Types {
    fn default() -> Types {
        let placeholder = Decl(0);
        let mut types = Types {
            entries: PrimaryMap::new(),
            ids: FxHashMap::default(),
            decls: PrimaryMap::new(),
            vars: PrimaryMap::new(),
            core: CoreDecls {
                type_: placeholder,
                named_tuple: placeholder,
                buffer: placeholder,
                fixed_array: placeholder,
                var_tuple: None,
                int: Type::BOTTOM,
            },
            aliases: Vec::new(),
            quantified: FxHashMap::default(),
            spellings: Default::default(),
            subtypes: FxHashMap::default(),
            has_doubt: false,
        };
        types.declare_core();
        types
    }
}

impl Types {
    /// Makes the constants of [`Type`], in their order, and then the [`CoreDecls`].
    fn declare_core(&mut self) {
        self.intern(TypeData::Union(TypeList::new()));
        self.declare_builtin("Any", &[], DeclKind::Abstract);
        let anything = Tail { element: Type::ANY, count: None };
        self.intern(TypeData::Tuple(TypeList::new(), Some(anything)));
        self.declare_builtin("Function", &[], DeclKind::Abstract);
        self.declare_builtin("Nothing", &[], DeclKind::Struct(Fields::default()));
        self.declare_builtin("Symbol", &[], DeclKind::Primitive(64));
        self.declare_builtin("Module", &[], DeclKind::Kind);
        let kinds = ["DataType", "UnionAll", "Union", "Core.TypeofBottom"];
        let kinds = kinds.map(|name| self.declare_builtin(name, &[], DeclKind::Kind));
        self.intern(TypeData::Vararg(anything));
        self.core.type_ = self.declare_builtin("Type", &["T"], DeclKind::Abstract);
        for kind in kinds {
            self.decls[kind].supertype = self.decls[self.core.type_].wrapper;
        }
        self.core.named_tuple = self.declare_builtin("NamedTuple", &["names", "T"], DeclKind::NamedTuple);
        self.core.buffer = self.declare_builtin("Buffer", &["T"], DeclKind::Buffer);
        self.core.fixed_array = self.declare_builtin("FixedArray", &["T"], DeclKind::Buffer);
    }

    fn declare_builtin(&mut self, name: &str, variables: &[&str], kind: DeclKind) -> Decl {
        let variables = variables.iter().map(|&name| self.unbounded_var(name.into())).collect();
        self.declare(name.into(), variables, Type::ANY, kind)
    }

    pub fn unbounded_var(&mut self, name: Name) -> Var {
        self.vars.push(VarData { name, lower: Type::BOTTOM, upper: Type::ANY })
    }

    pub fn declare(&mut self, name: Name, variables: Vec<Var>, supertype: Type, kind: DeclKind) -> Decl {
        let decl = self.decls.next_key();
        let params = variables.iter().map(|&var| self.variable(var)).collect();
        let body = self.named(decl, params);
        let wrapper = self.quantify_all(&variables, body);
        let prefix = Some(String::new());
        self.decls.push(DeclData {
            name,
            prefix,
            variables,
            supertype,
            kind,
            wrapper,
            in_library: true,
            members: Vec::new(),
        })
    }

    pub fn data(&self, ty: Type) -> &TypeData {
        &self.entries[ty].data
    }

    pub fn intern(&mut self, data: TypeData) -> Type {
        if let Some(&known) = self.ids.get(&data) {
            return known;
        }
        let mut free = SmallVec::new();
        let mut is_canonical = !matches!(data, TypeData::Where(..) | TypeData::Union(_) | TypeData::Var(_));
        let mut depth = 0;
        for part in self.parts(&data) {
            depth = depth.max(self.entries[part].depth + 1);
            free.extend_from_slice(&self.entries[part].free);
            is_canonical &= self.entries[part].is_canonical;
        }
        match data {
            TypeData::Var(var) => free.push(var),
            TypeData::Where(var, _) => free.retain(|other| *other != var),
            _ => {}
        }
        free.sort_unstable();
        free.dedup();
        let is_concrete_tuple = matches!(&data, TypeData::Tuple(elements, None) if elements.iter().all(|&element| self.is_concrete(element)));
        let ty = self.entries.push(Entry {
            data: data.clone(),
            free,
            is_canonical,
            is_concrete_tuple,
            depth,
            supertype: None,
            without_singletons: None,
            has_one_value: None,
            plain_layout: None,
        });
        self.ids.insert(data, ty);
        ty
    }

    /// The types that `data` is made of.
    pub fn parts(&self, data: &TypeData) -> TypeList {
        let of_tail = |tail: &Tail| [Some(tail.element), tail.count].into_iter().flatten();
        match data {
            TypeData::Named(_, parts) | TypeData::Union(parts) | TypeData::Values(parts) => parts.clone(),
            TypeData::Tuple(parts, tail) => {
                parts.iter().copied().chain(tail.iter().flat_map(of_tail)).collect()
            }
            TypeData::Vararg(tail) => of_tail(tail).collect(),
            TypeData::Where(var, body) => {
                TypeList::from_slice(&[self.vars[*var].lower, self.vars[*var].upper, *body])
            }
            TypeData::Var(_) | TypeData::Bits(..) | TypeData::Symbol(_) => TypeList::new(),
        }
    }

    pub fn named(&mut self, decl: Decl, params: TypeList) -> Type {
        self.intern(TypeData::Named(decl, params))
    }

    pub fn variable(&mut self, var: Var) -> Type {
        self.intern(TypeData::Var(var))
    }

    pub fn tuple(&mut self, elements: TypeList) -> Type {
        if elements.contains(&Type::BOTTOM) {
            Type::BOTTOM
        } else {
            self.intern(TypeData::Tuple(elements, None))
        }
    }

    /// `Type{ty}`, whose one value is `ty`.
    pub fn singleton(&mut self, ty: Type) -> Type {
        self.named(self.core.type_, TypeList::from_slice(&[ty]))
    }

    /// The `T` of `Type{T}`.
    pub fn singled_out(&self, ty: Type) -> Option<Type> {
        match self.data(ty) {
            TypeData::Named(decl, params) if *decl == self.core.type_ => Some(params[0]),
            _ => None,
        }
    }

    pub fn int(&mut self, value: i64) -> Type {
        self.intern(TypeData::Bits(self.core.int, value as u64))
    }

    pub fn is_closed(&self, ty: Type) -> bool {
        self.entries[ty].free.is_empty()
    }

    pub fn mentions(&self, ty: Type, var: Var) -> bool {
        self.entries[ty].free.contains(&var)
    }

    /// How often `var` stands in `ty`.
    fn uses(&self, ty: Type, var: Var) -> usize {
        match self.data(ty) {
            _ if !self.mentions(ty, var) => 0,
            TypeData::Var(_) => 1,
            data => self.parts(data).iter().map(|&part| self.uses(part, var)).sum(),
        }
    }

    /// The variables of the `where`s around `ty`, outermost first.
    fn variables(&self, mut ty: Type) -> Vec<Var> {
        let mut variables = Vec::new();
        while let TypeData::Where(var, body) = *self.data(ty) {
            variables.push(var);
            ty = body;
        }
        variables
    }

    /// Whether `ty` is the bare name of a declaration.
    pub fn is_wrapper(&self, ty: Type) -> bool {
        ty == Type::TUPLE || self.decl_of(ty).is_some_and(|decl| self.decls[decl].wrapper == ty)
    }

    /// Whether `ty` is a type, and not a value that stands as a parameter.
    pub fn is_type(&self, ty: Type) -> bool {
        !matches!(self.data(ty), TypeData::Bits(..) | TypeData::Symbol(_) | TypeData::Values(_))
    }

    /// `ty` without the `where`s around it.
    pub fn body(&self, mut ty: Type) -> Type {
        while let TypeData::Where(_, body) = self.data(ty) {
            ty = *body;
        }
        ty
    }

    pub fn decl_of(&self, ty: Type) -> Option<Decl> {
        match self.data(self.body(ty)) {
            TypeData::Named(decl, _) => Some(*decl),
            _ => None,
        }
    }

    pub fn kind_of_decl(&self, ty: Type) -> Option<&DeclKind> {
        self.decl_of(ty).map(|decl| &self.decls[decl].kind)
    }

    /// The parameters of a named type or the fixed elements of a tuple.
    pub fn params(&self, ty: Type) -> &[Type] {
        match self.data(ty) {
            TypeData::Named(_, params) | TypeData::Tuple(params, _) | TypeData::Values(params) => params,
            _ => &[],
        }
    }

    pub fn members(&self, ty: Type) -> TypeList {
        match self.data(ty) {
            TypeData::Union(members) => members.clone(),
            _ => TypeList::from_slice(&[ty]),
        }
    }

    /// The type of the value `ty`.
    pub fn kind(&self, ty: Type) -> Type {
        match self.data(ty) {
            TypeData::Union(members) if members.is_empty() => Type::BOTTOM_KIND,
            TypeData::Union(_) => Type::UNION,
            TypeData::Where(..) => Type::UNION_ALL,
            _ => Type::DATA_TYPE,
        }
    }

    /// What `typeof` says of a value of type `ty`: each `Type{T}` gives way to the kind of `T`.
    pub fn erase_singletons(&mut self, ty: Type) -> Type {
        if let Some(inner) = self.singled_out(ty).filter(|&inner| self.is_closed(inner)) {
            return self.kind(inner);
        }
        // A tuple may hold one part many times over, at every level.
        if let Some(known) = self.entries[ty].without_singletons {
            return known;
        }
        let (TypeData::Tuple(parts, None) | TypeData::Union(parts)) = self.data(ty).clone() else {
            return ty;
        };
        let erased: TypeList = parts.iter().map(|&part| self.erase_singletons(part)).collect();
        let found = match self.data(ty) {
            _ if erased == parts => ty,
            TypeData::Union(_) => self.union(&erased),
            _ => self.tuple(erased),
        };
        self.entries[ty].without_singletons = Some(found);
        found
    }

    pub fn supertype(&mut self, ty: Type) -> Type {
        if let Some(known) = self.entries[ty].supertype {
            return known;
        }
        let found = match self.data(ty).clone() {
            TypeData::Named(decl, params) => self.instantiate(self.decls[decl].supertype, decl, &params),
            TypeData::Where(var, body) => {
                let above = self.supertype(body);
                self.quantify(var, above)
            }
            _ => Type::ANY,
        };
        self.entries[ty].supertype = Some(found);
        found
    }

    /// Whether `decl` is `ancestor` or lies below it.
    pub fn descends(&self, mut decl: Decl, ancestor: Decl) -> bool {
        while decl != ancestor {
            match self.decl_of(self.decls[decl].supertype) {
                Some(above) if above != decl => decl = above,
                _ => return false,
            }
        }
        true
    }

    /// Whether values have this very type.
    pub fn is_concrete(&self, ty: Type) -> bool {
        self.is_closed(ty)
            && match self.data(ty) {
                TypeData::Named(decl, _) => !matches!(self.decls[*decl].kind, DeclKind::Abstract),
                _ => self.entries[ty].is_concrete_tuple,
            }
    }

    pub fn is_mutable(&self, ty: Type) -> bool {
        matches!(
            self.kind_of_decl(ty),
            Some(DeclKind::Struct(Fields { mutable: true, .. }) | DeclKind::Buffer)
        )
    }

    pub fn is_var_tuple(&self, ty: Type) -> bool {
        self.core.var_tuple.is_some() && self.decl_of(ty) == self.core.var_tuple
    }

    /// Whether a type of named tuples gives its names, and gives its fields' types in full or not at all.
    pub fn has_listed_fields(&self, named_tuple: Type) -> bool {
        let params = self.params(self.body(named_tuple));
        let has_types = match *self.data(params[1]) {
            TypeData::Var(var) => matches!(self.vars[var].upper, Type::ANY | Type::TUPLE),
            ref data => matches!(data, TypeData::Tuple(_, None)),
        };
        has_types && matches!(self.data(params[0]), TypeData::Values(_))
    }

    /// The fields of a struct, a closure or a named tuple, with its parameters filled in.
    pub fn fields(&mut self, ty: Type) -> Fields {
        let TypeData::Named(decl, params) = self.data(self.body(ty)).clone() else {
            return Fields::default();
        };
        let list: Vec<Field> = match &self.decls[decl].kind {
            DeclKind::Struct(fields) => {
                let mut fields = fields.clone();
                for field in &mut fields.list {
                    field.ty = self.instantiate(field.ty, decl, &params);
                }
                return fields;
            }
            DeclKind::Closure => {
                let names = self.decls[decl].variables.iter().map(|&var| self.vars[var].name);
                names.zip(&params).map(|(name, &ty)| Field { name, ty, is_const: true }).collect()
            }
            DeclKind::NamedTuple => {
                let element = |index| self.params(params[1]).get(index).copied().unwrap_or(Type::ANY);
                let field = |(index, &name): (usize, &Type)| match self.data(name) {
                    TypeData::Symbol(name) => Some(Field { name: *name, ty: element(index), is_const: true }),
                    _ => None,
                };
                self.params(params[0]).iter().enumerate().filter_map(field).collect()
            }
            _ => Vec::new(),
        };
        Fields { mutable: false, initialised: list.len(), list }
    }
}
