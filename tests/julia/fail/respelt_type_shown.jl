# pjuliac does not support showing `Vector{<:Real}`, which the program also makes with other variables
kinds = Any[Vector{<:Real}, Vector{T} where {T<:Real}]
println(kinds[2])
