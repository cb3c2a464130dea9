//! What the language's types mean at run time.

use cranelift_entity::EntityRef;
use pjuliac_ir::{self as ir, Tag, Ty, TypeTest};

use crate::petit::check::typed::{self, Type};

pub const NOTHING: TypeTest = TypeTest::Exact(Tag::NOTHING);
pub const BOOL: TypeTest = TypeTest::Exact(Tag::BOOL);
pub const INT: TypeTest = TypeTest::Exact(Tag::INT);
pub const FLOAT: TypeTest = TypeTest::Exact(Tag::FLOAT);
pub const CHAR: TypeTest = TypeTest::Exact(Tag::CHAR);
pub const STRING: TypeTest = TypeTest::Exact(Tag::STRING);
pub const UNSET: TypeTest = TypeTest::Exact(Tag::UNSET);
pub const ARRAY: TypeTest = TypeTest::Array;
pub const NUMBER: &[TypeTest] = &[INT, FLOAT];

pub const ARRAY_OF_ANY: Tag = Tag::ANY.array_of();
pub const ARRAY_OF_FLOAT: Tag = Tag::FLOAT.array_of();

pub fn struct_id(id: typed::StructId) -> ir::StructId {
    ir::StructId::new(id.index())
}

/// The one test that recognises the values of a type. Any and Number have none.
pub fn test(ty: Type) -> Option<TypeTest> {
    Some(match ty {
        Type::Any | Type::Number => return None,
        Type::Nothing => NOTHING,
        Type::Int64 => INT,
        Type::Float64 => FLOAT,
        Type::Bool => BOOL,
        Type::Char => CHAR,
        Type::String => STRING,
        Type::Array => ARRAY,
        Type::Struct(id) => TypeTest::Exact(struct_id(id).tag()),
    })
}

/// How a value with this annotation is held.
pub fn representation(ty: Type) -> Ty {
    match test(ty) {
        Some(TypeTest::Exact(tag)) => Ty::Exact(tag),
        Some(TypeTest::Array) => Ty::Object,
        None => Ty::Tagged,
    }
}

pub fn struct_def(source: &typed::Struct) -> ir::StructDef {
    let field =
        |field: &typed::StructField| ir::FieldDef { name: field.name.clone(), ty: representation(field.ty) };
    ir::StructDef {
        name: source.name.clone(),
        qualified_name: source.qualified_name.clone(),
        mutable: source.mutable,
        fields: source.fields.iter().map(field).collect(),
    }
}

/// The tag that all values of this type have, if they have the same.
pub fn exact_tag(ty: Type) -> Option<Tag> {
    representation(ty).tag()
}
