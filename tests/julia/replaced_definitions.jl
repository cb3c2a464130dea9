# A method that replaces one with keywords, definitions for other versions, and a `convert` that promotes.

area(; side = 1) = side^2
area() = "no side"
println(area(), " ", area(side = 3), " ", length(methods(area)))
area(; side = 2) = -side
println(area(), " ", area(side = 3))

if VERSION < v"1.1"
    @eval isnothing(::Any) = true
elseif VERSION >= v"1.12.5-DEV"
    age() = "new"
else
    age() = "old"
end
VERSION > v"2" && (age() = "future")
println(isnothing(1), " ", age())

struct Half <: Real
    twice::Int
end
Base.convert(::Type{T}, x::Half) where {T<:Number} = T(x.twice / 2)
println(Half(4) == 2, " ", Half(3) + 1, " ", promote(Half(1), 1))
