//! Functions, calls and checks.

use pjuliac_ir::{
    self as ir, Cond, Failure, FailureId, FuncId, Function, FunctionKind, Op, Terminator, Ty, Value, ssa,
};

use super::{Emitter, Held, Paths, Words, summary};
use crate::Name;
use crate::facts::Fact;
use crate::infer::Instance;
use crate::plan::builtins::reports::ReportOp;
use crate::plan::{Action, Operation, Plan};
use crate::scopes::Module;

impl Emitter<'_> {
    pub(super) fn instance_name(&self, instance: Instance) -> Name {
        let method = self.known.solver.instances[instance].method;
        method.map_or_else(
            || Name::new("top-level scope"),
            |method| self.known.methods.list[method].definition.name,
        )
    }

    /// The function for an instance. Its code is written later.
    fn function(&mut self, instance: Instance) -> FuncId {
        if let Some(&known) = self.unit.functions.get(&instance) {
            return known;
        }
        let data = &self.known.solver.instances[instance];
        let hints =
            data.method.map(|method| self.known.methods.list[method].definition.hints).unwrap_or_default();
        let kind = if data.module == Module::BASE || hints.is_primitive {
            FunctionKind::Primitive
        } else {
            FunctionKind::Source
        };
        let params = self.words_of(&data.params.clone());
        let results = self.words_of(&[self.result_fact(instance)]);
        let mut func = Function::new(self.instance_name(instance).as_str(), kind, &params, &results);
        func.no_inline = hints.inline == Some(false);
        if let Some(&number) = self.exports.get(&instance) {
            func.make_import(ir::Import::Export(number));
        }
        let is_new = func.import.is_none();
        let id = self.program.functions.push(func);
        self.unit.functions.insert(instance, id);
        if is_new {
            self.unit.unwritten.push((instance, id));
        }
        if is_new && self.known.is_open() && self.known.solver.instances[instance].method.is_some() {
            self.exports.insert(instance, self.exports.len() as u32);
            self.program.exports.push(id);
        }
        id
    }

    pub(super) fn write_function(&mut self, instance: Instance, id: FuncId) {
        self.func = self.program.functions[id].clone();
        self.block = self.func.entry;
        self.site = None;
        let data = &self.known.solver.instances[instance];
        let result = self.result_fact(instance);
        let runs_once =
            result == Fact::NEVER || (data.method.is_none() && data.outline.loop_headers.is_empty());
        self.allowance = if runs_once { summary::ONCE } else { summary::USUAL };
        let params = data.params.clone();
        let mut words = self.func.params().to_vec().into_iter();
        let receive =
            |fact: Fact| Held { fact, words: words.by_ref().take(self.layout(fact).tys.len()).collect() };
        let args = params.into_iter().map(receive).collect();
        let mut paths = Paths::new();
        self.write_body(instance, args, &mut paths);
        self.give_back(paths, result);
        self.finish_function(id);
    }

    pub(super) fn give_back(&mut self, paths: Paths, result: Fact) {
        for (block, value) in paths {
            self.block = block;
            self.site = self.func[block].site.or(self.site);
            let value = self.convert(&value, result);
            self.builder().give_back(&value.words);
        }
    }

    pub(super) fn finish_function(&mut self, id: FuncId) {
        let mut func = self.func.take();
        let cfg = ir::Cfg::new(&func);
        ssa::remove_trivial_params(&mut func, &cfg);
        ssa::remove_unused(&mut func, &cfg, Op::has_effect);
        self.program.functions[id] = func;
    }

    fn arguments(&mut self, instance: Instance, args: &[Held]) -> ir::Args {
        let mut words = ir::Args::new();
        for (arg, param) in args.iter().zip(self.known.solver.instances[instance].params.clone()) {
            words.extend(self.convert(arg, param).words);
        }
        words
    }

    pub(super) fn invoke(&mut self, instance: Instance, args: Vec<Held>, paths: &mut Paths) {
        let fact = self.result_fact(instance);
        if self.is_needless(instance) {
            return paths.push((self.block, Held::known(fact)));
        }
        if self.is_inlined(instance, self.allowance) {
            return self.write_body(instance, args, paths);
        }
        let (callee, args, tys) =
            (self.function(instance), self.arguments(instance, &args), self.layout(fact).tys.clone());
        let is_guarded = self.thrown.is_some() && self.summary(instance).may_throw;
        let call = if is_guarded {
            self.try_call(callee, &args)
        } else {
            self.emit(Op::Call(callee), &args, self.program.functions[callee].call_ty())
        };
        if fact == Fact::NEVER {
            return self.builder().terminate(Terminator::Unreachable);
        }
        let words = match self.func[call].ty {
            Ty::Void => Words::new(),
            Ty::Results => (u8::from(is_guarded)..)
                .zip(tys)
                .map(|(index, ty)| self.emit(Op::Result(index), &[call], ty))
                .collect(),
            _ => Words::from_slice(&[call]),
        };
        paths.push((self.block, Held { fact, words }));
    }

    /// Calls inside a `try`, and goes on where the callee has returned.
    pub(super) fn try_call(&mut self, callee: FuncId, args: &[Value]) -> Value {
        let call = self.emit(Op::TryCall(callee), args, Ty::Results);
        let has_returned = self.emit(Op::Result(0), &[call], Ty::BOOL);
        let [returned, thrown] = self.branch(has_returned);
        self.thrown.as_mut().expect("inside a `try`").push(thrown);
        self.block = returned;
        call
    }

    /// A failing plan as a failure of the IR and its operands, if it is one call and no `try` is open here.
    fn as_failure(&mut self, plan: &Plan, args: &[Held]) -> Option<(FailureId, ir::Args)> {
        let Action::Do(operation, sources) = &plan.action else { return None };
        match *operation {
            _ if self.thrown.is_some() => None,
            Operation::Forward(ref inner) => {
                let operands = self.operands(plan, sources, args);
                self.as_failure(inner, &operands)
            }
            Operation::Report(ReportOp::Fail { ref failure, on_types }) => {
                let operands = self.operands(plan, sources, args);
                let believed = self.known.source_facts(&plan.args, sources);
                Some((self.failure_id(failure), self.shown_words(&operands, &believed, on_types)))
            }
            Operation::Invoke(instance) if self.result_fact(instance) == Fact::NEVER => {
                let handler = self.function(instance);
                let failure = || Failure { name: "throw", template: String::new(), handler: Some(handler) };
                let id = *self
                    .unit
                    .failures
                    .entry(handler)
                    .or_insert_with(|| self.program.failures.push(failure()));
                let operands = self.operands(plan, sources, args);
                Some((id, self.arguments(instance, &operands)))
            }
            _ => None,
        }
    }

    /// Follows a failing plan unless the Bool holds.
    pub(super) fn check(&mut self, condition: Value, failure: &Plan, args: &[Held]) {
        if self.func.word(condition) == Some(1) {
            return;
        }
        if let Some((failure, operands)) = self.as_failure(failure, args) {
            return self.builder().check(condition, failure, &operands);
        }
        let [holds, fails] = self.branch(condition);
        self.func[fails].cold = true;
        self.block = fails;
        let mut paths = Paths::new();
        self.follow(failure, args, &mut paths);
        for (block, _) in paths {
            self.block = block;
            self.builder().terminate(Terminator::Unreachable);
        }
        self.block = holds;
    }

    pub(super) fn check_index(
        &mut self,
        index: Value,
        length: Value,
        failure: &Plan,
        args: &[Held],
    ) -> Value {
        if let Some((failure, operands)) = self.as_failure(failure, args) {
            return self.emit(Op::CheckIndex(failure), &[&[index, length], &operands[..]].concat(), Ty::INT);
        }
        let is_inside = self.builder().compare(Cond::Below, index, length);
        self.check(is_inside, failure, args);
        index
    }
}
