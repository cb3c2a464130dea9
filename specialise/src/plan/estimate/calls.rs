//! Estimates calls: chooses the methods that Julia would follow, and how to find what each gives.
//!
//! A method of the library's whose arguments are all *tight* gives what our own inference finds. Where Julia's
//! library infers otherwise than ours, `estimates.jl` has a method of `Estimated.name` that stands in for it.

use std::cmp::Ordering;
use std::rc::Rc;

use super::Estimate;
use crate::define::methods::Method;
use crate::facts::{Fact, FactList};
use crate::plan::dispatch::{Choice, Demands};
use crate::scopes::Module;
use crate::types::{DeclKind, Signature, Tail, Type, TypeData, TypeList};
use crate::{Name, Specialiser};

/// Julia splits the unions in a call into no more combinations than this.
const MOST_COMBINATIONS: usize = 4;
/// Nor does it follow a call that may choose among more methods than this.
const MOST_METHODS: usize = 3;
/// If more than these may fit a call, they are not parsed to find which are hidden by others.
const MOST_SKETCHES: usize = 8;

/// The fields of a type may lead to ever deeper ones.
const DEEPEST_TIGHT_TYPE: usize = 12;

type Candidate = (Method, Rc<Signature>);

impl Specialiser<'_> {
    /// `call` is the callee, then its arguments.
    pub(super) fn estimate_call(&mut self, call: &[Estimate]) -> Estimate {
        self.estimate_with_keywords(call, None)
    }

    pub(super) fn estimate_with_keywords(
        &mut self,
        call: &[Estimate],
        keywords: Option<Estimate>,
    ) -> Estimate {
        if call.contains(&Estimate::NEVER) {
            return Estimate::NEVER;
        }
        let builtin = call[0].fact().and_then(|callee| self.builtin(callee));
        let alternatives: Vec<Vec<Estimate>> = call.iter().map(|&arg| self.alternatives(arg)).collect();
        let combinations = alternatives.iter().map(Vec::len).fold(1, usize::saturating_mul);
        if let Some(place) = alternatives.iter().position(|cases| cases.len() > 1)
            && combinations <= MOST_COMBINATIONS
            && call[0] != Estimate::Exact(self.library_value("tuple".into()))
        {
            let mut case = call.to_vec();
            return alternatives[place].iter().fold(Estimate::NEVER, |merged, &alternative| {
                case[place] = alternative;
                let result = self.estimate_with_keywords(&case, keywords);
                self.merge(merged, result)
            });
        }
        let result = match (builtin, call[0]) {
            (Some(builtin), _) => self.estimate_builtin(builtin, call),
            (None, Estimate::Exact(callee)) => match self.estimate_stand_in(callee, call) {
                Some(result) => result,
                None => self.estimate_dispatch(callee, call, keywords),
            },
            (None, _) => Estimate::ANY,
        };
        let inputs = || call.iter().copied().chain(keywords);
        let is_only_unsure =
            inputs().any(|arg| arg == Estimate::Unsure) && !inputs().any(|arg| arg == Estimate::ANY);
        if is_only_unsure && result.fact().is_none() { Estimate::Unsure } else { result }
    }

    fn estimate_stand_in(&mut self, callee: Fact, call: &[Estimate]) -> Option<Estimate> {
        let ty = self.facts.as_type(callee).or(self.facts.as_instance(callee))?;
        let decl = self.types.decl_of(ty).map(|decl| &self.types.decls[decl]);
        let name =
            if ty == Type::TUPLE { "Tuple" } else { decl.filter(|decl| decl.in_library)?.name.as_str() };
        let stand_in = self.known_value(Module::BASE, Name::new(&format!("Estimated.{name}")))?;
        if let Some(facts) = call.iter().map(|arg| arg.fact()).collect::<Option<FactList>>()
            && let Choice::Method(method, _) = self.choose(&facts, Demands::default())
            && self.methods.list[method].module != Module::BASE
        {
            return None;
        }
        // One for a constructor takes the type first.
        let skipped = usize::from(self.facts.as_type(callee).is_none());
        let call = [&[Estimate::Exact(stand_in)], &call[skipped..]].concat();
        let types: TypeList = call.iter().map(|&arg| self.estimated_type(arg)).collect();
        let methods = self.methods_of(stand_in, None);
        let mut candidates = self.methods_that_may_accept(methods, &types, false);
        candidates.retain(|candidate| self.covers(&candidate.1, &types));
        candidates.first().map(|candidate| self.estimate_candidate(candidate, &call, None))
    }

    fn estimate_dispatch(&mut self, callee: Fact, call: &[Estimate], keywords: Option<Estimate>) -> Estimate {
        if let Some(facts) = call.iter().map(|arg| arg.fact()).collect::<Option<FactList>>() {
            return self.estimate_exact_call(&facts, call, keywords);
        }
        let types: TypeList = call.iter().map(|&arg| self.estimated_type(arg)).collect();
        let Some(methods) = self.methods_for_types(callee, &types[1..], MOST_SKETCHES) else {
            return Estimate::ANY;
        };
        let candidates = self.methods_that_may_accept(methods, &types, keywords.is_some());
        // Julia may have a method that the library lacks.
        if candidates.is_empty() || candidates.len() > MOST_METHODS {
            return Estimate::ANY;
        }
        candidates.iter().fold(Estimate::NEVER, |merged, candidate| {
            let result = self.estimate_candidate(candidate, call, keywords);
            self.merge(merged, result)
        })
    }

    fn estimate_exact_call(
        &mut self,
        facts: &[Fact],
        call: &[Estimate],
        keywords: Option<Estimate>,
    ) -> Estimate {
        let (method, statics) =
            match self.choose(facts, Demands { keywords: keywords.is_some(), ..Demands::default() }) {
                Choice::Method(method, statics) => (method, statics),
                Choice::None | Choice::Ambiguous => return Estimate::NEVER,
                Choice::Split(..) | Choice::NeedsFixedTuple(_) => return Estimate::Unsure,
            };
        let mut inputs = call.iter().copied().chain(keywords);
        if self.methods.list[method].module != Module::BASE || !inputs.all(|arg| self.is_tight_value(arg)) {
            let params = self.first_locals(method, call, keywords);
            return self.estimate_method(method, params, &statics);
        }
        match keywords.and_then(Estimate::fact) {
            Some(keywords) => {
                let kwcall = self.library_value("kwcall".into());
                self.infer_exactly(&[&[kwcall, keywords], facts].concat())
            }
            None => self.infer_exactly(facts),
        }
    }

    /// What our own inference finds.
    pub(super) fn infer_exactly(&mut self, call: &[Fact]) -> Estimate {
        let outer = self.planner.estimates.has_met_limit.replace(false);
        let first_instance = self.solver.instances.len();
        let plan = self.plan_call(call);
        let result = self.outcome(&plan);
        if std::mem::replace(&mut self.planner.estimates.has_met_limit, outer) == Some(true) {
            // The program may never make this call. If it does, it must meet the limit afresh.
            self.solver.disown_instances_from(first_instance);
            self.planner.calls.clear();
            return Estimate::ANY;
        }
        let has_var_tuple = |this: &Self, fact: Fact| {
            this.facts
                .shapes(fact)
                .iter()
                .any(|&shape| this.types.has_var_tuple(this.facts.shape_type(shape)))
        };
        let has_new_var_tuple =
            has_var_tuple(self, result) && !call.iter().any(|&arg| has_var_tuple(self, arg));
        match self.facts.as_instance(result) {
            Some(ty) if has_new_var_tuple && self.types.is_var_tuple(ty) => {
                let tail = Tail { element: self.types.params(ty)[0], count: None };
                Estimate::Within(self.types.tuple_with_tail(TypeList::new(), Some(tail)))
            }
            _ if has_new_var_tuple => Estimate::ANY,
            _ if self.facts.cases(result) <= 1 => Estimate::Exact(result),
            _ => {
                let union = self.facts.type_of(&mut self.types, result);
                Estimate::Within(self.within_union_limit(union))
            }
        }
    }

    fn is_tight_value(&mut self, value: Estimate) -> bool {
        let ty = self.estimated_type(value);
        self.is_tight(ty)
    }

    /// Whether all that a value holds is declared with a concrete type, and none of it is a function of the program's.
    fn is_tight(&mut self, ty: Type) -> bool {
        if let Some(&known) = self.planner.estimates.tight.get(&ty) {
            return known;
        }
        // A type that holds itself is as tight as its other parts.
        self.planner.estimates.tight.insert(ty, true);
        let is_own = self.types.decl_of(ty).is_some_and(|decl| !self.types.decls[decl].in_library);
        let parts: Option<TypeList> = match (self.types.data(ty), self.types.kind_of_decl(ty)) {
            _ if !self.types.is_type(ty) || self.types.singled_out(ty).is_some() => Some(TypeList::new()),
            (TypeData::Tuple(elements, None), _) => Some(elements.clone()),
            _ if !self.types.is_concrete(ty) || self.types.depth(ty) > DEEPEST_TIGHT_TYPE => None,
            (_, Some(DeclKind::Function | DeclKind::Closure)) if is_own => None,
            (_, Some(DeclKind::Kind)) => None,
            (TypeData::Named(_, element), Some(DeclKind::Buffer)) => Some(element.clone()),
            _ => Some(self.types.fields(ty).list.iter().map(|field| field.ty).collect()),
        };
        let is_tight = parts.is_some_and(|parts| parts.into_iter().all(|part| self.is_tight(part)));
        self.planner.estimates.tight.insert(ty, is_tight);
        is_tight
    }

    /// Those that some values of these types may reach, without those that a more specific one hides.
    fn methods_that_may_accept(
        &mut self,
        methods: Vec<Method>,
        types: &[Type],
        has_keywords: bool,
    ) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for method in methods {
            let definition = &self.methods.list[method].definition;
            let fixed = definition.params.len() + 1;
            let has_arity = types.len() == fixed || (types.len() > fixed && definition.rest.is_some());
            if !has_arity || (has_keywords && !definition.takes_keywords) {
                continue;
            }
            let signature = self.signature(method);
            // Julia has no such methods.
            if signature.params.iter().any(|&param| self.types.is_var_tuple(param)) {
                continue;
            }
            let overlaps = |(position, &ty)| self.types.meet(ty, signature.bound(position)) != Type::BOTTOM;
            if types.iter().enumerate().all(overlaps) {
                candidates.push((method, signature));
            }
        }
        for (_, covering) in candidates.clone() {
            if self.covers(&covering, types) {
                candidates.retain(|other| {
                    self.types.compare_signatures(&covering, &other.1, types.len()) != Ordering::Less
                });
            }
        }
        candidates
    }

    fn covers(&mut self, signature: &Signature, types: &[Type]) -> bool {
        let call = self.types.tuple(types.into());
        self.types.solve(call, signature.tuple, &signature.variables).is_some()
    }

    fn estimate_candidate(
        &mut self,
        (method, signature): &Candidate,
        call: &[Estimate],
        keywords: Option<Estimate>,
    ) -> Estimate {
        let narrowed = |(position, &arg)| self.narrow(arg, signature.bound(position));
        let call: Vec<Estimate> = call.iter().enumerate().map(narrowed).collect();
        let types = call.iter().map(|&arg| self.estimated_type(arg)).collect();
        let call_type = self.types.tuple(types);
        let statics = self.types.solve(call_type, signature.tuple, &signature.variables);
        let statics = statics.unwrap_or_else(|| vec![None; signature.variables.len()]);
        let params = self.first_locals(*method, &call, keywords);
        self.estimate_method(*method, params, &statics)
    }

    /// The callee, the keywords, the parameters and the further arguments, as the method takes them.
    fn first_locals(
        &mut self,
        method: Method,
        call: &[Estimate],
        keywords: Option<Estimate>,
    ) -> Vec<Estimate> {
        let definition = self.methods.list[method].definition.clone();
        let (fixed, rest) = call.split_at(definition.params.len() + 1);
        let mut locals = fixed.to_vec();
        if definition.takes_keywords {
            locals.insert(1, keywords.unwrap_or_else(|| Estimate::Exact(self.no_keywords())));
        }
        if definition.rest.is_some() {
            locals.push(self.estimate_tuple(rest, None));
        }
        locals
    }
}
