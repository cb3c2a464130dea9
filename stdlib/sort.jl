# Stable sorting and binary search.
#
# Numbers are ordered by value with NaN last, characters by their number, and strings and other arrays as
# in a dictionary.

"""A new array of the elements of `a` in ascending order. Equal elements keep their order."""
function sort(a::Array)
    return sort_in_place(a @ [])
end

"""Sorts `a` itself, as `sort` would, and returns it."""
function sort_in_place(a::Array)
    if array_length(a) >= 256 && typeof(a) == typeof([0])
        _radix_sort(a)
    else
        _merge_sort(nothing, a @ [], a, 0, array_length(a))
    end
    return a
end

"""The indices of `keys` in the order that sorts it: `order([30, 10, 20])` is `[1, 2, 0]`."""
function order(keys::Array)
    indices = newarray(array_length(keys), 0)
    for i = 0:(array_length(keys) - 1)
        indices[i] = i
    end
    _merge_sort(keys, indices @ [], indices, 0, array_length(keys))
    return indices
end

"""A new array of the elements of `values`, ordered by the elements of `keys` at the same places."""
function sort_by(values::Array, keys::Array)
    if array_length(values) != array_length(keys)
        error("sort::sort_by needs one key for each value, but got ", array_length(keys), " for ", array_length(values))
    end
    indices = order(keys)
    sorted = values @ []
    for i = 0:(array_length(sorted) - 1)
        sorted[i] = values[indices[i]]
    end
    return sorted
end

"""Whether `a` is in ascending order."""
function is_sorted(a::Array)::Bool
    for i = 1:(array_length(a) - 1)
        precedes(a[i], a[i - 1]) && return false
    end
    return true
end

"""The number of elements of the sorted array `a` that come before `x`: the first index where `x` could go."""
function lower_bound(a::Array, x)::Int64
    low = 0
    high = array_length(a)
    while low < high
        middle = (low + high) >> 1
        if precedes(a[middle], x)
            low = middle + 1
        else
            high = middle
        end
    end
    return low
end

"""The first index of `x` in the sorted array `a`, or `nothing` if it is not there."""
function binary_search(a::Array, x)
    index = lower_bound(a, x)
    return if index < array_length(a) && !precedes(x, a[index]) index else nothing end
end

"""Whether `a` comes strictly before `b` in this package's order."""
function precedes(a, b)::Bool
    return a < b || (b != b && a == a)
end

"""Compares strings and other arrays element by element, as a dictionary does."""
function precedes(a::Array, b::Array)::Bool
    for i = 0:(min(array_length(a), array_length(b)) - 1)
        precedes(a[i], b[i]) && return true
        precedes(b[i], a[i]) && return false
    end
    return array_length(a) < array_length(b)
end

# With keys, the things being sorted are indices into them.
function _goes_first(keys::Array, a, b)::Bool
    return precedes(keys[a], keys[b])
end

function _goes_first(keys::Nothing, a, b)::Bool
    return precedes(a, b)
end

# Sorts target from low up to high. On entry, spare holds the same elements there.
function _merge_sort(keys, spare::Array, target::Array, low::Int64, high::Int64)
    high - low > 1 || return nothing
    middle = (low + high) >> 1
    _merge_sort(keys, target, spare, low, middle)
    _merge_sort(keys, target, spare, middle, high)
    left = low
    right = middle
    for i = low:(high - 1)
        if left == middle || (right < high && _goes_first(keys, spare[right], spare[left]))
            target[i] = spare[right]
            right += 1
        else
            target[i] = spare[left]
            left += 1
        end
    end
    return nothing
end

# Sorts integers by each 11-bit digit of their distance from the least, lowest digit first. A distance that
# wraps is still in order, read as digits.
function _radix_sort(a::Array)
    least = a[0]
    greatest = a[0]
    for i = 1:(array_length(a) - 1)
        least = min(least, a[i])
        greatest = max(greatest, a[i])
    end
    source = a @ []
    target = a
    shift = 0
    while shift < 64 && (greatest - least) >> shift != 0
        _sort_by_digit(source, target, least, shift)
        emptied = source
        source = target
        target = emptied
        shift += 11
    end
    for i = 0:(array_length(a) - 1)
        a[i] = source[i]
    end
end

function _sort_by_digit(source::Array, target::Array, least::Int64, shift::Int64)
    places = newarray(2049, 0)
    for i = 0:(array_length(source) - 1)
        places[_digit(source[i] - least, shift) + 1] += 1
    end
    for digit = 1:2047
        places[digit] += places[digit - 1]
    end
    for i = 0:(array_length(source) - 1)
        digit = _digit(source[i] - least, shift)
        target[places[digit]] = source[i]
        places[digit] += 1
    end
end

function _digit(n::Int64, shift::Int64)::Int64
    return n >> (shift & 63) & 2047
end
