//! Names that full Julia or another language has, with what to write here instead.

const LEAVING: &str = "`#exit` leaves the REPL; `error(...)` ends a program with a message";

pub fn variable(name: &str) -> Option<&'static str> {
    Some(match name {
        "break" => {
            "Petit Julia has no `break`: put the loop in a function and `return`, or test a flag in a `while`"
        }
        "continue" => "Petit Julia has no `continue`: put the rest of the loop's body in an `if`",
        "null" | "nil" | "None" | "missing" | "undef" => "write `nothing`",
        "exit" | "quit" => LEAVING,
        "pi" | "π" => "define it: `pi = 3.141592653589793`",
        "Inf" => "write `div(1.0, 0.0)`",
        "NaN" => "write `div(0.0, 0.0)`",
        "and" | "or" | "not" => "the logical operators are `&&`, `||` and `!`",
        "then" | "do" | "begin" => "a block needs no opening word: remove it",
        "Int" | "Int64" | "Float64" | "Bool" | "Char" | "String" | "Array" => {
            "types are not values: compare `typeof(x)` with that of a sample, as in `typeof(0)`"
        }
        _ => return None,
    })
}

pub fn function(name: &str) -> Option<&'static str> {
    Some(match name {
        "length" | "len" | "size" | "lastindex" | "eachindex" => {
            "write `array_length(a)`; indices start at 0"
        }
        "isempty" => "write `array_length(a) == 0`",
        "push" | "append" | "vcat" => "write `a @ [x]`, or include(\"vector.jl\") for an array that grows",
        "zeros" | "ones" | "fill" | "falses" | "trues" | "Array" | "Vector" => {
            "write `newarray(length, value)`"
        }
        "copy" => "`a @ []` is a copy of the array `a`",
        "rem" => "the remainder is `a % b`, which has the sign of `a`",
        "mod" => "write `(a % b + b) % b`, since `a % b` alone has the sign of `a` and not of `b`",
        "pow" => "a power is written `a ^ b`",
        "xor" => "exclusive or is written `a / b`",
        "Int" | "Int64" | "trunc" => "write `int(x)`",
        "Float64" => "write `float(x)`",
        "Char" => "write `char(n)`",
        "String" | "str" | "repr" => "write `string(x)`",
        "readline" | "input" => "write `input_string()` for a line, or `input_int()` for an integer",
        "printf" | "puts" | "display" | "show" => "write `println(...)`; strings interpolate with `$x`",
        "sleep" => "write `delay(seconds)`",
        "time" | "time_ns" => "`timestamp()` reads the processor's counter",
        "exit" | "quit" => LEAVING,
        "throw" => "`error(...)` ends the program with a message",
        "isnothing" => "write `x == nothing`",
        "isa" => "compare `typeof(x)` with that of a sample, or write one method per type",
        "rand" | "randint" => {
            "include(\"random.jl\") provides `random::rand()` and `random::randint(low, high)`"
        }
        "gcd" | "lcm" => "include(\"arithlib.jl\") provides `arithlib::gcd` and `arithlib::lcm`",
        "sort" => "include(\"sort.jl\") provides sorting",
        "split" | "join" | "parse" => "include(\"strings.jl\") provides splitting, joining and parsing",
        "Dict" | "Set" => "include(\"dict.jl\") provides a hash table",
        "include" => "`include` takes one plain string, and stands by itself at the top of the file",
        _ => return None,
    })
}

pub fn type_name(name: &str) -> Option<&'static str> {
    Some(match name {
        "Integer" | "Int32" | "UInt" | "UInt8" | "UInt64" | "int" => "the integer type is `Int64`",
        "Float" | "Float32" | "Double" | "float" => "the floating-point type is `Float64`",
        "Number" | "Real" => {
            "leave the annotation out, or write one method for `Int64` and one for `Float64`"
        }
        "Vector" | "Matrix" | "List" => "the type of every array is `Array`",
        "AbstractString" | "str" => "the string type is `String`",
        _ => return None,
    })
}
