//! Runs instructions for all the lanes, each in the form that its [`Kind`] asks for.
//!
//! A value is converted to another form when that is first needed: before any loop that does not change it.

use pjuliac_ir::{Args, BinaryOp, Block, Builder, Cond, Op, Ty, TypeTest, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::buffer::Buffer;
use super::kinds::Kind;
use super::plan::{Plan, operands};
use super::region::Graph;
use super::tape::Tape;
use crate::analysis::is_checked_access;
use crate::edit::Guarded;
use crate::loops::Shape;
use crate::loops::vectors::{Vectors, is_partial, is_worth_skipping, safe_division};

pub struct Lanes<'a> {
    pub code: Guarded<'a>,
    pub graph: &'a Graph<'a>,
    pub plan: &'a Plan,
    pub target: &'a mut Vectors,
    pub tape: Option<Tape>,
    /// The loops that are being written, outermost first, each with the block that enters its vector form.
    pub open_loops: Vec<(Shape, Block)>,
    pub forms: Forms,
}

/// What each value of the old loops has become.
#[derive(Clone, Default)]
pub struct Forms {
    /// What a uniform, a linear or a strided value is in the first lane, if not itself.
    pub firsts: FxHashMap<Value, Value>,
    strides: FxHashMap<Value, Value>,
    scalars: FxHashMap<Value, Args>,
    pub vectors: FxHashMap<Value, Args>,
    /// What has come out of a loop, and is now a vector whatever it was there.
    handed_on: FxHashSet<Value>,
}

impl Forms {
    pub fn hand_on(&mut self, value: Value, vectors: Args) {
        self.vectors.insert(value, vectors);
        self.handed_on.insert(value);
    }
}

impl<'a> Lanes<'a> {
    /// `first` is the turn of the first lane.
    pub fn new(
        mut code: Guarded<'a>,
        graph: &'a Graph,
        plan: &'a Plan,
        target: &'a mut Vectors,
        buffer: &Buffer,
        first: Value,
    ) -> Lanes<'a> {
        let mut forms = Forms::default();
        forms.firsts.extend(plan.counter().map(|counter| (counter.param, first)));
        for (number, &input) in plan.inputs.iter().enumerate() {
            forms.vectors.insert(input, buffer.noted(&mut code, number));
        }
        Lanes { code, graph, plan, target, tape: buffer.tape, open_loops: Vec::new(), forms }
    }

    pub fn kind(&self, value: Value) -> Kind {
        if self.forms.handed_on.contains(&value) { Kind::Vector } else { self.plan.kind(value) }
    }

    pub fn first(&self, value: Value) -> Value {
        self.forms.firsts.get(&value).copied().unwrap_or(value)
    }

    /// By how much a uniform, a linear or a strided value differs from one lane to the next.
    pub fn stride(&mut self, value: Value) -> Value {
        match self.kind(value) {
            Kind::Strided => self.forms.strides[&value],
            kind => self.code.int((kind == Kind::Linear).into()),
        }
    }

    /// Where to convert `value`.
    fn home(&self, value: Value) -> Block {
        let is_steady = |&&(shape, _): &&(Shape, Block)| {
            !self.plan.moving.contains(value) || self.graph.nest.is_invariant(shape, value)
        };
        self.open_loops.iter().find(is_steady).map_or(self.code.block, |&(_, preheader)| preheader)
    }

    /// `value` in each lane.
    fn scalars(&mut self, value: Value) -> Args {
        if let Some(known) = self.forms.scalars.get(&value) {
            return known.clone();
        }
        let (first, home, kind) = (self.first(value), self.home(value), self.kind(value));
        let packing = &self.plan.packing;
        let mut builder = Builder::at(self.code.builder.func, home);
        let lanes = i64::from(packing.lanes);
        let scalar = |lane: i64| match kind {
            Kind::Uniform => first,
            Kind::Linear => builder.binary_with(BinaryOp::Add, first, lane),
            Kind::Strided => {
                let lead = builder.binary_with(BinaryOp::Mul, self.forms.strides[&value], lane);
                builder.binary(BinaryOp::Add, first, lead)
            }
            Kind::Vector | Kind::Apart => {
                let vector = self.forms.vectors[&value][(lane / lanes) as usize];
                packing.extract(&mut builder, value, vector, (lane % lanes) as u8)
            }
        };
        let scalars: Args = (0..self.plan.width()).map(scalar).collect();
        self.forms.scalars.insert(value, scalars.clone());
        scalars
    }

    /// `value` in as many vectors as the plan has.
    pub fn vectors(&mut self, value: Value) -> Args {
        if let Some(known) = self.forms.vectors.get(&value) {
            return known.clone();
        }
        let (first, home, kind) = (self.first(value), self.home(value), self.kind(value));
        if kind == Kind::Strided {
            self.scalars(value);
        }
        let packing = &self.plan.packing;
        let ty = packing.ty(self.code.func[value].ty);
        let mut builder = Builder::at(self.code.builder.func, home);
        let lanes = usize::from(packing.lanes);
        let vectors: Args = match kind {
            Kind::Uniform => Args::from_elem(packing.splat(&mut builder, first), self.plan.vectors),
            Kind::Linear => {
                let lowest = self.target.counting_from(&mut builder, packing, first, 1);
                let higher = (1..self.plan.vectors).map(|number| (number * lanes) as i64);
                [lowest]
                    .into_iter()
                    .chain(higher.map(|lead| packing.binary_with(&mut builder, BinaryOp::Add, lowest, lead)))
                    .collect()
            }
            Kind::Strided | Kind::Vector | Kind::Apart => {
                let join = |scalars: &[Value]| {
                    let numbers: Args =
                        scalars.iter().map(|&scalar| packing.as_lane(&mut builder, scalar)).collect();
                    builder.emit(Op::FromLanes, &numbers, ty)
                };
                self.forms.scalars[&value].chunks(lanes).map(join).collect()
            }
        };
        self.forms.vectors.insert(value, vectors.clone());
        vectors
    }

    /// Whether [`Lanes::run`] needs to know which lanes matter.
    pub fn needs_mask(&self, inst: Value, is_conditional: bool) -> bool {
        let op = self.code.func[inst].op;
        let is_check = op.failure().is_some();
        match self.plan.kind(inst) {
            Kind::Vector => is_check || is_partial(op) || (is_conditional && is_worth_skipping(op)),
            _ => is_check && self.plan.overrunning.contains(inst),
        }
    }

    /// Runs any instruction but an [`Op::Check`].
    pub fn run(&mut self, inst: Value, mask: Option<&[Value]>) {
        let data = self.code.func[inst].clone();
        let args = Args::from_slice(operands(self.code.func, inst));
        self.code.site = data.site;
        if self.reads_moving_object(inst) {
            self.rule_out_rivals(inst);
        }
        let is_check = data.op.failure().is_some();
        match self.plan.kind(inst) {
            kind @ (Kind::Uniform | Kind::Linear | Kind::Strided) => {
                let firsts: Args = args.iter().map(|&arg| self.first(arg)).collect();
                if kind == Kind::Strided {
                    let stride = self.stride_from(data.op, args[0], args[1]);
                    self.forms.strides.insert(inst, stride);
                }
                let first = if is_check {
                    self.check_spaced(inst, mask);
                    firsts[0]
                } else {
                    self.run_scalar(inst, &firsts)
                };
                self.forms.firsts.insert(inst, first);
            }
            Kind::Apart => {
                let scalars: Vec<Args> = args.iter().map(|&arg| self.scalars(arg)).collect();
                let in_lane = |lane: usize| scalars.iter().map(|operand| operand[lane]).collect::<Args>();
                let results = (0..self.plan.width() as usize)
                    .map(|lane| self.run_scalar(inst, &in_lane(lane)))
                    .collect();
                self.forms.scalars.insert(inst, results);
            }
            Kind::Vector => {
                let results = match data.op {
                    Op::LoadElement => self.load(inst),
                    _ if is_check => self.check_indices(args[0], args[1], mask),
                    _ => self.widen(inst, &args, mask),
                };
                self.forms.vectors.insert(inst, results);
            }
        }
    }

    fn widen(&mut self, inst: Value, args: &[Value], mask: Option<&[Value]>) -> Args {
        let vectors: Vec<Args> = args.iter().map(|&arg| self.vectors(arg)).collect();
        let in_vector = |number: usize| vectors.iter().map(|operand| operand[number]).collect();
        let operands: Vec<Args> = (0..self.plan.vectors).map(in_vector).collect();
        match mask {
            Some(mask) => self.plan.packing.widen_where(&mut self.code, inst, &operands, mask),
            None => operands.iter().map(|args| self.plan.packing.widen(&mut self.code, inst, args)).collect(),
        }
    }

    /// The stride of the result of an operation that keeps its operands evenly spaced.
    fn stride_from(&mut self, op: Op, x: Value, y: Value) -> Value {
        let operands = match op {
            Op::Binary(BinaryOp::Add | BinaryOp::Sub) => [self.stride(x), self.stride(y)],
            Op::Binary(BinaryOp::Mul) if self.kind(x) == Kind::Uniform => [self.stride(y), self.first(x)],
            Op::Binary(_) => [self.stride(x), self.first(y)],
            _ => return self.stride(x),
        };
        self.code.emit(op, &operands, Ty::INT)
    }

    /// Runs `inst` on scalars, behind a guard if it needs one.
    fn run_scalar(&mut self, inst: Value, args: &[Value]) -> Value {
        let func = &*self.code.func;
        let (op, ty) = (func[inst].op, func[inst].ty);
        match (op, ty.tag()) {
            (Op::CheckIndex(_) | Op::WrapIndex(_), _) => {
                self.code.require_below(args[0], args[1]);
                return args[0];
            }
            // An index that is taken out of a vector may be rubbish, whatever checks it has passed.
            (Op::LoadElement, _)
                if !is_checked_access(func, inst) || self.kind(func[inst].args[1]) == Kind::Vector =>
            {
                self.code.require_element(args[0], args[1]);
            }
            (Op::Narrow { .. }, Some(tag)) => {
                let has_type = self.code.is(args[0], TypeTest::Exact(tag));
                self.code.require(has_type);
            }
            (Op::Binary(op), _) if op.is_division() => return safe_division(&mut self.code, op, args),
            _ => {}
        }
        self.code.emit(op, args, ty)
    }

    /// Puts a value on the tape, if it belongs there.
    pub fn record(&mut self, value: Value) {
        if let (Some(tape), Some(row)) =
            (self.tape, self.plan.recorded.iter().position(|&other| other == value))
        {
            let vectors = self.vectors(value);
            tape.record(&mut self.code, self.plan, row, &vectors);
        }
    }

    /// Goes on only if a load is from none of the objects that the outer loop stores into.
    fn rule_out_rivals(&mut self, load: Value) {
        let Some(rivals) = self.plan.conflicts.rivals.get(&load) else { return };
        let mut objects = self.scalars(self.code.func[load].args[0]);
        objects.dedup();
        for object in objects {
            for &rival in rivals {
                let rival = self.first(rival);
                let differ = self.code.compare(Cond::Ne, object, rival);
                self.code.require(differ);
            }
        }
    }

    /// Whether `inst` is a load that must be compared with its rivals each time that it runs.
    fn reads_moving_object(&self, inst: Value) -> bool {
        self.code.func[inst].args.first().is_some_and(|&object| self.plan.moving.contains(object))
    }

    /// Runs what the region needs and does not change.
    pub fn run_prelude(&mut self) {
        let plan = self.plan;
        for &inst in plan.prelude.iter().filter(|&&inst| !plan.is_at_hand(inst)) {
            self.run(inst, None);
        }
        for load in plan.all() {
            if !self.reads_moving_object(load) {
                self.rule_out_rivals(load);
            }
        }
        let firsts = &self.forms.firsts;
        plan.packing.require(&mut self.code, |value| firsts.get(&value).copied().unwrap_or(value));
    }
}
