//! Which functions may run often enough to repay the time that optimising them takes.

use cranelift_entity::EntitySet;
use pjuliac_ir::{CallGraph, Cfg, FuncId, Loops, Program, normal_blocks};

use super::has_loop;

/// What is guessed of how often each function runs.
pub struct Heat {
    /// Those that are called on some path that does not fail.
    pub normal: EntitySet<FuncId>,
    /// Those of them that are recursive, or called from a loop, or from such a function, or by other programs.
    pub repeated: EntitySet<FuncId>,
}

impl Heat {
    pub fn new(program: &Program, calls: &CallGraph) -> Heat {
        let mut heat = Heat { normal: EntitySet::new(), repeated: EntitySet::new() };
        heat.normal.extend(program.roots());
        heat.repeated.extend(program.exports.iter().copied());
        for group in calls.groups.iter().rev() {
            if !group.iter().any(|&id| heat.normal.contains(id)) {
                continue;
            }
            for &id in group {
                heat.normal.extend(calls.callees(id));
                let func = &program.functions[id];
                if calls.is_recursive(id) || heat.repeated.contains(id) {
                    heat.repeated.extend(calls.callees(id));
                } else if has_loop(func) {
                    let loops = Loops::new(&Cfg::new(func));
                    let looping = normal_blocks(func).into_iter().filter(|&block| loops.depth(block) > 0);
                    heat.repeated.extend(looping.flat_map(|block| func.callees(block)));
                }
            }
        }
        heat
    }
}
