//! Printing, comparing and reading, at the sizes and shapes where they could go wrong.

use super::{assert_prints, build};

#[test]
fn cycles_print_as_in_julia() {
    assert_prints(
        "struct P; x; end
         a = [1, nothing]
         a[1] = a; println(a)
         a[1] = P(a); println(a); println(P(a))
         a[1] = P(P(a)); println(P(P(a)))
         a[1] = 2; println([a, a])",
        "[1, [#= circular reference @-1 =#]]
[1, P([#= circular reference @-2 =#])]
P([1, P(#= circular reference @-2 =#)])
P(P([1, P(#= circular reference @-3 =#)]))
[[1, 2], [1, 2]]
",
    );
}

#[test]
fn control_characters_are_escaped_as_in_julia() {
    assert_prints(
        r#"println([[char(0), '1', char(0), '8', char(7), char(11), char(1), char(127), 'é', '$', '\'', '"'], '$', '\'', '"'])"#,
        concat!(r#"["\x001\08\a\v\x01\x7fé\$'\"", '$', '\'', '"']"#, "\n"),
    );
}

#[test]
fn deep_values_print_and_compare() {
    assert_prints(
        r#"struct Link; before; label; end
           mutable struct Ring; next; end
           function links(first) list = first; for i = 1:300000 list = Link(list, "a") end; list end
           function boxes(first) box = first; for i = 1:300000 box = [box, nothing] end; box end
           function ring() first = Ring(0); last = first; for i = 1:300000 last = Ring(last) end; first.next = last end
           println(links(1) == links(1), links(1) == links(1.0), boxes(1) == boxes(1.0), boxes(1) == boxes(2))
           println(array_length(string(links(1))), " ", array_length(string(ring())))"#,
        "truefalsetruefalse\n3300001 1800045\n",
    );
}

#[test]
fn comparing_an_array_that_contains_itself_overflows() {
    let error = build("a = [1, nothing]; a[0] = a; println(a == a)", &[]).run().error();
    assert!(error.starts_with("ERROR: StackOverflowError"), "{error}");
}

#[test]
fn strings_of_every_length_are_copied_and_compared() {
    let source = "
        function check(filler)
            text = \"\"
            for n = 1:700
                text = text @ [if n % 97 == 0 filler else char(97 + n % 26) end]
                copy = string(text)
                assert copy == text
                for i = 0:n - 1 copy[i] = '?'; assert copy != text; copy[i] = text[i] end
            end
            println(text)
        end
        check('-'); check('😀')";
    let line = |filler| {
        (1..=700).map(move |n: u32| if n.is_multiple_of(97) { filler } else { (97 + (n % 26) as u8).into() })
    };
    assert_prints(
        source,
        &['-', '😀'].into_iter().flat_map(|filler| line(filler).chain(['\n'])).collect::<String>(),
    );
}

#[test]
fn arrays_of_every_element_size_and_length_are_filled_and_joined() {
    assert_prints(
        "function check(x, y)
             for n = 0:140
                 a = newarray(n, x)
                 for m = 0:20
                     b = newarray(m * m, y)
                     both = a @ b
                     assert array_length(both) == n + m * m
                     for i = 0:n - 1 assert a[i] == x && both[i] == x end
                     for i = 0:m * m - 1 assert b[i] == y && both[n + i] == y end
                     assert (both == a) == (m == 0) && (a == both) == (m == 0)
                 end
             end
             print('.')
         end
         check(true, false); check('é', 'é'); check('a', 'b'); check(-1, 2); check(0.5, 1.5)
         check(\"x\", \"y\"); check(nothing, nothing); check([], [])",
        "........",
    );
}

#[test]
fn input_may_be_long_unclean_or_malformed() {
    let built = build("println(input_int()); while !input_eof() println(input_string(), '|') end", &[]);
    let long = "é".repeat(200_000);
    let input = ["\u{FEFF}-7 \r\n".as_bytes(), long.as_bytes(), b"\r\n\na\xFFb"].concat();
    assert_eq!(built.shell("exec ./prog", &input).output(), format!("-7\n{long}|\n|\na\u{FFFD}b|\n"));
}

#[test]
fn shared_parts_are_compared_once() {
    assert_prints(
        "struct Pair; left; right; end
         function pairs(n, leaf) for i = 1:n leaf = Pair(leaf, leaf) end; leaf end
         function arrays(n, leaf) for i = 1:n leaf = [leaf, leaf] end; leaf end
         println(pairs(200, 1) == pairs(200, 1), arrays(200, 1) == arrays(200, 1.0))
         println(Pair(pairs(200, 1), pairs(200, 1)) == Pair(pairs(200, 1), pairs(200, 2)))",
        "truetrue\nfalse\n",
    );
}

#[test]
fn a_long_list_with_a_mutable_node_prints_in_linear_time() {
    let nodes = "Node(0, ".repeat(200_000);
    assert_prints(
        "struct Node; item; next; end
         mutable struct Box; inside; end
         function nodes(n, list) for i = 1:n list = Node(0, list) end; list end
         println(nodes(200000, Box(nodes(200000, nothing))))",
        &format!("{nodes}Box({nodes}nothing{}\n", ")".repeat(400_001)),
    );
}
