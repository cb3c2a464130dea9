# A type prints as a constant of its own module that holds it, and a union in the order that Julia keeps.
struct Point{T}
    x::T
end
struct Leaf end
struct Node end
println(Point{Int})
const IntPoint = Point{Int}
const Tree = Union{Leaf,Node}
const Path{T} = Point{Vector{T}}
const Grid = Matrix{Leaf}
const Single = Point{Float32}
const Twin = Point{Float32}
println(Point{Int}, " ", [Point(1)], " ", Point([1.0]), " ", Path, " ", Path{<:Real}, " ", Grid, " ", Twin)
println(Tree[Leaf()], " ", Union{Leaf,Node,Nothing}, " ", Union{IntPoint,String})
const Whole{T<:Integer} = Point{Set{T}}
const Link{T} = Union{Nothing,Point{Ref{T}}}
println(Point{Set{Int}}, " ", Point{Set{Char}}, " ", Link, " ", Link{Int})
foreach(display, (IntPoint, Tree, Vector, Vector{Tree}, VecOrMat{Int}, Dict{Int,Vector{Int}}))

module Shapes
export Box, IntBox
struct Box{T} end
const IntBox = Box{Int}
const Hidden = Box{Char}
end
println(Shapes.IntBox, " ", Shapes.Hidden)
using .Shapes
println(IntBox, " ", Shapes.Hidden)

println(Union{Vector{Int},Matrix{Int}}, " ", Union{Vector,Matrix}, " ", Union{Nothing,VecOrMat{Int}})
println(AbstractVecOrMat, " ", VecOrMat{<:Real}, " ", Union{Vector{Int},Matrix{Real}})
println(Union{Tuple{Leaf,Point},Tuple{Float64,Vararg{Point}}}, " ", Union{Tuple{Int,Int},Tuple{Char},Tuple{Leaf}})
println(Tuple{T,T} where {T<:AbstractVector}, " ", Vector{Tuple{T} where T<:Real})
println(typeof(Some(Union{Int,Nothing})), " ", typeof(Some(Int)))

# Variables keep the names that the program gave them, whatever the library calls them in the same type.
println(Type{<:Integer}, " ", Type{X} where X<:Number, " ", AbstractVector{Each} where Each<:Integer)
