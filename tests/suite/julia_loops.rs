//! What the passes make of the loops that Julia programs are written with.

/// The final IR of the function `f`, which is called with `arguments`: `n` and `v`, a vector of `n` Ints, are at hand.
fn optimised(definition: &str, arguments: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let source = format!(
        "@noinline {definition}\nconst n = length(ARGS)\nconst v = fill(n, n)\nprint(f({arguments}))"
    );
    std::fs::write(folder.path().join("prog.jl"), source).unwrap();
    let mut compiler = assert_cmd::Command::new(env!("CARGO_BIN_EXE_pjuliac"));
    let flags = ["--lang", "julia", "--dump-ir", "prog.jl", "-o", "prog"];
    let dump = compiler.current_dir(&folder).args(flags).assert().success().get_output().stdout.clone();
    let dump = String::from_utf8(dump).unwrap();
    dump.split("\n\n").find(|function| function.starts_with("function f#")).expect("f is compiled").into()
}

#[test]
fn a_loop_over_a_vector_has_no_check_and_runs_on_vectors() {
    for body in [
        "for x in v; s += x end",
        "for i in 1:length(v); s += v[i] end",
        "for i in length(v):-1:1; s += v[i] end",
    ] {
        let ir = optimised(&format!("function f(v) s = 0; {body}; s end"), "v");
        assert!(ir.contains("Int64x4 = load") && !ir.contains("check_index"), "{body}\n{ir}");
    }
}

#[test]
fn an_element_of_another_vector_is_read_once() {
    let ir = optimised("function f(v, w, k) for i in eachindex(v); v[i] += w[k] end end", "v, copy(v), n");
    assert!(ir.contains("Int64x4 = load"), "{ir}");
}

#[test]
fn an_inner_loop_of_varying_length_runs_in_lanes() {
    let definition = "function f(v)
        for i in eachindex(v); x = 1.0 / i; k = 0; while x < 9.0; x = x * x + 0.3; k += 1 end; v[i] = k end
    end";
    let ir = optimised(definition, "v");
    assert!(ir.contains("has_wide_vectors") && ir.contains("Float64x4 = float_mul"), "{ir}");
}
