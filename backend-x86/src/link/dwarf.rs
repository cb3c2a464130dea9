//! Describes functions, source lines and frames to debuggers, in DWARF 4.

use gimli::write::{
    Address, AttributeValue, CallFrameInstruction, CommonInformationEntry, DwarfUnit, EndianVec, FileId,
    FrameDescriptionEntry, FrameTable, LineProgram, LineString, Sections,
};
use gimli::{Encoding, Format, LineEncoding, LittleEndian, X86_64};

use super::{FunctionInfo, Object};

const ENCODING: Encoding = Encoding { format: Format::Dwarf32, version: 4, address_size: 8 };

/// The name and the contents of each debug section, for code at the address `code`.
pub fn sections(object: &Object, code: u64, folder: &str) -> Vec<(&'static str, Vec<u8>)> {
    let mut sections = Sections::new(EndianVec::new(LittleEndian));
    unit(object, code, folder).write(&mut sections).expect("the unit is well formed");
    frames(&object.functions, code)
        .write_debug_frame(&mut sections.debug_frame)
        .expect("the frames are well formed");
    let mut list = Vec::new();
    let Ok(()) = sections.for_each_mut(|id, contents| {
        list.push((id.name(), contents.take()));
        Ok::<(), std::convert::Infallible>(())
    });
    list.retain(|(_, bytes)| !bytes.is_empty());
    list
}

fn unit(object: &Object, code: u64, folder: &str) -> DwarfUnit {
    let tables = &object.description.tables;
    let main_file = tables.files.first().map_or("?", String::as_str);
    let text = |text: &str| LineString::String(text.into());
    let mut lines =
        LineProgram::new(ENCODING, LineEncoding::default(), text(folder), None, text(main_file), None);
    let directory = lines.default_directory();
    let files: Vec<FileId> =
        tables.files.iter().map(|file| lines.add_file(text(file), directory, None)).collect();

    let mut dwarf = DwarfUnit::new(ENCODING);
    let root = dwarf.unit.root();
    let describe = |name: &str, start: u32, end: usize| {
        [
            (gimli::DW_AT_name, AttributeValue::String(name.into())),
            (gimli::DW_AT_low_pc, AttributeValue::Address(Address::Constant(code + u64::from(start)))),
            (gimli::DW_AT_high_pc, AttributeValue::Udata(end as u64 - u64::from(start))),
        ]
    };
    let origin = [
        (gimli::DW_AT_comp_dir, AttributeValue::String(folder.into())),
        (
            gimli::DW_AT_producer,
            AttributeValue::String(concat!("pjuliac ", env!("CARGO_PKG_VERSION")).into()),
        ),
    ];
    for (attribute, value) in describe(main_file, 0, object.code.len()).into_iter().chain(origin) {
        dwarf.unit.get_mut(root).set(attribute, value);
    }
    for function in object.functions.iter().filter(|function| !function.sources.is_empty()) {
        let entry = dwarf.unit.add(root, gimli::DW_TAG_subprogram);
        for (attribute, value) in describe(&function.name, function.start, function.end as usize) {
            dwarf.unit.get_mut(entry).set(attribute, value);
        }
        lines.begin_sequence(Some(Address::Constant(code + u64::from(function.start))));
        // The prologue belongs to the first line.
        let first = (function.start, function.sources[0].1);
        let mut previous = None;
        for &(offset, source) in [&first].into_iter().chain(&function.sources) {
            let source = tables.sources[source as usize];
            if previous.replace((source.file, source.line)) != Some((source.file, source.line)) {
                let row = lines.row();
                row.address_offset = (offset - function.start).into();
                (row.file, row.line) = (files[source.file as usize], source.line.into());
                lines.generate_row();
            }
        }
        lines.end_sequence((function.end - function.start).into());
    }
    dwarf.unit.line_program = lines;
    dwarf
}

fn frames(functions: &[FunctionInfo], code: u64) -> FrameTable {
    const RETURN_ADDRESS_SIZE: i32 = 8;
    let mut common = CommonInformationEntry::new(Encoding { version: 1, ..ENCODING }, 1, -8, X86_64::RA);
    common.add_instruction(CallFrameInstruction::Cfa(X86_64::RSP, RETURN_ADDRESS_SIZE));
    common.add_instruction(CallFrameInstruction::Offset(X86_64::RA, -RETURN_ADDRESS_SIZE));
    let mut table = FrameTable::default();
    let common = table.add_cie(common);
    for function in functions {
        let start = Address::Constant(code + u64::from(function.start));
        let mut entry = FrameDescriptionEntry::new(start, function.end - function.start);
        for &(offset, size) in function.frame_sizes.iter().filter(|&&(offset, _)| offset < function.end) {
            entry.add_instruction(
                offset - function.start,
                CallFrameInstruction::CfaOffset(size as i32 + RETURN_ADDRESS_SIZE),
            );
        }
        table.add_fde(common, entry);
    }
    table
}
