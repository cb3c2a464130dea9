//! Finding the calls that are the last thing a function does.

use pjuliac_ir::{Block, Function, Op, Terminator, Ty, Value, reverse_postorder};

use super::Copier;
use crate::analysis::size;

/// The largest returning block that is copied to bring a return next to a call.
const MAX_SIZE: usize = 2;

/// Gives each block that makes a call and then jumps to a shared return a return of its own.
pub fn split_returns(func: &mut Function) {
    for block in reverse_postorder(func) {
        let Terminator::Jump(edge) = func[block].terminator.clone() else { continue };
        let Terminator::Return(result) = func[edge.target].terminator else { continue };
        if func.callees(block).next().is_some() && size(func, &[edge.target]) <= MAX_SIZE {
            let mut copier = Copier::default();
            copier.values.extend(func[edge.target].params.iter().copied().zip(edge.args));
            for inst in func[edge.target].insts.clone() {
                copier.copy(func, inst, block);
            }
            func[block].terminator = Terminator::Return(copier.value(result));
        }
    }
}

/// For a block that returns: the place of its last call, and the value that it returns.
/// If all that either can give is `nothing`, that value counts as the call's.
pub fn last_call(func: &Function, block: Block) -> Option<(usize, Value)> {
    let Terminator::Return(result) = func[block].terminator else { return None };
    let place = func[block].insts.iter().rposition(|&inst| matches!(func[inst].op, Op::Call(_)))?;
    let call = func[block].insts[place];
    (func[call].ty == func.result).then_some((place, if func.result == Ty::NOTHING { call } else { result }))
}
