//! Calls with many arguments and results, and failures that are caught.

use pjuliac_ir::{
    Args, BinaryOp, Builder, Cond, Failure, Field, FuncId, Function, FunctionKind, GlobalDef, GlobalId, Op,
    RuntimeFn, Ty, Value,
};

use super::generator::{Generator, Known};

const LIBRARY: FunctionKind = FunctionKind::Primitive;

fn values_of(knowns: &[Known]) -> Vec<Value> {
    knowns.iter().map(|known| known.value).collect()
}

fn allocate(builder: &mut Builder) {
    builder.emit(Op::Runtime(RuntimeFn::BeginString), &[], Ty::Void);
    builder.emit(Op::Runtime(RuntimeFn::FinishString), &[], Ty::STRING);
}

/// Calls a function that has these results, and picks them all.
fn call_and_pick(builder: &mut Builder, callee: FuncId, args: &[Value], results: &[Ty]) -> Args {
    match *results {
        [only] => [builder.emit(Op::Call(callee), args, only)][..].into(),
        _ => {
            let call =
                builder.emit(Op::Call(callee), args, if results.is_empty() { Ty::Void } else { Ty::Results });
            (0..).zip(results).map(|(index, &ty)| builder.emit(Op::Result(index), &[call], ty)).collect()
        }
    }
}

impl Generator<'_> {
    fn add_function(
        &mut self,
        params: &[Ty],
        results: &[Ty],
        write: impl FnOnce(&mut Builder, &[Value]),
    ) -> FuncId {
        let mut func = Function::new("callee", self.any(&[LIBRARY, FunctionKind::Source]), params, results);
        func.no_inline = self.rng.bool();
        let params = func.params().to_vec();
        write(&mut Builder::new(&mut func), &params);
        self.program.functions.push(func)
    }

    /// Some of the places in a list of that length, with repeats.
    fn some_places(&mut self, length: usize) -> Vec<usize> {
        let most = self.any(&[1, 3, Function::MAX_RESULTS]);
        (0..self.rng.usize(0..=most)).map(|_| self.rng.usize(..length)).collect()
    }

    /// Calls a function that may allocate, and that hands some of its arguments back through a second.
    pub fn call(&mut self) {
        let (args, types) = self.several(30);
        let places = self.some_places(args.len());
        let results: Vec<Ty> = places.iter().map(|&place| types[place]).collect();
        let inner = self.add_function(&results, &results, |builder, params| builder.give_back(params));
        let allocates = self.rng.bool();
        let outer = self.add_function(&types, &results, |builder, params| {
            if allocates {
                allocate(builder);
            }
            let chosen: Args = places.iter().map(|&place| params[place]).collect();
            let given = call_and_pick(builder, inner, &chosen, &results);
            builder.give_back(&given);
        });
        let given = call_and_pick(&mut self.builder, outer, &values_of(&args), &results);
        let knowns = given.iter().zip(&places).map(|(&value, &place)| Known { value, ..args[place] });
        self.pool.extend(knowns.rev().take(4));
    }

    /// A function that allocates, puts one of its arguments in `thrown`, and unwinds.
    fn add_handler(&mut self, types: &[Ty], place: usize, thrown: GlobalId) -> FuncId {
        self.add_function(types, &[], |builder, params| {
            allocate(builder);
            builder.emit(Op::StoreGlobal(thrown), &[params[place]], Ty::Void);
            builder.emit(Op::Runtime(RuntimeFn::Unwind), &[], Ty::Void);
            builder.emit(Op::Runtime(RuntimeFn::Abort), &[], Ty::Void);
        })
    }

    /// A loop counts its turns in a cell until an index may fail. The caller then has either some
    /// results or what was thrown, and the count.
    pub fn caught_failure(&mut self) {
        let (args, types) = self.several(24);
        let (places, thrown_place) = (self.some_places(args.len()), self.rng.usize(..args.len()));
        let results: Vec<Ty> = places
            .iter()
            .chain([&thrown_place])
            .rev()
            .take(Function::MAX_RESULTS)
            .map(|&place| types[place])
            .collect();
        let thrown = self.program.globals.push(GlobalDef { name: "thrown".into() });
        let handler = self.add_handler(&types, thrown_place, thrown);
        let failure =
            self.program.failures.push(Failure { name: "", template: String::new(), handler: Some(handler) });
        let (count, cell_ty) = (Field { owner: self.cell, index: 0 }, Ty::Exact(self.cell.tag()));
        let params = [&[cell_ty, Ty::INT, Ty::INT], &types[..]].concat();
        let style = self.rng.u8(..3);
        let looping = self.add_function(&params, &results, |builder, params| {
            let (&[cell, turns, length], operands) = params.split_first_chunk().unwrap();
            let (head, exit, zero) = (builder.func.add_block(), builder.func.add_block(), builder.int(0));
            builder.jump(head, &[zero]);
            builder.block = head;
            let turn = builder.func.add_param(head, Ty::INT);
            let fits = builder.compare(Cond::Lt, turn, length);
            match style {
                0 => builder.check(fits, failure, operands),
                1 => {
                    _ = builder.emit(Op::CheckIndex(failure), &[&[turn, length], operands].concat(), Ty::INT)
                }
                _ => {
                    let outside = builder.fork(fits);
                    Builder::at(builder.func, outside).emit(Op::Call(handler), operands, Ty::Void);
                }
            }
            let old = builder.emit(Op::LoadField(count), &[cell], Ty::INT);
            let new = builder.binary_with(BinaryOp::Add, old, 1);
            builder.emit(Op::StoreField { field: count, barrier: false }, &[cell, new], Ty::Void);
            let next = builder.binary_with(BinaryOp::Add, turn, 1);
            let goes_on = builder.compare(Cond::Lt, next, turns);
            builder.branch(goes_on, pjuliac_ir::Edge::new(head, &[next]), exit);
            builder.block = exit;
            let given = places.iter().chain([&thrown_place]).rev().take(Function::MAX_RESULTS);
            builder.give_back(&given.map(|&place| operands[place]).collect::<Args>());
        });
        let outer = self.add_function(&params, &results, |builder, params| {
            let given = call_and_pick(builder, looping, params, &results);
            builder.give_back(&given);
        });

        let (turns, length) = (self.rng.i64(1..20), self.rng.i64(0..24));
        let (zero, other) = (self.int(0), self.pick(Ty::Tagged));
        let cell = self.builder.emit(Op::New(self.cell), &[zero.value, other.value], cell_ty);
        let limits = [cell, self.int(turns).value, self.int(length).value];
        let call =
            self.builder.emit(Op::TryCall(outer), &[&limits, &values_of(&args)[..]].concat(), Ty::Results);
        let has_returned = self.builder.emit(Op::Result(0), &[call], Ty::BOOL);
        let (caught, join) = (self.builder.fork(has_returned), self.builder.func.add_block());
        // The thrown value is also the first result, and perhaps a later one.
        let last =
            places.iter().rev().take(Function::MAX_RESULTS - 1).rposition(|&place| place == thrown_place);
        let given = self.builder.emit(
            Op::Result(last.map_or(1, |index| index as u8 + 2)),
            &[call],
            types[thrown_place],
        );
        self.builder.jump(join, &[given]);
        self.builder.block = caught;
        let ty = types[thrown_place];
        let stored_ty = if ty.is_pointer() { Ty::Nullable } else { ty };
        let loaded = self.builder.emit(Op::LoadGlobal { global: thrown, maybe_unset: true }, &[], stored_ty);
        let loaded = if ty.is_pointer() { self.as_cell(loaded) } else { loaded };
        self.builder.jump(join, &[loaded]);
        self.builder.block = join;
        let outcome = Known { value: self.builder.func.add_param(join, ty), ..args[thrown_place] };
        let flag = Known { value: has_returned, bits: u64::from(turns <= length) };
        let flag = self.apply(Op::Unary(pjuliac_ir::UnaryOp::Retype), &[flag], Ty::INT);
        let counted = Known {
            value: self.builder.emit(Op::LoadField(count), &[cell], Ty::INT),
            bits: turns.min(length) as u64,
        };
        self.pool.extend([outcome, flag, counted]);
    }
}
