//! Makes a loop test its counter after the step rather than before: `i != last` becomes
//! `i + 1 != last + 1`, which is the same under wrapping. The old and the new value are then never
//! alive together, and can share a register.

use pjuliac_ir::{BinaryOp, Builder, Cond, Function, Terminator};

use super::Nest;
use super::counter::{latch_test, step_of};

pub fn run(func: &mut Function) {
    let Some(nest) = Nest::new(func) else { return };
    for shape in nest.shapes() {
        let Some(test) = latch_test(func, &nest, shape).filter(|test| test.cond == Cond::Ne) else {
            continue;
        };
        let Some(place) = func[shape.header].params.iter().position(|&param| param == test.left) else {
            continue;
        };
        let (Some(step), Terminator::Branch(_, mut edges)) =
            (step_of(func, shape, place), func[shape.latch].terminator.clone())
        else {
            continue;
        };
        let beyond = Builder::at(func, shape.preheader).binary_with(BinaryOp::Add, test.right, step);
        // A step of its own, at the very end, leaves any earlier `i + 1` to the addressing modes.
        let mut builder = Builder::at(func, shape.latch);
        let next = builder.binary_with(BinaryOp::Add, test.left, step);
        edges[shape.back].args[place] = next;
        let condition = builder.compare(if shape.back == 0 { Cond::Ne } else { Cond::Eq }, next, beyond);
        builder.terminate(Terminator::Branch(condition, edges));
    }
}
