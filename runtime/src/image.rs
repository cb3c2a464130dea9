//! The freestanding runtime, in relocatable pieces that the linker places below 2 GiB.
//!
//! Each function and each table is a piece, so a program carries only what it can reach.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use crate::abi::Symbol;

pub static IMAGE: Image = include!(concat!(env!("OUT_DIR"), "/image.rs"));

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
        self.symbol_at(piece).map(Symbol::name).or(self.pieces[piece].name)
    }

    /// Empty for [`Section::Zeros`].
    pub fn bytes(&self, piece: PieceId) -> &'static [u8] {
        &self.bytes[self.pieces[piece].bytes.clone()]
    }

    /// The pieces that a program needs in order to start and to use these symbols, in order.
    pub fn needed_for(&self, symbols: impl Iterator<Item = Symbol>) -> Vec<PieceId> {
        let mut is_needed = vec![false; self.pieces.len()];
        let mut pending = vec![self.start];
        pending.extend(symbols.map(|symbol| self.piece_of(symbol)));
        while let Some(piece) = pending.pop() {
            if !core::mem::replace(&mut is_needed[piece], true) {
                pending.extend(
                    self.pieces[piece].relocations.iter().map(|relocation| relocation.target as PieceId),
                );
            }
        }
        (0..self.pieces.len()).filter(|&piece| is_needed[piece]).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

pub struct Piece {
    pub section: Section,
    name: Option<&'static str>,
    pub alignment: usize,
    pub size: usize,
    bytes: Range<usize>,
    /// In the order of their offsets.
    pub relocations: &'static [Relocation],
}

/// A field that is to hold the address of a piece plus `addend`.
pub struct Relocation {
    pub offset: u32,
    pub field: Field,
    pub target: u16,
    pub addend: i32,
}

/// How some bytes hold an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
