//! What gdb shows of arguments and locals, with `-g -O0`.

use super::tools::with_tool;
use super::{Built, build_as};

/// Stops twice, in an executable and in one made from assembly, after the collector has moved everything.
fn assert_shows(built: &Built, stops: [&str; 2], questions: &[&str], expected: &[&str]) {
    let [first, second] = stops.map(|stop| format!("break {stop}"));
    let commands = [&first, &second, "run", "continue", "info args", "info locals"];
    let flags: String = commands.iter().chain(questions).map(|command| format!(" -ex '{command}'")).collect();
    let gdb = format!("PJULIAC_GC_STRESS=1 LC_ALL=C.UTF-8 gdb -nx -batch{flags}");
    let link = "$pjuliac -w -g -O0 prog.jl && gcc -no-pie prog.s -o linked";
    for script in [format!("{gdb} ./prog"), format!("{link} && {gdb} ./linked")] {
        let Some(said) = with_tool(built, "gdb", &script) else { return };
        for part in expected {
            assert!(said.contains(part), "no `{part}` in:\n{said}");
        }
    }
}

#[test]
fn gdb_prints_the_variables_of_julia() {
    let built = build_as("julia", include_str!("variables.jl"), &["-g", "-O0"]);
    let questions = ["print numbers[1] + point.x", "print *node.next", "print mixed[2].as_Float64"];
    let expected = [
        "twice (x=2) at prog.jl:37",
        "n = 4\nscale = 0.5\nflag = true\nletter = 8704 U'∀'\ntext = \"héllo\"\n",
        "single = 0.5\nwide = 4835703278458516698824704\npoint = {x = 4, y = 0.5}\n",
        "pair = {_1 = 4, _2 = 'x', _3 = \"héllo\"}\nnumbers = {20, 30, 40}\ngrid = {{1.5, 3.5}, {2.5, 4.5}}\n",
        "points = {{x = 4, y = 0.5}, {x = 4, y = 0.5}}\nmixed = {{type = Int64, as_Int64 = 1, ",
        "maybe = {type = Nothing}\neither = {type = Float64, value = 0.5}\nshape = {type = Point, ",
        "value = \"héllo\"}\nname = :many\nnone = Nothing\ntotal = 10\ni = 4\n",
        "$1 = 24\n$2 = {name = \"tail\", next = 0x0}\n$3 = 2.5\n",
    ];
    assert_shows(&built, ["twice", "35"], &questions, &expected);
}

#[test]
fn gdb_prints_the_variables_of_petit_julia() {
    let source = "struct Point x; y end
        function twice(x) 2x end
        function survey(n, letter)
            point = Point(n, 0.5)
            numbers = [twice(n), 30]
            either = if input_eof() point else 0.5 end
            println(numbers, either, letter)
        end
        for i = 1:1 survey(array_length(\"four\"), '∀') end";
    let built = build_as("petit", source, &["-g", "-O0"]);
    let expected = [
        "twice (x=4) at prog.jl:2",
        "n = 4\nletter = 8704 U'∀'\npoint = ",
        "numbers = {8, 30}\neither = {type = Float64, value = 0.5}\n",
        "$1 = 12\n",
    ];
    assert_shows(&built, ["twice", "7"], &["print point.x + numbers[0]"], &expected);
}
