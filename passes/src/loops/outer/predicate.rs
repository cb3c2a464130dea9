//! Runs the region on vectors. Its loops stay loops, and the rest becomes a straight run of code.
//!
//! Every block runs in every lane. An edge's *predicate* is the mask of the lanes that take it, and
//! chooses what each join receives. A lane that leaves a loop has what it still needs put aside, and
//! then computes rubbish until the others have left too.

use pjuliac_ir::{Args, BinaryOp, Block, Cond, Constant, Edge, Op, Terminator, Ty, UnaryOp, Value, Variable};

use super::kinds::Kind;
use super::lanes::Lanes;
use super::region::{Level, Step};
use crate::loops::Shape;
use crate::loops::counter::Counter;

/// A lane that runs ahead of a `break` or a failure might never finish, so after this many iterations
/// the loop is left to the scalar code.
const PATIENCE: i64 = 1 << 20;

/// Lanes that are filled one by one repay the buffer only in a long loop.
const FEWEST_TRIPS_APART: i64 = 11;
/// The same for the slowest lane of a loop whose length shows only afterwards.
const FEWEST_TRIPS_MASKED: i64 = 6;

/// A mask in each vector, or `None` for all lanes.
type Mask = Option<Args>;

/// An edge that is still to be followed.
struct Path {
    /// A block, and the edge's place in its terminator.
    source: (Block, usize),
    edge: Edge,
    taken: Mask,
}

/// The loop that is being written.
struct Frame<'a> {
    level: &'a Level,
    is_masked: bool,
    /// What is put aside for each value that is needed after the loop.
    kept: Vec<(Value, Vec<Variable>)>,
    /// The lanes that have taken each exit.
    taken: Vec<Vec<Variable>>,
    done: Block,
}

/// Writes one level.
struct Runner<'a, 'b> {
    lanes: &'b mut Lanes<'a>,
    frame: Option<Frame<'a>>,
    /// The lanes that are in this level.
    active: Mask,
    pending: Vec<Path>,
}

/// Returns the rows of the buffer: each result, and then the number of the exit taken if there is a choice.
pub fn run_region(lanes: &mut Lanes) -> Vec<Args> {
    let plan = lanes.plan;
    lanes.run_prelude();
    let mut runner = Runner { lanes, frame: None, active: None, pending: Vec::new() };
    runner.steps(&plan.region.top);
    let mut rows: Vec<Args> = plan.results.iter().map(|&result| runner.lanes.vectors(result)).collect();
    let mut numbers: Option<Args> = None;
    while plan.region.top.exits.len() > 1
        && let Some(path) = runner.pending.pop()
    {
        let number = plan.region.top.exits.iter().position(|exit| exit.source == path.source);
        let number = runner.everywhere(number.expect("only exits are left") as i64);
        numbers = Some(match numbers {
            Some(others) => runner.choose(&path.taken, number, &others),
            None => number,
        });
    }
    rows.extend(numbers);
    rows
}

impl<'a> Runner<'a, '_> {
    fn everywhere(&mut self, number: i64) -> Args {
        let plan = self.lanes.plan;
        Args::from_elem(plan.packing.splat_int(&mut self.lanes.code, number), plan.vectors)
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
        if let Op::Unary(UnaryOp::Not) = self.lanes.code.func[condition].op
            && let opposite = self.lanes.code.func[condition].args[0]
            && self.lanes.forms.vectors.contains_key(&opposite)
        {
            return self.mask_of(opposite, !truth);
        }
        let holds = self.lanes.vectors(condition);
        if truth {
            return Some(holds);
        }
        let all = self.everywhere(-1);
        Some(self.combine(BinaryOp::Xor, &holds, &all))
    }

    fn choose(&mut self, mask: &Mask, chosen: Args, others: &[Value]) -> Args {
        let Some(mask) = mask else { return chosen };
        (0..mask.len()).map(|n| self.lanes.code.select(mask[n], chosen[n], others[n])).collect()
    }

    fn any(&mut self, mask: &[Value]) -> Value {
        self.lanes.plan.packing.any(&mut self.lanes.code, mask)
    }

    /// Variables that hold the vectors of a value of `ty`, and start as zeros.
    fn zeroed(&mut self, ty: Ty) -> Vec<Variable> {
        let Lanes { code, plan, .. } = self.lanes;
        let zero = code.constant(Constant { tag: ty.tag().expect("a number has a tag"), bits: 0 });
        let zeros = plan.packing.splat(code, zero);
        let variable = |_| {
            let variable = code.func.variables.push(plan.packing.ty(ty));
            code.set(variable, zeros);
            variable
        };
        (0..plan.vectors).map(variable).collect()
    }

    fn get(&mut self, variables: &[Variable]) -> Args {
        variables.iter().map(|&variable| self.lanes.code.get(variable)).collect()
    }

    fn set(&mut self, variables: &[Variable], vectors: Args) {
        for (&variable, vector) in variables.iter().zip(vectors) {
            self.lanes.code.set(variable, vector);
        }
    }

    fn steps(&mut self, level: &'a Level) {
        for (place, step) in level.steps.iter().enumerate() {
            match step {
                &Step::Block(block, _) if place == 0 => self.block(block, &None),
                &Step::Block(block, always_runs) => {
                    let runs = self.enter(block, always_runs);
                    self.block(block, &runs);
                }
                Step::Loop(shape, inner) => self.inner_loop(*shape, inner),
            }
        }
    }

    /// Runs a loop for the lanes that come to it, if any does.
    fn inner_loop(&mut self, shape: Shape, level: &'a Level) {
        let plan = self.lanes.plan;
        let way_in = self.pending.iter().position(|path| path.edge.target == shape.header);
        let Path { edge, taken: runs, .. } = self.pending.remove(way_in.expect("a loop has a preheader"));
        let mut kept: Vec<(Value, Vec<Variable>)> = Vec::new();
        for &value in
            level.exits.iter().flat_map(|exit| &exit.live).filter(|&&value| plan.moving.contains(value))
        {
            if kept.iter().all(|(other, _)| *other != value) {
                kept.push((value, self.zeroed(self.lanes.code.func[value].ty)));
            }
        }
        let taken = level.exits.iter().map(|_| self.zeroed(Ty::INT)).collect();
        let done = self.lanes.code.func.add_block();
        let entering = self.both(&runs, &self.active.clone());
        if let Some(entering) = &entering {
            let is_wanted = self.any(entering);
            let skip = self.lanes.code.fork(is_wanted);
            self.lanes.code.func[skip].terminator = Terminator::Jump(done.into());
        }

        let forms = self.lanes.forms.clone();
        let frame = Frame { level, is_masked: plan.masked.contains(shape.id), kept, taken, done };
        let mut inner =
            Runner { lanes: self.lanes, frame: Some(frame), active: entering, pending: Vec::new() };
        inner.repeat(shape, level, &edge.args);
        let Frame { kept, taken, .. } = inner.frame.expect("it was given one");
        self.lanes.forms = forms;
        self.lanes.code.block = done;
        for (value, variables) in kept {
            let vectors = self.get(&variables);
            self.lanes.forms.hand_on(value, vectors);
        }

        // A join needs no predicate for its last edge, so the one that costs most to follow goes there.
        let mut exits: Vec<_> = level.exits.iter().zip(taken).collect();
        exits.sort_by_key(|(exit, _)| !self.is_uniform_test(exit.source.0));
        for (exit, lanes) in exits {
            let taken = if level.exits.len() == 1 { runs.clone() } else { Some(self.get(&lanes)) };
            self.follow(Path { source: exit.source, edge: exit.edge.clone(), taken });
        }
    }

    fn is_uniform_test(&self, block: Block) -> bool {
        self.lanes.code.func[block]
            .terminator
            .operands()
            .iter()
            .all(|&test| self.lanes.kind(test) == Kind::Uniform)
    }

    /// Writes the loop itself, given what its parameters start as.
    fn repeat(&mut self, shape: Shape, level: &'a Level, starts: &[Value]) {
        let plan = self.lanes.plan;
        let is_masked = plan.masked.contains(shape.id);
        let counter = Counter::of(self.lanes.code.func, self.lanes.graph.nest, shape);
        let must_be_long = plan.works_apart && plan.region.top.loops().len() == 1;
        if let Some(counter) = counter.filter(|counter| self.is_uniform(*counter)) {
            let counter = counter.with_ends(self.lanes.first(counter.start), self.lanes.first(counter.bound));
            if must_be_long {
                self.require_many_trips(counter);
            }
            if let Some(tape) = self.lanes.tape {
                tape.open(&mut self.lanes.code, plan, counter);
            }
        }
        let is_counted = counter.is_some();
        let may_be_endless = is_masked || (self.active.is_some() && !is_counted);
        if is_masked && self.active.is_none() {
            self.active = Some(self.everywhere(-1));
        }
        let params = self.lanes.code.func[shape.header].params.clone();
        let patience = self.lanes.code.int(PATIENCE);
        let entering = self.carried(&params, starts, patience);
        let header = self.lanes.code.func.add_block();
        self.lanes.code.jump(header, &entering);
        let preheader = std::mem::replace(&mut self.lanes.code.block, header);
        self.lanes.open_loops.push((shape, preheader));
        let mut received = self.lanes.code.func.add_params_like(header, &entering).into_iter();
        let patience = received.next().expect("it comes first");
        for &param in &params {
            if plan.kind(param) == Kind::Vector {
                self.lanes.forms.vectors.insert(param, received.by_ref().take(plan.vectors).collect());
            } else {
                self.lanes.forms.firsts.extend(received.next().map(|first| (param, first)));
            }
        }
        if is_masked {
            self.active = Some(received.collect());
        }
        if let Some(tape) = self.lanes.tape {
            tape.advance(&mut self.lanes.code, plan);
        }

        self.steps(level);
        let back = self.pending.pop().expect("the latch leads back").edge;
        let patience = self.lanes.code.binary_with(BinaryOp::Add, patience, -1);
        let nexts = self.carried(&params, &back.args, patience);
        self.lanes.open_loops.pop();
        if may_be_endless {
            let is_patient = self.lanes.code.compare_with(Cond::Ne, patience, 0);
            self.lanes.code.require(is_patient);
        }
        match (self.active.clone(), &self.frame) {
            (Some(active), &Some(Frame { is_masked: true, done, .. })) => {
                let goes_on = self.any(&active);
                let code = &mut self.lanes.code;
                let over = code.func.add_block();
                code.branch(goes_on, Edge::new(header, &nexts), over);
                code.block = over;
                if must_be_long {
                    let was_long = code.compare_with(Cond::Le, patience, PATIENCE - FEWEST_TRIPS_MASKED);
                    code.require(was_long);
                }
                code.jump(done, &[]);
            }
            _ => self.lanes.code.jump(header, &nexts),
        }
    }

    fn is_uniform(&self, counter: Counter) -> bool {
        [counter.start, counter.bound].iter().all(|&end| self.lanes.kind(end) == Kind::Uniform)
    }

    fn require_many_trips(&mut self, counter: Counter) {
        let code = &mut self.lanes.code;
        let (_, distance, _) = counter.emit_extent(code);
        let is_long = code.compare_with(Cond::Ge, distance, FEWEST_TRIPS_APART * counter.step.abs());
        code.require(is_long);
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
        if self.frame.as_ref().is_some_and(|frame| frame.is_masked) {
            carried.extend(self.active.iter().flatten());
        }
        carried
    }

    /// Gives a block its parameters, and returns its predicate.
    fn enter(&mut self, block: Block, always_runs: bool) -> Mask {
        let entering: Vec<Path> = self.pending.extract_if(.., |path| path.edge.target == block).collect();
        let (last, others) = entering.split_last().expect("a usual block has an entrance");
        for (place, param) in self.lanes.code.func[block].params.clone().into_iter().enumerate() {
            let mut received = self.lanes.vectors(last.edge.args[place]);
            for path in others.iter().filter(|path| path.edge.args[place] != last.edge.args[place]) {
                let passed = self.lanes.vectors(path.edge.args[place]);
                received = self.choose(&path.taken, passed, &received);
            }
            self.lanes.forms.vectors.insert(param, received);
        }
        let mut runs = last.taken.clone().filter(|_| !always_runs)?;
        for path in others {
            runs = self.combine(BinaryOp::Or, &runs, path.taken.as_ref()?);
        }
        Some(runs)
    }

    fn block(&mut self, block: Block, runs: &Mask) {
        let (plan, graph) = (self.lanes.plan, self.lanes.graph);
        let data = self.lanes.code.func[block].clone();
        for &inst in data.params.iter().chain(&data.insts).filter(|&&inst| plan.moving.contains(inst)) {
            match self.lanes.code.func[inst].op {
                Op::Param => {}
                Op::Check(_) => self.require(self.lanes.code.func[inst].args[0], true, runs),
                _ if self.lanes.needs_mask(inst, runs.is_some()) => {
                    let here = self.both(runs, &self.active.clone());
                    self.lanes.run(inst, here.as_deref());
                }
                _ => self.lanes.run(inst, None),
            }
            self.lanes.record(inst);
        }
        self.lanes.code.site = data.site;
        let edges = data.terminator.edges();
        let path =
            |index: usize, taken: Mask| Path { source: (block, index), edge: edges[index].clone(), taken };
        let Terminator::Branch(condition, _) = data.terminator else {
            return self.follow(path(0, runs.clone()));
        };
        if let Some(rare) = edges.iter().position(|edge| !graph.is_usual(edge)) {
            self.require(condition, rare != 0, runs);
            return self.follow(path(1 - rare, runs.clone()));
        }
        let exit = (0..2).find_map(|index| Some((index, self.exit_number((block, index))?)));
        let Some((leaving, number)) = exit else {
            for index in 0..2 {
                let chosen = self.mask_of(condition, index == 0);
                let taken = self.both(runs, &chosen);
                self.follow(path(index, taken));
            }
            return;
        };
        if runs.is_none() && self.lanes.kind(condition) == Kind::Uniform {
            self.leave_together(number, condition, leaving == 0);
        } else {
            let chosen = self.mask_of(condition, leaving == 0);
            let taken = self.both(runs, &chosen);
            self.follow(path(leaving, taken));
        }
        self.follow(path(1 - leaving, runs.clone()));
    }

    fn exit_number(&self, source: (Block, usize)) -> Option<usize> {
        self.frame.as_ref()?.level.exits.iter().position(|exit| exit.source == source)
    }

    /// Lets some lanes leave the loop, or notes the edge for later.
    fn follow(&mut self, path: Path) {
        let Some(number) = self.exit_number(path.source) else { return self.pending.push(path) };
        let active = self.active.clone().expect("lanes that leave apart have a mask");
        let leaving = self.both(&path.taken, &Some(active.clone())).expect("one of them is a mask");
        self.keep(number, &Some(leaving.clone()));
        self.active = Some(self.combine(BinaryOp::Xor, &active, &leaving));
    }

    /// Takes an exit with all the lanes that are left, if a uniform Bool is `truth`.
    fn leave_together(&mut self, number: usize, condition: Value, truth: bool) {
        let [leaves, stays] = [(); 2].map(|()| self.lanes.code.func.add_block());
        let (then, otherwise) = if truth { (leaves, stays) } else { (stays, leaves) };
        let holds = self.lanes.first(condition);
        self.lanes.code.branch(holds, then, otherwise);
        self.lanes.code.block = leaves;
        // What is converted on the way out is not there for the rest of the loop.
        let forms = self.lanes.forms.clone();
        self.keep(number, &self.active.clone());
        self.lanes.forms = forms;
        self.lanes.code.jump(self.frame.as_ref().expect("only a loop is left").done, &[]);
        self.lanes.code.block = stays;
    }

    /// Puts aside what the lanes that take an exit still need.
    fn keep(&mut self, number: usize, leaving: &Mask) {
        let frame = self.frame.take().expect("only a loop is left");
        // Without masks, no lane has left before.
        let changing = leaving.clone().filter(|_| frame.is_masked);
        for (value, variables) in
            frame.kept.iter().filter(|(value, _)| frame.level.exits[number].live.contains(value))
        {
            let (now, earlier) = (self.lanes.vectors(*value), self.get(variables));
            let chosen = self.choose(&changing, now, &earlier);
            self.set(variables, chosen);
        }
        let (now, earlier) =
            (leaving.clone().unwrap_or_else(|| self.everywhere(-1)), self.get(&frame.taken[number]));
        let taken = self.combine(BinaryOp::Or, &earlier, &now);
        self.set(&frame.taken[number], taken);
        self.frame = Some(frame);
    }

    /// Gives up unless a Bool is `truth` in all the lanes that run here.
    fn require(&mut self, condition: Value, truth: bool, runs: &Mask) {
        let (test, must_hold) = if runs.is_none() && self.lanes.kind(condition) == Kind::Uniform {
            (self.lanes.first(condition), truth)
        } else {
            let here = self.both(runs, &self.active.clone());
            let is_wrong = self.mask_of(condition, !truth);
            let fails = self.both(&here, &is_wrong).expect("a condition gives a mask");
            (self.any(&fails), false)
        };
        let code = &mut self.lanes.code;
        let is_right = if must_hold { test } else { code.unary(UnaryOp::Not, test, Ty::BOOL) };
        code.require(is_right);
    }
}
