# Calls that few programs make: the tree of numbers, local functions as text, and single operands.
using Dates, InteractiveUtils, LinearAlgebra

struct Fixed <: Real end
function show_tree(T, depth = 0)
    println("  "^depth, T)
    foreach(S -> show_tree(S, depth + 1), subtypes(T))
end
show_tree(Real)

function with_helper(y)
    helper(x) = x + y
    println(helper, " ", nameof(helper))
end
with_helper(1)
try
    with_helper(1; by = x -> x)
catch e
    println(typeof(e))
end

println(typeof(IdDict(true => "yes", 1 => "no")), muladd([1 2; 3 4], [1 1; 1 1], [0, 100]), normalize(3:4))
println(last(pairs([7, 8])), +(trues(2)), *([1 2]), union(BitSet([1]), Any[2]), fld(Day(5), 2))
println(round.(cosc.([0.0, 0.1, 0.5, 3.0]); digits = 12))
@show(==(1, 1), ≈(1, 2, atol = 1), ≈(1, 2; atol = 1))

mutable struct Cell
    x::Int
end
for fault in (() -> (1 + 2)::Float64, () -> setfield!(Cell(1), :x, [1.5]), () -> 1 isa 2)
    try
        fault()
    catch e
        println(e, " ", e.func, " ", e.expected, " ", e.got)
    end
end
