//! Lays out an executable's memory: the program, the pieces of the runtime it needs, and `_start`.
//!
//! The sections follow one another in the file with no padding to whole pages. Each segment's
//! address is one more page ahead of its offset, so that it has pages, and rights, of its own.

use std::ops::Range;

use pjuliac_runtime::abi::{Program, Value};
use pjuliac_runtime::image::{Field, IMAGE, PieceId, Section};

use super::place::{ALIGNMENT, Canvas, Cursor, PAGE, Placement};
use super::{Object, Target};

/// The address of the start of the file.
pub const BASE: u64 = 0x40_0000;

/// Calls the runtime as C's `main` is called, with the program's record as a fourth argument.
#[rustfmt::skip]
const START: [u8; 24] = [
    0x48, 0x8B, 0x3C, 0x24,       // mov  (%rsp), %rdi
    0x48, 0x8D, 0x74, 0x24, 0x08, // lea  8(%rsp), %rsi
    0x48, 0x8D, 0x54, 0xFC, 0x10, // lea  16(%rsp,%rdi,8), %rdx
    0xB9, 0, 0, 0, 0,             // mov  $program, %ecx
    0xE8, 0, 0, 0, 0,             // call start
];
const START_PROGRAM: u64 = 15;
const START_CALL: u64 = 20;

pub struct Layout {
    /// The memory from [`BASE`] to the end of the variables.
    memory: Vec<u8>,
    sections: [Range<u64>; 4],
    /// The pieces of the runtime that are present, each with its address.
    pub pieces: Vec<(PieceId, u64)>,
    /// The address of the program's code.
    pub code: u64,
    pub start: Range<u64>,
}

impl Layout {
    /// Leaves `header_size` bytes free at [`BASE`].
    pub fn new(object: &Object, header_size: u64) -> Layout {
        let targets =
            object.code_relocations.iter().chain(&object.data_relocations).map(|entry| entry.target);
        let needed = IMAGE.needed_for(targets.filter_map(|target| match target {
            Target::Runtime(symbol) => Some(symbol),
            _ => None,
        }));
        let mut placement = Placement::new(object);
        let mut addresses = vec![0; IMAGE.pieces.len()];
        let (mut record, mut start) = (0, 0);
        let mut cursor = Cursor(BASE + header_size);
        let sections = Section::ALL.map(|section| {
            if matches!(section, Section::Code | Section::Variables) {
                cursor.0 += PAGE;
            }
            let first = cursor.take(0, ALIGNMENT);
            match section {
                Section::Constants => {
                    record = cursor.take(size_of::<Program>(), 8);
                    placement.place_constants(&mut cursor);
                }
                Section::Code => {
                    placement.place_code(&mut cursor);
                    start = cursor.take(START.len(), 16);
                }
                Section::Variables => {}
                Section::Zeros => {
                    let size = object.description.global_count as usize * size_of::<Value>();
                    placement.places.globals = cursor.take(size, ALIGNMENT);
                    placement.place_scratch(&mut cursor);
                }
            }
            for &id in needed.iter().filter(|&&id| IMAGE.pieces[id].section == section) {
                addresses[id] = cursor.take(IMAGE.pieces[id].size, IMAGE.pieces[id].alignment as u64);
            }
            first..cursor.0
        });

        let mut memory = vec![0; (sections[Section::Variables as usize].end - BASE) as usize];
        let mut canvas = Canvas { base: BASE, bytes: &mut memory };
        for &id in needed.iter().filter(|&&id| IMAGE.pieces[id].section != Section::Zeros) {
            canvas.write(addresses[id], IMAGE.bytes(id));
            for relocation in IMAGE.relocations(id) {
                let target =
                    addresses[relocation.target as PieceId].wrapping_add_signed(relocation.addend.into());
                canvas.relocate(addresses[id] + u64::from(relocation.offset), relocation.field, target);
            }
        }
        let program = placement.write(&mut canvas, |symbol| addresses[IMAGE.piece_of(symbol)]);
        canvas.write(record, program.into_words().map(u64::to_le_bytes).as_flattened());
        canvas.write(start, &START);
        canvas.relocate(start + START_PROGRAM, Field::Absolute32, record);
        canvas.relocate(start + START_CALL, Field::Relative32, addresses[IMAGE.start] - 4);

        let pieces = needed.into_iter().map(|id| (id, addresses[id])).collect();
        Layout { memory, sections, pieces, code: program.code, start: start..start + START.len() as u64 }
    }

    pub fn addresses(&self, section: Section) -> Range<u64> {
        self.sections[section as usize].clone()
    }

    pub fn file_offset(&self, section: Section) -> u64 {
        let pages_ahead = match section {
            Section::Constants => 0,
            Section::Code => 1,
            Section::Variables | Section::Zeros => 2,
        };
        self.addresses(section).start - BASE - pages_ahead * PAGE
    }

    /// What the file holds of a section.
    pub fn bytes(&self, section: Section) -> &[u8] {
        let Range { start, end } = self.addresses(section);
        if section == Section::Zeros {
            &[]
        } else {
            &self.memory[(start - BASE) as usize..(end - BASE) as usize]
        }
    }
}
