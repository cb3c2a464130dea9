# Filling and copying arrays.

"Sets every element to `x`."
function fill!(a::AbstractArray, x)
    # Julia does not even convert for an empty stretch of bits.
    a isa SubArray{Bool,1,<:BitArray,<:Tuple{AbstractUnitRange}} && isempty(a) && return a
    element = convert(eltype(a), x)
    elements = unchecked(a)
    for i in eachindex(a)
        elements[i] = element
    end
    return a
end

"An array of the given size in which every element is `x` itself."
fill(x, dims::Union{Integer,OneTo}...) = fill(x, dims)
fill(x, dims::Tuple) = fill!(blank_array(typeof(x), to_dims(dims)), x)

"An array of zeros of type `T`, by default Float64."
zeros(dims::Union{Integer,OneTo}...) = zeros(Float64, dims)
zeros(dims::Tuple) = zeros(Float64, dims)
zeros(::Type{T}, dims::Union{Integer,OneTo}...) where {T} = zeros(T, dims)
function zeros(::Type{T}, dims::Tuple) where {T}
    a = new_array(T, to_dims(dims))
    # A new buffer holds zero bits.
    return type_is_concrete(T) && T <: Union{Bool,BitInteger,IEEEFloat} ? a : fill!(a, zero(T))
end

"An array of ones of type `T`, by default Float64."
ones(dims::Union{Integer,OneTo}...) = ones(Float64, dims)
ones(dims::Tuple) = ones(Float64, dims)
ones(::Type{T}, dims::Union{Integer,OneTo}...) where {T} = ones(T, dims)
ones(::Type{T}, dims::Tuple) where {T} = fill!(blank_array(T, to_dims(dims)), one(T))

"A `BitArray` that is all false."
falses(dims::Union{Integer,OneTo}...) = falses(dims)
falses(dims::Tuple) = new_bits(to_dims(dims))

"A `BitArray` that is all true."
trues(dims::Union{Integer,OneTo}...) = trues(dims)
trues(dims::Tuple) = fill!(new_bits(to_dims(dims)), true)

zero(a::AbstractArray{<:Union{Missing,Number}}) = fill!(similar(a, typeof(zero(eltype(a)))), zero(eltype(a)))
zero(a::AbstractArray) = map(zero, a)

"A new array with the same elements."
copy(a::AbstractArray) = copymutable(a)
function copy(a::BufferArray)
    buffer = buffer_blank(eltype(a), length(a))
    buffer_copy!(buffer, 0, a.buffer, a.offset, length(a))
    return new(typeof(a), buffer, 0, a.size)
end

function copymutable(a::AbstractArray)
    result = similar(a)
    place!(result, 0, a)
    return result
end
copymutable(a::BufferArray) = copy(a)
copymutable(itr) = collect(itr)

"Makes `to` equal to `from`, resizing a vector."
function copy!(to::AbstractVector, from::AbstractVector)
    length(to) == length(from) || resize!(to, length(from))
    return copyto!(to, from)
end
function copy!(to::AbstractArray, from::AbstractArray)
    check(size(to) == size(from), throw_argument_error, "arrays must have the same axes for copy! (consider using `copyto!`)")
    return copyto!(to, from)
end

"Copies the elements of `from`, or `count` of them from `j` on, to the start of `to` or to its index `i`."
function copyto!(to::AbstractArray, from::AbstractArray)
    check(int_length(from) <= int_length(to), throw_outside_span, to, 1, int_length(from))
    place!(to, 0, unaliased(to, from))
    return to
end
function copyto!(to::AbstractArray, from)
    i = 0
    for x in from
        check(i < length(to), throw_argument_error, "destination has fewer elements than required")
        to[i+=1] = x
    end
    return to
end
function copyto!(to::AbstractArray, start::Integer, from)
    i = Int(start)
    for x in from
        to[i] = x
        i += 1
    end
    return to
end
copyto!(to::AbstractArray, i::Integer, from::AbstractArray) = copyto!(to, i, from, 1, int_length(from))
function copyto!(to::AbstractArray, i::Integer, from, j::Integer)
    from isa AbstractArray && checkbounds(from, j)
    return copyto!(to, i, from, j, length(from) - j + 1)
end
copyto!(to::AbstractArray, i::Integer, from, j::Integer, count::Integer) = copyto!(to, i, collect(from), j, count)
function copyto!(to::AbstractArray, i::Integer, from::AbstractArray, j::Integer, count::Integer)
    count == 0 && return to
    check(count > 0, throw_argument_error, "Number of elements to copy must be non-negative.")
    check(i >= 1 && count <= length(to) - Int(i) + 1, throw_outside_span, to, Int(i), Int(count))
    check(j >= 1 && count <= length(from) - Int(j) + 1, throw_outside_span, from, Int(j), Int(count))
    copy_elements!(unchecked(to), Int(i) - 1, unchecked(unaliased(to, from)), Int(j) - 1, Int(count))
    return to
end
function copyto!(to::AbstractArray, places::CartesianIndices, from::AbstractArray, sources::CartesianIndices)
    check(size(places) == size(sources), throw_argument_error, roughly("source and destination must have same size"))
    return setindex!(to, from[sources], places)
end

@noinline throw_outside_span(a, start, count) = throw_bounds_error(a, (start:start+count-1,))

"Copies `count` elements between unchecked arrays, skipping the first `i` of `to` and `j` of `from`."
function copy_elements!(to, i::Int, from, j::Int, count::Int)
    for k in 1:count
        to[i+k] = from[j+k]
    end
    return nothing
end
function copy_elements!(to::Unchecked{T}, i::Int, from::Unchecked{T}, j::Int, count::Int) where {T}
    buffer_copy!(to.buffer, to.before + i, from.buffer, from.before + j, count)
    return nothing
end

"Copies all of `from` to `to`, which has room for it after its first `before` elements."
function place!(to, before::Int, from::AbstractArray)
    elements = unchecked(to)
    if unchecked(from) isa Unchecked
        copy_elements!(elements, before, unchecked(from), 0, length(from))
    else
        fold(before, from) do count, x
            elements[is_linear(to) ? count + 1 : key_at(to, count + 1)] = x
            count + 1
        end
    end
    return nothing
end

"`from`, or a copy if writing to `to` could change it before it is read."
unaliased(to, from) = might_clobber(to, from) ? copy(from) : from

"Whether setting an element of `to` could change an element of `from` at another position."
might_clobber(to, from) = false
might_clobber(::BufferArray, ::BufferArray) = false
function might_clobber(to::AbstractArray, from::AbstractArray)
    eltype(to) === eltype(from) && storage(to) === storage(from) || return false
    return to !== from && !are_disjoint_views(to, from)
end

"The object that holds the elements of `a`."
storage(a) = a
storage(a::BufferArray) = a.buffer
storage(a::Union{SubArray,ReshapedArray,ReinterpretArray,PermutedDimsArray,Flipped}) = storage(a.parent)
