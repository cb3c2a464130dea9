//! Comparisons, and what consumes them: Bools, selections and checks.

use iced_x86::Code::{self, *};
use pjuliac_ir::{self as ir, BinaryOp, Cond, FailureId, Ty, UnaryOp, Value};
use pjuliac_runtime::abi;

use super::Selector;
use crate::machine::{Address, Class, Extra, Failing, Held, Inst, Loc, Op, Operand, Reg, Sharing, Width};
use crate::opcodes::{self, COPY, Sse, XMM_TO_WORD};

/// How many levels of `And` and `Or` a condition absorbs.
pub const DEEPEST_LOGIC: u32 = 4;

impl Selector<'_> {
    /// Sets the flags from a Bool, and returns the condition under which it is true. A comparison
    /// is made again here, unless it was moved out of the loop.
    pub(super) fn flags(&mut self, mut value: Value) -> Cond {
        let mut negated = false;
        while self.func[value].op == ir::Op::Unary(UnaryOp::Not) && self.facts[value].uses == 1 {
            (value, negated) = (self.func[value].args[0], !negated);
        }
        let holds = self.near_comparison(value).unwrap_or_else(|| {
            if self.absorbed_logic(value, DEEPEST_LOGIC).is_none() {
                self.compare_with_constant(Cond::Ne, value, 0);
            }
            Cond::Ne
        });
        if negated { holds.negated() } else { holds }
    }

    fn near_comparison(&mut self, value: Value) -> Option<Cond> {
        (self.facts[value].in_loop == self.current_loop).then(|| self.comparison(value))?
    }

    /// Sets the flags from a comparison, or from its opposite, that has no other use.
    fn absorbed_comparison(&mut self, value: Value) -> Option<Cond> {
        match (self.func[value].op, &self.func[value].args[..]) {
            _ if self.facts[value].uses != 1 => None,
            (ir::Op::Unary(UnaryOp::Not), &[opposite]) => {
                self.absorbed_comparison(opposite).map(Cond::negated)
            }
            _ => self.near_comparison(value),
        }
    }

    fn absorbed_logic(&mut self, value: Value, depth: u32) -> Option<Reg> {
        self.absorbable(value).filter(|_| depth > 0)?;
        self.logic(value, depth)
    }

    /// Computes an `And` or an `Or` of Bools in low bytes alone, which also sets the flags.
    fn logic(&mut self, value: Value, depth: u32) -> Option<Reg> {
        let (code, x, y) = match (self.func[value].op, &self.func[value].args[..]) {
            (ir::Op::Binary(BinaryOp::And), &[x, y]) => (And_r8_rm8, x, y),
            (ir::Op::Binary(BinaryOp::Or), &[x, y]) => (Or_r8_rm8, x, y),
            _ => return None,
        };
        let operands = [x, y].map(|operand| {
            let holds = self.absorbed_comparison(operand);
            let byte =
                holds.map(|holds| self.byte_if(holds)).or_else(|| self.absorbed_logic(operand, depth - 1));
            Operand::Reg(byte.unwrap_or(self.reg(operand)), Width::Byte)
        });
        let result = self.temporary(Class::Word);
        self.emit(Inst::x86(code, &operands).giving(result, Width::Byte, Sharing::Commutative));
        Some(result)
    }

    /// Sets the flags as `value` does, if it is a comparison.
    fn comparison(&mut self, value: Value) -> Option<Cond> {
        let inst = &self.func[value];
        Some(match (inst.op, &inst.args[..]) {
            (ir::Op::Compare(cond), &[x, y]) => self.compare_words(cond, x, y),
            (ir::Op::FloatCompare(cond) | ir::Op::SingleCompare(cond), &[x, y]) => {
                self.compare_floats(value, cond, x, y)
            }
            (ir::Op::Is(test), &[x]) => self.test_type(x, test),
            (ir::Op::HasWideVectors, _) => self.test_processor(abi::state::HAS_V3),
            (ir::Op::HasWidestVectors, _) => self.test_processor(abi::state::HAS_AVX512),
            _ => return None,
        })
    }

    fn test_processor(&mut self, feature: usize) -> Cond {
        self.compare_operands(Address::of_state(feature).into(), Operand::Imm(0));
        Cond::Ne
    }

    fn compare_words(&mut self, cond: Cond, x: Value, y: Value) -> Cond {
        let (cond, x, y) = if self.bits(x).is_some() { (cond.swapped(), y, x) } else { (cond, x, y) };
        if let Some(constant) = self.immediate(y) {
            return self.compare_with_constant(cond, x, constant);
        }
        let right = self.any_source(y);
        let left = if let Operand::Mem(_) = right { self.whole(self.reg(x)) } else { self.source(x) };
        self.compare_operands(left, right);
        cond
    }

    /// Sets the flags, and returns the condition under which `value cond constant` holds.
    fn compare_with_constant(&mut self, cond: Cond, value: Value, constant: i32) -> Cond {
        if constant == 0
            && let Some((ir::Op::Binary(BinaryOp::And), &[x, y])) = self.absorbable(value)
        {
            let (code, mask) = match self.immediate(y) {
                Some(mask) => (Test_rm64_imm32, Operand::Imm(mask)),
                None => (Test_rm64_r64, self.whole(self.reg(y))),
            };
            let bits = self.source(x);
            self.emit(Inst::x86(code, &[bits, mask]));
            return cond;
        }
        // A narrow element has no sign, and compares like the whole word only with a constant of its range.
        let (code, address) = match (self.absorbed_load(value), constant) {
            (Some((address, 1)), 0..0x80) => (Cmp_rm8_imm8, address),
            (Some((address, 4)), 0..) => (Cmp_rm32_imm32, address),
            (load, _) => {
                let whole = load.filter(|&(_, size)| size == 8);
                let operand = whole.map_or(self.flexible(self.reg(value)), |(address, _)| address.into());
                self.compare_operands(operand, Operand::Imm(constant));
                return cond;
            }
        };
        self.emit(Inst::x86(code, &[address.into(), Operand::Imm(constant)]));
        cond.unsigned()
    }

    /// Compares two words, of which at most one is a memory operand.
    pub(super) fn compare_operands(&mut self, left: Operand, right: Operand) {
        self.emit(match (left, right) {
            (_, Operand::Imm(_)) => Inst::x86(Cmp_rm64_imm32, &[left, right]),
            (Operand::Mem(_), _) => Inst::x86(Cmp_rm64_r64, &[left, right.rigid()]),
            _ => Inst::x86(Cmp_r64_rm64, &[left.rigid(), right]),
        });
    }

    /// A NaN sets the flags as "below and equal" does, so only "above" can be asked directly.
    fn compare_floats(&mut self, comparison: Value, cond: Cond, x: Value, y: Value) -> Cond {
        let (above, x, y) = match cond {
            Cond::Gt => (Cond::Above, x, y),
            Cond::Ge => (Cond::AboveEq, x, y),
            Cond::Lt => (Cond::Above, y, x),
            Cond::Le => (Cond::AboveEq, y, x),
            _ => {
                let (mask, word) = (self.temporary(Class::Float), self.temporary(Class::Word));
                self.float_mask(mask, comparison);
                self.define(word, Sharing::Free, Inst::x86(XMM_TO_WORD.on(self.cpu), &[self.whole(mask)]));
                self.compare_operands(Operand::word(word), Operand::Imm(0));
                return Cond::Ne;
            }
        };
        let operands = [self.whole(self.reg(x)), self.source(y)];
        let code = match self.func[comparison].op {
            ir::Op::SingleCompare(_) => Sse(Ucomiss_xmm_xmmm32, VEX_Vucomiss_xmm_xmmm32),
            _ => Sse(Ucomisd_xmm_xmmm64, VEX_Vucomisd_xmm_xmmm64),
        };
        self.emit(Inst::x86(code.on(self.cpu), &operands));
        above
    }

    /// Makes the result of a comparison, or of logic on Bools, 0 or 1.
    pub(super) fn boolean(&mut self, value: Value) {
        let byte = self
            .comparison(value)
            .map(|holds| self.byte_if(holds))
            .or_else(|| self.logic(value, DEEPEST_LOGIC));
        self.extend_byte(self.reg(value), byte.expect("the value is a comparison or logic"));
    }

    /// A register whose low byte says whether the condition holds.
    fn byte_if(&mut self, holds: Cond) -> Reg {
        let byte = self.temporary(Class::Word);
        let set = Inst::x86(opcodes::conditional(holds).set, &[]).reading_flags();
        self.emit(set.giving(byte, Width::Byte, Sharing::Free));
        byte
    }

    fn set_if(&mut self, result: Reg, holds: Cond) {
        let byte = self.byte_if(holds);
        self.extend_byte(result, byte);
    }

    fn extend_byte(&mut self, result: Reg, byte: Reg) {
        let extend = Inst::x86(Movzx_r32_rm8, &[Operand::Reg(byte, Width::Byte)]);
        self.emit(extend.giving(result, Width::Dword, Sharing::Free));
    }

    pub(super) fn choose(&mut self, value: Value, condition: Value, x: Value, y: Value) {
        let result = self.parts(value);
        // A branch is cheaper, and well predicted, if the loop does not change the condition.
        let is_steady = self.facts[condition].in_loop != self.current_loop;
        if self.func[value].ty == Ty::FLOAT && !is_steady {
            return self.choose_by_mask(value, condition, x, y);
        }
        let holds = self.flags(condition);
        match (self.func.word(x), self.func.word(y)) {
            (Some(1), Some(0)) => return self.set_if(result.bits, holds),
            (Some(0), Some(1)) => return self.set_if(result.bits, holds.negated()),
            _ => {}
        }
        if self.func[value].ty == Ty::FLOAT {
            let copy: Code = COPY.on(self.cpu, Class::Float);
            let operands = [self.whole(self.reg(x)), self.whole(self.reg(y))];
            return self.define(result.bits, Sharing::Tied, Inst::new(Op::Unless(holds, copy), &operands));
        }
        for (result, (x, y)) in result.regs().zip(self.parts(x).regs().zip(self.parts(y).regs())) {
            // A constant costs nothing as the operand that is overwritten.
            let is_constant = self.machine.constant(x).is_some();
            let (holds, x, y) = if is_constant { (holds.negated(), y, x) } else { (holds, x, y) };
            let select = Inst::x86(opcodes::conditional(holds).select, &[Operand::word(y), self.flexible(x)]);
            self.define(result, Sharing::Tied, select.reading_flags());
        }
    }

    pub(super) fn wrap_index(&mut self, value: Value, failure: FailureId, index: Value, length: Value) {
        if let Some(constant) = self.immediate(index).filter(|&constant| constant >= 0) {
            self.compare_operands(self.flexible(self.reg(length)), Operand::Imm(constant));
            return self.fail(Some(Cond::BelowEq), failure, &[index, length]);
        }
        let operands = [Operand::word(self.reg(index)), self.any_source(length)];
        self.define(self.reg(value), Sharing::TiedApart, Inst::new(Op::WrapIndex(failure), &operands));
    }

    /// In a loop, each half of a conjunction gets a branch of its own, which is quicker but longer.
    pub(super) fn check(&mut self, failure: FailureId, condition: Value, operands: &[Value]) {
        if self.current_loop.is_some()
            && let Some((ir::Op::Binary(BinaryOp::And), &[first, second])) = self.absorbable(condition)
        {
            self.check(failure, first, operands);
            return self.check(failure, second, operands);
        }
        let holds = self.flags(condition);
        self.fail(Some(holds.negated()), failure, operands);
    }

    pub(super) fn check_index(
        &mut self,
        failure: FailureId,
        index: Value,
        length: Value,
        operands: &[Value],
    ) {
        let is_outside = self.compare_words(Cond::AboveEq, index, length);
        self.fail(Some(is_outside), failure, operands);
    }

    /// Emits a failure, if the condition holds or there is none. Its operands stay where they are.
    pub(super) fn fail(&mut self, cond: Option<Cond>, failure: FailureId, operands: &[Value]) {
        let (failing, held) = match self.program.failures[failure].handler {
            Some(handler) => {
                let argument = |word: Reg| Held::Argument(Loc::Reg(word), self.machine.regs[word].class);
                (Failing::Handle(handler), self.words(operands).into_iter().map(argument).collect())
            }
            None => {
                (Failing::Report(failure), operands.iter().map(|&operand| self.describe(operand)).collect())
            }
        };
        let op = cond.map_or(Op::Fail(failing), |cond| Op::FailIf(cond, failing));
        self.emit(Inst::new(op, &[]).with(Extra { held, ..Extra::default() }));
    }

    fn describe(&mut self, mut value: Value) -> Held {
        while self.func[value].op == ir::Op::Widen {
            value = self.func[value].args[0];
        }
        let bits = Loc::Reg(self.reg(value));
        self.known_tag(value).map_or(Held::Pointer(bits), |tag| Held::Tagged { tag: Loc::Reg(tag), bits })
    }
}
