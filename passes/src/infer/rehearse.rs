//! Following one call of a primitive with all that its caller knows.
//!
//! Every `+` on two Ints shares one instance, which so forgets the constants of each. Walking the
//! primitive again for one call, as far as its branches are decided, gets them back: `2 + 3` is 5,
//! `newarray(8, 0)` has length 8, and `x % 0` fails.

use pjuliac_ir::{FailureId, FuncId, Op, Program, Terminator, Value};
use smallvec::SmallVec;

use super::fact::{Fact, transfer};

/// How many instructions one rehearsal may follow.
const MAX_STEPS: usize = 96;

/// How a rehearsed call ends.
pub enum Ending {
    Returns(Fact),
    Fails(Failing),
    Undecided,
}

/// A failure, with what is known of the operands that fill in its message.
pub struct Failing {
    pub failure: FailureId,
    pub operands: Vec<Fact>,
}

impl Failing {
    /// How an instruction with these arguments fails, if it is one that can.
    pub fn of<'a>(op: Op, args: impl IntoIterator<Item = &'a Fact>) -> Option<Failing> {
        let (failure, conditions) = op.failure()?;
        Some(Failing { failure, operands: args.into_iter().skip(conditions).cloned().collect() })
    }
}

pub fn rehearse(program: &Program, callee: FuncId, args: &[Fact]) -> Ending {
    let mut steps_left = MAX_STEPS;
    walk(program, callee, args, &mut steps_left)
}

fn walk(program: &Program, callee: FuncId, args: &[Fact], steps_left: &mut usize) -> Ending {
    let func = &program.functions[callee];
    if !func.is_primitive() {
        return Ending::Undecided;
    }
    let mut facts: Vec<(Value, Fact)> = func.params().iter().copied().zip(args.iter().cloned()).collect();
    let mut block = func.entry;
    loop {
        let Some(left) = steps_left.checked_sub(func[block].insts.len() + 1) else {
            return Ending::Undecided;
        };
        *steps_left = left;
        for &value in &func[block].insts {
            let inst = &func[value];
            let operands: SmallVec<[&Fact; 4]> = inst.args.iter().map(|&arg| lookup(&facts, arg)).collect();
            let fact = match inst.op {
                Op::Call(inner) => {
                    let operands: Vec<Fact> = operands.iter().copied().cloned().collect();
                    match walk(program, inner, &operands, steps_left) {
                        Ending::Returns(fact) => fact,
                        Ending::Undecided => Fact::of_ty(inst.ty),
                        failure => return failure,
                    }
                }
                _ => transfer(program, inst, &operands),
            };
            if fact.is_never() {
                return Failing::of(inst.op, operands).map_or(Ending::Undecided, Ending::Fails);
            }
            drop(operands);
            facts.push((value, fact));
        }
        let edge = match &func[block].terminator {
            Terminator::Return(results) => return Ending::Returns(lookup(&facts, results[0]).clone()),
            Terminator::Jump(edge) => edge,
            Terminator::Branch(condition, edges) => match lookup(&facts, *condition).truth() {
                Some(truth) => &edges[usize::from(!truth)],
                None => return Ending::Undecided,
            },
            _ => return Ending::Undecided,
        };
        block = edge.target;
        let passed: Vec<Fact> = edge.args.iter().map(|&arg| lookup(&facts, arg).clone()).collect();
        facts.extend(func[block].params.iter().copied().zip(passed));
    }
}

fn lookup(facts: &[(Value, Fact)], value: Value) -> &Fact {
    &facts.iter().rfind(|(defined, _)| *defined == value).expect("definitions come before uses").1
}
