//! Moves computations next to their uses, which the other passes tend to pull them away from.

mod arms;
mod conditions;

use pjuliac_ir::{Cfg, Function};

pub fn run(func: &mut Function) {
    let cfg = Cfg::new(func);
    conditions::repeat_at_uses(func, &cfg);
    crate::dce::remove_dead_instructions(func);
    arms::sink_into_arms(func, &cfg);
}
