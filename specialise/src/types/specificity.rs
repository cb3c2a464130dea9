//! Which of two methods that both accept a call is the more specific.
//!
//! The program's own methods are ranked as Julia ranks them: see [`super::ranking`]. The library's
//! signatures are not Julia's, so there the parameters vote, and a method wins if some are for it and none against.

use std::cmp::Ordering;

use super::{Tail, Type, TypeData, TypeList, Types, Var};

/// The types that a method accepts, the callee's first.
#[derive(Clone, Debug)]
pub struct Signature {
    pub variables: Vec<Var>,
    pub params: TypeList,
    pub rest: Option<Tail>,
    /// A tuple of them all, which may use the variables.
    pub tuple: Type,
    /// Each parameter by itself, with its variables quantified; then the further arguments.
    bounds: TypeList,
}

impl Signature {
    pub fn new(types: &mut Types, variables: Vec<Var>, params: TypeList, rest: Option<Tail>) -> Signature {
        let tuple = types.tuple_with_tail(params.clone(), rest);
        let each = params.iter().copied().chain(rest.map(|rest| rest.element));
        let bounds = each.map(|param| types.close_parameter(param, &variables, tuple)).collect();
        Signature { variables, params, rest, tuple, bounds }
    }

    /// A closed type that holds whatever the method accepts at this position.
    pub fn bound(&self, position: usize) -> Type {
        self.bounds[position.min(self.bounds.len() - 1)]
    }

    /// Whether the type of the argument at this position bears on a variable.
    pub fn binds(&self, types: &Types, position: usize) -> bool {
        let param = self.params.get(position).copied().or(self.rest.map(|rest| rest.element));
        param.is_some_and(|param| !types.is_closed(param))
    }

    pub fn whole(&self, types: &mut Types) -> Type {
        types.quantify_all(&self.variables, self.tuple)
    }
}

/// The verdict of several votes: `Less` is the more specific, and `None` a disagreement.
fn unanimous(votes: impl IntoIterator<Item = Ordering>) -> Option<Ordering> {
    votes.into_iter().try_fold(Ordering::Equal, |verdict, vote| {
        (verdict == Ordering::Equal || vote != verdict.reverse()).then_some(verdict.then(vote))
    })
}

impl Types {
    /// A variable that stands between braces elsewhere in the signature is not diagonal in this parameter.
    fn close_parameter(&mut self, param: Type, variables: &[Var], signature: Type) -> Type {
        variables.iter().rev().fold(param, |param, &var| {
            let looks_diagonal = self.covariant_uses(param, var) > 1 && !self.is_invariant_in(param, var);
            if looks_diagonal && self.is_invariant_in(signature, var) {
                self.substitute(param, &[(var, self.vars[var].upper)])
            } else {
                self.quantify(var, param)
            }
        })
    }

    /// `Less` if `a` is the more specific for a call with `count` arguments, and `Equal` if neither is.
    pub fn compare_signatures(&mut self, a: &Signature, b: &Signature, count: usize) -> Ordering {
        let Some(verdict) = unanimous(self.votes(a, b, count)) else { return Ordering::Equal };
        let has_variables = !a.variables.is_empty() || !b.variables.is_empty();
        let by_inclusion = if has_variables {
            let (first, second) = (a.whole(self), b.whole(self));
            self.is_subtype(second, first).cmp(&self.is_subtype(first, second))
        } else {
            Ordering::Equal
        };
        let by_arity = a.rest.is_some().cmp(&b.rest.is_some()).then(b.params.len().cmp(&a.params.len()));
        by_inclusion.then(verdict).then(by_arity)
    }

    /// What each position says, from the left. Further arguments have a say even if the call has none.
    pub fn votes(&mut self, a: &Signature, b: &Signature, count: usize) -> Vec<Ordering> {
        let positions = count + usize::from(a.rest.is_some() && b.rest.is_some());
        let positions = 0..positions.min(a.bounds.len().max(b.bounds.len()));
        positions.map(|position| self.compare_types(a.bound(position), b.bound(position))).collect()
    }

    /// Compares two closed types that have a value in common.
    fn compare_types(&mut self, a: Type, b: Type) -> Ordering {
        let is_union = |ty: Type| matches!(self.data(self.body(ty)), TypeData::Union(_));
        let by_form = is_union(a).cmp(&is_union(b)).then(self.is_var_tuple(b).cmp(&self.is_var_tuple(a)));
        if self.is_equal(a, b) {
            return Ordering::Equal;
        }
        self.is_more_specific(b, a).cmp(&self.is_more_specific(a, b)).then(by_form)
    }

    /// A part of the body of `whole`, under the `where`s of `whole`.
    pub fn close_within(&mut self, whole: Type, part: Type) -> Type {
        let TypeData::Where(var, body) = *self.data(whole) else { return part };
        let inner = self.close_within(body, part);
        self.quantify(var, inner)
    }
}
