# The stable sorts that compare elements. They work on stretches of `Unchecked` elements.

function sort_elements!(elements::Unchecked{T}, n::Int, order) where {T}
    if n > 10 && are_comparisons_seen(order, elements[1])
        mirrored_sort!(elements, 1, n, order)
    elseif n <= 32 && T <: IEEEFloat && order isa ForwardOrdering && all(i -> abs(elements[i]) > 0, 1:n)
        # Without NaNs and zeros, the quicker comparison agrees.
        insertion_sort!(elements, 1, n, Lt(<))
    elseif n <= 20
        insertion_sort!(elements, 1, n, order)
    elseif has_radix_key(T, order) && n >= 40
        radix_sort!(elements, n, order)
    elseif !type_is_bits(T)
        merge_sort!(elements, unchecked(blank_array(T, (n,))), 1, n, order)
    elseif any(i -> lt(order, elements[i], elements[i-1]), 2:n)
        quick_sort!(elements, unchecked(blank_array(T, (n,))), 1, n, 2 * top_set_bit(n), order)
    end
    return nothing
end

@noinline function insertion_sort!(elements, from::Int, to::Int, order)
    for i in from+1:to
        x = elements[i]
        j = i
        while j > from && lt(order, x, elements[j-1])
            elements[j] = elements[j-1]
            j -= 1
        end
        elements[j] = x
    end
    return nothing
end

"Sorts the elements from `from` to `to`, using the same places of `spare`."
function merge_sort!(elements, spare, from::Int, to::Int, order)
    copy_elements!(spare, from - 1, elements, from - 1, to - from + 1)
    return merge_into!(elements, spare, from, to, order)
end

"Given two copies of a stretch, sorts `target`'s. The copies swap roles at each level, so nothing is copied back."
function merge_into!(target, source, from::Int, to::Int, order)
    to - from < 6 && return insertion_sort!(target, from, to, order)
    middle = (from + to) >> 1
    merge_into!(source, target, from, middle, order)
    merge_into!(source, target, middle + 1, to, order)
    left = from
    right = middle + 1
    place = from
    if lt(order, source[right], source[middle])
        while (left <= middle) & (right <= to)
            takes_right = lt(order, source[right], source[left])::Bool
            target[place] = source[ifelse(takes_right, right, left)]
            place += 1
            right += Int(takes_right)
            left += Int(!takes_right)
        end
    end
    for i in left:middle
        target[place+i-left] = source[i]
    end
    for i in right:to
        target[i] = source[i]
    end
    return nothing
end

"""
Each comparison of a merge waits for the one before, and those of a partition do not. So this is the quicker
where elements are cheap to move. After `levels` partitions it gives up, so that no input makes it quadratic.
"""
function quick_sort!(elements, spare, from::Int, to::Int, levels::Int, order)
    while to - from >= 12
        (levels -= 1) < 0 && return merge_sort!(elements, spare, from, to, order)
        pivot = elements[pivot_position(elements, from, to, order)]
        split = partition_stably!(x -> lt(order, x, pivot), elements, spare, from, to)
        if split < from
            # The pivot is the least, so its ties are in their last places.
            split = partition_stably!(x -> !lt(order, pivot, x), elements, spare, from, to)
        else
            quick_sort!(elements, spare, from, split, levels, order)
        end
        from = split + 1
    end
    return insertion_sort!(elements, from, to, order)
end

"The position of the median of three elements."
function pivot_position(elements, from::Int, to::Int, order)
    quarter = (to - from) >> 2
    i = from + quarter
    j = i + quarter
    k = j + quarter
    rises = lt(order, elements[i], elements[j])
    rises == lt(order, elements[j], elements[k]) && return j
    return rises == lt(order, elements[i], elements[k]) ? k : i
end

"Moves the elements that are early to the front, keeping each side's order, and returns the last one's position."
@inline function partition_stably!(is_early, elements, spare, from::Int, to::Int)
    late = 0
    for i in from:to
        x = elements[i]
        elements[i-late] = x
        spare[late+1] = x
        late += Int(!is_early(x))
    end
    copy_elements!(elements, to - late, spare, 0, late)
    return to - late
end
