//! Describes each function and its variables to debuggers, in DWARF 4. Left to itself, the assembler would
//! use the symbols, and `break fib` would have to be written `break fib.7`.

use std::fmt::Write;

use gimli::write::{
    Address, AttributeValue, DwarfUnit, EndianVec, LineProgram, LineString, RelocateWriter, Relocation,
    RelocationTarget, Sections, Unit, UnitEntryId,
};
use gimli::{LineEncoding, LittleEndian};
use pjuliac_ir::FuncId;

use super::names::symbol_name;
use super::put;
use crate::Module;
use crate::link::dwarf::ENCODING;
use crate::link::dwarf::variables::{Types, named, set};
use crate::machine::Symbol;

const BYTES_PER_LINE: usize = 24;

/// A section whose addresses are left to the assembler.
#[derive(Clone)]
struct Section {
    bytes: EndianVec<LittleEndian>,
    relocations: Vec<Relocation>,
}

impl RelocateWriter for Section {
    type Writer = EndianVec<LittleEndian>;

    fn writer(&self) -> &Self::Writer {
        &self.bytes
    }

    fn writer_mut(&mut self) -> &mut Self::Writer {
        &mut self.bytes
    }

    fn relocate(&mut self, relocation: Relocation) {
        self.relocations.push(relocation);
    }
}

/// The label that must follow a function's code.
pub fn end_label(func: FuncId) -> String {
    format!(".Lend{}", func.as_u32())
}

pub fn write(out: &mut String, module: &Module) {
    let program = module.program;
    let Some(last) = module.routines.last() else { return };
    let main_file = program.files.values().next().map_or("?", |file| &file.path);
    let mut dwarf = DwarfUnit::new(ENCODING);
    let (unit, mut labels) = (&mut dwarf.unit, Vec::new());
    let root = unit.root();
    unit.line_program = stand_in_for_lines();
    set_extent(unit, root, main_file, [".Lcode".to_owned(), end_label(last.id)], &mut labels);
    let types = Types::new(unit, &program.views);
    for routine in module.routines.iter().filter(|routine| !program.functions[routine.id].is_primitive()) {
        let entry = unit.add(root, gimli::DW_TAG_subprogram);
        let ends = [symbol_name(program, Symbol::Function(routine.id)), end_label(routine.id)];
        set_extent(unit, entry, &routine.name, ends, &mut labels);
        if let Some(record) = &routine.record {
            types.add_variables(unit, entry, record);
        }
    }

    let mut sections =
        Sections::new(Section { bytes: EndianVec::new(LittleEndian), relocations: Vec::new() });
    dwarf.write(&mut sections).expect("the unit is well formed");
    start_section(out, ".debug_line");
    for (name, section) in
        [(".debug_abbrev", &sections.debug_abbrev.0), (".debug_info", &sections.debug_info.0)]
    {
        start_section(out, name);
        write_contents(out, section, &labels);
    }
}

/// Makes the unit refer to `.debug_line`, which the assembler fills from the `.loc` directives.
fn stand_in_for_lines() -> LineProgram {
    let name = || LineString::String("?".into());
    let mut lines = LineProgram::new(ENCODING, LineEncoding::default(), name(), None, name(), None);
    lines.begin_sequence(None);
    lines.end_sequence(0);
    lines
}

fn set_extent(unit: &mut Unit, entry: UnitEntryId, name: &str, ends: [String; 2], labels: &mut Vec<String>) {
    let address = |symbol| AttributeValue::Address(Address::Symbol { symbol, addend: 0 });
    let (low, high) = (address(labels.len()), address(labels.len() + 1));
    set(unit, entry, [named(name), (gimli::DW_AT_low_pc, low), (gimli::DW_AT_high_pc, high)]);
    labels.extend(ends);
}

fn start_section(out: &mut String, name: &str) {
    put!(out, "\n\t.section {name}, \"\", @progbits\n.L{name}:");
}

fn write_contents(out: &mut String, section: &Section, labels: &[String]) {
    let bytes = section.bytes.slice();
    let mut written = 0;
    for relocation in &section.relocations {
        write_bytes(out, &bytes[written..relocation.offset]);
        match relocation.target {
            RelocationTarget::Symbol(index) => put!(out, "\t.quad {}", labels[index]),
            RelocationTarget::Section(id) => put!(out, "\t.long .L{} + {}", id.name(), relocation.addend),
        }
        written = relocation.offset + usize::from(relocation.size);
    }
    write_bytes(out, &bytes[written..]);
}

fn write_bytes(out: &mut String, bytes: &[u8]) {
    for line in bytes.chunks(BYTES_PER_LINE) {
        put!(out, "\t.byte {}", line.iter().map(u8::to_string).collect::<Vec<_>>().join(", "));
    }
}
