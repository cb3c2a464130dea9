//! Register and stack-slot allocation.
//!
//! One sweep visits the blocks in order, tracking what each register holds. When registers run
//! out it evicts the value whose next use is furthest away (Belady's rule, carried over to loops as
//! by Braun and Hack), and stores it only then, so that paths which need no spill pay for none.
//! Where paths meet, the hot ones decide the state and the others get moves on their edges.
//!
//! A loop's head is decided before its body is seen. So the sweep notes what it regrets, and if
//! there is anything, runs again: values that the loop evicts are then left out of it, and
//! values that it stores are stored before it.
//!
//! The sweep always knows where every live value is, which gives the collector its exact maps.

mod edges;
mod evict;
mod hints;
mod hoist;
mod instructions;
mod liveness;
pub mod parallel;
mod slots;
mod state;

use std::collections::BTreeSet;

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use self::edges::Regret;
use self::hints::Hints;
use self::liveness::Liveness;
use self::state::State;
use crate::machine::{Block, Function, Inst, Move, Reg, RegSet};

/// What allocation found out about a function.
pub struct Outcome {
    /// The registers that the function, or one that it calls, may change.
    pub clobbers: RegSet,
    pub stack_slots: usize,
    /// How many instructions store a register into its slot.
    pub spills: usize,
}

/// Rewrites `func` over physical registers and the stack. Unless `keep_in_registers`, every block
/// starts with all its values in their slots.
pub fn allocate(func: &mut Function, keep_in_registers: bool) -> Outcome {
    let liveness = Liveness::new(func);
    let mut allocator = Allocator {
        func,
        liveness: &liveness,
        keep_in_registers,
        hints: Hints::new(func),
        regrets: FxHashMap::default(),
        should_repeat: false,
        blocks: SecondaryMap::with_capacity(func.blocks.len()),
        stores: BTreeSet::new(),
        crowded_out: BTreeSet::new(),
        clobbers: RegSet::EMPTY,
        block: Function::ENTRY,
        state: State::default(),
        next_use: SecondaryMap::with_default(DEAD),
        upcoming: Vec::new(),
        clock: 0,
        calls: Vec::new(),
        roots: Vec::new(),
        code: Vec::new(),
        context: Context::default(),
    };
    for _ in 0..MOST_SWEEPS {
        allocator.sweep();
        allocator.review_loops();
        if !allocator.should_repeat || !keep_in_registers {
            break;
        }
    }
    let Allocator { mut blocks, stores, clobbers, .. } = allocator;

    let slots = slots::assign(func, &liveness, &blocks);
    let live_in: Vec<RegSet> = func.blocks.keys().map(|id| blocks[id].entry.occupied).collect();
    for (id, block) in &mut func.blocks {
        let Allocated { code, mut moves, .. } = std::mem::take(&mut blocks[id]);
        block.insts = code;
        block.insts.iter_mut().for_each(|inst| slots.rewrite(inst));
        moves.iter_mut().for_each(|step| slots.rewrite_move(step));
        let site = block.insts.last().and_then(|last| last.site);
        block.append(parallel::sequence(moves).into_iter().map(|inst| Inst { site, ..inst }));
    }
    func.blocks[Function::ENTRY].insts.splice(..0, slots.clear_resident_roots());
    hoist::hoist_edge_moves(func, &live_in);
    func.frame_size = slots.frame_size;
    if let Some(record) = &mut func.record {
        slots.rewrite_loc(record);
    }
    Outcome { clobbers, stack_slots: slots.count, spills: stores.len() }
}

const MOST_SWEEPS: usize = 3;

/// The next use of a value that has none.
const DEAD: u32 = u32::MAX;

/// One block, after the sweep.
#[derive(Clone, Default)]
struct Allocated {
    entry: State,
    exit: State,
    code: Vec<Inst>,
    /// What must happen, all at once, before the jump that ends the block.
    moves: Vec<Move>,
}

/// What the moves made for an instruction take from it.
#[derive(Clone, Copy, Default)]
struct Context {
    site: Option<pjuliac_ir::Site>,
    keeps_flags: bool,
}

struct Allocator<'a> {
    func: &'a Function,
    liveness: &'a Liveness,
    keep_in_registers: bool,
    hints: Hints,
    /// By a loop's header and a value.
    regrets: FxHashMap<(Block, Reg), Regret>,
    should_repeat: bool,
    blocks: SecondaryMap<Block, Allocated>,
    /// Where each value is stored into its slot.
    stores: BTreeSet<(Reg, Block)>,
    /// Where each value is evicted for lack of registers.
    crowded_out: BTreeSet<(Reg, Block)>,
    clobbers: RegSet,

    block: Block,
    state: State,
    /// The time on the block's clock at which each value is next needed.
    next_use: SecondaryMap<Reg, u32>,
    /// What `next_use` becomes at each use and definition left in the block, last first.
    upcoming: Vec<(Reg, u32)>,
    clock: u32,
    /// The times of the calls left in the block that clobber every register, last first.
    calls: Vec<u32>,
    /// Every live value that may point, apart from the resident ones, and some that are dead.
    roots: Vec<Reg>,
    code: Vec<Inst>,
    context: Context,
}

impl Allocator<'_> {
    fn sweep(&mut self) {
        self.hints.restart();
        self.should_repeat = false;
        self.stores.clear();
        self.crowded_out.clear();
        self.clobbers = RegSet::EMPTY;
        for (id, block) in &self.func.blocks {
            let clobbers = self.clobbers;
            self.block = id;
            self.state = self.entry_state(id);
            self.clobbers |= self.state.occupied;
            self.blocks[id].entry = self.state.clone();
            self.look_ahead(id);
            self.code.reserve(block.insts.len() + 2);
            block.insts.iter().for_each(|inst| self.instruction(inst));
            self.blocks[id].code = std::mem::take(&mut self.code);
            self.blocks[id].exit = self.state.clone();
            self.liveness.live_out(self.func, id).for_each(|(value, _)| self.next_use[value] = DEAD);
            if block.is_failing {
                self.clobbers = clobbers;
            }
        }
        for (id, block) in &self.func.blocks {
            if block.ends_in_jump() {
                self.blocks[id].moves = self.edge_moves(id, block.successors[0]);
            }
        }
    }

    /// Scans a block backwards, to learn the next use of each value at each instruction.
    fn look_ahead(&mut self, id: Block) {
        let (block, next_use, upcoming) = (&self.func.blocks[id], &mut self.next_use, &mut self.upcoming);
        let mut clock: u32 = block.insts.iter().map(liveness::length).sum();
        for (value, distance) in self.liveness.live_out(self.func, id) {
            next_use[value] = next_use[value].min(clock + distance);
        }
        for inst in block.insts.iter().rev() {
            clock -= liveness::length(inst);
            if liveness::length(inst) == liveness::CALL {
                self.calls.push(clock);
            }
            inst.definitions()
                .for_each(|value| upcoming.push((value, std::mem::replace(&mut next_use[value], DEAD))));
            liveness::for_each_use(&self.func.regs, block, inst, |value, distance| {
                upcoming.push((value, next_use[value]));
                next_use[value] = next_use[value].min(clock + distance);
            });
        }
        self.clock = 0;
        self.roots.clear();
        let live = self.liveness.live_in(id).iter().map(|&(value, _)| value);
        self.roots.extend(live.filter(|&value| self.func.regs[value].role.is_root()));
    }

    /// Steps past the next `count` uses or definitions.
    fn advance(&mut self, count: usize) {
        let rest = self.upcoming.len() - count;
        self.upcoming.drain(rest..).rev().for_each(|(value, next)| self.next_use[value] = next);
    }

    fn is_live(&self, value: Reg) -> bool {
        self.next_use[value] != DEAD
    }
}
