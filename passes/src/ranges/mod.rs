//! Range analysis of the whole program, and the passes that use it.
//!
//! It is optimistic. It guesses about loops ([`walk`]) and about what flows between functions and
//! through memory ([`cells`]), and checks the guesses under their own assumption, which is induction
//! over the program's run. Rounds repeat with weaker guesses, and only one in which all held counts.
//! A function is walked again only if something that it assumed has changed.

mod cells;
mod divide;
mod facts;
mod interval;
pub mod prove;
pub mod rotations;
mod walk;

use cranelift_entity::{EntitySet, SecondaryMap};
use pjuliac_ir::{FuncId, Function, Program, Value};

use crate::loops::Nest;
use cells::Cells;
use facts::Facts;
pub use interval::Interval;
use walk::Walker;

/// After this many rounds nothing more is guessed about cells, and after twice as many about loops.
const MAX_ROUNDS: usize = 8;
/// The upper bound to guess: products of two such numbers do not wrap.
const MODEST: i64 = (1 << 31) - 1;

/// The bound of a UInt32.
const LOW_HALF: i64 = u32::MAX as i64;

/// The upper bound to guess instead of `bound`, if any, once a number may be as large as `high`.
fn raised(bound: i64, high: i64) -> Option<i64> {
    if high <= bound { Some(bound) } else { (high == LOW_HALF).then_some(high) }
}

/// What was found about some instructions of each function.
type Findings<T> = SecondaryMap<FuncId, Vec<(Value, T)>>;

/// Calls `examine` on each instruction of some functions, with the facts that hold just before it.
fn analyse<T: Clone>(
    program: &mut Program,
    examined: &[FuncId],
    examine: impl Fn(&Function, &Facts, Value) -> Option<T>,
) -> Findings<T> {
    let nests: Vec<Option<Nest>> = program.functions.values_mut().map(Nest::new).collect();
    let functions = program.functions.iter().zip(nests);
    let mut walkers: Vec<_> = functions.map(|((id, func), nest)| (id, Walker::new(id, func, nest))).collect();
    let mut cells = Cells::new(program);
    let mut findings = Findings::new();
    let mut is_examined = EntitySet::new();
    is_examined.extend(examined.iter().copied());
    // The first round that holds narrows the cells, and the round after it reaps the benefit.
    let mut is_settled = false;
    for round in 1.. {
        let mut loops_held = true;
        for (id, walker) in &mut walkers {
            if !cells.start_walk(*id) {
                continue;
            }
            let (func, found) = (&program.functions[*id], &mut findings[*id]);
            found.clear();
            let held = walker.walk(&mut cells, |facts, inst| {
                let finding = is_examined.contains(*id).then(|| examine(func, facts, inst)).flatten();
                found.extend(finding.map(|finding| (inst, finding)));
            });
            if !held {
                cells.walk_again(*id);
                loops_held = false;
            }
        }
        let all_held = cells.widen() && loops_held;
        if all_held && is_settled {
            break;
        }
        is_settled = all_held;
        if all_held {
            cells.narrow();
        } else if round >= MAX_ROUNDS {
            cells.give_up();
        }
        if round >= 2 * MAX_ROUNDS {
            for (_, walker) in &mut walkers {
                walker.give_up();
            }
            cells.give_up();
        }
    }
    findings
}
