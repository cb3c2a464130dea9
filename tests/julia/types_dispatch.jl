# Random methods and calls: the number of the method that Julia chooses, or 0 for a MethodError.
abstract type Pet end
struct Cat <: Pet end
struct Dog <: Pet end
struct Box{T} <: AbstractVector{T}
    x::T
end
attempt(f, args...) = try f(args...) catch e; e isa MethodError ? 0 : rethrow() end
f0(::Any, ::AbstractVector{Int}) = 1
f0(::AbstractVector{T}, ::Int...) where {T} = 2
f0(::Tuple{Vararg{Int}}, ::Real, ::Int...) = 3
f0(::Real, ::Number) = 4
f0(::Number, ::Cat) = 5
println(0, " ", attempt(f0, (), 2.5, 1:2), attempt(f0, [1]), attempt(f0, 2.5, 1:2, 1:2), attempt(f0, 2.5, [1]), attempt(f0, Int), attempt(f0, Real[1], ()), attempt(f0, Int, "s"), attempt(f0, Real[1], Int, Cat()), attempt(f0, 1:2), attempt(f0, Dog(), (1, 2), "s"), attempt(f0, true, 1:2, 2.5), attempt(f0, Dog(), Box(Cat()), Int), attempt(f0, Any[1], Box(1)), attempt(f0, Box(1), (1, 2), Real[1]), attempt(f0, Cat(), [1]), attempt(f0, 1:2), attempt(f0, 1 => 2, Box(Cat())), attempt(f0, Box(1), Real[1]), attempt(f0, true, "s", 1 => 2), attempt(f0, Cat(), Any[1]), attempt(f0, Box(Cat()), ()), attempt(f0, true), attempt(f0, 1:2, Any[1], Any[1]), attempt(f0, Box(Cat()), 1:2), attempt(f0, true, true))
f1(::Union{Real,Nothing}, ::Type{<:Real}) = 1
f1(::T) where {T<:Real} = 2
f1(::Vector{Int}, ::Type{<:Real}) = 3
f1(::Int, ::Union{Nothing,Pet}) = 4
f1(::Box, ::Integer, rest...) = 5
println(1, " ", attempt(f1, Dog()), attempt(f1, nothing, [1]), attempt(f1, (1, 2.5), Box(Cat())), attempt(f1, Cat()), attempt(f1, (1, 2.5), Int), attempt(f1, nothing, ()), attempt(f1, [1.5], (), (1, 2)), attempt(f1, [1], nothing), attempt(f1, Cat()), attempt(f1, [1], [1]), attempt(f1, Box(Cat())), attempt(f1, Cat(), [1.5], Real[1]), attempt(f1, nothing), attempt(f1, Int, (1, 2)), attempt(f1, 1:2, Any[1], nothing), attempt(f1, 2.5, Box(1), Int), attempt(f1, (1, 2.5), (1, 2.5)), attempt(f1, "s", Box(Cat())), attempt(f1, 2.5, Dog()), attempt(f1, Dog()), attempt(f1, Cat(), "s"), attempt(f1, 2.5, "s"), attempt(f1, 1:2), attempt(f1, Int, "s"), attempt(f1, 1, true))
f2(::Box, ::AbstractVector{Int}) = 1
f2(::AbstractVector, ::Box) = 2
f2(::Integer, ::Integer, rest...) = 3
f2(::Union{Real,Nothing}, ::Union{Real,Nothing}) = 4
f2(::Any) = 5
println(2, " ", attempt(f2, [1.5], Box(Cat())), attempt(f2, 1 => 2, 1), attempt(f2, 1 => 2, (1, 2)), attempt(f2, Int, 1), attempt(f2, Real[1], true, [1.5]), attempt(f2, (1, 2), Cat(), (1, 2)), attempt(f2, Int, Int), attempt(f2, Any[1], [1], Dog()), attempt(f2, (1, 2.5), [1]), attempt(f2, 1 => 2, Box(Cat())), attempt(f2, 1, 1), attempt(f2, Box(Cat()), [1.5]), attempt(f2, (1, 2), Box(1)), attempt(f2, (1, 2), true), attempt(f2, "s", [1]), attempt(f2, Dog(), Any[1]), attempt(f2, Box(Cat()), 1), attempt(f2, (1, 2), true), attempt(f2, (1, 2.5)), attempt(f2, Box(Cat()), Cat()), attempt(f2, Any[1], true), attempt(f2, Box(1), (1, 2.5)), attempt(f2, Cat()), attempt(f2, nothing, 1), attempt(f2, 1:2, Box(1)))
f3(::Box, ::AbstractVector{T}, rest...) where {T<:Real} = 1
f3(::Any, ::Tuple{Int,Any}, ::Int...) = 2
f3(::Int, ::Int) = 3
f3(::Union{Int,String}, ::Tuple{T,T}) where {T} = 4
f3(::Vector) = 5
println(3, " ", attempt(f3, 1 => 2, [1]), attempt(f3, Any[1], [1.5], Int), attempt(f3, nothing, 2.5), attempt(f3, Box(1), 1:2), attempt(f3, (), 1 => 2, nothing), attempt(f3, nothing, 1 => 2, 1 => 2), attempt(f3, Box(1)), attempt(f3, 1, nothing), attempt(f3, nothing, Box(Cat())), attempt(f3, "s", Int, 2.5), attempt(f3, 1 => 2, 1 => 2), attempt(f3, Box(Cat()), "s", Int), attempt(f3, [1]), attempt(f3, [1.5], 2.5), attempt(f3, 1 => 2), attempt(f3, Int, 1), attempt(f3, Box(1)), attempt(f3, 1 => 2, 1 => 2), attempt(f3, [1.5], Box(1)), attempt(f3, Int, Box(Cat()), 1 => 2), attempt(f3, 1 => 2, [1.5]), attempt(f3, Dog(), Box(1), nothing), attempt(f3, "s", (1, 2.5)), attempt(f3, Any[1], true), attempt(f3, (), true))
f4(::Type, ::Vector{Int}) = 1
f4(::Type{<:Real}, ::Box{<:Pet}) = 2
f4(::Vector, ::Any, rest...) = 3
f4(::T, ::Integer) where {T} = 4
f4(::Type, ::AbstractVector{T}) where {T} = 5
println(4, " ", attempt(f4, 1 => 2, (1, 2.5)), attempt(f4, (), Dog()), attempt(f4, Any[1], true), attempt(f4, 1, Any[1]), attempt(f4, Box(1), Box(1), 1), attempt(f4, Any[1], 1 => 2), attempt(f4, Real[1], 1 => 2, true), attempt(f4, [1]), attempt(f4, true), attempt(f4, [1.5], 2.5), attempt(f4, [1.5], nothing), attempt(f4, [1.5], (1, 2.5)), attempt(f4, Int, 1 => 2), attempt(f4, Box(Cat()), Any[1], true), attempt(f4, 2.5, Cat()), attempt(f4, true, [1.5]), attempt(f4, true), attempt(f4, true, [1]), attempt(f4, [1.5]), attempt(f4, Box(1)), attempt(f4, Any[1]), attempt(f4, (), [1.5], nothing), attempt(f4, 1 => 2), attempt(f4, "s", Cat()), attempt(f4, 2.5, Cat()))
f5(::Vector{Int}, ::Box{<:Pet}) = 1
f5(::Vector{Int}, ::Union{Nothing,Pet}, ::Int...) = 2
f5(::Vector, ::AbstractVector) = 3
f5(::Real, ::Int) = 4
f5(::Tuple, ::Union{Real,Nothing}) = 5
println(5, " ", attempt(f5, "s", ()), attempt(f5, Int, (1, 2.5)), attempt(f5, Real[1], Dog(), [1]), attempt(f5, Dog(), nothing), attempt(f5, (1, 2), 2.5), attempt(f5, 1, true), attempt(f5, (), Cat()), attempt(f5, true), attempt(f5, 1 => 2, Real[1]), attempt(f5, [1], Real[1], 2.5), attempt(f5, Cat(), Cat()), attempt(f5, Box(1), 1), attempt(f5, (1, 2), Any[1]), attempt(f5, Any[1], [1], 2.5), attempt(f5, Dog(), (1, 2)), attempt(f5, 1, Any[1]), attempt(f5, true, Box(Cat())), attempt(f5, 1 => 2, Dog()), attempt(f5, 1 => 2, 1), attempt(f5, [1.5]), attempt(f5, nothing), attempt(f5, 1:2, 2.5), attempt(f5, 1, Real[1]), attempt(f5, [1], true), attempt(f5, 1 => 2, nothing, (1, 2.5)))
f6(::T, ::Union{Real,Nothing}) where {T} = 1
f6(::Real, ::AbstractVector{T}, ::Int...) where {T<:Real} = 2
f6(::T, ::Type{<:Real}, ::Int...) where {T} = 3
f6(::AbstractVector{T}) where {T} = 4
f6(::Real) = 5
println(6, " ", attempt(f6, "s", (1, 2.5)), attempt(f6, Int, 2.5), attempt(f6, Int), attempt(f6, Box(Cat()), [1.5]), attempt(f6, Box(1)), attempt(f6, 1 => 2), attempt(f6, true, 1 => 2, true), attempt(f6, [1.5], true), attempt(f6, [1], Dog()), attempt(f6, Box(1), Box(Cat())), attempt(f6, true, Box(Cat())), attempt(f6, 2.5, Dog()), attempt(f6, nothing), attempt(f6, [1.5], Real[1]), attempt(f6, 1:2, nothing, 1), attempt(f6, 2.5, Box(Cat())), attempt(f6, "s", Dog()), attempt(f6, Real[1], 1 => 2), attempt(f6, Box(1), Box(1)), attempt(f6, "s", Int), attempt(f6, Real[1], true), attempt(f6, 1, Real[1]), attempt(f6, true, 1 => 2), attempt(f6, [1.5], (1, 2.5)), attempt(f6, Dog(), true))
f7(::Any, ::Int...) = 1
f7(::AbstractVector, ::Any, ::Int...) = 2
f7(::Integer, ::Type{<:Real}) = 3
f7(::Union{Real,Nothing}, ::Union{Real,Nothing}) = 4
f7(::Any) = 5
println(7, " ", attempt(f7, Box(1), (1, 2.5)), attempt(f7, nothing, ()), attempt(f7, (1, 2.5), Any[1]), attempt(f7, Any[1]), attempt(f7, Any[1]), attempt(f7, (1, 2.5), "s"), attempt(f7, 1, Real[1]), attempt(f7, (1, 2), true), attempt(f7, (1, 2.5), 1:2), attempt(f7, (1, 2)), attempt(f7, [1.5], 2.5), attempt(f7, "s", 2.5), attempt(f7, nothing, [1]), attempt(f7, (), 1 => 2), attempt(f7, Dog(), (1, 2)), attempt(f7, 1, (1, 2.5)), attempt(f7, Int, Dog(), true), attempt(f7, ()), attempt(f7, nothing, Real[1]), attempt(f7, 2.5, Int), attempt(f7, Cat(), Box(Cat())), attempt(f7, Any[1], Real[1]), attempt(f7, [1.5], [1.5]), attempt(f7, [1], Real[1]), attempt(f7, Int, (1, 2.5)))
f8(::Any) = 1
f8(::Pet, ::Int...) = 2
f8(::Tuple{Int,Any}, ::Cat, rest...) = 3
f8(::T, ::Union{Nothing,Pet}) where {T} = 4
f8(::Cat, ::Number) = 5
println(8, " ", attempt(f8, Int, true), attempt(f8, [1], (1, 2)), attempt(f8, 1:2, Dog()), attempt(f8, ()), attempt(f8, (), 1 => 2), attempt(f8, (1, 2.5), [1.5]), attempt(f8, 2.5, Box(Cat())), attempt(f8, 1:2, (1, 2)), attempt(f8, 1 => 2, 1 => 2), attempt(f8, true, [1.5]), attempt(f8, (1, 2.5), (1, 2.5)), attempt(f8, (), Real[1]), attempt(f8, nothing), attempt(f8, ()), attempt(f8, 1:2, Box(Cat())), attempt(f8, true), attempt(f8, 1 => 2, Box(1)), attempt(f8, [1], "s"), attempt(f8, nothing, nothing), attempt(f8, "s", Box(1), true), attempt(f8, 2.5, 1, nothing), attempt(f8, 1:2, 2.5), attempt(f8, nothing, [1.5]), attempt(f8, (), "s", "s"), attempt(f8, Real[1]))
f9(::AbstractVector{Int}, ::Vector) = 1
f9(::Int, ::Int...) = 2
f9(::Union{Nothing,Pet}, ::Vector) = 3
f9(::Union{Real,Nothing}, ::Tuple) = 4
f9(::Int, ::Union{Int,String}) = 5
println(9, " ", attempt(f9, 1), attempt(f9, Box(Cat()), ()), attempt(f9, [1.5]), attempt(f9, (), (1, 2)), attempt(f9, Box(Cat()), 2.5), attempt(f9, (), (1, 2)), attempt(f9, Dog(), 1), attempt(f9, 1 => 2, true), attempt(f9, Box(Cat()), Dog()), attempt(f9, Dog(), [1]), attempt(f9, [1], [1.5]), attempt(f9, "s", Box(Cat())), attempt(f9, Cat(), [1], Box(Cat())), attempt(f9, 2.5, nothing), attempt(f9, 2.5, Dog()), attempt(f9, nothing), attempt(f9, 2.5, 2.5), attempt(f9, (1, 2.5), Box(1)), attempt(f9, "s", true), attempt(f9, Any[1], Dog()), attempt(f9, 1 => 2, Box(1)), attempt(f9, Real[1]), attempt(f9, (1, 2), Any[1]), attempt(f9, Cat(), "s"), attempt(f9, true))
f10(::Number, ::AbstractVector) = 1
f10(::Tuple{Int,Any}) = 2
f10(::AbstractVector, ::T) where {T} = 3
f10(::Real, rest...) = 4
f10(::AbstractVector, ::Tuple{Int,Any}, rest...) = 5
println(10, " ", attempt(f10, Any[1], (1, 2)), attempt(f10, 1, ()), attempt(f10, (1, 2.5), 2.5), attempt(f10, 2.5, Box(1)), attempt(f10, 2.5), attempt(f10, Dog(), true), attempt(f10, Any[1], (1, 2), [1.5]), attempt(f10, 2.5, [1.5]), attempt(f10, [1.5], Real[1]), attempt(f10, true), attempt(f10, [1]), attempt(f10, Box(Cat())), attempt(f10, (1, 2.5), [1.5]), attempt(f10, Box(Cat()), nothing), attempt(f10, Cat(), 1), attempt(f10, nothing, [1]), attempt(f10, Any[1], Box(1)), attempt(f10, true, 1 => 2), attempt(f10, (1, 2.5), Cat()), attempt(f10, (), true), attempt(f10, Box(Cat())), attempt(f10, Int, Any[1], Cat()), attempt(f10, "s", true), attempt(f10, true, Dog()), attempt(f10, ()))
f11(::Type{<:Real}, ::Union{Nothing,Pet}) = 1
f11(::Any, ::Union{Int,String}, rest...) = 2
f11(::T, ::Tuple{Int,Any}) where {T} = 3
f11(::Vector, ::Tuple{Vararg{Int}}) = 4
f11(::Vector, ::T) where {T} = 5
println(11, " ", attempt(f11, [1], Cat()), attempt(f11, [1], nothing), attempt(f11, 1:2, Dog()), attempt(f11, true, (1, 2.5)), attempt(f11, [1], 1 => 2), attempt(f11, [1], "s", Box(1)), attempt(f11, "s"), attempt(f11, Box(Cat())), attempt(f11, Box(1), (1, 2)), attempt(f11, Real[1]), attempt(f11, "s", 2.5), attempt(f11, 1:2, Dog()), attempt(f11, (1, 2)), attempt(f11, Cat(), Box(1), [1.5]), attempt(f11, "s"), attempt(f11, (1, 2), Dog(), 2.5), attempt(f11, Any[1], nothing), attempt(f11, Dog()), attempt(f11, 2.5, Dog()), attempt(f11, Any[1]), attempt(f11, (1, 2), Cat()), attempt(f11, Real[1], true, Dog()), attempt(f11, Box(Cat())), attempt(f11, Box(Cat()), true, ()), attempt(f11, (1, 2.5)))
f12(::Box{<:Pet}, ::Tuple{Int,Any}) = 1
f12(::AbstractVector{Int}, ::Type{<:Real}) = 2
f12(::Vector{Int}, ::Type) = 3
f12(::Real, ::Vector{Int}) = 4
f12(::Union{Int,String}, ::Int) = 5
println(12, " ", attempt(f12, (1, 2.5), (1, 2.5)), attempt(f12, 1, ()), attempt(f12, (), "s"), attempt(f12, (1, 2.5)), attempt(f12, (1, 2), Box(1), Cat()), attempt(f12, 1, 2.5), attempt(f12, nothing, (1, 2.5), true), attempt(f12, (1, 2), 1 => 2, Cat()), attempt(f12, (1, 2), Real[1]), attempt(f12, 1 => 2, Cat()), attempt(f12, "s"), attempt(f12, Box(Cat()), Dog()), attempt(f12, nothing, 2.5), attempt(f12, Any[1], 2.5), attempt(f12, (1, 2.5), true, Cat()), attempt(f12, (1, 2.5), Dog()), attempt(f12, Cat(), 1:2), attempt(f12, 2.5, (1, 2.5)), attempt(f12, Cat(), (1, 2.5), (1, 2)), attempt(f12, nothing), attempt(f12, Dog(), 2.5), attempt(f12, 2.5, Any[1], "s"), attempt(f12, Box(1), Int), attempt(f12, (), Real[1]), attempt(f12, [1], (), (1, 2.5)))
f13(::Union{Nothing,Pet}, ::Tuple, rest...) = 1
f13(::Int, ::Int, rest...) = 2
f13(::Cat, ::Union{Nothing,Pet}, rest...) = 3
f13(::Vector{T}, ::Union{Real,Nothing}) where {T} = 4
f13(::Any) = 5
println(13, " ", attempt(f13, (1, 2), true), attempt(f13, 1 => 2, 1 => 2), attempt(f13, 2.5), attempt(f13, true, Any[1]), attempt(f13, true, 2.5, 1 => 2), attempt(f13, nothing, 1), attempt(f13, "s"), attempt(f13, nothing, Box(Cat())), attempt(f13, Cat(), [1]), attempt(f13, (1, 2)), attempt(f13, [1.5], Cat(), Any[1]), attempt(f13, [1.5], Box(1), nothing), attempt(f13, 1 => 2, Box(Cat())), attempt(f13, 1:2, [1.5]), attempt(f13, 1 => 2, [1], Any[1]), attempt(f13, 2.5, Dog()), attempt(f13, (1, 2.5), Cat()), attempt(f13, Any[1], (1, 2.5)), attempt(f13, [1.5], "s"), attempt(f13, 2.5, (1, 2), Box(1)), attempt(f13, 1 => 2, 1:2, "s"), attempt(f13, Int, (1, 2.5)), attempt(f13, [1.5], (1, 2.5)), attempt(f13, 1:2, nothing), attempt(f13, Any[1], true))
f14(::Cat, ::Any) = 1
f14(::AbstractVector{T}, ::Tuple) where {T} = 2
f14(::T, ::Int) where {T} = 3
f14(::Vector{Int}, ::Box) = 4
f14(::Tuple, ::AbstractVector) = 5
println(14, " ", attempt(f14, Box(Cat()), [1]), attempt(f14, 2.5, 1, 2.5), attempt(f14, 1:2), attempt(f14, Real[1], "s"), attempt(f14, (1, 2), Int, [1]), attempt(f14, 1:2, Real[1]), attempt(f14, nothing, Dog(), (1, 2)), attempt(f14, Box(Cat()), Cat(), nothing), attempt(f14, [1]), attempt(f14, Box(1), "s"), attempt(f14, nothing), attempt(f14, (1, 2.5), [1.5]), attempt(f14, 2.5), attempt(f14, (1, 2), 1:2, Box(1)), attempt(f14, 1 => 2, Box(Cat()), [1]), attempt(f14, 1, 2.5), attempt(f14, Int), attempt(f14, (1, 2.5)), attempt(f14, [1], Cat()), attempt(f14, "s"), attempt(f14, Int), attempt(f14, nothing, ()), attempt(f14, 1 => 2, 1 => 2), attempt(f14, Cat(), 1 => 2), attempt(f14, true, Real[1]))
f15(::T, rest...) where {T<:Real} = 1
f15(::AbstractVector{Int}) = 2
f15(::Number, ::T, rest...) where {T} = 3
f15(::Integer, ::Vector) = 4
f15(::Integer) = 5
println(15, " ", attempt(f15, 2.5, [1.5]), attempt(f15, (), 1 => 2, [1.5]), attempt(f15, Dog(), true), attempt(f15, 1, Cat(), [1.5]), attempt(f15, Dog(), Cat()), attempt(f15, Dog(), (1, 2.5)), attempt(f15, [1], (1, 2.5)), attempt(f15, Box(Cat()), Box(Cat()), 1 => 2), attempt(f15, 1), attempt(f15, [1], 1:2), attempt(f15, Dog(), (1, 2.5)), attempt(f15, 1:2, true, 1:2), attempt(f15, nothing, 2.5), attempt(f15, "s"), attempt(f15, Cat()), attempt(f15, nothing, 1), attempt(f15, 2.5), attempt(f15, 2.5, true), attempt(f15, true), attempt(f15, (1, 2), Dog(), Int), attempt(f15, (1, 2.5)), attempt(f15, [1]), attempt(f15, Dog(), "s"), attempt(f15, 2.5), attempt(f15, Real[1]))
