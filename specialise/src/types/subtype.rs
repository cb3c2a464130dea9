//! Subtyping, after Zappa Nardelli and others, "Julia Subtyping: A Rational Reconstruction".
//!
//! A variable bound on the left stands for every type within its bounds. One bound on the right stands
//! for some type, and its bounds tighten as the comparison goes. A choice among the members of a union
//! on the right is final once that union is passed, which is sound, and incomplete in rare cases.

use super::{Tail, Type, TypeData, TypeList, Types, Var, VarData};

/// A comparison with a bound that nests deeper than this is remembered.
const DEEP_BOUND: usize = 8;

/// What is known of a variable that is in scope.
#[derive(Clone, Copy)]
struct Binding {
    var: Var,
    lower: Type,
    upper: Type,
    on_right: bool,
    /// How many braces were open where it was bound.
    depth: u32,
    covariant_uses: usize,
    is_invariant: bool,
    /// Whether a diagonal variable on the right has taken it as its value.
    must_be_concrete: bool,
}

struct Comparison<'a> {
    types: &'a mut Types,
    bindings: Vec<Binding>,
    depth: u32,
    /// Every variable that has been bound. Another's bounds may still name it, so it is never bound again.
    used: Vec<Var>,
    /// Whether the types being compared are themselves a variable's bound and its value. That is no use of a variable.
    is_at_bound: bool,
}

impl Types {
    /// Whether `a <: b`, for closed types.
    pub fn is_subtype(&mut self, a: Type, b: Type) -> bool {
        if a == b || a == Type::BOTTOM || (b == Type::ANY && self.is_type(a)) {
            return true;
        }
        if let Some(answer) = self.compare_names(a, b).or_else(|| self.subtypes.get(&(a, b)).copied()) {
            return answer;
        }
        let answer = Comparison::new(self).subtype(a, b) || self.is_subtype_through_bounds(a, b);
        self.subtypes.insert((a, b), answer);
        answer
    }

    /// A variable that is as good as its bound may hide a union or a concrete type.
    fn is_subtype_through_bounds(&mut self, a: Type, b: Type) -> bool {
        let body = self.data(self.body(a));
        // Julia sees this only of whole elements. A bound that is another variable could make that one diagonal.
        let is_plain = |part: Type| match *self.data(part) {
            TypeData::Var(var) => self.is_closed(self.vars[var].upper),
            _ => self.is_closed(part),
        };
        if !matches!(body, TypeData::Tuple(..)) || !self.parts(body).into_iter().all(is_plain) {
            return false;
        }
        let simpler = self.as_part(a);
        simpler != a && self.is_subtype(simpler, b)
    }

    /// The answer, where the declarations alone give it.
    fn compare_names(&self, a: Type, b: Type) -> Option<bool> {
        let (own, wanted) = (self.decl_of(a)?, self.decl_of(b)?);
        if own == self.core.type_ {
            return None;
        }
        let descends = self.descends(own, wanted);
        // A variable of the program's may have wider bounds than the supertype that it is passed to.
        let keeps_bounds = self.decls[own].in_library || !matches!(self.data(a), TypeData::Where(..));
        (!descends || (self.decls[wanted].wrapper == b && keeps_bounds)).then_some(descends)
    }

    pub fn is_equal(&mut self, a: Type, b: Type) -> bool {
        a == b || (self.is_subtype(a, b) && self.is_subtype(b, a))
    }

    /// If `a <: b` for some values of `variables`, those values. One that nothing decides is `None`,
    /// and so is one that only has to include some types which are not just one concrete type.
    pub fn solve(&mut self, a: Type, b: Type, variables: &[Var]) -> Option<Vec<Option<Type>>> {
        let mut comparison = Comparison::new(self);
        for &var in variables {
            comparison.bind(var, true);
        }
        if !comparison.subtype(a, b) {
            return None;
        }
        let mut values = vec![None; variables.len()];
        for value in values.iter_mut().rev() {
            let Binding { lower, upper, is_invariant, .. } = *comparison.bindings.last()?;
            if !comparison.unbind(b) {
                return None;
            }
            let is_decided = (lower != Type::BOTTOM || upper == lower)
                && comparison.types.is_closed(lower)
                && (is_invariant || comparison.types.is_leaf(lower));
            *value = is_decided.then_some(lower);
        }
        Some(values)
    }

    /// Whether a bound has no other subtype than the empty one.
    pub(super) fn is_leaf(&self, ty: Type) -> bool {
        ty == Type::BOTTOM || self.is_concrete(ty) || self.singled_out(ty).is_some() || !self.is_type(ty)
    }

    /// How many elements of a value of type `ty` have the type `var`, counting a tail as two.
    pub(super) fn covariant_uses(&self, ty: Type, var: Var) -> usize {
        match self.data(ty) {
            TypeData::Var(own) => usize::from(*own == var),
            TypeData::Where(_, body) => self.covariant_uses(*body, var),
            TypeData::Union(members) => {
                members.iter().map(|&member| self.covariant_uses(member, var)).max().unwrap_or(0)
            }
            TypeData::Tuple(elements, tail) => {
                let repeated = tail.iter().flat_map(|tail| [tail.element; 2]);
                elements.iter().copied().chain(repeated).map(|part| self.covariant_uses(part, var)).sum()
            }
            _ => 0,
        }
    }

    /// Whether two canonical types differ only in tuples whose length is known at run time.
    fn may_coincide(&self, a: Type, b: Type) -> bool {
        let is_tuple = |ty: Type| matches!(self.data(ty), TypeData::Tuple(..));
        if a == b || !(self.has_var_tuple(a) || self.has_var_tuple(b)) {
            return a == b;
        }
        if self.is_var_tuple(a) != self.is_var_tuple(b) {
            return is_tuple(a) || is_tuple(b);
        }
        let (own, others) = (self.parts(self.data(a)), self.parts(self.data(b)));
        self.decl_of(a) == self.decl_of(b)
            && own.len() == others.len()
            && own.iter().zip(others).all(|(&x, y)| self.may_coincide(x, y))
    }

    /// Whether `var` stands between the braces of a named type.
    pub(super) fn is_invariant_in(&self, ty: Type, var: Var) -> bool {
        self.mentions(ty, var)
            && match self.data(ty) {
                TypeData::Named(..) => true,
                data => self.parts(data).iter().any(|&part| self.is_invariant_in(part, var)),
            }
    }
}

impl<'a> Comparison<'a> {
    fn new(types: &'a mut Types) -> Self {
        Comparison { types, bindings: Vec::new(), depth: 0, used: Vec::new(), is_at_bound: false }
    }

    fn place(&self, var: Var) -> Option<usize> {
        self.bindings.iter().rposition(|binding| binding.var == var)
    }

    /// The binding of `ty`, if it is a variable that may still be chosen.
    fn open_place(&self, ty: Type) -> Option<usize> {
        let TypeData::Var(var) = *self.types.data(ty) else { return None };
        self.place(var).filter(|&place| self.bindings[place].on_right)
    }

    fn bounds(&self, var: Var) -> (Type, Type) {
        match self.place(var) {
            Some(place) => (self.bindings[place].lower, self.bindings[place].upper),
            None => (self.types.vars[var].lower, self.types.vars[var].upper),
        }
    }

    fn bind(&mut self, var: Var, on_right: bool) {
        let VarData { lower, upper, .. } = self.types.vars[var];
        let depth = self.depth;
        self.used.push(var);
        self.bindings.push(Binding {
            var,
            lower,
            upper,
            on_right,
            depth,
            covariant_uses: 0,
            is_invariant: false,
            must_be_concrete: false,
        });
    }

    /// Ends the scope of the last variable, and applies the diagonal rule: one that is used
    /// twice in `body`, never between braces, stands for a concrete type.
    fn unbind(&mut self, body: Type) -> bool {
        let binding = self.bindings.pop().expect("a variable is bound");
        let Binding { var, lower, upper, .. } = binding;
        let uses =
            binding.covariant_uses + if binding.on_right { 0 } else { self.types.covariant_uses(body, var) };
        let is_diagonal = uses > 1 && !self.types.is_invariant_in(body, var);
        if binding.must_be_concrete && !is_diagonal && !self.types.is_leaf(upper) {
            return false;
        }
        let applies = is_diagonal && !binding.is_invariant && self.types.is_leaf(self.types.vars[var].lower);
        if !applies && !binding.must_be_concrete {
            return true;
        }
        let TypeData::Var(value) = *self.types.data(lower) else { return self.types.is_leaf(lower) };
        if let Some(place) = self.place(value) {
            self.bindings[place].must_be_concrete = true;
        }
        true
    }

    /// Compares types that are a bound and a value, or with `is_at_bound` false, parts of two others.
    fn compare_inner(&mut self, a: Type, b: Type, is_at_bound: bool) -> bool {
        // A bound is compared twice at each level of nesting.
        let is_deep_bound = is_at_bound && self.types.depth(b) > DEEP_BOUND;
        if is_deep_bound && self.types.is_closed(a) && self.types.is_closed(b) && !self.types.has_var_tuple(a)
        {
            return self.types.is_subtype(a, b);
        }
        let outer = std::mem::replace(&mut self.is_at_bound, is_at_bound);
        let holds = self.subtype(a, b);
        self.is_at_bound = outer;
        holds
    }

    fn under(
        &mut self,
        var: Var,
        body: Type,
        on_right: bool,
        compare: impl FnOnce(&mut Self, Type) -> bool,
    ) -> bool {
        let (var, body) = if self.used.contains(&var) {
            let renamed = self.types.vars.push(self.types.vars[var]);
            let value = self.types.variable(renamed);
            (renamed, self.types.substitute(body, &[(var, value)]))
        } else {
            (var, body)
        };
        self.bind(var, on_right);
        let holds = compare(self, body);
        self.unbind(body) && holds
    }

    fn subtype(&mut self, a: Type, b: Type) -> bool {
        use TypeData::*;
        if self.bindings.is_empty() && a == b {
            return true;
        }
        let (left, right) = (self.types.data(a).clone(), self.types.data(b).clone());
        match (self.open_place(a), self.open_place(b)) {
            (Some(place), _) if self.bindings[place].upper == b && !self.types.is_closed(b) => return true,
            _ if a == b && (self.types.is_closed(a) || matches!(left, Var(_))) => return true,
            (Some(first), Some(second)) if first > second => return self.lower_upper_bound(first, b),
            (_, Some(place)) => return self.raise_lower_bound(place, a),
            (Some(place), None) => return self.lower_upper_bound(place, b),
            (None, None) => {}
        }
        match (left, right) {
            _ if b == Type::ANY => self.types.is_type(a),
            (Union(members), _) => members.iter().all(|&member| self.subtype(member, b)),
            (Where(var, body), _) => self.under(var, body, false, |this, body| this.subtype(body, b)),
            (_, Where(..)) => self.attempt(|this| this.for_some_values(a, b)) || self.through_cases(a, b),
            (Var(var), Union(_)) if self.attempt(|this| this.through_outer_variable(var, b)) => true,
            (_, Union(members)) => {
                // A variable would take anything, so the other members go first.
                let (open, fixed): (TypeList, TypeList) =
                    members.iter().copied().partition(|&member| self.open_place(member).is_some());
                fixed.iter().chain(&open).any(|&member| self.attempt(|this| this.subtype(a, member)))
                    || self.through_cases(a, b)
            }
            (Var(var), Var(other)) => {
                self.attempt(|this| this.subtype(this.bounds(var).1, b))
                    || self.subtype(a, self.bounds(other).0)
            }
            (Var(var), _) => self.subtype(self.bounds(var).1, b),
            (_, Var(var)) => self.subtype(a, self.bounds(var).0),
            (Tuple(elements, tail), Tuple(wanted, wanted_tail)) => {
                self.tuples(&elements, tail, &wanted, wanted_tail)
            }
            (Named(_, params), Tuple(wanted, wanted_tail)) if self.types.is_var_tuple(a) => {
                let holds =
                    self.tuples(&[], Some(Tail { element: params[0], count: None }), &wanted, wanted_tail);
                // Outside braces, the test is made while the program runs.
                self.types.has_doubt |= !holds && self.depth > 0;
                holds
            }
            (Named(..), Named(..)) => self.named(a, b),
            (Values(parts), Values(wanted)) => {
                parts.len() == wanted.len() && parts.iter().zip(&wanted).all(|(&x, &y)| self.equal(x, y))
            }
            _ => false,
        }
    }

    /// Binds all the variables around `b` at once, so that the cases of `a` are not tried again under each.
    fn for_some_values(&mut self, a: Type, b: Type) -> bool {
        match *self.types.data(b) {
            TypeData::Where(var, body) => {
                self.under(var, body, true, |this, body| this.for_some_values(a, body))
            }
            _ => self.subtype(a, b),
        }
    }

    /// Runs a comparison, and forgets what it learnt if it fails.
    fn attempt(&mut self, compare: impl FnOnce(&mut Self) -> bool) -> bool {
        let saved = self.bindings.clone();
        let holds = compare(self);
        if !holds {
            self.bindings = saved;
        }
        holds
    }

    /// Against a union, Julia first tries the variable that bounds `var`, and counts that as a use of it.
    fn through_outer_variable(&mut self, var: Var, union: Type) -> bool {
        let upper = self.bounds(var).1;
        let TypeData::Var(outer) = *self.types.data(upper) else { return false };
        let Some(place) = self.place(outer).filter(|&place| !self.bindings[place].on_right) else {
            return false;
        };
        self.bindings[place].covariant_uses += 1;
        self.subtype(upper, union)
    }

    /// Compares a variable through its bound, or a tuple one member of a union in it at a time.
    fn through_cases(&mut self, a: Type, b: Type) -> bool {
        match self.types.data(a).clone() {
            TypeData::Var(var) => self.subtype(self.bounds(var).1, b),
            TypeData::Tuple(mut elements, tail) => {
                let is_union = |&element: &Type| matches!(self.types.data(element), TypeData::Union(_));
                let Some(place) = elements.iter().position(is_union) else { return false };
                self.types.members(elements[place]).into_iter().all(|member| {
                    elements[place] = member;
                    let case = self.types.tuple_with_tail(elements.clone(), tail);
                    self.subtype(case, b)
                })
            }
            _ => false,
        }
    }

    /// Notes a use of a variable, and says whether it is covariant.
    fn note_use(&mut self, place: usize) -> bool {
        let binding = &mut self.bindings[place];
        let is_covariant = self.depth <= binding.depth;
        if !self.is_at_bound {
            binding.covariant_uses += usize::from(is_covariant);
            binding.is_invariant |= !is_covariant;
        }
        is_covariant
    }

    /// The variables in `ty` that the one at `place` cannot depend on: it is chosen outside the braces that bind them.
    fn out_of_reach(&self, place: usize, ty: Type) -> Vec<Var> {
        let depth = self.bindings[place].depth;
        let inner =
            self.bindings[place..].iter().filter(|binding| !binding.on_right && binding.depth > depth);
        inner.map(|binding| binding.var).filter(|&var| self.types.mentions(ty, var)).collect()
    }

    /// Requires `ty <: variable`.
    fn raise_lower_bound(&mut self, place: usize, mut ty: Type) -> bool {
        let Binding { lower, upper, .. } = self.bindings[place];
        ty = self.types.quantify_all(&self.out_of_reach(place, ty), ty);
        if self.note_use(place) {
            let erased = self.types.erase_singletons(ty);
            if erased != ty && self.attempt(|this| this.compare_inner(erased, upper, true)) {
                ty = erased;
            }
        }
        if upper != Type::ANY && !self.compare_inner(ty, upper, true) {
            return false;
        }
        let includes_lower =
            matches!(*self.types.data(ty), TypeData::Var(var) if self.types.vars[var].lower == lower);
        self.bindings[place].lower = if lower == Type::BOTTOM || lower == ty || includes_lower {
            ty
        } else {
            self.types.union(&[lower, ty])
        };
        true
    }

    /// Requires `variable <: ty`.
    fn lower_upper_bound(&mut self, place: usize, mut ty: Type) -> bool {
        if !self.out_of_reach(place, ty).is_empty() {
            ty =
                if let TypeData::Var(var) = *self.types.data(ty) { self.bounds(var).0 } else { Type::BOTTOM };
        }
        self.note_use(place);
        let Binding { lower, upper, .. } = self.bindings[place];
        if !self.compare_inner(lower, ty, true) {
            return false;
        }
        if upper == Type::ANY || self.attempt(|this| this.compare_inner(ty, upper, true)) {
            self.bindings[place].upper = ty;
        }
        true
    }

    fn equal(&mut self, a: Type, b: Type) -> bool {
        let entries = &self.types.entries;
        if entries[a].is_canonical && entries[b].is_canonical {
            self.types.has_doubt |= a != b && self.types.may_coincide(a, b);
            return a == b;
        }
        self.depth += 1;
        let holds = self.compare_inner(a, b, false) && self.compare_inner(b, a, false);
        self.depth -= 1;
        holds
    }

    fn named(&mut self, mut a: Type, b: Type) -> bool {
        let wanted = self.types.decl_of(b).expect("the type is named");
        if let Some(value) = self.types.singled_out(a)
            && wanted != self.types.core.type_
        {
            return self.types.is_closed(value) && self.types.kind(value) == b;
        }
        while self.types.decl_of(a) != Some(wanted) {
            if a == Type::ANY {
                return false;
            }
            a = self.types.supertype(a);
        }
        if let TypeData::Where(..) = self.types.data(a) {
            return self.subtype(a, b);
        }
        (0..self.types.params(a).len())
            .all(|index| self.equal(self.types.params(a)[index], self.types.params(b)[index]))
    }

    fn tuples(
        &mut self,
        elements: &[Type],
        tail: Option<Tail>,
        wanted: &[Type],
        wanted_tail: Option<Tail>,
    ) -> bool {
        // A length that may still be chosen must be the wanted one, as in `Set{NTuple{N,Int}}`.
        if let (Some(Tail { element, count: Some(count) }), None) = (tail, wanted_tail)
            && self.open_place(count).is_some()
            && let Some(lacking) = wanted.len().checked_sub(elements.len())
        {
            let length = self.types.int(lacking as i64);
            let all: TypeList =
                elements.iter().copied().chain(std::iter::repeat_n(element, lacking)).collect();
            return self.equal(length, count) && self.tuples(&all, None, wanted, None);
        }
        let Some(surplus) = elements.get(wanted.len()..) else { return false };
        if !elements.iter().zip(wanted).all(|(&element, &wanted)| self.compare_inner(element, wanted, false))
        {
            return false;
        }
        let Some(wanted_tail) = wanted_tail else { return surplus.is_empty() && tail.is_none() };
        // A tail stands for two elements, as far as the diagonal rule goes.
        let repeated = tail.iter().flat_map(|tail| [tail.element; 2]);
        if !surplus
            .iter()
            .copied()
            .chain(repeated)
            .all(|element| self.compare_inner(element, wanted_tail.element, false))
        {
            return false;
        }
        match (tail, wanted_tail.count) {
            (_, None) => true,
            (None, Some(count)) => {
                let length = self.types.int(surplus.len() as i64);
                self.equal(length, count)
            }
            (Some(Tail { count: Some(own), .. }), Some(count)) if surplus.is_empty() => {
                self.equal(own, count)
            }
            (Some(_), Some(count)) => {
                self.open_place(count).is_some_and(|place| self.bindings[place].lower == Type::BOTTOM)
            }
        }
    }
}
