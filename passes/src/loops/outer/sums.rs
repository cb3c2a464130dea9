//! Frees an inner loop from a running total, which would tie each turn to the one before.
//!
//! The loop sums from zero, and the total so far is added where the sum is used afterwards.
//! Wrapping addition is associative, so only integers are treated.

use pjuliac_ir::{BinaryOp, Builder, Function, Op, Ty, Value};

use crate::analysis::Memory;
use crate::loops::{Nest, Shape};

/// Returns whether anything has changed.
pub fn start_from_zero(func: &mut Function, nest: &Nest, memory: Memory) -> bool {
    for shape in nest.innermost_shapes(func) {
        let Some(outer) = nest.loops.all[shape.id].parent else { continue };
        if func[shape.header].cold || !memory.of_blocks(func, nest.blocks(shape)).is_repeatable() {
            continue;
        }
        for place in 0..func[shape.header].params.len() {
            let start = shape.entry_edge(func).args[place];
            let is_running =
                func[start].op == Op::Param && nest.homes[start] == Some(nest.loops.all[outer].header);
            if is_running && let Some(partials) = partial_sums(func, nest, shape, place) {
                add_afterwards(func, nest, shape, place, &partials);
                return true;
            }
        }
    }
    false
}

/// The header's parameter number `place` and each sum made from it, if the loop does nothing else with them.
fn partial_sums(func: &Function, nest: &Nest, shape: Shape, place: usize) -> Option<Vec<Value>> {
    let blocks = nest.blocks(shape);
    let uses = |value: Value| {
        let edges = blocks.iter().flat_map(|&block| func[block].terminator.edges());
        let on_exits = edges.filter(|edge| !blocks.contains(&edge.target)).flat_map(|edge| &edge.args);
        let all = blocks.iter().flat_map(|&block| func.uses(block)).filter(|&used| used == value).count();
        all - on_exits.filter(|&&used| used == value).count()
    };
    let mut partials = vec![func[shape.header].params[place]];
    let mut last = partials[0];
    while func[last].ty == Ty::INT && uses(last) == 1 {
        if last == shape.back_edge(func).args[place] {
            return Some(partials);
        }
        let is_step = |&&inst: &&Value| match func[inst].op {
            Op::Binary(BinaryOp::Add) => func[inst].args.contains(&last),
            op => op == Op::Binary(BinaryOp::Sub) && func[inst].args[0] == last,
        };
        last = *blocks.iter().flat_map(|&block| &func[block].insts).find(is_step)?;
        partials.push(last);
    }
    None
}

fn add_afterwards(func: &mut Function, nest: &Nest, shape: Shape, place: usize, partials: &[Value]) {
    let start = shape.entry_edge(func).args[place];
    let mut outside: Vec<_> =
        nest.cfg.order().iter().copied().filter(|&block| !nest.loops.contains(shape.id, block)).collect();
    for &block in nest.blocks(shape) {
        for (index, edge) in func[block].terminator.edges().to_vec().into_iter().enumerate() {
            if !nest.loops.contains(shape.id, edge.target)
                && edge.args.iter().any(|arg| partials.contains(arg))
            {
                outside.push(func.split_edge(block, index));
            }
        }
    }
    for block in outside {
        for &partial in partials {
            if func.uses(block).any(|used| used == partial) {
                let total =
                    func.make(Op::Binary(BinaryOp::Add), &[start, partial], Ty::INT, func[partial].site);
                func.map_uses(block, |used| if used == partial { total } else { used });
                func[block].insts.insert(0, total);
            }
        }
    }
    let zero = Builder::at(func, shape.preheader).int(0);
    func[shape.preheader].terminator.edges_mut()[0].args[place] = zero;
}
