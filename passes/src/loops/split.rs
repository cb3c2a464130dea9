//! Splits off the middle of a loop that treats its first and last iterations specially.
//!
//! In `if x > 0` or `if x + 1 < width`, the outcome changes once, near one end of the counter's range.
//! A copy of the loop takes the usual outcome of every such test for granted, and runs the
//! iterations for which that is right. The original runs the rest, the last one always.
//!
//! ```text
//! top(x):    if x == first then middle(x) else header(x)
//! middle(x): ...; if x == last then header(x + 1) else middle(x + 1)
//! header(x): ...; top(x + 1)
//! ```

use pjuliac_ir::{BinaryOp, Block, Builder, Cond, Edge, Function, Op, Terminator, Ty, UnaryOp, Value, ssa};

use super::counter::{Counter, FAR};
use super::{Nest, Shape};
use crate::analysis::size;
use crate::edit::{Copier, tidy};
use crate::fold::with_constant;

/// The largest loop that is worth having twice.
const MAX_SIZE: usize = 220;
/// How many iterations from the start a boundary may be, and how large an offset.
const NEAR: i64 = 4;

/// What makes a test come out the usual way.
enum Requirement {
    /// The counter is at least this.
    From(i64),
    /// The counter is at most an invariant plus this.
    UpTo(Value, i64),
    /// An invariant condition, typically a test of an outer loop's counter, gives this.
    Outcome(Value, bool),
}

/// A branch, the way that it usually goes, and when.
struct Boundary {
    block: Block,
    usual: bool,
    requirement: Requirement,
}

pub fn run(func: &mut Function) {
    let Some(nest) = Nest::new(func) else { return };
    let shapes: Vec<Shape> =
        nest.innermost_shapes(func).filter(|&shape| plan(func, &nest, shape).is_some()).collect();
    if shapes.is_empty() {
        return;
    }
    nest.prepare_to_copy(func, &shapes);
    for shape in shapes {
        if let Some((counter, boundaries)) = plan(func, &nest, shape) {
            split(func, nest.blocks(shape), shape, counter, &boundaries);
        }
    }
    ssa::promote_variables(func);
    tidy(func);
}

fn plan(func: &Function, nest: &Nest, shape: Shape) -> Option<(Counter, Vec<Boundary>)> {
    let (counter, blocks) =
        (Counter::of(func, nest, shape).filter(|counter| counter.step == 1)?, nest.blocks(shape));
    let start = func.word(counter.start).filter(|start| (-NEAR..=NEAR).contains(start))?;
    let is_slow = |&inst: &Value| {
        matches!(func[inst].op, Op::Call(_) | Op::Runtime(_) | Op::NewArray | Op::NewZeroedArray | Op::Concat)
    };
    if size(func, blocks) > MAX_SIZE || blocks.iter().flat_map(|&block| &func[block].insts).any(is_slow) {
        return None;
    }
    let tests = blocks.iter().filter(|&&block| block != shape.latch);
    let boundaries: Vec<Boundary> =
        tests.filter_map(|&block| boundary(func, nest, shape, (counter.param, start), block)).collect();
    let tests_counter =
        boundaries.iter().any(|boundary| !matches!(boundary.requirement, Requirement::Outcome(..)));
    tests_counter.then_some((counter, boundaries))
}

fn boundary(
    func: &Function,
    nest: &Nest,
    shape: Shape,
    (counter, start): (Value, i64),
    block: Block,
) -> Option<Boundary> {
    let Terminator::Branch(condition, _) = func[block].terminator else { return None };
    let (Op::Compare(cond), &[x, bound]) = (func[condition].op, &func[condition].args[..]) else {
        return None;
    };
    let (base, offset) = with_constant(func, x, BinaryOp::Add).unwrap_or((x, 0));
    if func[base].op != Op::Param || !nest.is_invariant(shape, bound) || !(-NEAR..=NEAR).contains(&offset) {
        return None;
    }
    if base == counter && follows_outer_loop(func, nest, shape, bound) {
        return None;
    }
    // The outcome well above the bound and well below it, and then at the bound itself.
    let (above, below) = match cond {
        Cond::Lt | Cond::Le => (false, true),
        Cond::Gt | Cond::Ge => (true, false),
        Cond::Eq | Cond::Ne => (cond == Cond::Ne, cond == Cond::Ne),
        _ => return None,
    };
    let at_bound = matches!(cond, Cond::Le | Cond::Ge | Cond::Eq);
    let low_bound = func.word(bound).filter(|bound| (-NEAR..=start + NEAR).contains(bound));
    let usual = if low_bound.is_some() { above } else { below };
    let margin = i64::from(at_bound != usual);
    let requirement = match low_bound {
        _ if base != counter => {
            nest.is_invariant(shape, condition).then_some(Requirement::Outcome(condition, usual))?
        }
        Some(bound) => Requirement::From(bound - offset + margin),
        None => Requirement::UpTo(bound, -offset - margin),
    };
    Some(Boundary { block, usual, requirement })
}

/// Whether `bound` moves with a loop around this one, as in `j != i`. That marks a diagonal, not an end.
fn follows_outer_loop(func: &Function, nest: &Nest, shape: Shape, bound: Value) -> bool {
    let (base, _) = with_constant(func, bound, BinaryOp::Add).unwrap_or((bound, 0));
    let is_outer_header = |home: Block| {
        let around = nest.loops.innermost(home).is_some_and(|outer| nest.loops.contains(outer, shape.header));
        around && nest.loops.is_header(home)
    };
    func[base].op == Op::Param && nest.homes[base].is_some_and(is_outer_header)
}

/// Computes the counter's first and last value in the middle, and whether there is a middle.
fn emit_extent(builder: &mut Builder, counter: Counter, boundaries: &[Boundary]) -> (Value, Value, Value) {
    let start = builder.func.word(counter.start).expect("the plan has checked");
    let (limit, distance, cannot_wrap) = counter.emit_extent(builder);
    let mut conditions = Vec::from_iter(cannot_wrap);
    conditions.push(builder.compare_with(Cond::Below, distance, FAR - 1));
    let (mut first, mut last) = (start, builder.binary_with(BinaryOp::Add, limit, -1));
    for boundary in boundaries {
        match boundary.requirement {
            Requirement::From(least) => first = first.max(least),
            Requirement::UpTo(bound, offset) => {
                conditions.push(builder.compare_with(Cond::Below, bound, FAR - 1));
                let most = builder.binary_with(BinaryOp::Add, bound, offset);
                last = builder.extreme(Cond::Lt, most, last);
            }
            Requirement::Outcome(condition, true) => conditions.push(condition),
            Requirement::Outcome(condition, false) => {
                conditions.push(builder.unary(UnaryOp::Not, condition, Ty::BOOL));
            }
        }
    }
    let is_not_empty = builder.compare_with(Cond::Ge, last, first);
    let all_hold =
        conditions.into_iter().fold(is_not_empty, |all, next| builder.binary(BinaryOp::And, all, next));
    (builder.int(first), last, all_hold)
}

fn split(func: &mut Function, blocks: &[Block], shape: Shape, counter: Counter, boundaries: &[Boundary]) {
    let (first, last, has_middle) = emit_extent(&mut Builder::at(func, shape.preheader), counter, boundaries);
    let copier = Copier::of(func, blocks);
    for boundary in boundaries {
        let terminator = &mut func[copier.blocks[&boundary.block]].terminator;
        *terminator = Terminator::Jump(terminator.edges()[usize::from(!boundary.usual)].clone());
    }
    let mut latch = Builder::at(func, copier.blocks[&shape.latch]);
    let again = latch.func[latch.block].terminator.edges()[shape.back].clone();
    let is_last = latch.compare(Cond::Eq, copier.value(counter.param), last);
    latch.branch(is_last, Edge::new(shape.header, &again.args), again);

    let (top, at_first) = (func.add_block(), func.add_block());
    let params = func.add_params_like(top, &func[shape.header].params.clone());
    let mut entering = Edge::new(copier.blocks[&shape.header], &params);
    entering.args[counter.place] = first;
    let mut builder = Builder::at(func, top);
    let is_first = builder.compare(Cond::Eq, params[counter.place], first);
    builder.branch(is_first, at_first, Edge::new(shape.header, &params));
    builder.block = at_first;
    builder.branch(has_middle, entering, Edge::new(shape.header, &params));
    func[shape.preheader].terminator.edges_mut()[0].target = top;
    func[shape.latch].terminator.edges_mut()[shape.back].target = top;
}
