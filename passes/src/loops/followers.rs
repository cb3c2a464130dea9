//! Expresses a variable that moves in step with a loop's counter as the counter plus an invariant.
//! In `b[k] = a[i]; i += 1; k += 1`, both indices are then seen to be linear in the counter.

use pjuliac_ir::{Aliases, BinaryOp, Builder, Function, Op, Ty, reverse_postorder};

use super::Nest;
use super::counter::{Counter, step_of};

pub fn run(func: &mut Function) {
    let Some(nest) = Nest::new(func) else { return };
    let mut aliases = Aliases::default();
    for shape in nest.shapes() {
        let Some(counter) = Counter::of(func, &nest, shape) else { continue };
        for (place, param) in func[shape.header].params.clone().into_iter().enumerate() {
            if place != counter.place && step_of(func, shape, place) == Some(counter.step) {
                let start = shape.entry_edge(func).args[place];
                let lead = Builder::at(func, shape.preheader).binary(BinaryOp::Sub, start, counter.start);
                let follower = func.make(
                    Op::Binary(BinaryOp::Add),
                    &[counter.param, lead],
                    Ty::INT,
                    func[shape.header].site,
                );
                func[shape.header].insts.insert(0, follower);
                aliases.replace(param, follower);
            }
        }
    }
    aliases.apply(func, &reverse_postorder(func));
}
