//! Turns a call that ends a function into a jump, where the two functions are in one recursion.
//! Other calls keep their frames, which cost little and make back traces complete.

use pjuliac_ir::{CallGraph, Op, Program, Terminator, reverse_postorder};

use crate::edit::{is_result_of, last_call, split_returns};

pub fn run(program: &mut Program) {
    let calls = CallGraph::new(program);
    for id in program.functions.keys().filter(|&id| calls.is_recursive(id)) {
        split_returns(&mut program.functions[id]);
        for block in reverse_postorder(&program.functions[id]) {
            let func = &program.functions[id];
            // A primitive's failure takes its position from the frame that called it.
            if let Some((place, call)) = last_call(func, block)
                && func[block].insts[place] == call
                && func[block].insts[place + 1..].iter().all(|&inst| is_result_of(func, inst, call))
                && let Op::Call(callee) = func[call].op
                && calls.in_one_group(id, callee)
                && !program.functions[callee].is_primitive()
                && program.functions[callee].results == func.results
            {
                let (args, site) = (func[call].args.clone(), func[call].site);
                let data = &mut program.functions[id][block];
                data.insts.truncate(place);
                (data.terminator, data.site) = (Terminator::TailCall(callee, args), site);
            }
        }
    }
}
