//! Whether Julia's inference would lose the type of what a function returns, where ours may keep it.
//!
//! A program can tell: an empty comprehension has the inferred element type, and Julia sizes a `Dict` or a
//! `Set` for a generator only if it has inferred the elements. Julia knows nothing of an untyped global, a
//! field of abstract type or a captured variable that is assigned again, and as a rule nothing of a call on
//! such a value. This follows that rule through the program's own code, with no regard to the order of statements.

use cranelift_entity::EntityRef;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::define::methods::Method;
use crate::facts::Fact;
use crate::generic::{Body, Exit, Literal, Local, Operand, Rvalue};
use crate::scopes::{GlobalState, Module};
use crate::types::{DeclKind, Type};
use crate::{Name, Specialiser};

/// The functions whose result Julia infers whatever they are given.
const ALWAYS_INFERRED: [&str; 6] = ["typeassert", "isa", "===", "count", "isnothing", "repr"];
/// Julia does not infer a call that may choose among more methods than this.
const MOST_METHODS: usize = 3;

/// The answer for each function and the vagueness of its arguments. One that is being examined counts as inferred.
type Answers = FxHashMap<(Fact, Vec<bool>), bool>;

/// What is known of the locals of one body.
#[derive(Default)]
struct Locals {
    vague: FxHashSet<Local>,
    /// Those that hold a constant, such as a function.
    known: FxHashMap<Local, Fact>,
}

impl Locals {
    fn is_vague(&self, operand: &Operand) -> bool {
        matches!(operand, Operand::Local(local) if self.vague.contains(local))
    }
}

impl Specialiser<'_> {
    /// Whether Julia would not infer the result of `function` on one argument, which may itself be vague.
    pub(super) fn is_vague(&mut self, function: Fact, argument: bool) -> bool {
        self.call_is_vague(function, vec![argument], &mut Answers::default())
    }

    fn call_is_vague(&mut self, function: Fact, args: Vec<bool>, answers: &mut Answers) -> bool {
        let has_vague_argument = args.contains(&true);
        let ty = self.facts.as_type(function).or(self.facts.as_instance(function));
        let Some((ty, decl)) = ty.zip(ty.and_then(|ty| self.types.decl_of(ty))) else {
            return has_vague_argument;
        };
        let decl = &self.types.decls[decl];
        if decl.in_library {
            return has_vague_argument && !ALWAYS_INFERRED.contains(&decl.name.as_str());
        }
        if self.facts.as_type(function).is_some() {
            return has_vague_argument && !self.types.is_concrete(ty);
        }
        let key = (function, args.clone());
        if let Some(&answer) = answers.get(&key) {
            return answer;
        }
        answers.insert(key.clone(), false);
        let methods = self.methods_of(function, None);
        let answer = (has_vague_argument && methods.len() > MOST_METHODS)
            || methods.into_iter().any(|method| self.method_is_vague(method, &args, answers));
        answers.insert(key, answer);
        answer
    }

    fn method_is_vague(&mut self, method: Method, args: &[bool], answers: &mut Answers) -> bool {
        let signature = self.signature(method);
        let data = &self.methods.list[method];
        let (definition, module) = (data.definition.clone(), data.module);
        let first = 1 + usize::from(definition.takes_keywords);
        let mut locals = Locals::default();
        for index in (0..args.len()).filter(|&index| args[index]) {
            // Further arguments share one local.
            let place = index.min(definition.params.len());
            let is_taken = place < definition.params.len() || definition.rest.is_some();
            if is_taken && !self.types.is_concrete(signature.bound(index + 1)) {
                locals.vague.insert(Local::new(first + place));
            }
        }
        self.body_is_vague(&definition.body, locals, module, answers)
    }

    fn body_is_vague(
        &mut self,
        body: &Body,
        mut locals: Locals,
        module: Module,
        answers: &mut Answers,
    ) -> bool {
        loop {
            let count = locals.vague.len();
            for statement in body.blocks.values().flat_map(|block| &block.statements) {
                let Some(target) = statement.target else { continue };
                if let Rvalue::Global(name) = statement.value
                    && let Some(value) = self.known_value(module, name)
                {
                    locals.known.insert(target, value);
                }
                if self.value_is_vague(&statement.value, &locals, module, answers) {
                    locals.vague.insert(target);
                }
            }
            if locals.vague.len() == count {
                let returns_vague =
                    |exit: &Exit| matches!(exit, Exit::Return(result) if locals.is_vague(result));
                return body.blocks.values().any(|block| returns_vague(&block.exit));
            }
        }
    }

    /// A function counts as vague if its results are, since whatever it is passed to will call it.
    fn value_is_vague(
        &mut self,
        value: &Rvalue,
        locals: &Locals,
        module: Module,
        answers: &mut Answers,
    ) -> bool {
        match value {
            Rvalue::Copy(operand) => locals.is_vague(operand),
            Rvalue::GetCell(..) => true,
            Rvalue::Global(name) => {
                let global = self.resolve(module, *name);
                let data = &self.scopes.globals[global];
                match data.state {
                    GlobalState::Variable => data.declared_type.is_none(),
                    GlobalState::Known(function) => self.call_is_vague(function, Vec::new(), answers),
                    GlobalState::Unknown | GlobalState::Lacking | GlobalState::Constant => false,
                }
            }
            Rvalue::Call(operands) => self.operation_is_vague(operands, locals, answers),
            Rvalue::Closure(closure, captures) => {
                captures.iter().any(|capture| locals.is_vague(capture))
                    || closure
                        .methods
                        .iter()
                        .any(|method| self.body_is_vague(&method.body, Locals::default(), module, answers))
            }
            _ => false,
        }
    }

    fn operation_is_vague(&mut self, operands: &[Operand], locals: &Locals, answers: &mut Answers) -> bool {
        let args: Vec<bool> = operands[1..].iter().map(|arg| locals.is_vague(arg)).collect();
        let has_vague_argument = args.contains(&true);
        match &operands[0] {
            Operand::Library(function) => match (function.as_str(), &operands[1..]) {
                ("string", [_, _, ..]) => false,
                ("Filter", [_, source]) => locals.is_vague(source),
                ("getproperty", [_, Operand::Literal(Literal::Symbol(field))]) => {
                    has_vague_argument || self.is_abstract_field(*field)
                }
                (name, _) => has_vague_argument && !ALWAYS_INFERRED.contains(&name),
            },
            Operand::Local(callee) if let Some(&function) = locals.known.get(callee) => {
                self.call_is_vague(function, args, answers)
            }
            callee => has_vague_argument || locals.is_vague(callee),
        }
    }

    /// Whether a struct of the program's has a field of this name with no type, or an abstract one.
    fn is_abstract_field(&self, name: Name) -> bool {
        let is_abstract = |ty: Type| matches!(self.types.kind_of_decl(ty), Some(DeclKind::Abstract));
        self.types.decls.values().filter(|decl| !decl.in_library).any(|decl| match &decl.kind {
            DeclKind::Struct(fields) => fields
                .list
                .iter()
                .any(|field| field.name == name && (field.ty == Type::ANY || is_abstract(field.ty))),
            _ => false,
        })
    }
}
