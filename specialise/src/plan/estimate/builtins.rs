//! Estimates the built-in functions. Memory gives the type that it is declared with.

use super::Estimate;
use super::bodies::Nesting;
use crate::Specialiser;
use crate::facts::{Fact, FactList, ShapeData};
use crate::plan::builtins::Builtin;
use crate::plan::builtins::buffers::BufferFn;
use crate::plan::builtins::calling::CallingFn;
use crate::plan::builtins::fields::FieldFn;
use crate::plan::builtins::identity::IdentityFn;
use crate::plan::builtins::reflection::ReflectionFn;
use crate::plan::builtins::scalars::ScalarFn;
use crate::types::{Tail, Type, TypeData, TypeList};

/// A splat of unknown length is tried with each length up to this, and then with more until a method accepts it.
const USUAL_SPLAT: usize = 2;
const LONGEST_SPLAT: usize = 8;

impl Specialiser<'_> {
    pub(super) fn estimate_builtin(&mut self, builtin: Builtin, call: &[Estimate]) -> Estimate {
        let bool = Estimate::Exact(self.bool_fact());
        let int = Estimate::Exact(self.int_fact());
        match (builtin, &call[1..]) {
            (Builtin::Identity(function), args) => self.estimate_identity(function, args),
            (Builtin::Field(FieldFn::Tuple), elements) => self.estimate_tuple(elements, None),
            (Builtin::Field(FieldFn::New) | Builtin::Calling(CallingFn::SomeValue), &[ty, ..])
            | (Builtin::Scalar(ScalarFn::Bitcast), &[ty, Estimate::Within(_)]) => {
                self.type_in(ty).map_or(Estimate::ANY, |ty| self.value_of_type(ty))
            }
            (Builtin::Field(FieldFn::Get), &[holder, key]) => self.estimate_field(holder, key),
            (Builtin::Field(FieldFn::Item), &[tuple, _]) => self.estimate_field(tuple, int),
            (Builtin::Field(FieldFn::Set) | Builtin::Buffer(BufferFn::Set), &[.., value])
            | (Builtin::Field(FieldFn::Distinct), &[value]) => value,
            (Builtin::Field(FieldFn::Count), &[holder])
                if let Some((elements, None)) = self.elements_of(holder) =>
            {
                Estimate::Exact(self.int_constant(elements.len() as i64))
            }
            (Builtin::Field(FieldFn::Number) | Builtin::Buffer(BufferFn::CheckIndex), _) => int,
            (Builtin::Buffer(BufferFn::Get), &[Estimate::Exact(buffer), _]) => {
                let element = self.facts.as_instance(buffer).map(|ty| self.types.params(ty)[0]);
                self.value_of_type(element.unwrap_or(Type::ANY))
            }
            (Builtin::Buffer(BufferFn::Check | BufferFn::Copy | BufferFn::Unset), _) => {
                Estimate::Exact(Fact::NOTHING)
            }
            (Builtin::Scalar(ScalarFn::Select), &[_, first, second]) => self.merge(first, second),
            (Builtin::Question(_), _) => bool,
            (Builtin::Calling(CallingFn::Apply), [callee, parts @ ..]) => self.estimate_splat(*callee, parts),
            (Builtin::Calling(CallingFn::Keywords), [keywords, call @ ..]) if !call.is_empty() => {
                let none = Estimate::Exact(self.no_keywords());
                self.estimate_with_keywords(call, Some(*keywords).filter(|&keywords| keywords != none))
            }
            (Builtin::Calling(CallingFn::ReturnType | CallingFn::EstimatedType), [callee, types @ ..]) => {
                self.estimate_question(*callee, types)
            }
            (Builtin::Calling(CallingFn::UnlessNested), &[alone, nested]) => match self.nesting() {
                Nesting::None => alone,
                Nesting::Direct => nested,
                Nesting::ThroughFunction => Estimate::Unsure,
            },
            (Builtin::Calling(CallingFn::IsOpen), _) => Estimate::Exact(self.bool_constant(false)),
            (Builtin::Calling(CallingFn::Unsupported | CallingFn::NeedsOpen), _) => Estimate::NEVER,
            (Builtin::Calling(CallingFn::Applicable | CallingFn::HasOwnMethod | CallingFn::HasMethod), _)
            | (Builtin::Field(FieldFn::IsDefined), _) => self.estimate_pure(call, bool),
            (Builtin::Calling(_), _) => Estimate::ANY,
            (Builtin::Reflection(ReflectionFn::Subtype), _) => self.estimate_pure(call, bool),
            _ => self.estimate_pure(call, Estimate::ANY),
        }
    }

    /// For a built-in whose result follows from the types of its arguments, if those are known.
    fn estimate_pure(&mut self, call: &[Estimate], otherwise: Estimate) -> Estimate {
        let facts: Option<FactList> = call.iter().map(|arg| arg.fact()).collect();
        facts.map_or(otherwise, |facts| self.infer_exactly(&facts))
    }

    /// The type that the value is.
    fn type_in(&self, value: Estimate) -> Option<Type> {
        self.facts.as_type(value.fact()?)
    }

    /// The `T` of a call of `isa(x, T)`.
    pub(super) fn type_tested_by(&self, call: &[Estimate]) -> Option<Type> {
        let &[Estimate::Exact(callee), _, ty] = call else { return None };
        self.type_in(ty).filter(|_| matches!(self.builtin(callee), Some(Builtin::Identity(IdentityFn::Isa))))
    }

    fn estimate_identity(&mut self, function: IdentityFn, args: &[Estimate]) -> Estimate {
        let is_known = |this: &Self, arg: Estimate| arg.fact().is_some_and(|fact| this.facts.is_known(fact));
        let Some(&value) = args.first() else { return Estimate::NEVER };
        let own = self.estimated_type(value);
        let other = args.last().and_then(|&ty| self.type_in(ty));
        let answer = match (function, args) {
            (IdentityFn::TypeAssert, _) => return self.narrow(value, other.unwrap_or(Type::ANY)),
            (IdentityFn::TypeOf | IdentityFn::ExactType, _) if value.fact().is_none() => {
                return Estimate::Within(Type::DATA_TYPE);
            }
            (IdentityFn::ExactType, _) if self.type_in(value).is_some() => {
                return Estimate::Exact(self.type_fact(own));
            }
            (IdentityFn::TypeOf | IdentityFn::ExactType, _) => {
                let ty = self.types.erase_singletons(own);
                return Estimate::Exact(self.type_fact(ty));
            }
            (IdentityFn::IsConstant, _) => Some(is_known(self, value)),
            (IdentityFn::Egal, &[a, b]) if is_known(self, a) && is_known(self, b) => Some(a == b),
            (IdentityFn::Egal, &[_, other]) => {
                let other = self.estimated_type(other);
                (self.types.meet(own, other) == Type::BOTTOM).then_some(false)
            }
            (IdentityFn::Isa, _) if let Some(ty) = other => match self.types.meet(own, ty) {
                Type::BOTTOM => Some(false),
                _ => self.types.is_subtype(own, ty).then_some(true),
            },
            _ => None,
        };
        Estimate::Exact(match answer {
            Some(answer) => self.bool_constant(answer),
            None => self.bool_fact(),
        })
    }

    /// A tuple of some elements, and then of any number of `repeated`.
    pub(super) fn estimate_tuple(&mut self, elements: &[Estimate], repeated: Option<Estimate>) -> Estimate {
        let facts: Option<FactList> = elements.iter().map(|element| element.fact()).collect();
        match facts {
            Some(facts) if repeated.is_none() => Estimate::Exact(self.facts.tuple(&mut self.types, facts)),
            _ if elements.contains(&Estimate::Unsure) && !elements.contains(&Estimate::ANY) => {
                Estimate::Unsure
            }
            _ => {
                let types: TypeList = elements.iter().map(|&element| self.estimated_type(element)).collect();
                let tail =
                    repeated.map(|element| Tail { element: self.estimated_type(element), count: None });
                Estimate::Within(self.types.tuple_with_tail(types, tail))
            }
        }
    }

    /// The reverse of [`Self::estimate_tuple`].
    fn elements_of(&mut self, tuple: Estimate) -> Option<(Vec<Estimate>, Option<Estimate>)> {
        match tuple {
            Estimate::Exact(fact) => {
                Some((self.facts.as_tuple(fact)?.iter().copied().map(Estimate::Exact).collect(), None))
            }
            Estimate::Within(ty) if matches!(self.types.data(self.types.body(ty)), TypeData::Tuple(..)) => {
                let (fixed, repeated) = self.types.closed_elements(ty);
                let fixed = fixed.into_iter().map(|ty| self.value_of_type(ty)).collect();
                Some((fixed, repeated.map(|ty| self.value_of_type(ty))))
            }
            _ => None,
        }
    }

    fn estimate_field(&mut self, holder: Estimate, key: Estimate) -> Estimate {
        let name = key.fact().and_then(|key| self.facts.symbol(key));
        let index =
            key.fact().and_then(|key| self.facts.bits(key)).map(|index| index.wrapping_sub(1) as usize);
        if let Some(&ShapeData::Module(module)) = holder.fact().and_then(|fact| self.facts.only_data(fact)) {
            let global = name.map(|name| self.resolve(module, name));
            return global.map_or(Estimate::ANY, |global| self.estimate_global(global));
        }
        let (fields, repeated) = match self.elements_of(holder) {
            Some(elements) => elements,
            None => {
                let owner = self.estimated_type(holder);
                let mut declared = self.types.fields(owner).list;
                if declared.is_empty() || (self.types.is_var_tuple(owner) && name.is_none()) {
                    return if self.types.is_var_tuple(owner) { Estimate::Unsure } else { Estimate::ANY };
                }
                declared.retain(|field| name.is_none_or(|name| field.name == name));
                let types: TypeList =
                    declared.iter().map(|field| self.types.close_within(owner, field.ty)).collect();
                (types.into_iter().map(|ty| self.value_of_type(ty)).collect(), None)
            }
        };
        match index {
            Some(index) => fields.get(index).copied().or(repeated).unwrap_or(Estimate::NEVER),
            None => fields
                .into_iter()
                .chain(repeated)
                .fold(Estimate::NEVER, |merged, field| self.merge(merged, field)),
        }
    }

    fn estimate_splat(&mut self, callee: Estimate, parts: &[Estimate]) -> Estimate {
        let mut call = vec![callee];
        let mut repeated: Option<Estimate> = None;
        for &part in parts {
            let (fixed, tail) = match self.elements_of(part) {
                Some(elements) => elements,
                None if matches!(part, Estimate::Within(_)) => (Vec::new(), Some(Estimate::ANY)),
                None => return Estimate::Unsure,
            };
            if repeated.is_none() {
                call.extend_from_slice(&fixed);
                repeated = tail;
            } else {
                repeated = repeated.into_iter().chain(fixed).chain(tail).reduce(|a, b| self.merge(a, b));
            }
        }
        let Some(repeated) = repeated else { return self.estimate_call(&call) };
        if callee == Estimate::Exact(self.library_value("tuple".into())) {
            return self.estimate_tuple(&call[1..], Some(repeated));
        }
        let mut merged = Estimate::NEVER;
        for length in 0..=LONGEST_SPLAT {
            let result = self.estimate_call(&call);
            merged = self.merge(merged, result);
            if length >= USUAL_SPLAT && merged != Estimate::NEVER {
                return merged;
            }
            call.push(repeated);
        }
        Estimate::ANY
    }

    /// A question about a result type, inside the code that is being estimated.
    fn estimate_question(&mut self, callee: Estimate, types: &[Estimate]) -> Estimate {
        let types: Option<TypeList> = types.iter().map(|&ty| self.type_in(ty)).collect();
        let Some(types) = types.filter(|types| !types.iter().any(|&ty| self.has_loose_closure(ty))) else {
            return Estimate::ANY;
        };
        // The call gives nothing yet if it is part of a recursion.
        let answer = self.estimate_on_types(callee, &types).filter(|&ty| ty != Type::BOTTOM);
        answer.map_or(Estimate::Unsure, |ty| Estimate::Exact(self.type_fact(ty)))
    }

    /// Whether Julia would have no concrete type where we have this one.
    fn has_loose_closure(&self, ty: Type) -> bool {
        self.planner.estimates.loose_closures.contains(&ty)
            || self.types.params(ty).iter().any(|&param| self.has_loose_closure(param))
    }
}
