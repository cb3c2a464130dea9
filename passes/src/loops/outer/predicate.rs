//! Runs the inner loop on vectors, as one straight run of code.
//!
//! Every block runs in every lane. An edge's *predicate* is the mask of the lanes that take it, and
//! chooses what each join receives. A lane that leaves the loop has its results put aside, and then
//! computes rubbish until the others have left too.

use pjuliac_ir::{Args, BinaryOp, Block, Cond, Edge, Op, Terminator, Ty, UnaryOp, Value, Variable};

use super::lanes::Lanes;
use super::plan::Kind;

/// A lane that runs ahead of a `break` or a failure might never finish, so after this many iterations
/// the loop is left to the scalar code.
const PATIENCE: i64 = 1 << 20;

/// A mask in each vector, or `None` for all lanes.
type Mask = Option<Args>;

struct Runner<'a, 'b> {
    lanes: &'b mut Lanes<'a>,
    /// The lanes that have not left.
    active: Mask,
    /// The vectors of each result, and then those of the number of the exit taken.
    kept: Vec<Variable>,
    /// Holds in some lane if a check has failed in one.
    has_failed: Variable,
    /// The edges that are still to be followed, with their predicates.
    pending: Vec<(Edge, Mask)>,
    done: Block,
}

/// Emits the loop, given what its parameters start as, and returns what goes into the buffer.
pub fn run_inner_loop(lanes: &mut Lanes, starts: &[Value]) -> Vec<Value> {
    let plan = lanes.plan;
    lanes.run_prelude();
    let exit_row = (plan.exits.len() > 1).then_some(Ty::INT);
    let types: Vec<Ty> =
        plan.results.iter().map(|&result| lanes.code.func[result].ty).chain(exit_row).collect();
    let kept = types
        .iter()
        .flat_map(|&ty| std::iter::repeat_n(ty, plan.vectors))
        .map(|ty| zeroed(lanes, ty))
        .collect();
    let has_failed = zeroed(lanes, Ty::INT);
    let done = lanes.code.func.add_block();
    let mut runner = Runner { lanes, active: None, kept, has_failed, pending: Vec::new(), done };
    runner.run(starts);

    let code = &mut runner.lanes.code;
    code.block = done;
    let has_failed = code.get(has_failed);
    let any = code.emit(Op::AnyLane, &[has_failed], Ty::BOOL);
    let none = code.unary(UnaryOp::Not, any, Ty::BOOL);
    code.require(none);
    runner.kept.iter().map(|&variable| code.get(variable)).collect()
}

/// A variable that holds a vector of `ty`, and starts as zeros.
fn zeroed(lanes: &mut Lanes, ty: Ty) -> Variable {
    let zero =
        lanes.code.constant(pjuliac_ir::Constant { tag: ty.tag().expect("a number has a tag"), bits: 0 });
    let zeros = lanes.target.splat(&mut lanes.code, zero);
    let variable = lanes.code.func.variables.push(lanes.target.ty(ty));
    lanes.code.set(variable, zeros);
    variable
}

impl Runner<'_, '_> {
    fn run(&mut self, starts: &[Value]) {
        let plan = self.lanes.plan;
        if plan.is_masked {
            self.active =
                Some(Args::from_elem(self.lanes.target.splat_int(&mut self.lanes.code, -1), plan.vectors));
            for &(condition, truth) in &plan.conditions {
                let holds = self.mask_of(condition, truth);
                self.active = self.both(&self.active.clone(), &holds);
            }
        }
        let params = self.lanes.code.func[plan.inner.header].params.clone();
        let patience = self.lanes.code.int(PATIENCE);
        let entering = self.carried(&params, starts, patience);
        let header = self.lanes.code.func.add_block();
        self.lanes.code.jump(header, &entering);
        self.lanes.preheader = Some(std::mem::replace(&mut self.lanes.code.block, header));
        let mut received = self.lanes.code.func.add_params_like(header, &entering).into_iter();
        let patience = received.next().expect("it comes first");
        for &param in &params {
            if plan.kind(param) == Kind::Vector {
                self.lanes.forms.vectors.insert(param, received.by_ref().take(plan.vectors).collect());
            } else {
                self.lanes.forms.firsts.extend(received.next().map(|first| (param, first)));
            }
        }
        self.active = plan.is_masked.then(|| received.collect());

        for &(block, always_runs) in &plan.blocks {
            let runs = if block == plan.inner.header { None } else { self.enter(block, always_runs) };
            self.block(block, &runs);
        }
        let (back, _) = self.pending.pop().expect("the latch leads back");
        let patience = self.lanes.code.binary_with(BinaryOp::Add, patience, -1);
        let nexts = self.carried(&params, &back.args, patience);
        let code = &mut self.lanes.code;
        let Some(active) = &self.active else { return code.jump(header, &nexts) };
        let is_patient = code.compare_with(Cond::Ne, patience, 0);
        code.require(is_patient);
        let union = active[1..].iter().fold(active[0], |union, &mask| code.binary(BinaryOp::Or, union, mask));
        let goes_on = code.emit(Op::AnyLane, &[union], Ty::BOOL);
        code.branch(goes_on, Edge::new(header, &nexts), self.done);
    }

    /// The arguments of the vector loop's header, given those of the old one.
    fn carried(&mut self, params: &[Value], args: &[Value], patience: Value) -> Vec<Value> {
        let mut carried = vec![patience];
        for (&param, &arg) in params.iter().zip(args) {
            if self.lanes.plan.kind(param) == Kind::Vector {
                carried.extend(self.lanes.vectors(arg));
            } else {
                carried.push(self.lanes.first(arg));
            }
        }
        carried.extend(self.active.iter().flatten());
        carried
    }

    fn combine(&mut self, op: BinaryOp, x: &[Value], y: &[Value]) -> Args {
        x.iter().zip(y).map(|(&x, &y)| self.lanes.code.binary(op, x, y)).collect()
    }

    fn both(&mut self, x: &Mask, y: &Mask) -> Mask {
        match (x, y) {
            (Some(x), Some(y)) => Some(self.combine(BinaryOp::And, x, y)),
            _ => x.clone().or(y.clone()),
        }
    }

    /// The lanes in which a Bool is `truth`.
    fn mask_of(&mut self, condition: Value, truth: bool) -> Mask {
        let holds = self.lanes.vectors(condition);
        let Lanes { code, target, .. } = self.lanes;
        Some(if truth {
            holds
        } else {
            holds.iter().map(|&mask| target.binary_with(code, BinaryOp::Xor, mask, -1)).collect()
        })
    }

    fn choose(&mut self, mask: &Mask, chosen: Args, others: &[Value]) -> Args {
        let Some(mask) = mask else { return chosen };
        (0..mask.len()).map(|n| self.lanes.code.select(mask[n], chosen[n], others[n])).collect()
    }

    /// Gives a block its parameters, and returns its predicate.
    fn enter(&mut self, block: Block, always_runs: bool) -> Mask {
        let entering: Vec<(Edge, Mask)> =
            self.pending.extract_if(.., |(edge, _)| edge.target == block).collect();
        let ((last, last_mask), others) = entering.split_last().expect("a hot block has an entrance");
        for (place, param) in self.lanes.code.func[block].params.clone().into_iter().enumerate() {
            let mut received = self.lanes.vectors(last.args[place]);
            for (edge, mask) in others.iter().filter(|(edge, _)| edge.args[place] != last.args[place]) {
                let passed = self.lanes.vectors(edge.args[place]);
                received = self.choose(mask, passed, &received);
            }
            self.lanes.forms.vectors.insert(param, received);
        }
        let mut runs = last_mask.clone().filter(|_| !always_runs)?;
        for (_, mask) in others {
            runs = self.combine(BinaryOp::Or, &runs, mask.as_ref()?);
        }
        Some(runs)
    }

    fn block(&mut self, block: Block, runs: &Mask) {
        let plan = self.lanes.plan;
        let data = self.lanes.code.func[block].clone();
        for &inst in data.insts.iter().filter(|&&inst| plan.moving.contains(inst)) {
            match self.lanes.code.func[inst].op {
                Op::Check(_) => self.require(self.lanes.code.func[inst].args[0], true, runs),
                _ => self.lanes.run(inst),
            }
        }
        self.lanes.code.site = data.site;
        let Terminator::Branch(condition, edges) = data.terminator else {
            return self.pending.push((data.terminator.edges()[0].clone(), runs.clone()));
        };
        let Some(leaving) = edges.iter().position(|edge| !plan.is_hot(edge.target)) else {
            for (index, edge) in edges.into_iter().enumerate() {
                let chosen = self.mask_of(condition, index == 0);
                let taken = self.both(runs, &chosen);
                self.pending.push((edge, taken));
            }
            return;
        };
        match plan.exits.iter().position(|exit| exit.source == (block, leaving)) {
            Some(exit) => self.leave(exit, condition, leaving == 0, runs),
            None => self.require(condition, leaving != 0, runs),
        }
        self.pending.push((edges[1 - leaving].clone(), runs.clone()));
    }

    /// Gives up, now or after the loop, unless a Bool is `truth` in all the lanes that run here.
    fn require(&mut self, condition: Value, truth: bool, runs: &Mask) {
        if runs.is_none() && self.lanes.plan.kind(condition) == Kind::Uniform {
            let holds = self.lanes.first(condition);
            let code = &mut self.lanes.code;
            let is_right = if truth { holds } else { code.unary(UnaryOp::Not, holds, Ty::BOOL) };
            return code.require(is_right);
        }
        let fails = self.lanes_where(condition, !truth, runs);
        let code = &mut self.lanes.code;
        let union = fails
            .into_iter()
            .fold(code.get(self.has_failed), |union, mask| code.binary(BinaryOp::Or, union, mask));
        code.set(self.has_failed, union);
    }

    /// The active lanes, of those that run here, in which a Bool is `truth`.
    fn lanes_where(&mut self, condition: Value, truth: bool, runs: &Mask) -> Args {
        let here = self.both(runs, &self.active.clone());
        let holds = self.mask_of(condition, truth);
        self.both(&here, &holds).expect("a condition gives a mask")
    }

    /// Lets the lanes in which a Bool is `truth` take an exit.
    fn leave(&mut self, exit: usize, condition: Value, truth: bool, runs: &Mask) {
        let plan = self.lanes.plan;
        if plan.is_uniform_exit(self.lanes.code.func, &plan.exits[exit]) {
            let [leaves, stays] = [(); 2].map(|()| self.lanes.code.func.add_block());
            let (then, otherwise) = if truth { (leaves, stays) } else { (stays, leaves) };
            let holds = self.lanes.first(condition);
            self.lanes.code.branch(holds, then, otherwise);
            self.lanes.code.block = leaves;
            // What is converted on the way out is not there for the rest of the loop.
            let forms = self.lanes.forms.clone();
            self.keep(exit, &self.active.clone());
            self.lanes.forms = forms;
            self.lanes.code.jump(self.done, &[]);
            self.lanes.code.block = stays;
            return;
        }
        let leaving = self.lanes_where(condition, truth, runs);
        self.keep(exit, &Some(leaving.clone()));
        let active = self.active.take().expect("lanes that leave apart have a mask");
        self.active = Some(self.combine(BinaryOp::Xor, &active, &leaving));
    }

    /// Puts aside the results of the lanes that take an exit.
    fn keep(&mut self, exit: usize, leaving: &Mask) {
        let plan = self.lanes.plan;
        let mut rows: Vec<(usize, Args)> =
            plan.exits[exit].rows.iter().map(|&row| (row, self.lanes.vectors(plan.results[row]))).collect();
        if exit > 0 {
            let number = self.lanes.target.splat_int(&mut self.lanes.code, exit as i64);
            rows.push((plan.results.len(), Args::from_elem(number, plan.vectors)));
        }
        for (row, values) in rows {
            let variables = self.kept[row * plan.vectors..][..plan.vectors].to_vec();
            let earlier: Args = variables.iter().map(|&variable| self.lanes.code.get(variable)).collect();
            for (variable, value) in variables.into_iter().zip(self.choose(leaving, values, &earlier)) {
                self.lanes.code.set(variable, value);
            }
        }
    }
}
