//! What text means: precedence, adjacency and line ends.

use pjuliac::petit::syntax;
use pjuliac::source::SourceMap;

/// The items of `text` as s-expressions on one line.
fn parse(text: &str) -> Option<String> {
    let mut sources = SourceMap::default();
    let file = syntax::parse(sources.add("test.jl", text)).ok()?;
    let tree = syntax::dump::tree(&file, &sources).to_s_expression();
    let line = tree.split_whitespace().collect::<Vec<_>>().join(" ");
    Some(line["(file".len()..line.len() - 1].trim().to_owned())
}

#[track_caller]
fn all_parse(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(parse(text).as_deref(), Some(*expected), "{text}");
    }
}

#[test]
fn precedence() {
    all_parse(&[
        ("a = b += c | d & e / f || g && h", "(= a (+= b (| c (& d (/ e (|| f (&& g h)))))))"),
        ("a < b << c + d * e == f", "(chain a < (<< b (+ c (* d e))) == f)"),
        ("a - b - c", "(chain a - b - c)"),
        ("a ^ b ^ c @ d.e[f]", "(^ a (^ b (@ c (index (. d e) f))))"),
        ("-2^2", "(- (^ 2 2))"),
        ("2^-n", "(^ 2 (- n))"),
        ("!a == b", "(== (! a) b)"),
        ("a | b && return c | d", "(| a (&& b (return (| c d))))"),
        ("x = a || assert b", "(= x (|| a (assert b)))"),
        ("-9223372036854775808", "-9223372036854775808"),
    ]);
}

#[test]
fn juxtaposition() {
    all_parse(&[
        ("2x^2", "(* 2 (^ x 2))"),
        ("2^3x", "(^ 2 (* 3 x))"),
        ("13 % 2x", "(% 13 (* 2 x))"),
        ("1.5p.x", "(* 1.5 (. p x))"),
        ("2f(x)y", "(chain 2 * (call f x) * y)"),
        ("-(a)b", "(* (- (block a)) b)"),
        ("2e", "(* 2 e)"),
        ("2e3", "2000.0"),
        ("2é", "(* 2 é)"),
        ("if(c) 1else(x)end", "(if (block c) (block 1) (block (block x)))"),
        ("function f(x)x end", "(function f (parameters x) (block x))"),
        ("function f(x)::a::T -x end", "(function f (parameters x) (returns a::T) (block (- x)))"),
    ]);
}

#[test]
fn line_ends() {
    all_parse(&[
        ("a\n-b", "a (- b)"),
        ("a -\nb", "(- a b)"),
        ("(a\n-b\n)", "(block (- a b))"),
        ("(a\nb)", "(block a b)"),
        ("f(a\n, b,\n)", "(call f a b)"),
        ("(if a\n-b end)", "(block (if a (block (- b))))"),
        ("a #=\n=# - b", "(- a b)"),
        ("return\n1", "(return) 1"),
        ("[0, a -1]", "(array 0 (- a 1))"),
        ("if a else\nif b end end", "(if a (block) (block (if b (block))))"),
        ("\u{feff}a\r\n\"b\r\nc\"", r#"a "b\nc""#),
        ("\"\"\"a\\b\"\"\"\nstruct S end", r#"(struct S (doc "a\\b"))"#),
    ]);
}

#[test]
fn strings() {
    all_parse(&[
        (r#""$ $1 \$x $""#, r#""$ $1 $x $""#),
        (r#""$x.y$(f("$z)"))""#, r#"(interpolate x ".y" (block (call f (interpolate z ")"))))"#),
        (r#""$(1)x""#, r#"(interpolate (block 1) "x")"#),
        (r##"["#", '"', '\'', '\e', '\0', '日']"##, r##"(array "#" '"' '\'' '\u{1b}' '\0' '日')"##),
    ]);
}

#[test]
fn refusals() {
    let texts =
        ["(1; 2)y", "2 x", "(x) y", "(x) = 1", "f(,)", "(;1)", "()", "1 + return", "0 - 9223372036854775808"];
    for text in
        texts.into_iter().chain([r#""\01""#, "''", "[1 +2]", "f(1)(2)", "struct S a b end", "\"$()\""])
    {
        assert_eq!(parse(text), None, "{text}");
    }
}

#[test]
fn unfinished_entries() {
    for text in
        ["if x", "f(1,", "\"a", "#= a", "1 +", "x =", "\"\"\"doc\"\"\"", "\"\"\"doc", "for i = 1:3\n\n"]
    {
        assert!(syntax::layout::GrowingText::default().is_unfinished_after(text), "{text}");
    }
    for text in ["", "1", "if x end", "1 )", "end", "return", "# (", "1 2", "f(“"] {
        assert!(!syntax::layout::GrowingText::default().is_unfinished_after(text), "{text}");
    }
}
