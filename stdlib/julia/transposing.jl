# Lazy transposes.

"The conjugate transpose of `parent`, sharing its elements."
struct Adjoint{T,P} <: AbstractMatrix{T}
    parent::P
end

"The transpose of `parent`, sharing its elements."
struct Transpose{T,P} <: AbstractMatrix{T}
    parent::P
end

const Flipped = Union{Adjoint,Transpose}
const RowVector = Union{Adjoint{<:Any,<:AbstractVector},Transpose{<:Any,<:AbstractVector}}

function flipped_eltype(flip, ::Type{T}) where {T}
    T <: Union{Number,Missing} && return T
    T isa Union && return Union{map(member -> flipped_eltype(flip, member), union_members(T))...}
    type_is_concrete(T) && !hasmethod(flip, Tuple{T}) ? Union{} : return_type(flip, T)
end

Adjoint(a::AbstractVecOrMat) = (refuse_offset_axes(a); Adjoint{flipped_eltype(adjoint, eltype(a)),typeof(a)}(a))
Transpose(a::AbstractVecOrMat) = (refuse_offset_axes(a); Transpose{flipped_eltype(transpose, eltype(a)),typeof(a)}(a))
convert(::Type{Adjoint{T,P}}, a::Adjoint) where {T,P} = Adjoint{T,P}(a.parent)
convert(::Type{Transpose{T,P}}, a::Transpose) where {T,P} = Transpose{T,P}(a.parent)

"The conjugate transpose, written `a'`."
adjoint(a::AbstractVecOrMat) = Adjoint(a)
adjoint(a::Adjoint) = a.parent
adjoint(a::Transpose{<:Real}) = a.parent

"The matrix whose rows are the columns of `a`, with each element transposed in turn."
transpose(a::AbstractVecOrMat) = Transpose(a)
transpose(a::Transpose) = a.parent
transpose(a::Adjoint{<:Real}) = a.parent

"Applies to `x` the operation that made `a`."
flip_as(a, x) = a isa Adjoint ? adjoint(x) : transpose(x)

# A line of a transpose is a line of its parent.
const FlippedMatrix = Union{Adjoint{<:Real,<:AbstractMatrix},Transpose{<:Number,<:AbstractMatrix}}
view(a::FlippedMatrix, i::Int, j::Union{Colon,AbstractVector}) = view(a.parent, j, i)
view(a::FlippedMatrix, i::Union{Colon,AbstractVector}, j::Int) = view(a.parent, j, i)

"The elements of `a` as a row vector of the same kind as `row`."
as_row(row, a) = flip_as(row, map(x -> flip_as(row, x), vec(a)))

parent(a::Flipped) = a.parent
size(a::Flipped) = (size(a.parent, 2), size(a.parent, 1))
IndexStyle(::Type{<:RowVector}) = IndexLinear()

getindex(a::RowVector, i::Int) = flip_as(a, a.parent[i])
getindex(a::Flipped, i::Int, j::Int) = flip_as(a, a.parent[j, i])
setindex!(a::RowVector, x, i::Int) = (a.parent[i] = flip_as(a, x); a)
setindex!(a::Flipped, x, i::Int, j::Int) = (a.parent[j, i] = flip_as(a, x); a)

similar(a::Flipped, ::Type{T}, dims::NTuple{N,Int}) where {T,N} = similar(a.parent, T, dims)
copy(a::RowVector) = flip_as(a, copy(a.parent))
similar(a::RowVector, ::Type{T}) where {T<:Number} = flip_as(a, similar(a.parent, T))
getindex(a::RowVector, ::Colon, j::Union{Colon,AbstractVector{Int}}) = flip_as(a, a.parent[j])
inv(a::Flipped) = flip_as(a, inv(a.parent))
-(a::Flipped) = flip_as(a, -a.parent)
det(a::Flipped) = flip_as(a, det(a.parent))

"Stores the transpose of `a` in `result`."
transpose!(result::AbstractMatrix, a::AbstractVecOrMat) = copy_flipped!(result, transpose(a))
adjoint!(result::AbstractMatrix, a::AbstractVecOrMat) = copy_flipped!(result, adjoint(a))
function copy_flipped!(result, flipped)
    check(size(result) == size(flipped), throw_dimension_mismatch, roughly("the axes of the destination are not those of the transpose"))
    return copy!(result, flipped)
end
vec(a::RowVector) = eltype(a) <: Real ? a.parent : reshaped(a, (length(a),))

# Arithmetic on a row vector gives a row vector.
map(f, a::RowVector) = flip_as(a, map(x -> flip_as(a, f(flip_as(a, x))), a.parent))
imag(a::RowVector) = map(imag, a)
map(f, a::RowVector, b::RowVector) = (a isa Adjoint) == (b isa Adjoint) ? as_row(a, f.(a, b)) : collect(Generator(f, a, b))
broadcast(f, a::RowVector, others::Union{Number,RowVector}...) = as_row(a, f.(a, others...))
conj(a::Flipped) = a isa Adjoint ? transpose(a.parent) : adjoint(a.parent)
tril(a::RowVector, k::Integer = 0) = flip_as(a, flip_as(a, tril(Array(a), k))[:])
triu(a::RowVector, k::Integer = 0) = flip_as(a, flip_as(a, triu(Array(a), k))[:])
real(a::RowVector) = map(real, a)
+(a::RowVector, b::RowVector) = flip_as(a, a.parent + flip_as(a, b))
-(a::RowVector, b::RowVector) = flip_as(a, a.parent - flip_as(a, b))
*(k::Number, a::RowVector) = map(x -> k * x, a)
*(a::RowVector, k::Number) = map(x -> x * k, a)
/(a::RowVector, k::Number) = map(x -> x / k, a)
