//! The operations that fail whenever they run, for the compiler to warn of.

use std::collections::BTreeMap;

use pjuliac_ir::{FailureId, Op, Program, Site, Value};

use super::rehearse::{Ending, rehearse};
use super::{Inference, Instance, InstanceId, infer};

/// The site of each operation that inference reaches and that fails in every instance of its
/// function, with one of the ways in which it does. The program is as the lowering left it.
pub fn sure_failures(program: &Program) -> Vec<(Site, FailureId)> {
    let inference = infer(program);
    let mut verdicts = BTreeMap::new();
    for instance in inference.instances.values() {
        let func = &program.functions[instance.func];
        for value in reached(program, instance).filter(|_| !func.is_primitive()) {
            let failure = failure_of(program, &inference, instance, value);
            let (_, verdict) = verdicts.entry((instance.func, value)).or_insert((func[value].site, failure));
            *verdict = verdict.and(failure);
        }
    }
    verdicts.into_values().filter_map(|(site, failure)| site.zip(failure)).collect()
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
) -> Option<FailureId> {
    let inst = &program.functions[instance.func][value];
    match inst.op {
        _ if !instance.facts[value].is_never() => None,
        Op::Check(failure) | Op::CheckIndex(failure) | Op::Fail(failure) => Some(failure),
        Op::Call(callee) => match rehearse(program, callee, &instance.facts_of(&inst.args)) {
            Ending::Fails(failure) => Some(failure),
            _ => common_failure(
                instance.calls[&value].iter().map(|case| always_fails(program, inference, case.callee)),
            ),
        },
        _ => None,
    }
}

fn always_fails(program: &Program, inference: &Inference, id: InstanceId) -> Option<FailureId> {
    let instance = &inference.instances[id];
    if !program.functions[instance.func].is_primitive() || !instance.result.is_never() {
        return None;
    }
    let ends = reached(program, instance).filter(|&value| instance.facts[value].is_never());
    common_failure(ends.map(|value| failure_of(program, inference, instance, value)))
}

/// The first failure, if all the ways fail.
fn common_failure(ways: impl Iterator<Item = Option<FailureId>>) -> Option<FailureId> {
    ways.reduce(|first, next| next.and(first)).flatten()
}
