//! One machine instruction: a real one, or a short fixed sequence that the allocator sees as one.

use iced_x86::Code;
use pjuliac_ir::{Cond, FailureId, FuncId, Site};
use smallvec::SmallVec;

use super::{Class, Held, Loc, Operand, Reg, RegSet, Symbol, Width};

#[derive(Clone, Debug)]
pub enum Op {
    /// The instruction of this code, on the result (if any) and then the operands.
    X86(Code),
    /// The same, but skipped if the condition holds.
    Unless(Cond, Code),
    /// No code: only the constraints on its registers matter. With a tied operand it is a copy.
    Constrain,
    /// No code: tells the allocator to empty every register into its slot.
    Flush,
    Move(Move),
    /// `[divisor]`: divides `rax`, leaving the quotient there and the remainder in `rdx`.
    Divide {
        signed: bool,
    },
    Call(Callee),
    /// Advances the bump pointer, collecting out of line if there is no room.
    Allocate {
        bytes: u32,
    },
    /// `[value, slot]`, into a temporary: tells the collector if the value stored is young.
    Barrier {
        tagged: bool,
    },
    /// Fails, out of line, if the condition holds.
    FailIf(Cond, Failing),
    /// `[index, length]`: the operation of that name in the IR.
    WrapIndex(FailureId),
    /// Sets up the stack frame.
    Enter,
    /// Gives it up.
    Leave,

    Jump,
    /// To the first successor if the condition holds, else to the second.
    Branch(Cond),
    /// `[word]`, with a temporary: to the successor whose key it equals, else to the last.
    Switch(Box<[i64]>),
    Return,
    Fail(Failing),
    Unreachable,
}

#[derive(Clone, Copy, Debug)]
pub struct Callee {
    pub symbol: Symbol,
    /// Whether the runtime may have to walk the stack during the call.
    pub needs_site: bool,
    pub may_collect: bool,
    /// Whether unwinding stops at the call.
    pub catches: bool,
}

/// What a failure does with the operands that its instruction holds.
#[derive(Clone, Copy, Debug)]
pub enum Failing {
    Report(FailureId),
    /// Calls this function, with each operand a [`Held::Argument`].
    Handle(FuncId),
}

/// A copy that the allocator asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub to: Loc,
    pub from: Loc,
    pub class: Class,
}

/// How the result's register may relate to those of the operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sharing {
    /// It may be that of any operand that is not needed afterwards.
    Free,
    /// It is that of none, since it is written before they are all read.
    Apart,
    /// The result overwrites the first operand. Allocation removes that operand.
    Tied,
    /// The same, and the two operands may change places.
    Commutative,
    /// Tied to the first operand, and apart from the others.
    TiedApart,
}

impl Sharing {
    pub fn is_tied(self) -> bool {
        !matches!(self, Sharing::Free | Sharing::Apart)
    }
}

/// What few instructions need.
#[derive(Clone, Debug, Default)]
pub struct Extra {
    /// Values, each with the physical register that must hold it beforehand.
    pub inputs: SmallVec<[(Reg, Reg); 2]>,
    /// Values, each with the physical register where it appears.
    pub outputs: SmallVec<[(Reg, Reg); 2]>,
    pub clobbers: RegSet,
    /// What the site table describes: a failure's operands, or the roots that allocation finds.
    pub held: Vec<Held>,
}

#[derive(Clone, Debug)]
pub struct Inst {
    pub op: Op,
    pub result: Option<(Reg, Width)>,
    pub operands: SmallVec<[Operand; 2]>,
    pub sharing: Sharing,
    /// Whether the flags must survive until this instruction, or past it.
    pub keeps_flags: bool,
    /// After allocation, the registers whose values it is the last to need.
    pub frees: RegSet,
    pub extra: Option<Box<Extra>>,
    pub site: Option<Site>,
}

impl Inst {
    pub fn new(op: Op, operands: &[Operand]) -> Inst {
        let keeps_flags = matches!(op, Op::Unless(..) | Op::FailIf(..) | Op::Branch(_));
        let operands = SmallVec::from_slice(operands);
        Inst {
            op,
            result: None,
            operands,
            sharing: Sharing::Free,
            keeps_flags,
            frees: RegSet::EMPTY,
            extra: None,
            site: None,
        }
    }

    pub fn x86(code: Code, operands: &[Operand]) -> Inst {
        Inst::new(Op::X86(code), operands)
    }

    pub fn giving(self, result: Reg, width: Width, sharing: Sharing) -> Inst {
        Inst { result: Some((result, width)), sharing, ..self }
    }

    pub fn reading_flags(self) -> Inst {
        Inst { keeps_flags: true, ..self }
    }

    pub fn with(self, extra: Extra) -> Inst {
        Inst { extra: Some(Box::new(extra)), ..self }
    }

    pub fn as_move(&self) -> Option<&Move> {
        if let Op::Move(step) = &self.op { Some(step) } else { None }
    }

    pub fn clobbers(&self) -> RegSet {
        self.extra.as_ref().map_or(RegSet::EMPTY, |extra| extra.clobbers)
    }

    pub fn inputs(&self) -> &[(Reg, Reg)] {
        self.extra.as_ref().map_or(&[], |extra| &extra.inputs)
    }

    pub fn outputs(&self) -> &[(Reg, Reg)] {
        self.extra.as_ref().map_or(&[], |extra| &extra.outputs)
    }

    pub fn held(&self) -> &[Held] {
        self.extra.as_ref().map_or(&[], |extra| &extra.held)
    }

    /// The registers that the instruction defines.
    pub fn definitions(&self) -> impl Iterator<Item = Reg> {
        self.result.map(|(reg, _)| reg).into_iter().chain(self.outputs().iter().map(|&(value, _)| value))
    }

    pub fn may_collect(&self) -> bool {
        matches!(self.op, Op::Allocate { .. } | Op::Call(Callee { may_collect: true, .. }))
    }

    pub fn allocates_in_runtime(&self) -> bool {
        matches!(self.op, Op::Call(Callee { symbol: Symbol::Runtime(_), may_collect: true, .. }))
    }

    /// Calls `visit` on each register that the instruction reads, physical ones included.
    pub fn for_each_read(&self, mut visit: impl FnMut(Reg)) {
        self.operands.iter().flat_map(|operand| operand.regs()).for_each(&mut visit);
        self.inputs().iter().for_each(|&(value, _)| visit(value));
        self.for_each_observed(visit);
    }

    /// Calls `visit` on each register that only the site table mentions.
    pub fn for_each_observed(&self, mut visit: impl FnMut(Reg)) {
        for mut held in self.held().iter().copied() {
            for loc in held.locs_mut() {
                if let Loc::Reg(reg) = *loc {
                    visit(reg);
                }
            }
        }
    }
}

impl From<Move> for Inst {
    fn from(step: Move) -> Inst {
        Inst::new(Op::Move(step), &[])
    }
}
