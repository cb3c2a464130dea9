//! Julia's order of specificity on types, which `Base.morespecific` reports.
//!
//! A strict subtype is always the more specific. Between types of which neither includes the other, Julia has
//! a rule for each pair of forms. The order that results is not transitive.

use rustc_hash::FxHashMap;

use super::{DeclKind, Tail, Type, TypeData, TypeList, Types, Var, VarData};

/// Where two types are being compared.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Position {
    Covariant,
    /// Between the braces of a named type.
    Invariant,
}

struct Ranking<'a> {
    types: &'a mut Types,
    /// The variables in scope, outermost first, each with how often its body uses it.
    scope: Vec<(Var, usize)>,
    /// Without these, comparing two unions by halves would take exponential time.
    union_verdicts: FxHashMap<(Type, Type, Position), bool>,
}

/// The elements of a tuple type.
#[derive(Clone)]
struct Elements {
    whole: Type,
    fixed: TypeList,
    tail: Option<Tail>,
}

impl Elements {
    fn at(&self, index: usize) -> Option<Type> {
        self.fixed.get(index).copied().or(self.tail.map(|tail| tail.element))
    }

    /// How many are written, the tail included.
    fn written(&self) -> usize {
        self.fixed.len() + usize::from(self.tail.is_some())
    }
}

impl Types {
    /// For closed types.
    pub fn is_more_specific(&mut self, a: Type, b: Type) -> bool {
        !self.is_subtype(b, a)
            && (self.is_subtype(a, b)
                || Ranking { types: self, scope: Vec::new(), union_verdicts: FxHashMap::default() }.beats(
                    a,
                    b,
                    Position::Covariant,
                ))
    }
}

impl Ranking<'_> {
    fn close(&mut self, ty: Type) -> Type {
        let variables: Vec<Var> = self.scope.iter().map(|entry| entry.0).collect();
        self.types.quantify_all(&variables, ty)
    }

    fn is_within(&mut self, a: Type, b: Type) -> bool {
        let a = self.close(a);
        let b = self.close(b);
        self.types.is_subtype(a, b)
    }

    fn is_alike(&mut self, a: Type, b: Type) -> bool {
        self.is_within(a, b) && self.is_within(b, a)
    }

    fn variable(&self, ty: Type) -> Option<Var> {
        if let TypeData::Var(var) = *self.types.data(ty) { Some(var) } else { None }
    }

    fn is_repeated(&self, var: Var) -> bool {
        self.scope.iter().rfind(|entry| entry.0 == var).is_some_and(|entry| entry.1 > 1)
    }

    /// How often a variable stands in a type. Julia does not count the bounds of other variables here.
    fn uses(&self, ty: Type, var: Var) -> usize {
        match self.types.data(ty) {
            _ if !self.types.mentions(ty, var) => 0,
            TypeData::Var(own) => usize::from(*own == var),
            TypeData::Where(_, body) => self.uses(*body, var),
            data => self.types.parts(data).iter().map(|&part| self.uses(part, var)).sum(),
        }
    }

    fn under(&mut self, var: Var, body: Type, compare: impl FnOnce(&mut Self) -> bool) -> bool {
        self.scope.push((var, self.uses(body, var)));
        let holds = compare(self);
        self.scope.pop();
        holds
    }

    fn beats(&mut self, a: Type, b: Type, position: Position) -> bool {
        use TypeData::*;
        let is_covariant = position == Position::Covariant;
        match (self.types.data(a).clone(), self.types.data(b).clone()) {
            _ if a == b => false,
            (Tuple(fixed, tail), Tuple(other, other_tail)) => {
                let own = Elements { whole: a, fixed, tail };
                self.tuple_beats(own, Elements { whole: b, fixed: other, tail: other_tail }, position)
            }
            _ if is_covariant && a == Type::ANY => false,
            _ if is_covariant && b == Type::ANY && self.variable(a).is_none() => true,
            (Union(_), Where(var, body)) if a != Type::BOTTOM => {
                self.under(var, body, |this| this.beats(a, body, position))
            }
            (Union(_), _) if a != Type::BOTTOM => self.union_beats(a, b, position),
            _ if is_covariant && self.singleton_beats_kind(a, b) => true,
            (Where(var, body), Union(_)) => self.under(var, body, |this| this.beats(body, b, position)),
            (_, Union(_)) if b != Type::BOTTOM => {
                self.types.halves(b).into_iter().any(|half| self.beats(a, half, position))
                    && !self.beats(b, a, position)
            }
            (Named(..) | Tuple(..), Named(..) | Tuple(..)) => self.named_beats(a, b),
            (Var(var), Var(other)) => self.has_tighter_bounds(var, other),
            (Var(var), _) => self.variable_beats(var, b, position),
            (_, Var(var)) => self.beats_variable(a, var, position),
            (Where(var, body), _) => self.under(var, body, |this| this.beats(body, b, position)),
            (_, Where(var, body)) => self.under(var, body, |this| this.beats(a, body, position)),
            _ => false,
        }
    }

    /// A union wins if one of its halves does, and neither half of the other does.
    fn union_beats(&mut self, union: Type, other: Type, position: Position) -> bool {
        if let Some(&wins) = self.union_verdicts.get(&(union, other, position)) {
            return wins;
        }
        let is_against_union = self.types.members(other).len() > 1;
        let wins = !self.is_within(other, union)
            && self.half_beats(union, other, position)
            && !(is_against_union && self.half_beats(other, union, position));
        self.union_verdicts.insert((union, other, position), wins);
        wins
    }

    fn half_beats(&mut self, union: Type, other: Type, position: Position) -> bool {
        self.types.halves(union).into_iter().any(|half| self.beats(half, other, position))
    }

    /// A `Type{...}` that says something of its parameter beats `DataType` and its like.
    fn singleton_beats_kind(&mut self, a: Type, b: Type) -> bool {
        let Some(value) = self.types.singled_out(a) else { return false };
        let is_kind = matches!(self.types.kind_of_decl(b), Some(DeclKind::Kind)) && b != Type::MODULE;
        is_kind && self.variable(value).is_none_or(|var| self.types.vars[var].upper != Type::ANY)
    }

    fn has_tighter_bounds(&mut self, var: Var, other: Var) -> bool {
        let [own, other] = [var, other].map(|var| self.types.vars[var]);
        let mut beats = |a, b| self.beats(a, b, Position::Covariant);
        (beats(own.upper, other.upper) && !beats(own.lower, other.lower))
            || (beats(other.lower, own.lower) && !beats(other.upper, own.upper))
    }

    fn variable_beats(&mut self, var: Var, other: Type, position: Position) -> bool {
        let upper = self.types.vars[var].upper;
        match position {
            _ if !self.types.is_type(other) => false,
            Position::Invariant if self.types.is_closed(other) => false,
            Position::Invariant if self.is_alike(upper, other) => self.is_repeated(var),
            Position::Covariant if other == Type::ANY && upper == Type::ANY => self.is_repeated(var),
            _ => self.beats(upper, other, Position::Covariant),
        }
    }

    fn beats_variable(&mut self, ty: Type, var: Var, position: Position) -> bool {
        let VarData { upper, .. } = self.types.vars[var];
        if !self.types.is_type(ty) {
            return true;
        }
        if position == Position::Invariant && self.is_alike(ty, upper) {
            return self.types.is_closed(ty) || !self.is_repeated(var);
        }
        self.beats(ty, upper, Position::Covariant)
    }

    /// A type beats those above it in the tree whatever their parameters. With one name, the parameters decide.
    fn named_beats(&mut self, a: Type, b: Type) -> bool {
        let Some((own, other)) = self.types.decl_of(a).zip(self.types.decl_of(b)) else { return false };
        if own == other {
            let [own, other] = [a, b].map(|ty| TypeList::from_slice(self.types.params(ty)));
            return self.parameters_beat(&own, &other);
        }
        let singled_out = self.types.singled_out(b);
        let is_unbounded =
            |value| self.variable(value).is_some_and(|var| self.types.vars[var].upper == Type::ANY);
        b != Type::ANY && self.types.descends(own, other) && singled_out.is_none_or(is_unbounded)
    }

    /// A plain value against a variable counts first, then most wins, then a variable that ties two parameters.
    fn parameters_beat(&mut self, own: &[Type], other: &[Type]) -> bool {
        let mut wins = 0;
        let mut losses = 0;
        for (&a, &b) in own.iter().zip(other) {
            if self.types.is_closed(a) && self.types.is_closed(b) && !self.types.is_equal(a, b) {
                return false;
            }
            if self.parameter_beats(a, b) {
                wins += 1;
            } else if self.parameter_beats(b, a) {
                losses += 1;
            } else if self.is_alike(a, b) {
                wins += usize::from(self.types.is_closed(a) && !self.types.is_closed(b));
                losses += usize::from(self.types.is_closed(b) && !self.types.is_closed(a));
            }
        }
        let by_values = self.fixes_a_value(own, other).cmp(&self.fixes_a_value(other, own));
        let by_ties = self.ties_parameters(own).cmp(&self.ties_parameters(other));
        if by_values.is_ne() {
            return by_values.is_gt();
        }
        wins >= losses && by_ties.is_ge() && (wins > losses || by_ties.is_gt())
    }

    fn parameter_beats(&mut self, a: Type, b: Type) -> bool {
        let may_win = self.variable(a).is_some() || self.types.is_closed(a) || !self.types.is_closed(b);
        may_win && self.beats(a, b, Position::Invariant)
    }

    fn fixes_a_value(&self, own: &[Type], other: &[Type]) -> bool {
        own.iter().zip(other).any(|(&a, &b)| !self.types.is_type(a) && self.variable(b).is_some())
    }

    fn ties_parameters(&self, params: &[Type]) -> bool {
        params.iter().enumerate().any(|(index, &param)| {
            let is_used_later =
                |var| params[index + 1..].iter().any(|&later| self.types.mentions(later, var));
            self.variable(param).is_some_and(is_used_later)
        })
    }

    fn tuple_beats(&mut self, own: Elements, other: Elements, position: Position) -> bool {
        if self.beats_at_length(&own, &other, |this, fitted| this.beats(fitted, other.whole, position))
            == Some(true)
        {
            return true;
        }
        let against_fitted =
            self.beats_at_length(&other, &own, |this, fitted| this.beats(own.whole, fitted, position));
        against_fitted != Some(false) && self.elements_beat(&own, &other, position)
    }

    /// Compares `counted`, which ends in `Vararg{T,N}`, with the `N` that gives it the length of a fixed tuple.
    fn beats_at_length(
        &mut self,
        counted: &Elements,
        fixed: &Elements,
        compare: impl FnOnce(&mut Self, Type) -> bool,
    ) -> Option<bool> {
        let count = self.variable(counted.tail?.count?).filter(|_| fixed.tail.is_none())?;
        let length = fixed.fixed.len().checked_sub(counted.fixed.len())?;
        let length = self.types.int(length as i64);
        let fitted = self.types.substitute(counted.whole, &[(count, length)]);
        (!self.is_alike(fitted, fixed.whole)).then(|| compare(self, fitted))
    }

    /// Whether an element is a variable that its tuple uses again.
    fn is_diagonal(&self, element: Type, tuple: &Elements) -> bool {
        self.variable(element).is_some_and(|var| self.uses(tuple.whole, var) > 1)
    }

    /// No element may lose, or be unrelated. Then one must win, or else the lengths or a repeated variable decide.
    fn elements_beat(&mut self, own: &Elements, other: &Elements, position: Position) -> bool {
        let both_repeat = own.tail.is_some() && other.tail.is_some();
        let longest = own.written().max(other.written());
        let mut has_won = false;
        let mut is_diagonal = false;
        let mut is_other_diagonal = false;
        if own.written() == 0 || other.written() == 0 {
            return other.written() > 0;
        }
        for index in 0..longest + usize::from(!both_repeat) {
            let (a, b) = match (own.at(index), other.at(index)) {
                (Some(a), Some(b)) => (a, b),
                (None, Some(_)) => return true,
                (Some(_), None) if own.tail.is_none() => return has_won,
                (_, None) => break,
            };
            if self.beats(b, a, position) {
                return false;
            }
            is_diagonal |= self.is_diagonal(a, own);
            is_other_diagonal |= self.is_diagonal(b, other);
            let is_last = index + 1 >= longest;
            if both_repeat && is_last && (has_won || (is_diagonal && !is_other_diagonal)) {
                return true;
            }
            if self.beats(a, b, position) {
                has_won = true;
            } else if !self.is_within(a, b) {
                let count = own.tail.and_then(|tail| self.variable(tail.count?));
                return has_won && count.is_some_and(|count| self.is_repeated(count));
            } else if is_last
                && own.tail.is_none()
                && other.tail.is_some()
                && own.written() == other.written()
            {
                let are_variables = self.variable(a).is_some() && self.variable(b).is_some();
                if are_variables && is_other_diagonal && !is_diagonal && self.is_alike(a, b) {
                    return false;
                }
            }
        }
        match (own.tail, other.tail) {
            (Some(_), Some(_)) if own.written() > other.written() && (is_diagonal || !is_other_diagonal) => {
                true
            }
            (Some(_), None) => has_won,
            _ => has_won || (is_diagonal && !is_other_diagonal),
        }
    }
}
