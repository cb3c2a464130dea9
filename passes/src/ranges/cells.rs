//! The intervals of the integers that pass between functions or rest in memory.
//!
//! Each parameter, result, field, global and class of elements is a *cell*. All start from the guess
//! that they hold small natural numbers. A round of analysis notes what really goes into each; a
//! guess that this breaks is widened. Once every guess holds, so does what was noted, which may be
//! much less. The interval of a tagged value is that of the integer which it may be.

use pjuliac_ir::{Data, Field, FuncId, Function, GlobalId, Op, Program, Tag, Terminator, Value, World};
use rustc_hash::FxHashMap;

use super::{Facts, Interval, MODEST};
use crate::analysis::{Class, Sharing};

const FIRST_GUESS: Interval = Interval { low: 0, high: MODEST };

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cell {
    Param(FuncId, Value),
    Result(FuncId),
    Field(Field),
    Global(GlobalId),
    Elements(Class),
}

pub struct Cells<'a> {
    program: &'a Program,
    sharing: Sharing,
    /// What a cell without an entry is taken to hold.
    default: Interval,
    assumed: FxHashMap<Cell, Interval>,
    noted: FxHashMap<Cell, Interval>,
}

impl<'a> Cells<'a> {
    pub fn new(program: &'a Program) -> Cells<'a> {
        let (assumed, noted) = (FxHashMap::default(), FxHashMap::default());
        Cells { program, sharing: Sharing::new(program), default: FIRST_GUESS, assumed, noted }
    }

    /// Ends a round, given whether the other guesses held, and returns whether these did too.
    pub fn review(&mut self, mut all_held: bool) -> bool {
        for (&cell, &noted) in &self.noted {
            let assumed = self.assumed.entry(cell).or_insert(self.default);
            if noted.low < assumed.low {
                (assumed.low, all_held) = (if noted.low >= -MODEST { -MODEST } else { i64::MIN }, false);
            }
            if noted.high > assumed.high {
                (assumed.high, all_held) = (i64::MAX, false);
            }
        }
        if all_held {
            self.assumed.extend(&self.noted);
        }
        self.noted.clear();
        all_held
    }

    /// Stops guessing.
    pub fn give_up(&mut self) {
        self.assumed.clear();
        self.default = Interval::ALL;
    }

    fn read(&self, cell: Cell) -> Interval {
        let is_shared = match cell {
            Cell::Param(..) | Cell::Result(_) => false,
            Cell::Field(_) | Cell::Global(_) => matches!(self.program.world, World::Open { .. }),
            Cell::Elements(class) => class == self.sharing.outside(),
        };
        if is_shared { Interval::ALL } else { self.assumed.get(&cell).copied().unwrap_or(self.default) }
    }

    pub fn param(&self, id: FuncId, param: Value) -> Interval {
        self.read(Cell::Param(id, param))
    }

    /// What `inst` gives, if it takes it from a cell.
    pub fn loaded(&self, id: FuncId, inst: Value) -> Option<Interval> {
        let inst = &self.program.functions[id][inst];
        let cell = match inst.op {
            _ if !inst.ty.admits(Tag::INT) => return None,
            Op::LoadField(field) => Cell::Field(field),
            Op::LoadGlobal { global, .. } => Cell::Global(global),
            Op::LoadElement => Cell::Elements(self.sharing.element_class(id, inst.args[0])?),
            Op::Call(callee) => Cell::Result(callee),
            _ => return None,
        };
        Some(self.read(cell))
    }

    fn note(&mut self, cell: Cell, interval: Interval) {
        self.noted.entry(cell).and_modify(|earlier| *earlier = earlier.union(interval)).or_insert(interval);
    }

    fn note_value(&mut self, cell: Cell, func: &Function, facts: &Facts, value: Value) {
        if crate::analysis::known_ty(func, value).admits(Tag::INT) {
            self.note(cell, facts.interval(value));
        }
    }

    /// Notes what `inst` puts into cells.
    pub fn note_stores(&mut self, id: FuncId, inst: Value, facts: &Facts) {
        let program = self.program;
        let (func, args) = (&program.functions[id], &program.functions[id][inst].args);
        let elements = |cells: &Cells, array: Value| {
            Cell::Elements(cells.sharing.element_class(id, array).expect("an array in use has a class"))
        };
        match func[inst].op {
            Op::StoreField { field, .. } => self.note_value(Cell::Field(field), func, facts, args[1]),
            Op::StoreGlobal(global) => self.note_value(Cell::Global(global), func, facts, args[0]),
            Op::StoreElement { .. } => self.note_value(elements(self, args[0]), func, facts, args[2]),
            Op::NewArray => self.note_value(elements(self, inst), func, facts, args[2]),
            Op::New(owner) => {
                for (index, &arg) in (0..).zip(args) {
                    self.note_value(Cell::Field(Field { owner, index }), func, facts, arg);
                }
            }
            Op::Call(callee) => {
                for (&param, &arg) in program.functions[callee].params().iter().zip(args) {
                    self.note_value(Cell::Param(callee, param), func, facts, arg);
                }
            }
            Op::CopyArray(data) | Op::ConstArray(data) => {
                if let Data::Array(tag, words) = &program.data[data]
                    && tag.element() == Some(Tag::INT)
                    && let Some(interval) =
                        words.iter().map(|&word| Interval::exactly(word as i64)).reduce(Interval::union)
                {
                    self.note(elements(self, inst), interval);
                }
            }
            _ => {}
        }
    }

    pub fn note_return(&mut self, id: FuncId, terminator: &Terminator, facts: &Facts) {
        if let Terminator::Return(value) = *terminator {
            self.note_value(Cell::Result(id), &self.program.functions[id], facts, value);
        }
    }
}
