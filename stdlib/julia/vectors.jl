# Growing and shrinking vectors. Only the functions that work at the front make an offset other than 0.

@inline set_length!(a, n::Int) = setfield!(a, :size, (n,))

# The call sees only the buffer, so that the passes can keep the vector's fields in registers.
@inline function reserve_at_end!(a, extra::Int)
    if a.offset + length(a) + extra > buffer_length(a.buffer)
        rarely()
        a.buffer = with_end_room(a.buffer, a.offset, length(a), extra)
        a.offset = 0
    end
    return nothing
end

"A buffer that starts with the `n` elements from `offset`, and has room for `extra` more."
@noinline function with_end_room(buffer::Buffer, offset::Int, n::Int, extra::Int)
    needed = checked_count((n + extra,))
    2 * needed > buffer_length(buffer) && return moved_buffer(buffer, offset, n, needed > 2n ? needed + 3 : 2n + 4)
    # A queue has drifted to the end of a buffer that is large enough.
    buffer_copy!(buffer, 0, buffer, offset, n)
    forget!(buffer, offset, n)
    return buffer
end

function moved_buffer(from::Buffer{T}, offset::Int, n::Int, capacity::Int) where {T}
    buffer = buffer_new(T, capacity)
    buffer_copy!(buffer, 0, from, offset, n)
    return buffer
end

function move_to_new_buffer!(a, capacity::Int)
    a.buffer = moved_buffer(a.buffer, a.offset, length(a), capacity)
    a.offset = 0
    return nothing
end

"Lets go of `count` elements from position `start`, so that they can be collected."
function forget!(buffer::Buffer{T}, start::Int, count::Int) where {T}
    type_is_bits(T) && return nothing
    for i in start:start+count-1
        buffer_unset!(buffer, i)
    end
    return nothing
end

@inline function grow_front!(a, extra::Int)
    a.offset < extra && make_front_room!(a, extra)
    a.offset -= extra
    set_length!(a, length(a) + extra)
    return nothing
end

@noinline function make_front_room!(a, extra::Int)
    n = length(a)
    spare = (n >> 1) + 4
    buffer = buffer_new(eltype(a), extra + n + 2 * spare)
    buffer_copy!(buffer, extra + spare, a.buffer, a.offset, n)
    a.buffer = buffer
    a.offset = extra + spare
    return nothing
end

"Replaces `removed` elements from index `i` by `added` places, which the caller then sets."
function replace_span!(a, i::Int, removed::Int, added::Int)
    n = length(a)
    reserve_at_end!(a, added - removed)
    start = a.offset + i - 1
    buffer_copy!(a.buffer, start + added, a.buffer, start + removed, n - (i - 1) - removed)
    forget!(a.buffer, a.offset + n + added - removed, removed - added)
    set_length!(a, n + added - removed)
    return a
end

"Adds the items at the end."
@inline function push!(a::BufferVector, x)
    element = convert(eltype(a), x)
    n = length(a)
    reserve_at_end!(a, 1)
    buffer_set!(a.buffer, a.offset + n, element)
    set_length!(a, n + 1)
    return a
end
function push!(a::AbstractVector, x)
    element = convert(eltype(a), x)
    resize!(a, length(a) + 1)
    a[end] = element
    return a
end
push!(a::AbstractVector) = a
push!(collection, x, y, others...) = fold_tuple(push!, push!(push!(collection, x), y), others)

"Adds the items at the front, in their order."
function pushfirst!(a::BufferVector, x)
    element = convert(eltype(a), x)
    grow_front!(a, 1)
    buffer_set!(a.buffer, a.offset, element)
    return a
end
pushfirst!(a::BufferVector) = a
pushfirst!(collection, x, y, others...) = pushfirst!(fold_tuple(pushfirst!, collection, reverse((y, others...))), x)

@noinline throw_empty_array() = throw_argument_error("array must be non-empty")

"Removes and returns the last element."
@inline function pop!(a::BufferVector)
    n = length(a)
    a isa BitVector && check(n > 0, throw_argument_error, "argument must not be empty")
    check(n > 0, throw_empty_array)
    x = buffer_get(a.buffer, a.offset + n - 1)
    type_is_bits(eltype(a)) || buffer_unset!(a.buffer, a.offset + n - 1)
    set_length!(a, n - 1)
    return x
end

"Removes and returns the first element."
@inline function popfirst!(a::BufferVector)
    n = length(a)
    check(n > 0, throw_empty_array)
    x = buffer_get(a.buffer, a.offset)
    type_is_bits(eltype(a)) || buffer_unset!(a.buffer, a.offset)
    a.offset += 1
    set_length!(a, n - 1)
    return x
end

"Removes and returns the element at `i`, or returns `default` if there is none."
function popat!(a::BufferVector, i::Integer)
    x = a[i]
    replace_span!(a, Int(i), 1, 0)
    return x
end
popat!(a::BufferVector, i::Integer, default) = 1 <= i <= length(a) ? popat!(a, i) : default

"Adds the elements of each collection at the end."
function append!(a::BufferVector, items::AbstractArray)
    n = length(a)
    count = Int(length(items))
    reserve_at_end!(a, count)
    # What comes before an element that fails to convert stays.
    eltype(items) <: eltype(a) || eltype(items) <: MachineNumber && eltype(a) <: IEEEFloat || return fold(push!, a, items)
    place!(a, n, items)
    set_length!(a, n + count)
    return a
end
append!(a::AbstractVector, items) = fold(push!, a, items)
append!(a::AbstractVector, lists...) = fold_tuple(append!, a, lists)

"Adds the elements of the collections at the front, in their order."
function prepend!(a::BufferVector, items)
    elements = collect(eltype(a), items)
    grow_front!(a, length(elements))
    place!(a, 0, elements)
    return a
end
prepend!(a::BufferVector, lists...) = fold_tuple(prepend!, a, reverse(lists))

# Unlike that of indexing, this error holds a bare index.
@noinline throw_bad_place(a, i) = throw(BoundsError(a, i))

"Puts `x` at index `i`, moving later elements up."
function insert!(a::BufferVector, i::Integer, x)
    element = convert(eltype(a), x)
    check(1 <= i <= length(a) + 1, throw_bad_place, a, i)
    if 2 * i > length(a)
        replace_span!(a, Int(i), 0, 1)
    else
        grow_front!(a, 1)
        buffer_copy!(a.buffer, a.offset, a.buffer, a.offset + 1, Int(i) - 1)
    end
    unchecked(a)[Int(i)] = element
    return a
end

"Removes the elements at an index, at ascending indices, or where a mask is true."
function deleteat!(a::BufferVector, i::Integer)
    at = to_index(i)
    check(1 <= at <= length(a), throw_bad_place, a, at)
    2 * at > length(a) && return replace_span!(a, at, 1, 0)
    buffer_copy!(a.buffer, a.offset + 1, a.buffer, a.offset, at - 1)
    forget!(a.buffer, a.offset, 1)
    a.offset += 1
    set_length!(a, length(a) - 1)
    return a
end
deleteat!(a::BufferVector, mask::AbstractUnitRange{Bool}) = deleteat!(a, collect(mask))
function deleteat!(a::BufferVector, span::AbstractUnitRange{<:Integer})
    isempty(span) && return a
    check(first(span) >= 1, throw_bad_place, a, Int(first(span)))
    check(last(span) <= length(a), throw_bad_place, a, Int(last(span)))
    return replace_span!(a, Int(first(span)), Int(length(span)), 0)
end
function deleteat!(a::BufferVector, mask::AbstractVector{Bool})
    check(length(mask) == length(a), throw_wrong_mask, a, mask)
    return deleteat!(a, findall(mask))
end
function deleteat!(a::BufferVector, indices)
    elements = unchecked(a)
    kept = 0
    previous = 0
    for index in indices
        i = to_index(index)
        check(1 <= i <= length(a), throw_bounds_error, a, i)
        check(i > previous, throw_argument_error, "indices must be unique and sorted")
        copy_elements!(elements, kept, elements, previous, i - previous - 1)
        kept += i - previous - 1
        previous = i
    end
    return replace_span!(a, kept + 1, previous - kept, 0)
end

@noinline throw_wrong_mask(a, mask) = throw(BoundsError(a, mask))

"Keeps only the elements at ascending indices, or where a mask is true."
function keepat!(a::AbstractVector, indices)
    listed = Int[]
    for i in indices
        check(isempty(listed) || i > listed[end], throw_argument_error, "indices must be unique and sorted")
        a[i]
        push!(listed, i)
    end
    return copy!(a, a[listed])
end
keepat!(a::AbstractVector, mask::AbstractVector{Bool}) = copy!(a, a[mask])

"Removes and returns the element or the range of elements at `at`, and puts the `items` in their place."
function splice!(a::BufferVector, at::Union{Integer,AbstractUnitRange{<:Integer}}, items = ())
    removed = a[at]
    elements = collect(eltype(a), items)
    start = Int(first(at))
    check(isempty(elements) || 1 <= start <= length(a) + 1, throw_bounds_error, a, start)
    isempty(at) && isempty(elements) && return removed
    replace_span!(a, start, Int(length(at)), length(elements))
    place!(a, start - 1, elements)
    return removed
end
function splice!(a::BufferVector, indices::AbstractVector)
    removed = a[indices]
    deleteat!(a, indices)
    return removed
end

"Makes the length `n`. New elements are not set."
function resize!(a::BufferVector, n::Integer)
    a isa BitVector && check(n >= 0, throw_bad_place, a, n)
    check(n >= 0, throw_argument_error, "new length must be ≥ 0")
    wanted = Int(n)
    before = length(a)
    reserve_at_end!(a, wanted - before)
    end_at!(a, wanted)
    eltype(a) isa Union && start_elements!(a, before + 1)
    return a
end

"Sets a length that the buffer has room for, and lets go of any elements past it."
function end_at!(a, n::Int)
    forget!(a.buffer, a.offset + n, length(a) - n)
    set_length!(a, n)
    return a
end

"Removes every element."
function empty!(a::BufferVector)
    forget!(a.buffer, a.offset, length(a))
    a.offset = 0
    set_length!(a, 0)
    return a
end

"Reserves room for `n` elements."
function sizehint!(a::BufferVector, n::Integer; first = false, shrink = true)
    n > buffer_length(a.buffer) && move_to_new_buffer!(a, checked_count((Int(n),)))
    return a
end
sizehint!(a::AbstractVector, n::Integer) = a
