//! Makes random IR whose results are known, because [`eval`] computes each value as it is built.
//!
//! Many values stay alive to the end, across branches, loops, calls and allocations, so registers
//! run out and the collector finds roots everywhere.

use fastrand::Rng;
use pjuliac_ir::BinaryOp::*;
use pjuliac_ir::UnaryOp::*;
use pjuliac_ir::{
    Builder, Cond, Constant, Data, Edge, Failure, FailureId, Field, FieldDef, Function, FunctionKind, Lane,
    Op, Program, RuntimeFn, StructDef, StructId, Tag, Terminator, Ty, TypeTest, Value, eval,
};

const INTS: [i64; 14] = [0, 1, -1, 2, 3, 5, 8, 31, 63, 128, -128, 0xffff_ffff, i64::MAX, i64::MIN + 1];
const FLOATS: [f64; 8] = [0.0, -0.0, 1.0, -2.5, 0.1, 1e300, f64::INFINITY, f64::NAN];
pub const CONDS: [Cond; 10] = {
    use Cond::*;
    [Eq, Ne, Lt, Le, Gt, Ge, Below, BelowEq, Above, AboveEq]
};

/// A value, and the number that it is or that it wraps.
#[derive(Clone, Copy)]
pub struct Known {
    pub value: Value,
    pub bits: u64,
}

/// A program that fails unless it computes what it should. Without `lanes`, it has no vectors.
pub fn generate(seed: u64, steps: usize, lanes: Option<u8>) -> Program {
    let mut program = Program::default();
    let cell = add_struct(&mut program, &[Ty::INT, Ty::Tagged]);
    let template = "{0} is not {1}".into();
    let mismatch = program.failures.push(Failure { name: "Mismatch", template, handler: None });
    let mut main = Function::new("main", FunctionKind::Source, &[], &[]);
    program.functions.push(main.clone());
    let mut builder = Builder::new(&mut main);
    let zero = hidden_zero(&mut builder);
    let rng = Rng::with_seed(seed);
    let mut generator =
        Generator { rng, program: &mut program, builder, cell, mismatch, zero, lanes, pool: Vec::new() };
    for _ in 0..steps {
        generator.step(2);
    }
    generator.check_pool();
    program.functions[Program::ENTRY] = main;
    program
}

pub fn add_struct(program: &mut Program, fields: &[Ty]) -> StructId {
    let fields = fields.iter().map(|&ty| FieldDef { name: "content".into(), ty }).collect();
    program.structs.push(StructDef {
        name: "Cell".into(),
        qualified_name: "Cell".into(),
        mutable: true,
        fields,
    })
}

/// A zero that no pass can see through.
fn hidden_zero(builder: &mut Builder) -> Value {
    let time = builder.emit(Op::Runtime(RuntimeFn::Timestamp), &[], Ty::INT);
    let time = builder.unary(IntToFloat, time, Ty::FLOAT);
    let nought = builder.constant(Constant::float(0.0));
    let product = builder.binary(FloatMul, time, nought);
    builder.unary(FloatToInt, product, Ty::INT)
}

pub struct Generator<'a> {
    pub rng: Rng,
    pub program: &'a mut Program,
    pub builder: Builder<'a>,
    pub cell: StructId,
    pub mismatch: FailureId,
    zero: Value,
    lanes: Option<u8>,
    /// Ints, floats, cells that hold an Int, and tagged cells.
    pub pool: Vec<Known>,
}

impl Generator<'_> {
    pub fn ty(&self, known: Known) -> Ty {
        self.builder.func[known.value].ty
    }

    pub fn any<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    pub fn any_ty(&mut self) -> Ty {
        self.any(&[Ty::INT, Ty::INT, Ty::FLOAT, Ty::Exact(self.cell.tag()), Ty::Tagged])
    }

    pub fn constant(&mut self, constant: Constant) -> Known {
        Known { value: self.builder.constant(constant), bits: constant.bits }
    }

    /// An Int, which the passes can sometimes tell.
    pub fn int(&mut self, number: i64) -> Known {
        let known = self.constant(Constant::int(number));
        if self.rng.bool() {
            known
        } else {
            Known { value: self.builder.binary(Xor, known.value, self.zero), ..known }
        }
    }

    /// An old value of that type, or sometimes a new one.
    pub fn pick(&mut self, ty: Ty) -> Known {
        let old: Vec<Known> = self.pool.iter().copied().filter(|&known| self.ty(known) == ty).collect();
        if !old.is_empty() && self.rng.u8(..4) > 0 {
            return self.any(&old);
        }
        let (int, float) = (self.any(&INTS), Constant::float(self.any(&FLOATS)));
        match ty {
            Ty::INT if self.rng.u8(..4) == 0 => {
                let cell = self.pick(Ty::Tagged);
                self.unwrap(cell)
            }
            Ty::INT => self.int(int),
            Ty::FLOAT => self.constant(float),
            Ty::Tagged => {
                let cell = self.pick(Ty::Exact(self.cell.tag()));
                Known { value: self.builder.widen(cell.value, ty), ..cell }
            }
            _ => {
                let (number, other) = (self.pick(Ty::INT), self.pick(Ty::FLOAT));
                let other = self.builder.widen(other.value, Ty::Tagged);
                Known { value: self.builder.emit(Op::New(self.cell), &[number.value, other], ty), ..number }
            }
        }
    }

    pub fn as_cell(&mut self, value: Value) -> Value {
        self.builder.narrow(value, TypeTest::Exact(self.cell.tag()))
    }

    pub fn unwrap(&mut self, known: Known) -> Known {
        let cell = self.as_cell(known.value);
        Known {
            value: self.builder.emit(Op::LoadField(Field { owner: self.cell, index: 0 }), &[cell], Ty::INT),
            ..known
        }
    }

    pub fn apply(&mut self, op: Op, args: &[Known], ty: Ty) -> Known {
        let (values, bits): (Vec<Value>, Vec<u64>) =
            args.iter().map(|known| (known.value, known.bits)).unzip();
        Known {
            value: self.builder.emit(op, &values, ty),
            bits: eval::apply(op, &bits).expect("it is arithmetic"),
        }
    }

    fn comparison(&mut self) -> (Op, [Known; 2]) {
        let ty = self.any(&[Ty::INT, Ty::FLOAT]);
        let op = if ty == Ty::INT {
            Op::Compare(self.any(&CONDS))
        } else {
            Op::FloatCompare(self.any(&CONDS[..6]))
        };
        (op, [self.pick(ty), self.pick(ty)])
    }

    pub fn condition(&mut self) -> Known {
        let (op, args) = self.comparison();
        let first = self.apply(op, &args, Ty::BOOL);
        let Some(logic) = self.any(&[None, None, None, Some(And), Some(Or)]) else { return first };
        let second = self.condition();
        self.apply(Op::Binary(logic), &[first, second], Ty::BOOL)
    }

    fn step(&mut self, depth: u32) {
        let result = match self.rng.u8(..if depth > 0 { 24 } else { 21 }) {
            0..=2 => self.integer(),
            3 | 4 => self.element(),
            5 | 6 => self.float(),
            7 => {
                let condition = self.condition();
                self.apply(Op::Unary(Retype), &[condition], Ty::INT)
            }
            8 | 9 => {
                let ty = self.any_ty();
                let (x, y, condition) = (self.pick(ty), self.pick(ty), self.condition());
                let value = self.builder.select(condition.value, x.value, y.value);
                Known { value, ..if condition.bits == 1 { x } else { y } }
            }
            10 => return self.call(),
            11 | 12 if let Some(lanes) = self.lanes => self.vector(lanes),
            11..=14 => self.numbers_in_array(),
            15 => self.objects_in_array(),
            16 | 17 => return self.caught_failure(),
            18 | 19 => self.packed(),
            20 => self.bits(),
            21 | 22 => self.branches(depth),
            _ => return self.rotating_loop(depth),
        };
        self.pool.push(result);
    }

    fn integer(&mut self) -> Known {
        let op = self.any(&[
            Add,
            Add,
            Sub,
            Mul,
            Mul,
            Div,
            Rem,
            DivUnsigned,
            RemUnsigned,
            MulHigh,
            MulHighUnsigned,
            RotateLeft,
            RotateLeft32,
            And,
            Or,
            Xor,
            Shl,
            Shr,
            ShrUnsigned,
        ]);
        let (mut x, y) = (self.pick(Ty::INT), self.pick(Ty::INT));
        if self.rng.bool() {
            x = self.integer();
        }
        let traps = op.is_division() && (x.bits as i64).checked_div(y.bits as i64).is_none();
        if traps {
            self.apply(Op::Unary(Neg), &[x], Ty::INT)
        } else {
            self.apply(Op::Binary(op), &[x, y], Ty::INT)
        }
    }

    fn bits(&mut self) -> Known {
        let op =
            self.any(&[PopCount, LeadingZeros, TrailingZeros, SignExtend(8), SignExtend(16), SignExtend(32)]);
        let x = self.integer();
        self.apply(Op::Unary(op), &[x], Ty::INT)
    }

    /// Packs one of two values, each under its own tag, and unpacks it again after a switch.
    fn packed(&mut self) -> Known {
        let ty = self.any(&[Ty::INT, Ty::FLOAT, Ty::Exact(self.cell.tag())]);
        let first = if ty.is_pointer() { Tag::structure(500) } else { Tag::FIRST_SCALAR };
        let (choices, condition) = ([self.pick(ty), self.pick(ty)], self.condition());
        let [then, otherwise, middle, join] = [(); 4].map(|()| self.builder.func.add_block());
        self.builder.branch(condition.value, then, otherwise);
        for (index, block) in [then, otherwise].into_iter().enumerate() {
            self.builder.block = block;
            let packed =
                self.builder.emit(Op::Pack(Tag(first.0 + index as u64)), &[choices[index].value], Ty::Tagged);
            self.builder.jump(middle, &[packed]);
        }
        self.builder.block = middle;
        let packed = self.builder.func.add_param(middle, Ty::Tagged);
        if self.rng.bool() {
            self.pick(Ty::Tagged);
        }
        let value = self.builder.emit(Op::TagOf, &[packed], Ty::INT);
        let edges: Vec<Edge> = (0..3).map(|_| self.builder.func.add_block().into()).collect();
        let keys = vec![first.0 as i64, first.0 as i64 + 1];
        self.builder.terminate(Terminator::Switch { value, keys, edges: edges.clone() });
        for edge in &edges[..2] {
            self.builder.block = edge.target;
            let payload = self.builder.emit(Op::Unpack, &[packed], ty);
            self.builder.jump(join, &[payload]);
        }
        self.builder.block = join;
        Known { value: self.builder.func.add_param(join, ty), ..choices[1 - condition.bits as usize] }
    }

    fn float(&mut self) -> Known {
        let (x, y, n) = (self.pick(Ty::FLOAT), self.pick(Ty::FLOAT), self.pick(Ty::INT));
        let binary = Op::Binary(self.any(&[FloatAdd, FloatSub, FloatMul, FloatDiv, FloatMin, FloatMax]));
        let unary = Op::Unary(self.any(&[FloatNeg, FloatAbs, Sqrt]));
        let runtime = Op::Runtime(self.any(&[RuntimeFn::Floor, RuntimeFn::Ceil, RuntimeFn::Round]));
        match self.rng.u8(..8) {
            0 => self.apply(Op::Unary(IntToFloat), &[n], Ty::FLOAT),
            6 | 7 => self.single(x, n),
            1 => self.apply(Op::Unary(FloatToInt), &[x], Ty::INT),
            2 => self.apply(unary, &[x], Ty::FLOAT),
            3 => self.apply(runtime, &[x], Ty::FLOAT),
            _ => self.apply(binary, &[x, y], Ty::FLOAT),
        }
    }

    /// Computes in single precision, or compares.
    fn single(&mut self, float: Known, int: Known) -> Known {
        let x = self.apply(Op::Unary(ToSingle), &[float], Ty::FLOAT);
        let y = self.apply(Op::Unary(IntToSingle), &[int], Ty::FLOAT);
        let unary = Op::Unary(self.any(&[SingleNeg, SingleAbs, SingleSqrt]));
        let binary =
            Op::Binary(self.any(&[SingleAdd, SingleSub, SingleMul, SingleDiv, SingleMin, SingleMax]));
        let comparison = Op::SingleCompare(self.any(&CONDS[..6]));
        let result = match self.rng.u8(..3) {
            0 => self.apply(unary, &[x], Ty::FLOAT),
            1 => self.apply(binary, &[x, y], Ty::FLOAT),
            _ => {
                let holds = self.apply(comparison, &[x, y], Ty::BOOL);
                let value = self.builder.select(holds.value, x.value, y.value);
                Known { value, ..if holds.bits == 1 { x } else { y } }
            }
        };
        self.apply(Op::Unary(FromSingle), &[result], Ty::FLOAT)
    }

    /// Makes an array and reads it, from either end, as one element or as a vector.
    fn element(&mut self) -> Known {
        let (tag, limit) = self.any(&[(Tag::BOOL, 2), (Tag::CHAR, 0xd800), (Tag::INT, u64::MAX)]);
        let elements: Vec<u64> = (0..self.rng.usize(12..24)).map(|_| self.rng.u64(..limit)).collect();
        let data = self.program.data.push(Data::Array(tag.array_of(), elements.clone()));
        let array = self.builder.emit(Op::CopyArray(data), &[], Ty::Exact(tag.array_of()));
        let (seed, mask, shift) = (self.pick(Ty::INT), self.constant(Constant::int(3)), self.any(&[0, -12]));
        let (small, shift) =
            (self.apply(Op::Binary(And), &[seed, mask], Ty::INT), self.constant(Constant::int(shift)));
        let index = self.apply(Op::Binary(Add), &[small, shift], Ty::INT);
        self.pool.push(index);
        let length = Known {
            value: self.builder.emit(Op::ArrayLength, &[array], Ty::INT),
            bits: elements.len() as u64,
        };
        let position = self.apply(Op::WrapIndex(self.mismatch), &[index, length], Ty::INT);
        let lanes = self.lanes.filter(|_| self.rng.bool());
        let ty = lanes.map_or(Ty::Exact(tag), |lanes| Ty::Vector(Lane::Int, lanes, 64));
        let lane = lanes.map(|lanes| lanes - 1);
        let loaded = self.builder.emit(Op::LoadElement, &[array, position.value], ty);
        let value = self.builder.emit(lane.map_or(Op::Unary(Retype), Op::ExtractLane), &[loaded], Ty::INT);
        Known { value, bits: elements[position.bits as usize + usize::from(lane.unwrap_or(0))] }
    }

    /// Computes in every lane, and takes one.
    fn vector(&mut self, lanes: u8) -> Known {
        let (op, [x, mut y]) = match self.comparison() {
            (Op::Compare(_), args) if lanes == 2 => (Op::Compare(self.any(&CONDS[..2])), args),
            other => other,
        };
        let ty = self.ty(x);
        let vector = Ty::Vector(if ty == Ty::INT { Lane::Int } else { Lane::Float }, lanes, 64);
        let choices: &[_] = if ty == Ty::INT {
            &[Add, Sub, Mul, And, Or, Xor, Shl, Shr, ShrUnsigned]
        } else {
            &[FloatAdd, FloatDiv, FloatMin, FloatMax]
        };
        let arithmetic = self.any(choices);
        if matches!(arithmetic, Shl | Shr | ShrUnsigned) {
            let count = self.rng.i64(0..64);
            y = self.constant(Constant::int(count));
        }
        let [xs, ys] = [x, y].map(|known| self.builder.emit(Op::Splat, &[known.value], vector));
        let mask = self.builder.emit(op, &[xs, ys], Ty::Vector(Lane::Int, lanes, 64));
        let computed = self.builder.binary(arithmetic, xs, ys);
        let chosen = self.builder.select(mask, computed, xs);
        let holds = eval::apply(op, &[x.bits, y.bits]) == Some(1);
        let value = self.builder.emit(Op::ExtractLane(self.rng.u8(..lanes)), &[chosen], ty);
        Known { value, bits: if holds { eval::binary(arithmetic, x.bits, y.bits) } else { x.bits } }
    }

    pub fn several(&mut self, most: usize) -> (Vec<Known>, Vec<Ty>) {
        let types: Vec<Ty> = (0..self.rng.usize(1..=most)).map(|_| self.any_ty()).collect();
        (types.iter().map(|&ty| self.pick(ty)).collect(), types)
    }

    /// Runs a few steps whose values do not outlive `finish`.
    fn scope<T>(&mut self, depth: u32, finish: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.pool.len();
        (0..self.rng.u8(..5)).for_each(|_| self.step(depth - 1));
        let result = finish(self);
        self.pool.truncate(outer);
        result
    }

    /// A branch or a switch, whose arms each pass on a value.
    fn branches(&mut self, depth: u32) -> Known {
        let (ty, join) = (self.any_ty(), self.builder.func.add_block());
        let count = self.any(&[2, 2, 2, 4, 9]);
        let arms: Vec<Edge> = (0..count).map(|_| self.builder.func.add_block().into()).collect();
        let taken = if let [then, otherwise] = &arms[..] {
            let condition = self.condition();
            self.builder.branch(condition.value, then.clone(), otherwise.clone());
            1 - condition.bits as usize
        } else {
            let (subject, gap) = (self.pick(Ty::INT), self.any(&[1, 2, 1000]));
            let first = (subject.bits as i64).clamp(-1 << 62, 1 << 62) - self.rng.i64(-1..10) * gap;
            let keys: Vec<i64> = (0..count - 1).map(|index| first + index * gap).collect();
            let taken = keys.iter().position(|&key| key == subject.bits as i64).unwrap_or(keys.len());
            self.builder.terminate(Terminator::Switch { value: subject.value, keys, edges: arms.clone() });
            taken
        };
        let mut result = Known { value: self.builder.func.add_param(join, ty), bits: 0 };
        for (index, arm) in arms.iter().enumerate() {
            self.builder.block = arm.target;
            self.builder.func[arm.target].cold = self.rng.u8(..6) == 0;
            let passed = self.scope(depth, |this| this.pick(ty));
            self.builder.jump(join, &[passed.value]);
            result.bits = if index == taken { passed.bits } else { result.bits };
        }
        self.builder.block = join;
        result
    }

    /// A loop that passes some values round in a ring, and adds up one that its body computes.
    fn rotating_loop(&mut self, depth: u32) {
        let (ty, turns) = (self.any_ty(), self.rng.usize(1..4));
        let mut ring: Vec<Known> = (0..self.rng.usize(1..18)).map(|_| self.pick(ty)).collect();
        let (head, exit, zero) =
            (self.builder.func.add_block(), self.builder.func.add_block(), self.builder.int(0));
        let initial: Vec<Value> = ring.iter().map(|known| known.value).chain([zero, zero]).collect();
        self.builder.jump(head, &initial);
        self.builder.block = head;
        let mut params: Vec<Value> = ring.iter().map(|_| self.builder.func.add_param(head, ty)).collect();
        let [turn, sum] = [(); 2].map(|()| self.builder.func.add_param(head, Ty::INT));
        let term = self.scope(depth, |this| this.integer());
        let (turn, sum) = (self.builder.binary_with(Add, turn, 1), self.builder.binary(Add, sum, term.value));
        let goes_on = self.builder.compare_with(Cond::Lt, turn, turns as i64);
        params.rotate_left(1);
        self.builder.branch(goes_on, Edge::new(head, &[&params[..], &[turn, sum]].concat()), exit);
        self.builder.block = exit;
        (0..turns).for_each(|_| ring.rotate_left(1));
        self.pool.extend(params.iter().zip(ring).map(|(&value, known)| Known { value, ..known }).take(3));
        self.pool.push(Known { value: sum, bits: term.bits.wrapping_mul(turns as u64) });
    }

    /// Checks an Int for each value. A float shows its leading digits.
    fn check_pool(&mut self) {
        for known in std::mem::take(&mut self.pool) {
            let number = match self.ty(known) {
                Ty::INT => known,
                Ty::FLOAT => {
                    let scale = self.constant(Constant::float(1e6));
                    let scaled = self.apply(Op::Binary(FloatMul), &[known, scale], Ty::FLOAT);
                    self.apply(Op::Unary(FloatToInt), &[scaled], Ty::INT)
                }
                _ => self.unwrap(known),
            };
            let expected = self.builder.int(number.bits as i64);
            let agrees = self.builder.compare(Cond::Eq, number.value, expected);
            self.builder.check(agrees, self.mismatch, &[number.value, expected]);
        }
        let newline = self.builder.constant(Constant::char('\n'));
        self.builder.emit(Op::Runtime(RuntimeFn::PrintChar), &[newline], Ty::Void);
        self.builder.give_back(&[]);
    }
}
