//! Carries out a [`Plan`]: after its [`super::guards`], the vector loop, and the way from there to the old loop.

use pjuliac_ir::{Args, BinaryOp, Block, Cond, Constant, Function, Op, Ty, UnaryOp, Value};
use rustc_hash::FxHashMap;

use super::plan::{Plan, Role};
use super::reduction::{Reduction, Wrap};
use super::strip::Strips;
use crate::edit::Copier;
use crate::loops::Shape;
use crate::loops::vectors::{Packing, Vectors, fits_a_lane, is_access};

/// Writes the vector form of instructions.
pub struct Widener<'a> {
    pub strips: Strips<'a>,
    pub plan: &'a Plan,
    pub packing: &'a Packing,
    /// The vector for each value of the body, and for each invariant. Some sums stay one number.
    vectors: FxHashMap<Value, Value>,
    /// What each linear value is in the first lane, and the copy of each invariant one.
    pub scalars: Copier,
    /// Where the vector loop ends. It takes what the loop's header does.
    after: Block,
}

pub fn vector_loop(func: &mut Function, shape: Shape, plan: &Plan, target: &mut Vectors) {
    let (counter, packing) = (plan.counter, &plan.packing);
    let params = func[shape.header].params.clone();
    let after = func.add_block();
    let strips = if plan.is_open_ended {
        Strips::open_ended(func, shape, counter)
    } else {
        Strips::new(func, shape, counter, plan.width())
    };
    let mut widener =
        Widener { strips, plan, packing, vectors: FxHashMap::default(), scalars: Copier::default(), after };
    widener.guard(target);
    widener.splat_invariants();

    let mut starts = widener.strips.original.args.clone();
    for &(place, reduction) in &plan.reductions {
        let code = &mut widener.strips.code;
        starts[place] = match reduction {
            Reduction::By(BinaryOp::And, _) => packing.splat_int(code, -1),
            Reduction::By(op, _) if op.is_float_extreme() => packing.splat(code, starts[place]),
            Reduction::By(..) => packing.splat_int(code, 0),
            Reduction::Extreme(_) | Reduction::FloatExtreme(_) => packing.splat(code, starts[place]),
            Reduction::InOrder | Reduction::Count(_) => starts[place],
        };
    }
    // The counter of every lane travels as one more parameter.
    let lowest = widener.in_first_lane(counter.start);
    starts.push(target.counting_from(&mut widener.strips.code, packing, lowest, counter.step.abs()));
    // Two vectors take turns at gathering, so that neither waits for the other.
    let paired =
        plan.reductions.iter().filter(|(_, reduction)| reduction.is_in_lanes() && plan.vectors() == 2);
    let twins: Vec<(usize, usize)> = paired.map(|&(place, _)| place).zip(starts.len()..).collect();
    for &(place, _) in &twins {
        starts.push(starts[place]);
    }

    let mut current = widener.strips.enter(&starts);
    for _ in 0..plan.vectors() {
        current = widener.one_vector(&params, &current);
        for &(place, twin) in &twins {
            current.swap(place, twin);
        }
    }
    widener.strips.repeat(current[counter.place], &current);
    if plan.ends_on_vector(widener.strips.code.func) {
        current = widener.last_vector(&params, current, target);
    }
    widener.strips.code.jump(after, &current);
    widener.strips.code.block = after;
    let mut finals = widener.strips.code.func.add_params_like(after, &current);
    for &(place, reduction) in &plan.reductions {
        if let Some(&(_, twin)) = twins.iter().find(|&&(other, _)| other == place) {
            finals[place] = widener.merge(place, reduction, finals[place], finals[twin]);
        }
        if reduction.is_in_lanes() {
            finals[place] = widener.gather(place, reduction, finals[place]);
        }
    }
    widener.strips.finish(&finals[..params.len()]);
}

impl Widener<'_> {
    pub fn counts_up(&self) -> bool {
        self.plan.counter.step > 0
    }

    /// The counter in the first lane, from that of the earliest iteration.
    fn in_first_lane(&mut self, count: Value) -> Value {
        let lead = if self.counts_up() { 0 } else { 1 - i64::from(self.packing.lanes) };
        self.strips.code.binary_with(BinaryOp::Add, count, lead)
    }

    /// Copies the instructions of one role as they are.
    pub fn copy_scalars(&mut self, role: Role) {
        for &inst in self.plan.body.insts.iter().filter(|inst| self.plan.roles[inst] == role) {
            self.strips.code.speculate(inst, &mut self.scalars);
        }
    }

    pub fn compute_indices(&mut self, count: Value) {
        self.scalars.values.insert(self.plan.counter.param, count);
        self.copy_scalars(Role::Linear);
    }

    /// The array and the index of an access, for the counter last given.
    pub fn place_of(&self, access: Value) -> [Value; 2] {
        [0, 1].map(|place| self.scalars.value(self.strips.code.func[access].args[place]))
    }

    fn splat_invariants(&mut self) {
        let roles = &self.plan.roles;
        let is_invariant = |value: &Value| roles.get(value).is_none_or(|&role| role == Role::Invariant);
        for &inst in self.plan.body.insts.iter().filter(|inst| !is_invariant(inst)) {
            let args = self.strips.code.func[inst].args.clone();
            for arg in
                args.into_iter().chain(self.plan.body.conditions.get(&inst).copied()).filter(is_invariant)
            {
                if fits_a_lane(self.strips.code.func[arg].ty) && !self.vectors.contains_key(&arg) {
                    self.vectors
                        .insert(arg, self.packing.splat(&mut self.strips.code, self.scalars.value(arg)));
                }
            }
        }
    }

    /// Runs the body once on vectors. It takes and gives the new loop's parameters.
    fn one_vector(&mut self, params: &[Value], current: &[Value]) -> Args {
        let (plan, counter) = (self.plan, self.plan.counter);
        let (count, counts) = (current[counter.place], current[params.len()]);
        self.vectors.extend(params.iter().copied().zip(current.iter().copied()));
        self.vectors.insert(counter.param, counts);
        let lowest = self.in_first_lane(count);
        self.compute_indices(lowest);
        let (early, late) = plan.body.insts.split_at(plan.body.before_stops);
        self.instructions(early);
        if !plan.body.stops.is_empty() {
            self.test_stops(current, lowest);
        }
        self.instructions(late);

        let mut nexts = Args::from_slice(current);
        for &(place, _) in &plan.reductions {
            nexts[place] = self.vectors[&plan.body.nexts[place]];
        }
        let stride = counter.step * i64::from(self.packing.lanes);
        nexts[counter.place] = self.strips.code.binary_with(BinaryOp::Add, count, stride);
        nexts[params.len()] = self.packing.binary_with(&mut self.strips.code, BinaryOp::Add, counts, stride);
        nexts
    }

    /// Runs the iterations before the last on one vector, which reaches back over some that are done.
    fn last_vector(&mut self, params: &[Value], mut current: Args, target: &mut Vectors) -> Args {
        let counter = self.plan.counter;
        let (last, ..) = counter.emit_extent(&mut self.strips.code);
        let first = self.strips.code.binary_with(BinaryOp::Add, last, -counter.step * self.plan.width());
        let lowest = self.in_first_lane(first);
        current[counter.place] = first;
        current[params.len()] = target.counting_from(&mut self.strips.code, self.packing, lowest, 1);
        self.one_vector(params, &current)
    }

    /// Leaves if any lane stops. A loop that only searches goes straight to the iteration that does.
    fn test_stops(&mut self, current: &[Value], lowest: Value) {
        let (plan, counts_up) = (self.plan, self.counts_up());
        let code = &mut self.strips.code;
        let masks = plan.body.stops.iter().map(|stop| self.vectors[stop]);
        let union = masks.reduce(|x, y| code.binary(BinaryOp::Or, x, y)).expect("there is a stop");
        let stops = self.packing.any(code, &[union]);
        let goes_on = code.fork(stops);
        let mut state = Args::from_slice(current);
        if plan.only_searches(code.func) {
            let bits = code.emit(Op::LaneBits, &[union], Ty::INT);
            let lane = if counts_up {
                code.unary(UnaryOp::TrailingZeros, bits, Ty::INT)
            } else {
                let above = code.unary(UnaryOp::LeadingZeros, bits, Ty::INT);
                code.binary_with(BinaryOp::Xor, above, 63)
            };
            let lead = code.binary_with(BinaryOp::Mul, lane, plan.counter.step.abs());
            state[plan.counter.place] = code.binary(BinaryOp::Add, lowest, lead);
        }
        code.jump(self.after, &state);
        code.block = goes_on;
    }

    /// A linear instruction gets a vector form too, which is dead unless the loop computes with it.
    fn instructions(&mut self, insts: &[Value]) {
        for &inst in insts.iter().filter(|inst| self.plan.roles[inst] != Role::Invariant) {
            let data = self.strips.code.func[inst].clone();
            self.strips.code.site = data.site;
            let operand = |(place, arg): (usize, &Value)| match place {
                0 | 1 if is_access(data.op) => self.scalars.value(*arg),
                _ => self.vectors[arg],
            };
            let args: Args = data.args.iter().enumerate().map(operand).collect();
            let is_sum = |&&(place, _): &&(usize, Reduction)| self.plan.body.nexts[place] == inst;
            let sum = args.iter().position(|&arg| self.strips.code.func[arg].ty.lanes().is_none());
            let result = match (self.plan.reductions.iter().find(is_sum), sum) {
                (Some((_, Reduction::InOrder)), Some(sum)) => {
                    self.add_in_order(data.op, args[sum], args[1 - sum])
                }
                (Some((_, Reduction::Count(flag))), Some(sum)) => {
                    self.add_count(args[sum], self.vectors[flag])
                }
                _ if let Some(condition) = self.plan.body.conditions.get(&inst) => {
                    self.packing.widen_where(&mut self.strips.code, inst, &[args], &[self.vectors[condition]])
                        [0]
                }
                _ => self.packing.widen(&mut self.strips.code, inst, &args),
            };
            self.vectors.insert(inst, result);
        }
    }

    fn add_in_order(&mut self, op: Op, sum: Value, terms: Value) -> Value {
        let lanes = self.packing.lanes;
        (0..lanes).fold(sum, |sum, number| {
            let lane = if self.counts_up() { number } else { lanes - 1 - number };
            let term = self.strips.code.emit(Op::ExtractLane(lane), &[terms], Ty::FLOAT);
            self.strips.code.emit(op, &[sum, term], Ty::FLOAT)
        })
    }

    fn add_count(&mut self, sum: Value, mask: Value) -> Value {
        let code = &mut self.strips.code;
        let bits = code.emit(Op::LaneBits, &[mask], Ty::INT);
        let count = code.unary(UnaryOp::PopCount, bits, Ty::INT);
        code.binary(BinaryOp::Add, sum, count)
    }

    /// Combines two vectors of a reduction, lane by lane.
    fn merge(&mut self, place: usize, reduction: Reduction, x: Value, y: Value) -> Value {
        let code = &mut self.strips.code;
        let comparison = match reduction {
            Reduction::By(op, _) => return code.binary(op, x, y),
            Reduction::FloatExtreme(cond) => Op::FloatCompare(cond),
            Reduction::Extreme(cond) => {
                let test = code.func[self.plan.body.nexts[place]].args[0];
                Op::Compare(self.packing.in_lanes(test, cond))
            }
            Reduction::InOrder | Reduction::Count(_) => unreachable!("it is one number"),
        };
        let wins = code.emit(comparison, &[x, y], self.packing.ty(Ty::BOOL));
        code.select(wins, x, y)
    }

    /// The one number that a reduction's lanes and its starting value come to.
    fn gather(&mut self, place: usize, reduction: Reduction, vector: Value) -> Value {
        let (start, next) = (self.strips.original.args[place], self.plan.body.nexts[place]);
        let builder = &mut self.strips.code;
        let mut total = start;
        for lane in 0..self.packing.lanes {
            let part = self.packing.extract(builder, next, vector, lane);
            total = match reduction {
                Reduction::By(op, _) => builder.binary(op, total, part),
                Reduction::Extreme(cond) | Reduction::FloatExtreme(cond) => {
                    builder.extreme(cond, part, total)
                }
                Reduction::InOrder | Reduction::Count(_) => unreachable!("it is one number"),
            };
        }
        match reduction {
            Reduction::By(_, Some(Wrap::Signed(bits))) => {
                builder.unary(UnaryOp::SignExtend(bits), total, Ty::INT)
            }
            Reduction::By(_, Some(Wrap::Masked(mask))) => builder.binary_with(BinaryOp::And, total, mask),
            Reduction::FloatExtreme(_) => {
                let zero = builder.constant(Constant::float(0.0));
                let [is_signed, started_so] = [(Cond::Ne, total), (Cond::Eq, start)]
                    .map(|(cond, value)| builder.compare(cond, value, zero));
                let is_certain = builder.binary(BinaryOp::Or, is_signed, started_so);
                builder.require(is_certain);
                total
            }
            _ => total,
        }
    }
}
