# Reductions, searches and sorts over nothing, NaN, `missing` and small integers.
using Statistics

m() = [1 2 3; 4 5 6]

include("shared/edge.jl")

edge(() -> (sum(Int8[100, 100]), reduce(+, Int8[100, 100]), sum(Float32[]), prod(String[]), sum(skipmissing([1, missing]))))
edge(() -> maximum(Int[]))
edge(() -> (maximum([1, NaN]), minimum([0.0, -0.0]), extrema(abs, [-3, 1]), findmax([1, NaN, 3])))
edge(() -> (any([missing, false]), all(Int[]), count(isodd, m(); dims = 1)))
edge(() -> count([1]))
edge(() -> (foldl(-, 1:4), foldr(-, 1:4; init = 1), mapreduce(abs, max, Int[]), diff(Int[])))
edge(() -> (sum!(abs2, [0, 0], m()), maximum!([5, 0], m(); init = false)))
edge(() -> (findfirst(isnan, [1.0]), findall(Bool[]), indexin([1, 9], [2, 1])))
edge(() -> sort([3, NaN, -0.0, 0.0, -Inf]; rev = true))
edge(() -> (sortperm([1, 1, 0]; rev = true), issorted([1, 1]; lt = <=), sort!(["é", "z"])))
edge(() -> last.(sort([(i % 3, i) for i in 1:30]; by = first, alg = QuickSort)))
edge(() -> sort([37i % 101 for i in 1:50]; alg = PartialQuickSort(5)))
edge(() -> (mean(Int[]), mean([typemax(Int), typemax(Int)]), var(0:0.1:1), var(x / 7 for x in 1:9)))
edge(() -> mean(x for x in 1:0))
edge(() -> cov([1 2; 3 5; 4 4.5]))
edge(() -> (calls = Int[]; mean(x -> last(push!(calls, x)), 1:2); calls))
edge(() -> all(maximum(Int.(1:n .== k)) == 1 == -minimum(-(1:n .== k)) for n in 257:260 for k in 1:n))
