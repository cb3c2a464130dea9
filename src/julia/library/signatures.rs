//! The calls that Julia has methods for, from `stdlib/julia/signatures.txt`.

use crate::julia::syntax::parse;
use crate::julia::syntax::tree::Expr;

/// Each line has a name, a tab, and the parameters of a method.
static SIGNATURES: &str = include_str!("../../../stdlib/julia/signatures.txt");

/// A definition with no body for each signature of a function, or of `(::Name)` for a type.
pub fn julia_signatures(name: &str) -> Vec<Expr> {
    let start = format!("\n{name}\t");
    let lines = memchr::memmem::find_iter(SIGNATURES.as_bytes(), &start);
    let parameters = lines.filter_map(|at| SIGNATURES[at + start.len()..].lines().next());
    let definition = |parameters| parse(&format!("function f{parameters} end"), super::SPAN_START);
    parameters.flat_map(|parameters| definition(parameters).unwrap_or_default()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::julia::lower::lower_library;

    #[test]
    fn every_signature_is_found_and_lowers() {
        let names: Vec<_> = SIGNATURES.lines().filter_map(|line| Some(line.split_once('\t')?.0)).collect();
        for group in names.chunk_by(|a, b| a == b) {
            let lowered =
                julia_signatures(group[0]).into_iter().filter_map(|found| lower_library(found).ok());
            assert_eq!(lowered.count(), group.len(), "{}", group[0]);
        }
    }
}
