//! Large programs are accepted, programs past a limit are refused, and no text causes a panic.

use pjuliac::limits::{MAX_NESTING, MAX_TREE_DEPTH, STACK_BYTES};

use super::{check, messages};

/// Runs `job` with the stack that the command gives the compiler.
fn on_compiler_stack(job: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(job).unwrap().join().unwrap();
}

fn numbered(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

#[test]
fn long_programs_need_no_deep_stack() {
    let programs = [
        format!("x = 1; println(x{})", " + x * 2".repeat(20_000)),
        format!("x = true; println(x{})", " && !x || 1 < 2 < 3".repeat(5_000)),
        format!("println([{}])", "-1, ".repeat(20_000)),
        format!("x = 1; println(\"{}\")", "é$x ".repeat(20_000)),
        format!("x = 1; if false 0 {} end", numbered(5_000, |n| format!("elseif x == {n} {n}\n"))),
        numbered(1_000, |n| format!("struct S{n} end; function f(x::S{n}) {n} end\n")) + "f(S7())",
        format!("{} = 1 # {}", "é".repeat(100_000), "x".repeat(100_000)),
    ];
    for program in programs {
        assert_eq!(messages(&program), "");
    }
}

#[test]
fn nesting_is_accepted_up_to_the_limits_and_refused_past_them() {
    on_compiler_stack(|| {
        let nested =
            |open: &str, close: &str, depth| format!("{}1{}", open.repeat(depth), close.repeat(depth));
        let shapes = [
            ("(", ")"),
            ("[", "]"),
            ("if true ", " end"),
            ("-", ""),
            ("2^", ""),
            ("(2)^", ""),
            ("x = ", ""),
            ("abs(", ")"),
        ];
        for (open, close) in shapes {
            assert_eq!(messages(&nested(open, close, MAX_NESTING)), "", "{open}");
            assert!(messages(&nested(open, close, MAX_NESTING + 1)).contains("levels deep"), "{open}");
        }
        let indexed = |depth: u32| format!("a = []; a{}", "[0]".repeat(depth as usize - 1));
        let deepest = check(&indexed(MAX_TREE_DEPTH)).1.unwrap().program;
        assert!(pjuliac::petit::check::dump::tree(&deepest).to_s_expression().contains("index"));
        assert_eq!(messages(&indexed(10 * MAX_TREE_DEPTH)).matches("levels deep").count(), 1);
    });
}

/// Cuts, repeats and inserts text at random in valid programs.
#[test]
fn mutated_programs_get_a_result_or_a_located_error() {
    let fragments: Vec<&str> =
        "( ) [ ] \" ' \"\"\" $ $( \\ #= =# \n ; , :: : . = += - ! && ^ @ é “ \r 0x1 1e 2.5 \
        end else elseif if for while dowhile function struct mutable return assert include nothing Int64"
            .split(' ')
            .collect();
    let library = pjuliac::petit::stdlib::names().filter_map(pjuliac::petit::stdlib::source);
    let originals: Vec<&str> = library.filter(|text| text.len() < 4_000).collect();
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(1), 0);
    let rounds = mutation_rounds();
    for _ in 0..rounds {
        let text = mutated(random.choice(&originals).unwrap(), &fragments, &mut random);
        let (sources, checked) = check(&text);
        let diagnostics = match checked {
            Ok(checked) => {
                accepted += 1;
                checked.warnings
            }
            Err(errors) => {
                assert!(!errors.is_empty(), "{text}");
                errors
            }
        };
        let shown = pjuliac::diagnostics::render(&diagnostics, &sources, false);
        assert!(diagnostics.is_empty() || shown.starts_with("File \""), "{text}");
    }
    assert!(accepted > rounds / 20, "the mutations are too rough to reach the checker");
}

pub fn mutation_rounds() -> usize {
    std::env::var("PJULIAC_MUTATIONS").map_or(1_000, |count| count.parse().unwrap())
}

/// The text with a few short pieces removed, repeated, or replaced by fragments.
pub fn mutated(original: &str, fragments: &[&str], random: &mut fastrand::Rng) -> String {
    let mut text = original.to_owned();
    for _ in 0..random.usize(1..4) {
        let start = text.floor_char_boundary(random.usize(..=text.len()));
        let end = text.floor_char_boundary(start + random.usize(..12));
        match random.u8(..4) {
            0 => text.replace_range(start..end, ""),
            1 => text = [&text[..end], &text[start..]].concat(),
            2 => text.insert_str(start, random.choice(fragments).unwrap()),
            _ => text.replace_range(start..end, &format!(" {} ", random.choice(fragments).unwrap())),
        }
    }
    text
}
