//! The pass table: what each pass is called, which level it belongs to, and the order they run in.

use pjuliac_ir::{Function, Program};

use crate::*;

/// What to run.
#[derive(Clone, Debug)]
pub struct Options {
    /// 0, 1 or 2.
    pub level: u8,
    /// The names of optional passes to leave out.
    pub disabled: Vec<String>,
    /// How many 64-bit lanes the target's vectors have: 2 or 4.
    pub vector_lanes: u8,
}

/// A transformation of the program.
pub struct Pass {
    pub name: &'static str,
    pub summary: &'static str,
    /// The lowest level that runs it.
    pub level: u8,
    /// Whether it can be switched off.
    pub optional: bool,
    run: Run,
}

enum Run {
    Whole(fn(&mut Program)),
    Each(fn(&mut Function)),
}

const OPTIONAL: bool = true;
const REQUIRED: bool = false;

macro_rules! passes {
    ($($id:ident = $name:literal, $level:literal, $optional:ident, $run:expr, $summary:literal;)*) => {
        $(static $id: Pass = Pass { name: $name, summary: $summary, level: $level, optional: $optional, run: $run };)*

        /// Every pass, once.
        pub static PASSES: &[&Pass] = &[$(&$id),*];
    };
}

passes! {
    SPECIALISE = "specialise", 1, REQUIRED, Run::Whole(specialise::run), "infer types, specialise functions and unbox values";
    INLINE_PRIMITIVES = "inline-primitives", 1, OPTIONAL, Run::Whole(inline_primitives::run), "inline operators and dispatch";
    FOLD = "fold", 1, OPTIONAL, Run::Each(fold::run), "fold constants and simplify algebra";
    SIMPLIFY_CFG = "simplify-cfg", 1, OPTIONAL, Run::Each(simplify_cfg::run), "join blocks and skip empty ones";
    THREAD_JUMPS = "thread-jumps", 1, OPTIONAL, Run::Each(thread_jumps::run), "lead edges past branches that they decide";
    DCE = "dce", 1, OPTIONAL, Run::Whole(dce::run), "remove unused instructions and functions";
}

/// The order of the passes, each with the lowest level that runs it at that place.
static SCHEDULE: &[(u8, &[&Pass])] =
    &[(1, &[&SPECIALISE, &INLINE_PRIMITIVES, &FOLD, &DCE, &SIMPLIFY_CFG, &THREAD_JUMPS])];

/// Runs the passes that `options` asks for, and shows `observe` the program after each run.
pub fn optimise(program: &mut Program, options: &Options, mut observe: impl FnMut(&'static Pass, &Program)) {
    let stages = SCHEDULE.iter().filter(|(level, _)| *level <= options.level);
    for &pass in stages.flat_map(|(_, passes)| *passes) {
        if pass.optional && options.disabled.iter().any(|name| name == pass.name) {
            continue;
        }
        match pass.run {
            Run::Whole(run) => run(program),
            Run::Each(run) => program.functions.values_mut().for_each(run),
        }
        observe(pass, program);
    }
}
