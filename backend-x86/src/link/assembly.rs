//! The end of an assembly file: `main`, the program's tables and variables, and the runtime.

use std::fmt::{Result, Write};

use pjuliac_runtime::abi::{Symbol, Value};
use pjuliac_runtime::image::{Field, IMAGE, PieceId, Section};

use super::Description;
use super::place::{ALIGNMENT, Places};

const WORDS_PER_LINE: usize = 16;

/// Completes a file whose code is in `.text`, starts at `.Lcode`, and has the label `.Lsite0`,
/// `.Lsite1` and so on after the call of each site. The code names only the `used` symbols.
pub fn write_assembly(out: &mut String, description: &Description, entry_label: &str, used: &[Symbol]) {
    write_program(out, description, entry_label)
        .and_then(|()| write_runtime(out, used))
        .expect("a string takes any text");
}

fn write_program(out: &mut String, description: &Description, entry_label: &str) -> Result {
    let places = Places {
        code: ".Lcode".into(),
        code_end: "main".into(),
        entry: entry_label.into(),
        tables: "pjl_tables".into(),
        return_addresses: "pjl_return_addresses".into(),
        globals: "pjl_globals".into(),
    };
    let record = places.into_program(description, |number| number.to_string()).into_words().join(", ");
    let globals_size = description.global_count as usize * size_of::<Value>();
    let start = IMAGE.name(IMAGE.start).expect("a function has a name");
    let scratch_size = description.scratch_size;
    write!(
        out,
        "
# The program starts here, and hands its description to the runtime.
\t.att_syntax
\t.text
\t.globl main
\t.type main, @function
main:
\tleaq pjl_program(%rip), %rcx
\tjmp {start}
\t.size main, . - main

\t.section .note.GNU-stack, \"\", @progbits
\t.bss
\t.balign {ALIGNMENT}
pjl_globals:
\t.fill {globals_size}
\t.balign {ALIGNMENT}
pjl_scratch:
\t.fill {scratch_size}

\t.section .rodata
\t.balign 8
pjl_program:
\t.quad {record}
# Struct types, source positions, failures, and the roots at each call.
pjl_tables:
"
    )?;
    write_list(out, ".long", &description.tables.encode(), |out, word| write!(out, "{word}"))?;
    out.push_str("pjl_return_addresses:\n");
    let sites: Vec<_> = (0..description.tables.sites.len()).collect();
    write_list(out, ".long", &sites, |out, site| write!(out, ".Lsite{site}-.Lcode"))
}

fn write_list<T>(
    out: &mut String,
    directive: &str,
    items: &[T],
    write: impl Fn(&mut String, &T) -> Result,
) -> Result {
    for line in items.chunks(WORDS_PER_LINE) {
        out.extend(["\t", directive]);
        for (index, item) in line.iter().enumerate() {
            out.push(if index == 0 { ' ' } else { ',' });
            write(out, item)?;
        }
        out.push('\n');
    }
    Ok(())
}

fn write_runtime(out: &mut String, used: &[Symbol]) -> Result {
    out.push_str("\n# The runtime, compiled from Rust.\n");
    let needed = IMAGE.needed_for(used.iter().copied());
    for section in Section::ALL {
        out.push_str(match section {
            Section::Constants => "\t.section .rodata\n",
            Section::Code => "\t.text\n",
            Section::Variables => "\t.data\n",
            Section::Zeros => "\t.bss\n",
        });
        needed
            .iter()
            .filter(|&&id| IMAGE.pieces[id].section == section)
            .try_for_each(|&id| write_piece(out, id))?;
    }
    Ok(())
}

fn write_piece(out: &mut String, id: PieceId) -> Result {
    let (piece, bytes) = (&IMAGE.pieces[id], IMAGE.bytes(id));
    writeln!(out, "\t.balign {}", piece.alignment)?;
    if let Some(name) = IMAGE.name(id) {
        let kind = if piece.section == Section::Code { "function" } else { "object" };
        writeln!(out, "\t.type {name}, @{kind}\n\t.size {name}, {}\n{name}:", piece.size)?;
    }
    writeln!(out, ".Lrt{id}:")?;
    let mut written = 0;
    for relocation in IMAGE.relocations(id) {
        write_bytes(out, &bytes[written..relocation.offset as usize]);
        written = relocation.offset as usize + relocation.field.size();
        let (target, addend) = (relocation.target, relocation.addend);
        match relocation.field {
            Field::Relative32 => writeln!(out, "\t.long .Lrt{target}{addend:+}-."),
            // A plain `.long` would be unsigned, but an addend can take an address below zero.
            Field::Absolute32 => writeln!(out, "\t.reloc ., R_X86_64_32S, .Lrt{target}{addend:+}\n\t.long 0"),
            Field::Absolute64 => writeln!(out, "\t.quad .Lrt{target}{addend:+}"),
        }?;
    }
    write_bytes(out, &bytes[written..]);
    if piece.section == Section::Zeros { writeln!(out, "\t.fill {}", piece.size) } else { Ok(()) }
}

/// Writes bytes in hexadecimal, each number as wide as what is left allows.
fn write_bytes(out: &mut String, mut bytes: &[u8]) {
    for (directive, width) in [(".quad", 8), (".long", 4), (".byte", 1)] {
        let words: Vec<_> = bytes.chunks_exact(width).collect();
        bytes = &bytes[words.len() * width..];
        let _ = write_list(out, directive, &words, |out, word| {
            let digits = word.iter().rev().flat_map(|byte| [byte >> 4, byte & 15]);
            out.push_str("0x");
            out.extend(digits.map(|digit| char::from(b"0123456789abcdef"[usize::from(digit)])));
            Ok(())
        });
    }
}
