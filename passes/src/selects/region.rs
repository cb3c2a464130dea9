//! Finds the regions that can run without branches, and are small enough to gain from it.

use pjuliac_ir::{BinaryOp, Block, Cfg, Cond, Edge, Function, Op, Terminator, Ty, UnaryOp, Value};

use super::predict::{Odds, Predictor};
use crate::analysis::{is_speculable, size};
use crate::fold::as_sum;

/// How much may run needlessly, selects included, after a doubtful branch and after an erratic one.
const DOUBTFUL_COST: usize = 8;
const ERRATIC_COST: usize = 26;
/// The same where a branch remains, to decide between two exits.
const MERGED_COST: usize = 14;
const MAX_STORES: usize = 2;
/// How deep two computations are compared, to see whether they give the same address.
const ADDRESS_DEPTH: usize = 5;

/// The blocks after a branch, up to the one that all paths reach, or to the two that they choose from.
pub struct Region {
    pub head: Block,
    /// In reverse postorder.
    pub blocks: Vec<Block>,
    pub exits: Vec<Block>,
    pub stores: Stores,
}

/// The stores of a region. Each is in a block that leads straight to the one exit, after its loads.
#[derive(PartialEq)]
pub enum Stores {
    /// None, or all in one block.
    Together,
    /// Every path stores once, into the same element.
    OnEveryPath,
}

pub fn find(func: &Function, cfg: &Cfg, predictor: &Predictor, head: Block) -> Option<Region> {
    let Terminator::Branch(condition, edges) = &func[head].terminator else { return None };
    let head_odds =
        Some(predictor.odds(*condition)).filter(|&odds| odds > Odds::Regular && !func[head].cold)?;
    let budget = if head_odds == Odds::Erratic { ERRATIC_COST } else { DOUBTFUL_COST };
    let (mut open, mut blocks, mut cost): (Vec<&Edge>, _, _) = (edges.iter().collect(), Vec::new(), 0);
    let (mut merged, mut is_erratic) = (None, head_odds == Odds::Erratic);
    // Two things are seldom equal, so what is loaded only if they are may be far from the cache.
    let is_equality = matches!(func[*condition].op, Op::Compare(Cond::Eq | Cond::Ne));
    loop {
        let mut exits: Vec<Block> = open.iter().map(|edge| edge.target).collect();
        // A back edge leads to no block of the region, so it comes last.
        exits.sort_by_key(|&target| cfg.rank(target).wrapping_sub(cfg.rank(head) + 1));
        exits.dedup();
        let entering = |target: Block| open.iter().copied().filter(move |edge| edge.target == target);
        let selects: Option<usize> = exits.iter().map(|&exit| selects_needed(func, entering(exit))).sum();
        let (block, total) = (exits[0], cost + selects.unwrap_or(usize::MAX / 2));
        if exits.len() == 1 {
            let stores = classify_stores(func, &blocks, block, open.len()).filter(|_| total <= budget);
            if moves_record(func, *condition, &open) {
                return None;
            }
            return stores.map(|stores| Region { head, blocks, exits, stores }).or(merged);
        }
        // Two exits by three or more edges: a chain of conditions that can be tested at once.
        if exits.len() == 2
            && open.len() > 2
            && is_erratic
            && total <= MERGED_COST
            && stores_in(func, &blocks).is_empty()
            && !(is_equality && loads_element(func, &blocks))
        {
            merged = Some(Region { head, blocks: blocks.clone(), exits, stores: Stores::Together });
        }
        let continues = match func[block].terminator {
            Terminator::Jump(_) => true,
            Terminator::Branch(condition, _) => {
                is_erratic &= predictor.odds(condition) == Odds::Erratic;
                predictor.odds(condition) > Odds::Regular
            }
            _ => false,
        };
        cost += size(func, &[block]) + selects_needed(func, entering(block)).unwrap_or(budget + 1);
        let is_inside = cfg.incoming(block).nth(entering(block).count()).is_none() && !func[block].cold;
        if !(continues && is_inside && cost <= budget && can_always_run(func, block, head_odds)) {
            return merged;
        }
        open.retain(|edge| edge.target != block);
        open.extend(func[block].terminator.edges());
        blocks.push(block);
    }
}

/// Whether the edges choose between an index by which the condition loads and a new one, as in the search
/// for the largest element. Records are seldom broken, and a select would make each load wait for the last.
fn moves_record(func: &Function, condition: Value, edges: &[&Edge]) -> bool {
    let loads = func[condition].args.iter().filter(|&&arg| func[arg].op == Op::LoadElement);
    let mut indices = loads.filter_map(|&load| as_sum(func, func[load].args[1]).0);
    indices.any(|index| {
        func[index].op == Op::Param
            && (0..edges[0].args.len()).any(|place| {
                let passed = || edges.iter().map(move |edge| edge.args[place]);
                passed().any(|arg| arg == index) && passed().any(|arg| as_sum(func, arg).0 != Some(index))
            })
    })
}

/// How many selects it takes to merge what `edges` pass, if it can be done.
fn selects_needed<'a>(func: &Function, mut edges: impl Iterator<Item = &'a Edge>) -> Option<usize> {
    let first = edges.next()?;
    let differing = edges.flat_map(|edge| edge.args.iter().zip(&first.args)).filter(|(a, b)| a != b);
    differing.map(|(&value, _)| (!matches!(func[value].ty, Ty::Tagged | Ty::Vector(..))).then_some(1)).sum()
}

/// Arrays and checks need guards, which only an erratic branch pays for.
fn can_always_run(func: &Function, block: Block, odds: Odds) -> bool {
    use {
        BinaryOp::{FloatDiv, SingleDiv},
        UnaryOp::{SingleSqrt, Sqrt},
    };
    let mut has_stored = false;
    func[block].insts.iter().all(|&inst| {
        let args = &func[inst].args;
        match func[inst].op {
            _ if args.iter().chain([&inst]).any(|&value| matches!(func[value].ty, Ty::Vector(..))) => false,
            Op::Binary(op) if op.is_division() => {
                func.word(args[1]).is_some_and(|divisor| divisor > 0 && divisor.count_ones() == 1)
            }
            Op::Runtime(_) | Op::Binary(FloatDiv | SingleDiv) | Op::Unary(Sqrt | SingleSqrt) => false,
            Op::CheckIndex(_) | Op::WrapIndex(_) => odds == Odds::Erratic,
            op @ (Op::LoadElement | Op::StoreElement { .. }) => {
                let is_in_order = op != Op::LoadElement || !has_stored;
                has_stored |= op != Op::LoadElement;
                is_in_order && odds == Odds::Erratic && func[args[0]].ty.element() != Ty::Tagged
            }
            _ => is_speculable(func, inst),
        }
    })
}

fn loads_element(func: &Function, blocks: &[Block]) -> bool {
    blocks.iter().flat_map(|&block| &func[block].insts).any(|&inst| func[inst].op == Op::LoadElement)
}

fn stores_in(func: &Function, blocks: &[Block]) -> Vec<(Block, Value)> {
    let insts = blocks.iter().flat_map(|&block| func[block].insts.iter().map(move |&inst| (block, inst)));
    insts.filter(|&(_, inst)| matches!(func[inst].op, Op::StoreElement { .. })).collect()
}

fn classify_stores(func: &Function, blocks: &[Block], exit: Block, paths: usize) -> Option<Stores> {
    let stores = stores_in(func, blocks);
    let Some(&(first_block, first)) = stores.first() else { return Some(Stores::Together) };
    let ends_path =
        |block: Block| matches!(&func[block].terminator, Terminator::Jump(edge) if edge.target == exit);
    if !stores.iter().all(|&(block, _)| ends_path(block)) {
        return None;
    }
    let same_element = |store: Value| {
        (0..2).all(|place| {
            are_equal(func, blocks, func[store].args[place], func[first].args[place], ADDRESS_DEPTH)
        })
    };
    if stores.len() == paths
        && stores.windows(2).all(|pair| pair[0].0 != pair[1].0 && same_element(pair[1].1))
    {
        return Some(Stores::OnEveryPath);
    }
    // Storing an old pointer back would run the write barrier for nothing.
    let is_plain =
        |&(block, store): &(Block, Value)| block == first_block && !func[func[store].args[2]].ty.may_point();
    (stores.len() <= MAX_STORES && stores.iter().all(is_plain)).then_some(Stores::Together)
}

/// Whether two values are one, or are computed alike within `blocks`, where no load follows a store.
fn are_equal(func: &Function, blocks: &[Block], a: Value, b: Value, depth: usize) -> bool {
    let is_inside = |value: Value| blocks.iter().any(|&block| func[block].insts.contains(&value));
    let is_alike = depth > 0 && func[a].op == func[b].op && is_inside(a) && is_inside(b);
    let mut operands = func[a].args.iter().zip(&func[b].args);
    a == b || (is_alike && operands.all(|(&a, &b)| are_equal(func, blocks, a, b, depth - 1)))
}
