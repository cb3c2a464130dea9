//! The other names by which Julia prints types: `Vector{Int64}`, `VecOrMat{Int64}`, and the program's own constants.

use super::{Decl, Naming, Type, TypeData, TypeList, Types, Var};
use crate::Name;

/// The library's: a declaration, the texts of its parameters, and the alias, which keeps each `_`.
const LIBRARY_ALIASES: &[(&str, &[&str], &str)] = &[
    ("Array", &["_", "1"], "Vector"),
    ("Array", &["_", "2"], "Matrix"),
    ("AbstractArray", &["_", "1"], "AbstractVector"),
    ("AbstractArray", &["_", "2"], "AbstractMatrix"),
    ("DenseArray", &["_", "1"], "DenseVector"),
    ("DenseArray", &["_", "2"], "DenseMatrix"),
    ("BitArray", &["1"], "BitVector"),
    ("BitArray", &["2"], "BitMatrix"),
    ("Complex", &["Float64"], "ComplexF64"),
    ("Complex", &["Float32"], "ComplexF32"),
    ("Complex", &["Float16"], "ComplexF16"),
    ("Slices", &["_", "Tuple{Int64, Colon}", "_", "_", "1"], "RowSlices"),
    ("Slices", &["_", "Tuple{Colon, Int64}", "_", "_", "1"], "ColumnSlices"),
];

/// Those for a union of two of the above with the same parameters.
const LIBRARY_UNIONS: [(&str, &str, &str); 3] = [
    ("Vector", "Matrix", "VecOrMat"),
    ("AbstractVector", "AbstractMatrix", "AbstractVecOrMat"),
    ("DenseVector", "DenseMatrix", "DenseVecOrMat"),
];

/// A constant of the program's that holds a type, in the module that declares the type or a member of it.
#[derive(Clone, Copy)]
pub struct Alias {
    pub name: Name,
    pub ty: Type,
    /// That declaration.
    pub beside: Decl,
}

/// A name and what follows it in braces.
#[derive(Clone)]
pub(super) struct Spelling {
    pub name: String,
    /// Each parameter, with the variable that it was declared as.
    pub params: Vec<(Type, Var)>,
    /// The members of a union that it stands for.
    pub covered: TypeList,
}

impl Types {
    /// The one alias that stands for the whole of a type with no `where` around it.
    pub(super) fn alias_for(&self, ty: Type, naming: &dyn Naming) -> Option<Spelling> {
        let members = self.members(ty);
        let mut found = self.aliases_among(&members, naming);
        found.retain(|spelling| spelling.covered.len() == members.len());
        found.pop().filter(|_| found.is_empty())
    }

    /// The aliases that stand for some of the members of a union.
    pub(super) fn aliases_among(&self, members: &[Type], naming: &dyn Naming) -> Vec<Spelling> {
        let uncontested = members.iter().filter(|&&member| !self.is_contested(member, members, naming));
        let mut found: Vec<Spelling> =
            uncontested.filter_map(|&member| self.library_alias(member, naming)).collect();
        for (first, second, name) in LIBRARY_UNIONS {
            let named = |name: &'static str| found.iter().filter(move |spelling| spelling.name == name);
            let joined = |vector: &Spelling| {
                let matrix = named(second).find(|matrix| matrix.params == vector.params)?;
                let covered = [vector.covered[0], matrix.covered[0]].into_iter().collect();
                Some(Spelling { name: name.into(), params: vector.params.clone(), covered })
            };
            let unions: Vec<Spelling> = named(first).filter_map(joined).collect();
            found.extend(unions);
        }
        found.extend(self.aliases.iter().filter_map(|alias| self.own_alias(alias, members, naming)));
        found
    }

    /// Whether another member could give the parameters of this one's alias. Julia then sorts it as if it had none.
    pub(super) fn is_contested(&self, member: Type, members: &[Type], naming: &dyn Naming) -> bool {
        let has_params = self.library_alias(member, naming).is_some_and(|alias| !alias.params.is_empty());
        let contests = |&other: &Type| {
            let (Some(own), Some(decl)) = (self.decl_of(member), self.decl_of(other)) else { return false };
            let has_same_rank = self.params(member).last() == self.params(self.body(other)).last();
            let has_no_rank = own != decl && self.library_alias(other, naming).is_none();
            other != member
                && (self.descends(own, decl) || self.descends(decl, own))
                && (has_same_rank || has_no_rank)
        };
        has_params && members.iter().any(contests)
    }

    /// Julia finds no alias for `Array{Vector{T},1}`, whose parameter holds a variable but is not one.
    fn can_fill_alias(&self, param: Type) -> bool {
        self.is_closed(param) || matches!(self.data(param), TypeData::Var(_))
    }

    fn library_alias(&self, ty: Type, naming: &dyn Naming) -> Option<Spelling> {
        let TypeData::Named(decl, params) = self.data(ty) else { return None };
        let data = Some(&self.decls[*decl]).filter(|data| data.in_library)?;
        let fits = |(wanted, &param): (&&str, &Type)| {
            if *wanted == "_" {
                self.can_fill_alias(param)
            } else {
                self.is_closed(param) && *wanted == self.show(param, naming)
            }
        };
        let &(_, pattern, name) = LIBRARY_ALIASES
            .iter()
            .find(|(name, pattern, _)| *name == data.name.as_str() && pattern.iter().zip(params).all(fits))?;
        let kept = (0..params.len()).filter(|&index| pattern[index] == "_");
        Some(Spelling {
            name: naming.qualifier(*decl) + name,
            params: kept.map(|index| (params[index], data.variables[index])).collect(),
            covered: TypeList::from_slice(&[ty]),
        })
    }

    fn own_alias(&self, alias: &Alias, members: &[Type], naming: &dyn Naming) -> Option<Spelling> {
        let mut values = Vec::new();
        let mut covered = TypeList::new();
        for pattern in self.members(self.body(alias.ty)) {
            let fits = |member: &&Type| {
                let known = values.len();
                let holds = !covered.contains(member) && self.matches(pattern, **member, &mut values);
                values.truncate(if holds { values.len() } else { known });
                holds
            };
            let member = *members.iter().find(fits)?;
            covered.push(member);
        }
        // Julia finds the parameters of a union's alias only if each member shows them.
        let has_fixed_member = self.members(self.body(alias.ty)).iter().any(|&member| self.is_closed(member));
        let is_found = |&(var, value): &(Var, Type)| {
            if self.is_closed(value) {
                !has_fixed_member && self.may_be_within(value, self.vars[var].upper)
            } else {
                self.can_fill_alias(value)
            }
        };
        if !values.iter().all(is_found) {
            return None;
        }
        let value = |var: Var| values.iter().find(|value| value.0 == var).map(|value| (value.1, var));
        let params = self.variables(alias.ty).into_iter().map(value).collect::<Option<_>>()?;
        Some(Spelling { name: naming.alias_name(alias)?, params, covered })
    }

    /// Whether a type is within a bound, as far as their names show.
    fn may_be_within(&self, ty: Type, bound: Type) -> bool {
        let is_below = |member: &Type| match (self.decl_of(ty), self.decl_of(*member)) {
            (Some(own), Some(wanted)) => self.descends(own, wanted),
            (own, wanted) => own == wanted,
        };
        bound == Type::ANY || self.members(bound).iter().any(is_below)
    }

    /// Whether some values of the variables in `pattern` make it `ty`. Adds those that it finds.
    fn matches(&self, pattern: Type, ty: Type, values: &mut Vec<(Var, Type)>) -> bool {
        use TypeData::*;
        let heads_agree = match (self.data(pattern), self.data(ty)) {
            _ if self.is_closed(pattern) => return pattern == ty,
            (&Var(var), _) => {
                values.push((var, ty));
                return values.iter().all(|value| value.0 != var || value.1 == ty);
            }
            (Named(own, _), Named(other, _)) => own == other,
            (Tuple(_, own), Tuple(_, other)) => own.is_some() == other.is_some(),
            (Union(_), Union(_)) | (Values(_), Values(_)) => true,
            _ => false,
        };
        let [wanted, parts] = [pattern, ty].map(|ty| self.parts(self.data(ty)));
        heads_agree
            && wanted.len() == parts.len()
            && wanted.iter().zip(&parts).all(|(&wanted, &part)| self.matches(wanted, part, values))
    }
}
