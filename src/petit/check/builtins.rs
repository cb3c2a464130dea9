//! The one table of built-in functions: names, accepted arguments, result types and documentation.

use super::typed::Type;

/// The arguments a built-in takes.
#[derive(Clone, Copy, Debug)]
pub struct Parameters {
    /// For each position, the types it accepts.
    pub accepted: &'static [&'static [Type]],
    /// How many arguments must be given.
    pub required: usize,
    /// Whether the last position may be repeated.
    pub repeats: bool,
}

impl Parameters {
    pub fn accepts_count(self, count: usize) -> bool {
        count >= self.required && (self.repeats || count <= self.accepted.len())
    }

    /// The types accepted at a position, which must be within an accepted count.
    pub fn at(self, position: usize) -> &'static [Type] {
        self.accepted[position.min(self.accepted.len() - 1)]
    }
}

/// How the static type of a call is found.
#[derive(Clone, Copy, Debug)]
pub enum Returns {
    Always(Type),
    /// As for `+`.
    Arithmetic,
    /// As for `+` when every argument's type is known; otherwise several methods fit, hence Any.
    Promoted,
}

#[derive(Debug)]
pub struct BuiltinInfo {
    pub name: &'static str,
    pub parameters: Parameters,
    pub returns: Returns,
    /// A sample call.
    pub usage: &'static str,
    pub doc: &'static str,
}

const fn exactly(accepted: &'static [&'static [Type]]) -> Parameters {
    Parameters { accepted, required: accepted.len(), repeats: false }
}

const ANY: &[Type] = &[Type::Any];
const NUMBER: &[Type] = &[Type::Int64, Type::Float64];
const NONE: Parameters = exactly(&[]);
const ANY_VALUES: Parameters = Parameters { accepted: &[ANY], required: 0, repeats: true };
const ONE_NUMBER: Parameters = exactly(&[NUMBER]);
const ONE_OR_TWO_NUMBERS: Parameters =
    Parameters { accepted: &[NUMBER, NUMBER], required: 1, repeats: false };
const NUMBERS: Parameters = Parameters { accepted: &[NUMBER], required: 1, repeats: true };

macro_rules! builtins {
    ($($variant:ident $name:literal $arguments:literal, $parameters:expr, $returns:expr, $doc:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Builtin {
            $(#[doc = concat!("`", $name, $arguments, "`: ", $doc)] $variant),*
        }

        impl Builtin {
            pub const ALL: &[Builtin] = &[$(Self::$variant),*];

            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }

            pub fn info(self) -> &'static BuiltinInfo {
                use Returns::*;
                const TABLE: &[BuiltinInfo] = &[$(BuiltinInfo {
                    name: $name,
                    parameters: $parameters,
                    returns: $returns,
                    usage: concat!($name, $arguments),
                    doc: $doc,
                }),*];
                &TABLE[self as usize]
            }
        }
    };
}

builtins! {
    Print "print" "(values...)", ANY_VALUES, Always(Type::Nothing), "Prints each value.";
    Println "println" "(values...)", ANY_VALUES, Always(Type::Nothing),
        "Prints each value, then a newline.";
    String "string" "(values...)", ANY_VALUES, Always(Type::String),
        "What `print` would print, as a new String.";
    Error "error" "(values...)", ANY_VALUES, Always(Type::Any), "Fails, with the printed values as the cause.";
    Div "div" "(a, b)", exactly(&[NUMBER, NUMBER]), Arithmetic,
        "The truncated quotient of two Int64; true division if either is a Float64.";
    Sqrt "sqrt" "(x)", ONE_NUMBER, Always(Type::Float64), "The square root. Fails on a negative number.";
    Int "int" "(x)", exactly(&[&[Type::Int64, Type::Float64, Type::Bool, Type::Char]]), Always(Type::Int64),
        "Converts to Int64, truncating a Float64 toward zero.";
    Float "float" "(x)", ONE_NUMBER, Always(Type::Float64), "Converts to Float64.";
    Char "char" "(x)", exactly(&[&[Type::Int64, Type::Char]]), Always(Type::Char),
        "The character with this Unicode number.";
    Floor "floor" "(x)", ONE_NUMBER, Promoted, "Rounds down, keeping the type.";
    Ceil "ceil" "(x)", ONE_NUMBER, Promoted, "Rounds up, keeping the type.";
    Round "round" "(x)", ONE_NUMBER, Promoted,
        "Rounds to the nearest whole number, ties to even, keeping the type.";
    Abs "abs" "(x)", ONE_NUMBER, Promoted, "The absolute value.";
    Min "min" "(a, others...)", NUMBERS, Promoted, "The smallest number; a Float64 if any is.";
    Max "max" "(a, others...)", NUMBERS, Promoted, "The largest number; a Float64 if any is.";
    Exp "exp" "(x)", ONE_NUMBER, Always(Type::Float64), "The natural exponential.";
    Log "log" "(x)", ONE_OR_TWO_NUMBERS, Always(Type::Float64),
        "The natural logarithm; `log(base, x)` is `log(x)` over `log(base)`. Fails on a negative number.";
    Sin "sin" "(x)", ONE_NUMBER, Always(Type::Float64), "The sine of an angle in radians.";
    Cos "cos" "(x)", ONE_NUMBER, Always(Type::Float64), "The cosine of an angle in radians.";
    Tan "tan" "(x)", ONE_NUMBER, Always(Type::Float64), "The tangent of an angle in radians.";
    Atan "atan" "(x)", ONE_OR_TWO_NUMBERS, Always(Type::Float64),
        "The inverse tangent in radians; `atan(y, x)` is the angle of the point (x, y).";
    NewArray "newarray" "(length, value)", exactly(&[&[Type::Int64], ANY]), Always(Type::Array),
        "A new array whose elements are all the value itself, not copies of it.";
    ArrayLength "array_length" "(array)", exactly(&[&[Type::Array]]), Always(Type::Int64),
        "The number of elements of an array, or of characters of a string.";
    InputInt "input_int" "()", NONE, Always(Type::Int64), "Reads the next integer from standard input.";
    InputString "input_string" "()", NONE, Always(Type::String),
        "Reads the next line without its line end; empty at the end of the input.";
    InputEof "input_eof" "()", NONE, Always(Type::Bool), "Whether standard input is used up.";
    Delay "delay" "(seconds)", ONE_NUMBER, Always(Type::Nothing), "Sleeps for this many seconds.";
    Timestamp "timestamp" "()", NONE, Always(Type::Int64), "The processor's time-stamp counter.";
    TypeOf "typeof" "(x)", exactly(&[ANY]), Always(Type::Int64),
        "A number that is equal for two values exactly when their run-time types are.";
}

impl Builtin {
    pub fn name(self) -> &'static str {
        self.info().name
    }

    /// Whether a program is forbidden to define a function or struct of this name.
    pub fn is_reserved(self) -> bool {
        matches!(self, Self::Print | Self::Println | Self::Div)
    }
}
