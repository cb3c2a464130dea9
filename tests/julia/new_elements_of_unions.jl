# An element of a plain union that was never stored is `missing` or `nothing`.
println(Vector{Union{Missing,Int}}(undef, 3))
println(Matrix{Union{Nothing,Float64}}(undef, 1, 2))
println(similar([1, missing]))
readings = Union{Missing,Int}[7]
resize!(readings, 3)
println(readings, isassigned(readings, 3))
println(isassigned(Vector{Union{Missing,String}}(undef, 1), 1))
slots = Vector{BigFloat}(undef, 3)
slots[2] = 1
println([isassigned(view(slots, 2:3), i) for i in 0:3])
