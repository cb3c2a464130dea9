# pjuliac does not support an axis that does not start at 1
struct FromZero <: AbstractVector{Int} end
Base.size(::FromZero) = (2,)
Base.axes(::FromZero) = (0:1,)
Base.getindex(::FromZero, i::Int) = 10 + i

println(FromZero()[0])
println(first(FromZero()))
