//! The pass table: what each pass is called, which level it belongs to, and the order they run in.

use pjuliac_ir::Program;

use crate::runner::Reach::{self, All, Busy, Looping};
use crate::runner::{Run, Runner};
use crate::*;

/// What to run.
#[derive(Clone, Debug)]
pub struct Options {
    /// 0, 1 or 2.
    pub level: u8,
    /// The names of passes to leave out.
    pub disabled: Vec<String>,
    /// How many 64-bit lanes the target's vectors have: 2 or 4.
    pub vector_lanes: u8,
    /// Whether the processor may turn out to lack them, so that vector code must test for them first.
    pub tests_processor: bool,
    /// Whether loops that would gain also get a copy on eight lanes, for processors that turn out to have them.
    pub tries_widest_vectors: bool,
    /// Whether to follow where each array can flow. That tells nothing where all pass through a library's few structs.
    pub tracks_arrays: bool,
}

/// A transformation of the program.
pub struct Pass {
    pub name: &'static str,
    pub summary: &'static str,
    /// The lowest level that runs it.
    pub level: u8,
    run: Run,
}

macro_rules! passes {
    ($($id:ident = $name:literal, $level:literal, $run:expr, $summary:literal;)*) => {
        $(static $id: Pass = Pass { name: $name, summary: $summary, level: $level, run: $run };)*

        /// Every pass, once.
        pub static PASSES: &[&Pass] = &[$(&$id),*];
    };
}

passes! {
    FOLD = "fold", 1, Run::Each(fold::run), "fold constants and simplify algebra";
    SIMPLIFY_CFG = "simplify-cfg", 1, Run::Each(simplify_cfg::run), "join blocks and skip empty ones";
    THREAD_JUMPS = "thread-jumps", 1, Run::Each(thread_jumps::run), "lead edges past branches that they decide";
    DCE = "dce", 1, Run::Chosen(dce::run), "remove unused instructions and functions";
    CONSTANTS = "constants", 2, Run::Whole(constants::run), "replace what only ever holds one constant";
    MERGE_PARAMS = "merge-params", 2, Run::Each(merge_params::run), "merge variables that are always equal";
    SHARE_LITERALS = "share-literals", 2, Run::Whole(share_literals::run), "use unchanged literals in place";
    INLINE = "inline", 1, Run::Whole(inline::run), "inline small functions where calls are frequent";
    TAIL_RECURSION = "tail-recursion", 1, Run::Whole(tail_recursion::run), "turn recursion into loops";
    UNROLL_RECURSION = "unroll-recursion", 2, Run::Whole(unroll_recursion::run), "inline recursion into itself";
    NUMBER_VALUES = "number-values", 2, Run::WithMemory(value_numbering::run), "reuse computations, loads and checks";
    ESCAPE = "escape", 2, Run::Chosen(escape::run), "keep short-lived structs in registers";
    NEXT_ITEM = "next-item", 2, Run::Each(loops::next_item::run), "read each item at the start of its turn";
    ROTATE = "rotate", 2, Run::Each(loops::rotate::run), "move the tests of loops to their ends";
    UNBOX_PARAMS = "unbox-params", 2, Run::Each(unbox_params::run), "unbox values that meet with one type, or do after one iteration";
    UNROLL_SHORT = "unroll-short", 2, Run::Each(loops::unroll_short::run), "unroll short loops completely";
    HOIST = "hoist", 2, Run::WithMemory(loops::hoist::run), "move invariant code out of loops";
    SPLIT = "split", 2, Run::Each(loops::split::run), "run the middle of a loop without its edge tests";
    REMAINDERS = "remainders", 2, Run::Each(loops::remainders::run), "subtract rather than divide in modular sums";
    PROVE = "prove", 2, Run::Chosen(ranges::prove::run), "remove checks, comparisons and divisions by range analysis";
    FOLLOWERS = "followers", 2, Run::Each(loops::followers::run), "derive a loop's other counters from its first";
    VECTORISE_OUTER = "vectorise-outer", 2, Run::WithVectors(loops::outer::run), "run an inner loop for several turns of its outer loop at once";
    VERSION = "version", 2, Run::WithMemory(loops::version::run), "test a loop's bounds once, before it";
    CARRY = "carry", 2, Run::WithMemory(loops::carry::run), "keep what a loop updates in a register";
    POSTPONE = "postpone", 2, Run::WithMemory(loops::postpone::run), "store a field after the loop that updates it";
    SELECTS = "selects", 2, Run::Each(selects::run), "turn unpredictable branches into selects";
    VECTORISE = "vectorise", 2, Run::WithVectors(loops::vectorise::run), "run loops on vectors";
    GROUPS = "groups", 2, Run::WithVectors(loops::groups::run), "put a loop's like variables into vectors";
    ROTATIONS = "rotations", 2, Run::Chosen(ranges::rotations::run), "turn pairs of shifts into rotations";
    SWITCHES = "switches", 2, Run::Each(switches::run), "turn chains of tests into switches";
    NEWER_INSTRUCTIONS = "newer-instructions", 2, Run::Each(newer_instructions::run), "round and count bits in one instruction where the processor can";
    SINK = "sink", 2, Run::Each(sink::run), "move computations next to their uses";
    BARRIERS = "barriers", 2, Run::Each(barriers::run), "remove needless write barriers";
}

/// The order of the passes: the lowest level that runs each stage, and the functions that it changes.
#[rustfmt::skip]
static SCHEDULE: &[(u8, Reach, &[&Pass])] = &[
    // Clean-up.
    (1, All, &[&FOLD, &DCE, &SIMPLIFY_CFG, &THREAD_JUMPS]),
    // Calls. Recursion is unrolled once it is a loop, which leaves fewer calls to copy into.
    (2, All, &[&SHARE_LITERALS, &CONSTANTS]),
    (1, All, &[&INLINE, &TAIL_RECURSION]),
    (2, All, &[&UNROLL_RECURSION]),
    // A loop that runs while a flag holds loses the flag to threading, and is then rotated again.
    (2, Looping, &[&NEXT_ITEM, &ROTATE]),
    (2, Busy, &[&THREAD_JUMPS]),
    (2, Looping, &[&ROTATE]),
    (2, Busy, &[&UNBOX_PARAMS, &MERGE_PARAMS]),
    // Data. Short loops go first, so that their indices are constants.
    (2, Looping, &[&UNROLL_SHORT]),
    (2, Busy, &[&NUMBER_VALUES, &DCE, &ESCAPE, &SIMPLIFY_CFG]),
    // Checks. Range analysis needs lengths out of the loops.
    (2, Looping, &[&HOIST, &NUMBER_VALUES, &REMAINDERS, &SPLIT]),
    (2, Busy, &[&SELECTS, &PROVE, &FOLD, &DCE, &SIMPLIFY_CFG]),
    (2, Looping, &[&FOLLOWERS, &FOLD, &CARRY, &VECTORISE_OUTER, &VERSION, &FOLD, &SIMPLIFY_CFG]),
    (2, Busy, &[&SELECTS, &NUMBER_VALUES, &DCE, &ESCAPE, &SIMPLIFY_CFG]),
    // Many loops now become one block without checks, which is what the next passes need.
    (2, Looping, &[&CARRY, &DCE, &POSTPONE, &DCE, &VECTORISE, &GROUPS, &FOLD, &DCE, &SIMPLIFY_CFG]),
    // The shapes that the back end wants, and that no other pass expects.
    (2, Busy, &[&ROTATIONS, &SWITCHES, &SINK, &NEWER_INSTRUCTIONS]),
    (2, All, &[&BARRIERS]),
];

impl Options {
    fn asks_for(&self, pass: &Pass) -> bool {
        let is_disabled = self.disabled.iter().any(|name| name == pass.name);
        let is_needless = (!self.tracks_arrays && pass.name == SHARE_LITERALS.name)
            || (!self.tests_processor && pass.name == NEWER_INSTRUCTIONS.name);
        !is_disabled && !is_needless
    }
}

/// Runs the passes that `options` asks for, and shows `observe` the program after each run.
pub fn optimise(program: &mut Program, options: &Options, mut observe: impl FnMut(&'static Pass, &Program)) {
    let mut runner = Runner::default();
    for &(_, reach, passes) in SCHEDULE.iter().filter(|(level, ..)| *level <= options.level) {
        for &pass in passes {
            if options.asks_for(pass) {
                runner.run(&pass.run, reach, program, options);
                observe(pass, program);
            }
        }
    }
}

/// Runs exactly these passes, on every function, and shows `observe` the program after each.
pub fn run_each(
    program: &mut Program,
    passes: &[&'static Pass],
    options: &Options,
    mut observe: impl FnMut(&'static Pass, &Program),
) {
    for pass in passes {
        // What a runner keeps holds only for the order of the schedule.
        Runner::default().run(&pass.run, All, program, options);
        observe(pass, program);
    }
}

impl Pass {
    pub fn named(name: &str) -> Option<&'static Pass> {
        PASSES.iter().copied().find(|pass| pass.name == name)
    }
}
