# The sorts that are not stable. They exchange the same elements as Julia's, so ties end in the same order.

sort_vector!(a, order, ::QuickSortAlg) = hoare_sort!(a, 1, length(a), 1:length(a), order)
sort_vector!(a, order, alg::PartialQuickSort) = hoare_sort!(a, 1, length(a), first(alg.k):last(alg.k), order)

"Sorts the stretch from `from` to `to`, but for the parts that hold none of the `wanted` places."
function hoare_sort!(a, from::Int, to::Int, wanted, order)
    while from < to && from <= last(wanted) && first(wanted) <= to
        if to - from <= 20
            insertion_sort!(a, from, to, order)
            break
        end
        split = partition_around_median!(a, from, to, order)
        # Recursing into the shorter side bounds the depth.
        if split - from < to - split
            hoare_sort!(a, from, split - 1, wanted, order)
            from = split + 1
        else
            hoare_sort!(a, split + 1, to, wanted, order)
            to = split - 1
        end
    end
    return a
end

"Hoare's partition. The pivot is the median of the ends and the middle, and the result is its final place."
function partition_around_median!(a, from::Int, to::Int, order)
    put_in_order!(i, j) = lt(order, a[j], a[i]) && exchange!(a, i, j)
    middle = (from + to) >> 1
    put_in_order!(middle, from)
    if lt(order, a[to], a[from])
        exchange!(a, from, to)
        put_in_order!(middle, from)
    end
    pivot = a[from]
    up = from
    down = to
    while true
        up = findnext(x -> !lt(order, x, pivot), a, up + 1)::Int
        down = findprev(x -> !lt(order, pivot, x), a, down - 1)::Int
        up < down || break
        exchange!(a, up, down)
    end
    exchange!(a, from, down)
    return down
end
