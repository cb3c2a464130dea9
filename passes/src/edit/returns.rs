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
        let Terminator::Return(results) = func[edge.target].terminator.clone() else { continue };
        if func.callees(block).next().is_some() && size(func, &[edge.target]) <= MAX_SIZE {
            let mut copier = Copier::default();
            copier.values.extend(func[edge.target].params.iter().copied().zip(edge.args));
            for inst in func[edge.target].insts.clone() {
                copier.copy(func, inst, block);
            }
            func[block].terminator =
                Terminator::Return(results.iter().map(|&result| copier.value(result)).collect());
        }
    }
}

/// For a block that returns: the place of its last call, and the value that it returns.
/// That counts as the call itself if the block returns just what the call gives, or nothing at all.
pub fn last_call(func: &Function, block: Block) -> Option<(usize, Value)> {
    let Terminator::Return(results) = &func[block].terminator else { return None };
    let place = func[block].insts.iter().rposition(|&inst| matches!(func[inst].op, Op::Call(_)))?;
    let call = func[block].insts[place];
    let is_passed_on =
        |(index, &result): (u8, &Value)| func[result].op == Op::Result(index) && func[result].args[0] == call;
    let result = match results[..] {
        _ if func[call].ty != func.call_ty() => return None,
        [only] if func[only].ty != Ty::NOTHING => only,
        [] | [_] => call,
        _ => (0..).zip(results).all(is_passed_on).then_some(call)?,
    };
    Some((place, result))
}

/// Whether `inst` picks one of the results of `call`.
pub fn is_result_of(func: &Function, inst: Value, call: Value) -> bool {
    matches!(func[inst].op, Op::Result(_)) && func[inst].args[0] == call
}
