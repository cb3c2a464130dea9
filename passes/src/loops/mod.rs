//! The passes on loops, and the shape that they all start from: one edge into the header from a
//! block that leads nowhere else (the *preheader*), and one back edge (from the *latch*).

pub mod carry;
pub mod counter;
pub mod followers;
pub mod groups;
pub mod hoist;
pub mod next_item;
pub mod outer;
pub mod peel;
pub mod postpone;
pub mod remainders;
pub mod rotate;
pub mod split;
pub mod unroll_short;
pub mod vectorise;
pub mod vectors;
pub mod version;

use cranelift_entity::SecondaryMap;
use pjuliac_ir::{BinaryOp, Block, Builder, Cfg, Edge, Function, Loop, Loops, Op, Terminator, Value};

use crate::analysis::{has_loop, homes, is_copyable};
use crate::edit::{Copier, demote_escaping_values};

/// A function's loops, once they are all in shape.
pub struct Nest {
    pub cfg: Cfg,
    pub loops: Loops,
    /// The block that defines each value. A value made since is taken to be outside every loop.
    pub homes: SecondaryMap<Value, Option<Block>>,
}

/// The ways into one loop's header.
#[derive(Clone, Copy)]
pub struct Shape {
    pub id: Loop,
    pub preheader: Block,
    pub header: Block,
    pub latch: Block,
    /// The back edge's place in the latch's terminator.
    pub back: usize,
}

impl Nest {
    /// Puts the loops of `func` in shape, if it has any.
    pub fn new(func: &mut Function) -> Option<Nest> {
        if !has_loop(func) {
            return None;
        }
        let mut cfg = Cfg::new(func);
        let mut changed = false;
        for &header in cfg.order() {
            if !cfg.predecessors(header).next().is_some_and(|latest| cfg.is_back_edge(latest, header)) {
                continue;
            }
            let (back, entering): (Vec<_>, Vec<_>) =
                cfg.incoming(header).partition(|&(source, _)| cfg.is_back_edge(source, header));
            if !matches!(entering[..], [(source, _)] if matches!(func[source].terminator, Terminator::Jump(_)))
            {
                funnel(func, &entering, header);
                changed = true;
            }
            if back.len() > 1 {
                funnel(func, &back, header);
                changed = true;
            } else {
                changed |= absorb_step(func, &cfg, back[0].0);
            }
        }
        if changed {
            cfg = Cfg::new(func);
        }
        let loops = Loops::new(&cfg);
        (!loops.all.is_empty()).then(|| Nest { homes: homes(func, cfg.order()), cfg, loops })
    }

    /// Every loop, inner ones first.
    pub fn shapes(&self) -> Vec<Shape> {
        let shape = |(id, header): (Loop, Block)| {
            let [(latch, back), (preheader, _)] = self.cfg.incoming(header).collect::<Vec<_>>()[..] else {
                unreachable!("a loop in shape has two edges into its header")
            };
            Shape { id, preheader, header, latch, back }
        };
        self.loops.all.iter().map(|(id, data)| shape((id, data.header))).collect()
    }

    /// The loops that hold no other, and that can be copied.
    pub fn innermost_shapes(&self, func: &Function) -> std::vec::IntoIter<Shape> {
        let mut shapes = self.shapes();
        shapes
            .retain(|&shape| self.loops.all[shape.id].is_innermost && is_copyable(func, self.blocks(shape)));
        shapes.into_iter()
    }

    pub fn blocks(&self, shape: Shape) -> &[Block] {
        &self.loops.all[shape.id].blocks
    }

    /// Whether the loop calls a function on a path that is not cold.
    pub fn often_calls(&self, func: &Function, shape: Shape) -> bool {
        self.blocks(shape).iter().any(|&block| !func[block].cold && func.callees(block).next().is_some())
    }

    /// Lets these loops, none of which holds another, be copied: see [`demote_escaping_values`].
    /// What one takes from another is read in its preheader, and so stays invariant.
    pub fn prepare_to_copy(&self, func: &mut Function, shapes: &[Shape]) {
        demote_escaping_values(func, self.cfg.order(), shapes.iter().map(|&shape| self.blocks(shape)));
        for &shape in shapes {
            for &block in self.blocks(shape) {
                let is_read = |&inst: &Value| self.homes[inst].is_none() && func[inst].args.is_empty();
                let (reads, rest) = func[block].insts.iter().copied().partition::<Vec<Value>, _>(is_read);
                func[block].insts = rest;
                func[shape.preheader].insts.extend(reads);
            }
        }
    }

    /// Puts copies of a prepared loop's first iterations in front of it.
    pub fn peel(&self, func: &mut Function, shape: Shape, iterations: i64) {
        let mut entrance = (shape.preheader, 0);
        for _ in 0..iterations {
            let copy = Copier::of(func, self.blocks(shape)).blocks;
            func[entrance.0].terminator.edges_mut()[entrance.1].target = copy[&shape.header];
            entrance = (copy[&shape.latch], shape.back);
        }
        func[entrance.0].terminator.edges_mut()[entrance.1].target = shape.header;
    }

    pub fn is_invariant(&self, shape: Shape, value: Value) -> bool {
        self.homes[value].is_none_or(|home| !self.loops.contains(shape.id, home))
    }
}

impl Shape {
    pub fn entry_edge(self, func: &Function) -> &Edge {
        &func[self.preheader].terminator.edges()[0]
    }

    pub fn back_edge(self, func: &Function) -> &Edge {
        &func[self.latch].terminator.edges()[self.back]
    }
}

/// Merges a latch that only steps a counter into the test before it, so that one block does both.
fn absorb_step(func: &mut Function, cfg: &Cfg, latch: Block) -> bool {
    let (Some((test, index)), Terminator::Jump(back)) = (cfg.only_incoming(latch), &func[latch].terminator)
    else {
        return false;
    };
    let is_step = |&inst: &Value| matches!(func[inst].op, Op::Binary(BinaryOp::Add) | Op::Const(_));
    if func[latch].insts.len() > 2 || !func[latch].insts.iter().all(is_step) || !func[latch].params.is_empty()
    {
        return false;
    }
    // The test may be the latch of an inner loop, which must keep a latch of its own.
    if func[test].terminator.edges().iter().any(|edge| cfg.is_back_edge(test, edge.target)) {
        return false;
    }
    let back = back.clone();
    func[test].terminator.edges_mut()[index] = back;
    let steps = std::mem::take(&mut func[latch].insts);
    func[test].insts.extend(steps);
    true
}

/// Leads `edges` to `target` through one new block.
fn funnel(func: &mut Function, edges: &[(Block, usize)], target: Block) {
    if let [(source, index)] = *edges {
        func.split_edge(source, index);
        return;
    }
    let middle = func.add_block();
    let params = func.add_params_like(middle, &func[target].params.clone());
    Builder::at(func, middle).jump(target, &params);
    for &(source, index) in edges {
        func[source].terminator.edges_mut()[index].target = middle;
    }
}
