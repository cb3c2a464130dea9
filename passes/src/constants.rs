//! Finds the fields, globals, parameters and results that only ever hold one constant, and uses that.
//!
//! A library's growable array has an offset, say, that stays 0 unless the program removes a first
//! element. Each such *cell* starts out holding nothing. Constants then flow in, and on from cell to
//! cell, until a cell that has met two different things is given up.

use cranelift_entity::SecondaryMap;
use pjuliac_ir::flow::{self, Place};
use pjuliac_ir::{
    Aliases, Constant, Field, FuncId, Function, GlobalId, Op, Program, Terminator, Ty, Value, World,
    reverse_postorder,
};
use rustc_hash::FxHashMap;

use crate::edit::tidy;

/// Folding one constant, such as the sum of an offset and 0, can make the next.
const MAX_ROUNDS: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cell {
    Field(Field),
    Global(GlobalId),
    Param(FuncId, Value),
    Result(FuncId, usize),
}

/// What a cell holds, once anything has reached it.
#[derive(Clone, Copy, PartialEq)]
enum Contents {
    /// What this operation gives, in this type.
    Constant(Op, Ty),
    Anything,
}

#[derive(Default)]
struct Solver {
    contents: FxHashMap<Cell, Contents>,
    /// The cells into which each cell is copied.
    copies: FxHashMap<Cell, Vec<Cell>>,
    /// Each value that is taken from a cell.
    readers: Vec<(FuncId, Value, Cell)>,
    /// Each value that is the length of a constant array.
    lengths: Vec<(FuncId, Value, usize)>,
}

pub fn run(program: &mut Program) {
    if matches!(program.world, World::Open) {
        return;
    }
    for _ in 0..MAX_ROUNDS {
        let mut solver = Solver::default();
        for id in program.functions.keys() {
            solver.add_function(program, id);
        }
        let mut found = SecondaryMap::<FuncId, Vec<(Value, Op)>>::new();
        for (id, value, cell) in solver.readers {
            if let Some(&Contents::Constant(op, ty)) = solver.contents.get(&cell)
                && ty == program.functions[id][value].ty
            {
                found[id].push((value, op));
            }
        }
        for (id, value, length) in solver.lengths {
            found[id].push((value, Op::Const(Constant::int(length as i64))));
        }
        let mut has_changed = false;
        for (id, constants) in found.iter().filter(|(_, constants)| !constants.is_empty()) {
            has_changed |= replace(&mut program.functions[id], constants);
        }
        if !has_changed {
            return;
        }
    }
}

/// Makes the uses of each value use its constant, and returns whether there were any.
fn replace(func: &mut Function, constants: &[(Value, Op)]) -> bool {
    let mut aliases = Aliases::default();
    let entry = func.entry;
    for &(value, op) in constants {
        let constant = func.make(op, &[], func[value].ty, None);
        func[entry].insts.insert(0, constant);
        aliases.replace(value, constant);
    }
    // A call must stay, so no instruction is dropped here.
    let mut is_used = false;
    for block in reverse_postorder(func) {
        func.map_uses(block, |value| {
            is_used |= aliases.is_replaced(value);
            aliases.resolve(value)
        });
    }
    if is_used {
        tidy(func);
    }
    is_used
}

fn cell_of(place: Place) -> Option<Cell> {
    match place {
        Place::Field(field) => Some(Cell::Field(field)),
        Place::Global(global) => Some(Cell::Global(global)),
        Place::Param(callee, param) => Some(Cell::Param(callee, param)),
        Place::Result(callee, index) => Some(Cell::Result(callee, index)),
        Place::Value(_) | Place::Elements(_) | Place::Data(_) | Place::Zero | Place::Runtime => None,
    }
}

impl Solver {
    fn add_function(&mut self, program: &Program, id: FuncId) {
        let func = &program.functions[id];
        let mut origins =
            FxHashMap::from_iter(func.params().iter().map(|&param| (param, Cell::Param(id, param))));
        let mut stores = Vec::new();
        for block in reverse_postorder(func) {
            for &inst in &func[block].insts {
                flow::for_each(program, func, inst, |from, to| match (cell_of(from), cell_of(to)) {
                    (Some(cell), _) => _ = origins.insert(inst, cell),
                    (_, Some(cell)) => stores.push((from, cell)),
                    (None, None) => {}
                });
                if func[inst].op == Op::ArrayLength
                    && let Op::ConstArray(data) = func[func[inst].args[0]].op
                {
                    self.lengths.push((id, inst, program.data[data].length()));
                }
                if let Op::LoadGlobal { global, maybe_unset: true } = func[inst].op {
                    self.put(Cell::Global(global), Contents::Anything);
                }
            }
            if let Terminator::Return(results) = &func[block].terminator {
                stores.extend(
                    results
                        .iter()
                        .enumerate()
                        .map(|(index, &result)| (Place::Value(result), Cell::Result(id, index))),
                );
            }
        }
        for (from, to) in stores {
            match from {
                Place::Value(value)
                    if matches!(func[value].op, Op::Const(_) | Op::TypeTag(_) | Op::ConstArray(_)) =>
                {
                    self.put(to, Contents::Constant(func[value].op, func[value].ty));
                }
                Place::Value(value) if let Some(&origin) = origins.get(&value) => {
                    self.copy(origin, to);
                }
                _ => self.put(to, Contents::Anything),
            }
        }
        self.readers.extend(origins.into_iter().map(|(value, cell)| (id, value, cell)));
    }

    fn copy(&mut self, from: Cell, to: Cell) {
        self.copies.entry(from).or_default().push(to);
        if let Some(&contents) = self.contents.get(&from) {
            self.put(to, contents);
        }
    }

    fn put(&mut self, cell: Cell, contents: Contents) {
        let mut pending = smallvec::SmallVec::<[_; 4]>::from_slice(&[(cell, contents)]);
        while let Some((cell, arriving)) = pending.pop() {
            let contents = match self.contents.get(&cell) {
                None => arriving,
                Some(&held) if held == arriving || held == Contents::Anything => continue,
                Some(_) => Contents::Anything,
            };
            self.contents.insert(cell, contents);
            pending.extend(self.copies.get(&cell).into_iter().flatten().map(|&copy| (copy, contents)));
        }
    }
}
