# Dictionaries, sets and tuples with absent keys, odd keys and mixed types.
d() = Dict("é" => 1, "b" => 2)

include("shared/edge.jl")

edge(() -> Dict(NaN => 1, NaN => 2, 0.0 => 3, -0.0 => 4))
edge(() -> Dict(zip(Any["a", "b"], 1:2)))
edge(() -> (haskey(d(), 1), get!(d(), "z", 0.0), delete!(d(), "z") == d(), sum(values(d())), "é" ∈ keys(d())))
edge(() -> pop!(d(), "z"))
edge(() -> "é" in d())
edge(() -> findmax(d()))
edge(() -> (union(Set([1]), [2.5]), replace(Set([1]), 1 => 2.5), isdisjoint([1])(2:3)))
edge(() -> (setdiff(split("a b"), ["a"]), intersect("héllo", "lé"), union(1:0, (2, 2))))
edge(() -> (unique([NaN, NaN, 0.0, -0.0]), allunique([1, 1.0]), allunique(collect(1:40))))
edge(() -> NTuple{3,Int}([1, 2]))
edge(() -> (Tuple("é!") == (Char(233), Char(33)), Pair(1, 2)[end], NamedTuple{(:a,)}((0x01,)), empty((a = 1,))))
edge(() -> [(a = 1,), (b = 2,)])
edge(() -> mergewith!(+, Dict{Any,Int}(1 => 1), Dict(1.0 => 2)))
edge(() -> setindex!(Dict(1 => 1), 2, '1'))
