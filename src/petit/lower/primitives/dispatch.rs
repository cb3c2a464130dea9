//! Multiple dispatch.
//!
//! The signatures form a trie, which the code walks from the first argument to the last, trying
//! narrower types first and backing up at a dead end. Its size is that of the signatures. It finds
//! the applicable method that is most specific in dictionary order, which is the best one whenever
//! there is a best one. Only a method that can be part of an ambiguity then looks for rivals.

use std::cmp::Reverse;

use pjuliac_ir::{Block, Ty, TypeTest, Value, Variable};
use rustc_hash::FxHashSet;

use super::{Primitive, call_template};
use crate::petit::check::typed::{FunctionId, MethodId, Type};
use crate::petit::lower::context::Context;
use crate::petit::lower::emitter::Emitter;
use crate::petit::lower::types;

/// How many methods a failure's message lists.
const LISTED_METHODS: usize = 8;

/// The methods of one function and arity that are more specific than `depth` at `position`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rivals {
    function: FunctionId,
    pub arity: usize,
    position: usize,
    depth: u8,
}

#[derive(Clone, Copy)]
struct Candidate<'a> {
    method: MethodId,
    signature: &'a [Type],
}

/// How far below Any a type is. The types of one value form a chain, which this orders.
fn depth(ty: Type) -> u8 {
    match ty {
        Type::Any => 0,
        Type::Array | Type::Number => 1,
        _ => 2,
    }
}

/// The type of the values that belong to both, if there are any.
fn intersection(a: Type, b: Type) -> Option<Type> {
    match (a, b) {
        _ if a == b => Some(a),
        (Type::Any, other) | (other, Type::Any) => Some(other),
        (Type::Array, Type::String) | (Type::String, Type::Array) => Some(Type::String),
        (Type::Number, member @ (Type::Int64 | Type::Float64))
        | (member @ (Type::Int64 | Type::Float64), Type::Number) => Some(member),
        _ => None,
    }
}

/// The methods of one arity, in the order in which the trie tries them.
fn candidates<'a>(context: &mut Context<'a>, function: FunctionId, arity: usize) -> Vec<Candidate<'a>> {
    let program = context.program;
    let methods = program.functions[function].methods.iter();
    let mut candidates: Vec<Candidate> = methods
        .map(|&method| Candidate { method, signature: &program.methods[method].signature })
        .filter(|candidate| candidate.signature.len() == arity)
        .filter(|candidate| candidate.signature.iter().all(|&ty| context.may_meet(ty)))
        .collect();
    let key = |&ty: &Type| (Reverse(depth(ty)), ty);
    candidates.sort_by(|a, b| a.signature.iter().map(key).cmp(b.signature.iter().map(key)));
    candidates
}

/// Writes the tests of a trie. The arguments are variables, rebound as the tests tell more of them.
struct Walk<'w> {
    arguments: Vec<Variable>,
    /// Ends the block in which a method has been found.
    found: &'w dyn Fn(&mut Emitter, Candidate, &[Variable]),
}

impl Walk<'_> {
    /// Goes on where no candidate applies.
    fn run(
        e: &mut Emitter,
        args: &[Value],
        candidates: &[Candidate],
        found: &dyn Fn(&mut Emitter, Candidate, &[Variable]),
    ) {
        let walk =
            Walk { arguments: args.iter().map(|_| e.func.variables.push(Ty::Tagged)).collect(), found };
        walk.arguments.iter().zip(args).for_each(|(&variable, &arg)| e.set(variable, arg));
        let none = e.new_block();
        walk.branch(e, candidates, 0, none);
        e.block = none;
    }

    /// Ends the block with the tests of `candidates`, which all match before `position`.
    fn branch(&self, e: &mut Emitter, candidates: &[Candidate], position: usize, dead_end: Block) {
        if position == self.arguments.len() {
            return match candidates.first() {
                Some(&candidate) => (self.found)(e, candidate, &self.arguments),
                None => e.jump(dead_end, &[]),
            };
        }
        for group in candidates.chunk_by(|a, b| a.signature[position] == b.signature[position]) {
            let next_group = e.new_block();
            self.test(e, self.arguments[position], group[0].signature[position], next_group);
            self.branch(e, group, position + 1, next_group);
            e.block = next_group;
        }
        e.jump(dead_end, &[]);
    }

    /// Goes on where the argument has type `ty`, and to `otherwise` where it has not.
    fn test(&self, e: &mut Emitter, argument: Variable, ty: Type, otherwise: Block) {
        let single = types::test(ty);
        let tests: &[TypeTest] = if ty == Type::Number { types::NUMBER } else { single.as_slice() };
        if tests.is_empty() {
            return;
        }
        let (value, matched) = (e.get(argument), e.new_block());
        let rest = e.cases(value, tests, |e, narrowed| {
            let narrowed = e.tagged(narrowed);
            e.set(argument, narrowed);
            e.jump(matched, &[]);
        });
        e.set(argument, rest);
        e.jump(otherwise, &[]);
        e.block = matched;
    }
}

pub fn call(e: &mut Emitter, function: FunctionId, args: &[Value]) {
    let program = e.context.program;
    let name = &program.functions[function].qualified_name;
    if program.functions[function].methods.is_empty() {
        return e.raise("UndefVarError", &format!("`{name}` not defined"), &[]);
    }
    let candidates = candidates(e.context, function, args.len());
    let signatures: FxHashSet<&[Type]> = candidates.iter().map(|candidate| candidate.signature).collect();
    // A method on concrete types alone is the whole of any overlap that it has, so it is no rival.
    let general: Vec<&[Type]> = candidates
        .iter()
        .map(|candidate| candidate.signature)
        .filter(|signature| signature.iter().any(|&ty| depth(ty) < 2))
        .collect();
    let ambiguous = e.new_block();
    Walk::run(e, args, &candidates, &|e, candidate, arguments| {
        let narrowed: Vec<Value> = arguments.iter().map(|&argument| e.get(argument)).collect();
        for position in contested_positions(candidate.signature, &general, &signatures) {
            let rivals =
                Rivals { function, arity: args.len(), position, depth: depth(candidate.signature[position]) };
            let contested = e.apply(Primitive::AnyApplies(rivals), &narrowed);
            e.when(contested, |e| e.jump(ambiguous, &[]));
        }
        let callee = e.context.method(candidate.method);
        let result = e.call(callee, &narrowed);
        e.ret(result);
    });
    let methods = list_methods(e, function);
    e.no_method(name, &methods);
    e.block = ambiguous;
    e.raise_on_types(
        "MethodError",
        &format!("{} is ambiguous{methods}", call_template(name, args.len())),
        args,
    );
}

/// The positions at which a method that applies along with this one may be more specific, leaving
/// out the overlaps that have a method of their own: the trie finds that one first.
fn contested_positions(
    signature: &[Type],
    others: &[&[Type]],
    signatures: &FxHashSet<&[Type]>,
) -> Vec<usize> {
    if signature.iter().all(|&ty| depth(ty) == 2) {
        return Vec::new();
    }
    let mut positions = Vec::new();
    let mut overlap = Vec::new();
    for other in others {
        overlap.clear();
        overlap.extend(signature.iter().zip(*other).map_while(|(&a, &b)| intersection(a, b)));
        if overlap.len() == signature.len() && !signatures.contains(&overlap[..]) {
            positions.extend((0..signature.len()).find(|&position| overlap[position] != signature[position]));
        }
    }
    positions.sort_unstable();
    positions.dedup();
    positions
}

pub fn any_applies(e: &mut Emitter, rivals: Rivals, args: &[Value]) {
    let mut candidates = candidates(e.context, rivals.function, rivals.arity);
    candidates.retain(|candidate| depth(candidate.signature[rivals.position]) > rivals.depth);
    Walk::run(e, args, &candidates, &|e, _, _| e.ret_bool(true));
    e.ret_bool(false);
}

/// The lines that end a message about a call of `function`.
fn list_methods(e: &Emitter, function: FunctionId) -> String {
    let program = e.context.program;
    let function = &program.functions[function];
    let mut text = String::from("\nThe methods are:");
    for &method in function.methods.iter().take(LISTED_METHODS) {
        let signature = program.methods[method].signature.iter();
        let types: Vec<String> = signature.map(|&ty| format!("::{}", e.context.type_name(ty))).collect();
        text += &format!("\n  {}({})", function.qualified_name, types.join(", "));
    }
    if function.methods.len() > LISTED_METHODS {
        text += &format!("\n  and {} more", function.methods.len() - LISTED_METHODS);
    }
    let listed = function.methods.iter().take(LISTED_METHODS);
    let mut parameters = listed.flat_map(|&method| &program.methods[method].signature);
    if let Some(hint) =
        parameters.find_map(|&ty| program.instance_hint(ty, program.structs.keys().map(Type::Struct)))
    {
        text += &format!("\nNote that {hint}");
    }
    text
}
