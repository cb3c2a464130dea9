//! The tables of methods, one for each family of callees.
//!
//! A library method's signature is evaluated only when a call could choose it, since that loads types.

use std::rc::Rc;

use cranelift_entity::{PrimaryMap, entity_impl};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use super::type_exprs::{TypeFault, TypeScope};
use crate::facts::{Fact, FactList, Shape, ShapeData};
use crate::generic::{self, Callee, Sketch, TypeExpr};
use crate::scopes::{GlobalState, Module};
use crate::types::{Decl, DeclKind, Signature, Tail, Type, TypeData, TypeList};
use crate::{Name, Specialiser};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Method(u32);
entity_impl!(Method, "method");

/// Whose methods a table holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Family {
    /// The values of a declaration, such as the one value of a function.
    Values(Decl),
    /// The types of a declaration, or types of any kind.
    Types(Option<Decl>),
    /// One type of closure, whose signatures may use what it captures.
    Closure(Type),
}

/// A method that a definition holds, or one of a closure's.
#[derive(Clone)]
pub enum Definition {
    Own(Rc<generic::Method>),
    OfClosure(Rc<generic::Closure>, usize),
}

impl std::ops::Deref for Definition {
    type Target = generic::Method;

    fn deref(&self) -> &generic::Method {
        match self {
            Definition::Own(method) => method,
            Definition::OfClosure(closure, index) => &closure.methods[*index],
        }
    }
}

pub struct MethodData {
    pub definition: Definition,
    pub module: Module,
    signature: Option<Rc<Signature>>,
    /// How many of its instances are specialised on constants.
    pub constant_instances: u32,
    /// Whether a method without keywords has replaced it, which leaves it the calls that have some.
    pub needs_keywords: bool,
}

#[derive(Default)]
pub struct Table {
    pub methods: Vec<Method>,
    /// Those of the library's that no call has needed yet.
    pub sketches: Vec<Sketch>,
    /// The calls that have been resolved in this epoch.
    pub calls: Vec<FactList>,
}

#[derive(Default)]
pub struct Methods {
    pub list: PrimaryMap<Method, MethodData>,
    pub tables: FxHashMap<Family, Table>,
    pub closures: FxHashMap<Decl, (Rc<generic::Closure>, Module)>,
    /// The library's methods that are filed under the name of a type, until it or a value of it is called.
    waiting: FxHashMap<Name, Vec<Sketch>>,
    awakened: FxHashSet<Option<Decl>>,
}

impl Specialiser<'_> {
    /// What a definition of `name(...)` in `module` adds to.
    pub(super) fn function_named(&mut self, module: Module, name: Name) -> Fact {
        if let Some(global) = self.scopes.bound(module, name)
            && let GlobalState::Known(value) = self.scopes.globals[global].state
        {
            return value;
        }
        // A constructor extends a type that the module only uses, where a function would hide another.
        if self.is_provided(module, name)
            && name.as_str().starts_with(char::is_uppercase)
            && let Some(value) =
                self.known_value(module, name).filter(|&value| self.facts.as_type(value).is_some())
        {
            return value;
        }
        let decl = self.types.declare(name, Vec::new(), Type::FUNCTION, DeclKind::Function);
        self.place_in_module(decl, module);
        let value = self.instance_fact(self.types.decls[decl].wrapper);
        self.define_global(module, name, GlobalState::Known(value));
        value
    }

    pub(super) fn define_library_methods(&mut self, name: Name, methods: Vec<Sketch>) {
        let value = self.function_named(Module::BASE, name);
        let Some(decl) = self.facts.as_instance(value).and_then(|ty| self.types.decl_of(ty)) else {
            self.methods.waiting.insert(name, methods);
            return;
        };
        self.methods.tables.entry(Family::Values(decl)).or_default().sketches.extend(methods);
    }

    pub(super) fn add_method(
        &mut self,
        definition: Definition,
        module: Module,
        signature: Option<Signature>,
    ) -> Method {
        self.methods.list.push(MethodData {
            definition,
            module,
            signature: signature.map(Rc::new),
            constant_instances: 0,
            needs_keywords: false,
        })
    }

    pub(super) fn define_method(&mut self, module: Module, callee: Callee, method: generic::Method) {
        let span = method.span;
        match self.place_method(module, &callee, &method) {
            Ok((family, signature)) => {
                let method = self.add_method(Definition::Own(Rc::new(method)), module, Some(signature));
                self.insert_method(family, method);
            }
            Err(fault) => {
                let message = self.describe_fault(fault);
                self.refuse(span, message);
            }
        }
    }

    fn place_method(
        &mut self,
        module: Module,
        callee: &Callee,
        method: &generic::Method,
    ) -> Result<(Family, Signature), TypeFault> {
        let mut scope = TypeScope::of_signature(module);
        let variables = self.enter_variables(&method.variables, &mut scope)?;
        let own_type = match callee {
            Callee::Name(name) => {
                let value = self.function_named(module, *name);
                self.facts.type_of(&mut self.types, value)
            }
            Callee::Value(expr @ TypeExpr::Apply(..)) => {
                let ty = self.evaluate(expr, &mut scope)?;
                self.types.singleton(ty)
            }
            Callee::Value(expr) => {
                let (value, _) = self.evaluate_value(expr, &mut scope)?;
                self.facts.type_of(&mut self.types, value)
            }
            Callee::Instance(expr) => self.evaluate(expr, &mut scope)?,
        };
        let family = self.family_of_callee_type(own_type)?;
        // Every callee that looks in a function's table is that function.
        let is_function = matches!(self.types.kind_of_decl(own_type), Some(DeclKind::Function));
        let own_type = if is_function { Type::ANY } else { own_type };
        Ok((family, self.evaluate_signature(method, variables, own_type, &mut scope)?))
    }

    fn family_of_callee_type(&self, ty: Type) -> Result<Family, TypeFault> {
        let through_variable = |ty: Type| match *self.types.data(ty) {
            TypeData::Var(var) => self.types.vars[var].upper,
            _ => ty,
        };
        let ty = self.types.body(through_variable(ty));
        if let Some(inner) = self.types.singled_out(ty) {
            return Ok(Family::Types(self.types.decl_of(through_variable(inner))));
        }
        match self.types.decl_of(ty) {
            Some(decl) if self.planner.builtins.contains_key(&decl) => {
                Err(TypeFault::Invalid("a built-in function takes no methods".into()))
            }
            Some(decl) => Ok(Family::Values(decl)),
            None => {
                Err(TypeFault::Unsupported(format!("methods that make `{}` callable", self.type_text(ty))))
            }
        }
    }

    fn evaluate_signature(
        &mut self,
        method: &generic::Method,
        variables: Vec<crate::types::Var>,
        callee: Type,
        scope: &mut TypeScope,
    ) -> Result<Signature, TypeFault> {
        let mut params: TypeList = smallvec![callee];
        for param in &method.params {
            let param = param.as_ref().map_or(Ok(Type::ANY), |param| self.evaluate(param, scope))?;
            params.push(self.types.as_part(param));
        }
        let mut rest = None;
        if let Some(generic::Rest { element, count }) = &method.rest {
            let element = element.as_ref().map_or(Ok(Type::ANY), |element| self.evaluate(element, scope))?;
            let count = count.as_ref().map(|count| self.evaluate(count, scope)).transpose()?;
            rest = Some(Tail { element, count });
        }
        Ok(Signature::new(&mut self.types, variables, params, rest))
    }

    fn plain_signature(
        &mut self,
        definition: &generic::Method,
        scope: &mut TypeScope,
    ) -> Result<Signature, TypeFault> {
        let variables = self.enter_variables(&definition.variables, scope)?;
        self.evaluate_signature(definition, variables, Type::ANY, scope)
    }

    /// Adds a method whose signature is known, in place of an equal one.
    fn insert_method(&mut self, family: Family, method: Method) {
        let signature = self.signature(method);
        let mut table = self.methods.tables.remove(&family).unwrap_or_default();
        let in_library = self.methods.list[method].module == Module::BASE;
        if !in_library && !self.native.is_on {
            let takes_keywords = self.methods.list[method].definition.takes_keywords;
            table.methods.retain(|&other| {
                let Some(known) = self.methods.list[other].signature.clone() else { return true };
                if !self.is_same_signature(&known, &signature) {
                    return true;
                }
                let replaced = &mut self.methods.list[other];
                replaced.needs_keywords = replaced.definition.takes_keywords && !takes_keywords;
                replaced.needs_keywords
            });
        }
        table.methods.push(method);
        let changes_a_call = !in_library && table.calls.iter().any(|call| self.may_accept(&signature, call));
        self.methods.tables.insert(family, table);
        if changes_a_call || (!in_library && std::mem::take(&mut self.planner.has_counted_methods)) {
            self.start_epoch();
        }
    }

    fn is_same_signature(&mut self, a: &Signature, b: &Signature) -> bool {
        if a.params.len() != b.params.len() || a.rest.is_some() != b.rest.is_some() {
            return false;
        }
        if !(0..a.params.len()).all(|position| self.types.is_equal(a.bound(position), b.bound(position))) {
            return false;
        }
        let (a, b) = (a.whole(&mut self.types), b.whole(&mut self.types));
        self.types.is_equal(a, b)
    }

    pub fn signature(&mut self, method: Method) -> Rc<Signature> {
        let MethodData { definition, module, signature, .. } = &self.methods.list[method];
        if let Some(known) = signature {
            return known.clone();
        }
        let (definition, mut scope) = (definition.clone(), TypeScope::of_signature(*module));
        // A method on a type that the library lacks accepts nothing.
        let signature = self.plain_signature(&definition, &mut scope).unwrap_or_else(|fault| {
            if !matches!(fault, TypeFault::Global(global) if self.scopes.globals[global].state == GlobalState::Lacking) {
                let message = self.describe_fault(fault);
                self.refuse(definition.span, message);
            }
            Signature::new(&mut self.types, Vec::new(), smallvec![Type::BOTTOM], None)
        });
        self.methods.list[method].signature.insert(Rc::new(signature)).clone()
    }

    /// Whether a method wants a library type that is not loaded, and that no value can have yet.
    pub fn wants_unloaded_type(&self, method: Method) -> bool {
        let data = &self.methods.list[method];
        data.signature.is_none()
            && data.definition.params.iter().flatten().any(|param| self.is_unloaded(param))
    }

    pub(super) fn is_unloaded_type(&self, name: Name) -> bool {
        self.scopes.bound(Module::BASE, name).is_none() && self.host.declares_type(name.as_str())
    }

    fn is_unloaded(&self, expr: &TypeExpr) -> bool {
        match expr {
            TypeExpr::Name(name) => self.is_unloaded_type(*name),
            TypeExpr::Where(_, body) => self.is_unloaded(body),
            TypeExpr::Apply(head, params) => match **head {
                TypeExpr::Name(name) if matches!(name.as_str(), "Union" | "Type") => {
                    !params.is_empty() && params.iter().all(|param| self.is_unloaded(param))
                }
                _ => self.is_unloaded(head),
            },
            _ => false,
        }
    }

    /// The tables in which a callee looks for methods.
    pub fn families(&mut self, callee: Shape) -> SmallVec<[Family; 4]> {
        let (ty, is_type) = match *self.facts.data(callee) {
            ShapeData::Instance(ty) => (ty, false),
            ShapeData::Type(ty) => (ty, true),
            _ => return SmallVec::new(),
        };
        let mut families = SmallVec::new();
        if !is_type && let Some(DeclKind::Closure) = self.types.kind_of_decl(ty) {
            self.define_closure_methods(ty);
            families.push(Family::Closure(ty));
        }
        let mut next = self.types.decl_of(ty);
        while let Some(decl) = next {
            self.awaken(Some(decl));
            families.push(if is_type { Family::Types(Some(decl)) } else { Family::Values(decl) });
            next = self.types.decl_of(self.types.decls[decl].supertype).filter(|&above| above != decl);
        }
        if is_type {
            self.awaken(None);
            if self.types.decl_of(ty).is_none() {
                self.awaken_names(Name::new("Tuple"));
                families.push(Family::Types(self.types.decl_of(Type::ANY)));
            }
            families.push(Family::Types(None));
        }
        families
    }

    /// Defines the library's methods for a declaration, or for all types.
    fn awaken(&mut self, decl: Option<Decl>) {
        if !self.methods.awakened.insert(decl) {
            return;
        }
        match decl.map(|decl| &self.types.decls[decl]) {
            Some(data) if data.in_library && !matches!(data.kind, DeclKind::Function | DeclKind::Closure) => {
                self.awaken_names(data.name)
            }
            Some(_) => {}
            None => self.awaken_names(Name::new("Type")),
        }
    }

    fn awaken_names(&mut self, name: Name) {
        for name in self.host.aliases(name.as_str()).into_iter().chain([name]) {
            self.resolve(Module::BASE, name);
            for sketch in self.methods.waiting.remove(&name).unwrap_or_default() {
                for (callee, method) in self.methods_in(sketch) {
                    self.define_method(Module::BASE, callee, method);
                }
            }
        }
    }

    fn define_closure_methods(&mut self, ty: Type) {
        if self.methods.tables.contains_key(&Family::Closure(ty)) {
            return;
        }
        let decl = self.types.decl_of(ty).expect("a closure is named");
        let (closure, module) = self.methods.closures[&decl].clone();
        let captures = TypeList::from_slice(self.types.params(ty));
        let holes: Vec<Fact> = captures.iter().map(|&capture| self.initial_content(capture)).collect();
        self.methods.tables.insert(Family::Closure(ty), Table::default());
        for (index, definition) in closure.methods.iter().enumerate() {
            let mut scope = TypeScope { holes: &holes, ..TypeScope::of_signature(module) };
            match self.plain_signature(definition, &mut scope) {
                Ok(signature) => {
                    let method = self.add_method(
                        Definition::OfClosure(closure.clone(), index),
                        module,
                        Some(signature),
                    );
                    self.insert_method(Family::Closure(ty), method);
                }
                Err(fault) => {
                    let message = self.describe_fault(fault);
                    self.refuse(definition.span, message);
                }
            }
        }
    }
}
