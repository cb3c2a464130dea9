# The corners of method choice: ambiguity, the diagonal rule, and type variables that have no value.
attempt(f) = println(try f() catch e; nameof(typeof(e)) end)

overlapping(::Union{Int,String}) = 1
overlapping(::Union{Int,Char}) = 2
attempt(() -> overlapping(1))
member(::Union{Int,String}) = 1
member(::Integer) = 2
attempt(() -> member(1))
tied(x::T, y::T) where {T} = 1
tied(x::Integer, y) = 2
attempt(() -> tied(1, 2))
below(::Vector) = 1
below(::AbstractVector{Int}) = 2
attempt(() -> below([1]))
ranked(::AbstractArray{Int}) = 1
ranked(::AbstractVector) = 2
attempt(() -> ranked([1]))
further(x, rest...) = 1
further(xs::T...) where {T} = 2
attempt(() -> further(1, 2))
counted(::Vararg{Int,N}) where {N} = 1
counted(::Integer, ::Integer) = 2
attempt(() -> counted(1, 2))

loose(x::Vector{<:T}, y::Union{T,Nothing}) where {T} = @isdefined(T) ? T : "undefined"
foreach(attempt, (() -> loose([1], "s"), () -> loose([1], 2), () -> loose(Real[1], nothing)))
fixed(::Vector{T}, ::Tuple{T,T}) where {T} = T
attempt(() -> fixed(Any[1], (nothing, 1)))
println((Tuple{Vector{T},Vector{T}} where {T}) <: (Tuple{T,S} where {T,S<:T}))
println(Tuple{Int,String} <: (Tuple{T,S} where {T,S<:T}), " ", Tuple{Int,Real} <: (Tuple{T,T} where {T>:Integer}))
println(Tuple{Vararg{Int}} == (NTuple{N,Int} where {N}))

held(::Tuple{Type{Int}}) = 1
held(::Tuple{Type}) = 2
println((Int,) isa Tuple{Type{Int}}, " ", (Int,) isa Tuple{DataType}, " ", held((Int,)))

keyed(; k::Int = 1) = k
for make in (() -> keyed(k = "a"), () -> Complex{String}, () -> Complex{1}, () -> Val{1,2}, () -> Int{1},
    () -> Union{1,2}, () -> Tuple{Vararg{Int},Int}, () -> NTuple{-1,Int})
    try make() catch e; println(sprint(showerror, e)) end
end

fresh() = (print("fresh "); [1, 2])
fresh()[begin] = (print("value "); 1)
fresh()[end] = (print("value "); 1)
fresh()[begin] += 1
println()

# Julia compares a union by its first member and the union of the rest, which settles more than member by member.
abstract type Holder{T} end
struct IntHolder <: Holder{Int} end
by_halves(x::Union{Bool,Vector,Holder}) = :first
by_halves(x::Union{Int,Float64,AbstractVector,IntHolder}) = :second
println(by_halves([1]), " ", by_halves(IntHolder()))

# A variable is not repeated by being the bound of another.
struct Boxed{T} <: Holder{T} end
by_bound(x::T, y::Holder{<:T}) where {T} = :bounded
by_bound(x, y::Union{Int,Boxed}) = :union
println(by_bound(Boxed{Any}(), Boxed{Any}()))
