//! Bets that a modular sum, `(a + b) % m`, is of two residues. A subtraction then does for the division:
//!
//! ```text
//! r = x % m         =>        r = x < m ? x : x - m
//!                             unless r is in 0..m, r = x % m, in cold code
//! ```
//!
//! Range analysis removes the test where it can, and the vectoriser leaves the cold code to the scalar loop.

use pjuliac_ir::{Aliases, BinaryOp, Builder, Cond, Edge, Function, Op, Value, reverse_postorder};

use super::Nest;
use crate::edit::expand_block;

/// A smaller constant is more likely to pick out a digit or a parity than to keep sums in range.
const SMALLEST_MODULUS: i64 = 1 << 12;

pub fn run(func: &mut Function) {
    let Some(nest) = Nest::new(func) else { return };
    let mut aliases = Aliases::default();
    for shape in nest.innermost_shapes(func) {
        for &block in nest.blocks(shape) {
            let is_bet = |func: &Function, inst: Value| {
                is_modular_sum(func, inst) && {
                    let modulus = func[inst].args[1];
                    func.word(modulus).map_or(nest.is_invariant(shape, modulus), |m| m >= SMALLEST_MODULUS)
                }
            };
            if !func[block].cold && func[block].insts.iter().any(|&inst| is_bet(func, inst)) {
                expand_block(func, block, &mut aliases, |builder, inst| {
                    is_bet(builder.func, inst).then(|| subtract_first(builder, inst))
                });
            }
        }
    }
    aliases.apply(func, &reverse_postorder(func));
}

/// Whether `inst` is the remainder of a sum of what was stored or is carried, as residues are.
fn is_modular_sum(func: &Function, inst: Value) -> bool {
    let is_kept = |&term: &Value| matches!(func[term].op, Op::LoadElement | Op::LoadField(_) | Op::Param);
    func[inst].op == Op::Binary(BinaryOp::Rem) && {
        let sum = &func[func[inst].args[0]];
        sum.op == Op::Binary(BinaryOp::Add) && sum.args.iter().all(is_kept)
    }
}

fn subtract_first(builder: &mut Builder, remainder: Value) -> Value {
    let data = builder.func[remainder].clone();
    let (sum, modulus) = (data.args[0], data.args[1]);
    let is_small = builder.compare(Cond::Lt, sum, modulus);
    let less = builder.binary(BinaryOp::Sub, sum, modulus);
    let guess = builder.select(is_small, sum, less);
    let zero = builder.int(0);
    let bound = builder.extreme(Cond::Gt, modulus, zero);
    let is_right = builder.compare(Cond::Below, guess, bound);

    let [slow, join] = [(); 2].map(|()| builder.func.add_block());
    builder.branch(is_right, Edge::new(join, &[guess]), slow);
    builder.func[slow].cold = true;
    builder.block = slow;
    let exact = builder.emit(data.op, &data.args, data.ty);
    builder.jump(join, &[exact]);
    builder.block = join;
    builder.func.add_param(join, data.ty)
}
