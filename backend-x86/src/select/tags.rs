//! Reading tags, and converting between the representations of a value.

use iced_x86::Code;
use pjuliac_ir::{self as ir, Cond, Tag, Ty, TypeTest, Value};

use super::Selector;
use super::memory::PAYLOAD;
use crate::machine::{Address, Class, Inst, Op, Operand, Reg, Sharing};
use crate::opcodes::{WORD_TO_XMM, XMM_TO_WORD};

impl Selector<'_> {
    /// Defines whichever registers of a `TagOf` or a conversion are not those of its operand.
    pub(super) fn convert(&mut self, value: Value, x: Value) {
        let (parts, source) = (self.parts(value), self.reg(x));
        match (self.func[value].op, parts.tag) {
            (ir::Op::TagOf, _) => self.read_tag(parts.bits, x),
            (_, Some(_)) if self.func[x].ty == Ty::FLOAT => {
                let bits = Inst::x86(XMM_TO_WORD.on(self.cpu), &[self.whole(source)]);
                self.define(parts.bits, Sharing::Free, bits);
            }
            (_, Some(tag)) => self.read_tag(tag, x),
            (_, None) if let Some(address) = self.absorbed_pair(x) => {
                self.load_register(parts.bits, address.plus(PAYLOAD))
            }
            (_, None) if self.func[value].ty == Ty::FLOAT => {
                let bits = Inst::x86(WORD_TO_XMM.on(self.cpu), &[self.flexible(source)]);
                self.define(parts.bits, Sharing::Free, bits);
            }
            (_, None) => self.copy(parts.bits, source),
        }
    }

    /// Reads the header of an object. Null is its own tag, that of `nothing`.
    fn read_tag(&mut self, result: Reg, object: Value) {
        let (pointer, header) = (Operand::word(self.reg(object)), Address::at(self.reg(object), 0).into());
        if self.func[object].ty == Ty::Nullable {
            self.emit(Inst::x86(Code::Test_rm64_r64, &[pointer, pointer]));
            self.define(
                result,
                Sharing::Tied,
                Inst::new(Op::Unless(Cond::Eq, Code::Mov_r64_rm64), &[pointer, header]),
            );
        } else {
            self.define(result, Sharing::Free, Inst::x86(Code::Mov_r64_rm64, &[header]));
        }
    }

    /// A register that holds the tag of `value`.
    pub(super) fn tag_in_register(&mut self, value: Value) -> Reg {
        self.known_tag(value).unwrap_or_else(|| {
            let tag = self.temporary(Class::Word);
            self.read_tag(tag, value);
            tag
        })
    }

    /// Sets the flags for a type test, and returns the condition under which it passes.
    pub(super) fn test_type(&mut self, value: Value, test: TypeTest) -> Cond {
        let (cond, bound) = match test {
            TypeTest::Exact(tag) => (Cond::Eq, tag),
            TypeTest::Array => (Cond::AboveEq, Tag(Tag::ARRAY_STEP)),
        };
        let header = Address::at(self.reg(value), 0).into();
        let tag = match self.func[value].ty {
            Ty::Nullable if bound == Tag::NOTHING => self.source(value),
            Ty::Nullable if let Ok(bound) = i32::try_from(bound.0) => {
                // Null compares as below 1, which is also what its tag would do.
                self.compare_operands(Operand::word(self.reg(value)), Operand::Imm(1));
                self.emit(Inst::new(
                    Op::Unless(Cond::Below, Code::Cmp_rm64_imm32),
                    &[header, Operand::Imm(bound)],
                ));
                return cond;
            }
            Ty::Object => header,
            _ => {
                let tag = self.tag_in_register(value);
                self.flexible(tag)
            }
        };
        let bound = self.tag_constant(bound);
        self.compare_operands(tag, self.immediate_or_flexible(bound));
        cond
    }
}
