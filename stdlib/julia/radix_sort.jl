# Sorting by the bits of a key: for numbers, characters, strings and tuples of them, in their usual order or reversed.

const ExactlyKeyed = Union{WordInteger,IEEEFloat,Char,Bool}

"Whether `radix_key` is defined for values of type `T` under `order`."
has_radix_key(::Type, ::Ordering) = false
has_radix_key(::Type{T}, order::ReverseOrdering) where {T} = has_radix_key(T, order.fwd)
has_radix_key(::Type{T}, order::By) where {T} = has_radix_key(return_type(order.by, T), order.order)
function has_radix_key(::Type{T}, ::ForwardOrdering) where {T}
    type_is_concrete(T) && !(T <: VarTuple) || return false
    return T <: Tuple{Any,Vararg{Any}} ? is_keyed_scalar(fieldtype(T, 1)) : is_keyed_scalar(T)
end
is_keyed_scalar(::Type{T}) where {T} = T <: Union{ExactlyKeyed,DenseString}

"The ordering that settles values whose keys are equal, or `nothing` if they tie."
function tie_order(::Type{T}, order::ReverseOrdering) where {T}
    inner = tie_order(T, order.fwd)
    return inner === nothing ? nothing : ReverseOrdering(inner)
end
function tie_order(::Type{T}, order::By) where {T}
    inner = tie_order(return_type(order.by, T), order.order)
    return inner === nothing ? nothing : By(order.by, inner)
end
function tie_order(::Type{T}, order::ForwardOrdering) where {T}
    T <: Union{ExactlyKeyed,Tuple{ExactlyKeyed}} && return nothing
    return T <: Tuple{ExactlyKeyed,Vararg{Any}} ? By(tail, order) : Lt(isless)
end

"A UInt64 that is smaller only if `x` comes earlier."
radix_key(order::ReverseOrdering, x) = ~radix_key(order.fwd, x)
radix_key(order::By, x) = radix_key(order.order, order.by(x))
radix_key(order::ForwardOrdering, x::Tuple) = radix_key(order, x[1])
function radix_key(::ForwardOrdering, s::DenseString)
    key = UInt64(0)
    for i in 1:8
        key = key << 8 | (i <= ncodeunits(s) ? codeunit(s, i) : 0x00)
    end
    return key
end
radix_key(::ForwardOrdering, x::Signed) = xor(cast_int(UInt64, Int(x)), 0x8000000000000000)
radix_key(::ForwardOrdering, x::Union{Unsigned,Bool,Char}) = cast_int(UInt64, x)
function radix_key(::ForwardOrdering, x::IEEEFloat)
    bits = bitcast(Int64, Float64(x))
    key = xor(bits, (bits >> 63) | typemin(Int64))
    return cast_int(UInt64, ifelse(isnan(x), -1, key))
end

function radix_sort!(elements::Unchecked{T}, n::Int, order) where {T}
    keys = unchecked(new_vector(UInt64, n))
    for i in 1:n
        keys[i] = radix_key(order, elements[i])
    end
    if any(i -> keys[i] < keys[i-1], 2:n)
        type_is_primitive(T) ? sort_by_keys!(keys, elements, n) : rearrange!(elements, sorted_places(keys, n), n)
    end
    finer = tie_order(T, order)
    finer === nothing || sort_ties!(keys, elements, n, finer)
    return nothing
end

function sort_by_keys!(keys, elements::Unchecked{T}, n::Int) where {T}
    return distribute!(keys, elements, unchecked(new_vector(UInt64, n)), unchecked(new_vector(T, n)), n)
end

"Sorts the keys and gives the place that each came from, so that a large element need move only once."
function sorted_places(keys, n::Int)
    places = unchecked(collect(1:n))
    sort_by_keys!(keys, places, n)
    return places
end

function rearrange!(elements::Unchecked{T}, places, n::Int) where {T}
    original = unchecked(new_vector(T, n))
    copy_elements!(original, 0, elements, 0, n)
    for i in 1:n
        elements[i] = original[places[i]]
    end
    return nothing
end

function sort_ties!(keys, elements, n::Int, order)
    before = 0
    for i in 1:n
        i < n && keys[i+1] == keys[i] && continue
        i - before > 1 && sort_elements!(shifted(elements, before), i - before, order)
        before = i
    end
    return nothing
end

"""
Deals the elements into buckets by the leading bits of their keys' range, and then sorts each bucket.
There are about as many buckets as elements, so one or two rounds leave little for insertion to do.
"""
function distribute!(keys, elements, spare_keys, spare, n::Int)
    least = keys[1]
    greatest = least
    for i in 2:n
        least = min(least, keys[i])
        greatest = max(greatest, keys[i])
    end
    least == greatest && return nothing
    # Past the second-level cache, dealing to fewer places is quicker.
    bits = n < 1 << 16 ? min(top_set_bit(n), 14) : 11
    shift = max(64 - leading_zeros(greatest - least) - bits, 0)
    buckets = bucket_of(greatest, least, shift)
    ends = bucket_starts(keys, n, least, shift, buckets)
    for i in 1:n
        bucket = bucket_of(keys[i], least, shift)
        place = ends[bucket] + 1
        ends[bucket] = place
        spare_keys[place] = keys[i]
        spare[place] = elements[i]
    end
    copy_elements!(elements, 0, spare, 0, n)
    copy_elements!(keys, 0, spare_keys, 0, n)
    shift == 0 && return nothing
    before = 0
    for bucket in 1:buckets
        count = ends[bucket] - before
        count > 24 && distribute!(shifted(keys, before), shifted(elements, before), spare_keys, spare, count)
        before += count
    end
    return insert_by_keys!(keys, elements, n)
end

bucket_of(key::UInt64, least::UInt64, shift::Int) = cast_int(Int, shr_int(key - least, shift)) + 1

"For each bucket, how many keys the earlier buckets hold."
function bucket_starts(keys, n::Int, least::UInt64, shift::Int, buckets::Int)
    starts = unchecked(new_vector(Int, buckets + 1))
    for i in 1:n
        starts[bucket_of(keys[i], least, shift)+1] += 1
    end
    for bucket in 2:buckets
        starts[bucket] += starts[bucket-1]
    end
    return starts
end

@inline function insert_by_keys!(keys, elements, n::Int)
    for i in 2:n
        key = keys[i]
        x = elements[i]
        j = i
        while j > 1 && key < keys[j-1]
            keys[j] = keys[j-1]
            elements[j] = elements[j-1]
            j -= 1
        end
        keys[j] = key
        elements[j] = x
    end
    return nothing
end
