//! What the passes make of the loops that Julia programs are written with.

/// The final IR of a program that calls `f` with `arguments`: `n` and `v`, a vector of `n` Ints, are at hand.
fn optimised_program(definition: &str, arguments: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let source = format!(
        "@noinline {definition}\nconst n = length(ARGS)\nconst v = fill(n, n)\nprint(f({arguments}))"
    );
    std::fs::write(folder.path().join("prog.jl"), source).unwrap();
    let mut compiler = assert_cmd::Command::new(env!("CARGO_BIN_EXE_pjuliac"));
    let flags = ["--lang", "julia", "--dump-ir", "--show-library", "prog.jl", "-o", "prog"];
    let dump = compiler.current_dir(&folder).args(flags).assert().success().get_output().stdout.clone();
    String::from_utf8(dump).unwrap()
}

/// The same, for `f` alone.
fn optimised(definition: &str, arguments: &str) -> String {
    let dump = optimised_program(definition, arguments);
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
    assert!(ir.contains("has_widest_vectors") && ir.contains("Float64x8 = float_mul"), "{ir}");
}

#[test]
fn lanes_are_as_narrow_as_the_numbers_allow() {
    for (definition, argument, vector) in [
        ("f(a) = count(==(0x07), a)", "v .% UInt8", "Int8x32 = eq"),
        ("f(a) = findfirst(<(0), a)", "v .% Int16", "Int16x16 = lt"),
        ("f(a) = maximum(a)", "v .% Int32", "Int32x8 = select"),
        ("f(a) = (for i in eachindex(a); a[i] *= 0.3f0 end)", "Float32.(v)", "Float32x8 = single_mul"),
    ] {
        let ir = optimised_program(definition, argument);
        assert!(ir.contains(vector), "{definition}\n{ir}");
    }
}

#[test]
fn nests_of_many_shapes_run_in_lanes() {
    for body in [
        "x = 0.1; while x < 9; y = x; for _ in 1:99; y = y * y - x end; x += 0.01; t += y end",
        "for x in v; y = 1.0 * x; for _ in 1:50; y = y * y end; for _ in v; y = y * 0.3 + x end; t += y end",
        "for x in v; y = 0.0; for a in v, b in v; y = y * x + a * b end; t += y end",
        "w = 1.0 .* v; u = copy(w); for i in eachindex(w), k in v; w[i] *= 0.3; u[i] += w[i] end; t = u[1]",
    ] {
        let ir = optimised(&format!("function f(v) t = 0.0; {body}; t end"), "v");
        assert!(ir.contains("Float64x4 = float_mul"), "{body}\n{ir}");
    }
}

/// Stack slots are not aligned, so SSE2 can only move a vector out of one.
#[test]
fn a_nest_that_spills_its_vectors_runs_with_sse2() {
    let source = "
        @noinline function f(g, flags, low, high, m)
            total = 0
            for i in low:high
                y, last = 1, 0
                for j in 1:3m
                    for k in 1:8
                        flags[i] && (y += g[i*m+k]; last = k)
                    end
                    y >= 1 && break
                end
                total += last
            end
            total
        end
        const n = length(ARGS)
        print(f(zeros(UInt16, n + 3000), fill(true, n + 150), n + 1, n + 37, n + 9))";
    let mut compiler = assert_cmd::Command::new(env!("CARGO_BIN_EXE_pjuliac"));
    compiler.args(["run", "--cpu", "x86-64", "-e", source]).assert().success().stdout("296");
}
