//! The buffer between the lanes and the turns, and the state that says what is in it.
//!
//! It has a column for each lane, and a row for each result, for the exit taken, and for each input
//! that a scout has noted. Turns are numbered by the counter, or else as they come to the region.

use pjuliac_ir::{Args, BinaryOp, Builder, Cond, Constant, Op, Tag, Ty, TypeTest, UnaryOp, Value, Variable};

use super::plan::Plan;
use super::tape::Tape;
use crate::edit::Guarded;
use crate::loops::vectors::Packing;

/// Without a counter to say so, a loop must show that it has more turns than this.
const TRIAL_TURNS: i64 = 4;

pub struct Buffer<'a> {
    plan: &'a Plan,
    /// `nothing`, until it is first filled.
    array: Variable,
    /// The number of the next turn, if there is no counter.
    arrivals: Variable,
    /// The turn in the first column.
    first: Variable,
    /// The first turn that may fill it.
    resume: Variable,
    /// How long to go without vectors when they are next given up. It doubles each time, and halves when they serve.
    pause: Variable,
    /// The counter's last value.
    last: Option<Value>,
    pub tape: Option<Tape>,
}

/// The array in a variable that was `nothing` until it was made.
pub fn exact_array(builder: &mut Builder, variable: Variable, tag: Tag) -> Value {
    let array = builder.get(variable);
    builder.narrow(array, TypeTest::Exact(tag))
}

/// Stores the bits of any vector into an array of integers.
pub fn store_vector(builder: &mut Builder, packing: &Packing, [array, index]: [Value; 2], vector: Value) {
    let ints = packing.ty(Ty::INT);
    let is_float = builder.func[vector].ty != ints;
    let bits = if is_float { builder.unary(UnaryOp::Reinterpret, vector, ints) } else { vector };
    builder.emit(Op::StoreElement { barrier: false }, &[array, index, bits], Ty::Void);
}

impl<'a> Buffer<'a> {
    /// Starts with it empty, before the outer loop.
    pub fn new(builder: &mut Builder, plan: &'a Plan) -> Buffer<'a> {
        let array = builder.func.variables.push(Ty::Nullable);
        let [arrivals, first, resume, pause] = [(); 4].map(|()| builder.func.variables.push(Ty::INT));
        let tape = plan.is_taped().then(|| Tape::new(builder));
        let mut buffer = Buffer { plan, array, arrivals, first, resume, pause, last: None, tape };
        let nothing = builder.emit(Op::Const(Constant::NOTHING), &[], Ty::Nullable);
        builder.set(array, nothing);
        let (zero, width) = (builder.int(0), builder.int(plan.width()));
        builder.set(arrivals, zero);
        builder.set(pause, width);
        let start = plan.counter().map_or(zero, |counter| counter.start);
        buffer.empty(builder, start);
        let earliest = match plan.counter() {
            Some(counter) => {
                let (last, distance, _) = counter.emit_extent(builder);
                buffer.last = Some(last);
                let is_long = builder.compare_with(Cond::Ge, distance, plan.width() - 1);
                let never = builder.int(i64::MAX);
                builder.select(is_long, start, never)
            }
            None => builder.int(TRIAL_TURNS),
        };
        builder.set(resume, earliest);
        buffer
    }

    fn tag(&self) -> Tag {
        if self.plan.packing.is_narrow() { Tag::WORD32.array_of() } else { Tag::INT.array_of() }
    }

    fn array(&self, builder: &mut Builder) -> Value {
        exact_array(builder, self.array, self.tag())
    }

    /// The number of the turn that is at the region, or that will be next.
    pub fn turn(&self, builder: &mut Builder) -> Value {
        self.plan.counter().map_or_else(|| builder.get(self.arrivals), |counter| counter.param)
    }

    /// Numbers the turn that has come to the region.
    pub fn arrive(&self, builder: &mut Builder) -> Value {
        let turn = self.turn(builder);
        let next = builder.binary_with(BinaryOp::Add, turn, 1);
        builder.set(self.arrivals, next);
        turn
    }

    /// The column of a turn, if it is there.
    pub fn column(&self, builder: &mut Builder, turn: Value) -> Value {
        let first = builder.get(self.first);
        builder.binary(BinaryOp::Sub, turn, first)
    }

    fn empty(&self, builder: &mut Builder, turn: Value) {
        let before = builder.binary_with(BinaryOp::Add, turn, -self.plan.width());
        builder.set(self.first, before);
    }

    /// Empties it, and keeps it so for some turns.
    pub fn spoil(&self, builder: &mut Builder, turn: Value, turns: Value) {
        self.empty(builder, turn);
        let (planned, later) = (builder.get(self.resume), builder.binary(BinaryOp::Add, turn, turns));
        let wrapped = builder.compare(Cond::Le, later, turn);
        let (never, resume) = (builder.int(i64::MAX), builder.extreme(Cond::Gt, later, planned));
        let resume = builder.select(wrapped, never, resume);
        builder.set(self.resume, resume);
    }

    pub fn give_up(&self, builder: &mut Builder, turn: Value) {
        let pause = builder.get(self.pause);
        self.spoil(builder, turn, pause);
        let longer = builder.binary(BinaryOp::Add, pause, pause);
        builder.set(self.pause, longer);
    }

    /// Notes that the lanes have run to their end.
    pub fn take_heart(&self, builder: &mut Builder) {
        let (pause, width) = (builder.get(self.pause), builder.int(self.plan.width()));
        let half = builder.binary_with(BinaryOp::ShrUnsigned, pause, 1);
        let shorter = builder.extreme(Cond::Gt, half, width);
        builder.set(self.pause, shorter);
    }

    pub fn may_fill(&self, builder: &mut Builder, turn: Value) -> Value {
        let resume = builder.get(self.resume);
        let is_due = builder.compare(Cond::Ge, turn, resume);
        let Some(last) = self.last else { return is_due };
        let has_company = builder.compare(Cond::Lt, turn, last);
        builder.binary(BinaryOp::And, is_due, has_company)
    }

    /// Makes the array if need be, and returns the turn that will be in its first column.
    pub fn open(&self, builder: &mut Builder, turn: Value) -> Value {
        let old = builder.get(self.array);
        let is_missing = builder.is(old, TypeTest::Exact(Tag::NOTHING));
        let join = builder.fork(is_missing);
        let length = builder.int(self.input_row(self.plan.inputs.len()) as i64 * self.plan.width());
        let array = builder.emit(Op::NewZeroedArray, &[length], Ty::Exact(self.tag()));
        let array = builder.widen(array, Ty::Nullable);
        builder.set(self.array, array);
        builder.jump(join, &[]);
        builder.block = join;
        // Near the end, the lanes reach back to turns that are over rather than on to ones that never come.
        let first = self.last.map_or(turn, |last| {
            let latest = builder.binary_with(BinaryOp::Add, last, 1 - self.plan.width());
            builder.extreme(Cond::Lt, latest, turn)
        });
        builder.set(self.first, first);
        first
    }

    pub fn exit_row(&self) -> usize {
        self.plan.results.len()
    }

    fn input_row(&self, number: usize) -> usize {
        self.exit_row() + 1 + number
    }

    fn place(&self, builder: &mut Builder, row: usize, column: Value) -> [Value; 2] {
        [self.array(builder), builder.binary_with(BinaryOp::Add, column, row as i64 * self.plan.width())]
    }

    /// The column at which each vector of a row starts.
    fn vector_place(&self, builder: &mut Builder, row: usize, number: usize) -> [Value; 2] {
        let column = builder.int(number as i64 * i64::from(self.plan.packing.lanes));
        self.place(builder, row, column)
    }

    pub fn load(&self, builder: &mut Builder, row: usize, column: Value) -> Value {
        let place = self.place(builder, row, column);
        builder.emit(Op::LoadElement, &place, Ty::INT)
    }

    pub fn store_row(&self, builder: &mut Builder, row: usize, vectors: &[Value]) {
        for (number, &vector) in vectors.iter().enumerate() {
            let place = self.vector_place(builder, row, number);
            store_vector(builder, &self.plan.packing, place, vector);
        }
    }

    pub fn note_inputs(&self, builder: &mut Builder, column: Variable, inputs: &[Value]) {
        let column = builder.get(column);
        for (number, &input) in inputs.iter().enumerate() {
            let [array, index] = self.place(builder, self.input_row(number), column);
            let bits = self.plan.packing.as_bits(builder, input);
            builder.emit(Op::StoreElement { barrier: false }, &[array, index, bits], Ty::Void);
        }
    }

    /// The vectors of an input.
    pub fn noted(&self, builder: &mut Builder, number: usize) -> Args {
        let packing = &self.plan.packing;
        let ty = packing.ty(builder.func[self.plan.inputs[number]].ty);
        let load = |vector: usize| {
            let place = self.vector_place(builder, self.input_row(number), vector);
            let bits = builder.emit(Op::LoadElement, &place, packing.ty(Ty::INT));
            if ty == packing.ty(Ty::INT) { bits } else { builder.unary(UnaryOp::Reinterpret, bits, ty) }
        };
        (0..self.plan.vectors).map(load).collect()
    }

    /// Goes on only if this turn's inputs are those noted in its column.
    pub fn require_as_noted(&self, code: &mut Guarded, column: Value) {
        let packing = &self.plan.packing;
        for (number, &input) in self.plan.inputs.iter().enumerate() {
            let low_bits = self.load(code, self.input_row(number), column);
            let noted = packing.restore(code, input, low_bits);
            let [noted, actual] = [noted, input].map(|value| packing.as_bits(code, value));
            let agree = code.compare(Cond::Eq, noted, actual);
            code.require(agree);
        }
    }
}
