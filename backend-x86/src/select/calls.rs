//! Calls and returns, by the rules of [`crate::convention`].

use iced_x86::Code;
use pjuliac_ir::{self as ir, Data, DataId, FuncId, RuntimeFn, Value};
use pjuliac_runtime::abi;
use smallvec::SmallVec;

use super::Selector;
use super::values::Parts;
use crate::convention::{self, ALLOCATABLE, Arguments, Passed, RUNTIME_CLOBBERS};
use crate::machine::{Address, Callee, Class, Extra, Inst, Op, Reg, RegSet, Symbol};

type Fixed = SmallVec<[(Reg, Reg); 2]>;

impl Selector<'_> {
    /// Takes the function's parameters from where callers put them.
    pub(super) fn receive(&mut self, params: Vec<Reg>) {
        let mut places = Arguments::default();
        let (mut outputs, mut surplus) = (Fixed::new(), Vec::new());
        for param in params {
            match places.next(self.machine.regs[param].class) {
                Passed::In(reg) => outputs.push((param, reg)),
                Passed::At(address) => surplus.push((param, address)),
            }
        }
        self.emit(Inst::new(Op::Constrain, &[]).with(Extra { outputs, ..Extra::default() }));
        for (param, address) in surplus {
            self.load_register(param, address);
        }
        self.scratch_size = places.scratch_size;
    }

    pub(super) fn give_back(&mut self, value: Value) {
        let inputs = self.result_registers(self.parts(value));
        self.clear_upper_halves();
        self.emit(Inst::new(Op::Return, &[]).with(Extra { inputs, ..Extra::default() }));
    }

    pub(super) fn call_function(&mut self, value: Value, callee: FuncId, args: &[Value]) {
        let summary = self.summaries[callee];
        let callee =
            Callee { symbol: Symbol::Function(callee), needs_site: true, may_collect: summary.may_collect };
        self.call(value, callee, summary.clobbers, self.words(args));
    }

    pub(super) fn tail_call(&mut self, callee: FuncId, args: &[Value]) {
        let inputs = self.pass(self.words(args));
        let extra = Extra { inputs, clobbers: self.summaries[callee].clobbers, ..Extra::default() };
        self.emit(Inst::new(Op::TailCall(Symbol::Function(callee)), &[]).with(extra));
    }

    pub(super) fn runtime_operation(&mut self, value: Value) {
        match self.func[value].op {
            ir::Op::Runtime(function) if self.round(value, function) => {}
            ir::Op::Runtime(function) => self.call_runtime(value, function),
            ir::Op::NewArray => self.call_runtime(value, RuntimeFn::NewArray),
            ir::Op::Concat => self.call_runtime(value, RuntimeFn::Concat),
            ir::Op::CopyArray(data) if let Data::Array(tag, elements) = &self.program.data[data] => {
                let first = self.address_in(data, abi::ELEMENTS_OFFSET);
                let words =
                    vec![self.tag_constant(*tag), first, self.constant(elements.len() as u64, Class::Word)];
                self.call_runtime_with(value, RuntimeFn::ArrayFromData, words);
            }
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

    fn address_in(&mut self, data: DataId, offset: usize) -> Reg {
        let address = self.temporary(Class::Word);
        self.lea(address, Address::of(Symbol::Data(data)).plus(offset as i32));
        address
    }

    fn call_runtime_with(&mut self, value: Value, function: RuntimeFn, words: Vec<Reg>) {
        let effects = function.effects();
        let symbol = Symbol::Runtime(abi::Symbol::Function(function));
        let callee = Callee { symbol, needs_site: effects.needs_site(), may_collect: effects.may_collect };
        self.call(value, callee, RUNTIME_CLOBBERS, words);
    }

    fn call(&mut self, value: Value, callee: Callee, clobbers: RegSet, words: Vec<Reg>) {
        let inputs = self.pass(words);
        let mut outputs =
            self.facts[value].parts.map_or_else(Fixed::new, |parts| self.result_registers(parts));
        outputs.retain(|&mut (result, _)| self.machine.constant(result).is_none());
        // The collector finds a caller's roots only in its stack slots.
        let clobbers = if callee.may_collect { ALLOCATABLE } else { clobbers };
        self.emit(Inst::new(Op::Call(callee), &[]).with(Extra {
            inputs,
            outputs,
            clobbers,
            held: Vec::new(),
        }));
    }

    pub(super) fn words(&self, values: &[Value]) -> Vec<Reg> {
        values.iter().flat_map(|&value| self.parts(value).regs()).collect()
    }

    /// Stores the arguments that have no register, and returns the registers of the others.
    fn pass(&mut self, words: Vec<Reg>) -> Fixed {
        let (mut places, mut inputs) = (Arguments::default(), Fixed::new());
        for word in words {
            match places.next(self.machine.regs[word].class) {
                Passed::In(reg) => inputs.push((word, reg)),
                Passed::At(address) => self.store_register(address, word),
            }
        }
        self.clear_upper_halves();
        inputs
    }

    fn result_registers(&self, parts: Parts) -> Fixed {
        let place = |(index, reg)| (reg, convention::result_register(self.machine.regs[reg].class, index));
        parts.regs().enumerate().map(place).collect()
    }

    /// The runtime's SSE code would be slow while the upper half of a `ymm` register is in use.
    fn clear_upper_halves(&mut self) {
        if self.has_wide_vectors {
            self.emit(Inst::x86(Code::VEX_Vzeroupper, &[]));
        }
    }
}
