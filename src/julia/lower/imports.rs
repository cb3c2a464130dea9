//! `using`, `import` and `export`.

use pjuliac_specialise::Name;
use pjuliac_specialise::generic::{Import, ItemKind};

use super::Lowerer;
use super::shapes::{as_symbol, parts};
use crate::julia::syntax::tree::{Expr, Head};

/// Leaves out macros, which are all known without an import.
pub fn names(written: &[Expr]) -> Vec<Name> {
    written.iter().filter_map(plain_name).filter(|&name| !is_macro(name)).collect()
}

fn is_macro(name: Name) -> bool {
    name.as_str().starts_with('@')
}

fn plain_name(written: &Expr) -> Option<Name> {
    written.as_name().or_else(|| as_symbol(written))
}

/// One path, with its `as`.
fn import_of(written: &Expr, is_using: bool) -> Option<Import> {
    match parts(written)? {
        (Head::As, [path, alias]) => Some(Import { alias: plain_name(alias), ..import_of(path, is_using)? }),
        (Head::ImportList, [path, members @ ..]) => {
            let member = |member| {
                let Import { path, alias, .. } = import_of(member, is_using)?;
                let [name] = path[..] else { return None };
                Some((name, alias.unwrap_or(name)))
            };
            let mut names: Vec<_> = members.iter().map(member).collect::<Option<_>>()?;
            names.retain(|&(name, _)| !is_macro(name));
            // `using A: @m` must not become `using A`.
            Some(Import { is_using: is_using && !names.is_empty(), names, ..import_of(path, is_using)? })
        }
        (Head::Dot, steps) => {
            let dots = steps
                .iter()
                .take_while(|step| step.as_name().is_some_and(|name| name.as_str() == "."))
                .count();
            let path = steps[dots..].iter().map(plain_name).collect::<Option<_>>()?;
            Some(Import { is_using, dots: dots as u32, path, alias: None, names: Vec::new() })
        }
        _ => None,
    }
}

impl Lowerer {
    pub(super) fn imports(&mut self, head: Head, paths: &[Expr]) {
        if !self.can_hoist(if head == Head::Using { "`using`" } else { "`import`" }) {
            return;
        }
        for path in paths {
            match import_of(path, head == Head::Using) {
                Some(import) if import.path.last().is_some_and(|&name| is_macro(name)) => {}
                Some(import) => self.hoist(ItemKind::Import(import)),
                None => _ = self.unsupported("this form of import"),
            }
        }
    }
}
