//! The freestanding runtime, in relocatable pieces that the linker places below 2 GiB.
//!
//! Each function and each table is a piece, so a program carries only what it can reach.

use alloc::vec;
use alloc::vec::Vec;

use crate::abi::Symbol;

// SAFETY: the build script lays the two tables out as their types do, which rustc checks. Written as
// source they would take seconds to compile.
#[allow(clippy::missing_transmute_annotations)]
pub static IMAGE: Image = unsafe { include!(concat!(env!("OUT_DIR"), "/image.rs")) };

/// An index into [`Image::pieces`].
pub type PieceId = usize;

pub struct Image {
    bytes: &'static [u8],
    /// The code of [`standalone::start`](crate::standalone::start).
    pub start: PieceId,
    /// The code that calls the program's entry function.
    pub enter: PieceId,
    symbols: &'static [PieceId],
    pub pieces: &'static [Piece],
    relocations: &'static [Relocation],
}

impl Image {
    pub fn piece_of(&self, symbol: Symbol) -> PieceId {
        self.symbols[symbol.index()]
    }

    pub fn symbol_at(&self, piece: PieceId) -> Option<Symbol> {
        self.symbols.iter().position(|&exported| exported == piece).map(Symbol::at)
    }

    /// What perf and gdb call a piece. Constants and most variables have no name.
    pub fn name(&self, piece: PieceId) -> Option<&'static str> {
        let name =
            str::from_utf8(self.pieces[piece].name.of(self.bytes)).ok().filter(|name| !name.is_empty());
        self.symbol_at(piece).map(Symbol::name).or(name)
    }

    /// Empty for [`Section::Zeros`].
    pub fn bytes(&self, piece: PieceId) -> &'static [u8] {
        self.pieces[piece].bytes.of(self.bytes)
    }

    /// In the order of their offsets.
    pub fn relocations(&self, piece: PieceId) -> &'static [Relocation] {
        self.pieces[piece].relocations.of(self.relocations)
    }

    /// The pieces that a program needs in order to start and to use these symbols, in order.
    pub fn needed_for(&self, symbols: impl Iterator<Item = Symbol>) -> Vec<PieceId> {
        let mut is_needed = vec![false; self.pieces.len()];
        let mut pending = vec![self.start];
        pending.extend(symbols.map(|symbol| self.piece_of(symbol)));
        while let Some(piece) = pending.pop() {
            if !core::mem::replace(&mut is_needed[piece], true) {
                pending.extend(self.relocations(piece).iter().map(|relocation| relocation.target as PieceId));
            }
        }
        (0..self.pieces.len()).filter(|&piece| is_needed[piece]).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u64)]
pub enum Section {
    Constants,
    Code,
    Variables,
    /// Variables that start as zeros, and so have no bytes.
    Zeros,
}

impl Section {
    pub const ALL: [Section; 4] = [Section::Constants, Section::Code, Section::Variables, Section::Zeros];
}

#[repr(C)]
pub struct Piece {
    pub section: Section,
    pub alignment: usize,
    pub size: usize,
    bytes: Span,
    name: Span,
    relocations: Span,
}

/// A part of one of the image's tables.
#[repr(C)]
struct Span {
    start: usize,
    end: usize,
}

impl Span {
    fn of<'a, T>(&self, table: &'a [T]) -> &'a [T] {
        &table[self.start..self.end]
    }
}

/// A field that is to hold the address of a piece plus `addend`.
#[repr(C)]
pub struct Relocation {
    pub offset: u32,
    pub field: Field,
    pub target: u32,
    pub addend: i32,
}

/// How some bytes hold an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Field {
    /// Less the field's own address.
    Relative32,
    /// Signed.
    Absolute32,
    Absolute64,
}

impl Field {
    pub fn size(self) -> usize {
        if self == Field::Absolute64 { 8 } else { 4 }
    }
}
