//! A snapshot of every kind of error and warning, each holding the source and the message.

macro_rules! snapshots {
    ($($name:ident: $source:expr;)*) => {$(
        #[test]
        fn $name() {
            let messages = super::messages($source);
            assert!(!messages.is_empty());
            insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
                insta::assert_snapshot!(format!("{}\n-----\n{messages}", $source));
            });
        }
    )*};
}

// Tokens.
snapshots! {
    curly_quote: "println(“hello”)";
    no_break_space: "x\u{a0}= 1";
    control_character: "x = \u{1b}[31m";
    unclosed_string: "println(\"hello)\nx = 1";
    unclosed_string_before_others: "println(\"one)\nprintln(\"two\")\nprintln(\"three\")";
    unclosed_comment: "#= outer #= inner =#\nx = 1";
    unclosed_docstring: "\"\"\"Doubles.\nfunction f(x) 2x end";
    unclosed_character: "c = 'a";
    string_in_single_quotes: "println('hello')";
    unknown_escape: r#"println("C:\dir")"#;
    numbers_too_large: "a = 9223372036854775808\nb = 1e999\nc = -9223372036854775808^2";
    foreign_numbers: "a = 0x10\nb = 2f0\nc = 1_000";
    columns_with_tabs_and_accents: "\tété = \"日本\" + 1";
}

// Structure.
snapshots! {
    missing_end_of_function: "function f(x)\n    x\n\nfunction g(x)\n    x\nend";
    missing_end_of_inner_block: "function f(x)\n    if x > 0\n        println(x)\n    x\nend\nf(1)";
    missing_end_in_call: "print(if true 1 else 2)";
    extra_end: "if true\n    println(1)\nend\nend";
    unclosed_call: "function f(x)\n    println(div(x, 2)\n    x\nend";
    unclosed_array: "a = [1, 2,";
    extra_bracket: "println(1))";
    missing_operand: "x = 1 +";
    missing_comma: "println(\"x is\" 1)";
    else_if: "if true\n    1\nelse if false\n    2\nend";
    ambiguous_minus_in_array: "a = [1 -2]\nb = [1\n-2]";
    space_before_call_and_index: "println (1)\nx = a [0]";
    nested_function: "function f()\n    function g() 1 end\nend";
    stray_docstring: "x = \"\"\"text\"\"\"";
    fields_on_one_line: "struct P\n    x, y\nend";
    assignment_to_non_place: "f(x) = 2x\nok && y = 1\na + b = 1";
    independent_syntax_errors: "a = 1e999\nfunction f()\n    x = * 2\n    y = 1 2\nend\nfunction g()\n    for i 1:3\n        i\n    end\nend";
    misspelt_keyword: "fucntion f(x)\n    x\nend";
    too_many_errors: &"1 2\n".repeat(22);
}

// Habits from other languages.
snapshots! {
    habit_for_in: "for x in [1, 2]\n    println(x)\nend";
    habit_range_step: "for i = 1:2:9\n    println(i)\nend";
    habit_break: "while true\n    break\nend";
    habit_length: "println(length([1]))";
    habit_push: "a = []\npush!(a, 1)";
    habit_const_and_global: "const N = 10\nfunction f()\n    global N += 1\nend";
    habit_float_division: "println(7.0 / 2)";
    habit_string_product: "println(\"a\" * \"b\")";
    habit_ternary: "x = true ? 1 : 2";
    habit_parametric_type: "function f(a::Vector{Int}) a end";
    habit_using: "using Random";
    habit_end_index_and_slice: "a = [1]\nprintln(a[end])\nb = a[0:1]\nc = a[0, 1]";
    habit_tuple: "a, b = 1, 2";
    habit_begin: "x = begin\n    1\nend";
    habit_macro: "@assert true";
    habit_typed_variable: "x::Int64 = 2\nprintln(x)";
    habit_python: "if true and false:\n    println(2 ** 3)\nelif false\n    1\nend";
    habit_try: "try\n    error(1)\ncatch e\n    e\nend";
    habit_argument_forms: "function f(x; y = 2) x end\nfunction g(a...) a end\nfunction h(a = 1) a end";
    second_else: "if true\n    1\nelse false\n    2\nelse\n    3\nend";
    keyword_as_name: "function assert(x) x end";
    habit_colon_before_body: "if true:\n    println(1)\nend";
    habit_not: "if not true\n    println(1)\nend";
    habit_default_field: "struct P\n    x::Int64 = 0\nend";
    habit_c: "// count\nx++\nx %= 2";
}

// Names.
snapshots! {
    misspelt_variable: "total = 1\nprintln(totl, totl)";
    misspelt_function: "printn(1)";
    misspelt_type: "function f(x::Flaot64) x end";
    misspelt_field: "struct P\n    width\nend\nfunction f(p::P) p.widht end\nfunction g(p) p.witdh end";
    misspelt_package: "include(\"matirx.jl\")";
    misspelt_member: "include(\"acker.jl\")\nacker::ak(1, 2)\nacker::acck(1, 2)";
    package_not_included: "random::rand()";
    member_without_prefix: "include(\"acker.jl\")\nack(1, 2)";
    variable_out_of_its_loop: "for i = 1:3\n    last = i\nend\nprintln(last)";
    function_as_value: "function f() 1 end\nprintln(f)";
    variable_called: "a = [1]\nprintln(a(0))\nfunction f(max) max(1, 2) end";
    struct_used_too_early: "struct A\n    b::B\nend\nstruct B end";
    duplicate_struct: "struct A end\nstruct A end";
    duplicate_field: "struct A\n    x\nend\nstruct B\n    x\nend";
    duplicate_parameter: "function f(x, x) x end";
    duplicate_method: "function f(x::Int) 1 end\nfunction f(y::Int64) 2 end";
    reserved_function: "function print(x) x end";
    global_and_function: "function f() 1 end\nf = 2";
    include_after_code: "x = 1\ninclude(\"acker.jl\")";
    include_twice: "include(\"acker.jl\")\ninclude(\"acker.jl\")";
    package_global_assigned_in_function: "include(\"gol.jl\")\nfunction f() gol::WIDTH = 3 end";
}

// Types.
snapshots! {
    operand_types: "a = true + 1\nb = -\"x\"\nc = 1 | true\nd = 1.5 << 1\ne = [1] @ 2\nf = \"a\" < \"b\"\ng = 1 && true";
    condition_type: "function f(n::Int64)\n    if n = 1 end\n    while n end\n    dowhile n end\nend";
    index_and_bound_types: "x = [1][0.5]\ny = 3[0]\nfor i = 1:sqrt(9) end";
    variable_type: "function f(x::Float64) x = 1 end";
    field_type: "mutable struct P\n    x::Int64\nend\nP(1).x = \"one\"";
    immutable_field: "struct P\n    x\nend\nfunction f(p) p.x = 1 end";
    field_of_non_struct: "println(\"abc\".length)";
    result_type: "function f()::Int64\n    println(1)\nend\nfunction g()::Bool\n    return 1\nend";
    no_method: "function f(x::Float64) x end\nfunction f(a, b) a end\nf(1)";
    ambiguous_call: "function f(x::Int64, y) 1 end\nfunction f(x, y::Int64) 2 end\nf(1, 2)";
    habit_mod: "println(mod(-1, 5))";
    keyword_argument: "println(string(5, base=2))\nprintln((x = 1), x += 1)";
    builtin_arguments: "newarray(3)\nsqrt(\"four\")";
    instances_mixed_up: "include(\"list.jl\")\nstruct List end\nfunction f(l::List) l end\nf(list::List(1, 2))";
}

// Warnings.
snapshots! {
    unread_local: "function f(unused)\n    x = 1\n    _y = 2\n    for i = 1:2 end\nend";
    unreachable_code: "function f(x)\n    if x return 1 else error(\"no\") end\n    println(x)\nend";
    read_before_value: "println(g)\ng = 1\nfunction f()\n    println(x)\n    x = 1\nend";
    read_from_previous_iteration: "for i = 1:3\n    i > 1 && println(last)\n    last = i\nend";
    global_meant_in_loop: "total = 0\nfor i = 1:3\n    total += i\nend";
    global_meant_in_function: "done = false\nfunction finish()\n    done = true\nend";
}
