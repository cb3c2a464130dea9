# A parameter must be within the bounds of each supertype that it is passed on to.
abstract type Shape{T<:Real} end
abstract type Round{T} <: Shape{T} end
struct Circle{T} <: Round{T}
    radius::T
end
println(Circle(1.5))
try
    Circle("wide")
catch failure
    showerror(stdout, failure)
end

struct Series{T<:Real,V<:AbstractVector{T}}
    items::V
end
println("\n", Series, " ", Series{Int})
try
    Series{Int,Vector{Float64}}
catch failure
    showerror(stdout, failure)
end

abstract type Narrow{T<:Real} end
struct Wide{T} <: Narrow{T} end
println((Wide <: Narrow, Wide{Int} <: Narrow, Wide{<:Real} <: Narrow))
println((Tuple{T} where {T<:Union{Int,String}}) <: Union{Tuple{Int},Tuple{String}})
println((Tuple{T,T} where {T<:Int}) <: (Tuple{T,T} where {T>:Int}))
println(Tuple{Int,NTuple{N,Any} where N}, " ", Vector{Pair{A,B} where {B,A}})
println((Tuple{Tuple{T,T},Tuple{T,T}} where {T<:Int}) <: (Tuple{T,T} where T))
