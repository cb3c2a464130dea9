//! The part of a turn that runs in lanes: one or more inner loops, with the code between them.
//!
//! It starts with the terminator of one block, its *entry*, and has no other way in. Edges to cold code
//! and to failures are *rare*: the vector code gives up rather than follow them.

use cranelift_entity::EntitySet;
use pjuliac_ir::{Block, Dominators, Edge, Function, Terminator, Value};

use crate::loops::{Nest, Shape};

const MAX_INSTRUCTIONS: usize = 400;

/// What is known of a function's graph.
pub struct Graph<'a> {
    pub nest: &'a Nest,
    pub shapes: Vec<Shape>,
    pub dominators: Dominators,
    pub rare: EntitySet<Block>,
}

#[derive(Clone)]
pub struct Region {
    pub entry: Block,
    pub top: Level,
    /// All the blocks after the entry, rare ones included.
    pub blocks: Vec<Block>,
    /// The parameters and the instructions of those that are not rare, in order.
    pub body: Vec<Value>,
}

/// The region as a whole, or a loop in it.
#[derive(Clone, Default)]
pub struct Level {
    pub steps: Vec<Step>,
    pub exits: Vec<Exit>,
}

#[derive(Clone)]
pub enum Step {
    /// With whether all the lanes that are still in this level run it.
    Block(Block, bool),
    Loop(Shape, Level),
}

/// A way out of a level that is not rare.
#[derive(Clone)]
pub struct Exit {
    /// A block, and the edge's place in its terminator.
    pub source: (Block, usize),
    pub edge: Edge,
    /// Whether all the lanes that are still in the level come to its test.
    pub is_always_tested: bool,
    /// The values of the level that are needed after it.
    pub live: Vec<Value>,
}

impl Level {
    /// Every loop in it, outer ones first.
    pub fn loops(&self) -> Vec<(Shape, &Level)> {
        let mut loops = Vec::new();
        for step in &self.steps {
            if let Step::Loop(shape, level) = step {
                loops.push((*shape, level));
                loops.extend(level.loops());
            }
        }
        loops
    }

    /// Hands on what a store needs at each exit that must follow it. False if some exit may or may not.
    pub fn hand_on_store(&mut self, graph: &Graph, store: Block, needed: &[Value], is_loop: bool) -> bool {
        for exit in &mut self.exits {
            let source = exit.source.0;
            if graph.dominators.dominates(store, source) {
                exit.live.extend(needed);
            } else if is_loop || graph.nest.cfg.rank(source) > graph.nest.cfg.rank(store) {
                return false;
            }
        }
        self.steps.iter_mut().all(|step| match step {
            Step::Loop(shape, inner) if graph.nest.loops.contains(shape.id, store) => {
                let is_own = |value: &Value| !graph.nest.is_invariant(*shape, *value);
                inner.hand_on_store(
                    graph,
                    store,
                    &needed.iter().copied().filter(is_own).collect::<Vec<_>>(),
                    true,
                )
            }
            _ => true,
        })
    }
}

impl Graph<'_> {
    pub fn is_usual(&self, edge: &Edge) -> bool {
        !self.rare.contains(edge.target)
    }

    /// The nearest block of `outer` itself that dominates all these loops inside it.
    pub fn entry_of(&self, outer: Shape, loops: &[Shape]) -> Option<Block> {
        let mut above =
            std::iter::successors(Some(loops[0].preheader), |&block| self.dominators.parent(block));
        above.find(|&block| {
            self.nest.loops.innermost(block) == Some(outer.id)
                && loops.iter().all(|inner| self.dominators.dominates(block, inner.preheader))
        })
    }

    /// The test before `entry` that decides whether the inner loop runs at all, if there is one.
    pub fn guard_of(&self, func: &Function, outer: Shape, entry: Block) -> Option<Block> {
        let (guard, _) = self.nest.cfg.only_incoming(entry)?;
        let edges = func[guard].terminator.edges();
        let stays = |edge: &Edge| self.is_usual(edge) && self.nest.loops.contains(outer.id, edge.target);
        let is_test = matches!(func[entry].terminator, Terminator::Jump(_)) && edges.len() == 2;
        (is_test && edges.iter().all(stays) && self.nest.loops.innermost(guard) == Some(outer.id))
            .then_some(guard)
    }

    /// What lies between `entry` and the ends of these loops.
    pub fn region(&self, func: &Function, entry: Block, loops: &[Shape]) -> Option<Region> {
        let mut inside = EntitySet::new();
        let mut blocks = Vec::new();
        let mut pending: Vec<Block> = loops.iter().map(|inner| inner.header).collect();
        while let Some(block) = pending.pop() {
            if block != entry && inside.insert(block) {
                blocks.push(block);
                pending.extend(self.nest.cfg.predecessors(block));
            }
        }
        blocks.sort_by_key(|&block| self.nest.cfg.rank(block));
        let mut finder = Finder { graph: self, func, body: Vec::new() };
        let top = finder.level(entry, &blocks, false)?;
        Some(Region { entry, top, blocks, body: finder.body })
    }

    /// Fills in what is live after each exit of a level, which has these blocks and is entered from `entry`.
    pub fn find_live(&self, func: &Function, level: &mut Level, entry: Block, blocks: &[Block]) {
        let is_own = |value: &Value| self.nest.homes[*value].is_some_and(|home| blocks.contains(&home));
        for exit in &mut level.exits {
            let mut live: Vec<Value> = exit.edge.args.iter().copied().filter(is_own).collect();
            let mut seen = EntitySet::new();
            let mut pending = vec![exit.edge.target];
            while let Some(block) = pending.pop() {
                if seen.insert(block) {
                    live.extend(func.uses(block).filter(is_own));
                    if block != entry {
                        pending.extend(func[block].terminator.edges().iter().map(|edge| edge.target));
                    }
                }
            }
            live.sort();
            live.dedup();
            exit.live = live;
        }
        for step in &mut level.steps {
            if let Step::Loop(shape, inner) = step {
                self.find_live(func, inner, shape.preheader, self.nest.blocks(*shape));
            }
        }
    }
}

struct Finder<'a> {
    graph: &'a Graph<'a>,
    func: &'a Function,
    body: Vec<Value>,
}

impl Finder<'_> {
    /// Orders `blocks`, from the header of a loop or from the entry of the region.
    fn level(&mut self, first: Block, blocks: &[Block], is_loop: bool) -> Option<Level> {
        let (func, nest) = (self.func, self.graph.nest);
        let mut level = Level::default();
        let mut pending = vec![first];
        for &block in [first].iter().chain(&blocks[usize::from(is_loop)..]) {
            if !pending.contains(&block) {
                continue;
            }
            pending.retain(|&target| target != block);
            let always_runs = pending.is_empty() && (is_loop || level.exits.is_empty());
            let mut onward = Vec::new();
            if block != first && nest.loops.is_header(block) {
                let shape = *self.graph.shapes.iter().find(|shape| shape.header == block)?;
                let inner = self.level(block, nest.blocks(shape), true)?;
                onward
                    .extend(inner.exits.iter().map(|exit| Exit { is_always_tested: false, ..exit.clone() }));
                level.steps.push(Step::Loop(shape, inner));
            } else {
                if is_loop || block != first {
                    self.body.extend(func[block].params.iter().chain(&func[block].insts));
                }
                onward.extend(self.edges(block, always_runs)?);
                level.steps.push(Step::Block(block, always_runs));
            }
            let (staying, leaving): (Vec<Exit>, _) =
                onward.into_iter().partition(|way| blocks.contains(&way.edge.target));
            if (is_loop && staying.is_empty()) || self.body.len() > MAX_INSTRUCTIONS {
                return None;
            }
            pending.extend(staying.iter().map(|way| way.edge.target));
            level.exits.extend(leaving);
        }
        (pending.len() == usize::from(is_loop) && !level.exits.is_empty()).then_some(level)
    }

    fn edges(&self, block: Block, is_always_tested: bool) -> Option<Vec<Exit>> {
        let terminator = &self.func[block].terminator;
        let usual = terminator.edges().iter().enumerate().filter(|(_, edge)| self.graph.is_usual(edge));
        let way = |(index, edge): (usize, &Edge)| Exit {
            source: (block, index),
            edge: edge.clone(),
            is_always_tested,
            live: Vec::new(),
        };
        let ways: Vec<Exit> = usual.map(way).collect();
        (!ways.is_empty() && !matches!(terminator, Terminator::Switch { .. })).then_some(ways)
    }
}
