//! Plans for calls: splits the arguments as far as the callee needs, and passes them as it takes them.

use super::dispatch::{Choice, Demands};
use super::{Operation, Plan, Source, arguments_from};
use crate::Specialiser;
use crate::define::methods::Method;
use crate::facts::{Fact, FactList};
use crate::scopes::Module;
use crate::types::{Type, TypeData, TypeList};

/// How deep the tuples in an argument may nest. Only further arguments, packed again and again, get there.
const DEEPEST_ARGUMENT: u32 = 12;

/// The budget of instances allows this many plans of calls for each.
const CALLS_PER_INSTANCE: usize = 3;

/// Where the parts of a call are among a plan's arguments.
#[derive(Clone, Copy, Default)]
pub struct Layout {
    pub callee: usize,
    /// The positional arguments run from here to the end.
    pub first: usize,
    pub keywords: Option<usize>,
    pub demands: Demands,
}

impl Layout {
    pub fn from(callee: usize) -> Layout {
        Layout { callee, first: callee + 1, ..Layout::default() }
    }

    pub fn call(&self, args: &[Fact]) -> FactList {
        [args[self.callee]].into_iter().chain(args[self.first..].iter().copied()).collect()
    }

    pub fn argument(&self, position: usize) -> usize {
        if position == 0 { self.callee } else { self.first + position - 1 }
    }
}

impl Specialiser<'_> {
    /// `args` is the callee, then its arguments.
    pub fn plan_call(&mut self, args: &[Fact]) -> Plan {
        if let Some(known) = self.planner.calls.get(args) {
            return known.clone();
        }
        if args.contains(&Fact::NEVER) {
            return self.never(args);
        }
        let plan = self.within_budget(args, |this| match this.builtin(args[0]) {
            Some(builtin) => this.plan_builtin(builtin, args),
            None => this.plan_dispatch(args, Layout::from(0)),
        });
        // A late call may only be cutting a recursion short, and is then planned afresh when it is made.
        let is_late = matches!(plan.action, super::Action::Do(Operation::Late { .. }, _));
        if self.planner.cases_left > 0 && !is_late {
            self.planner.calls.insert(args.into(), plan.clone());
        }
        plan
    }

    /// Makes one case of a plan, unless the whole has too many.
    pub(super) fn within_budget(&mut self, args: &[Fact], plan: impl FnOnce(&mut Self) -> Plan) -> Plan {
        let most_cases = self.planner.budgets.cases(self.options.world);
        if self.planner.depth == 0 {
            self.planner.cases_left = most_cases;
        }
        if self.planner.cases_left == 0 {
            self.planner.cases_left = most_cases;
            let stop = self
                .late_or_limit(args, &format!("a call with more than {most_cases} combinations of types"));
            self.planner.cases_left = 0;
            return stop;
        }
        self.planner.cases_left -= 1;
        self.planner.cases_made += 1;
        self.planner.depth += 1;
        let plan = plan(self);
        self.planner.depth -= 1;
        plan
    }

    /// Plans the same call for each case of one argument. One that may be anything has no cases yet.
    pub(super) fn split_call(&mut self, args: &[Fact], index: usize, cases: &[Fact]) -> Plan {
        if cases != [args[index]] {
            return self.split_with(args, index, cases, |this, args| this.plan_call(args));
        }
        let mut guesses = if args[index] == Fact::ANY { self.guesses(args, index) } else { Vec::new() };
        guesses.push(args[index]);
        self.split_with(args, index, &guesses, |this, case| {
            if case == args { this.plan_late(case, Fact::ANY) } else { this.plan_call(case) }
        })
    }

    /// Calls the first source on the others.
    pub(super) fn forward(&mut self, args: &[Fact], sources: Vec<Source>) -> Plan {
        let call = self.source_facts(args, &sources);
        let plan = self.plan_call(&call);
        self.operation(args, Operation::Forward(plan), sources, Fact::NEVER)
    }

    pub fn forward_to_library(
        &mut self,
        args: &[Fact],
        function: &str,
        sources: impl IntoIterator<Item = Source>,
    ) -> Plan {
        let callee = Source::Known(self.library_value(function.into()));
        self.forward(args, [callee].into_iter().chain(sources).collect())
    }

    /// A plan with no argument that calls a known function on known values.
    pub fn call_value(&mut self, callee: Fact, operands: &[Fact]) -> Plan {
        self.forward(&[], [callee].iter().chain(operands).copied().map(Source::Known).collect())
    }

    pub fn call_library(&mut self, function: &str, operands: &[Fact]) -> Plan {
        let callee = self.library_value(function.into());
        self.call_value(callee, operands)
    }

    pub(super) fn plan_dispatch(&mut self, args: &[Fact], layout: Layout) -> Plan {
        let call = layout.call(args);
        match self.choose(&call, layout.demands) {
            Choice::Method(method, statics) => self.plan_invoke(args, layout, method, statics, None),
            Choice::Split(position, cases) => self.split_call(args, layout.argument(position), &cases),
            Choice::NeedsFixedTuple(position) => {
                self.plan_with_fixed_tuple(args, layout, layout.argument(position))
            }
            ref choice @ (Choice::None | Choice::Ambiguous)
                if let Some(failure) = self.host_call_failure(args, matches!(choice, Choice::Ambiguous)) =>
            {
                failure
            }
            Choice::None => self.throw_no_method(args, layout),
            Choice::Ambiguous => {
                let text = self.call_text(&call);
                self.fail_with_text(args, "throw_method_error", &format!("{text} is ambiguous"))
            }
        }
    }

    fn plan_with_fixed_tuple(&mut self, args: &[Fact], layout: Layout, index: usize) -> Plan {
        if layout.callee != 0 {
            let text = self.call_text(&layout.call(args));
            return self.limit(args, &format!("`{text}`, on a tuple whose length is known only at run time"));
        }
        let before = Source::Tuple((1..index).map(Source::Argument).collect());
        let after = Source::Tuple(arguments_from(index + 1, args));
        self.forward_to_library(
            args,
            "call_with_fixed_tuple",
            [Source::Argument(0), before, Source::Argument(index), after],
        )
    }

    /// Calls a method. Its further arguments are `rest` if that is given.
    pub(super) fn plan_invoke(
        &mut self,
        args: &[Fact],
        layout: Layout,
        method: Method,
        statics: Vec<Option<Type>>,
        rest: Option<Source>,
    ) -> Plan {
        let definition = self.methods.list[method].definition.clone();
        let mut sources = vec![Source::Argument(layout.callee)];
        if definition.takes_keywords {
            sources.push(layout.keywords.map_or_else(|| Source::Known(self.no_keywords()), Source::Argument));
        }
        let end = layout.first + definition.params.len();
        sources.extend((layout.first..end).map(Source::Argument));
        if definition.rest.is_some() {
            sources.push(rest.unwrap_or_else(|| Source::Tuple(arguments_from(end, args))));
        }
        let params = self.source_facts(args, &sources);
        if self.is_open() {
            // Any method but a short one of the library's is worth compiling for the types that it really gets.
            let is_thin = self.methods.list[method].module == Module::BASE && self.outline(method).is_short;
            let wants_types =
                !is_thin && !definition.hints.shared && params.iter().any(|&param| self.facts.has_any(param));
            if wants_types || self.recurs_too_far(method, &params) {
                return self.plan_late(args, Fact::ANY);
            }
        } else if params.iter().any(|&param| self.facts.depth(param) > DEEPEST_ARGUMENT) {
            return self
                .limit(args, &format!("further arguments that nest more than {DEEPEST_ARGUMENT} deep"));
        } else if self.solver.instances.len().max(self.planner.cases_made / CALLS_PER_INSTANCE)
            > self.planner.budgets.instances(self.options.world)
        {
            self.give_up("more specialised methods than a program of this size should have");
            return self.never(args);
        }
        let instance = self.instance_for(method, &params, statics);
        self.operation(args, Operation::Invoke(instance), sources, Fact::NEVER)
    }

    pub(super) fn no_keywords(&mut self) -> Fact {
        let params =
            [self.types.intern(TypeData::Values(TypeList::new())), self.types.tuple(TypeList::new())];
        let ty = self.types.named(self.types.core.named_tuple, TypeList::from_slice(&params));
        self.instance_fact(ty)
    }
}
