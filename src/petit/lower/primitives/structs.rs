//! Making structs, reading and writing their fields, and fitting a value to an annotation.

use pjuliac_ir::{Args, Field, Op, Ty, TypeTest, Value};

use crate::petit::check::typed::{FieldId, Struct, StructId, Type};
use crate::petit::lower::emitter::Emitter;
use crate::petit::lower::types;

impl Emitter<'_, '_> {
    /// A tagged value in the representation of `ty`, the type of `target`; or a failure.
    pub fn convert(&mut self, value: Value, ty: Type, target: &str) -> Value {
        let fail = |e: &mut Self| {
            let wanted = e.context.type_name(ty);
            let message =
                format!("cannot convert a value of type {{type 0}} to {wanted}, the type of {target}");
            e.raise_on_types("MethodError", &message, &[value]);
        };
        match types::test(ty) {
            Some(types::FLOAT) => self.promote_tagged(value, fail),
            Some(test) => self.expect(value, test, fail),
            None => value,
        }
    }

    fn convert_for_field(&mut self, value: Value, owner: &Struct, index: usize) -> Value {
        let field = &owner.fields[index];
        self.convert(value, field.ty, &format!("the field `{}` of {}", field.name, owner.qualified_name))
    }
}

pub fn construct(e: &mut Emitter, id: StructId, args: &[Value]) {
    let (owner, id) = (&e.context.program.structs[id], types::struct_id(id));
    let fields: Args =
        args.iter().enumerate().map(|(index, &arg)| e.convert_for_field(arg, owner, index)).collect();
    let object = e.emit(Op::New(id), &fields, Ty::Exact(id.tag()));
    e.ret(object);
}

/// Runs `access` for each struct that has the field, and fails for any other value.
fn for_each_owner(
    e: &mut Emitter,
    name: FieldId,
    value: Value,
    access: impl Fn(&mut Emitter, Value, &Struct, Field),
) {
    let program = e.context.program;
    let mut rest = value;
    for &(id, index) in &program.fields[name].candidates {
        if !e.context.may_meet(Type::Struct(id)) {
            continue;
        }
        let field = Field { owner: types::struct_id(id), index: index as u32 };
        rest = e.case(rest, TypeTest::Exact(field.owner.tag()), |e, object| {
            access(e, object, &program.structs[id], field);
        });
    }
    let message = format!("type {{type 0}} has no field `{}`", program.fields[name].name);
    e.raise_on_types("FieldError", &message, &[rest]);
}

pub fn load(e: &mut Emitter, name: FieldId, value: Value) {
    for_each_owner(e, name, value, |e, object, _, field| {
        let ty = e.context.ir.field_ty(field);
        let value = e.emit(Op::LoadField(field), &[object], ty);
        e.ret(value);
    });
}

pub fn store(e: &mut Emitter, name: FieldId, target: Value, value: Value) {
    for_each_owner(e, name, target, |e, object, owner, field| {
        if !owner.mutable {
            let (name, owner) = (&owner.fields[field.index as usize].name, &owner.qualified_name);
            return e.raise(
                "TypeError",
                &format!("cannot assign the field `{name}` of the immutable struct {owner}"),
                &[],
            );
        }
        let value = e.convert_for_field(value, owner, field.index as usize);
        e.emit(Op::StoreField { field, barrier: true }, &[object, value], Ty::Void);
        e.ret_nothing();
    });
}
