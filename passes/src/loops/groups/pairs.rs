//! Computes two floats that a loop stores side by side, such as the x and y of a point, as one vector.
//!
//! ```text
//! p.x += dt * p.u; p.y += dt * p.v; p.z += dt * p.w        =>        p.xy += dt * p.uv; p.z += dt * p.w
//! ```
//!
//! From the two stores, a *tree* grows back through like operations to loads that are side by side too.
//! Two lanes need only SSE2, so the loop is changed in place. The IR has no vector of fields, but the back end
//! joins the loads that go straight into a vector, and the stores that come straight out of one.

use pjuliac_ir::{Aliases, BinaryOp, Block, Builder, Function, Lane, Op, Ty, UnaryOp, Value};
use rustc_hash::FxHashMap;

use crate::analysis::Memory;
use crate::fold::as_sum;
use crate::loops::Nest;
use crate::loops::vectors::{Cost, uses_vectors};

const VECTOR: Ty = Ty::Vector(Lane::Float, 2, 64);
const MAX_INSTRUCTIONS: usize = 400;
const MAX_DEPTH: usize = 12;
/// How far apart the two stores may be.
const MAX_DISTANCE: usize = 40;
/// The [`Cost`] of moving a float into a lane or out of one.
const SHUFFLE: i32 = 4;
/// A vector waits for any recent store of one of its halves, so it must save more than a little.
const LEAST_GAIN: i32 = 12;

/// A value for each lane.
type Pair = [Value; 2];

pub fn run(func: &mut Function, nest: &Nest, memory: Memory) {
    for &block in nest.cfg.order().iter().filter(|&&block| nest.loops.innermost(block).is_some()) {
        if func[block].cold || func[block].insts.len() > MAX_INSTRUCTIONS {
            continue;
        }
        let stores_float =
            |&inst: &Value| is_store(func[inst].op) && func[stored(func, inst)].ty == Ty::FLOAT;
        let mut stores: Vec<Value> = func[block].insts.iter().copied().filter(stores_float).collect();
        if stores.len() < 2 || uses_vectors(func, block) {
            continue;
        }
        stores.sort_by_key(|&store| {
            Place::of(func, store).map(|place| (place.object, place.base, place.number))
        });
        let mut rest = &stores[..];
        while let Some((&seed, others)) = rest.split_first_chunk() {
            let tree = Tree::grow(func, nest, memory, block, seed);
            rest = if tree.is_some() { others } else { &rest[1..] };
            if let Some(tree) = tree {
                tree.apply(func, nest, block);
            }
        }
    }
}

fn is_store(op: Op) -> bool {
    matches!(op, Op::StoreField { .. } | Op::StoreElement { .. })
}

fn stored(func: &Function, store: Value) -> Value {
    *func[store].args.last().expect("a store has a value")
}

/// A field by its number, or an element by what is added to `base` for its index.
#[derive(Clone, Copy, PartialEq)]
struct Place {
    object: Value,
    base: Option<Value>,
    number: i64,
}

impl Place {
    fn of(func: &Function, access: Value) -> Option<Place> {
        let args = &func[access].args;
        let (base, number) = match func[access].op {
            Op::LoadField(field) | Op::StoreField { field, .. } => (None, field.index.into()),
            Op::LoadElement | Op::StoreElement { .. } => as_sum(func, args[1]),
            _ => return None,
        };
        Some(Place { object: args[0], base, number })
    }
}

fn are_side_by_side(func: &Function, pair: Pair) -> bool {
    let [Some(first), Some(second)] = pair.map(|access| Place::of(func, access)) else { return false };
    second == Place { number: first.number.wrapping_add(1), ..first }
}

/// How the vector of a pair is had.
#[derive(Clone, Copy, PartialEq)]
enum Node {
    /// By one operation, where the later of the two was.
    Operation,
    /// By one load, where the earlier of the two was.
    Load,
}

struct Tree {
    stores: Pair,
    /// Each after its operands.
    nodes: Vec<(Pair, Node)>,
    /// The operands that are put together from scalars.
    leaves: Vec<Pair>,
    positions: FxHashMap<Value, usize>,
}

struct Grower<'a> {
    func: &'a Function,
    memory: Memory<'a>,
    insts: &'a [Value],
    tree: Tree,
}

fn operands(func: &Function, pair: Pair) -> Vec<Pair> {
    func[pair[0]].args.iter().zip(&func[pair[1]].args).map(|(&first, &second)| [first, second]).collect()
}

/// The vector of which a pair is the two lanes, if an earlier tree has made one.
fn whole(func: &Function, pair: Pair) -> Option<Value> {
    let [first, second] = pair.map(|value| &func[value]);
    let are_lanes =
        [first.op, second.op] == [Op::ExtractLane(0), Op::ExtractLane(1)] && first.args == second.args;
    are_lanes.then(|| first.args[0]).filter(|&vector| func[vector].ty == VECTOR)
}

impl Grower<'_> {
    fn between(&self, pair: Pair) -> &[Value] {
        let [first, second] = pair.map(|inst| self.tree.positions[&inst]);
        &self.insts[first.min(second) + 1..first.max(second)]
    }

    /// Whether `access` can move past `other`, and nothing can tell.
    fn can_pass(&self, access: Value, other: Value) -> bool {
        let func = self.func;
        let (own, others) = (self.memory.of(func, access), self.memory.of(func, other));
        match (Place::of(func, access), Place::of(func, other)) {
            (Some(place), Some(rival)) if place.base == rival.base && place.number != rival.number => true,
            (_, None) if func[other].op.has_effect() || func[other].op.may_collect() => false,
            _ => own.writes & (others.reads | others.writes) == 0 && own.reads & others.writes == 0,
        }
    }

    fn node_for(&self, pair: Pair) -> Option<Node> {
        use {BinaryOp::*, UnaryOp::*};
        let func = self.func;
        let is_free = |value: &Value| {
            self.tree.positions.contains_key(value)
                && self.tree.nodes.iter().all(|(other, _)| !other.contains(value))
        };
        (pair[0] != pair[1] && pair.iter().all(is_free)).then_some(())?;
        match func[pair[0]].op {
            op @ (Op::Binary(FloatAdd | FloatSub | FloatMul | FloatDiv)
            | Op::Unary(FloatNeg | FloatAbs | Sqrt)) => (func[pair[1]].op == op).then_some(Node::Operation),
            Op::LoadField(_) | Op::LoadElement
                if are_side_by_side(func, pair) && self.tree.is_in_order(pair) =>
            {
                self.between(pair).iter().all(|&other| self.can_pass(pair[1], other)).then_some(Node::Load)
            }
            _ => None,
        }
    }

    fn add(&mut self, pair: Pair, depth: usize) {
        if self.tree.leaves.contains(&pair) || self.tree.nodes.iter().any(|&(other, _)| other == pair) {
            return;
        }
        let Some(node) = self.node_for(pair).filter(|_| depth < MAX_DEPTH) else {
            return self.tree.leaves.push(pair);
        };
        if node == Node::Operation {
            for operand in operands(self.func, pair) {
                self.add(operand, depth + 1);
            }
        }
        self.tree.nodes.push((pair, node));
    }

    /// What the tree saves. `None` if a scalar would be needed before its vector is there.
    fn gain(&self, nest: &Nest, block: Block) -> Option<i32> {
        let (func, tree) = (self.func, &self.tree);
        let scalars: Vec<Value> = tree.nodes.iter().flat_map(|&(pair, _)| pair).collect();
        let is_once = |scalar: &Value| scalars.iter().filter(|&other| other == scalar).count() == 1;
        if !scalars.iter().all(is_once)
            || tree.leaves.as_flattened().iter().any(|leaf| scalars.contains(leaf))
        {
            return None;
        }
        let mut gain = SHUFFLE;
        for &(pair, node) in &tree.nodes {
            gain += Cost::of(func[pair[0]].op).scalar as i32;
            for scalar in pair {
                let is_outsider = |inst: &&Value| {
                    func[**inst].args.contains(&scalar)
                        && !scalars.contains(inst)
                        && !tree.stores.contains(inst)
                };
                if let Some(user) = self.insts.iter().find(is_outsider) {
                    (tree.positions[user] > tree.position(pair, node)).then_some(())?;
                    gain -= SHUFFLE;
                }
            }
        }
        let is_costly = |&&pair: &&Pair| whole(func, pair).is_none() && !is_steady(func, nest, block, pair);
        Some(gain - SHUFFLE * tree.leaves.iter().filter(is_costly).count() as i32)
    }
}

/// Whether a pair can be put together before the loop.
fn is_steady(func: &Function, nest: &Nest, block: Block, pair: Pair) -> bool {
    let around = nest.loops.innermost(block).expect("the block is in a loop");
    let is_outside = |value: Value| nest.homes[value].is_some_and(|home| !nest.loops.contains(around, home));
    pair.into_iter().all(|value| is_outside(value) && !matches!(func[value].op, Op::ExtractLane(_)))
}

impl Tree {
    /// The tree of two stores, if it is safe and pays.
    fn grow(func: &Function, nest: &Nest, memory: Memory, block: Block, stores: Pair) -> Option<Tree> {
        are_side_by_side(func, stores).then_some(())?;
        let insts = &func[block].insts[..];
        let positions = insts.iter().copied().zip(0..).collect();
        let tree = Tree { stores, nodes: Vec::new(), leaves: Vec::new(), positions };
        let mut grower = Grower { func, memory, insts, tree };
        let earlier = stores[usize::from(!grower.tree.is_in_order(stores))];
        let passed = grower.between(stores);
        (passed.len() < MAX_DISTANCE && passed.iter().all(|&other| grower.can_pass(earlier, other)))
            .then_some(())?;
        grower.add(stores.map(|store| stored(func, store)), 0);
        (!grower.tree.nodes.is_empty() && grower.gain(nest, block)? >= LEAST_GAIN).then_some(grower.tree)
    }

    fn is_in_order(&self, pair: Pair) -> bool {
        self.positions[&pair[0]] < self.positions[&pair[1]]
    }

    fn position(&self, pair: Pair, node: Node) -> usize {
        let [first, second] = pair.map(|inst| self.positions[&inst]);
        if node == Node::Load { first } else { first.max(second) }
    }

    fn apply(self, func: &mut Function, nest: &Nest, block: Block) {
        let around = nest.loops.innermost(block);
        let preheader =
            nest.shapes().into_iter().find(|shape| Some(shape.id) == around).map(|shape| shape.preheader);
        let mut vectors = FxHashMap::default();
        for &pair in &self.leaves {
            if let Some(vector) = whole(func, pair) {
                vectors.insert(pair, vector);
            } else if let Some(preheader) = preheader.filter(|_| is_steady(func, nest, block, pair)) {
                vectors.insert(pair, join(&mut Builder::at(func, preheader), pair));
            }
        }
        let insts = std::mem::take(&mut func[block].insts);
        let mut builder = Builder::at(func, block);
        let mut aliases = Aliases::default();
        for (position, inst) in insts.into_iter().enumerate() {
            builder.site = builder.func[inst].site;
            if let Some(&(pair, node)) =
                self.nodes.iter().find(|&&(pair, node)| self.position(pair, node) == position)
            {
                let vector = match node {
                    Node::Load => load(&mut builder, pair),
                    Node::Operation => {
                        let mut args = Vec::new();
                        for operand in operands(builder.func, pair) {
                            args.push(*vectors.entry(operand).or_insert_with(|| join(&mut builder, operand)));
                        }
                        builder.emit(builder.func[inst].op, &args, VECTOR)
                    }
                };
                vectors.insert(pair, vector);
                for (lane, scalar) in (0..).zip(pair) {
                    aliases.replace(scalar, builder.emit(Op::ExtractLane(lane), &[vector], Ty::FLOAT));
                }
            } else if position == self.position(self.stores, Node::Operation) {
                let values = self.stores.map(|store| stored(builder.func, store));
                store(&mut builder, self.stores, vectors[&values]);
            } else if !self.stores.contains(&inst) {
                builder.func[block].insts.push(inst);
            }
        }
        aliases.apply(func, nest.cfg.order());
    }
}

fn join(builder: &mut Builder, pair: Pair) -> Value {
    if pair[0] == pair[1] {
        builder.emit(Op::Splat, &pair[..1], VECTOR)
    } else {
        builder.emit(Op::FromLanes, &pair, VECTOR)
    }
}

fn load(builder: &mut Builder, pair: Pair) -> Value {
    let [first, second] = pair.map(|load| builder.func[load].clone());
    if second.op == Op::LoadElement {
        return builder.emit(Op::LoadElement, &first.args, VECTOR);
    }
    let fields = [first, second].map(|load| builder.emit(load.op, &load.args, Ty::FLOAT));
    join(builder, fields)
}

fn store(builder: &mut Builder, pair: Pair, vector: Value) {
    let [first, second] = pair.map(|store| builder.func[store].clone());
    if let Op::StoreElement { .. } = first.op {
        builder.emit(first.op, &[first.args[0], first.args[1], vector], Ty::Void);
        return;
    }
    let lanes = [0, 1].map(|lane| builder.emit(Op::ExtractLane(lane), &[vector], Ty::FLOAT));
    for (store, lane) in [first, second].into_iter().zip(lanes) {
        builder.emit(store.op, &[store.args[0], lane], Ty::Void);
    }
}
