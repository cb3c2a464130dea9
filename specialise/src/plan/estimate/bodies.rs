//! Runs the body of a method on estimates, to a fixed point.

use std::collections::BTreeSet;
use std::rc::Rc;

use cranelift_entity::{EntityRef, SecondaryMap};

use super::{Estimate, Frame};
use crate::Specialiser;
use crate::define::methods::{Definition, Method};
use crate::define::type_exprs::TypeScope;
use crate::facts::Fact;
use crate::generic::{Block, Closure, Exit, Label, Local, Operand, Rvalue, Statement, TypeExpr};
use crate::infer::outline::{Input, Outline};
use crate::scopes::{Global, GlobalData, GlobalState, Module};
use crate::types::{Type, TypeList};

/// How often a method of the program's, and one of the library's, may be running at once on different types.
const MOST_OWN_ACTIVATIONS: usize = 4;
const MOST_LIBRARY_ACTIVATIONS: usize = 24;
/// How many may be running in all.
const MOST_ACTIVATIONS: usize = 400;
/// Deeper in the library than this, a value of no concrete type seldom leads to one, and there is much to follow.
const MOST_LOOSENESS: usize = 4;
/// The library's functions whose being called for their effect ends a path.
const FAILURES: [&str; 5] = ["throw", "rethrow", "error", "exit", "unsupported"];

/// A method that is running.
pub(super) struct Activation {
    frame: Frame,
    /// What its recursive calls are taken to give, once it has made one.
    assumption: Option<Estimate>,
}

/// Whether the running code computes an element of a generator.
pub(super) enum Nesting {
    None,
    Direct,
    /// By way of a named function of the program's, for which Julia reuses an earlier result if it has one.
    ThroughFunction,
}

/// The state of one run of a body.
struct Run<'a> {
    outline: &'a Outline,
    module: Module,
    statics: &'a [Option<Type>],
    /// The estimate for each live local, in the blocks that control reaches.
    entries: SecondaryMap<Label, Option<Vec<Estimate>>>,
    /// The ranks of the blocks to run again.
    pending: BTreeSet<u32>,
    locals: Vec<Estimate>,
    result: Estimate,
}

impl Specialiser<'_> {
    pub(super) fn estimate_method(
        &mut self,
        method: Method,
        mut params: Vec<Estimate>,
        statics: &[Option<Type>],
    ) -> Estimate {
        let outline = self.outline(method);
        let data = &self.methods.list[method];
        let module = data.module;
        let active = &self.planner.estimates.active;
        let activations = active.iter().filter(|activation| activation.frame.method == method).count();
        let most = if module == Module::BASE { MOST_LIBRARY_ACTIVATIONS } else { MOST_OWN_ACTIVATIONS };
        let is_too_deep = activations >= most || active.len() >= MOST_ACTIVATIONS;
        let is_loose = module == Module::BASE && params.iter().any(|param| param.fact().is_none());
        let looseness =
            if is_loose { 1 + active.last().map_or(0, |caller| caller.frame.looseness) } else { 0 };
        let folds = outline.is_short || data.definition.hints.on_constants;
        let keeps_constants = folds && (module == Module::BASE || activations == 0);
        for param in params.iter_mut().filter(|_| !keeps_constants) {
            if param.fact().is_none_or(|fact| self.facts.symbol(fact).is_none()) {
                *param = self.without_constants(*param);
            }
        }
        let frame = Frame { method, params, looseness };
        let estimates = &mut self.planner.estimates;
        if let Some(&known) = estimates.results.get(&frame) {
            return known;
        }
        if let Some(activation) = estimates.active.iter_mut().find(|activation| activation.frame == frame) {
            return *activation.assumption.get_or_insert(Estimate::NEVER);
        }
        if is_too_deep || looseness > MOST_LOOSENESS {
            return Estimate::ANY;
        }
        self.run_until_settled(frame, &outline, statics)
    }

    pub(super) fn nesting(&mut self) -> Nesting {
        let mapped = self.library_value("mapped".into());
        let mut nesting = Nesting::Direct;
        for activation in self.planner.estimates.active.iter().rev() {
            if activation.frame.params[0] == Estimate::Exact(mapped) {
                return nesting;
            }
            let method = &self.methods.list[activation.frame.method];
            if method.module != Module::BASE && matches!(method.definition, Definition::Own(_)) {
                nesting = Nesting::ThroughFunction;
            }
        }
        Nesting::None
    }

    /// Runs a method until it gives what its recursive calls were taken to give.
    fn run_until_settled(&mut self, frame: Frame, outline: &Outline, statics: &[Option<Type>]) -> Estimate {
        let logged = self.planner.estimates.log.len();
        let mut assumption = None;
        loop {
            self.planner.estimates.active.push(Activation { frame: frame.clone(), assumption });
            let result = self.run_body(&frame, outline, statics);
            let assumed = self.planner.estimates.active.pop().and_then(|activation| activation.assumption);
            let result = self.merge(assumed.unwrap_or(Estimate::NEVER), result);
            let estimates = &mut self.planner.estimates;
            if assumed.is_none_or(|assumed| assumed == result) {
                estimates.log.push(frame.clone());
                estimates.results.insert(frame, result);
                return result;
            }
            for outdated in estimates.log.drain(logged..) {
                estimates.results.remove(&outdated);
            }
            assumption = Some(result);
        }
    }

    fn run_body(&mut self, frame: &Frame, outline: &Outline, statics: &[Option<Type>]) -> Estimate {
        let mut run = Run {
            outline,
            module: self.methods.list[frame.method].module,
            statics,
            entries: SecondaryMap::new(),
            pending: BTreeSet::new(),
            locals: frame.params.clone(),
            result: Estimate::NEVER,
        };
        run.locals.resize(outline.body().locals.len(), Estimate::NEVER);
        self.pass_on(&mut run, Label::new(0));
        while let Some(rank) = run.pending.pop_first() {
            let label = outline.order[rank as usize];
            let block = &outline.body().blocks[label];
            let Some(steps_left) = self.planner.estimates.steps_left.checked_sub(block.statements.len() + 1)
            else {
                return Estimate::Unsure;
            };
            self.planner.estimates.steps_left = steps_left;
            for (local, &estimate) in outline.live[label].iter().zip(run.entries[label].iter().flatten()) {
                run.locals[local.index()] = estimate;
            }
            self.estimate_block(&mut run, block);
        }
        run.result
    }

    /// Merges the locals into those at the start of a block.
    fn pass_on(&mut self, run: &mut Run, target: Label) {
        let live = &run.outline.live[target];
        let mut has_changed = run.entries[target].is_none();
        let entry = run.entries[target].get_or_insert_with(|| vec![Estimate::NEVER; live.len()]);
        for (known, local) in entry.iter_mut().zip(live) {
            let merged = self.merge(*known, run.locals[local.index()]);
            has_changed |= std::mem::replace(known, merged) != merged;
        }
        if has_changed {
            run.pending.insert(run.outline.rank[target]);
        }
    }

    fn estimate_block(&mut self, run: &mut Run, block: &Block) {
        for statement in &block.statements {
            if let Some(handler) = block.handler {
                self.pass_on(run, handler);
            }
            let result = self.estimate_statement(run, statement);
            match (&statement.value, statement.target) {
                (Rvalue::Undefine(local), _) => run.locals[local.index()] = Estimate::NEVER,
                _ if result == Estimate::NEVER => return,
                (_, Some(target)) => run.locals[target.index()] = result,
                (_, None) => {}
            }
        }
        match &block.exit {
            Exit::Unreachable => {}
            Exit::Jump(target) => self.pass_on(run, *target),
            Exit::Return(operand) => {
                let result = self.estimate_input(run, operand.into());
                run.result = self.merge(run.result, result);
            }
            Exit::Branch(operand, then, otherwise) => {
                let test = block.statements.last().filter(|last| last.target == Input::from(operand).local());
                for (holds, target) in [(true, *then), (false, *otherwise)] {
                    let condition = self.estimate_input(run, operand.into());
                    if self.may_give(condition, holds) {
                        self.take_branch(run, test, holds, target);
                    }
                }
            }
        }
    }

    fn may_give(&self, condition: Estimate, holds: bool) -> bool {
        let bits = condition.fact().and_then(|fact| self.facts.bits(fact));
        condition != Estimate::NEVER && bits.is_none_or(|bits| (bits != 0) == holds)
    }

    /// A call that gives the condition narrows its first argument.
    fn take_branch(&mut self, run: &mut Run, test: Option<&Statement>, holds: bool, target: Label) {
        let Some(test @ Statement { value: Rvalue::Call(operands), .. }) = test else {
            return self.pass_on(run, target);
        };
        let tested = operands.get(1).and_then(|operand| Input::from(operand).local());
        let Some(tested) = tested.filter(|&local| Some(local) != test.target) else {
            return self.pass_on(run, target);
        };
        let mut call = self.estimate_inputs(run, test);
        let whole = call[1];
        let mut narrowed = Estimate::NEVER;
        for alternative in self.alternatives(whole) {
            call[1] = alternative;
            let condition = self.estimate_call(&call);
            if self.may_give(condition, holds) {
                let tested_type = self.type_tested_by(&call).filter(|_| holds).unwrap_or(Type::ANY);
                let alternative = self.narrow(alternative, tested_type);
                narrowed = self.merge(narrowed, alternative);
            }
        }
        run.locals[tested.index()] = narrowed;
        self.pass_on(run, target);
        run.locals[tested.index()] = whole;
    }

    fn estimate_input(&mut self, run: &Run, input: Input) -> Estimate {
        match input {
            Input::Local(local) | Input::Variable(local) | Input::Fixed(&Operand::Local(local)) => {
                run.locals[local.index()]
            }
            Input::Fixed(Operand::Literal(literal)) => {
                Estimate::Exact(self.literal_fact(literal, run.module))
            }
            Input::Fixed(Operand::Library(name)) => Estimate::Exact(self.library_value(*name)),
        }
    }

    fn estimate_inputs(&mut self, run: &Run, statement: &Statement) -> Vec<Estimate> {
        statement.inputs().into_iter().map(|input| self.estimate_input(run, input)).collect()
    }

    fn estimate_statement(&mut self, run: &Run, statement: &Statement) -> Estimate {
        let inputs = self.estimate_inputs(run, statement);
        match &statement.value {
            Rvalue::Call(_) if statement.target.is_none() && !self.may_always_fail(inputs[0]) => {
                Estimate::ANY
            }
            Rvalue::Call(_) => self.estimate_call(&inputs),
            Rvalue::Copy(_) | Rvalue::SetGlobal(..) | Rvalue::CheckDefined(_) => inputs[0],
            Rvalue::Global(name) => {
                let global = self.resolve(run.module, *name);
                self.estimate_global(global)
            }
            Rvalue::Static(variable) => run.statics[*variable as usize]
                .map_or(Estimate::ANY, |value| Estimate::Exact(self.parameter_value(value))),
            Rvalue::Type(expr, _) => self.estimate_type_expr(expr, &inputs, run.module),
            Rvalue::Closure(closure, captures) => self.estimate_closure(run, closure, captures, &inputs),
            Rvalue::Captured(index) => self.estimate_capture(inputs[0], *index as usize),
            Rvalue::IsGlobalDefined(_)
            | Rvalue::IsDefined(_)
            | Rvalue::IsStaticDefined(_)
            | Rvalue::IsCellDefined(_) => Estimate::Exact(self.bool_fact()),
            Rvalue::NewCell(_) | Rvalue::GetCell(..) | Rvalue::SetCell(..) | Rvalue::Data { .. } => {
                Estimate::ANY
            }
            Rvalue::Undefine(_) | Rvalue::Unsupported(_) => Estimate::NEVER,
        }
    }

    /// Any other call that is made for its effect need not be followed.
    fn may_always_fail(&self, callee: Estimate) -> bool {
        let ty = callee.fact().and_then(|fact| self.facts.as_instance(fact));
        ty.and_then(|ty| self.types.decl_of(ty)).map(|decl| &self.types.decls[decl]).is_some_and(|decl| {
            !decl.in_library || FAILURES.iter().any(|name| decl.name.as_str().starts_with(name))
        })
    }

    pub(super) fn estimate_global(&mut self, global: Global) -> Estimate {
        let GlobalData { slot, state, declared_type, .. } = self.scopes.globals[global];
        let content = self.heap.content(slot);
        match state {
            GlobalState::Known(value) => Estimate::Exact(value),
            GlobalState::Constant
                if self.facts.cases(content) == 1 && !self.shows_more_than_its_type(content) =>
            {
                Estimate::Exact(content)
            }
            GlobalState::Constant => Estimate::Unsure,
            GlobalState::Lacking => Estimate::NEVER,
            GlobalState::Variable | GlobalState::Unknown => {
                self.value_of_type(declared_type.unwrap_or(Type::ANY))
            }
        }
    }

    /// Julia reads the fields of an immutable constant, whatever they are declared as.
    fn shows_more_than_its_type(&mut self, constant: Fact) -> bool {
        self.facts.as_instance(constant).is_some_and(|ty| {
            let fields = self.types.fields(ty);
            !fields.mutable && fields.list.iter().any(|field| !self.types.is_concrete(field.ty))
        })
    }

    fn estimate_type_expr(&mut self, expr: &TypeExpr, inputs: &[Estimate], module: Module) -> Estimate {
        let holes: Vec<Fact> = inputs.iter().map(|input| input.fact().unwrap_or(Fact::ANY)).collect();
        match self.evaluate(expr, &mut TypeScope { holes: &holes, ..TypeScope::of(module) }) {
            Ok(ty) => Estimate::Exact(self.parameter_value(ty)),
            Err(_) if inputs.contains(&Estimate::Unsure) => Estimate::Unsure,
            Err(_) => Estimate::ANY,
        }
    }

    fn estimate_closure(
        &mut self,
        run: &Run,
        closure: &Rc<Closure>,
        captures: &[Operand],
        inputs: &[Estimate],
    ) -> Estimate {
        let is_loose = inputs.iter().any(|input| matches!(input, Estimate::Within(_)));
        let may_name_a_capture =
            closure.methods.iter().any(|method| method.params.iter().any(Option::is_some));
        if may_name_a_capture && inputs.iter().any(|input| input.fact().is_none()) {
            return Estimate::Within(Type::FUNCTION);
        }
        let is_parameter = |local: Local| run.outline.parameters.contains(local);
        let mut params = TypeList::new();
        for (capture, &input) in captures.iter().zip(inputs) {
            let fact = input.fact().filter(|_| Input::from(capture).local().is_some_and(is_parameter));
            let value = fact.and_then(|fact| self.as_captured_parameter(fact));
            params.push(value.unwrap_or_else(|| self.estimated_type(input)));
        }
        let decl = self.closure_decl(closure, run.module);
        let ty = self.types.named(decl, params);
        if is_loose {
            self.planner.estimates.loose_closures.insert(ty);
        }
        Estimate::Exact(self.instance_fact(ty))
    }

    fn estimate_capture(&mut self, closure: Estimate, index: usize) -> Estimate {
        let Some(closure) = closure.fact().and_then(|fact| self.facts.as_instance(fact)) else {
            return Estimate::ANY;
        };
        match self.types.params(closure)[index] {
            value if !self.types.is_type(value) => Estimate::Exact(self.parameter_value(value)),
            // Our inference had several types for it, where Julia's closure has that of the value.
            Type::ANY if !self.planner.estimates.loose_closures.contains(&closure) => Estimate::Unsure,
            ty => self.value_of_type(ty),
        }
    }
}
