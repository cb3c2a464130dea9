//! Making types from others: substitution, `where`, unions and braces. Each result is in normal form.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashSet, FxHasher};

use super::{Decl, Tail, Type, TypeData, TypeList, Types, Var, VarData};

/// `NTuple{N}` with a larger count is refused.
const LONGEST_TUPLE: u64 = 4096;

/// Why braces make no type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ApplyError {
    TooManyParameters,
    /// This type takes no parameters.
    NotGeneric(Type),
    /// This parameter is outside the bounds of this variable.
    OutOfBounds(Type, Var),
    /// This member of a union, or this element of a tuple, is no type.
    NoType(Type),
    NegativeLength(i64),
    /// Julia's words for what is wrong with the names of a NamedTuple.
    WrongNames(&'static str),
}

impl Types {
    /// `ty`, which may use the variables of `decl`, for one instance of it.
    pub(super) fn instantiate(&mut self, ty: Type, decl: Decl, params: &[Type]) -> Type {
        if self.is_closed(ty) {
            return ty;
        }
        let values: Vec<_> = self.decls[decl].variables.iter().copied().zip(params.iter().copied()).collect();
        self.substitute(ty, &values)
    }

    pub fn substitute(&mut self, ty: Type, values: &[(Var, Type)]) -> Type {
        if !values.iter().any(|&(var, _)| self.mentions(ty, var)) {
            return ty;
        }
        let each = |types: &mut Types, list: &[Type]| -> TypeList {
            list.iter().map(|&part| types.substitute(part, values)).collect()
        };
        let in_tail = |types: &mut Types, tail: Tail| Tail {
            element: types.substitute(tail.element, values),
            count: tail.count.map(|count| types.substitute(count, values)),
        };
        match self.data(ty).clone() {
            TypeData::Var(var) => values.iter().find(|value| value.0 == var).map_or(ty, |value| value.1),
            TypeData::Named(decl, params) => {
                let params = each(self, &params);
                self.named(decl, params)
            }
            TypeData::Tuple(elements, tail) => {
                let elements = each(self, &elements);
                let tail = tail.map(|tail| in_tail(self, tail));
                self.tuple_with_tail(elements, tail)
            }
            TypeData::Vararg(tail) => {
                let tail = in_tail(self, tail);
                self.intern(TypeData::Vararg(tail))
            }
            TypeData::Union(_) => {
                let members = each(self, &self.members_as_written(ty));
                self.written_union(&members)
            }
            TypeData::Values(parts) => {
                let parts = each(self, &parts);
                self.intern(TypeData::Values(parts))
            }
            TypeData::Where(var, body) => {
                // A new variable cannot capture one in the values.
                let VarData { name, lower, upper } = self.vars[var];
                let lower = self.substitute(lower, values);
                let upper = self.substitute(upper, values);
                let renamed = self.vars.push(VarData { name, lower, upper });
                let mut inner = vec![(var, self.variable(renamed))];
                inner.extend_from_slice(values);
                let body = self.substitute(body, &inner);
                self.written_where(renamed, body)
            }
            TypeData::Bits(..) | TypeData::Symbol(_) => ty,
        }
    }

    /// `var`, or a variable like it whose bounds have these values in them.
    pub(super) fn with_bounds_substituted(&mut self, var: Var, values: &[(Var, Type)]) -> Var {
        let VarData { name, lower, upper } = self.vars[var];
        let changed =
            VarData { name, lower: self.substitute(lower, values), upper: self.substitute(upper, values) };
        if changed.lower == lower && changed.upper == upper { var } else { self.vars.push(changed) }
    }

    pub fn tuple_with_tail(&mut self, mut elements: TypeList, tail: Option<Tail>) -> Type {
        let Some(tail) = tail else { return self.tuple(elements) };
        match tail.count.map(|count| self.data(count)) {
            Some(&TypeData::Bits(_, count)) if count <= LONGEST_TUPLE => {
                elements.extend(std::iter::repeat_n(tail.element, count as usize));
                self.tuple(elements)
            }
            _ => self.intern(TypeData::Tuple(elements, Some(tail))),
        }
    }

    pub fn union(&mut self, types: &[Type]) -> Type {
        let mut members: TypeList = types.iter().flat_map(|&ty| self.members(ty)).collect();
        members.sort_unstable();
        members.dedup();
        let mut wide: TypeList = members
            .iter()
            .copied()
            .filter(|&member| self.is_closed(member) && !self.is_concrete(member))
            // `Type{T}` includes no other member, and a union may have thousands of them.
            .filter(|&member| self.singled_out(member).is_none())
            .collect();
        members.retain(|member| {
            let member = *member;
            let is_included = self.is_closed(member)
                && wide.iter().any(|&other| other != member && self.is_subtype(member, other));
            wide.retain(|other| !is_included || *other != member);
            !is_included
        });
        if let [only] = members[..] { only } else { self.intern(TypeData::Union(members)) }
    }

    /// `body where var`. A closed result that differs from a known one only in its variables is that one.
    pub fn quantify(&mut self, var: Var, body: Type) -> Type {
        if !self.mentions(body, var) {
            return body;
        }
        if self.data(body) == &TypeData::Var(var) {
            return self.vars[var].upper;
        }
        let ty = self.intern(TypeData::Where(var, body));
        if !self.is_closed(ty) {
            return ty;
        }
        let mut hasher = FxHasher::default();
        self.hash_without_variables(ty, &mut hasher);
        let key = hasher.finish();
        let mut alike = self.quantified.get(&key).into_iter().flatten().copied();
        alike.find(|&known| self.is_renaming(known, ty, &mut Vec::new())).unwrap_or_else(|| {
            self.quantified.entry(key).or_default().push(ty);
            ty
        })
    }

    /// Quantifies over `variables`, outermost first.
    pub fn quantify_all(&mut self, variables: &[Var], body: Type) -> Type {
        variables.iter().rev().fold(body, |body, &var| self.quantify(var, body))
    }

    fn hash_without_variables(&self, ty: Type, hasher: &mut FxHasher) {
        let data = self.data(ty);
        if let TypeData::Named(decl, _) = data {
            decl.hash(hasher);
        }
        for part in self.parts(data) {
            if self.is_closed(part) { part.hash(hasher) } else { self.hash_without_variables(part, hasher) }
        }
    }

    pub fn is_renaming(&self, a: Type, b: Type, pairs: &mut Vec<(Var, Var)>) -> bool {
        use TypeData::*;
        if a == b && self.is_closed(a) {
            return true;
        }
        let (first, second) = (self.data(a), self.data(b));
        let heads_agree = match (first, second) {
            (Var(x), Var(y)) => return pairs.contains(&(*x, *y)),
            (Where(x, _), Where(y, _)) => {
                pairs.push((*x, *y));
                true
            }
            (Named(x, _), Named(y, _)) => x == y,
            (Tuple(x, x_tail), Tuple(y, y_tail)) => {
                x.len() == y.len() && x_tail.is_some() == y_tail.is_some()
            }
            (Union(_), Union(_)) | (Vararg(_), Vararg(_)) | (Values(_), Values(_)) => true,
            _ => false,
        };
        let (first, second) = (self.parts(first), self.parts(second));
        heads_agree
            && first.len() == second.len()
            && first.iter().zip(&second).all(|(&x, &y)| self.is_renaming(x, y, pairs))
    }

    /// A type as Julia keeps it inside another: a variable gives way to its bound if it can stand for
    /// nothing else, or is just one element.
    pub fn as_part(&mut self, ty: Type) -> Type {
        match self.data(ty).clone() {
            TypeData::Where(var, body) => {
                let simpler = self.as_part(body);
                let VarData { lower, upper, .. } = self.vars[var];
                let is_one_element = self.uses(simpler, var) == 1 && self.covariant_uses(simpler, var) == 1;
                let is_fixed =
                    lower == upper || (self.is_concrete(upper) && !self.is_invariant_in(simpler, var));
                if is_one_element || is_fixed {
                    return self.substitute(simpler, &[(var, upper)]);
                }
                if simpler == body { ty } else { self.quantify(var, simpler) }
            }
            TypeData::Union(members) => {
                let simpler: TypeList = members.iter().map(|&member| self.as_part(member)).collect();
                if simpler == members { ty } else { self.union(&simpler) }
            }
            _ => ty,
        }
    }

    /// A parameter that takes in every instance of its declaration is kept as the bare name.
    fn as_parameter(&mut self, ty: Type) -> Type {
        let part = self.as_part(ty);
        if !matches!(self.data(part), TypeData::Where(..)) || !self.is_closed(part) {
            return part;
        }
        let bare = match *self.data(self.body(part)) {
            TypeData::Named(decl, _) => self.decls[decl].wrapper,
            TypeData::Tuple(..) => Type::TUPLE,
            _ => return part,
        };
        if self.is_subtype(bare, part) { bare } else { part }
    }

    /// `head{params...}`.
    pub fn apply(&mut self, head: Type, params: &[Type]) -> Result<Type, ApplyError> {
        let keeps_params = head == Type::UNION || self.decl_of(head) == Some(self.core.type_);
        let part = |&param: &Type| if keeps_params { param } else { self.as_parameter(param) };
        let params = &params.iter().map(part).collect::<TypeList>()[..];
        let is_vararg = |param: &&Type| matches!(self.data(**param), TypeData::Vararg(_));
        match (head, params) {
            (Type::UNION, _) if let Some(&value) = params.iter().find(|&&param| !self.is_type(param)) => {
                return Err(ApplyError::NoType(value));
            }
            (Type::TUPLE, [fixed @ .., _]) if let Some(&vararg) = fixed.iter().find(is_vararg) => {
                return Err(ApplyError::NoType(vararg));
            }
            (Type::UNION, _) => return Ok(self.written_union(params)),
            (Type::TUPLE, [fixed @ .., last]) if let TypeData::Vararg(tail) = *self.data(*last) => {
                return Ok(self.tuple_with_tail(fixed.into(), Some(tail)));
            }
            (Type::TUPLE, _) => return Ok(self.tuple(params.into())),
            (Type::VARARG, [element, count @ ..]) => {
                let tail = Tail { element: *element, count: count.first().copied() };
                return Ok(self.intern(TypeData::Vararg(tail)));
            }
            (_, []) => return Ok(head),
            _ => {}
        }
        // Each spelling of the head gives one of the result.
        let mut applied = head;
        for written in self.where_spellings(head) {
            applied = self.fill_variables(written, params)?;
        }
        self.check_supertypes(applied)?;
        self.check_field_names(applied)?;
        Ok(applied)
    }

    fn check_field_names(&self, ty: Type) -> Result<(), ApplyError> {
        if self.decl_of(ty) != Some(self.core.named_tuple) {
            return Ok(());
        }
        let params = self.params(self.body(ty));
        let TypeData::Values(names) = self.data(params[0]) else { return Ok(()) };
        let TypeData::Tuple(elements, None) = self.data(params[1]) else { return Ok(()) };
        if elements.len() != names.len() {
            return Err(ApplyError::WrongNames(
                "NamedTuple names and field types must have matching lengths",
            ));
        }
        if names.iter().collect::<FxHashSet<_>>().len() < names.len() {
            return Err(ApplyError::WrongNames("duplicate field name in NamedTuple"));
        }
        Ok(())
    }

    /// A type of the program's may pass a parameter on to a supertype that has narrower bounds.
    fn check_supertypes(&mut self, mut ty: Type) -> Result<(), ApplyError> {
        while let TypeData::Named(decl, _) = *self.data(ty)
            && !self.decls[decl].in_library
            && !self.is_closed(self.decls[decl].supertype)
            && self.is_closed(ty)
        {
            ty = self.supertype(ty);
            let Some(above) = self.decl_of(ty) else { break };
            self.fill_variables(self.decls[above].wrapper, &TypeList::from_slice(self.params(ty)))?;
        }
        Ok(())
    }

    /// Gives the outermost variables of `head` the values `params`.
    fn fill_variables(&mut self, head: Type, params: &[Type]) -> Result<Type, ApplyError> {
        let mut body = head;
        let mut values = Vec::with_capacity(params.len());
        for &param in params {
            let TypeData::Where(var, inner) = *self.data(body) else {
                return Err(if body == head {
                    ApplyError::NotGeneric(head)
                } else {
                    ApplyError::TooManyParameters
                });
            };
            let upper = self.substitute(self.vars[var].upper, &values);
            if upper != Type::ANY
                && self.is_closed(param)
                && self.is_closed(upper)
                && !self.is_subtype(param, upper)
            {
                let is_as_declared = upper == self.vars[var].upper;
                let var =
                    if is_as_declared { var } else { self.vars.push(VarData { upper, ..self.vars[var] }) };
                return Err(ApplyError::OutOfBounds(param, var));
            }
            values.push((var, param));
            body = inner;
        }
        let applied = self.substitute(body, &values);
        match self.data(self.body(applied)) {
            TypeData::Tuple(_, Some(Tail { count: Some(count), .. }))
                if let TypeData::Bits(_, length) = *self.data(*count)
                    && (length as i64) < 0 =>
            {
                Err(ApplyError::NegativeLength(length as i64))
            }
            _ => Ok(applied),
        }
    }

    /// How many times `decl` stands inside itself in `ty`, along the deepest path.
    pub fn nesting(&self, ty: Type, decl: Decl) -> usize {
        let data = self.data(ty);
        let inside = self.parts(data).iter().map(|&part| self.nesting(part, decl)).max().unwrap_or(0);
        inside + usize::from(matches!(data, TypeData::Named(own, _) if *own == decl))
    }

    /// How deep its parts nest.
    pub fn depth(&self, ty: Type) -> usize {
        self.entries[ty].depth as usize
    }
}
