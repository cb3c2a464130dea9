//! Estimates what Julia's inference would find, where a program can tell.
//!
//! An empty comprehension has the inferred element type, and Julia sizes a `Dict` or a `Set` for a generator only
//! if it has inferred the elements. Our inference knows what each global, field and element really holds. Julia's
//! knows only how they are declared. So this runs a call again, on declared types and within Julia's limits. It
//! decides no representation, and is the same in both worlds.

mod bodies;
mod builtins;
mod calls;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::Specialiser;
use crate::define::methods::Method;
use crate::facts::Fact;
use crate::types::{Tail, Type, TypeData, TypeList};

/// Julia keeps no union of more members than this.
const LARGEST_UNION: usize = 3;
/// Nor one whose tuples hold unions to a greater depth than this.
const DEEPEST_UNION: usize = 3;
/// How many statements one question may run.
const MOST_STEPS: usize = 30_000;

/// What Julia knows of a value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Estimate {
    /// Its concrete type, and perhaps more.
    Exact(Fact),
    /// A union, an abstract type, or a tuple with one in it.
    Within(Type),
    /// Julia may well know its concrete type, but only the running program could tell us.
    Unsure,
}

impl Estimate {
    const NEVER: Estimate = Estimate::Exact(Fact::NEVER);
    const ANY: Estimate = Estimate::Within(Type::ANY);

    fn fact(self) -> Option<Fact> {
        if let Estimate::Exact(fact) = self { Some(fact) } else { None }
    }
}

/// A call of a method.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Frame {
    method: Method,
    /// Its first locals.
    params: Vec<Estimate>,
    /// How many calls in a row, up to this one, pass the library a value of no concrete type.
    looseness: usize,
}

#[derive(Default)]
pub struct Estimates {
    results: FxHashMap<Frame, Estimate>,
    /// The keys of `results`, oldest first.
    log: Vec<Frame>,
    active: Vec<bodies::Activation>,
    /// The closures that have captured a value of which Julia has no concrete type.
    loose_closures: FxHashSet<Type>,
    /// Which concrete types hold nothing that is declared less exactly than it is known.
    tight: FxHashMap<Type, bool>,
    steps_left: usize,
    /// While our own inference works for an estimate, whether it has met a limit of the closed world.
    has_met_limit: Option<bool>,
}

impl Estimates {
    /// Notes a limit of the closed world, and says whether only an estimate has met it.
    pub fn absorbs_limit(&mut self) -> bool {
        self.has_met_limit = self.has_met_limit.map(|_| true);
        self.has_met_limit.is_some()
    }

    /// For when methods have changed.
    pub fn forget(&mut self) {
        self.results.clear();
        self.log.clear();
    }
}

impl Specialiser<'_> {
    /// The type that Julia would infer for a call on values of these types, with each member of it as an array's
    /// element type would have it. It is `None` if that depends on more than we know.
    pub(super) fn estimate_result(&mut self, callee: Fact, types: &[Type]) -> Option<Type> {
        // The calls that are planned on the way are not cases of the one being planned.
        let outer = (std::mem::take(&mut self.planner.depth), self.planner.cases_left);
        let outer_steps = std::mem::replace(&mut self.planner.estimates.steps_left, MOST_STEPS);
        let result = self.estimate_on_types(Estimate::Exact(callee), types);
        self.planner.estimates.steps_left = outer_steps;
        (self.planner.depth, self.planner.cases_left) = outer;
        result
    }

    fn estimate_on_types(&mut self, callee: Estimate, types: &[Type]) -> Option<Type> {
        let mut call = vec![callee];
        call.extend(types.iter().map(|&ty| self.value_of_type(ty)));
        let result = Some(self.estimate_call(&call)).filter(|&result| result != Estimate::Unsure)?;
        let ty = self.estimated_type(result);
        let ty = self.types.erase_singletons(ty);
        let members: TypeList =
            self.types.members(ty).into_iter().map(|ty| self.as_element_type(ty)).collect();
        Some(self.types.union(&members))
    }

    /// A type with a free parameter gives way to Any, and a union inside a tuple to the ancestor of its members.
    fn as_element_type(&mut self, ty: Type) -> Type {
        match self.types.data(ty).clone() {
            TypeData::Where(..) => Type::ANY,
            TypeData::Tuple(elements, tail) => {
                let parts = elements.iter().copied().chain(tail.map(|tail| tail.element));
                if parts.into_iter().any(|part| matches!(self.types.data(part), TypeData::Where(..))) {
                    return Type::ANY;
                }
                let mut joined = |element: Type| match self.types.data(element).clone() {
                    TypeData::Union(members) => self.common_ancestor(&members),
                    _ => self.as_element_type(element),
                };
                let elements = elements.iter().map(|&element| joined(element)).collect();
                let tail = tail.map(|tail| Tail { element: joined(tail.element), ..tail });
                self.types.tuple_with_tail(elements, tail)
            }
            _ => ty,
        }
    }

    fn common_ancestor(&mut self, types: &[Type]) -> Type {
        types.iter().fold(Type::BOTTOM, |joined, &ty| self.types.join(joined, ty))
    }

    fn value_of_type(&mut self, ty: Type) -> Estimate {
        if ty == Type::BOTTOM {
            return Estimate::NEVER;
        }
        self.facts.of_type(&mut self.types, ty).map_or(Estimate::Within(ty), Estimate::Exact)
    }

    fn estimated_type(&mut self, estimate: Estimate) -> Type {
        match estimate {
            Estimate::Exact(fact) => self.facts.type_of(&mut self.types, fact),
            Estimate::Within(ty) => ty,
            Estimate::Unsure => Type::ANY,
        }
    }

    fn without_constants(&mut self, estimate: Estimate) -> Estimate {
        estimate.fact().map_or(estimate, |fact| Estimate::Exact(self.facts.generalise(&mut self.types, fact)))
    }

    /// An estimate for each member of a union.
    fn alternatives(&mut self, estimate: Estimate) -> Vec<Estimate> {
        let Estimate::Within(ty) = estimate else { return vec![estimate] };
        self.types.members(ty).into_iter().map(|member| self.value_of_type(member)).collect()
    }

    fn merge(&mut self, a: Estimate, b: Estimate) -> Estimate {
        match (a, b) {
            (Estimate::NEVER, only) | (only, Estimate::NEVER) => only,
            _ if a == b => a,
            (Estimate::ANY, _) | (_, Estimate::ANY) => Estimate::ANY,
            (Estimate::Unsure, _) | (_, Estimate::Unsure) => Estimate::Unsure,
            (Estimate::Exact(first), Estimate::Exact(second))
                if self.without_constants(a) == self.without_constants(b) =>
            {
                Estimate::Exact(self.facts.join(&mut self.types, first, second))
            }
            _ => {
                let types = [a, b].map(|estimate| self.estimated_type(estimate));
                let union = self.types.union(&types);
                let union = self.within_union_limit(union);
                let union = self.without_deep_unions(union, DEEPEST_UNION);
                self.value_of_type(union)
            }
        }
    }

    /// Puts Any for each union that lies inside `room` others, so that a loop which nests tuples settles.
    fn without_deep_unions(&mut self, ty: Type, room: usize) -> Type {
        match self.types.data(ty).clone() {
            TypeData::Union(_) if room == 0 => Type::ANY,
            TypeData::Union(members) => {
                let members: TypeList =
                    members.iter().map(|&member| self.without_deep_unions(member, room - 1)).collect();
                self.types.union(&members)
            }
            TypeData::Tuple(elements, tail) => {
                let elements =
                    elements.iter().map(|&element| self.without_deep_unions(element, room)).collect();
                self.types.tuple_with_tail(elements, tail)
            }
            _ => ty,
        }
    }

    /// Merges the members of a large union that are of one family, and gives up if too many are left.
    fn within_union_limit(&mut self, union: Type) -> Type {
        let members = self.types.members(union);
        if members.len() <= LARGEST_UNION {
            return union;
        }
        let mut families = TypeList::new();
        for member in members {
            let kin =
                (0..families.len()).find(|&index| self.types.join(families[index], member) != Type::ANY);
            match kin {
                Some(index) => families[index] = self.merge_kin(families[index], member),
                None => families.push(member),
            }
        }
        if families.len() <= LARGEST_UNION { self.types.union(&families) } else { Type::ANY }
    }

    /// Tuples of one length merge element by element.
    fn merge_kin(&mut self, a: Type, b: Type) -> Type {
        match (self.types.data(a).clone(), self.types.data(b).clone()) {
            (TypeData::Tuple(first, None), TypeData::Tuple(second, None)) if first.len() == second.len() => {
                let merged = |(&x, &y): (&Type, &Type)| {
                    let union = self.types.union(&[x, y]);
                    self.within_union_limit(union)
                };
                let elements = first.iter().zip(&second).map(merged).collect();
                self.types.tuple(elements)
            }
            _ => self.types.join(a, b),
        }
    }

    /// What is left of an estimate once the value is known to have a type.
    fn narrow(&mut self, estimate: Estimate, ty: Type) -> Estimate {
        let own = self.estimated_type(estimate);
        let shared = self.types.meet(own, ty);
        let narrowed = self.value_of_type(shared);
        match estimate {
            _ if shared == own => estimate,
            Estimate::Unsure if narrowed.fact().is_none() => Estimate::Unsure,
            Estimate::Exact(fact) if self.is_var_tuple(fact) => Estimate::Unsure,
            _ => narrowed,
        }
    }
}
