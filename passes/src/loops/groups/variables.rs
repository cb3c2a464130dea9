//! Puts groups of like variables of a loop into vectors: those that are updated in the same way from
//! neighbouring elements, such as partial sums or the channels of a pixel.
//!
//! ```text
//! r += p[i]; g += p[i + 1]; b += p[i + 2]; a += p[i + 3]        =>        rgba += p[i:i + 3]
//! ```
//!
//! Each lane does what its variable did, so floats stay strict. The loop is one block that stores nothing.
//! A copy of it gets the vectors, and the loop as it was remains for processors without them.

use pjuliac_ir::{Args, Builder, Edge, Function, Op, Terminator, Ty, Value, ssa};
use rustc_hash::FxHashMap;

use crate::analysis::Memory;
use crate::edit::{Copier, Guarded};
use crate::fold::as_sum;
use crate::loops::vectors::{Packing, Vectors, fits_a_lane, needs_branch};
use crate::loops::{Nest, Shape};

const LANES: usize = 4;
const MAX_INSTRUCTIONS: usize = 200;
/// How many operations deep an update may be.
const MAX_DEPTH: usize = 8;

/// One value for each lane.
type Group = [Value; LANES];

pub fn run(func: &mut Function, nest: &Nest, memory: Memory, target: &Vectors) {
    if !target.is_wide() {
        return;
    }
    let is_simple = |shape: &Shape| {
        let body = &func[shape.header];
        shape.header == shape.latch
            && matches!(body.terminator, Terminator::Branch(..))
            && body.params.len() > LANES
            && body.insts.len() <= MAX_INSTRUCTIONS
            && body.insts.iter().all(|&inst| !matches!(func[inst].op, Op::Runtime(_) | Op::Call(_)))
            && memory.of_blocks(func, &[shape.header]).is_repeatable()
    };
    let mut shapes: Vec<Shape> = nest.innermost_shapes(func).filter(is_simple).collect();
    shapes.retain(|&shape| !find_groups(func, nest, shape, target).is_empty());
    if shapes.is_empty() {
        return;
    }
    nest.prepare_to_copy(func, &shapes);
    for shape in shapes {
        let groups = find_groups(func, nest, shape, target);
        apply(func, shape, &groups, target);
    }
    ssa::promote_variables(func);
}

/// The groups of the loop, each after its operands.
fn find_groups(func: &Function, nest: &Nest, shape: Shape, target: &Vectors) -> Vec<Group> {
    let (params, nexts) = (&func[shape.header].params, &shape.back_edge(func).args);
    let mut places: Vec<usize> =
        (0..params.len()).filter(|&place| func[params[place]].ty == Ty::FLOAT).collect();
    let first_read = |place: usize| first_element(func, nexts[place], MAX_DEPTH);
    places.sort_by_key(|&place| (func[nexts[place]].args.len(), first_read(place)));

    let mut finder = Finder { func, nest, shape, target, groups: Vec::new() };
    let mut rest = &places[..];
    while let Some((chosen, others)) = rest.split_first_chunk::<LANES>() {
        let known = finder.groups.len();
        finder.groups.push(chosen.map(|place| params[place]));
        if finder.add(chosen.map(|place| nexts[place]), MAX_DEPTH).is_some() {
            rest = others;
        } else {
            finder.groups.truncate(known);
            rest = &rest[1..];
        }
    }
    // What the rest of the loop uses would have to be taken out of its vector each time.
    let (shared, own): (Vec<Group>, Vec<Group>) = finder.groups.iter().partition(|group| is_shared(group));
    let is_grouped = |value: &Value| own.as_flattened().contains(value) && !nest.is_invariant(shape, *value);
    let scalars =
        func[shape.header].insts.iter().filter(|inst| !is_grouped(inst) && !is_assignment(func, **inst));
    let passed_on = params.iter().zip(nexts).filter(|(param, _)| !is_grouped(param)).map(|(_, next)| next);
    let mut used = scalars
        .flat_map(|&inst| &func[inst].args)
        .chain(passed_on)
        .chain(shared.as_flattened())
        .chain(func[shape.header].terminator.operands());
    if used.any(is_grouped) { Vec::new() } else { finder.groups }
}

/// Whether all the lanes have one value, which stays a scalar.
fn is_shared(group: &Group) -> bool {
    group.iter().all(|&value| value == group[0])
}

fn is_assignment(func: &Function, inst: Value) -> bool {
    matches!(func[inst].op, Op::SetVar(_))
}

/// The array and the index of the first element that `value` depends on.
fn first_element(func: &Function, value: Value, depth: usize) -> Option<(Value, (Option<Value>, i64))> {
    match &func[value].args[..] {
        &[array, index] if func[value].op == Op::LoadElement => Some((array, as_sum(func, index))),
        args => args.iter().find_map(|&arg| first_element(func, arg, depth.checked_sub(1)?)),
    }
}

struct Finder<'a> {
    func: &'a Function,
    nest: &'a Nest,
    shape: Shape,
    target: &'a Vectors,
    groups: Vec<Group>,
}

fn operand_group(func: &Function, group: Group, place: usize) -> Group {
    group.map(|inst| func[inst].args[place])
}

impl Finder<'_> {
    /// `None` if the values cannot be computed as one vector.
    fn add(&mut self, group: Group, depth: usize) -> Option<()> {
        let (func, first) = (self.func, group[0]);
        let is_alike = |&value: &Value| (func[value].op, func[value].ty) == (func[first].op, func[first].ty);
        if self.groups.contains(&group) {
            return Some(());
        }
        if is_shared(&group) || group.iter().all(|&value| self.nest.is_invariant(self.shape, value)) {
            fits_a_lane(func[first].ty).then_some(())?;
        } else if !group.iter().all(|value| is_alike(value) && !self.nest.is_invariant(self.shape, *value)) {
            return None;
        } else if func[first].op == Op::LoadElement {
            let (array, (base, offset)) = first_element(func, first, 0)?;
            let is_next = |(lane, load)| {
                first_element(func, load, 0) == Some((array, (base, offset.wrapping_add(lane))))
            };
            ((0..).zip(group).all(is_next) && self.target.can_access(func[array].ty)).then_some(())?;
        } else if matches!(func[first].op, Op::Unary(_) | Op::Binary(_) | Op::Select)
            || func[first].op.comparison().is_some()
        {
            // The vector form of an operation may depend on a constant operand.
            let constants =
                |inst: Value| func[inst].args.iter().map(|&arg| func.word(arg)).collect::<Vec<_>>();
            let types = |inst: Value| func[inst].args.iter().map(|&arg| func[arg].ty).collect::<Vec<_>>();
            let is_same = |&inst: &Value| (constants(inst), types(inst)) == (constants(first), types(first));
            (self.target.can_widen(func, first)
                && !needs_branch(func[first].op)
                && group.iter().all(is_same))
            .then_some(())?;
            for place in 0..func[first].args.len() {
                self.add(operand_group(func, group, place), depth.checked_sub(1)?)?;
            }
        } else {
            return None;
        }
        self.groups.push(group);
        Some(())
    }
}

/// A vector of scalars that are at hand.
fn join(builder: &mut Builder, packing: &Packing, scalars: Group) -> Value {
    let word = builder.func.word(scalars[0]);
    if word.is_some() && scalars.iter().all(|&other| builder.func.word(other) == word) {
        return packing.splat(builder, scalars[0]);
    }
    let lanes = scalars.map(|scalar| packing.as_lane(builder, scalar));
    builder.emit(Op::FromLanes, &lanes, packing.ty(builder.func[scalars[0]].ty))
}

fn apply(func: &mut Function, shape: Shape, groups: &[Group], target: &Vectors) {
    let packing = Packing::whole(target);
    let (entry, back) = (shape.entry_edge(func).clone(), shape.back_edge(func).clone());
    let old = func[shape.header].clone();
    let place_of = |param: Value| old.params.iter().position(|&other| other == param);
    let mut copier = Copier::of(func, &[shape.header]);
    let header = copier.blocks[&shape.header];
    let assignments: Vec<Value> =
        old.insts.iter().copied().filter(|&inst| is_assignment(func, inst)).collect();
    func[header].insts.retain(|&inst| assignments.iter().all(|&assignment| copier.value(assignment) != inst));

    let fallback = func.add_block();
    Builder::at(func, fallback).jump(entry.target, &entry.args);
    let mut code = Guarded { builder: Builder::at(func, shape.preheader), fallback };
    target.require(&mut code, &packing);
    let preheader = code.block;
    let mut starts = entry.args.clone();
    let mut nexts = Vec::new();
    let mut vectors: FxHashMap<Group, Value> = FxHashMap::default();
    for &group in groups {
        let first = code.func[group[0]].clone();
        code.block = if old.insts.contains(&group[0]) { header } else { preheader };
        let vector = if is_shared(&group) {
            code.block = if old.params.contains(&group[0]) { header } else { code.block };
            packing.splat(&mut code, copier.value(group[0]))
        } else if let Some(places) = group.iter().map(|&param| place_of(param)).collect::<Option<Vec<_>>>() {
            starts.push(join(&mut code, &packing, std::array::from_fn(|lane| entry.args[places[lane]])));
            nexts.push(std::array::from_fn(|lane| back.args[places[lane]]));
            code.func.add_param(header, packing.ty(first.ty))
        } else if code.block == preheader {
            join(&mut code, &packing, group)
        } else if first.op == Op::LoadElement {
            packing.widen(&mut code, group[0], &[copier.value(first.args[0]), copier.value(first.args[1])])
        } else {
            let args: Args =
                (0..first.args.len()).map(|place| vectors[&operand_group(code.func, group, place)]).collect();
            packing.widen(&mut code, group[0], &args)
        };
        vectors.insert(group, vector);
    }
    code.block = preheader;
    code.jump(header, &starts);

    // The scalars of the copy are dead once what leaves the loop comes out of the vectors instead.
    let exit = code.func.add_block();
    code.block = exit;
    let is_own = |group: &&Group| {
        !is_shared(group) && (old.insts.contains(&group[0]) || old.params.contains(&group[0]))
    };
    for group in groups.iter().filter(is_own) {
        for (lane, &scalar) in (0..).zip(group) {
            copier.values.insert(scalar, packing.extract(&mut code, scalar, vectors[group], lane));
        }
    }
    for assignment in assignments {
        copier.copy(code.builder.func, assignment, exit);
    }
    let way_out = &old.terminator.edges()[1 - shape.back];
    code.jump(way_out.target, &way_out.args.iter().map(|&arg| copier.value(arg)).collect::<Args>());
    let edges = func[header].terminator.edges_mut();
    edges[1 - shape.back] = Edge::from(exit);
    edges[shape.back].args.extend(nexts.iter().map(|group: &Group| vectors[group]));
}
