//! The calls that Julia has methods for, from `stdlib/julia/signatures.txt`.

use crate::diagnostics::Diagnostic;
use crate::julia::syntax::parse;
use crate::julia::syntax::tree::Expr;

/// Each line has a name, a tab, and the parameters of a method.
static SIGNATURES: &str = include_str!("../../../stdlib/julia/signatures.txt");

/// The parameters of each method of a function, or of `(::Name)` for a type.
pub fn julia_signatures(name: &str) -> Vec<&'static str> {
    let start = format!("\n{name}\t");
    let lines = memchr::memmem::find_iter(SIGNATURES.as_bytes(), &start);
    lines.filter_map(|at| SIGNATURES[at + start.len()..].lines().next()).collect()
}

/// A definition with these parameters and no body.
pub fn parse_signature(parameters: &str) -> Result<Expr, Diagnostic> {
    Ok(parse(&format!("function f{parameters} end"), super::SPAN_START)?.remove(0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::julia::lower::lower_library;

    #[test]
    fn every_signature_is_found_and_lowers() {
        let names: Vec<_> = SIGNATURES.lines().filter_map(|line| Some(line.split_once('\t')?.0)).collect();
        for group in names.chunk_by(|a, b| a == b) {
            let lowered = julia_signatures(group[0])
                .into_iter()
                .filter_map(|found| parse_signature(found).and_then(lower_library).ok());
            assert_eq!(lowered.count(), group.len(), "{}", group[0]);
        }
    }
}
