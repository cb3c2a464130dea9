//! Turns a function into a flat list of steps on frame slots, which is quick to execute.
//!
//! A vector instruction becomes one step for each lane, so the machine knows only scalars.

use cranelift_entity::SecondaryMap;
use pjuliac_ir::{
    BinaryOp, Block, Cfg, Cond, DataId, Edge, FailureId, FuncId, Function, GlobalId, Import, Inst, Lane, Op,
    Program, RuntimeFn, Site, StructId, Terminator, Ty, TypeTest, UnaryOp, Value as IrValue,
};
use pjuliac_runtime::abi::{FieldLayout, Tag, Value};

use super::image::Numbering;
pub use super::slots::Slot;
use super::slots::{Point, Slots, is_alias, lanes};

/// A run of [`Code::operands`].
#[derive(Clone, Copy)]
pub struct List(u32, u32);

/// An index into [`Code::steps`].
pub type Address = u32;

#[derive(Clone, Copy)]
pub enum Step {
    Const {
        to: Slot,
        value: Value,
    },
    Move {
        to: Slot,
        from: Slot,
    },
    Unary {
        op: UnaryOp,
        to: Slot,
        x: Slot,
        tag: Tag,
    },
    Binary {
        op: BinaryOp,
        to: Slot,
        x: Slot,
        y: Slot,
    },
    Compare {
        cond: Cond,
        to: Slot,
        x: Slot,
        y: Slot,
    },
    FloatCompare {
        cond: Cond,
        to: Slot,
        x: Slot,
        y: Slot,
    },
    Select {
        to: Slot,
        condition: Slot,
        x: Slot,
        y: Slot,
    },
    TagOf {
        to: Slot,
        x: Slot,
    },
    Is {
        to: Slot,
        x: Slot,
        test: TypeTest,
    },
    /// Gives the payload another tag, or that of its header.
    Retag {
        to: Slot,
        x: Slot,
        tag: Option<Tag>,
    },
    New {
        to: Slot,
        id: StructId,
        fields: List,
    },
    LoadField {
        to: Slot,
        object: Slot,
        offset: u32,
        layout: FieldLayout,
    },
    StoreField {
        object: Slot,
        value: Slot,
        offset: u32,
        layout: FieldLayout,
    },
    Data {
        to: Slot,
        data: DataId,
    },
    CopyArray {
        to: Slot,
        data: DataId,
    },
    NewZeroedArray {
        to: Slot,
        tag: Tag,
        length: Slot,
    },
    LoadBytes {
        to: Slot,
        array: Slot,
        index: Slot,
    },
    ArrayLength {
        to: Slot,
        array: Slot,
    },
    LoadElement {
        to: Slot,
        array: Slot,
        index: Slot,
        lane: u32,
    },
    StoreElement {
        array: Slot,
        index: Slot,
        value: Slot,
        lane: u32,
    },
    LoadGlobal {
        to: Slot,
        global: GlobalId,
    },
    StoreGlobal {
        global: GlobalId,
        value: Slot,
    },
    Check {
        condition: Slot,
        failure: FailureId,
        operands: List,
    },
    WrapIndex {
        to: Slot,
        index: Slot,
        length: Slot,
        failure: FailureId,
    },
    Fail {
        failure: FailureId,
        operands: List,
    },
    Runtime {
        to: Option<Slot>,
        function: RuntimeFn,
        args: List,
    },
    /// If it `catches`, the first slot of `to` is told whether the callee returned.
    Call {
        to: List,
        callee: FuncId,
        args: List,
        catches: bool,
    },
    /// The whole of a function that stands for a late call.
    LateCall {
        by_value: bool,
    },
    Return {
        values: List,
    },
    /// Copies each slot of `from` to its fellow in `to`, all at once, and jumps.
    Jump {
        target: Address,
        to: List,
        from: List,
    },
    Branch {
        condition: Slot,
        then: Address,
        otherwise: Address,
    },
    /// One jump for each key of [`Code::keys`], and a last for the default, follow this step.
    Switch {
        value: Slot,
        keys: u32,
    },
    Unreachable,
}

pub struct Code {
    pub steps: Vec<Step>,
    /// Where each step comes from.
    pub origins: Vec<(Point, Option<Site>)>,
    pub keys: Vec<Vec<i64>>,
    pub slots: Slots,
    operands: Vec<Slot>,
}

impl Code {
    #[inline]
    pub fn list(&self, List(start, end): List) -> &[Slot] {
        &self.operands[start as usize..end as usize]
    }
}

struct Decoder<'a> {
    program: &'a Program,
    func: &'a Function,
    numbering: &'a Numbering,
    code: Code,
    origin: (Point, Option<Site>),
}

pub fn decode(program: &Program, func: &Function, numbering: &Numbering) -> Code {
    let cfg = Cfg::new(func);
    let slots = Slots::assign(program, func, &cfg);
    let code = Code { steps: Vec::new(), origins: Vec::new(), keys: Vec::new(), slots, operands: Vec::new() };
    let mut decoder = Decoder { program, func, numbering, code, origin: (0, None) };
    if let Some(Import::LateCall { by_value }) = func.import {
        decoder.push(Step::LateCall { by_value });
        return decoder.code;
    }
    let mut addresses = SecondaryMap::<Block, Address>::new();
    for &block in cfg.order() {
        addresses[block] = decoder.code.steps.len() as Address;
        decoder.block(block);
    }
    // Until now a jump held the number of its block.
    let mut steps = std::mem::take(&mut decoder.code.steps);
    for step in &mut steps {
        if let Step::Jump { target, .. } = step {
            *target = addresses[Block::from_u32(*target)];
        }
    }
    for index in 0..steps.len() {
        if let Step::Branch { condition, then, otherwise } = steps[index] {
            let [then, otherwise] = [then, otherwise].map(|edge| match steps[edge as usize] {
                Step::Jump { target, to: List(start, end), .. } if start == end => target,
                _ => edge,
            });
            steps[index] = Step::Branch { condition, then, otherwise };
        }
    }
    Code { steps, ..decoder.code }
}

impl Decoder<'_> {
    /// Adds a step, with the image's numbers for what it names.
    fn push(&mut self, mut step: Step) {
        match &mut step {
            Step::Data { data, .. } | Step::CopyArray { data, .. } => *data = self.numbering.data(*data),
            Step::Check { failure, .. } | Step::WrapIndex { failure, .. } | Step::Fail { failure, .. } => {
                *failure = self.numbering.failure(*failure);
            }
            Step::Call { callee, .. } => *callee = self.numbering.functions[*callee],
            _ => {}
        }
        let (point, site) = self.origin;
        self.code.steps.push(step);
        self.code.origins.push((point, site.map(|site| self.numbering.site(site))));
    }

    /// The slot of one lane of a vector, or of a scalar whatever the lane.
    fn slot(&self, value: IrValue, lane: usize) -> Slot {
        let slots = &self.code.slots.of[value];
        slots[lane.min(slots.len() - 1)]
    }

    fn list(&mut self, values: &[IrValue]) -> List {
        let start = self.code.operands.len() as u32;
        self.code.operands.extend(values.iter().flat_map(|&value| &self.code.slots.of[value]));
        List(start, self.code.operands.len() as u32)
    }

    fn block(&mut self, block: Block) {
        let (data, start) = (&self.func[block], self.code.slots.block_start[block]);
        for (point, &value) in (start + 1..).zip(&data.insts) {
            let inst = &self.func[value];
            self.origin = (point, inst.site);
            let stored = inst.args.last().filter(|_| matches!(inst.op, Op::StoreElement { .. }));
            let width = lanes(self.func[*stored.unwrap_or(&value)].ty).max(1);
            if !is_alias(inst.op) {
                (0..width).for_each(|lane| self.instruction(value, inst, lane));
            }
        }
        self.origin = (start + data.insts.len() as Point + 1, data.site);
        self.terminator(&data.terminator);
    }

    fn instruction(&mut self, result: IrValue, inst: &Inst, lane: usize) {
        let target = (inst.ty != Ty::Void).then(|| self.slot(result, lane));
        let to = target.unwrap_or_default();
        let [x, y, z] = [0, 1, 2].map(|index| inst.args.get(index).map_or(0, |&arg| self.slot(arg, lane)));
        let place = |field: pjuliac_ir::Field| {
            (self.program.structs[field.owner].offset(field.index), self.program.field_ty(field).layout())
        };
        let step = match inst.op {
            Op::Const(constant) => {
                Step::Const { to, value: Value { tag: constant.tag, bits: constant.bits } }
            }
            Op::TypeTag(tag) => Step::Const { to, value: Value::int(tag.0 as i64) },
            Op::Unary(op) => {
                let is_float = matches!(inst.ty, Ty::Vector(Lane::Float, ..));
                Step::Unary {
                    op,
                    to,
                    x,
                    tag: inst.ty.tag().unwrap_or(if is_float { Tag::FLOAT } else { Tag::INT }),
                }
            }
            Op::Binary(op @ BinaryOp::ShrUnsigned) if inst.ty.lane_bits() < 64 => {
                let low_bits = self.spare_int((1 << inst.ty.lane_bits()) - 1);
                self.push(Step::Binary { op: BinaryOp::And, to: low_bits, x: low_bits, y: x });
                Step::Binary { op, to, x: low_bits, y }
            }
            Op::Binary(op) => Step::Binary { op, to, x, y },
            Op::Compare(cond) => Step::Compare { cond, to, x, y },
            Op::FloatCompare(cond) => Step::FloatCompare { cond, to, x, y },
            Op::SingleCompare(cond) => {
                let spare = self.code.slots.spare;
                for (to, x) in [(spare, y), (to, x)] {
                    self.push(Step::Unary { op: UnaryOp::FromSingle, to, x, tag: Tag::FLOAT });
                }
                Step::FloatCompare { cond, to, x: to, y: spare }
            }
            Op::Select => Step::Select { to, condition: x, x: y, y: z },
            Op::Splat => Step::Move { to, from: x },
            Op::ExtractLane(lane) => Step::Move { to, from: self.slot(inst.args[0], lane.into()) },
            Op::FromLanes => Step::Move { to, from: self.slot(inst.args[lane], 0) },
            Op::HasWideVectors | Op::HasWidestVectors => Step::Const { to, value: Value::bool(true) },
            Op::Opaque => unreachable!("an imported function is not decoded"),
            Op::LaneBits => {
                self.push(Step::Const { to, value: Value::int(0) });
                for (number, y) in self.code.slots.of[inst.args[0]].clone().into_iter().enumerate() {
                    let bit = self.spare_int(1 << number);
                    self.push(Step::Binary { op: BinaryOp::And, to: bit, x: bit, y });
                    self.push(Step::Binary { op: BinaryOp::Or, to, x: to, y: bit });
                }
                return;
            }
            Op::TagOf => Step::TagOf { to, x },
            Op::Is(test) => Step::Is { to, x, test },
            Op::Pack(tag) => Step::Retag { to, x, tag: Some(tag) },
            Op::Unpack => Step::Retag { to, x, tag: inst.ty.tag() },
            Op::Result(index) => Step::Move { to, from: self.slot(inst.args[0], index.into()) },
            Op::NewZeroedArray | Op::NewBlankArray => Step::NewZeroedArray {
                to,
                tag: inst.ty.tag().expect("a zeroed array has an exact type"),
                length: x,
            },
            Op::LoadBytes => Step::LoadBytes { to, array: x, index: y },
            Op::CopyElements => self.runtime(target, RuntimeFn::CopyElements, inst),
            Op::New(id) => Step::New { to, id, fields: self.list(&inst.args) },
            Op::LoadField(field) => {
                let (offset, layout) = place(field);
                Step::LoadField { to, object: x, offset, layout }
            }
            Op::StoreField { field, .. } => {
                let (offset, layout) = place(field);
                Step::StoreField { object: x, value: y, offset, layout }
            }
            Op::NewArray => self.runtime(target, RuntimeFn::NewArray, inst),
            Op::Concat => self.runtime(target, RuntimeFn::Concat, inst),
            Op::Runtime(function) if inst.ty.lanes().is_some() => {
                let start = self.code.operands.len() as u32;
                self.code.operands.extend(&[x, y, z][..inst.args.len()]);
                Step::Runtime { to: target, function, args: List(start, self.code.operands.len() as u32) }
            }
            Op::Runtime(function) => self.runtime(target, function, inst),
            Op::CopyArray(data) => Step::CopyArray { to, data },
            Op::ConstArray(data) | Op::TextAddress(data) => Step::Data { to, data },
            Op::ArrayLength => Step::ArrayLength { to, array: x },
            Op::LoadElement => Step::LoadElement { to, array: x, index: y, lane: lane as u32 },
            Op::StoreElement { .. } => Step::StoreElement { array: x, index: y, value: z, lane: lane as u32 },
            Op::LoadGlobal { global, .. } => Step::LoadGlobal { to, global },
            Op::StoreGlobal(global) => Step::StoreGlobal { global, value: x },
            Op::Check(failure) => Step::Check { condition: x, failure, operands: self.list(&inst.args[1..]) },
            Op::CheckIndex(failure) => {
                let condition = self.code.slots.spare;
                self.push(Step::Compare { cond: Cond::Below, to: condition, x, y });
                let operands = self.list(&inst.args[2..]);
                self.push(Step::Check { condition, failure, operands });
                let Some(to) = target else { return };
                Step::Move { to, from: x }
            }
            Op::WrapIndex(failure) => Step::WrapIndex { to, index: x, length: y, failure },
            Op::Fail(failure) => Step::Fail { failure, operands: self.list(&inst.args) },
            Op::Call(callee) | Op::TryCall(callee) => {
                let catches = inst.op == Op::TryCall(callee);
                Step::Call { to: self.list(&[result]), callee, args: self.list(&inst.args), catches }
            }
            Op::Param | Op::Widen | Op::Narrow { .. } | Op::GetVar(_) | Op::SetVar(_) => {
                unreachable!("{:?} does nothing at run time", inst.op)
            }
        };
        self.push(step);
        if let Ty::Vector(lane, ..) = inst.ty {
            self.settle_lane(to, inst, lane);
        }
    }

    /// Makes a scalar result what a lane would hold: -1 for true, and only as many bits as it has.
    fn settle_lane(&mut self, to: Slot, inst: &Inst, lane: Lane) {
        let bits = inst.ty.lane_bits();
        if inst.op.comparison().is_some() {
            self.push(Step::Unary { op: UnaryOp::Neg, to, x: to, tag: Tag::INT });
        } else if bits < 64 && lane == Lane::Int {
            self.push(Step::Unary { op: UnaryOp::SignExtend(bits as u8), to, x: to, tag: Tag::INT });
        } else if bits < 64 {
            let y = self.spare_int(u32::MAX.into());
            self.push(Step::Binary { op: BinaryOp::And, to, x: to, y });
        }
    }

    fn spare_int(&mut self, number: i64) -> Slot {
        let to = self.code.slots.spare;
        self.push(Step::Const { to, value: Value::int(number) });
        to
    }

    fn runtime(&mut self, to: Option<Slot>, function: RuntimeFn, inst: &Inst) -> Step {
        Step::Runtime { to, function, args: self.list(&inst.args) }
    }

    fn terminator(&mut self, terminator: &Terminator) {
        let next = self.code.steps.len() as Address + 1;
        match terminator {
            Terminator::Jump(_) => {}
            &Terminator::Branch(condition, _) => {
                self.push(Step::Branch {
                    condition: self.slot(condition, 0),
                    then: next,
                    otherwise: next + 1,
                });
            }
            Terminator::Switch { value, keys, .. } => {
                self.push(Step::Switch { value: self.slot(*value, 0), keys: self.code.keys.len() as u32 });
                self.code.keys.push(keys.clone());
            }
            Terminator::Return(results) => {
                let values = self.list(results);
                self.push(Step::Return { values });
            }
            Terminator::Unreachable => self.push(Step::Unreachable),
        }
        for Edge { target, args } in terminator.edges() {
            let (to, from) = (self.list(&self.func[*target].params), self.list(args));
            self.push(Step::Jump { target: target.as_u32(), to, from });
        }
    }
}
