# Sorts that compare and move the same elements as Julia's, in the same sequence.
#
# A program can tell if its `by` or `lt` has an effect, if its `lt` is not a strict order, or from what `partialsort!` leaves.

"Whether the program might tell which comparisons are made, on elements such as `x`."
are_comparisons_seen(::ForwardOrdering, x) = has_own_method(isless, x, x)
are_comparisons_seen(order::ReverseOrdering, x) = are_comparisons_seen(order.fwd, x)
are_comparisons_seen(::Ordering, x) = true

function are_comparisons_seen(order::By, x)
    order.order isa Union{ForwardOrdering,ReverseOrdering{ForwardOrdering}} || return true
    return (has_own_method(order.by, x) || order.by isa ComposedFunction) && !is_reading_call(order.by, x)
end

"Julia's default sort."
function mirrored_sort!(elements::Unchecked, from::Int, to::Int, order)
    to - from < 10 && return insertion_sort!(elements, from, to, order)
    falls(i) = lt(order, elements[i], elements[i-1])::Bool
    any(falls, from+1:to) || return nothing
    all(falls, from+1:to) && return reverse_stretch!(elements, from, to)
    return select_by_pivots!(elements, from, to, from - 1, to + 1, order)
end

function reverse_stretch!(elements, from::Int, to::Int)
    for k in 0:(to-from-1)>>1
        exchange!(elements, from + k, to - k)
    end
    return nothing
end

@inline function exchange!(a, i::Int, j::Int)
    a[i], a[j] = a[j], a[i]
    return nothing
end

"A stable quicksort of the places `low` to `high`, whose partitions go back and forth between the stretch and a copy."
function select_by_pivots!(elements::Unchecked{T}, from::Int, to::Int, low::Int, high::Int, order) where {T}
    spare = shifted(unchecked(blank_array(T, (max(0, to - from + 1),))), 1 - from)
    job = (; elements, spare, origin = from, low, high, order)
    return sort_side!(job, from, to, false, false)
end

"Sorts a stretch that may now lie in the spare copy, and whose ties may be in backward order."
function sort_side!(job, from::Int, to::Int, is_in_spare::Bool, is_backward::Bool)
    (; elements, spare, order) = job
    while to - from > 20
        source, target = is_in_spare ? (spare, elements) : (elements, spare)
        # The pivot is chosen by the hash of a place, and Julia counts those of its copy from 1.
        place = is_in_spare ? from - job.origin + 1 : from
        chosen = from + Int((hash(place) - place) % UInt(to - from + 1))
        pivot = source[chosen]
        split = scatter_around!(target, source, from, to, chosen, is_backward, order)
        elements[split] = pivot
        is_in_spare = !is_in_spare
        # The side that is not needed, or else the shorter one, is finished first. The later side has been turned round.
        if split <= job.low || (split < job.high && split - from < to - split)
            (split <= job.low ? bring_home! : sort_side!)(job, from, split - 1, is_in_spare, is_backward)
            from = split + 1
            is_backward = !is_backward
        else
            (split >= job.high ? bring_home! : sort_side!)(job, split + 1, to, is_in_spare, !is_backward)
            to = split - 1
        end
    end
    bring_home!(job, from, to, is_in_spare, is_backward)
    return insertion_sort!(elements, from, to, order)
end

function bring_home!(job, from::Int, to::Int, is_in_spare::Bool, is_backward::Bool)
    is_in_spare && from <= to && copy_elements!(job.elements, from - 1, job.spare, from - 1, to - from + 1)
    is_backward && reverse_stretch!(job.elements, from, to)
    return nothing
end

"Fills `target` from its start with what precedes the `chosen` element, and from its end with the rest. Returns the gap."
@inline function scatter_around!(target, source, from::Int, to::Int, chosen::Int, is_backward::Bool, order)
    pivot = source[chosen]
    ends = scatter!(target, source, from:chosen-1, (from, to), pivot, is_backward, order)
    return scatter!(target, source, chosen+1:to, ends, pivot, !is_backward, order)[1]
end

@inline function scatter!(target, source, places, (front, back), pivot, ties_are_late::Bool, order)
    for i in places
        x = source[i]
        is_late = ties_are_late ? !lt(order, x, pivot)::Bool : lt(order, pivot, x)::Bool
        target[ifelse(is_late, back, front)] = x
        back -= Int(is_late)
        front += Int(!is_late)
    end
    return (front, back)
end

"`sort` along a dimension, for which Julia lays the lines end to end."
function sort_joined_lines!(a, dims::Int, order)
    places = [i for line in lines_along(a, dims) for i in line]
    joined = a[places]
    for start in 1:size(a, dims):length(a)
        mirrored_sort!(unchecked(joined), start, start + size(a, dims) - 1, order)
    end
    a[places] = joined
    return a
end

"`MergeSort`, which sets the first half aside and merges it back."
function mirrored_merge_sort!(a, from::Int, to::Int, order)
    to - from <= 20 && return insertion_sort!(a, from, to, order)
    middle = (from + to) >> 1
    mirrored_merge_sort!(a, from, middle, order)
    mirrored_merge_sort!(a, middle + 1, to, order)
    place = from
    right = middle + 1
    for x in a[from:middle]
        while right <= to && lt(order, a[right], x)
            a[place] = a[right]
            place += 1
            right += 1
        end
        a[place] = x
        place += 1
    end
    return nothing
end

"Julia merges the halves of a short tuple, down to single elements."
function merged_halves(items::Vector, order)
    length(items) <= 1 && return items
    left = merged_halves(items[1:end>>1], order)
    right = merged_halves(items[end>>1+1:end], order)
    return map(_ -> popfirst!(isempty(left) || (!isempty(right) && lt(order, right[1], left[1])) ? right : left), items)
end
