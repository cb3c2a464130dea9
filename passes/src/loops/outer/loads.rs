//! Loads an element for each lane, and makes sure that every index is in range.
//!
//! | The indices      | How they are loaded    | Their guard                                   |
//! | ---------------- | ---------------------- | --------------------------------------------- |
//! | Follow each other | As one vector         | On the first                                  |
//! | Are evenly spaced | One by one            | On the first and the last                     |
//! | Are any others    | One by one, *gathered* | None: a lane out of range reads element zero |
//!
//! Where lanes that have left a loop may carry their indices out of range, a guard that fails leads to a gather.

use pjuliac_ir::{Args, BinaryOp, Cond, Op, Ty, Value};

use super::kinds::Kind;
use super::lanes::Lanes;
use crate::analysis::is_checked_access;
use crate::loops::counter::FAR;

impl Lanes<'_> {
    /// Runs a load from one array whose result is a vector.
    pub fn load(&mut self, inst: Value) -> Args {
        let [array, index] = self.code.func[inst].args[..] else { unreachable!("a load has two operands") };
        let array = self.first(array);
        let gather = |lanes: &mut Self| lanes.gather(inst, array, index);
        if !matches!(self.kind(index), Kind::Linear | Kind::Strided) {
            return gather(self);
        }
        let overruns = self.plan.overrunning.contains(inst);
        let load = |lanes: &mut Self| {
            if overruns || !is_checked_access(lanes.code.func, inst) {
                let length = lanes.code.emit(Op::ArrayLength, &[array], Ty::INT);
                lanes.require_spaced(index, length);
            }
            lanes.load_spaced(inst, array, index)
        };
        if overruns { self.attempt(load, gather) } else { load(self) }
    }

    /// Runs the check of an index that is uniform, linear or strided.
    pub fn check_spaced(&mut self, check: Value, mask: Option<&[Value]>) {
        let (index, length) = (self.code.func[check].args[0], self.code.func[check].args[1]);
        let in_all_lanes = |lanes: &mut Self| {
            lanes.require_spaced(index, lanes.first(length));
            Args::new()
        };
        if self.plan.overrunning.contains(check) {
            self.attempt(in_all_lanes, |lanes| {
                lanes.check_indices(index, length, mask);
                Args::new()
            });
        } else {
            in_all_lanes(self);
        }
    }

    /// The vectors that `quick` gives; or, if one of its guards fails, those that `careful` does.
    fn attempt(
        &mut self,
        quick: impl FnOnce(&mut Self) -> Args,
        careful: impl FnOnce(&mut Self) -> Args,
    ) -> Args {
        let [other, join] = [(); 2].map(|()| self.code.func.add_block());
        self.code.func[other].cold = true;
        let fallback = std::mem::replace(&mut self.code.fallback, other);
        let results = quick(self);
        self.code.jump(join, &results);
        (self.code.block, self.code.fallback) = (other, fallback);
        // What is converted here is not there for the rest of the loop.
        let forms = self.forms.clone();
        let results = careful(self);
        self.forms = forms;
        self.code.jump(join, &results);
        self.code.block = join;
        self.code.func.add_params_like(join, &results)
    }

    fn load_spaced(&mut self, inst: Value, array: Value, index: Value) -> Args {
        let (kind, packing) = (self.kind(index), &self.plan.packing);
        let first = self.first(index);
        let mut vectors = Args::new();
        if kind == Kind::Linear && self.target.can_access(self.code.func[array].ty) {
            for lead in (0..self.plan.width()).step_by(packing.lanes.into()) {
                let index = self.code.binary_with(BinaryOp::Add, first, lead);
                vectors.push(packing.widen(&mut self.code, inst, &[array, index]));
            }
            return vectors;
        }
        let stride = self.stride(index);
        let mut next = first;
        for _ in 0..self.plan.vectors {
            let mut indices = Args::new();
            for _ in 0..packing.lanes {
                indices.push(next);
                next = self.code.binary(BinaryOp::Add, next, stride);
            }
            vectors.push(self.load_each(inst, array, &indices));
        }
        vectors
    }

    fn gather(&mut self, inst: Value, array: Value, index: Value) -> Args {
        let packing = &self.plan.packing;
        let length = self.code.emit(Op::ArrayLength, &[array], Ty::INT);
        let has_elements = self.code.compare_with(Cond::Ne, length, 0);
        self.code.require(has_elements);
        let lengths = packing.splat(&mut self.code, length);
        let mut vectors = Args::new();
        for indices in self.vectors(index) {
            let fit = self.code.emit(Op::Compare(Cond::Below), &[indices, lengths], packing.ty(Ty::INT));
            let safe = self.code.binary(BinaryOp::And, indices, fit);
            let indices: Args = (0..packing.lanes)
                .map(|lane| self.code.emit(Op::ExtractLane(lane), &[safe], Ty::INT))
                .collect();
            vectors.push(self.load_each(inst, array, &indices));
        }
        vectors
    }

    fn load_each(&mut self, inst: Value, array: Value, indices: &[Value]) -> Value {
        let (ty, packing) = (self.code.func[inst].ty, &self.plan.packing);
        let mut elements = Args::new();
        for &index in indices {
            let element = self.code.emit(Op::LoadElement, &[array, index], ty);
            elements.push(packing.as_lane(&mut self.code, element));
        }
        self.code.emit(Op::FromLanes, &elements, packing.ty(ty))
    }

    /// Goes on only if an index that is uniform, linear or strided is in `0..length` in every lane.
    fn require_spaced(&mut self, index: Value, mut length: Value) {
        let (first, last_lane) = (self.first(index), self.plan.width() - 1);
        match self.kind(index) {
            Kind::Linear => {
                let starts = self.code.binary_with(BinaryOp::Add, length, -last_lane);
                let zero = self.code.int(0);
                length = self.code.extreme(Cond::Gt, starts, zero);
            }
            Kind::Strided => {
                // A longer stride could carry the index all the way around and back into range.
                let stride = self.stride(index);
                let shifted = self.code.binary_with(BinaryOp::Add, stride, FAR);
                let limit = self.code.int(2 * FAR);
                self.code.require_below(shifted, limit);
                let span = self.code.binary_with(BinaryOp::Mul, stride, last_lane);
                let last = self.code.binary(BinaryOp::Add, first, span);
                self.code.require_below(last, length);
            }
            _ => {}
        }
        self.code.require_below(first, length);
    }

    /// Goes on only if the check of an index that is a vector passes in the lanes that matter.
    pub fn check_indices(&mut self, index: Value, length: Value, mask: Option<&[Value]>) -> Args {
        let (indices, lengths) = (self.vectors(index), self.vectors(length));
        let mut failures = Args::new();
        for number in 0..indices.len() {
            let operands = [indices[number], lengths[number]];
            let fit = self.code.emit(Op::Compare(Cond::Below), &operands, self.plan.packing.ty(Ty::INT));
            let fails = self.plan.packing.binary_with(&mut self.code, BinaryOp::Xor, fit, -1);
            failures.push(mask.map_or(fails, |mask| self.code.binary(BinaryOp::And, fails, mask[number])));
        }
        let passes = self.plan.packing.none(&mut self.code, &failures);
        self.code.require(passes);
        indices
    }
}
