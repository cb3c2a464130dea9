//! Writes a program's own parts once each has an address, for a file and for memory alike.

use pjuliac_ir::Import;
use pjuliac_runtime::abi::{OVERREAD, Program, Symbol};
use pjuliac_runtime::image::Field;
use rustc_hash::FxHashMap;

use super::{Description, Object, RelocationKind, Target};

pub const PAGE: u64 = 4096;
/// What each of a program's parts is aligned to: a cache line.
pub const ALIGNMENT: u64 = 64;

/// Hands out consecutive addresses.
pub struct Cursor(pub u64);

impl Cursor {
    pub fn take(&mut self, size: usize, alignment: u64) -> u64 {
        let address = self.0.next_multiple_of(alignment);
        self.0 = address + size as u64;
        address
    }
}

/// Bytes that will be found at `base` when the program runs.
pub struct Canvas<'a> {
    pub base: u64,
    pub bytes: &'a mut [u8],
}

impl Canvas<'_> {
    pub fn write(&mut self, address: u64, bytes: &[u8]) {
        self.bytes[(address - self.base) as usize..][..bytes.len()].copy_from_slice(bytes);
    }

    pub fn write_words(&mut self, address: u64, words: &[u32]) {
        let (slots, _) = self.bytes[(address - self.base) as usize..].as_chunks_mut();
        slots.iter_mut().zip(words).for_each(|(slot, word)| *slot = word.to_le_bytes());
    }

    /// Makes the field at `address` refer to `target`.
    pub fn relocate(&mut self, address: u64, field: Field, target: u64) {
        let value = if field == Field::Relative32 { target.wrapping_sub(address) } else { target };
        assert!(field.size() == 8 || i32::try_from(value as i64).is_ok(), "a program spans less than 2 GiB");
        self.write(address, &value.to_le_bytes()[..field.size()]);
    }
}

/// Where a program's own parts are. A word is an address, or an assembler's expression for one.
#[derive(Default)]
pub struct Places<Word = u64> {
    pub code: Word,
    pub code_end: Word,
    pub entry: Word,
    pub tables: Word,
    pub return_addresses: Word,
    pub globals: Word,
}

impl<Word> Places<Word> {
    pub fn into_program(self, description: &Description, number: impl Fn(u32) -> Word) -> Program<Word> {
        let Places { code, code_end, entry, tables, return_addresses, globals } = self;
        Program {
            code,
            code_end,
            entry,
            tables,
            return_addresses,
            globals,
            global_count: number(description.global_count),
            largest_frame: number(description.largest_frame),
            largest_recursive_frame: number(description.largest_recursive_frame),
            needs_v3: number(description.needs_v3.into()),
        }
    }
}

/// An object that is being given addresses, part by part.
pub struct Placement<'a> {
    object: &'a Object,
    tables: Vec<u32>,
    pub places: Places,
    data: u64,
    pub scratch: u64,
    pub imports: FxHashMap<Import, u64>,
}

impl<'a> Placement<'a> {
    pub fn new(object: &'a Object) -> Placement<'a> {
        assert_eq!(object.return_addresses.len(), object.description.tables.sites.len());
        Placement {
            object,
            tables: object.description.tables.encode(),
            places: Places::default(),
            data: 0,
            scratch: 0,
            imports: FxHashMap::default(),
        }
    }

    pub fn place_constants(&mut self, cursor: &mut Cursor) {
        self.data = cursor.take(self.object.data.len() + OVERREAD, ALIGNMENT);
        self.places.tables = cursor.take(size_of_val(&self.tables[..]), 8);
        self.places.return_addresses = cursor.take(size_of_val(&self.object.return_addresses[..]), 4);
    }

    pub fn place_code(&mut self, cursor: &mut Cursor) {
        self.places.code = cursor.take(self.object.code.len(), ALIGNMENT);
        self.places.code_end = cursor.0;
        self.places.entry = self.places.code + u64::from(self.object.entry);
    }

    pub fn place_scratch(&mut self, cursor: &mut Cursor) {
        self.scratch = cursor.take(self.object.description.scratch_size as usize, ALIGNMENT);
    }

    /// Writes the code, the constants and the tables.
    pub fn write(self, canvas: &mut Canvas, runtime: impl Fn(Symbol) -> u64) -> Program {
        let Placement { object, tables, places, data, scratch, imports } = self;
        canvas.write(places.code, &object.code);
        canvas.write(data, &object.data);
        canvas.write_words(places.tables, &tables);
        canvas.write_words(places.return_addresses, &object.return_addresses);
        for (start, relocations) in
            [(places.code, &object.code_relocations), (data, &object.data_relocations)]
        {
            for relocation in relocations {
                let target = match relocation.target {
                    Target::Code => places.code,
                    Target::Data => data,
                    Target::Scratch => scratch,
                    Target::Globals => places.globals,
                    Target::Runtime(symbol) => runtime(symbol),
                    Target::Import(import) => imports[&import],
                };
                let field = match relocation.kind {
                    RelocationKind::Relative32 => Field::Relative32,
                    RelocationKind::Absolute64 => Field::Absolute64,
                };
                canvas.relocate(
                    start + u64::from(relocation.offset),
                    field,
                    target.wrapping_add_signed(relocation.addend),
                );
            }
        }
        places.into_program(&object.description, u64::from)
    }
}
