//! If-conversion: replaces branches around a few cheap instructions by selects, where they look hard
//! to predict.
//!
//! A *region* runs from a branch to the first block that all its paths reach. Its instructions move
//! in front of the branch and always run; each of its edges gets a *predicate*, a Bool that holds
//! when the edge would have been taken; and selects on those choose what the edges pass. A store
//! becomes a store of a select, if every path makes it or the old element has just been read.
//!
//! That is a loss if the processor would have guessed right, so only conditions that depend on data
//! are converted: those on loop counters and types are left alone.

use cranelift_entity::SecondaryMap;
use pjuliac_ir::{Args, BinaryOp, Block, Builder, Cfg, Edge, Function, Op, Terminator, Ty, UnaryOp, Value};

use crate::analysis::{is_speculable, size};

/// How much may run needlessly, predicates and selects included.
const MAX_COST: usize = 10;
/// How far back from a condition to look for data, and from a store for the load of its element.
const LOOK_BACK: usize = 4;
const STORE_LOOK_BACK: usize = 16;

struct Region {
    /// In reverse postorder, without the block that starts it.
    blocks: Vec<Block>,
    join: Block,
    /// How many of its edges reach the join.
    exits: usize,
    /// One of its stores, which all have the same place and end a path; and the element's old value.
    store: Option<(Value, Option<Value>)>,
}

pub fn run(func: &mut Function) {
    let cfg = Cfg::new(func);
    let mut entrances = SecondaryMap::<Block, usize>::new();
    cfg.order().iter().for_each(|&block| entrances[block] = cfg.incoming(block).count());
    // Latest first, so that an inner choice is flat by the time the one around it is tried.
    for &block in cfg.order().iter().rev() {
        if let Some(region) = find_region(func, &cfg, &entrances, block) {
            flatten(func, block, &region);
            entrances[region.join] -= region.exits - 1;
        }
    }
}

fn find_region(
    func: &Function,
    cfg: &Cfg,
    entrances: &SecondaryMap<Block, usize>,
    head: Block,
) -> Option<Region> {
    let Terminator::Branch(..) = func[head].terminator else { return None };
    let (mut open, mut blocks, mut stores) = (Vec::<&Edge>::new(), Vec::new(), Vec::new());
    let (mut block, mut cost) = (head, 0);
    let join = loop {
        match func[block].terminator {
            Terminator::Jump(_) => {}
            Terminator::Branch(condition, _) if depends_on_data(func, condition, LOOK_BACK) => {
                cost += usize::from(block != head)
            }
            _ => return None,
        }
        open.extend(func[block].terminator.edges());
        block = open
            .iter()
            .map(|edge| edge.target)
            .min_by_key(|&target| cfg.rank(target).wrapping_sub(cfg.rank(head) + 1))?;
        let entering: Vec<&Edge> = open.extract_if(.., |edge| edge.target == block).collect();
        cost += selects_needed(func, &entering)?;
        if open.is_empty() {
            break (block, entering.len());
        }
        let (store, rest) = match func[block].insts.split_last() {
            Some((&last, rest)) if matches!(func[last].op, Op::StoreElement { .. }) => (Some(last), rest),
            _ => (None, &func[block].insts[..]),
        };
        cost += size(func, &[block]);
        if cost > MAX_COST
            || entering.len() != entrances[block]
            || func[block].cold
            || !rest.iter().all(|&inst| is_cheap(func, inst))
        {
            return None;
        }
        stores.extend(store.map(|store| (block, store)));
        blocks.push(block);
    };
    let (join, exits) = join;
    let store = match stores.first() {
        Some(&(_, first)) => Some((first, check_stores(func, head, &stores, join, exits)?)),
        None => None,
    };
    (cost <= MAX_COST).then_some(Region { blocks, join, exits, store })
}

/// How many selects it takes to merge what `edges` pass, if it can be done.
fn selects_needed(func: &Function, edges: &[&Edge]) -> Option<usize> {
    let differing =
        edges[1..].iter().flat_map(|edge| edge.args.iter().zip(&edges[0].args)).filter(|(a, b)| a != b);
    differing.map(|(&value, _)| (!matches!(func[value].ty, Ty::Tagged | Ty::Vector(..))).then_some(1)).sum()
}

/// If the stores can become one: the element's old value, where some path keeps it.
fn check_stores(
    func: &Function,
    head: Block,
    stores: &[(Block, Value)],
    join: Block,
    exits: usize,
) -> Option<Option<Value>> {
    let place = &func[stores[0].1].args[..2];
    let fits = |&(block, store): &(Block, Value)| {
        func[store].args[..2] == *place
            && matches!(&func[block].terminator, Terminator::Jump(edge) if edge.target == join)
    };
    if func[place[0]].ty.element().may_point() || !stores.iter().all(fits) {
        return None;
    }
    if stores.len() == exits {
        return Some(None);
    }
    let recent = func[head].insts.iter().rev().take(STORE_LOOK_BACK);
    let mut undisturbed =
        recent.take_while(|&&inst| !matches!(func[inst].op, Op::StoreElement { .. } | Op::Call(_)));
    undisturbed
        .find(|&&inst| func[inst].op == Op::LoadElement && func[inst].args[..] == *place)
        .copied()
        .map(Some)
}

fn is_cheap(func: &Function, inst: Value) -> bool {
    use BinaryOp::{Div, FloatDiv, Rem};
    is_speculable(func, inst)
        && !matches!(
            func[inst].op,
            Op::Runtime(_) | Op::Binary(Div | Rem | FloatDiv) | Op::Unary(UnaryOp::Sqrt)
        )
}

fn depends_on_data(func: &Function, value: Value, depth: usize) -> bool {
    use BinaryOp::{And, MulHigh, MulHighUnsigned, Rem, Xor};
    match func[value].op {
        Op::LoadElement | Op::LoadField(_) | Op::Call(_) | Op::Select => true,
        Op::Binary(And | Xor | Rem | MulHigh | MulHighUnsigned) => true,
        Op::Is(_) | Op::ArrayLength => false,
        _ => depth > 0 && func[value].args.iter().any(|&arg| depends_on_data(func, arg, depth - 1)),
    }
}

/// An edge of the region, with its predicate. A value to store follows its arguments.
struct Path {
    taken: Value,
    edge: Edge,
}

fn flatten(func: &mut Function, head: Block, region: &Region) {
    let mut builder = Builder::at(func, head);
    let (mut paths, mut aliases) = (Vec::<Path>::new(), pjuliac_ir::Aliases::default());
    for &block in std::iter::once(&head).chain(&region.blocks) {
        let mut stored = region.store.and_then(|(_, old)| old);
        let runs = (block != head).then(|| {
            let entering: Vec<Path> = paths.extract_if(.., |path| path.edge.target == block).collect();
            for (place, param) in builder.func[block].params.clone().into_iter().enumerate() {
                aliases.replace(param, choose(&mut builder, &entering, place));
            }
            builder.func.map_uses(block, |value| aliases.resolve(value));
            let mut insts = std::mem::take(&mut builder.func[block].insts);
            if let Some(store) = insts.pop_if(|inst| builder.func[*inst].ty == Ty::Void) {
                stored = Some(builder.func[store].args[2]);
            }
            builder.func[head].insts.extend(insts);
            any(&mut builder, entering.iter())
        });
        let terminator = builder.func[block].terminator.clone();
        for (index, edge) in terminator.edges().iter().enumerate() {
            let chosen = terminator.operands().first().map(|&condition| {
                if index == 0 { condition } else { builder.unary(UnaryOp::Not, condition, Ty::BOOL) }
            });
            let taken = runs.into_iter().chain(chosen).reduce(|a, b| builder.binary(BinaryOp::And, a, b));
            let mut edge = edge.clone();
            edge.args.extend(stored.filter(|_| edge.target == region.join));
            paths.push(Path { taken: taken.expect("the head ends in a branch"), edge });
        }
    }
    let mut args: Args =
        (0..paths[0].edge.args.len()).map(|place| choose(&mut builder, &paths, place)).collect();
    if let Some((store, _)) = region.store {
        builder.func[store].args[2] = args.pop().expect("every path carries a value to store");
        builder.func[head].insts.push(store);
    }
    builder.jump(region.join, &args);
}

fn any<'a>(builder: &mut Builder, paths: impl Iterator<Item = &'a Path>) -> Value {
    paths
        .map(|path| path.taken)
        .reduce(|a, b| builder.binary(BinaryOp::Or, a, b))
        .expect("a block has an entrance")
}

/// The argument number `place` of whichever path is taken.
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
    builder.binary(BinaryOp::Add, base, extra)
}
