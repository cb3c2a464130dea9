//! Takes the freestanding binary apart into sections, relocations and symbols, as Rust source.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use object::read::elf::{ElfFile64, ElfSection64};
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol, RelocationFlags, SymbolKind, elf};

type Elf<'a> = ElfFile64<'a, LittleEndian>;

/// Each section's name in the binary and in `image::Section`, in the order of `image.ld`.
const SECTIONS: [(&str, &str); 4] =
    [(".text", "Code"), (".rodata", "Constants"), (".data", "Variables"), (".bss", "Zeros")];
const SPACING: i64 = 0x100_0000;

pub fn write_image(binary: &[u8], out: &Path) {
    let file = Elf::parse(binary).expect("the image is an ELF file");
    let section = |name| file.section_by_name(name).expect("image.ld defines the section");
    let mut parts = String::new();
    for (name, _) in SECTIONS {
        let section = section(name);
        assert!(section.align() <= 64, "the linker aligns {name} to only 64 bytes");
        fs::write(out.join(&name[1..]), section.data().expect("a section is readable"))
            .expect("OUT_DIR is writable");
        parts += &format!(
            "Part {{ size: {}, bytes: include_bytes!({:?}), relocations: &[{}] }},\n",
            section.size(),
            &name[1..],
            relocations(&file, &section),
        );
    }
    let exports = section(".exports").data().expect("a section is readable");
    let exports: String = exports.chunks(8).map(|word| address(read(word, 0, 8)) + ",").collect();
    let source =
        format!("Image {{ parts: [{parts}], exports: &[{exports}], functions: &[{}] }}", functions(&file));
    fs::write(out.join("image.rs"), source).expect("OUT_DIR is writable");
}

/// Reads a signed little-endian number.
fn read(bytes: &[u8], offset: u64, size: usize) -> i64 {
    let mut word = [0; 8];
    word[8 - size..].copy_from_slice(&bytes[offset as usize..][..size]);
    i64::from_le_bytes(word) >> (64 - 8 * size)
}

/// The index of the nearest section. An address with an addend may be a little outside it.
fn section_of(address: i64) -> usize {
    ((address + SPACING / 2) / SPACING - 1) as usize
}

fn address(address: i64) -> String {
    let section = section_of(address);
    let offset = address - (section as i64 + 1) * SPACING;
    format!("Address {{ section: Section::{}, offset: {offset} }}", SECTIONS[section].1)
}

/// Lists the fields that change when sections move. Their targets are read from the linked bytes.
fn relocations(file: &Elf, section: &ElfSection64<LittleEndian>) -> String {
    let (start, bytes) = (section.address(), section.data().expect("a section is readable"));
    let mut fields: BTreeMap<u64, _> =
        section.relocations().map(|(place, entry)| (place, entry.flags())).collect();
    // The linker fills in the global offset table without leaving relocations for it.
    let table = file.symbol_by_name("got_start").expect("image.ld defines the symbol").address();
    if table >= start {
        let pointer = RelocationFlags::Elf { r_type: elf::R_X86_64_64 };
        fields.extend((table..start + section.size()).step_by(8).map(|place| (place, pointer)));
    }
    let mut list = String::new();
    for (place, flags) in fields {
        let RelocationFlags::Elf { r_type } = flags else { unreachable!("the file is ELF") };
        let offset = place - start;
        let (kind, target) = match r_type {
            elf::R_X86_64_64 => ("Absolute64", read(bytes, offset, 8)),
            elf::R_X86_64_32 | elf::R_X86_64_32S => ("Absolute32", read(bytes, offset, 4)),
            elf::R_X86_64_PC32
            | elf::R_X86_64_PLT32
            | elf::R_X86_64_GOTPCREL
            | elf::R_X86_64_GOTPCRELX
            | elf::R_X86_64_REX_GOTPCRELX => ("Relative32", place as i64 + read(bytes, offset, 4)),
            other => panic!("the image has a relocation of the unexpected type {other:?}"),
        };
        if kind != "Relative32" || section_of(target) != section_of(place as i64) {
            list += &format!(
                "Relocation {{ offset: {offset}, kind: Field::{kind}, target: {} }},\n",
                address(target)
            );
        }
    }
    list
}

/// Lists the functions under short, distinct names that an assembler accepts.
fn functions(file: &Elf) -> String {
    let symbols = file.symbols().filter(|symbol| symbol.kind() == SymbolKind::Text && symbol.size() > 0);
    let by_address: BTreeMap<_, _> = symbols.map(|symbol| (symbol.address(), symbol)).collect();
    let mut uses = BTreeMap::new();
    let mut list = String::new();
    for (address, symbol) in by_address {
        let path = format!("{:#}", rustc_demangle::demangle(symbol.name().expect("names are UTF-8")));
        let words: Vec<_> =
            path.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|w| !w.is_empty()).collect();
        let mut name = format!("pjl_rt.{}", words[words.len().saturating_sub(2)..].join("."));
        let count = uses.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        if *count > 1 {
            name += &format!(".{count}");
        }
        let offset = address - SPACING as u64;
        list += &format!("Function {{ name: {name:?}, offset: {offset}, size: {} }},\n", symbol.size());
    }
    list
}
