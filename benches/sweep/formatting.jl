# Writing and parsing 10 and 100,000 numbers, which make about a megabyte of text.

using Printf

include("harness.jl")

const INTEGERS = inputs(integers, 10, 10^5)
const REALS = inputs(fractions, 10, 10^5)
const INTEGER_TEXTS = inputs((n, seed) -> string.(integers(n, seed)), 10, 10^5)
const REAL_TEXTS = inputs((n, seed) -> string.(fractions(n, seed)), 10, 10^5)

case(xs -> string.(xs), "string of integer", INTEGERS)
case(xs -> string.(xs), "string of float", REALS)
case(xs -> [string(x; base = 16, pad = 10) for x in xs], "string in base", INTEGERS)
case(xs -> ["item $x of $(length(xs))" for x in xs], "interpolate", INTEGERS)
case(xs -> [lpad(x, 12) for x in xs], "lpad", INTEGERS)
case(xs -> [@sprintf("%12d", x) for x in xs], "sprintf integer", INTEGERS)
case(xs -> [@sprintf("%.3f %e", x, x) for x in xs], "sprintf float", REALS)
case(xs -> join(xs, ' '), "join integers", INTEGERS)
case(repr, "show vector", INTEGERS)
case(xs -> digits.(xs), "digits", INTEGERS)
case(texts -> parse.(Int, texts), "parse integer", INTEGER_TEXTS)
case(texts -> parse.(Float64, texts), "parse float", REAL_TEXTS)
