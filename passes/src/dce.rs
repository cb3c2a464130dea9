//! Dead-code elimination: removes instructions and block parameters that no effect depends on, and
//! functions that the entry never calls. Unreachable blocks need no pass, since nothing visits them.

use cranelift_entity::{PrimaryMap, SecondaryMap};
use pjuliac_ir::{Cfg, FuncId, Function, Op, Program, Terminator, reverse_postorder, ssa};

pub fn run(program: &mut Program) {
    program.functions.values_mut().for_each(remove_dead_instructions);
    remove_dead_functions(program);
}

pub fn remove_dead_instructions(func: &mut Function) {
    ssa::remove_unused(func, &Cfg::new(func), Op::has_effect);
}

/// Keeps the functions in use, numbered in the order in which they are first called.
pub fn remove_dead_functions(program: &mut Program) {
    let mut found = PrimaryMap::<FuncId, FuncId>::from_iter([Program::ENTRY]);
    let mut new_ids = SecondaryMap::<FuncId, Option<FuncId>>::new();
    let mut kept = PrimaryMap::new();
    while let Some(&old) = found.get(kept.next_key()) {
        let mut func = program.functions[old].take();
        let mut renumber = |id: &mut FuncId| *id = *new_ids[*id].get_or_insert_with(|| found.push(*id));
        for block in reverse_postorder(&func) {
            for &inst in &func.blocks[block].insts {
                if let Op::Call(callee) = &mut func.values[inst].op {
                    renumber(callee);
                }
            }
            if let Terminator::TailCall(callee, _) = &mut func[block].terminator {
                renumber(callee);
            }
        }
        kept.push(func);
    }
    program.functions = kept;
}
