//! Loads and stores.
//!
//! An address inside an object exists only within one instruction, so the collector never sees one.

use iced_x86::Code::*;
use pjuliac_ir::{self as ir, BinaryOp, RuntimeFn, Ty, Value};
use pjuliac_runtime::abi::{ELEMENTS_OFFSET, LENGTH_OFFSET};

use super::Selector;
use super::integers::forms;
use super::values::{Parts, class_of};
use crate::machine::{Address, Class, Inst, Op, Operand, Reg, Sharing, Symbol, Width};
use crate::{Cpu, opcodes};

/// The offset of a payload from its tag.
pub const PAYLOAD: i32 = 8;

impl Selector<'_> {
    /// The address that a load or a store touches and the bytes of one item there, unless only the
    /// runtime can tell.
    fn place(&mut self, access: Value) -> Option<(Address, u8)> {
        let inst = &self.func[access];
        let address = match (inst.op, &inst.args[..]) {
            (ir::Op::LoadField(field) | ir::Op::StoreField { field, .. }, &[object, ..]) => {
                Address::at(self.reg(object), self.program.structs[field.owner].offset(field.index) as i32)
            }
            (ir::Op::ArrayLength, &[array]) => Address::at(self.reg(array), LENGTH_OFFSET as i32),
            (ir::Op::LoadGlobal { global, .. } | ir::Op::StoreGlobal(global), _) => {
                let skips_tag = !matches!(inst.ty, Ty::Tagged | Ty::Void);
                Address::of(Symbol::Globals)
                    .plus(global.as_u32() as i32 * 16 + if skips_tag { PAYLOAD } else { 0 })
            }
            (ir::Op::LoadElement | ir::Op::StoreElement { .. }, &[array, index, ..]) => {
                let size = self.func[array].ty.tag()?.element()?.size_as_element() as u8;
                return Some((self.element_address(array, index, size), size));
            }
            (ir::Op::LoadBytes, &[array, index]) => self.element_address(array, index, 1),
            _ => return None,
        };
        Some((address, 8))
    }

    pub(super) fn element_address(&mut self, array: Value, mut index: Value, size: u8) -> Address {
        let mut address = Address::at(self.reg(array), ELEMENTS_OFFSET as i32);
        let small = |this: &Self, count| this.immediate(count).filter(|count| count.unsigned_abs() < 1 << 26);
        if let Some(count) = small(self, index) {
            return address.plus(count * i32::from(size));
        }
        if let (ir::Op::Binary(op @ (BinaryOp::Add | BinaryOp::Sub)), &[x, y]) =
            (self.func[index].op, &self.func[index].args[..])
            && self.facts[index].uses == self.facts[index].index_uses
            && let Some(count) = small(self, y)
        {
            address = address.plus(if op == BinaryOp::Add { count } else { -count } * i32::from(size));
            index = x;
        }
        let index = self.reg(index);
        if size <= 8 {
            return address.indexed(index, size);
        }
        let doubled = self.temporary(Class::Word);
        self.lea(doubled, Address::at(index, 0).indexed(index, 1));
        address.indexed(doubled, 8)
    }

    /// The place that `value` is loaded from, if its one use can read that place itself.
    pub(super) fn absorbed_load(&mut self, value: Value) -> Option<(Address, u8)> {
        let ty = self.func[value].ty;
        let needs_alignment = class_of(ty) == Class::Vector128 && self.cpu == Cpu::Baseline;
        if ty == Ty::Tagged || needs_alignment || self.absorbable(value).is_none() {
            return None;
        }
        self.place(value)
    }

    /// The same for a tagged value.
    pub(super) fn absorbed_pair(&mut self, value: Value) -> Option<Address> {
        self.absorbable(value)?;
        self.place(value).map(|(address, _)| address)
    }

    pub(super) fn load(&mut self, value: Value) {
        let parts = self.parts(value);
        let Some((address, size)) = self.place(value) else {
            return self.call_runtime(value, RuntimeFn::LoadElement);
        };
        if let Some(tag) = parts.tag {
            self.load_register(tag, address);
            self.load_register(parts.bits, address.plus(PAYLOAD));
        } else if self.fills_lanes(size, value) {
            self.load_register(parts.bits, address);
        } else if class_of(self.func[value].ty) != Class::Word {
            self.load_narrow_elements(value, address, size);
        } else {
            let code = [Movzx_r32_rm8, Movzx_r32_rm16, Mov_r32_rm32][size.ilog2() as usize];
            let load = Inst::x86(code, &[address.into()]);
            self.emit(load.giving(parts.bits, Width::Dword, Sharing::Free));
        }
    }

    /// Whether items of `size` bytes are as wide as `value`, or as each of its lanes.
    pub(super) fn fills_lanes(&self, size: u8, value: Value) -> bool {
        u32::from(size) * 8 >= self.lane_bits(value)
    }

    pub(super) fn load_register(&mut self, result: Reg, address: Address) {
        let code = opcodes::load(self.machine.regs[result].class, self.cpu);
        self.define(result, Sharing::Free, Inst::x86(code, &[address.into()]));
    }

    pub(super) fn store(&mut self, access: Value) {
        let inst = &self.func[access];
        let value = *inst.args.last().expect("a store has a value");
        let Some((address, size)) = self.place(access) else {
            return self.call_runtime(access, RuntimeFn::StoreElement);
        };
        let parts = self.parts(value);
        if let ir::Op::StoreGlobal(_) = inst.op {
            let tag = Some(self.tag_in_register(value));
            return self.store_parts(address, Parts { tag, ..parts });
        }
        if !self.fills_lanes(size, value) {
            if class_of(self.func[value].ty) == Class::Vector256 {
                self.store_narrow_elements(address, size, value);
            } else if size != 4 || !self.store_single(address.into(), value) {
                self.store_narrow(address, size, parts.bits);
            }
            return;
        }
        if let ir::Op::StoreField { barrier: true, .. } | ir::Op::StoreElement { barrier: true } = inst.op
            && self.machine.regs[parts.bits].role.is_root()
        {
            let operands = [Operand::word(parts.bits), address.into()];
            let temporary = self.temporary(Class::Word);
            self.define(
                temporary,
                Sharing::TiedApart,
                Inst::new(Op::Barrier { tagged: parts.tag.is_some() }, &operands),
            );
        }
        if !self.update_in_place(address, value) {
            self.store_parts(address, parts);
        }
    }

    /// Stores `value` with one read-modify-write instruction, if it is made from what it replaces.
    fn update_in_place(&mut self, address: Address, value: Value) -> bool {
        let Some((ir::Op::Binary(op), &[x, y])) = self.absorbable(value) else { return false };
        let Some(forms) = forms(op).filter(|_| class_of(self.func[value].ty) == Class::Word) else {
            return false;
        };
        let other = match (self.absorbed_load(x), self.absorbed_load(y)) {
            (Some(place), _) if place == (address, 8) => y,
            (_, Some(place)) if place == (address, 8) && op.is_commutative() => x,
            _ => return false,
        };
        self.emit(match self.immediate(other) {
            Some(constant) => Inst::x86(forms.immediate, &[address.into(), Operand::Imm(constant)]),
            None => Inst::x86(forms.into_memory, &[address.into(), Operand::word(self.reg(other))]),
        });
        true
    }

    /// Stores the low one, two or four bytes of a word.
    pub(super) fn store_narrow(&mut self, address: Address, size: u8, reg: Reg) {
        let (immediate, register, width) = match size {
            1 => (Mov_rm8_imm8, Mov_rm8_r8, Width::Byte),
            2 => (Mov_rm16_imm16, Mov_rm16_r16, Width::Word),
            _ => (Mov_rm32_imm32, Mov_rm32_r32, Width::Dword),
        };
        self.emit(match self.machine.constant(reg) {
            Some(bits) => {
                let low = bits & (u64::MAX >> (64 - 8 * size));
                Inst::x86(immediate, &[address.into(), Operand::Imm(low as i32)])
            }
            None => Inst::x86(register, &[address.into(), Operand::Reg(reg, width)]),
        });
    }

    fn store_parts(&mut self, address: Address, parts: Parts) {
        for (reg, offset) in parts.regs().zip([0, PAYLOAD]) {
            self.store_register(address.plus(offset), reg);
        }
    }

    pub(super) fn store_register(&mut self, address: Address, reg: Reg) {
        let class = self.machine.regs[reg].class;
        self.emit(match self.small_constant(reg).filter(|_| matches!(class, Class::Word | Class::Float)) {
            Some(constant) => Inst::x86(Mov_rm64_imm32, &[address.into(), Operand::Imm(constant)]),
            None => Inst::x86(opcodes::store(class, self.cpu), &[address.into(), self.whole(reg)]),
        });
    }
}
