//! If-conversion: replaces branches that look hard to predict by selects.
//!
//! The instructions of a [`Region`] are copied in front of its first branch, where they always run.
//! Each of its edges gets a *predicate*, a Bool that holds when the edge would have been taken, and
//! selects on those choose what the edges pass. A store becomes a store of either the new value or
//! the old one, after everything else.
//!
//! An element may be read early only if its index is in range, so each gets a *guard*. If one fails,
//! the region runs as it was. Guards are easy to predict, and later passes remove many.

mod predict;
mod region;

use cranelift_entity::EntitySet;
use pjuliac_ir::{
    Args, BinaryOp, Block, Builder, Cfg, Edge, Function, Op, Terminator, Ty, UnaryOp, Value, ssa,
};
use rustc_hash::FxHashMap;

use crate::analysis::is_checked_access;
use crate::edit::{Copier, Guarded, demote_escaping_values, tidy};
use predict::Predictor;
use region::{Region, Stores};

/// Flattening an inner choice can make the one around it small enough.
const MAX_ROUNDS: usize = 2;
/// How far back from a region to look for an access that shows an index to be in range.
const LOOK_BACK: usize = 24;

pub fn run(func: &mut Function) {
    for _ in 0..MAX_ROUNDS {
        let cfg = Cfg::new(func);
        let predictor = Predictor::new(func);
        let (mut regions, mut taken) = (Vec::new(), EntitySet::new());
        for &head in cfg.order() {
            if let Some(region) = region::find(func, &cfg, &predictor, head).filter(|_| !taken.contains(head))
            {
                taken.extend(region.blocks.iter().copied());
                regions.push(region);
            }
        }
        if regions.is_empty() {
            return;
        }
        demote_escaping_values(func, cfg.order(), regions.iter().map(|region| &region.blocks[..]));
        regions.iter().for_each(|region| flatten(func, region));
        ssa::promote_variables(func);
        tidy(func);
    }
}

/// An edge of the region, with its predicate.
struct Path {
    taken: Value,
    edge: Edge,
}

/// A store that waits for the end of the region: whether it was to run, and its copy.
struct Delayed {
    runs: Value,
    store: Value,
}

struct Flattener<'a> {
    /// Falls back on the region as it was.
    code: Guarded<'a>,
    copier: Copier,
    /// The copies so far, since the arms of a branch often compute the same.
    copies: FxHashMap<(Op, Ty, Args), Value>,
    /// The pairs of array and index that are known to be in range.
    safe: Vec<[Value; 2]>,
    stores: Vec<Delayed>,
}

fn flatten(func: &mut Function, region: &Region) {
    let recent = func[region.head].insts.iter().rev().take(LOOK_BACK);
    let accesses = recent.filter(|&&inst| matches!(func[inst].op, Op::LoadElement | Op::StoreElement { .. }));
    let safe = accesses.map(|&inst| [func[inst].args[0], func[inst].args[1]]).collect();
    let original = func.add_block();
    (func[original].terminator, func[original].site) =
        (func[region.head].terminator.clone(), func[region.head].site);
    let code = Guarded { builder: Builder::at(func, region.head), fallback: original };
    let mut flattener =
        Flattener { code, copier: Copier::default(), copies: FxHashMap::default(), safe, stores: Vec::new() };
    let mut paths = flattener.paths_from(original, None);
    for &block in &region.blocks {
        let entering: Vec<Path> = paths.extract_if(.., |path| path.edge.target == block).collect();
        let runs = flattener.block(block, &entering);
        paths.extend(flattener.paths_from(block, Some(runs)));
    }
    flattener.finish_stores(&region.stores);
    let builder = &mut flattener.code.builder;
    let (first, second): (Vec<Path>, Vec<Path>) =
        paths.into_iter().partition(|path| path.edge.target == region.exits[0]);
    let then = merge(builder, &first);
    if second.is_empty() {
        builder.terminate(Terminator::Jump(then));
    } else {
        let (otherwise, is_first) = (merge(builder, &second), first.len() < second.len());
        let condition = any(builder, if is_first { first.iter() } else { second.iter() });
        builder.terminate(Terminator::Branch(
            condition,
            if is_first { [then, otherwise] } else { [otherwise, then] },
        ));
    }
    region.blocks.iter().chain([&original]).for_each(|&block| func[block].cold = true);
}

impl Flattener<'_> {
    fn paths_from(&mut self, block: Block, runs: Option<Value>) -> Vec<Path> {
        let mut terminator = self.code.builder.func[block].terminator.clone();
        terminator.map_uses(|value| self.copier.value(value));
        let builder = &mut self.code.builder;
        let path = |(index, edge): (usize, &Edge)| {
            let condition = terminator.operands().first().copied();
            let chosen = condition
                .map(|holds| if index == 0 { holds } else { builder.unary(UnaryOp::Not, holds, Ty::BOOL) });
            let taken = runs.into_iter().chain(chosen).reduce(|a, b| builder.binary(BinaryOp::And, a, b));
            Path { taken: taken.expect("a region starts with a branch"), edge: edge.clone() }
        };
        terminator.edges().iter().enumerate().map(path).collect()
    }

    /// Copies a block, and returns its predicate.
    fn block(&mut self, block: Block, entering: &[Path]) -> Value {
        let data = self.code.builder.func[block].clone();
        self.copier.values.extend(data.params.into_iter().zip(merge(&mut self.code.builder, entering).args));
        let runs = any(&mut self.code.builder, entering.iter());
        data.insts.into_iter().for_each(|inst| self.instruction(inst, runs));
        runs
    }

    fn instruction(&mut self, inst: Value, runs: Value) {
        let mut data = self.code.func[inst].clone();
        data.args.iter_mut().for_each(|arg| *arg = self.copier.value(*arg));
        let is_access = matches!(data.op, Op::LoadElement | Op::StoreElement { .. });
        if is_access
            && !is_checked_access(self.code.func, inst)
            && !self.safe.contains(&[data.args[0], data.args[1]])
        {
            self.code.require_element(data.args[0], data.args[1]);
            self.safe.push([data.args[0], data.args[1]]);
        }
        if let Op::StoreElement { .. } = data.op {
            return self.stores.push(Delayed { runs, store: self.code.func.values.push(data) });
        }
        let copy = *self.copies.entry((data.op, data.ty, data.args)).or_insert_with(|| {
            if is_access {
                self.copier.copy(self.code.builder.func, inst, self.code.builder.block)
            } else {
                self.code.speculate(inst, &mut self.copier)
            }
        });
        self.copier.values.insert(inst, copy);
    }

    fn finish_stores(&mut self, kind: &Stores) {
        let builder = &mut self.code.builder;
        if let (Stores::OnEveryPath, [others @ .., last]) = (kind, &self.stores[..]) {
            for other in others {
                let values = [other, last].map(|delayed| builder.func[delayed.store].args[2]);
                let chosen = select(builder, other.runs, values[0], values[1]);
                // This is all that is left of the other store's line.
                builder.func[chosen].site = builder.func[other.store].site;
                builder.func[last.store].args[2] = chosen;
            }
            return builder.func[builder.block].insts.push(last.store);
        }
        // They run together or not at all, so every old value can be read before any is replaced.
        for &Delayed { runs, store } in &self.stores {
            let args = builder.func[store].args.clone();
            let old = builder.emit(Op::LoadElement, &args[..2], builder.func[args[2]].ty);
            builder.func[store].args[2] = select(builder, runs, args[2], old);
        }
        builder.func[builder.block].insts.extend(self.stores.iter().map(|delayed| delayed.store));
    }
}

fn any<'a>(builder: &mut Builder, paths: impl Iterator<Item = &'a Path>) -> Value {
    paths
        .map(|path| path.taken)
        .reduce(|a, b| builder.binary(BinaryOp::Or, a, b))
        .expect("a block has an entrance")
}

/// One edge that passes what whichever of `paths` is taken would.
fn merge(builder: &mut Builder, paths: &[Path]) -> Edge {
    let args = (0..paths[0].edge.args.len()).map(|place| choose(builder, paths, place)).collect();
    Edge { target: paths[0].edge.target, args }
}

fn choose(builder: &mut Builder, paths: &[Path], place: usize) -> Value {
    let passing = |value: Value| paths.iter().filter(move |path| path.edge.args[place] == value);
    let mut values: Vec<Value> = Vec::new();
    for path in paths.iter().rev() {
        if !values.contains(&path.edge.args[place]) {
            values.push(path.edge.args[place]);
        }
    }
    // The commonest value is the default, which needs no predicate.
    values.sort_by_key(|&value| std::cmp::Reverse(passing(value).count()));
    values[1..].iter().fold(values[0], |otherwise, &value| {
        let taken = any(builder, passing(value));
        select(builder, taken, value, otherwise)
    })
}

/// Where one side only adds to the other, selects what to add: the sum then never waits for a select.
fn select(builder: &mut Builder, condition: Value, x: Value, y: Value) -> Value {
    let addend = |sum: Value, base: Value| match (builder.func[sum].op, &builder.func[sum].args[..]) {
        (Op::Binary(BinaryOp::Add), &[a, b])
            if builder.func[base].op == Op::Param && (a == base || b == base) =>
        {
            Some(if a == base { b } else { a })
        }
        _ => None,
    };
    let (base, sides) = match (addend(x, y), addend(y, x)) {
        (Some(extra), _) => (y, [extra, builder.int(0)]),
        (_, Some(extra)) => (x, [builder.int(0), extra]),
        _ => return builder.select(condition, x, y),
    };
    let extra = builder.select(condition, sides[0], sides[1]);
    let sum = builder.binary(BinaryOp::Add, base, extra);
    builder.func[sum].site = builder.func[if base == y { x } else { y }].site;
    sum
}
