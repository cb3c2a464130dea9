//! Unrolls a small function that calls itself: its body replaces those calls a few times over, so
//! that most calls, and above all those that return at once, cost nothing.

use pjuliac_ir::{FuncId, Function, Program, reverse_postorder};

use crate::analysis::function_size;
use crate::edit::{inline_calls, tidy};

/// In a larger recursive function, the calls are a small part of the work.
const RECURSIVE_SIZE: usize = 44;
/// How large unrolling may make one.
const UNROLLED_SIZE: usize = 130;
const MAX_UNROLLINGS: usize = 7;

pub fn run(program: &mut Program) {
    for (id, func) in program.functions.iter_mut() {
        if func.no_inline || own_calls(func, id) == 0 || function_size(func) > RECURSIVE_SIZE {
            continue;
        }
        let body = func.clone();
        let size = function_size(func);
        for _ in 0..MAX_UNROLLINGS {
            if function_size(func) + own_calls(func, id) * size > UNROLLED_SIZE {
                break;
            }
            let blocks = reverse_postorder(func);
            inline_calls(func, &blocks, &mut program.sites, |_, callee| (callee == id).then_some(&body));
        }
        tidy(func);
    }
}

fn own_calls(func: &Function, id: FuncId) -> usize {
    reverse_postorder(func)
        .into_iter()
        .flat_map(|block| func.callees(block))
        .filter(|&callee| callee == id)
        .count()
}
