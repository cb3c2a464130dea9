//! Who calls whom.

use cranelift_entity::{EntityRef, SecondaryMap};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use pjuliac_ir::{FuncId, Program, reverse_postorder};

/// The calls between a program's functions, as they stood when it was made.
pub struct CallGraph {
    /// A node for each function, by index, and an edge for each call.
    graph: DiGraph<(), ()>,
    /// The groups of functions that call each other, callees before their callers.
    pub groups: Vec<Vec<FuncId>>,
    group_of: SecondaryMap<FuncId, usize>,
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
            for callee in reverse_postorder(func).into_iter().flat_map(|block| func.callees(block)) {
                graph.add_edge(NodeIndex::new(caller.index()), NodeIndex::new(callee.index()), ());
                call_count[callee] += 1;
            }
        }
        let members =
            |group: Vec<NodeIndex>| group.into_iter().map(|node| FuncId::new(node.index())).collect();
        let groups: Vec<Vec<FuncId>> = kosaraju_scc(&graph).into_iter().map(members).collect();
        let mut group_of = SecondaryMap::new();
        for (number, group) in groups.iter().enumerate() {
            group.iter().for_each(|&member| group_of[member] = number);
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
