//! Finds the statements that end in one of the runtime's reports, in every instance that reaches them.

use std::rc::Rc;

use cranelift_entity::EntityRef;
use pjuliac_ir::{Constant, Failure};
use rustc_hash::FxHashMap;

use crate::Specialiser;
use crate::facts::Fact;
use crate::generic::Span;
use crate::infer::{Instance, InstanceData, Step};
use crate::plan::builtins::reports::ReportOp;
use crate::plan::{Action, Operation, Plan};

/// A statement that fails whenever it runs, with one of the ways in which it does.
pub struct SureFailure {
    pub span: Span,
    pub failure: Rc<Failure>,
    /// The operands of the failure's message, where they are always the same.
    pub operands: Vec<Option<Constant>>,
}

impl Specialiser<'_> {
    /// Whether the programmer wrote this code, so that a failure in it is not its caller's.
    fn is_source(&self, instance: &InstanceData) -> bool {
        instance.method.is_none_or(|method| self.methods.list[method].definition.hints.is_whole)
    }

    pub fn sure_failures(&mut self) -> Vec<SureFailure> {
        let mut by_body = FxHashMap::<_, Vec<Instance>>::default();
        for instance in (self.solver.epoch_start..self.solver.instances.len()).map(Instance::new) {
            let data = &self.solver.instances[instance];
            if self.is_source(data) {
                by_body.entry(Rc::as_ptr(&data.outline)).or_default().push(instance);
            }
        }
        let mut found = Vec::new();
        for instances in by_body.values() {
            let outline = self.solver.instances[instances[0]].outline.clone();
            for &label in &outline.order {
                // Only the last step of a block can fail, and only the furthest does in all that get there.
                let reached =
                    instances.iter().map(|&instance| &self.solver.instances[instance].blocks[label].steps);
                let count = reached.clone().map(|steps| steps.len()).max().unwrap_or(0);
                let statements = &outline.body().blocks[label].statements;
                let Some(statement) = count.checked_sub(1).and_then(|last| statements.get(last)) else {
                    continue;
                };
                let steps: Vec<Step> = reached.filter_map(|steps| steps.get(count - 1)).cloned().collect();
                if steps.iter().all(|step| step.result == Fact::NEVER) {
                    found.extend(self.common_failure(steps.iter().map(|step| &step.plan), statement.span));
                }
            }
        }
        found.sort_by_key(|sure| (sure.span.start, sure.span.end));
        found
    }

    /// The first failure, if all the plans have one. It keeps only the operands that its likes share.
    fn common_failure<'p>(
        &mut self,
        plans: impl Iterator<Item = &'p Plan>,
        span: Span,
    ) -> Option<SureFailure> {
        let mut live = plans.filter(|plan| !matches!(plan.action, Action::Never));
        let mut first = self.sure_failure(live.next()?, span)?;
        for plan in live {
            let other = self.sure_failure(plan, span)?;
            for (own, theirs) in first.operands.iter_mut().zip(other.operands) {
                if first.failure == other.failure && *own != theirs {
                    *own = None;
                }
            }
        }
        Some(first)
    }

    /// For a plan that gives nothing.
    fn sure_failure(&mut self, plan: &Plan, span: Span) -> Option<SureFailure> {
        match &plan.action {
            Action::Split(_, cases) => self.common_failure(cases.iter(), span),
            Action::Do(Operation::Forward(inner), _) => self.sure_failure(inner, span),
            Action::Do(Operation::Invoke(instance), _) => {
                let data = Some(&self.solver.instances[*instance]).filter(|data| !self.is_source(data))?;
                let ends = data.blocks.values().filter_map(|block| block.steps.last());
                let ends: Vec<Step> = ends.filter(|step| step.result == Fact::NEVER).cloned().collect();
                self.common_failure(ends.iter().map(|step| &step.plan), span)
            }
            Action::Do(Operation::Report(ReportOp::Fail { failure, on_types }), sources) => {
                let operands = self.source_facts(&plan.args, sources).into_iter().map(|fact| {
                    let tag = self.native_tag(self.facts.only(fact)?)?;
                    Some(if *on_types {
                        Constant::int(tag.0 as i64)
                    } else {
                        Constant { tag, bits: self.facts.bits(fact)? }
                    })
                });
                Some(SureFailure { span, failure: failure.clone(), operands: operands.collect() })
            }
            _ => None,
        }
    }
}
