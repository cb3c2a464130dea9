//! Takes the relocatable file apart into the pieces that its exports reach, and writes the tables
//! that `src/image.rs` declares.

use std::collections::HashMap;
use std::ffi::CStr;
use std::fs;
use std::ops::Range;
use std::path::Path;

use object::read::elf::{ElfFile64, ElfSection64};
use object::{
    LittleEndian, Object, ObjectSection, ObjectSymbol, Relocation, RelocationFlags, RelocationTarget,
    SectionIndex, SectionKind, SymbolKind, elf,
};

/// A piece's number, and an offset into it.
type Address = (usize, i64);

/// What a piece is made from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Origin {
    Section(SectionIndex),
    /// An entry of the global offset table: a constant that holds this address.
    Pointer(Address),
    /// One of the texts that share a section, by its offset there.
    Text(SectionIndex, u64),
}

/// As `image::Section`.
enum Section {
    Constants,
    Code,
    Variables,
    Zeros,
}

/// As `image::Field`.
enum Field {
    Relative32,
    Absolute32,
    Absolute64,
}

struct Extractor<'a> {
    file: &'a ElfFile64<'a, LittleEndian>,
    /// The path of the function in each section that has one.
    functions: HashMap<SectionIndex, String>,
    panic_handler: SectionIndex,
    /// In the order in which they were reached.
    origins: Vec<Origin>,
    numbers: HashMap<Origin, usize>,
    name_counts: HashMap<String, usize>,
    bytes: Vec<u8>,
    pieces: Vec<[usize; 9]>,
    relocations: Vec<[u32; 4]>,
}

pub fn write_image(binary: &[u8], out: &Path) {
    let file = &ElfFile64::parse(binary).expect("the image is an ELF file");
    let mut extractor = Extractor::new(file);
    let mut exports = Vec::new();
    for (_, entry) in relocations_of(&file.section_by_name(".exports").expect("the image lists its exports"))
    {
        let (piece, offset) = extractor.symbol(&entry);
        assert_eq!(offset + entry.addend(), 0, "an export starts its piece");
        exports.push(piece);
    }
    let [start, enter, symbols @ ..] = &exports[..] else { panic!("the image lacks its exports") };
    while let Some(&origin) = extractor.origins.get(extractor.pieces.len()) {
        extractor.add_piece(origin);
    }
    let Extractor { bytes, pieces, relocations, .. } = extractor;
    let source = format!(
        "Image {{ bytes: include_bytes!(\"image.bin\"), start: {start}, enter: {enter}, symbols: &{symbols:?}, \
         pieces: &core::mem::transmute::<_, [Piece; {}]>(*include_bytes!(\"pieces.bin\")), \
         relocations: &core::mem::transmute::<_, [Relocation; {}]>(*include_bytes!(\"relocations.bin\")) }}",
        pieces.len(),
        relocations.len(),
    );
    for (name, contents) in [
        ("image.bin", bytes),
        ("pieces.bin", pieces.iter().flatten().flat_map(|word| word.to_le_bytes()).collect()),
        ("relocations.bin", relocations.iter().flatten().flat_map(|word| word.to_le_bytes()).collect()),
        ("image.rs", source.into()),
    ] {
        fs::write(out.join(name), contents).expect("OUT_DIR is writable");
    }
}

fn relocations_of(section: &ElfSection64<LittleEndian>) -> Vec<(u64, Relocation)> {
    let mut entries: Vec<_> = section.relocations().collect();
    entries.sort_by_key(|&(offset, _)| offset);
    entries
}

fn section_of(section: &ElfSection64<LittleEndian>) -> Section {
    match section.kind() {
        SectionKind::Text => Section::Code,
        SectionKind::ReadOnlyData | SectionKind::ReadOnlyString => Section::Constants,
        SectionKind::Data if section.name().is_ok_and(|name| name.starts_with(".data.rel.ro")) => {
            Section::Constants
        }
        SectionKind::Data => Section::Variables,
        SectionKind::UninitializedData => Section::Zeros,
        other => panic!("the image has a section of the unexpected kind {other:?}"),
    }
}

impl<'a> Extractor<'a> {
    fn new(file: &'a ElfFile64<'a, LittleEndian>) -> Extractor<'a> {
        let mut functions = HashMap::new();
        for symbol in file.symbols().filter(|symbol| symbol.kind() == SymbolKind::Text) {
            if let (Some(section), Ok(name)) = (symbol.section_index(), symbol.name()) {
                functions.entry(section).or_insert_with(|| format!("{:#}", rustc_demangle::demangle(name)));
            }
        }
        let handler = functions.iter().find(|(_, path)| path.ends_with("rust_begin_unwind"));
        Extractor {
            file,
            panic_handler: *handler.expect("the image has a panic handler").0,
            functions,
            origins: Vec::new(),
            numbers: HashMap::new(),
            name_counts: HashMap::new(),
            bytes: Vec::new(),
            pieces: Vec::new(),
            relocations: Vec::new(),
        }
    }

    fn reach(&mut self, origin: Origin) -> usize {
        *self.numbers.entry(origin).or_insert_with(|| {
            self.origins.push(origin);
            self.origins.len() - 1
        })
    }

    fn symbol(&mut self, relocation: &Relocation) -> Address {
        let RelocationTarget::Symbol(index) = relocation.target() else {
            panic!("a relocation names no symbol")
        };
        let symbol = self.file.symbol_by_index(index).expect("the symbol is in the table");
        let section = symbol.section_index().unwrap_or_else(|| panic!("the image lacks {:?}", symbol.name()));
        if self.only_panics(section) {
            (self.reach(Origin::Section(self.panic_handler)), 0)
        } else if self.section(section).name().is_ok_and(|name| name.starts_with(".rodata.str1.")) {
            // A text is named by a symbol of its own, or else by its section and the addend.
            let addend = if symbol.kind() == SymbolKind::Section { relocation.addend() } else { 0 };
            (self.reach(Origin::Text(section, symbol.address().wrapping_add_signed(addend))), -addend)
        } else {
            (self.reach(Origin::Section(section)), symbol.address() as i64)
        }
    }

    fn section(&self, index: SectionIndex) -> ElfSection64<'a, 'a, LittleEndian> {
        self.file.section_by_index(index).expect("the section is in the table")
    }

    /// Whether the function only words a message for the panic handler, which ignores it.
    fn only_panics(&self, section: SectionIndex) -> bool {
        let prefixes =
            ["core::panicking::", "core::slice::index::slice_index_fail", "alloc::alloc::handle_alloc_error"];
        self.functions
            .get(&section)
            .is_some_and(|path| prefixes.iter().any(|prefix| path.starts_with(prefix)))
    }

    fn add_relocation(&mut self, offset: u64, field: Field, (target, addend): Address) {
        self.relocations.push([offset as u32, field as u32, target as u32, addend as u32]);
    }

    fn translate_relocation(&mut self, offset: u64, relocation: &Relocation) {
        let RelocationFlags::Elf { r_type } = relocation.flags() else { unreachable!("the file is ELF") };
        let symbol = self.symbol(relocation);
        let (field, (piece, start)) = match r_type {
            elf::R_X86_64_64 => (Field::Absolute64, symbol),
            elf::R_X86_64_32 | elf::R_X86_64_32S => (Field::Absolute32, symbol),
            elf::R_X86_64_PC32 | elf::R_X86_64_PLT32 => (Field::Relative32, symbol),
            elf::R_X86_64_GOTPCREL | elf::R_X86_64_GOTPCRELX | elf::R_X86_64_REX_GOTPCRELX => {
                (Field::Relative32, (self.reach(Origin::Pointer(symbol)), 0))
            }
            other => panic!("the image has a relocation of the unexpected type {other:?}"),
        };
        self.add_relocation(offset, field, (piece, start + relocation.addend()));
    }

    fn add_bytes(&mut self, bytes: &[u8]) -> Range<usize> {
        self.bytes.extend(bytes);
        self.bytes.len() - bytes.len()..self.bytes.len()
    }

    fn add_piece(&mut self, origin: Origin) {
        let first_relocation = self.relocations.len();
        let mut name = String::new();
        let (section, alignment, size, bytes) = match origin {
            Origin::Text(index, offset) => {
                let data = self.section(index).data().expect("the section is in the file");
                let text =
                    CStr::from_bytes_until_nul(&data[offset as usize..]).expect("a text ends in a zero");
                // Only a panic's message would name a source file.
                let bytes = if text.to_bytes().ends_with(b".rs") { &[] } else { text.to_bytes_with_nul() };
                (Section::Constants, self.section(index).align() as usize, bytes.len(), self.add_bytes(bytes))
            }
            Origin::Pointer(address) => {
                self.add_relocation(0, Field::Absolute64, address);
                (Section::Constants, 8, 8, self.add_bytes(&[0; 8]))
            }
            Origin::Section(index) => {
                let section = self.section(index);
                for (offset, entry) in relocations_of(&section) {
                    self.translate_relocation(offset, &entry);
                }
                name = self.function_name(index).unwrap_or_default();
                let bytes = self.add_bytes(section.data().expect("the section is in the file"));
                (section_of(&section), section.align().max(1) as usize, section.size() as usize, bytes)
            }
        };
        let name = self.add_bytes(name.as_bytes());
        let relocations = first_relocation..self.relocations.len();
        self.pieces.push([
            section as usize,
            alignment,
            size,
            bytes.start,
            bytes.end,
            name.start,
            name.end,
            relocations.start,
            relocations.end,
        ]);
    }

    /// A short, distinct name that an assembler accepts: the last two words of the function's path.
    fn function_name(&mut self, section: SectionIndex) -> Option<String> {
        let path = self.functions.get(&section)?;
        let words: Vec<_> =
            path.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| word.len() > 1).collect();
        let name = format!("pjl_rt_{}", words[words.len().saturating_sub(2)..].join("_"));
        let count = self.name_counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        Some(if *count == 1 { name } else { format!("{name}_{count}") })
    }
}
