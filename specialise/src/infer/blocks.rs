//! Runs one block on facts, and hands the facts on to the blocks after it.

use std::rc::Rc;

use cranelift_entity::EntityRef;

use super::outline::{Input, Outline};
use super::{Instance, Step};
use crate::Specialiser;
use crate::facts::{Fact, FactList};
use crate::generic::{Block, Exit, Label, Local, Operand, Rvalue};
use crate::plan::{Action, Plan};
use crate::scopes::Module;

/// How many turns of a loop may grow one more variable in the same way.
const LONGEST_TREND: u32 = 24;

impl Specialiser<'_> {
    /// Joins the facts for the live locals into those at the start of a block.
    pub(super) fn flow(&mut self, instance: Instance, target: Label, fact_of: impl Fn(Local) -> Fact) {
        let data = &mut self.solver.instances[instance];
        let live = &data.outline.live[target];
        let is_first = data.blocks[target].entry.is_none();
        let entry = data.blocks[target].entry.get_or_insert_with(|| vec![Fact::NEVER; live.len()]);
        let mut growth = None;
        for (known, &local) in entry.iter_mut().zip(live) {
            let joined = self.facts.join(&mut self.types, *known, fact_of(local));
            if joined != *known {
                growth = Some((std::mem::replace(known, joined), joined));
            }
        }
        if let Some((old, new)) = growth.filter(|_| data.outline.loop_headers.contains(target)) {
            self.follow_trend(instance, target, old, new);
        }
        if is_first || growth.is_some() {
            self.solver.disturb((instance, target));
        }
    }

    /// In a loop such as `x1 = x2; x2 = x3; ...` a fact moves by one variable a turn. Once many turns in a
    /// row have brought the same growth, it is made in all the variables that could come next.
    fn follow_trend(&mut self, instance: Instance, header: Label, old: Fact, new: Fact) {
        let old = self.facts.generalise(&mut self.types, old);
        let data = &mut self.solver.instances[instance];
        let state = &mut data.blocks[header];
        let turns =
            state.trend.filter(|trend| (trend.0, trend.1) == (old, new)).map_or(0, |trend| trend.2) + 1;
        state.trend = Some((old, new, turns));
        if turns < LONGEST_TREND {
            return;
        }
        let outline = &data.outline;
        for (known, &local) in state.entry.iter_mut().flatten().zip(&outline.live[header]) {
            let is_variable = outline.body().locals[local].is_some();
            let changes = outline.last_assignment[local] >= Some(outline.rank[header]);
            if is_variable && changes && self.facts.generalise(&mut self.types, *known) == old {
                *known = self.facts.join(&mut self.types, *known, new);
            }
        }
    }

    pub(super) fn run_block(
        &mut self,
        instance: Instance,
        outline: &Outline,
        label: Label,
        locals: &mut [Fact],
    ) {
        let block = &outline.body().blocks[label];
        let data = &self.solver.instances[instance];
        let module = data.module;
        let earlier = data.blocks[label].steps.clone();
        for (local, &fact) in outline.live[label].iter().zip(data.blocks[label].entry.iter().flatten()) {
            locals[local.index()] = fact;
        }
        let mut steps = Vec::with_capacity(block.statements.len() + 1);
        for (index, statement) in block.statements.iter().enumerate() {
            if let Some(handler) = block.handler {
                self.flow(instance, handler, |local| locals[local.index()]);
            }
            let args: FactList =
                statement.inputs().into_iter().map(|input| self.input_fact(input, locals, module)).collect();
            // A plan for the same facts still holds, and one made earlier may have checks that are still needed.
            let plan = match earlier.get(index) {
                Some(step) if step.plan.args == args && !matches!(step.plan.action, Action::With(..)) => {
                    step.plan.clone()
                }
                _ => self.plan_statement((instance, label), index, statement, args),
            };
            let result = self.outcome(&plan);
            if let Some(step) = earlier.get(index)
                && self.facts.join(&mut self.types, step.result, result) != result
            {
                self.solver.note_reversal(instance);
            }
            steps.push(Step { plan, result });
            if result == Fact::NEVER {
                self.solver.instances[instance].blocks[label].steps = steps.into();
                return;
            }
            if let Rvalue::CheckDefined(local) = statement.value {
                locals[local.index()] = self.facts.when_set(locals[local.index()]);
            }
            if let Some(target) = statement.assigned() {
                locals[target.index()] = result;
            }
        }
        self.run_exit(instance, block, locals, &mut steps);
        self.solver.instances[instance].blocks[label].steps = Rc::from(steps);
    }

    fn input_fact(&mut self, input: Input, locals: &[Fact], module: Module) -> Fact {
        match input {
            Input::Variable(local) => locals[local.index()],
            Input::Local(local) | Input::Fixed(&Operand::Local(local)) => {
                self.facts.when_set(locals[local.index()])
            }
            Input::Fixed(Operand::Literal(literal)) => self.literal_fact(literal, module),
            Input::Fixed(Operand::Library(name)) => self.library_value(*name),
        }
    }

    fn run_exit(&mut self, instance: Instance, block: &Block, locals: &mut [Fact], steps: &mut Vec<Step>) {
        let module = self.solver.instances[instance].module;
        match &block.exit {
            Exit::Unreachable => {}
            Exit::Jump(target) => self.flow(instance, *target, |local| locals[local.index()]),
            Exit::Return(operand) => {
                let result = self.input_fact(operand.into(), locals, module);
                steps.push(Step { plan: self.give_argument(&[result], 0), result });
                self.grow(self.solver.instances[instance].result, result);
            }
            Exit::Branch(operand, then, otherwise) => {
                if let Some(handler) = block.handler {
                    self.flow(instance, handler, |local| locals[local.index()]);
                }
                let condition = self.input_fact(operand.into(), locals, module);
                let plan = self.plan_condition(condition);
                let result = self.outcome(&plan);
                let test = block.statements.last().zip(steps.last()).filter(|(statement, step)| {
                    matches!((operand, &step.plan.action), (Operand::Local(local), Action::Split(..)) if statement.target == Some(*local))
                });
                for (holds, target) in [(true, *then), (false, *otherwise)] {
                    if !self.may_be(result, holds) {
                        continue;
                    }
                    let mut narrowed: Vec<(Local, Fact)> = Vec::new();
                    if let Some((statement, step)) = test
                        && let Some(args) = self.arguments_if(&step.plan, holds)
                    {
                        let tested = statement
                            .inputs()
                            .into_iter()
                            .zip(args)
                            .filter_map(|(input, fact)| Some((input.local()?, fact)));
                        narrowed.extend(tested.filter(|&(local, _)| statement.target != Some(local)));
                    }
                    let fact_of = |local: Local| {
                        narrowed
                            .iter()
                            .find(|entry| entry.0 == local)
                            .map_or(locals[local.index()], |entry| entry.1)
                    };
                    self.flow(instance, target, fact_of);
                }
                steps.push(Step { plan, result });
            }
        }
    }

    fn may_be(&self, condition: Fact, holds: bool) -> bool {
        condition != Fact::NEVER && self.facts.bits(condition).is_none_or(|bits| (bits != 0) == holds)
    }

    /// The arguments of the cases of a plan that can give this Bool.
    fn arguments_if(&mut self, plan: &Plan, holds: bool) -> Option<FactList> {
        let Action::Split(_, cases) = &plan.action else {
            let result = self.outcome(plan);
            return self.may_be(result, holds).then(|| plan.args.clone());
        };
        let mut joined: Option<FactList> = None;
        for case in cases {
            let Some(args) = self.arguments_if(case, holds) else { continue };
            match &mut joined {
                None => joined = Some(args),
                Some(joined) => {
                    for (known, arg) in joined.iter_mut().zip(args) {
                        *known = self.facts.join(&mut self.types, *known, arg);
                    }
                }
            }
        }
        joined
    }

    /// Notes the globals that a top-level statement is sure to have assigned when it ends.
    pub(super) fn note_assignments(&mut self, instance: Instance) {
        let data = &self.solver.instances[instance];
        let (outline, module) = (data.outline.clone(), data.module);
        let blocks = &outline.body().blocks;
        let returns: Vec<Label> = outline
            .order
            .iter()
            .copied()
            .filter(|&label| matches!(blocks[label].exit, Exit::Return(_)))
            .collect();
        let always_run = returns.iter().copied().filter(|_| returns.len() == 1).chain([outline.order[0]]);
        for block in always_run.map(|label| &blocks[label]).filter(|block| block.handler.is_none()) {
            for statement in &block.statements {
                if let Rvalue::SetGlobal(name, _) = statement.value {
                    let global = self.own_global(module, name);
                    self.scopes.globals[global].is_assigned = true;
                }
            }
        }
    }
}
