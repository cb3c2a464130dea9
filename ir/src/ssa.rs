//! Building SSA form, and keeping it small.
//!
//! Code that is easier to write with mutable variables (the lowering, and passes that copy blocks)
//! uses [`Op::GetVar`] and [`Op::SetVar`], then calls [`promote_variables`]. That is the method of
//! Cytron and others: a variable needs a block parameter wherever two of its assignments meet,
//! which is their iterated dominance frontier; a walk of the dominator tree then finds what each
//! read sees.

use cranelift_entity::{EntitySet, SecondaryMap};
use smallvec::SmallVec;

use crate::{
    Aliases, Block, Cfg, Constant, DominatorPath, Dominators, Function, Op, Tag, Ty, Value, Variable,
};

/// Turns every variable into SSA values. One that is read before it is assigned gives
/// [`Constant::UNSET`] if it is tagged, and otherwise a zero that the program must not use.
pub fn promote_variables(func: &mut Function) {
    if func.variables.is_empty() {
        return;
    }
    let cfg = Cfg::new(func);
    let dominators = Dominators::new(&cfg);
    let merged = place_params(func, &cfg, &dominators);
    rename(func, &cfg, &dominators, &merged);
    func.variables.clear();
    remove_trivial_params(func, &cfg);
    remove_unused(func, &cfg, |op| !matches!(op, Op::Const(_)));
}

/// The variables that meet at a block, in the order of the parameters added for them.
type Merged = SecondaryMap<Block, Vec<Variable>>;

fn dominance_frontiers(cfg: &Cfg, dominators: &Dominators) -> SecondaryMap<Block, SmallVec<[Block; 4]>> {
    let mut frontiers = SecondaryMap::<Block, SmallVec<[Block; 4]>>::new();
    for &join in cfg.order() {
        for mut block in cfg.predecessors(join) {
            while Some(block) != dominators.parent(join) && frontiers[block].last() != Some(&join) {
                frontiers[block].push(join);
                block = dominators.parent(block).expect("the walk stops at the join's dominator");
            }
        }
    }
    frontiers
}

fn place_params(func: &mut Function, cfg: &Cfg, dominators: &Dominators) -> Merged {
    let mut assigned_in = SecondaryMap::<Variable, Vec<Block>>::new();
    // A variable needs no parameter after its last read, unless a loop leads back from there.
    let mut last_read = SecondaryMap::<Variable, Option<u32>>::new();
    for &block in cfg.order() {
        for &inst in &func[block].insts {
            match func[inst].op {
                Op::SetVar(variable) if assigned_in[variable].last() != Some(&block) => {
                    assigned_in[variable].push(block);
                }
                Op::GetVar(variable) if assigned_in[variable].last() != Some(&block) => {
                    last_read[variable] = Some(cfg.rank(block));
                }
                _ => {}
            }
        }
    }
    let earliest = earliest_reachable(func, cfg);
    let frontiers = dominance_frontiers(cfg, dominators);
    let mut merged = Merged::new();
    for variable in func.variables.keys() {
        let Some(last_read) = last_read[variable] else { continue };
        let mut pending = std::mem::take(&mut assigned_in[variable]);
        while let Some(block) = pending.pop() {
            for &join in &frontiers[block] {
                if earliest[join] <= last_read && merged[join].last() != Some(&variable) {
                    merged[join].push(variable);
                    func.add_param(join, func.variables[variable]);
                    pending.push(join);
                }
            }
        }
    }
    merged
}

/// For each block, the lowest rank of the blocks that it reaches.
fn earliest_reachable(func: &Function, cfg: &Cfg) -> SecondaryMap<Block, u32> {
    let mut earliest = SecondaryMap::with_default(u32::MAX);
    for &block in cfg.order().iter().rev() {
        let targets = func[block].terminator.edges().iter().map(|edge| edge.target);
        let lowest = targets.map(|target| earliest[target].min(cfg.rank(target))).min();
        earliest[block] = cfg.rank(block).min(lowest.unwrap_or(u32::MAX));
    }
    // A latch was seen before its header, which may reach further back.
    for &block in cfg.order() {
        earliest[block] = earliest[cfg.order()[earliest[block] as usize]];
    }
    earliest
}

fn rename(func: &mut Function, cfg: &Cfg, dominators: &Dominators, merged: &Merged) {
    let mut current = SecondaryMap::<Variable, Option<Value>>::new();
    let mut undo: Vec<(Variable, Option<Value>)> = Vec::new();
    let mut path = DominatorPath::default();
    let mut aliases = Aliases::default();
    let mut unassigned: Vec<Value> = Vec::new();
    let mut read = |func: &mut Function, variable: Variable, value: Option<Value>| {
        let ty = func.variables[variable];
        value.or_else(|| unassigned.iter().copied().find(|&known| func[known].ty == ty)).unwrap_or_else(
            || *unassigned.push_mut(func.make(Op::Const(unassigned_constant(ty)), &[], ty, None)),
        )
    };
    for &block in dominators.preorder() {
        let length = path.enter(dominators, block, undo.len());
        for (variable, earlier) in undo.drain(length..).rev() {
            current[variable] = earlier;
        }
        for (&variable, &param) in merged[block].iter().rev().zip(func[block].params.iter().rev()) {
            undo.push((variable, current[variable].replace(param)));
        }
        let mut insts = std::mem::take(&mut func[block].insts);
        insts.retain(|&inst| {
            match func[inst].op {
                Op::GetVar(variable) => aliases.replace(inst, read(func, variable, current[variable])),
                Op::SetVar(variable) => undo.push((variable, current[variable].replace(func[inst].args[0]))),
                _ => return true,
            }
            false
        });
        func[block].insts = insts;
        for index in 0..func[block].terminator.edges().len() {
            for &variable in &merged[func[block].terminator.edges()[index].target] {
                let value = read(func, variable, current[variable]);
                func[block].terminator.edges_mut()[index].args.push(value);
            }
        }
    }
    let entry = func.entry;
    func[entry].insts.splice(0..0, unassigned);
    aliases.apply(func, cfg.order());
}

fn unassigned_constant(ty: Ty) -> Constant {
    match ty {
        Ty::Exact(tag) => Constant { tag, bits: 0 },
        Ty::Object => Constant { tag: Tag::STRING, bits: 0 },
        Ty::Nullable => Constant::NOTHING,
        Ty::Tagged | Ty::Void | Ty::Vector(..) | Ty::Results => Constant::UNSET,
    }
}

/// Replaces each block parameter that can only receive one value by that value.
/// Returns whether there was any.
pub fn remove_trivial_params(func: &mut Function, cfg: &Cfg) -> bool {
    let mut aliases = Aliases::default();
    let mut blocks: Vec<Block> =
        cfg.order()[1..].iter().copied().filter(|&block| !func[block].params.is_empty()).collect();
    let mut rounds = 0;
    loop {
        let mut progress = false;
        for &block in &blocks {
            for (index, &param) in func[block].params.iter().enumerate() {
                if aliases.is_replaced(param) {
                    continue;
                }
                let mut received = cfg
                    .incoming(block)
                    .map(|(source, edge)| aliases.resolve(func[source].terminator.edges()[edge].args[index]))
                    .filter(|&value| value != param);
                if let Some(only) = received.next().filter(|&first| received.all(|value| value == first)) {
                    drop(received);
                    aliases.replace(param, only);
                    progress = true;
                }
            }
        }
        if !progress {
            break;
        }
        // Findings spread forwards through joins, and outwards (so backwards) through nested loops.
        blocks.reverse();
        rounds += 1;
    }
    if rounds > 0 {
        retain_params(func, cfg, |param| !aliases.is_replaced(param));
        aliases.apply(func, cfg.order());
    }
    rounds > 0
}

/// Removes every instruction and block parameter that nothing `essential` depends on.
pub fn remove_unused(func: &mut Function, cfg: &Cfg, essential: impl Fn(Op) -> bool) {
    let mut param_place = SecondaryMap::<Value, Option<(Block, u32)>>::with_capacity(func.values.len());
    let mut pending: Vec<Value> = Vec::new();
    for &block in cfg.order() {
        let data = &func[block];
        for (index, &param) in data.params.iter().enumerate() {
            param_place[param] = Some((block, index as u32));
        }
        pending.extend(data.insts.iter().filter(|&&inst| essential(func[inst].op)));
        pending.extend(data.terminator.operands());
    }
    let mut used = EntitySet::with_capacity(func.values.len());
    while let Some(value) = pending.pop() {
        if !used.insert(value) {
            continue;
        }
        pending.extend(&func[value].args);
        if let Some((block, index)) = param_place[value] {
            let passed =
                |(source, edge): (Block, usize)| func[source].terminator.edges()[edge].args[index as usize];
            pending.extend(cfg.incoming(block).map(passed));
        }
    }
    for &block in cfg.order() {
        func[block].insts.retain(|&inst| used.contains(inst));
    }
    retain_params(func, cfg, |param| used.contains(param));
}

/// Drops the block parameters that `keep` refuses, with their arguments. The function's own stay.
pub fn retain_params(func: &mut Function, cfg: &Cfg, keep: impl Fn(Value) -> bool) {
    for &block in &cfg.order()[1..] {
        if func[block].params.iter().all(|&param| keep(param)) {
            continue;
        }
        let mut params = std::mem::take(&mut func[block].params);
        for (source, edge) in cfg.incoming(block) {
            let mut kept = params.iter().map(|&param| keep(param));
            func[source].terminator.edges_mut()[edge].args.retain(|_| kept.next() == Some(true));
        }
        params.retain(|&param| keep(param));
        func[block].params = params;
    }
}
