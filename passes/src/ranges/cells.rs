//! The intervals of the integers that pass between functions or rest in memory.
//!
//! Each parameter, result, field, global and class of elements is a *cell*. All start from the guess
//! that they hold small natural numbers. A round of analysis notes what really goes into each; a
//! guess that this breaks is widened. Once every guess holds, so does what was noted, which may be
//! much less. The interval of a tagged value is that of the integer which it may be.

use cranelift_entity::SecondaryMap;
use pjuliac_ir::flow::{self, Place};
use pjuliac_ir::{Data, Field, FuncId, GlobalId, Program, Tag, Terminator, Value, World};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Facts, Interval, MODEST, raised};
use crate::analysis::{Class, Sharing, known_ty};

const FIRST_GUESS: Interval = Interval { low: 0, high: MODEST };

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cell {
    Param(FuncId, Value),
    Result(FuncId, usize),
    Field(Field),
    Global(GlobalId),
    Elements(Class),
}

/// What the latest walk of one function has done with the cells.
#[derive(Clone, Default)]
struct Walk {
    read: Vec<Cell>,
    noted: Vec<(Cell, Interval)>,
    is_current: bool,
}

pub struct Cells<'a> {
    program: &'a Program,
    sharing: Sharing,
    /// What a cell without an entry is taken to hold.
    default: Interval,
    assumed: FxHashMap<Cell, Interval>,
    walks: SecondaryMap<FuncId, Walk>,
}

impl<'a> Cells<'a> {
    pub fn new(program: &'a Program) -> Cells<'a> {
        let sharing = Sharing::new(program);
        Cells {
            program,
            sharing,
            default: FIRST_GUESS,
            assumed: FxHashMap::default(),
            walks: SecondaryMap::new(),
        }
    }

    /// Forgets a function's last walk if it is out of date, and returns whether it was.
    pub fn start_walk(&mut self, id: FuncId) -> bool {
        let walk = &mut self.walks[id];
        let is_stale = !std::mem::replace(&mut walk.is_current, true);
        if is_stale {
            walk.read.clear();
            walk.noted.clear();
        }
        is_stale
    }

    pub fn walk_again(&mut self, id: FuncId) {
        self.walks[id].is_current = false;
    }

    /// Widens the guesses that the walks have broken, and returns whether there was none.
    pub fn widen(&mut self) -> bool {
        let mut changed = FxHashSet::default();
        for &(cell, noted) in self.walks.values().flat_map(|walk| &walk.noted) {
            let old = self.assumed.get(&cell).copied().unwrap_or(self.default);
            if !old.contains(noted) {
                let low = [old.low, -MODEST, i64::MIN].into_iter().find(|&low| low <= noted.low.min(old.low));
                let high = raised(old.high, noted.high).unwrap_or(i64::MAX);
                self.assumed.insert(cell, Interval { low: low.unwrap_or(i64::MIN), high });
                changed.insert(cell);
            }
        }
        self.outdate_readers(&changed);
        changed.is_empty()
    }

    /// Takes each cell to hold just what was noted, once every guess has held.
    pub fn narrow(&mut self) {
        let mut noted = FxHashMap::<Cell, Interval>::default();
        for &(cell, interval) in self.walks.values().flat_map(|walk| &walk.noted) {
            noted.entry(cell).and_modify(|earlier| *earlier = earlier.union(interval)).or_insert(interval);
        }
        noted.retain(|&cell, &mut interval| {
            self.assumed.insert(cell, interval).unwrap_or(self.default) != interval
        });
        self.outdate_readers(&noted.into_keys().collect());
    }

    fn outdate_readers(&mut self, changed: &FxHashSet<Cell>) {
        for walk in self.walks.values_mut() {
            walk.is_current &= !walk.read.iter().any(|cell| changed.contains(cell));
        }
    }

    /// Stops guessing.
    pub fn give_up(&mut self) {
        self.assumed.clear();
        self.default = Interval::ALL;
        self.walks.clear();
    }

    fn read(&mut self, reader: FuncId, cell: Cell) -> Interval {
        let is_shared = match cell {
            Cell::Param(id, _) => self.program.roots().any(|root| root == id),
            Cell::Result(..) => false,
            Cell::Field(_) | Cell::Global(_) => matches!(self.program.world, World::Open),
            Cell::Elements(class) => class == self.sharing.outside(),
        };
        if is_shared {
            return Interval::ALL;
        }
        self.walks[reader].read.push(cell);
        self.assumed.get(&cell).copied().unwrap_or(self.default)
    }

    pub fn param(&mut self, id: FuncId, param: Value) -> Interval {
        self.read(id, Cell::Param(id, param))
    }

    /// The cell that `place` is, as the function `id` names it. Narrow elements need none.
    fn cell(&self, id: FuncId, place: Place) -> Option<Cell> {
        match place {
            Place::Field(field) => Some(Cell::Field(field)),
            Place::Global(global) => Some(Cell::Global(global)),
            Place::Param(callee, param) => Some(Cell::Param(callee, param)),
            Place::Result(callee, index) => Some(Cell::Result(callee, index)),
            Place::Elements(array) if self.program.functions[id][array].ty.truncates() => None,
            Place::Elements(array) => self.sharing.element_class(id, array).map(Cell::Elements),
            Place::Value(_) | Place::Data(_) | Place::Zero | Place::Runtime => None,
        }
    }

    /// The integers that come out of `place`, unless it is a cell or gives none.
    fn source(&self, id: FuncId, place: Place, facts: &Facts) -> Option<Interval> {
        match place {
            Place::Value(value) => {
                known_ty(&self.program.functions[id], value).admits(Tag::INT).then(|| facts.interval(value))
            }
            Place::Zero => Some(Interval::exactly(0)),
            Place::Data(data) => match &self.program.data[data] {
                Data::Array(tag, words) if tag.element() == Some(Tag::INT) => {
                    words.iter().map(|&word| Interval::exactly(word as i64)).reduce(Interval::union)
                }
                Data::Array(..) | Data::Bytes(_) | Data::Text(_) => None,
            },
            // Both of these are in the class of what they flow to.
            Place::Runtime | Place::Elements(_) => None,
            Place::Field(_) | Place::Global(_) | Place::Param(..) | Place::Result(..) => None,
        }
    }

    fn note(&mut self, id: FuncId, from: Place, to: Place, facts: &Facts) {
        if let Some(interval) = self.source(id, from, facts)
            && let Some(cell) = self.cell(id, to)
        {
            self.walks[id].noted.push((cell, interval));
        }
    }

    /// Notes what `inst` puts into cells, and returns what it gives if it takes that from one.
    pub fn run(&mut self, id: FuncId, inst: Value, facts: &Facts) -> Option<Interval> {
        let (program, func) = (self.program, &self.program.functions[id]);
        let mut loaded = None;
        flow::for_each(program, func, inst, |from, to| match to {
            Place::Value(_) if func[inst].ty.admits(Tag::INT) => loaded = self.cell(id, from),
            Place::Value(_) => {}
            _ => self.note(id, from, to, facts),
        });
        loaded.map(|cell| self.read(id, cell))
    }

    pub fn note_return(&mut self, id: FuncId, terminator: &Terminator, facts: &Facts) {
        if let Terminator::Return(results) = terminator {
            for (index, &result) in results.iter().enumerate() {
                self.note(id, Place::Value(result), Place::Result(id, index), facts);
            }
        }
    }
}
