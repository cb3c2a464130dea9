//! Removes the bounds checks and the comparisons whose outcome range analysis can prove.

use pjuliac_ir::{Aliases, Cond, Constant, Function, Op, Program, Value, reverse_postorder};

use super::{Facts, analyse};

#[derive(Clone, Copy)]
enum Proof {
    Truth(bool),
    /// The instruction gives this value, and cannot fail.
    Same(Value),
}

pub fn run(program: &mut Program) {
    let findings = analyse(program, examine);
    program.functions.iter_mut().for_each(|(id, func)| apply(func, &findings[id]));
}

fn apply(func: &mut Function, proofs: &[(Value, Proof)]) {
    let mut aliases = Aliases::default();
    for &(inst, proof) in proofs {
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
        (Op::Compare(_), _) => facts.decide(func, inst).map(Proof::Truth),
        (Op::CheckIndex(_) | Op::WrapIndex(_), &[index, length, ..]) => {
            facts.proves(Cond::Below, index, length).then_some(Proof::Same(index))
        }
        _ => None,
    }
}
