//! What follows from a type's fields, and from theirs in turn.
//!
//! Fields may lead back to their own type, or to ever deeper ones. Such a type holds a reference.

use super::{DEEPEST_NESTING, DeclKind, Type, TypeData, TypeList, Types};

impl Types {
    pub fn has_one_value(&mut self, ty: Type) -> bool {
        if let Some(known) = self.entries[ty].has_one_value {
            return known;
        }
        self.entries[ty].has_one_value = Some(false);
        let answer = self.singled_out(ty).is_some()
            || !self.is_type(ty)
            || self
                .inline_parts(ty)
                .is_some_and(|parts| parts.into_iter().all(|part| self.has_one_value(part)));
        self.entries[ty].has_one_value = Some(answer);
        answer
    }

    /// Whether a type is, or has among its parameters, a tuple whose length is known only at run time.
    pub fn has_var_tuple(&self, ty: Type) -> bool {
        self.core.var_tuple.is_some_and(|decl| self.nesting(ty, decl) > 0)
    }

    /// The size and alignment in bytes that Julia gives a type that holds no reference.
    pub fn plain_layout(&mut self, ty: Type) -> Option<(u64, u64)> {
        if let Some(known) = self.entries[ty].plain_layout {
            return known;
        }
        self.entries[ty].plain_layout = Some(None);
        let layout = match self.kind_of_decl(ty) {
            _ if !self.is_concrete(ty) || ty == Type::SYMBOL => None,
            Some(&DeclKind::Primitive(bits)) => Some((u64::from(bits / 8), u64::from(bits / 8))),
            _ => self.inline_parts(ty).and_then(|parts| self.lay_out(&parts)),
        };
        self.entries[ty].plain_layout = Some(layout);
        layout
    }

    fn lay_out(&mut self, parts: &[Type]) -> Option<(u64, u64)> {
        let mut size = 0u64;
        let mut alignment = 1;
        for &part in parts {
            let (part_size, part_alignment) = self.plain_layout(part)?;
            size = size.checked_next_multiple_of(part_alignment)?.checked_add(part_size)?;
            alignment = alignment.max(part_alignment);
        }
        Some((size.checked_next_multiple_of(alignment)?, alignment))
    }

    /// The types of the parts of a tuple or of an immutable struct, if each always has a value.
    fn inline_parts(&mut self, ty: Type) -> Option<TypeList> {
        let is_fixed = self.is_concrete(ty) || matches!(self.data(ty), TypeData::Tuple(_, None));
        match self.kind_of_decl(ty) {
            _ if !is_fixed || self.depth(ty) > 2 * DEEPEST_NESTING => None,
            Some(DeclKind::Primitive(_) | DeclKind::Buffer | DeclKind::Kind | DeclKind::Abstract) => None,
            Some(DeclKind::Struct(fields)) if fields.mutable || fields.initialised < fields.list.len() => {
                None
            }
            Some(_) => Some(self.fields(ty).list.iter().map(|field| field.ty).collect()),
            None => Some(TypeList::from_slice(self.params(ty))),
        }
    }
}
