# The same elements in another shape.

"Stands for the means by which Julia turns a linear index into a parent's subscripts."
struct Divisors end

"Another shape for an array that does not own a buffer. `MI` serves only to make the type Julia's, or to show that it is not."
struct ReshapedArray{T,N,P<:AbstractArray,MI} <: AbstractArray{T,N}
    parent::P
    dims::NTuple{N,Int}
end

size(a::ReshapedArray) = a.dims
parent(a::ReshapedArray) = a.parent
IndexStyle(::Type{<:ReshapedArray{T,N,P}}) where {T,N,P} = IndexLinear()
similar(a::ReshapedArray, ::Type{T}, dims::NTuple{N,Int}) where {T,N} = similar(a.parent, T, dims)

function getindex(a::ReshapedArray, i::Int)
    check_index(i - 1, length(a), throw_bounds_error, a, i)
    return a.parent[key_at(a.parent, i)]
end
function setindex!(a::ReshapedArray, x, i::Int)
    parent(a) isa AbstractRange && error("indexed assignment fails for a reshaped range; consider calling collect")
    check_index(i - 1, length(a), throw_bounds_error, a, i)
    a.parent[key_at(a.parent, i)] = x
    return a
end

"An array of size `dims` that shares the elements of `a`. One dimension may be `:`, for whatever is left."
reshape(a::AbstractArray, dims::Union{Integer,OneTo,Colon}...) = reshape(a, dims)
reshape(a::AbstractVector, ::Colon) = a
function reshape(a::AbstractArray, dims::Tuple)
    known = element_count(map(d -> d isa Colon ? 1 : to_dim(d), dims))
    colons = fold_tuple((n, d) -> n + (d isa Colon), 0, dims)
    check(colons <= 1, throw_many_colons, dims)
    left = known == 0 ? 0 : int_length(a) ÷ known
    check(colons == 0 || left * known == length(a), throw_indivisible_size, length(a), dims)
    return reshape(a, map(d -> d isa Colon ? left : to_dim(d), dims))
end
function reshape(a::AbstractArray, dims::NTuple{N,Int}) where {N}
    refuse_offset_axes(a)
    check(checked_product(dims) == length(a), throw_wrong_reshape, a, dims)
    return reshaped(a, dims)
end
function reshape(a::AbstractArray, ::Val{N}) where {N}
    N == ndims(a) && return a
    return reshape(a, ntuple(d -> d < N ? size(a, d) : prod(k -> size(a, k), N:ndims(a); init = 1), Val(N)))
end
reshape(::AbstractArray, ::VarTuple) = needs_open_world("an array whose rank is known only at run time")

@noinline function throw_many_colons(dims)
    shape = dims_text(dims)
    throw_dimension_mismatch("new dimensions $shape may have at most one omitted dimension specified by `Colon()`")
end

@noinline function throw_indivisible_size(n, dims)
    throw_dimension_mismatch("array size $n must be divisible by the product of the new dimensions $(dims_text(dims))")
end

@noinline function throw_wrong_reshape(a, dims)
    shape = dims_text(dims)
    a isa Array && throw_dimension_mismatch("new dimensions $shape must be consistent with array length $(length(a))")
    wanted = length(dims) == 1 && a isa AbstractVector ? "length $(dims[1])" : "size $shape"
    throw_dimension_mismatch("parent has $(length(a)) elements, which is incompatible with $wanted")
end

reshaped(a::ReshapedArray, dims::NTuple{N,Int}) where {N} = reshaped(a.parent, dims)
function reshaped(a::AbstractArray{T}, dims::NTuple{N,Int}) where {T,N}
    MI = ndims(a) <= 1 || IndexStyle(typeof(a)) isa IndexLinear ? Tuple{} : Divisors
    return N == 1 && a isa AbstractVector ? a : ReshapedArray{T,N,typeof(a),MI}(a, dims)
end
function reshaped(a::BufferArray, dims::NTuple{N,Int}) where {N}
    a isa BitArray && N == ndims(a) && dims == size(a) && return a
    # Passing an offset on would keep the field alive in every array of the new type.
    a.offset == 0 || move_to_new_buffer!(a, length(a))
    return new(a isa Array ? Array{eltype(a),N} : BitArray{N}, a.buffer, 0, dims)
end

"The elements as one vector, shared with `a`."
vec(a::AbstractVector) = a
vec(a::AbstractArray) = reshaped(a, (length(a),))

"`a` without the dimensions `dims`, each of length 1."
function dropdims(a::AbstractArray; dims)
    for d in dims
        check(1 <= d <= ndims(a), throw_argument_error, "dropped dims must be in range 1:ndims(A)")
        check(size(a, d) == 1, throw_argument_error, "dropped dims must all be size 1")
    end
    check(allunique(dims), throw_argument_error, "dropped dims must be unique")
    kept = [size(a, d) for d in 1:ndims(a) if !(d in dims)]
    return reshaped(a, ntuple(k -> kept[k], Val(ndims(a) - length(dims))))
end

"`a` with new dimensions of length 1 at the places `dims`."
function insertdims(a::AbstractArray; dims)
    rank = ndims(a) + length(dims)
    is_valid = all(d -> 1 <= d <= rank, dims) && allunique(dims)
    check(is_valid, throw_argument_error, roughly("inserted dims must be unique and in range"))
    return reshaped(a, ntuple(k -> k in dims ? 1 : size(a, k - count(<(k), dims)), Val(rank)))
end
