//! The registers of each IR value, and the operands that can stand for it.

use cranelift_entity::SecondaryMap;
use pjuliac_ir::{self as ir, Cfg, Loop, Loops, Op, Tag, Ty, UnaryOp, Value};

use super::Selector;
use super::narrow_lanes::repeated;
use crate::machine::{Class, Operand, Reg, RegData, Role};

/// The registers that hold a value. Conversions share them with their operands where they can.
#[derive(Clone, Copy)]
pub struct Parts {
    /// Only for a tagged value.
    pub tag: Option<Reg>,
    pub bits: Reg,
}

impl Parts {
    pub fn regs(self) -> impl Iterator<Item = Reg> {
        self.tag.into_iter().chain([self.bits])
    }
}

impl From<Reg> for Parts {
    fn from(bits: Reg) -> Parts {
        Parts { tag: None, bits }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Facts {
    pub parts: Option<Parts>,
    /// The registers numbered from here on are the value's own, and the others are borrowed.
    pub owned_from: u32,
    pub uses: u32,
    /// How many of the uses are as the index of an element.
    pub index_uses: u32,
    /// Two instructions have one epoch if they are in one block and memory cannot change between.
    pub epoch: u32,
    pub in_loop: Option<Loop>,
}

pub fn class_of(ty: Ty) -> Class {
    match ty {
        Ty::FLOAT => Class::Float,
        Ty::Vector(_, 2, _) => Class::Vector128,
        Ty::Vector(_, 8, 64) => Class::Vector512,
        Ty::Vector(..) => Class::Vector256,
        _ => Class::Word,
    }
}

impl Selector<'_> {
    /// Fills in the facts, and returns the epoch at the end of each block.
    pub(super) fn survey(&mut self, cfg: &Cfg, loops: &Loops) -> SecondaryMap<ir::Block, u32> {
        let mut exit_epochs = SecondaryMap::with_capacity(self.func.blocks.len());
        let mut epoch = 0;
        for &block in cfg.order() {
            let data = &self.func[block];
            epoch += 1;
            for &value in data.params.iter().chain(&data.insts) {
                let inst = &self.func[value];
                let owned_from = self.machine.regs.next_key().as_u32();
                if inst.ty == Ty::Results {
                    let results = self.program.results_of(inst.op).map(|ty| self.result_parts(ty)).collect();
                    self.results.insert(value, results);
                }
                let parts = (!matches!(inst.ty, Ty::Void | Ty::Results)).then(|| self.make_parts(inst));
                let in_loop = loops.innermost(block);
                self.facts[value] = Facts { parts, owned_from, epoch, in_loop, ..Facts::default() };
                if let Op::LoadElement | Op::LoadBytes | Op::StoreElement { .. } = inst.op {
                    self.facts[inst.args[1]].index_uses += 1;
                }
                epoch += u32::from(inst.op.has_effect() && inst.op.failure().is_none());
            }
            self.func.uses(block).for_each(|value| self.facts[value].uses += 1);
            exit_epochs[block] = epoch;
        }
        self.machine.record =
            self.func.record.as_ref().map(|record| crate::machine::Loc::Slot(self.reg(record.object)));
        exit_epochs
    }

    fn make_parts(&mut self, inst: &ir::Inst) -> Parts {
        let class = class_of(inst.ty);
        match (inst.op, &inst.args[..]) {
            (Op::Const(constant), _) => Parts {
                tag: (inst.ty == Ty::Tagged).then(|| self.tag_constant(constant.tag)),
                bits: self.constant(constant.bits, class),
            },
            (Op::TypeTag(tag), _) => self.tag_constant(tag).into(),
            (Op::Unary(UnaryOp::Retype), &[x]) | (Op::CheckIndex(_), &[x, ..]) => self.parts(x),
            (Op::Result(index), &[call]) => self.results[&call][usize::from(index)],
            (Op::Unary(UnaryOp::Reinterpret), &[x]) if matches!(inst.ty, Ty::Vector(..)) => self.parts(x),
            (Op::Splat, &[x]) if let Some(bits) = self.bits(x) => {
                self.constant(repeated(bits, inst.ty.lane_bits()), class).into()
            }
            (Op::WrapIndex(_), &[index, _]) if self.immediate(index).is_some_and(|index| index >= 0) => {
                self.parts(index)
            }
            (Op::TagOf, &[x]) => self.known_tag(x).unwrap_or_else(|| self.temporary(class)).into(),
            (Op::Widen | Op::Narrow { .. }, &[x]) if self.func[x].ty == inst.ty => self.parts(x),
            (Op::Widen | Op::Pack(_), &[x]) if inst.ty == Ty::Tagged => {
                let tag = match inst.op {
                    Op::Pack(tag) => self.tag_constant(tag),
                    _ => self.known_tag(x).unwrap_or_else(|| self.temporary(class)),
                };
                let bits = match self.bits(x) {
                    Some(bits) => self.constant(bits, class),
                    None if self.func[x].ty == Ty::FLOAT => self.temporary(class),
                    None => self.reg(x),
                };
                Parts { tag: Some(tag), bits }
            }
            _ if inst.ty == Ty::NOTHING && !matches!(inst.op, Op::Param) => self.constant(0, class).into(),
            (Op::Widen | Op::Narrow { .. }, &[x]) if self.func[x].ty != Ty::Tagged => self.parts(x),
            _ => self.fresh_parts(inst.ty),
        }
    }

    fn result_parts(&mut self, ty: Ty) -> Parts {
        if ty == Ty::NOTHING { self.constant(0, Class::Word).into() } else { self.fresh_parts(ty) }
    }

    fn fresh_parts(&mut self, ty: Ty) -> Parts {
        let class = class_of(ty);
        if ty == Ty::Tagged {
            return Parts { tag: Some(self.fresh(class, Role::Tag)), bits: self.fresh(class, Role::Payload) };
        }
        self.fresh(class, if ty.is_pointer() { Role::Pointer } else { Role::Plain }).into()
    }

    fn fresh(&mut self, class: Class, role: Role) -> Reg {
        self.machine.regs.push(RegData { class, role })
    }

    pub(super) fn temporary(&mut self, class: Class) -> Reg {
        self.fresh(class, Role::Plain)
    }

    pub(super) fn constant(&mut self, bits: u64, class: Class) -> Reg {
        let regs = &mut self.machine.regs;
        *self
            .constants
            .entry((bits, class))
            .or_insert_with(|| regs.push(RegData { class, role: Role::Constant(bits) }))
    }

    pub(super) fn tag_constant(&mut self, tag: Tag) -> Reg {
        self.constant(tag.0, Class::Word)
    }

    /// The register with the tag of `value`, unless that has to be read from the object.
    pub(super) fn known_tag(&mut self, value: Value) -> Option<Reg> {
        self.parts(value).tag.or_else(|| self.func[value].ty.tag().map(|tag| self.tag_constant(tag)))
    }

    pub(super) fn parts(&self, value: Value) -> Parts {
        self.facts[value].parts.expect("a value is defined before its uses")
    }

    /// The register of an untagged value, or the payload of a tagged one.
    pub(super) fn reg(&self, value: Value) -> Reg {
        self.parts(value).bits
    }

    pub(super) fn bits(&self, value: Value) -> Option<u64> {
        self.machine.constant(self.reg(value))
    }

    pub(super) fn immediate(&self, value: Value) -> Option<i32> {
        self.small_constant(self.reg(value))
    }

    pub(super) fn small_constant(&self, reg: Reg) -> Option<i32> {
        i32::try_from(self.machine.constant(reg)? as i64).ok()
    }

    /// All of `reg`, as an operand that must be in a register.
    pub(super) fn whole(&self, reg: Reg) -> Operand {
        Operand::Reg(reg, self.machine.regs[reg].class.into())
    }

    /// All of `reg`, as an operand that may be in memory if it can be read there.
    pub(super) fn flexible(&self, reg: Reg) -> Operand {
        let class = self.machine.regs[reg].class;
        if self.machine.is_readable_in_memory(reg) {
            Operand::Flexible(reg, class.into())
        } else {
            self.whole(reg)
        }
    }

    /// A word as an immediate if it fits, or else as a flexible operand.
    pub(super) fn immediate_or_flexible(&self, reg: Reg) -> Operand {
        self.small_constant(reg).map_or_else(|| self.flexible(reg), Operand::Imm)
    }

    /// A register or memory operand for `value`, which may absorb the load that defines it.
    pub(super) fn source(&mut self, value: Value) -> Operand {
        match self.absorbed_load(value) {
            Some((address, size)) if self.fills_lanes(size, value) => address.into(),
            _ => self.flexible(self.reg(value)),
        }
    }

    /// The same for a word, which may also be an immediate.
    pub(super) fn any_source(&mut self, value: Value) -> Operand {
        self.immediate(value).map_or_else(|| self.source(value), Operand::Imm)
    }

    /// The instruction that defines `value`, if it has no other use and it is free to compute it here.
    pub(super) fn absorbable(&self, value: Value) -> Option<(Op, &[Value])> {
        let facts = &self.facts[value];
        (facts.uses == 1 && facts.epoch == self.epoch)
            .then(|| (self.func[value].op, &self.func[value].args[..]))
    }
}
