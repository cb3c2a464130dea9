//! Gives each value of a function a slot in its frame, reusing the slots of dead values.
//!
//! Blocks are numbered in reverse postorder, and a value holds its slot over one range of points:
//! from its definition to its last use, or to the end of a loop that uses it and does not define it.
//! Every slot carries a tag, so widening and narrowing change nothing, and share their operand's slot.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

use cranelift_entity::SecondaryMap;
use pjuliac_ir::{Block, Cfg, Function, Op, Program, Ty, Value};
use smallvec::SmallVec;

/// An index into a frame.
pub type Slot = u32;

/// A place in a function. Each block has one for its parameters, one for each instruction, and one
/// for its terminator.
pub type Point = u32;

pub struct Slots {
    /// One slot, or one for each lane of a vector or result of a call. The parameters come first, in order.
    pub of: SecondaryMap<Value, SmallVec<[Slot; 4]>>,
    /// One more, for a number that only the next step needs.
    pub spare: Slot,
    pub frame_size: u32,
    pub block_start: SecondaryMap<Block, Point>,
    /// When each slot may hold an object that is still needed.
    roots: Vec<(Slot, RangeInclusive<Point>)>,
}

pub fn is_alias(op: Op) -> bool {
    matches!(op, Op::Widen | Op::Narrow { .. })
}

pub fn lanes(ty: Ty) -> usize {
    match ty {
        Ty::Void => 0,
        Ty::Vector(_, lanes, _) => lanes.into(),
        _ => 1,
    }
}

impl Slots {
    pub fn assign(program: &Program, func: &Function, cfg: &Cfg) -> Slots {
        let mut block_start = SecondaryMap::new();
        let mut next = 0;
        for &block in cfg.order() {
            block_start[block] = next;
            next += func[block].insts.len() as Point + 2;
        }
        let mut slots =
            Slots { of: SecondaryMap::new(), spare: 0, frame_size: 0, block_start, roots: Vec::new() };
        let last_use = slots.last_uses(func, cfg);
        let mut held: BinaryHeap<Reverse<(Point, Slot)>> = BinaryHeap::new();
        for &block in cfg.order() {
            for (point, value) in slots.definitions(func, block) {
                let inst = &func[value];
                if is_alias(inst.op) {
                    slots.of[value] = slots.of[inst.args[0]].clone();
                    continue;
                }
                let end = last_use[value].max(point);
                let count =
                    if inst.ty == Ty::Results { program.results_of(inst.op).count() } else { lanes(inst.ty) };
                for _ in 0..count {
                    let slot = match held.peek() {
                        Some(&Reverse((until, slot))) if until < point => {
                            held.pop();
                            slot
                        }
                        _ => held.len() as Slot,
                    };
                    held.push(Reverse((end, slot)));
                    slots.of[value].push(slot);
                    if inst.ty.may_point() || inst.ty == Ty::Results {
                        slots.roots.push((slot, point + 1..=end));
                    }
                }
            }
        }
        slots.spare = held.len() as Slot;
        slots.frame_size = slots.spare + 1;
        slots
    }

    /// For each slot, whether it may hold an object that is needed during the instruction at `point`.
    pub fn roots_at(&self, point: Point) -> Vec<bool> {
        let mut needed = vec![false; self.frame_size as usize];
        for (slot, range) in &self.roots {
            needed[*slot as usize] |= range.contains(&point);
        }
        needed
    }

    fn definitions<'f>(
        &self,
        func: &'f Function,
        block: Block,
    ) -> impl Iterator<Item = (Point, Value)> + use<'f> {
        let (start, data) = (self.block_start[block], &func[block]);
        data.params
            .iter()
            .map(move |&param| (start, param))
            .chain((start + 1..).zip(data.insts.iter().copied()))
    }

    fn block_end(&self, func: &Function, block: Block) -> Point {
        self.block_start[block] + func[block].insts.len() as Point + 1
    }

    fn last_uses(&self, func: &Function, cfg: &Cfg) -> SecondaryMap<Value, Point> {
        let loop_ends = loop_ends(func, cfg);
        let mut last_use = SecondaryMap::<Value, Point>::new();
        // The value that owns each one's slot, and where that is defined.
        let mut owners = SecondaryMap::<Value, Option<(Value, Point)>>::new();
        let mut open_loops: Vec<RangeInclusive<Point>> = Vec::new();
        for (&block, &loop_end) in cfg.order().iter().zip(&loop_ends) {
            let start = self.block_start[block];
            open_loops.truncate(open_loops.partition_point(|range| range.contains(&start)));
            if let Some(last) = loop_end {
                open_loops.push(start..=self.block_end(func, cfg.order()[last]));
            }
            for (point, value) in self.definitions(func, block) {
                let inst = &func[value];
                owners[value] = if is_alias(inst.op) { owners[inst.args[0]] } else { Some((value, point)) };
            }
            let in_insts = self
                .definitions(func, block)
                .flat_map(|(point, value)| func[value].args.iter().map(move |&arg| (point, arg)));
            let end = self.block_end(func, block);
            for (point, used) in in_insts.chain(func[block].terminator.uses().map(|used| (end, used))) {
                let (owner, defined) = owners[used].expect("a definition comes before its uses");
                let entered_since =
                    open_loops.get(open_loops.partition_point(|range| *range.start() <= defined));
                last_use[owner] = last_use[owner].max(entered_since.map_or(point, |range| *range.end()));
            }
        }
        last_use
    }
}

/// For each loop header, by rank, the rank of its last block, stretched so that loops nest.
fn loop_ends(func: &Function, cfg: &Cfg) -> Vec<Option<usize>> {
    let mut ends = vec![None; cfg.order().len()];
    for (rank, &block) in cfg.order().iter().enumerate() {
        for edge in func[block].terminator.edges().iter().filter(|edge| cfg.is_back_edge(block, edge.target))
        {
            ends[cfg.rank(edge.target) as usize] = Some(rank);
        }
    }
    for header in (0..ends.len()).rev() {
        let Some(end) = ends[header] else { continue };
        let mut reached = header;
        while reached < end {
            reached = ends[reached + 1].unwrap_or(reached + 1);
        }
        ends[header] = Some(reached);
    }
    ends
}
