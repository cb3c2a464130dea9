//! The operations that fail whenever they run, for the compiler to warn of.

use std::collections::BTreeMap;

use pjuliac_ir::{Constant, FailureId, Op, Program, Site, Value};

use super::fact::Fact;
use super::rehearse::{Ending, Failing, rehearse};
use super::{Inference, Instance, InstanceId, infer};

/// An operation that fails whenever it runs, with one of the ways in which it does.
pub struct SureFailure {
    pub site: Site,
    pub failure: FailureId,
    /// The operands of the failure's message, where they are always the same.
    pub operands: Vec<Option<Constant>>,
}

/// Each operation that inference reaches and that fails in every instance of its function. The
/// program is as the lowering left it.
pub fn sure_failures(program: &Program) -> Vec<SureFailure> {
    let inference = infer(program);
    let mut verdicts = BTreeMap::new();
    for instance in inference.instances.values() {
        let func = &program.functions[instance.func];
        for value in reached(program, instance).filter(|_| !func.is_primitive()) {
            let mut failing = failure_of(program, &inference, instance, value);
            if let Some(earlier) = verdicts.remove(&(instance.func, value)) {
                failing = both(earlier, failing);
            }
            verdicts.insert((instance.func, value), failing);
        }
    }
    let sure = verdicts.into_iter().filter_map(|((func, value), failing)| {
        let Failing { failure, operands } = failing?;
        let operands = operands.iter().map(Fact::constant).collect();
        Some(SureFailure { site: program.functions[func][value].site?, failure, operands })
    });
    sure.collect()
}

fn reached<'a>(program: &'a Program, instance: &'a Instance) -> impl Iterator<Item = Value> + 'a {
    let blocks = program.functions[instance.func].blocks.iter();
    blocks.flat_map(|(block, data)| data.insts.iter().copied().take(instance.reached[block] as usize))
}

/// How a reached instruction fails, if it always does so itself and not in a source function.
fn failure_of(
    program: &Program,
    inference: &Inference,
    instance: &Instance,
    value: Value,
) -> Option<Failing> {
    if !instance.facts[value].is_never() {
        return None;
    }
    let inst = &program.functions[instance.func][value];
    let args = instance.facts_of(&inst.args);
    let Op::Call(callee) = inst.op else { return Failing::of(inst.op, &args) };
    if let Ending::Fails(failing) = rehearse(program, callee, &args) {
        return Some(failing);
    }
    instance.calls[&value].iter().map(|case| always_fails(program, inference, case.callee)).reduce(both)?
}

fn always_fails(program: &Program, inference: &Inference, id: InstanceId) -> Option<Failing> {
    let instance = &inference.instances[id];
    if !program.functions[instance.func].is_primitive() || !instance.result.is_never() {
        return None;
    }
    let ends = reached(program, instance).filter(|&value| instance.facts[value].is_never());
    ends.map(|value| failure_of(program, inference, instance, value)).reduce(both)?
}

/// The first failure, if both ways fail. It keeps only what is true of both, where they are alike.
fn both(first: Option<Failing>, second: Option<Failing>) -> Option<Failing> {
    let (mut first, second) = first.zip(second)?;
    if first.failure == second.failure {
        first.operands.iter_mut().zip(&second.operands).for_each(|(own, other)| _ = own.join(other));
    }
    Some(first)
}
