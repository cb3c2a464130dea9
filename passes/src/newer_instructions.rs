//! Lets an operation use the one instruction that newer processors have for it, in a program that
//! must also run on older ones. The operation is repeated on both sides of a test of the processor:
//!
//! ```text
//! y = pop_count x         =>        if has_wide_vectors then y = pop_count x else y = pop_count x
//! ```
//!
//! The back end chooses its instructions for the first knowing that the test has passed.

use pjuliac_ir::{Aliases, Builder, Function, Op, RuntimeFn, Ty, UnaryOp, normal_blocks, reverse_postorder};

use crate::loops::vectors::uses_vectors;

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
        // Vector code has tested the processor already.
        if !func[block].insts.iter().any(|&inst| gains(func[inst].op)) || uses_vectors(func, block) {
            continue;
        }
        let insts = std::mem::take(&mut func[block].insts);
        let terminator = std::mem::take(&mut func[block].terminator);
        let mut builder = Builder::at(func, block);
        let site = builder.site;
        for inst in insts {
            let data = builder.func[inst].clone();
            if !gains(data.op) {
                builder.func[builder.block].insts.push(inst);
                continue;
            }
            builder.site = data.site;
            let is_new = builder.emit(Op::HasWideVectors, &[], Ty::BOOL);
            let (old, join) = (builder.fork(is_new), builder.func.add_block());
            builder.func[old].cold = true;
            for side in [builder.block, old] {
                builder.block = side;
                let result = builder.emit(data.op, &data.args, data.ty);
                builder.jump(join, &[result]);
            }
            builder.block = join;
            aliases.replace(inst, builder.func.add_param(join, data.ty));
        }
        builder.site = site;
        builder.terminate(terminator);
    }
    aliases.apply(func, &reverse_postorder(func));
}
