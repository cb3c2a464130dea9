//! Who calls whom, on the paths that do not fail.
//!
//! The code that reports a failure uses much of a library, and much of a library can fail. Counting
//! those calls would make it all one recursion, so handlers and [`failing_blocks`] are left out.

use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::{Block, FuncId, Function, Program, Terminator, reverse_postorder};

/// The blocks that lead straight to a failure, in a function that has other ways to go.
/// `order` lists its blocks in reverse postorder.
pub fn failing_blocks(func: &Function, order: &[Block]) -> EntitySet<Block> {
    let mut failing = EntitySet::new();
    for &block in order.iter().rev() {
        let terminator = &func[block].terminator;
        let returns = matches!(terminator, Terminator::Return(_));
        if !returns && terminator.edges().iter().all(|edge| failing.contains(edge.target)) {
            failing.insert(block);
        }
    }
    if failing.contains(func.entry) { EntitySet::new() } else { failing }
}

/// The blocks of `func` in reverse postorder, without the failing ones.
pub fn normal_blocks(func: &Function) -> Vec<Block> {
    let mut order = reverse_postorder(func);
    let failing = failing_blocks(func, &order);
    order.retain(|&block| !failing.contains(block));
    order
}

impl Program {
    /// The functions that may be called, as handlers too.
    pub fn reachable(&self) -> EntitySet<FuncId> {
        let mut reachable = EntitySet::new();
        let mut pending: Vec<FuncId> = self.roots().collect();
        while let Some(id) = pending.pop() {
            if !reachable.insert(id) {
                continue;
            }
            let func = &self.functions[id];
            for block in reverse_postorder(func) {
                let handlers = func[block].insts.iter().filter_map(|&inst| self.handler_call(&func[inst]));
                pending.extend(func.callees(block).chain(handlers.map(|(handler, _)| handler)));
            }
        }
        reachable
    }
}

/// The calls between a program's functions, as they stood when it was made.
pub struct CallGraph {
    /// A node for each function, by index, and an edge for each call.
    graph: DiGraph<(), ()>,
    /// The groups of functions that call each other, callees before their callers.
    pub groups: Vec<Vec<FuncId>>,
    group_of: SecondaryMap<FuncId, usize>,
    /// How many calls of each function there are, in failing blocks too.
    pub call_count: SecondaryMap<FuncId, usize>,
}

impl CallGraph {
    pub fn new(program: &Program) -> CallGraph {
        let mut graph = DiGraph::new();
        let mut call_count = SecondaryMap::new();
        for _ in program.functions.keys() {
            graph.add_node(());
        }
        for (caller, func) in program.functions.iter() {
            let order = reverse_postorder(func);
            let failing = failing_blocks(func, &order);
            for block in order {
                for callee in func.callees(block) {
                    call_count[callee] += 1;
                    if callee == caller || !failing.contains(block) {
                        graph.add_edge(NodeIndex::new(caller.index()), NodeIndex::new(callee.index()), ());
                    }
                }
            }
        }
        let members =
            |group: Vec<NodeIndex>| group.into_iter().map(|node| FuncId::new(node.index())).collect();
        let groups: Vec<Vec<FuncId>> = kosaraju_scc(&graph).into_iter().map(members).collect();
        let mut group_of = SecondaryMap::new();
        for (number, group) in groups.iter().enumerate() {
            for &member in group {
                group_of[member] = number;
            }
        }
        CallGraph { graph, groups, group_of, call_count }
    }

    /// Every function, callees first as far as recursion allows.
    pub fn bottom_up(&self) -> impl DoubleEndedIterator<Item = FuncId> {
        self.groups.iter().flatten().copied()
    }

    pub fn callees(&self, caller: FuncId) -> impl Iterator<Item = FuncId> {
        self.graph.neighbors(NodeIndex::new(caller.index())).map(|node| FuncId::new(node.index()))
    }

    pub fn in_one_group(&self, a: FuncId, b: FuncId) -> bool {
        self.group_of[a] == self.group_of[b]
    }

    /// Whether a call of `func` may lead to another.
    pub fn is_recursive(&self, func: FuncId) -> bool {
        self.groups[self.group_of[func]].len() > 1 || self.callees(func).any(|callee| callee == func)
    }
}
