//! What instructions operate on, and the places where a value can be.

use pjuliac_ir::{DataId, FuncId};
use pjuliac_runtime::abi;

use super::{Class, Reg};

/// The part of a register that an operand names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    Byte,
    Word,
    Dword,
    Qword,
    Xmm,
    Ymm,
    Zmm,
}

impl From<Class> for Width {
    fn from(class: Class) -> Width {
        match class {
            Class::Word => Width::Qword,
            Class::Float | Class::Vector128 => Width::Xmm,
            Class::Vector256 => Width::Ymm,
            Class::Vector512 => Width::Zmm,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Reg(Reg, Width),
    /// A register that the allocator may replace with the memory that holds its value.
    Flexible(Reg, Width),
    Imm(i32),
    Mem(Address),
    /// `k1`, which takes a bit for each lane from one instruction to the next, and so is never allocated.
    Mask,
}

impl Operand {
    /// All 64 bits of a general register.
    pub fn word(reg: Reg) -> Operand {
        Operand::Reg(reg, Width::Qword)
    }

    /// The register that this operand is, as opposed to those that form an address.
    pub fn reg(self) -> Option<Reg> {
        match self {
            Operand::Reg(reg, _) | Operand::Flexible(reg, _) => Some(reg),
            Operand::Imm(_) | Operand::Mem(_) | Operand::Mask => None,
        }
    }

    /// The same, but never replaced with memory.
    pub fn rigid(self) -> Operand {
        if let Operand::Flexible(reg, width) = self { Operand::Reg(reg, width) } else { self }
    }

    /// Every register that the operand reads.
    pub fn regs(mut self) -> impl Iterator<Item = Reg> {
        self.regs_mut().map(|reg| reg.copied()).into_iter().flatten()
    }

    pub fn regs_mut(&mut self) -> [Option<&mut Reg>; 2] {
        match self {
            Operand::Reg(reg, _) | Operand::Flexible(reg, _) => [Some(reg), None],
            Operand::Mem(Address { base: Base::Reg(base), index, .. }) => [Some(base), index.as_mut()],
            Operand::Mem(Address { index, .. }) => [None, index.as_mut()],
            Operand::Imm(_) | Operand::Mask => [None, None],
        }
    }
}

impl From<Address> for Operand {
    fn from(address: Address) -> Operand {
        Operand::Mem(address)
    }
}

/// `base + index * scale + offset`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    pub base: Base,
    pub index: Option<Reg>,
    pub scale: u8,
    pub offset: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    None,
    Reg(Reg),
    /// The stack slot of a virtual register, until slots are assigned.
    Slot(Reg),
    /// Relative to `rip`, so without an index.
    Symbol(Symbol),
}

impl Address {
    pub fn new(base: Base, offset: i32) -> Address {
        Address { base, index: None, scale: 1, offset }
    }

    pub fn at(base: Reg, offset: i32) -> Address {
        Address::new(Base::Reg(base), offset)
    }

    pub fn indexed(self, index: Reg, scale: u8) -> Address {
        Address { index: Some(index), scale, ..self }
    }

    pub fn plus(self, offset: i32) -> Address {
        Address { offset: self.offset + offset, ..self }
    }

    pub fn of(symbol: Symbol) -> Address {
        Address::new(Base::Symbol(symbol), 0)
    }

    /// Read-only memory that holds a constant.
    pub fn of_constant(bits: u64, class: Class) -> Address {
        Address::of(match class {
            Class::Word | Class::Float => Symbol::Word(bits),
            Class::Vector128 | Class::Vector256 => Symbol::Splat(bits, 4),
            Class::Vector512 => Symbol::Splat(bits, 8),
        })
    }

    /// A word of the state that generated code shares with the runtime.
    pub fn of_state(offset: usize) -> Address {
        Address::of(Symbol::Runtime(abi::Symbol::State)).plus(offset as i32)
    }
}

/// Something whose address is settled only when the program is linked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    Function(FuncId),
    Runtime(abi::Symbol),
    Globals,
    /// Where arguments travel when the registers run out.
    Scratch,
    Data(DataId),
    /// Eight constant bytes.
    Word(u64),
    /// So many copies of them, aligned.
    Splat(u64, u8),
    /// One of a function's jump tables.
    Table(FuncId, u32),
}

/// Where a value is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Loc {
    Reg(Reg),
    /// The stack slot of a virtual register, until slots are assigned.
    Slot(Reg),
    /// This many bytes above `rsp`.
    Stack(u32),
    Constant(u64),
}

/// A value as the runtime sees it: a root for the collector, or an operand of a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Held {
    Pointer(Loc),
    Tagged {
        tag: Loc,
        bits: Loc,
    },
    /// One word for a failure's handler, which the runtime is not told of.
    Argument(Loc, Class),
    /// Adjacent slots from this far above `rsp`, all pointers or all tagged pairs.
    Run {
        offset: u32,
        count: u32,
        tagged: bool,
    },
}

impl Held {
    pub fn locs_mut(&mut self) -> impl Iterator<Item = &mut Loc> {
        match self {
            Held::Run { .. } => [None, None],
            Held::Pointer(loc) | Held::Argument(loc, _) => [Some(loc), None],
            Held::Tagged { tag, bits } => [Some(tag), Some(bits)],
        }
        .into_iter()
        .flatten()
    }
}
