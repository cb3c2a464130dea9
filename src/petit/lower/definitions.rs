//! Structs and methods: the program's own, the constructors, and those that read and write fields.

use std::cell::LazyCell;
use std::rc::Rc;

use pjuliac_specialise::generic::{
    self, Callee, FieldDef, Hints, ItemKind, Method, Operand, Rvalue, TypeDef, TypeDefKind, TypeExpr,
};

use super::body::{Body, HIDDEN, NOTHING, int};
use super::control::{Destination, Exit};
use super::{Context, Defined};
use crate::petit::check::typed::{FieldId, MethodBody, MethodId, StructId, Type};
use crate::source::Span;

/// A type as generic IR writes it, unless it is Any.
pub fn type_expr(ty: Type) -> Option<TypeExpr> {
    let library = |name: &str| TypeExpr::Library(name.into());
    Some(match ty {
        Type::Any => return None,
        Type::Nothing => library("Nothing"),
        Type::Int64 => library("Int64"),
        Type::Float64 => library("Float64"),
        Type::Number => library("Number"),
        Type::Bool => library("Bool"),
        Type::Char => library("Char"),
        Type::String => TypeExpr::Apply(library("FixedArray").into(), vec![library("Char")]),
        Type::Array => library("FixedArray"),
        Type::Struct(id) => TypeExpr::Name(Defined::Struct(id).name()),
    })
}

impl Context<'_> {
    pub fn define_struct(&mut self, id: StructId) {
        let source = &self.program.structs[id];
        let fields = source.fields.iter();
        let fields: Vec<FieldDef> = fields
            .map(|field| FieldDef {
                name: field.name.as_str().into(),
                ty: type_expr(field.ty),
                is_const: false,
            })
            .collect();
        let kind = TypeDefKind::Struct { mutable: source.mutable, initialised: fields.len() as u32, fields };
        let name = Defined::Struct(id).name();
        self.define(ItemKind::Type(TypeDef { name, variables: Vec::new(), supertype: None, kind }));
    }

    /// Gives a function the methods that it has gained.
    pub fn define_new_methods(&mut self, function: Defined) {
        let program = self.program;
        let progress = self.past.progress.get_mut(&function).expect("the function is reached");
        match function {
            Defined::Function(id) if program.functions[id].methods != progress.methods => {
                let methods = &program.functions[id].methods;
                let old = std::mem::replace(&mut progress.methods, methods.clone());
                let new = methods.strip_prefix(&old[..]).unwrap_or_else(|| {
                    // One has been replaced, so all are defined afresh.
                    self.define(ItemKind::Function(function.name()));
                    methods
                });
                for &method in new {
                    self.define_method(method);
                }
            }
            Defined::Getter(field) | Defined::Setter(field) => {
                let owners = &program.fields[field].candidates;
                for &(owner, index) in &owners[std::mem::replace(&mut progress.primitives, owners.len())..] {
                    self.define_accessor(function, field, owner, index);
                }
            }
            Defined::Dispatcher(id, arity) if progress.primitives == 0 => {
                progress.primitives = 1;
                let body = Body::build(self, HIDDEN, |body| {
                    let args: Vec<Operand> = (0..arity).map(|_| body.temporary().into()).collect();
                    let result = body.call_defined(Defined::Function(id), args);
                    body.give_back(result);
                });
                let name = format!("dispatch_{}", program.functions[id].qualified_name);
                self.add_method(function, &name, &vec![Type::Any; arity], body, HIDDEN);
            }
            Defined::Function(_) | Defined::Dispatcher(..) | Defined::Struct(_) => {}
        }
    }

    fn define_method(&mut self, id: MethodId) {
        let program = self.program;
        let method = &program.methods[id];
        let name = &program.functions[method.function].qualified_name;
        let function = Defined::Function(method.function);
        match method.body {
            MethodBody::Code { ref parameters, body: code, .. } => {
                let body = Body::build(self, method.span, |body| {
                    for &parameter in parameters {
                        body.add_parameter(parameter);
                    }
                    body.exit = Exit::Method(method.result);
                    body.deliver(code, Destination::Exit);
                });
                self.add_method(function, name, &method.signature, body, method.span);
            }
            MethodBody::Constructor(built) => {
                let body = Body::build(self, HIDDEN, |body| {
                    let args: Vec<Operand> =
                        method.signature.iter().map(|_| body.temporary().into()).collect();
                    let mut operands = vec![body.compute(Rvalue::Global(Defined::Struct(built).name()))];
                    for (arg, field) in args.into_iter().zip(&program.structs[built].fields) {
                        operands.push(if field.ty == Type::Float64 {
                            body.call("float", [arg])
                        } else {
                            arg
                        });
                    }
                    let object = body.call("new", operands);
                    body.give_back(object);
                });
                self.add_method(function, &format!("new_{name}"), &method.signature, body, HIDDEN);
            }
        }
    }

    fn define_accessor(&mut self, function: Defined, id: FieldId, owner: StructId, index: usize) {
        let definition = &self.program.structs[owner];
        let field = &definition.fields[index];
        let (name, owner_name) = (&field.name, &definition.qualified_name);
        let is_getter = function == Defined::Getter(id);
        let body = Body::build(self, HIDDEN, |body| {
            let place = [body.temporary().into(), int(index as i64 + 1)];
            if is_getter {
                let value = body.call("getfield", place);
                return body.give_back(value);
            }
            let value = body.temporary().into();
            if !definition.mutable {
                let message =
                    format!("cannot assign the field `{name}` of the immutable struct {owner_name}");
                return body.fail("TypeError", &message, None);
            }
            let value = body.converted(value, field.ty, &format!("the field `{name}` of {owner_name}"));
            body.call("setfield!", place.into_iter().chain([value]));
            body.give_back(NOTHING);
        });
        let signature = [Type::Struct(owner), Type::Any];
        let (verb, arity) = if is_getter { ("get", 1) } else { ("set", 2) };
        self.add_method(function, &format!("{verb}_{name}"), &signature[..arity], body, HIDDEN);
    }

    fn add_method(
        &mut self,
        function: Defined,
        name: &str,
        signature: &[Type],
        body: generic::Body,
        span: Span,
    ) {
        let is_primitive = span == HIDDEN;
        let method = Method {
            name: name.into(),
            variables: Vec::new(),
            params: signature.iter().copied().map(type_expr).collect(),
            rest: None,
            takes_keywords: false,
            hints: Hints { shared: true, is_whole: !is_primitive, is_primitive, ..Hints::default() },
            body: Rc::new(LazyCell::new(Box::new(move || body))),
            span: span.into(),
        };
        self.define(ItemKind::Method(Callee::Name(function.name()), method));
    }
}
