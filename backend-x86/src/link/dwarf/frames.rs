//! Tells a debugger how to get from each frame to its caller's.

use gimli::write::{
    Address, CallFrameInstruction, CommonInformationEntry, Expression, FrameDescriptionEntry, FrameTable,
};
use gimli::{Encoding, X86_64};
use pjuliac_runtime::abi::{Symbol, state};
use pjuliac_runtime::image::{IMAGE, Section};

use super::ENCODING;
use crate::link::FunctionInfo;
use crate::link::layout::Layout;

const RETURN_ADDRESS_SIZE: i32 = 8;

pub fn describe(functions: &[FunctionInfo], layout: &Layout) -> FrameTable {
    let mut common = CommonInformationEntry::new(Encoding { version: 1, ..ENCODING }, 1, -8, X86_64::RA);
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
    let mut caller = Expression::new();
    caller.op_addr(Address::Constant(
        state.expect("every program has the state").1 + state::PROGRAM_STACK as u64,
    ));
    caller.op_deref();
    caller.op_plus_uconst(RETURN_ADDRESS_SIZE as u64);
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
