//! Plans that name the types of values in the message of an error.
//!
//! A fact may allow several types, and Julia names the one that the value has. Finding that takes code at
//! each place that can fail, so it is done only in a program that can print such a message.

use super::{Operation, Plan, Question, Source};
use crate::Specialiser;
use crate::facts::Fact;

impl Specialiser<'_> {
    /// Calls a function of the library's on some known values, and then on the name of each of some arguments' types.
    pub(super) fn fail_naming(
        &mut self,
        args: &[Fact],
        function: &str,
        known: &[Fact],
        named: &[usize],
    ) -> Plan {
        self.name_next(args, function, known.iter().copied().map(Source::Known).collect(), named)
    }

    fn name_next(
        &mut self,
        args: &[Fact],
        function: &str,
        mut sources: Vec<Source>,
        named: &[usize],
    ) -> Plan {
        let Some((&index, others)) = named.split_first() else {
            return self.forward_to_library(args, function, sources);
        };
        if self.facts.only(args[index]).is_some() {
            sources.push(Source::Known(self.type_name(args[index])));
            return self.name_next(args, function, sources, others);
        }
        let naming = Operation::Forward(self.plan_type_name(args[index]));
        let naming = self.operation(args, naming, vec![Source::Argument(index)], Fact::NEVER);
        sources.push(Source::Argument(args.len()));
        self.plan_with(args, naming, |this, args| this.name_next(args, function, sources, others))
    }

    fn type_name(&mut self, fact: Fact) -> Fact {
        let text = self.fact_text(fact);
        self.string_fact(text.as_bytes())
    }

    /// A plan that takes a value of a union, and gives a String.
    fn plan_type_name(&mut self, fact: Fact) -> Plan {
        if let Some(known) = self.planner.type_names.get(&fact) {
            return known.clone();
        }
        let give_name = |this: &mut Self, args: &[Fact]| {
            let name = this.type_name(args[0]);
            this.give(args, name)
        };
        let shapes = self.facts.split_once(&mut self.types, fact);
        let question = Operation::Ask(Question::IsMarked(self.library_type("MethodError")));
        let bool = self.bool_fact();
        let is_printed = self.operation(&[fact], question, Vec::new(), bool);
        let answers = [self.bool_constant(true), self.bool_constant(false)];
        let plan = self.plan_with(&[fact], is_printed, |this, args| {
            this.split_with(args, 1, &answers, |this, args| {
                if args[1] == answers[0] {
                    this.split_with(args, 0, &shapes, give_name)
                } else {
                    give_name(this, args)
                }
            })
        });
        self.planner.type_names.insert(fact, plan.clone());
        plan
    }
}
