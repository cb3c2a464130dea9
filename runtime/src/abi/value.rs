//! Run-time types and the tagged pair.

/// A run-time type. An array's tag is its element's plus [`Tag::ARRAY_STEP`], so arrays nest freely.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Tag(pub u64);

impl Tag {
    pub const NOTHING: Tag = Tag(0);
    pub const BOOL: Tag = Tag(1);
    pub const INT: Tag = Tag(2);
    pub const FLOAT: Tag = Tag(3);
    pub const CHAR: Tag = Tag(4);
    /// Only ever the element type of an array.
    pub const ANY: Tag = Tag(5);
    /// Marks a variable that has no value yet.
    pub const UNSET: Tag = Tag(6);
    /// Only element types: Ints of one, two and four bytes. A load zero-extends, and a store truncates.
    pub const BYTE: Tag = Tag(8);
    pub const HALF: Tag = Tag(9);
    pub const WORD32: Tag = Tag(10);
    /// Only an element type: any object, or null.
    pub const POINTER: Tag = Tag(11);
    /// The tags from here to [`Tag::FIRST_STRUCT`] are a front end's own, for payloads that do not point.
    pub const FIRST_SCALAR: Tag = Tag(16);
    pub const FIRST_STRUCT: Tag = Tag(1 << 16);
    pub const ARRAY_STEP: u64 = 1 << 20;
    pub const STRING: Tag = Tag::CHAR.array_of();
    /// How many struct types have a tag.
    pub const MAX_STRUCTS: u32 = (Tag::ARRAY_STEP - Tag::FIRST_STRUCT.0) as u32;

    #[inline]
    pub const fn structure(index: u32) -> Tag {
        Tag(Tag::FIRST_STRUCT.0 + index as u64)
    }

    #[inline]
    pub const fn struct_index(self) -> Option<u32> {
        if self.is_object() && !self.is_array() { Some((self.0 - Tag::FIRST_STRUCT.0) as u32) } else { None }
    }

    #[inline]
    pub const fn array_of(self) -> Tag {
        Tag(self.0 + Tag::ARRAY_STEP)
    }

    #[inline]
    pub const fn element(self) -> Option<Tag> {
        if self.is_array() { Some(Tag(self.0 - Tag::ARRAY_STEP)) } else { None }
    }

    /// How many arrays are nested around [`Tag::innermost`].
    #[inline]
    pub const fn depth(self) -> u64 {
        self.0 / Tag::ARRAY_STEP
    }

    /// The type that is left once every array is peeled off.
    #[inline]
    pub const fn innermost(self) -> Tag {
        Tag(self.0 % Tag::ARRAY_STEP)
    }

    #[inline]
    pub const fn is_array(self) -> bool {
        self.0 >= Tag::ARRAY_STEP
    }

    /// Whether the payload is a pointer to a struct or an array.
    #[inline]
    pub const fn is_object(self) -> bool {
        self.0 >= Tag::FIRST_STRUCT.0
    }

    /// Whether an array with elements of this type keeps only the low bytes of an Int.
    #[inline]
    pub const fn truncates(self) -> bool {
        matches!(self, Tag::BYTE | Tag::HALF | Tag::WORD32)
    }

    /// Whether an array with elements of this type may hold pointers.
    #[inline]
    pub const fn may_point(self) -> bool {
        matches!(self, Tag::ANY | Tag::POINTER) || self.is_object()
    }

    /// The bytes that an array gives to each element of this type.
    #[inline]
    pub const fn size_as_element(self) -> usize {
        match self {
            Tag::NOTHING | Tag::BOOL | Tag::BYTE => 1,
            Tag::HALF => 2,
            Tag::CHAR | Tag::WORD32 => 4,
            Tag::ANY => 16,
            _ => 8,
        }
    }
}

/// A value of any type. The bits of `nothing` are 0; a Bool or a Char is zero-extended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Value {
    pub tag: Tag,
    pub bits: u64,
}

impl Value {
    pub const NOTHING: Value = Value { tag: Tag::NOTHING, bits: 0 };
    pub const UNSET: Value = Value { tag: Tag::UNSET, bits: 0 };

    #[inline]
    pub const fn bool(value: bool) -> Value {
        Value { tag: Tag::BOOL, bits: value as u64 }
    }

    #[inline]
    pub const fn int(value: i64) -> Value {
        Value { tag: Tag::INT, bits: value as u64 }
    }

    #[inline]
    pub const fn float(value: f64) -> Value {
        Value { tag: Tag::FLOAT, bits: value.to_bits() }
    }

    #[inline]
    pub const fn char(value: char) -> Value {
        Value { tag: Tag::CHAR, bits: value as u64 }
    }
}
