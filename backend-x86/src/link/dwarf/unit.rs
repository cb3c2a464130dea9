//! Tells a debugger the function, the inlined calls and the source line of each instruction.

use std::collections::BTreeMap;
use std::ops::Range;

use gimli::LineEncoding;
use gimli::write::{
    Address, AttributeValue, DwarfUnit, FileId, LineProgram, LineString, RangeList, Unit, UnitEntryId,
};
use pjuliac_runtime::abi::Tables;

use super::ENCODING;
use super::variables::Types;
use crate::link::{FunctionInfo, Object};

struct Describer<'a> {
    unit: &'a mut Unit,
    tables: &'a Tables,
    files: Vec<FileId>,
    /// The address of the code.
    code: u64,
}

pub fn describe(object: &Object, code: u64, folder: &str) -> DwarfUnit {
    let tables = &object.description.tables;
    let main_file = tables.files.first().map_or("?", String::as_str);
    let text = |text: &str| LineString::String(text.into());
    let mut lines =
        LineProgram::new(ENCODING, LineEncoding::default(), text(folder), None, text(main_file), None);
    let directory = lines.default_directory();
    let files = tables.files.iter().map(|file| lines.add_file(text(file), directory, None)).collect();

    let mut dwarf = DwarfUnit::new(ENCODING);
    dwarf.unit.line_program = lines;
    let root = dwarf.unit.root();
    let mut describer = Describer { unit: &mut dwarf.unit, tables, files, code };
    describer.set_text(root, gimli::DW_AT_producer, concat!("pjuliac ", env!("CARGO_PKG_VERSION")));
    describer.set_text(root, gimli::DW_AT_comp_dir, folder);
    describer.set_extent(root, main_file, 0..object.code.len() as u32);
    let types = Types::new(describer.unit, &object.views);
    for function in object.functions.iter().filter(|function| !function.sources.is_empty()) {
        let entry = describer.unit.add(root, gimli::DW_TAG_subprogram);
        describer.set_extent(entry, &function.name, function.start..function.end);
        if let Some(record) = &function.record {
            types.add_variables(describer.unit, entry, record);
        }
        describer.add_lines(function);
        describer.add_inlined_calls(entry, function);
    }
    dwarf
}

impl Describer<'_> {
    fn set_text(&mut self, entry: UnitEntryId, attribute: gimli::DwAt, text: &str) {
        self.unit.get_mut(entry).set(attribute, AttributeValue::String(text.into()));
    }

    fn set_extent(&mut self, entry: UnitEntryId, name: &str, offsets: Range<u32>) {
        self.set_text(entry, gimli::DW_AT_name, name);
        let start = Address::Constant(self.code + u64::from(offsets.start));
        self.unit.get_mut(entry).set(gimli::DW_AT_low_pc, AttributeValue::Address(start));
        self.unit.get_mut(entry).set(gimli::DW_AT_high_pc, AttributeValue::Udata(offsets.len() as u64));
    }

    fn add_lines(&mut self, function: &FunctionInfo) {
        let lines = &mut self.unit.line_program;
        lines.begin_sequence(Some(Address::Constant(self.code + u64::from(function.start))));
        let mut previous = None;
        for (index, (offsets, source)) in stretches(function).enumerate() {
            let source = self.tables.sources[source as usize];
            let line = Some((source.file, source.line, source.parent));
            let ends_prologue = index == 1 && function.record.is_some();
            if std::mem::replace(&mut previous, line) != line || ends_prologue {
                let row = lines.row();
                row.prologue_end = ends_prologue;
                row.address_offset = (offsets.start - function.start).into();
                (row.file, row.line) = (self.files[source.file as usize], source.line.into());
                lines.generate_row();
            }
        }
        lines.end_sequence((function.end - function.start).into());
    }

    fn add_inlined_calls(&mut self, outermost: UnitEntryId, function: &FunctionInfo) {
        // By the call's source, which implies the calls around it, and the function called.
        let mut calls: BTreeMap<_, (UnitEntryId, Vec<Range<u32>>)> = BTreeMap::new();
        for (offsets, source) in stretches(function) {
            let source_of = |id: u32| self.tables.sources[id as usize];
            let chain = std::iter::successors(Some(source_of(source)), |inner| inner.parent.map(source_of));
            let chain: Vec<_> = chain.filter_map(|inner| Some((inner.parent?, inner.function))).collect();
            let mut enclosing = outermost;
            for &(call, callee) in chain.iter().rev() {
                let add = || (self.unit.add(enclosing, gimli::DW_TAG_inlined_subroutine), Vec::new());
                let (entry, ranges) = calls.entry((call, callee)).or_insert_with(add);
                match ranges.last_mut() {
                    Some(last) if last.end == offsets.start => last.end = offsets.end,
                    _ => ranges.push(offsets.clone()),
                }
                enclosing = *entry;
            }
        }
        for ((call, callee), (entry, ranges)) in calls {
            // A range counts from the unit's lowest address, which is that of the code.
            let ranges = ranges.iter().map(|range| gimli::write::Range::OffsetPair {
                begin: range.start.into(),
                end: range.end.into(),
            });
            let ranges = self.unit.ranges.add(RangeList(ranges.collect()));
            let call = self.tables.sources[call as usize];
            let name = &self.tables.functions[callee as usize];
            self.set_text(entry, gimli::DW_AT_name, name);
            // Without this, addr2line takes the name of the enclosing symbol.
            self.set_text(entry, gimli::DW_AT_linkage_name, name);
            let entry = self.unit.get_mut(entry);
            entry.set(gimli::DW_AT_ranges, AttributeValue::RangeListRef(ranges));
            entry
                .set(gimli::DW_AT_call_file, AttributeValue::FileIndex(Some(self.files[call.file as usize])));
            entry.set(gimli::DW_AT_call_line, AttributeValue::Udata(call.line.into()));
        }
    }
}

/// Cuts a function's code into stretches that have one source each. The prologue joins the first.
fn stretches(function: &FunctionInfo) -> impl Iterator<Item = (Range<u32>, u32)> {
    let changes = || function.sources.iter().skip(1).map(|&(offset, _)| offset);
    let ranges = [function.start].into_iter().chain(changes()).zip(changes().chain([function.end]));
    let stretches = ranges.zip(&function.sources).map(|((start, end), &(_, source))| (start..end, source));
    stretches.filter(|(offsets, _)| !offsets.is_empty())
}
