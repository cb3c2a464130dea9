# A definition that repeats a type's last one keeps that type; any other makes a new one.
abstract type Shape{T<:Real} end
struct Path{T,V<:AbstractVector{<:T}} <: Shape{T}
    points::V
    label
end
early = Path{Int,Vector{Int}}([1], nothing)
size_of(p::Path) = length(p.points)

abstract type Shape{T<:Real} end
struct Path{T,V<:AbstractVector{<:T}} <: Shape{T}
    points::V
    label
end
println(early isa Path, size_of(Path{Int,Vector{Int}}([1, 2], early)))

struct Tag
    name::String
end
tag = Tag("a")
struct Tag
    name::Symbol
end
println(tag isa Tag)

@enum Suit hearts clubs
trump = clubs
@enum Suit hearts clubs
println(trump == clubs, instances(Suit), Val(trump))

# In a join, a bound follows the parameters that the types share.
struct Column{T,V<:AbstractVector{T}}
    items::V
end
println(typeof([Column([1]), Column(1:2)]), " ", typeof([Column([1]), Column([1.5])]))
