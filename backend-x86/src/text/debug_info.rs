//! Names each function for debuggers, in DWARF 4. Left to itself, the assembler would use the symbols,
//! and `break fib` would have to be written `break fib.7`.

use std::fmt::Write;

use gimli::constants as dw;
use pjuliac_ir::FuncId;

use super::names::{quoted, symbol_name};
use super::put;
use crate::Module;
use crate::machine::Symbol;

const UNIT: u8 = 1;
const FUNCTION: u8 = 2;

/// The label that must follow a function's code.
pub fn end_label(func: FuncId) -> String {
    format!(".Lend{}", func.as_u32())
}

pub fn write(out: &mut String, module: &Module) {
    let program = module.program;
    let Some(last) = module.routines.last() else { return };
    // The assembler fills this section from the `.loc` directives.
    put!(out, "\n\t.section .debug_line, \"\", @progbits\n.Llines:");
    write_abbreviations(out);
    put!(out, "\t.section .debug_info, \"\", @progbits\n\t.long .Lunit_end - .Lunit\n.Lunit:");
    put!(out, "\t.short 4\n\t.long .Labbreviations\n\t.byte 8");
    let main_file = program.files.values().next().map_or("?", |file| &file.path);
    write_entry(out, UNIT, main_file, ".Lcode", last.id);
    put!(out, "\t.long .Llines");
    for routine in module.routines.iter().filter(|routine| !program.functions[routine.id].is_primitive()) {
        let symbol = symbol_name(program, Symbol::Function(routine.id));
        write_entry(out, FUNCTION, &program.functions[routine.id].name, &symbol, routine.id);
    }
    put!(out, "\t.byte 0\n.Lunit_end:");
}

/// Both kinds of entry start with a name and two addresses; the unit adds where its lines are.
fn write_abbreviations(out: &mut String) {
    let extent = [
        (dw::DW_AT_name, dw::DW_FORM_string),
        (dw::DW_AT_low_pc, dw::DW_FORM_addr),
        (dw::DW_AT_high_pc, dw::DW_FORM_addr),
    ];
    let lines = Some((dw::DW_AT_stmt_list, dw::DW_FORM_sec_offset));
    put!(out, "\t.section .debug_abbrev, \"\", @progbits\n.Labbreviations:");
    for (code, tag, more) in [(UNIT, dw::DW_TAG_compile_unit, lines), (FUNCTION, dw::DW_TAG_subprogram, None)]
    {
        let has_children = u8::from(code == UNIT);
        put!(out, "\t.byte {code}, {}, {has_children}\t# {tag}", tag.0);
        for (attribute, form) in extent.into_iter().chain(more) {
            put!(out, "\t.byte {}, {}\t# {attribute}", attribute.0, form.0);
        }
        put!(out, "\t.byte 0, 0");
    }
    put!(out, "\t.byte 0");
}

fn write_entry(out: &mut String, code: u8, name: &str, start: &str, last: FuncId) {
    put!(out, "\t.byte {code}\n\t.asciz {}\n\t.quad {start}, {}", quoted(name.as_bytes()), end_label(last));
}
