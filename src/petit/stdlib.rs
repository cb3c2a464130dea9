//! The standard library, embedded in the compiler. Each file opens with a one-line comment that describes it.

macro_rules! embed {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../stdlib/", $name)))),*] };
}

/// How messages start the path of a built-in package.
pub const FOLDER: &str = "<stdlib>/";

const FILES: &[(&str, &str)] = embed![
    "acker.jl",
    "arithlib.jl",
    "asciiFluid.jl",
    "brainfuck.jl",
    "dict.jl",
    "gol.jl",
    "list.jl",
    "matrix.jl",
    "pi.jl",
    "random.jl",
    "sort.jl",
    "strings.jl",
    "tester.jl",
    "vector.jl"
];

/// The text of a built-in package, named as in an `include`: `"matrix.jl"`.
pub fn source(name: &str) -> Option<&'static str> {
    FILES.iter().find(|(file, _)| *file == name).map(|(_, text)| *text)
}

/// The file names of the built-in packages, in alphabetical order.
pub fn names() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|(file, _)| *file)
}

/// What a built-in package is for, in one line.
pub fn description(name: &str) -> Option<&'static str> {
    source(name)?.lines().next()?.strip_prefix("# ")
}
