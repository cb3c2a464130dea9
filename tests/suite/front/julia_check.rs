//! `pjuliac check` on Julia programs.

use super::command::Folder;

const FAULTY: &str = r#"struct Point
    x::Int
end
area(p::Point) = p.x * p.y
report(p) = println(area(p))
size = report(Point(1))
println(size)
greet(name) = "Hello, " + name
greet("you")
println(totl)
sum([Point(1), Point(2)])
if length(ARGS) println("some") end
run(`ls`)
"#;

const SOUND: &str = r#"using Test
half(x::Int) = x ÷ 2
describe(x) = x + 1
position = findfirst(==(2), [1, 2])
describe(position)
@test_throws MethodError half(1.5)
try undefined catch end
stop(x) = x > 0 ? error("positive: ", x) : exit(2)
isempty(ARGS) || stop(1)
"#;

#[test]
fn every_sure_failure_is_reported_with_its_callers() {
    insta::assert_snapshot!(Folder::with(&[("a.jl", FAULTY)]).fails(&["check", "a.jl"]));
}

#[test]
fn unions_handlers_and_deliberate_errors_raise_no_alarm() {
    Folder::with(&[("a.jl", SOUND)]).succeeds(&["check", "a.jl"]);
}
