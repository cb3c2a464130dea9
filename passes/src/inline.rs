//! Inlines functions, callees first, where a call is likely to run often.
//!
//! Each call has a *limit* on the size of its callee, by how much it stands to gain. Each caller has
//! a *budget* for its growth, which goes to the calls in its deepest loops first.

use cranelift_entity::SecondaryMap;
use pjuliac_ir::{
    Block, CallGraph, Cfg, FuncId, Function, Loops, Op, Program, Site, Ty, normal_blocks, reverse_postorder,
};

use crate::analysis::{Heat, size};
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

/// Why a call stays a call.
#[derive(Clone, Copy)]
pub enum Refusal {
    Recursive,
    Forbidden,
    /// Unwinding stops at it, so it needs its frame.
    Catches,
    TooDeep,
    Rare,
    TooLarge {
        size: usize,
        limit: usize,
    },
    CallerIsFull,
}

/// What the choice of calls depends on.
struct Judge {
    calls: CallGraph,
    heat: Heat,
    sizes: SecondaryMap<FuncId, usize>,
    /// How many levels of inlined calls each function holds.
    depths: SecondaryMap<FuncId, u8>,
    forbids: SecondaryMap<FuncId, bool>,
    gives_range: SecondaryMap<FuncId, bool>,
    exports: Vec<FuncId>,
}

impl Judge {
    fn new(program: &Program) -> Judge {
        let calls = CallGraph::new(program);
        let functions = || program.functions.iter();
        Judge {
            heat: Heat::new(program, &calls),
            calls,
            sizes: functions().map(|(id, func)| (id, size(func, &normal_blocks(func)))).collect(),
            depths: SecondaryMap::new(),
            forbids: functions().map(|(id, func)| (id, func.no_inline)).collect(),
            gives_range: functions().map(|(id, func)| (id, gives_a_range(func))).collect(),
            exports: program.exports.clone(),
        }
    }

    /// Whether a call is worth inlining, budget aside.
    fn consider(&self, caller: FuncId, callee: FuncId, loops: &Loops, block: Block) -> Result<(), Refusal> {
        if self.forbids[callee] {
            return Err(Refusal::Forbidden);
        }
        if callee == caller {
            return Err(Refusal::Recursive);
        }
        if self.depths[callee] == MAX_DEPTH {
            return Err(Refusal::TooDeep);
        }
        let size = self.sizes[callee];
        let is_in_loop = loops.depth(block) > 0;
        let feeds_loop =
            self.gives_range[callee] && !loops.all.is_empty() && self.heat.normal.contains(caller);
        let runs_often =
            self.heat.normal.contains(caller) && (is_in_loop || self.heat.repeated.contains(caller));
        let limit = match () {
            _ if size <= TRIVIAL_SIZE => return Ok(()),
            _ if feeds_loop && size <= HOT_SIZE => return Ok(()),
            _ if !runs_often => return Err(Refusal::Rare),
            _ if self.calls.call_count[callee] == 1 && !self.exports.contains(&callee) => ONLY_CALL_SIZE,
            _ if self.calls.in_one_group(caller, callee) => MUTUAL_SIZE,
            _ if self.calls.is_recursive(callee) => return Err(Refusal::Recursive),
            _ => HOT_SIZE,
        };
        if size <= limit { Ok(()) } else { Err(Refusal::TooLarge { size, limit }) }
    }
}

/// Several results from a library may be the ends and the step of a range.
fn gives_a_range(func: &Function) -> bool {
    func.is_primitive() && func.results.len() > 1 && func.results.iter().all(|&ty| ty == Ty::INT)
}

pub fn run(program: &mut Program) {
    let mut judge = Judge::new(program);
    let has_calls = |&id: &FuncId| judge.calls.callees(id).next().is_some();
    let callers: Vec<FuncId> = judge.calls.bottom_up().filter(has_calls).collect();
    for caller in callers {
        inline_into(program, caller, &mut judge);
    }
    crate::dce::remove_dead_functions(program);
}

fn inline_into(program: &mut Program, caller: FuncId, judge: &mut Judge) {
    let mut func = program.functions[caller].take();
    let loops = Loops::new(&Cfg::new(&func));
    let mut blocks = normal_blocks(&func);
    blocks.sort_by_key(|&block| std::cmp::Reverse(loops.depth(block)));
    let mut budget = GROWTH.max(judge.sizes[caller]);
    let choose = |block: Block, callee: FuncId| {
        judge.consider(caller, callee, &loops, block).ok()?;
        let growth = judge.sizes[callee].saturating_sub(TRIVIAL_SIZE);
        budget = budget.checked_sub(growth)?;
        let body = &program.functions[callee];
        // A primitive adds no frame to back traces.
        let depth = judge.depths[callee] + u8::from(!body.is_primitive());
        judge.depths[caller] = judge.depths[caller].max(depth);
        Some(body)
    };
    if inline_calls(&mut func, &blocks, &mut program.sites, choose) {
        tidy(&mut func);
        judge.sizes[caller] = size(&func, &normal_blocks(&func));
    }
    program.functions[caller] = func;
}

/// The site of each call that the pass has just left in `program`, with the reason.
pub fn explain(program: &Program) -> Vec<(Site, Refusal)> {
    let mut judge = Judge::new(program);
    for (id, func) in &program.functions {
        let levels =
            |site| std::iter::successors(Some(site), |&site| program.sites[site].caller).skip(1).count();
        let deepest = func.blocks.values().filter_map(|block| block.site).map(levels).max();
        judge.depths[id] = deepest.unwrap_or(0).min(MAX_DEPTH.into()) as u8;
    }
    let mut refusals = Vec::new();
    for (caller, func) in &program.functions {
        let loops = Loops::new(&Cfg::new(func));
        let normal = normal_blocks(func);
        for block in reverse_postorder(func) {
            for inst in func[block].insts.iter().map(|&inst| &func[inst]) {
                let refusal = match inst.op {
                    Op::TryCall(_) => Refusal::Catches,
                    Op::Call(_) if !normal.contains(&block) => Refusal::Rare,
                    Op::Call(callee) => {
                        judge.consider(caller, callee, &loops, block).err().unwrap_or(Refusal::CallerIsFull)
                    }
                    _ => continue,
                };
                refusals.extend(inst.site.map(|site| (site, refusal)));
            }
        }
    }
    refusals
}
