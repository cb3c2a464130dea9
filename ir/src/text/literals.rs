//! Reads tags, types, constants and constant data.

use super::Error;
use super::cursor::{Cursor, Kind, SQUARE, Token, unescape};
use super::declarations::Reader;
use crate::{Constant, Data, Lane, StructId, Tag, Ty, TypeTest};

/// The types that are not tags.
const TYPES: [(&str, Ty); 14] = [
    ("object", Ty::Object),
    ("nullable", Ty::Nullable),
    ("tagged", Ty::Tagged),
    ("results", Ty::Results),
    ("Int64x2", Ty::Vector(Lane::Int, 2, 64)),
    ("Int64x4", Ty::Vector(Lane::Int, 4, 64)),
    ("Int64x8", Ty::Vector(Lane::Int, 8, 64)),
    ("Int32x8", Ty::Vector(Lane::Int, 8, 32)),
    ("Int16x16", Ty::Vector(Lane::Int, 16, 16)),
    ("Int8x32", Ty::Vector(Lane::Int, 32, 8)),
    ("Float32x8", Ty::Vector(Lane::Float, 8, 32)),
    ("Float64x2", Ty::Vector(Lane::Float, 2, 64)),
    ("Float64x4", Ty::Vector(Lane::Float, 4, 64)),
    ("Float64x8", Ty::Vector(Lane::Float, 8, 64)),
];

fn named<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(known, _)| *known == name).map(|&(_, meaning)| meaning)
}

/// A tag that needs no declaration: one with a name, or `Tag` and its number.
fn built_in_tag(name: &str) -> Option<Tag> {
    named(&crate::ty::TAG_NAMES, name).or_else(|| name.strip_prefix("Tag")?.parse().ok().map(Tag))
}

pub fn named_constant(name: &str) -> Option<Constant> {
    match name {
        "nothing" => Some(Constant::NOTHING),
        "unset" => Some(Constant::UNSET),
        "true" => Some(Constant::bool(true)),
        "false" => Some(Constant::bool(false)),
        "inf" => Some(Constant::float(f64::INFINITY)),
        "NaN" => Some(Constant::float(f64::NAN)),
        _ => None,
    }
}

/// Whether a struct or a failure of this name would be taken for something else.
pub fn is_reserved(name: &str) -> bool {
    matches!(name, "Array" | "not" | "tag" | "call")
        || named(&TYPES, name).is_some()
        || built_in_tag(name).is_some()
}

/// Whether a constant comes next, and not the name of a value.
pub fn starts_constant(cursor: &Cursor) -> bool {
    cursor.peek().is_some_and(|token| match token.kind {
        Kind::Word => named_constant(token.text).is_some() || matches!(cursor.ahead(1), "(" | "{" | "#"),
        Kind::Integer | Kind::Float | Kind::Char | Kind::String => true,
        Kind::Bytes | Kind::Mark => false,
    })
}

impl Reader {
    pub(super) fn tag(&self, cursor: &mut Cursor) -> Result<Tag, Error> {
        let mut depth = 0;
        while (cursor.ahead(0), cursor.ahead(1)) == ("Array", "{") {
            cursor.expect("Array")?;
            cursor.expect("{")?;
            depth += 1;
        }
        let built_in = built_in_tag(cursor.ahead(0)).filter(|_| cursor.ahead(1) != "#");
        let label = cursor.label("a type")?;
        let mut tag = match built_in {
            Some(tag) => tag,
            None => self.structs.get(&label).map_err(unknown_type)?.tag(),
        };
        let is_declared =
            StructId::of_tag(tag.innermost()).is_none_or(|id| self.program.structs.is_valid(id));
        if !is_declared || tag.depth() > u32::MAX.into() {
            return Err(Error::new(label.range, "no type has this tag"));
        }
        for _ in 0..depth {
            cursor.expect("}")?;
            tag = tag.array_of();
        }
        Ok(tag)
    }

    pub(super) fn ty(&self, cursor: &mut Cursor) -> Result<Ty, Error> {
        match named(&TYPES, cursor.ahead(0)).filter(|_| cursor.ahead(1) != "#") {
            Some(ty) => cursor.take(Kind::Word, "a type").map(|_| ty),
            None => self.tag(cursor).map(Ty::Exact),
        }
    }

    /// The type of a field, or of what a function takes or gives.
    pub(super) fn storable_ty(&self, cursor: &mut Cursor) -> Result<Ty, Error> {
        let start = *cursor;
        match self.ty(cursor)? {
            Ty::Vector(..) | Ty::Results => Err(start.expected("a type that can be stored and passed")),
            ty => Ok(ty),
        }
    }

    pub(super) fn test(&self, cursor: &mut Cursor) -> Result<TypeTest, Error> {
        if !matches!(cursor.ahead(1), "{" | "#") && cursor.eat("Array") {
            return Ok(TypeTest::Array);
        }
        self.tag(cursor).map(TypeTest::Exact)
    }

    pub(super) fn constant(&self, cursor: &mut Cursor) -> Result<Constant, Error> {
        let token =
            cursor.peek().filter(|_| starts_constant(cursor)).ok_or_else(|| cursor.expected("a constant"))?;
        let constant = match token.kind {
            Kind::Integer => Constant { tag: Tag::INT, bits: bits(token)? },
            Kind::Float => Constant::float(token.text.parse().map_err(|_| token.error("this is no number"))?),
            Kind::Char => {
                let character = String::from_utf8(unescape(token)?).ok().and_then(|text| text.parse().ok());
                Constant::char(character.ok_or_else(|| token.error("this is not one character"))?)
            }
            _ => match named_constant(token.text).filter(|_| !matches!(cursor.ahead(1), "(" | "#")) {
                Some(constant) => constant,
                None => return self.tag_with_bits(cursor),
            },
        };
        cursor.take(token.kind, "a constant")?;
        Ok(constant)
    }

    /// Such as `Float64(0x7ff8000000000001)`.
    fn tag_with_bits(&self, cursor: &mut Cursor) -> Result<Constant, Error> {
        let tag = self.tag(cursor)?;
        cursor.expect("(")?;
        let token = cursor.take(Kind::Integer, "the bits of a constant")?;
        let bits = bits(token)?;
        if (tag.is_object() && bits != 0) || (tag == Tag::BOOL && bits > 1) {
            return Err(token.error("no constant of this type has these bits"));
        }
        cursor.expect(")")?;
        Ok(Constant { tag, bits })
    }

    /// The contents of a constant array.
    pub(super) fn array(&self, cursor: &mut Cursor) -> Result<Data, Error> {
        let start = *cursor;
        match cursor.peek().map(|token| token.kind) {
            Some(Kind::Bytes) => return Ok(Data::Bytes(unescape(cursor.take(Kind::Bytes, "bytes")?)?)),
            Some(Kind::String) => {
                return Ok(Data::Array(Tag::STRING, cursor.string()?.chars().map(u64::from).collect()));
            }
            _ => {}
        }
        let stated = if cursor.ahead(0) == "[" { None } else { Some(self.tag(cursor)?) };
        let elements = cursor.list(SQUARE, |cursor| self.constant(cursor))?;
        let tag = stated.or(elements.first().map(|first| first.tag.array_of()));
        let tag = tag.filter(|tag| tag.is_array()).ok_or_else(|| start.expected("the array's type"))?;
        if elements.iter().any(|element| element.tag.array_of() != tag || element.tag.may_point()) {
            return Err(start.expected("elements of one type, which is not an object's"));
        }
        Ok(Data::Array(tag, elements.iter().map(|element| element.bits).collect()))
    }
}

fn unknown_type(mut error: Error) -> Error {
    error.known.extend(TYPES.map(|(name, _)| name.to_owned()));
    error.known.extend(crate::ty::TAG_NAMES.map(|(name, _)| name.to_owned()));
    error
}

fn bits(token: Token) -> Result<u64, Error> {
    let bits = match token.text.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16),
        None => token.text.parse().map(i64::cast_unsigned),
    };
    bits.map_err(|_| token.error("this number does not fit in 64 bits"))
}
