//! The optimisation passes, and the table that says what each level runs.

use pjuliac_ir::Program;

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

/// A transformation of the whole program.
pub struct Pass {
    pub name: &'static str,
    pub summary: &'static str,
    /// The lowest level that runs it.
    pub level: u8,
    /// Whether it can be switched off.
    pub optional: bool,
    run: fn(&mut Program, &Options),
}

/// Every pass.
pub static PASSES: &[&Pass] = &[];

/// Runs the passes that `options` asks for, and shows `observe` the program after each run.
pub fn optimise(program: &mut Program, options: &Options, mut observe: impl FnMut(&'static Pass, &Program)) {
    for pass in PASSES {
        (pass.run)(program, options);
        observe(pass, program);
    }
}
