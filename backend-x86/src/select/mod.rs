//! Instruction selection: from the IR to machine instructions on virtual registers.
//!
//! A first sweep gives every value its registers. The second goes backwards, so that an instruction
//! is reached after all its uses. A use may absorb what it uses (as an immediate, an address, a
//! memory operand or the flags), and an instruction whose registers nobody asked for is dropped.

mod avx512;
mod bits;
mod calls;
mod conditions;
mod extremes;
mod floats;
mod guess;
mod integers;
mod memory;
mod narrow_lanes;
mod objects;
mod order;
mod singles;
mod tags;
mod values;
mod vectors;

use cranelift_entity::{EntitySet, SecondaryMap};
use pjuliac_ir::{self as ir, BinaryOp, Cfg, FuncId, Loop, Loops, Program, Site, Terminator, Ty, Value};
use rustc_hash::FxHashMap;

use self::order::Origin;
use self::values::{Facts, Parts};
use crate::convention::Summary;
use crate::machine::{Address, Block, Class, Function, Inst, Op, Operand, Reg, Sharing, Symbol, Width};
use crate::{Cpu, Options};

/// A function's machine instructions, and the bytes of the scratch area that it uses.
pub fn select(
    program: &Program,
    func: &ir::Function,
    summaries: &SecondaryMap<FuncId, Summary>,
    options: &Options,
) -> (Function, u32) {
    let cfg = Cfg::new(func);
    let loops = Loops::new(&cfg);
    let mut machine = Function::new();
    let origins = order::build_blocks(func, &loops, &cfg, &mut machine);
    let mut selector = Selector {
        program,
        func,
        summaries,
        options,
        cpu: options.cpu,
        machine,
        facts: SecondaryMap::with_capacity(func.values.len()),
        results: FxHashMap::default(),
        constants: FxHashMap::default(),
        wanted: EntitySet::new(),
        with_wide_vectors: EntitySet::new(),
        scratch_size: 0,
        statement: Vec::new(),
        reversed: Vec::new(),
        objects: None,
        epoch: 0,
        current_loop: None,
        site: None,
    };
    for (id, &origin) in selector.machine.blocks.keys().zip(&origins) {
        if let Origin::Block(block) = origin
            && func[block].insts.iter().any(|&inst| values::class_of(func[inst].ty).is_wide())
        {
            selector.with_wide_vectors.insert(id);
        }
    }
    let exit_epochs = selector.survey(&cfg, &loops);
    for (id, &origin) in selector.machine.blocks.keys().zip(&origins).rev() {
        selector.cpu = options.cpu.for_block(selector.machine.blocks[id].is_wide);
        match origin {
            Origin::Block(block) => {
                (selector.epoch, selector.current_loop) = (exit_epochs[block], loops.innermost(block));
                selector.block(id, block);
            }
            Origin::Edge(block, index) => {
                selector.site = func[block].site;
                selector.jump(id, &func[block].terminator.edges()[index]);
                selector.prepend_statement();
            }
        }
        selector.machine.blocks[id].insts = selector.reversed.drain(..).rev().collect();
    }
    (selector.machine, selector.scratch_size)
}

struct Selector<'a> {
    program: &'a Program,
    func: &'a ir::Function,
    summaries: &'a SecondaryMap<FuncId, Summary>,
    options: &'a Options,
    /// The instructions that the block at hand may use.
    cpu: Cpu,
    machine: Function,
    facts: SecondaryMap<Value, Facts>,
    /// The registers of each call that has several results.
    results: FxHashMap<Value, Vec<Parts>>,
    constants: FxHashMap<(u64, Class), Reg>,
    /// The registers that the instructions selected so far read.
    wanted: EntitySet<Reg>,
    /// The blocks that make a vector of 256 bits or more.
    with_wide_vectors: EntitySet<Block>,
    scratch_size: u32,
    /// The code for the IR instruction at hand, in order.
    statement: Vec<Inst>,
    /// The code for the rest of the block, last first.
    reversed: Vec<Inst>,
    objects: Option<objects::Group>,
    /// The [`Facts::epoch`], the loop and the site of the IR instruction at hand.
    epoch: u32,
    current_loop: Option<Loop>,
    site: Option<Site>,
}

impl Selector<'_> {
    fn block(&mut self, id: Block, block: ir::Block) {
        let data = &self.func[block];
        self.site = data.site;
        let mut insts = &data.insts[..];
        if let Some((&last, rest)) = insts.split_last()
            && let ir::Op::Fail(failure) = self.func[last].op
        {
            self.site = self.func[last].site;
            self.fail(None, failure, &self.func[last].args);
            insts = rest;
        } else {
            self.terminator(id, &data.terminator);
        }
        self.prepend_statement();

        while let Some(&value) = insts.split_off_last() {
            let inst = &self.func[value];
            if inst.op.has_effect() || self.is_wanted(value) {
                (self.epoch, self.site) = (self.facts[value].epoch, inst.site);
                if self.allocate_in_line(value) {
                    continue;
                }
                if inst.op.may_collect() {
                    self.close_objects();
                }
                match insts.last() {
                    Some(&previous) if self.store_both_lanes([previous, value]) => {
                        insts = &insts[..insts.len() - 1]
                    }
                    _ => self.instruction(value),
                }
                self.end_statement();
            }
        }
        self.close_objects();

        let params = self.words(&data.params);
        if id == Function::ENTRY {
            self.site = data.insts.iter().find_map(|&value| self.func[value].site).or(data.site);
            self.receive(params);
            self.end_statement();
        } else {
            self.machine.blocks[id].params = params;
        }
    }

    fn instruction(&mut self, value: Value) {
        use ir::Op::*;
        let inst = &self.func[value];
        let is_vector = |&value: &Value| matches!(self.func[value].ty, Ty::Vector(..));
        match (inst.op, &inst.args[..]) {
            (LoadField(_) | LoadElement | LoadBytes | LoadGlobal { .. } | ArrayLength, _) => self.load(value),
            (StoreField { .. } | StoreElement { .. } | StoreGlobal(_), _) => self.store(value),
            (ConstArray(data) | TextAddress(data), _) => {
                self.lea(self.reg(value), Address::of(Symbol::Data(data)))
            }
            (Unary(op), &[x]) => self.unary(value, op, x),
            (Binary(op), &[x, y]) if op.is_float() => self.float_binary(value, op, x, y),
            (ExtractLane(lane), &[vector]) => self.extract_lane(value, vector, lane),
            (LaneBits, &[mask]) => self.lane_bits_of(self.reg(value), mask),
            _ if is_vector(&value) => self.vector(value),
            (Binary(BinaryOp::And | BinaryOp::Or), _) if inst.ty == Ty::BOOL => self.boolean(value),
            (Binary(op), &[x, y]) => self.integer_binary(self.reg(value), op, x, y),
            (
                Compare(_) | FloatCompare(_) | SingleCompare(_) | Is(_) | HasWideVectors | HasWidestVectors,
                _,
            ) => self.boolean(value),
            (Select, &[condition, x, y]) => self.choose(value, condition, x, y),
            (TagOf | Widen | Narrow { .. } | Pack(_) | Unpack, &[x]) => self.convert(value, x),
            (Check(failure), [condition, operands @ ..]) => self.check(failure, *condition, operands),
            (WrapIndex(failure), &[index, length]) => self.wrap_index(value, failure, index, length),
            (CheckIndex(failure), &[index, length, ref operands @ ..]) => {
                self.check_index(failure, index, length, operands)
            }
            (Call(callee) | TryCall(callee), args) => self.call_function(value, callee, args),
            (
                NewArray | NewZeroedArray | NewBlankArray | CopyArray(_) | CopyElements | Concat | Runtime(_),
                _,
            ) => self.runtime_operation(value),
            _ => unreachable!("no instruction for {inst:?}"),
        }
    }

    fn terminator(&mut self, id: Block, terminator: &Terminator) {
        match terminator {
            Terminator::Jump(edge) => self.jump(id, edge),
            Terminator::Branch(condition, _) => {
                let holds = self.flags(*condition);
                self.emit(Inst::new(Op::Branch(holds), &[]));
            }
            Terminator::Switch { value, keys, .. } => {
                let switch = Inst::new(Op::Switch(keys[..].into()), &[Operand::word(self.reg(*value))]);
                let temporary = self.temporary(Class::Word);
                self.emit(switch.giving(temporary, Width::Qword, Sharing::Apart));
            }
            Terminator::Return(results) => self.give_back(results),
            Terminator::Unreachable => self.emit(Inst::new(Op::Unreachable, &[])),
        }
    }

    fn jump(&mut self, id: Block, edge: &ir::Edge) {
        let arguments = self.words(&edge.args);
        for &argument in &arguments {
            self.wanted.insert(argument);
        }
        self.machine.blocks[id].arguments = arguments;
        let target = self.machine.blocks[id].successors[0];
        if self.options.cpu.for_block(self.machine.blocks[target].is_wide) != self.cpu
            && self.follows_wide_vectors(id)
        {
            self.clear_upper_halves();
        }
        self.emit(Inst::new(Op::Jump, &[]));
    }

    /// Whether a wide vector may have been made between the test for them and the end of a block.
    fn follows_wide_vectors(&self, block: Block) -> bool {
        let (mut pending, mut seen) = (vec![block], EntitySet::new());
        while let Some(block) = pending.pop() {
            if self.machine.blocks[block].is_wide && seen.insert(block) {
                pending.extend(&self.machine.blocks[block].predecessors);
            }
        }
        seen.iter().any(|block| self.with_wide_vectors.contains(block))
    }

    fn emit(&mut self, mut inst: Inst) {
        inst.for_each_read(|reg| {
            self.wanted.insert(reg);
        });
        inst.site = self.site;
        self.statement.push(inst);
    }

    /// Emits an instruction that defines all of `result`.
    fn define(&mut self, result: Reg, sharing: Sharing, inst: Inst) {
        self.emit(inst.giving(result, self.machine.regs[result].class.into(), sharing));
    }

    fn copy(&mut self, result: Reg, source: Reg) {
        self.define(result, Sharing::Tied, Inst::new(Op::Constrain, &[self.whole(source)]));
    }

    /// Ends the code of one IR instruction. Without register allocation, no register outlasts it.
    fn end_statement(&mut self) {
        if !self.options.allocate_registers {
            self.emit(Inst::new(Op::Flush, &[]));
        }
        self.prepend_statement();
    }

    fn prepend_statement(&mut self) {
        self.reversed.extend(self.statement.drain(..).rev());
    }

    fn is_wanted(&self, value: Value) -> bool {
        let Facts { parts, owned_from, .. } = self.facts[value];
        parts.into_iter().flat_map(Parts::regs).any(|reg| {
            reg.as_u32() >= owned_from && self.wanted.contains(reg) && self.machine.constant(reg).is_none()
        })
    }
}
