# Putting just some places of a vector in order. The other elements end where Julia leaves them.

"Moves to the places `low` to `high` what would be there once all `n` elements were sorted."
function sort_part!(elements::Unchecked{T}, n::Int, low::Int, high::Int, order) where {T}
    (n <= 12 || T === Bool) && return sort_elements!(elements, n, order)
    if n >= 260
        sampled = round(Int, cbrt(n)^2)
        share = sampled / n
        margin = 0.15 * cbrt(n) * top_set_bit(sampled)
        posts = (floor(Int, (low - 1) * share + 1 - margin), floor(Int, (high - 1) * share + 1 + margin))
        expected = (min(sampled, posts[2]) - max(1, posts[1]) + 1) / share
        seed = hash(n, 0x85eb830e0216012d)
        for attempt in 1:(n > 130 + 2 * sampled + 2 * expected ? 3 : 0)
            seed = hash(attempt, seed)
            for i in 1:sampled
                exchange!(elements, i, i + Int((hash(i, seed) - i) % UInt(n - i + 1)))
            end
            select_between_posts!(elements, n, sampled, posts, low, high, order) && return nothing
        end
    end
    return select!(elements, n, low, high, order)
end

"""
The first `sampled` elements are a sample. Those of it with the ranks `posts` most likely enclose what is wanted, so the
elements between them are gathered and only these are sorted. Tells whether they did enclose it.
"""
function select_between_posts!(elements, n::Int, sampled::Int, posts, low::Int, high::Int, order)
    has_floor = posts[1] > 1
    has_ceiling = posts[2] < sampled
    lower = has_floor ? posts[1] : posts[2]
    upper = has_ceiling ? posts[2] : posts[1]
    select!(elements, sampled, lower, upper, order)
    least = elements[lower]
    most = elements[upper]
    below = 0
    between = 0
    for i in 1:n
        is_below = has_floor && lt(order, elements[i], least)::Bool
        is_between = is_below != (!has_ceiling || !lt(order, most, elements[i])::Bool)
        below += Int(is_below)
        between += Int(is_between)
        exchange!(elements, i, ifelse(is_between, between, i))
    end
    below < low && high - below <= between || return false
    select!(elements, between, low - below, high - below, order)
    if below > high - low || low == high
        foreach(i -> exchange!(elements, i, i - below), low:high)
    else
        reverse_stretch!(elements, low - below, high)
        reverse_stretch!(elements, low, high)
    end
    return true
end

"Quickselect among the first `n` elements, once those that a plain order sets apart are out of the way."
function select!(elements::Unchecked{T}, n::Int, low::Int, high::Int, order) where {T}
    direction, V = order isa Perm ? (order.order, eltype(order.data)) : (order, T)
    value(x) = order isa Perm ? order.data[x] : x
    is_plain = direction isa Union{ForwardOrdering,ReverseOrdering{ForwardOrdering}}
    # The places, from where the least values go.
    rising = direction isa ForwardOrdering ? (1:1:n) : (n:-1:1)
    if is_plain && Missing <: V && V !== Any
        order isa Perm && sort_elements!(elements, n, By(ismissing ∘ value, direction))
        rising = first(rising, gather!(!ismissing ∘ value, elements, rising))
    end
    length(rising) <= 10 && return insertion_sort!(elements, stretch_of(rising)..., order)
    is_plain && (nonmissingtype(V) === Float64 || nonmissingtype(V) === Float32) ||
        return select_by_pivots!(elements, stretch_of(rising)..., low, high, order)
    from, to = stretch_of(first(rising, length(rising) - gather!(isnan ∘ value, elements, reverse(rising))))
    split = from + gather!(x -> signbit(value(x)) == (direction isa ForwardOrdering), elements, from:1:to)
    select_by_pivots!(elements, from, split - 1, low, high, order)
    return select_by_pivots!(elements, split, to, low, high, order)
end

stretch_of(places) = step(places) > 0 ? (first(places), last(places)) : (last(places), first(places))

"Exchanges the elements that pass a test into the first of the `places`, and counts them."
function gather!(test, elements, places)
    count = 0
    for i in places
        test(elements[i]) || continue
        exchange!(elements, i, first(places) + count * step(places))
        count += 1
    end
    return count
end
