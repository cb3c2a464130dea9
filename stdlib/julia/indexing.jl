# Indexing in general: bounds, the conversion of indices, and reading or writing many elements at once.

"What `:` stands for in an index: a whole axis."
struct Slice{T<:AbstractUnitRange} <: AbstractUnitRange{Int}
    indices::T
    Slice(r::AbstractUnitRange) = r isa OneTo || first(r) == 1 ? new{typeof(r)}(r) : unsupported("an axis that does not start at 1")
end

first(s::Slice) = 1
last(s::Slice) = last(s.indices)
length(s::Slice) = length(s.indices)
size(s::Slice) = (length(s.indices),)
getindex(s::Slice, i::Int) = s.indices[i]

"Throws a `BoundsError` unless the indices are in bounds; or, given `Bool`, tells whether they are."
@inline function checkbounds(a::AbstractArray, indices...)
    check(checkbounds(Bool, a, indices...), throw_bounds_error, a, indices)
    return nothing
end
checkbounds(::Type{Bool}, a::AbstractArray, i) = fits(int_length(a), i)
checkbounds(::Type{Bool}, a::AbstractArray, i::CartesianIndex) = all_fit(size(a), i.I)
function checkbounds(::Type{Bool}, a::AbstractArray, indices...)
    flat = flat_indices(indices)
    return are_narrow(flat) ? all_fit(size(a), flat) : wide_indices_fit(size(a), flat)
end
function checkbounds(::Type{Bool}, a::AbstractArray, indices::AbstractArray)
    eltype(indices) === Bool && ndims(indices) != 1 && return all(d -> size(indices, d) == size(a, d), 1:max(ndims(a), ndims(indices)))
    eltype(indices) <: CartesianIndex && return all(i -> checkbounds(Bool, a, i), indices)
    return fits(int_length(a), indices)
end

"Whether `index` is within the range `axis`."
checkindex(::Type{Bool}, axis::AbstractUnitRange, ::Colon) = true
checkindex(::Type{Bool}, axis::AbstractUnitRange, index) = all(i -> first(axis) <= i <= last(axis), index)

fits(n::Int, i::Real) = (1 <= i) & (i <= n)
# The very test that indexing makes, which it then need not repeat.
fits(n::Int, i::Int) = cast_int(UInt64, i - 1) < cast_int(UInt64, n)
fits(n::Int, ::Union{Colon,Slice}) = true
fits(n::Int, r::AbstractRange{<:Integer}) = isempty(r) | (fits(n, first(r)) & fits(n, last(r)))
fits(n::Int, mask::AbstractRange{Bool}) = length(mask) == n
fits(n::Int, mask::AbstractArray{Bool}) = length(mask) == n
@noinline fits(n::Int, i) = throw_argument_error(string("unable to check bounds for indices of type ", typeof(i)))
function fits(n::Int, indices::AbstractArray)
    inside = true
    for i in indices
        inside &= fits(n, i)
    end
    return inside
end

# An index past the last dimension meets a length of 1, and so must a dimension past the last index.
leading(dims::Tuple) = dims === () ? 1 : dims[1]
trailing(dims::Tuple) = dims === () ? () : tail(dims)
all_fit(dims, ::Tuple{}) = element_count(dims) == 1
all_fit(dims, indices::Tuple) = fits(leading(dims), indices[1]) & all_fit(trailing(dims), tail(indices))

"The indices with each Cartesian one replaced by its parts."
flat_indices(::Tuple{}) = ()
flat_indices(indices::Tuple) = (index_parts(indices[1])..., flat_indices(tail(indices))...)
index_parts(i) = (i,)
index_parts(i::CartesianIndex) = i.I
index_parts(i::CartesianIndices) = i.indices

to_index(i::Integer) = Int(i)
to_index(i::Bool) = throw_invalid_index(i)
to_index(i) = throw_invalid_index(i)
to_index(indices::AbstractArray) = indices
to_index(indices::AbstractUnitRange{<:Integer}) =
    eltype(indices) <: Union{Int,Bool} ? indices : Int(first(indices)):Int(last(indices))

@noinline throw_invalid_index(i) = throw_argument_error(string("invalid index: ", repr(i), " of type ", typeof(i)))

"Whether each index covers one dimension."
are_narrow(indices::Tuple) = indices isa Tuple{Vararg{Union{Int,Colon,AbstractRange}}} || !has_wide_index(indices)

"The indices as Ints and arrays of integers. One alone is a linear index."
to_indices(a, indices::Tuple{Vararg{Int}}) = indices
function to_indices(a, indices::Tuple)
    flat = flat_indices(indices)
    length(flat) == 1 && return (to_linear_index(a, flat[1]),)
    are_narrow(flat) || return (wide_positions(a, flat),)
    return to_axis_indices(a, size(a), flat)
end

to_axis_indices(a, dims, ::Tuple{}) = ()
function to_axis_indices(a, dims, indices::Tuple)
    return (to_axis_index(a, leading(dims), indices[1]), to_axis_indices(a, trailing(dims), tail(indices))...)
end

to_axis_index(a, n, i) = to_index(i)
to_axis_index(a, n, ::Colon) = Slice(OneTo(n))
function to_axis_index(a, n, mask::AbstractArray{Bool})
    check(length(mask) == n, throw_bounds_error, a, (mask,))
    return true_positions(mask)
end

to_linear_index(a, i) = to_axis_index(a, int_length(a), i)
function to_linear_index(a, mask::AbstractArray{Bool})
    checkbounds(a, mask)
    return true_positions(mask)
end
function to_linear_index(a, indices::AbstractArray{<:CartesianIndex})
    checkbounds(a, indices)
    return map(i -> linear_index(size(a), i.I), indices)
end

"The linear indices at which `mask` is true."
function true_positions(mask)
    total = count(mask)
    is_sparse(mask, total) && return sparse_positions(mask, total)
    positions = new_vector(Int, total + 1)
    target = unchecked(positions)
    found = 0
    i = 0
    for is_set in mask
        target[found+1] = (i += 1)
        found += Int(is_set)
    end
    set_length!(positions, found)
    return positions
end

"Whether the gaps in a mask are long enough to search on vectors."
is_sparse(mask, total::Int) = mask isa Union{Array,BitArray} && 64 * total < length(mask)

function sparse_positions(mask, total::Int)
    positions = new_vector(Int, total)
    position = 0
    for found in 1:total
        position = positions[found] = next_position(identity, mask, position + 1)::Int
    end
    return positions
end

linear_index(dims, ::Tuple{}) = 1
linear_index(dims, at::Tuple{Int}) = at[1]
linear_index(dims, at::Tuple) = at[1] + leading(dims) * (linear_index(trailing(dims), tail(at)) - 1)

"The subscripts of the linear index `i`."
subscripts(::Tuple{}, i::Int) = ()
subscripts(::Tuple{Int}, i::Int) = (i,)
function subscripts(dims::Tuple, i::Int)
    later = (i - 1) ÷ dims[1]
    return (i - later * dims[1], subscripts(tail(dims), later + 1)...)
end

"The one form of the Int indices `at` that `a` itself has to provide: linear, or one for each dimension."
@inline function canonical_indices(a, at::Tuple)
    # An array may accept indices beyond its size, as one that wraps around does.
    is_canonical(a, at) && return at
    check(checkbounds(Bool, a, at...), throw_bounds_error, a, at)
    IndexStyle(typeof(a)) isa IndexLinear && return (linear_index(size(a), at),)
    return length(at) == 1 ? subscripts(size(a), at[1]) : padded_like(at, size(a))
end
padded_like(at, ::Tuple{}) = ()
padded_like(at, dims::Tuple) = (leading(at), padded_like(trailing(at), tail(dims))...)

function is_canonical(a, at)
    at isa VarTuple && return false
    return at isa NTuple{IndexStyle(typeof(a)) isa IndexLinear ? 1 : ndims(a),Int}
end

"An index tuple whose length is known only at run time, as one of the array's own length."
fixed_indices(a, indices) = indices
function fixed_indices(a, indices::VarTuple)
    length(indices) == 1 && return (indices[1],)
    length(indices) == ndims(a) || unsupported("splatting more or fewer indices than an array has dimensions")
    return ntuple(k -> indices[k], Val(ndims(a)))
end

@inline function getindex(a::AbstractArray, given...)
    is_canonical(a, given) && throw(CanonicalIndexError("getindex", typeof(a)))
    given isa Tuple{CartesianIndices{0}} && return copyto!(similar(a, ()), (a[],))
    indices = to_indices(a, fixed_indices(a, given))
    indices isa Tuple{Vararg{Int}} || return gathered(a, indices)
    a isa BufferArray && 1 <= length(indices) == ndims(a) <= 3 && return a[indices...]
    return a[canonical_indices(a, indices)...]
end
@inline getindex(a::BufferArray, i::CartesianIndex) = a[i.I...]
function getindex(a::BufferArray, span::UnitRange{Int})
    check(fits(length(a), span), throw_bounds_error, a, (span,))
    result = blank_like(a, eltype(a), (length(span),))
    isempty(span) || buffer_copy!(result.buffer, 0, a.buffer, a.offset + first(span) - 1, length(span))
    return result
end
function getindex(a::Array{T}, mask::Union{Vector{Bool},BitVector}) where {T<:Union{WordInteger,IEEEFloat}}
    checkbounds(a, mask)
    result = new_vector(T, count(mask) + 1)
    target, source, is_kept = unchecked(result), unchecked(a), unchecked(mask)
    found = 0
    for i in 1:length(a)
        # Storing every element saves a branch that is hard to predict.
        target[found+1] = source[i]
        found += Int(is_kept[i])
    end
    set_length!(result, found)
    return result
end

@inline function setindex!(a::AbstractArray, x, given...)
    is_canonical(a, given) && throw(CanonicalIndexError("setindex!", typeof(a)))
    indices = to_indices(a, fixed_indices(a, given))
    indices isa Tuple{Vararg{Int}} || return scatter!(a, x, indices)
    return setindex!(a, a isa Array ? convert(eltype(a), x) : x, canonical_indices(a, indices)...)
end
@inline setindex!(a::BufferArray, x, i::CartesianIndex) = setindex!(a, x, i.I...)

"The size of what the indices select."
selected_size(::Tuple{}) = ()
function selected_size(indices::Tuple)
    later = selected_size(tail(indices))
    return indices[1] isa Int ? later : (size(indices[1])..., later...)
end

"The same, but with a 1 for each scalar, which an assignment does not pass over."
size_with_scalars(indices::Tuple) = selected_size(map(i -> i isa Int ? OneTo(1) : i, indices))

"Whether the indices go to `a` as they are. Linear ones would cost divisions, and it may accept more than its size."
takes_subscripts(a, indices) = !is_linear(a) && !(a isa SubArray) && length(indices) == ndims(a)

"The indices in a form that cannot change between their check and their use, even if they are part of `target`."
function settled(indices::Tuple, target)
    return map(indices) do i
        i isa AbstractArray || return i
        is_fixed = i isa BufferArray ? storage(i) !== storage(target) : i isa Union{UnitRange,OneTo,StepRange,Slice}
        is_fixed ? i : Array(i)
    end
end

function gathered(a, given)
    indices = settled(given, nothing)
    checkbounds(a, indices...)
    result = blank_like(a, eltype(a), selected_size(indices))
    takes_subscripts(a, indices) && return copyto!(result, view_of(a, indices))
    target = unchecked(result)
    source = unchecked(a)
    fold_selected(0, size(a), indices) do count, position
        target[count+1] = source[position]
        count + 1
    end
    return result
end

function scatter!(a, values, given)
    indices = settled(given, a)
    is_span = a isa Array && indices isa Tuple{UnitRange{Int}} && values isa AbstractArray
    is_span && check(length(values) == length(indices[1]), throw_wrong_assignment, size(values), indices)
    checkbounds(a, indices...)
    values isa AbstractArray || throw_argument_error(
        "indexed assignment with a single value to possibly many locations is not supported; " *
        "perhaps use broadcasting `.=` instead?",
    )
    a isa BitArray && isempty(values) && element_count(selected_size(indices)) == 0 && return a
    fits = size(values) == selected_size(indices) || can_assign(size(values), size_with_scalars(indices))
    check(fits, throw_wrong_assignment, size(values), indices)
    safe_values = storage(a) === storage(values) ? copy(values) : values
    takes_subscripts(a, indices) && return (place!(view_of(a, indices), 0, safe_values); a)
    target = unchecked(a)
    source = unchecked(safe_values)
    fold_selected(0, size(a), indices) do count, position
        target[position] = source[count+1]
        count + 1
    end
    return a
end

function can_assign(from::Tuple, to::Tuple)
    element_count(from) == element_count(to) || return false
    (length(from) == 1 || length(to) == 1 || from == to) && return true
    length(from) == length(to) == 2 && return from[1] == to[1] || from[1] == 1 || to[1] == 1
    return sizes_pair_off(collect(Int, from), collect(Int, to))
end

"Whether the sizes agree but for ones. The last of either stands for all that are left of the other."
function sizes_pair_off(from::Vector{Int}, to::Vector{Int})
    while length(from) > 1 && length(to) > 1
        given, wanted = from[1], to[1]
        given == wanted || given == 1 || wanted == 1 || return false
        (given == wanted || given == 1) && popfirst!(from)
        (given == wanted || wanted == 1) && popfirst!(to)
    end
    return prod(from) == prod(to)
end

@noinline function throw_wrong_assignment(from, indices)
    to = map(int_length, indices)
    count = element_count(from)
    length(to) == 1 && throw_dimension_mismatch("tried to assign $count elements to $(to[1]) destinations")
    source = length(from) == 1 ? string(from[1], "-element") : crossed_text(from)
    throw_dimension_mismatch("tried to assign $source array to $(crossed_text(to)) destination")
end

"Folds over the linear positions that the checked `indices` select in an array of size `dims`."
@inline fold_selected(step, total, dims, indices) = fold_selected(step, total, dims, indices, 0)
@inline function fold_selected(step, total, dims, indices::Tuple{Any}, before::Int)
    for i in indices[1]
        total = step(total, before + to_index(i))
    end
    return total
end
@inline function fold_selected(step, total, dims, indices::Tuple, before::Int)
    inner = front(indices)
    stride = element_count(padded_like(dims, inner))
    for i in indices[end]
        total = fold_selected(step, total, dims, inner, before + stride * (to_index(i) - 1))
    end
    return total
end
