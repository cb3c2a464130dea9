//! The ways in which a program has written one type.
//!
//! `Vector{<:Real}` and `Vector{T} where T<:Real` are one entry of the table, but Julia shows each as it was
//! made. So whatever makes a type that the program can see notes its spelling here. A value cannot tell
//! which spelling it came from, so a type whose spellings print differently is never shown.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Type, TypeData, TypeList, Types, Var};
use crate::Name;

#[derive(Default)]
pub(super) struct Spellings {
    /// For a closed `where` type, the equal ones that differ in the names of their variables.
    wheres: FxHashMap<Type, TypeList>,
    /// For a union, the orders of its members.
    orders: FxHashMap<Type, Vec<TypeList>>,
}

impl Types {
    /// `body where var`, which the program may come to show.
    pub fn written_where(&mut self, var: Var, body: Type) -> Type {
        let ty = self.quantify(var, body);
        let has_where = self.mentions(body, var) && self.data(body) != &TypeData::Var(var);
        if has_where && self.is_closed(ty) && !self.is_wrapper(ty) {
            let written = self.intern(TypeData::Where(var, body));
            let names = self.variable_names(written);
            let mut known = self.spellings.wheres.get(&ty).into_iter().flatten();
            if !known.any(|&other| self.variable_names(other) == names) {
                self.spellings.wheres.entry(ty).or_default().push(written);
            }
        }
        ty
    }

    /// The same for several variables, outermost first.
    pub(super) fn written_wheres(&mut self, variables: &[Var], body: Type) -> Type {
        variables.iter().rev().fold(body, |body, &var| self.written_where(var, body))
    }

    /// `Union{parts...}`. Members that Julia's order ties stay as they were written.
    pub(super) fn written_union(&mut self, parts: &[Type]) -> Type {
        let union = self.union(parts);
        if matches!(self.data(union), TypeData::Union(_)) {
            let mut unplaced: FxHashSet<Type> = self.members(union).into_iter().collect();
            let written = parts.iter().flat_map(|&part| self.members_as_written(part));
            let order = written.filter(|member| unplaced.remove(member)).collect();
            let orders = self.spellings.orders.entry(union).or_default();
            if !orders.contains(&order) {
                orders.push(order);
            }
        }
        union
    }

    /// The supertype, with the variables that `ty` was written with.
    pub fn written_supertype(&mut self, ty: Type) -> Type {
        for written in self.where_spellings(ty) {
            let above = self.supertype(self.body(written));
            self.written_wheres(&self.variables(written), above);
        }
        self.supertype(ty)
    }

    /// At least one, and the first comes first.
    pub(super) fn where_spellings(&self, ty: Type) -> TypeList {
        self.spellings.wheres.get(&ty).cloned().unwrap_or_else(|| TypeList::from_slice(&[ty]))
    }

    /// The orders in which a union has been written, if any.
    pub(super) fn member_orders(&self, union: Type) -> &[TypeList] {
        self.spellings.orders.get(&union).map_or(&[], Vec::as_slice)
    }

    pub(super) fn members_as_written(&self, ty: Type) -> TypeList {
        self.member_orders(ty).first().cloned().unwrap_or_else(|| self.members(ty))
    }

    /// Whether the text of a type could depend on how it is written.
    pub fn has_spelling(&self, ty: Type) -> bool {
        match self.data(ty) {
            TypeData::Where(..) => !self.is_wrapper(ty),
            TypeData::Union(members) => !members.is_empty(),
            data => self.parts(data).into_iter().any(|part| self.has_spelling(part)),
        }
    }

    /// The names of the variables, but for those of closed parts. One that stands for `<:T` has none.
    fn variable_names(&self, ty: Type) -> Vec<Option<Name>> {
        let data = self.data(ty);
        let mut names = Vec::new();
        if let TypeData::Where(var, _) = *data {
            names.push(Some(self.vars[var].name).filter(|name| !name.as_str().starts_with('#')));
        }
        for part in self.parts(data).into_iter().filter(|&part| !self.is_closed(part)) {
            names.extend(self.variable_names(part));
        }
        names
    }
}
