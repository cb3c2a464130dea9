abstract type Shape end
struct Circle <: Shape end
struct Square <: Shape end
area(::Circle) = 1
scale(s::Shape, by::T, rest::T...) where {T<:Real} = s

println(hasmethod(area, Tuple{Circle}), " ", hasmethod(area, (Square,)), " ", hasmethod(area, Tuple{Shape}))
println(hasmethod(scale, Tuple{Shape,Int,Int}), " ", hasmethod(scale, Tuple{Shape,Int,Float64}))
println(hasmethod(length, Tuple{Circle}), " ", hasmethod(length, Tuple{String}), " ", hasmethod(Circle, Tuple{}))
has_area(T) = hasmethod(area, Tuple{T})
println(map(has_area, [Circle, Square]))
area(::Square) = 2
println(map(has_area, [Circle, Square]))
