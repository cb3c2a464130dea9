//! Dead-code elimination: removes instructions and block parameters that no effect depends on, and
//! functions that the entry never calls. Unreachable blocks need no pass, since nothing visits them.

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use pjuliac_ir::{Block, Cfg, FailureId, FuncId, Function, Op, Program, Value, reverse_postorder, ssa};

pub fn run(program: &mut Program, ids: &[FuncId]) {
    for &id in ids {
        remove_dead_instructions(&mut program.functions[id]);
        compact(&mut program.functions[id]);
    }
    if ids.len() == program.functions.len() && program.reachable().iter().count() < ids.len() {
        remove_dead_functions(program);
    }
}

pub fn remove_dead_instructions(func: &mut Function) {
    ssa::remove_unused(func, &Cfg::new(func), Op::has_effect);
}

/// Renumbers the blocks and values in use, once a third of the tables is garbage.
/// Later passes then read memory in order, which matters when the program outgrows the cache.
fn compact(func: &mut Function) {
    let order = reverse_postorder(func);
    let in_use: usize = order.iter().map(|&block| func[block].params.len() + func[block].insts.len()).sum();
    if 3 * in_use > 2 * func.values.len() {
        return;
    }
    let (mut values, mut blocks) =
        (PrimaryMap::with_capacity(in_use), PrimaryMap::with_capacity(order.len()));
    let mut new_values = SecondaryMap::<Value, Value>::with_default(Value::new(0));
    let mut new_blocks = SecondaryMap::<Block, Block>::with_default(func.entry);
    order.iter().enumerate().for_each(|(rank, &block)| new_blocks[block] = Block::new(rank));
    for block in order {
        let mut data = std::mem::take(&mut func[block]);
        for value in data.params.iter_mut().chain(&mut data.insts) {
            let mut inst = func[*value].clone();
            inst.args.iter_mut().for_each(|arg| *arg = new_values[*arg]);
            new_values[*value] = values.push(inst);
            *value = new_values[*value];
        }
        data.terminator.map_uses(|value| new_values[value]);
        data.terminator.edges_mut().iter_mut().for_each(|edge| edge.target = new_blocks[edge.target]);
        blocks.push(data);
    }
    (func.entry, func.values, func.blocks) = (Block::new(0), values, blocks);
}

/// Keeps the functions in use, numbered in the order in which they are first called. A failure
/// that nothing can raise loses its handler.
pub fn remove_dead_functions(program: &mut Program) {
    let mut found = PrimaryMap::<FuncId, FuncId>::from_iter([Program::ENTRY]);
    let mut new_ids = SecondaryMap::<FuncId, Option<FuncId>>::new();
    let mut new_handlers = SecondaryMap::<FailureId, Option<FuncId>>::new();
    for export in &mut program.exports {
        *export = *new_ids[*export].insert(found.push(*export));
    }
    let mut kept = PrimaryMap::new();
    while let Some(&old) = found.get(kept.next_key()) {
        let mut func = program.functions[old].take();
        let mut renumber = |id: FuncId| *new_ids[id].get_or_insert_with(|| found.push(id));
        for block in reverse_postorder(&func) {
            for &inst in &func.blocks[block].insts {
                let op = &mut func.values[inst].op;
                if let Op::Call(callee) | Op::TryCall(callee) = op {
                    *callee = renumber(*callee);
                } else if let Some((failure, _)) = op.failure() {
                    new_handlers[failure] = program.failures[failure].handler.map(&mut renumber);
                }
            }
        }
        kept.push(func);
    }
    program.functions = kept;
    for (id, failure) in program.failures.iter_mut() {
        failure.handler = new_handlers[id];
    }
}
