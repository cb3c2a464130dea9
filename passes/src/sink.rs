//! Moves computations next to their uses, which the other passes tend to pull them away from.
//!
//! A comparison is repeated in front of each branch, check or select that uses it, so that it can
//! stay in the processor's flags. Any other pure instruction that only one arm of a branch needs
//! moves into that arm, allocations included.

use cranelift_entity::SecondaryMap;
use pjuliac_ir::{Block, Cfg, Dominators, Function, Loops, Op, Terminator, Ty, Value};
use rustc_hash::FxHashMap;

use crate::analysis::{homes, is_condition, is_speculable};

pub fn run(func: &mut Function) {
    let cfg = Cfg::new(func);
    let homes = homes(func, cfg.order());
    for &block in cfg.order() {
        let mut copies = FxHashMap::default();
        let mut localise = |func: &mut Function, condition: Value| {
            *copies.entry(condition).or_insert_with(|| local_condition(func, condition, block, &homes))
        };
        for inst in std::mem::take(&mut func[block].insts) {
            if let Op::Check(_) | Op::Select = func[inst].op {
                func[inst].args[0] = localise(func, func[inst].args[0]);
            }
            func[block].insts.push(inst);
        }
        if let Terminator::Branch(condition, edges) = func[block].terminator.clone() {
            func[block].terminator = Terminator::Branch(localise(func, condition), edges);
        }
    }
    crate::dce::remove_dead_instructions(func);
    sink_into_arms(func, &cfg);
}

fn local_condition(
    func: &mut Function,
    condition: Value,
    block: Block,
    homes: &SecondaryMap<Value, Option<Block>>,
) -> Value {
    let is_vector = matches!(func[condition].ty, Ty::Vector(..));
    if homes[condition] == Some(block) || is_vector || !is_condition(func[condition].op) {
        return condition;
    }
    let mut copy = func[condition].clone();
    if let Op::Unary(_) = copy.op {
        copy.args[0] = local_condition(func, copy.args[0], block, homes);
    }
    let copy = func.values.push(copy);
    func[block].insts.push(copy);
    copy
}

fn sink_into_arms(func: &mut Function, cfg: &Cfg) {
    let (dominators, loops) = (Dominators::new(cfg), Loops::new(cfg));
    // The first and the last block, in the dominator tree's preorder, that use each value.
    let mut users = SecondaryMap::<Value, Option<(Block, Block)>>::with_capacity(func.values.len());
    let mut place = SecondaryMap::<Block, usize>::new();
    dominators.preorder().iter().enumerate().for_each(|(number, &block)| place[block] = number);
    let note = |users: &mut SecondaryMap<Value, Option<(Block, Block)>>, value: Value, user: Block| {
        let (first, last) = users[value].unwrap_or((user, user));
        users[value] = Some((
            std::cmp::min_by_key(first, user, |&b| place[b]),
            std::cmp::max_by_key(last, user, |&b| place[b]),
        ));
    };
    let mut arrivals = SecondaryMap::<Block, Vec<Value>>::new();
    for &block in cfg.order().iter().rev() {
        func[block].terminator.uses().for_each(|value| note(&mut users, value, block));
        let is_arm = |&target: &Block| {
            cfg.only_incoming(target).is_some() && loops.innermost(target) == loops.innermost(block)
        };
        let arms: Vec<Block> =
            func[block].terminator.edges().iter().take(2).map(|edge| edge.target).filter(is_arm).collect();
        let mut kept = Vec::new();
        for &inst in func[block].insts.iter().rev() {
            let op = func[inst].op;
            let reads_memory = matches!(op, Op::LoadField(_) | Op::LoadGlobal { .. });
            let can_move = matches!(op, Op::New(_))
                || (is_speculable(func, inst) && !reads_memory && !func[inst].args.is_empty());
            let holds_all_uses = |&&arm: &&Block| {
                users[inst].is_some_and(|(first, last)| {
                    dominators.dominates(arm, first) && dominators.dominates(arm, last)
                })
            };
            let home = arms.iter().find(holds_all_uses).copied().filter(|_| can_move);
            home.map_or(&mut kept, |arm| &mut arrivals[arm]).push(inst);
            func[inst].args.iter().for_each(|&arg| note(&mut users, arg, home.unwrap_or(block)));
        }
        kept.reverse();
        func[block].insts = kept;
    }
    for &block in cfg.order() {
        func[block].insts.splice(0..0, arrivals[block].drain(..).rev());
    }
}
