//! `typejoin`, the nearest common ancestor of two types with no union in it; and a bound on what two types share.

use super::{DeclKind, Tail, Type, TypeData, TypeList, Types};

impl Types {
    pub fn join(&mut self, a: Type, b: Type) -> Type {
        if self.is_subtype(a, b) {
            return b;
        }
        if self.is_subtype(b, a) {
            return a;
        }
        match (self.data(self.body(a)).clone(), self.data(self.body(b)).clone()) {
            (TypeData::Union(members), _) => members.iter().fold(b, |joined, &member| {
                let member = self.close_within(a, member);
                self.join(joined, member)
            }),
            (_, TypeData::Union(_)) => self.join(b, a),
            (TypeData::Tuple(..), TypeData::Tuple(..)) => self.join_tuples(a, b),
            (TypeData::Named(..), TypeData::Named(..)) => self.join_named(self.body(a), self.body(b)),
            (TypeData::Tuple(..), _) if self.is_var_tuple(b) => Type::TUPLE,
            (_, TypeData::Tuple(..)) if self.is_var_tuple(a) => Type::TUPLE,
            _ => Type::ANY,
        }
    }

    /// A type that has every value which both have. It may have more, where both have variables.
    pub fn meet(&mut self, a: Type, b: Type) -> Type {
        if self.is_subtype(a, b) {
            return a;
        }
        if self.is_subtype(b, a) {
            return b;
        }
        let has_subtypes = |ty: Type| {
            !self.is_leaf(ty)
                || !self.is_closed(self.body(ty))
                || matches!(self.kind_of_decl(ty), Some(DeclKind::Kind))
        };
        match (self.data(self.body(a)).clone(), self.data(self.body(b)).clone()) {
            (TypeData::Union(members), _) => {
                let shared = |&member: &Type| {
                    let member = self.close_within(a, member);
                    self.meet(member, b)
                };
                let members: TypeList = members.iter().map(shared).collect();
                self.union(&members)
            }
            (_, TypeData::Union(_)) => self.meet(b, a),
            (TypeData::Tuple(..), TypeData::Tuple(..)) => self.meet_tuples(a, b),
            _ if !has_subtypes(a) || !has_subtypes(b) => Type::BOTTOM,
            (TypeData::Named(own, _), TypeData::Named(other, _)) if self.descends(own, other) => a,
            (TypeData::Named(own, _), TypeData::Named(other, _)) if self.descends(other, own) => b,
            _ => Type::BOTTOM,
        }
    }

    fn meet_tuples(&mut self, a: Type, b: Type) -> Type {
        let (first, first_tail) = self.closed_elements(a);
        let (second, second_tail) = self.closed_elements(b);
        let mut elements = TypeList::new();
        for index in 0..first.len().max(second.len()) {
            let own = first.get(index).copied().or(first_tail).unwrap_or(Type::BOTTOM);
            let other = second.get(index).copied().or(second_tail).unwrap_or(Type::BOTTOM);
            elements.push(self.meet(own, other));
        }
        let repeated = first_tail.zip(second_tail).map(|(own, other)| self.meet(own, other));
        if elements.contains(&Type::BOTTOM) {
            return Type::BOTTOM;
        }
        self.tuple_with_tail(elements, repeated.map(|element| Tail { element, count: None }))
    }

    /// The fixed elements of a tuple type and the element of its tail, all closed.
    pub fn closed_elements(&mut self, ty: Type) -> (TypeList, Option<Type>) {
        let TypeData::Tuple(fixed, tail) = self.data(self.body(ty)).clone() else { unreachable!("a tuple") };
        let fixed = fixed.iter().map(|&element| self.close_within(ty, element)).collect();
        (fixed, tail.map(|tail| self.close_within(ty, tail.element)))
    }

    fn join_tuples(&mut self, a: Type, b: Type) -> Type {
        let (first, first_tail) = self.closed_elements(a);
        let (second, second_tail) = self.closed_elements(b);
        let shared: TypeList = first.iter().zip(&second).map(|(&x, &y)| self.join(x, y)).collect();
        let surplus = first[shared.len()..].iter().chain(&second[shared.len()..]).copied();
        let repeated = surplus.chain(first_tail).chain(second_tail).reduce(|x, y| self.join(x, y));
        self.tuple_with_tail(shared, repeated.map(|element| Tail { element, count: None }))
    }

    fn join_named(&mut self, mut a: Type, mut b: Type) -> Type {
        let decl = |types: &Types, ty: Type| types.decl_of(ty).expect("a supertype is named");
        while !self.descends(decl(self, b), decl(self, a)) {
            a = self.supertype(a);
            a = self.body(a);
        }
        let common = decl(self, a);
        while decl(self, b) != common {
            b = self.supertype(b);
            b = self.body(b);
        }
        let mut variables = Vec::new();
        let mut values = Vec::new();
        for (index, var) in self.decls[common].variables.clone().into_iter().enumerate() {
            let mut param = self.params(a)[index];
            if param != self.params(b)[index] || !self.is_closed(param) {
                // Its bounds may name the parameters before it.
                let open = self.with_bounds_substituted(var, &values);
                variables.push(open);
                param = self.variable(open);
            }
            values.push((var, param));
        }
        let body = self.named(common, values.iter().map(|value| value.1).collect());
        self.written_wheres(&variables, body)
    }
}
