//! Runs instructions for all the lanes, each in the form that its [`Kind`] asks for.
//!
//! A value is converted to another form when that is first needed: before the inner loop if it does
//! not change there.

use pjuliac_ir::{Args, BinaryOp, Block, Builder, Cond, Op, Ty, TypeTest, Value};
use rustc_hash::FxHashMap;

use super::plan::{Kind, Plan, operands};
use crate::analysis::is_checked_access;
use crate::edit::Guarded;
use crate::loops::vectors::Vectors;

pub struct Lanes<'a> {
    pub code: Guarded<'a>,
    pub plan: &'a Plan,
    pub target: &'a mut Vectors,
    /// The block that enters the vector loop, once there is one.
    pub preheader: Option<Block>,
    pub forms: Forms,
}

/// What each value of the old loops has become.
#[derive(Clone, Default)]
pub struct Forms {
    /// What a uniform or a linear value is in the first lane, if not itself.
    pub firsts: FxHashMap<Value, Value>,
    scalars: FxHashMap<Value, Args>,
    pub vectors: FxHashMap<Value, Args>,
}

impl<'a> Lanes<'a> {
    /// `first` is the outer counter of the first lane.
    pub fn new(code: Guarded<'a>, plan: &'a Plan, target: &'a mut Vectors, first: Value) -> Lanes<'a> {
        let mut forms = Forms::default();
        forms.firsts.insert(plan.counter.param, first);
        Lanes { code, plan, target, preheader: None, forms }
    }

    pub fn first(&self, value: Value) -> Value {
        self.forms.firsts.get(&value).copied().unwrap_or(value)
    }

    /// Where to convert `value`.
    fn home(&self, value: Value) -> Block {
        self.preheader.filter(|_| !self.plan.moving.contains(value)).unwrap_or(self.code.block)
    }

    /// `value` in each lane.
    fn scalars(&mut self, value: Value) -> Args {
        if let Some(known) = self.forms.scalars.get(&value) {
            return known.clone();
        }
        let (first, home, ty) = (self.first(value), self.home(value), self.code.func[value].ty);
        let mut builder = Builder::at(self.code.builder.func, home);
        let lanes = i64::from(self.target.lanes);
        let scalar = |lane: i64| match self.plan.kind(value) {
            Kind::Uniform => first,
            Kind::Linear => builder.binary_with(BinaryOp::Add, first, lane),
            Kind::Vector | Kind::Apart => {
                let vector = self.forms.vectors[&value][(lane / lanes) as usize];
                let lane_ty = if ty == Ty::FLOAT { ty } else { Ty::INT };
                let number = builder.emit(Op::ExtractLane((lane % lanes) as u8), &[vector], lane_ty);
                self.target.as_scalar(&mut builder, number, ty)
            }
        };
        let scalars: Args = (0..self.plan.width()).map(scalar).collect();
        self.forms.scalars.insert(value, scalars.clone());
        scalars
    }

    /// `value` in each vector.
    pub fn vectors(&mut self, value: Value) -> Args {
        if let Some(known) = self.forms.vectors.get(&value) {
            return known.clone();
        }
        let (first, home, ty) = (self.first(value), self.home(value), self.code.func[value].ty);
        let mut builder = Builder::at(self.code.builder.func, home);
        let target = &mut *self.target;
        let lanes = usize::from(target.lanes);
        let vectors: Args = match self.plan.kind(value) {
            Kind::Uniform => Args::from_elem(target.splat(&mut builder, first), self.plan.vectors),
            Kind::Linear => {
                let lowest = target.counting_from(&mut builder, first);
                let higher = (1..self.plan.vectors).map(|number| (number * lanes) as i64);
                [lowest]
                    .into_iter()
                    .chain(higher.map(|lead| target.binary_with(&mut builder, BinaryOp::Add, lowest, lead)))
                    .collect()
            }
            Kind::Vector | Kind::Apart => {
                let join = |scalars: &[Value]| {
                    let numbers: Args =
                        scalars.iter().map(|&scalar| target.as_lane(&mut builder, scalar)).collect();
                    builder.emit(Op::FromLanes, &numbers, target.ty(ty))
                };
                self.forms.scalars[&value].chunks(lanes).map(join).collect()
            }
        };
        self.forms.vectors.insert(value, vectors.clone());
        vectors
    }

    /// Runs any instruction but an [`Op::Check`].
    pub fn run(&mut self, inst: Value) {
        let data = self.code.func[inst].clone();
        let args = Args::from_slice(operands(self.code.func, inst));
        self.code.site = data.site;
        match self.plan.kind(inst) {
            Kind::Uniform | Kind::Linear => {
                let firsts: Args = args.iter().map(|&arg| self.first(arg)).collect();
                let extent = if self.plan.kind(inst) == Kind::Linear { self.plan.width() } else { 1 };
                let first = self.run_scalar(inst, &firsts, extent);
                self.forms.firsts.insert(inst, first);
            }
            Kind::Apart => {
                let scalars: Vec<Args> = args.iter().map(|&arg| self.scalars(arg)).collect();
                let in_lane = |lane: usize| scalars.iter().map(|operand| operand[lane]).collect::<Args>();
                let results = (0..self.plan.width() as usize)
                    .map(|lane| self.run_scalar(inst, &in_lane(lane), 1))
                    .collect();
                self.forms.scalars.insert(inst, results);
            }
            Kind::Vector if data.op == Op::LoadElement => {
                let (array, first) = (self.first(args[0]), self.first(args[1]));
                self.guard_load(inst, array, first, self.plan.width());
                let load = |lead: i64| {
                    let index = self.code.binary_with(BinaryOp::Add, first, lead);
                    self.target.widen(&mut self.code, &data, &[array, index])
                };
                let results = (0..self.plan.width()).step_by(self.target.lanes.into()).map(load).collect();
                self.forms.vectors.insert(inst, results);
            }
            Kind::Vector => {
                let vectors: Vec<Args> = args.iter().map(|&arg| self.vectors(arg)).collect();
                let widen = |number: usize| {
                    let args: Args = vectors.iter().map(|operand| operand[number]).collect();
                    self.target.widen(&mut self.code, &data, &args)
                };
                let results = (0..self.plan.vectors).map(widen).collect();
                self.forms.vectors.insert(inst, results);
            }
        }
    }

    /// Runs `inst` on scalars, behind a guard if it needs one. An index stands for `extent` in a row.
    fn run_scalar(&mut self, inst: Value, args: &[Value], extent: i64) -> Value {
        let (op, ty) = (self.code.func[inst].op, self.code.func[inst].ty);
        match (op, ty.tag()) {
            (Op::CheckIndex(_) | Op::WrapIndex(_), _) => {
                self.require_run(args[0], args[1], extent);
                return args[0];
            }
            (Op::LoadElement, _) => self.guard_load(inst, args[0], args[1], extent),
            (Op::Narrow { .. }, Some(tag)) => {
                let has_type = self.code.is(args[0], TypeTest::Exact(tag));
                self.code.require(has_type);
            }
            _ => {}
        }
        self.code.emit(op, args, ty)
    }

    fn guard_load(&mut self, inst: Value, array: Value, index: Value, extent: i64) {
        if !is_checked_access(self.code.func, inst) {
            let length = self.code.emit(Op::ArrayLength, &[array], Ty::INT);
            self.require_run(index, length, extent);
        }
        if self.plan.moving.contains(self.code.func[inst].args[0]) {
            self.rule_out_rivals(inst, array);
        }
    }

    /// Goes on only if `extent` indices from `index` on are in `0..length`.
    fn require_run(&mut self, index: Value, mut length: Value, extent: i64) {
        if extent > 1 {
            let (starts, zero) = (self.code.binary_with(BinaryOp::Add, length, 1 - extent), self.code.int(0));
            length = self.code.extreme(Cond::Gt, starts, zero);
        }
        self.code.require_below(index, length);
    }

    fn rule_out_rivals(&mut self, load: Value, array: Value) {
        for &rival in self.plan.rivals.get(&load).into_iter().flatten() {
            let rival = self.first(rival);
            let differ = self.code.compare(Cond::Ne, array, rival);
            self.code.require(differ);
        }
    }

    /// Runs what the inner loop needs and does not change.
    pub fn run_prelude(&mut self) {
        let plan = self.plan;
        for &inst in &plan.prelude {
            if !plan.is_at_hand(inst) {
                self.run(inst);
            }
        }
        for &load in plan.rivals.keys() {
            let array = self.code.func[load].args[0];
            if !plan.moving.contains(array) {
                let mut arrays = self.scalars(array);
                arrays.dedup();
                for array in arrays {
                    self.rule_out_rivals(load, array);
                }
            }
        }
    }
}
