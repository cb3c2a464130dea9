# The same elements in another order.

"A copy in the opposite order: of all elements, of those from `from` to `to`, or along the dimensions `dims`."
function reverse(a::AbstractArray; dims = :)
    a isa AbstractRange && dims == 1 && return reverse(a)
    a isa Array && type_is_bits(eltype(a)) && dims isa Colon || return reverse!(copymutable(a); dims)
    result = blank_similar(a, eltype(a))
    target = unchecked(result)
    source = unchecked(a)
    for i in 1:length(a)
        target[i] = source[length(a)+1-i]
    end
    return result
end
function reverse(a::AbstractVector, from::Integer, to::Integer = length(a))
    # Julia reads the elements before the span, and those after it, even if it is empty.
    from > length(a) + 1 && throw_bounds_error(a, length(a) + 1)
    from == to && checkbounds(a, from)
    to < 0 && throw_bounds_error(a, to + 1)
    return reverse!(copymutable(a), from, to)
end

"`reverse` in place."
function reverse!(a::AbstractArray; dims = :)
    dims isa Colon && return reverse_span!(a, 1, length(a), 1)
    for d in dims
        check(1 <= d <= ndims(a) && count(==(d), dims) == 1, throw_argument_error, roughly("invalid dimension in reverse!"))
        foreach(line -> reverse_span!(a, first(line), last(line), step(line)), lines_along(a, d))
    end
    return a
end
function reverse!(a::AbstractVector, from::Integer, to::Integer = length(a))
    from < to || return a
    checkbounds(a, from)
    checkbounds(a, to)
    return reverse_span!(a, Int(from), Int(to), 1)
end

@inline function reverse_span!(a, from::Int, to::Int, stride::Int)
    elements = unchecked(a)
    while from < to
        elements[from], elements[to] = elements[to], elements[from]
        from += stride
        to -= stride
    end
    return a
end

"A copy whose elements have moved forward along each dimension, wrapping around."
circshift(a::AbstractArray, shifts) = circshift!(blank_similar(a, eltype(a)), a, shifts)
function circshift!(a::AbstractVector, shift::Integer)
    return isempty(a) || iszero(mod(shift, length(a))) ? a : circshift!(a, copymutable(a), shift)
end
function circshift!(result::AbstractArray, a::AbstractArray, shifts)
    check(result !== a, throw_argument_error, "dest and src must be separate arrays")
    check(size(result) == size(a), throw_argument_error, roughly("indices of src and dest must match"))
    amounts = shifts isa AbstractVector{<:Integer} ? shifts : map(Integer, (shifts...,))
    isempty(a) && return result
    check(length(amounts) <= max(ndims(a), 1), throw_argument_error, roughly("more shifts than dimensions"))
    moves = ntuple(d -> d <= length(amounts) ? Int(mod(amounts[d], size(a, d))) : 0, Val(ndims(a)))
    rows = size(a, 1)
    moved = leading(moves)
    target = unchecked(result)
    source = unchecked(a)
    # Each column moves as two stretches.
    for (column, at) in enumerate(CartesianIndices(trailing(size(a))))
        place = map((i, move, n) -> i + move > n ? i + move - n : i + move, at.I, trailing(moves), trailing(size(a)))
        to = linear_index(size(a), (1, place...)) - 1
        from = (column - 1) * rows
        copy_elements!(target, to + moved, source, from, rows - moved)
        copy_elements!(target, to, source, from + rows - moved, moved)
    end
    return result
end

"The bits moved towards the front, or the end, with false coming in."
<<(bits::BitVector, n::Int) = BitVector(get(bits, i + n, false) for i in 1:length(bits))
>>(bits::BitVector, n::Int) = bits << -n
>>>(bits::BitVector, n::Int) = bits << -n

"A copy whose dimension `k` is dimension `order[k]` of `a`. A vector becomes a row."
permutedims(a::AbstractVector) = reshape(a, (1, int_length(a)))
permutedims(a::AbstractMatrix) = tabulated((i, j) -> a[j, i], a, size(a, 2), size(a, 1))
function permutedims(a::AbstractArray, order)
    check(length(order) == ndims(a) && isperm(order), throw_argument_error, roughly("no valid permutation of dimensions"))
    from = ntuple(k -> Int(order[k]), Val(ndims(a)))
    result = similar(a, map(d -> size(a, d), from))
    for at in CartesianIndices(a)
        result[map(d -> at[d], from)...] = a[at]
    end
    return result
end

permutedims!(result::AbstractArray, a::AbstractArray, order) = copy!(result, permutedims(a, order))

"`permutedims(parent, order)`, but sharing the elements."
struct PermutedDimsArray{T,N,order,inverse,P<:AbstractArray} <: AbstractArray{T,N}
    parent::P
end

@constprop function PermutedDimsArray(a::AbstractArray{T,N}, order::NTuple{N,Int}) where {T,N}
    check(isperm(order), throw_argument_error, "no valid permutation of dimensions")
    return new(PermutedDimsArray{T,N,order,inverse_order(Val(order), Val(N)),typeof(a)}, a)
end

# These recurse on types, so that the inverse is a constant.
inverse_order(order::Val, ::Val{n}) where {n} =
    n == 0 ? () : (inverse_order(order, Val(n - 1))..., place_of(Val(n), order))
place_of(x::Val{n}, ::Val{order}) where {n,order} = order[1] == n ? 1 : 1 + place_of(x, Val(tail(order)))

parent(a::PermutedDimsArray) = a.parent
size(a::PermutedDimsArray{T,N,order}) where {T,N,order} = map(d -> size(a.parent, d), order)
similar(a::PermutedDimsArray, ::Type{T}, dims::NTuple{N,Int}) where {T,N} = similar(a.parent, T, dims)
function unpermuted(a::PermutedDimsArray{T,N,order,inverse}, at) where {T,N,order,inverse}
    checkbounds(a, at...)
    return CartesianIndex(map(d -> at[d], inverse))
end
getindex(a::PermutedDimsArray{T,N}, at::Vararg{Int,N}) where {T,N} = a.parent[unpermuted(a, at)]
setindex!(a::PermutedDimsArray{T,N}, x, at::Vararg{Int,N}) where {T,N} = (a.parent[unpermuted(a, at)] = x; a)

"The matrix like `a` whose elements are `f(i, j)`."
function tabulated(f, a, rows::Int, columns::Int)
    result = blank_like(a, eltype(a), (rows, columns))
    for j in 1:columns, i in 1:rows
        result[i, j] = f(i, j)
    end
    return result
end

"The matrix turned left by a right angle, `turns` times."
rotl90(a::AbstractMatrix) = tabulated((i, j) -> a[j, end+1-i], a, size(a, 2), size(a, 1))
function rotl90(a::AbstractMatrix, turns::Integer)
    k = mod(turns, 4)
    return k == 1 ? rotl90(a) : k == 2 ? rot180(a) : k == 3 ? rotr90(a) : copy(a)
end

"The matrix turned right by a right angle, `turns` times."
rotr90(a::AbstractMatrix) = tabulated((i, j) -> a[end+1-j, i], a, size(a, 2), size(a, 1))
rotr90(a::AbstractMatrix, turns::Integer) = rotl90(a, -turns)

"The matrix turned half way round, `turns` times."
rot180(a::AbstractMatrix) = reverse!(copymutable(a))
rot180(a::AbstractMatrix, turns::Integer) = isodd(turns) ? rot180(a) : copy(a)

"Whether the elements are the numbers from 1 to their count, in some order."
function isperm(order)
    seen = falses(length(order))
    for i in order
        order isa Tuple && !(i isa Integer) && return all(in(order), 1:length(order))
        0 < i <= length(seen) && !seen[i] || return false
        seen[i] = true
    end
    return true
end

"The permutation that undoes `order`."
function invperm(order::AbstractVector)
    inverse = fill!(similar(order), 0)
    for (place, i) in enumerate(order)
        check(1 <= i <= length(order) && inverse[i] == 0, throw_argument_error, "argument is not a permutation")
        inverse[i] = place
    end
    return inverse
end
function invperm(order::Tuple)
    check(isperm(order), throw_argument_error, "argument is not a permutation")
    inverse = invperm(collect(Int, order))
    return ntuple(i -> inverse[i], length(order))
end

"Makes `a` what `a[order]` was."
permute!(a::AbstractArray, order::AbstractVector) = a .= a[order]

"Undoes `permute!`."
invpermute!(a::AbstractArray, order::AbstractVector) = setindex!(a, a, order)

"The bits as digits, in groups of eight."
bitstring(bits::BitVector) = join((join(Int.(group)) for group in Iterators.partition(bits, 8)), ' ')
