//! Finds the statements of a program that fail whenever they run, from the plans that inference has left.
//!
//! Inference reaches more than a run does: each case of a union, and code whose failure a `try` expects.
//! So a fault counts only where some chain of calls leads to it through neither, and where the statement
//! fails in every instance that reaches it. An unknown name needs no such luck, and a `try` does not excuse
//! what pjuliac does not support.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::define::Step;
use crate::facts::{Constant, Fact};
use crate::generic::{Rvalue, Span};
use crate::infer::Instance;
use crate::plan::{Action, Operation, Plan, PlanData};
use crate::scopes::Module;
use crate::{Name, Refusal, Specialiser};

#[derive(Clone, Debug)]
pub struct Fault {
    pub span: Span,
    pub message: String,
    /// The program's calls that lead here, innermost first.
    pub callers: Vec<Span>,
    /// The library's functions between here and the failure, outermost first.
    pub through: Vec<Name>,
    /// The variable that has no value, if that is the fault.
    pub unknown_name: Option<Name>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cause {
    Unsupported,
    UnknownName(Name),
    /// The types of the operands.
    Types,
}

#[derive(Clone)]
struct Failure {
    cause: Cause,
    message: String,
    through: Vec<Name>,
}

/// What lies on the way to an instance.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Way {
    has_split: bool,
    has_try: bool,
}

/// A statement's span, and its place in its block.
type Site = (Span, usize);

struct Visit {
    instance: Instance,
    way: Way,
    /// The visit that made the call, and where.
    caller: Option<(usize, Span)>,
}

#[derive(Default)]
struct Search {
    visits: Vec<Visit>,
    pending: VecDeque<usize>,
    visited: FxHashSet<(Instance, Way)>,
    followed: FxHashSet<(*const PlanData, Way)>,
    /// What the library's instances that never return do. `None` also while that is being found.
    failures: FxHashMap<Instance, Option<Failure>>,
    found: Vec<(Cause, Site, Fault)>,
    /// The statements that can succeed in some instance.
    successes: FxHashSet<Site>,
    /// The globals that a failed statement might have gone on to assign.
    missed: FxHashSet<Name>,
}

impl Specialiser<'_> {
    /// The refusals, and the statements that must fail.
    pub fn faults(&mut self) -> Vec<Fault> {
        let mut search = Search::default();
        for index in 0..self.script.steps.len() {
            let (Step::Run(instance) | Step::Define(_, instance)) = self.script.steps[index] else {
                continue;
            };
            search.reach(instance, Way::default(), None);
            while let Some(visit) = search.pending.pop_front() {
                self.visit(&mut search, visit);
            }
            if self.never_returns(instance) {
                self.note_missed_globals(&mut search, instance);
            }
        }
        let Search { found, successes, .. } = search;
        let mut faults: Vec<Fault> = Vec::new();
        for (cause, site, fault) in found {
            let is_sure = cause == Cause::Unsupported || !successes.contains(&site);
            if is_sure && faults.iter().all(|earlier| earlier.span != fault.span) {
                faults.push(fault);
            }
        }
        for Refusal { span, message } in std::mem::take(&mut self.refusals) {
            if faults.iter().all(|fault| fault.span != span) {
                faults.push(Fault {
                    span,
                    message,
                    callers: Vec::new(),
                    through: Vec::new(),
                    unknown_name: None,
                });
            }
        }
        faults
    }

    fn never_returns(&self, instance: Instance) -> bool {
        self.heap.content(self.solver.instances[instance].result) == Fact::NEVER
    }

    fn note_missed_globals(&self, search: &mut Search, instance: Instance) {
        let blocks = self.solver.instances[instance].outline.body().blocks.values();
        for statement in blocks.flat_map(|block| &block.statements) {
            if let Rvalue::SetGlobal(name, _) = statement.value {
                search.missed.insert(name);
            }
        }
    }

    fn visit(&mut self, search: &mut Search, visit: usize) {
        let Visit { instance, way, .. } = search.visits[visit];
        let data = &self.solver.instances[instance];
        let outline = data.outline.clone();
        let is_programs = data.module != Module::BASE;
        for (label, block) in outline.body().blocks.iter() {
            let way = Way { has_try: way.has_try || block.handler.is_some(), ..way };
            for (index, step) in
                self.solver.instances[instance].blocks[label].steps.clone().iter().enumerate()
            {
                let span = block.statements.get(index).map_or(block.span, |statement| statement.span);
                search.follow(&step.plan, way, (visit, span));
                if !is_programs {
                    continue;
                }
                let failure = (step.result == Fact::NEVER).then(|| self.failure_at(search, &step.plan, span));
                match failure.flatten() {
                    None => _ = search.successes.insert((span, index)),
                    Some(failure) if search.counts(failure.cause, way) => {
                        let Failure { cause, message, through } = failure;
                        let callers = self.callers(search, visit);
                        let unknown_name =
                            if let Cause::UnknownName(name) = cause { Some(name) } else { None };
                        let fault = Fault { span, message, callers, through, unknown_name };
                        search.found.push((cause, (span, index), fault));
                    }
                    Some(_) => {}
                }
            }
        }
    }

    fn callers(&self, search: &Search, visit: usize) -> Vec<Span> {
        std::iter::successors(search.visits[visit].caller, |&(caller, _)| search.visits[caller].caller)
            .filter(|&(caller, _)| {
                self.solver.instances[search.visits[caller].instance].module != Module::BASE
            })
            .map(|(_, span)| span)
            .collect()
    }

    fn failure_at(&mut self, search: &mut Search, plan: &Plan, span: Span) -> Option<Failure> {
        match self.refusals.iter().find(|refusal| refusal.span == span) {
            Some(refusal) => Some(Failure::new(Cause::Unsupported, refusal.message.clone())),
            None => self.failure_of(search, plan),
        }
    }

    /// For a plan that gives nothing: the failure that the compiler put there, unless it can also end in
    /// another way, such as a `throw` of the program's.
    fn failure_of(&mut self, search: &mut Search, plan: &Plan) -> Option<Failure> {
        match &plan.action {
            Action::Never => None,
            Action::Split(_, cases) => {
                let live = cases.iter().filter(|case| !matches!(case.action, Action::Never));
                live.map(|case| self.failure_of(search, case)).collect::<Option<Vec<_>>>()?.into_iter().next()
            }
            Action::With(first, then) if matches!(then.action, Action::Never) => {
                self.failure_of(search, first)
            }
            Action::With(_, then) => self.failure_of(search, then),
            Action::Do(Operation::Forward(inner) | Operation::Load(_, Some(inner)), _) => {
                self.failure_of(search, inner)
            }
            Action::Do(Operation::Invoke(instance), sources) => {
                let data = &self.solver.instances[*instance];
                let name =
                    self.methods.list[data.method.filter(|_| data.module == Module::BASE)?].definition.name;
                let operands = self.source_facts(&plan.args, sources);
                self.raised_by(name, &operands).or_else(|| self.failure_inside(search, *instance, name))
            }
            Action::Do(..) => None,
        }
    }

    /// What a call of the library means, if it is one of those that `plan::failures` makes.
    fn raised_by(&mut self, function: Name, operands: &[Fact]) -> Option<Failure> {
        let text = |index: usize| match self.facts.constant(*operands.get(index)?)? {
            Constant::String(text) => Some(String::from_utf8_lossy(text).into_owned()),
            Constant::Symbol(name) => Some(name.to_string()),
            Constant::Bits(_) => None,
        };
        let (cause, message) = match function.as_str() {
            "stop_unsupported" => (Cause::Unsupported, format!("pjuliac does not support {}", text(1)?)),
            "throw_method_error" => (Cause::Types, text(1)?),
            "throw_no_method" => (Cause::Types, text(2)?),
            "throw_type_error" | "throw_wrong_value" => {
                (Cause::Types, format!("expected {}, found {}", text(2)?, text(3)?))
            }
            "throw_undefined_variable" => {
                let name = self.facts.symbol(operands[1])?;
                (Cause::UnknownName(name), format!("`{name}` is not defined"))
            }
            "throw_field_error" => {
                let field = text(2)?;
                let owner = self.facts.as_type(operands[1])?;
                (Cause::Types, format!("{} has no field `{field}`", self.type_text(owner)))
            }
            _ => return None,
        };
        Some(Failure::new(cause, message))
    }

    /// The first failure in a method of the library that never returns.
    fn failure_inside(&mut self, search: &mut Search, instance: Instance, name: Name) -> Option<Failure> {
        if let Some(known) = search.failures.get(&instance) {
            return known.clone();
        }
        search.failures.insert(instance, None);
        let blocks = self.solver.instances[instance].blocks.values();
        let ends: Vec<Plan> = blocks
            .filter_map(|block| block.steps.last())
            .filter(|step| step.result == Fact::NEVER)
            .map(|step| step.plan.clone())
            .collect();
        // `throw` and `exit` end in the runtime, which is no failure of the compiler's making.
        let is_deliberate = name.as_str().contains("throw") || matches!(name.as_str(), "error" | "exit");
        let mut failure =
            ends.iter().filter(|_| !is_deliberate).find_map(|end| self.failure_of(search, end))?;
        failure.through.insert(0, name);
        search.failures.insert(instance, Some(failure.clone()));
        Some(failure)
    }
}

impl Failure {
    fn new(cause: Cause, message: String) -> Failure {
        Failure { cause, message, through: Vec::new() }
    }
}

impl Search {
    fn counts(&self, cause: Cause, way: Way) -> bool {
        match cause {
            Cause::Unsupported => !way.has_split,
            Cause::UnknownName(name) => !way.has_try && !self.missed.contains(&name),
            Cause::Types => way == Way::default(),
        }
    }

    fn reach(&mut self, instance: Instance, way: Way, caller: Option<(usize, Span)>) {
        if self.visited.insert((instance, way)) {
            self.pending.push_back(self.visits.len());
            self.visits.push(Visit { instance, way, caller });
        }
    }

    /// Reaches the instances that a plan calls.
    fn follow(&mut self, plan: &Plan, way: Way, caller: (usize, Span)) {
        if !self.followed.insert((Rc::as_ptr(plan), way)) {
            return;
        }
        match &plan.action {
            Action::Split(_, cases) => {
                for case in cases {
                    self.follow(case, Way { has_split: way.has_split || cases.len() > 1, ..way }, caller);
                }
            }
            Action::With(first, then) => {
                self.follow(first, way, caller);
                self.follow(then, way, caller);
            }
            Action::Do(Operation::Forward(inner), _) => self.follow(inner, way, caller),
            Action::Do(Operation::Invoke(instance), _) => self.reach(*instance, way, Some(caller)),
            Action::Do(..) | Action::Never => {}
        }
    }
}
