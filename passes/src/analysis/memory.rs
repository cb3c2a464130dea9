//! Alias analysis: what an instruction or a call may read and write.
//!
//! Memory is divided into regions: each field of each struct, each global, and the elements of the
//! arrays of one type and, if asked for, one [`Sharing`] class. Regions that nothing stores into are ignored.
//!
//! A program may have thousands, but one function names few. So within a function a set of regions
//! is a word of bits: one for each region that it names, and one for all the others.
//! While bits last, an object that the function makes and stores into has its own: see [`Origins`].
//!
//! What a path does on its way to a failure is left out, since only a `TryCall` can see it.

use cranelift_entity::SecondaryMap;
use fixedbitset::FixedBitSet;
use pjuliac_ir::{
    Access, Block, CallGraph, Field, FuncId, Function, GlobalId, Program, Tag, Value, normal_blocks,
    reverse_postorder,
};
use rustc_hash::FxHashMap;

use super::Sharing;
use super::origins::{Origin, Origins};
use super::sharing::Class;

/// A set of regions, as one function sees them.
pub type Regions = u64;

/// A region that every load of an element reads, so that writing it changes all arrays.
const ANY_ARRAY: usize = 0;
/// The bit of the regions that a function does not name.
const OTHERS: Regions = 2;
/// The bits after those two go to the regions that it does name, which share them if need be.
const FIRST_OWN_BIT: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Region {
    Field(Field),
    Elements(Tag, Class),
    Global(GlobalId),
}

/// What running some code may do, besides failing.
#[derive(Clone, Copy, Default)]
pub struct Effects {
    pub reads: Regions,
    pub writes: Regions,
    /// Whether it does input or output, or makes an object that has an identity.
    pub is_unique: bool,
}

impl Effects {
    /// Whether running it again, with memory unchanged, gives the same result and does nothing more.
    pub fn is_repeatable(self) -> bool {
        self.writes == 0 && !self.is_unique
    }

    fn union(self, other: Effects) -> Effects {
        let is_unique = self.is_unique || other.is_unique;
        Effects { reads: self.reads | other.reads, writes: self.writes | other.writes, is_unique }
    }
}

/// Whether an access is a read or a write, as an index.
const READ: usize = 0;
const WRITE: usize = 1;

/// The [`Effects`] of a function, over all the regions of the program.
#[derive(Clone, Default)]
struct Summary {
    touched: [FixedBitSet; 2],
    is_unique: bool,
}

/// The regions that an access may touch, by their numbers.
enum Extent {
    /// A region if it has a number, and whether [`ANY_ARRAY`] too.
    Some(Option<usize>, bool),
    Callee(FuncId),
    All,
}

/// The regions of a program, and the effects of its functions.
/// No pass adds an effect, so without classes it holds for as long as the functions keep their numbers.
pub struct Layout {
    sharing: Option<Sharing>,
    origins: Origins,
    numbers: FxHashMap<Region, usize>,
    functions: SecondaryMap<FuncId, Summary>,
}

/// Memory as one function sees it.
struct View<'a> {
    layout: &'a Layout,
    func: FuncId,
    /// For each region, its own bit, which is the lowest, and those of its objects in `made`.
    bits: FxHashMap<usize, Regions>,
    made: FxHashMap<(Value, usize), Regions>,
    callees: FxHashMap<FuncId, [Regions; 2]>,
}

/// Answers questions about the instructions of one function.
#[derive(Clone, Copy)]
pub struct Memory<'a>(&'a View<'a>);

fn accesses(func: &Function, inst: Value) -> [Access; 2] {
    let properties = func[inst].op.properties();
    [properties.reads, properties.writes]
}

impl Layout {
    /// Runs a pass that asks about memory on one function.
    pub fn visit(&self, id: FuncId, func: &mut Function, pass: impl FnOnce(&mut Function, Memory)) {
        let view = View::new(self, id, func);
        pass(func, Memory(&view));
    }

    pub fn new(program: &Program, sharing: Option<Sharing>) -> Layout {
        let calls = CallGraph::new(program);
        let origins = Origins::new(program, &calls);
        let mut layout =
            Layout { sharing, origins, numbers: FxHashMap::default(), functions: SecondaryMap::new() };
        // Imported code may store into whatever this program reads.
        let has_imports = program.functions.values().any(|func| func.import.is_some());
        for (id, func) in program.functions.iter() {
            for &inst in reverse_postorder(func).iter().flat_map(|&block| &func[block].insts) {
                let [read, write] = accesses(func, inst);
                let is_fixed = matches!(read, Access::Field(field) if !program.structs[field.owner].mutable);
                for access in [write].into_iter().chain((has_imports && !is_fixed).then_some(read)) {
                    if let Some(region) = layout.region(id, func, inst, access) {
                        let next = ANY_ARRAY + 1 + layout.numbers.len();
                        layout.numbers.entry(region).or_insert(next);
                    }
                }
            }
        }
        let none = FixedBitSet::with_capacity(ANY_ARRAY + 1 + layout.numbers.len());
        for group in &calls.groups {
            let mut summary = Summary { touched: [none.clone(), none.clone()], is_unique: false };
            for &id in group {
                layout.summarise(id, &program.functions[id], &mut summary);
            }
            for &id in &group[1..] {
                layout.functions[id] = summary.clone();
            }
            layout.functions[group[0]] = summary;
        }
        layout
    }

    fn summarise(&self, id: FuncId, func: &Function, summary: &mut Summary) {
        for &inst in normal_blocks(func).iter().flat_map(|&block| &func[block].insts) {
            summary.is_unique |= self.is_unique(func, inst);
            for (way, touched) in summary.touched.iter_mut().enumerate() {
                match self.extent(id, func, inst, way) {
                    Extent::Some(number, any_array) => {
                        touched.extend(number.into_iter().chain(any_array.then_some(ANY_ARRAY)));
                    }
                    Extent::Callee(callee) => touched.union_with(&self.functions[callee].touched[way]),
                    Extent::All => touched.insert_range(..),
                }
            }
        }
    }

    fn is_unique(&self, func: &Function, inst: Value) -> bool {
        let op = func[inst].op;
        op.properties().is_unique || op.callee().is_some_and(|callee| self.functions[callee].is_unique)
    }

    #[inline]
    fn extent(&self, id: FuncId, func: &Function, inst: Value, way: usize) -> Extent {
        match accesses(func, inst)[way] {
            Access::Nothing => Extent::Some(None, false),
            Access::Callee(callee) => Extent::Callee(callee),
            Access::AllElements if way == WRITE => Extent::Some(None, true),
            Access::AllElements | Access::Everything => Extent::All,
            access @ (Access::Field(_) | Access::Global(_) | Access::Elements(_)) => {
                let Some(region) = self.region(id, func, inst, access) else { return Extent::All };
                let number = self.numbers.get(&region).copied();
                if way == WRITE && number.is_none() {
                    return Extent::All;
                }
                Extent::Some(number, way == READ && matches!(region, Region::Elements(..)))
            }
        }
    }

    /// The one region of an access, unless it has none or its array could be anything.
    fn region(&self, id: FuncId, func: &Function, inst: Value, access: Access) -> Option<Region> {
        match access {
            Access::Field(field) => Some(Region::Field(field)),
            Access::Global(global) => Some(Region::Global(global)),
            Access::Elements(operand) => {
                let array = func[inst].args[operand];
                let class = self.sharing.as_ref().map_or(Some(0), |sharing| sharing.class(id, array));
                Some(Region::Elements(func[array].ty.tag()?, class?))
            }
            Access::Nothing | Access::AllElements | Access::Callee(_) | Access::Everything => None,
        }
    }
}

impl<'a> View<'a> {
    fn new(layout: &'a Layout, id: FuncId, func: &Function) -> View<'a> {
        let mut bits = FxHashMap::from_iter([(ANY_ARRAY, 1 << ANY_ARRAY)]);
        let mut callees = FxHashMap::default();
        let mut filled = Vec::new();
        for &inst in reverse_postorder(func).iter().flat_map(|&block| &func[block].insts) {
            for way in [READ, WRITE] {
                match layout.extent(id, func, inst, way) {
                    Extent::Some(Some(number), _) => {
                        let next =
                            FIRST_OWN_BIT + (bits.len() - 1) % (Regions::BITS as usize - FIRST_OWN_BIT);
                        bits.entry(number).or_insert(1 << next);
                        let object = accessed_object(func, inst, way).filter(|_| way == WRITE);
                        let made = object.filter(|&object| layout.origins.of(func, object) == Origin::Made);
                        filled.extend(made.map(|object| (object, number)));
                    }
                    Extent::Callee(callee) => _ = callees.insert(callee, [0; 2]),
                    Extent::Some(None, _) | Extent::All => {}
                }
            }
        }
        let mut made = FxHashMap::default();
        for (object, number) in filled {
            let next = bits.len() + 1 + made.len();
            if next < Regions::BITS as usize {
                let bit = *made.entry((object, number)).or_insert(1 << next);
                bits.entry(number).and_modify(|regions| *regions |= bit);
            }
        }
        for (&callee, regions) in &mut callees {
            *regions = layout.functions[callee].touched.each_ref().map(|touched| as_bits(touched, &bits));
        }
        View { layout, func: id, bits, made, callees }
    }

    /// The part of a region that an access can touch, given the object that it names.
    fn part_of(&self, number: usize, func: &Function, object: Option<Value>) -> Regions {
        let Some(&whole) = self.bits.get(&number) else { return OTHERS };
        match object.filter(|&object| self.layout.origins.of(func, object) != Origin::Unknown) {
            Some(object) => self.made.get(&(object, number)).copied().unwrap_or(1 << whole.trailing_zeros()),
            None => whole,
        }
    }
}

/// The array or the struct that `inst` reads or writes.
fn accessed_object(func: &Function, inst: Value, way: usize) -> Option<Value> {
    match accesses(func, inst)[way] {
        Access::Elements(operand) => Some(func[inst].args[operand]),
        Access::Field(_) => Some(func[inst].args[0]),
        _ => None,
    }
}

fn as_bits(touched: &FixedBitSet, bits: &FxHashMap<usize, Regions>) -> Regions {
    let mut regions = 0;
    let mut others = touched.count_ones(..);
    for (_, bit) in bits.iter().filter(|(number, _)| touched.contains(**number)) {
        regions |= bit;
        others -= 1;
    }
    if others > 0 { regions | OTHERS } else { regions }
}

impl Memory<'_> {
    /// How many of the low bits of [`Regions`] are in use.
    pub fn region_count(self) -> usize {
        (self.0.bits.len() + 1 + self.0.made.len()).min(Regions::BITS as usize)
    }

    pub fn of_blocks(self, func: &Function, blocks: &[Block]) -> Effects {
        let insts = blocks.iter().flat_map(|&block| &func[block].insts);
        insts.map(|&inst| self.of(func, inst)).fold(Effects::default(), Effects::union)
    }

    pub fn of(self, func: &Function, inst: Value) -> Effects {
        let View { layout, func: id, callees, .. } = self.0;
        let properties = func[inst].op.properties();
        if (properties.reads, properties.writes) == (Access::Nothing, Access::Nothing) {
            return Effects { is_unique: properties.is_unique, ..Effects::default() };
        }
        let [reads, writes] = [READ, WRITE].map(|way| match layout.extent(*id, func, inst, way) {
            Extent::Some(number, any_array) => {
                let object = accessed_object(func, inst, way);
                let own = number.map_or(0, |number| self.0.part_of(number, func, object));
                own | Regions::from(any_array) << ANY_ARRAY
            }
            Extent::Callee(callee) => callees[&callee][way],
            Extent::All => Regions::MAX,
        });
        Effects { reads, writes, is_unique: layout.is_unique(func, inst) }
    }
}
