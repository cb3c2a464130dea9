//! Declares the types that a program defines.

use super::type_exprs::{TypeFault, TypeScope};
use crate::Specialiser;
use crate::generic::{Span, TypeDef, TypeDefKind};
use crate::scopes::{GlobalState, Module};
use crate::types::{Decl, DeclKind, Field, Fields, Type};

/// The modules outside Base whose types the library has.
const STANDARD_LIBRARIES: [&str; 6] = ["LinearAlgebra", "Random", "Dates", "Test", "Printf", "Base64"];

/// Types that `Iterators` has, but that belong to Base.
const IMPORTED_BY_ITERATORS: [&str; 11] = [
    "EltypeUnknown",
    "Generator",
    "HasEltype",
    "HasLength",
    "HasShape",
    "IsInfinite",
    "IteratorEltype",
    "IteratorSize",
    "OneTo",
    "Pairs",
    "SizeUnknown",
];

impl Specialiser<'_> {
    pub(super) fn define_type(&mut self, module: Module, definition: &TypeDef, span: Span) {
        if let Err(fault) = self.declare_type(module, definition) {
            let message = self.describe_fault(fault);
            self.refuse(span, message);
        }
    }

    fn declare_type(&mut self, module: Module, definition: &TypeDef) -> Result<(), TypeFault> {
        let mut scope = TypeScope::of(module);
        let variables = self.enter_variables(&definition.variables, &mut scope)?;
        let kind = match definition.kind {
            TypeDefKind::Abstract => DeclKind::Abstract,
            TypeDefKind::Primitive(bits @ (8 | 16 | 32 | 64)) => DeclKind::Primitive(bits),
            TypeDefKind::Primitive(bits) => {
                return Err(TypeFault::Unsupported(format!("a primitive type of {bits} bits")));
            }
            TypeDefKind::Struct { mutable, .. } => DeclKind::Struct(Fields { mutable, ..Fields::default() }),
        };
        if module != Module::BASE && std::mem::take(&mut self.planner.has_listed_subtypes) {
            self.start_epoch();
        }
        // The name is bound first, since the supertype and the fields may use it.
        let decl = self.types.declare(definition.name, variables, Type::ANY, kind);
        self.place_in_module(decl, module);
        let value = self.type_fact(self.types.decls[decl].wrapper);
        self.define_global(module, definition.name, GlobalState::Known(value));
        if module == Module::BASE && definition.name.as_str() == "VarTuple" {
            self.types.core.var_tuple = Some(decl);
        }
        if let Some(supertype) = &definition.supertype {
            let supertype = self.evaluate(supertype, &mut scope)?;
            let is_abstract = matches!(self.types.kind_of_decl(supertype), Some(DeclKind::Abstract));
            if !is_abstract || self.types.decl_of(supertype) == Some(decl) {
                let text = self.type_text(supertype);
                return Err(TypeFault::Invalid(format!(
                    "`{text}` is not abstract, so it can have no subtype"
                )));
            }
            // The library takes every character for a `Char`.
            if module != Module::BASE && supertype == self.library_type("AbstractChar") {
                return Err(TypeFault::Unsupported("subtypes of `AbstractChar`".into()));
            }
            self.types.decls[decl].supertype = supertype;
        }
        if let TypeDefKind::Struct { mutable, ref fields, initialised } = definition.kind {
            let mut list = Vec::with_capacity(fields.len());
            for field in fields {
                let ty = field.ty.as_ref().map_or(Ok(Type::ANY), |ty| self.evaluate(ty, &mut scope))?;
                list.push(Field { name: field.name, ty, is_const: field.is_const || !mutable });
            }
            self.types.decls[decl].kind =
                DeclKind::Struct(Fields { mutable, list, initialised: initialised as usize });
        }
        Ok(())
    }

    pub fn place_in_module(&mut self, decl: Decl, module: Module) {
        self.types.decls[decl].in_library = module == Module::BASE;
        self.types.decls[decl].prefix = (module != Module::BASE).then(|| self.scopes.path(module) + ".");
    }

    /// The module in which Julia has a name of the library's.
    pub fn home_in_julia(&self, name: &str) -> String {
        let host = &self.host;
        if let Some(library) = STANDARD_LIBRARIES.into_iter().find(|library| host.exports(library, name)) {
            return library.into();
        }
        if let Some(library) = STANDARD_LIBRARIES.into_iter().find(|library| host.julia_has(library, name))
            && name.starts_with(char::is_uppercase)
            && !host.julia_has("Base", name)
        {
            return library.into();
        }
        match () {
            _ if host.exports("Base", name)
                || !name.starts_with(char::is_uppercase)
                || name.contains('.') =>
            {
                "Base".into()
            }
            _ if name == "AbstractTime" => "Dates".into(),
            _ if name == "BFloat16" => "Core".into(),
            _ if name == "Atomic" => "Base.Threads".into(),
            _ if name == "StatStruct" => "Base.Filesystem".into(),
            _ if name == "GraphemeIterator" => "Base.Unicode".into(),
            _ if name.ends_with("SortAlg") => "Base.Sort".into(),
            _ if host.exports("Order", name) => "Base.Order".into(),
            _ if host.julia_has("Iterators", name) && !IMPORTED_BY_ITERATORS.contains(&name) => {
                "Base.Iterators".into()
            }
            _ if name.ends_with("Style") && !host.julia_has("Base", name) => "Base.Broadcast".into(),
            _ => "Base".into(),
        }
    }

    /// Whether Julia has a type of the library's, in the module that its printed name gives.
    pub fn julia_has_type(&self, name: &str) -> bool {
        let path = format!("{}.{name}", self.home_in_julia(name));
        matches!(path.rsplit('.').collect::<Vec<_>>()[..], [bare, home, ..] if self.host.julia_has(home, bare))
    }
}
