//! The final form of the code. Both the assembly text and the bytes are made from it.

use cranelift_entity::entity_impl;
use iced_x86::{Code, Instruction, MemoryOperand, Register};
use pjuliac_ir::{Cond, FailureId, FuncId, Site};
use pjuliac_runtime::abi;

use crate::machine::{Address, Base, Held, Operand, Reg, Symbol, Width};
use crate::opcodes;

/// A place in one function's code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label(u32);
entity_impl!(Label);

pub enum Line {
    /// An instruction, with what its `rip`-relative operand or its target refers to.
    Instruction(Instruction, Option<Reference>),
    /// A jump within the function, whose size depends on how far it goes.
    Jump(Option<Cond>, Label),
    Label(Label),
    /// Padding up to a multiple of this many bytes.
    Align(u32),
    /// The end of a call that is the next of the function's [`CallSite`]s.
    ReturnAddress,
    /// From here on, the bytes from `rsp` up to the return address.
    Frame(u32),
    /// From here on, where the code comes from.
    Source(Site),
}

impl Line {
    /// Whether this calls a function of the program or of the runtime.
    pub fn is_call(&self) -> bool {
        let Line::Instruction(_, Some(reference)) = self else { return false };
        matches!(reference.symbol, Symbol::Function(_) | Symbol::Runtime(abi::Symbol::Function(_)))
    }
}

#[derive(Clone, Copy)]
pub struct Reference {
    pub symbol: Symbol,
    pub offset: i32,
}

/// A call that the runtime may find on the stack.
pub struct CallSite {
    pub purpose: Purpose,
    pub frame_size: u32,
    pub source: Option<Site>,
    pub held: Vec<Held>,
}

#[derive(Clone, Copy)]
pub enum Purpose {
    Call,
    Catch,
    Allocate { bytes: u32 },
    Fail(FailureId),
}

/// A compiled function.
pub struct Routine {
    pub id: FuncId,
    pub name: String,
    pub lines: Vec<Line>,
    pub label_count: u32,
    pub sites: Vec<CallSite>,
    pub jump_tables: Vec<Vec<Label>>,
    pub record: Option<crate::link::PlacedRecord>,
}

impl Routine {
    /// What every function's address is a multiple of.
    pub const ALIGNMENT: u32 = 32;
}

/// The instruction `code` on physical operands, in its shortest form.
pub fn instruction(code: Code, operands: &[Operand]) -> Line {
    let mut reference = None;
    let mut memory = |address: Address| {
        let base = match address.base {
            Base::Reg(base) => register(base, Width::Qword),
            Base::Symbol(symbol) => {
                reference = Some(Reference { symbol, offset: address.offset });
                return MemoryOperand::with_base(Register::RIP);
            }
            Base::None => Register::None,
            Base::Slot(_) => unreachable!("slots are assigned before emission"),
        };
        let index = address.index.map_or(Register::None, |index| register(index, Width::Qword));
        let size = if base == Register::None { 8 } else { u32::from(address.offset != 0) };
        MemoryOperand::with_base_index_scale_displ_size(
            base,
            index,
            address.scale.into(),
            address.offset.into(),
            size,
        )
    };
    let is_short = matches!(operands.last(), Some(&Operand::Imm(value)) if i8::try_from(value).is_ok());
    let code = if is_short { opcodes::with_short_immediate(code) } else { code };

    use Operand::{Imm, Mask, Mem, Reg as R};
    const K1: Register = Register::K1;
    let r = register;
    let built = match *operands {
        [] => Ok(Instruction::with(code)),
        [R(a, w)] => Instruction::with1(code, r(a, w)),
        [Mem(m)] => Instruction::with1(code, memory(m)),
        [R(a, w), R(b, x)] => Instruction::with2(code, r(a, w), r(b, x)),
        [R(a, w), Imm(n)] => Instruction::with2(code, r(a, w), n),
        [R(a, w), Mem(m)] => Instruction::with2(code, r(a, w), memory(m)),
        [Mem(m), R(a, w)] => Instruction::with2(code, memory(m), r(a, w)),
        [Mem(m), Imm(n)] => Instruction::with2(code, memory(m), n),
        [R(a, w), R(b, x), R(c, y)] => Instruction::with3(code, r(a, w), r(b, x), r(c, y)),
        [R(a, w), R(b, x), Imm(n)] => Instruction::with3(code, r(a, w), r(b, x), n),
        [R(a, w), R(b, x), Mem(m)] => Instruction::with3(code, r(a, w), r(b, x), memory(m)),
        [R(a, w), Mem(m), R(b, x)] => Instruction::with3(code, r(a, w), memory(m), r(b, x)),
        [R(a, w), Mem(m), Imm(n)] => Instruction::with3(code, r(a, w), memory(m), n),
        [R(a, w), R(b, x), R(c, y), R(d, z)] => Instruction::with4(code, r(a, w), r(b, x), r(c, y), r(d, z)),
        [R(a, w), R(b, x), R(c, y), Imm(n)] => Instruction::with4(code, r(a, w), r(b, x), r(c, y), n),
        [R(a, w), R(b, x), Mem(m), Imm(n)] => Instruction::with4(code, r(a, w), r(b, x), memory(m), n),
        [R(a, w), Mask] => Instruction::with2(code, r(a, w), K1),
        [Mask, R(a, w)] => Instruction::with2(code, K1, r(a, w)),
        [Mask, R(a, w), R(b, x), Imm(n)] => Instruction::with4(code, K1, r(a, w), r(b, x), n),
        [Mask, R(a, w), Mem(m), Imm(n)] => Instruction::with4(code, K1, r(a, w), memory(m), n),
        _ => unreachable!("{code:?} does not take {operands:?}"),
    };
    Line::Instruction(built.expect("the operands suit the opcode"), reference)
}

/// A call or a jump to a function.
pub fn transfer(code: Code, symbol: Symbol) -> Line {
    let instruction = Instruction::with_branch(code, 0).expect("the opcode is a branch");
    Line::Instruction(instruction, Some(Reference { symbol, offset: 0 }))
}

/// The one instruction with an immediate of 64 bits.
pub fn load_word(reg: Reg, bits: u64) -> Line {
    let instruction = Instruction::with2(Code::Mov_r64_imm64, register(reg, Width::Qword), bits);
    Line::Instruction(instruction.expect("every word fits"), None)
}

fn register(reg: Reg, width: Width) -> Register {
    let number = u32::from(reg.number());
    match width {
        // The library lists `ah`, `ch`, `dh` and `bh` after the first four.
        Width::Byte if number >= 4 => Register::SPL + (number - 4),
        Width::Byte => Register::AL + number,
        Width::Word => Register::AX + number,
        Width::Dword => Register::EAX + number,
        Width::Qword => Register::RAX + number,
        Width::Xmm => Register::XMM0 + number,
        Width::Ymm => Register::YMM0 + number,
        Width::Zmm => Register::ZMM0 + number,
    }
}
