//! Declares the types that a program defines.

use super::type_exprs::{TypeFault, TypeScope};
use crate::Specialiser;
use crate::generic::{Span, TypeDef, TypeDefKind, TypeExpr};
use crate::scopes::{GlobalState, Module};
use crate::types::{Decl, DeclKind, Field, Fields, Type, VarData};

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
        if self.repeats_declaration(module, definition) == Some(true) {
            return;
        }
        if let Err(fault) = self.declare_type(module, definition) {
            let message = self.describe_fault(fault);
            self.refuse(span, message);
        }
    }

    /// Whether the module has just such a type under this name. Julia keeps that one, as when a file is included twice.
    fn repeats_declaration(&mut self, module: Module, definition: &TypeDef) -> Option<bool> {
        let global = self.scopes.bound(module, definition.name)?;
        let GlobalState::Known(value) = self.scopes.globals[global].state else { return None };
        let wrapper = self.facts.as_type(value)?;
        let decl = self.types.decl_of(wrapper)?;
        let known = self.types.decls[decl].clone();
        let is_its_name = known.wrapper == wrapper && known.name == definition.name && !known.in_library;
        if !is_its_name || known.variables.len() != definition.variables.len() {
            return None;
        }
        let mut scope = TypeScope::of(module);
        for (written, &var) in definition.variables.iter().zip(&known.variables) {
            let VarData { lower, upper, .. } = self.types.vars[var];
            self.expect_type(&written.lower, Type::BOTTOM, lower, &mut scope)?;
            self.expect_type(&written.upper, Type::ANY, upper, &mut scope)?;
            scope.variables.push((written.name, var));
        }
        self.expect_type(&definition.supertype, Type::ANY, known.supertype, &mut scope)?;
        match (&definition.kind, &known.kind) {
            (TypeDefKind::Abstract, DeclKind::Abstract) => Some(true),
            (TypeDefKind::Primitive(bits), DeclKind::Primitive(old)) => Some(bits == old),
            // Julia 1.12 finds that such fields differ, since each names its own type.
            (_, DeclKind::Struct(old))
                if old.list.iter().any(|field| self.types.nesting(field.ty, decl) > 0) =>
            {
                None
            }
            (TypeDefKind::Struct { mutable, fields, initialised }, DeclKind::Struct(old)) => {
                for (field, old) in fields.iter().zip(&old.list) {
                    self.expect_type(&field.ty, Type::ANY, old.ty, &mut scope)?;
                }
                let marks = fields.iter().map(|field| (field.name, field.is_const || !mutable));
                let old_marks = old.list.iter().map(|field| (field.name, field.is_const));
                Some(
                    *mutable == old.mutable
                        && *initialised as usize == old.initialised
                        && marks.eq(old_marks),
                )
            }
            _ => None,
        }
    }

    /// Succeeds if what is written, or else the default, is the expected type but for the names of its own variables.
    fn expect_type(
        &mut self,
        written: &Option<TypeExpr>,
        default: Type,
        expected: Type,
        scope: &mut TypeScope,
    ) -> Option<()> {
        let found = written.as_ref().map_or(Ok(default), |ty| self.evaluate(ty, scope)).ok()?;
        let mut pairs = scope.variables.iter().map(|&(_, var)| (var, var)).collect();
        self.types.is_renaming(found, expected, &mut pairs).then_some(())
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
