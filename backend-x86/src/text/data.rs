//! Writes the read-only data.

use std::fmt::Write;

use pjuliac_ir::Program;

use super::names::{label_name, quoted, symbol_name};
use super::put;
use crate::constants::{Constant, Contents};

const BYTES_PER_LINE: usize = 64;
const WORDS_PER_LINE: usize = 4;

pub fn write(out: &mut String, program: &Program, constants: &[Constant]) {
    put!(out, "\n\t.section .rodata");
    for constant in constants {
        if constant.alignment > 1 {
            put!(out, "\t.balign {}", constant.alignment);
        }
        put!(out, "{}:", symbol_name(program, constant.symbol));
        match constant.contents {
            Contents::Text(text) => {
                text.as_bytes().chunks(BYTES_PER_LINE).for_each(|part| put!(out, "\t.ascii {}", quoted(part)))
            }
            Contents::Words(ref words) => {
                for words in words.chunks(WORDS_PER_LINE) {
                    let words: Vec<String> = words.iter().map(|word| format!("{word:#x}")).collect();
                    put!(out, "\t.quad {}", words.join(", "));
                }
            }
            Contents::Targets(routine, index) => {
                routine.jump_tables[index]
                    .iter()
                    .for_each(|&label| put!(out, "\t.quad {}", label_name(routine.id, label)));
            }
        }
    }
}
