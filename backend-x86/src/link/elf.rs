//! Writes a static executable: three segments, none both writable and executable, and symbols.

use std::ops::Range;

use object::Endianness;
use object::elf::{self, ProgramFlags, SectionFlags};
use object::write::elf::{FileHeader, ProgramHeader, SectionHeader, Sym, Writer};
use pjuliac_runtime::image::{IMAGE, Section};

use super::dwarf::Frames;
use super::layout::{BASE, Layout};
use super::place::{ALIGNMENT, PAGE};
use super::{Object, dwarf};

const PROGRAM_HEADERS: usize = 5;
const HEADERS_SIZE: usize = size_of::<elf::FileHeader64<Endianness>>()
    + PROGRAM_HEADERS * size_of::<elf::ProgramHeader64<Endianness>>();

/// Links a program into the bytes of an ELF file. With `debug_folder`, the folder that relative
/// source paths start from, it also describes lines and frames to debuggers.
pub fn executable(object: &Object, debug_folder: Option<&str>) -> Vec<u8> {
    let mut layout = Layout::new(object, HEADERS_SIZE as u64);
    let mut debug = None;
    if let Some(folder) = debug_folder {
        // The frames are loaded just after the headers, so the program moves up by their size.
        let describe_frames =
            |layout: &Layout| Frames::new(&object.functions, layout, BASE + HEADERS_SIZE as u64);
        let Frames { table, index } = describe_frames(&layout);
        layout = Layout::new(object, (HEADERS_SIZE + table.len() + index.len()) as u64);
        debug = Some(Debug {
            frames: describe_frames(&layout),
            sections: dwarf::sections(object, &layout, folder),
        });
    }
    write(&layout, &symbols(object, &layout), debug.as_ref())
        .expect("the writer is used in the order that it requires")
}

struct Debug {
    frames: Frames,
    sections: Vec<(&'static str, Vec<u8>)>,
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

fn write(layout: &Layout, symbols: &[Symbol], debug: Option<&Debug>) -> object::write::Result<Vec<u8>> {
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

    let mut debug_headers = Vec::new();
    let mut frame_index = 0..0;
    if let Some(Debug { frames, .. }) = debug {
        for (name, bytes) in [(".eh_frame", &frames.table), (".eh_frame_hdr", &frames.index)] {
            let plain = plain_header(writer.offset(), bytes);
            let header = SectionHeader { sh_flags: elf::SHF_ALLOC, sh_addr: BASE + plain.sh_offset, ..plain };
            writer.write(bytes);
            debug_headers.push((writer.add_section_name(name.as_bytes()), header));
        }
        frame_index = writer.offset() - frames.index.len() as u64..writer.offset();
    }
    let mut headers = Vec::new();
    for section in Section::ALL {
        let (name, header) = section_header(layout, section);
        writer.pad_until(header.sh_offset);
        writer.write(layout.bytes(section));
        headers.push((writer.add_section_name(name.as_bytes()), header));
    }
    for (name, bytes) in debug.iter().flat_map(|debug| &debug.sections) {
        debug_headers.push((writer.add_section_name(name.as_bytes()), plain_header(writer.offset(), bytes)));
        writer.write(bytes);
    }
    headers.extend(debug_headers);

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
    writer.write_headers_to(&mut start, &program_headers(layout, frame_index))?;
    file[..start.len()].copy_from_slice(&start);
    Ok(file)
}

fn plain_header(sh_offset: u64, bytes: &[u8]) -> SectionHeader {
    SectionHeader {
        sh_type: elf::SHT_PROGBITS,
        sh_offset,
        sh_size: bytes.len() as u64,
        sh_addralign: 1,
        ..Default::default()
    }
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

/// `frame_index` is where `.eh_frame_hdr` is in the file, and is empty if there is none.
fn program_headers(layout: &Layout, frame_index: Range<u64>) -> [ProgramHeader; PROGRAM_HEADERS] {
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
    let index_addresses = BASE + frame_index.start..BASE + frame_index.end;
    [
        segment(elf::PF_R, 0, BASE..constants.end, constants.end),
        segment(elf::PF_R | elf::PF_X, layout.file_offset(Section::Code), code.clone(), code.end),
        segment(elf::PF_R | elf::PF_W, layout.file_offset(Section::Variables), variables, zeros.end),
        // Without this header the kernel would make the process's stack executable.
        ProgramHeader { p_type: elf::PT_GNU_STACK, ..segment(elf::PF_R | elf::PF_W, 0, 0..0, 0) },
        ProgramHeader {
            p_type: if frame_index.is_empty() { elf::PT_NULL } else { elf::PT_GNU_EH_FRAME },
            p_align: 4,
            ..segment(elf::PF_R, frame_index.start, index_addresses.clone(), index_addresses.end)
        },
    ]
}
