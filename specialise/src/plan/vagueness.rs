//! Whether Julia's inference would lose the type of what a function returns, where ours may keep it.
//!
//! A program can tell: Julia sizes a `Dict` or a `Set` for a generator's length only if it has inferred the
//! elements, and the size decides the order. Julia knows nothing of an untyped global, an untyped field or
//! a captured variable that is assigned again, and as a rule nothing of a call on such a value. This
//! follows that rule through the program's own code, with no regard to the order of statements.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::facts::Fact;
use crate::generic::{self, Exit, Literal, Local, Operand, Rvalue};
use crate::scopes::{GlobalState, Module};
use crate::types::{DeclKind, Type};
use crate::{Name, Specialiser};

/// The functions whose result Julia infers whatever they are given.
const ALWAYS_INFERRED: [&str; 6] = ["typeassert", "isa", "===", "count", "isnothing", "repr"];

/// The answer for each function met so far. One that is being examined counts as inferred.
type Answers = FxHashMap<Fact, bool>;

/// What is known of the locals of one body.
#[derive(Default)]
struct Locals {
    vague: FxHashSet<Local>,
    /// Those that hold a function or a type whose calls Julia always infers.
    definite_callees: FxHashSet<Local>,
}

impl Locals {
    fn is_vague(&self, operand: &Operand) -> bool {
        matches!(operand, Operand::Local(local) if self.vague.contains(local))
    }

    fn is_definite_callee(&self, callee: &Operand) -> bool {
        match callee {
            Operand::Local(local) => self.definite_callees.contains(local),
            Operand::Library(name) => ALWAYS_INFERRED.contains(&name.as_str()),
            Operand::Literal(_) => false,
        }
    }
}

impl Specialiser<'_> {
    /// Whether Julia would not infer the result of some method of the program's for `function`.
    pub(super) fn is_vague(&mut self, function: Fact) -> bool {
        self.function_is_vague(function, &mut Answers::default())
    }

    fn function_is_vague(&mut self, function: Fact, answers: &mut Answers) -> bool {
        let decl = self.facts.as_instance(function).and_then(|ty| self.types.decl_of(ty));
        if decl.is_none_or(|decl| self.types.decls[decl].in_library) {
            return false;
        }
        if let Some(&answer) = answers.get(&function) {
            return answer;
        }
        answers.insert(function, false);
        let answer = self.methods_of(function, None).into_iter().any(|method| {
            let data = &self.methods.list[method];
            let (definition, module) = (data.definition.clone(), data.module);
            module != Module::BASE && self.method_is_vague(&definition, module, answers)
        });
        answers.insert(function, answer);
        answer
    }

    fn method_is_vague(&mut self, method: &generic::Method, module: Module, answers: &mut Answers) -> bool {
        let blocks = &method.body.blocks;
        let mut locals = Locals::default();
        loop {
            let known = locals.vague.len();
            for statement in blocks.values().flat_map(|block| &block.statements) {
                let Some(target) = statement.target else { continue };
                if matches!(statement.value, Rvalue::Global(name) if self.has_definite_result(module, name)) {
                    locals.definite_callees.insert(target);
                } else if self.value_is_vague(&statement.value, &locals, module, answers) {
                    locals.vague.insert(target);
                }
            }
            if locals.vague.len() == known {
                let returns_vague =
                    |exit: &Exit| matches!(exit, Exit::Return(result) if locals.is_vague(result));
                return blocks.values().any(|block| returns_vague(&block.exit));
            }
        }
    }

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
                    GlobalState::Known(function) => self.function_is_vague(function, answers),
                    GlobalState::Unknown | GlobalState::Lacking | GlobalState::Constant => false,
                }
            }
            Rvalue::Call(operands) => match &operands[..] {
                [Operand::Library(function), _, _, ..] if function.as_str() == "string" => false,
                [Operand::Library(function), _, Operand::Literal(Literal::Symbol(field))]
                    if function.as_str() == "getproperty" && self.is_untyped_field(*field) =>
                {
                    true
                }
                _ => {
                    !locals.is_definite_callee(&operands[0])
                        && operands.iter().any(|arg| locals.is_vague(arg))
                }
            },
            Rvalue::Closure(closure, captures) => {
                captures.iter().any(|capture| locals.is_vague(capture))
                    || closure.methods.iter().any(|method| self.method_is_vague(method, module, answers))
            }
            _ => false,
        }
    }

    /// Whether a global is one of [`ALWAYS_INFERRED`], or a concrete struct of the program's.
    fn has_definite_result(&mut self, module: Module, name: Name) -> bool {
        let Some(value) = self.known_value(module, name) else { return false };
        let Some(ty) = self.facts.as_type(value) else { return ALWAYS_INFERRED.contains(&name.as_str()) };
        self.types.is_concrete(ty)
            && self.types.decl_of(ty).is_some_and(|decl| !self.types.decls[decl].in_library)
    }

    /// Whether a struct of the program's has a field of this name with no type.
    fn is_untyped_field(&self, name: Name) -> bool {
        self.types.decls.values().filter(|decl| !decl.in_library).any(|decl| match &decl.kind {
            DeclKind::Struct(fields) => {
                fields.list.iter().any(|field| field.name == name && field.ty == Type::ANY)
            }
            _ => false,
        })
    }
}
