//! Reads of and assignments to variables, fields and array elements.

use super::Checker;
use super::environment::FieldTypes;
use super::expressions::{REFUSED, Typed};
use super::typed::{BinaryOp, ExprId, ExprKind, FieldId, Place, Type};
use crate::diagnostics::Diagnostic;
use crate::diagnostics::suggest::did_you_mean;
use crate::petit::syntax::ast;
use crate::source::Span;

/// A place with its static type, and the type that stores must fit unless it is immutable.
type TypedPlace = (Place, FieldTypes);

fn mutable(place: Place, ty: Type) -> TypedPlace {
    (place, FieldTypes { read: ty, written: Some(ty) })
}

impl Checker<'_> {
    pub(super) fn read(&mut self, id: ast::ExprId) -> Typed {
        if let ast::ExprKind::Variable(path) = &self.file.exprs[id].kind
            && self.text(path.span()) == "nothing"
            && self.find_variable(self.namespace, path).is_none()
        {
            return (ExprKind::Nothing, Type::Nothing);
        }
        self.place(id).map_or(REFUSED, |(place, types)| (ExprKind::Read(place), types.read))
    }

    pub(super) fn assign(&mut self, target: ast::ExprId, op: Option<BinaryOp>, value: ast::ExprId) -> Typed {
        let (place, value) = (self.place(target), self.expr(value));
        let Some((place, types)) = place else { return REFUSED };
        let target = self.file.exprs[target].span;
        let span = target.to(self.span_of(value));
        let (kind, stored) = match op {
            None => (ExprKind::Assign(place, value), self.type_of(value)),
            Some(op) => {
                (ExprKind::Update(place, op, value), self.apply(op, types.read, self.type_of(value), span))
            }
        };
        let is_field = matches!(place, Place::Field(..));
        match types.written {
            None => self.refuse(|checker| checker.immutable_field(target)),
            Some(declared) if stored.is_compatible_with(declared) || is_field && stored.fits(declared) => {}
            Some(declared) => self.refuse(|checker| {
                let (declared_name, stored_name) = (checker.type_name(declared), checker.type_name(stored));
                let hint = match (declared, stored) {
                    (Type::Float64, Type::Int64) => Some("convert the value with `float(x)`"),
                    (Type::Int64, Type::Float64) => Some("convert the value with `int(x)`"),
                    _ => None,
                };
                let message =
                    format!("`{}` is {declared_name}, and cannot hold {stored_name}", checker.text(target));
                Diagnostic::error(span, message).maybe_hint(hint)
            }),
        }
        if matches!(place, Place::Global(_)) && !self.can_assign_globals() {
            let error =
                Diagnostic::error(target, "a package's global cannot be assigned in a function or a loop");
            self.refuse(|_| error.hint("assign it at the top level of the file"));
        }
        (kind, if is_field { types.read } else { stored })
    }

    fn immutable_field(&self, target: Span) -> Diagnostic {
        Diagnostic::error(
            target,
            format!("`{}` cannot be assigned: its struct is immutable", self.text(target)),
        )
        .hint("declare it with `mutable struct`, or build a new value")
    }

    fn place(&mut self, id: ast::ExprId) -> Option<TypedPlace> {
        match self.file.exprs[id].kind {
            ast::ExprKind::Variable(ref path) => {
                let place = self.variable(path)?;
                let ty = match place {
                    Place::Local(local) => self.program().locals[local].ty,
                    _ if self.text(path.name) == "nothing" => Type::Nothing,
                    _ => Type::Any,
                };
                Some(mutable(place, ty))
            }
            ast::ExprKind::Index(array, index) => {
                let (array, index) = (self.expr(array), self.expr(index));
                self.require(array, Type::Array, "an indexed value");
                self.require(index, Type::Int64, "an index");
                Some(mutable(Place::Index(array, index), Type::Any))
            }
            ast::ExprKind::Field(object, ref path) => {
                let object = self.expr(object);
                let (field, types) = self.field(object, path)?;
                Some((Place::Field(object, field), types))
            }
            _ => unreachable!("the parser accepts only places as targets"),
        }
    }

    fn field(&mut self, object: ExprId, path: &ast::Path) -> Option<(FieldId, FieldTypes)> {
        let (name, namespace) = (self.text(path.name), self.namespace_of(path)?);
        let binding = self.environment.binding(namespace, name);
        let field =
            if path.packages.is_empty() { Some(self.environment.field(name)) } else { binding.own_field };
        let program = self.program();
        let mut candidates = field.iter().flat_map(|&field| &program.fields[field].candidates);
        let types_of = |&(id, index): &_| FieldTypes::of(&program.structs[id], index);
        let types = match self.type_of(object) {
            Type::Struct(id) => candidates.rfind(|(candidate, _)| *candidate == id).map(types_of),
            Type::Any if !path.packages.is_empty() => candidates.next().map(types_of),
            Type::Any if self.binds_late() => Some(FieldTypes { read: Type::Any, written: Some(Type::Any) }),
            Type::Any => binding.visible_field,
            _ => None,
        };
        if types.is_none()
            && (self.type_of(object) != Type::Any || self.unknown.insert(self.text(path.span())))
        {
            self.refuse(|checker| {
                let names = &checker.environment.namespaces[namespace].names;
                let visible = names.iter().filter(|(_, binding)| binding.visible_field.is_some());
                checker.missing_field(checker.type_of(object), path, visible.map(|(name, _)| name.as_str()))
            });
        }
        field.zip(types)
    }

    fn missing_field<'n>(
        &self,
        object: Type,
        path: &ast::Path,
        visible: impl Iterator<Item = &'n str>,
    ) -> Diagnostic {
        let (span, name) = (path.span(), self.text(path.name));
        let habit =
            matches!(name, "length" | "size").then_some("the length of an array is `array_length(a)`");
        if object == Type::Any {
            let error = Diagnostic::error(span, format!("no struct has a field `{}`", self.text(span)));
            return error.maybe_hint(habit).maybe_hint(did_you_mean(name, visible));
        }
        let error =
            Diagnostic::error(span, format!("{} has no field `{}`", self.type_name(object), self.text(span)));
        let Type::Struct(id) = object else { return error.maybe_hint(habit) };
        let fields: Vec<&str> =
            self.program().structs[id].fields.iter().map(|field| field.name.as_str()).collect();
        let listed = if fields.is_empty() {
            "it has no fields".into()
        } else {
            format!("its fields: {}", fields.join(", "))
        };
        error.note(listed).maybe_hint(did_you_mean(name, fields))
    }
}
