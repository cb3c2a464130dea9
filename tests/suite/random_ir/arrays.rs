//! Zeroed arrays of every width, with a model of what each holds.

use pjuliac_ir::{BinaryOp, Cond, Constant, Data, Edge, Op, Tag, Ty, UnaryOp, Value};

use super::generator::{CONDS, Generator, Known};

impl Generator<'_> {
    fn zeroed(&mut self, element: Tag, length: usize) -> Value {
        let length = self.int(length as i64);
        self.builder.emit(Op::NewZeroedArray, &[length.value], Ty::Exact(element.array_of()))
    }

    fn checked(&mut self, array: Value, index: Value) -> Value {
        let length = self.builder.emit(Op::ArrayLength, &[array], Ty::INT);
        self.builder.emit(Op::CheckIndex(self.mismatch), &[index, length, index, length], Ty::INT)
    }

    fn load(&mut self, array: Value, index: Value) -> Value {
        let index = self.checked(array, index);
        self.builder.emit(Op::LoadElement, &[array, index], self.builder.func[array].ty.element())
    }

    fn store(&mut self, array: Value, index: Value, value: Value) {
        let index = self.checked(array, index);
        self.builder.emit(Op::StoreElement { barrier: true }, &[array, index, value], Ty::Void);
    }

    /// Runs `body` on each index below `length`, and adds up what it gives.
    fn sum_over(&mut self, length: usize, body: impl FnOnce(&mut Self, Value) -> Value) -> Value {
        let (zero, length) = (self.builder.int(0), self.int(length as i64));
        let (head, exit) = (self.builder.func.add_block(), self.builder.func.add_block());
        self.builder.jump(head, &[zero, zero]);
        self.builder.block = head;
        let [index, sum] = [(); 2].map(|()| self.builder.func.add_param(head, Ty::INT));
        let term = body(self, index);
        let sum = self.builder.binary(BinaryOp::Add, sum, term);
        let next = self.builder.binary_with(BinaryOp::Add, index, 1);
        let goes_on = self.builder.compare(Cond::Lt, next, length.value);
        self.builder.branch(goes_on, Edge::new(head, &[next, sum]), exit);
        self.builder.block = exit;
        sum
    }

    /// Copies a run of `from` into `to`, which may be the same array.
    fn copy_run<T: Copy>(&mut self, (to, model): (Value, &mut [T]), (from, source): (Value, &[T])) {
        let count = self.rng.usize(..=model.len().min(source.len()));
        let (start, first) =
            (self.rng.usize(..=model.len() - count), self.rng.usize(..=source.len() - count));
        model[start..start + count].copy_from_slice(&source[first..first + count]);
        let [start, first, count] = [start, first, count].map(|number| self.int(number as i64).value);
        self.builder.emit(Op::CopyElements, &[to, start, from, first, count], Ty::Void);
    }

    /// Fills an array in a loop, changes it, and reads it in several ways.
    pub fn numbers_in_array(&mut self) -> Known {
        let element = self.any(&[Tag::BYTE, Tag::BYTE, Tag::HALF, Tag::WORD32, Tag::INT]);
        let mask = u64::MAX >> (64 - 8 * element.size_as_element());
        let most = self.any(&[9, 12, 40, 100, 1500]);
        let mut model = vec![0; self.rng.usize(8..most)];
        let array = self.zeroed(element, model.len());
        let (filled, step) = (self.rng.usize(1..=model.len()), self.pick(Ty::INT));
        self.sum_over(filled, |this, index| {
            let product = this.builder.binary(BinaryOp::Mul, index, step.value);
            this.store(array, index, product);
            index
        });
        for (index, number) in (0u64..).zip(&mut model[..filled]) {
            *number = index.wrapping_mul(step.bits) & mask;
        }
        let same = model.clone();
        self.copy_run((array, &mut model), (array, &same));
        if element == Tag::BYTE {
            let bytes: Vec<u8> = (0..self.rng.usize(..most)).map(|_| self.rng.u8(..)).collect();
            let numbers: Vec<u64> = bytes.iter().map(|&byte| byte.into()).collect();
            let data = self.program.data.push(Data::Bytes(bytes));
            let constant = self.builder.emit(Op::ConstArray(data), &[], self.builder.func[array].ty);
            self.copy_run((array, &mut model), (constant, &numbers));
            let start = self.rng.usize(..=model.len() - 8);
            let index = self.int(start as i64);
            let bits = model[start..start + 8].iter().rev().fold(0, |word, byte| word << 8 | byte);
            self.pool.push(Known {
                value: self.builder.emit(Op::LoadBytes, &[array, index.value], Ty::INT),
                bits,
            });
        }
        let (place, stored) = (self.rng.usize(..model.len()), self.pick(Ty::INT));
        let index = self.int(place as i64);
        self.store(array, index.value, stored.value);
        model[place] = stored.bits & mask;
        let bound = self.any(&[0, 5, 127, 128, 255, -1, 40_000]);
        let bound = self.constant(Constant::int(bound));
        let loaded = Known { value: self.load(array, index.value), bits: model[place] };
        let cond = self.any(&CONDS);
        let holds = self.apply(Op::Compare(cond), &[loaded, bound], Ty::BOOL);
        let holds = self.apply(Op::Unary(UnaryOp::Retype), &[holds], Ty::INT);
        self.pool.push(holds);
        let value = self.sum_over(model.len(), |this, index| {
            let number = this.load(array, index);
            this.builder.binary(BinaryOp::Xor, number, index)
        });
        Known {
            value,
            bits: (0..).zip(&model).fold(0, |sum: u64, (index, number)| sum.wrapping_add(number ^ index)),
        }
    }

    /// Passes a new cell into an older array by a copy, and reads it back after another allocation.
    pub fn objects_in_array(&mut self) -> Known {
        let element = self.any(&[Tag::POINTER, Tag::ANY]);
        let (old, young) = (self.zeroed(element, 20), self.zeroed(element, 3));
        let cell = self.pick(Ty::Exact(self.cell.tag()));
        let widened = self.builder.widen(cell.value, self.builder.func[old].ty.element());
        let [zero, one, three, ten, eleven] = [0, 1, 3, 10, 11].map(|number| self.int(number).value);
        self.store(young, one, widened);
        self.builder.emit(Op::CopyElements, &[old, ten, young, zero, three], Ty::Void);
        self.pick(Ty::Tagged);
        let null = self.load(old, ten);
        let is_null = self.builder.is(null, pjuliac_ir::TypeTest::Exact(Tag::NOTHING));
        self.builder.check(is_null, self.mismatch, &[null, zero]);
        let loaded = self.load(old, eleven);
        Known { value: self.as_cell(loaded), ..cell }
    }
}
