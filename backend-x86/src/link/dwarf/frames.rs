//! Tells a debugger how to get from each frame to its caller's.
//!
//! The table is `.eh_frame`, which unlike `.debug_frame` every tool reads. Its size does not depend on
//! any address.

use gimli::write::{
    Address, CallFrameInstruction, CommonInformationEntry, EhFrame, EndianVec, Expression,
    FrameDescriptionEntry, FrameTable,
};
use gimli::{Encoding, LittleEndian, X86_64};
use pjuliac_runtime::abi::{Symbol, state};
use pjuliac_runtime::image::{IMAGE, Section};

use super::ENCODING;
use crate::link::FunctionInfo;
use crate::link::layout::Layout;

const RETURN_ADDRESS_SIZE: i32 = 8;

/// The contents of `.eh_frame`, and of `.eh_frame_hdr`, which comes just after it.
pub struct Frames {
    pub table: Vec<u8>,
    pub index: Vec<u8>,
}

impl Frames {
    /// For a table that is loaded at `address`.
    pub fn new(functions: &[FunctionInfo], layout: &Layout, address: u64) -> Frames {
        let mut section = EhFrame(EndianVec::new(LittleEndian));
        describe(functions, layout).write_eh_frame(&mut section).expect("the frames are well formed");
        let mut table = section.0.take();
        let end_mark = 0u32;
        table.extend(end_mark.to_le_bytes());
        Frames { index: index(&table, address as u32), table }
    }
}

/// Pairs the start of each function with its entry, in order, for a binary search.
fn index(table: &[u8], address: u32) -> Vec<u8> {
    const VERSION: u8 = 1;
    let word = |offset: usize| u32::from_le_bytes(*table[offset..].first_chunk().expect("entries are whole"));
    // An entry starts with its length, the way to the common entry (0 in that one), and its function.
    let mut entries = Vec::new();
    let mut offset = 0;
    while word(offset) != 0 {
        if word(offset + 4) != 0 {
            entries.push([word(offset + 8), address + offset as u32]);
        }
        offset += 4 + word(offset) as usize;
    }
    entries.sort_unstable();

    let own_address = address + table.len() as u32;
    let from_index = gimli::DW_EH_PE_datarel | gimli::DW_EH_PE_sdata4;
    let mut index = vec![VERSION, gimli::DW_EH_PE_udata4.0, gimli::DW_EH_PE_udata4.0, from_index.0];
    let offsets = entries.as_flattened().iter().map(|place| place.wrapping_sub(own_address));
    index.extend([address, entries.len() as u32].into_iter().chain(offsets).flat_map(u32::to_le_bytes));
    index
}

fn describe(functions: &[FunctionInfo], layout: &Layout) -> FrameTable {
    let mut common = CommonInformationEntry::new(Encoding { version: 1, ..ENCODING }, 1, -8, X86_64::RA);
    common.fde_address_encoding = gimli::DW_EH_PE_udata4;
    common.add_instruction(CallFrameInstruction::Cfa(X86_64::RSP, RETURN_ADDRESS_SIZE));
    common.add_instruction(CallFrameInstruction::Offset(X86_64::RA, -RETURN_ADDRESS_SIZE));
    let mut table = FrameTable::default();
    let common = table.add_cie(common);
    for entry in functions.iter().map(|function| generated(function, layout.code)).chain(runtime(layout)) {
        table.add_fde(common, entry);
    }
    table
}

fn generated(function: &FunctionInfo, code: u64) -> FrameDescriptionEntry {
    let start = Address::Constant(code + u64::from(function.start));
    let mut entry = FrameDescriptionEntry::new(start, function.end - function.start);
    for &(offset, size) in function.frame_sizes.iter().filter(|&&(offset, _)| offset < function.end) {
        entry.add_instruction(
            offset - function.start,
            CallFrameInstruction::CfaOffset(size as i32 + RETURN_ADDRESS_SIZE),
        );
    }
    entry
}

/// The runtime has a stack of its own, so each of its functions appears as called straight from
/// generated code. The thunks, which stand between the two stacks, are left to the debugger.
fn runtime(layout: &Layout) -> impl Iterator<Item = FrameDescriptionEntry> {
    let state = layout.pieces.iter().find(|&&(id, _)| id == IMAGE.piece_of(Symbol::State));
    let saved_stack = state.expect("every program has the state").1 as u32 + state::PROGRAM_STACK as u32;
    // Valgrind aborts on `DW_OP_addr`, so the address is a plain number.
    let mut operations = vec![gimli::DW_OP_const4s.0];
    operations.extend(saved_stack.to_le_bytes());
    operations.extend([gimli::DW_OP_deref.0, gimli::DW_OP_plus_uconst.0, RETURN_ADDRESS_SIZE as u8]);
    let caller = Expression::raw(operations);
    let is_rust = |id: usize| IMAGE.pieces[id].section == Section::Code && IMAGE.symbol_at(id).is_none();
    layout.pieces.iter().filter(move |&&(id, _)| is_rust(id)).map(move |&(id, address)| {
        let mut entry = FrameDescriptionEntry::new(Address::Constant(address), IMAGE.pieces[id].size as u32);
        if id == IMAGE.enter {
            entry.add_instruction(0, CallFrameInstruction::Undefined(X86_64::RA));
        } else {
            entry.add_instruction(0, CallFrameInstruction::CfaExpression(caller.clone()));
        }
        entry
    })
}
