//! Where `include` looks, and what each instance sees.

use super::command::Folder;

#[test]
fn the_nearest_file_wins() {
    let places = ["app/lib/acker.jl", "app/packages/acker.jl", "packages/acker.jl"];
    let folder =
        Folder::with(&[("app/main.jl", "include(\"lib/a.jl\")"), ("app/lib/a.jl", "include(\"acker.jl\")")]);
    places.iter().for_each(|place| folder.write(place, format!("print({place:?})")));
    for place in places {
        assert_eq!(folder.succeeds(&["run", "--lang", "petit", "app/main.jl"]), place);
        std::fs::remove_file(folder.path(place)).unwrap();
    }
    assert_eq!(folder.succeeds(&["run", "--lang", "petit", "app/main.jl"]), "");
}

#[test]
fn every_include_is_its_own_instance() {
    let main = "include(\"a.jl\"); include(\"b.jl\"); a::n = 5; struct Mine x end
        println(a::n, b::a::n, typeof(a::P(1)) == typeof(b::a::P(1)), b::a::P(2).x, a::P(3).a::x, Mine(4).x)";
    let folder =
        Folder::with(&[("main.jl", main), ("a.jl", "n = 1; struct P x end"), ("b.jl", "include(\"a.jl\")")]);
    assert_eq!(folder.succeeds(&["run", "main.jl"]), "51false234\n");
}

#[test]
fn a_package_sees_nothing_of_its_includer() {
    let main = "include(\"a.jl\"); include(\"b.jl\"); g = 1; struct S x end";
    let folder = Folder::with(&[
        ("main.jl", main),
        ("a.jl", "function f(s) s.x + g end"),
        ("b.jl", "include(\"a.jl\")"),
    ]);
    assert_eq!(folder.succeeds(&["--parse-only", "main.jl"]), "");
    assert_eq!(folder.fails(&["main.jl"]).matches("File \"a.jl\"").count(), 2);
}

#[test]
fn cycles_and_doubling_are_refused() {
    let folder = Folder::with(&[
        ("a.jl", "include(\"b.jl\")"),
        ("b.jl", "include(\"./a.jl\")"),
        ("l40.jl", ""),
        ("r40.jl", ""),
    ]);
    for level in 0..40 {
        let both = format!("include(\"l{0}.jl\"); include(\"r{0}.jl\")", level + 1);
        ["l", "r"].iter().for_each(|side| folder.write(&format!("{side}{level}.jl"), &both));
    }
    insta::assert_snapshot!(folder.fails(&["a.jl"]) + "\n" + &folder.fails(&["l0.jl"]));
}
