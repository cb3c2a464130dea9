# Sorting. Every sort is stable, unless it asks for `QuickSort` or `PartialQuickSort`.

abstract type Algorithm end
struct InsertionSortAlg <: Algorithm end
struct QuickSortAlg <: Algorithm end
struct MergeSortAlg <: Algorithm end
"A quicksort that puts in order only the places `k`."
struct PartialQuickSort{K<:Union{Integer,OrdinalRange}} <: Algorithm
    k::K
end
struct DefaultAlg <: Algorithm end

const InsertionSort = InsertionSortAlg()
const QuickSort = QuickSortAlg()
const MergeSort = MergeSortAlg()
const DEFAULT_STABLE = DefaultAlg()
const DEFAULT_UNSTABLE = DefaultAlg()

"Sorts in place: by `lt` on the results of `by`, backwards if `rev`, and along the dimension `dims` of a matrix."
@constprop function sort!(
    a::AbstractArray;
    dims = a isa AbstractVector ? nothing : only_dimension(a), alg = nothing, lt = isless, by = identity, rev = nothing, order = ForwardOrdering(),
    scratch = nothing,
)
    ordering = ord(lt, by, rev, order)
    if a isa AbstractVector
        return dims === nothing ? sort_vector!(a, ordering, alg) : throw_method_error("no method accepts `dims` for a vector")
    end
    check(1 <= dims <= ndims(a), throw_argument_error, roughly("dimension out of range"))
    foreach(line -> sort_vector!(view(a, line), ordering, alg), lines_along(a, dims))
    return a
end
function sort!(a::AbstractVector, from::Integer, to::Integer, alg::Algorithm, order::Ordering)
    sort_vector!(view(a, from:to), order, alg)
    return a
end
sort!(a::AbstractVector, alg::Algorithm, order::Ordering) = sort_vector!(a, order, alg)

"The ranges of linear indices that run along dimension `d`."
function lines_along(a, d)
    before, along, after = split_size(a, d)
    starts = [k * before * along + i for k in 0:after-1 for i in 1:before]
    return (start:before:start+before*(along-1) for start in starts)
end

"A sorted copy. The keywords are those of `sort!`."
@constprop sort(a::AbstractVector; options...) = sort!(copymutable(a); options...)
@constprop function sort(
    a::AbstractArray;
    dims, alg = nothing, lt = isless, by = identity, rev = nothing, order = ForwardOrdering(), scratch = nothing,
)
    copied = a isa Structured ? Array(a) : copymutable(a)
    ordering = ord(lt, by, rev, order)
    is_mirrored = alg === nothing && dims in 1:ndims(a) && !isempty(a) && are_comparisons_seen(ordering, a[1])
    return is_mirrored ? sort_joined_lines!(copied, Int(dims), ordering) : sort!(copied; dims, alg, order = ordering)
end

function sort_vector!(a, order, alg)
    if alg isa Algorithm && has_own_method(sort!, a, 1, length(a), alg, order)
        return sort!(a, 1, length(a), alg, order)
    end
    length(a) <= 1 && return a
    if alg isa Union{InsertionSortAlg,MergeSortAlg} && are_comparisons_seen(order, a[1])
        (alg isa MergeSortAlg ? mirrored_merge_sort! : insertion_sort!)(a, 1, length(a), order)
    else
        on_elements!(elements -> sort_elements!(elements, length(a), order), a)
    end
    return a
end

"Calls `f` on the `Unchecked` elements of `a`, or on those of a copy that is then stored in `a`."
@inline function on_elements!(f, a)
    dense = unchecked(a) isa Unchecked ? a : Array(a)
    f(unchecked(dense))
    dense === a || copyto!(a, dense)
    return nothing
end

"The indices that would sort the vector. The keywords are those of `sort!`."
@constprop function sortperm(
    a::AbstractArray;
    dims = a isa AbstractVector ? nothing : only_dimension(a), alg = nothing, lt = isless, by = identity, rev = nothing, order = ForwardOrdering(),
    scratch = nothing,
)
    indices = collect(LinearIndices(a))
    ordering = ord(lt, by, rev, order)
    !isempty(a) && are_comparisons_seen(ordering, a[1]) && return sort!(indices; dims, alg, order = Perm(ordering, vec(a)))
    elements = unchecked(a)
    if a isa Vector{<:WordInteger} && dims === nothing && is_own_key(eltype(a), ordering)
        order_by_counting!(i -> radix_key(ordering, elements[i]), unchecked(indices), length(a)) && return indices
    end
    return sort!(indices; dims, order = By(i -> elements[i], ordering))
end

"Stores in `indices` what `sortperm` gives."
function sortperm!(indices::AbstractArray{<:Integer}, a::AbstractArray; initialized = false, options...)
    size(indices) == size(a) ||
        throw_argument_error(roughly("index array must have the same size/axes as the source array"))
    return copyto!(indices, sortperm(a; options...))
end

"The element, or the view of the elements, that would be at `k` once sorted. It moves them there."
@constprop function partialsort!(
    a::AbstractVector, k::Union{Integer,OrdinalRange};
    lt = isless, by = identity, rev = nothing, order = ForwardOrdering(),
)
    checkbounds(a, k)
    low, high = isempty(k) ? (1, int_length(a)) : Int.(minmax(first(k), last(k)))
    ordering = ord(lt, by, rev, order)
    isempty(a) || on_elements!(elements -> sort_part!(elements, length(a), low, high, ordering), a)
    return maybeview(a, k)
end

"What would be at `k` once sorted."
@constprop partialsort(a::AbstractVector, k; options...) = partialsort!(copymutable(a), k; options...)

"What would be at `k` in the result of `sortperm`."
@constprop function partialsortperm(
    a::AbstractVector, k;
    lt = isless, by = identity, rev = nothing, order = ForwardOrdering(),
)
    return partialsortperm!(collect(1:length(a)), a, k; lt, by, rev, order)
end

"Stores in `indices` a permutation that is right at `k`, and returns that part."
@constprop function partialsortperm!(
    indices::AbstractVector{<:Integer}, a::AbstractVector, k;
    lt = isless, by = identity, rev = nothing, order = ForwardOrdering(), initialized = false,
)
    length(indices) == length(a) || throw_argument_error("The index vector is used as scratch space and must have the \
        same length/indices as the source vector, $(axes(indices, 1)) != $(axes(a, 1))")
    checkbounds(indices, k)
    low, high = Int.(minmax(first(k), last(k)))
    ordering = Perm(ord(lt, by, rev, order), a)
    on_elements!(elements -> select!(elements, length(a), low, high, ordering), copyto!(indices, 1:length(a)))
    return maybeview(indices, k)
end

"A copy whose rows (`dims = 1`) or columns are sorted as wholes."
function sortslices(a::AbstractArray; dims, options...)
    dims isa Integer || unsupported("`sortslices` along several dimensions")
    check(1 <= dims <= ndims(a), throw_argument_error, roughly("dimension out of range"))
    ndims(a) == 1 && return sort(collect(a); options...)
    if a isa AbstractMatrix
        dims == 1 && return a[sortperm([a[i, :] for i in axes(a, 1)]; options...), :]
        return a[:, sortperm([a[:, j] for j in axes(a, 2)]; options...)]
    end
    along(chosen) = ntuple(d -> d == dims ? chosen : collect(axes(a, d)), Val(ndims(a)))
    slices = [dropdims(a[along([i])...]; dims) for i in axes(a, dims)]
    return a[along(sortperm(slices; options...))...]
end
