//! Alias analysis: what an instruction or a call may read and write.
//!
//! Memory is divided into regions: each field of each struct, each global, and the elements of the
//! arrays of one type and one [`Sharing`] class. A set of regions is a word of bits. Regions that
//! nothing stores into need no bit, and in a program with more regions than bits some share one.

use cranelift_entity::{EntityRef, SecondaryMap};
use pjuliac_ir::{Block, Field, FuncId, Function, GlobalId, Op, Program, Tag, Value, reverse_postorder};
use rustc_hash::FxHashMap;

use super::sharing::Class;
use super::{CallGraph, Sharing};

/// A set of regions.
pub type Regions = u64;

/// Written only by stores into arrays of unknown type, which write every region. Each load of an
/// element reads it, since its own region may have no bit.
const UNKNOWN_ARRAY: Regions = 1;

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

/// The regions of a program, and the effects of its functions.
struct Layout {
    sharing: Sharing,
    bits: FxHashMap<Region, Regions>,
    functions: SecondaryMap<FuncId, Effects>,
}

/// Memory as one function sees it.
#[derive(Clone, Copy)]
pub struct Memory<'a> {
    layout: &'a Layout,
    func: FuncId,
}

/// Runs a pass that asks about memory on each function. The pass adds no effect to any.
pub fn with_memory(program: &mut Program, mut pass: impl FnMut(&mut Function, Memory)) {
    let layout = Layout::new(program);
    program.functions.iter_mut().for_each(|(id, func)| pass(func, Memory { layout: &layout, func: id }));
}

impl Layout {
    fn new(program: &Program) -> Layout {
        let mut layout = Layout {
            sharing: Sharing::new(program),
            bits: FxHashMap::default(),
            functions: SecondaryMap::new(),
        };
        let orders: Vec<Vec<Block>> = program.functions.values().map(reverse_postorder).collect();
        for ((id, func), order) in program.functions.iter().zip(&orders) {
            for &inst in order.iter().flat_map(|&block| &func[block].insts) {
                if let Op::StoreField { .. } | Op::StoreElement { .. } | Op::StoreGlobal(_) = func[inst].op
                    && let Some(region) = (Memory { layout: &layout, func: id }).region(func, inst)
                {
                    let next = 2 << (layout.bits.len() % 63);
                    layout.bits.entry(region).or_insert(next);
                }
            }
        }
        for group in &CallGraph::new(program).groups {
            let own = |&id: &FuncId| {
                Memory { layout: &layout, func: id }.of_blocks(&program.functions[id], &orders[id.index()])
            };
            let effects = group.iter().map(own).fold(Effects::default(), Effects::union);
            group.iter().for_each(|&id| layout.functions[id] = effects);
        }
        layout
    }
}

impl Memory<'_> {
    /// How many of the low bits of [`Regions`] are in use.
    pub fn region_count(self) -> usize {
        (self.layout.bits.len() + 1).min(Regions::BITS as usize)
    }

    pub fn of_blocks(self, func: &Function, blocks: &[Block]) -> Effects {
        let insts = blocks.iter().flat_map(|&block| &func[block].insts);
        insts.map(|&inst| self.of(func, inst)).fold(Effects::default(), Effects::union)
    }

    pub fn of(self, func: &Function, inst: Value) -> Effects {
        let bit =
            || self.region(func, inst).map(|region| self.layout.bits.get(&region).copied().unwrap_or(0));
        let none = Effects::default();
        match func[inst].op {
            Op::LoadField(_) | Op::LoadGlobal { .. } => Effects { reads: bit().unwrap_or(0), ..none },
            Op::LoadElement => {
                Effects { reads: bit().map_or(Regions::MAX, |bit| bit | UNKNOWN_ARRAY), ..none }
            }
            Op::StoreField { .. } | Op::StoreElement { .. } | Op::StoreGlobal(_) => {
                Effects { writes: bit().filter(|&bit| bit != 0).unwrap_or(Regions::MAX), ..none }
            }
            Op::New(_) | Op::NewArray | Op::CopyArray(_) | Op::Concat => Effects { is_unique: true, ..none },
            Op::Call(callee) => self.layout.functions[callee],
            Op::Runtime(function) => {
                let effects = function.effects();
                let all_if = |touches| if touches { Regions::MAX } else { 0 };
                let is_unique = effects.io || effects.may_collect;
                Effects { reads: all_if(effects.reads_heap), writes: all_if(effects.writes_heap), is_unique }
            }
            _ => none,
        }
    }

    /// The region of a load or a store, unless its array could be anything.
    fn region(self, func: &Function, inst: Value) -> Option<Region> {
        match func[inst].op {
            Op::LoadField(field) | Op::StoreField { field, .. } => Some(Region::Field(field)),
            Op::LoadGlobal { global, .. } | Op::StoreGlobal(global) => Some(Region::Global(global)),
            _ => {
                let array = func[inst].args[0];
                Some(Region::Elements(func[array].ty.tag()?, self.layout.sharing.class(self.func, array)?))
            }
        }
    }
}
