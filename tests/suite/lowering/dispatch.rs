//! Random sets of methods, called on every combination of types, against the rule as it is written.

use crate::repl::session;

const TYPES: [&str; 5] = ["Any", "Array", "String", "Int64", "Bool"];
/// Values, each with the indices of its types from the widest to the narrowest.
const VALUES: [(&str, &[usize]); 4] =
    [("[1]", &[0, 1]), ("\"s\"", &[0, 1, 2]), ("1", &[0, 3]), ("true", &[0, 4])];
const ARITY: usize = 3;

/// The method that is at least as specific as every other applicable one, or the error's wording.
fn best(methods: &[[usize; ARITY]], arguments: [usize; ARITY]) -> Result<usize, &'static str> {
    let depths = |method: &[usize; ARITY]| -> Option<Vec<usize>> {
        (0..ARITY).map(|at| VALUES[arguments[at]].1.iter().position(|&ty| ty == method[at])).collect()
    };
    let applicable: Vec<_> =
        methods.iter().enumerate().filter_map(|(id, method)| Some((id, depths(method)?))).collect();
    let beats_all =
        |own: &[usize]| applicable.iter().all(|(_, other)| own.iter().zip(other).all(|(a, b)| a >= b));
    let winner = applicable.iter().find(|(_, own)| beats_all(own)).map(|&(id, _)| id);
    winner.ok_or(if applicable.is_empty() { "no method matching" } else { "is ambiguous" })
}

#[test]
fn the_most_specific_method_wins_or_the_call_fails() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..6 {
        let mut pick = || if random.bool() { 0 } else { random.usize(..TYPES.len()) };
        let mut methods: Vec<[usize; ARITY]> = (0..9).map(|_| std::array::from_fn(|_| pick())).collect();
        methods.sort_unstable();
        methods.dedup();
        // The REPL goes on after a failure, so one process can try every call.
        let mut input = format!("v = [{}];\n", VALUES.map(|(text, _)| text).join(", "));
        for (id, [a, b, c]) in methods.iter().map(|method| method.map(|ty| TYPES[ty])).enumerate() {
            input += &format!("function f(a::{a}, b::{b}, c::{c}) {id} end\n");
        }
        let (mut out, mut errors) = (String::new(), Vec::new());
        let mut calls = String::new();
        for number in 0..VALUES.len().pow(ARITY as u32) {
            let arguments @ [a, b, c] =
                std::array::from_fn(|at| number / VALUES.len().pow(at as u32) % VALUES.len());
            calls += &format!("f(v[{a}], v[{b}], v[{c}])\n");
            match best(&methods, arguments) {
                Ok(id) => out += &format!("{id}\n"),
                Err(wording) => errors.push(wording),
            }
        }
        let transcript = session(&(input.clone() + &calls));
        assert_eq!(transcript.out, out, "{input}");
        let reported: Vec<&str> =
            transcript.err.lines().filter(|line| line.starts_with("ERROR: MethodError")).collect();
        assert_eq!(reported.len(), errors.len(), "{input}");
        assert!(reported.iter().zip(errors).all(|(line, wording)| line.contains(wording)), "{input}");
    }
}
