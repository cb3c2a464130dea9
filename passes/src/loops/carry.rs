//! Carries a field or an element that a loop keeps updating from one iteration to the next in a
//! register, so that `total[i] += x` does not wait for its own last store.
//!
//! The place is invariant, and is the only one in its region that the loop stores into. The stores
//! stay, so memory is always up to date for failures, calls and other loads.

use pjuliac_ir::{Aliases, Args, Builder, Cond, Constant, Function, Op, Ty, Value, ssa};

use super::{Nest, Shape};
use crate::analysis::Memory;
use crate::edit::rewrite_block;

/// Each place takes a register for the whole loop.
const MAX_PLACES: usize = 4;

/// A place in memory, as the load that reads it.
#[derive(PartialEq)]
struct Place {
    load: Op,
    address: Args,
    ty: Ty,
}

pub fn run(func: &mut Function, memory: Memory) {
    let Some(nest) = Nest::new(func) else { return };
    let mut aliases = Aliases::default();
    for mut shape in nest.innermost_shapes() {
        for place in carried_places(func, &nest, shape, memory) {
            carry(func, &nest, &mut shape, &place, &mut aliases);
        }
    }
    if !func.variables.is_empty() {
        aliases.apply(func, &pjuliac_ir::reverse_postorder(func));
        ssa::promote_variables(func);
    }
}

/// The place that `inst` reads or writes, and the value if it writes.
fn access(func: &Function, inst: Value) -> Option<(Place, Option<Value>)> {
    let (load, address, stored) = match (func[inst].op, &func[inst].args[..]) {
        (load @ (Op::LoadField(_) | Op::LoadElement), address) => (load, address, None),
        (Op::StoreField { field, .. }, [address @ .., value]) => {
            (Op::LoadField(field), address, Some(*value))
        }
        (Op::StoreElement { .. }, [address @ .., value]) => (Op::LoadElement, address, Some(*value)),
        _ => return None,
    };
    Some((Place { load, address: address.into(), ty: func[stored.unwrap_or(inst)].ty }, stored))
}

fn carried_places(func: &Function, nest: &Nest, shape: Shape, memory: Memory) -> Vec<Place> {
    let insts = || nest.blocks(shape).iter().flat_map(|&block| func[block].insts.iter().copied());
    if insts().any(|inst| matches!(func[inst].op, Op::Call(_))) {
        return Vec::new();
    }
    let mut places = Vec::new();
    let mut attempts = 0;
    for load in insts() {
        let Some((place, None)) = access(func, load) else { continue };
        let is_fixed = place.address.iter().all(|&value| nest.is_invariant(shape, value));
        if !is_fixed
            || !matches!(place.ty, Ty::INT | Ty::FLOAT)
            || places.contains(&place)
            || attempts == 4 * MAX_PLACES
        {
            continue;
        }
        attempts += 1;
        let region = memory.of(func, load).reads;
        let mut stores = insts().filter(|&inst| memory.of(func, inst).writes & region != 0).peekable();
        if stores.peek().is_some()
            && stores.all(|store| access(func, store).is_some_and(|(other, _)| other == place))
        {
            places.push(place);
        }
    }
    places.truncate(MAX_PLACES);
    places
}

fn carry(func: &mut Function, nest: &Nest, shape: &mut Shape, place: &Place, aliases: &mut Aliases) {
    let variable = func.variables.push(place.ty);
    let entry = shape.entry_edge(func).clone();
    let mut builder = Builder::at(func, shape.preheader);
    // The loop may not reach its load of an element, so the index may be out of range.
    let out_of_range = (place.load == Op::LoadElement).then(|| {
        let unused = builder.constant(Constant { tag: place.ty.tag().expect("a number has a tag"), bits: 0 });
        builder.set(variable, unused);
        let length = builder.emit(Op::ArrayLength, &place.address[..1], Ty::INT);
        let in_range = builder.compare(Cond::Below, place.address[1], length);
        builder.fork(in_range)
    });
    let first = builder.emit(place.load, &place.address, place.ty);
    builder.set(variable, first);
    if let Some(join) = out_of_range {
        builder.jump(join, &[]);
        builder.block = join;
    }
    builder.jump(entry.target, &entry.args);
    shape.preheader = builder.block;
    for &block in nest.blocks(*shape) {
        // Loads are replaced only at the end, so that the addresses of other places keep their names.
        let mut reads = Vec::new();
        rewrite_block(func, block, &mut Aliases::default(), |builder, inst| {
            match access(builder.func, inst).filter(|(other, _)| other == place)? {
                (_, Some(value)) => builder.set(variable, value),
                (_, None) => reads.push((inst, builder.get(variable))),
            }
            None
        });
        reads.into_iter().for_each(|(load, value)| aliases.replace(load, value));
    }
}
