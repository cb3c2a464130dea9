//! Asks the passes that have just run why they left some code alone. No ordinary build comes here.

use pjuliac_ir::{Block, FuncId, Program, Value};
use rustc_hash::FxHashMap;

use crate::Options;
use crate::analysis::{Layout, Sharing};
pub use crate::inline::{Refusal, explain as calls};
use crate::loops::vectorise;
pub use crate::loops::vectorise::Obstacle;
use crate::loops::vectors::with_vectors;

/// What keeps a loop from vectors; or else the pairs of its accesses that need a test for overlap.
pub type Verdict = Result<Vec<(Value, Value)>, Obstacle>;

/// The verdict on each loop of each source function, by its header. This puts the loops in shape,
/// so give it a copy of the program.
pub fn loops(program: &mut Program, options: &Options) -> Vec<(FuncId, FxHashMap<Block, Verdict>)> {
    let layout = Layout::new(program, options.tracks_arrays.then(|| Sharing::new(program)));
    let mut verdicts = Vec::new();
    with_vectors(program, options, |program, vectors| {
        for (id, func) in program.functions.iter_mut().filter(|(_, func)| !func.is_primitive()) {
            layout.visit(id, func, |func, memory| {
                verdicts.push((id, vectorise::explain(func, memory, vectors)))
            });
        }
    });
    verdicts
}
