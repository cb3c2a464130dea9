//! Lets an operation use the one instruction that newer processors have for it, in a program that
//! must also run on older ones. The operation is repeated on both sides of a test of the processor:
//!
//! ```text
//! y = pop_count x         =>        if has_wide_vectors then y = pop_count x else y = pop_count x
//! ```
//!
//! The back end chooses its instructions for the first knowing that the test has passed.

use pjuliac_ir::{
    Aliases, Builder, Function, Op, RuntimeFn, Ty, UnaryOp, Value, normal_blocks, reverse_postorder,
};

use crate::edit::expand_block;

fn gains(op: Op) -> bool {
    use RuntimeFn::{Ceil, Floor, FusedMultiplyAdd, Round, Trunc};
    use UnaryOp::{LeadingZeros, PopCount, TrailingZeros};
    matches!(
        op,
        Op::Unary(PopCount | LeadingZeros | TrailingZeros)
            | Op::Runtime(Floor | Ceil | Round | Trunc | FusedMultiplyAdd)
    )
}

pub fn run(func: &mut Function) {
    let mut aliases = Aliases::default();
    for block in normal_blocks(func) {
        // Code on wide vectors has tested the processor already.
        let is_wide = |value: Value| func[value].ty.lanes().is_some_and(|lanes| lanes > 2);
        if func[block].insts.iter().any(|&inst| gains(func[inst].op)) && !func.uses(block).any(is_wide) {
            expand_block(func, block, &mut aliases, |builder, inst| {
                gains(builder.func[inst].op).then(|| on_both_sides(builder, inst))
            });
        }
    }
    aliases.apply(func, &reverse_postorder(func));
}

fn on_both_sides(builder: &mut Builder, inst: Value) -> Value {
    let data = builder.func[inst].clone();
    let is_new = builder.emit(Op::HasWideVectors, &[], Ty::BOOL);
    let (old, join) = (builder.fork(is_new), builder.func.add_block());
    builder.func[old].cold = true;
    for side in [builder.block, old] {
        builder.block = side;
        let result = builder.emit(data.op, &data.args, data.ty);
        builder.jump(join, &[result]);
    }
    builder.block = join;
    builder.func.add_param(join, data.ty)
}
