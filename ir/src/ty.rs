//! The types of IR values. A type says how a value is held, and what is known of its tag.

use pjuliac_runtime::abi::{FieldLayout, Kind};

use crate::Tag;

/// The tags that every program has.
pub(crate) const TAG_NAMES: [(&str, Tag); 12] = [
    ("Nothing", Tag::NOTHING),
    ("Bool", Tag::BOOL),
    ("Int64", Tag::INT),
    ("Float64", Tag::FLOAT),
    ("Char", Tag::CHAR),
    ("Any", Tag::ANY),
    ("String", Tag::STRING),
    ("Unset", Tag::UNSET),
    ("Byte", Tag::BYTE),
    ("Half", Tag::HALF),
    ("Word32", Tag::WORD32),
    ("Pointer", Tag::POINTER),
];

/// How a value is represented.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ty {
    /// No value: the type of an instruction that only has an effect.
    Void,
    /// One word whose tag is known: a number, a Bool (0 or 1), `nothing` (0), or a pointer.
    Exact(Tag),
    /// A pointer to a struct or an array. Its header holds its tag.
    Object,
    /// An [`Ty::Object`], or null for `nothing`.
    Nullable,
    /// Any value, as a 64-bit tag and a 64-bit payload.
    Tagged,
    /// So many lanes, of so many bits: two, four or eight of 64, or 256 bits of narrow ones. A narrow lane
    /// holds the low bits of an Int, with a sign, or a single. A vector is never alive across a call or an allocation.
    Vector(Lane, u8, u8),
    /// All that a call gives, for [`crate::Op::Result`] to pick from. Nothing else may use it.
    Results,
}

/// What each lane of a vector holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lane {
    Int,
    Float,
}

impl Ty {
    pub const NOTHING: Ty = Ty::Exact(Tag::NOTHING);
    pub const BOOL: Ty = Ty::Exact(Tag::BOOL);
    pub const INT: Ty = Ty::Exact(Tag::INT);
    pub const FLOAT: Ty = Ty::Exact(Tag::FLOAT);
    pub const CHAR: Ty = Ty::Exact(Tag::CHAR);
    pub const STRING: Ty = Ty::Exact(Tag::STRING);

    /// The type in which the runtime takes or gives a value of `kind`.
    pub fn of_kind(kind: Kind) -> Ty {
        match kind {
            Kind::Int | Kind::Data => Ty::INT,
            Kind::Float => Ty::FLOAT,
            Kind::Bool => Ty::BOOL,
            Kind::Char => Ty::CHAR,
            Kind::Object => Ty::Object,
            Kind::Tagged => Ty::Tagged,
        }
    }

    /// The tag that every value of this type has, if there is one.
    pub fn tag(self) -> Option<Tag> {
        match self {
            Ty::Exact(tag) => Some(tag),
            _ => None,
        }
    }

    /// Whether the value is one word that points to an object or is null.
    pub fn is_pointer(self) -> bool {
        matches!(self, Ty::Object | Ty::Nullable) || self.tag().is_some_and(Tag::is_object)
    }

    /// Whether the collector has to know of a value of this type.
    pub fn may_point(self) -> bool {
        self == Ty::Tagged || self.is_pointer()
    }

    /// Whether this type can represent a value with `tag`.
    pub fn admits(self, tag: Tag) -> bool {
        match self {
            Ty::Void | Ty::Vector(..) | Ty::Results => false,
            Ty::Exact(own) => own == tag,
            Ty::Object => tag.is_object(),
            Ty::Nullable => tag.is_object() || tag == Tag::NOTHING,
            Ty::Tagged => true,
        }
    }

    /// Whether a constant may have this type. Loads are speculated, so no pointer that they take may be null.
    pub(crate) fn holds_constant(self, constant: Constant) -> bool {
        self.admits(constant.tag) && !(self.is_pointer() && constant.tag.is_object())
    }

    pub fn lanes(self) -> Option<u8> {
        if let Ty::Vector(_, lanes, _) = self { Some(lanes) } else { None }
    }

    /// How many bits each lane of a vector has, or a scalar's 64.
    pub fn lane_bits(self) -> u32 {
        if let Ty::Vector(_, _, bits) = self { bits.into() } else { 64 }
    }

    /// The type of one lane of a vector, or a scalar's own.
    pub fn scalar(self) -> Ty {
        match self {
            Ty::Vector(Lane::Int, ..) => Ty::INT,
            Ty::Vector(Lane::Float, ..) => Ty::FLOAT,
            _ => self,
        }
    }

    /// The type that comparing two values of this type gives.
    pub(crate) fn verdict(self) -> Ty {
        if let Ty::Vector(_, lanes, bits) = self { Ty::Vector(Lane::Int, lanes, bits) } else { Ty::BOOL }
    }

    /// Whether this type can represent every value of `other`.
    pub fn includes(self, other: Ty) -> bool {
        match other {
            Ty::Exact(tag) => self.admits(tag),
            Ty::Object => matches!(self, Ty::Object | Ty::Nullable | Ty::Tagged),
            Ty::Nullable => matches!(self, Ty::Nullable | Ty::Tagged),
            _ => self == other,
        }
    }

    /// The type of the elements of an array of this type: tagged unless its tag says more.
    pub fn element(self) -> Ty {
        match self.tag().and_then(Tag::element) {
            None | Some(Tag::ANY) => Ty::Tagged,
            Some(Tag::POINTER) => Ty::Nullable,
            Some(tag) if tag.truncates() => Ty::INT,
            Some(tag) => Ty::Exact(tag),
        }
    }

    /// Whether this is an array whose elements keep only the low bytes of an Int.
    pub fn truncates(self) -> bool {
        self.tag().and_then(Tag::element).is_some_and(Tag::truncates)
    }

    /// How a struct stores a field of this type.
    pub fn layout(self) -> FieldLayout {
        match self {
            Ty::Exact(tag) if !tag.is_object() => FieldLayout::Scalar(tag),
            Ty::Tagged => FieldLayout::Tagged,
            _ => FieldLayout::Pointer,
        }
    }
}

/// A question about a value's tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeTest {
    /// Is it this tag?
    Exact(Tag),
    /// Is it an array of any kind?
    Array,
}

impl TypeTest {
    /// The answer for a value with `tag`.
    pub fn accepts(self, tag: Tag) -> bool {
        match self {
            TypeTest::Exact(wanted) => tag == wanted,
            TypeTest::Array => tag.is_array(),
        }
    }
}

/// A value that lives outside the heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Constant {
    pub tag: Tag,
    pub bits: u64,
}

impl Constant {
    pub const NOTHING: Constant = Constant { tag: Tag::NOTHING, bits: 0 };
    /// What a variable holds before its first assignment.
    pub const UNSET: Constant = Constant { tag: Tag::UNSET, bits: 0 };

    pub fn int(value: i64) -> Constant {
        Constant { tag: Tag::INT, bits: value as u64 }
    }

    pub fn float(value: f64) -> Constant {
        Constant { tag: Tag::FLOAT, bits: value.to_bits() }
    }

    pub fn bool(value: bool) -> Constant {
        Constant { tag: Tag::BOOL, bits: value.into() }
    }

    pub fn char(value: char) -> Constant {
        Constant { tag: Tag::CHAR, bits: value.into() }
    }
}
