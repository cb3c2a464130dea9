# Dict, Set and BitSet, with 10 and a million integers or 100,000 strings.

include("harness.jl")

const INTEGERS = inputs((n, seed) -> integers(n, seed, n), 10, 10^6)
const WORDS = inputs(words, 10, 10^5)
const DICTS = inputs((n, seed) -> Dict(zip(integers(n, seed, n), 1:n)), 10, 10^6)
const SETS = inputs((n, seed) -> (Set(integers(n, seed, n)), Set(integers(n, 2seed, n))), 10, 10^6)
const BIT_SETS = inputs((n, seed) -> (BitSet(integers(n, seed, n)), BitSet(integers(n, 2seed, n))), 10, 10^6)

function tally(items)
    counts = Dict{eltype(items),Int}()
    for item in items
        counts[item] = get(counts, item, 0) + 1
    end
    counts
end

function toggle(items)
    present = Set{Int}()
    for item in items
        item in present ? delete!(present, item) : push!(present, item)
    end
    present
end

case(tally, "tally integers", INTEGERS)
case(tally, "tally strings", WORDS)
case(xs -> tally(divrem.(xs, 1000)), "tally tuples", INTEGERS)
case(dict -> count(key -> haskey(dict, key), 1:length(dict)), "haskey", DICTS)
case(dict -> sum(key * value for (key, value) in dict), "iterate Dict", DICTS)
case(copy, "copy Dict", DICTS)
case(Set, "build Set", INTEGERS)
case(toggle, "delete from Set", INTEGERS)
case(unique, "unique", INTEGERS)
case(sets -> union(sets[1], sets[2]), "union", SETS)
case(sets -> intersect(sets[1], sets[2]), "intersect", SETS)
case(BitSet, "build BitSet", INTEGERS)
case(sets -> count(in(sets[1]), sets[2]), "in BitSet", BIT_SETS)
case(sets -> length(union(sets[1], sets[2])), "union BitSet", BIT_SETS)
