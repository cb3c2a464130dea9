//! The items of a file: structs, methods, globals and top-level statements.

use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;

use super::Checker;
use super::environment::FieldTypes;
use super::scopes::collect_assigned;
use super::typed::*;
use crate::diagnostics::Diagnostic;
use crate::petit::syntax::ast::{self, Item};
use crate::source::Span;

/// What the file has declared so far. What earlier entries of the REPL declared is replaced instead
/// of being a duplicate.
#[derive(Default)]
struct Declared<'a> {
    structs: FxHashMap<&'a str, Span>,
    fields: FxHashMap<&'a str, Span>,
    methods: FxHashMap<(FunctionId, Vec<Type>), Span>,
}

impl<'a> Checker<'a> {
    pub(super) fn items(&mut self) {
        let file = self.file;
        let mut declared = Declared::default();
        let (mut methods, mut statements, mut assigned) = (Vec::new(), Vec::new(), Vec::new());
        for item in &file.items {
            match item {
                Item::Function(function) => self.hide_type(function.name),
                Item::Statement(expr) => collect_assigned(file, *expr, &mut assigned),
                Item::Include(_) | Item::Struct(_) => {}
            }
        }
        assigned.iter().for_each(|&name| self.hide_type(name));
        for item in &file.items {
            match item {
                Item::Include(_) => {}
                Item::Struct(structure) => self.declare_struct(structure, &mut declared),
                Item::Function(function) => {
                    methods.push((self.declare_method(function, &mut declared), function))
                }
                Item::Statement(expr) => statements.push(*expr),
            }
        }
        for name in assigned {
            self.declare_global(name);
        }
        for (method, function) in methods {
            self.method_body(method, function);
        }
        for statement in statements {
            let statement = self.expr(statement);
            self.environment.program.statements.push(statement);
        }
    }

    fn declare_struct(&mut self, declaration: &'a ast::Struct, declared: &mut Declared<'a>) {
        let (name, span) = (self.text(declaration.name), declaration.name);
        if let Some(first) = declared.structs.insert(name, span) {
            let error = Diagnostic::error(span, format!("there is already a struct named `{name}`"));
            return self.refuse(|_| error.label(first, "first defined here"));
        }
        for field in &declaration.fields {
            let name = self.text(field.name);
            if let Some(first) = declared.fields.insert(name, field.name) {
                let error = Diagnostic::error(field.name, format!("there is already a field named `{name}`"));
                let hint = "a field name is used once in a file, even across structs: rename one";
                self.refuse(|_| error.label(first, "first used here").hint(hint));
            }
        }
        let function = self.defined_function(span);
        let replaced = self.environment.binding(self.namespace, name).structure;
        let id = match replaced {
            Some(same) if self.is_unchanged(same, declaration) => same,
            _ => self.new_struct(declaration),
        };
        if let Some(old) = replaced {
            let mut kept = self.program().functions[function].methods.clone();
            kept.retain(|&method| match self.program().methods[method].body {
                MethodBody::Constructor(built) => built != old,
                MethodBody::Code { .. } => true,
            });
            *self.environment.methods_mut(function) = kept;
        }
        let converting =
            |field: &StructField| if field.ty == Type::Float64 { Type::Number } else { field.ty };
        let signature = self.program().structs[id].fields.iter().map(converting).collect();
        let (body, doc) = (MethodBody::Constructor(id), declaration.doc.clone());
        self.add_method(Method { function, signature, result: Type::Struct(id), body, doc, span }, declared);
    }

    /// Entering a struct again as it was keeps its type, and so its values and methods.
    fn is_unchanged(&mut self, old: StructId, declaration: &ast::Struct) -> bool {
        let fields = self.fields(declaration);
        let old = &self.program().structs[old];
        let same = |(a, b): (&StructField, &StructField)| a.name == b.name && a.ty == b.ty;
        old.mutable == declaration.mutable
            && old.fields.len() == fields.len()
            && old.fields.iter().zip(&fields).all(same)
    }

    fn new_struct(&mut self, declaration: &ast::Struct) -> StructId {
        let (name, namespace) = (self.text(declaration.name), self.namespace);
        let id = self.environment.program.structs.push(Struct {
            name: name.to_owned(),
            qualified_name: self.environment.qualify(namespace, name),
            mutable: declaration.mutable,
            fields: Vec::new(),
            doc: declaration.doc.clone(),
            span: declaration.name,
        });
        self.environment.binding_mut(namespace, name).structure = Some(id);
        self.environment.program.structs[id].fields = self.fields(declaration);
        for (index, field) in declaration.fields.iter().enumerate() {
            let name = self.text(field.name);
            let environment = &mut *self.environment;
            let (own, shared) = (environment.new_field(name), environment.field(name));
            environment.add_candidate(own, (id, index));
            environment.add_candidate(shared, (id, index));
            environment.binding_mut(namespace, name).own_field = Some(own);
            environment.make_field_visible(
                namespace,
                name,
                FieldTypes::of(&environment.program.structs[id], index),
            );
        }
        id
    }

    fn fields(&mut self, declaration: &ast::Struct) -> Vec<StructField> {
        let field = |field: &ast::Parameter| {
            let ty = self.annotation(field.annotation.as_ref());
            StructField { name: self.text(field.name).to_owned(), ty, span: field.name }
        };
        declaration.fields.iter().map(field).collect()
    }

    /// The function that a definition of `name` adds a method to.
    fn defined_function(&mut self, name: ast::Name) -> FunctionId {
        let text = self.text(name);
        if Builtin::named(text).is_some_and(Builtin::is_reserved) {
            let error = Diagnostic::error(name, format!("the built-in `{text}` cannot be redefined"));
            self.refuse(|_| error.hint("choose another name"));
        } else if text == "nothing" || self.environment.binding(self.namespace, text).is_assigned {
            let error = Diagnostic::error(name, format!("`{text}` is already a global variable"));
            self.refuse(|_| error.hint("choose another name"));
        }
        self.environment.function(self.namespace, text)
    }

    /// Enters the signature; [`Self::method_body`] supplies the code.
    fn declare_method(&mut self, declaration: &ast::Function, declared: &mut Declared) -> MethodId {
        let function = self.defined_function(declaration.name);
        let signature =
            declaration.parameters.iter().map(|each| self.annotation(each.annotation.as_ref())).collect();
        let result = self.annotation(declaration.result.as_ref());
        let body = self.node(ExprKind::Invalid, Type::Any, declaration.header);
        let body = MethodBody::Code { parameters: Vec::new(), locals: Vec::new(), body };
        let (doc, span) = (declaration.doc.clone(), declaration.header);
        self.add_method(Method { function, signature, result, body, doc, span }, declared)
    }

    fn add_method(&mut self, method: Method, declared: &mut Declared) -> MethodId {
        let as_written = |signature: &[Type]| -> Vec<Type> {
            signature.iter().map(|&ty| if ty == Type::Number { Type::Float64 } else { ty }).collect()
        };
        let (function, span, written) = (method.function, method.span, as_written(&method.signature));
        let id = self.environment.program.methods.push(method);
        // An annotation that was refused counts as Any, which could make a false duplicate.
        if let Some(first) =
            declared.methods.insert((function, written.clone()), span).filter(|_| self.unknown.is_empty())
        {
            self.refuse(|checker| {
                let call =
                    checker.program().describe_call(&checker.program().functions[function].name, &written);
                Diagnostic::error(span, format!("the method `{call}` is defined twice"))
                    .label(first, "first defined here")
                    .hint("methods of one function must differ in the types of their parameters")
            });
            return id;
        }
        let program = self.program();
        let methods = program.functions[function].methods.iter();
        let mut from_earlier_entries = methods.take_while(|old| old.index() < self.environment.mark.methods);
        let replaced =
            from_earlier_entries.position(|&old| as_written(&program.methods[old].signature) == written);
        let methods = self.environment.methods_mut(function);
        if let Some(position) = replaced {
            methods.remove(position);
        }
        methods.push(id);
        id
    }

    fn declare_global(&mut self, name: ast::Name) {
        let text = self.text(name);
        let binding = self.environment.binding(self.namespace, text);
        if binding.is_assigned {
            return;
        }
        if let Some(function) = binding.defined_function(self.program()) {
            let kind = if binding.structure.is_some() { "struct" } else { "function" };
            let definition = self.program().methods[self.program().functions[function].methods[0]].span;
            let error =
                Diagnostic::error(name, format!("`{text}` is a {kind}, so it cannot be a global variable"));
            self.refuse(|_| error.label(definition, "defined here").hint("rename one of them"));
        }
        let global = self.environment.global(self.namespace, text, name);
        self.environment.binding_mut(self.namespace, text).is_assigned = true;
        if text == "nothing" {
            let start = Span::new(name.start, name.start);
            let value = self.node(ExprKind::Nothing, Type::Nothing, start);
            let initialise = self.node(ExprKind::Assign(Place::Global(global), value), Type::Nothing, start);
            self.environment.program.statements.push(initialise);
        }
    }

    fn method_body(&mut self, method: MethodId, declaration: &ast::Function) {
        let result = self.program().methods[method].result;
        self.result = Some(result);
        self.scopes.enter();
        let mut parameters = Vec::new();
        for (position, parameter) in declaration.parameters.iter().enumerate() {
            let name = self.text(parameter.name);
            if let Some(&first) = self.scopes.visible.get(name) {
                let error =
                    Diagnostic::error(parameter.name, format!("there is already a parameter named `{name}`"));
                self.refuse(|checker| error.label(checker.program().locals[first].span, "first used here"));
            }
            parameters
                .push(self.declare_local(parameter.name, self.program().methods[method].signature[position]));
        }
        let locals = self.declare_assigned(declaration.body);
        let body = self.expr(declaration.body);
        let last = self.last_expression(body);
        self.require_result(
            self.type_of(body),
            if last == body { declaration.header } else { self.span_of(last) },
        );
        self.scopes.leave();
        self.result = None;
        self.environment.program.methods[method].body = MethodBody::Code { parameters, locals, body };
    }
}
