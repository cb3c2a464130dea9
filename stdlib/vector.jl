# A growable array.

"""A growable array, made by `empty`, `empty_like` or `from_array`. Its fields are the package's own."""
mutable struct Vector
    _items::Array
    _count::Int64
end

"""A new empty vector that takes values of any type."""
function empty()::Vector
    return empty_like(nothing)
end

"""A new empty vector that takes only values of the type of `example`. It is faster than one from `empty`."""
function empty_like(example)::Vector
    return Vector(newarray(4, example), 0)
end

"""A new vector with the elements, and the element type, of the array `a`."""
function from_array(a::Array)::Vector
    return if array_length(a) == 0 empty() else Vector(a @ [], array_length(a)) end
end

"""A new array of the elements of `v`, with its element type."""
function to_array(v::Vector)::Array
    first = v._items[0]
    is_typed = typeof(newarray(1, first)) == typeof(v._items)
    a = newarray(v._count, if is_typed first else nothing end)
    for i = 0:(v._count - 1)
        a[i] = v._items[i]
    end
    return a
end

"""The number of elements of `v`."""
function len(v::Vector)::Int64
    return v._count
end

"""Whether `v` has no element."""
function is_empty(v::Vector)::Bool
    return v._count == 0
end

"""The element of `v` at `index`, counted from 0, or from the end if negative."""
function get(v::Vector, index::Int64)
    return v._items[_position(v, index)]
end

"""Replaces the element of `v` at `index` by `value`."""
function set(v::Vector, index::Int64, value)
    v._items[_position(v, index)] = value
    return nothing
end

"""Adds `value` at the end of `v`."""
function push(v::Vector, value)
    if v._count == array_length(v._items)
        v._items = v._items @ v._items
    end
    v._items[v._count] = value
    v._count += 1
    return nothing
end

"""Removes the last element of `v`, and returns it."""
function pop(v::Vector)
    v._count > 0 || error("vector::pop: the vector is empty")
    v._count -= 1
    return v._items[v._count]
end

"""Adds `value` to `v` so that it is at `index`, which is from 0 to `len(v)`."""
function insert(v::Vector, index::Int64, value)
    0 <= index <= v._count || error("vector::insert: there is no place ", index, " in a vector of length ", v._count)
    push(v, value)
    for i = 1:(v._count - 1 - index)
        v._items[v._count - i] = v._items[v._count - i - 1]
    end
    set(v, index, value)
end

"""Removes the element of `v` at `index`, and returns it."""
function remove(v::Vector, index::Int64)
    removed = get(v, index)
    for i = _position(v, index):(v._count - 2)
        v._items[i] = v._items[i + 1]
    end
    v._count -= 1
    return removed
end

"""Removes every element of `v`."""
function clear(v::Vector)
    v._count = 0
    return nothing
end

function _position(v::Vector, index::Int64)::Int64
    0 <= index < v._count && return index
    -v._count <= index < 0 || error("vector: there is no index ", index, " in a vector of length ", v._count)
    return index + v._count
end
