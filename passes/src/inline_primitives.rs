//! Inlines the primitives that specialisation has made small. This is where an operator becomes an
//! instruction, and a dispatch becomes a direct call or a few tag tests.

use cranelift_entity::EntitySet;
use pjuliac_ir::{CallGraph, Program, reverse_postorder};

use crate::analysis::function_size;
use crate::dce;
use crate::edit::{inline_calls, tidy};

/// Enough for arithmetic on two unknown values, or a dispatch among a dozen methods.
const MAX_SIZE: usize = 64;

pub fn run(program: &mut Program) {
    let calls = CallGraph::new(program);
    // Primitives come first, so that a source function in a cycle with one finds it ready.
    let mut order: Vec<_> = calls.bottom_up().collect();
    order.sort_by_key(|&id| !program.functions[id].is_primitive());
    let mut is_small = EntitySet::new();
    for id in order {
        let mut func = program.functions[id].take();
        let blocks = reverse_postorder(&func);
        inline_calls(&mut func, &blocks, &mut program.sites, |_, callee| {
            is_small.contains(callee).then(|| &program.functions[callee])
        });
        if func.is_primitive() {
            tidy(&mut func);
            if function_size(&func) <= MAX_SIZE {
                is_small.insert(id);
            }
        }
        program.functions[id] = func;
    }
    dce::remove_dead_functions(program);
}
