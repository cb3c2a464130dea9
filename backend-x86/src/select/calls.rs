//! Calls and returns, by the rules of [`crate::convention`].

use iced_x86::Code;
use pjuliac_ir::{self as ir, Data, DataId, FuncId, RuntimeFn, Tag, Value};
use pjuliac_runtime::abi;
use smallvec::SmallVec;

use super::Selector;
use crate::Cpu;
use crate::convention::{ALLOCATABLE, HAS_RETURNED, Passed, Places, RUNTIME_CLOBBERS, Summary};
use crate::machine::{Address, Base, Callee, Class, Extra, Inst, Op, Operand, Reg, RegSet, Sharing, Symbol};

type Fixed = SmallVec<[(Reg, Reg); 2]>;

fn runtime_callee(function: RuntimeFn) -> Callee {
    let effects = function.effects();
    let symbol = Symbol::Runtime(abi::Symbol::Function(function));
    Callee { symbol, needs_site: effects.needs_site(), may_collect: effects.may_collect, catches: false }
}

impl Selector<'_> {
    /// Takes the function's parameters from where callers put them.
    pub(super) fn receive(&mut self, params: Vec<Reg>) {
        let (outputs, surplus) = self.assign(Places::of_arguments(), params);
        self.emit(Inst::new(Op::Constrain, &[]).with(Extra { outputs, ..Extra::default() }));
        for (param, address) in surplus {
            self.load_register(param, address);
        }
    }

    pub(super) fn give_back(&mut self, results: &[Value]) {
        let inputs = self.pass(Places::of_results(), self.words(results));
        self.emit(Inst::new(Op::Return, &[]).with(Extra { inputs, ..Extra::default() }));
    }

    pub(super) fn call_function(&mut self, value: Value, callee: FuncId, args: &[Value]) {
        let catches = matches!(self.func[value].op, ir::Op::TryCall(_));
        // Unwinding restores no register, and the paths that fail may collect.
        let summary = if catches { Summary::default() } else { self.summaries[callee] };
        let symbol = Symbol::Function(callee);
        let callee = Callee { symbol, needs_site: true, may_collect: summary.may_collect, catches };
        self.call(value, callee, summary.clobbers, self.words(args));
    }

    pub(super) fn runtime_operation(&mut self, value: Value) {
        match self.func[value].op {
            ir::Op::Runtime(function) if self.in_one_instruction(value, function) => {}
            ir::Op::Runtime(function) => self.call_runtime(value, function),
            ir::Op::NewArray => self.call_runtime(value, RuntimeFn::NewArray),
            ir::Op::Concat => self.call_runtime(value, RuntimeFn::Concat),
            ir::Op::CopyArray(data) if let Data::Array(tag, elements) = &self.program.data[data] => {
                let first = self.address_in(data, abi::ELEMENTS_OFFSET);
                let words =
                    vec![self.tag_constant(*tag), first, self.constant(elements.len() as u64, Class::Word)];
                self.call_runtime_with(value, RuntimeFn::ArrayFromData, words);
            }
            op @ (ir::Op::NewZeroedArray | ir::Op::NewBlankArray) => {
                let (inst, size) = (&self.func[value], self.element_size(value));
                let tag = self.tag_constant(inst.ty.tag().expect("a zeroed array has an exact type"));
                let words =
                    vec![tag, self.reg(inst.args[0]), self.constant(size.ilog2().into(), Class::Word)];
                let function = if op == ir::Op::NewBlankArray {
                    RuntimeFn::NewBlankArray
                } else {
                    RuntimeFn::NewZeroedArray
                };
                self.call_runtime_with(value, function, words);
            }
            ir::Op::CopyElements => self.copy_elements(value),
            op => unreachable!("{op:?} does not call the runtime"),
        }
    }

    /// Computes `value` by passing its operands to `function`.
    pub(super) fn call_runtime(&mut self, value: Value, function: RuntimeFn) {
        let mut words = Vec::new();
        for &arg in &self.func[value].args {
            // An address is cheaper to make again than to keep.
            if let ir::Op::TextAddress(data) = self.func[arg].op {
                words.push(self.address_in(data, 0));
            } else {
                words.extend(self.parts(arg).regs());
            }
        }
        self.call_runtime_with(value, function, words);
    }

    /// Computes a vector by a function of the runtime's that finds its operands in the scratch area.
    pub(super) fn call_on_lanes(&mut self, value: Value, function: RuntimeFn) {
        const VECTOR_SIZE: i32 = 32;
        let scratch = Address::of(Symbol::Scratch);
        let args = &self.func[value].args;
        for (&arg, offset) in args.iter().zip((0..).step_by(VECTOR_SIZE as usize)) {
            self.store_register(scratch.plus(offset), self.reg(arg));
        }
        self.scratch_size = self.scratch_size.max(args.len() as u32 * VECTOR_SIZE as u32);
        let address = self.temporary(Class::Word);
        self.lea(address, scratch);
        let (inputs, _) = self.assign(Places::of_arguments(), vec![address]);
        let call = Inst::new(Op::Call(runtime_callee(function)), &[]);
        self.emit(call.with(Extra { inputs, clobbers: RUNTIME_CLOBBERS, ..Extra::default() }));
        self.load_register(self.reg(value), scratch);
    }

    fn copy_elements(&mut self, value: Value) {
        let [to, start, from, first, count] = self.func[value].args[..] else {
            unreachable!("a copy has five operands")
        };
        if self.func[to].ty.element().may_point() {
            return self.call_runtime(value, RuntimeFn::CopyElements);
        }
        let size = self.element_size(to);
        let addresses = [
            self.element_address(to, start, size),
            self.element_address(from, first, size),
            Address::new(Base::None, 0).indexed(self.reg(count), size),
        ];
        let words = addresses.map(|address| {
            let word = self.temporary(Class::Word);
            self.lea(word, address);
            word
        });
        self.call_runtime_with(value, RuntimeFn::MoveBytes, words.to_vec());
    }

    fn element_size(&self, array: Value) -> u8 {
        let element = self.func[array].ty.tag().and_then(Tag::element);
        element.expect("the array has an exact type").size_as_element() as u8
    }

    fn address_in(&mut self, data: DataId, offset: usize) -> Reg {
        let address = self.temporary(Class::Word);
        self.lea(address, Address::of(Symbol::Data(data)).plus(offset as i32));
        address
    }

    fn call_runtime_with(&mut self, value: Value, function: RuntimeFn, words: Vec<Reg>) {
        self.call(value, runtime_callee(function), RUNTIME_CLOBBERS, words);
    }

    fn call(&mut self, value: Value, callee: Callee, clobbers: RegSet, words: Vec<Reg>) {
        let inputs = self.pass(Places::of_arguments(), words);
        let all = self.results.get(&value).map_or(self.facts[value].parts.as_slice(), Vec::as_slice);
        let mut results = all.iter().flat_map(|parts| parts.regs());
        let has_returned = callee.catches.then(|| results.next()).flatten();
        let (mut outputs, mut surplus) = self.assign(Places::of_results(), results.collect());
        outputs.retain(|&mut (result, _)| self.machine.constant(result).is_none());
        surplus.retain(|&(result, _)| self.machine.constant(result).is_none());
        outputs.extend(has_returned.map(|flag| (flag, HAS_RETURNED)));
        // The collector finds a caller's roots only in its stack slots.
        let clobbers = if callee.may_collect { ALLOCATABLE } else { clobbers };
        self.emit(Inst::new(Op::Call(callee), &[]).with(Extra {
            inputs,
            outputs,
            clobbers,
            held: Vec::new(),
        }));
        for (result, address) in surplus {
            match has_returned.filter(|_| self.machine.regs[result].class == Class::Word) {
                // After unwinding it must be zero, as the registers are, and not a stale pointer.
                Some(flag) => {
                    let product = Inst::x86(Code::Imul_r64_rm64, &[Operand::word(flag), address.into()]);
                    self.define(result, Sharing::Tied, product);
                }
                None => self.load_register(result, address),
            }
        }
    }

    pub(super) fn words(&self, values: &[Value]) -> Vec<Reg> {
        values.iter().flat_map(|&value| self.parts(value).regs()).collect()
    }

    /// The words that travel in registers, and those that go through the scratch area.
    fn assign(&mut self, mut places: Places, words: Vec<Reg>) -> (Fixed, Vec<(Reg, Address)>) {
        let (mut fixed, mut surplus) = (Fixed::new(), Vec::new());
        for word in words {
            match places.next(self.machine.regs[word].class) {
                Passed::In(reg) => fixed.push((word, reg)),
                Passed::At(address) => surplus.push((word, address)),
            }
        }
        self.scratch_size = self.scratch_size.max(places.scratch_size);
        (fixed, surplus)
    }

    /// Stores the words that have no register, and returns the registers of the others.
    fn pass(&mut self, places: Places, words: Vec<Reg>) -> Fixed {
        let (inputs, surplus) = self.assign(places, words);
        for (word, address) in surplus {
            self.store_register(address, word);
        }
        self.clear_upper_halves();
        inputs
    }

    /// SSE code, such as the runtime's, would be slow while the upper half of a `ymm` register is in use.
    pub(super) fn clear_upper_halves(&mut self) {
        if !self.with_wide_vectors.is_empty() && self.cpu == Cpu::V3 {
            self.emit(Inst::x86(Code::VEX_Vzeroupper, &[]));
        }
    }
}
