# What every array has, derived from `size` and `getindex`. All axes start at 1.

"An `N`-dimensional array of elements of type `T`."
abstract type AbstractArray{T,N} end
abstract type DenseArray{T,N} <: AbstractArray{T,N} end

const AbstractVector{T} = AbstractArray{T,1}
const AbstractMatrix{T} = AbstractArray{T,2}
const AbstractVecOrMat{T} = Union{AbstractArray{T,1},AbstractArray{T,2}}
const DenseVector{T} = DenseArray{T,1}
const DenseMatrix{T} = DenseArray{T,2}
const Dims{N} = NTuple{N,Int}

"Whether an array is best read with one index or with one for each dimension."
abstract type IndexStyle end
struct IndexLinear <: IndexStyle end
struct IndexCartesian <: IndexStyle end

IndexStyle(a::AbstractArray) = IndexStyle(typeof(a))
IndexStyle(::Type{<:AbstractArray}) = IndexCartesian()
IndexStyle(::Type{<:BufferArray}) = IndexLinear()
IndexStyle(::Type{<:AbstractRange}) = IndexLinear()

"Whether `a[i]` is as cheap as any other way to read `a`."
is_linear(a::AbstractArray) = IndexStyle(typeof(a)) isa IndexLinear
is_linear(::AbstractVector) = true

eltype(::Type{<:AbstractArray{T}}) where {T} = T
eltype(::AbstractArray{T}) where {T} = T
keytype(a::Union{AbstractArray,Type{<:AbstractArray}}) = ndims(a) == 1 ? Int : CartesianIndex{ndims(a)}
valtype(a::Union{AbstractArray,Type{<:AbstractArray}}) = eltype(a)

"The number of dimensions."
ndims(::AbstractArray{T,N}) where {T,N} = N
ndims(::Type{<:AbstractArray{T,N}}) where {T,N} = N

"The length of dimension `d`, which is 1 past the last."
@inline function size(a::AbstractArray{T,N}, d::Integer) where {T,N}
    a isa Array && check(d >= 1, error, "arraysize: dimension out of range")
    check(d >= 1, throw_bounds_error, size(a), d)
    return d <= N ? getfield(size(a), Int(d)) : 1
end

element_count(::Tuple{}) = 1
element_count(dims::Tuple{Any}) = dims[1]
element_count(dims::Tuple{Any,Any}) = dims[1] * dims[2]
element_count(dims::Tuple) = dims[1] * element_count(tail(dims))

length(a::AbstractArray) = (refuse_offset_axes(a); element_count(size(a)))
length(a::BufferArray) = element_count(size(a))
"`length` as an Int, which that of a range of UInt, Int128 or BigInt is not."
int_length(a) = Int(length(a))
isempty(a::AbstractArray) = length(a) == 0

"The valid indices of each dimension, or of dimension `d`."
axes(a) = map(OneTo, size(a))
axes(a::AbstractVector) = (OneTo(length(a)),)
axes(a::AbstractArray, d::Integer) = d < 1 || (has_own_method(axes, a) && d <= ndims(a)) ? axes(a)[d] : OneTo(size(a, d))

firstindex(a::AbstractArray, d::Integer = 1) = (refuse_offset_axes(a); 1)
lastindex(a::AbstractArray) = length(a)
lastindex(a::AbstractArray, d::Integer) = (refuse_offset_axes(a); size(a, d))
nextind(::AbstractArray, i::Integer) = Int(i) + 1
prevind(::AbstractArray, i::Integer) = Int(i) - 1
first(a::AbstractArray) = is_linear(a) ? a[firstindex(a)] : a[first(CartesianIndices(a))]
parent(a::AbstractArray) = a

has_offset_axes(a) = has_own_method(axes, a) && any(axis -> first(axis) != 1, axes(a))
has_offset_axes(arrays...) = any(has_offset_axes, arrays)
refuse_offset_axes(a) = has_own_method(axes, a) && has_offset_axes(a) && unsupported("an axis that does not start at 1")
require_one_based_indexing(arrays...) = (foreach(refuse_offset_axes, arrays); true)

"The cheapest indices that visit every element of one array, or of several of one shape."
eachindex(itr) = keys(itr)
eachindex(a::AbstractArray) = is_linear(a) ? OneTo(length(a)) : CartesianIndices(a)
eachindex(::IndexLinear, a::AbstractArray) = OneTo(length(a))
eachindex(::IndexCartesian, a::AbstractArray) = CartesianIndices(a)
function eachindex(a::AbstractArray, b::AbstractArray, others::AbstractArray...)
    indices = eachindex(b, others...)
    if is_linear(a) && indices isa OneTo
        check(length(a) == length(b), throw_unequal_indices)
        return indices
    end
    check(size(a) == size(b), throw_unequal_indices)
    return CartesianIndices(a)
end

@noinline throw_unequal_indices() = throw_dimension_mismatch(roughly("all inputs to eachindex must have the same indices"))

keys(a::AbstractVector) = LinearIndices(a)
keys(a::AbstractArray) = CartesianIndices(a)
keys(::IndexLinear, a::AbstractArray) = LinearIndices(a)
keys(::IndexCartesian, a::AbstractArray) = CartesianIndices(a)
pairs(style::IndexStyle, a::AbstractArray) = Pairs(a, keys(style, a))

@inline function iterate(a::AbstractArray)
    isempty(a) && return nothing
    is_linear(a) && return (a[1], 2)
    return iterate(a, map(_ -> 1, size(a)))
end
@inline iterate(a::AbstractArray, i::Int) = i > length(a) ? nothing : (a[i], i + 1)
@inline function iterate(a::AbstractArray, at::Tuple)
    at === () && return (a[], 2)
    at[end] > size(a)[end] && return nothing
    return (a[at...], next_subscripts(at, size(a)))
end

"The subscripts after `at` in column-major order. Only the last one runs past its dimension."
next_subscripts(at::Tuple{Int}, dims) = (at[1] + 1,)
@inline function next_subscripts(at::Tuple, dims)
    at[1] < dims[1] && return (at[1] + 1, tail(at)...)
    return (1, next_subscripts(tail(at), tail(dims))...)
end

"An uninitialised mutable array like `a`, perhaps with another element type or size."
similar(a::AbstractArray) = similar(a, eltype(a))
similar(a::AbstractArray, ::Type{T}) where {T} = similar(a, T, size(a))
similar(a::AbstractArray, dims::Tuple) = similar(a, eltype(a), to_dims(dims))
similar(a::AbstractArray, dims::Union{Integer,OneTo}...) = similar(a, eltype(a), to_dims(dims))
similar(a::AbstractArray, ::Type{T}, dims::Union{Integer,OneTo}...) where {T} = similar(a, T, to_dims(dims))
similar(a::AbstractArray, ::Type{T}, dims::Tuple) where {T} = similar(a, T, to_dims(dims))
similar(::AbstractArray, ::Type{T}, dims::NTuple{N,Int}) where {T,N} = new_array(T, dims)
similar(::Type{A}, dims::Tuple) where {A<:AbstractArray} = A(undef, to_dims(dims))
similar(::Type{A}, dims::Union{Integer,OneTo}...) where {A<:AbstractArray} = A(undef, to_dims(dims))

"`similar(a, T)`, for a result in which every element is about to be stored."
blank_similar(a, ::Type{T}) where {T} = a isa Array ? blank_array(T, size(a)) : similar(a, T)

to_dim(n::Integer) = Int(n)
to_dim(axis::OneTo) = int_length(axis)
to_dims(dims::Tuple{Vararg{Int}}) = dims
to_dims(dims::Tuple) = map(to_dim, dims)

"An empty vector like `a`."
empty(a::AbstractVector) = similar(a, eltype(a), (0,))
empty(a::AbstractVector, ::Type{T}) where {T} = similar(a, T, (0,))

get(a::AbstractArray, i::Integer, default) = checkbounds(Bool, a, i) ? a[i] : default
get(a::AbstractArray, i::CartesianIndex, default) = checkbounds(Bool, a, i) ? a[i] : default
get(a::AbstractArray, at::Tuple{Vararg{Int}}, default) = checkbounds(Bool, a, at...) ? a[at...] : default
get(default::Callable, a::AbstractArray, i::Union{Integer,CartesianIndex}) = checkbounds(Bool, a, i) ? a[i] : default()
get(default::Callable, a::AbstractArray, at::Tuple{Vararg{Int}}) = get(default, a, CartesianIndex(at))

"Whether the index is in bounds and its element has been set."
isassigned(a::AbstractArray, indices::Union{Integer,CartesianIndex}...) = checkbounds(Bool, a, to_indices(a, indices)...)
function isassigned(v::SubArray, indices::Union{Integer,CartesianIndex}...)
    at = to_indices(v, indices)
    checkbounds(Bool, v, at...) || return false
    return isassigned(v.parent, parent_subscripts(v.indices, subscripts(size(v), linear_index(size(v), at)))...)
end
function isassigned(a::Array, indices::Union{Integer,CartesianIndex}...)
    at = to_indices(a, indices)
    checkbounds(Bool, a, at...) || return false
    return buffer_isassigned(a.buffer, a.offset + linear_index(size(a), at) - 1)
end

"`dims` as Julia prints a tuple, without the cost of general printing."
dims_text(::Tuple{}) = "()"
dims_text(dims::Tuple{Any}) = string("(", dims[1], ",)")
dims_text(dims::Tuple) = string("(", dims[1], later_dims_text(tail(dims)))
later_dims_text(::Tuple{}) = ")"
later_dims_text(dims::Tuple) = string(", ", dims[1], later_dims_text(tail(dims)))

crossed_text(dims::Tuple) = length(dims) <= 1 ? string(leading(dims)) : string(dims[1], "×", crossed_text(tail(dims)))
