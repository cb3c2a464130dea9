//! Carries a field or an element that a loop keeps updating from one iteration to the next in a
//! register, so that `total[i] += x` does not wait for its own last store.
//!
//! The place is either invariant, or the element that the iteration before stored, as in
//! `a[i] = a[i - 1] + x`. No other store of the loop can be to it, which may take a guard.
//! The stores stay, so memory is always up to date for failures, calls and other loads.

use pjuliac_ir::{
    Aliases, Args, BinaryOp, Builder, Cond, Constant, Function, Op, Ty, Value, Variable, reverse_postorder,
    ssa,
};

use super::counter::Counter;
use super::{Nest, Shape};
use crate::analysis::Memory;
use crate::edit::{Copier, Guarded, rewrite_block};
use crate::fold::with_constant;

/// Each place takes a register for the whole loop.
const MAX_PLACES: usize = 6;

/// A place in memory, as the load that reads it.
#[derive(PartialEq)]
struct Place {
    load: Op,
    address: Args,
    ty: Ty,
}

/// The places to carry, and the pairs of places that a guard must show to be two.
#[derive(Default)]
struct Plan {
    places: Vec<Place>,
    rivals: Vec<[Args; 2]>,
}

pub fn run(func: &mut Function, memory: Memory) {
    let Some(nest) = Nest::new(func) else { return };
    let shapes: Vec<Shape> = nest.innermost_shapes(func).filter(|shape| !func[shape.header].cold).collect();
    let has_rivals = |&shape: &Shape| !plan(func, &nest, shape, memory).rivals.is_empty();
    let guarded: Vec<Shape> = shapes.iter().copied().filter(has_rivals).collect();
    if !guarded.is_empty() {
        nest.prepare_to_copy(func, &guarded);
    }
    let mut aliases = Aliases::default();
    for mut shape in shapes {
        let Plan { places, rivals } = plan(func, &nest, shape, memory);
        if !rivals.is_empty() {
            if guarded.iter().all(|other| other.id != shape.id) {
                continue;
            }
            require_apart(func, &nest, &mut shape, &rivals);
        }
        for place in places {
            carry(func, &nest, &mut shape, &place, &mut aliases);
        }
        for recurrence in find_recurrences(func, &nest, shape, memory) {
            carry_recurrence(func, &mut shape, recurrence, &mut aliases);
        }
    }
    if !func.variables.is_empty() || !guarded.is_empty() {
        aliases.apply(func, &reverse_postorder(func));
        ssa::promote_variables(func);
    }
}

/// Leaves for a cold copy of the loop if the two addresses of any pair are the same.
fn require_apart(func: &mut Function, nest: &Nest, shape: &mut Shape, rivals: &[[Args; 2]]) {
    let entry = shape.entry_edge(func).clone();
    let copies = Copier::of(func, nest.blocks(*shape)).blocks;
    let fallback = func.add_block();
    Builder::at(func, fallback).jump(copies[&shape.header], &entry.args);
    for &block in copies.values().chain([&fallback]) {
        func[block].cold = true;
    }
    let mut code = Guarded { builder: Builder::at(func, shape.preheader), fallback };
    for [one, other] in rivals {
        let mut differ = code.constant(Constant::bool(false));
        for (&x, &y) in one.iter().zip(other) {
            let part_differs = code.compare(Cond::Ne, x, y);
            differ = code.binary(BinaryOp::Or, differ, part_differs);
        }
        code.require(differ);
    }
    code.jump(entry.target, &entry.args);
    shape.preheader = code.block;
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

/// Whether `load` gives a number, from a place that keeps all of what is stored there.
fn keeps_number(func: &Function, load: Value) -> bool {
    matches!(func[load].ty, Ty::INT | Ty::FLOAT) && !func[func[load].args[0]].ty.truncates()
}

/// A field may hold a pointer too, such as a vector's buffer, which changes only when it grows.
fn fits_register(func: &Function, load: Value) -> bool {
    match func[load].op {
        Op::LoadField(_) => func[load].ty != Ty::Tagged,
        _ => keeps_number(func, load),
    }
}

fn plan(func: &Function, nest: &Nest, shape: Shape, memory: Memory) -> Plan {
    let insts = || nest.blocks(shape).iter().flat_map(|&block| func[block].insts.iter().copied());
    let is_fixed = |place: &Place| place.address.iter().all(|&value| nest.is_invariant(shape, value));
    let mut plan = Plan::default();
    if nest.often_calls(func, shape) {
        return plan;
    }
    let loads = insts().filter_map(|load| match access(func, load)? {
        (place, None) if is_fixed(&place) && fits_register(func, load) => Some((load, place)),
        _ => None,
    });
    for (load, place) in loads.take(4 * MAX_PLACES) {
        let region = memory.of(func, load).reads;
        let stores = insts().filter(|&inst| memory.of(func, inst).writes & region != 0);
        let is_alike = |other: &Place| other.load == place.load && is_fixed(other);
        let stored: Option<Vec<Place>> =
            stores.map(|store| Some(access(func, store)?.0).filter(is_alike)).collect();
        let Some(stored) = stored.filter(|stored| stored.contains(&place)) else { continue };
        if plan.places.contains(&place) || plan.places.len() == MAX_PLACES || stored.len() > 2 * MAX_PLACES {
            continue;
        }
        for other in stored.into_iter().filter(|other| *other != place && !plan.places.contains(other)) {
            plan.rivals.push([place.address.clone(), other.address]);
        }
        plan.places.push(place);
    }
    plan
}

/// A variable that holds what is in `place` when the loop starts.
fn read_before_loop(func: &mut Function, shape: &mut Shape, place: &Place) -> Variable {
    let mut certain = func[shape.header].insts.iter().take_while(|&&inst| !func[inst].op.has_effect());
    let is_read_first = certain.any(|&inst| access(func, inst).is_some_and(|(other, _)| other == *place));
    let variable = func.variables.push(place.ty);
    let entry = shape.entry_edge(func).clone();
    let mut builder = Builder::at(func, shape.preheader);
    // The loop may not reach its load of an element, so the index may be out of range.
    let out_of_range = (place.load == Op::LoadElement && !is_read_first).then(|| {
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
    variable
}

fn carry(func: &mut Function, nest: &Nest, shape: &mut Shape, place: &Place, aliases: &mut Aliases) {
    let variable = read_before_loop(func, shape, place);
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

/// A load, in the header, of the element that a store there wrote one iteration earlier.
struct Recurrence {
    load: Value,
    store: Value,
    index: Index,
    /// The counter's value in the first iteration.
    start: Value,
}

/// An index that is the sum of the counter, a constant and perhaps an invariant, as for a column of a matrix.
#[derive(Clone, Copy, PartialEq)]
struct Index {
    base: Option<Value>,
    offset: i64,
}

impl Index {
    fn of(
        func: &Function,
        index: Value,
        counter: Value,
        is_invariant: impl Fn(Value) -> bool,
    ) -> Option<Index> {
        let split = |value| with_constant(func, value, BinaryOp::Add).unwrap_or((value, 0));
        let (sum, outer) = split(index);
        let (base, moving) = match (func[sum].op, &func[sum].args[..]) {
            (Op::Binary(BinaryOp::Add), &[base, moving]) if is_invariant(base) => (Some(base), moving),
            (Op::Binary(BinaryOp::Add), &[moving, base]) if is_invariant(base) => (Some(base), moving),
            _ => (None, sum),
        };
        let (moving, inner) = split(moving);
        (moving == counter).then_some(Index { base, offset: outer.wrapping_add(inner) })
    }
}

fn find_recurrences(func: &Function, nest: &Nest, shape: Shape, memory: Memory) -> Vec<Recurrence> {
    let Some(counter) = Counter::of(func, nest, shape).filter(|_| shape.header == shape.latch) else {
        return Vec::new();
    };
    let index_of = |access: Value| {
        Index::of(func, func[access].args[1], counter.param, |value| nest.is_invariant(shape, value))
    };
    let insts = || func[shape.header].insts.iter().copied();
    let stores = insts().filter(|&inst| matches!(func[inst].op, Op::StoreElement { .. })).take(MAX_PLACES);
    let recurrence = |store: Value| {
        let (array, stored) = (func[store].args[0], index_of(store)?);
        let wanted = Index { offset: stored.offset.checked_sub(counter.step)?, ..stored };
        let is_recurrent = |&inst: &Value| {
            func[inst].op == Op::LoadElement && func[inst].args[0] == array && index_of(inst) == Some(wanted)
        };
        let load = insts().find(is_recurrent).filter(|&load| keeps_number(func, load))?;
        let region = memory.of(func, load).reads;
        // Another store may only be to a neighbour, and to the loaded element only after the load.
        let is_harmless = |(other, is_early): (Value, bool)| {
            let is_neighbour =
                matches!(func[other].op, Op::StoreElement { .. }) && func[other].args[0] == array;
            let spares = |to: Index| to.base == stored.base && to != stored && !(is_early && to == wanted);
            other == store
                || memory.of(func, other).writes & region == 0
                || (is_neighbour && index_of(other).is_some_and(spares))
        };
        let before_load = insts().take_while(|&inst| inst != load).count();
        let is_alone = insts().enumerate().map(|(place, inst)| (inst, place < before_load)).all(is_harmless);
        (is_alone && nest.is_invariant(shape, array)).then_some(Recurrence {
            load,
            store,
            index: wanted,
            start: counter.start,
        })
    };
    stores.filter_map(recurrence).collect()
}

fn carry_recurrence(func: &mut Function, shape: &mut Shape, recurrence: Recurrence, aliases: &mut Aliases) {
    let Recurrence { load, store, index: Index { base, offset }, start } = recurrence;
    let mut builder = Builder::at(func, shape.preheader);
    let moving = builder.binary_with(BinaryOp::Add, start, offset);
    let index = base.map_or(moving, |base| builder.binary(BinaryOp::Add, base, moving));
    let place =
        Place { load: Op::LoadElement, address: [func[load].args[0], index][..].into(), ty: func[load].ty };
    let variable = read_before_loop(func, shape, &place);
    let previous = func.make(Op::GetVar(variable), &[], place.ty, None);
    func[shape.header].insts.insert(0, previous);
    aliases.replace(load, previous);
    let stored = func[store].args[2];
    Builder::at(func, shape.header).set(variable, stored);
}
