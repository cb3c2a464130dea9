//! The templates that programs are made of.
//!
//! | In a template | Stands for |
//! | --- | --- |
//! | `{I}` `{F}` `{B}` `{C}` `{S}` `{N}` `{A}` | An expression: Int64, Float64, Bool, Char, String, number, anything |
//! | `{T}` `{E}` `{[T]}` `{T?}` | One of the rule's subject type, its element, an array of it, it or `nothing` |
//! | `{variable T}` `{target T}` `{atom T}` `{literal T}` | A variable; an assignable one; one or a literal; a literal |
//! | `{call}` `{field}` `{element}` `{place}` | What they say, of the subject type; a place can be assigned |
//! | `{something}` `{wrong}` `{result}` | A value of some type; one that the checker cannot see; a value to return |
//! | `{one a b c}` | One of the words |
//! | `{block}` `{loop 8 i~ I}` `{repeated 8 T}` | Statements; a body that runs 8 times and sees `i~`; an expression in one |
//! | `{tally}` | An Int64 variable that is printed in the end |
//! | `{switch}` `{pressure}` `{relay}` `{zoo a~}` | What `statements` writes under those names |
//! | `{new x~ T}` | No text: declares a variable |
//! | `~` | A suffix that is new at each use of the template |

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

#[derive(Clone, Copy)]
pub enum Needs {
    Nothing,
    /// Something that Julia lacks or reads otherwise.
    Petit,
    /// A place where loops can assign the variables around them.
    Locals,
    PetitLocals,
    /// Leave to fail.
    Risk,
}

pub struct Rule {
    pub weight: u32,
    pub needs: Needs,
    pub template: &'static str,
}

impl Rule {
    /// Whether it calls something, which keeps most optimisations away from a loop.
    pub fn is_loud(&self) -> bool {
        ["print", "string", "{S}", "{call}", "{A}", "{something}"]
            .iter()
            .any(|word| self.template.contains(word))
    }

    pub fn identity(&self) -> u64 {
        FxBuildHasher.hash_one(self.template)
    }
}

macro_rules! rules {
    (@needs) => { Needs::Nothing };
    (@needs $needs:ident) => { Needs::$needs };
    ($($weight:literal $($needs:ident)? : $template:literal,)*) => {
        &[$(Rule { weight: $weight, needs: rules!(@needs $($needs)?), template: $template }),*]
    };
}

pub const PRELUDE: &str = "\
function same(x)\nx\nend
function whole(x)\nif abs(x) < 9.0e18\nreturn int(x)\nend\n0\nend
function nonzero(n)\nif n == 0 || n == -1\nreturn 3\nend\nn\nend
function clip(a, short)\nif array_length(a) > 60\nreturn short\nend\na\nend
mutable struct Cell\ncount\nend
struct Couple\nfirst\nsecond\nend
mutable struct Box\ncontent\nend
nought = input_int()
counter = Cell(nought)\n";

pub const INPUTS: &str = "l~ = input_int(){new l~ I}\nm~ = input_int(){new m~ I}\nn~ = input_int(){new n~ I}
x~ = nought + {literal F}{new x~ F}\n";

pub const OF_ANY_TYPE: &[Rule] = rules! {
    8: "{call}",
    8: "{field}",
    10: "{element}",
    4: "(if {B}; {T}; else; {T}; end)",
    2: "(if {B}; {atom T}; else; {atom T}; end)",
    1: "(if {B}; {T}; elseif {B}; {T}; else; {T}; end)",
    1: "same({T})",
    1: "(print({atom I}); {T})",
    1 Petit: "({target} = {T})",
    1 Petit: "({place} = {T})",
    1 Petit: "(if {B}; return {result}; else; {T}; end)",
    1 Risk: "{wrong}",
};

pub const INT: &[Rule] = rules! {
    14: "({I} {one + + - *} {I})",
    5: "({I} {one + - *} {literal I})",
    4: "({I} {one & |} {I})",
    2 Petit: "({I} / {I})",
    3: "({I} {one << >>} {one 0 1 2 3 7 31 32 63 64 65 (-1) (-64)})",
    2: "({I} {one << >>} {I})",
    1: "({I} {one << >>} ({I} {one & %} {one 63 64 127}))",
    4: "div({I}, {divisor})",
    5: "({I} % {divisor})",
    1: "div({I} & {one 255 65535 4294967295 9223372036854775807}, {divisor})",
    1: "(abs({I}) % {divisor})",
    1: "({I} % {one (-1) 1 2 4})",
    2: "div({I}, nonzero({I}))",
    2: "({I} % nonzero({I}))",
    1: "({I} % (({I} & 15) + 1))",
    2: "(-{I})",
    1: "({I} ^ {one 0 1 2 3 5 64})",
    1: "({I} ^ ({I} & 7))",
    1 Petit: "({one 1 (-1)} ^ {I})",
    2: "{one abs abs floor round}({I})",
    3: "{one min max}({I}, {I})",
    1: "{one min max}({I}, {I}, {I})",
    2: "whole({N})",
    2: "int({B})",
    1: "int({C})",
    2: "counter.count",
    1: "array_length({S})",
    2: "array_length({[T]})",
    1: "({atom I} + {atom I} * {atom I} - {one 2 3 9}{variable I} % 7 - -{variable I}^2)",
    1: "({one 2 4 8}({I} + {atom I}) + {atom I})",
    1 Petit: "({atom I} | {atom I} & {atom I} / {atom I} << 2 + 1)",
    1 Petit: "({target I} {one += -= *= |= /=} {I})",
    1 Risk: "div({I}, {I})",
    1 Risk: "({I} % {I})",
    1 Risk: "div({I}, -1)",
    1 Risk: "({I} ^ ({I} % 4))",
    1 Risk: "int({F})",
    1 Risk: "input_int()",
    1 Risk: "array_length(newarray({I} % 5, {A}))",
};

pub const FLOAT: &[Rule] = rules! {
    14: "({F} {one + - *} {F})",
    3: "({F} {one + - *} {N})",
    3: "({I} {one + - *} {F})",
    2: "({F} {one + - *} {one 0 0.0 (-0.0) 1 1.0 (-1.0) 2.0})",
    3: "((nought + 1) * {one (-0.0) (-0.0) 0.0 5.0e-324 1.0e308*9} {one + - *} {one 0 0.0 (-0.0) 1.0 (-1.0) 2.0})",
    2: "({F} * {F} + {F})",
    4 Petit: "div({F}, {N})",
    2 Petit: "div({F}, {one 2 2.0 3.0 0.25 10 0.0 1.0e-308})",
    1: "({F} % {N})",
    2: "(-{F})",
    2: "({F} ^ {one 2 3})",
    1 Petit: "({F} ^ {one 0 1 4 (-1) (-2)})",
    1 Petit: "({F} ^ ({I} % 9))",
    1 Petit: "(abs({F}) ^ {F})",
    3: "float({N})",
    2: "sqrt(abs({F}))",
    4: "{one abs floor ceil round}({F})",
    3: "{one min max}({F}, {N})",
    1 Petit: "{one sin cos tan}({F} % 10)",
    1 Petit: "{one exp atan}({N})",
    1 Petit: "atan({N}, {N})",
    1 Petit: "log(abs({F}))",
    1 Risk: "{one sqrt log sin}({N})",
    1 Risk: "({F} ^ {F})",
};

pub const NUMBER: &[Rule] = rules! {
    8: "{I}",
    8: "{F}",
    8: "(if {B}; {I}; else; {F}; end)",
    8: "({N} {one + - *} {N})",
    2: "(-{N})",
    2: "{one abs floor ceil round}({N})",
    2: "{one min max}({N}, {N})",
    1: "({N} ^ 2)",
    1: "({N} % {divisor})",
    1 Petit: "div({N}, {divisor})",
};

pub const BOOL: &[Rule] = rules! {
    14: "({I} {one < <= > >= == !=} {I})",
    6: "({variable I} {one < <= > >= == !=} {literal I})",
    3: "({variable I} {one + -} {literal I} {one < <= > >=} {variable I})",
    4: "({I} % {one 2 3 4} {one == != >} {one 0 1})",
    2: "(({I} & {one 1 2 4 255}) {one == !=} 0)",
    6: "({F} {one < <= > >= == !=} {F})",
    4: "({N} {one < <= > >= == !=} {N})",
    1: "({I} {one < <= == !=} float({variable I}))",
    2: "({C} {one < <= > >= == !=} {C})",
    1: "({B} {one < <= == !=} {N})",
    2: "({atom I} {one < <=} {atom I} {one < <= !=} {atom N})",
    1 Petit: "({N} {one < >=} {N} {one < ==} {N})",
    7: "({B} {one && ||} {B})",
    2: "({B} {one & | == != <} {B})",
    1 Petit: "({B} / {B})",
    3: "(!{B})",
    2: "({S} {one == !=} {S})",
    3: "({A} {one == !=} {A})",
    2: "({something} {one == !=} {something})",
    2: "({A} {one == !=} nothing)",
    2 Petit: "(typeof({A}) == typeof({A}))",
};

pub const CHAR: &[Rule] = rules! {
    10: "char({one 48 97 945 128512} + ({I} & 15))",
    2: "char({C})",
    2: "char(int({C}))",
    1 Risk: "char({I})",
};

pub const STRING: &[Rule] = rules! {
    6: "clip(string({literal S}, {something}), {literal S})",
    4: "clip(string({A}, {S}), {literal S})",
    4: "clip(\"<<$({variable I}) $({variable})>>\", {literal S})",
    2: "\"n = $nought, $({variable F})\"",
    5 Petit: "clip({S} @ {S}, {literal S})",
    2 Petit: "newarray(4 + ({I} & 7), {C})",
    2 Petit: "[{C}, {C}, {C}, {C}]",
    1 Petit: "({S} @ {one [] \"\"})",
    1 Petit: "({literal S} @ input_string())",
};

pub const ARRAY: &[Rule] = rules! {
    6 Petit: "clip({T} @ {T}, {atom T})",
    2 Petit: "({T} @ [])",
    2 Petit: "([] @ {T})",
};

pub const MAYBE_NOTHING: &[Rule] = rules! {
    6: "nothing",
    6: "(if {B}; {T}; end)",
};

pub const INDEX: &[Rule] = rules! {
    8: "{one 0 0 1 2 3 -1 -1 -2 -4}",
    4: "({I} & 3)",
    4: "({I} % 4)",
    1: "min(max({I}, -4), 3)",
    1 Risk: "{I}",
    1 Risk: "({I} % 9)",
    1 Risk: "{one 4 5 -5 -6 8 -9}",
};

pub const SIMPLE: &[Rule] = rules! {
    12: "v~ = {T}{new v~ T}",
    12: "{target} = {T}",
    10 Petit: "{place} = {T}",
    4: "t~ = {T}\n{place} = t~",
    8: "println({T})",
    2: "print({T}, ' ', {something}, '\\n')",
    2: "println({T} == {T})",
    3: "{call}",
    1: "{B} {one && ||} println({T})",
    1: "{B} && ({target} = {T})",
    1: "{B} && {B} && return {result}",
    2: "v~ = {something}\nprint(v~)\nv~ = {T}{new v~ T}",
    2: "v~ = {variable}\n{target} = {T}\nprintln(v~){new v~ T}",
    1 Petit: "assert {B} || nought == 0",
    1 Risk: "assert {B}",
    1 Risk: "{B} && error({A}, \" at \", {I})",
    1 Risk: "{place} = {wrong}",
};

pub const UPDATE: &[Rule] = rules! {
    6: "{tally} = 3 * {tally} + int({variable I} {one < <= > >= == !=} {one 0 1 -1 3 2147483647 nought})",
    3: "{tally} += {one div max min}({variable I}, {one 2 3 4 7})",
    3: "{tally} += {variable I} {one % & >>} {one 2 3 4 7}",
    6: "{tally} = 3 * {tally} + {I}",
    2: "t~ = {I}\ncounter.count {one += -= *=} t~",
    1: "counter.count = {I} - counter.count",
    10: "{target I} {one += += -= *= |= &=} {I}",
    2 Petit: "{target I} {one /= <<= >>=} {I}",
    5: "{target F} {one += -= *=} {N}",
    3: "{target N} {one += -= *=} {N}",
    1: "{target B} {one |= &=} {B}",
    6 Petit: "{place} {one += -= *= /= >>=} {I}",
    3: "{target I} = ({variable I} * 31 + {I}) % 1000000007",
};

pub const CONTROL: &[Rule] = rules! {
    8: "if {B}\n{block}\nend",
    8: "if {B}\n{block}\nelse\n{block}\nend",
    2: "if {B}\n{block}\nelseif {B}\n{block}\nelse\n{block}\nend",
    2: "if {B}\nv~ = {T}\nelse\nv~ = {T}\nend{new v~ T}",
    2: "c~ = {B}\nif c~\n{block}\nend\n{block}\nif {one c~ !c~}\n{block}\nend",
    2: "c~ = {B}\nif c~\nu~ = {T}\nend\n{block}\nif c~\n{block u~ T}\nend",
    2 Petit: "a~ = {A}\nif typeof(a~) == typeof({one 1 nought})\n{block a~ I}\nelseif typeof(a~) == typeof(\"\")\n{block a~ S}\nend",
    2: "{switch}",
    6: "for i~ = {one 0 1 (-2) nought}:{one 0 1 2 3 5 (nought+4)}\n{loop 8 i~ I}\nend",
    1: "for i~ = 1:{one 16 17 31 (33+nought)}\n{loop 33 i~ I}\nend",
    3: "for i~ = ({I} % 4):({I} % 6)\n{loop 9 i~ I}\nend",
    2: "b~ = {I}\nfor i~ = b~:(if b~ > 9223372036854775803; 9223372036854775807; else; b~ + 3; end)\n{loop 4 i~ I}\nend",
    1: "for i~ = (9223372036854775805 + {one 0 nought}):9223372036854775807\n{loop 3 i~ I}\nend",
    1: "for i~ = (-9223372036854775808):({one 0 nought} - 9223372036854775806)\n{loop 3 i~ I}\nend",
    1: "for i~ = 1:3\ni~ {one += *=} {repeated 3 I}\n{loop 3 i~ I}\nend",
    3 Petit: "a~ = {[T]}\nfor i~ = {one 0 0 1 (-4)}:min(array_length(a~) - 1, 11)\ne~ = a~[i~]\n{loop 16 i~ I}\nprint(e~)\nend",
    3 Locals: "k~ = {one 0 1 nought}\nwhile k~ {one < <=} {one 3 5}\n{loop 6 k~ I}\nk~ += {one 1 1 2}\nend{new k~ I}",
    2 Locals: "k~ = {I} % 7\nwhile k~ > 0 && {repeated 6 B}\nk~ -= 1\n{loop 6 k~ I}\nend{new k~ I}",
    1 Locals: "k~ = 9223372036854775804 + {one 0 nought}\nwhile k~ > 0\n{loop 4 k~ I}\nk~ += {one 1 2 3}\nend{new k~ I}",
    1 Locals: "k~ = {one 1 3} << 57\nwhile k~ {one > !=} 0\n{loop 7 k~ I}\nk~ *= 2\nend{new k~ I}",
    1 Locals: "k~ = {I} & 63\nwhile k~ != 0\n{loop 6 k~ I}\nk~ >>= 1\nend",
    1 Locals: "k~ = {one 0 0.0}\nwhile k~ < 2\n{loop 4 k~ N}\nk~ += 0.5\nend{new k~ N}",
    2 PetitLocals: "k~ = {I} % 5\ndowhile\n{loop 5 k~ I}\nk~ -= 1\nk~ > 0\nend",
    1 Locals: "k~ = 0\nwhile true\nk~ += 1\n{loop 4 k~ I}\nk~ > 3 && return {result}\nend",
    2 Locals: "k~ = {one 3 0 (-2) nought}\nwhile true\n{loop 9 k~ I}\nk~ == -5 && return {result}\nk~ -= 1\nend",
    2 PetitLocals: "k~ = {one 2 0 nought}\ndowhile\n{loop 9 k~ I}\nj~ = k~\nk~ -= 1\n{one j~ k~} {one != > >=} {one -1 -5}\nend{new k~ I}",
    2 PetitLocals: "k~ = {one (-3) 0 nought}\ndowhile\n{loop 9 k~ I}\nj~ = k~\nk~ += 1\n{one j~ k~} {one != < <=} {one 1 4}\nend{new k~ I}",
    2 Locals: "k~ = {one 0 2 2147483645 9223372036854775805}\nb~ = k~ + {one 4 nought+4}\nwhile k~ != b~\n{loop 4 k~ I}\nk~ += {one 1 1 2}\nend",
    2 Locals: "k~ = {one 5 0 (-9223372036854775806)}\nb~ = k~ - {one 8 (nought+8)}\nwhile k~ != b~\nk~ -= {one 1 1 2}\n{loop 8 k~ I}\nend",
    2 Locals: "k~ = 0\ngo~ = {B}\nwhile go~\n{loop 5 k~ I}\nk~ += 1\nif k~ > 4 || {repeated 5 B}\ngo~ = false\nend\nend{new k~ I}",
    // A second variable moves with the counter, in a way that range analysis may guess wrongly.
    4 Locals: "w~ = {one 0 1 5 2147483640 nought}\nfor i~ = 1:{one 12 (12+nought)}\n{loop 12 w~ I}\nw~ = {one w~+1 w~-1 w~+i~ w~-i~ 2w~+1 w~*w~+3 3-w~ (w~+7)%5 w~+1152921504606846976}\nend{new w~ I}",
    1 Locals: "lo~ = 0\nhi~ = {I} & 63\nwhile lo~ <= hi~\nm~ = div(lo~ + hi~, 2)\n{loop 7 m~ I lo~ I hi~ I}\nif {repeated 7 B}\nlo~ = m~ + 1\nelse\nhi~ = m~ - 1\nend\nend",
    // What a test guards must not be done before the loop.
    2: "c~ = {B}\nif c~\nu~ = {T}\nend\nfor i~ = 1:{one 2 (nought+11)}\nif c~\n{loop 11 u~ T}\nend\nend",
    2: "o~ = {T?}\nfor i~ = 1:{one 2 (nought+11)}\nif o~ != nothing\n{loop 11 o~ T}\nend\nend",
    1: "d~ = {I} % 2\nfor i~ = 1:{one 2 (nought+11)}\nif d~ > 0\nq~ = div(100, d~)\n{loop 11 q~ I}\nend\nend",
    2 Locals: "{pressure}",
    1 Locals: "{relay}",
    1 Risk: "if {B}\nu~ = {T}\nend\nprintln(u~)",
    1 Risk: "for i~ = 1:3\nif i~ {one == !=} {one 1 2}\nu~ = {repeated 3 T}\nend\nprintln(u~)\nend",
    1 Risk: "for i~ = 1:(if {B}; 2; else; {wrong} == 0; end)\nprint(i~)\nend",
};

/// Idioms that random statements would seldom spell. The subject has one run-time type.
pub const SCENARIO: &[Rule] = rules! {
    // Stores through one name, seen through another.
    4: "a~ = newarray(5, {T})\nb~ = if {B}; a~; else; newarray(5, {T}); end\nt~ = {T}\nprint(a~[1])\nb~[{one 1 -4 2}] = t~\nprintln(a~[1], b~)",
    // Optional values that are then used.
    4: "o~ = {T?}\n{block}\nif o~ == nothing\n{block}\nelse\n{block o~ T}\nend{new o~ T?}",
    // Values that trade places round a loop.
    3 Locals: "a~ = {T}\nb~ = {T}\nc~ = {T}\nfor i~ = 1:({I} & 7)\nt~ = a~\na~ = b~\nb~ = {one c~ t~}\nc~ = t~\nend\nprintln(a~, b~, c~)",
    // A variable whose type changes as a loop goes round.
    3 Locals: "a~ = {A}\nb~ = {A}\nfor i~ = 1:({I} & 3)\nprint(b~)\nb~ = a~\na~ = {repeated 3 T}\nend{new a~ A}{new b~ A}",
    2 Locals: "s~ = 0\nfor i~ = 1:({I} & 7)\ns~ += {repeated 7 N}\nend{new s~ N}",
    // An old array that receives young values.
    3: "a~ = newarray(7, {T})\nfor i~ = 0:20\nt~ = {repeated 21 T}\na~[i~ % 7] = t~\nend\nprintln(a~)",
    2: "a~ = newarray(5, nothing)\nfor i~ = 0:8\nt~ = {repeated 9 A}\na~[i~ % 5] = t~\nend\nprintln(a~)",
    // Rows, shared or not.
    3: "m~ = newarray(4, newarray(4, {T}))\nfor i~ = {one 0 1 2}:3\nm~[i~] = newarray(4, m~[0][0])\nend\nfor i~ = 0:3\nfor j~ = 0:i~\nt~ = {repeated 10 T}\nm~[i~][j~] = t~\nm~[j~][i~ - 1] = m~[i~ - 1][j~]\nend\nend\nprintln(m~)",
    // Arrays that grow from nothing.
    3 PetitLocals: "a~ = []\nfor i~ = 1:({I} & 3)\na~ = a~ @ [{repeated 3 T}]\nend\nprintln(a~, array_length(a~), typeof(a~) == typeof([]))",
    2 Petit: "a~ = newarray({I} & 1, {T})\nprintln(a~, a~ == [], a~ @ a~, [a~, []], typeof(a~ @ []) == typeof(a~))",
    2 Petit: "a~ = newarray(2, [{T}])\na~[{I} & 1] = []\nprintln(a~, typeof(a~[0]) == typeof(a~[1]))",
    // Types that depend on values.
    2 Petit: "a~ = [{A}, {A}]\nprintln(a~, typeof(a~) == typeof([nothing, 1]), typeof(a~) == typeof([a~[0]]))",
    2 Petit: "a~ = newarray(2, {A})\na~[1] = a~[0]\nprintln(a~, typeof(a~) == typeof([{T}]))",
    2 Petit: "a~ = [{N}, {F}, {I}]\na~[{I} % 3] = {N}\nprintln(a~, [{N}, {N}])",
    2 PetitLocals: "a~ = {T}\nfor i~ = 1:({I} & 7)\na~ = {one [a~] newarray(1,a~)}\nend\nprintln(a~, typeof(a~) == typeof([[{T}]]))",
    // Each evaluation of a literal is a new string.
    2 Petit: "for i~ = 0:2\ns~ = {literal S}\nt~ = {one s~ same(s~) [s~][0] string(s~)}\nprint(s~)\nt~[i~] = {repeated 3 C}\nprintln(s~)\nend",
    // A struct that is made in a loop, and escapes on some paths only.
    2 Locals: "c~ = Cell({I})\nd~ = counter\nfor i~ = 1:({I} & 7)\nc~.count += d~.count\nif {repeated 7 B}\nd~ = c~\nc~ = Cell(i~)\nend\nend\nprintln(c~, d~)",
    // A cell that grows old between its making and a store into it.
    2: "c~ = Box(nothing)\nt~ = {T}\nu~ = newarray(1, t~)\nc~.content = u~\nt~ = string(t~)\nprintln(c~, c~ == c~)",
    // Elements that keep their identity through `@`.
    2 Petit: "a~ = [{literal S}]\nb~ = [{literal S}]\nc~ = {one a~@b~ b~@a~}\nprint(b~[0][0])\nc~[{one 0 1}][0] = {C}\nprintln(b~[0][0], a~, b~)",
    // More types than inference tells apart.
    2: "a~ = newarray(12, nothing)\n{zoo a~}for i~ = 0:11\ne~ = a~[i~]\n{loop 12 e~ A}\nend",
    1 Petit: "println(input_eof(), input_string())",
    1 Risk: "a~ = newarray(2, {T})\na~[0] = {A}\nprintln(a~)",
    1 Risk: "println([{T}] @ [{A}])",
    1 Risk: "a~ = {[T]}\nfor i~ = {one 0 1}:array_length(a~)\nprint(a~[{one i~ -i~ -i~-1 i~-1}])\nend",
};

/// How a recursive function ends; `SELF` is its call.
pub const RECURSION: &[&str] = &[
    "return SELF",
    "SELF",
    "if {B}\nreturn SELF\nend\nSELF",
    "t~ = SELF\nprint({atom I})\nt~",
    "t~ = {T}\nu~ = SELF\nif {B}\nreturn t~\nend\nu~",
];

pub const NUMBER_RECURSION: &[&str] =
    &["{T} {one + - *} SELF", "SELF {one + - *} {T}", "SELF + SELF", "max(SELF, {T})"];

pub const INT_RECURSION: &[&str] = &[
    "{I} {one + - * & |} SELF",
    "return {atom I} {one + *} SELF",
    "SELF {one + - * & |} {I}",
    "SELF {one + - *} SELF",
    "SELF + SELF + {I}",
    "{one min max}({I}, SELF)",
    "{atom I} + {atom I} * SELF",
    "if {B}\nreturn {I} {one + *} SELF\nend\n{I} {one + * -} SELF",
    "(SELF + {I}) % {divisor}",
    "c~ = Cell({I})\ncounter.count += 1\nSELF {one + *} {one counter c~}.count",
];
