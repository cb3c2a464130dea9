//! The control-flow graph of a function: a snapshot, to recompute after edges change.
//!
//! Only blocks that the entry reaches have edges. Every graph is reducible: the lowering makes
//! structured loops, and no pass adds a second way into one.

use cranelift_entity::{EntityRef, SecondaryMap};
use petgraph::Direction::Incoming;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use crate::{Block, Function};

const UNREACHED: u32 = u32::MAX;

/// The reachable blocks of a function, and the edges between them.
pub struct Cfg {
    /// A node for each block, by index. An edge's weight is its place in its source's terminator.
    graph: DiGraph<(), u32>,
    order: Vec<Block>,
    rank: SecondaryMap<Block, u32>,
}

impl Cfg {
    pub fn new(func: &Function) -> Cfg {
        let order = reverse_postorder(func);
        let mut graph = DiGraph::with_capacity(func.blocks.len(), order.len() * 3 / 2);
        for _ in func.blocks.keys() {
            graph.add_node(());
        }
        let mut rank = SecondaryMap::with_default(UNREACHED);
        rank.resize(func.blocks.len());
        for (position, &block) in order.iter().enumerate() {
            rank[block] = position as u32;
            for (index, edge) in func[block].terminator.edges().iter().enumerate() {
                graph.add_edge(node(block), node(edge.target), index as u32);
            }
        }
        Cfg { graph, order, rank }
    }

    /// The reachable blocks in reverse postorder: only the back edges of loops lead backwards.
    pub fn order(&self) -> &[Block] {
        &self.order
    }

    /// A reachable block's place in [`Cfg::order`].
    pub fn rank(&self, block: Block) -> u32 {
        self.rank[block]
    }

    pub fn is_back_edge(&self, from: Block, to: Block) -> bool {
        self.rank[to] <= self.rank[from]
    }

    /// Each edge into `block`, as its source and its place in that block's terminator.
    /// Sources come latest first.
    pub fn incoming(&self, block: Block) -> impl Iterator<Item = (Block, usize)> {
        let edges = self.graph.edges_directed(node(block), Incoming);
        edges.map(|edge| (Block::new(edge.source().index()), *edge.weight() as usize))
    }

    /// The source of each edge into `block`.
    pub fn predecessors(&self, block: Block) -> impl Iterator<Item = Block> {
        self.incoming(block).map(|(source, _)| source)
    }

    /// The edge into `block`, if there is exactly one.
    pub fn only_incoming(&self, block: Block) -> Option<(Block, usize)> {
        let mut incoming = self.incoming(block);
        incoming.next().filter(|_| incoming.next().is_none())
    }
}

fn node(block: Block) -> NodeIndex {
    NodeIndex::new(block.index())
}

/// The blocks that the entry reaches, in the order of [`Cfg::order`], without building the graph.
/// A branch's first target comes before its second, as in the source.
pub fn reverse_postorder(func: &Function) -> Vec<Block> {
    let mut order = Vec::with_capacity(func.blocks.len());
    let mut seen = vec![false; func.blocks.len()];
    let mut stack = vec![(func.entry, func[func.entry].terminator.edges().iter())];
    while let Some((block, edges)) = stack.last_mut() {
        match edges.next_back() {
            Some(edge) if std::mem::replace(&mut seen[edge.target.index()], true) => {}
            Some(edge) => stack.push((edge.target, func[edge.target].terminator.edges().iter())),
            None => {
                order.push(*block);
                stack.pop();
            }
        }
    }
    order.reverse();
    order
}
