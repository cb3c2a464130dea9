//! What inference knows about memory. It does not tell objects of one type apart: it keeps one fact
//! for each global, for each field of each struct, and for the elements of each type of array.

use pjuliac_ir::{Access, Field, GlobalId, Inst, Op, Program, Tag, Ty, TypeTest, World};
use rustc_hash::{FxHashMap, FxHashSet};

use super::solver::Point;
use super::{Fact, TypeSet};

const ANY_ARRAY: Tag = Tag::ANY.array_of();

/// All the places in memory that share a fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Cell {
    Global(GlobalId),
    Field(Field),
    /// Of arrays with this tag. Stores into arrays of unknown type go to [`TypeSet::ARRAYS`].
    Elements(Tag),
}

/// The facts about memory, and who has read each.
#[derive(Default)]
pub struct Heap {
    cells: FxHashMap<Cell, (Fact, FxHashSet<Point>)>,
    /// Whether arrays may hold elements that this program did not store.
    is_open: bool,
    /// The readers of cells that have grown since they read them.
    pub(super) stale: Vec<Point>,
}

impl Heap {
    /// The heap as the program finds it.
    pub fn new(program: &Program) -> Heap {
        let mut heap = Heap::default();
        if let World::Open { stored } = &program.world {
            heap.is_open = true;
            let types = |tag| TypeSet::of(if tag == Tag::ANY { TypeSet::EVERYTHING } else { tag });
            for &(field, tag) in stored {
                heap.write(field.map_or(Cell::Elements(ANY_ARRAY), Cell::Field), &types(tag).into());
            }
            for (global, def) in program.globals.iter().filter(|(_, def)| def.initial != Tag::UNSET) {
                heap.write(Cell::Global(global), &types(def.initial).into());
            }
        }
        heap
    }

    /// What the next program of an open world must allow for, in the form of [`World::Open`].
    pub fn stored(&self) -> Vec<(Option<Field>, Tag)> {
        let mut stored = Vec::new();
        for (cell, (fact, _)) in &self.cells {
            let place = match *cell {
                Cell::Field(field) => Some(field),
                Cell::Elements(ANY_ARRAY | TypeSet::ARRAYS) => None,
                Cell::Elements(_) | Cell::Global(_) => continue,
            };
            let tags = if fact.types.is_finite() { fact.types.members() } else { &[Tag::ANY] };
            stored.extend(tags.iter().map(|&tag| (place, tag)));
        }
        stored
    }

    /// Every type that is stored in `field`.
    pub fn field_types(&self, field: Field) -> TypeSet {
        self.cells.get(&Cell::Field(field)).map(|(fact, _)| fact.types.clone()).unwrap_or_default()
    }

    /// Records what the instruction at `point` stores, and returns what it loads, if it is a load.
    pub(super) fn access(&mut self, point: Point, inst: &Inst, args: &[&Fact]) -> Option<Fact> {
        match inst.op {
            Op::LoadGlobal { global, maybe_unset } => {
                let mut fact = self.read(Cell::Global(global), point);
                if maybe_unset {
                    fact.join(&TypeSet::of(Tag::UNSET).into());
                }
                return Some(fact);
            }
            Op::LoadField(field) => return Some(self.read(Cell::Field(field), point)),
            Op::LoadElement => return Some(self.elements(&args[0].types, point)),
            Op::StoreGlobal(global) => self.write(Cell::Global(global), args[0]),
            Op::StoreField { field, .. } => self.write(Cell::Field(field), args[1]),
            Op::StoreElement { .. } => self.store_elements(&args[0].types, args[2]),
            Op::NewArray => self.store_elements(&args[0].tags(), args[2]),
            Op::New(owner) => {
                for (index, arg) in (0..).zip(args) {
                    self.write(Cell::Field(Field { owner, index }), arg);
                }
            }
            Op::Concat => {
                for part in &args[1..] {
                    let elements = self.elements(&part.types, point);
                    self.store_elements(&args[0].tags(), &elements);
                }
            }
            op => {
                let writes_memory = !matches!(op.properties().writes, Access::Nothing | Access::Callee(_));
                assert!(!writes_memory && op != Op::NewZeroedArray, "{op:?} belongs to specialised programs");
            }
        }
        None
    }

    fn elements(&mut self, arrays: &TypeSet, reader: Point) -> Fact {
        let mut result = Fact::default();
        for &array in arrays.filter(TypeTest::Array, true).members() {
            let element = array.element().expect("the set holds only arrays");
            if array != ANY_ARRAY && (array == TypeSet::ARRAYS || !element.is_array() || self.is_open) {
                result.join(&Fact::of_ty(Ty::Exact(element)));
                continue;
            }
            // Arrays of arrays have a cell too, which remembers the length of their rows.
            for cell in [array, TypeSet::ARRAYS] {
                result.join(&fitted(&self.read(Cell::Elements(cell), reader), array));
            }
        }
        result
    }

    fn store_elements(&mut self, arrays: &TypeSet, value: &Fact) {
        for &array in arrays.filter(TypeTest::Array, true).members() {
            self.write(Cell::Elements(array), &fitted(value, array));
        }
    }

    fn read(&mut self, cell: Cell, reader: Point) -> Fact {
        let (fact, readers) = self.cells.entry(cell).or_default();
        readers.insert(reader);
        fact.clone()
    }

    fn write(&mut self, cell: Cell, value: &Fact) {
        let (fact, readers) = self.cells.entry(cell).or_default();
        if fact.join(value) {
            self.stale.extend(readers.drain());
        }
    }
}

/// As much of `value` as can be an element of `array`.
fn fitted(value: &Fact, array: Tag) -> Fact {
    match array.element() {
        Some(Tag::ANY | TypeSet::EVERYTHING) | None => value.clone(),
        Some(element) => value.filter(TypeTest::Exact(element), true),
    }
}
