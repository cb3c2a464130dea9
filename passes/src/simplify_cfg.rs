//! Tidies the graph: drops block parameters that receive only one value, leads edges past empty
//! blocks, and joins a block to its only predecessor when that has nowhere else to go.

use cranelift_entity::SecondaryMap;
use pjuliac_ir::{Block, Builder, Cfg, Function, Terminator, Ty, Value, reverse_postorder, ssa};

use crate::analysis::use_counts;

pub fn run(func: &mut Function) {
    if func[func.entry].terminator.edges().is_empty() {
        return;
    }
    let cfg = Cfg::new(func);
    ssa::remove_trivial_params(func, &cfg);
    skip_empty_blocks(func, &cfg);
    merge_chains(func);
}

fn skip_empty_blocks(func: &mut Function, cfg: &Cfg) {
    let use_count = use_counts(func, cfg.order());
    let mut is_skipped = SecondaryMap::<Block, bool>::new();
    // Latest first, so that the edge out of an empty block has already been led as far as it goes.
    for &block in cfg.order().iter().rev() {
        for index in 0..func[block].terminator.edges().len() {
            let edge = &func[block].terminator.edges()[index];
            if let (true, Terminator::Jump(onward)) = (is_skipped[edge.target], &func[edge.target].terminator)
            {
                let mut onward = onward.clone();
                for arg in &mut onward.args {
                    let place = func[edge.target].params.iter().position(|param| param == arg);
                    *arg = place.map_or(*arg, |place| edge.args[place]);
                }
                func[block].terminator.edges_mut()[index] = onward;
            }
        }
        if let Terminator::Branch(_, [then, otherwise]) = &func[block].terminator
            && then == otherwise
        {
            func[block].terminator = Terminator::Jump(then.clone());
        }
        pass_condition(func, block);
        let data = &func[block];
        if let Terminator::Jump(edge) = &data.terminator {
            let is_only_passed_on = |param: &Value| {
                edge.args.iter().filter(|&arg| arg == param).count() == use_count[*param] as usize
            };
            is_skipped[block] = data.insts.is_empty()
                && !data.cold
                && data.params.len() <= 16
                && data.params.iter().all(is_only_passed_on)
                && !cfg.predecessors(block).any(|source| cfg.is_back_edge(source, block));
        }
    }
}

/// Makes a branch that only chooses between passing true and passing false pass its condition.
fn pass_condition(func: &mut Function, block: Block) {
    let Terminator::Branch(condition, [then, otherwise]) = &func[block].terminator else { return };
    let (&[x], &[y]) = (&then.args[..], &otherwise.args[..]) else { return };
    if then.target == otherwise.target && func[x].ty == Ty::BOOL && func.word(x).zip(func.word(y)).is_some() {
        let (condition, target) = (*condition, then.target);
        let mut builder = Builder::at(func, block);
        let passed = builder.select(condition, x, y);
        builder.jump(target, &[passed]);
    }
}

fn merge_chains(func: &mut Function) {
    let order = reverse_postorder(func);
    let mut entrances = SecondaryMap::<Block, u32>::new();
    for edge in order.iter().flat_map(|&block| func[block].terminator.edges()) {
        entrances[edge.target] += 1;
    }
    for block in order {
        while let Terminator::Jump(edge) = &func[block].terminator
            && entrances[edge.target] == 1
            && edge.args.is_empty()
        {
            let target = edge.target;
            let next = std::mem::take(&mut func[target]);
            let data = &mut func[block];
            data.insts.extend(next.insts);
            (data.terminator, data.site, data.cold) = (next.terminator, next.site, data.cold || next.cold);
        }
    }
}
