# A method may learn a tuple's length from inside another type's braces.
rank(::Set{NTuple{N,Int}}) where {N} = N
rank(::Dict{NTuple{N,T},V}) where {N,T,V} = (N, T, V)
rank(::Vector{Tuple{Char,Vararg{Int,N}}}) where {N} = N
rank(::Type{NTuple{N,T}}) where {N,T} = (N, T)
rank(other) = "none"
println(rank(Set([(1, 2, 3)])), rank(Set([()])), rank(Set([(1, 2.0)])))
println(rank(Dict((1, 2) => 'a')), rank([('a', 1, 2)]), rank(Tuple{Int,Int}))

holds(point::NTuple{N,Int}, points::Vector{NTuple{N,Int}}) where {N} = point in points
println(holds((1, 2), [(1, 2)]), applicable(holds, (1,), [(1, 2)]))
