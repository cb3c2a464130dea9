//! Moves a pure instruction, or an allocation, into the one arm of a branch that needs it.
//!
//! ```text
//!     x = mul a, b                          if c then yes else no
//!     if c then yes else no       =>      yes:
//!   yes:                                    x = mul a, b
//!     return x                              return x
//! ```
//!
//! The walk goes backwards, so all the uses of a value are known when it is met.

use std::cmp::{max_by_key, min_by_key};

use cranelift_entity::SecondaryMap;
use pjuliac_ir::{Block, Cfg, Dominators, Function, Loops, Op, Value};

use crate::analysis::is_speculable;

pub fn sink_into_arms(func: &mut Function, cfg: &Cfg) {
    let dominators = Dominators::new(cfg);
    let loops = Loops::new(cfg);
    let mut uses = Uses::new(&dominators);
    // What moves into each block, last instruction first.
    let mut arrivals = SecondaryMap::<Block, Vec<Value>>::new();
    for &block in cfg.order().iter().rev() {
        for value in func[block].terminator.uses() {
            uses.note(value, block);
        }
        let arms = arms_of(func, cfg, &loops, block);
        let mut kept = Vec::new();
        for &inst in func[block].insts.iter().rev() {
            let arm = arms.iter().copied().find(|&arm| uses.are_all_under(inst, arm) && can_move(func, inst));
            match arm {
                Some(arm) => arrivals[arm].push(inst),
                None => kept.push(inst),
            }
            for &arg in &func[inst].args {
                uses.note(arg, arm.unwrap_or(block));
            }
        }
        kept.reverse();
        func[block].insts = kept;
    }
    for &block in cfg.order() {
        func[block].insts.splice(0..0, arrivals[block].drain(..).rev());
    }
}

/// The successors that only `block` leads to, and that run no more often than it does.
fn arms_of(func: &Function, cfg: &Cfg, loops: &Loops, block: Block) -> Vec<Block> {
    let targets = func[block].terminator.edges().iter().take(2).map(|edge| edge.target);
    let is_arm = |&target: &Block| {
        cfg.only_incoming(target).is_some() && loops.innermost(target) == loops.innermost(block)
    };
    targets.filter(is_arm).collect()
}

fn can_move(func: &Function, inst: Value) -> bool {
    match func[inst].op {
        Op::New(_) => true,
        // A store may lie on the way.
        Op::LoadField(_) | Op::LoadGlobal { .. } => false,
        _ => is_speculable(func, inst) && !func[inst].args.is_empty(),
    }
}

/// Where each value is used. The blocks that one block dominates are adjacent in the dominator tree's
/// preorder, so the first and the last user in that order stand for them all.
struct Uses<'a> {
    dominators: &'a Dominators,
    preorder: SecondaryMap<Block, usize>,
    ends: SecondaryMap<Value, Option<(Block, Block)>>,
}

impl<'a> Uses<'a> {
    fn new(dominators: &'a Dominators) -> Self {
        let preorder = dominators.preorder().iter().copied().zip(0..).collect();
        Uses { dominators, preorder, ends: SecondaryMap::new() }
    }

    fn note(&mut self, value: Value, user: Block) {
        let (first, last) = self.ends[value].unwrap_or((user, user));
        let first = min_by_key(first, user, |&block| self.preorder[block]);
        let last = max_by_key(last, user, |&block| self.preorder[block]);
        self.ends[value] = Some((first, last));
    }

    fn are_all_under(&self, value: Value, arm: Block) -> bool {
        let dominates = |user| self.dominators.dominates(arm, user);
        self.ends[value].is_some_and(|(first, last)| dominates(first) && dominates(last))
    }
}
