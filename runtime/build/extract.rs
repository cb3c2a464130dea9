//! Takes the relocatable file apart into the pieces that its exports reach, as Rust source.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use object::read::elf::ElfFile64;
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
}

struct Extractor<'a> {
    file: &'a ElfFile64<'a, LittleEndian>,
    /// In the order in which they were reached.
    origins: Vec<Origin>,
    numbers: HashMap<Origin, usize>,
    bytes: Vec<u8>,
    name_counts: HashMap<String, usize>,
}

pub fn write_image(binary: &[u8], out: &Path) {
    let file = &ElfFile64::parse(binary).expect("the image is an ELF file");
    let mut extractor = Extractor {
        file,
        origins: Vec::new(),
        numbers: HashMap::new(),
        bytes: Vec::new(),
        name_counts: HashMap::new(),
    };
    let table = file.section_by_name(".exports").expect("the image lists its exports");
    let mut entries: Vec<_> = table.relocations().collect();
    entries.sort_by_key(|&(offset, _)| offset);
    let export = |(_, entry): &(u64, Relocation)| {
        let (piece, offset) = extractor.symbol(entry);
        assert_eq!(offset + entry.addend(), 0, "an export starts its piece");
        piece
    };
    let exports: Vec<_> = entries.iter().map(export).collect();
    let [start, enter, symbols @ ..] = &exports[..] else { panic!("the image lacks its exports") };
    let mut pieces = Vec::new();
    while let Some(&origin) = extractor.origins.get(pieces.len()) {
        pieces.push(extractor.piece(origin));
    }
    let source = format!(
        "Image {{ bytes: include_bytes!(\"image.bin\"), start: {start}, enter: {enter}, \
         symbols: &{symbols:?}, pieces: &[{}] }}",
        pieces.join(",\n")
    );
    fs::write(out.join("image.bin"), extractor.bytes).expect("OUT_DIR is writable");
    fs::write(out.join("image.rs"), source).expect("OUT_DIR is writable");
}

fn relocation_source(offset: u64, field: &str, (target, addend): Address) -> String {
    format!("Relocation {{ offset: {offset}, field: Field::{field}, target: {target}, addend: {addend} }},")
}

impl Extractor<'_> {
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
        (self.reach(Origin::Section(section)), symbol.address() as i64)
    }

    fn relocation(&mut self, offset: u64, relocation: &Relocation) -> String {
        let RelocationFlags::Elf { r_type } = relocation.flags() else { unreachable!("the file is ELF") };
        let symbol = self.symbol(relocation);
        let (field, (piece, start)) = match r_type {
            elf::R_X86_64_64 => ("Absolute64", symbol),
            elf::R_X86_64_32 | elf::R_X86_64_32S => ("Absolute32", symbol),
            elf::R_X86_64_PC32 | elf::R_X86_64_PLT32 => ("Relative32", symbol),
            elf::R_X86_64_GOTPCREL | elf::R_X86_64_GOTPCRELX | elf::R_X86_64_REX_GOTPCRELX => {
                ("Relative32", (self.reach(Origin::Pointer(symbol)), 0))
            }
            other => panic!("the image has a relocation of the unexpected type {other:?}"),
        };
        relocation_source(offset, field, (piece, start + relocation.addend()))
    }

    fn piece(&mut self, origin: Origin) -> String {
        let start = self.bytes.len();
        let (kind, name, alignment, size, relocations) = match origin {
            Origin::Pointer(address) => {
                self.bytes.extend([0; 8]);
                ("Constants", None, 8, 8, relocation_source(0, "Absolute64", address))
            }
            Origin::Section(index) => {
                let section = self.file.section_by_index(index).expect("the section is in the table");
                self.bytes.extend(section.data().expect("the section is in the file"));
                let kind = match section.kind() {
                    SectionKind::Text => "Code",
                    SectionKind::ReadOnlyData | SectionKind::ReadOnlyString => "Constants",
                    SectionKind::Data
                        if section.name().is_ok_and(|name| name.starts_with(".data.rel.ro")) =>
                    {
                        "Constants"
                    }
                    SectionKind::Data => "Variables",
                    SectionKind::UninitializedData => "Zeros",
                    other => panic!("the image has a section of the unexpected kind {other:?}"),
                };
                let mut entries: Vec<_> = section.relocations().collect();
                entries.sort_by_key(|&(offset, _)| offset);
                let relocations =
                    entries.iter().map(|(offset, entry)| self.relocation(*offset, entry)).collect();
                (kind, self.function_name(index), section.align().max(1), section.size(), relocations)
            }
        };
        format!(
            "Piece {{ section: Section::{kind}, name: {name:?}, alignment: {alignment}, size: {size}, \
             bytes: {start}..{}, relocations: &[{relocations}] }}",
            self.bytes.len()
        )
    }

    /// A short, distinct name that an assembler accepts: the last two words of the function's path.
    fn function_name(&mut self, section: SectionIndex) -> Option<String> {
        let mut symbols = self.file.symbols().filter(|symbol| symbol.section_index() == Some(section));
        let symbol = symbols.find(|symbol| symbol.kind() == SymbolKind::Text)?;
        let path = format!("{:#}", rustc_demangle::demangle(symbol.name().ok()?));
        let words: Vec<_> =
            path.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| word.len() > 1).collect();
        let name = format!("pjl_rt_{}", words[words.len().saturating_sub(2)..].join("_"));
        let count = self.name_counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        Some(if *count == 1 { name } else { format!("{name}_{count}") })
    }
}
