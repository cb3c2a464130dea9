//! The natural loops of a reducible graph, and how they nest.

use cranelift_entity::{PrimaryMap, SecondaryMap};

use crate::{Block, Cfg, Loop};

/// A header, and every block that reaches one of its back edges without passing through it.
pub struct LoopData {
    pub header: Block,
    pub parent: Option<Loop>,
    /// 1 for an outermost loop.
    pub depth: u32,
    /// In reverse postorder, with the blocks of inner loops.
    pub blocks: Vec<Block>,
    pub is_innermost: bool,
}

/// The loops of a function. Inner loops are numbered before the loops around them.
pub struct Loops {
    pub all: PrimaryMap<Loop, LoopData>,
    innermost: SecondaryMap<Block, Option<Loop>>,
}

impl Loops {
    pub fn new(cfg: &Cfg) -> Loops {
        let mut loops = Loops { all: PrimaryMap::new(), innermost: SecondaryMap::new() };
        for &header in cfg.order().iter().rev() {
            let latches: Vec<Block> =
                cfg.predecessors(header).take_while(|&source| cfg.is_back_edge(source, header)).collect();
            if !latches.is_empty() {
                loops.claim_body(cfg, header, latches);
            }
        }
        for id in loops.all.keys().rev() {
            loops.all[id].depth = loops.all[id].parent.map_or(1, |parent| loops.all[parent].depth + 1);
        }
        for &block in cfg.order() {
            let mut around = loops.innermost[block];
            while let Some(id) = around {
                loops.all[id].blocks.push(block);
                around = loops.all[id].parent;
            }
        }
        loops
    }

    /// Walks backwards from the latches to the header, stepping over inner loops already found.
    fn claim_body(&mut self, cfg: &Cfg, header: Block, mut pending: Vec<Block>) {
        let id = self.all.push(LoopData {
            header,
            parent: None,
            depth: 0,
            blocks: Vec::new(),
            is_innermost: true,
        });
        self.innermost[header] = Some(id);
        while let Some(block) = pending.pop() {
            let Some(mut inner) = self.innermost[block] else {
                self.innermost[block] = Some(id);
                pending.extend(cfg.predecessors(block));
                continue;
            };
            while let Some(parent) = self.all[inner].parent {
                inner = parent;
            }
            if inner != id {
                self.all[inner].parent = Some(id);
                self.all[id].is_innermost = false;
                pending.extend(cfg.predecessors(self.all[inner].header));
            }
        }
    }

    /// The innermost loop that holds `block`.
    pub fn innermost(&self, block: Block) -> Option<Loop> {
        self.innermost[block]
    }

    /// How many loops hold `block`.
    pub fn depth(&self, block: Block) -> u32 {
        self.innermost[block].map_or(0, |id| self.all[id].depth)
    }

    pub fn is_header(&self, block: Block) -> bool {
        self.innermost[block].is_some_and(|id| self.all[id].header == block)
    }

    pub fn contains(&self, id: Loop, block: Block) -> bool {
        let mut around = self.innermost[block];
        while let Some(inner) = around.filter(|&inner| inner < id) {
            around = self.all[inner].parent;
        }
        around == Some(id)
    }
}
