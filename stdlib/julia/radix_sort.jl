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
    word = isempty(s) ? UInt64(0) : word_at(s, 0)
    return bswap(ncodeunits(s) < 8 ? low_bytes(word, ncodeunits(s)) : word)
end
radix_key(::ForwardOrdering, x::Signed) = xor(cast_int(UInt64, Int(x)), 0x8000000000000000)
radix_key(::ForwardOrdering, x::Union{Unsigned,Bool,Char}) = cast_int(UInt64, x)
function radix_key(::ForwardOrdering, x::IEEEFloat)
    bits = bitcast(Int64, Float64(x))
    key = xor(bits, (bits >> 63) | typemin(Int64))
    return cast_int(UInt64, ifelse(isnan(x), -1, key))
end

"Whether the key is a few instructions on the element itself, so that it is not worth storing."
is_own_key(::Type{T}, order) where {T} = T <: ExactlyKeyed && order isa Union{ForwardOrdering,ReverseOrdering{ForwardOrdering}}

blank_elements(::Type{T}, n::Int) where {T} = unchecked(blank_array(T, (n,)))

function radix_sort!(elements::Unchecked{T}, n::Int, order) where {T}
    is_own_key(T, order) && return sort_by_key!(x -> radix_key(order, x), elements, n)
    # Beside each key goes its element's place, so that a large element need move only once.
    keyed = blank_elements(Tuple{UInt64,type_is_primitive(T) ? T : Int}, n)
    for i in 1:n
        keyed[i] = (radix_key(order, elements[i]), type_is_primitive(T) ? elements[i] : i)
    end
    sort_by_key!(first, keyed, n)
    original = type_is_primitive(T) ? elements : copy_of_elements(elements, n)
    for i in 1:n
        elements[i] = type_is_primitive(T) ? keyed[i][2] : original[keyed[i][2]]
    end
    finer = tie_order(T, order)
    finer === nothing && return nothing
    each_run(i -> keyed[i][1], n, 2) do before, count
        sort_elements!(shifted(elements, before), count, finer)
    end
    return nothing
end

function copy_of_elements(elements::Unchecked{T}, n::Int) where {T}
    copied = blank_elements(T, n)
    copy_elements!(copied, 0, elements, 0, n)
    return copied
end

"Calls `f(before, count)` for each run of at least `least` places with one `label`. The labels are in order."
@inline function each_run(f, label, n::Int, least::Int)
    start = 1
    while start + least - 1 <= n
        stop = start + least - 1
        if label(start) == label(stop)
            while stop < n && label(stop + 1) == label(start)
                stop += 1
            end
            f(start - 1, stop - start + 1)
            start = stop
        end
        start += 1
    end
    return nothing
end

function sort_by_key!(key, items::Unchecked{T}, n::Int) where {T}
    any(i -> key(items[i]) < key(items[i-1]), 2:n) || return nothing
    all(i -> key(items[i]) < key(items[i-1]), 2:n) && return reverse_stretch!(items, 1, n)
    least, greatest = key_range(key, items, n)
    if T <: WordInteger && greatest - least < n >> 2
        return count_and_refill!(key, items, n, least, Int(greatest - least))
    end
    return distribute!(key, items, blank_elements(T, n), n, least, greatest)
end

"The most bits that one round deals by. With more, the places being written would not stay in the cache."
const WIDEST_DIGIT = 11

"""
Sorts by just enough of the leading bits of the keys' range to tell most keys apart, a digit at a time from the lowest.
That leaves little for insertion to do, once each crowd of like keys has been sorted in the same way.
"""
function distribute!(key, items, spare, n::Int, least::UInt64, greatest::UInt64)
    least == greatest && return nothing
    varying = top_set_bit(greatest - least)
    # Keys with a wide range are mostly floats or text, whose leading bits say little.
    wanted = top_set_bit(n) + (n < 200 ? 0 : varying > 40 ? 8 : 2)
    widest = min(top_set_bit(n) + (n < 200), WIDEST_DIGIT)
    rounds = cld(min(varying, wanted), widest)
    # One more round is quicker than insertion, if it makes that needless.
    n >= 200 && cld(varying, widest) == rounds + 1 && (rounds += 1)
    width = min(cld(varying, rounds), widest)
    ignored = max(varying - rounds * width, 0)
    source, target = items, spare
    for round in 0:rounds-1
        deal!(key, target, source, n, least, ignored + round * width, width)
        source, target = target, source
    end
    isodd(rounds) && copy_elements!(items, 0, spare, 0, n)
    ignored == 0 && return nothing
    each_run(i -> shr_int(key(items[i]) - least, ignored), n, 32) do before, count
        crowd = shifted(items, before)
        distribute!(key, crowd, spare, count, key_range(key, crowd, count)...)
    end
    return insertion_sort!(items, 1, n, By(key))
end

function key_range(key, items, n::Int)
    least = typemax(UInt64)
    greatest = typemin(UInt64)
    for i in 1:n
        least = min(least, key(items[i]))
        greatest = max(greatest, key(items[i]))
    end
    return (least, greatest)
end

"Copies the items in the order of one digit of their keys, and otherwise in the order that they had."
@noinline function deal!(key, target, source, n::Int, least::UInt64, shift::Int, width::Int)
    buckets = shl_int(1, width)
    bucket(item) = cast_int(Int, shr_int(key(item) - least, shift)) & (buckets - 1) + 1
    places = bucket_sizes(bucket, source, n, buckets)
    next = 1
    for i in 1:buckets
        places[i], next = next, next + places[i]
    end
    for i in 1:n
        item = source[i]
        place = places[bucket(item)]
        places[bucket(item)] = place + 1
        target[place] = item
    end
    return nothing
end

@inline function bucket_sizes(bucket, items, n::Int, buckets::Int)
    sizes = unchecked(new_vector(Int, buckets))
    for i in 1:n
        sizes[bucket(items[i])] += 1
    end
    return sizes
end

"Integers with few values need only be counted. Their keys are `least` and the `spread` after it."
function count_and_refill!(key, items::Unchecked{T}, n::Int, least::UInt64, spread::Int) where {T}
    sizes = bucket_sizes(item -> cast_int(Int, key(item) - least) + 1, items, n, spread + 1)
    direction = key(one(T)) > key(zero(T)) ? 1 : -1
    done = 0
    for offset in 0:spread
        value = (direction * (least + offset - key(zero(T)))) % T
        for i in done+1:done+sizes[offset+1]
            items[i] = value
        end
        done += sizes[offset+1]
    end
    return nothing
end

"Stores the numbers up to `n` in the order of their keys, if those have few values. Tells whether it did."
function order_by_counting!(key, indices, n::Int)
    least, greatest = key_range(key, OneTo(n), n)
    greatest - least < n >> 2 || return false
    deal!(key, indices, OneTo(n), n, least, 0, top_set_bit(greatest - least))
    return true
end
