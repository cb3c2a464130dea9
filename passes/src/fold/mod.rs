//! Constant folding, and the algebra that goes with it.
//!
//! One sweep in reverse postorder offers each instruction to the rules. A branch on a constant
//! becomes a jump; a block that only one live edge reaches takes its arguments for its parameters,
//! so a whole chain of decisions falls in the same sweep. Constants gather in the entry block, one
//! of each, so that equal constants are the same value.

mod arithmetic;
mod rules;

use cranelift_entity::SecondaryMap;
use pjuliac_ir::{
    Aliases, Block, Builder, Edge, Function, Op, Terminator, Ty, UnaryOp, Value, reverse_postorder,
};
use rustc_hash::FxHashMap;

pub use arithmetic::{as_sum, with_constant};
pub use rules::{decide, simplify};

use crate::edit::rewrite_block;

/// The live edges into a block that have been seen so far.
#[derive(Clone, Default)]
enum Entrances {
    #[default]
    None,
    One(Block, usize),
    Several,
}

pub fn run(func: &mut Function) {
    let order = reverse_postorder(func);
    let is_header = loop_headers(func, &order);
    let mut entrances = SecondaryMap::<Block, Entrances>::new();
    entrances[func.entry] = Entrances::Several;
    let mut aliases = Aliases::default();
    let mut constants = Constants::default();
    for &block in &order {
        match entrances[block] {
            Entrances::None => continue,
            Entrances::One(source, index) if !is_header[block] => {
                let args = std::mem::take(&mut func[source].terminator.edges_mut()[index].args);
                func[block].params.drain(..).zip(args).for_each(|(param, arg)| aliases.replace(param, arg));
            }
            _ => {}
        }
        rewrite_block(func, block, &mut aliases, |builder, inst| {
            let value = simplify(builder, inst).unwrap_or(inst);
            Some(constants.intern(builder.func, value)).filter(|&value| value != inst)
        });
        constants.take_from(func, block, &mut aliases);
        func[block].terminator.map_uses(|value| aliases.resolve(value));
        finish_block(func, block);
        for (index, edge) in func[block].terminator.edges().iter().enumerate() {
            let seen = &mut entrances[edge.target];
            *seen =
                if let Entrances::None = seen { Entrances::One(block, index) } else { Entrances::Several };
        }
    }
    let entry = func.entry;
    func[entry].insts.splice(0..0, constants.in_order);
}

fn loop_headers(func: &Function, order: &[Block]) -> SecondaryMap<Block, bool> {
    let (mut seen, mut is_header) = (SecondaryMap::<Block, bool>::new(), SecondaryMap::new());
    for &block in order {
        seen[block] = true;
        func[block].terminator.edges().iter().for_each(|edge| is_header[edge.target] |= seen[edge.target]);
    }
    is_header
}

#[derive(Default)]
struct Constants {
    known: FxHashMap<(Op, Ty), Value>,
    in_order: Vec<Value>,
}

impl Constants {
    /// The one value that stands for `value`, if that is a constant; otherwise `value`.
    fn intern(&mut self, func: &Function, value: Value) -> Value {
        if func.constant(value).is_none() {
            return value;
        }
        *self.known.entry((func[value].op, func[value].ty)).or_insert_with(|| *self.in_order.push_mut(value))
    }

    /// Moves the constants out of `block`, those that rules have just made included.
    fn take_from(&mut self, func: &mut Function, block: Block, aliases: &mut Aliases) {
        let mut insts = std::mem::take(&mut func[block].insts);
        insts.retain(|&inst| {
            aliases.apply_to(func, inst);
            let only = self.intern(func, inst);
            if only != inst {
                aliases.replace(inst, only);
            }
            func.constant(inst).is_none()
        });
        func[block].insts = insts;
    }
}

/// Ends `block` at a failure that has become certain, and simplifies its terminator.
pub fn finish_block(func: &mut Function, block: Block) {
    if let Some(place) = func[block].insts.iter().position(|&inst| matches!(func[inst].op, Op::Fail(_))) {
        func[block].insts.truncate(place + 1);
        func[block].terminator = Terminator::Unreachable;
    }
    let taken: Edge = match &func[block].terminator {
        Terminator::Branch(condition, [then, otherwise]) => match func.word(*condition) {
            Some(truth) => if truth != 0 { then } else { otherwise }.clone(),
            None if func[*condition].op == Op::Unary(UnaryOp::Not) => {
                let (opposite, then, otherwise) = (func[*condition].args[0], then.clone(), otherwise.clone());
                return Builder::at(func, block).branch(opposite, otherwise, then);
            }
            None => return,
        },
        Terminator::Switch { value, keys, edges } => match func.word(*value) {
            Some(key) => edges[keys.binary_search(&key).unwrap_or(keys.len())].clone(),
            None => return,
        },
        _ => return,
    };
    func[block].terminator = Terminator::Jump(taken);
}
