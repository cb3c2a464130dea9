//! Writes one iteration of a loop as a straight run of instructions, which belong to no block.
//!
//! Both arms of a branch run, and selects choose between them; a store in an arm stores the old value
//! if the arm was not taken. Leaving the loop early, failing a check and going to cold code all become
//! *stops*: conditions under which the iteration has to be left to the loop as it was written.

use pjuliac_ir::{
    Args, BinaryOp, Block, Cond, Constant, Edge, Function, Op, Site, Terminator, Ty, UnaryOp, Value,
};
use rustc_hash::FxHashMap;

use super::Obstacle;
use crate::analysis::size;
use crate::loops::vectors::{is_access, is_partial};
use crate::loops::{Nest, Shape};

const MAX_INSTRUCTIONS: usize = 160;
/// How much may run needlessly.
const MAX_CONDITIONAL: usize = 30;

pub struct Body {
    /// The stores come after all that the stops need.
    pub insts: Vec<Value>,
    pub stops: Vec<Value>,
    /// How many of the instructions run before the stops are tested.
    pub before_stops: usize,
    /// The loads of an element that stays as it is, unless an iteration stops.
    pub fixed_loads: Vec<Value>,
    /// The stores that keep one element equal to a parameter. They are left to the old loop, whose first turn writes it.
    pub mirrors: Vec<Value>,
    /// For each partial operation in an arm, whether an iteration takes that arm.
    pub conditions: FxHashMap<Value, Value>,
    /// What the back edge passes.
    pub nexts: Args,
    /// Whether a stop is a way out of the loop that may well be taken soon.
    pub searches: bool,
    /// Whether it may touch elements that the loop would not.
    pub speculates: bool,
}

impl Body {
    pub fn only_reads(&self, func: &Function) -> bool {
        self.insts.iter().all(|&inst| !func[inst].op.has_effect())
    }
}

/// Whether an iteration takes some path, or `None` if every one does.
type Predicate = Option<Value>;

struct Flattener<'a> {
    func: &'a mut Function,
    copies: FxHashMap<Value, Value>,
    /// The edges that are still to be followed.
    pending: Vec<(Edge, Predicate)>,
    site: Option<Site>,
    body: Body,
}

pub fn flatten(
    func: &mut Function,
    nest: &Nest,
    shape: Shape,
    is_open_ended: bool,
) -> Result<Body, Obstacle> {
    let blocks: Vec<Block> = nest.blocks(shape).iter().copied().filter(|&block| !func[block].cold).collect();
    if size(func, &blocks) > MAX_INSTRUCTIONS {
        return Err(Obstacle::TooLong);
    }
    let body = Body {
        insts: Vec::new(),
        stops: Vec::new(),
        before_stops: 0,
        fixed_loads: Vec::new(),
        mirrors: Vec::new(),
        conditions: FxHashMap::default(),
        nexts: Args::new(),
        searches: false,
        speculates: false,
    };
    let mut flattener =
        Flattener { func, copies: FxHashMap::default(), pending: Vec::new(), site: None, body };
    let mut conditional = 0;
    for &block in &blocks {
        let runs = if block == shape.header { None } else { flattener.enter(block)? };
        if runs.is_some() {
            conditional += size(flattener.func, &[block]);
        }
        for inst in flattener.func[block].insts.clone() {
            flattener.instruction(inst, runs);
        }
        if block != shape.latch || is_open_ended {
            flattener.branch(block, runs, &blocks)?;
        }
    }
    if conditional > MAX_CONDITIONAL || !blocks.contains(&shape.latch) {
        return Err(Obstacle::Branches);
    }
    let totals = flattener.func[shape.header].params.clone();
    for (total, next) in totals.into_iter().zip(shape.back_edge(flattener.func).args.clone()) {
        let next = flattener.join_terms(total, flattener.copy_of(next));
        flattener.body.nexts.push(next);
    }
    flattener.set_mirrors_aside(nest, shape);
    flattener.watch_fixed_elements(nest, shape);
    let Flattener { func, mut body, .. } = flattener;
    drop_unused(func, &mut body);
    put_stores_last(func, &mut body)?;
    Ok(body)
}

impl Flattener<'_> {
    fn copy_of(&self, value: Value) -> Value {
        self.copies.get(&value).copied().unwrap_or(value)
    }

    fn emit(&mut self, op: Op, args: &[Value], ty: Ty) -> Value {
        *self.body.insts.push_mut(self.func.make(op, args, ty, self.site))
    }

    /// The part of `runs` in which a Bool is `truth`.
    fn part(&mut self, runs: Predicate, condition: Value, truth: bool) -> Value {
        let holds = match self.func[condition].op {
            _ if truth => condition,
            Op::Unary(UnaryOp::Not) => self.func[condition].args[0],
            _ => self.emit(Op::Unary(UnaryOp::Not), &[condition], Ty::BOOL),
        };
        runs.map_or(holds, |runs| self.emit(Op::Binary(BinaryOp::And), &[runs, holds], Ty::BOOL))
    }

    fn stop(&mut self, runs: Predicate, condition: Value, truth: bool) {
        let stop = self.part(runs, condition, truth);
        self.body.stops.push(stop);
        self.body.speculates = true;
    }

    /// Gives a block its parameters, and returns its predicate.
    fn enter(&mut self, block: Block) -> Result<Predicate, Obstacle> {
        let entering: Vec<(Edge, Predicate)> =
            self.pending.extract_if(.., |(edge, _)| edge.target == block).collect();
        let ((last, last_taken), others) = entering.split_last().ok_or(Obstacle::Branches)?;
        let mut runs = last_taken.filter(|_| !self.pending.is_empty());
        let mut received = last.args.clone();
        for (edge, taken) in others {
            let taken = taken.expect("an edge that is always taken has no rival");
            for (value, &passed) in
                received.iter_mut().zip(&edge.args).filter(|(value, passed)| *value != *passed)
            {
                *value = self.emit(Op::Select, &[taken, passed, *value], self.func[passed].ty);
            }
            runs = runs.map(|runs| self.emit(Op::Binary(BinaryOp::Or), &[runs, taken], Ty::BOOL));
        }
        self.copies.extend(self.func[block].params.iter().copied().zip(received));
        Ok(runs)
    }

    fn instruction(&mut self, inst: Value, runs: Predicate) {
        let (op, ty) = (self.func[inst].op, self.func[inst].ty);
        if self.func.constant(inst).is_some() {
            let constant = self.func.make(op, &[], ty, None);
            self.copies.insert(inst, constant);
            return self.body.insts.push(constant);
        }
        let mut args: Args = self.func[inst].args.iter().map(|&arg| self.copy_of(arg)).collect();
        self.site = self.func[inst].site;
        self.body.speculates |= runs.is_some() && is_access(op);
        match (op, runs) {
            (Op::Check(_), _) => return self.stop(runs, args[0], false),
            (Op::StoreElement { .. }, Some(runs)) => {
                let ty = self.func[args[2]].ty;
                let old = self.emit(Op::LoadElement, &args[..2], ty);
                args[2] = self.emit(Op::Select, &[runs, args[2], old], ty);
            }
            _ => {}
        }
        let copy = self.emit(op, &args, ty);
        self.copies.insert(inst, copy);
        self.body.conditions.extend(runs.filter(|_| is_partial(op)).map(|runs| (copy, runs)));
    }

    /// Turns a sum of floats that only some arms add to into one that every iteration does.
    fn join_terms(&mut self, total: Value, next: Value) -> Value {
        if self.func[next].op != Op::Select || self.func[next].ty != Ty::FLOAT {
            return next;
        }
        // These leave every total as it is, even a zero of either sign.
        for (op, neutral) in [(BinaryOp::FloatAdd, -0.0), (BinaryOp::FloatSub, 0.0)] {
            let neutral = self.emit(Op::Const(Constant::float(neutral)), &[], Ty::FLOAT);
            if let Some(term) = self.term_of(total, next, op, neutral) {
                return self.emit(Op::Binary(op), &[total, term], Ty::FLOAT);
            }
        }
        next
    }

    /// What `op` takes with `total` to give `sum`.
    fn term_of(&mut self, total: Value, sum: Value, op: BinaryOp, neutral: Value) -> Option<Value> {
        match (self.func[sum].op, &self.func[sum].args[..]) {
            _ if sum == total => Some(neutral),
            (Op::Binary(found), &[first, term]) if found == op && first == total => Some(term),
            (Op::Select, &[condition, x, y]) if self.body.insts.contains(&sum) => {
                let terms = [self.term_of(total, x, op, neutral)?, self.term_of(total, y, op, neutral)?];
                Some(self.emit(Op::Select, &[condition, terms[0], terms[1]], Ty::FLOAT))
            }
            _ => None,
        }
    }

    /// An iteration that may leave early would show what the element held, so then there are none.
    fn set_mirrors_aside(&mut self, nest: &Nest, shape: Shape) {
        let (func, body) = (&*self.func, &mut self.body);
        let is_fixed = |value: &Value| nest.is_invariant(shape, *value) && !body.insts.contains(value);
        let is_mirror = |&inst: &Value| match (func[inst].op, &func[inst].args[..]) {
            (Op::StoreElement { .. }, [place @ .., stored]) => {
                body.stops.is_empty() && place.iter().all(is_fixed) && body.nexts.contains(stored)
            }
            _ => false,
        };
        body.mirrors = body.insts.iter().copied().filter(is_mirror).collect();
        body.insts.retain(|inst| !body.mirrors.contains(inst));
    }

    /// An element at a fixed place is read once, before the vector loop. So a store that would change it stops.
    fn watch_fixed_elements(&mut self, nest: &Nest, shape: Shape) {
        let insts = self.body.insts.clone();
        let is_fixed = |value: &Value| nest.is_invariant(shape, *value) && !insts.contains(value);
        for &load in &insts {
            let data = self.func[load].clone();
            if data.op != Op::LoadElement
                || !matches!(data.ty, Ty::INT | Ty::FLOAT)
                || !data.args.iter().all(is_fixed)
            {
                continue;
            }
            self.body.fixed_loads.push(load);
            for &store in &insts {
                let args = self.func[store].args.clone();
                if matches!(self.func[store].op, Op::StoreElement { .. })
                    && self.func[args[0]].ty == self.func[data.args[0]].ty
                {
                    let [old, new] = [load, args[2]].map(|value| match data.ty {
                        Ty::FLOAT => self.emit(Op::Unary(UnaryOp::Reinterpret), &[value], Ty::INT),
                        _ => value,
                    });
                    let changes = self.emit(Op::Compare(Cond::Ne), &[old, new], Ty::BOOL);
                    let is_there = self.emit(Op::Compare(Cond::Eq), &[args[1], data.args[1]], Ty::BOOL);
                    self.stop(Some(changes), is_there, true);
                }
            }
        }
    }

    /// Follows the edges of a block, given those that the vector loop runs.
    fn branch(&mut self, block: Block, runs: Predicate, usual: &[Block]) -> Result<(), Obstacle> {
        let mut terminator = self.func[block].terminator.clone();
        terminator.map_uses(|value| self.copy_of(value));
        self.site = self.func[block].site;
        let stays = |edge: &Edge| usual.contains(&edge.target);
        match terminator {
            Terminator::Jump(edge) if stays(&edge) => self.pending.push((edge, runs)),
            Terminator::Branch(condition, edges) if edges.iter().all(stays) => {
                for (edge, truth) in edges.into_iter().zip([true, false]) {
                    let taken = self.part(runs, condition, truth);
                    self.pending.push((edge, Some(taken)));
                }
            }
            Terminator::Branch(condition, edges) if let Some(staying) = edges.iter().position(stays) => {
                self.stop(runs, condition, staying == 1);
                let other = &self.func[edges[1 - staying].target];
                self.body.searches |= !other.cold && !matches!(other.terminator, Terminator::Unreachable);
                self.pending.push((edges[staying].clone(), runs));
            }
            _ => return Err(Obstacle::Branches),
        }
        Ok(())
    }
}

/// Drops the latch's test, and what is computed only for use after the loop.
fn drop_unused(func: &Function, body: &mut Body) {
    let mut used: Vec<Value> = body.stops.iter().chain(&body.nexts).copied().collect();
    for place in (0..body.insts.len()).rev() {
        let inst = body.insts[place];
        if func[inst].op.has_effect() || used.contains(&inst) {
            used.extend(func[inst].args.iter().chain(body.conditions.get(&inst)));
        } else {
            body.conditions.remove(&inst);
            body.insts.remove(place);
        }
    }
}

/// An iteration that stops must have done nothing.
fn put_stores_last(func: &Function, body: &mut Body) -> Result<(), Obstacle> {
    let end = body.insts.iter().rposition(|inst| body.stops.contains(inst)).map_or(0, |last| last + 1);
    let mut stores: Vec<Value> = Vec::new();
    for &inst in &body.insts[..end] {
        let is_like = |&&store: &&Value| func[func[store].args[0]].ty == func[func[inst].args[0]].ty;
        match func[inst].op {
            Op::StoreElement { .. } => stores.push(inst),
            Op::LoadElement if body.fixed_loads.contains(&inst) => {}
            Op::LoadElement if let Some(&store) = stores.iter().find(is_like) => {
                return Err(Obstacle::Overlaps(store, inst));
            }
            _ => {}
        }
    }
    body.insts.retain(|inst| !stores.contains(inst));
    body.before_stops = end - stores.len();
    body.insts.splice(body.before_stops..body.before_stops, stores);
    Ok(())
}
