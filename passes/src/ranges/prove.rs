//! Removes the bounds checks and the comparisons whose outcome range analysis can prove.

use pjuliac_ir::{Aliases, Cond, Constant, Function, Op, Value, reverse_postorder};

use super::facts::is_integer;
use super::{Facts, analyse};

enum Proof {
    Truth(bool),
    /// The instruction gives this value, and cannot fail.
    Same(Value),
}

pub fn run(func: &mut Function) {
    let mut aliases = Aliases::default();
    for (inst, proof) in analyse(func, examine) {
        match proof {
            Proof::Same(value) => aliases.replace(inst, value),
            Proof::Truth(truth) => {
                func[inst].op = Op::Const(Constant::bool(truth));
                func[inst].args.clear();
            }
        }
    }
    aliases.apply(func, &reverse_postorder(func));
}

fn examine(func: &Function, facts: &Facts, inst: Value) -> Option<Proof> {
    match (func[inst].op, &func[inst].args[..]) {
        (Op::Compare(cond), &[x, y]) if is_integer(func[x].ty) => decide(facts, cond, x, y).map(Proof::Truth),
        (Op::CheckIndex(_), &[index, length]) => {
            facts.proves(Cond::Below, index, length).then_some(Proof::Same(index))
        }
        _ => None,
    }
}

fn decide(facts: &Facts, cond: Cond, x: Value, y: Value) -> Option<bool> {
    [(true, cond), (false, cond.negated())]
        .into_iter()
        .find(|&(_, cond)| facts.proves(cond, x, y))
        .map(|(truth, _)| truth)
}
