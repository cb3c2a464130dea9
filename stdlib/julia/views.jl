# Views: arrays whose elements are some of another's.

"""
The elements of `parent` at `indices`. `L` says whether they are evenly spaced among the parent's linear indices:
then element `i` is the parent's `offset1 + stride1 * i`.
"""
struct SubArray{T,N,P,I,L} <: AbstractArray{T,N}
    parent::P
    indices::I
    offset1::Int
    stride1::Int
end

"The elements that `a[indices...]` would copy, shared with `a`."
@inline function view(a::AbstractArray, given...)
    refuse_offset_axes(a)
    indices = to_indices(a, fixed_indices(a, given))
    checkbounds(a, indices...)
    kept = without_trailing_ones(a, indices)
    return view_of(with_rank(a, kept), map(i -> i isa BufferArray || storage(i) === storage(a) ? copy(i) : i, kept))
end
view(r::AbstractRange, indices::AbstractRange{<:Integer}) = r[indices]
view(r::AbstractRange, ::Colon) = r
view(c::CartesianIndices{N}, spans::Vararg{Union{OrdinalRange{Int,Int},Colon},N}) where {N} = c[spans...]
view(c::CartesianIndices{N}, part::CartesianIndices{N}) where {N} = c[part]

"The indices, less those past the last dimension of `a` if they are all scalars."
@inline function without_trailing_ones(a, indices)
    length(indices) > ndims(a) || return indices
    surplus = ntuple(k -> indices[ndims(a)+k], Val(length(indices) - ndims(a)))
    return surplus isa Tuple{Vararg{Int}} ? ntuple(k -> indices[k], Val(ndims(a))) : indices
end

"`a` with one dimension for each index."
function with_rank(a, indices)
    length(indices) == ndims(a) && return a
    return reshaped(a, length(indices) == 1 ? (int_length(a),) : padded_like(size(a), indices))
end

@inline function view_of(a, indices::I) where {I}
    is_even = IndexStyle(a) isa IndexLinear && is_evenly_spaced(indices)
    S = SubArray{eltype(a),length(selected_size(indices)),typeof(a),I,is_even}
    is_even || return new(S, a, indices, 0, 0)
    stride = first_stride(size(a), indices)
    return new(S, a, indices, Int(linear_index(size(a), map(first, indices))) - stride, stride)
end
function view_of(v::SubArray, indices::I) where {I}
    all(map(i -> i isa Int || ndims(i) == 1, v.indices)) || unsupported("a view of a view by a matrix of indices")
    return view_of(v.parent, composed_indices(v.indices, indices))
end

composed_indices(::Tuple{}, inner) = ()
function composed_indices(outer::Tuple, inner)
    outer[1] isa Int && return (outer[1], composed_indices(tail(outer), inner)...)
    return (index_into(outer[1], inner[1]), composed_indices(tail(outer), tail(inner))...)
end
index_into(outer, inner) = outer isa Slice ? inner : inner isa Slice ? outer : outer[inner]

# Ints, then whole axes, then at most one range, then Ints. After a whole axis the range has unit steps.
is_evenly_spaced(::Tuple{}) = true
function is_evenly_spaced(indices::Tuple)
    i = indices[1]
    later = tail(indices)
    i isa Int && return is_evenly_spaced(later)
    i isa Slice && later !== () && later[1] isa AbstractUnitRange && return is_evenly_spaced(later)
    return i isa AbstractRange && later isa Tuple{Vararg{Int}}
end

first_stride(dims, ::Tuple{}) = 1
function first_stride(dims, indices::Tuple)
    return indices[1] isa Int ? dims[1] * first_stride(tail(dims), tail(indices)) : Int(step(indices[1]))
end

# The arrays whose elements are evenly spaced in memory along each dimension.
const StridedArray{T,N} = Union{DenseArray{T,N},SubArray{T,N,<:DenseArray,<:Tuple{Vararg{Union{Int,AbstractRange}}}}}
const StridedVector{T} = StridedArray{T,1}
const StridedMatrix{T} = StridedArray{T,2}
const StridedVecOrMat{T} = Union{StridedArray{T,1},StridedArray{T,2}}

const EvenView{T,N,P,I} = SubArray{T,N,P,I,true}
const UnevenView{T,N,P,I} = SubArray{T,N,P,I,false}

size(v::SubArray) = selected_size(v.indices)
parent(v::SubArray) = v.parent
sizeof(v::SubArray) = length(v) * sizeof(new_vector(eltype(v), 1))
parentindices(v::SubArray) = v.indices
parentindices(a::ReshapedArray) = axes(a.parent)
parentindices(a::AbstractArray) = axes(a)
IndexStyle(::Type{<:SubArray{T,N,P,I,L}}) where {T,N,P,I,L} = L ? IndexLinear() : IndexCartesian()
similar(v::SubArray, ::Type{T}, dims::NTuple{N,Int}) where {T,N} = similar(v.parent, T, dims)

is_contiguous(v::SubArray) = IndexStyle(typeof(v)) isa IndexLinear && leading(v.indices) isa AbstractUnitRange

# The parent checks its own bounds too, since it may have shrunk.
@inline function position_in_parent(v, i)
    k = check_index(i - 1, length(v), throw_bounds_error, v, i) + 1
    return v.offset1 + (is_contiguous(v) ? k : v.stride1 * k)
end
@inline getindex(v::EvenView, i::Int) = v.parent[position_in_parent(v, i)]
@inline function setindex!(v::EvenView, x, i::Int)
    v.parent[position_in_parent(v, i)] = x
    return v
end

@inline function getindex(v::UnevenView{T,N}, at::Vararg{Int,N}) where {T,N}
    checkbounds(v, at...)
    return v.parent[parent_subscripts(v.indices, at)...]
end
@inline function setindex!(v::UnevenView{T,N}, x, at::Vararg{Int,N}) where {T,N}
    checkbounds(v, at...)
    v.parent[parent_subscripts(v.indices, at)...] = x
    return v
end

parent_subscripts(::Tuple{}, at) = ()
@inline function parent_subscripts(indices::Tuple, at)
    i = indices[1]
    i isa Int && return (i, parent_subscripts(tail(indices), at)...)
    dims = size(i)
    return (i[padded_like(at, dims)...], parent_subscripts(tail(indices), without_first(at, dims))...)
end
without_first(at, ::Tuple{}) = at
without_first(at, dims::Tuple) = without_first(tail(at), tail(dims))

@inline function unchecked(v::SubArray)
    v.parent isa BufferArray && is_contiguous(v) || return v
    is_inside = v.offset1 + length(v) <= length(v.parent)
    check(is_inside | isempty(v), throw_bounds_error, v.parent, v.offset1 + length(v))
    return shifted(unchecked(v.parent), v.offset1)
end

"Whether each column of `a`, though not the whole, is a stretch of a buffer."
is_block(a) = a isa UnevenView && a.parent isa BufferArray && a.indices[1] isa AbstractUnitRange

"The unchecked elements of the column that follows the first `before` of `a`, or `nothing` if they are not consecutive."
@inline function column_after(a, before::Int)
    unchecked(a) isa Unchecked && return shifted(unchecked(a), before)
    is_block(a) || return nothing
    start = parent_subscripts(a.indices, subscripts(size(a), before + 1))
    return shifted(unchecked(a.parent), linear_index(size(a.parent), start) - 1)
end

function fold(step, total, v::UnevenView{T,N,<:BufferArray}) where {T,N}
    return fold_selected((sofar, position) -> step(sofar, v.parent[position]), total, size(v.parent), v.indices)
end

are_disjoint_views(a, b) = false
function are_disjoint_views(a::SubArray, b::SubArray)
    return a.parent === b.parent && any(map(are_disjoint_indices, a.indices, padded_like(b.indices, a.indices)))
end
function are_disjoint_indices(i, j)
    i isa Union{Int,AbstractUnitRange} && j isa Union{Int,AbstractUnitRange} || return false
    return last(i) < first(j) || last(j) < first(i)
end

# What `@views` and `a[i] .= x` make of an index expression.
maybeview(a, indices...) = a[indices...]
maybeview(a::AbstractArray, indices::Union{Number,CartesianIndex}...) = a[indices...]
maybeview(a::AbstractArray, indices...) = view(a, indices...)
dotview(a, indices...) = maybeview(a, indices...)

"The view of `a` at index `i` of dimension `d`."
@constprop function selectdim(a::AbstractArray, d::Integer, i)
    check(d >= 1, throw_argument_error, roughly("dimension must be ≥ 1"))
    check(d <= ndims(a) || i == 1, throw_outside_dimension, a, Int(d), i)
    return view(a, indices_with(size(a), Int(d), i)...)
end

@noinline throw_outside_dimension(a, d::Int, i) = throw(BoundsError(a, Any[fill(:, d - 1); [i]]))

"`:` for each of `dims`, but `i` for dimension `d`."
@constprop indices_with(::Tuple{}, d::Int, i) = ()
@constprop function indices_with(dims::Tuple, d::Int, i)
    return d == 1 ? (i, map(_ -> (:), tail(dims))...) : ((:), indices_with(tail(dims), d - 1, i)...)
end

"The distances between neighbouring elements along each dimension."
strides(a::StridedArray) = ntuple(d -> stride(a, d), Val(ndims(a)))
stride(a::Array, d::Integer) = d < 1 ? throw_bounds_error(strides(a), d) : prod(k -> size(a, k), 1:min(d - 1, ndims(a)); init = 1)
function stride(v::SubArray{T,N,<:Array,<:Tuple{Vararg{Union{Int,AbstractRange}}}}, d::Integer) where {T,N}
    d > N && return N == 0 ? 1 : stride(v, N) * size(v, N)
    k = findall(i -> i isa AbstractRange, v.indices)[d]
    return stride(v.parent, k) * Int(step(v.indices[k]::AbstractRange))
end
