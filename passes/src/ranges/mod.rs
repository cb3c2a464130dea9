//! Range analysis of the whole program, and the two passes that use it.
//!
//! It is optimistic. It guesses about loops ([`walk`]) and about what flows between functions and
//! through memory ([`cells`]), and checks the guesses under their own assumption, which is induction
//! over the program's run. Rounds repeat with weaker guesses, and only one in which all held counts.

mod cells;
pub mod divide;
mod facts;
mod interval;
pub mod prove;
mod walk;

use cranelift_entity::SecondaryMap;
use pjuliac_ir::{FuncId, Function, Program, Value};

use crate::loops::Nest;
use cells::Cells;
use facts::Facts;
use interval::Interval;
use walk::Walker;

/// After this many rounds nothing more is guessed about cells, and after twice as many about loops.
const MAX_ROUNDS: usize = 8;
/// The upper bound to guess: products of two such numbers do not wrap.
const MODEST: i64 = (1 << 31) - 1;

/// What was found about some instructions of each function.
type Findings<T> = SecondaryMap<FuncId, Vec<(Value, T)>>;

/// Calls `examine` on each instruction with the facts that hold just before it.
fn analyse<T: Clone>(
    program: &mut Program,
    examine: impl Fn(&Function, &Facts, Value) -> Option<T>,
) -> Findings<T> {
    let nests: Vec<Option<Nest>> = program.functions.values_mut().map(Nest::new).collect();
    let functions = program.functions.iter().zip(nests);
    let mut walkers: Vec<_> = functions.map(|((id, func), nest)| (id, Walker::new(id, func, nest))).collect();
    let mut cells = Cells::new(program);
    // The first round that holds narrows the cells, and the round after it reaps the benefit.
    let (mut rounds, mut is_settled) = (0, false);
    loop {
        let (mut findings, mut loops_held) = (Findings::new(), true);
        for (id, walker) in &mut walkers {
            loops_held &= walker.walk(&mut cells, |facts, inst| {
                let finding = is_settled.then(|| examine(&program.functions[*id], facts, inst)).flatten();
                findings[*id].extend(finding.map(|finding| (inst, finding)));
            });
        }
        let all_held = cells.review(loops_held);
        if all_held && is_settled {
            return findings;
        }
        (rounds, is_settled) = (rounds + 1, all_held);
        if rounds >= MAX_ROUNDS && !all_held {
            cells.give_up();
        }
        if rounds >= 2 * MAX_ROUNDS {
            walkers.iter_mut().for_each(|(_, walker)| walker.give_up());
            cells.give_up();
        }
    }
}
