# Sorting and searching 10 and a million numbers, or 100,000 strings and tuples.

include("harness.jl")

const INTEGERS = inputs(integers, 10, 10^6)
const REALS = inputs(fractions, 10, 10^6)
const SORTED = inputs((n, seed) -> cumsum(integers(n, seed, 9)), 10, 10^6)
const WORDS = inputs(words, 10, 10^5)
const TUPLES = inputs((n, seed) -> [divrem(x, 10^6) for x in integers(n, seed)], 10, 10^5)

case(sort, "sort integers", INTEGERS)
case(sort, "sort floats", REALS)
case(sort, "sort sorted", SORTED)
case(sort, "sort strings", WORDS)
case(sort, "sort tuples", TUPLES)
case(xs -> sort(xs; by = last, rev = true), "sort by", TUPLES)
case(sortperm, "sortperm", REALS)
case(xs -> partialsort(xs, length(xs) ÷ 2), "partialsort", INTEGERS)
case(issorted, "issorted", SORTED)
case(xs -> sum(x -> searchsortedfirst(xs, x), 1:length(xs)), "searchsorted", SORTED)
case(xs -> findfirst(==(0), xs), "findfirst", INTEGERS)
case(xs -> findall(iseven, xs), "findall", INTEGERS)
case(argmax, "argmax", REALS)
