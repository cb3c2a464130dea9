//! Replaces a branch around a few cheap instructions by selects, where it looks hard to predict.
//!
//! Both sides then always run, and the result waits for the condition. That is a loss if the
//! processor would have guessed right, so only conditions that depend on data are converted: those
//! on loop counters and types are left alone.

use cranelift_entity::SecondaryMap;
use pjuliac_ir::{Args, BinaryOp, Block, Builder, Cfg, Edge, Function, Op, Terminator, Ty, UnaryOp, Value};

use crate::analysis::{is_speculable, size};

/// How much may run needlessly, selects included.
const MAX_COST: usize = 8;
/// How far back from the condition to look for data.
const LOOK_BACK: usize = 4;

pub fn run(func: &mut Function) {
    let cfg = Cfg::new(func);
    let mut entrances = SecondaryMap::<Block, usize>::new();
    cfg.order().iter().for_each(|&block| entrances[block] = cfg.incoming(block).count());
    // Latest first, so that an inner choice is flat by the time the one around it is tried.
    for &block in cfg.order().iter().rev() {
        if let Some(join) = convert(func, block, &entrances) {
            entrances[join] -= 1;
        }
    }
}

/// The block that `edge` passes through, if it could run unconditionally, and the edge beyond it.
fn arm(func: &Function, edge: &Edge, entrances: &SecondaryMap<Block, usize>) -> (Option<Block>, Edge) {
    let data = &func[edge.target];
    let is_cheap = |&inst: &Value| {
        let is_slow = matches!(
            func[inst].op,
            Op::Runtime(_)
                | Op::Binary(BinaryOp::Div | BinaryOp::Rem | BinaryOp::FloatDiv)
                | Op::Unary(UnaryOp::Sqrt)
        );
        is_speculable(func, inst) && !is_slow
    };
    match &data.terminator {
        Terminator::Jump(onward)
            if entrances[edge.target] == 1
                && edge.args.is_empty()
                && !data.cold
                && data.insts.iter().all(is_cheap) =>
        {
            (Some(edge.target), onward.clone())
        }
        _ => (None, edge.clone()),
    }
}

/// Flattens the choice that ends `block`, and returns the block where its two ways meet.
fn convert(func: &mut Function, block: Block, entrances: &SecondaryMap<Block, usize>) -> Option<Block> {
    let Terminator::Branch(condition, edges) = &func[block].terminator else { return None };
    let condition = *condition;
    let [(first, then), (second, otherwise)] = edges.each_ref().map(|edge| arm(func, edge, entrances));
    let arms: Vec<Block> = first.into_iter().chain(second).collect();
    let differing: Args =
        then.args.iter().zip(&otherwise.args).filter(|(a, b)| a != b).map(|(&a, _)| a).collect();
    let fits_register = |&value: &Value| !matches!(func[value].ty, Ty::Tagged | Ty::FLOAT | Ty::Vector(..));
    if then.target != otherwise.target
        || !differing.iter().all(fits_register)
        || size(func, &arms) + differing.len() > MAX_COST
        || !depends_on_data(func, condition, LOOK_BACK)
    {
        return None;
    }
    for side in arms {
        let insts = std::mem::take(&mut func[side].insts);
        func[block].insts.extend(insts);
    }
    let mut builder = Builder::at(func, block);
    let choose = |(&a, &b): (&Value, &Value)| if a == b { a } else { builder.select(condition, a, b) };
    let args: Args = then.args.iter().zip(&otherwise.args).map(choose).collect();
    builder.jump(then.target, &args);
    Some(then.target)
}

fn depends_on_data(func: &Function, value: Value, depth: usize) -> bool {
    match func[value].op {
        Op::LoadElement | Op::LoadField(_) | Op::Call(_) | Op::Select => true,
        Op::Binary(
            BinaryOp::And | BinaryOp::Xor | BinaryOp::Rem | BinaryOp::MulHigh | BinaryOp::MulHighUnsigned,
        ) => true,
        Op::Is(_) | Op::ArrayLength => false,
        _ => depth > 0 && func[value].args.iter().any(|&arg| depends_on_data(func, arg, depth - 1)),
    }
}
