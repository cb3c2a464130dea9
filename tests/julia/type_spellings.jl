# A type is shown with the variables that made it, whatever a signature calls them.
struct Samples{T<:Real} <: AbstractVector{T} end
struct Both{A<:Integer,B<:Real} end
total(::AbstractVector{<:Real}) = 1
keyed(::Dict{Z,Int} where {Z}) = 1
paired(::Pair{<:Any,Int}) = 1
narrow(::Both{Z,Int} where {Z<:Integer}) = 1
println(supertype(Samples))
println(typejoin(Both{Int,Int}, Both{Int8,Int}))
println(typeof([Dict(1 => 2), Dict("a" => 2)]))
println(typeof([x for x in (1 => 2, "a" => 2)]))

const Scores{T} = Dict{T,<:Real}
println(Scores{Int}, " ", Scores)
either(::Val{T}) where {T} = Union{Val{2},Val{T}}
println(either(Val(1)))

# These are made in two ways that print alike.
println(Union{Int,Missing}, " ", Union{Missing,Int}, " ", Dict{Int,S} where {S}, " ", Dict{Int,<:Any})
println(NTuple{2,Int} == (Tuple{T,T} where {T<:Int}))

# No alias stands for a type whose parameter holds a variable but is not one.
println(Vector{Vector{T}} where {T}, " ", Vector{Vector{<:Integer}}, " ", Dict{T,Vector{T}} where {T})
