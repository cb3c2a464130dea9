//! Jump threading: an edge that already decides the branch at the end of its target gets a copy of
//! that block which jumps straight on.
//!
//! An edge that makes a check in its target fail gets a copy too, which leaves the check to the others.
//!
//! An edge decides by what it passes (a constant, or a value of known type), or because the same
//! condition was tested on the way to it. Loop headers are left alone, so loops keep one entry.

use pjuliac_ir::{Block, Cfg, Edge, Function, Op, Terminator, Ty, Value, eval, ssa};
use smallvec::SmallVec;

use crate::analysis::{is_copyable, known_tag, known_ty, size};
use crate::edit::{Copier, demote_escaping_values, tidy};
use crate::fold::decide;

/// The largest block that is worth copying.
const MAX_SIZE: usize = 6;
/// How many branches back to look for the same condition.
const LOOK_BACK: usize = 3;
/// Threading one block can make the next one decided.
const MAX_ROUNDS: usize = 3;

/// A block, and for each way out of it the edges into it that are sure to go that way.
/// A last way stands for failing a check.
type Thread = (Block, Vec<Vec<(Block, usize)>>);

pub fn run(func: &mut Function) {
    for _ in 0..MAX_ROUNDS {
        let cfg = Cfg::new(func);
        let threads: Vec<Thread> =
            cfg.order().iter().filter_map(|&block| find_thread(func, &cfg, block)).collect();
        if threads.is_empty() {
            return;
        }
        demote_escaping_values(
            func,
            cfg.order(),
            threads.iter().map(|(block, _)| std::slice::from_ref(block)),
        );
        // Latest first, so that a copy inherits the edges that were already redirected.
        for (block, ways) in threads.iter().rev() {
            for (way, entrances) in ways.iter().enumerate().filter(|(_, entrances)| !entrances.is_empty()) {
                let copy = Copier::of(func, &[*block]).blocks[block];
                if let Some(edge) = func[copy].terminator.edges().get(way) {
                    func[copy].terminator = Terminator::Jump(edge.clone());
                }
                for &(source, index) in entrances {
                    func[source].terminator.edges_mut()[index].target = copy;
                }
            }
        }
        ssa::promote_variables(func);
        tidy(func);
    }
}

fn find_thread(func: &Function, cfg: &Cfg, block: Block) -> Option<Thread> {
    let terminator = &func[block].terminator;
    let subject = terminator.operands().first().copied().filter(|_| terminator.edges().len() > 1);
    let first_effect = func[block].insts.iter().map(|&inst| &func[inst]).find(|inst| inst.op.has_effect());
    let checked = first_effect.filter(|inst| matches!(inst.op, Op::Check(_))).map(|check| check.args[0]);
    let checked = checked.filter(|condition| func[block].params.contains(condition));
    subject.or(checked)?;
    let is_header = cfg.predecessors(block).any(|source| cfg.is_back_edge(source, block));
    // Each copy has only one way out.
    let is_small = size(func, &[block]) + 2 <= MAX_SIZE + terminator.edges().len();
    if is_header
        || cfg.only_incoming(block).is_some()
        || !(is_small || checked.is_some())
        || !is_copyable(func, &[block])
    {
        return None;
    }
    let mut ways = vec![Vec::new(); terminator.edges().len() + 1];
    for (source, index) in cfg.incoming(block) {
        let edge = &func[source].terminator.edges()[index];
        if checked.and_then(|condition| value_on_edge(func, edge, condition, 0)) == Some(0) {
            ways[terminator.edges().len()].push((source, index));
            continue;
        }
        let Some(subject) = subject.filter(|_| is_small) else { continue };
        let Some(bits) =
            value_on_edge(func, edge, subject, 0).or_else(|| tested(func, cfg, (source, index), subject))
        else {
            continue;
        };
        let way = match terminator {
            Terminator::Switch { keys, .. } => keys.binary_search(&(bits as i64)).unwrap_or(keys.len()),
            _ => usize::from(bits == 0),
        };
        ways[way].push((source, index));
    }
    ways.iter().any(|way| !way.is_empty()).then_some((block, ways))
}

/// The bits of `value` once `edge` has been taken, if its arguments settle them.
fn value_on_edge(func: &Function, edge: &Edge, value: Value, depth: usize) -> Option<u64> {
    let passed = |value: Value| {
        let place = func[edge.target].params.iter().position(|&param| param == value);
        place.map_or(value, |place| edge.args[place])
    };
    let inst = &func[value];
    match inst.op {
        Op::Is(test) => {
            let subject = passed(inst.args[0]);
            decide(test, known_tag(func, subject).map_or(known_ty(func, subject), Ty::Exact)).map(u64::from)
        }
        Op::TagOf => known_tag(func, passed(inst.args[0])).map(|tag| tag.0),
        Op::Unary(_) | Op::Binary(_) | Op::Compare(_) | Op::FloatCompare(_) | Op::SingleCompare(_)
            if depth < MAX_SIZE =>
        {
            let bits = inst.args.iter().map(|&arg| value_on_edge(func, edge, arg, depth + 1));
            eval::apply(inst.op, &bits.collect::<Option<SmallVec<[u64; 2]>>>()?)
        }
        _ => func.constant(passed(value)).map(|constant| constant.bits),
    }
}

/// The outcome of a recent branch on `condition` that must have been taken to reach this edge.
fn tested(func: &Function, cfg: &Cfg, edge: (Block, usize), condition: Value) -> Option<u64> {
    let mut way_back =
        std::iter::successors(Some(edge), |&(source, _)| cfg.only_incoming(source)).take(LOOK_BACK);
    way_back.find_map(|(source, index)| match func[source].terminator {
        Terminator::Branch(earlier, _) if earlier == condition => Some(u64::from(index == 0)),
        _ => None,
    })
}
