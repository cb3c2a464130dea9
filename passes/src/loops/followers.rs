//! Expresses a variable that moves in step with a loop's counter as the counter plus an invariant.
//! In `b[k] = a[i]; i += 1; k += 1`, both indices are then seen to be linear in the counter; and so
//! is the number that `enumerate` gives, which is set from the counter in each iteration.

use pjuliac_ir::{Aliases, BinaryOp, Builder, Function, Op, Ty, Value, reverse_postorder};

use super::counter::{Counter, step_of};
use super::{Nest, Shape};
use crate::fold::as_sum;

pub fn run(func: &mut Function) {
    let Some(nest) = Nest::new(func) else { return };
    let mut aliases = Aliases::default();
    for shape in nest.shapes() {
        let Some(counter) = Counter::of(func, &nest, shape) else { continue };
        for (place, param) in func[shape.header].params.clone().into_iter().enumerate() {
            if place != counter.place
                && let Some(lead) = lead_of(func, shape, counter, place)
            {
                let site = func[shape.header].site;
                let follower = func.make(Op::Binary(BinaryOp::Add), &[counter.param, lead], Ty::INT, site);
                func[shape.header].insts.insert(0, follower);
                aliases.replace(param, follower);
            }
        }
    }
    aliases.apply(func, &reverse_postorder(func));
}

/// How far the header's parameter number `place` is ahead of the counter, if that never changes.
fn lead_of(func: &mut Function, shape: Shape, counter: Counter, place: usize) -> Option<Value> {
    let start = shape.entry_edge(func).args[place];
    if step_of(func, shape, place) == Some(counter.step) {
        return Some(Builder::at(func, shape.preheader).binary(BinaryOp::Sub, start, counter.start));
    }
    let (base, offset) = as_sum(func, shape.back_edge(func).args[place]);
    let lead = offset.wrapping_sub(counter.step);
    let (origin, first) = as_sum(func, counter.start);
    let follows = base == Some(counter.param) && as_sum(func, start) == (origin, first.wrapping_add(lead));
    follows.then(|| Builder::at(func, shape.preheader).int(lead))
}
