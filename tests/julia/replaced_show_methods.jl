# The library goes through a program's `show` and `print` just where Julia's does.
using Printf
Base.show(io::IO, x::Float64) = @printf(io, "%.2f", x)
Base.show(io::IO, x::Bool) = print(io, x ? "T" : "F")
Base.show(io::IO, ::Int8) = print(io, "i8")
for x in (0.5, true, Int8(1))
    println(x, " ", string(x), " $x ", repr(x), " ", [x])
end

@enum Shape square circle
Base.print(io::IO, ::Shape) = print(io, "shape")
println(square, " ", repr(circle), " ", [square])

struct Unit end
Base.show(io::IO, ::Type{Unit}) = print(io, "U")
println(Unit(), " ", Unit)

struct Band <: AbstractMatrix{Int} end
Base.size(::Band) = (2, 3)
Base.getindex(::Band, i::Int, j::Int) = i == j ? 10 : 0
Base.replace_in_print_matrix(::Band, i::Integer, j::Integer, s::AbstractString) = i == j ? s : Base.replace_with_centered_mark(s)
display(Band())
