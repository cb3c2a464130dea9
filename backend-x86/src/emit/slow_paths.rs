//! Instructions that are a quick test in line, and a rare path at the end of the function.
//!
//! The rare paths preserve every register, so the allocator need not know of them.

use iced_x86::Code::*;
use pjuliac_ir::Cond;
use pjuliac_runtime::abi::{self, state};

use super::{Emitter, Label, Line, Purpose, operands_of};
use crate::allocate::parallel;
use crate::convention::{BUMP_POINTER, Passed, Places, TRANSIT};
use crate::machine::{Address, Class, Failing, Held, Inst, Loc, Move, Op, Operand, Symbol, Width};
use crate::opcodes;

pub struct SlowPath<'a> {
    inst: &'a Inst,
    /// The instructions that the fast path has specialised, which the slow one runs as they were.
    original: &'a [Inst],
    start: Label,
    /// Where the fast path goes on.
    resume: Label,
    frame_size: u32,
}

fn shared(offset: usize) -> Operand {
    Address::of_state(offset).into()
}

impl<'a> Emitter<'a> {
    pub(super) fn fast_path(&mut self, inst: &'a Inst) {
        let operands = operands_of(inst);
        let is_slow = match inst.op {
            Op::Allocate { bytes } => {
                self.x86(Add_rm64_imm32, &[Operand::word(BUMP_POINTER), Operand::Imm(bytes as i32)]);
                self.compare(Operand::word(BUMP_POINTER), shared(state::LIMIT));
                Cond::Above
            }
            Op::Barrier { .. } => {
                self.x86(Sub_r64_rm64, &[operands[0], shared(state::NURSERY_START)]);
                self.compare(operands[0], shared(state::NURSERY_SIZE));
                Cond::Below
            }
            // Read as unsigned, a negative index is too large as well.
            Op::WrapIndex(_) => {
                self.compare(operands[0], operands[1]);
                Cond::AboveEq
            }
            Op::FailIf(cond, _) => cond,
            _ => unreachable!("{inst:?} has no slow path"),
        };
        let resume = self.branch_aside(is_slow, inst, &[]);
        self.push(Line::Label(resume));
    }

    /// Jumps to the slow path of `inst` if `is_slow` holds, and returns the label where it will resume.
    pub(super) fn branch_aside(&mut self, is_slow: Cond, inst: &'a Inst, original: &'a [Inst]) -> Label {
        let (start, resume) = (self.new_label(), self.new_label());
        self.jump_if(is_slow, start);
        self.slow_paths.push(SlowPath { inst, original, start, resume, frame_size: self.frame_size });
        resume
    }

    pub(super) fn finish_slow_paths(&mut self) {
        for SlowPath { inst, original, start, resume, frame_size } in std::mem::take(&mut self.slow_paths) {
            self.push(Line::Label(start));
            self.set_frame(frame_size);
            self.set_site(inst.site);
            let operands = operands_of(inst);
            match inst.op {
                Op::Allocate { bytes } => {
                    let collect = Symbol::Runtime(abi::Symbol::Collect);
                    self.call_at_site(collect, Purpose::Allocate { bytes }, inst, inst.held());
                    self.jump(resume, None);
                }
                Op::Barrier { tagged } => {
                    self.x86(Lea_r64_m, &operands);
                    self.x86(Mov_rm64_r64, &[shared(state::SLOT), operands[0]]);
                    self.call(Symbol::Runtime(if tagged {
                        abi::Symbol::RememberTagged
                    } else {
                        abi::Symbol::RememberPointer
                    }));
                    self.jump(resume, None);
                }
                Op::WrapIndex(failure) => self.slow_index(failure, inst, original, resume),
                Op::FailIf(_, failure) => self.fail(failure, inst, inst.held()),
                _ => unreachable!("{inst:?} has no slow path"),
            }
        }
    }

    pub(super) fn fail(&mut self, failing: Failing, inst: &Inst, operands: &[Held]) {
        match failing {
            Failing::Report(failure) => {
                self.call_at_site(Symbol::Runtime(abi::Symbol::Fail), Purpose::Fail(failure), inst, operands);
            }
            Failing::Handle(handler) => {
                self.pass_to_handler(operands);
                // The handler never returns, so nothing in this frame is a root.
                self.call_at_site(Symbol::Function(handler), Purpose::Call, inst, &[]);
            }
        }
    }

    fn pass_to_handler(&mut self, operands: &[Held]) {
        let mut places = Places::of_arguments();
        let mut moves = Vec::new();
        for &operand in operands {
            let Held::Argument(from, class) = operand else { unreachable!("a handler takes arguments") };
            match places.next(class) {
                Passed::In(reg) => moves.push(Move { to: Loc::Reg(reg), from, class }),
                Passed::At(address) => {
                    self.copy(Move { to: Loc::Reg(TRANSIT), from, class }, false);
                    let store = opcodes::store(Class::Float, self.cpu);
                    self.x86(store, &[address.into(), Operand::Reg(TRANSIT, Width::Xmm)]);
                }
            }
        }
        for step in parallel::sequence(moves) {
            self.simple(&step);
        }
    }
}
