//! Chooses the method of a call, or says which argument must be known better first.

use std::cmp::Ordering;
use std::rc::Rc;

use smallvec::SmallVec;

use crate::Specialiser;
use crate::define::methods::Method;
use crate::facts::{Fact, Shape, ShapeData, ShapeList};
use crate::scopes::Module;
use crate::types::{Signature, Type, TypeData, TypeList};

/// A call is split into each combination of its arguments' shapes if there are no more than this.
const MOST_COMBINATIONS: usize = 4;

/// Whether the values of a shape have a type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    All,
    /// The shape is a tuple with a union in it, or one whose length is known only at run time.
    Some,
    None,
}

pub enum Choice {
    Method(Method, Vec<Option<Type>>),
    None,
    Ambiguous,
    /// The argument at this position must be taken in these cases.
    Split(usize, Vec<Fact>),
    /// It depends on the length or the elements of the `VarTuple` at this position.
    NeedsFixedTuple(usize),
}

/// Which methods may be chosen.
#[derive(Clone, Copy, Default)]
pub struct Demands {
    pub keywords: bool,
    /// It takes any number of further arguments.
    pub rest: bool,
    /// Each `VarTuple` is longer than any tuple type that a method names.
    pub long_tuples: bool,
    /// It accepts every call of this tuple type.
    pub covering: Option<Type>,
}

type Candidate = (Method, Rc<Signature>);

impl Specialiser<'_> {
    pub fn fit(&mut self, shape: Shape, ty: Type) -> Fit {
        if ty == Type::ANY || self.types.is_subtype(self.facts.dispatch_type(shape), ty) {
            return Fit::All;
        }
        let may_fit = match self.facts.data(shape).clone() {
            ShapeData::Any => ty != Type::BOTTOM,
            ShapeData::Tuple(elements) if self.facts.cases(self.facts.alone(shape)) > 1 => {
                self.tuple_may_fit(&elements, ty)
            }
            ShapeData::Instance(own) if self.types.is_var_tuple(own) => self.var_tuple_may_fit(own, ty),
            _ => false,
        };
        if may_fit { Fit::Some } else { Fit::None }
    }

    fn tuple_may_fit(&mut self, elements: &[Fact], ty: Type) -> bool {
        self.types.members(self.types.body(ty)).into_iter().any(|member| {
            let TypeData::Tuple(fixed, tail) = self.types.data(self.types.body(member)).clone() else {
                return false;
            };
            let wanted = fixed.iter().copied().chain(tail.map(|tail| tail.element).into_iter().cycle());
            let has_length =
                elements.len() == fixed.len() || (tail.is_some() && elements.len() > fixed.len());
            has_length
                && elements.iter().zip(wanted).all(|(&element, wanted)| {
                    let wanted = self.types.close_within(member, wanted);
                    let wanted = self.types.close_within(ty, wanted);
                    self.may_fit(element, wanted)
                })
        })
    }

    fn var_tuple_may_fit(&mut self, own: Type, ty: Type) -> bool {
        let element = self.types.params(own)[0];
        let element = self.facts.of_type(&mut self.types, element);
        self.types.members(self.types.body(ty)).into_iter().any(|member| {
            let TypeData::Tuple(fixed, tail) = self.types.data(self.types.body(member)).clone() else {
                return false;
            };
            let Some((element, first)) =
                element.zip(fixed.first().copied().or(tail.map(|tail| tail.element)))
            else {
                return true;
            };
            let first = self.types.close_within(member, first);
            let first = self.types.close_within(ty, first);
            self.may_fit(element, first)
        })
    }

    pub fn may_fit(&mut self, fact: Fact, ty: Type) -> bool {
        ty == Type::ANY
            || (0..self.facts.shapes(fact).len())
                .any(|index| self.fit(self.facts.shapes(fact)[index], ty) != Fit::None)
    }

    /// Whether each argument by itself may fit.
    pub fn may_accept(&mut self, signature: &Signature, call: &[Fact]) -> bool {
        let fixed = signature.params.len();
        (call.len() == fixed || (call.len() > fixed && signature.rest.is_some()))
            && call.iter().enumerate().all(|(position, &arg)| self.may_fit(arg, signature.bound(position)))
    }

    /// The methods of a callee that has one shape.
    pub fn methods_of(&mut self, callee: Fact, call: Option<&[Fact]>) -> Vec<Method> {
        let mut methods = Vec::new();
        for family in self.families(self.facts.shapes(callee)[0]) {
            self.wake_sketches(family, call);
            let table = self.methods.tables.entry(family).or_default();
            table.calls.extend(call.map(Into::into));
            methods.extend_from_slice(&table.methods);
        }
        methods
    }

    fn candidates(&mut self, call: &[Fact], demands: Demands) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        // What may be anything may be of a type that is loaded later.
        let is_settled = !call.iter().any(|&arg| self.facts.has_any(arg));
        for method in self.methods_of(call[0], Some(call)) {
            let definition = &self.methods.list[method].definition;
            let fixed = definition.params.len() + 1;
            let has_arity = if definition.rest.is_some() {
                call.len() >= fixed
            } else {
                call.len() == fixed && !demands.rest
            };
            if !has_arity
                || (demands.keywords && !definition.takes_keywords)
                || (!demands.keywords && self.methods.list[method].needs_keywords)
                || (is_settled && self.wants_unloaded_type(method))
            {
                continue;
            }
            let signature = self.signature(method);
            let covers =
                |this: &mut Self, ty| this.types.solve(ty, signature.tuple, &signature.variables).is_some();
            if self.may_accept(&signature, call) && demands.covering.is_none_or(|ty| covers(self, ty)) {
                candidates.push((method, signature));
            }
        }
        candidates
    }

    /// `call` is the callee, then the positional arguments.
    pub fn choose(&mut self, call: &[Fact], demands: Demands) -> Choice {
        if self.facts.only(call[0]).is_none() || call[0] == Fact::ANY {
            return Choice::Split(0, self.facts.split_once(&mut self.types, call[0]));
        }
        let mut candidates = self.candidates(call, demands);
        self.keep_sure_winner(call, &mut candidates);
        if let Some(split) = self.split_for(call, &candidates) {
            return split;
        }
        // Each argument's shapes are now alike to every candidate, so its first stands for it.
        let first_shapes: ShapeList = call.iter().map(|&arg| self.facts.shapes(arg)[0]).collect();
        let arg_types: TypeList = first_shapes.iter().map(|&shape| self.facts.dispatch_type(shape)).collect();
        let call_type = self.types.tuple(arg_types);
        let mut accepting: Vec<(Candidate, Vec<Option<Type>>)> = Vec::new();
        let mut doubtful: Vec<(usize, Candidate)> = Vec::new();
        for (method, signature) in candidates {
            let partial = (0..call.len())
                .find(|&position| self.fit(first_shapes[position], signature.bound(position)) == Fit::Some);
            let has_count = signature.rest.is_some_and(|rest| rest.count.is_some());
            if let Some(position) = partial {
                doubtful.push((position, (method, signature)));
            } else if signature.variables.is_empty() && !has_count {
                accepting.push(((method, signature), Vec::new()));
            } else if let Some(statics) = self.types.solve(call_type, signature.tuple, &signature.variables) {
                accepting.push(((method, signature), statics));
            }
        }
        let best = self.most_specific(&accepting, call.len());
        for (position, rival) in doubtful.into_iter().filter(|_| !demands.long_tuples) {
            let is_outranked = best.is_some_and(|best| {
                let winner = &accepting[best].0;
                let names_var_tuple = self.types.is_var_tuple(winner.1.bound(position))
                    && self.methods.list[rival.0].module == Module::BASE;
                names_var_tuple
                    || self.types.compare_signatures(&winner.1, &rival.1, call.len()) == Ordering::Less
            });
            if !is_outranked {
                return Choice::NeedsFixedTuple(position);
            }
        }
        match best {
            Some(best) => {
                let ((method, _), statics) = accepting.swap_remove(best);
                Choice::Method(method, statics)
            }
            None if accepting.is_empty() => Choice::None,
            None => Choice::Ambiguous,
        }
    }

    /// Drops the other candidates if one accepts every case of a call on unions, and outranks them.
    fn keep_sure_winner(&mut self, call: &[Fact], candidates: &mut Vec<Candidate>) {
        if candidates.len() < 2 || call.iter().all(|&arg| self.facts.cases(arg) == 1) {
            return;
        }
        for index in 0..candidates.len() {
            let signature = candidates[index].1.clone();
            let accepts_all = signature.variables.is_empty()
                && signature.rest.is_none()
                && call.iter().enumerate().all(|(position, &arg)| {
                    self.facts
                        .shape_list(arg)
                        .into_iter()
                        .all(|shape| self.fit(shape, signature.bound(position)) == Fit::All)
                });
            let winner = &candidates[index];
            if accepts_all
                && candidates
                    .iter()
                    .all(|other| other.0 == winner.0 || self.is_preferred(winner, other, call.len()))
            {
                *candidates = vec![candidates.swap_remove(index)];
                return;
            }
        }
    }

    /// A split that pays, or that the choice among the candidates needs.
    fn split_for(&mut self, call: &[Fact], candidates: &[Candidate]) -> Option<Choice> {
        let combinations =
            call.iter().fold(1usize, |count, &arg| count.saturating_mul(self.facts.shapes(arg).len()));
        let is_shared =
            candidates.iter().any(|candidate| self.methods.list[candidate.0].definition.hints.shared);
        let is_cheap = combinations <= MOST_COMBINATIONS && !is_shared && !candidates.is_empty();
        for (position, &arg) in call.iter().enumerate() {
            if self.facts.cases(arg) == 1 {
                continue;
            }
            let cases = if is_cheap && self.facts.only(arg).is_none() {
                self.facts.split_once(&mut self.types, arg)
            } else {
                self.group_alike(arg, position, candidates)
            };
            if !cases.is_empty() {
                return Some(Choice::Split(position, cases));
            }
        }
        None
    }

    /// Groups the shapes of an argument by which candidates accept them. There are no cases if all are alike.
    fn group_alike(&mut self, arg: Fact, position: usize, candidates: &[Candidate]) -> Vec<Fact> {
        let mut groups: Vec<(SmallVec<[Fit; 16]>, ShapeList)> = Vec::new();
        let mut cases = Vec::new();
        for shape in self.facts.shape_list(arg) {
            let fits: SmallVec<[Fit; 16]> =
                candidates.iter().map(|candidate| self.fit(shape, candidate.1.bound(position))).collect();
            let needs_own_type = candidates.iter().zip(&fits).any(|(candidate, &fit)| {
                fit == Fit::Some || (fit == Fit::All && candidate.1.binds(&self.types, position))
            });
            if needs_own_type {
                cases.push(self.facts.alone(shape));
            } else if let Some(group) = groups.iter_mut().find(|group| group.0 == fits) {
                group.1.push(shape);
            } else {
                groups.push((fits, ShapeList::from_slice(&[shape])));
            }
        }
        if groups.is_empty() && cases.len() == 1 {
            return self.facts.split_once(&mut self.types, arg);
        }
        if groups.len() + cases.len() > 1 {
            cases.extend(groups.into_iter().map(|group| self.facts.set(group.1)));
        }
        cases
    }

    fn most_specific<T>(&mut self, accepting: &[(Candidate, T)], count: usize) -> Option<usize> {
        let mut best = 0;
        for index in 1..accepting.len() {
            if self.is_preferred(&accepting[index].0, &accepting[best].0, count) {
                best = index;
            }
        }
        let winner = &accepting.get(best)?.0;
        let beats = |this: &mut Self, other: &Candidate| {
            other.0 == winner.0 || this.is_preferred(winner, other, count)
        };
        if accepting.iter().all(|other| beats(self, &other.0)) {
            return Some(best);
        }
        // The order is not transitive: one that nothing beats wins, if each of the others loses to something.
        let unbeaten: Vec<usize> = (0..accepting.len())
            .filter(|&index| {
                !accepting.iter().any(|other| {
                    other.0.0 != accepting[index].0.0
                        && self.is_preferred(&other.0, &accepting[index].0, count)
                })
            })
            .collect();
        let in_library =
            accepting.iter().all(|candidate| self.methods.list[candidate.0.0].module == Module::BASE);
        if let [only] = unbeaten[..] { Some(only) } else { in_library.then_some(best) }
    }

    /// The library's signatures are not Julia's, so only the program's own methods can be ambiguous. It
    /// wins over the library; within the library, the leftmost difference decides.
    fn is_preferred(&mut self, a: &Candidate, b: &Candidate, count: usize) -> bool {
        let in_library = [a, b].map(|candidate| self.methods.list[candidate.0].module == Module::BASE);
        if in_library == [false, false] && !self.native.is_on {
            let [first, second] = [a, b].map(|candidate| candidate.1.whole(&mut self.types));
            return self.types.is_more_specific(first, second);
        }
        let place =
            |candidate: &Candidate| (self.methods.list[candidate.0].definition.span.start, candidate.0);
        let order = self.types.compare_signatures(&a.1, &b.1, count).then_with(|| match in_library {
            [true, true] => self
                .types
                .votes(&a.1, &b.1, count)
                .into_iter()
                .fold(Ordering::Equal, Ordering::then)
                .then(place(b).cmp(&place(a))),
            [first, second] => first.cmp(&second),
        });
        order == Ordering::Less
    }
}
