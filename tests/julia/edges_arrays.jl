# Arrays of several dimensions: their indices, views and slices.
m() = [1 2 3; 4 5 6]
c() = reshape(collect(1:12), 2, 3, 2)

include("shared/edge.jl")

edge(() -> (size(m(), 3), axes(m(), 3), eachindex(m()'), keys(m())[3], eltype(Matrix{Bool}), keytype(Array{Int,3})))
edge(() -> (checkbounds(Bool, m(), 3, 1), checkbounds(Bool, m(), :, 4:3), get(() -> 0, m(), (1, 5))))
edge(() -> view(m(), 3, :))
edge(() -> (strides(@view m()[1, :]), parent(view(m()', 1, :)), vec(m()') == 1:6))
edge(() -> (reshape(Int[], 0, :), reshape(m(), Val(1))))
edge(() -> reverse(m(); dims = (1, 1)))
edge(() -> (reverse(m()), circshift(m(), (1, -1)), circshift(c(), (0, 1, 1))[:, :, 1]))
edge(() -> (CartesianIndices(m())[1:2, 2:3] ∩ CartesianIndices((2:5, 0:2)), LinearIndices(m())[1:2]))
edge(() -> (map(sum, eachrow(m())), map(maximum, eachcol(m()))))
edge(() -> map(sum, eachslice(c(); dims = (3, 1))))
edge(() -> mapslices(sum, c(); dims = (1, 2, 3)))
edge(() -> (a = m(); PermutedDimsArray(a, (2, 1))[3, 1] = 0; a))
edge(() -> findall(>(4), m()))
edge(() -> @. ifelse(isodd($m()), 'é', missing))
edge(() -> (x -> x > 9 ? nothing : x).(m()))
edge(() -> (repeat(m(), 2, 2), repeat(m(), 0), mapslices(row -> row .> 2, m(); dims = 2)))
