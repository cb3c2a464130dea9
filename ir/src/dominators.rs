//! The dominator tree: `a` dominates `b` if every path from the entry to `b` passes through `a`.
//!
//! The graph is reducible, so back edges change nothing and one sweep in reverse postorder is
//! enough: a block's immediate dominator is the nearest common ancestor of its other predecessors.

use cranelift_entity::SecondaryMap;

use crate::{Block, Cfg};

#[derive(Clone, Default)]
struct Node {
    parent: Option<Block>,
    /// The node's subtree is the `size` blocks from `start` in the preorder.
    start: u32,
    size: u32,
}

/// The dominator tree of the reachable blocks.
pub struct Dominators {
    nodes: SecondaryMap<Block, Node>,
    preorder: Vec<Block>,
}

impl Dominators {
    pub fn new(cfg: &Cfg) -> Dominators {
        let order = cfg.order();
        let mut tree = Dominators { nodes: SecondaryMap::new(), preorder: order.to_vec() };
        for &block in order {
            let forward = cfg.predecessors(block).filter(|&source| !cfg.is_back_edge(source, block));
            tree.nodes[block].parent = forward.reduce(|a, b| tree.common(cfg, a, b));
        }
        for &block in order.iter().rev() {
            tree.nodes[block].size += 1;
            if let Some(parent) = tree.parent(block) {
                tree.nodes[parent].size += tree.nodes[block].size;
            }
        }
        let mut taken = SecondaryMap::<Block, u32>::with_default(1);
        for &block in &order[1..] {
            let parent = tree.parent(block).expect("only the entry has no dominator");
            let start = tree.nodes[parent].start + taken[parent];
            taken[parent] += tree.nodes[block].size;
            tree.nodes[block].start = start;
            tree.preorder[start as usize] = block;
        }
        tree
    }

    /// The immediate dominator, which every block but the entry has.
    pub fn parent(&self, block: Block) -> Option<Block> {
        self.nodes[block].parent
    }

    /// Whether `a` dominates `b`. A block dominates itself.
    pub fn dominates(&self, a: Block, b: Block) -> bool {
        let (a, b) = (&self.nodes[a], &self.nodes[b]);
        b.start.wrapping_sub(a.start) < a.size
    }

    /// The nearest block that dominates both.
    fn common(&self, cfg: &Cfg, mut a: Block, mut b: Block) -> Block {
        while a != b {
            let later = if cfg.rank(a) > cfg.rank(b) { &mut a } else { &mut b };
            *later = self.parent(*later).expect("the entry dominates every block");
        }
        a
    }

    /// The blocks in a depth-first walk of the tree. Each also follows its forward predecessors.
    pub fn preorder(&self) -> &[Block] {
        &self.preorder
    }
}

/// The blocks on the way from the entry to the current one, in a walk of [`Dominators::preorder`],
/// each with a mark of the walker's state to return to when the walk leaves it.
#[derive(Default)]
pub struct DominatorPath(Vec<(Block, usize)>);

impl DominatorPath {
    /// Enters `block` while the walker's undo log is `length` long, and returns the length to cut it to.
    pub fn enter(&mut self, tree: &Dominators, block: Block, mut length: usize) -> usize {
        while let Some((_, mark)) = self.0.pop_if(|(outer, _)| !tree.dominates(*outer, block)) {
            length = mark;
        }
        self.0.push((block, length));
        length
    }
}
