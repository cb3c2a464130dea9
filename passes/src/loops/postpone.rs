//! Postpones the stores into a field that nothing in a loop can see, such as a random generator's state
//! once `carry` holds it in registers.
//!
//! ```text
//! for i in 1:n                       for i in 1:n
//!     state = next(state)                state = next(state)
//!     rng.state = state       =>     end
//! end                                rng.state = state
//! ```
//!
//! Only the loop's usual blocks must be blind to the field. It is stored on each way out of them,
//! even to a cold block of the same loop, and loaded on each way in.

use pjuliac_ir::{Block, Builder, Dominators, Field, Function, Op, Ty, Value, Variable, ssa};

use super::{Nest, Shape};
use crate::analysis::Memory;

/// A field of an object that the loop does not change.
#[derive(Clone, Copy, PartialEq)]
struct Place {
    object: Value,
    field: Field,
    ty: Ty,
}

pub fn run(func: &mut Function, memory: Memory) {
    let Some(nest) = Nest::new(func) else { return };
    let dominators = Dominators::new(&nest.cfg);
    for shape in nest.innermost_shapes(func) {
        let usual: Vec<Block> =
            nest.blocks(shape).iter().copied().filter(|&block| !func[block].cold).collect();
        let mut places = Vec::new();
        for &block in usual.iter().filter(|&&block| dominators.dominates(block, shape.latch)) {
            for place in func[block].insts.iter().filter_map(|&inst| stored_place(func, inst)) {
                if nest.is_invariant(shape, place.object) && !places.contains(&place) {
                    places.push(place);
                }
            }
        }
        places.retain(|&place| is_unseen(func, &usual, place, memory));
        if !places.is_empty() {
            postpone(func, &nest, shape, &usual, &places);
        }
    }
    if !func.variables.is_empty() {
        ssa::promote_variables(func);
    }
}

/// The place where `inst` stores a number, if it does.
fn stored_place(func: &Function, inst: Value) -> Option<Place> {
    let (Op::StoreField { field, .. }, &[object, value]) = (func[inst].op, &func[inst].args[..]) else {
        return None;
    };
    let ty = func[value].ty;
    matches!(ty, Ty::INT | Ty::FLOAT).then_some(Place { object, field, ty })
}

/// Whether nothing in some blocks can tell what the place holds. A failure can, once it is caught.
fn is_unseen(func: &Function, blocks: &[Block], place: Place, memory: Memory) -> bool {
    let insts = || blocks.iter().flat_map(|&block| &func[block].insts).copied();
    let is_own = |inst: &Value| stored_place(func, *inst) == Some(place);
    let region = insts().filter(is_own).fold(0, |region, store| region | memory.of(func, store).writes);
    insts().filter(|inst| !is_own(inst)).all(|inst| {
        let (op, effects) = (func[inst].op, memory.of(func, inst));
        let is_store = matches!(op, Op::StoreField { .. } | Op::StoreElement { .. } | Op::StoreGlobal(_));
        let may_fail = op.may_collect() || (op.has_effect() && !is_store);
        !may_fail && (effects.reads | effects.writes) & region == 0
    })
}

fn postpone(func: &mut Function, nest: &Nest, shape: Shape, usual: &[Block], places: &[Place]) {
    let held: Vec<(Place, Variable)> =
        places.iter().map(|&place| (place, func.variables.push(place.ty))).collect();
    for &block in usual {
        for inst in func[block].insts.clone() {
            if let Some(&(_, variable)) =
                held.iter().find(|&&(place, _)| stored_place(func, inst) == Some(place))
            {
                func[inst].op = Op::SetVar(variable);
                func[inst].args.remove(0);
            }
        }
    }
    for &source in nest.blocks(shape).iter().chain([&shape.preheader]) {
        for index in 0..func[source].terminator.edges().len() {
            let target = func[source].terminator.edges()[index].target;
            if usual.contains(&source) == usual.contains(&target) {
                continue;
            }
            let middle = func.split_edge(source, index);
            func[middle].cold = func[source].cold || func[target].cold;
            let mut builder = Builder::at(func, middle);
            for &(Place { object, field, ty }, variable) in &held {
                if usual.contains(&source) {
                    let value = builder.get(variable);
                    builder.emit(Op::StoreField { field, barrier: false }, &[object, value], Ty::Void);
                } else {
                    let value = builder.emit(Op::LoadField(field), &[object], ty);
                    builder.set(variable, value);
                }
            }
        }
    }
}
