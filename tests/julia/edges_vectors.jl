# Vectors that are empty, or that grow and shrink at and past their ends.
v() = [3, 1, 2]

function edge(f)
    try
        x = f()
        println(repr(x), " :: ", typeof(x))
    catch e
        println(nameof(typeof(e)))
    end
end

edge(() -> push!(v(), 1.5))
edge(() -> pushfirst!(append!(v(), 1.0, 2:3, (4,)), 7, 8))
edge(() -> prepend!(v(), 1:2, [7]))
edge(() -> pop!(Int[]))
edge(() -> popfirst!(empty!(v())))
edge(() -> deleteat!(v(), [2, 1]))
edge(() -> deleteat!(v(), 4:3))
edge(() -> (a = v(); (splice!(a, 2:1, [7, 8]), splice!(a, 1), a)))
edge(() -> (first(v(), 9), last(v(), 0), isempty(v()), length(v()), get(v(), 0, -1)))
edge(() -> last(Int[]))
edge(() -> getindex(v(), 1.0))
edge(() -> v()[[true, false]])
edge(() -> Vector{Int}([1.5]))
edge(() -> Vector{String}(undef, 1)[1])
edge(() -> zeros(-1))
edge(() -> (zeros(Int), ones(Rational{Int}, 1), fill('é', 2), zero([[1, 2]]), size(similar(1:3, 0))))
edge(() -> fill!(falses(2), 2))
edge(() -> BitArray(x > 1 for x in v()) == .!(trues(3) .& (v() .== 1)))
edge(() -> (filter(isodd, 1:5), filter!(iseven, [1]), reverse!(v(), 2, 1), repeat(v(); inner = 2)))
edge(() -> filter(x -> 1, v()))
edge(() -> replace([1, missing], missing => 0.5))
edge(() -> ([NaN] == [NaN], isequal([NaN], [NaN]), ismissing([missing] == [1]), isless(v(), [3, 1]), [1.0] ≈ [1 + 1e-10]))
edge(() -> (a = [[1]]; b = copy(a); c = deepcopy(a); a[1][1] = 2; (b, c)))
edge(() -> (sizeof(view(v(), 1:2)), collect(reinterpret(UInt8, Int16[-2])), v() isa AbstractVector{Int}))
edge(() -> (bitstring(trues(9)), [1, missing] .+ 1, [missing, 1][1:1] .+ 1, (a = v(); +a === a)))
