//! The freestanding runtime as relocatable bytes, for the linker to place below 2 GiB.

use crate::abi::Symbol;

pub static IMAGE: Image = include!(concat!(env!("OUT_DIR"), "/image.rs"));

pub struct Image {
    parts: [Part; 4],
    /// The function that starts a program, then each [`Symbol`].
    exports: &'static [Address],
    /// In the order of the code.
    pub functions: &'static [Function],
}

impl Image {
    pub fn part(&self, section: Section) -> &Part {
        &self.parts[section as usize]
    }

    /// The address of [`standalone::start`](crate::standalone::start).
    pub fn start(&self) -> Address {
        self.exports[0]
    }

    pub fn symbol(&self, symbol: Symbol) -> Address {
        self.exports[1 + symbol.index()]
    }
}

/// A part of the image. Each may go anywhere that is aligned to 64 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Code,
    Constants,
    Variables,
    /// Variables that start as zeros, and so have no bytes.
    Zeros,
}

impl Section {
    pub const ALL: [Section; 4] = [Section::Code, Section::Constants, Section::Variables, Section::Zeros];
}

pub struct Part {
    pub size: usize,
    pub bytes: &'static [u8],
    /// In the order of their offsets.
    pub relocations: &'static [Relocation],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address {
    pub section: Section,
    pub offset: i32,
}

pub struct Relocation {
    pub offset: u32,
    pub kind: Field,
    pub target: Address,
}

/// How some bytes hold an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// Less the field's own address.
    Relative32,
    Absolute32,
    Absolute64,
}

pub struct Function {
    pub name: &'static str,
    pub offset: u32,
    pub size: u32,
}
