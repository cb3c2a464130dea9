# Orderings, and what needs only to compare: tests of order and binary search.

abstract type Ordering end

struct ForwardOrdering <: Ordering end

struct ReverseOrdering{O<:Ordering} <: Ordering
    fwd::O
end

"Orders values as `order` orders their results of `by`."
struct By{F,O<:Ordering} <: Ordering
    by::F
    order::O
end

"Orders values by the function `lt`."
struct Lt{F} <: Ordering
    lt::F
end

"Orders indices by their elements of `data`, and ties by the indices themselves."
struct Perm{O<:Ordering,V<:AbstractVector} <: Ordering
    order::O
    data::V
end

const Forward = ForwardOrdering()
const Reverse = ReverseOrdering(ForwardOrdering())

By(by) = By(by, ForwardOrdering())
ReverseOrdering() = ReverseOrdering(ForwardOrdering())
reverse(order::Ordering) = order isa ReverseOrdering ? order.fwd : ReverseOrdering(order)

"Whether `a` comes before `b` in the ordering."
@inline lt(::ForwardOrdering, a, b) = isless(a, b)
@inline lt(order::ReverseOrdering, a, b) = lt(order.fwd, b, a)
@inline lt(order::By, a, b) = lt(order.order, order.by(a), order.by(b))
@inline lt(order::Lt, a, b) = order.lt(a, b)
lt(p::Perm, i, j) = lt(p.order, p.data[i], p.data[j])::Bool | (!lt(p.order, p.data[j], p.data[i])::Bool & (i < j))

"The ordering that the keywords of `sort` describe."
@constprop function ord(less, by, rev::Union{Bool,Nothing}, order::Ordering = ForwardOrdering())
    compared = less === isless ? order : with_direction(Lt(less), order)
    keyed = by === identity ? compared : By(by, compared)
    return rev === true ? reversed(keyed) : keyed
end

with_direction(order, ::ForwardOrdering) = order
with_direction(order, ::ReverseOrdering{ForwardOrdering}) = reverse(order)
with_direction(order, ::Ordering) =
    error(roughly("Passing both lt= and order= arguments is ambiguous; please pass order=Forward or order=Reverse"))

reversed(order::Ordering) = order isa By ? By(order.by, reversed(order.order)) : reverse(order)

"Whether no element comes before the one ahead of it."
@constprop function issorted(itr; lt = isless, by = identity, rev = nothing, order = ForwardOrdering())
    return issorted(itr, ord(lt, by, rev, order))
end
function issorted(itr, order::Ordering)
    next = iterate(itr)
    while next !== nothing
        previous = next[1]
        next = iterate(itr, next[2])
        next !== nothing && lt(order, next[1], previous) && return false
    end
    return true
end

"""
The first index from `low` to `high` whose element fails `is_early`, or `high + 1`.
Which of two middle elements is tried shows if the elements are not sorted, or the comparisons are counted.
"""
@inline function partition_point(is_early, a, low::Int, high::Int, tries_lower::Bool)
    count = high - low + 1
    while count > 0
        half = (count - tries_lower) >> 1
        goes_right = is_early(a[low+half])::Bool
        low = ifelse(goes_right, low + half + 1, low)
        count = ifelse(goes_right, count - half - 1, half)
    end
    return low
end

"In a sorted vector, the first index whose element does not come before `x`."
@constprop function searchsortedfirst(
    a::AbstractVector, x;
    lt = isless, by = identity, rev = nothing, order = ForwardOrdering(),
)
    return searchsortedfirst(a, x, ord(lt, by, rev, order))
end
searchsortedfirst(a::AbstractVector, x, order::Ordering) =
    partition_point(y -> lt(order, y, x), unchecked(a), 1, int_length(a), false)
searchsortedfirst(a::AbstractVector, x, low::Integer, high::Integer, order::Ordering) =
    partition_point(y -> lt(order, y, x), a, Int(low), Int(high), false)

"In a sorted vector, the last index whose element does not come after `x`."
@constprop function searchsortedlast(
    a::AbstractVector, x;
    lt = isless, by = identity, rev = nothing, order = ForwardOrdering(),
)
    return searchsortedlast(a, x, ord(lt, by, rev, order))
end
function searchsortedlast(a::AbstractVector, x, order::Ordering)
    return partition_point(y -> !lt(order, x, y), unchecked(a), 1, int_length(a), true) - 1
end
searchsortedlast(a::AbstractVector, x, low::Integer, high::Integer, order::Ordering) =
    partition_point(y -> !lt(order, x, y), a, Int(low), Int(high), true) - 1

"In a sorted vector, the range of indices whose elements tie with `x`."
@constprop function searchsorted(
    a::AbstractVector, x;
    lt = isless, by = identity, rev = nothing, order = ForwardOrdering(),
)
    return searchsorted(a, x, ord(lt, by, rev, order))
end
searchsorted(a::AbstractVector, x, order::Ordering) = tying_range(unchecked(a), x, 1, int_length(a), order)
searchsorted(a::AbstractVector, x, low::Integer, high::Integer, order::Ordering) =
    tying_range(a, x, Int(low), Int(high), order)

"Halves the range until it meets a tie, and then looks for an end on either side of that."
function tying_range(a, x, low::Int, high::Int, order::Ordering)
    is_before(y) = lt(order, y, x)
    is_after(y) = lt(order, x, y)
    while low <= high
        middle = low + ((high - low) >> 1)
        if is_before(a[middle])
            low = middle + 1
        elseif is_after(a[middle])
            high = middle - 1
        else
            return partition_point(is_before, a, low, middle, false):partition_point(!is_after, a, middle, high, true)-1
        end
    end
    return low:high
end

"Whether a sorted vector has an element that ties with `x`."
insorted(x, a::AbstractVector; options...) = !isempty(searchsorted(a, x; options...))
insorted(x, r::AbstractRange) = x in r
