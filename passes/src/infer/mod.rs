//! Whole-program type inference. It is an analysis only: [`crate::specialise`] rewrites with it.
//!
//! A *fact* says what a value may be: a set of types, and perhaps a constant or a length. A function
//! is analysed once for each combination of argument types that reaches it; each such analysis is an
//! *instance*. Facts only grow, so some instances end up with no caller; they are harmless, since
//! what they store is less than what their successors store.
//!
//! It assumes the IR as lowered, where a type test tells something about a value only through an
//! explicit [`pjuliac_ir::Op::Narrow`].

mod fact;
mod heap;
mod rehearse;
mod solver;
mod sure_failures;
mod type_set;

use cranelift_entity::{EntitySet, PrimaryMap, SecondaryMap, entity_impl};
use pjuliac_ir::{Block, Edge, FuncId, Program, Tag, Terminator, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub use fact::Fact;
use heap::Heap;
pub use sure_failures::{SureFailure, sure_failures};
pub use type_set::TypeSet;

/// One analysis of one function. The first is the program's entry.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct InstanceId(u32);
entity_impl!(InstanceId, "instance");

/// One of the instances that a call may reach.
#[derive(Clone, Copy)]
pub struct Case {
    /// If the call is split: the argument that decides, and its tag in this case.
    pub when: Option<(usize, Tag)>,
    pub callee: InstanceId,
}

/// What is known of a function, given some kinds of arguments.
pub struct Instance {
    pub func: FuncId,
    pub facts: SecondaryMap<Value, Fact>,
    pub result: Fact,
    /// How many of each block's instructions are reached, counting its terminator.
    pub reached: SecondaryMap<Block, u32>,
    /// Where each reached call leads.
    pub calls: FxHashMap<Value, SmallVec<[Case; 1]>>,
}

/// The result of inference.
pub struct Inference {
    pub instances: PrimaryMap<InstanceId, Instance>,
    pub heap: Heap,
}

impl Instance {
    fn new(func: FuncId) -> Instance {
        let (facts, reached) = (SecondaryMap::new(), SecondaryMap::new());
        Instance { func, facts, result: Fact::default(), reached, calls: FxHashMap::default() }
    }

    fn facts_of(&self, values: &[Value]) -> SmallVec<[Fact; 3]> {
        values.iter().map(|&value| self.facts[value].clone()).collect()
    }

    /// The edges that a reached terminator may take.
    pub fn possible_edges<'a>(&self, terminator: &'a Terminator) -> &'a [Edge] {
        match terminator {
            Terminator::Branch(condition, edges) => match self.facts[*condition].truth() {
                Some(true) => &edges[..1],
                Some(false) => &edges[1..],
                None => edges,
            },
            _ => terminator.edges(),
        }
    }
}

/// Infers the types of a program.
///
/// A function that nests arrays as deeply as an argument says returns "any array". Analysing it once
/// for each small value of its arguments may then give exact types, so that is tried.
pub fn infer(program: &Program) -> Inference {
    let inference = solver::solve(program, &EntitySet::new());
    let mut nests_freely = EntitySet::new();
    for instance in inference.instances.values() {
        if instance.result.types.members().contains(&TypeSet::ARRAYS) {
            nests_freely.insert(instance.func);
        }
    }
    if nests_freely.is_empty() { inference } else { solver::solve(program, &nests_freely) }
}
