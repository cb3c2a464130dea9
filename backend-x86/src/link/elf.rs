//! Writes a static executable: three segments, none both writable and executable, and symbols.

use std::ops::Range;

use object::Endianness;
use object::elf::{self, ProgramFlags, SectionFlags};
use object::write::elf::{FileHeader, ProgramHeader, SectionHeader, Sym, Writer};
use pjuliac_runtime::image::{IMAGE, Section};

use super::layout::{BASE, Layout};
use super::place::{ALIGNMENT, PAGE};
use super::{Object, dwarf};

const PROGRAM_HEADERS: usize = 4;
const HEADERS_SIZE: usize = size_of::<elf::FileHeader64<Endianness>>()
    + PROGRAM_HEADERS * size_of::<elf::ProgramHeader64<Endianness>>();

/// Links a program into the bytes of an ELF file. With `debug_folder`, the folder that relative
/// source paths start from, it also describes lines and frames to debuggers.
pub fn executable(object: &Object, debug_folder: Option<&str>) -> Vec<u8> {
    let layout = Layout::new(object, HEADERS_SIZE as u64);
    let debug = debug_folder.map_or_else(Vec::new, |folder| dwarf::sections(object, &layout, folder));
    write(&layout, &symbols(object, &layout), &debug)
        .expect("the writer is used in the order that it requires")
}

struct Symbol<'a> {
    name: &'a str,
    section: Section,
    addresses: Range<u64>,
}

fn symbols<'a>(object: &'a Object, layout: &Layout) -> Vec<Symbol<'a>> {
    let functions = object.functions.iter().map(|function| Symbol {
        name: &function.name,
        section: Section::Code,
        addresses: layout.code + u64::from(function.start)..layout.code + u64::from(function.end),
    });
    let start = Symbol { name: "_start", section: Section::Code, addresses: layout.start.clone() };
    let runtime = layout.pieces.iter().filter_map(|&(id, address)| {
        let piece = &IMAGE.pieces[id];
        Some(Symbol {
            name: IMAGE.name(id)?,
            section: piece.section,
            addresses: address..address + piece.size as u64,
        })
    });
    functions.chain([start]).chain(runtime).collect()
}

fn write(layout: &Layout, symbols: &[Symbol], debug: &[(&str, Vec<u8>)]) -> object::write::Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut writer = Writer::new_single_phase(Endianness::Little, true, &mut file);
    writer.write_file_header(&FileHeader {
        os_abi: elf::ELFOSABI_NONE,
        abi_version: 0,
        e_type: elf::ET_EXEC,
        e_machine: elf::EM_X86_64,
        e_entry: layout.start.start,
        e_flags: Default::default(),
    })?;
    writer.write_program_headers_placeholder(PROGRAM_HEADERS as u32);

    let mut headers = Vec::new();
    for section in Section::ALL {
        let (name, header) = section_header(layout, section);
        writer.pad_until(header.sh_offset);
        writer.write(layout.bytes(section));
        headers.push((writer.add_section_name(name.as_bytes()), header));
    }
    for (name, bytes) in debug {
        let (sh_offset, sh_size) = (writer.offset(), bytes.len() as u64);
        let header = SectionHeader {
            sh_type: elf::SHT_PROGBITS,
            sh_offset,
            sh_size,
            sh_addralign: 1,
            ..Default::default()
        };
        writer.write(bytes);
        headers.push((writer.add_section_name(name.as_bytes()), header));
    }

    writer.write_null_symbol();
    for symbol in symbols {
        let name = writer.add_string(symbol.name.as_bytes());
        let kind = if symbol.section == Section::Code { elf::STT_FUNC } else { elf::STT_OBJECT };
        writer.write_symbol(&Sym {
            section: Some(symbol.section as u32 + 1),
            st_name: writer.string_offset(Some(name)),
            st_info: elf::SymbolInfo::new(elf::STB_LOCAL, kind),
            st_value: symbol.addresses.start,
            st_size: symbol.addresses.end - symbol.addresses.start,
            st_other: Default::default(),
            st_shndx: elf::SHN_UNDEF,
        });
    }
    writer.write_strtab()?;
    writer.write_shstrtab()?;

    writer.write_null_section_header();
    for (name, header) in headers {
        writer.write_section_header(&SectionHeader {
            sh_name: writer.section_name_offset(Some(name)),
            ..header
        });
    }
    writer.write_strtab_section_header();
    writer.write_symtab_section_header(1 + symbols.len() as u32);
    writer.write_shstrtab_section_header();

    let mut start = Vec::new();
    writer.write_headers_to(&mut start, &program_headers(layout))?;
    file[..start.len()].copy_from_slice(&start);
    Ok(file)
}

fn section_header(layout: &Layout, section: Section) -> (&'static str, SectionHeader) {
    let (name, sh_type, flags) = match section {
        Section::Constants => (".rodata", elf::SHT_PROGBITS, SectionFlags::default()),
        Section::Code => (".text", elf::SHT_PROGBITS, elf::SHF_EXECINSTR),
        Section::Variables => (".data", elf::SHT_PROGBITS, elf::SHF_WRITE),
        Section::Zeros => (".bss", elf::SHT_NOBITS, elf::SHF_WRITE),
    };
    let Range { start, end } = layout.addresses(section);
    let header = SectionHeader {
        sh_type,
        sh_flags: elf::SHF_ALLOC | flags,
        sh_addr: start,
        sh_offset: layout.file_offset(section),
        sh_size: end - start,
        sh_addralign: ALIGNMENT,
        ..Default::default()
    };
    (name, header)
}

fn program_headers(layout: &Layout) -> [ProgramHeader; PROGRAM_HEADERS] {
    let [constants, code, variables, zeros] = Section::ALL.map(|section| layout.addresses(section));
    let segment = |p_flags: ProgramFlags, p_offset, in_file: Range<u64>, end: u64| ProgramHeader {
        p_type: elf::PT_LOAD,
        p_flags,
        p_offset,
        p_vaddr: in_file.start,
        p_paddr: in_file.start,
        p_filesz: in_file.end - in_file.start,
        p_memsz: end - in_file.start,
        p_align: PAGE,
    };
    [
        segment(elf::PF_R, 0, BASE..constants.end, constants.end),
        segment(elf::PF_R | elf::PF_X, layout.file_offset(Section::Code), code.clone(), code.end),
        segment(elf::PF_R | elf::PF_W, layout.file_offset(Section::Variables), variables, zeros.end),
        // Without this header the kernel would make the process's stack executable.
        ProgramHeader { p_type: elf::PT_GNU_STACK, ..segment(elf::PF_R | elf::PF_W, 0, 0..0, 0) },
    ]
}
