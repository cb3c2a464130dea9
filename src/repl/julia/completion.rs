//! What Tab offers in Julia: names, paths in a string, and symbols by their LaTeX names.

use rustyline::completion::{FilenameCompleter, Pair};

use crate::julia::library::Library;
use crate::julia::lower::Definitions;
use crate::repl::dialogue::{Completions, offer};

/// Each LaTeX name, without its backslash, and then its symbol.
const SYMBOLS: &str = "
    alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ iota ι kappa κ lambda λ
    mu μ nu ν xi ξ pi π rho ρ sigma σ tau τ upsilon υ phi ϕ varphi φ chi χ psi ψ omega ω
    Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ Psi Ψ Omega Ω
    euler ℯ sqrt √ cbrt ∛ div ÷ times × cdot ⋅ circ ∘ pm ± oplus ⊕ otimes ⊗ xor ⊻ nand ⊼ nor ⊽
    le ≤ ge ≥ ne ≠ approx ≈ napprox ≉ equiv ≡ nequiv ≢ in ∈ notin ∉ ni ∋
    cap ∩ cup ∪ subseteq ⊆ supseteq ⊇ subsetneq ⊊ nsubseteq ⊈
    sum ∑ prod ∏ int ∫ partial ∂ nabla ∇ infty ∞ to → prime ′ degree ° hbar ħ ell ℓ
    _0 ₀ _1 ₁ _2 ₂ _3 ₃ _4 ₄ _5 ₅ _6 ₆ _7 ₇ _8 ₈ _9 ₉ _i ᵢ _j ⱼ _k ₖ _n ₙ _t ₜ _x ₓ
    ^0 ⁰ ^1 ¹ ^2 ² ^3 ³ ^4 ⁴ ^5 ⁵ ^6 ⁶ ^7 ⁷ ^8 ⁸ ^9 ⁹ ^n ⁿ ^T ᵀ";

pub fn complete(text: &str, cursor: usize, library: &Library, definitions: &Definitions) -> Completions {
    let line = text[..cursor].rsplit('\n').next().unwrap_or_default();
    if line.trim_start().is_empty() {
        return offer("", cursor, vec!["    ".into()]);
    }
    let is_in_name = |character: char| character.is_alphanumeric() || matches!(character, '_' | '!');
    let before_symbol = line.trim_end_matches(|character: char| is_in_name(character) || character == '^');
    if before_symbol.ends_with('\\') {
        return complete_symbol(&line[before_symbol.len() - 1..], cursor);
    }
    if line.matches('"').count() % 2 == 1 {
        return FilenameCompleter::new().complete_path(text, cursor);
    }
    let typed = line[line.trim_end_matches(is_in_name).len()..].trim_start_matches('!');
    let exported =
        library.exported_by("Base").filter(|name| name.starts_with(typed) && library.defines(name));
    let mut names: Vec<String> = exported.chain(definitions.names()).map(String::from).collect();
    names.sort();
    names.dedup();
    offer(typed, cursor, names)
}

/// A whole name becomes its symbol, and a part of one is completed.
fn complete_symbol(typed: &str, cursor: usize) -> Completions {
    let words: Vec<&str> = SYMBOLS.split_whitespace().collect();
    let entries = words.chunks_exact(2);
    match entries.clone().find(|entry| entry[0] == &typed[1..]) {
        Some(entry) => {
            Ok((cursor - typed.len(), vec![Pair { display: entry[1].into(), replacement: entry[1].into() }]))
        }
        None => offer(typed, cursor, entries.map(|entry| format!("\\{}", entry[0])).collect()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offers(text: &str) -> (usize, Vec<String>) {
        let (start, pairs) =
            complete(text, text.len(), &Library::embedded(), &Definitions::default()).unwrap();
        (start, pairs.into_iter().map(|pair| pair.replacement).collect())
    }

    #[test]
    fn names_and_symbols_complete() {
        assert_eq!(offers("x = !isodd(pushfi"), (11, vec!["pushfirst!".into()]));
        assert_eq!(offers("2\\alpha"), (1, vec!["α".into()]));
        assert_eq!(offers("é\\^2"), (2, vec!["²".into()]));
        assert_eq!(offers("\\lam"), (0, vec!["\\lambda".into()]));
    }
}
