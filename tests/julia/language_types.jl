# Types, constructors, constants and operators.
abstract type Shape{T<:Real} end
struct Box{T,N} <: Shape{T}
    sides::NTuple{N,T}
end
println(Box((1, 2)), Box{Float64,1}((1,)), supertype(Box{Int,2}))
struct Pt{T}
    x::T
    Pt(x::T) where {T} = new{T}(x)
    Pt{T}() where {T} = new(zero(T))
end
println(Pt(1), Pt{Float64}())
struct Many
    a::Int
    b::Float64
    Many(xs...) = new(xs...)
end
println(Many(1.0, 2))
struct Poly; c::Vector{Int}; end
(p::Poly)(x) = sum(c * x^(i - 1) for (i, c) in enumerate(p.c))
println(Poly([1, 2])(3), Poly([1, 1]).([1, 2]))
Alias{T} = Dict{T,Vector{T}}
println(Alias{Int}(), Alias{Int} <: Dict, Vector{<:Real}, (Vector{T} where T<:Integer), Union{(Int, String)...})
const lo, hi = 1, 9
const K::Float64 = 2
println(lo, hi, K)
const N = 2
struct Fixed; t::NTuple{N + 1,Int}; end
println(Fixed((1, 2, 3)))
struct Tag end
Base.:+(::Tag, ::Tag) = "plus"
Base.:(==)(::Tag, ::Int) = true
import Base: -, length
-(::Tag) = "minus"
length(::Tag) = 0
println(Tag() + Tag(), Tag() == 1, -Tag(), length(Tag()))
f(::typeof(sin)) = "sin"
f(::Function) = "other"
println(f(sin), f(cos))
Base.@kwdef struct Options{T}
    size::T = 1
    name::String = "n$size"
end
println(Options(), Options(size = 2.5))
@enum Color red green = 5 blue
println(blue, Int(blue), Color(0))
primitive type Byte 8 end
println(sizeof(Byte))
⊕(a, b) = a + 2b
a ⊗ b = a * b + 1
println(1 ⊕ 2, 2 ⊗ 3, [1, 2] .⊕ 1)
function outer_ctor end
println(outer_ctor)
