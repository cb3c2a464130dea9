//! Registers, physical and virtual, and sets of physical ones.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

use cranelift_entity::entity_impl;

/// Numbers 0 to 15 are the general registers as the processor numbers them, 16 to 31 are `xmm0` to
/// `xmm15`, and the rest are virtual.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Reg(u32);
entity_impl!(Reg, "r");

impl Reg {
    pub const PHYSICAL_COUNT: usize = 32;
    pub const RAX: Reg = Reg(0);
    pub const RCX: Reg = Reg(1);
    pub const RDX: Reg = Reg(2);
    pub const RBX: Reg = Reg(3);
    pub const RSP: Reg = Reg(4);
    pub const RBP: Reg = Reg(5);
    pub const RSI: Reg = Reg(6);
    pub const RDI: Reg = Reg(7);

    pub const fn general(number: u32) -> Reg {
        Reg(number)
    }

    pub const fn xmm(number: u32) -> Reg {
        Reg(16 + number)
    }

    pub fn is_virtual(self) -> bool {
        self.0 as usize >= Reg::PHYSICAL_COUNT
    }

    /// Whether this physical register is a general one.
    pub fn is_general(self) -> bool {
        self.0 < 16
    }

    /// A physical register's number among those of its kind.
    pub fn number(self) -> u8 {
        (self.0 % 16) as u8
    }

    pub(super) fn natural_class(self) -> Class {
        if self.is_general() { Class::Word } else { Class::Float }
    }

    /// The other half of a [`Role::Tag`].
    pub fn payload(self) -> Reg {
        Reg(self.0 + 1)
    }

    /// The other half of a [`Role::Payload`].
    pub fn tag(self) -> Reg {
        Reg(self.0 - 1)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct RegData {
    pub class: Class,
    pub role: Role,
}

/// The kind of register that a value needs, and how much of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    Word,
    Float,
    Vector128,
    Vector256,
    Vector512,
}

impl Class {
    pub fn is_vector(self) -> bool {
        !matches!(self, Class::Word | Class::Float)
    }

    /// Whether it needs more than an `xmm` register.
    pub fn is_wide(self) -> bool {
        matches!(self, Class::Vector256 | Class::Vector512)
    }
}

/// What the allocator and the collector must know about a virtual register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    /// An object, or null.
    Pointer,
    /// The first half of a tagged pair. The next register is its payload; they share a 16-byte slot.
    Tag,
    /// The second half. Only its tag tells whether it points, so whatever uses it keeps the tag alive.
    Payload,
    /// Has no definition and no slot: it is made afresh where needed. A vector repeats these bits.
    Constant(u64),
}

impl Role {
    pub fn is_root(self) -> bool {
        matches!(self, Role::Pointer | Role::Payload)
    }
}

/// A set of physical registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RegSet(u32);

impl RegSet {
    pub const EMPTY: RegSet = RegSet(0);
    pub const ALL: RegSet = RegSet(u32::MAX);
    pub const GENERAL: RegSet = RegSet(0xffff);

    pub const fn of(mut regs: &[Reg]) -> RegSet {
        let mut bits = 0;
        while let [reg, rest @ ..] = regs {
            bits |= 1 << reg.0;
            regs = rest;
        }
        RegSet(bits)
    }

    pub const fn without(self, other: RegSet) -> RegSet {
        RegSet(self.0 & !other.0)
    }

    pub fn contains(self, reg: Reg) -> bool {
        self.0 >> reg.0 & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The registers that are also in `wanted`, or all of them if none is.
    pub fn preferring(self, wanted: RegSet) -> RegSet {
        if (self & wanted).is_empty() { self } else { self & wanted }
    }

    pub fn iter(self) -> impl Iterator<Item = Reg> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let lowest = (bits != 0).then(|| Reg(bits.trailing_zeros()))?;
            bits &= bits - 1;
            Some(lowest)
        })
    }
}

impl From<Reg> for RegSet {
    fn from(reg: Reg) -> RegSet {
        RegSet(1 << reg.0)
    }
}

impl FromIterator<Reg> for RegSet {
    fn from_iter<I: IntoIterator<Item = Reg>>(regs: I) -> RegSet {
        regs.into_iter().fold(RegSet::EMPTY, BitOr::bitor)
    }
}

impl<T: Into<RegSet>> BitOr<T> for RegSet {
    type Output = RegSet;

    fn bitor(self, other: T) -> RegSet {
        RegSet(self.0 | other.into().0)
    }
}

impl<T: Into<RegSet>> BitOrAssign<T> for RegSet {
    fn bitor_assign(&mut self, other: T) {
        *self = *self | other;
    }
}

impl BitAnd for RegSet {
    type Output = RegSet;

    fn bitand(self, other: RegSet) -> RegSet {
        RegSet(self.0 & other.0)
    }
}

impl<T: Into<RegSet>> Sub<T> for RegSet {
    type Output = RegSet;

    fn sub(self, other: T) -> RegSet {
        self.without(other.into())
    }
}

impl<T: Into<RegSet>> SubAssign<T> for RegSet {
    fn sub_assign(&mut self, other: T) {
        *self = *self - other;
    }
}
