# Where a type annotation, a splat or an assignment means something other than it seems to.
# Prints what a call gives, or the type of what it throws.
function outcome(f)
    try
        println(repr(f()))
    catch failure
        println(typeof(failure))
    end
end

# The annotation of an arrow's parentheses is that of one parameter.
is_large = (key, _)::Pair -> key >= 10
println(is_large(11 => 1))
outcome(() -> ((x, y)::Int -> x)(1.0, 2))

# That of an element or a field is asserted of the old value.
items = Any[1, 2.5]
items[1]::Int = 1.5
println(items)
outcome(() -> items[2]::Int = 1)

# Each element of a flattened generator has its own copy of the outer variables.
println([(kept = (i, j); i = nothing; kept) for i in 1:3 for j in 1:i])

println(<:((Int, Real)...))
println((Tuple{T} where {T<:Int8})[(1,)], Tuple{Vector{Int},<:Any}[([1], 1)])

# These comparisons have exponentially many ways to go.
const Digit = Union{Val{1},Val{2},Val{3},Val{4},Val{5},Val{6}}
println(NTuple{12,Digit} <: Tuple{<:Any,<:Any,<:Any,<:Any,<:Any,<:Any,<:Any,<:Any,<:Any,<:Any,<:Any,<:Real})
deepen(::Type{A}, ::Type{B}, ::Val{0}) where {A,B} = A <: B
deepen(::Type{A}, ::Type{B}, ::Val{n}) where {A,B,n} = deepen(Tuple{Val{A}}, Tuple{Val{<:B}}, Val(n - 1))
println(deepen(Tuple{Val{1}}, Tuple{Val}, Val(6)))

# A result is converted after its `try` is left.
function count_or_eight()::Int
    try
        return "many"
    catch
        8
    end
end
outcome(count_or_eight)
