# The norms of LinearAlgebra.

"The `p`-norm of the elements, as if they were one vector."
norm(x::Number, p::Real = 2) = p == 0 && !isnan(x) ? float(oftype(abs(x), !iszero(x))) : abs(float(x))
norm(::Missing, p::Real = 2) = missing
function norm(itr)
    refuse_endless_nesting(itr)
    has_missing(itr) && return missing
    isempty(itr) && return float(norm(zero(eltype(itr))))
    squares = sum(squared_norm, itr)
    # Scaling is needed only where a square has overflowed or vanished.
    isfinite(squares) && squares > 1e-30 && return sqrt(squares)
    largest = maximum(norm, itr)
    (iszero(largest) || !isfinite(largest)) && return largest
    return largest * sqrt(sum(x -> abs2(norm(x) / largest), itr))
end
function norm(itr, p::Real)
    (p == 2 || isempty(itr)) && return norm(itr)
    has_missing(itr) && return missing
    p == 1 && return sum(norm, itr)
    p == Inf && return maximum(norm, itr)
    p == -Inf && return minimum(norm, itr)
    largest = maximum(norm, itr)
    p == 0 && return oftype(largest, count(!iszero, itr))
    power = convert(promote_type(Float64, typeof(largest)), p)
    total = sum(x -> norm(x)^power, itr)
    scale = p > 0 ? largest : minimum(norm, itr)
    (isfinite(total) && total > 0 || iszero(scale) || !isfinite(scale)) && return oftype(largest, total^inv(power))
    return oftype(largest, scale * sum(x -> (norm(x) / scale)^power, itr)^inv(power))
end

has_missing(itr) = Missing <: eltype(itr) && eltype(itr) !== Any && any(ismissing, itr)

# Julia computes some elements more than once, which shows if they are drawn at random.
norm(g::Generator) = norm(g, 2)
function norm(g::Generator, p::Real)
    isempty(g) && return float(norm(zero(eltype(g))))
    first(g)
    p == 0 && first(g)
    (abs(p) <= 1 || isinf(p)) && return norm(collect(g), p)
    head = p == 2 ? nothing : iterate(g)
    scale = p > 0 ? maximum(norm, g) : minimum(norm, g)
    (iszero(scale) || isinf(scale)) && return scale
    return norm(head === nothing ? collect(g) : vcat([head[1]], collect(Iterators.rest(g, head[2]))), p)
end

squared_norm(x) = x isa Number ? abs2(float(x)) : abs2(norm(x))

"A copy scaled to have a `p`-norm of 1."
normalize(a::AbstractArray, p::Real = 2) = (a isa AbstractRange ? collect(a) : a) .* inv(norm(a, p))
normalize(a::RowVector, p::Real = 2) = flip_as(a, normalize(a.parent, p))
normalize(x::Number, p::Real = 2) = x / norm(x, p)
normalize!(a::AbstractArray, p::Real = 2) = rmul!(a, inv(norm(a, p)))
