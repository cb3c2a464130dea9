//! Machine instructions before register allocation, for people to read.
//!
//! Each line has the result first, then the operands in Intel's order. `%1`, `%2`... are virtual
//! registers, numbered in reading order, and `$3` is one that stands for a constant.

use pjuliac_ir::{Program, Site};
use rustc_hash::FxHashMap;

use super::{Address, Base, Failing, Function, Inst, Op, Operand, Reg, Symbol};
use crate::opcodes;
use crate::text::symbol_name;

const GENERAL: [&str; 8] = ["rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi"];

pub fn lines(program: &Program, func: &Function) -> Vec<(String, Option<Site>)> {
    let mut printer = Printer { program, func, numbers: FxHashMap::default() };
    let mut lines = Vec::new();
    for (id, block) in &func.blocks {
        let cold = if block.cold { " cold" } else { "" };
        lines.push((format!("  {id}{}:{cold}", printer.in_brackets(&block.params)), None));
        for (place, inst) in block.insts.iter().enumerate() {
            let mut text = printer.inst(inst);
            if place + 1 == block.insts.len() && !block.successors.is_empty() {
                let successors: Vec<String> = block.successors.iter().map(ToString::to_string).collect();
                text += &format!(" {}{}", successors.join(", "), printer.in_brackets(&block.arguments));
            }
            lines.push((format!("    {text}"), inst.site));
        }
    }
    lines
}

struct Printer<'a> {
    program: &'a Program,
    func: &'a Function,
    numbers: FxHashMap<Reg, usize>,
}

impl Printer<'_> {
    fn reg(&mut self, reg: Reg) -> String {
        let next = self.numbers.len();
        match self.func.constant(reg) {
            Some(bits) if i32::try_from(bits as i64).is_ok() => format!("${}", bits as i64),
            Some(bits) => format!("${bits:#x}"),
            None if reg.is_virtual() => format!("%{}", self.numbers.entry(reg).or_insert(next)),
            None if !reg.is_general() => format!("xmm{}", reg.number()),
            None => GENERAL
                .get(usize::from(reg.number()))
                .map_or_else(|| format!("r{}", reg.number()), |&name| name.into()),
        }
    }

    fn in_brackets(&mut self, regs: &[Reg]) -> String {
        let names: Vec<String> = regs.iter().map(|&reg| self.reg(reg)).collect();
        if names.is_empty() { String::new() } else { format!("({})", names.join(", ")) }
    }

    fn address(&mut self, Address { base, index, scale, offset }: Address) -> String {
        let mut terms = match base {
            Base::None => Vec::new(),
            Base::Reg(reg) => vec![self.reg(reg)],
            Base::Slot(reg) => vec![format!("slot({})", self.reg(reg))],
            Base::Symbol(symbol) => vec![symbol_name(self.program, symbol)],
        };
        terms.extend(index.map(|index| format!("{}*{scale}", self.reg(index))));
        if offset != 0 {
            terms.push(offset.to_string());
        }
        format!("[{}]", terms.join(" + ").replace("+ -", "- "))
    }

    fn operand(&mut self, operand: Operand) -> String {
        match operand {
            Operand::Reg(reg, _) | Operand::Flexible(reg, _) => self.reg(reg),
            Operand::Mask => "k1".into(),
            Operand::Imm(number) => number.to_string(),
            Operand::Mem(address) => self.address(address),
        }
    }

    /// A value with the physical register that it must be in.
    fn pinned(&mut self, &(value, physical): &(Reg, Reg)) -> String {
        format!("{}@{}", self.reg(value), self.reg(physical))
    }

    fn failing(&self, failing: Failing) -> String {
        match failing {
            Failing::Report(id) => self.program.failures[id].name.into(),
            Failing::Handle(handler) => symbol_name(self.program, Symbol::Function(handler)),
        }
    }

    fn op(&self, op: &Op) -> String {
        let name = |code: iced_x86::Code| format!("{:?}", code.mnemonic()).to_lowercase();
        let jump = |&cond| name(opcodes::conditional(cond).jump);
        match op {
            Op::X86(code) => name(*code),
            Op::Unless(cond, code) => format!("unless {} {}", jump(cond), name(*code)),
            Op::Branch(cond) => jump(cond),
            Op::FailIf(cond, failing) => format!("{} fail {}", jump(cond), self.failing(*failing)),
            Op::Fail(failing) => format!("fail {}", self.failing(*failing)),
            Op::Call(callee) => format!("call {}", symbol_name(self.program, callee.symbol)),
            Op::Divide { signed } => if *signed { "idiv" } else { "div" }.into(),
            Op::Allocate { bytes } => format!("allocate {bytes}"),
            Op::Barrier { .. } => "barrier".into(),
            Op::WrapIndex(_) => "wrap_index".into(),
            Op::Switch(keys) => format!("switch {keys:?}"),
            Op::Constrain => "copy".into(),
            plain => format!("{plain:?}").to_lowercase(),
        }
    }

    fn inst(&mut self, inst: &Inst) -> String {
        let mut results: Vec<String> = inst.result.iter().map(|&(reg, _)| self.reg(reg)).collect();
        results.extend(inst.outputs().iter().map(|output| self.pinned(output)));
        let mut operands: Vec<String> = inst.operands.iter().map(|&operand| self.operand(operand)).collect();
        operands.extend(inst.inputs().iter().map(|input| self.pinned(input)));
        let assigned = if results.is_empty() { String::new() } else { results.join(", ") + " = " };
        format!("{assigned}{} {}", self.op(&inst.op), operands.join(", ")).trim_end().into()
    }
}
