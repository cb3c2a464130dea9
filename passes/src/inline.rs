//! Inlines functions, callees first, where a call is likely to run often.
//!
//! A small function that calls itself is unrolled: its body replaces those calls a few times over,
//! so that most calls, and above all those that return at once, cost nothing.

use cranelift_entity::SecondaryMap;
use pjuliac_ir::{
    Block, CallGraph, Cfg, FuncId, Function, Loops, Program, Ty, normal_blocks, reverse_postorder,
};

use crate::analysis::{Heat, function_size, size};
use crate::edit::{inline_calls, tidy};

/// A body this small costs no more than its call.
const TRIVIAL_SIZE: usize = 8;
/// The limit for a call that runs often, and for one whose callee then has no other.
const HOT_SIZE: usize = 70;
const ONLY_CALL_SIZE: usize = 250;
/// Functions that call each other gain less, since a call remains on most paths.
const MUTUAL_SIZE: usize = 24;
/// A caller may grow by this much, or by its own size if that is more.
const GROWTH: usize = 600;
/// Each level copies the back traces of all those inside it, so a chain of wrappers must be cut.
const MAX_DEPTH: u8 = 16;
/// In a larger recursive function, the calls are a small part of the work.
const RECURSIVE_SIZE: usize = 44;
/// How large unrolling may make one.
const UNROLLED_SIZE: usize = 130;
const MAX_UNROLLINGS: usize = 7;

pub fn run(program: &mut Program) {
    let calls = CallGraph::new(program);
    let heat = Heat::new(program, &calls);
    let mut sizes = SecondaryMap::<FuncId, usize>::new();
    for (id, func) in program.functions.iter() {
        sizes[id] = size(func, &normal_blocks(func));
    }
    let mut depths = SecondaryMap::<FuncId, u8>::new();
    for id in calls.bottom_up().filter(|&id| calls.callees(id).next().is_some()) {
        let mut func = program.functions[id].take();
        let cfg = Cfg::new(&func);
        let loops = Loops::new(&cfg);
        let mut blocks = normal_blocks(&func);
        blocks.sort_by_key(|&block| std::cmp::Reverse(loops.depth(block)));
        let mut budget = GROWTH.max(sizes[id]);
        let choose = |block: Block, callee: FuncId| {
            let limit = match () {
                _ if callee == id || depths[callee] == MAX_DEPTH || program.functions[callee].no_inline => {
                    return None;
                }
                _ if !heat.normal.contains(id) => TRIVIAL_SIZE,
                // Several results from a library may be the ends and the step of a range.
                _ if !loops.all.is_empty()
                    && gives_a_range(&program.functions[callee])
                    && sizes[callee] <= HOT_SIZE =>
                {
                    HOT_SIZE
                }
                _ if !heat.repeated.contains(id) && loops.depth(block) == 0 => TRIVIAL_SIZE,
                _ if calls.call_count[callee] == 1 && !program.exports.contains(&callee) => ONLY_CALL_SIZE,
                _ if calls.in_one_group(id, callee) => MUTUAL_SIZE,
                _ if calls.is_recursive(callee) => TRIVIAL_SIZE,
                _ => HOT_SIZE,
            };
            let growth = sizes[callee].saturating_sub(TRIVIAL_SIZE);
            (sizes[callee] <= limit && growth <= budget).then(|| {
                budget -= growth;
                depths[id] =
                    depths[id].max(depths[callee] + u8::from(!program.functions[callee].is_primitive()));
                &program.functions[callee]
            })
        };
        if inline_calls(&mut func, &blocks, &mut program.sites, choose) {
            tidy(&mut func);
            sizes[id] = size(&func, &normal_blocks(&func));
        }
        program.functions[id] = func;
    }
    crate::dce::remove_dead_functions(program);
}

fn gives_a_range(func: &Function) -> bool {
    func.is_primitive() && func.results.len() > 1 && func.results.iter().all(|&ty| ty == Ty::INT)
}

/// Inlines each small recursive function into itself.
pub fn unroll_recursion(program: &mut Program) {
    for (id, func) in program.functions.iter_mut() {
        if func.no_inline || own_calls(func, id) == 0 || function_size(func) > RECURSIVE_SIZE {
            continue;
        }
        let (body, size) = (func.clone(), function_size(func));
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
