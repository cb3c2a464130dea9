//! Definitions of types, their default constructors, and `new`.

use std::rc::Rc;

use cranelift_entity::EntityRef;
use pjuliac_specialise::Name;
use pjuliac_specialise::generic::{
    FieldDef, ItemKind, Literal, Local, Operand, Rvalue, TypeDef, TypeDefKind,
};

use super::Lowerer;
use super::definition::{Bounded, Definition, Parameter, is_definition};
use super::draft::{Destination, calling, int};
use super::shapes::{call, is_named, is_splat, library_call, mentions, parts};
use super::types::{Site, TypeScope};
use crate::diagnostics::Diagnostic;
use crate::julia::syntax::tree::{Expr, Head, Kind};

/// What constructors need to know of their struct.
pub struct Structure {
    name: Name,
    variables: Vec<Bounded>,
    fields: Vec<Field>,
}

struct Field {
    name: Name,
    ty: Option<Expr>,
    is_const: bool,
}

/// The name, the variables and the supertype in `Name{T} <: Super`.
fn split_header(header: &Expr) -> (&Expr, &[Expr], Option<&Expr>) {
    let (declared, supertype) = match header.children_of(Head::Subtype) {
        Some([declared, supertype]) => (declared, Some(supertype)),
        _ => (header, None),
    };
    match declared.children_of(Head::Curly) {
        Some([name, variables @ ..]) => (name, variables, supertype),
        _ => (declared, &[], supertype),
    }
}

pub fn type_name(header: &Expr) -> Option<Name> {
    split_header(header).0.as_name()
}

/// The parameters in the braces of `new{...}`, if this is `new` with or without them.
fn new_parameters(callee: &Expr) -> Option<Option<&[Expr]>> {
    match callee.children_of(Head::Curly) {
        Some([name, parameters @ ..]) => is_named(name, "new").then_some(Some(parameters)),
        _ => is_named(callee, "new").then_some(None),
    }
}

/// The fewest values that any `new` in the code is given.
fn fewest_initialised(code: &Expr) -> Option<usize> {
    let (head, children) = parts(code)?;
    let is_new =
        head == Head::Call && new_parameters(&children[0]).is_some() && !children.iter().any(is_splat);
    children.iter().filter_map(fewest_initialised).chain(is_new.then(|| children.len() - 1)).min()
}

impl Lowerer {
    pub(super) fn type_definition(&mut self, head: Head, children: &[Expr]) {
        let header = &children[usize::from(head == Head::Struct)];
        let (name, variables, supertype) = split_header(header);
        let Some(name) = name.as_name() else {
            self.error(header.span, "a type needs a name here");
            return;
        };
        if !self.can_hoist("the definition of a type") {
            return;
        }
        let mut structure = Structure { name, variables: self.bounded(variables), fields: Vec::new() };
        let mut scope = TypeScope::new(Site::TopLevel);
        let variables =
            structure.variables.iter().map(|variable| self.type_variable(variable, &mut scope)).collect();
        let supertype = supertype.map(|supertype| self.type_expr(supertype, &mut scope));
        let mut functions = Vec::new();
        let kind = match (head, children) {
            (Head::Struct, [mutable, _, body]) => {
                let mutable = matches!(mutable.kind, Kind::Literal(Literal::Bool(true)));
                self.member(body, mutable, &mut structure.fields, &mut functions);
                let count = structure.fields.len();
                let fields = structure.fields.iter().map(|field| FieldDef {
                    name: field.name,
                    ty: field.ty.as_ref().map(|ty| self.type_expr(ty, &mut scope)),
                    is_const: field.is_const,
                });
                let initialised = fewest_initialised(body).map_or(count, |fewest| fewest.min(count)) as u32;
                TypeDefKind::Struct { mutable, fields: fields.collect(), initialised }
            }
            (
                Head::Primitive,
                [_, Expr { kind: Kind::Literal(Literal::Int(bits @ (8 | 16 | 32 | 64))), .. }],
            ) => TypeDefKind::Primitive(*bits as u32),
            (Head::Primitive, _) => {
                self.unsupported("a primitive type of other than 8, 16, 32 or 64 bits");
                return;
            }
            _ => TypeDefKind::Abstract,
        };
        self.hoist(ItemKind::Type(TypeDef { name, variables, supertype, kind }));

        let structure = Rc::new(structure);
        let has_defaults = head == Head::Struct && functions.is_empty();
        if has_defaults {
            functions = self.default_constructors(&structure);
        }
        for function in functions {
            let function = Rc::new(Definition { structure: Some(structure.clone()), ..function });
            self.global_methods(&function, self.is_lazy || has_defaults);
        }
    }

    fn member(
        &mut self,
        member: &Expr,
        mutable: bool,
        fields: &mut Vec<Field>,
        functions: &mut Vec<Definition>,
    ) {
        match (parts(member), &member.kind) {
            _ if is_definition(member) => match Definition::of(member) {
                Ok(function) => functions.push(function),
                Err(error) => _ = self.report(error),
            },
            (Some((Head::Block | Head::Global, members)), _) => {
                for member in members {
                    self.member(member, mutable, fields, functions);
                }
            }
            // A string documents the field after it.
            (Some((Head::String, _)), _) | (_, Kind::Literal(_)) => {}
            (Some((Head::Const, [_])), _) if !mutable => {
                let error = Diagnostic::error(member.span, "only a mutable struct can have a `const` field");
                self.report(error.hint("remove `const`: no field of this struct can change"));
            }
            (Some((Head::Const, [field])), _) => self.add_field(field, true, fields),
            (Some((Head::Unsupported, _)), _) => self.effect(member),
            _ => self.add_field(member, false, fields),
        }
    }

    fn add_field(&mut self, field: &Expr, is_const: bool, fields: &mut Vec<Field>) {
        let (name, ty) = match field.children_of(Head::Typed) {
            Some([name, ty]) => (name, Some(ty.clone())),
            _ => (field, None),
        };
        match name.as_name() {
            Some(name) if fields.iter().any(|known| known.name == name) => {
                self.error(field.span, format!("two fields are named `{name}`"));
            }
            Some(name) => fields.push(Field { name, ty, is_const }),
            None => {
                let error = Diagnostic::error(field.span, "a struct can hold only fields and constructors");
                let has_default = field.children_of(Head::Assign).is_some();
                self.report(
                    error.maybe_hint(has_default.then_some("to give fields defaults, write `@kwdef struct`")),
                );
            }
        }
    }

    /// One converts any arguments. The other takes just the fields' types, and finds the struct's
    /// parameters from them.
    fn default_constructors(&self, structure: &Structure) -> Vec<Definition> {
        let span = self.span;
        let name = Expr::name(structure.name, span);
        let variables = structure.variables.iter().map(|variable| Expr::name(variable.name, span));
        let full_type = match structure.variables[..] {
            [] => name.clone(),
            _ => Expr::node(
                Head::Curly,
                std::iter::once(name.clone()).chain(variables).collect::<Vec<_>>(),
                span,
            ),
        };
        let values = || structure.fields.iter().map(|field| Expr::name(&*format!("#{}", field.name), span));
        let constructor = |callee, body, params| Definition {
            variables: structure.variables.clone(),
            params,
            ..Definition::new(Some(callee), body)
        };

        let params = values().map(|value| Parameter { pattern: Some(value), ty: None, default: None });
        let converting =
            constructor(full_type.clone(), call(Expr::name("new", span), values(), span), params.collect());
        let params = values().zip(&structure.fields);
        let params = params.map(|(value, field)| Parameter {
            pattern: Some(value),
            ty: field.ty.clone(),
            default: None,
        });
        let exact = constructor(
            name,
            library_call("new", [full_type].into_iter().chain(values()), span),
            params.collect(),
        );
        if structure.has_typed_field() && structure.fields_determine_variables() {
            vec![converting, exact]
        } else {
            vec![converting]
        }
    }

    /// The struct that a call makes, if it is a call of `new` in an inner constructor.
    pub(super) fn construction(&mut self, callee: &Expr, arguments: &[Expr]) -> Option<Rvalue> {
        let constructor = self.constructor.clone()?;
        let structure = constructor.structure.as_ref()?;
        let ty = self.constructed_type(&constructor, structure, new_parameters(callee)?);
        let count = structure.fields.len();
        let values: Vec<_> = if arguments.iter().any(is_splat) {
            let all = self.call_library("tuple", arguments, Destination::Operand);
            self.perform(calling("check_field_count", [all.clone(), int(count)]));
            (1..=count).map(|index| self.compute(calling("getfield", [all.clone(), int(index)]))).collect()
        } else {
            arguments.iter().map(|argument| self.value(argument)).collect()
        };
        if let Some(surplus) = arguments.get(count).filter(|_| values.len() > count) {
            self.error(surplus.span, format!("`{}` has no field for this value", structure.name));
        }
        let mut operands = vec![ty.clone()];
        for (index, (mut value, field)) in values.into_iter().zip(&structure.fields).enumerate() {
            if field.ty.is_some() {
                let field_type = self.compute(calling("fieldtype", [ty.clone(), int(index + 1)]));
                value = self.converted(field_type, value);
            }
            operands.push(value);
        }
        Some(calling("new", operands))
    }

    fn constructed_type(
        &mut self,
        constructor: &Definition,
        structure: &Structure,
        given: Option<&[Expr]>,
    ) -> Operand {
        let own = constructor
            .callee
            .as_ref()
            .map(split_header)
            .filter(|(name, ..)| name.as_name() == Some(structure.name));
        let own = own.map(|(_, parameters, _)| parameters);
        let parameters = given.or(own).unwrap_or_default();
        if parameters.len() != structure.variables.len() && !parameters.iter().any(is_splat) {
            let message =
                format!("`new` needs one value in braces for each parameter of `{}`", structure.name);
            return self.error(self.span, message);
        }
        if given.is_none() && own.is_some() && self.draft.closure.is_none() {
            return Operand::Local(Local::new(0));
        }
        let name = [Expr::name(structure.name, self.span)];
        match parameters {
            [] => self.compute(Rvalue::Global(structure.name)),
            _ => self.value(&Expr::node(Head::Curly, [&name, parameters].concat(), self.span)),
        }
    }
}

impl Structure {
    fn has_typed_field(&self) -> bool {
        self.fields.iter().any(|field| field.ty.as_ref().is_some_and(|ty| !is_named(ty, "Any")))
    }

    /// Whether each variable is in a field's type, or in the upper bound of one that is.
    fn fields_determine_variables(&self) -> bool {
        self.variables.iter().enumerate().all(|(index, variable)| {
            let bounds = self.variables[index + 1..].iter().flat_map(|later| &later.upper);
            self.fields.iter().flat_map(|field| &field.ty).chain(bounds).any(|ty| mentions(ty, variable.name))
        })
    }
}
