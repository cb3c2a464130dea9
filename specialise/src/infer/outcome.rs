//! The fact for what a plan gives, as far as is known now.

use crate::Specialiser;
use crate::facts::Fact;
use crate::plan::builtins::arrays::ArrayOp;
use crate::plan::{Action, Operation, Plan, Question};
use crate::types::Type;

/// A result type that has changed this often is taken to be Any.
const MOST_ANSWERS: u8 = 4;

impl Specialiser<'_> {
    pub fn outcome(&mut self, plan: &Plan) -> Fact {
        let operation = match &plan.action {
            Action::Never => return Fact::NEVER,
            Action::Split(_, cases) => {
                return cases.iter().fold(Fact::NEVER, |joined, case| {
                    let result = self.outcome(case);
                    self.facts.join(&mut self.types, joined, result)
                });
            }
            Action::With(_, then) => return self.outcome(then),
            Action::Do(operation, _) => operation,
        };
        match operation {
            Operation::Forward(inner) => self.outcome(inner),
            Operation::Invoke(instance) => {
                self.run(*instance);
                self.read(self.solver.instances[*instance].result)
            }
            Operation::Load(place, if_unset) => {
                let slot = self.slot(*place);
                let content = self.read(slot);
                if let Some(failure) = if_unset {
                    self.outcome(failure);
                }
                self.facts.when_set(content)
            }
            Operation::Array(ArrayOp::Get(arrays)) => self.element_of_any(arrays),
            Operation::Check { failure: inner, .. }
            | Operation::Ask(Question::IsCheap(inner) | Question::OnlyReads(inner)) => {
                self.outcome(inner);
                plan.result
            }
            Operation::ResultType(..) => self.result_type(plan),
            _ => plan.result,
        }
    }

    /// Answers `return_type`. While the call gives nothing, so does the question, until [`Self::settle`] gives up.
    fn result_type(&mut self, plan: &Plan) -> Fact {
        let Action::Do(Operation::ResultType(call, state), _) = &plan.action else {
            unreachable!("a question")
        };
        let result = self.outcome(call);
        let (answer, changes) = state.get();
        if changes >= MOST_ANSWERS {
            return self.type_fact(Type::ANY);
        }
        if result == Fact::NEVER {
            self.solver.stalled.push((plan.clone(), self.solver.reader));
            return Fact::NEVER;
        }
        let ty = self.visible_type(result);
        let ty = self.type_fact(ty);
        let changes = changes + u8::from(ty != answer);
        let ty = if changes >= MOST_ANSWERS { self.type_fact(Type::ANY) } else { ty };

        state.set((ty, changes));
        ty
    }

    /// Settles on Any if a question still has no answer, and says whether it had none.
    pub(super) fn give_up_on_result_type(&mut self, plan: &Plan) -> bool {
        let Action::Do(Operation::ResultType(call, state), _) = &plan.action else {
            unreachable!("a question")
        };
        let has_none = self.outcome(call) == Fact::NEVER;
        if has_none {
            state.set((self.type_fact(Type::ANY), MOST_ANSWERS));
        }
        has_none
    }
}
