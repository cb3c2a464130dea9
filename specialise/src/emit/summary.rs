//! What an instance costs and what it may do, which decide how its calls are written.

use cranelift_entity::SecondaryMap;
use pjuliac_ir::RuntimeFn;

use super::Emitter;
use crate::facts::Fact;
use crate::infer::Instance;
use crate::plan::builtins::arrays::ArrayOp;
use crate::plan::builtins::reports::ReportOp;
use crate::plan::{Action, Operation, Plan, Question};

/// The allowances for inlining: for what only names an operation, for code that runs once or fails, and for the rest.
pub const TRIVIAL: u32 = 2;
pub const ONCE: u32 = 4;
pub const USUAL: u32 = 20;
/// Each step of a loop gains from seeing how `iterate` ends.
const ITERATE: u32 = 70;
const ON_REQUEST: u32 = 160;
/// Code that costs no more than this is quicker to run in vain than to branch round.
const CHEAP: u32 = 8;
const CALL: u32 = 3;
const LOOP: u32 = 16;

#[derive(Clone, Copy, Default)]
pub struct Summary {
    /// About how many instructions it takes, on paths that return.
    pub cost: u32,
    /// Whether running it can matter, apart from its result.
    pub has_effect: bool,
    pub may_throw: bool,
    /// Whether it stores anything, or does input or output, on paths that return.
    pub writes: bool,
}

impl Summary {
    const UNKNOWN: Summary = Summary { writes: true, ..Summary::FAILING };
    const FAILING: Summary = Summary { cost: CALL, has_effect: true, may_throw: true, writes: false };

    fn of_cost(cost: u32) -> Summary {
        Summary { cost, ..Summary::default() }
    }

    fn and(self, other: Summary) -> Summary {
        Summary {
            cost: self.cost.saturating_add(other.cost),
            has_effect: self.has_effect || other.has_effect,
            may_throw: self.may_throw || other.may_throw,
            writes: self.writes || other.writes,
        }
    }
}

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Unseen,
    Open,
    /// A cycle of calls comes back to it, so it is never inlined.
    Reentered,
    Done {
        summary: Summary,
        is_recursive: bool,
    },
}

#[derive(Default)]
pub struct Summaries(SecondaryMap<Instance, State>);

impl Emitter<'_> {
    pub(super) fn summary(&mut self, instance: Instance) -> Summary {
        match self.summaries.0[instance] {
            _ if self.keeps_record(instance) => return Summary::UNKNOWN,
            State::Done { summary, .. } => return summary,
            State::Open | State::Reentered => {
                self.summaries.0[instance] = State::Reentered;
                return Summary::UNKNOWN;
            }
            State::Unseen if self.known.is_whole(instance) => return Summary::UNKNOWN,
            State::Unseen => self.summaries.0[instance] = State::Open,
        }
        let outline = self.known.solver.instances[instance].outline.clone();
        let mut summary = Summary::default();
        for &label in &outline.order {
            let steps = self.known.solver.instances[instance].blocks[label].steps.clone();
            let mut own =
                steps.iter().fold(Summary::default(), |sum, step| sum.and(self.plan_summary(&step.plan)));
            if steps.last().is_some_and(|step| step.result == Fact::NEVER) {
                own = Summary { cost: own.cost.min(CALL), ..Summary::FAILING };
            }
            if outline.loop_headers.contains(label) && !steps.is_empty() {
                own = own.and(Summary { cost: LOOP, has_effect: true, ..Summary::default() });
            }
            let is_choice = matches!(outline.body().blocks[label].exit, crate::generic::Exit::Branch(..))
                && steps.last().is_some_and(|step| !self.known.facts.is_known(step.result));
            summary = summary.and(own).and(Summary::of_cost(is_choice.into()));
        }
        let is_recursive = matches!(self.summaries.0[instance], State::Reentered);
        self.summaries.0[instance] = State::Done { summary, is_recursive };
        summary
    }

    fn plan_summary(&mut self, plan: &Plan) -> Summary {
        let operation = match &plan.action {
            Action::Never => return Summary::default(),
            Action::Split(_, cases) => {
                let tests = Summary::of_cost(cases.len() as u32 - 1);
                return cases.iter().fold(tests, |sum, case| sum.and(self.plan_summary(case)));
            }
            Action::With(first, then) => return self.plan_summary(first).and(self.plan_summary(then)),
            Action::Do(operation, _) => operation,
        };
        let effect = |cost| Summary { cost, has_effect: true, may_throw: false, writes: true };
        match operation {
            Operation::Forward(inner) => self.plan_summary(inner),
            Operation::Invoke(instance) => {
                let mut summary = self.summary(*instance);
                summary.writes &= self.result_fact(*instance) != Fact::NEVER;
                match () {
                    _ if self.is_needless(*instance) => Summary::default(),
                    _ if self.is_inlined(*instance, USUAL) => summary,
                    _ => Summary { cost: CALL, ..summary },
                }
            }
            Operation::Give | Operation::ResultType(..) | Operation::SymbolTable | Operation::Ask(_) => {
                Summary::default()
            }
            Operation::Scalar(steps) => Summary::of_cost(steps.len().min(1) as u32),
            Operation::New(ty) => Summary::of_cost(if self.known.types.is_mutable(*ty) { CALL } else { 0 }),
            Operation::Load(_, Some(_)) | Operation::Check { .. } => Summary { cost: 2, ..Summary::FAILING },
            Operation::Load(crate::infer::heap::Place::Field(owner, _), None) => {
                Summary::of_cost(self.known.types.is_mutable(*owner).into())
            }
            Operation::Load(..) | Operation::IsSet(_) | Operation::Select | Operation::SameObject => {
                Summary::of_cost(1)
            }
            Operation::BufferLength(_) | Operation::LoadWord | Operation::TupleItem => Summary::of_cost(1),
            Operation::Store(_) | Operation::Array(ArrayOp::Set) => effect(1),
            Operation::Array(ArrayOp::New | ArrayOp::Join | ArrayOp::Position(_)) => effect(2),
            Operation::Array(_) | Operation::Report(ReportOp::TypeTag) => Summary::of_cost(1),
            Operation::Report(ReportOp::Rarely) => Summary::default(),
            Operation::Report(_) => effect(1),
            Operation::Late { .. } => Summary { cost: 3 * CALL, ..Summary::UNKNOWN },
            Operation::NewBuffer { .. } | Operation::CopyElements(_) => effect(CALL),
            Operation::Runtime(RuntimeFn::Unwind) => Summary { cost: ON_REQUEST + 1, ..Summary::UNKNOWN },
            Operation::Runtime(function) if function.effects().is_pure() => Summary::of_cost(2),
            Operation::Runtime(function) => {
                Summary { writes: function.effects().writes_heap || function.effects().io, ..effect(2) }
            }
        }
    }

    pub(super) fn answer(&mut self, question: &Question) -> bool {
        match question {
            // In the open world, code that is still to come may mark it.
            Question::IsMarked(ty) => self.known.is_open() || self.known.planner.marked.contains(ty),
            &Question::IsSpeltOneWay(ty) => {
                let holds = self.known.types.is_spelt_one_way(ty, &self.known);
                if holds && !self.known.planner.shown_types.contains(&ty) {
                    self.known.planner.shown_types.push(ty);
                }
                holds
            }
            Question::IsCheap(plan) => {
                let Summary { cost, has_effect, may_throw, .. } = self.full_summary(plan);
                cost <= CHEAP && !has_effect && !may_throw
            }
            Question::OnlyReads(plan) => !self.plan_summary(plan).writes,
        }
    }

    /// The summary of a plan, with the whole cost of the method that it calls even if that is not inlined.
    fn full_summary(&mut self, plan: &Plan) -> Summary {
        match plan.action {
            Action::Do(Operation::Invoke(instance), _) => self.summary(instance),
            _ => self.plan_summary(plan),
        }
    }

    /// Whether a call can be replaced by its result.
    pub(super) fn is_needless(&mut self, instance: Instance) -> bool {
        self.known.facts.is_known(self.result_fact(instance)) && !self.summary(instance).has_effect
    }

    pub(super) fn is_inlined(&mut self, instance: Instance, allowance: u32) -> bool {
        let cost = self.summary(instance).cost;
        let definition = self.known.solver.instances[instance]
            .method
            .map(|method| &self.known.methods.list[method].definition);
        let allowance = match definition.map(|definition| (definition.hints.inline, definition.name.as_str()))
        {
            Some((Some(false), _)) => return false,
            _ if self.result_fact(instance) == Fact::NEVER => return false,
            _ if !self.known.options.inline => TRIVIAL,
            Some((Some(true), _)) if allowance >= USUAL => ON_REQUEST,
            Some((_, "iterate")) if allowance >= USUAL => ITERATE,
            _ => allowance,
        };
        cost <= allowance && matches!(self.summaries.0[instance], State::Done { is_recursive: false, .. })
    }
}
