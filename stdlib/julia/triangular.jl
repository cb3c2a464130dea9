# Triangular matrices, and the broadcasts that keep a matrix triangular or diagonal.

abstract type AbstractTriangular{T} <: AbstractMatrix{T} end

"The elements of the square `data` on and above its diagonal, shared, and zeros below."
struct UpperTriangular{T,S<:AbstractMatrix{T}} <: AbstractTriangular{T}
    data::S
    UpperTriangular(a::AbstractMatrix) = a isa UpperTriangular ? a : (checksquare(a); new{eltype(a),typeof(a)}(a))
end

"The elements of the square `data` on and below its diagonal, shared, and zeros above."
struct LowerTriangular{T,S<:AbstractMatrix{T}} <: AbstractTriangular{T}
    data::S
    LowerTriangular(a::AbstractMatrix) = a isa LowerTriangular ? a : (checksquare(a); new{eltype(a),typeof(a)}(a))
end

# The matrices that have zeros by their kind, wherever `is_stored` is false.
const Structured = Union{Diagonal,AbstractTriangular}

is_stored(t::AbstractTriangular, i::Int, j::Int) = t isa UpperTriangular ? i <= j : i >= j
same_side(t, a) = t isa UpperTriangular ? UpperTriangular(a) : LowerTriangular(a)
other_side(t, a) = t isa UpperTriangular ? LowerTriangular(a) : UpperTriangular(a)

convert(::Type{UpperTriangular{T,S}}, t::UpperTriangular) where {T,S} = UpperTriangular(convert(S, t.data))
convert(::Type{LowerTriangular{T,S}}, t::LowerTriangular) where {T,S} = LowerTriangular(convert(S, t.data))

size(t::AbstractTriangular) = size(t.data)
parent(t::AbstractTriangular) = t.data
similar(t::AbstractTriangular, ::Type{T}) where {T} = same_side(t, similar(t.data, T))
transpose(t::AbstractTriangular) = other_side(t, transpose(t.data))
adjoint(t::AbstractTriangular) = other_side(t, adjoint(t.data))
one(t::AbstractTriangular) = same_side(t, one(Array(t)))
det(t::AbstractTriangular) = prod(diag(t))
inv(t::AbstractTriangular) = same_side(t, inv(Array(t)))
^(t::AbstractTriangular, n::Integer) = same_side(t, Array(t)^n)
+(t::AbstractTriangular, u::UniformScaling) = same_side(t, Array(t) + u)
reverse(t::AbstractTriangular; dims = :) = dims isa Colon ? other_side(t, reverse(t.data)) : reverse(Array(t); dims)
triu(::AbstractTriangular, k::Integer = 0) = unsupported("`triu` of a triangular matrix")
tril(::AbstractTriangular, k::Integer = 0) = unsupported("`tril` of a triangular matrix")

function getindex(t::AbstractTriangular, i::Int, j::Int)
    checkbounds(t, i, j)
    return is_stored(t, i, j) ? t.data[i, j] : zero(eltype(t))
end

function setindex!(t::AbstractTriangular, x, i::Int, j::Int)
    checkbounds(t, i, j)
    part = t isa UpperTriangular ? "lower triangular part of an UpperTriangular" : "upper triangular part of a LowerTriangular"
    is_stored(t, i, j) || iszero(x) || throw_argument_error("cannot set index ($i, $j) in the $part matrix to a nonzero value ($x)")
    is_stored(t, i, j) && (t.data[i, j] = x)
    return t
end

*(a::AbstractTriangular, b::AbstractTriangular) = with_structure(common_structure(a, b), Array(a) * Array(b))
\(a::AbstractTriangular, b::AbstractTriangular) = with_structure(common_structure(a, b), Array(a) \ Array(b))
/(a::AbstractTriangular, b::AbstractTriangular) = with_structure(common_structure(a, b), Array(a) / Array(b))

"Whichever of two arrays has zeros only where both do, or else `nothing`."
function common_structure(a, b)
    a isa Structured && b isa Structured || return nothing
    return a isa Diagonal ? b : b isa Diagonal || (a isa UpperTriangular) == (b isa UpperTriangular) ? a : nothing
end

with_structure(model, a) = model === nothing ? a : model isa Diagonal ? Diagonal(a) : same_side(model, a)

"Evaluates a broadcast, which keeps the structure of its matrices if it turns their zeros into zero."
function materialize_structured(node)
    dense = materialize(map_leaves(leaf -> leaf isa Structured ? Array(leaf) : leaf, node))
    model = fold_leaves(common_structure, fold_leaves(leading_leaf, nothing, node), node)
    model === nothing && return dense
    outside = value_at(map_leaves(leaf -> scalar(zero(eltype(leaf))), node), 1)
    outside isa Number && iszero(outside) || return dense
    return with_structure(model, dense isa BitArray ? Array(dense) : dense)
end

map(f, a::Structured) = broadcast(f, a)
