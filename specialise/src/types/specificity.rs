//! Which of two methods that both accept a call is the more specific.
//!
//! A strict subtype always is. Otherwise the parameters vote, and a method wins if some are for it
//! and none against.

use std::cmp::Ordering;

use super::{DeclKind, Tail, Type, TypeData, TypeList, Types, Var};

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
        let bounds = each.map(|param| types.quantify_all(&variables, param)).collect();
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
        match (self.is_subtype(a, b), self.is_subtype(b, a)) {
            (false, false) => {}
            (below, above) => return above.cmp(&below),
        }
        let (first, second) = (self.data(self.body(a)).clone(), self.data(self.body(b)).clone());
        match (first, second) {
            (TypeData::Union(_), _) | (_, TypeData::Union(_)) => {
                let (first, second) = (self.closed_members(a), self.closed_members(b));
                let pairs = first.iter().flat_map(|&x| second.iter().map(move |&y| (x, y)));
                let votes: Vec<Ordering> = pairs.map(|(x, y)| self.compare_types(x, y)).collect();
                unanimous(votes)
                    .unwrap_or(Ordering::Equal)
                    .then_with(|| (first.len() > 1).cmp(&(second.len() > 1)))
            }
            _ if self.outranks_kind(a, b) => Ordering::Less,
            _ if self.outranks_kind(b, a) => Ordering::Greater,
            (TypeData::Named(x, _), TypeData::Named(y, _)) if x != y => {
                self.descends(y, x).cmp(&self.descends(x, y))
            }
            (TypeData::Named(_, x), TypeData::Named(_, y)) => self.compare_parts(a, &x, b, &y),
            (TypeData::Tuple(x, x_tail), TypeData::Tuple(y, y_tail)) => {
                let length = x.len().max(y.len()).max(1);
                let padded = |fixed: &[Type], tail: Option<Tail>| -> TypeList {
                    fixed
                        .iter()
                        .copied()
                        .chain(tail.map(|tail| tail.element).into_iter().cycle())
                        .take(length)
                        .collect()
                };
                let by_arity = x_tail.is_some().cmp(&y_tail.is_some());
                self.compare_parts(a, &padded(&x, x_tail), b, &padded(&y, y_tail)).then(by_arity)
            }
            _ => self.is_var_tuple(b).cmp(&self.is_var_tuple(a)),
        }
    }

    /// A `Type{...}` that says something of its parameter is more specific than `DataType` and its like.
    fn outranks_kind(&self, ty: Type, kind: Type) -> bool {
        self.decl_of(ty) == Some(self.core.type_) && matches!(self.kind_of_decl(kind), Some(DeclKind::Kind))
    }

    fn compare_parts(&mut self, a: Type, first: &[Type], b: Type, second: &[Type]) -> Ordering {
        let mut votes = Vec::new();
        for (&x, &y) in first.iter().zip(second) {
            let (x, y) = (self.close_within(a, x), self.close_within(b, y));
            votes.push(match (self.is_type(x), self.is_type(y)) {
                (true, true) => self.compare_types(x, y),
                (first_is_type, second_is_type) => first_is_type.cmp(&second_is_type),
            });
        }
        unanimous(votes).unwrap_or(Ordering::Equal)
    }

    fn closed_members(&mut self, ty: Type) -> TypeList {
        self.members(self.body(ty)).iter().map(|&member| self.close_within(ty, member)).collect()
    }

    /// A part of the body of `whole`, under the `where`s of `whole`.
    pub fn close_within(&mut self, whole: Type, part: Type) -> Type {
        let TypeData::Where(var, body) = *self.data(whole) else { return part };
        let inner = self.close_within(body, part);
        self.quantify(var, inner)
    }
}
