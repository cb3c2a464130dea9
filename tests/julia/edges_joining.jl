# Concatenation of parts that are empty, that differ in type, or that do not fit.
using LinearAlgebra

m() = [1 2 3; 4 5 6]

include("shared/edge.jl")

edge(() -> (vcat(), vcat(1:2, [1.5]), vcat(trues(1), [true]), hcat(1:2, 3:4)))
edge(() -> hcat([1, 2], [1]))
edge(() -> [1 [2, 3]'])
edge(() -> [1, 2, 3]'[:, 2:3])
edge(() -> cat(1, [2 3]; dims = (1, 2)))
edge(() -> [m() 2I; I])
edge(() -> stack([trues(2), falses(2)]))
edge(() -> stack(["aé", "cd"]; dims = 1))
edge(() -> stack(Vector{Int}[]))
edge(() -> [0; m()])
