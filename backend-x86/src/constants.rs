//! The read-only data that the code refers to.

use pjuliac_ir::{Data, Program};
use rustc_hash::FxHashSet;

use crate::Module;
use crate::emit::{Line, Routine};
use crate::machine::Symbol;

pub enum Contents<'a> {
    Text(&'a str),
    Words(Vec<u64>),
    /// The addresses of the labels in one of a function's jump tables.
    Targets(&'a Routine, usize),
}

pub struct Constant<'a> {
    pub symbol: Symbol,
    pub alignment: usize,
    pub contents: Contents<'a>,
}

/// Each constant once, in the order of their first uses.
pub fn collect<'a>(module: &'a Module) -> Vec<Constant<'a>> {
    let mut seen = FxHashSet::default();
    let mut constants = Vec::new();
    for routine in &module.routines {
        for line in &routine.lines {
            if let Line::Instruction(_, Some(reference)) = line
                && seen.insert(reference.symbol)
            {
                constants.extend(constant(module.program, routine, reference.symbol));
            }
        }
    }
    constants
}

fn constant<'a>(program: &'a Program, routine: &'a Routine, symbol: Symbol) -> Option<Constant<'a>> {
    let (alignment, contents) = match symbol {
        Symbol::Word(bits) => (8, Contents::Words(vec![bits])),
        Symbol::Splat(bits, copies) => (8 * usize::from(copies), Contents::Words(vec![bits; copies.into()])),
        Symbol::Table(_, index) => (8, Contents::Targets(routine, index as usize)),
        Symbol::Data(id) => match &program.data[id] {
            Data::Text(text) => (1, Contents::Text(text)),
            array => (8, Contents::Words(array.words())),
        },
        Symbol::Function(_) | Symbol::Runtime(_) | Symbol::Globals | Symbol::Scratch => return None,
    };
    Some(Constant { symbol, alignment, contents })
}
