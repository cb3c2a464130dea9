//! Emission: expands allocated machine instructions into the lines of a [`Routine`].

mod indices;
mod line;
mod moves;
mod slow_paths;
mod switch;

use iced_x86::Code::{self, *};
use pjuliac_ir::{Cond, FuncId, Site};
use smallvec::SmallVec;

pub use self::line::{CallSite, Label, Line, Purpose, Reference, Routine};
use self::slow_paths::SlowPath;
use crate::Cpu;
use crate::convention::HAS_RETURNED;
use crate::layout::Layout;
use crate::machine::{Address, Base, Block, Function, Held, Inst, Op, Operand, Reg, Symbol, Width};

pub fn emit(id: FuncId, name: &str, func: &Function, layout: &Layout, cpu: Cpu) -> Routine {
    let routine = Routine {
        id,
        name: name.to_owned(),
        lines: Vec::with_capacity(func.blocks.values().map(|block| block.insts.len() + 2).sum()),
        label_count: func.blocks.len() as u32,
        sites: Vec::new(),
        jump_tables: Vec::new(),
        record: None,
    };
    let mut emitter = Emitter {
        routine,
        cpu,
        full_frame: func.frame_size,
        frame_size: 0,
        site: None,
        slow_paths: Vec::new(),
    };
    for (position, &id) in layout.order.iter().enumerate() {
        let block = &func.blocks[id];
        emitter.cpu = cpu.for_block(block.is_wide);
        emitter.routine.lines.extend(layout.alignments[id].map(Line::Align));
        emitter.push(Line::Label(label_of(id)));
        emitter.set_frame(if block.starts_with_frame { func.frame_size } else { 0 });
        let successors: SmallVec<[Label; 2]> = block.successors.iter().copied().map(label_of).collect();
        let next = layout.order.get(position + 1).copied().map(label_of);
        let mut rest = &block.insts[..];
        while let [inst, ..] = rest {
            let count = emitter.wrap_index_in_place(rest).unwrap_or_else(|| {
                emitter.instruction(inst, &successors, next);
                1
            });
            rest = &rest[count..];
        }
    }
    emitter.cpu = cpu.for_block(false);
    emitter.finish_slow_paths();
    emitter.routine
}

fn label_of(block: Block) -> Label {
    Label::from_u32(block.as_u32())
}

struct Emitter<'a> {
    routine: Routine,
    cpu: Cpu,
    /// The size of the frame where there is one.
    full_frame: u32,
    frame_size: u32,
    site: Option<Site>,
    slow_paths: Vec<SlowPath<'a>>,
}

/// The result and then the operands.
fn operands_of(inst: &Inst) -> SmallVec<[Operand; 4]> {
    let result = inst.result.map(|(reg, width)| Operand::Reg(reg, width));
    result.into_iter().chain(inst.operands.iter().map(|operand| operand.rigid())).collect()
}

impl<'a> Emitter<'a> {
    /// `next` is the block that control falls into.
    fn instruction(&mut self, inst: &'a Inst, successors: &[Label], next: Option<Label>) {
        if matches!(inst.op, Op::Jump) && next == Some(successors[0]) {
            return;
        }
        self.set_site(inst.site);
        let operands = operands_of(inst);
        match inst.op {
            Op::X86(_) | Op::Move(_) => self.simple(inst),
            Op::Unless(cond, code) => {
                let skip = self.new_label();
                self.jump_if(cond, skip);
                self.x86(code, &operands);
                self.push(Line::Label(skip));
            }

            Op::Divide { signed: true } => {
                self.x86(Cqo, &[]);
                self.x86(Idiv_rm64, &operands);
            }
            Op::Divide { signed: false } => {
                self.load_word(Reg::RDX, 0, false);
                self.x86(Div_rm64, &operands);
            }
            Op::Call(callee) if callee.catches => {
                self.call_at_site(callee.symbol, Purpose::Catch, inst, inst.held());
                // Unwinding skips this instruction, by its size.
                self.x86(Mov_r32_imm32, &[Operand::Reg(HAS_RETURNED, Width::Dword), Operand::Imm(1)]);
            }
            Op::Call(callee) if callee.needs_site => {
                self.call_at_site(callee.symbol, Purpose::Call, inst, inst.held())
            }
            Op::Call(callee) => self.call(callee.symbol),
            Op::Allocate { .. } | Op::Barrier { .. } | Op::FailIf(..) | Op::WrapIndex(_) => {
                self.fast_path(inst)
            }
            Op::Enter => self.resize_frame(Sub_rm64_imm32, self.full_frame),
            Op::Leave => self.resize_frame(Add_rm64_imm32, 0),
            Op::Jump => self.jump(successors[0], next),
            Op::Branch(cond) => {
                // With neither target next, the one above is a loop and so the likelier.
                let is_negated = next == Some(successors[0])
                    || (next != Some(successors[1]) && successors[1] < successors[0]);
                self.jump_if(
                    if is_negated { cond.negated() } else { cond },
                    successors[usize::from(is_negated)],
                );
                self.jump(successors[usize::from(!is_negated)], next);
            }
            Op::Switch(ref keys) => self.switch(&operands, keys, successors, next),
            Op::Return => self.x86(Retnq, &[]),
            Op::Fail(failure) => self.fail(failure, inst, inst.held()),
            Op::Unreachable => self.x86(Ud2, &[]),
            Op::Constrain | Op::Flush => unreachable!("allocation removes these"),
        }
    }

    /// Emits a real instruction or a move.
    fn simple(&mut self, inst: &Inst) {
        self.set_site(inst.site);
        match inst.op {
            Op::X86(code) => self.shortest(code, &operands_of(inst)),
            Op::Move(step) => self.copy(step, inst.keeps_flags),
            _ => unreachable!("{inst:?} is not simple"),
        }
    }

    /// Emits an instruction, or a shorter one that the choice of registers makes possible.
    fn shortest(&mut self, code: Code, operands: &[Operand]) {
        match (code, operands) {
            (Cmp_rm64_imm32, &[reg @ Operand::Reg(..), Operand::Imm(0)]) => {
                self.x86(Test_rm64_r64, &[reg, reg])
            }
            (Lea_r64_m, &[Operand::Reg(result, _), Operand::Mem(address)])
                if let Some(term) = added_to(result, address) =>
            {
                let (code, term) = match term {
                    Operand::Imm(negative @ -127..0) => (Sub_rm64_imm32, Operand::Imm(-negative)),
                    Operand::Imm(_) => (Add_rm64_imm32, term),
                    _ => (Add_r64_rm64, term),
                };
                self.x86(code, &[Operand::word(result), term]);
            }
            // Writing 32 bits clears the rest.
            (And_rm64_imm32, &[Operand::Reg(reg, _), mask @ Operand::Imm(0..)]) => {
                self.x86(And_rm32_imm32, &[Operand::Reg(reg, Width::Dword), mask]);
            }
            (Test_rm64_imm32, &[Operand::Reg(reg, _), mask @ Operand::Imm(0..0x80)]) => {
                self.x86(Test_rm8_imm8, &[Operand::Reg(reg, Width::Byte), mask]);
            }
            _ => self.x86(code, operands),
        }
    }

    fn push(&mut self, line: Line) {
        self.routine.lines.push(line);
    }

    fn x86(&mut self, code: Code, operands: &[Operand]) {
        self.push(line::instruction(code, operands));
    }

    /// Compares a register with any operand.
    fn compare(&mut self, reg: Operand, other: Operand) {
        self.shortest(if let Operand::Imm(_) = other { Cmp_rm64_imm32 } else { Cmp_r64_rm64 }, &[reg, other]);
    }

    fn new_label(&mut self) -> Label {
        self.routine.label_count += 1;
        Label::from_u32(self.routine.label_count - 1)
    }

    fn jump(&mut self, target: Label, next: Option<Label>) {
        if next != Some(target) {
            self.push(Line::Jump(None, target));
        }
    }

    fn jump_if(&mut self, cond: Cond, target: Label) {
        self.push(Line::Jump(Some(cond), target));
    }

    fn call(&mut self, symbol: Symbol) {
        self.push(line::transfer(Call_rel32_64, symbol));
    }

    fn call_at_site(&mut self, symbol: Symbol, purpose: Purpose, inst: &Inst, held: &[Held]) {
        self.call(symbol);
        self.push(Line::ReturnAddress);
        self.routine.sites.push(CallSite {
            purpose,
            frame_size: self.frame_size,
            source: inst.site,
            held: held.to_vec(),
        });
    }

    fn resize_frame(&mut self, code: Code, size: u32) {
        self.x86(code, &[Operand::word(Reg::RSP), Operand::Imm(self.full_frame as i32)]);
        self.set_frame(size);
    }

    fn set_frame(&mut self, size: u32) {
        if std::mem::replace(&mut self.frame_size, size) != size {
            self.push(Line::Frame(size));
        }
    }

    fn set_site(&mut self, site: Option<Site>) {
        if let Some(site) = site.filter(|&site| self.site != Some(site)) {
            self.site = Some(site);
            self.push(Line::Source(site));
        }
    }
}

/// The term that `address` adds to `reg`, if it is such a sum.
fn added_to(reg: Reg, address: Address) -> Option<Operand> {
    match address {
        Address { base: Base::Reg(base), index: None, offset, .. } if base == reg => {
            Some(Operand::Imm(offset))
        }
        Address { base: Base::Reg(base), index: Some(index), scale: 1, offset: 0 }
            if base == reg || index == reg =>
        {
            Some(Operand::word(if base == reg { index } else { base }))
        }
        _ => None,
    }
}
